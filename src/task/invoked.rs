//! A program that is started with arguments or files, and judged on its exit code and files as well as its output.

use serde_json::Value as Json;

use super::detail::answer_json;
use super::outcome::Outcome;
use super::verdict::{Response, decide};
use crate::exec::Executor;
use crate::jury::Jury;
use crate::model::{Answer, ByteSize, Limits, Result};
use crate::problem::{Case, Invocation};
use crate::sandbox::{Channel, Collect, Launch, Status};

/// The launch with the case's arguments and files, if it has any.
pub fn as_case_says<'a>(case: &'a Case, launch: Launch<'a>) -> Launch<'a> {
    match &case.invocation {
        Some(invocation) => Launch { argv: &invocation.args, files: invocation.files.clone(), ..launch },
        None => launch,
    }
}

pub fn judge(
    jury: &Jury,
    case: &Case,
    invocation: &Invocation,
    launch: Launch<'_>,
    executor: &dyn Executor,
) -> Result<Outcome> {
    let expected_bytes: usize = invocation.expected_files.values().flatten().map(|bytes| bytes.len()).sum();
    let limits = Limits { output: launch.limits.output.max(ByteSize(2 * expected_bytes as u64)), ..launch.limits };
    let (stdin, collect) =
        (&case.input.to_stdin(None), Collect::Named(invocation.expected_files.keys().cloned().collect()));
    let (channel, cancel) = (Channel::Stdout, launch.cancel);
    let run = executor.run(&Launch { collect, stdin, channel, limits, ..as_case_says(case, launch) })?;
    let (execution, mut file) = (&run.execution, None);
    let stdout = Answer::Text(execution.answer.clone());
    let response = if invocation.expected_exit.unwrap_or(0) == 0 {
        Response::Answer(&stdout)
    } else {
        Response::WithAnyExitCode(&stdout)
    };
    let judgement = decide(&run, &limits, response, |stdout| {
        let exit = if let Status::Exited(code) = execution.status { code } else { -1 };
        let worst = jury.check_effects(case, stdout, exit, &execution.files, cancel)?;
        file = worst.file;
        Ok(worst.judgement)
    })?;

    let mut outcome = Outcome::of(&run, judgement);
    let text = |bytes: &[u8]| Answer::Text(bytes.to_vec());
    let (expected, actual) = match &file {
        Some(path) => (
            text(invocation.expected_files[path].as_deref().unwrap_or_default()),
            execution.files.get(path).map(|it| text(it)),
        ),
        None => (case.expected.clone(), Some(stdout)),
    };
    outcome.actual = actual.as_ref().map_or(Json::Null, |actual| answer_json(actual, None));
    outcome.expected = Some(match invocation.expected_pattern.as_ref().filter(|_| file.is_none()) {
        Some(pattern) => format!("anything that holds /{pattern}/").into(),
        None => answer_json(&expected, None),
    });
    if let Some(actual) = actual.filter(|_| expected != Answer::Unknown) {
        outcome.add_diff(&actual, &Case { expected, ..case.clone() }, &jury.problem);
    }
    Ok(outcome)
}
