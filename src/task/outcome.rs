//! What became of one case.

use serde_json::Value as Json;

use super::detail::{answer_json, input_json, shorten_log};
use crate::check::diff;
use crate::exec::Run;
use crate::jury::Judgement;
use crate::model::report::CaseDetail;
use crate::model::{Answer, Points, Verdict};
use crate::problem::{Case, Problem};
use crate::sandbox::{Breach, Origin, Start, Status, Usage};

#[derive(Clone, Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    /// The part of the case's points that it earns, from 0 to 1.
    pub credit: Points,
    pub usage: Usage,
    /// How the process ended, if it ran.
    pub ending: Option<(Status, Option<Breach>)>,
    /// It ended before the function was called.
    pub ended_at_top_level: bool,
    /// Set when the machine, rather than the program, may have ended the run.
    pub second_try: Option<SecondTry>,
    /// It ran in a copy of a snapshot that serves other cases too.
    pub warm: bool,
    pub actual: Json,
    pub message: String,
    pub log: String,
    pub diff: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SecondTry {
    BesideOthers,
    /// It was short of memory or of a processor, and our other runs may have been the cause.
    Alone,
}

impl Outcome {
    pub fn unrun(verdict: Verdict, message: String) -> Self {
        let Judgement { verdict, credit, message } = Judgement::new(verdict, message);
        let (usage, ending, ended_at_top_level, second_try, warm, actual, log, diff) = Default::default();
        Self { verdict, credit, usage, ending, ended_at_top_level, second_try, warm, actual, message, log, diff }
    }

    pub(super) fn of(run: &Run, Judgement { verdict, credit, message }: Judgement) -> Self {
        let (usage, ending) = (run.execution.usage, (run.execution.status, run.execution.breach));
        let second_try = match ending {
            (Status::Signalled(libc::SIGKILL), None) | (_, Some(Breach::Disturbed)) => Some(SecondTry::Alone),
            // It may have been waiting for a slow disk.
            (_, Some(Breach::Wall)) => Some(SecondTry::BesideOthers),
            _ => None,
        };
        let log = shorten_log(&run.log, verdict);
        let warm = run.execution.origin == Origin::AsAsked(Start::Snapshot { kept: true });
        Self { credit, usage, ending: Some(ending), second_try, warm, log, ..Self::unrun(verdict, message) }
    }

    /// Adds the difference from the expected answer, where that would explain the verdict.
    pub(super) fn add_diff(&mut self, actual: &Answer, case: &Case, problem: &Problem) {
        if self.verdict == Verdict::WrongAnswer && !problem.checker.allows_other_answers() {
            let signature = problem.signature.as_ref();
            self.diff = diff(&case.expected.to_stdout(signature), &actual.to_stdout(signature));
        }
    }

    /// What a report keeps of it.
    pub fn into_detail(self, case: Option<&Case>, problem: &Problem) -> CaseDetail {
        let drawn = case.filter(|_| self.verdict.is_failed_run()).zip(problem.builtin());
        let expected = |case: &Case| answer_json(&case.expected, case.long_answer.as_ref().map(|long| long.length));
        CaseDetail {
            cpu_ms: self.usage.cpu.as_millis() as u64,
            wall_ms: self.usage.wall.as_millis() as u64,
            memory_kib: self.usage.memory.whole_kib(),
            warm: self.warm,
            input: case.map(|case| input_json(&case.input, problem.signature.as_ref())).unwrap_or_default(),
            expected: case.map(expected).unwrap_or_default(),
            actual: self.actual,
            message: self.message,
            log: self.log,
            diff: self.diff,
            drawing: drawn.and_then(|(case, builtin)| builtin.draw(&case.input)).unwrap_or_default(),
            ..CaseDetail::default()
        }
    }
}
