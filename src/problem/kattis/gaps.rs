//! Collects what a package holds that we do not support.

use std::collections::BTreeSet;

use super::settings::OtherKeys;

#[derive(Default)]
pub struct Gaps {
    /// These could change a grade.
    pub fatal: BTreeSet<String>,
    pub unused: BTreeSet<String>,
}

impl Gaps {
    pub fn refuse(&mut self, what: impl Into<String>) {
        self.fatal.insert(what.into());
    }

    pub fn note(&mut self, what: impl Into<String>) {
        self.unused.insert(what.into());
    }

    /// `harmless` lists keys, with spaces between them, that need no mention.
    pub fn note_keys(&mut self, keys: &OtherKeys, harmless: &str, file: &str) {
        let unknown = keys.keys().filter(|key| harmless.split(' ').all(|known| known != *key));
        unknown.for_each(|key| self.note(format!("`{key}` in {file}")));
    }
}
