//! The files of a problem's unit tests, whole or without the tests that are hidden.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::check::ReportedTest;
use crate::files::{FilePattern, Location};
use crate::lang::{Framework, Language, is_test_name, mask, words};
use crate::model::{Error, Files, Result};
use crate::problem::UnitTests;

#[derive(Clone)]
pub struct TestFiles {
    pub files: Files,
    /// Its name among the student's files. A lone file of tests has none, and lies beside them.
    pub folder: Option<PathBuf>,
    /// The files that only hidden tests lead to.
    pub private: BTreeSet<PathBuf>,
}

/// Overwrites some of a text with spaces, and keeps every line where it is.
fn blank(text: &mut [u8], span: Range<usize>) {
    text.get_mut(span).into_iter().flatten().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
}

/// These files, and all that the pairs lead to from them.
fn reached<'a>(mut files: BTreeSet<&'a PathBuf>, pairs: &[(&'a PathBuf, &'a PathBuf)]) -> BTreeSet<&'a PathBuf> {
    loop {
        let new: Vec<_> = pairs.iter().filter(|(from, to)| files.contains(from) && !files.contains(to)).collect();
        if new.is_empty() {
            return files;
        }
        files.extend(new.into_iter().map(|(_, to)| *to));
    }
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
        let mut found =
            if folder.is_some() { root.files_below()? } else { with_helpers(named, language, framework, submit)? };
        // A solution beside the tests would be found in place of the student's.
        let with_tests: BTreeSet<_> =
            found.iter().filter(|it| is_test_name(it.path())).map(|it| it.sibling("").path().to_owned()).collect();
        found.retain(|file| {
            let beside = file.sibling("");
            let is_beside_tests = beside.path() == root.path() || with_tests.contains(beside.path());
            !(is_beside_tests && submit.iter().any(|pattern| pattern.spells(file.path())))
                && tests.reference.as_ref().is_none_or(|solver| !file.path().starts_with(solver.location.path()))
        });

        let mut files: Files = framework.settings.iter().map(|name| (name.into(), [].into())).collect();
        // A project may keep its settings above its folder of tests.
        for above in
            framework.settings.iter().map(|name| root.sibling(name)).filter(|it| folder.is_some() && it.exists())
        {
            files.insert(above.name().into(), above.read()?.into());
        }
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
        Ok(Self { files, folder, private: BTreeSet::new() })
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

    /// Each pair of sources of which the first names the second, or a type that it declares.
    fn uses(&self, language: &Language) -> Vec<(&PathBuf, &PathBuf)> {
        let sources = self.files.keys().filter(|file| language.may_use(file));
        let codes: Vec<_> =
            sources.map(|file| (file, mask(self.text(file), &language.definition.comments_and_strings))).collect();
        let mut declaring: BTreeMap<&str, Vec<&PathBuf>> = BTreeMap::new();
        for (file, code) in &codes {
            let types =
                language.definition.detect.owner.iter().flat_map(|owner| owner.groups(code)).map(|(_, name)| name);
            types
                .chain(file.file_stem().and_then(|stem| stem.to_str()))
                .for_each(|name| declaring.entry(name).or_default().push(file));
        }
        let mut pairs = BTreeSet::new();
        for (user, code) in &codes {
            // A name that a file declares itself is its own.
            let named = words(code).filter_map(|word| declaring.get(word)).filter(|files| !files.contains(user));
            pairs.extend(named.flatten().map(|used| (*user, *used)));
        }
        pairs.into_iter().collect()
    }

    /// As [`TestFiles::uses`], and each source with the files whose names are written in it, in strings too.
    fn mentions(&self, language: &Language) -> Vec<(&PathBuf, &PathBuf)> {
        let mut pairs = self.uses(language);
        for source in self.files.keys().filter(|file| language.may_use(file)) {
            let parts: BTreeSet<_> = self.text(source).split(['"', '\'', '/', '<', '>']).map(OsStr::new).collect();
            let named = self.files.keys().filter(|file| file.file_name().is_some_and(|name| parts.contains(name)));
            pairs.extend(named.map(|file| (source, file)));
        }
        pairs
    }

    /// What visible tests are built from, so that neither a compiler's log nor the student's code can show a hidden one.
    pub fn without(
        &self,
        hidden: &[&ReportedTest],
        visible: &[&ReportedTest],
        language: &Language,
        framework: &Framework,
    ) -> Result<Self> {
        let shown: Vec<_> = visible
            .iter()
            .flat_map(|test| self.holding(test, language).into_iter().map(|file| (file, &test.span)))
            .collect();
        let holders: Vec<_> = hidden.iter().map(|test| self.holding(test, language)).collect();
        let secret: BTreeSet<&PathBuf> = holders.iter().flatten().copied().collect();
        let uses = self.uses(language);
        let settings = self.files.keys().filter(|file| framework.settings.iter().any(|name| file.ends_with(name)));
        let roots: BTreeSet<_> = shown.iter().map(|(file, _)| *file).chain(settings).collect();
        let shared = reached(roots.clone(), &uses);
        let mut files = self.files.clone();
        // What uses a file that goes, such as a suite of classes, goes with it.
        let used_by: Vec<_> = uses.iter().map(|(user, used)| (*used, *user)).collect();
        for file in reached(secret.difference(&shared).copied().collect(), &used_by) {
            files.insert(file.clone(), [].into());
        }
        // So does an editor's backup.
        let is_copy = |file: &Path| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            secret.iter().any(|it| name.contains(&*it.file_name().unwrap_or_default().to_string_lossy()))
        };
        files.retain(|file, _| language.has_source_extension(file) || !is_copy(file));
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
                        let end = (span.start + framework.filler.len()).min(text.len());
                        text.splice(span.start.min(end)..end, framework.filler.bytes());
                    }
                }
                files.insert(file.clone(), text.into());
            }
        }
        let mut left = Self { files, folder: self.folder.clone(), private: BTreeSet::new() };
        let needed = reached(roots, &left.mentions(language));
        left.private = reached(secret, &self.mentions(language)).difference(&needed).copied().cloned().collect();
        Ok(left)
    }
}

/// A lone file of tests, with the framework's settings and the files beside it that it names. A source could be a
/// solution, so it is taken only where `submit` tells that it is not.
fn with_helpers(
    file: &Location,
    language: &Language,
    framework: &Framework,
    submit: &[FilePattern],
) -> Result<Vec<Location>> {
    let (text, _) = language.decode(&file.read()?, None);
    let code = mask(&text, &language.definition.comments_and_strings);
    let is_helper = |other: &Location| match language.has_source_extension(other.path()) {
        true => {
            let is_work = submit.is_empty() || submit.iter().any(|pattern| pattern.fits_name(other.path()));
            !is_work && words(&code).any(|word| word == other.stem())
        }
        false => !other.is_folder() && text.split(['"', '\'', '/']).any(|part| part == other.name()),
    };
    let mut files = file.sibling("").children()?;
    files.retain(|other| other.name() == file.name() || framework.settings.contains(&other.name()) || is_helper(other));
    Ok(files)
}
