//! Something ready to run, and the way to read what it prints when it fails.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::logs::LogCleaner;
use super::placeholders::Placeholders;
use crate::cache::Build;
use crate::lang::catalog::definition::{Allowance, Argv, Recipe};
use crate::lang::catalog::{Catalog, Language};
use crate::lang::harness::Harness;
use crate::model::{Cancel, Error, Files, Limits, Result, Style};
use crate::sandbox::{Access, Execution, Launch, Sandbox, Start, Status, most_stack};

type Environment = Vec<(String, String)>;

pub struct Program {
    pub style: Style,
    /// The compiler's warnings.
    pub compile_log: String,
    /// Arguments taken as they are, ahead of any that the language gives.
    pub words: Vec<String>,
    pub access: Access,
    /// Its runs may be copies of a snapshot.
    pub has_snapshots: bool,
    pub harness: Harness,
    /// What every run finds in its folder.
    pub files: Files,
    built: Option<FromSource>,
    /// Keeps the files of a command in the cache.
    _kept: Option<Build>,
}

struct FromSource {
    language: Arc<Language>,
    build: Build,
    placeholders: Placeholders,
    run: Argv,
    snapshot: Argv,
    cleaner: LogCleaner,
}

impl Program {
    pub fn command(words: Vec<String>, readable: Vec<PathBuf>) -> Self {
        let access = Access { readable, writable: None };
        let (compile_log, has_snapshots, harness, files, built) = Default::default();
        Self { style: Style::Program, compile_log, words, access, has_snapshots, harness, files, built, _kept: None }
    }

    /// For a command whose files are in this build.
    pub(super) fn keeping(mut self, build: Build) -> Self {
        self.access.readable.push(build.files());
        Self { _kept: Some(build), ..self }
    }

    pub fn built(
        language: &Arc<Language>,
        style: Style,
        placeholders: Placeholders,
        recipe: &Recipe,
        build: Build,
        cleaner: LogCleaner,
    ) -> Result<Self> {
        let readable = language.toolchain()?.readable.iter().cloned().chain([build.files()]).collect();
        let (run, snapshot) = (recipe.run.clone(), recipe.snapshot.clone().unwrap_or_default());
        let built = FromSource { language: Arc::clone(language), build, placeholders, run, snapshot, cleaner };
        Ok(Self { style, built: Some(built), ..Self::command(Vec::new(), readable) })
    }

    pub fn language(&self) -> Option<&Arc<Language>> {
        self.built.as_ref().map(|built| &built.language)
    }

    /// Its own language, or for a command line the one whose runtime it starts.
    pub fn runtime<'a>(&'a self, catalog: &'a Catalog) -> Option<&'a Arc<Language>> {
        // A runtime that is a wrapper script comes after its interpreter.
        self.language().or_else(|| self.words.iter().find_map(|word| catalog.run_by(Path::new(word))))
    }

    pub fn allowance(&self) -> Allowance {
        self.language().map(|language| language.allowance()).unwrap_or_default()
    }

    /// What a sandbox for this program must let it read.
    pub fn access(&self) -> &Access {
        &self.access
    }

    /// Runs it once. The launch's `argv` holds only the arguments that follow the program's own.
    pub fn run(&self, sandbox: &mut Sandbox, launch: &Launch<'_>) -> Result<Execution> {
        let (mut argv, environment) = self.fill_in(launch)?;
        argv.extend_from_slice(launch.argv);
        let files = self.files.clone().into_iter().chain(launch.files.clone()).collect();
        sandbox.run(&Launch { argv: &argv, environment: &environment, files, ..launch.clone() })
    }

    /// Fills in arguments from its language's file, which may also use these `values`.
    pub fn arguments(&self, template: &[String], values: &[(&str, &str)]) -> Result<Vec<String>> {
        let mut placeholders = self.built.as_ref().map(|built| built.placeholders.clone()).unwrap_or_default();
        values.iter().for_each(|(name, value)| placeholders.set(name, value));
        placeholders.argv(template)
    }

    /// A run fails too when its files are taken away, and that is not the submission's doing.
    pub fn confirm_intact(&self) -> Result<()> {
        self.built.as_ref().map_or(Ok(()), |built| built.build.confirm_intact())
    }

    fn fill_in(&self, launch: &Launch<'_>) -> Result<(Vec<String>, Environment)> {
        let (mut argv, mut environment) = (self.words.clone(), Vec::new());
        if let Some(built) = &self.built {
            let mut placeholders = built.placeholders.clone().with_limits(&built.language, &launch.limits);
            placeholders.set_flags("snapshot", if launch.start == Start::Process { &[] } else { &built.snapshot });
            argv.extend(placeholders.argv(&built.run)?);
            environment = placeholders.environment(&built.language)?;
        }
        Ok((argv, environment))
    }

    /// Whether the runtime itself said that memory ran out.
    pub fn ran_out_of_memory(&self, execution: &Execution) -> bool {
        let sign = self.language().and_then(|language| language.definition.logs.out_of_memory.as_ref());
        !execution.succeeded() && sign.is_some_and(|sign| sign.is_in(&String::from_utf8_lossy(&execution.stderr)))
    }

    /// Fails if it ran out of a stack that was smaller than the limits promise. On macOS it always is.
    pub fn rule_out_a_small_stack(&self, execution: &Execution, limits: &Limits) -> Result<()> {
        let sign = self.language().and_then(|language| language.definition.logs.out_of_stack.as_ref());
        let overflowed = || match sign {
            Some(sign) => !execution.succeeded() && sign.is_in(&String::from_utf8_lossy(&execution.stderr)),
            None => execution.status == Status::Signalled(libc::SIGSEGV),
        };
        let stack = most_stack(limits);
        if cfg!(target_os = "linux") && stack < limits.memory && execution.breach.is_none() && overflowed() {
            let cause =
                format!("the judge was started with less stack (`ulimit -s`: {stack}) than the program may use");
            return Err(Error::cannot_judge(cause)
                .fix("raise the hard limit, as with `sudo prlimit --stack=unlimited --pid $$`"));
        }
        Ok(())
    }

    pub fn clean_log(&self, log: &str) -> String {
        self.built.as_ref().map_or_else(|| log.trim_end().to_owned(), |built| built.cleaner.clean(log))
    }

    /// What a run printed, in terms of the student's own files and lines.
    pub fn readable_log(&self, execution: &Execution, sandbox: &mut Sandbox, cancel: &Cancel) -> String {
        let log = execution.log();
        let symbolized = self.built.as_ref().and_then(|built| built.symbolize(&log, sandbox, cancel));
        self.clean_log(&symbolized.unwrap_or(log))
    }
}

impl FromSource {
    fn symbolize(&self, log: &str, sandbox: &mut Sandbox, cancel: &Cancel) -> Option<String> {
        const MOST_FRAMES: usize = 64;
        let how = self.language.definition.logs.symbolize.as_ref().filter(|_| !log.is_empty())?;
        let addresses: Vec<_> =
            how.address.groups(log).take(MOST_FRAMES).map(|(_, address)| address.to_owned()).collect();
        addresses.first()?;
        let argv = [self.placeholders.argv(&how.command).ok()?, addresses].concat();
        // The tool is optional: without it the crash is still reported, only with no lines.
        let frames = sandbox.run(&Launch::new(&argv, Limits::COMPILE, cancel)).map(|run| run.log()).unwrap_or_default();
        let is_students = |line: &&str| self.cleaner.is_students(line);
        let frames: String =
            frames.lines().filter(is_students).map(|line| format!("\n    in {}", line.trim())).collect();
        Some(how.address.regex().replace_all(log, "").trim_end().to_owned() + &frames)
    }
}
