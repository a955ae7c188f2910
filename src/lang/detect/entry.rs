//! Chooses a submission's language, and the file in which it starts.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::assembly::listing;
use super::findings::{Findings, Fit, declares_type};
use super::source::{self, Source, Start, language_of};
use super::submission::{Role, Submission};
use crate::files::{encoding, extension};
use crate::lang::catalog::definition::Companions;
use crate::lang::catalog::{Catalog, Language};
use crate::model::nodes::NodeKind;
use crate::model::report::SourceFile;
use crate::model::{EntryError, Error, Files, Result, Signature, Style};

/// What the user said about a submission, in place of what detection would find.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DetectionOverrides {
    /// A language's id, name or extension.
    pub language: Option<String>,
    /// Whether it is a function or a program.
    pub style: Option<Style>,
    /// The file of a folder to start from.
    pub entry: Option<PathBuf>,
    /// The encoding of sources that are not UTF-8 and declare none, such as `gbk`.
    pub encoding: Option<String>,
    /// Supply what LeetCode does, whether or not the problem asks for that.
    pub prelude: bool,
}

/// A submission, with one of its files chosen to start from.
#[derive(Clone, Default)]
pub struct Entry {
    pub is_folder: bool,
    /// Every file that the entry's language might use.
    pub sources: Arc<[Source]>,
    pub index: usize,
    pub has_prelude: bool,
    /// Files that the problem gives or asks for, and that a run finds in its folder.
    pub data: Files,
    /// The folder that holds the student's files.
    pub folder: PathBuf,
    /// The folder that holds the problem's unit tests.
    pub tests: Option<PathBuf>,
}

fn unknown_kind(submission: &Submission, catalog: &Catalog) -> Error {
    let known: BTreeSet<_> = catalog.all().into_iter().filter_map(|language| language.extensions().first()).collect();
    let known = known.iter().map(|extension| format!(".{extension}")).collect::<Vec<_>>().join(" ");
    let cause = match (submission.is_folder, extension(&submission.path)) {
        (true, _) if submission.files.iter().any(|file| !submission.role(file).is_students()) => {
            "it has no source file, apart from those that the problem provides".to_owned()
        }
        (true, _) if submission.files.is_empty() => "the folder holds no files".to_owned(),
        (true, _) => format!("the folder holds no source file; it has:{}", listing(submission.files.iter())),
        (false, extension) if extension.is_empty() => "the file has no extension to tell its language by".to_owned(),
        (false, extension) => format!("unknown extension `.{extension}`"),
    };
    let fix = format!("use one of {known}, name the language with --lang, or run any program with --cmd");
    Error::no_entry(EntryError::NoSolution, cause).at(submission.path.display()).fix(fix)
}

impl Entry {
    pub fn find(
        submission: &Submission,
        catalog: &Catalog,
        signature: Option<&Signature>,
        overrides: &DetectionOverrides,
    ) -> Result<Self> {
        if let Some(file) = &submission.entry {
            let forced = overrides.language.as_deref().map(|name| catalog.named(name)).transpose()?;
            let language = forced.or(catalog.for_file(file)).ok_or_else(|| unknown_kind(submission, catalog))?;
            return Self::among(submission, &[(file, language)], signature, overrides);
        }
        let named = overrides.entry.as_deref().map(|entry| named_file(submission, entry)).transpose()?;
        let named = named.or(submission.files.first().filter(|_| !submission.is_folder));
        let forced = overrides.language.as_deref().map(|name| catalog.named(name)).transpose()?;

        let provided = submission.files.iter().filter(|file| submission.role(file) == Role::Provided);
        let mut provided: Vec<Start<'_>> =
            provided.filter_map(|file| Some((file, by_name(file, catalog, forced)?))).collect();
        let mut starts = match possible_starts(submission, catalog, named, forced) {
            Ok(starts) => starts,
            // The work may be only a header.
            Err(_) if submission.candidates().any(|file| provided.iter().any(|(_, it)| it.may_use(file))) => {
                std::mem::take(&mut provided)
            }
            Err(error) => return Err(error),
        };
        provided.retain(|(_, language)| starts.iter().any(|(_, own)| own.id == language.id));
        starts.extend(provided);
        let entry = Self::among(submission, &starts, signature, overrides)?;

        // Beside a source that shows no sign of being the solution, a script or an executable could be it.
        let findings = entry.findings();
        let is_doubtful = findings.can_start && findings.function.fit == Fit::Absent && !entry.reads_stdin();
        if is_doubtful && entry.source().role == Role::Found && named.is_none() && forced.is_none() {
            let others = submission.candidates().filter(|file| starts.iter().all(|(start, _)| start != file));
            let is_script = |file: &&PathBuf| matches!(language_of(&submission.locate(file), catalog), Ok(Some(_)));
            let files: Vec<_> = [&entry.source().path].into_iter().chain(others.filter(is_script)).collect();
            if files.len() > 1 {
                return Err(submission.ambiguous(files.into_iter()));
            }
        }
        Ok(entry)
    }

    fn among(
        submission: &Submission,
        starts: &[Start<'_>],
        signature: Option<&Signature>,
        overrides: &DetectionOverrides,
    ) -> Result<Self> {
        let encoding = overrides.encoding.as_deref().map(encoding::named).transpose()?;
        let sources = source::read_all(submission, starts, signature, encoding)?;
        let (is_folder, folder) = (submission.is_folder, submission.folder.clone());
        let entry = Self { is_folder, sources, has_prelude: overrides.prelude, folder, ..Self::default() };
        match entry.best_of(0..starts.len(), overrides.style)[..] {
            [index] => {
                let data = submission.data(|file| !entry.sources[index].language.has_source_extension(file))?;
                Ok(Self { index, data, ..entry })
            }
            ref tied => Err(submission.ambiguous(tied.iter().map(|index| &entry.sources[*index].path))),
        }
    }

    /// Narrows the files by one preference after another, passing over any that none meets.
    fn best_of(&self, files: impl Iterator<Item = usize>, style: Option<Style>) -> Vec<usize> {
        let is_root = |source: &Source| !self.sources.iter().any(|other| !other.is_test && other.pulls_in(source));
        let reads_stdin = |source: &Source| {
            source.findings.reads_stdin || self.sources.iter().any(|s| s.findings.reads_stdin && source.pulls_in(s))
        };
        let mut best: Vec<usize> = files.collect();
        let mut prefer = |wanted: &dyn Fn(&Source) -> bool| {
            let narrowed: Vec<_> = best.iter().copied().filter(|index| wanted(&self.sources[*index])).collect();
            let is_met = !narrowed.is_empty();
            if is_met {
                best = narrowed;
            }
            is_met
        };
        let is_function = style != Some(Style::Program) && prefer(&|source| source.findings.function.fit == Fit::Fits);
        if is_function {
            prefer(&|source| source.role.is_students());
            prefer(&|source| source.findings.function.takes_arguments);
        } else {
            prefer(&|source| self.is_driver(source));
        }
        prefer(&|source| !source.is_test);
        if !is_function {
            prefer(&|source| source.findings.can_start);
            prefer(&|source| source.role.is_students());
            prefer(&is_root);
            prefer(&reads_stdin);
        }
        // Copies side by side, such as a file and a link to it, leave nothing to choose.
        let content = |index: &usize| {
            let source = &self.sources[*index];
            (source.path.parent(), &source.language.id, &source.bytes)
        };
        if best.iter().all(|index| content(index) == content(&best[0])) {
            best.truncate(1);
        }
        best
    }

    /// Whether it is the problem's own program, which uses the student's code, and not a library for that code to use.
    fn is_driver(&self, source: &Source) -> bool {
        let (mut work, definition) =
            (self.sources.iter().filter(|it| it.role.is_students()), &source.language.definition);
        source.role == Role::Provided
            && source.findings.can_start
            && match (&definition.staging.companions, &definition.detect.main) {
                // Any class may have a `main` of its own.
                (Companions::Declaring(_), _) => work.any(|other| source.names(other)),
                (_, Some(_)) => true,
                (_, None) => {
                    let text = String::from_utf8_lossy(&source.bytes);
                    // A module can also be loaded by its name in quotes.
                    let is_loaded = |other: &Source| {
                        let names = [other.path.file_stem(), other.path.file_name()];
                        source.pulls_in(other)
                            || text.split(['"', '\'']).any(|part| names.contains(&Some(part.as_ref())))
                    };
                    let acts = definition.detect.acts.as_ref().is_some_and(|acts| acts.is_in(&source.findings.code));
                    work.clone().any(is_loaded)
                        || ((acts || source.findings.reads_stdin) && !work.any(|other| other.pulls_in(source)))
                }
            }
    }

    /// The student's files that the problem names or that the build reaches. `compiled` are those given to the compiler.
    pub fn work<'a>(&'a self, compiled: &[&'a Source]) -> Vec<&'a Source> {
        let is_root = |source: &&Source| matches!(source.role, Role::Named | Role::Test);
        let (mut used, mut next) = (compiled.to_vec(), 0);
        let add = |used: &mut Vec<&'a Source>, source: &'a Source| {
            used.iter().all(|known| known.path != source.path).then(|| used.push(source));
        };
        self.sources.iter().filter(is_root).for_each(|source| add(&mut used, source));
        while let Some(user) = used.get(next).copied() {
            next += 1;
            self.sources.iter().filter(|source| user.pulls_in(source)).for_each(|source| add(&mut used, source));
        }
        used.retain(|source| source.role.is_students());
        used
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

    pub fn source(&self) -> &Source {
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

    /// The kinds of node that a build must define: the signature's, and those of the prelude that the code names.
    pub fn missing_nodes(&self, signature: Option<&Signature>) -> Vec<NodeKind> {
        let needed = signature.map(Signature::node_kinds).unwrap_or_default();
        let codes = || self.sources.iter().filter(|it| !it.is_test).map(|source| &source.findings.code);
        let is_wanted = |kind: &NodeKind| {
            let is_in_prelude = self.has_prelude && matches!(kind, NodeKind::List | NodeKind::Tree);
            needed.contains(kind) || (is_in_prelude && codes().any(|code| code.contains(kind.class())))
        };
        let detect = &self.language().definition.detect;
        let is_missing = |kind: &NodeKind| !codes().any(|code| declares_type(code, detect, kind.class()));
        NodeKind::ALL.into_iter().filter(is_wanted).filter(is_missing).collect()
    }

    /// The signature's functions, as this file spells them.
    pub fn function_names(&self) -> Vec<String> {
        self.findings().functions.iter().map(|found| found.name.clone()).collect()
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
        files.filter(|source| source.role.is_students() && !source.bytes.contains(&0)).map(text).collect()
    }

    /// The chosen file, when there was a choice.
    pub fn file_in_folder(&self) -> Option<&Path> {
        (self.is_folder && self.source().role.is_students()).then(|| self.source().path.as_path())
    }
}

fn by_name<'a>(file: &Path, catalog: &'a Catalog, forced: Option<&'a Arc<Language>>) -> Option<&'a Arc<Language>> {
    match forced {
        Some(language) => language.has_source_extension(file).then_some(language),
        None => catalog.for_file(file),
    }
}

/// Sources by their extensions; only where there is none, scripts and executables.
fn possible_starts<'a>(
    submission: &'a Submission,
    catalog: &'a Catalog,
    named: Option<&'a PathBuf>,
    forced: Option<&'a Arc<Language>>,
) -> Result<Vec<Start<'a>>> {
    let files = || submission.candidates().filter(|file| named.is_none_or(|named| named == *file));
    let language = |file: &Path| forced.filter(|_| named.is_some()).or_else(|| by_name(file, catalog, forced));
    let mut starts: Vec<Start<'_>> = files().filter_map(|file| Some((file, language(file)?))).collect();
    if starts.is_empty() && forced.is_none() {
        for file in files() {
            starts.extend(language_of(&submission.locate(file), catalog)?.map(|language| (file, language)));
        }
    }
    match forced {
        _ if !starts.is_empty() => Ok(starts),
        Some(language) => {
            let files = listing(submission.files.iter());
            Err(Error::no_entry(
                EntryError::NoSolution,
                format!("the folder holds no {} file; it has:{files}", language.name()),
            )
            .at(submission.path.display())
            .fix("drop --lang, or name the file with --entry"))
        }
        None => Err(unknown_kind(submission, catalog)),
    }
}

fn named_file<'a>(submission: &'a Submission, entry: &Path) -> Result<&'a PathBuf> {
    submission.files.iter().find(|file| submission.is_meant(file, entry)).ok_or_else(|| {
        Error::no_entry(EntryError::NoSuchFile, format!("it has no file {}", entry.display()))
            .at(submission.path.display())
            .fix(format!("give --entry one of:{}", listing(submission.files.iter())))
    })
}
