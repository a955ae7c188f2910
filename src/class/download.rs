//! The names at the top level of a class's folder or zip, before it is known whose each is.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use walkdir::WalkDir;

use super::identity::{IdKind, Identity};
use super::member::{Member, Origin, Part};
use super::ungraded::Ungraded;
use super::unpack::{enclosed, is_wanted};
use crate::model::class::Student;
use crate::model::gradebook::Service;

#[derive(Clone)]
pub struct Item {
    pub name: String,
    pub is_folder: bool,
    /// For a folder's parts, the paths are those below it.
    pub origin: Origin,
}

fn files_in(folder: &Path) -> Origin {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let part = |entry: walkdir::DirEntry| {
        let below = entry.path().strip_prefix(folder).ok()?.to_owned();
        (entry.file_type().is_file() && is_wanted(&below)).then(|| (Part::File(entry.into_path()), below))
    };
    match entries.filter_map(|entry| entry.map(part).transpose()).collect() {
        Ok(parts) => Origin::Parts(parts),
        Err(error) => Origin::Nowhere(Ungraded::error(format!("cannot read it: {error}"))),
    }
}

impl Item {
    /// The work in it, as parts that others can be added to. A file gets the name `file`.
    pub fn parts(&self, file: &str) -> Origin {
        let file = enclosed(file).unwrap_or_else(|| "file".into());
        match &self.origin {
            Origin::Path(path) if self.is_folder => files_in(path),
            Origin::Path(path) => Origin::Parts(vec![(Part::File(path.clone()), file)]),
            Origin::Parts(parts) if !self.is_folder => {
                Origin::Parts(parts.iter().map(|(part, _)| (part.clone(), file.clone())).collect())
            }
            origin => origin.clone(),
        }
    }

    /// The student whom a `service` has named it after.
    pub fn member(&self, service: Service, id: &str, kind: Option<IdKind>, label: &str, file: &str) -> Member {
        let student = Student { id: id.into(), name: label.into(), source: self.name.clone(), ..Student::default() };
        let identity = Identity {
            service: Some(service),
            ids: kind.map(|kind| (kind, id.to_owned())).into_iter().collect(),
            label: Some(label.to_owned()).filter(|label| !label.is_empty()),
            ..Identity::default()
        };
        Member { identity, ..Member::new(student, self.parts(file)) }
    }

    /// For a file that the service wrote about the work.
    pub fn read<T>(&self, read: impl FnOnce(&mut dyn BufRead) -> io::Result<T>) -> io::Result<T> {
        match self.parts("file") {
            Origin::Parts(parts) => match &parts[..] {
                [(Part::File(path), _)] => read(&mut BufReader::new(File::open(path)?)),
                [(Part::Zipped(archive, index), _)] => archive.read(*index, |entry| read(&mut BufReader::new(entry))),
                _ => Err(io::ErrorKind::InvalidData.into()),
            },
            _ => Err(io::ErrorKind::InvalidData.into()),
        }
    }
}

/// Takes the items whose names `parse` knows out of `items`.
pub fn claim<T>(items: &mut Vec<Item>, parse: impl Fn(&Item) -> Option<T>) -> Vec<(T, Item)> {
    let mut claimed = Vec::new();
    for item in std::mem::take(items) {
        match parse(&item) {
            Some(parsed) => claimed.push((parsed, item)),
            None => items.push(item),
        }
    }
    claimed
}
