//! Snapshots are used for a toolchain only after its probe has passed in copies of one, on this machine.

use std::sync::{Arc, PoisonError};
use std::time::Duration;

use super::builder::Builder;
use super::compile::Reuse;
use crate::lang::catalog::Language;
use crate::model::text::cut;
use crate::model::{Error, Limits, Result, SandboxLevel};
use crate::sandbox::{self, Channel, Launch, Origin, Start};

/// Each is the input of one copy, so a copy that is not like the first shows.
const INPUTS: [&str; 3] = ["first\n", "second\n", "third\n"];

impl Builder {
    /// The error says why every run of this language must be a new process.
    pub fn try_snapshots(&self, language: &Arc<Language>) -> Result<()> {
        let mut trial = language.snapshot_trial.lock().unwrap_or_else(PoisonError::into_inner);
        let result = trial.clone().unwrap_or_else(|| self.probe(language));
        self.cancel.check()?;
        trial.insert(result).clone()
    }

    /// Only a success is kept in the cache, since a failure may be the fault of the moment.
    fn probe(&self, language: &Arc<Language>) -> Result<()> {
        let (definition, level) = (&language.definition, self.isolation.level());
        let Some(file) = definition.probe.as_ref().filter(|_| definition.program.snapshot.is_some()) else {
            return Err(Error::cannot_judge("its language file asks for no snapshot"));
        };
        // At this level a snapshot can read all of /proc, and a workspace may be a stranger's.
        if language.is_from_workspace() && level == SandboxLevel::Baseline {
            return Err(Error::cannot_judge("at the baseline level, a language that a workspace changes has none"));
        }
        let program = self.build_own(language, language.file(file)?, Reuse::IfCached)?;
        let program = program.map_err(|log| Error::cannot_judge(format!("its probe does not compile: {log}")))?;
        // The build's folder is named after the probe, the harness and the toolchain, but not after how it is run.
        let command = (&definition.program.run, &definition.program.snapshot, &definition.flags);
        let tried = format!("{:?} {command:?} {level}", program.access());
        let run = || {
            let limits = language.allowance().added_to(Limits { cpu: Duration::from_secs(3), ..Limits::default() });
            let (mut sandbox, start) = (self.isolation.open(program.access())?, Start::Snapshot { kept: true });
            for input in INPUTS.map(str::as_bytes) {
                let launch =
                    Launch { start, stdin: input, channel: Channel::Stdout, ..Launch::new(&[], limits, &self.cancel) };
                let copy = program.run(&mut sandbox, &launch)?;
                if let Origin::NoSnapshot(cause) = copy.origin {
                    return Err(Error::cannot_judge(cause));
                } else if !copy.succeeded() || copy.answer != input {
                    let log = cut(&copy.log(), 400);
                    return Err(Error::cannot_judge(format!("its probe failed in a copy, and {}\n{log}", copy.status)));
                }
            }
            Ok(Vec::new())
        };
        self.cache.get_or_compute(&[b"probe", tried.as_bytes(), &sandbox::snapshot_platform()], run).map(drop)
    }
}
