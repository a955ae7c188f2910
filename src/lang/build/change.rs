//! Digests that tell whether a submission, or what builds it, has changed since it was graded.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use walkdir::WalkDir;

use super::command::interpreter_fingerprint;
use crate::files::Location;
use crate::lang::catalog::Catalog;
use crate::lang::catalog::toolchain::fingerprint;
use crate::lang::detect::Submission;
use crate::model::report::SubmissionSummary;
use crate::model::{Digest, IoContext, Result};

fn add_file(digest: &mut Digest, name: &Path, path: &Path) -> Result<()> {
    const PIECE: u64 = 1 << 20;
    digest.add(name.as_os_str().as_encoded_bytes());
    let mut file = File::open(path).reading(path)?;
    loop {
        let mut piece = Vec::new();
        file.by_ref().take(PIECE).read_to_end(&mut piece).reading(path)?;
        digest.add(&piece);
        if piece.is_empty() {
            return Ok(());
        }
    }
}

/// Covers this binary, which holds the harnesses, and a workspace's changes to the languages.
pub fn settings_digest(overrides: Option<Location>) -> String {
    let mut digest = Digest::default();
    digest.add(env!("CARGO_PKG_VERSION"));
    let own = std::env::current_exe().and_then(std::fs::metadata);
    digest.add(own.map(|metadata| fingerprint(Path::new(""), &metadata)).unwrap_or_default());
    let files = overrides.iter().filter_map(Location::on_disk).map(WalkDir::new);
    for file in files.flat_map(|walk| walk.follow_links(true).sort_by_file_name()).flatten() {
        // One that cannot be read changes nothing but by its name.
        let _ = file.file_type().is_file().then(|| add_file(&mut digest, file.path(), file.path()));
    }
    digest.finish()
}

impl Submission {
    /// Of its files' names and contents, wherever it lies.
    pub fn digest(&self) -> Result<String> {
        let mut digest = Digest::default();
        self.files.iter().try_for_each(|file| add_file(&mut digest, file, &self.locate(file)))?;
        Ok(digest.finish())
    }

    /// Of the tools that it was `graded` with, as they are now. `None` if they are gone.
    pub fn toolchain_digest(&self, graded: &SubmissionSummary, catalog: &Catalog) -> Option<String> {
        let language = catalog.named(&graded.language).ok()?;
        let mut digest = Digest::default();
        language.toolchain().ok()?.fingerprints.iter().for_each(|part| digest.add(part));
        if language.is_ready_to_run() {
            let script = self.locate(Path::new(graded.entry.as_deref().unwrap_or_default()));
            digest.add(interpreter_fingerprint(&script).unwrap_or_default());
        }
        Some(digest.finish())
    }
}
