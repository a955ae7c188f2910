//! Grades the submission on one problem, and reports on it.

use std::path::Path;

use super::arguments::Arguments;
use super::input::TypedInput;
use crate::assignment::Assignment;
use crate::cli::assuming::Assuming;
use crate::cli::output::{self, Exit, ReportFiles};
use crate::cli::progress::Progress;
use crate::engine::{Engine, Job};
use crate::grade::{Event, Options, Skipping, Suite};
use crate::model::report::Report;
use crate::model::text::count;
use crate::model::{Cancel, EntryError, Error, Result, Verdict};
use crate::problem::Problem;
use crate::report::{Format, render_one_input};

/// What lasts from one save to the next.
pub struct Session<'a> {
    pub arguments: &'a Arguments,
    pub engine: &'a Engine,
    pub files: ReportFiles<'a>,
    pub input: Option<TypedInput>,
    /// The names of the cases that failed the last time that any ran.
    pub failed: Vec<String>,
}

impl Session<'_> {
    pub(super) fn problem(&self, cancel: &Cancel) -> Result<Problem> {
        let (Self { arguments, engine, .. }, submission) = (self, self.arguments.submission.as_deref());
        let overrides = &arguments.running.overrides();
        let assuming = Assuming { flag: &arguments.problem, submitted: submission, submission, overrides, engine };
        match self.input.as_ref().filter(|_| arguments.cases.is_empty()) {
            Some(input) => {
                let loose = Problem {
                    title: "With no problem, on --input".into(),
                    ..Problem::loose(Path::new("--input"), submission)
                };
                assuming.default_or(loose, |problem| input.for_problem(&engine.jury(problem), cancel).is_ok())
            }
            None => assuming.for_cases(&arguments.cases, cancel),
        }
    }

    pub(super) fn student_reads_stderr(&self) -> bool {
        self.arguments.redact || self.arguments.format.is_for_students() || self.files.any_for_students()
    }

    fn discreet(&self, problem: &Problem, error: Error) -> Error {
        if self.student_reads_stderr() && problem.has_hidden_group() { error.redacted() } else { error }
    }

    pub(super) fn suite(&self, problem: &Problem, cancel: &Cancel) -> Result<Suite> {
        let Self { arguments, engine, .. } = self;
        let discreet = |error| self.discreet(problem, error);
        let suite = arguments.running.prepare_any(engine, problem, &arguments.cases, self.input.is_some(), cancel);
        let suite = suite.map_err(discreet)?;
        let doubts = suite.doubts().iter().filter(|_| !self.student_reads_stderr());
        suite.warnings().iter().chain(doubts).for_each(|warning| output::warn(warning));
        match &self.input {
            Some(input) => suite.usable().map_err(discreet).and_then(|()| input.as_suite(&suite, cancel)),
            None => suite.select(&arguments.group, &arguments.case).map_err(|error| problem.say_if_assumed(error)),
        }
    }

    /// With its failures explained.
    pub(super) fn graded(&self, suite: &Suite, job: &Job<'_>, progress: &Progress) -> Result<Report> {
        let mut report = self.engine.grade(suite, job)?;
        let explained = self.engine.explain(suite, &mut report, &job.cancel);
        progress.clear();
        job.cancel.check()?;
        if let Err(error) = explained.map_err(|error| self.discreet(suite.problem(), error)) {
            output::warn(&format!("the grade stands, but a failure could not be explained: {error}"));
        }
        Ok(report)
    }

    /// Grades one problem, which may be that at some place in an assignment.
    pub(super) fn grade_problem(&mut self, assigned: Option<(&Assignment, usize)>, cancel: &Cancel) -> Result<Exit> {
        let (arguments, student_reads_stderr) = (self.arguments, self.student_reads_stderr());
        let problem = assigned.map_or_else(|| self.problem(cancel), |(it, index)| Ok(it.problems[index].clone()))?;
        self.engine.start(&problem)?;
        let suite = self.suite(&problem, cancel)?;
        let graded = arguments.job_for(assigned, cancel).and_then(|job| {
            self.retry_failed(&suite, job.clone())?;
            let progress = Progress::new();
            let on_event = |event: Event<'_>| progress.show(event);
            self.graded(&suite, &Job { options: Options { on_event: &on_event, ..job.options }, ..job }, &progress)
        });
        let mut report = graded.or_else(|error| {
            error.entry.map(|_| self.files.write_refusal(&error, arguments.format)).transpose()?;
            let is_for_student = student_reads_stderr && error.entry == Some(EntryError::SeveralSolutions);
            Err(if is_for_student { error.fix("hand in only the one that is to be graded") } else { error })
        })?;
        if report.compile.ok {
            let failed = report.cases.iter().filter(|case| case.verdict.is_failed_run());
            self.failed = failed.map(|case| case.name.clone()).collect();
        }
        if self.input.is_some() {
            self.report_one_input(&mut report, &problem)?;
        } else {
            arguments.add_commands(&mut report, &problem, assigned.is_some());
            self.files.write_and_print(&report, arguments.format, arguments.redact)?;
        }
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

    fn report_one_input(&self, report: &mut Report, problem: &Problem) -> Result<()> {
        let is_silent = report.cases.iter().flat_map(|case| &case.detail).all(|detail| detail.actual == "");
        if is_silent && problem.place.is_loose && problem.statement.is_none() {
            report.notes.push("It ran as a program, and printed nothing. To call a function, name its problem or its statement with -p.".into());
        }
        let render =
            |format: Format| if format == Format::Text { render_one_input(report) } else { format.render(report) };
        self.files.deliver(self.arguments.format, Format::Text, render)
    }

    /// Says at once whether a save mended the failures. The report that follows is still that of the whole suite.
    fn retry_failed(&self, suite: &Suite, mut job: Job<'_>) -> Result<()> {
        let failed = suite.filtered(|_, case| self.failed.contains(&case.name));
        if failed.cases().is_empty() || suite.cases().len() == 1 {
            return Ok(());
        }
        job.options.skipping = Skipping::AfterAnyFailure;
        let report = self.engine.grade(&failed, &job)?.redacted();
        match report.cases.iter().find(|case| case.verdict.is_failed_run()) {
            Some(case) => {
                let messages = case.detail.iter().map(|detail| &detail.message).filter(|it| !it.is_empty());
                let why: String = messages.map(|message| format!(": {message}")).collect();
                output::note(&format!("{} still fails with {}{why}", case.name, case.verdict));
            }
            None if report.verdict == Verdict::Accepted => {
                output::note(&format!("now passing: the {} that failed", count(report.cases.len(), "case")));
            }
            None => {}
        }
        Ok(())
    }
}
