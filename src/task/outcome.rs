//! What became of one case.

use serde_json::Value as Json;

use super::detail::{
    Extent, actual_json, answer_json, calls_up_to, draw_arguments, input_json, invocation_json, reply_json, shorten_log,
};
use super::hints;
use crate::check::{diff, draw_difference};
use crate::exec::Run;
use crate::jury::Judgement;
use crate::model::report::CaseDetail;
use crate::model::{Answer, Points, Reply, Type, Verdict};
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
    /// What a report shows in place of the case's answer, such as a file that was wrong.
    pub expected: Option<Json>,
    pub actual: Json,
    pub message: String,
    pub student_message: Option<String>,
    pub log: String,
    pub diff: String,
    /// The expected answer and the actual one, drawn.
    pub drawings: [String; 2],
    /// The place of the call in a script that failed.
    pub call: Option<usize>,
    /// A likely cause of its failure.
    pub hint: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SecondTry {
    BesideOthers,
    /// It was short of memory or of a processor, and our other runs may have been the cause.
    Alone,
}

impl Outcome {
    pub fn unrun(verdict: Verdict, message: String) -> Self {
        let Judgement { verdict, credit, message, student_message } = Judgement::new(verdict, message);
        let (usage, ending, ended_at_top_level, second_try, warm, actual, log, diff) = Default::default();
        let (expected, drawings, call, hint) = Default::default();
        Self {
            verdict,
            credit,
            usage,
            ending,
            ended_at_top_level,
            second_try,
            warm,
            expected,
            actual,
            message,
            student_message,
            log,
            diff,
            drawings,
            call,
            hint,
        }
    }

    pub(super) fn of(run: &Run, Judgement { verdict, credit, message, student_message }: Judgement) -> Self {
        let (usage, ending) = (run.execution.usage, (run.execution.status, run.execution.breach));
        let second_try = match ending {
            (Status::Signalled(libc::SIGKILL), None) | (_, Some(Breach::Disturbed)) => Some(SecondTry::Alone),
            // It may have been waiting for a slow disk.
            (_, Some(Breach::Wall)) => Some(SecondTry::BesideOthers),
            _ => None,
        };
        let log = if run.is_log_whole { run.log.clone() } else { shorten_log(&run.log, verdict) };
        let warm = run.execution.origin == Origin::AsAsked(Start::Snapshot { kept: true });
        Self {
            credit,
            usage,
            ending: Some(ending),
            second_try,
            warm,
            log,
            student_message,
            ..Self::unrun(verdict, message)
        }
    }

    /// Adds the difference from the expected answer, where that would explain the verdict.
    pub(super) fn add_diff(&mut self, actual: &Answer, case: &Case, problem: &Problem) {
        let has_one_answer =
            !problem.checker.allows_other_answers() && !matches!(case.expected, Answer::Reply(Reply::AnyOf(_)));
        if self.verdict == Verdict::WrongAnswer && has_one_answer {
            let signature = problem.signature.as_ref();
            self.diff = diff(
                &case.expected.to_stdout(signature),
                &actual.to_stdout(signature),
                &problem.rule_for_diffs(&case.checking),
            );
            self.hint =
                hints::rounding(&problem.checker, |comparer| comparer.compare(&case.expected, actual, signature));
        }
    }

    /// Keeps what a harness gave for the whole case.
    pub(super) fn set_answer(&mut self, actual: &Answer, case: &Case, problem: &Problem) {
        self.actual = if actual.replies().is_empty() { Json::Null } else { actual_json(actual, None, case) };
        if let (Answer::Reply(expected), Answer::Reply(reply), Some(signature)) =
            (&case.expected, actual, &problem.signature)
        {
            self.add_diff(actual, case, problem);
            self.explain_reply(expected, Some(reply), &signature.first().answer, problem);
        }
    }

    /// Adds pictures and a hint, if the answer of this call was wrong.
    pub(super) fn explain_reply(&mut self, expected: &Reply, actual: Option<&Reply>, kind: &Type, problem: &Problem) {
        if self.verdict != Verdict::WrongAnswer {
            return;
        }
        if let (Reply::Value(wanted), Some(Reply::Value(got)), false) =
            (expected, actual, problem.checker.allows_other_answers())
        {
            self.drawings = draw_difference(wanted, got, kind).unwrap_or_default();
        }
        let rounding = |actual| hints::rounding(&problem.checker, |it| it.compare_replies(expected, actual, kind));
        self.hint = actual.and_then(rounding).or_else(|| hints::printed_instead(expected, &self.log));
    }

    pub(super) fn add_to_log(&mut self, text: &str) {
        self.log = format!("{}\n{}", self.log, shorten_log(text, self.verdict)).trim_matches('\n').to_owned();
    }

    /// What a report keeps of it.
    pub fn into_detail(self, case: Option<&Case>, problem: &Problem) -> CaseDetail {
        let signature = problem.signature.as_ref();
        let draw = |case: &Case| match problem.builtin() {
            Some(builtin) => builtin.draw(&case.input),
            None => draw_arguments(&case.input, signature?),
        };
        let input = |case: &Case| match (self.call.zip(signature), &case.invocation) {
            _ if problem.coursework.tests.is_some() => Json::Null,
            (Some((place, signature)), _) => calls_up_to(place, case, signature),
            (_, Some(invocation)) => invocation_json(invocation, &case.input),
            _ => input_json(&case.input, signature),
        };
        let expected = |case: &Case| match self.call.and_then(|place| case.expected.replies().get(place)) {
            Some(reply) => reply_json(reply),
            None => {
                answer_json(&case.expected, case.long_answer.as_ref().and_then(|long| long.open().ok()).map(Extent::of))
            }
        };
        let [expected_drawing, actual_drawing] = self.drawings;
        CaseDetail {
            cpu_ms: self.usage.cpu.as_millis() as u64,
            wall_ms: self.usage.wall.as_millis() as u64,
            memory_kib: self.usage.memory.whole_kib(),
            warm: self.warm,
            input: case.map(input).unwrap_or_default(),
            expected: self.expected.or(case.map(expected)).unwrap_or_default(),
            actual: self.actual,
            message: self.message,
            student_message: self.student_message,
            log: self.log,
            diff: self.diff,
            has_other_answers: problem.checker.allows_other_answers(),
            drawing: case.filter(|_| self.verdict.is_failed_run()).and_then(draw).unwrap_or_default(),
            expected_drawing,
            actual_drawing,
            ..CaseDetail::default()
        }
    }
}
