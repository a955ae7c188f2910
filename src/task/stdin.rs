//! A program that reads its input from stdin and prints its answer.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek};

use super::detail::{Extent, actual_json};
use super::invoked;
use super::kind::Task;
use super::outcome::Outcome;
use super::verdict::{Response, decide};
use crate::check::{TextRule, read_output};
use crate::exec::Executor;
use crate::jury::{Judgement, Jury};
use crate::model::{Answer, Error, Result, Verdict};
use crate::problem::Case;
use crate::sandbox::{Channel, Launch};

pub struct Stdin<'a> {
    pub jury: &'a Jury,
}

impl Task for Stdin<'_> {
    fn judge(&self, case: &Case, launch: Launch<'_>, executor: &dyn Executor) -> Result<Outcome> {
        if let Some(invocation) = &case.invocation {
            return invoked::judge(self.jury, case, invocation, launch, executor);
        }
        let (problem, signature) = (&self.jury.problem, self.jury.signature());
        let (rule, stdin) = (problem.text_rule(&case.checking), &case.input.to_stdin(signature));
        let run = executor.run(&Launch { stdin, channel: Channel::Stdout, spills: rule.is_some(), ..launch })?;
        let (output, spilled) = (&run.execution.answer, run.execution.spilled.as_deref());
        let (actual, is_long) = (Answer::Text(output.clone()), spilled.is_some() || case.long_answer.is_some());
        let check = |actual: &Answer| match rule.filter(|_| is_long && case.expected != Answer::Unknown) {
            Some(rule) => compare_long(&rule, case, output, spilled),
            None => self.jury.check(case, actual, launch.cancel),
        };
        let mut outcome = Outcome::of(&run, decide(&run, &launch.limits, Response::Answer(&actual), check)?);
        if output.is_empty() && !run.execution.succeeded() {
            return Ok(outcome);
        }
        if !is_long {
            outcome.add_diff(&actual, case, problem);
        }
        let typed = signature.filter(|it| !it.is_script).and_then(|it| read_output(output, it).ok()).map(Answer::from);
        // "+14" reads as 14, but showing that beside an expected 14 would explain nothing.
        let typed = typed.filter(|typed| outcome.verdict == Verdict::Accepted || *typed != case.expected);
        let extent = spilled.and_then(|mut file| file.rewind().ok().map(|()| Extent::of(BufReader::new(file))));
        Ok(Outcome { actual: actual_json(&typed.unwrap_or(actual), extent, case), ..outcome })
    }
}

/// For when either answer is in a file.
fn compare_long(rule: &TextRule, case: &Case, output: &[u8], spilled: Option<&File>) -> Result<Judgement> {
    let unreadable = |error| Error::cannot_judge(format!("cannot read the answers to compare them: {error}"));
    let held = case.expected.to_stdout(None);
    let expected: Box<dyn BufRead> = match &case.long_answer {
        Some(long) => Box::new(long.open()?),
        None => Box::new(&held[..]),
    };
    let actual: Box<dyn BufRead> = match spilled {
        Some(mut file) => {
            file.rewind().map(|()| Box::new(BufReader::with_capacity(64 << 10, file))).map_err(unreadable)?
        }
        None => Box::new(output),
    };
    rule.compare_streams(expected, actual).map(Judgement::from).map_err(unreadable)
}
