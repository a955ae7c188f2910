//! Decides whether a folder is one submission or holds many.

use std::path::{Path, PathBuf};

use crate::lang::{Catalog, DetectionOverrides, Entry, Fit, Submission, is_test_name};
use crate::model::{Result, Signature};

pub struct Discovery<'a> {
    pub catalog: &'a Catalog,
    pub signature: Option<&'a Signature>,
    pub overrides: &'a DetectionOverrides,
}

/// A file or folder that looks like a whole solution.
struct Whole {
    language: String,
    is_function: bool,
    is_folder: bool,
}

impl Discovery<'_> {
    fn entry(&self, path: &Path) -> Option<Entry> {
        Entry::find(&Submission::open(path).ok()?, self.catalog, self.signature, self.overrides).ok()
    }

    fn whole(&self, path: &Path) -> Option<Whole> {
        let entry = self.entry(path).filter(|_| !is_test_name(path))?;
        let is_function = entry.findings().function.fit == Fit::Fits;
        (is_function || (entry.findings().can_start && entry.reads_stdin())).then(|| Whole {
            language: entry.language().id.clone(),
            is_function,
            is_folder: path.is_dir(),
        })
    }

    /// Each file or folder in it that has source. A folder in which no one file is the solution is opened too.
    fn parts(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut parts = Vec::new();
        for part in Submission::open(folder)?.parts() {
            if part.is_dir() && self.entry(&part).is_none() {
                parts.extend(self.parts(&part)?);
            } else if part.is_dir() || self.has_source(&part) {
                parts.push(part);
            }
        }
        Ok(parts)
    }

    /// `--lang` would make source of any file, a roster or a README too.
    fn has_source(&self, file: &Path) -> bool {
        Discovery { overrides: &DetectionOverrides::default(), ..*self }.entry(file).is_some()
    }

    /// With `each`, a folder always holds many.
    pub fn submissions(&self, path: &Path, each: bool) -> Result<Vec<PathBuf>> {
        if !path.is_dir() || self.overrides.entry.is_some() && !each {
            return Ok(vec![path.to_owned()]);
        }
        let parts = self.parts(path)?;
        let wholes: Vec<Whole> = parts.iter().filter_map(|part| self.whole(part)).collect();
        let holds_many = match &wholes[..] {
            [] | [_] => parts.len() > 1 && self.entry(path).is_none(),
            // A function, and the program that drives it.
            [a, b] if a.language == b.language && a.is_function != b.is_function => a.is_folder && b.is_folder,
            _ => true,
        };
        Ok(if (each || holds_many) && !parts.is_empty() { parts } else { vec![path.to_owned()] })
    }
}
