//! Builds a submission in the style that it was written in.

use super::trial::{Seat, beside_others};
use super::{Event, Grader};
use crate::lang::{Allowance, Built, Entry, Fit, Program, Submission, Wishes};
use crate::model::report::SubmissionSummary;
use crate::model::{Error, Result, Style, Verdict};

/// What is to be graded.
pub enum Subject {
    Source(Submission, Wishes),
    /// A command line, as given to `--cmd`.
    Command(String),
}

/// What the report says was graded. It fills in as far as preparing gets.
pub struct Identity {
    pub summary: SubmissionSummary,
    pub allowance: Allowance,
}

impl Identity {
    pub fn of(subject: &Subject) -> Self {
        let path = match subject {
            Subject::Source(submission, _) => submission.path.to_string_lossy().into_owned(),
            Subject::Command(line) => line.clone(),
        };
        let summary = SubmissionSummary {
            path,
            language: "command".into(),
            style: Style::Program,
            entry: None,
            sources: Vec::new(),
        };
        Self { summary, allowance: Allowance::default() }
    }

    fn note(&mut self, entry: &Entry, style: Style) {
        self.summary.language = entry.language().id.clone();
        self.summary.entry = entry.file_in_folder().map(|file| file.to_string_lossy().into_owned());
        self.summary.sources = entry.texts();
        self.summary.style = style;
        self.allowance = entry.language().allowance();
    }
}

/// A likely cause, to be told only if there is something to explain.
pub struct FailureNote {
    pub text: String,
    pub needs_all_to_fail: bool,
}

pub enum Prepared {
    Ready { program: Box<Program>, notes_on_failure: Vec<FailureNote> },
    Rejected { log: String, notes: Vec<String> },
}

impl Grader<'_> {
    pub(super) fn prepare(&self, subject: &Subject, identity: &mut Identity) -> Result<Prepared> {
        let (submission, wishes) = match subject {
            Subject::Source(submission, wishes) => (submission, wishes),
            Subject::Command(line) => {
                let program = Box::new(Program::from_command_line(line, self.builder.catalog)?);
                return Ok(Prepared::Ready { program, notes_on_failure: Vec::new() });
            }
        };
        let signature = self.problem.signature.as_ref();
        let forced = wishes.style.or(self.problem.style).or(signature.is_none().then_some(Style::Program));
        self.problem.check_style(forced)?;
        let mut entry =
            Entry::find(submission, self.builder.catalog, signature, &Wishes { style: forced, ..wishes.clone() })?;
        let findings = entry.findings();
        let mut style = forced.unwrap_or(match findings.function.fit {
            Fit::Fits => Style::Function,
            Fit::NameOnly if !entry.reads_stdin() => Style::Function,
            Fit::Absent if !findings.can_start => Style::Function,
            _ => Style::Program,
        });

        identity.note(&entry, style);
        (self.on_event)(Event::Building { language: entry.language().name() });
        let in_submission = |error: Error| match error.kind {
            crate::model::ErrorKind::BadInput if error.place.is_none() => error.at(submission.path.display()),
            _ => error,
        };
        let mut built = beside_others(|| self.builder.build(&entry, style, signature)).map_err(in_submission)?;
        if let (None, Style::Function, Some(other)) = (forced, style, entry.as_program())
            && let Some(program) = self.better_as_program(&built, &other)?
        {
            (entry, style, built) = (other, Style::Program, Built::Ready(program));
            identity.note(&entry, style);
        }

        Ok(match built {
            Built::Ready(program) => {
                Prepared::Ready { notes_on_failure: self.likely_causes(&entry, style, forced)?, program }
            }
            Built::Rejected { log, hints } => Prepared::Rejected { log, notes: hints },
            // The compiler's words would be about our harness.
            Built::NoEntry { .. } => {
                Prepared::Rejected { log: String::new(), notes: vec![self.what_was_looked_for(&entry, forced)?] }
            }
        })
    }

    /// A source that fails the examples as a function and does better as a program is a program.
    fn better_as_program(&self, as_function: &Built, entry: &Entry) -> Result<Option<Box<Program>>> {
        let examples = &self.suite.examples;
        // With one answer to match, a sample call that prints it would pass for a program.
        let answers_vary = examples.iter().any(|case| case.expected != examples[0].expected);
        if !entry.reads_stdin() && (!answers_vary || matches!(as_function, Built::Rejected { .. })) {
            return Ok(None);
        }
        let counts_all = entry.reads_stdin();
        let to_beat = match as_function {
            Built::Ready(function) => Some(self.examples_passed(function, counts_all)?),
            Built::NoEntry { .. } | Built::Rejected { .. } => None,
        };
        if to_beat == Some(examples.len()) {
            return Ok(None);
        }
        let program = match beside_others(|| self.builder.build(entry, Style::Program, self.problem.signature.as_ref()))
        {
            Ok(Built::Ready(program)) => program,
            // Several classes with a `main` are no reason to refuse a function.
            Err(error) if error.kind != crate::model::ErrorKind::BadInput => return Err(error),
            _ => return Ok(None),
        };
        let passed = self.examples_passed(&program, counts_all)?;
        Ok((passed == examples.len() || (entry.reads_stdin() && Some(passed) > to_beat)).then_some(program))
    }

    /// Stops at the first failure unless it `counts_all`, and at the first timeout in any case.
    fn examples_passed(&self, program: &Program, counts_all: bool) -> Result<usize> {
        let (judge, mut seat, mut passed) = (self.case_judge(program, 1), Seat::default(), 0);
        for case in &self.suite.examples {
            match judge.judge(&mut seat, case, self.limits(case.group, program.allowance()), None)?.verdict {
                Verdict::Accepted => passed += 1,
                verdict if verdict == Verdict::TimeLimit || !counts_all => break,
                _ => {}
            }
        }
        Ok(passed)
    }

    fn likely_causes(&self, entry: &Entry, style: Style, forced: Option<Style>) -> Result<Vec<FailureNote>> {
        let findings = entry.findings();
        let mut notes = Vec::new();
        if style == Style::Function && findings.calls_at_top_level {
            let text = "Top-level code ran before the function was called, and it calls the function too. \
                If the function keeps state in globals, that call leaves some behind: reset them, or remove the call.";
            notes.push(FailureNote { text: text.into(), needs_all_to_fail: false });
        }
        let is_lost = match style {
            Style::Function => findings.function.fit != Fit::Fits,
            Style::Program => {
                !entry.reads_stdin() && self.problem.signature.is_some() && entry.language().has_functions()
            }
        };
        if is_lost {
            // A program that reads nothing prints one answer, which may suit a case or two.
            let needs_all_to_fail = style == Style::Function;
            notes.push(FailureNote { text: self.what_was_looked_for(entry, forced)?, needs_all_to_fail });
        }
        Ok(notes)
    }

    fn what_was_looked_for(&self, entry: &Entry, forced: Option<Style>) -> Result<String> {
        let signature = self.problem.signature.as_ref();
        let function = signature.map(|signature| format!("a function that fits `{signature}`")).unwrap_or_default();
        let wanted = match forced {
            Some(Style::Function) => function,
            Some(Style::Program) => "a program that reads stdin".to_owned(),
            None => format!("{function}, or a program that reads stdin"),
        };
        let declared = &entry.findings().function.declaration;
        let found = match declared.split_once('(').filter(|_| forced != Some(Style::Program)).zip(signature) {
            Some(((_, rest), signature)) => format!(", but found only `{}({rest}`", signature.name),
            None => ", and found none".to_owned(),
        };
        let starter = entry.language().starter(forced.unwrap_or(Style::Function), signature)?;
        let starter = starter.map(|text| format!(" Start from this:\n\n{}", text.trim_end())).unwrap_or_default();
        Ok(format!("Looked for {wanted}{found}.{starter}"))
    }
}
