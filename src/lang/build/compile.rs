//! Runs a language's compile steps inside the sandbox, unless the cache already has their result.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::builder::Builder;
use super::logs::LogCleaner;
use super::placeholders::Placeholders;
use super::stage::{HARNESS_FOLDER, OUTPUT_FOLDER, SOURCE_FOLDER, Staged};
use crate::cache::{Build, Draft};
use crate::lang::catalog::Language;
use crate::lang::catalog::definition::Argv;
use crate::model::{Digest, Error, IoContext, Limits, Result, SandboxLevel, TimeSpan};
use crate::sandbox::{Access, Breach, Execution, Launch, Status};

/// Placeholders that only the compiled files could give.
pub type Learned = BTreeMap<String, String>;

/// What is kept about a finished build.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub log: String,
    pub learned: Learned,
}

pub struct Failure {
    pub log: String,
    pub hit_limit: bool,
    pub retry: Option<String>,
    pub was_precompiled: bool,
}

pub enum Compiled {
    Done(Build, Record),
    Failed(Failure),
    /// It compiled, but `learn` found no entry in the result.
    NoEntry,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reuse {
    IfCached,
    /// An earlier success says nothing about whether the compiler works now.
    Never,
}

pub struct Compilation<'a> {
    pub language: &'a Arc<Language>,
    pub staged: &'a Staged,
    pub steps: &'a [Argv],
    pub learn: &'a dyn Fn(&Path) -> Result<Option<Learned>>,
    /// Whatever `learn` depends on besides the files.
    pub purpose: &'a str,
    pub reuse: Reuse,
    /// The entry without its comments and strings, or nothing if other files are compiled too.
    pub code: &'a str,
    /// What `{retry}` stands for, and what it may stand for next.
    pub retry: Option<&'a str>,
    pub retries: &'a [String],
}

/// A compilation's commands, filled in.
pub struct Plan {
    pub key: String,
    commands: Vec<Argv>,
    environment: Vec<(String, String)>,
    readable: Vec<PathBuf>,
    is_precompiled: bool,
    /// The folder that `{out}` starts as a copy of.
    seed: Option<PathBuf>,
}

impl Compilation<'_> {
    /// With nothing prepared or precompiled.
    pub fn run_plainly(&self, builder: &Builder) -> Result<Compiled> {
        let plan = self.plan(builder, None, None)?;
        let cached = builder.cache.find(&plan.key);
        cached.map_or_else(|| self.carry_out(&plan, builder), |(build, record)| Ok(Compiled::Done(build, record)))
    }

    pub fn plan(&self, builder: &Builder, prepared: Option<&Build>, precompiled: Option<&Build>) -> Result<Plan> {
        let language = self.language;
        let [prepared, precompiled] = [prepared, precompiled].map(|build| Some(build?.files().join(OUTPUT_FOLDER)));
        // Relative paths keep the draft's name out of the output, and out of the key.
        let mut placeholders =
            Placeholders::new(language, Path::new(".."), self.staged)?.with_limits(language, &Limits::COMPILE);
        placeholders.set_list("retry", self.retry);
        let is_precompiled = precompiled.is_some();
        match language.definition.uses.as_ref().and_then(|uses| uses.rebuild.as_ref()) {
            Some(flags) if builder.finds_uses => placeholders.set_flags("sanitize", flags),
            _ if !builder.sanitizes => placeholders.set_flags("sanitize", &[]),
            _ => {}
        }
        prepared.iter().for_each(|folder| placeholders.set("prepared", folder.display()));
        if let Some((folder, how)) = precompiled.as_ref().zip(language.definition.precompile.as_ref()) {
            placeholders.set("precompiled.out", folder.display());
            placeholders.set_flags("precompiled", &how.flags);
        }
        let commands = self.steps.iter().map(|step| placeholders.argv(step)).collect::<Result<Vec<_>>>()?;
        let environment = placeholders.environment(language)?;
        let seed = prepared.clone().filter(|_| language.definition.prepare.as_ref().is_some_and(|how| how.into_out));
        let readable = language.toolchain()?.readable.iter().cloned().chain(prepared).chain(precompiled).collect();
        let key = self.key(&commands, &environment, seed.as_deref(), builder.isolation.level())?;
        Ok(Plan { key, commands, environment, readable, is_precompiled, seed })
    }

    pub fn carry_out(&self, plan: &Plan, builder: &Builder) -> Result<Compiled> {
        let Self { language, staged, .. } = *self;
        let draft = builder.cache.draft()?;
        staged.files.iter().try_for_each(|(path, bytes)| draft.write(path, bytes))?;
        [HARNESS_FOLDER, OUTPUT_FOLDER].iter().try_for_each(|folder| draft.make_folder(Path::new(folder)))?;
        plan.seed.iter().try_for_each(|seed| copy_into_out(seed, &draft))?;
        let (root, mut log) = (draft.files(), String::new());
        let folder = root.join(SOURCE_FOLDER);
        let mut sandbox =
            builder.isolation.open(&Access { readable: plan.readable.clone(), writable: Some(root.clone()) })?;
        for argv in &plan.commands {
            let launch = Launch {
                environment: &plan.environment,
                folder: Some(&folder),
                ..Launch::new(argv, Limits::COMPILE, &builder.cancel)
            };
            let execution = sandbox.run(&launch)?;
            log.extend([&execution.log(), "\n"]);
            if !execution.succeeded() {
                blame_machine(&execution, language, staged)?;
                log += &execution.breach.map(describe_breach).unwrap_or_default();
                let log = LogCleaner::new(language, staged, &root).clean(&log);
                let (hit_limit, retry) = (execution.breach.is_some(), self.retry.map(Into::into));
                return Ok(Compiled::Failed(Failure { log, hit_limit, retry, was_precompiled: plan.is_precompiled }));
            }
        }
        drop(sandbox);
        let Some(learned) = (self.learn)(&root)? else { return Ok(Compiled::NoEntry) };
        let log = log.replace(&format!("{}/", folder.display()), "");
        let (build, record) = builder.cache.store(&plan.key, draft, &Record { log, learned })?;
        Ok(Compiled::Done(build, record))
    }

    fn key(
        &self,
        commands: &[Argv],
        environment: &[(String, String)],
        seed: Option<&Path>,
        level: SandboxLevel,
    ) -> Result<String> {
        // What was built unprotected may hold files that a protected build could not have read.
        let is_protected = level != SandboxLevel::None;
        let (version, tools) = (env!("CARGO_PKG_VERSION"), &self.language.toolchain()?.fingerprints);
        let recipe = (version, self.purpose, commands, environment, seed, &self.staged.sources, tools, is_protected);
        let mut digest = Digest::default();
        digest.add(format!("{recipe:?}"));
        for (path, bytes) in &self.staged.files {
            digest.add(path.as_os_str().as_encoded_bytes());
            digest.add(bytes);
        }
        Ok(digest.finish())
    }
}

fn copy_into_out(seed: &Path, draft: &Draft) -> Result<()> {
    for file in WalkDir::new(seed) {
        let file = file.map_err(std::io::Error::from).reading(seed)?;
        if let Some(below) = file.path().strip_prefix(seed).ok().filter(|_| file.file_type().is_file()) {
            draft.write(&Path::new(OUTPUT_FOLDER).join(below), &std::fs::read(file.path()).reading(file.path())?)?;
        }
    }
    Ok(())
}

/// A busy machine, a full disk or the kernel's out-of-memory killer says nothing about the source.
fn blame_machine(execution: &Execution, language: &Language, staged: &Staged) -> Result<()> {
    if execution.breach == Some(Breach::Disturbed) {
        return Err(Breach::disturbance().at(format!("the {} compiler", language.name())));
    }
    if execution.breach == Some(Breach::Wall) && execution.usage.cpu < Limits::COMPILE.cpu / 2 {
        let (cpu, wall) = (TimeSpan(execution.usage.cpu), TimeSpan(execution.usage.wall));
        let cause = format!("{} could not compile: the compiler got only {cpu} of CPU time in {wall}", language.name());
        return Err(Error::cannot_judge(cause).fix("run again when the machine is less busy, or with fewer --jobs"));
    }
    let log = execution.log();
    let is_in_source = |sign: &str| staged.files.values().any(|file| String::from_utf8_lossy(file).contains(sign));
    let signs = ["No space left on device", "Disk quota exceeded", "Killed signal terminated program"];
    let sign = signs.into_iter().find(|sign| log.contains(sign) && !is_in_source(sign));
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
        Breach::Wall | Breach::Disturbed => format!("{} on the clock", TimeSpan(limits.wall())),
        Breach::Memory => format!("{} of memory", limits.memory),
        Breach::Output | Breach::Disk => format!("{} of files", limits.disk),
        Breach::Tasks => format!("{} processes and threads", limits.tasks),
    };
    format!("Compiling was stopped at its limit of {limit}.")
}
