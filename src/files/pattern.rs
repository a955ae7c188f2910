//! A glob that names files wherever they lie in a folder, in any letter case.

use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use globset::{GlobBuilder, GlobMatcher};

use crate::model::Error;

#[derive(Clone, Debug)]
pub struct FilePattern {
    text: String,
    /// For the whole pattern, and then for the pattern without each of its leading folders in turn.
    globs: Vec<GlobMatcher>,
}

impl FromStr for FilePattern {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self, Error> {
        let refused = |cause: String| {
            Error::bad_input(format!("`{written}` {cause}")).fix("write a name or a glob, such as Bst.java or \"*.py\"")
        };
        let text = written.trim().replace('\\', "/");
        let text = text.trim_start_matches("./").trim_start_matches("**/").trim_matches('/');
        if text.is_empty() || !Path::new(text).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(refused("names nothing inside a submission".into()));
        }
        let compile = |text: &str| {
            let glob = GlobBuilder::new(text).literal_separator(true).case_insensitive(true).build();
            glob.map(|glob| glob.compile_matcher())
        };
        let whole = compile(text).map_err(|error| refused(format!("is not a glob: {}", error.kind())))?;
        let shorter = text.match_indices('/').filter_map(|(slash, _)| compile(&text[slash + 1..]).ok());
        Ok(Self { text: text.into(), globs: [whole].into_iter().chain(shorter).collect() })
    }
}

impl std::fmt::Display for FilePattern {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

impl FilePattern {
    /// Its path, if it has no wildcard.
    pub fn literal(&self) -> Option<&Path> {
        (!self.text.contains(['*', '?', '[', '{'])).then(|| Path::new(&self.text))
    }

    /// Whether it spells out this file's name.
    pub fn spells(&self, file: &Path) -> bool {
        self.literal().is_some() && self.fits_name(file)
    }

    /// Whether its last part matches the file's name.
    pub fn fits_name(&self, file: &Path) -> bool {
        file.file_name().zip(self.globs.last()).is_some_and(|(name, glob)| glob.is_match(name))
    }

    /// The folder from which it matches this file, or a folder around the file.
    pub fn base(&self, file: &Path) -> Option<PathBuf> {
        let matches = |base: &&Path| {
            let below = file.strip_prefix(base).unwrap_or(file);
            below.ancestors().any(|path| path != Path::new("") && self.globs[0].is_match(path))
        };
        file.ancestors().skip(1).find(matches).map(Into::into)
    }

    /// Whether it matches this whole path without some of its leading folders, as when only their contents were handed in.
    pub fn ends_with(&self, file: &Path) -> bool {
        self.globs[1..].iter().any(|glob| glob.is_match(file))
    }
}
