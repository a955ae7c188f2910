//! Compiles a submission once, inside the sandbox, and tells its faults from the machine's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cache::Cache;
use super::catalog::{Catalog, Language};
use super::definition::{Argv, Strategy};
use super::entry::{Entry, Source};
use super::placeholders::Placeholders;
use super::program::{LogCleaner, Program};
use super::stage::{HARNESS_FOLDER, OUTPUT_FOLDER, SOURCE_FOLDER, Staged};
use super::{command, jvm};
use crate::model::{Digest, Error, Limits, Result, Signature, Style, TimeSpan};
use crate::sandbox::{Access, Breach, Channel, Execution, Launch, Sandbox, Status};

/// A compile error is a result. A compiler that is missing or broken is an `Err`.
pub enum Built {
    Ready(Box<Program>),
    Rejected {
        log: String,
        hints: Vec<String>,
    },
    /// The source is sound, but has no function that fits, or no place for a program to start.
    NoEntry {
        log: String,
    },
}

/// Placeholders that only the compiled files could give.
type Learned = BTreeMap<String, String>;

/// What is kept about a finished build.
#[derive(Serialize, Deserialize)]
struct Record {
    log: String,
    learned: Learned,
}

enum Compiled {
    Done(PathBuf, Record),
    Failed { log: String, hit_limit: bool },
}

pub struct Builder<'a> {
    pub sandbox: &'a Sandbox,
    pub cache: &'a Cache,
    pub catalog: &'a Catalog,
}

impl Builder<'_> {
    pub fn build(&self, entry: &Entry, style: Style, signature: Option<&Signature>) -> Result<Built> {
        let language = entry.language();
        let (log, hit_limit) = match self.attempt(entry, style, signature)? {
            Ok(built) => return Ok(built),
            Err(failure) => failure,
        };
        self.self_test(language, Limits::COMPILE)?;
        let check = &language.definition.check;
        let log = if check.is_empty() || hit_limit || (style == Style::Program && entry.findings().can_start) {
            log
        } else {
            let staged = Staged::new(entry, None, None)?;
            match self.compile(language, &staged, check, &|_| Ok(Some(BTreeMap::new())), "check")? {
                Some(Compiled::Failed { log, .. }) => log,
                // A linker's complaint is about the student's own code, though the check cannot see it.
                _ if style == Style::Function && !language.hints(&log).is_empty() => log,
                _ => return Ok(Built::NoEntry { log }),
            }
        };
        Ok(Built::Rejected { hints: language.hints(&log), log })
    }

    /// The inner error is a failed compile's log, and whether a limit ended it.
    fn attempt(
        &self,
        entry: &Entry,
        style: Style,
        signature: Option<&Signature>,
    ) -> Result<Result<Built, (String, bool)>> {
        let language = entry.language();
        let recipe = language.definition.recipe(style).ok_or_else(|| {
            Error::bad_input(format!("{} submissions cannot be functions", language.name())).fix("use --style program")
        })?;
        let staged = Staged::new(entry, Some(recipe), signature)?;
        let wanted = signature.filter(|_| style == Style::Function);
        let learn = |folder: &Path| match language.definition.strategy {
            Some(Strategy::Jvm) => jvm::find_entry(&folder.join(OUTPUT_FOLDER), &staged.sources[0], wanted),
            None => Ok(Some(BTreeMap::new())),
        };
        let purpose = wanted.map(Signature::to_string).unwrap_or_default();
        let (folder, record) = match self.compile(language, &staged, &recipe.compile, &learn, &purpose)? {
            Some(Compiled::Done(folder, record)) => (folder, record),
            Some(Compiled::Failed { log, hit_limit }) => return Ok(Err((log, hit_limit))),
            None => return Ok(Ok(Built::NoEntry { log: String::new() })),
        };

        let mut placeholders = Placeholders::new(language, &folder, &staged.sources)?;
        record.learned.iter().for_each(|(name, value)| placeholders.set(name, value));
        placeholders.set("name", signature.map_or("", |signature| &signature.name));
        let cleaner = LogCleaner::new(language, &staged, &folder);
        let mut program = Program::built(language, style, placeholders, &recipe.run, &folder, cleaner)?;
        program.compile_log = program.clean_log(&record.log);
        if language.extensions().is_empty() {
            command::add_interpreter(&mut program, &entry.source().bytes, self.catalog)?;
        }
        Ok(Ok(Built::Ready(Box::new(program))))
    }

    /// `None` when `learn` finds no entry in what was compiled. Only a success is cached.
    fn compile(
        &self,
        language: &Arc<Language>,
        staged: &Staged,
        steps: &[Argv],
        learn: &dyn Fn(&Path) -> Result<Option<Learned>>,
        purpose: &str,
    ) -> Result<Option<Compiled>> {
        let toolchain = language.toolchain()?;
        // Relative paths keep the draft's name out of the output, and out of the key.
        let placeholders =
            Placeholders::new(language, Path::new(".."), &staged.sources)?.with_limits(language, &Limits::COMPILE);
        let commands = steps.iter().map(|step| placeholders.argv(step)).collect::<Result<Vec<_>>>()?;
        let environment = placeholders.environment(language)?;

        let mut digest = Digest::default();
        let tools: Vec<_> = toolchain.tools.values().map(|tool| &tool.fingerprint).collect();
        // What was built unprotected may hold files that a protected build could not have read.
        let is_protected = self.sandbox.level() != crate::model::SandboxLevel::None;
        let recipe =
            (env!("CARGO_PKG_VERSION"), purpose, &commands, &environment, &staged.sources, tools, is_protected);
        digest.add(format!("{recipe:?}"));
        for (path, bytes) in &staged.files {
            digest.add(path.as_os_str().as_encoded_bytes());
            digest.add(bytes);
        }
        let key = digest.finish();
        if let Some((folder, record)) = self.cache.find(&key) {
            return Ok(Some(Compiled::Done(folder, record)));
        }

        let draft = self.cache.draft()?;
        staged.files.iter().try_for_each(|(path, bytes)| draft.write(path, bytes))?;
        [HARNESS_FOLDER, OUTPUT_FOLDER].iter().try_for_each(|folder| draft.make_folder(Path::new(folder)))?;
        let (root, mut log) = (draft.files(), String::new());
        let folder = root.join(SOURCE_FOLDER);
        let mut cell =
            self.sandbox.open(&Access { readable: toolchain.readable.clone(), writable: Some(root.clone()) })?;
        for argv in &commands {
            let launch =
                Launch { environment: &environment, folder: Some(&folder), ..Launch::new(argv, Limits::COMPILE) };
            let execution = cell.run(&launch)?;
            log.extend([&execution.log(), "\n"]);
            if !execution.succeeded() {
                blame_machine(&execution, language)?;
                log += &execution.breach.map(describe_breach).unwrap_or_default();
                let log = LogCleaner::new(language, staged, &root).clean(&log);
                return Ok(Some(Compiled::Failed { log, hit_limit: execution.breach.is_some() }));
            }
        }
        drop(cell);
        let Some(learned) = learn(&root)? else { return Ok(None) };
        let log = log.replace(&format!("{}/", folder.display()), "");
        let (folder, record) = self.cache.store(&key, draft, &Record { log, learned })?;
        Ok(Some(Compiled::Done(folder, record)))
    }

    /// Builds and runs the language's own sample, which fails only if the toolchain or the limits are at fault.
    pub fn self_test(&self, language: &Arc<Language>, limits: Limits) -> Result<()> {
        let name = format!("hello.{}", language.extensions().first().map_or("", String::as_str));
        let Ok(text) = language.file(&name) else { return language.toolchain().map(drop) };
        let sources = [Source::new(Path::new(&name), language, text, None)].into();
        let broken = |doing: &str, log: &str| {
            let log = crate::model::text::cut(log.trim(), 2000);
            Error::cannot_judge(format!("{} cannot {doing} even a trivial program here:\n{log}", language.name()))
                .fix(format!("repair the toolchain: {}", language.definition.install.trim()))
        };
        let program = match self.attempt(&Entry { is_folder: false, sources, index: 0 }, Style::Program, None)? {
            Ok(Built::Ready(program)) => program,
            Ok(Built::Rejected { log, .. } | Built::NoEntry { log }) | Err((log, _)) => {
                return Err(broken("compile", &log));
            }
        };
        let execution = program.run(&mut self.sandbox.open(program.access())?, &[], Channel::Stdout, limits, None)?;
        if execution.succeeded() && execution.answer.trim_ascii() == b"hello" {
            return Ok(());
        }
        let log =
            format!("it {}\n{}\n{}", execution.status, String::from_utf8_lossy(&execution.answer), execution.log());
        Err(broken("run", &log))
    }
}

/// A full disk or the kernel's out-of-memory killer says nothing about the source.
fn blame_machine(execution: &Execution, language: &Language) -> Result<()> {
    let log = execution.log();
    let is_quoted_source = |line: &str| line.contains('"') || line.contains('#');
    let signs = ["No space left on device", "Disk quota exceeded", "Killed signal terminated program"];
    let sign = signs.into_iter().find(|sign| log.lines().any(|line| line.contains(sign) && !is_quoted_source(line)));
    let cause = sign.or((execution.status == Status::Signalled(libc::SIGKILL)).then_some("the compiler was killed"));
    match cause.filter(|_| execution.breach.is_none()) {
        Some(cause) => Err(Error::cannot_judge(format!("{} could not compile: {cause}", language.name()))
            .fix("free some disk space or memory, and run again")),
        None => Ok(()),
    }
}

fn describe_breach(breach: Breach) -> String {
    let limits = Limits::COMPILE;
    let limit = match breach {
        Breach::Cpu => format!("{} of CPU time", TimeSpan(limits.cpu)),
        Breach::Wall => format!("{} on the clock", TimeSpan(limits.wall())),
        Breach::Memory => format!("{} of memory", limits.memory),
        Breach::Output | Breach::Disk => format!("{} of files", limits.disk),
        Breach::Tasks => format!("{} processes and threads", limits.tasks),
    };
    format!("Compiling was stopped at its limit of {limit}.")
}

impl Language {
    /// Advice for what a compiler or a crash printed.
    pub fn hints(&self, log: &str) -> Vec<String> {
        let hints = self.definition.logs.hints.iter().filter_map(|hint| {
            let mut advice = String::new();
            hint.when.regex().captures(log)?.expand(hint.say.trim(), &mut advice);
            Some(advice)
        });
        hints.collect()
    }
}
