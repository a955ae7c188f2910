//! The flags that say how a submission is built and run.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::common::{SandboxFlag, SandboxPolicy, StyleName, at_least_one, flag, path_argument, usable_cores};
use crate::grade::Options;
use crate::lang::{Cache, Wishes};
use crate::model::{ByteSize, Error, Result, Style, TimeSpan};
use crate::problem::Problem;
use crate::sandbox::Sandbox;

#[derive(Args, Clone)]
pub struct RunningFlags {
    /// The language, in place of what the extension says
    #[arg(long, value_name = "ID", help_heading = "Running")]
    lang: Option<String>,
    /// The style, in place of what the source shows
    #[arg(long, value_enum, help_heading = "Running")]
    style: Option<StyleName>,
    /// The file to start from, in a folder where several could be
    #[arg(long, value_name = "FILE", help_heading = "Running")]
    entry: Option<PathBuf>,
    /// Cases to run at once [default: the usable cores]
    #[arg(short, long, value_name = "N", value_parser = at_least_one, help_heading = "Running")]
    jobs: Option<usize>,
    /// CPU time for each case, such as 2s, with no language allowance
    #[arg(long, value_name = "TIME", help_heading = "Running")]
    time_limit: Option<TimeSpan>,
    /// Memory for each case, such as 256MiB, with no language allowance
    #[arg(long, value_name = "SIZE", help_heading = "Running")]
    memory_limit: Option<ByteSize>,
    /// Start a new runtime for every case: slower, with the same verdicts and whole figures
    #[arg(long, help_heading = "Running")]
    fresh: bool,
    #[command(flatten)]
    pub sandbox: SandboxFlag,
}

impl RunningFlags {
    pub fn wishes(&self) -> Wishes {
        Wishes { language: self.lang.clone(), style: self.style.map(Into::into), entry: self.entry.clone() }
    }

    pub fn options(&self) -> Options {
        Options {
            jobs: self.jobs.unwrap_or_else(usable_cores),
            time_limit: self.time_limit.map(|time| time.0),
            memory_limit: self.memory_limit,
            fail_fast: false,
            keep_going: false,
            warm: !self.fresh,
        }
    }

    /// Hides the answers, and the folders around the submissions.
    pub fn sandbox_for(
        &self,
        problem: &Problem,
        cache: &Cache,
        submissions: &[PathBuf],
        cases: &[PathBuf],
    ) -> Result<Sandbox> {
        let answers = [problem.secret_paths(), cases.to_vec()].concat();
        submissions.iter().try_for_each(|path| refuse_planted_link(path, &answers))?;
        let classmates = submissions.iter().filter_map(|path| Some(path.canonicalize().ok()?.parent()?.to_owned()));
        self.sandbox.hiding(problem, cache, &cases.iter().cloned().chain(classmates).collect::<Vec<_>>())
    }

    /// With what detection chose in place of what was left to it.
    pub fn pinned(&self, style: Option<Style>, entry: Option<&str>) -> Self {
        let style = style.map(|style| if style == Style::Function { StyleName::Function } else { StyleName::Program });
        Self { style: self.style.or(style), entry: self.entry.clone().or(entry.map(Into::into)), ..self.clone() }
    }

    /// The words that name the same submission again, with every flag here that bears on a verdict.
    pub fn repeat(&self, submission: Option<&Path>, cmd: Option<&str>) -> Vec<String> {
        let sandbox = self.sandbox.sandbox.to_possible_value().filter(|_| self.sandbox.sandbox != SandboxPolicy::Auto);
        let flags = [
            ("--cmd", cmd.map(str::to_owned)),
            ("--lang", self.lang.clone()),
            ("--style", self.style.map(|style| Style::from(style).to_string())),
            ("--entry", self.entry.as_deref().map(path_argument)),
            ("--time-limit", self.time_limit.map(|time| format!("{}ms", time.0.as_millis()))),
            ("--memory-limit", self.memory_limit.map(|size| size.to_string().replace(' ', ""))),
            ("--sandbox", sandbox.map(|value| value.get_name().to_owned())),
        ];
        let flags = flags.into_iter().filter_map(|(name, value)| Some(flag(name, &value?))).flatten();
        submission.map(path_argument).into_iter().chain(flags).collect()
    }
}

/// A student can commit a link where their file should be, to the reference solver or to a classmate's work.
fn refuse_planted_link(path: &Path, answers: &[PathBuf]) -> Result<()> {
    let (Ok(named), Ok(real)) = (std::path::absolute(path), path.canonicalize()) else { return Ok(()) };
    let answers: Vec<_> = answers.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let leads_astray = |link: &Path| {
        let (folder, target) = (link.parent()?.canonicalize().ok()?, link.canonicalize().ok()?);
        let is_file_elsewhere = target.is_file() && !target.starts_with(&folder) && !named.starts_with("/dev");
        let enters = |secret: &PathBuf| target.starts_with(secret) && !folder.starts_with(secret);
        Some(is_file_elsewhere || answers.iter().any(enters))
    };
    if named.ancestors().any(|part| part.is_symlink() && leads_astray(part) == Some(true)) {
        return Err(Error::bad_input(format!("it is a link that leads out of its folder, to {}", real.display()))
            .at(path.display())
            .fix("if that is the submission, give its own path"));
    }
    Ok(())
}
