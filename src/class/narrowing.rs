//! `--glob`: which of a student's files may be the solution.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use globset::{GlobBuilder, GlobMatcher};

use super::ungraded::Ungraded;
use crate::lang::Submission;

#[derive(Clone)]
pub struct Narrowing {
    pub pattern: String,
    whole: GlobMatcher,
    first_name: GlobMatcher,
}

impl FromStr for Narrowing {
    type Err = String;

    fn from_str(pattern: &str) -> Result<Self, String> {
        let at_any_depth = |pattern: &str| {
            let glob =
                GlobBuilder::new(&format!("**/{pattern}")).literal_separator(true).case_insensitive(true).build();
            glob.map(|glob| glob.compile_matcher()).map_err(|error| error.kind().to_string())
        };
        let trimmed = pattern.trim_start_matches("./").trim_start_matches("**/").trim_matches('/');
        let whole = at_any_depth(trimmed)?;
        let first_name = at_any_depth(trimmed.split('/').next().unwrap_or(trimmed)).unwrap_or_else(|_| whole.clone());
        Ok(Self { pattern: pattern.into(), whole, first_name })
    }
}

impl Narrowing {
    pub(super) fn matches(&self, file: &Path) -> bool {
        file.ancestors().any(|path| self.whole.is_match(path))
    }

    /// Files that do not match stay as helpers, unless the pattern names a folder and they are outside it.
    pub(super) fn apply(&self, submission: &mut Submission) -> Result<(), Ungraded> {
        let starts: BTreeSet<PathBuf> = submission.files().iter().filter(|file| self.matches(file)).cloned().collect();
        if starts.is_empty() {
            return Err(Ungraded::missing(format!("no file matches `{}`", self.pattern)));
        }
        let scope = |file: &PathBuf| {
            let named = file.ancestors().skip(1).filter(|folder| self.first_name.is_match(folder));
            named.last().unwrap_or(Path::new("")).to_owned()
        };
        let scopes: BTreeSet<PathBuf> = starts.iter().map(scope).collect();
        submission.narrow(|file| file.ancestors().any(|folder| scopes.contains(folder)), starts);
        Ok(())
    }
}
