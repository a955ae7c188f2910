//! A function, which a harness calls with the case's arguments.

use super::detail::answer_json;
use super::kind::Task;
use super::outcome::Outcome;
use super::verdict::{Response, decide};
use crate::exec::Executor;
use crate::jury::Jury;
use crate::lang::harness::{self, Call};
use crate::model::{Answer, Input, Result, Signature, Verdict};
use crate::problem::Case;
use crate::sandbox::{Channel, Launch};

pub struct Calls<'a> {
    pub jury: &'a Jury,
    pub signature: &'a Signature,
}

impl Task for Calls<'_> {
    fn judge(&self, case: &Case, launch: Launch<'_>, executor: &dyn Executor) -> Result<Outcome> {
        let values = if let Input::Arguments(values) = &case.input { &values[..] } else { &[] };
        let channel = Channel::Private { arguments: &harness::encode_arguments(values, self.signature) };
        // Top-level code may read the input too, before the function is called.
        let run = executor.run(&Launch { stdin: &case.input.to_stdin(Some(self.signature)), channel, ..launch })?;
        let outcome = |response: Response<'_>| {
            let check = |actual: &Answer| self.jury.check(case, actual, launch.cancel);
            decide(&run, &launch.limits, response, check).map(|judgement| Outcome::of(&run, judgement))
        };
        let wanted = &self.signature.returns;
        Ok(match harness::decode_result(&run.execution.answer, wanted) {
            Call::Returned(value) => {
                let actual = Answer::Value(value);
                let mut outcome = Outcome { actual: answer_json(&actual, None), ..outcome(Response::Answer(&actual))? };
                outcome.add_diff(&actual, case, &self.jury.problem);
                outcome
            }
            Call::Misfit(shown) => {
                Outcome { actual: shown[..].into(), ..outcome(Response::Misfit { shown: &shown, wanted })? }
            }
            Call::NeverReturned => outcome(Response::NeverReturned)?,
            Call::NeverCalled => Outcome { ended_at_top_level: true, ..outcome(Response::NeverCalled)? },
            Call::Unsupported(reason) => Outcome::unrun(Verdict::JudgeError, reason),
        })
    }
}
