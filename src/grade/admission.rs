//! A problem's rules for the language and the size of a submission.

use std::sync::Arc;

use crate::lang::{Catalog, DetectionOverrides, Entry, Language, Submission};
use crate::model::text::joined;
use crate::model::{ByteSize, Files, Result};
use crate::problem::Coursework;

/// The work need not be able to start without the problem's files, so their names decide if nothing else does.
pub fn language_of(work: &Submission, catalog: &Catalog, overrides: &DetectionOverrides) -> Option<Arc<Language>> {
    let named = overrides.language.as_deref().and_then(|name| catalog.named(name).ok());
    let found = || Entry::find(work, catalog, None, overrides).ok().map(|entry| Arc::clone(entry.language()));
    named.cloned().or_else(found).or_else(|| work.candidates().find_map(|file| catalog.for_file(file)).cloned())
}

fn is_named(language: Option<&Language>, name: &String) -> bool {
    language.is_some_and(|language| language.id == *name || language.extensions().contains(name))
}

/// Why the problem does not take this work. It counts as a compile error.
pub fn objection(work: &Submission, language: Option<&Language>, rules: &Coursework) -> Result<Option<String>> {
    let allowed = &rules.languages.allowed;
    if let Some(used) = language.filter(|_| !allowed.is_empty() && !allowed.iter().any(|it| is_named(language, it))) {
        return Ok(Some(format!("This problem does not take {}. It takes: {}.", used.name(), joined(allowed, ", "))));
    }
    let Some(most) = rules.most_code else { return Ok(None) };
    let sizes = work.candidates().map(|file| Ok(work.bytes(file)?.len() as u64));
    let size = ByteSize(sizes.sum::<Result<_>>()?);
    Ok((size > most).then(|| format!("The files come to {} bytes, and this problem takes at most {most}.", size.0)))
}

/// The problem's files for work in this language.
pub fn provided<'a>(language: Option<&Language>, rules: &'a Coursework) -> &'a Files {
    let own = rules.languages.provide.iter().find(|(name, _)| is_named(language, name));
    own.map_or(&rules.provide, |(_, files)| files)
}
