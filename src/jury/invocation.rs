//! Asks the solver what a case with arguments or files leaves out.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cached::not_deterministic;
use super::program::JuryProgram;
use super::roles::Jury;
use crate::model::{Answer, Cancel, Error, Input, Result};
use crate::problem::{AnswerSource, Invocation, Role};
use crate::sandbox::{Channel, Collect, Launch, Status};

/// All that a run of a program did.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Effects {
    pub stdout: Vec<u8>,
    pub exit: i32,
    /// Each file that it left, and whether it made or changed it.
    pub files: BTreeMap<PathBuf, (Vec<u8>, bool)>,
}

fn run(solver: &JuryProgram, invocation: &Invocation, stdin: &[u8], cancel: &Cancel) -> Result<Effects> {
    let provided = solver.built(cancel)?.files.clone();
    solver.in_workdir(cancel, |workdir| {
        let (files, collect, channel) = (invocation.files.clone(), Collect::Everything, Channel::Stdout);
        let run = workdir.launch(&Launch {
            stdin,
            files,
            collect,
            channel,
            ..Launch::new(&invocation.args, workdir.limits, cancel)
        })?;
        // A crash is no answer, unless the case says that this exit code is.
        let is_meant =
            |code| invocation.expected_exit == Some(code) || code == 0 || workdir.find_uncaught(&run.log).is_none();
        let (Status::Exited(exit), None) = (run.execution.status, run.execution.breach) else {
            return Err(solver.failure(&run));
        };
        if !is_meant(exit) {
            return Err(solver.failure(&run));
        }
        let left = run.execution.files.iter().map(|(path, bytes)| {
            let is_new = invocation.files.get(path).or(provided.get(path)) != Some(bytes);
            (path.clone(), (bytes.to_vec(), is_new))
        });
        Ok(Effects { files: left.collect(), stdout: run.execution.answer, exit })
    })
}

impl Jury {
    pub fn cached_effects(&self, invocation: &Invocation, input: &Input, cancel: &Cancel) -> Result<Effects> {
        let Role::Program(solver) = self.solver()? else { return Err(self.problem.lacks("solver")) };
        let (stdin, unusable) =
            (input.to_stdin(None), |error| solver.error(format!("gave an unusable answer: {error}")));
        let role = format!("solver's effects {:?}", invocation.expected_exit);
        let kept = self.cached(&role, &solver.source, &invocation.input_digest(&stdin).bytes(), || {
            let effects = run(solver, invocation, &stdin, cancel)?;
            if run(solver, invocation, &stdin, cancel)? != effects {
                return Err(not_deterministic(&solver.source, "did two different things with this input"));
            }
            serde_json::to_vec(&effects).map_err(unusable)
        })?;
        serde_json::from_slice(&kept).map_err(unusable)
    }

    /// The output that a case expects, and its invocation with nothing left open. A case that leaves its output to the
    /// solver also takes from it the exit code and the files, unless it states those.
    pub fn complete_invocation(
        &self,
        written: &Arc<Invocation>,
        output: &AnswerSource,
        input: &Input,
        cancel: &Cancel,
    ) -> Result<(Answer, Arc<Invocation>)> {
        if output.is_stored() && !written.has_blank_files() {
            return Ok((self.load_answer(output, input, cancel)?, Arc::clone(written)));
        }
        let (mut effects, mut whole) = (self.cached_effects(written, input, cancel)?, Invocation::clone(written));
        let disagrees =
            |cause: String| Error::bad_input(format!("the solver {cause}")).fix("correct the case or the solver");
        if !output.is_stored() {
            whole.expected_exit.get_or_insert(effects.exit);
            let made = effects.files.iter().filter(|(_, (_, is_new))| *is_new && written.expected_files.is_empty());
            whole.expected_files.extend(made.map(|(path, _)| (path.clone(), None)));
        }
        if whole.expected_exit.unwrap_or(0) != effects.exit {
            return Err(disagrees(format!("exits with {}, not {}", effects.exit, whole.expected_exit.unwrap_or(0))));
        }
        for (path, contents) in whole.expected_files.iter_mut().filter(|(_, contents)| contents.is_none()) {
            let (bytes, _) =
                effects.files.remove(path).ok_or_else(|| disagrees(format!("leaves no file {}", path.display())))?;
            *contents = Some(bytes.into());
        }
        let answer =
            if output.is_stored() { self.load_answer(output, input, cancel)? } else { Answer::Text(effects.stdout) };
        Ok((answer, whole.into()))
    }
}
