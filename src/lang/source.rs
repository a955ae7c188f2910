//! One file of a submission: its language, its text, and what it seems to hold.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::catalog::{Catalog, Language};
use super::command::shebang;
use super::detect::Findings;
use super::submission::Submission;
use crate::files::extension;
use crate::model::{Error, IoContext, Result, Signature};

const MOST_SOURCE_BYTES: usize = 64 << 20;

pub(super) struct Source {
    pub path: PathBuf,
    pub language: Arc<Language>,
    pub bytes: Vec<u8>,
    pub findings: Findings,
    pub is_test: bool,
    /// The modules that its import lines name, and the headers by their whole names.
    imports: BTreeSet<String>,
}

/// A file in which the submission might start, and its language.
pub(super) type Start<'a> = (&'a PathBuf, &'a Arc<Language>);

impl Source {
    pub fn new(path: &Path, language: &Arc<Language>, text: String, signature: Option<&Signature>) -> Self {
        static TEST: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(^|/)(tests?|__tests__|spec)/|(^|/)test_[^/]*$|(Tests?|_test|\.test|\.spec)\.[^./]+$")
                .expect("valid")
        });
        let findings = Findings::of(&text, &language.definition, signature);
        let imports = imports(&text, &findings.code, language);
        let is_test = TEST.is_match(&path.to_string_lossy());
        Self { findings, imports, is_test, ..Self::opaque(path, language, text.into_bytes()) }
    }

    /// A file that is passed on byte for byte.
    fn opaque(path: &Path, language: &Arc<Language>, bytes: Vec<u8>) -> Self {
        let findings = Findings { can_start: true, ..Findings::default() };
        let (path, language) = (path.to_owned(), Arc::clone(language));
        Self { path, language, bytes, findings, is_test: false, imports: BTreeSet::new() }
    }

    /// Whether a line of this file imports or includes the other. A header does not stand for its source file.
    pub fn pulls_in(&self, other: &Self) -> bool {
        let is_header = !other.language.has_source_extension(&other.path);
        let name = if is_header { other.path.file_name() } else { other.path.file_stem() };
        self.imports.contains(&*name.unwrap_or_default().to_string_lossy()) && self.path != other.path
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

fn imports(text: &str, code: &str, language: &Language) -> BTreeSet<String> {
    static LINE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^[ \t]*(#[ \t]*include|import|from|(pub )?mod|include)\b.*|\brequire(_relative|_once)?\b.*")
            .expect("valid")
    });
    let is_in_code = |line: &regex::Match<'_>| code.get(line.range()).is_some_and(|code| !code.trim().is_empty());
    let is_separator = |c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-' | '.');
    let words = LINE.find_iter(text).filter(is_in_code).flat_map(|line| line.as_str().split(is_separator));
    let names =
        words.flat_map(|word| match language.definition.other_extensions.contains(&extension(Path::new(word))) {
            true => vec![word],
            false => word.split('.').collect(),
        });
    names.map(Into::into).collect()
}

/// By extension; failing that, by a shebang or an executable's first bytes.
pub(super) fn language_of<'a>(file: &Path, catalog: &'a Catalog) -> Result<Option<&'a Arc<Language>>> {
    if let Some(language) = catalog.for_file(file) {
        return Ok(Some(language));
    }
    let mut start = Vec::new();
    std::fs::File::open(file).and_then(|opened| opened.take(256).read_to_end(&mut start)).reading(file)?;
    let interpreter =
        shebang(&start).and_then(|words| Some(Path::new(words.first()?).file_name()?.to_str()?.to_owned()));
    match interpreter.as_deref().and_then(|name| catalog.for_tool(name)) {
        Some((language, _)) => Ok(Some(language)),
        None if interpreter.is_some() || is_machine_code(&start) => catalog.executable().map(Some),
        None => Ok(None),
    }
}

pub(super) fn is_machine_code(start: &[u8]) -> bool {
    let is_object_file = start.starts_with(b"\x7fELF") && start.get(16) == Some(&1);
    !is_object_file && [b"\x7fELF", b"\xcf\xfa\xed\xfe"].iter().any(|magic| start.starts_with(*magic))
}

/// The possible starts come first, in order, then whatever else their languages could use.
pub(super) fn read_all(
    submission: &Submission,
    starts: &[Start<'_>],
    signature: Option<&Signature>,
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
            None => Source::new(file, language, submission.text(file)?, signature),
        };
        // A ready executable has a limit of its own.
        total += if sources.is_empty() { 0 } else { source.bytes.len() };
        sources.push(source);
        if total > MOST_SOURCE_BYTES {
            return Err(Error::bad_input(format!("the sources come to more than {} MiB", MOST_SOURCE_BYTES >> 20))
                .at(submission.path.display())
                .fix("name the folder that holds only the solution"));
        }
    }
    Ok(sources.into())
}
