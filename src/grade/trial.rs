//! Judges one case. Everything that grades goes through here.

use std::sync::atomic::AtomicBool;
use std::sync::{PoisonError, RwLock};

use serde_json::Value as Json;

use super::detail::{answer_json, shorten_log};
use super::interaction::{Dialogue, converse};
use super::verdict::{self, Response};
use crate::check::{Ruling, diff, read_output};
use crate::lang::Program;
use crate::lang::harness::{self, Call};
use crate::model::{Answer, Input, Limits, Points, Result, Style, Verdict};
use crate::problem::{Case, Problem};
use crate::sandbox::{Breach, Cell, Channel, Execution, Sandbox, Status, Usage};

#[derive(Clone, Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    /// The part of the case's points that it earns, from 0 to 1.
    pub credit: Points,
    pub usage: Usage,
    pub actual: Json,
    pub message: String,
    pub log: String,
    pub diff: String,
}

impl Outcome {
    pub fn unrun(verdict: Verdict, message: String) -> Self {
        Self::ruled(Ruling::new(verdict, message))
    }

    fn ruled(Ruling { verdict, credit, message }: Ruling) -> Self {
        Self {
            verdict,
            credit,
            usage: Usage::default(),
            actual: Json::Null,
            message,
            log: String::new(),
            diff: String::new(),
        }
    }
}

/// One worker's place to run one program. It opens on first use, and again after a failure.
#[derive(Default)]
pub struct Seat(Option<Cell>);

pub struct CaseJudge<'a> {
    problem: &'a Problem,
    pub program: &'a Program,
    sandbox: &'a Sandbox,
}

/// Shared by the builds and ordinary runs of every submission, and held alone by a second try.
static MACHINE: RwLock<()> = RwLock::new(());

pub fn beside_others<T>(work: impl FnOnce() -> T) -> T {
    let _shared = MACHINE.read().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// Whether the machine, rather than the program, may have ended this run.
fn deserves_second_try(execution: &Execution) -> bool {
    match execution.breach {
        Some(breach) => breach == Breach::Wall,
        None => execution.status == Status::Signalled(libc::SIGKILL),
    }
}

impl<'a> CaseJudge<'a> {
    pub fn new(problem: &'a Problem, program: &'a Program, sandbox: &'a Sandbox) -> Self {
        Self { problem, program, sandbox }
    }

    /// Once `cancel` is set the outcome means nothing.
    pub fn judge(&self, seat: &mut Seat, case: &Case, limits: Limits, cancel: Option<&AtomicBool>) -> Result<Outcome> {
        let mut cell = seat.0.take().map_or_else(|| self.sandbox.open(self.program.access()), Ok)?;
        let (execution, dialogue) = self.execute(&mut cell, case, limits, cancel)?;
        let outcome = self.assess(&execution, dialogue, case, &limits, &mut cell);
        seat.0 = Some(cell);
        outcome.map_err(|error| error.at(format!("case {}", case.name)))
    }

    fn execute(
        &self,
        cell: &mut Cell,
        case: &Case,
        limits: Limits,
        cancel: Option<&AtomicBool>,
    ) -> Result<(Execution, Option<Dialogue>)> {
        let (input, signature) = (&case.input, self.problem.signature.as_ref());
        let stdin = input.to_stdin(signature);
        let arguments = match (self.program.style, input, signature) {
            (Style::Function, Input::Arguments(values), Some(signature)) => {
                Some(harness::encode_arguments(values, signature))
            }
            _ => None,
        };
        let channel = arguments.as_deref().map_or(Channel::Stdout, |arguments| Channel::Private { arguments });
        let mut run = || match self.problem.checker.interactor() {
            Some(interactor) => converse(interactor, &case.question(signature), self.program, cell, limits)
                .map(|(execution, dialogue)| (execution, Some(dialogue)))
                .map_err(|error| error.at(format!("case {}", case.name))),
            None => self.program.run(cell, &stdin, channel, limits, cancel).map(|execution| (execution, None)),
        };
        let is_cancelled = || cancel.is_some_and(|cancel| cancel.load(std::sync::atomic::Ordering::Relaxed));

        let first = beside_others(&mut run)?;
        let is_decided = first.1.as_ref().is_some_and(|dialogue| dialogue.rejected_first);
        if is_decided || !deserves_second_try(&first.0) || is_cancelled() {
            return Ok(first);
        }
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        run()
    }

    fn assess(
        &self,
        execution: &Execution,
        dialogue: Option<Dialogue>,
        case: &Case,
        limits: &Limits,
        cell: &mut Cell,
    ) -> Result<Outcome> {
        let signature = self.problem.signature.as_ref();
        let response = match signature.filter(|_| self.program.style == Style::Function) {
            None => Response::Answer(Answer::Text(execution.answer.clone())),
            Some(signature) => match harness::decode_result(&execution.answer, &signature.returns) {
                Call::Returned(value) => Response::Answer(Answer::Value(value)),
                Call::Misfit(shown) => Response::Misfit { shown, wanted: signature.returns.clone() },
                Call::NeverReturned => Response::NeverReturned,
                Call::NeverCalled => Response::NeverCalled,
                Call::Unsupported(reason) => return Ok(Outcome::unrun(Verdict::JudgeError, reason)),
            },
        };
        let checker = &self.problem.checker;
        let check = |actual: &Answer| match &dialogue {
            Some(dialogue) => Ok(dialogue.ruling.clone()),
            None => checker.check(&case.question(signature), actual),
        };
        let ran_out_of_memory = !execution.succeeded() && self.program.ran_out_of_memory(execution);
        let ruling = match &dialogue {
            Some(dialogue) if dialogue.rejected_first => dialogue.ruling.clone(),
            _ => verdict::decide(execution, limits, ran_out_of_memory, &response, check)?,
        };
        let verdict = ruling.verdict;

        let mut outcome = Outcome { usage: execution.usage, ..Outcome::ruled(ruling) };
        outcome.log = shorten_log(&self.program.readable_log(execution, cell), verdict);
        match response {
            _ if dialogue.is_some() => {}
            Response::Answer(Answer::Text(output)) if output.is_empty() && !execution.succeeded() => {}
            Response::Answer(actual) => {
                if verdict == Verdict::WrongAnswer && !checker.allows_other_answers() {
                    outcome.diff = diff(&case.expected.to_stdout(signature), &actual.to_stdout(signature));
                }
                let typed = match (&actual, signature) {
                    (Answer::Text(output), Some(signature)) => read_output(output, signature).ok().map(Answer::Value),
                    _ => None,
                };
                // "+14" reads as 14, but showing that beside an expected 14 would explain nothing.
                let typed = typed.filter(|typed| verdict == Verdict::Accepted || *typed != case.expected);
                outcome.actual = answer_json(typed.as_ref().unwrap_or(&actual));
            }
            Response::Misfit { shown, .. } => outcome.actual = shown.into(),
            Response::NeverReturned | Response::NeverCalled => {}
        }
        Ok(outcome)
    }
}
