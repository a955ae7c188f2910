//! One file of a submission: its language, its text, and what it seems to hold.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use super::executable::{is_machine_code, shebang, start_of};
use super::findings::Findings;
use super::mask::words;
use super::submission::{Role, Submission};
use crate::files::{extension, imports};
use crate::lang::catalog::{Catalog, Language};
use crate::model::{Error, IoContext, Result, Signature};

const MOST_SOURCE_BYTES: usize = 64 << 20;

pub struct Source {
    pub path: PathBuf,
    pub language: Arc<Language>,
    pub bytes: Vec<u8>,
    pub findings: Findings,
    /// It is one of the student's own tests.
    pub is_test: bool,
    pub role: Role,
    /// What it was read as, if nothing said how it was saved.
    guessed_encoding: Option<&'static Encoding>,
    /// The modules that its import lines name, and the headers by their whole names.
    imports: BTreeSet<String>,
}

/// A file in which the submission might start, and its language.
pub type Start<'a> = (&'a PathBuf, &'a Arc<Language>);

impl Source {
    pub fn new(path: &Path, language: &Arc<Language>, text: String, signature: Option<&Signature>) -> Self {
        let findings = Findings::of(&text, &language.definition, signature);
        let imports = imported_names(&text, &findings.code, language);
        let is_test = is_test(path);
        Self { findings, imports, is_test, ..Self::opaque(path, language, text.into_bytes()) }
    }

    /// A file that is passed on byte for byte.
    fn opaque(path: &Path, language: &Arc<Language>, bytes: Vec<u8>) -> Self {
        let findings = Findings { can_start: true, ..Findings::default() };
        let (path, language) = (path.to_owned(), Arc::clone(language));
        Self {
            path,
            language,
            bytes,
            findings,
            is_test: false,
            role: Role::Found,
            guessed_encoding: None,
            imports: BTreeSet::new(),
        }
    }

    /// To be told beside a failure, if the text may have been misread.
    pub fn encoding_doubt(&self) -> Option<String> {
        let (path, fix) = (self.path.display(), "save it as UTF-8, or name its encoding with --encoding");
        match self.guessed_encoding.map(Encoding::name) {
            Some(guess) => {
                Some(format!("{path} is not UTF-8, and was read as {guess}. If that guess is wrong, {fix}."))
            }
            None => (!self.language.is_ready_to_run() && self.bytes.contains(&0)).then(|| {
                format!("{path} holds zero bytes, as UTF-16LE and UTF-16BE do. If it is one of those, {fix}.")
            }),
        }
    }

    /// Whether a line of this file imports or includes the other. A header does not stand for its source file.
    pub fn pulls_in(&self, other: &Self) -> bool {
        let is_header = !other.language.has_source_extension(&other.path);
        let name = if is_header { other.path.file_name() } else { other.path.file_stem() };
        // A Python package goes by its folder.
        let name = name.filter(|name| *name != "__init__").or_else(|| other.path.parent()?.file_name());
        self.imports.contains(&*name.unwrap_or_default().to_string_lossy()) && self.path != other.path
    }

    /// Whether this file's code has the other's name, less its extension, as a word.
    pub fn names(&self, other: &Self) -> bool {
        let stem = other.path.file_stem().unwrap_or_default();
        self.pulls_in(other) || words(&self.findings.code).any(|word| stem == word)
    }

    /// The text as it is compiled.
    pub fn staged_bytes(&self) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        if let Some((erase, text)) =
            self.language.definition.staging.erase.as_ref().zip(str::from_utf8(&self.bytes).ok())
        {
            let groups = erase.regex().captures_iter(text).filter_map(|found| found.get(1));
            groups.for_each(|group| bytes[group.range()].fill(b' '));
        }
        bytes
    }
}

const TEST_FOLDERS: [&str; 4] = ["test", "tests", "__tests__", "spec"];

fn is_test_file(stem: &str) -> bool {
    stem.starts_with("test_") || ["Test", "Tests", "_test", ".test", ".spec"].iter().any(|end| stem.ends_with(end))
}

/// Whether a path below a submission's folder is that of one of the student's own tests.
fn is_test(path: &Path) -> bool {
    is_in_test_folder(path) || is_test_file(&path.file_stem().unwrap_or_default().to_string_lossy())
}

pub(super) fn is_in_test_folder(path: &Path) -> bool {
    path.parent().into_iter().flatten().any(|folder| TEST_FOLDERS.iter().any(|name| folder == *name))
}

/// Whether a file or folder is named as tests are.
pub fn is_test_name(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    TEST_FOLDERS.contains(&&*stem) || is_test_file(&stem)
}

fn imported_names(text: &str, code: &str, language: &Language) -> BTreeSet<String> {
    let is_in_code = |line: &regex::Match<'_>| code.get(line.range()).is_some_and(|code| !code.trim().is_empty());
    let imported = imports::lines(text).filter(is_in_code).flat_map(imports::words);
    let names =
        imported.flat_map(|word| match language.definition.other_extensions.contains(&extension(Path::new(word))) {
            true => vec![word],
            false => word.split('.').collect(),
        });
    names.map(Into::into).collect()
}

/// By extension; failing that, by a shebang or an executable's first bytes.
pub fn language_of<'a>(file: &Path, catalog: &'a Catalog) -> Result<Option<&'a Arc<Language>>> {
    if let Some(language) = catalog.for_file(file) {
        return Ok(Some(language));
    }
    let start = start_of(file).reading(file)?;
    let interpreter =
        shebang(&start).and_then(|words| Some(Path::new(words.first()?).file_name()?.to_str()?.to_owned()));
    match interpreter.as_deref().and_then(|name| catalog.for_tool(name)) {
        Some((language, _)) => Ok(Some(language)),
        None if interpreter.is_some() || is_machine_code(&start) => catalog.executable().map(Some),
        None => Ok(None),
    }
}

/// The possible starts come first, in order, then whatever else their languages could use.
pub fn read_all(
    submission: &Submission,
    starts: &[Start<'_>],
    signature: Option<&Signature>,
    encoding: Option<&'static Encoding>,
) -> Result<Arc<[Source]>> {
    let started: BTreeSet<_> = starts.iter().map(|(file, _)| *file).collect();
    let mut languages: Vec<_> = starts.iter().map(|(_, language)| *language).collect();
    languages.sort_by_key(|language| &language.id);
    languages.dedup_by_key(|language| &language.id);
    let helpers = submission.files.iter().filter(|file| !started.contains(file));
    let helpers = helpers.filter_map(|file| Some((file, *languages.iter().find(|language| language.may_use(file))?)));

    let (mut sources, mut total) = (Vec::new(), 0);
    for (file, language) in starts.iter().copied().chain(helpers) {
        let raw = language.is_ready_to_run().then(|| submission.bytes(file)).transpose()?;
        let is_start = started.contains(file);
        let source = match raw.filter(|bytes| !is_start || is_machine_code(bytes)) {
            Some(bytes) => Source::opaque(file, language, bytes),
            None => {
                let (text, guessed_encoding) = submission.text(file, language, encoding)?;
                Source { guessed_encoding, ..Source::new(file, language, text, signature) }
            }
        };
        // A ready executable has a limit of its own.
        total += if sources.is_empty() { 0 } else { source.bytes.len() };
        let role = submission.role(file);
        sources.push(Source { role, is_test: source.is_test && matches!(role, Role::Found | Role::Matched), ..source });
        if total > MOST_SOURCE_BYTES {
            return Err(Error::bad_input(format!("the sources come to more than {} MiB", MOST_SOURCE_BYTES >> 20))
                .at(submission.path.display())
                .fix("name the folder that holds only the solution"));
        }
    }
    Ok(sources.into())
}
