//! The files of a problem's unit tests, whole or without the tests that are hidden.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::check::ReportedTest;
use crate::files::{FilePattern, Location};
use crate::lang::{Framework, Language, mask, words};
use crate::model::{Error, Files, Result};
use crate::problem::UnitTests;

#[derive(Clone)]
pub struct TestFiles {
    pub files: Files,
    /// Its name among the student's files. A lone file of tests has none, and lies beside them.
    pub folder: Option<PathBuf>,
}

/// Overwrites some of a text with spaces, and keeps every line where it is.
fn blank(text: &mut [u8], span: Range<usize>) {
    text.get_mut(span).into_iter().flatten().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
}

impl TestFiles {
    /// Sources become UTF-8 with plain line feeds, as they are compiled. `submit` names what the students write.
    pub fn read(tests: &UnitTests, language: &Language, framework: &Framework, submit: &[FilePattern]) -> Result<Self> {
        let named = &tests.location;
        let project = framework.layout.as_ref().filter(|_| named.is_folder()).and_then(|layout| {
            let (inside, around) = (named.join(layout), named.sibling(""));
            let root =
                [inside, named.clone(), around].into_iter().find(|it| it.is_folder() && it.path().ends_with(layout));
            Some((root?, Some(layout.into())))
        });
        let (root, folder) = project.unwrap_or_else(|| match named.is_folder() {
            true => (named.clone(), Some(named.name().into())),
            false => (named.sibling(""), None),
        });
        let is_work = |file: &Location| {
            submit.iter().any(|pattern| pattern.spells(file.path()))
                || tests.reference.as_ref().is_some_and(|solver| file.path().starts_with(solver.location.path()))
        };
        let mut found =
            if folder.is_some() { root.files_below()? } else { with_helpers(named, language, framework, submit)? };
        found.retain(|file| !is_work(file));

        let mut files: Files = framework.settings.iter().map(|name| (name.into(), [].into())).collect();
        for file in &found {
            let mut bytes = file.read()?;
            if language.has_source_extension(file.path()) {
                let (text, _) = language.decode(&bytes, None);
                let code = mask(&text, &language.definition.comments_and_strings);
                bytes = text.into_bytes();
                let marks = framework.disabled.iter().filter(|_| tests.runs_disabled);
                marks.flat_map(|mark| mark.regex().find_iter(&code)).for_each(|mark| blank(&mut bytes, mark.range()));
            }
            files.insert(file.below(&root).to_owned(), bytes.into());
        }
        if !found.iter().any(|file| language.has_source_extension(file.path())) {
            let error = Error::bad_input(format!("{named} holds no .{} file", language.extensions().join(" or .")));
            return Err(error.at(&tests.origin).fix("name the tests' own file or folder"));
        }
        Ok(Self { files, folder })
    }

    fn text(&self, file: &Path) -> &str {
        str::from_utf8(&self.files[file]).unwrap_or_default()
    }

    /// The file that the report names, or else each source in which the test's name is written.
    fn holding(&self, test: &ReportedTest, language: &Language) -> Vec<&PathBuf> {
        let sources = || self.files.keys().filter(|file| language.has_source_extension(file));
        let named = sources().filter(|file| test.file.as_ref().is_some_and(|path| Path::new(path).ends_with(file)));
        match named.max_by_key(|file| file.iter().count()) {
            Some(file) => vec![file],
            None => sources().filter(|file| self.text(file).contains(&test.name)).collect(),
        }
    }

    /// What visible tests are built from, so that neither a compiler's log nor the student's code can show a hidden one.
    pub fn without(
        &self,
        hidden: &[&ReportedTest],
        visible: &[&ReportedTest],
        language: &Language,
        filler: &str,
    ) -> Result<Self> {
        let shown: Vec<_> = visible
            .iter()
            .flat_map(|test| self.holding(test, language).into_iter().map(|file| (file, &test.span)))
            .collect();
        let is_needed = |file: &PathBuf| {
            let stem = file.file_stem().unwrap_or_default();
            shown.iter().any(|(own, _)| *own == file)
                || self.files.keys().any(|other| other != file && words(self.text(other)).any(|word| stem == word))
        };
        let holders: Vec<_> = hidden.iter().map(|test| self.holding(test, language)).collect();
        let shared: BTreeSet<_> =
            BTreeSet::from_iter(holders.iter().flatten().copied()).into_iter().filter(|file| is_needed(file)).collect();
        let mut files = self.files.clone();
        for (test, holders) in hidden.iter().zip(holders) {
            let inseparable = || {
                Error::bad_input(format!(
                    "the hidden test `{}` cannot be kept apart from the visible ones",
                    test.full_name()
                ))
                .fix("put the hidden tests in files of their own")
            };
            holders.first().ok_or_else(inseparable)?;
            for file in holders {
                let mut text = Vec::new();
                if shared.contains(file) {
                    let span = test.span.clone().ok_or_else(inseparable)?;
                    text = files[file].to_vec();
                    // With other parameters, or in another subclass, the same source is a visible test.
                    if !shown.contains(&(file, &test.span)) {
                        blank(&mut text, span.clone());
                        let end = (span.start + filler.len()).min(text.len());
                        text.splice(span.start.min(end)..end, filler.bytes());
                    }
                }
                files.insert(file.clone(), text.into());
            }
        }
        Ok(Self { files, folder: self.folder.clone() })
    }
}

/// A lone file of tests, with the framework's settings and the sources beside it that it uses. Those could be a
/// solution, so they are taken only where `submit` tells that they are not.
fn with_helpers(
    file: &Location,
    language: &Language,
    framework: &Framework,
    submit: &[FilePattern],
) -> Result<Vec<Location>> {
    let code = mask(&language.decode(&file.read()?, None).0, &language.definition.comments_and_strings);
    let is_helper = |other: &Location| {
        let is_used = language.may_use(other.path()) && words(&code).any(|word| word == other.stem());
        is_used && !submit.is_empty() && !submit.iter().any(|pattern| pattern.fits_name(other.path()))
    };
    let mut files = file.sibling("").children()?;
    files.retain(|other| other.name() == file.name() || framework.settings.contains(&other.name()) || is_helper(other));
    Ok(files)
}
