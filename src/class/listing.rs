//! Tells whose each thing in a folder or a zip is, by the names that Canvas, Moodle and people give them.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex::Regex;
use walkdir::WalkDir;

use super::archive::{Archive, Item};
use super::member::{Enrolment, Member, Origin, Part};
use super::narrowing::Narrowing;
use super::ungraded::Ungraded;
use super::unpack::{Unpacker, enclosed, is_wanted};
use crate::files::{extension, is_clutter, read_bounded};
use crate::model::class::{MOODLE_PARTICIPANT, Student};
use crate::model::text::quote;
use crate::model::{ByteSize, Error, IoContext, Result};

/// What a name at the top level says.
struct Owner {
    student: Student,
    /// The file's own name, where it has a prefix.
    file: String,
    is_from_lms: bool,
}

fn owner(name: &str, is_folder: bool) -> Owner {
    static MOODLE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(.*)_(\d+)_assignsubmission_[a-z]+_?(.*)$").expect("valid"));
    static CANVAS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(.+?)_(?i:(late)_)?(\d+)_(?:\d+_(.+)|((?:text|link)\.html))$").expect("valid"));
    let student = |id: &str, name: &str, field: Option<(&str, &str)>| Student {
        id: id.into(),
        name: name.into(),
        fields: field.into_iter().map(|(name, value)| (name.into(), value.into())).collect(),
        ..Student::default()
    };
    if let Some(found) = MOODLE.captures(name) {
        let student = student(&found[2], &found[1], Some((MOODLE_PARTICIPANT, &found[2])));
        return Owner { student, file: found[3].into(), is_from_lms: true };
    }
    if let Some(found) = CANVAS.captures(name).filter(|_| !is_folder) {
        let student = student(&found[3], &found[1], found.get(2).map(|_| ("late", "yes")));
        let file = found.get(4).or(found.get(5)).map_or("", |file| file.as_str());
        return Owner { student, file: file.into(), is_from_lms: true };
    }
    let id = name.rsplit_once('.').filter(|_| !is_folder).map_or(name, |(stem, _)| stem);
    Owner { student: student(id, "", None), file: name.into(), is_from_lms: false }
}

/// One name at the top level.
struct Top {
    name: String,
    is_folder: bool,
    /// For a folder's parts, the paths are those below it.
    origin: Origin,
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

fn enrol(tops: Vec<Top>, mut warnings: Vec<String>) -> Enrolment {
    let owned: Vec<_> = tops.into_iter().map(|top| (owner(&top.name, top.is_folder), top)).collect();
    let has_only_loose_files = owned.iter().all(|(owner, top)| !owner.is_from_lms && !top.is_folder);
    let mut members: BTreeMap<String, Member> = BTreeMap::new();
    for (Owner { student, file, is_from_lms }, top) in owned {
        if !(is_from_lms || top.is_folder || has_only_loose_files || extension(Path::new(&file)) == "zip") {
            warnings.push(format!("{} is in no student's folder, so it is not graded", quote(&top.name)));
            continue;
        }
        let file = enclosed(&file).unwrap_or_else(|| "file".into());
        let origin = match top.origin {
            Origin::Path(path) if !top.is_folder => Origin::Parts(vec![(Part::File(path), file)]),
            Origin::Path(path) if is_from_lms => files_in(&path),
            Origin::Parts(parts) if !top.is_folder => {
                Origin::Parts(parts.into_iter().map(|(part, _)| (part, file.clone())).collect())
            }
            origin => origin,
        };
        let Some(known) = members.get_mut(&student.id) else {
            let student = Student { source: top.name, ..student };
            members.insert(student.id.clone(), Member::new(student, origin));
            continue;
        };
        match (&mut known.origin, origin) {
            (Origin::Parts(parts), Origin::Parts(more)) if is_from_lms && known.student.name == student.name => {
                parts.extend(more);
            }
            _ => {
                let reason = format!("both {} and {} have this id", quote(&known.student.source), quote(&top.name));
                known.origin = Origin::Nowhere(Ungraded::ambiguous(reason));
            }
        }
    }
    Enrolment { members: members.into_values().collect(), warnings }
}

pub fn of_folder(folder: &Path, not_students: &[PathBuf]) -> Result<Enrolment> {
    let root = folder.canonicalize().reading(folder)?;
    let not_students: Vec<_> = not_students.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut tops = Vec::new();
    for entry in folder.read_dir().reading(folder)? {
        let entry = entry.reading(folder)?;
        let (name, path) = (crate::model::text::from_bytes(entry.file_name().as_encoded_bytes()), entry.path());
        if is_clutter(&name) || not_students.contains(&root.join(entry.file_name())) {
            continue;
        }
        let kind = entry.file_type().reading(&path)?;
        let is_folder = path.is_dir();
        let origin = match kind.is_dir() || kind.is_file() {
            true => Origin::Path(path),
            false => {
                Origin::Nowhere(Ungraded::error("it is a link, which is not followed; name its target in a roster"))
            }
        };
        tops.push(Top { name, is_folder, origin });
    }
    tops.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(enrol(tops, Vec::new()))
}

/// Drops a folder around the whole class, as zipping a folder leaves.
fn unwrap_class(items: &mut Vec<Item>) {
    let Some(top) = items.first().and_then(|item| item.path.iter().next()).map(PathBuf::from) else { return };
    let is_students = |item: &Item| {
        let is_loose = item.path.iter().count() == 2 && !item.is_empty;
        let name = item.path.file_name().unwrap_or_default().to_string_lossy();
        item.path.iter().count() > 2
            || (is_loose && (owner(&name, false).is_from_lms || extension(&item.path) == "zip"))
    };
    let is_wrapper = !owner(&top.to_string_lossy(), true).is_from_lms && items.iter().any(is_students);
    if is_wrapper && items.iter().all(|item| item.path.starts_with(&top)) {
        items.retain(|item| item.path != top);
        items.iter_mut().for_each(|item| item.path = item.path.iter().skip(1).collect());
    }
}

pub fn of_zip(path: &Path) -> Result<Enrolment> {
    let (archive, mut items, escaping) = Archive::open(path).map_err(|error| {
        Error::bad_input(format!("cannot read it as a zip: {error}")).at(path.display()).fix("download it again")
    })?;
    let archive = Arc::new(archive);
    items.retain(|item| item.path.iter().take(1).all(|name| !is_clutter(&name.to_string_lossy())));
    unwrap_class(&mut items);
    let mut by_top: BTreeMap<String, (bool, Vec<_>)> = BTreeMap::new();
    for item in items {
        let top = item.path.iter().next().unwrap_or_default().to_string_lossy().into_owned();
        let below: PathBuf = item.path.iter().skip(1).collect();
        if is_clutter(&top) {
            continue;
        }
        let (is_folder, parts) = by_top.entry(top).or_default();
        *is_folder |= item.is_empty || !below.as_os_str().is_empty();
        if !item.is_empty && is_wanted(&below) {
            parts.push((Part::Zipped(Arc::clone(&archive), item.index), below));
        }
    }
    let tops =
        by_top.into_iter().map(|(name, (is_folder, parts))| Top { name, is_folder, origin: Origin::Parts(parts) });
    let warnings = escaping.iter().map(|name| format!("{} leads outside the zip, so it is left out", quote(name)));
    Ok(enrol(tops.collect(), warnings.collect()))
}

pub fn gather(
    parts: &[(Part, PathBuf)],
    student: &Student,
    narrowing: Option<&Narrowing>,
    folder: &Path,
) -> Result<(), Ungraded> {
    let mut unpacker = Unpacker::new(folder)?;
    for (part, path) in parts {
        match part {
            Part::File(file) => unpacker.add(path, File::open(file).reading(file)?)?,
            Part::Zipped(archive, index) => archive.unpack(*index, path, &mut unpacker)?,
        }
    }
    if owner(&student.source, false).is_from_lms && !student.fields.contains_key(MOODLE_PARTICIPANT) {
        undo_renaming(parts, narrowing, folder)?;
    }
    Ok(())
}

/// Canvas calls a second upload `Solution-1.java`. A name that another file uses, or that `--glob`
/// asks for, is the student's own.
fn undo_renaming(parts: &[(Part, PathBuf)], narrowing: Option<&Narrowing>, folder: &Path) -> Result<()> {
    static NUMBERED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^(.+)-\d{1,3}(\.\w+)$").expect("valid"));
    let original = |path: &Path| NUMBERED.replace(&path.to_string_lossy(), "$1$2").into_owned();
    for (_, path) in parts.iter().filter(|(_, path)| NUMBERED.is_match(&path.to_string_lossy())) {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let needs_name = |other: &PathBuf| {
            let texts =
                [folder.join(other), folder.join(original(other))].map(|it| read_bounded(&it, ByteSize::mib(1)));
            let mut texts = texts.iter().flatten();
            original(other) == original(path) || texts.any(|text| String::from_utf8_lossy(text).contains(&*stem))
        };
        let is_asked_for = narrowing.is_some_and(|it| it.matches(path) && !it.matches(original(path).as_ref()));
        if !is_asked_for && !parts.iter().any(|(_, other)| other != path && needs_name(other)) {
            fs::rename(folder.join(path), folder.join(original(path))).writing(folder)?;
        }
    }
    Ok(())
}
