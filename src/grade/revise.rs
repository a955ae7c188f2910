//! Corrects the verdicts that one run alone cannot get right.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::sync::LazyLock;

use super::submission::BuiltSubmission;
use super::suite::Suite;
use crate::lang::Program;
use crate::model::{Error, Limits, Points, Result, Verdict};
use crate::sandbox::{Launch, Status};
use crate::task::Outcome;

/// What any pipe takes without a reader.
const PIPE_BYTES: usize = 4096;

/// `limits` has those of each group.
pub fn revise(
    mut outcomes: Vec<Outcome>,
    suite: &Suite,
    built: &BuiltSubmission,
    limits: &[Limits],
) -> Result<Vec<Outcome>> {
    let Some(program) = &built.program else { return Ok(outcomes) };
    let static_data = LazyLock::new(|| program.static_data());
    for (outcome, case) in outcomes.iter_mut().zip(suite.cases()) {
        // The kernel ends a program that it cannot map with this signal, before anything can be printed.
        let is_unloaded = outcome.ending == Some((Status::Signalled(libc::SIGSEGV), None)) && outcome.log.is_empty();
        let limit = limits[case.group].memory;
        if is_unloaded && outcome.verdict == Verdict::RuntimeError && *static_data > limit {
            outcome.verdict = Verdict::MemoryLimit;
            outcome.message = format!("its globals take {} MiB, under a limit of {limit}", static_data.whole_mib());
        }
    }

    let has_credit = |outcome: &Outcome| !outcome.credit.is_zero();
    let is_wrong = |outcome: &Outcome| outcome.verdict == Verdict::WrongAnswer;
    // Answers that differ show that it read the input, even in a way that works only on a file.
    let is_constant = |first: &usize| {
        let mut answered = outcomes.iter().filter(|outcome| has_credit(outcome) || is_wrong(outcome));
        answered.all(|outcome| outcome.actual == outcomes[*first].actual)
    };
    // A template may name stdin and never read it.
    let may_not_read = built.seems_to_read.is_some_and(|reads| !reads || outcomes.iter().any(is_wrong));
    let is_suspect = |first: &usize| may_not_read && is_constant(first);
    if let Some(first) = outcomes.iter().position(has_credit).filter(is_suspect) {
        let case = suite.jury().load_case(&suite.cases()[first], &built.builder.cancel)?;
        if ignores(&case.input.to_stdin(suite.jury().signature()), program, built, limits[case.group])? {
            for outcome in outcomes.iter_mut().filter(|outcome| has_credit(outcome)) {
                (outcome.verdict, outcome.credit) = (Verdict::WrongAnswer, Points::default());
                outcome.message = "it printed this without reading the input".into();
            }
        }
    }
    Ok(outcomes)
}

/// Whether it ends well and leaves all its input in the pipe. The source cannot tell: there are too many ways to read.
fn ignores(input: &[u8], program: &Program, built: &BuiltSubmission, limits: Limits) -> Result<bool> {
    let failed = |error: io::Error| Error::cannot_judge(format!("cannot pipe the input: {error}")).fix("run again");
    let start = &input[..input.len().min(PIPE_BYTES)];
    let (mut stdin, mut writer) = io::pipe().map_err(failed)?;
    writer.write_all(start).map_err(failed)?;
    drop(writer);
    // Opening `/dev/stdin` checks the pipe's mode, and the program may be another user.
    let _ = rustix::fs::fchmod(&stdin, rustix::fs::Mode::from_raw_mode(0o666));
    let stdout = File::options().write(true).open("/dev/null").map_err(failed)?;
    let launch =
        Launch { pipes: Some([stdin.as_fd(), stdout.as_fd()]), ..Launch::new(&[], limits, &built.builder.cancel) };
    let execution = program.run(&mut built.builder.isolation.open(program.access())?, &launch)?;
    let unread = stdin.read_to_end(&mut Vec::new()).map_err(failed)?;
    Ok(execution.succeeded() && unread > 0 && unread == start.len())
}
