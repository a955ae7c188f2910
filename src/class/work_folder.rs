//! `work/ID/` in the folder of results: a copy of the files that were graded.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::unpack::enclosed;
use crate::files::encoding::decode_any;
use crate::model::class::Student;
use crate::model::report::SourceFile;
use crate::model::{IoContext, Result};

const NAME: &str = "work";
/// Shows that the folder is ours. People keep submissions in folders of the same name.
const MARK: &str = ".graded-by-judge";

/// More than a page has room for.
const MOST_SHOWN: u64 = 4 << 20;

pub struct WorkFolder(PathBuf);

impl WorkFolder {
    /// Ours, if an earlier run wrote one in `out`.
    pub fn existing(out: &Path) -> Option<Self> {
        Some(Self(out.join(NAME))).filter(|folder| folder.0.join(MARK).exists())
    }

    /// `None` if the name is taken by something that we did not write.
    pub fn open(out: &Path) -> Result<Option<Self>> {
        let path = out.join(NAME);
        if !path.exists() || path.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
            fs::create_dir_all(&path).and_then(|()| fs::write(path.join(MARK), "")).writing(&path)?;
        }
        Ok(Self::existing(out))
    }

    pub fn holds(&self, path: &Path) -> bool {
        path.canonicalize().ok().zip(self.0.canonicalize().ok()).is_some_and(|(path, own)| path.starts_with(own))
    }

    /// Makes the student's folder hold just the files that their result lists. `locate` says where each is now.
    pub(super) fn put(&self, student: &Student, locate: impl Fn(&Path) -> PathBuf) -> Result<()> {
        let folder = self.0.join(student.file_name());
        let listed = student.files.iter().chain(student.problems.iter().flat_map(|problem| &problem.files));
        let place = |file: PathBuf| (folder.join(&file), locate(&file));
        let mut wanted: BTreeMap<_, _> = listed.filter_map(|file| enclosed(file)).map(place).collect();
        wanted.retain(|_, from| from.is_file());
        let present = WalkDir::new(&folder).sort_by_file_name().into_iter().flatten();
        let present = present.filter(|entry| !entry.file_type().is_dir()).map(|entry| entry.into_path());
        if present.eq(wanted.keys().cloned())
            && wanted.iter().all(|(to, from)| fs::read(to).ok() == fs::read(from).ok())
        {
            return Ok(());
        }
        if folder.exists() {
            fs::remove_dir_all(&folder).writing(&folder)?;
        }
        let copied = wanted.into_iter().try_for_each(|(to, from)| {
            let bytes = fs::read(&from).reading(&from)?;
            fs::create_dir_all(to.with_file_name("")).and_then(|()| fs::write(&to, bytes)).writing(&to)
        });
        // A part of the files would pass for all that the student handed in.
        copied.inspect_err(|_| drop(fs::remove_dir_all(&folder)))
    }

    /// The start of each of these files of the student's, as text.
    pub fn sources(&self, student: &Student, files: &[String]) -> Vec<SourceFile> {
        let (folder, mut room) = (self.0.join(student.file_name()), MOST_SHOWN);
        let read = |name: &String| {
            let mut bytes = Vec::new();
            fs::File::open(folder.join(enclosed(name)?)).ok()?.take(room).read_to_end(&mut bytes).ok()?;
            room -= bytes.len() as u64;
            let text = Some(decode_any(&bytes).replace("\r\n", "\n")).filter(|text| !text.contains('\0'));
            Some(SourceFile { name: name.clone(), text: text.unwrap_or_else(|| "(not text)".into()) })
        };
        files.iter().filter_map(read).collect()
    }

    /// Takes a student's files from beside the `report` of a shard, if they are there.
    pub fn copy_from(&self, report: &Path, student: &Student) -> Result<()> {
        let other = report.parent().and_then(Self::existing).filter(|other| !other.holds(&self.0));
        other.map_or(Ok(()), |other| self.put(student, |file| other.0.join(student.file_name()).join(file)))
    }
}
