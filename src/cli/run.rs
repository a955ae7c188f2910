//! `judge run`.

use std::path::PathBuf;

use clap::Args;

use super::common::{ProblemFlag, flag, path_argument};
use super::output::{self, Destination, Exit, ReportFiles};
use super::progress::Progress;
use super::running::RunningFlags;
use crate::engine::Job;
use crate::grade::{Event, Options, Skipping};
use crate::model::report::Report;
use crate::model::{Cancel, Error, Result, Verdict};
use crate::problem::Problem;
use crate::report::{Format, Formats};
use crate::sandbox::signals::cancel_on_interrupt;

#[derive(Args)]
#[command(after_help = "Examples:
  judge run Solution.java
  judge run homework/ --format json
  judge run solution.py --case small-07
  judge run --cmd 'perl solution.pl' --cases mine.yaml")]
pub struct Arguments {
    /// A source file, a folder, a script or an executable
    #[arg(required_unless_present = "cmd")]
    submission: Option<PathBuf>,
    /// Grade a command that reads stdin; it is split into words, with no shell
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["submission", "lang", "style", "entry", "encoding"])]
    cmd: Option<String>,
    #[command(flatten)]
    problem: ProblemFlag,

    /// Use these case files or folders in place of the problem's own
    #[arg(long, value_name = "PATH", help_heading = "Cases")]
    cases: Vec<PathBuf>,
    /// Run only this group
    #[arg(long, value_name = "NAME", help_heading = "Cases")]
    group: Vec<String>,
    /// Run only this case
    #[arg(long, value_name = "NAME", help_heading = "Cases")]
    case: Vec<String>,
    /// Stop at the first failure; the score is then a lower bound
    #[arg(long, conflicts_with = "keep_going", help_heading = "Cases")]
    fail_fast: bool,
    /// Never skip a case
    #[arg(long, help_heading = "Cases")]
    keep_going: bool,

    #[command(flatten)]
    running: RunningFlags,

    /// What stdout gets: text, json, html, junit, markdown, github, gradescope or classroom50
    #[arg(long, value_name = "NAME", default_value = "text", value_parser = Format::named, help_heading = "Report")]
    format: Format,
    /// Also write that format to a file; a bare path picks the format by its extension
    #[arg(short, long, value_name = "NAME=PATH", help_heading = "Report")]
    output: Vec<Destination>,
    /// Exit 0 when the score is at least this
    #[arg(long, value_name = "N", value_parser = score, conflicts_with_all = ["group", "case"], help_heading = "Report")]
    min_score: Option<f64>,
    /// The student's view: hidden cases show only their name, verdict and points
    #[arg(long, help_heading = "Report")]
    redact: bool,
}

fn score(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|score: &f64| score.is_finite() && *score >= 0.0)
        .ok_or_else(|| "give a number from 0 up".into())
}

pub fn run(arguments: &Arguments, cancel: &Cancel) -> Result<Exit> {
    cancel_on_interrupt(cancel);
    let job = match &arguments.submission {
        Some(path) => Job::new(path)?,
        None => Job::command(arguments.cmd.as_deref().unwrap_or_default()),
    };
    let problem = arguments.problem.load(arguments.submission.as_deref())?;
    let (files, engine) = (ReportFiles::open(&arguments.output)?, arguments.running.engine(Vec::new()));
    engine.start(&problem)?;

    let student_reads_stderr = arguments.redact || arguments.format.is_for_students() || files.any_for_students();
    let has_secrets = student_reads_stderr && problem.has_hidden_group();
    let discreet = |error: Error| if has_secrets { error.redacted() } else { error };
    let suite = arguments.running.prepare(&engine, &problem, &arguments.cases, cancel).map_err(discreet)?;
    let doubts = suite.doubts().iter().filter(|_| !student_reads_stderr);
    suite.warnings().iter().chain(doubts).for_each(|warning| output::warn(warning));
    let suite = suite.select(&arguments.group, &arguments.case)?;
    let skipping = match (arguments.keep_going, arguments.fail_fast) {
        (true, _) => Skipping::Never,
        (_, true) => Skipping::AfterAnyFailure,
        _ => Skipping::ByGroup,
    };
    let progress = Progress::new();
    let options =
        Options { skipping, on_event: &|event: Event<'_>| progress.show(event), ..arguments.running.options() };
    let mut report = engine.grade(&suite, &Job { options, cancel: cancel.clone(), subject: job.subject })?;
    let explained = engine.explain(&suite, &mut report, cancel).map_err(discreet);
    drop(progress);
    cancel.check()?;

    if let Err(error) = explained {
        output::warn(&format!("the grade stands, but a failure could not be explained: {error}"));
    }
    arguments.add_commands(&mut report, &problem);
    files.write_and_print(&report, arguments.format, arguments.redact)?;
    if report.error.is_some() {
        let error = if student_reads_stderr { &report.clone().redacted().error } else { &report.error };
        error.iter().for_each(|error| output::error(error));
    }
    Ok(match (report.score, arguments.min_score) {
        (None, _) => Exit::CannotJudge,
        (Some(score), Some(enough)) if score.as_f64() >= enough => Exit::Success,
        (_, None) if report.verdict == Verdict::Accepted => Exit::Success,
        _ => Exit::SubmissionFailed,
    })
}

impl Arguments {
    /// Repeats every flag that bears on a case's verdict.
    fn add_commands(&self, report: &mut Report, problem: &Problem) {
        let mut words = self.running.repeat(self.submission.as_deref(), self.cmd.as_deref());
        words.extend(self.cases.iter().flat_map(|path| flag("--cases", &path_argument(path))));
        let can_stress = problem.generator.is_some() && problem.solver.is_some();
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
