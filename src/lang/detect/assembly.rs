//! Takes from a submission the files that a problem asks for, and adds the problem's own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::source::is_in_test_folder;
use super::submission::{Origin, Role, Submission};
use crate::files::{FilePattern, extension};
use crate::model::text::joined;
use crate::model::{EntryError, Error, Files, Result};

const MOST_LISTED: usize = 12;
/// Where tools put copies of sources.
const BUILD_FOLDERS: [&str; 3] = ["build", "dist", "site-packages"];
/// For the student's files that are not sources.
const MOST_DATA_BYTES: usize = 16 << 20;

pub(super) fn listing(paths: impl Iterator<Item = impl AsRef<Path>>) -> String {
    let names: Vec<String> = paths.map(|path| format!("\n    {}", path.as_ref().display())).collect();
    let rest = names.len().saturating_sub(MOST_LISTED);
    names[..names.len() - rest].concat() + &if rest > 0 { format!("\n    and {rest} more") } else { String::new() }
}

/// The deepest folder that is, or holds, each of these.
fn common_folder<'a>(mut folders: impl Iterator<Item = &'a Path>) -> PathBuf {
    let first = folders.next().unwrap_or(Path::new(""));
    let shared =
        |common: &'a Path, next: &'a Path| common.ancestors().find(|it| next.starts_with(it)).unwrap_or(common);
    folders.fold(first, shared).to_owned()
}

/// Whether one path is the end of the other, in any letter case.
fn is_same_name(one: &Path, other: &Path) -> bool {
    one.iter().rev().zip(other.iter().rev()).all(|(one, other)| one.eq_ignore_ascii_case(other))
}

impl Submission {
    pub(super) fn ambiguous<'a>(&self, files: impl Iterator<Item = &'a PathBuf>) -> Error {
        let cause = format!("more than one file could be the solution:{}", listing(files));
        Error::no_entry(EntryError::SeveralSolutions, cause).at(self.path.display()).fix("choose one with --entry FILE")
    }

    /// Whether the user means this file by `entry`, which may be given from inside the folder or from here.
    pub(super) fn is_meant(&self, file: &Path, entry: &Path) -> bool {
        let real = [self.path.join(entry), entry.to_owned()].into_iter().find_map(|path| path.canonicalize().ok());
        real.is_some() && self.locate(file).canonicalize().ok() == real
    }

    /// Only the files that the patterns name, each without the folders above what its pattern matches.
    /// Of two files with one name, `entry` says which is meant. With no patterns, nothing changes.
    pub fn select(&self, patterns: &[FilePattern], entry: Option<&Path>) -> Result<Self> {
        if patterns.is_empty() {
            return Ok(self.clone());
        }
        let mut chosen: Vec<(&PathBuf, PathBuf, Role)> = Vec::new();
        let (literal, wild): (Vec<_>, Vec<_>) = patterns.iter().partition(|pattern| pattern.literal().is_some());
        for pattern in literal.into_iter().chain(wild) {
            let new = self.matching(pattern, entry)?.into_iter();
            let new = new.filter(|(file, ..)| chosen.iter().all(|(known, ..)| known != file)).collect::<Vec<_>>();
            chosen.extend(new);
        }
        if let (true, [only]) = (chosen.is_empty() && self.is_unnamed && !self.is_folder, &self.files[..]) {
            let mut names = patterns.iter().filter_map(FilePattern::literal);
            let name = names.find(|name| extension(name) == extension(only));
            chosen.extend(name.map(|name| (only, name.to_owned(), Role::Named)));
        }
        if chosen.is_empty() {
            return Err(self.lacks(joined(patterns, " or ")));
        }
        let origin = |(file, name, role): (&PathBuf, _, _)| (name, (role, Origin::Disk(self.locate(file))));
        Ok(self.with_origins(chosen.into_iter().rev().map(origin).collect()))
    }

    /// The same for a problem's own solution, which need not have the name that students give theirs.
    pub fn as_solver(&self, patterns: &[FilePattern], entry: Option<&Path>) -> Self {
        let mut solver = Self { is_unnamed: true, ..self.clone() };
        if let Some(entry) =
            entry.filter(|entry| !patterns.is_empty() && !patterns.iter().any(|it| it.fits_name(entry)))
        {
            // The files beside it that it imports are others' work: the problem's, or the students'.
            solver = Self { is_unnamed: true, ..Self::of(&self.locate(entry), false, vec![entry.to_owned()]) };
        }
        solver.select(patterns, entry).unwrap_or_else(|_| self.clone())
    }

    fn with_origins(&self, origins: BTreeMap<PathBuf, (Role, Origin)>) -> Self {
        let files: Vec<PathBuf> = origins.keys().cloned().collect();
        let folder = common_folder(files.iter().filter_map(|file| file.parent()));
        Self { origins, folder, ..Self::of(&self.path, true, files) }
    }

    /// Each file that one pattern chooses, with its new path.
    fn matching(&self, pattern: &FilePattern, entry: Option<&Path>) -> Result<Vec<(&PathBuf, PathBuf, Role)>> {
        let mut found: Vec<_> = self.files.iter().filter_map(|file| Some((file, pattern.base(file)?))).collect();
        let is_flat = self.files.iter().all(|file| file.iter().count() == 1);
        if found.is_empty() && (is_flat || pattern.literal().is_some()) {
            found.extend(self.files.iter().filter(|file| pattern.ends_with(file)).map(|file| (file, PathBuf::new())));
        }
        let mut prefer = |wanted: &dyn Fn(&Path, &Path) -> bool| {
            if found.iter().any(|(file, base)| wanted(file, base)) {
                found.retain(|(file, base)| wanted(file, base));
            }
        };
        // The student's own tests may hold a copy or a mock.
        prefer(&|_, base| !is_in_test_folder(&base.join("file")));
        prefer(&|_, base| !base.iter().any(|folder| BUILD_FOLDERS.iter().any(|name| folder == *name)));
        prefer(&|file, _| pattern.spells(file));
        let name = pattern.literal().filter(|_| self.files.iter().any(|file| pattern.spells(file)));
        if let Some(name) = name {
            prefer(&|file, _| self.starts.as_ref().is_none_or(|starts| starts.contains(file)));
            prefer(&|file, _| entry.is_some_and(|entry| self.is_meant(file, entry)));
            let Some(((first, _), others)) = found.split_first() else { return Ok(Vec::new()) };
            for (other, _) in others {
                if self.bytes(other)? != self.bytes(first)? {
                    return Err(self.ambiguous(found.iter().map(|(file, _)| *file)));
                }
            }
            return Ok(vec![(first, name.to_owned(), Role::Named)]);
        }
        let base = common_folder(found.iter().map(|(_, base)| base.as_path()));
        let below = |file: &Path| file.strip_prefix(&base).unwrap_or(file).to_owned();
        Ok(found.iter().map(|(file, _)| (*file, below(file), Role::Matched)).collect())
    }

    /// The names that the patterns spell out and that no file has.
    pub fn lacking(&self, patterns: &[FilePattern]) -> Vec<String> {
        let is_absent = |name: &&Path| !self.files.iter().any(|file| file.starts_with(name) || name.ends_with(file));
        patterns.iter().filter_map(FilePattern::literal).filter(is_absent).map(|it| it.display().to_string()).collect()
    }

    /// With these files beside the student's, in place of any that have the same name.
    pub fn providing(&self, files: &Files) -> Self {
        if files.is_empty() {
            return self.clone();
        }
        let whole = self.ready_for(files);
        whole.adding(files, &whole.folder, Role::Provided)
    }

    /// With the program starting in the file of this name, if one is given. The problem's own comes first.
    pub fn starting_in(self, name: Option<&FilePattern>) -> Result<Self> {
        let Some(name) = name else { return Ok(self) };
        let mut named: Vec<_> = self.files.iter().filter(|file| name.fits_name(file)).collect();
        if named.iter().any(|file| !self.role(file).is_students()) {
            named.retain(|file| !self.role(file).is_students());
        }
        match named[..] {
            [] => Err(self.lacks(name)),
            [only] => Ok(Self { entry: Some(only.clone()), ..self }),
            _ => Err(self.ambiguous(named.into_iter())),
        }
    }

    fn lacks(&self, names: impl std::fmt::Display) -> Error {
        let error = Error::no_entry(
            EntryError::NoSolution,
            format!("it has no {names}; it has:{}", listing(self.files.iter())),
        );
        error.at(self.path.display()).fix("give the work the name that the problem asks for")
    }

    /// With each of the student's files as `edit` makes it. No file may be added afterwards.
    pub fn edited(mut self, edit: impl Fn(&[u8]) -> Vec<u8>) -> Result<Self> {
        for file in self.files.clone() {
            let (role, bytes) = (self.role(&file), self.bytes(&file)?);
            if let Some(edited) = Some(edit(&bytes)).filter(|edited| role.is_students() && *edited != bytes) {
                self.origins.insert(file, (role, Origin::Held(edited.into())));
            }
        }
        Ok(self)
    }

    /// Where nothing has said which files are the work, it lies beside the student's own copy of one of these.
    fn ready_for(&self, files: &Files) -> Self {
        if !self.origins.is_empty() {
            return self.clone();
        }
        let origin = |file: &PathBuf| (file.clone(), (Role::Found, Origin::Disk(self.locate(file))));
        let all = self.with_origins(self.files.iter().map(origin).collect());
        let copy =
            self.files.iter().find(|own| own.file_name().is_some_and(|name| files.contains_key(Path::new(name))));
        let folder = copy.and_then(|copy| copy.parent()).unwrap_or(&all.folder).to_owned();
        Self { starts: self.starts.clone(), folder, ..all }
    }

    /// With a problem's unit tests. If they come as a `folder` it goes at the top, and otherwise they go beside the work.
    pub fn with_tests(&self, files: &Files, folder: Option<&Path>) -> Self {
        let mut whole = self.ready_for(files);
        let is_replaced = |file: &Path| folder.is_some_and(|folder| file.starts_with(folder));
        whole.origins.retain(|file, (role, _)| !(role.is_students() && is_replaced(file)));
        whole.adding(files, folder.unwrap_or(&whole.folder), Role::Test)
    }

    fn adding(&self, files: &Files, folder: &Path, role: Role) -> Self {
        let mut origins = self.origins.clone();
        let added: Vec<PathBuf> = files.keys().map(|file| folder.join(file)).collect();
        // A folder of tests may have a helper with the name of one of the student's files.
        if folder == self.folder {
            origins.retain(|own, (role, _)| !role.is_students() || !files.keys().any(|name| is_same_name(own, name)));
        }
        let held = files.values().map(|bytes| (role, Origin::Held(bytes.clone())));
        origins.extend(added.iter().cloned().zip(held));
        Self { files: origins.keys().cloned().collect(), origins, ..self.clone() }
    }

    /// The problem's files, and those that it asked for by name or pattern, if they are `wanted`.
    pub(super) fn data(&self, wanted: impl Fn(&Path) -> bool) -> Result<Files> {
        let (mut data, mut submitted) = (Files::new(), 0);
        for (file, (role, origin)) in
            self.origins.iter().filter(|(file, (role, _))| *role != Role::Found && wanted(file))
        {
            let bytes = if let Origin::Held(bytes) = origin { bytes.clone() } else { self.bytes(file)?.into() };
            submitted += if role.is_students() { bytes.len() } else { 0 };
            if submitted > MOST_DATA_BYTES {
                let error = Error::bad_input(format!("its data files come to more than {} MiB", MOST_DATA_BYTES >> 20));
                return Err(error.at(self.path.display()).fix("remove those that the work does not need"));
            }
            data.insert(file.clone(), bytes);
        }
        Ok(data)
    }
}
