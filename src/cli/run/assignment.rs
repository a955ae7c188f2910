//! `judge run` on an assignment: the work as it stands, on each problem in turn. Lateness plays no part.

use super::session::Session;
use crate::assignment::Assignment;
use crate::class::{refusal, result_of};
use crate::cli::homework::header_of;
use crate::cli::output::{self, Exit};
use crate::cli::progress::Progress;
use crate::grade::{Event, Suite};
use crate::model::class::{Header, ProblemResult, Status, Student, class_digest};
use crate::model::report::Report;
use crate::model::{Cancel, Error, Result, Verdict};
use crate::report::{Format, assignment};

impl Session<'_> {
    fn check_flags(&self) -> Result<()> {
        let arguments = self.arguments;
        let flags = [
            ("--cmd", arguments.cmd.is_some()),
            ("--cases", !arguments.cases.is_empty()),
            ("--group", !arguments.group.is_empty()),
            ("--case", !arguments.case.is_empty()),
            ("--input", arguments.input.is_some()),
            ("--fail-fast", arguments.fail_fast),
        ];
        flags.iter().find(|(_, is_given)| *is_given).map_or(Ok(()), |(name, _)| {
            let error = Error::bad_input("it is for one problem, and this is an assignment");
            Err(error.at(name).fix("choose the problem with --only ID"))
        })
    }

    fn report_on(&self, assignment: &Assignment, index: usize, suite: &Suite, cancel: &Cancel) -> Result<Report> {
        let (progress, mut job) = (Progress::new(), self.arguments.job_for(Some((assignment, index)), cancel)?);
        progress.begin(&suite.problem().id);
        let on_event = |event: Event<'_>| progress.show(event);
        job.options.on_event = &on_event;
        let mut report = self.graded(suite, &job, &progress)?;
        self.arguments.add_commands(&mut report, suite.problem(), true);
        Ok(report)
    }

    pub(super) fn grade_assignment(&self, assignment: &Assignment, cancel: &Cancel) -> Result<Exit> {
        self.check_flags()?;
        let (arguments, level) = (self.arguments, self.engine.start(&assignment.problems[0])?);
        let suites =
            assignment.problems.iter().map(|problem| self.suite(problem, cancel)).collect::<Result<Vec<_>>>()?;
        let result = |(index, suite): (usize, &Suite)| {
            let outcome = match self.report_on(assignment, index, suite, cancel) {
                Ok(report) => Ok((report, Vec::new())),
                Err(error) if error.entry.is_some() => Err(refusal(&error)),
                Err(error) => return Err(error),
            };
            Ok(result_of(&suite.problem().id, outcome))
        };
        let results = suites.iter().enumerate().map(result).collect::<Result<Vec<_>>>()?;
        let source = arguments.submission.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
        let student = assignment.total(Student { id: source.clone(), source, ..Student::default() }, results, 0);
        let alone = suites.iter().map(|suite| header_of(suite, level, arguments.running.settings())).collect();
        let header = Header { class_digest: class_digest([&student.id].into_iter()), ..assignment.header(alone) };

        let render = |format| assignment::render(format, &student, &header, arguments.redact);
        let delivered = self.files.deliver(arguments.format, Format::Text, render);
        if arguments.format == Format::Github {
            output::add_step_summary(&assignment::render(Format::Markdown, &student, &header, true));
        }
        delivered?;
        let students_view = student.clone().redacted();
        let told = if self.student_reads_stderr() { &students_view } else { &student };
        told.reason.iter().filter(|_| told.status == Status::Error).for_each(|reason| output::error(reason));
        let is_accepted =
            |result: &ProblemResult| result.report.as_ref().is_some_and(|it| it.verdict == Verdict::Accepted);
        Ok(match (student.status, arguments.min_score) {
            (Status::Error, _) => Exit::CannotJudge,
            (Status::Ambiguous, _) => Exit::BadInput,
            (_, Some(enough)) if student.score.is_some_and(|score| score.as_f64() >= enough) => Exit::Success,
            (_, None) if student.problems.iter().all(is_accepted) => Exit::Success,
            _ => Exit::SubmissionFailed,
        })
    }
}
