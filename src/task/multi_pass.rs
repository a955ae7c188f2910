//! Runs a submission several times on one case. Each pass reads what the checker made of the one before.

use super::interactive::Interactive;
use super::kind::Task;
use super::outcome::Outcome;
use super::stdin::Stdin;
use super::verdict::{Response, decide};
use crate::exec::Executor;
use crate::jury::{CheckerProgram, Jury};
use crate::model::{Answer, Result, Verdict};
use crate::problem::Case;
use crate::sandbox::{Channel, Launch, Usage};

pub struct MultiPass<'a> {
    pub jury: &'a Jury,
    pub checker: &'a CheckerProgram,
}

impl Task for MultiPass<'_> {
    fn judge(&self, case: &Case, launch: Launch<'_>, executor: &dyn Executor) -> Result<Outcome> {
        let (checker, is_interactive) = (self.checker, self.jury.problem.checker.is_interactive());
        if case.expected == Answer::Unknown && !is_interactive {
            return Stdin { jury: self.jury }.judge(case, launch, executor);
        }
        let (launch, cancel) = (super::invoked::as_case_says(case, launch.clone()), launch.cancel);
        // One folder serves every pass, since the checker keeps its own state there.
        checker.program.in_workdir(cancel, |workdir| {
            let arguments = checker.lay_out(workdir, case, &[])?;
            let (mut input, mut most) = (case.input.to_stdin(None), Usage::default());
            for pass in 1..=checker.passes {
                let mut outcome = if is_interactive {
                    Interactive { interactor: checker }.converse(workdir, &arguments, case, launch.clone(), executor)?
                } else {
                    let run = executor.run(&Launch { stdin: &input, channel: Channel::Stdout, ..launch.clone() })?;
                    let (output, actual) = (&run.execution.answer, Answer::Text(run.execution.answer.clone()));
                    let check = |_: &Answer| {
                        checker.judgement(workdir, case, &workdir.run(&arguments, output, Channel::None, cancel)?)
                    };
                    let mut outcome =
                        Outcome::of(&run, decide(&run, &launch.limits, Response::Answer(&actual), check)?);
                    outcome.actual = super::detail::answer_json(&actual, None);
                    outcome
                };
                // The limits are for each pass, so the figures are those of the worst.
                most.cpu = most.cpu.max(outcome.usage.cpu);
                most.wall = most.wall.max(outcome.usage.wall);
                most.memory = most.memory.max(outcome.usage.memory);
                outcome.usage = most;
                if outcome.verdict != Verdict::Accepted {
                    let messages = [Some(&mut outcome.message), outcome.student_message.as_mut()];
                    messages.into_iter().flatten().for_each(|text| text.insert_str(0, &format!("pass {pass}: ")));
                    return Ok(outcome);
                }
                match checker.next_input(workdir)? {
                    Some(next) => input = next,
                    None => return Ok(outcome),
                }
            }
            let error = checker.program.error(format!("asked for more than {} passes", checker.passes));
            Err(error.fix("correct it, or raise `validation_passes`"))
        })
    }
}
