//! A problem's `give_up_after`: a submission that runs away on its first cases is not run on the rest.

use super::options::Skipping;
use super::suite::Suite;
use crate::model::{ByteSize, Limits, Verdict};
use crate::task::Outcome;

/// The default never gives up.
#[derive(Default)]
pub struct GiveUp {
    /// The cases that decide, each with its memory limit.
    trials: Vec<(usize, ByteSize)>,
}

impl GiveUp {
    /// `limits` has those of each group. The rule is off if one of its groups was not chosen to run.
    pub fn new(suite: &Suite, limits: &[Limits], skipping: Skipping) -> Self {
        let groups = suite.problem().give_up_after.filter(|_| skipping == Skipping::ByGroup).unwrap_or(0) as usize;
        let first_of =
            |group: usize| Some((suite.cases().iter().position(|case| case.group == group)?, limits[group].memory));
        let trials: Option<Vec<_>> = (0..groups).map(first_of).collect();
        Self { trials: trials.filter(|trials| trials.len() < suite.cases().len()).unwrap_or_default() }
    }

    pub fn depends_on(&self, case: usize) -> bool {
        self.trials.iter().any(|(trial, _)| *trial == case)
    }

    /// `outcome_of` gives a case's outcome, if it has one yet.
    pub fn applies<'a>(&self, outcome_of: impl Fn(usize) -> Option<&'a Outcome>) -> bool {
        let ran_away = |(case, memory): &(usize, ByteSize)| outcome_of(*case).is_some_and(|it| is_runaway(it, *memory));
        !self.trials.is_empty() && self.trials.iter().all(ran_away)
    }
}

fn is_runaway(outcome: &Outcome, memory: ByteSize) -> bool {
    match outcome.verdict {
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => true,
        // A runtime's stack gets half the memory, and endless recursion fills it before it crashes.
        Verdict::RuntimeError => outcome.usage.memory.0 > memory.0 / 4,
        _ => false,
    }
}
