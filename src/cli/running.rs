//! The flags that say how a submission is built and run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::common::{SandboxFlag, at_least_one, flag, path_argument};
use super::progress::Progress;
use crate::engine::{Engine, Preparation};
use crate::exec::SandboxPolicy;
use crate::files::encoding;
use crate::grade::{Options, Suite};
use crate::lang::DetectionOverrides;
use crate::model::{ByteSize, Cancel, Result, Style, TimeSpan};
use crate::problem::Problem;

#[derive(Args, Clone)]
pub struct RunningFlags {
    /// The language, in place of what the extension says
    #[arg(long, value_name = "ID", help_heading = "Running")]
    lang: Option<String>,
    /// The style, in place of what the source shows
    #[arg(long, value_enum, help_heading = "Running")]
    style: Option<Style>,
    /// The file to start from, in a folder where several could be
    #[arg(long, value_name = "FILE", help_heading = "Running")]
    entry: Option<PathBuf>,
    /// The encoding of sources that are not UTF-8 and declare none, in place of a guess
    #[arg(long, value_name = "NAME", value_parser = known_encoding, help_heading = "Running")]
    encoding: Option<String>,
    /// Supply the imports, node classes and deep stack that LeetCode does
    #[arg(long, help_heading = "Running")]
    prelude: bool,
    /// Build C or C++ with checks for bad addresses and undefined behaviour, and allow for their cost
    #[arg(long, help_heading = "Running")]
    pub sanitize: bool,
    /// Cases to run at once [default: the usable cores]
    #[arg(short, long, value_name = "N", value_parser = at_least_one, help_heading = "Running")]
    jobs: Option<usize>,
    /// CPU time for each case, such as 2s, with no language allowance
    #[arg(long, value_name = "TIME", help_heading = "Running")]
    pub time_limit: Option<TimeSpan>,
    /// Memory for each case, such as 256MiB, with no language allowance
    #[arg(long, value_name = "SIZE", help_heading = "Running")]
    pub memory_limit: Option<ByteSize>,
    /// Start the runtime again for every case: slower, with the same results
    #[arg(long, help_heading = "Running")]
    fresh: bool,
    #[command(flatten)]
    pub sandbox: SandboxFlag,
}

fn known_encoding(name: &str) -> Result<String> {
    Ok(encoding::named(name)?.name().to_lowercase())
}

impl RunningFlags {
    pub fn overrides(&self) -> DetectionOverrides {
        let Self { lang: language, style, entry, encoding, prelude, .. } = self.clone();
        DetectionOverrides { language, style, entry, encoding, prelude }
    }

    pub fn options<'a>(&self) -> Options<'a> {
        Options { overrides: self.overrides(), fresh: self.fresh, sanitize: self.sanitize, ..Options::default() }
    }

    /// Those that bear on a grade, by name.
    pub fn settings(&self) -> BTreeMap<String, String> {
        let settings = [
            ("lang", self.lang.clone()),
            ("style", self.style.map(|style| style.to_string())),
            ("entry", self.entry.as_ref().map(|entry| entry.display().to_string())),
            ("encoding", self.encoding.clone()),
            ("time-limit", self.time_limit.map(|time| format!("{}ms", time.0.as_millis()))),
            ("memory-limit", self.memory_limit.map(|size| size.to_string())),
            ("prelude", self.prelude.then(|| "true".into())),
            ("sanitize", self.sanitize.then(|| "true".into())),
        ];
        settings.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
    }

    pub fn engine(&self, hidden: Vec<PathBuf>) -> Engine {
        self.sandbox.engine(self.jobs, hidden)
    }

    /// The problem's suite, or that of these `cases`, under the limits given here.
    pub fn prepare(&self, engine: &Engine, problem: &Problem, cases: &[PathBuf], cancel: &Cancel) -> Result<Suite> {
        self.prepare_any(engine, problem, cases, false, cancel)
    }

    /// As `prepare`. If it `may_be_empty`, the problem need have no cases.
    pub fn prepare_any(
        &self,
        engine: &Engine,
        problem: &Problem,
        cases: &[PathBuf],
        may_be_empty: bool,
        cancel: &Cancel,
    ) -> Result<Suite> {
        let progress = Progress::new();
        progress.begin("timing the accepted submissions");
        let preparation = Preparation {
            cases: cases.to_vec(),
            time_limit: self.time_limit.map(|time| time.0),
            memory_limit: self.memory_limit,
            cancel: cancel.clone(),
            on_event: Some(&|event| progress.show(event)),
            may_be_empty,
        };
        let suite =
            engine.prepare_with(&Problem { prelude: problem.prelude || self.prelude, ..problem.clone() }, &preparation);
        suite.map_err(|error| if cases.is_empty() { error } else { problem.say_if_assumed(error) })
    }

    /// With what detection chose in place of what was left to it.
    pub fn pinned(&self, style: Option<Style>, entry: Option<&str>) -> Self {
        Self { style: self.style.or(style), entry: self.entry.clone().or(entry.map(Into::into)), ..self.clone() }
    }

    /// The words that name the same submission again, with every flag here that bears on a verdict.
    pub fn repeat(&self, submission: Option<&Path>, cmd: Option<&str>) -> Vec<String> {
        let sandbox = self.sandbox.sandbox.to_possible_value().filter(|_| self.sandbox.sandbox != SandboxPolicy::Auto);
        let flags = [
            ("--cmd", cmd.map(str::to_owned)),
            ("--lang", self.lang.clone()),
            ("--style", self.style.map(|style| style.to_string())),
            ("--entry", self.entry.as_deref().map(path_argument)),
            ("--encoding", self.encoding.clone()),
            ("--time-limit", self.time_limit.map(|time| format!("{}ms", time.0.as_millis()))),
            ("--memory-limit", self.memory_limit.map(|size| size.to_string().replace(' ', ""))),
            ("--sandbox", sandbox.map(|value| value.get_name().to_owned())),
        ];
        let flags = flags.into_iter().filter_map(|(name, value)| Some(flag(name, &value?))).flatten();
        let switches = [("--prelude", self.prelude), ("--sanitize", self.sanitize)];
        let switches = switches.into_iter().filter(|(_, is_on)| *is_on).map(|(name, _)| name.to_owned());
        submission.map(path_argument).into_iter().chain(flags).chain(switches).collect()
    }
}
