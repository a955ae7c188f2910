//! A problem's own programs, read into memory so that they can be hashed and built from anywhere.

use std::collections::HashMap;
use std::path::PathBuf;

use super::constants::Constants;
use crate::builtin::Builtin;
use crate::files::{Location, extension, imports};
use crate::model::{Digest, Files, Limits, Result};

/// What does one of a problem's jobs, such as solving it.
#[derive(Clone, Debug)]
pub enum Role<P = ProgramSource> {
    Builtin(&'static dyn Builtin),
    Program(P),
}

impl<P> Role<P> {
    pub fn builtin(&self) -> Option<&'static dyn Builtin> {
        if let Self::Builtin(builtin) = self { Some(*builtin) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct InputValidator {
    pub role: Role,
    /// The exit codes with which it accepts an input.
    pub accepts: &'static [i32],
    /// By the name of the case that they are for.
    pub arguments: HashMap<String, Vec<String>>,
    /// What it finds in its folder, likewise.
    pub files: HashMap<String, Files>,
}

impl InputValidator {
    /// It accepts with 0, as testlib's do, or with 42, as Kattis's do.
    pub fn new(role: Role) -> Self {
        Self { role, accepts: &[0, 42], arguments: HashMap::new(), files: HashMap::new() }
    }
}

#[derive(Clone, Debug)]
pub struct ProgramSource {
    /// As in "the solver problems/sum/solver.py".
    pub name: String,
    pub location: Location,
    /// A digest of its files.
    pub fingerprint: String,
    pub limits: Limits,
    /// By path below the program's folder.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// The file that was named, unless a folder was.
    pub entry: Option<PathBuf>,
    /// It is built and started by its own `build` and `run` scripts.
    pub has_scripts: bool,
}

impl ProgramSource {
    /// Reads a folder, or a file with those beside it that it includes. `role` is a word such as "solver".
    pub fn read(role: &str, location: &Location, limits: Limits) -> Result<Self> {
        let entry = (!location.is_folder()).then(|| location.name().into());
        let read = |file: &Location| Ok((file.below(location).to_owned(), file.read()?));
        let files = match entry {
            Some(_) => with_imports(location)?,
            None => location.files_below()?.iter().map(read).collect::<Result<_>>()?,
        };
        let (name, location) = (format!("the {role} {location}"), location.clone());
        Ok(Self { name, location, fingerprint: fingerprint(&files), limits, files, entry, has_scripts: false })
    }

    pub(super) fn with_constants(mut self, constants: &Constants) -> Self {
        self.files.iter_mut().for_each(|(_, bytes)| *bytes = constants.fill(bytes));
        Self { fingerprint: fingerprint(&self.files), ..self }
    }
}

fn fingerprint(files: &[(PathBuf, Vec<u8>)]) -> String {
    let mut digest = Digest::default();
    for (path, bytes) in files {
        digest.add(path.as_os_str().as_encoded_bytes());
        digest.add(bytes);
    }
    digest.finish()
}

fn with_imports(entry: &Location) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let is_imported = |file: &Location, by: &[u8]| {
        let (stem, source) = (file.stem(), String::from_utf8_lossy(by));
        imports::lines(&source).flat_map(imports::words).flat_map(|word| word.split('.')).any(|name| name == stem)
    };
    let mut files = vec![(PathBuf::from(entry.name()), entry.read()?)];
    let mut beside = entry.sibling("").children()?;
    beside.retain(|file| {
        let kind = extension(file.path());
        let could_be_used = kind == extension(entry.path()) || ["h", "hpp", "hh", "inc"].contains(&kind.as_str());
        could_be_used && !file.is_folder() && file.name() != entry.name()
    });
    while let Some(at) = beside.iter().position(|file| files.iter().any(|(_, source)| is_imported(file, source))) {
        let file = beside.remove(at);
        files.push((file.name().into(), file.read()?));
    }
    Ok(files)
}
