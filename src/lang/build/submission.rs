//! Builds a submission once, and tells its faults from the machine's.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::builder::Builder;
use super::compile::{Compilation, Compiled, Failure, Learned, Reuse};
use super::logs::{LogCleaner, mentions_harness};
use super::placeholders::Placeholders;
use super::program::Program;
use super::stage::{OUTPUT_FOLDER, Staged};
use super::{command, jvm};
use crate::lang::catalog::Language;
use crate::lang::catalog::definition::Strategy;
use crate::lang::detect::Entry;
use crate::lang::detect::Fit;
use crate::lang::detect::Source;
use crate::lang::harness::Harness;
use crate::model::{Error, Limits, Result, Signature, Style};
use crate::sandbox::{Channel, Launch};

/// A compile error is a result. A compiler that is missing or broken is an `Err`.
pub enum Built {
    Ready(Arc<Program>),
    Rejected {
        log: String,
        hints: Vec<String>,
    },
    /// The source is sound, but has no function that fits, or no place for a program to start.
    NoEntry {
        log: String,
    },
}

impl Builder {
    pub fn build(&self, entry: &Entry, style: Style, signature: Option<&Signature>) -> Result<Built> {
        match self.attempt(entry, style, signature, Reuse::IfCached, true)? {
            Ok(Built::Ready(mut program)) => {
                let asks = entry.language().definition.recipe(style).is_some_and(|recipe| recipe.snapshot.is_some());
                if let Some(program) = Arc::get_mut(&mut program).filter(|_| asks) {
                    program.has_snapshots = self.try_snapshots(self.catalog.base(entry.language())).is_ok();
                }
                Ok(Built::Ready(program))
            }
            Ok(built) => Ok(built),
            Err(failure) => {
                if entry.has_prelude {
                    entry.language().check_promises(&failure.log)?;
                }
                self.try_sample(entry.language(), Limits::COMPILE, Reuse::Never)?;
                self.explain(failure, entry, style, signature)
            }
        }
    }

    /// Unit tests with their harness, for a framework that lists them from their source.
    pub fn without_compiling(&self, entry: &Entry) -> Result<Built> {
        let built = self.attempt(entry, Style::Program, None, Reuse::IfCached, false)?;
        Ok(built.unwrap_or_else(|failure| Built::Rejected { log: failure.log, hints: Vec::new() }))
    }

    /// Tells a fault in the source from a mismatch between it and the harness.
    fn explain(
        &self,
        Failure { log, hit_limit, retry, .. }: Failure,
        entry: &Entry,
        style: Style,
        signature: Option<&Signature>,
    ) -> Result<Built> {
        let (language, findings) = (entry.language(), entry.findings());
        let rejected = |log: String| Built::Rejected { hints: language.hints(&log), log };
        let steps = &language.definition.check;
        if steps.is_empty()
            || hit_limit
            || !entry.source().role.is_students()
            || (style == Style::Program && findings.can_start)
        {
            return Ok(rejected(log));
        }
        let (staged, learn) = (&Staged::new(entry, None, signature)?, &|_: &Path| Ok(Some(Learned::new())));
        let (retry, purpose, reuse) = (retry.as_deref(), "check", Reuse::IfCached);
        let alone = Compilation { language, staged, steps, learn, purpose, reuse, code: "", retry, retries: &[] };
        if let Compiled::Failed(failure) = alone.run(self)? {
            return Ok(rejected(failure.log));
        }
        // The check stops short of linking, where the student's own code can still be at fault.
        let is_students = !language.hints(&log).is_empty() || !mentions_harness(&log);
        let has_function = style == Style::Function && findings.function.fit != Fit::Absent;
        Ok(if has_function && is_students { rejected(log) } else { Built::NoEntry { log } })
    }

    fn attempt(
        &self,
        entry: &Entry,
        style: Style,
        signature: Option<&Signature>,
        reuse: Reuse,
        compiles: bool,
    ) -> Result<Result<Built, Failure>> {
        let language = entry.language();
        let recipe = language.definition.recipe(style).ok_or_else(|| {
            Error::bad_input(format!("{} submissions cannot be functions", language.name())).fix("use --style program")
        })?;
        let harness = Harness { has_second_wire: recipe.wire >= Some(2), names: entry.function_names() };
        let wanted = signature.filter(|_| style == Style::Function).map(|it| it.spelled_as(&harness.names));
        let wanted = wanted.as_ref();
        if !harness.has_second_wire && wanted.is_some_and(|signature| !signature.is_plain()) {
            return Err(Error::cannot_judge(format!("{}: {}", language.name(), Harness::TOO_OLD))
                .fix("submit a program that reads stdin, or use another language"));
        }
        let staged = &Staged::new(entry, Some(style), signature)?;
        let learn = &|folder: &Path| match language.definition.strategy {
            Some(Strategy::Jvm) => jvm::find_entry(&folder.join(OUTPUT_FOLDER), &staged.sources[0], wanted),
            None => Ok(Some(Learned::new())),
        };
        let purpose = &wanted.map(Signature::to_string).unwrap_or_default();
        let code = if staged.sources.len() == 1 { &entry.findings().code } else { "" };
        let (steps, retries) = (if compiles { &recipe.compile[..] } else { &[] }, &language.definition.retry);
        let compilation = Compilation { language, staged, steps, learn, purpose, reuse, code, retry: None, retries };
        let (build, record) = match compilation.run(self)? {
            Compiled::Done(build, record) => (build, record),
            Compiled::Failed(failure) => return Ok(Err(failure)),
            Compiled::NoEntry => return Ok(Ok(Built::NoEntry { log: String::new() })),
        };

        let folder = build.files();
        let mut placeholders = Placeholders::new(language, &folder, staged)?;
        record.learned.iter().for_each(|(name, value)| placeholders.set(name, value));
        placeholders.set("name", harness.names.first().map_or("", String::as_str));
        let cleaner = LogCleaner::new(language, staged, &folder);
        let mut program = Program::built(language, style, placeholders, recipe, build, cleaner)?;
        program.harness = harness;
        let beside = |path: &PathBuf| path.strip_prefix(&entry.folder).unwrap_or(path).to_owned();
        program.files = entry.data.iter().map(|(path, bytes)| (beside(path), Arc::clone(bytes))).collect();
        program.compile_log = program.clean_log(&record.log);
        if language.is_ready_to_run() {
            command::prepare_start(&mut program, &entry.source().bytes, self)?;
        }
        Ok(Ok(Built::Ready(Arc::new(program))))
    }

    /// Builds a program that comes with the language. The `Err` inside is the compiler's log.
    pub(super) fn build_own(
        &self,
        language: &Arc<Language>,
        text: String,
        reuse: Reuse,
    ) -> Result<Result<Arc<Program>, String>> {
        let name = format!("hello.{}", language.extensions().first().map_or("", String::as_str));
        let sources = [Source::new(Path::new(&name), language, text, None)].into();
        Ok(match self.attempt(&Entry { sources, ..Entry::default() }, Style::Program, None, reuse, true)? {
            Ok(Built::Ready(program)) => Ok(program),
            Ok(Built::Rejected { log, .. } | Built::NoEntry { log }) | Err(Failure { log, .. }) => Err(log),
        })
    }

    /// Builds and runs the language's own sample, which fails only if the toolchain or the limits are at fault.
    pub fn self_test(&self, language: &Arc<Language>, limits: Limits) -> Result<()> {
        self.try_sample(language, limits, Reuse::IfCached)
    }

    fn try_sample(&self, language: &Arc<Language>, limits: Limits, reuse: Reuse) -> Result<()> {
        let language = self.catalog.base(language);
        let name = format!("hello.{}", language.extensions().first().map_or("", String::as_str));
        let Ok(text) = language.file(&name) else { return language.toolchain().map(drop) };
        let broken = |doing: &str, log: &str| {
            let log = crate::model::text::cut(log.trim(), 2000);
            Error::cannot_judge(format!("{} cannot {doing} even a trivial program here:\n{log}", language.name()))
                .fix(format!("repair the toolchain: {}", language.definition.install.trim()))
        };
        let program = self.build_own(language, text, reuse)?.map_err(|log| broken("compile", &log))?;
        let launch = Launch { channel: Channel::Stdout, ..Launch::new(&[], limits, &self.cancel) };
        let execution = program.run(&mut self.isolation.open(program.access())?, &launch)?;
        if execution.succeeded() && execution.answer.trim_ascii() == b"hello" {
            return Ok(());
        }
        let log =
            format!("it {}\n{}\n{}", execution.status, String::from_utf8_lossy(&execution.answer), execution.log());
        Err(broken("run", &log))
    }
}
