//! Collects what a package holds that we do not support.

use std::collections::BTreeSet;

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

    /// An unknown key among those that decide a grade may be a misspelt one.
    /// `harmless` lists keys, with spaces between them, that have no bearing on it.
    pub fn refuse_keys<'a>(&mut self, keys: impl IntoIterator<Item = &'a String>, harmless: &str, file: &str) {
        let unknown = keys.into_iter().filter(|key| harmless.split(' ').all(|known| known != *key));
        unknown.for_each(|key| self.refuse(format!("the unknown key `{key}` in {file}")));
    }
}
