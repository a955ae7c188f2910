//! Judges one case. Everything that grades goes through here.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{PoisonError, RwLock};

use serde_json::Value as Json;

use super::detail::{answer_json, shorten_log};
use super::interaction::{Dialogue, converse};
use super::verdict::{self, Response};
use super::warm::{Runtime, Warmth};
use crate::check::{Ruling, TextRule, diff, read_output};
use crate::lang::Program;
use crate::lang::harness::{self, Call};
use crate::model::{Answer, ByteSize, Error, Input, Limits, Points, Result, Style, Verdict};
use crate::problem::{Case, Problem, Suite};
use crate::sandbox::{Breach, Cell, Channel, Execution, Launch, Sandbox, Status, Usage};

#[derive(Clone, Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    /// The part of the case's points that it earns, from 0 to 1.
    pub credit: Points,
    pub usage: Usage,
    /// It ran in a runtime that was already started.
    pub warm: bool,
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
        let (usage, warm, actual, log, diff) = Default::default();
        Self { verdict, credit, usage, warm, actual, message, log, diff }
    }
}

/// One worker's place to run one program. It opens on first use, and again after a failure.
#[derive(Default)]
pub struct Seat {
    cell: Option<Cell>,
    pub(super) runtime: Option<Runtime>,
}

pub struct CaseJudge<'a> {
    problem: &'a Problem,
    pub program: &'a Program,
    sandbox: &'a Sandbox,
    warmth: Option<Warmth>,
}

/// All that a program is given of a case.
pub(super) struct Feed {
    stdin: Vec<u8>,
    arguments: Option<Vec<u8>>,
    spills: bool,
}

impl Feed {
    pub fn launch<'a>(&'a self, argv: &'a [String], limits: Limits) -> Launch<'a> {
        let channel = self.arguments.as_deref().map_or(Channel::Stdout, |arguments| Channel::Private { arguments });
        Launch { stdin: &self.stdin, channel, spills: self.spills, ..Launch::new(argv, limits) }
    }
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
    /// It starts a new process for every case.
    pub fn new(problem: &'a Problem, program: &'a Program, sandbox: &'a Sandbox) -> Self {
        Self { problem, program, sandbox, warmth: None }
    }

    /// It reuses a runtime for this suite's cases where that cannot change a verdict.
    pub fn warmed(self, suite: &Suite) -> Self {
        let can_stay = self.program.can_stay() && self.problem.checker.interactor().is_none();
        Self { warmth: can_stay.then(|| Warmth::new(suite)), ..self }
    }

    /// For cases that are scored together: `pass` judges them all, and may be asked to start over.
    pub fn as_a_whole<T>(&self, pass: impl Fn() -> Result<T>) -> Result<T> {
        self.warmth.as_ref().map_or_else(&pass, |warmth| warmth.settle(&pass))
    }

    /// Once `cancel` is set the outcome means nothing.
    pub fn judge(&self, seat: &mut Seat, case: &Case, limits: Limits, cancel: Option<&AtomicBool>) -> Result<Outcome> {
        let limits = self.with_room_for_the_answer(limits, case);
        match &self.warmth {
            Some(warmth) => warmth.judge(self, seat, case, limits, cancel),
            None => self.judge_fresh(seat, case, limits, cancel),
        }
    }

    /// The right answer must never be too long, even with other line endings.
    fn with_room_for_the_answer(&self, limits: Limits, case: &Case) -> Limits {
        let held = || case.expected.to_stdout(self.problem.signature.as_ref()).len() as u64;
        let length = case.long_answer.as_ref().map_or_else(held, |long| long.length);
        Limits { output: limits.output.max(ByteSize(length * 2)), ..limits }
    }

    pub(super) fn open_cell(&self) -> Result<Cell> {
        self.sandbox.open(self.program.access())
    }

    pub(super) fn judge_fresh(
        &self,
        seat: &mut Seat,
        case: &Case,
        limits: Limits,
        cancel: Option<&AtomicBool>,
    ) -> Result<Outcome> {
        let mut cell = seat.cell.take().map_or_else(|| self.open_cell(), Ok)?;
        let (execution, dialogue) = self.execute(&mut cell, case, limits, cancel)?;
        let outcome = self.assess(&execution, dialogue, case, &limits);
        let outcome = outcome.map(|it| Outcome { log: self.log(&execution, it.verdict, Some(&mut cell)), ..it });
        seat.cell = Some(cell);
        outcome.map_err(|error| error.at(format!("case {}", case.name)))
    }

    pub(super) fn feed(&self, case: &Case) -> Feed {
        let signature = self.problem.signature.as_ref();
        let arguments = match (self.program.style, &case.input, signature) {
            (Style::Function, Input::Arguments(values), Some(signature)) => {
                Some(harness::encode_arguments(values, signature))
            }
            _ => None,
        };
        let spills = self.problem.text_rule(&case.checking).is_some();
        Feed { stdin: case.input.to_stdin(signature), arguments, spills }
    }

    fn execute(
        &self,
        cell: &mut Cell,
        case: &Case,
        limits: Limits,
        cancel: Option<&AtomicBool>,
    ) -> Result<(Execution, Option<Dialogue>)> {
        let (feed, (argv, environment)) = (self.feed(case), self.program.invocation(&limits)?);
        let launch = Launch { environment: &environment, cancel, ..feed.launch(&argv, limits) };
        let question = case.question(self.problem.signature.as_ref());
        let mut run = || match self.problem.checker.interactor() {
            Some(interactor) => converse(interactor, &question, self.program, cell, limits)
                .map(|(execution, dialogue)| (execution, Some(dialogue)))
                .map_err(|error| error.at(format!("case {}", case.name))),
            None => cell.run(&launch).map(|execution| (execution, None)),
        };
        let is_cancelled = || cancel.is_some_and(|cancel| cancel.load(Ordering::Relaxed));

        let first = beside_others(&mut run)?;
        let is_decided = first.1.as_ref().is_some_and(|dialogue| dialogue.rejected_first);
        if is_decided || !deserves_second_try(&first.0) || is_cancelled() {
            return Ok(first);
        }
        let _alone = MACHINE.write().unwrap_or_else(PoisonError::into_inner);
        run()
    }

    /// With a cell, a crash's addresses become source lines.
    pub(super) fn log(&self, execution: &Execution, verdict: Verdict, cell: Option<&mut Cell>) -> String {
        let log = match cell {
            Some(cell) => self.program.readable_log(execution, cell),
            None => self.program.clean_log(&execution.log()),
        };
        shorten_log(&log, verdict)
    }

    /// All of the outcome but its log.
    pub(super) fn assess(
        &self,
        execution: &Execution,
        dialogue: Option<Dialogue>,
        case: &Case,
        limits: &Limits,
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
        let (checker, spilled) = (&self.problem.checker, execution.spilled.as_deref());
        let is_long = spilled.is_some() || case.long_answer.is_some();
        let check = |actual: &Answer| match (&dialogue, self.problem.text_rule(&case.checking).filter(|_| is_long)) {
            (Some(dialogue), _) => Ok(dialogue.ruling.clone()),
            (None, Some(rule)) => compare_long(&rule, case, &execution.answer, spilled),
            (None, None) => checker.check(&case.question(signature), actual),
        };
        let ran_out_of_memory = !execution.succeeded() && self.program.ran_out_of_memory(execution);
        let ruling = match &dialogue {
            Some(dialogue) if dialogue.rejected_first => dialogue.ruling.clone(),
            _ => verdict::decide(execution, limits, ran_out_of_memory, &response, check)?,
        };
        let verdict = ruling.verdict;

        let mut outcome = Outcome { usage: execution.usage, ..Outcome::ruled(ruling) };
        match response {
            _ if dialogue.is_some() => {}
            Response::Answer(Answer::Text(output)) if output.is_empty() && !execution.succeeded() => {}
            Response::Answer(actual) => {
                if verdict == Verdict::WrongAnswer && !checker.allows_other_answers() && !is_long {
                    outcome.diff = diff(&case.expected.to_stdout(signature), &actual.to_stdout(signature));
                }
                let typed = match (&actual, signature) {
                    (Answer::Text(output), Some(signature)) => read_output(output, signature).ok().map(Answer::Value),
                    _ => None,
                };
                // "+14" reads as 14, but showing that beside an expected 14 would explain nothing.
                let typed = typed.filter(|typed| verdict == Verdict::Accepted || *typed != case.expected);
                let length = spilled.and_then(|file| Some(file.metadata().ok()?.len()));
                outcome.actual = answer_json(typed.as_ref().unwrap_or(&actual), length);
            }
            Response::Misfit { shown, .. } => outcome.actual = shown.into(),
            Response::NeverReturned | Response::NeverCalled => {}
        }
        Ok(outcome)
    }
}

/// For when either answer is in a file.
fn compare_long(rule: &TextRule, case: &Case, output: &[u8], spilled: Option<&File>) -> Result<Ruling> {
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
    rule.compare_streams(expected, actual).map(Ruling::from).map_err(unreadable)
}
