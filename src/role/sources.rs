//! The files of one program, read into memory so that they can be hashed and built from anywhere.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::bytes::Regex;
use tempfile::TempDir;

use crate::files::Location;
use crate::lang::{Submission, Wishes};
use crate::model::{Digest, Error, IoContext, Result};

const DEEPEST_FOLDER: usize = 8;

pub struct Sources {
    /// By path below the program's folder.
    files: Vec<(PathBuf, Vec<u8>)>,
    /// The file that was named, unless a folder was.
    entry: Option<PathBuf>,
}

/// A copy on disk, for as long as this lives.
pub struct Unpacked {
    pub submission: Submission,
    pub wishes: Wishes,
    pub folder: TempDir,
}

/// Whether a line of `source` includes or imports a file of this stem.
fn pulls_in(source: &[u8], stem: &str) -> bool {
    static LINE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^[ \t]*(#[ \t]*include|import|from|mod)\b.*|\brequire(_relative)?[ (]+[\x22'].*")
            .expect("valid")
    });
    let is_separator = |byte: &u8| !byte.is_ascii_alphanumeric() && !matches!(byte, b'_' | b'-');
    LINE.find_iter(source).any(|line| line.as_bytes().split(is_separator).any(|word| word == stem.as_bytes()))
}

impl Sources {
    /// A folder, or a file with those beside it that it includes, such as `testlib.h`.
    pub fn read(location: &Location) -> Result<Self> {
        if location.is_folder() {
            let mut sources = Self { files: Vec::new(), entry: None };
            sources.add_folder(location, Path::new(""))?;
            return Ok(sources);
        }
        let mut files = vec![(PathBuf::from(location.name()), location.read()?)];
        let own_kind = crate::files::extension(location.path());
        let mut beside = location.sibling("").children()?;
        beside.retain(|file| {
            let kind = crate::files::extension(file.path());
            let could_be_used = kind == own_kind || ["h", "hpp", "hh", "inc"].contains(&kind.as_str());
            could_be_used && !file.is_folder() && file.name() != location.name()
        });
        while let Some(at) = beside.iter().position(|file| files.iter().any(|(_, text)| pulls_in(text, &file.stem()))) {
            let file = beside.remove(at);
            files.push((file.name().into(), file.read()?));
        }
        Ok(Self { files, entry: Some(location.name().into()) })
    }

    fn add_folder(&mut self, folder: &Location, below: &Path) -> Result<()> {
        for child in folder.children()? {
            let path = below.join(child.name());
            if !child.is_folder() {
                self.files.push((path, child.read()?));
            } else if path.components().count() < DEEPEST_FOLDER {
                self.add_folder(&child, &path)?;
            } else {
                return Err(Error::bad_input("the folders are nested too deeply").at(&child).fix("remove the link"));
            }
        }
        Ok(())
    }

    pub fn fingerprint(&self) -> String {
        let mut digest = Digest::default();
        for (path, bytes) in &self.files {
            digest.add(path.as_os_str().as_encoded_bytes());
            digest.add(bytes);
        }
        digest.finish()
    }

    pub fn unpack(&self) -> Result<Unpacked> {
        let folder = tempfile::Builder::new().prefix("judge-").tempdir().writing(&std::env::temp_dir())?;
        for (path, bytes) in &self.files {
            let target = folder.path().join(path);
            target
                .parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::write(&target, bytes))
                .writing(&target)?;
        }
        let (path, entry) = match &self.entry {
            Some(only) if self.files.len() == 1 => (folder.path().join(only), None),
            entry => (folder.path().to_owned(), entry.clone()),
        };
        Ok(Unpacked { submission: Submission::open(&path)?, wishes: Wishes { entry, ..Wishes::default() }, folder })
    }
}
