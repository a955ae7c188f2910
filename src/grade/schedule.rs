//! Runs cases in parallel, and skips exactly those that running them in order would skip.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use super::trial::{CaseJudge, Outcome, Seat};
use super::{Event, Grader, side_by_side};
use crate::model::{Error, ErrorKind, Result, Verdict};
use crate::problem::{Group, Scoring, Suite};
use crate::sandbox::interrupt;

#[derive(Clone, Copy, PartialEq)]
pub enum Skipping {
    Never,
    /// In an all-or-nothing group after a failure, in any group after too many timeouts in a row, and
    /// the whole of a group when one that it requires has not passed.
    ByGroup {
        max_timeouts: Option<u32>,
    },
    AfterAnyFailure,
    /// The rest of a group, after its first timeout.
    AfterTimeout,
}

/// Cases whose results, taken in order, can cut the rest of them off.
#[derive(Default)]
struct Chain {
    cases: Vec<usize>,
    /// Why the rest is skipped after one failure, if it is.
    after_failure: Option<&'static str>,
    /// Whether a failure that earns part of its points lets the rest go on.
    spares_partial: bool,
    stops_at_judge_error: bool,
    max_timeouts: Option<u32>,
    /// Earlier chains that must pass, and why all of this one is skipped if they do not.
    requires: (Vec<usize>, String),
    has_failed: bool,
    started: usize,
    /// This many have results that can no longer be skipped away.
    settled: usize,
    timeouts: u32,
}

impl Chain {
    /// Takes in the next result in order. Returns why the rest is skipped, if it now is.
    fn settle(&mut self, outcome: &Outcome) -> Option<String> {
        let verdict = outcome.verdict;
        self.settled += 1;
        self.has_failed |= verdict != Verdict::Accepted;
        if verdict == Verdict::JudgeError && self.stops_at_judge_error {
            // There will be no score, and a checker that hangs would hang for each of the rest.
            return Some("not run after a judge error".into());
        }
        let is_spared = self.spares_partial && !outcome.credit.is_zero();
        self.timeouts = if verdict == Verdict::TimeLimit { self.timeouts + 1 } else { 0 };
        match self.after_failure.filter(|_| verdict.is_failure() && !is_spared) {
            Some(reason) => Some(reason.to_owned()),
            None => (Some(self.timeouts) == self.max_timeouts)
                .then(|| format!("not run after {} timeouts in a row", self.timeouts)),
        }
    }

    fn next_to_settle(&self) -> Option<usize> {
        self.cases.get(self.settled).copied()
    }

    /// Whether the cases under way would cut this chain off by timing out as the last one did.
    fn may_be_cut(&self) -> bool {
        let under_way = (self.started - self.settled) as u32;
        self.timeouts > 0 && self.max_timeouts.is_some_and(|most| self.timeouts + under_way >= most)
    }
}

struct Board<'a> {
    chains: Vec<Chain>,
    outcomes: Vec<Option<Outcome>>,
    cancelled: &'a [AtomicBool],
}

impl<'a> Board<'a> {
    fn new(suite: &Suite, skipping: Skipping, cancelled: &'a [AtomicBool]) -> Self {
        let chain = |after_failure, max_timeouts| Chain { after_failure, max_timeouts, ..Chain::default() };
        let mut chains = match skipping {
            Skipping::Never => vec![chain(None, None)],
            Skipping::AfterAnyFailure => vec![chain(Some("not run because of --fail-fast"), None)],
            Skipping::AfterTimeout => {
                suite.groups.iter().map(|_| Chain { stops_at_judge_error: true, ..chain(None, Some(1)) }).collect()
            }
            Skipping::ByGroup { max_timeouts } => {
                let lost = "not run, since the group scores only if every case passes";
                let of_group = |group: &Group| {
                    let names: Vec<_> = group.requires.iter().map(|index| suite.groups[*index].name.as_str()).collect();
                    Chain {
                        spares_partial: group.scoring == Scoring::Min,
                        stops_at_judge_error: true,
                        requires: (group.requires.clone(), format!("not run until {} passes", names.join(" and "))),
                        ..chain((group.scoring != Scoring::Each).then_some(lost), max_timeouts)
                    }
                };
                suite.groups.iter().map(of_group).collect()
            }
        };
        let last = chains.len() - 1;
        for (index, case) in suite.cases.iter().enumerate() {
            chains[case.group.min(last)].cases.push(index);
        }
        Self { chains, outcomes: vec![None; suite.cases.len()], cancelled }
    }

    /// A chain and one of its cases. Work that may turn out unneeded comes last.
    fn next(&mut self) -> Option<(usize, usize)> {
        let open = self.chains.iter_mut().enumerate().filter(|(_, chain)| chain.started < chain.cases.len());
        let (number, chain) = open.min_by_key(|(_, chain)| chain.may_be_cut())?;
        chain.started += 1;
        Some((number, chain.cases[chain.started - 1]))
    }

    fn record(&mut self, index: usize, case: usize, outcome: Outcome, on_event: &dyn Fn(Event<'_>)) {
        if self.cancelled[case].load(Ordering::Relaxed) {
            return;
        }
        self.outcomes[case] = Some(outcome);
        while let Some(next) = self.chains[index].next_to_settle().and_then(|case| self.outcomes[case].as_ref()) {
            on_event(Event::Settled { cases: 1, verdict: next.verdict });
            if let Some(reason) = self.chains[index].settle(next) {
                self.skip(index, self.chains[index].settled, &reason, on_event);
            }
        }
        // A chain that ran ahead loses its results too, so that they do not depend on the number of workers.
        let first_dependent = if self.chains[index].has_failed { index + 1 } else { self.chains.len() };
        for later in first_dependent..self.chains.len() {
            if self.chains[later].requires.0.iter().any(|required| self.chains[*required].has_failed) {
                let (_, reason) = std::mem::take(&mut self.chains[later].requires);
                self.chains[later].has_failed = true;
                self.skip(later, 0, &reason, on_event);
            }
        }
    }

    fn skip(&mut self, chain: usize, from: usize, reason: &str, on_event: &dyn Fn(Event<'_>)) {
        let chain = &mut self.chains[chain];
        for skipped in &chain.cases[from..] {
            self.cancelled[*skipped].store(true, Ordering::Relaxed);
            self.outcomes[*skipped] = Some(Outcome::unrun(Verdict::Skipped, reason.to_owned()));
        }
        on_event(Event::Settled { cases: chain.cases.len() - chain.settled, verdict: Verdict::Skipped });
        (chain.started, chain.settled) = (chain.cases.len(), chain.cases.len());
    }
}

/// One outcome for each case of the suite, in its order.
pub fn run(grader: &Grader<'_>, judge: &CaseJudge<'_>, skipping: Skipping) -> Result<Vec<Outcome>> {
    let cases = &grader.suite.cases;
    (grader.on_event)(Event::Running { cases: cases.len() });
    let cancelled: Vec<_> = cases.iter().map(|_| AtomicBool::new(false)).collect();
    let board = Mutex::new(Board::new(grader.suite, skipping, &cancelled));
    let lock = || board.lock().unwrap_or_else(PoisonError::into_inner);
    let work = || {
        let mut seat = Seat::default();
        loop {
            let Some((chain, index)) = lock().next() else { return };
            let limits = grader.limits(cases[index].group, judge.program.allowance());
            let case = cases[index].load(grader.problem);
            let outcome = match case.and_then(|case| judge.judge(&mut seat, &case, limits, Some(&cancelled[index]))) {
                Ok(outcome) => outcome,
                Err(error) if error.kind == ErrorKind::Interrupted => return,
                Err(error) => Outcome::unrun(Verdict::JudgeError, error.to_string()),
            };
            lock().record(chain, index, outcome, grader.on_event);
        }
    };
    side_by_side(grader.options.jobs.min(cases.len()), work);
    interrupt::check()?;
    let outcomes = std::mem::take(&mut lock().outcomes);
    outcomes.into_iter().collect::<Option<_>>().ok_or_else(|| Error::cannot_judge("a case was left without a result"))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// The rule, applied one case at a time.
    fn in_order(verdicts: &[Verdict]) -> Vec<Verdict> {
        let cut =
            verdicts.windows(3).position(|three| three == [Verdict::TimeLimit; 3]).map_or(verdicts.len(), |at| at + 3);
        verdicts[..cut].iter().copied().chain(std::iter::repeat_n(Verdict::Skipped, verdicts.len() - cut)).collect()
    }

    proptest! {
        #![proptest_config(crate::model::arbitrary::seeded())]

        #[test]
        fn the_order_in_which_cases_end_changes_nothing(
            verdicts in prop::collection::vec(prop::sample::select(vec![Verdict::TimeLimit, Verdict::TimeLimit, Verdict::Accepted]), 1..20),
            jobs in 1..9usize,
            picks in prop::collection::vec(any::<prop::sample::Index>(), 20),
        ) {
            let cancelled: Vec<_> = verdicts.iter().map(|_| AtomicBool::new(false)).collect();
            let chain = Chain { cases: (0..verdicts.len()).collect(), max_timeouts: Some(3), ..Chain::default() };
            let mut board = Board { chains: vec![chain], outcomes: vec![None; verdicts.len()], cancelled: &cancelled };
            let mut running = Vec::new();
            for pick in picks {
                running.extend(std::iter::from_fn(|| board.next()).take(jobs - running.len()).collect::<Vec<_>>());
                if !running.is_empty() {
                    let (chain, case) = running.remove(pick.index(running.len()));
                    board.record(chain, case, Outcome::unrun(verdicts[case], String::new()), &|_| {});
                }
            }
            let recorded: Vec<_> = board.outcomes.iter().map(|outcome| outcome.as_ref().unwrap().verdict).collect();
            prop_assert_eq!(recorded, in_order(&verdicts));
        }
    }
}
