//! The flags of `judge run`.

use std::path::PathBuf;

use clap::Args;

use crate::assignment::Assignment;
use crate::cli::common::{ProblemFlag, flag, path_argument};
use crate::cli::output::Destination;
use crate::cli::running::RunningFlags;
use crate::engine::Job;
use crate::grade::{Options, Skipping, Subject};
use crate::model::report::Report;
use crate::model::{Cancel, Result};
use crate::problem::Problem;
use crate::report::{Format, Formats};

#[derive(Args)]
#[command(after_help = "Examples:
  judge run Solution.java
  judge run homework/ -p hw3.yaml --format json
  judge run solution.py --case small-07
  judge run a.cpp --cases test --watch --sanitize
  judge run solution.py -p two-sum --input 'nums = [2,7], target = 9'
  judge run --cmd 'perl solution.pl' --cases mine.yaml")]
pub struct Arguments {
    /// A source file, a folder, a script or an executable
    #[arg(required_unless_present = "cmd")]
    pub(super) submission: Option<PathBuf>,
    /// Grade a command that reads stdin; it is split into words, with no shell
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["submission", "lang", "style", "entry", "encoding"])]
    pub(super) cmd: Option<String>,
    #[command(flatten)]
    pub(super) problem: ProblemFlag,

    /// Use these case files or folders in place of the problem's own; a folder of samples needs no problem
    #[arg(long, value_name = "PATH", help_heading = "Cases")]
    pub(super) cases: Vec<PathBuf>,
    /// Run only this problem of the assignment
    #[arg(long, value_name = "ID", help_heading = "Cases")]
    pub(super) only: Option<String>,
    /// Run only this group
    #[arg(long, value_name = "NAME", help_heading = "Cases")]
    pub(super) group: Vec<String>,
    /// Run only this case
    #[arg(long, value_name = "NAME", help_heading = "Cases")]
    pub(super) case: Vec<String>,
    /// Run once on `a = [1,2], k = 3`, one value a line, or this stdin; - reads it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Cases")]
    #[arg(conflicts_with_all = ["group", "case", "min_score"])]
    pub(super) input: Option<String>,
    /// Stop at the first failure; the score is then a lower bound
    #[arg(long, conflicts_with = "keep_going", help_heading = "Cases")]
    pub(super) fail_fast: bool,
    /// Never skip a case
    #[arg(long, help_heading = "Cases")]
    pub(super) keep_going: bool,

    #[command(flatten)]
    pub(super) running: RunningFlags,
    /// Run again on each save, the failed cases first, until Ctrl-C
    #[arg(long, conflicts_with = "cmd", help_heading = "Running")]
    pub(super) watch: bool,

    /// What stdout gets: text, json, html, junit, markdown, github, gradescope or classroom50
    #[arg(long, value_name = "NAME", default_value = "text", value_parser = Format::named, help_heading = "Report")]
    pub(super) format: Format,
    /// Also write that format to a file; a bare path picks the format by its extension
    #[arg(short, long, value_name = "NAME=PATH", help_heading = "Report")]
    pub(super) output: Vec<Destination>,
    /// Exit 0 when the score is at least this
    #[arg(long, value_name = "N", value_parser = score, conflicts_with_all = ["group", "case"], help_heading = "Report")]
    pub(super) min_score: Option<f64>,
    /// Keep all that each case prints, as --input and a single --case do
    #[arg(long, help_heading = "Report")]
    full_log: bool,
    /// The student's view: hidden cases show only their name, verdict and points
    #[arg(long, help_heading = "Report")]
    pub(super) redact: bool,
}

fn score(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|score: &f64| score.is_finite() && *score >= 0.0)
        .ok_or_else(|| "give a number from 0 up".into())
}

impl Arguments {
    /// Reads the submission's folder as it is now.
    pub(super) fn job(&self, cancel: &Cancel) -> Result<Job<'_>> {
        let job = match &self.submission {
            Some(path) => Job::new(path)?,
            None => Job::command(self.cmd.as_deref().unwrap_or_default()),
        };
        let skipping = match (self.keep_going, self.fail_fast) {
            (true, _) => Skipping::Never,
            (_, true) => Skipping::AfterAnyFailure,
            _ => Skipping::ByGroup,
        };
        let full_log = self.full_log || self.input.is_some() || (self.case.len() == 1 && self.group.is_empty());
        Ok(Job { options: Options { skipping, full_log, ..self.running.options() }, cancel: cancel.clone(), ..job })
    }

    /// For the problem at some place in an assignment, it has only the files that are for that problem.
    pub(super) fn job_for(&self, assigned: Option<(&Assignment, usize)>, cancel: &Cancel) -> Result<Job<'_>> {
        let mut job = self.job(cancel)?;
        if let (Some((assignment, index)), Subject::Source(work)) = (assigned, &job.subject) {
            let (own, entry) = assignment.work_for(index, work, job.options.overrides.entry.as_deref())?;
            (job.subject, job.options.overrides.entry) = (Subject::Source(own), entry);
        }
        Ok(job)
    }

    /// Repeats every flag that bears on a case's verdict.
    pub(super) fn add_commands(&self, report: &mut Report, problem: &Problem, is_assigned: bool) {
        let mut words = self.running.repeat(self.submission.as_deref(), self.cmd.as_deref());
        words.extend(self.cases.iter().flat_map(|path| flag("--cases", &path_argument(path))));
        words.extend(is_assigned.then(|| flag("--only", &problem.id)).into_iter().flatten());
        let can_stress = !is_assigned && problem.can_generate() && problem.solver.is_some();
        for case in report.cases.iter_mut().filter(|case| case.verdict.is_failure()) {
            let command = |name| {
                shell_words::join([self.problem.command(name), words.clone(), flag("--case", &case.name)].concat())
            };
            if let Some(detail) = &mut case.detail {
                detail.rerun = command("run");
                if can_stress && case.verdict.is_failed_run() {
                    detail.stress = command("stress");
                }
            }
        }
    }
}
