//! Chooses a submission's language, and the file in which it starts.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::catalog::{Catalog, Language};
use super::command::shebang;
use super::detect::{Findings, Fit};
use super::submission::Submission;
use crate::files::extension;
use crate::model::report::SourceFile;
use crate::model::{Error, IoContext, Result, Signature, Style};

const MOST_LISTED: usize = 12;
const MOST_SOURCE_BYTES: usize = 64 << 20;

/// What the user said, in place of detection.
#[derive(Clone, Debug, Default)]
pub struct Wishes {
    pub language: Option<String>,
    pub style: Option<Style>,
    pub entry: Option<PathBuf>,
}

pub(super) struct Source {
    pub path: PathBuf,
    pub language: Arc<Language>,
    pub bytes: Vec<u8>,
    pub findings: Findings,
}

impl Source {
    pub fn new(path: &Path, language: &Arc<Language>, text: String, signature: Option<&Signature>) -> Self {
        let findings = Findings::of(&text, &language.definition, signature);
        Self { path: path.to_owned(), language: Arc::clone(language), bytes: text.into_bytes(), findings }
    }

    fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn is_test(&self) -> bool {
        static NAME: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(^|/)(tests?|__tests__|spec)/|(^|/)test_[^/]*$|(Tests?|_test|\.test|\.spec)\.[^./]+$")
                .expect("valid")
        });
        NAME.is_match(&self.path.to_string_lossy())
    }

    /// Whether a line of this file imports or includes the other. Headers of the same stem do not count.
    pub fn pulls_in(&self, other: &Self) -> bool {
        static LINE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(
                r"(?m)^[ \t]*(#[ \t]*include|import|from|(pub )?mod|include)\b.*|\brequire(_relative|_once)?\b.*",
            )
            .expect("valid")
        });
        let (stem, text) = (other.stem(), String::from_utf8_lossy(&self.bytes));
        let names_it = |word: &str| match word.rsplit_once('.') {
            Some((_, extension)) if self.language.definition.other_extensions.iter().any(|e| e == extension) => false,
            _ => word.split('.').any(|part| part == stem),
        };
        let is_separator = |c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-' | '.');
        let in_code =
            |line: &regex::Match<'_>| self.findings.code.get(line.range()).is_some_and(|code| !code.trim().is_empty());
        self.path != other.path
            && LINE.find_iter(&text).filter(in_code).any(|line| line.as_str().split(is_separator).any(names_it))
    }
}

/// A submission, with one of its files chosen to start from.
#[derive(Clone)]
pub struct Entry {
    pub(super) is_folder: bool,
    /// Every file that the entry's language might use.
    pub(super) sources: Arc<[Source]>,
    pub(super) index: usize,
}

fn listing(paths: impl Iterator<Item = impl AsRef<Path>>) -> String {
    let names: Vec<String> = paths.map(|path| format!("\n    {}", path.as_ref().display())).collect();
    let rest = names.len().saturating_sub(MOST_LISTED);
    names[..names.len() - rest].concat() + &if rest > 0 { format!("\n    and {rest} more") } else { String::new() }
}

/// By extension; failing that, by a shebang or an executable's first bytes.
fn language_of<'a>(file: &Path, catalog: &'a Catalog) -> Result<Option<&'a Arc<Language>>> {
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

fn is_machine_code(start: &[u8]) -> bool {
    [b"\x7fELF", b"\xcf\xfa\xed\xfe"].iter().any(|magic| start.starts_with(*magic))
}

fn unknown_kind(submission: &Submission, catalog: &Catalog) -> Error {
    let known: BTreeSet<_> = catalog.all().into_iter().filter_map(|language| language.extensions().first()).collect();
    let known = known.iter().map(|extension| format!(".{extension}")).collect::<Vec<_>>().join(" ");
    let cause = match (submission.is_folder, extension(&submission.path)) {
        (true, _) if submission.files.is_empty() => "the folder holds no files".to_owned(),
        (true, _) => format!("the folder holds no source file; it has:{}", listing(submission.files.iter())),
        (false, extension) if extension.is_empty() => "the file has no extension to tell its language by".to_owned(),
        (false, extension) => format!("unknown extension `.{extension}`"),
    };
    let fix = format!("use one of {known}, name the language with --lang, or run any program with --cmd");
    Error::bad_input(cause).at(submission.path.display()).fix(fix)
}

impl Entry {
    pub fn find(
        submission: &Submission,
        catalog: &Catalog,
        signature: Option<&Signature>,
        wishes: &Wishes,
    ) -> Result<Self> {
        let named = wishes.entry.as_deref().map(|entry| named_file(submission, entry)).transpose()?;
        let named = named.or(submission.files.first().filter(|_| !submission.is_folder));
        let forced = wishes.language.as_deref().map(|name| catalog.named(name)).transpose()?;

        let mut starts: Vec<(&PathBuf, &Arc<Language>)> = match (named, forced) {
            (Some(file), Some(language)) => vec![(file, language)],
            (None, Some(language)) => {
                submission.files.iter().filter(|f| language.has_source_extension(f)).map(|f| (f, language)).collect()
            }
            (None, None) => submission.files.iter().filter_map(|file| Some((file, catalog.for_file(file)?))).collect(),
            (Some(_), None) => Vec::new(),
        };
        if starts.is_empty() && forced.is_none() {
            for file in submission.files.iter().filter(|file| named.is_none_or(|named| named == *file)) {
                starts.extend(language_of(&submission.locate(file), catalog)?.map(|language| (file, language)));
            }
        }
        if starts.is_empty() {
            return Err(unknown_kind(submission, catalog));
        }

        let sources = read_sources(submission, &starts, signature)?;
        let mut entry = Self { is_folder: submission.is_folder, sources, index: 0 };
        let candidates = entry.best_of(0..starts.len(), wishes.style);
        match candidates[..] {
            [only] => entry.index = only,
            _ => {
                let files = listing(candidates.iter().map(|index| &entry.sources[*index].path));
                return Err(Error::bad_input(format!("more than one file could be the solution:{files}"))
                    .at(submission.path.display())
                    .fix("choose one with --entry FILE"));
            }
        }
        Ok(entry)
    }

    /// Narrows the files by one preference after another, passing over any that none meets.
    fn best_of(&self, files: impl Iterator<Item = usize>, style: Option<Style>) -> Vec<usize> {
        let wants_function = style != Some(Style::Program);
        let is_root = |source: &Source| !self.sources.iter().any(|other| !other.is_test() && other.pulls_in(source));
        let has_function = |source: &Source| wants_function && source.findings.function.fit == Fit::Fits;
        let mut best: Vec<usize> = files.collect();
        let mut prefer = |wanted: &dyn Fn(&Source) -> bool| {
            let narrowed: Vec<_> = best.iter().copied().filter(|index| wanted(&self.sources[*index])).collect();
            let is_met = !narrowed.is_empty();
            if is_met {
                best = narrowed;
            }
            is_met
        };
        let is_function = prefer(&has_function);
        prefer(&|source| !source.is_test());
        if !is_function {
            prefer(&|source| source.findings.can_start);
            prefer(&is_root);
            prefer(&|source| {
                source.findings.reads_stdin || self.sources.iter().any(|s| s.findings.reads_stdin && source.pulls_in(s))
            });
        }
        best
    }

    /// The same submission started as a program, if one file is clearly the place.
    pub fn as_program(&self) -> Option<Self> {
        let language = &self.source().language;
        let is_start = |source: &Source| source.findings.can_start && language.has_source_extension(&source.path);
        if self.findings().can_start && (self.findings().reads_stdin || self.sources.len() == 1) {
            return Some(self.clone());
        }
        match self.best_of((0..self.sources.len()).filter(|i| is_start(&self.sources[*i])), Some(Style::Program))[..] {
            [index] => Some(Self { index, ..self.clone() }),
            _ => self.findings().can_start.then(|| self.clone()),
        }
    }

    pub(super) fn source(&self) -> &Source {
        &self.sources[self.index]
    }

    pub fn language(&self) -> &Arc<Language> {
        &self.source().language
    }

    pub fn findings(&self) -> &Findings {
        &self.source().findings
    }

    /// Whether this file, or any other in the folder, seems to.
    pub fn reads_stdin(&self) -> bool {
        self.sources.iter().any(|source| source.findings.reads_stdin)
    }

    /// The source as the student wrote it, with the chosen file first.
    pub fn texts(&self) -> Vec<SourceFile> {
        let is_companion =
            |other: &&Source| other.path != self.source().path && other.language.id == self.language().id;
        let files = [self.source()].into_iter().chain(self.sources.iter().filter(is_companion));
        let text = |source: &Source| SourceFile {
            name: source.path.to_string_lossy().into_owned(),
            text: String::from_utf8_lossy(&source.bytes).into_owned(),
        };
        files.filter(|source| !is_machine_code(&source.bytes)).map(text).collect()
    }

    /// The chosen file, when there was a choice.
    pub fn file_in_folder(&self) -> Option<&Path> {
        self.is_folder.then(|| self.source().path.as_path())
    }
}

/// `--entry` may be given from inside the folder or from here.
fn named_file<'a>(submission: &'a Submission, entry: &Path) -> Result<&'a PathBuf> {
    let real = [submission.path.join(entry), entry.to_owned()].into_iter().find_map(|path| path.canonicalize().ok());
    let is_it = |file: &&PathBuf| real.is_some() && submission.locate(file).canonicalize().ok() == real;
    submission.files.iter().find(is_it).ok_or_else(|| {
        Error::bad_input(format!("it has no file {}", entry.display()))
            .at(submission.path.display())
            .fix(format!("give --entry one of:{}", listing(submission.files.iter())))
    })
}

/// The possible starts come first, in order, then whatever else their languages could use.
fn read_sources(
    submission: &Submission,
    starts: &[(&PathBuf, &Arc<Language>)],
    signature: Option<&Signature>,
) -> Result<Arc<[Source]>> {
    let started: BTreeSet<_> = starts.iter().map(|(file, _)| *file).collect();
    let mut languages: Vec<_> = starts.iter().map(|(_, language)| *language).collect();
    languages.sort_by_key(|language| &language.id);
    languages.dedup_by_key(|language| &language.id);
    let helpers = submission.files.iter().filter(|file| !started.contains(file)).filter_map(|file| {
        let uses_it = |l: &&&Arc<Language>| {
            l.has_source_extension(file) || l.definition.other_extensions.contains(&extension(file))
        };
        Some((file, *languages.iter().find(uses_it)?))
    });

    let (mut sources, mut total) = (Vec::new(), 0);
    for (file, language) in starts.iter().copied().chain(helpers) {
        let bytes = if language.extensions().is_empty() { submission.bytes(file)? } else { Vec::new() };
        sources.push(if is_machine_code(&bytes) {
            let findings = Findings { can_start: true, ..Findings::default() };
            Source { path: file.clone(), language: Arc::clone(language), bytes, findings }
        } else {
            let text = submission.text(file)?;
            total += text.len();
            Source::new(file, language, text, signature)
        });
        if total > MOST_SOURCE_BYTES {
            return Err(Error::bad_input(format!("the sources come to more than {} MiB", MOST_SOURCE_BYTES >> 20))
                .at(submission.path.display())
                .fix("name the folder that holds only the solution"));
        }
    }
    Ok(sources.into())
}
