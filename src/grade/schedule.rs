//! Runs cases in parallel, and skips exactly those that running them in order would skip.

use super::case_judge::CaseJudge;
use super::give_up::GiveUp;
use super::options::{Event, Options, Skipping};
use super::suite::Suite;
use crate::exec::{Schedule, Worker};
use crate::model::{Error, Limits, Result, UNGRADED, Verdict};
use crate::problem::{Group, Scoring};
use crate::task::Outcome;

/// A sequence of cases in which a result can cause the later ones to be skipped: a group, or the whole suite.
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
    decided: usize,
    timeouts: u32,
}

impl Chain {
    /// Takes in the next result in order. Returns why the rest is skipped, if it now is.
    fn decide(&mut self, outcome: &Outcome) -> Option<String> {
        let verdict = outcome.verdict;
        self.decided += 1;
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

    fn next_undecided(&self) -> Option<usize> {
        self.cases.get(self.decided).copied()
    }

    /// Whether the cases under way would cut this chain off by timing out as the last one did.
    fn may_be_cut(&self) -> bool {
        let under_way = (self.started - self.decided) as u32;
        self.timeouts > 0 && self.max_timeouts.is_some_and(|most| self.timeouts + under_way >= most)
    }
}

struct CaseSchedule<'a> {
    chains: Vec<Chain>,
    /// For each case, the number of its chain.
    chain_of: Vec<usize>,
    outcomes: Vec<Option<Outcome>>,
    give_up: GiveUp,
    on_event: &'a (dyn Fn(Event<'_>) + Sync),
}

impl<'a> CaseSchedule<'a> {
    fn new(suite: &Suite, limits: &[Limits], options: &Options<'a>) -> Self {
        let chain = |after_failure, max_timeouts| Chain { after_failure, max_timeouts, ..Chain::default() };
        let mut chains = match options.skipping {
            Skipping::Never => vec![chain(None, None)],
            Skipping::AfterAnyFailure => vec![chain(Some("not run because of --fail-fast"), None)],
            Skipping::AfterTimeout => {
                suite.groups().iter().map(|_| Chain { stops_at_judge_error: true, ..chain(None, Some(1)) }).collect()
            }
            Skipping::ByGroup => {
                let max_timeouts = suite.problem().max_consecutive_timeouts;
                let lost = "not run, since the group scores only if every case passes";
                let of_group = |group: &Group| {
                    let names: Vec<_> =
                        group.requires.iter().map(|index| suite.groups()[*index].name.as_str()).collect();
                    Chain {
                        spares_partial: group.scoring == Scoring::Min,
                        stops_at_judge_error: true,
                        requires: (group.requires.clone(), format!("not run until {} passes", names.join(" and "))),
                        ..chain((group.scoring != Scoring::Each).then_some(lost), max_timeouts)
                    }
                };
                suite.groups().iter().map(of_group).collect()
            }
        };
        let chain_of: Vec<_> = suite.cases().iter().map(|case| case.group.min(chains.len() - 1)).collect();
        chain_of.iter().enumerate().for_each(|(case, chain)| chains[*chain].cases.push(case));
        let (outcomes, give_up) = (vec![None; suite.cases().len()], GiveUp::new(suite, limits, options.skipping));
        Self { chains, chain_of, outcomes, give_up, on_event: options.on_event }
    }

    fn skip(&mut self, chain: usize, from: usize, reason: &str) {
        let chain = &mut self.chains[chain];
        for skipped in &chain.cases[from..] {
            self.outcomes[*skipped] = Some(Outcome::unrun(Verdict::Skipped, reason.to_owned()));
        }
        (self.on_event)(Event::Judged(chain.cases.len() - chain.decided, Verdict::Skipped));
        (chain.started, chain.decided) = (chain.cases.len(), chain.cases.len());
    }
}

impl Schedule for CaseSchedule<'_> {
    type Output = Outcome;

    /// Work that may make the rest unneeded comes first, and work that may turn out unneeded comes last.
    fn next(&mut self) -> Option<usize> {
        let open = self.chains.iter_mut().filter(|chain| chain.started < chain.cases.len());
        let chain = open.min_by_key(|it| (!self.give_up.depends_on(it.cases[it.started]), it.may_be_cut()))?;
        chain.started += 1;
        Some(chain.cases[chain.started - 1])
    }

    fn wants(&self, case: usize) -> bool {
        self.outcomes[case].is_none()
    }

    fn finish(&mut self, case: usize, result: Result<Outcome>) {
        self.outcomes[case] = Some(result.unwrap_or_else(|error| Outcome {
            student_message: Some(UNGRADED.into()),
            ..Outcome::unrun(Verdict::JudgeError, error.to_string())
        }));
        let index = self.chain_of[case];
        while let Some(next) = self.chains[index].next_undecided().and_then(|case| self.outcomes[case].as_ref()) {
            (self.on_event)(Event::Judged(1, next.verdict));
            if let Some(reason) = self.chains[index].decide(next) {
                self.skip(index, self.chains[index].decided, &reason);
            }
        }
        // A chain that ran ahead loses its results too, so that they do not depend on the number of workers.
        let first_dependent = if self.chains[index].has_failed { index + 1 } else { self.chains.len() };
        for later in first_dependent..self.chains.len() {
            if self.chains[later].requires.0.iter().any(|required| self.chains[*required].has_failed) {
                let (_, reason) = std::mem::take(&mut self.chains[later].requires);
                self.chains[later].has_failed = true;
                self.skip(later, 0, &reason);
            }
        }
        if self.give_up.applies(|case| self.outcomes[case].as_ref()) {
            for chain in 0..self.chains.len() {
                let kept = self.chains[chain].cases.iter().take_while(|case| self.give_up.depends_on(**case)).count();
                self.skip(
                    chain,
                    kept,
                    "not run, since the first cases used up their time, memory or output; --keep-going runs every case",
                );
            }
        }
    }
}

/// One outcome for each case of the suite, in its order. `limits` has those of each group.
pub fn run(
    judge: &CaseJudge<'_>,
    limits: &[Limits],
    options: &Options<'_>,
    worker: &Worker<'_>,
) -> Result<Vec<Outcome>> {
    let (suite, mut schedule) = (judge.suite, CaseSchedule::new(judge.suite, limits, options));
    (options.on_event)(Event::Running(suite.cases().len()));
    worker.run(&mut schedule, |index, worker| {
        let case = suite.jury().load_case(&suite.cases()[index], worker.cancel)?;
        judge.judge(&case, limits[case.group], worker)
    })?;
    let outcomes = schedule.outcomes.into_iter().collect::<Option<_>>();
    outcomes.ok_or_else(|| Error::cannot_judge("a case was left without a result"))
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
            let chain = Chain { cases: (0..verdicts.len()).collect(), max_timeouts: Some(3), ..Chain::default() };
            let (chain_of, outcomes) = (vec![0; verdicts.len()], vec![None; verdicts.len()]);
            let give_up = GiveUp::default();
            let mut schedule = CaseSchedule { chains: vec![chain], chain_of, outcomes, give_up, on_event: &|_| {} };
            let mut running = Vec::new();
            for pick in picks {
                running.extend(std::iter::from_fn(|| schedule.next()).take(jobs - running.len()).collect::<Vec<_>>());
                if !running.is_empty() {
                    let case = running.remove(pick.index(running.len()));
                    if schedule.wants(case) {
                        schedule.finish(case, Ok(Outcome::unrun(verdicts[case], String::new())));
                    }
                }
            }
            let recorded: Vec<_> = schedule.outcomes.iter().map(|outcome| outcome.as_ref().unwrap().verdict).collect();
            prop_assert_eq!(recorded, in_order(&verdicts));
        }
    }
}
