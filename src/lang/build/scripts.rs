//! Builds a problem's program that brings its own `build` and `run` scripts.

use std::path::PathBuf;
use std::sync::Arc;

use super::builder::Builder;
use super::program::Program;
use super::submission::Built;
use crate::model::{Digest, Limits, Result};
use crate::sandbox::{Access, Breach, Launch};

impl Builder {
    /// Runs `build`, if there is one, in a copy of the files. The program is the `run` that is then there.
    pub fn build_by_scripts(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<Built> {
        let mut digest = Digest::of(format!("scripts {} {:?}", env!("CARGO_PKG_VERSION"), self.isolation.level()));
        digest.add_files(&files.iter().map(|(path, bytes)| (path.clone(), bytes[..].into())).collect());
        let (key, readable) = (digest.finish(), self.catalog.shared_reads());
        let rejected = |log| Ok(Built::Rejected { log, hints: Vec::new() });
        let (build, ()) = match self.cache.find(&key) {
            Some(found) => found,
            None => {
                let draft = self.cache.draft()?;
                files.iter().try_for_each(|(path, bytes)| draft.write(path, bytes))?;
                let folder = draft.files();
                if folder.join("build").is_file() {
                    let access = Access { readable: readable.clone(), writable: Some(folder.clone()) };
                    let argv = [folder.join("build").to_string_lossy().into_owned()];
                    let launch = Launch { folder: Some(&folder), ..Launch::new(&argv, Limits::COMPILE, &self.cancel) };
                    let execution = self.isolation.open(&access)?.run(&launch)?;
                    if execution.breach == Some(Breach::Disturbed) {
                        return Err(Breach::disturbance());
                    } else if !execution.succeeded() {
                        return rejected(format!("`build` {}\n{}", execution.status, execution.log()));
                    }
                }
                if !folder.join("run").is_file() {
                    return rejected("`build` left no file named `run`".into());
                }
                self.cache.store(&key, draft, &())?
            }
        };
        let words = vec![build.files().join("run").to_string_lossy().into_owned()];
        Ok(Built::Ready(Arc::new(Program::command(words, readable).keeping(build))))
    }
}
