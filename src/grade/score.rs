//! The one place where outcomes become points.

use super::graders::Tally;
use super::suite::Suite;
use crate::model::report::{CaseReport, GroupReport};
use crate::model::{Cancel, Limits, Points, Score, Verdict};
use crate::problem::{Group, Scoring};
use crate::task::Outcome;

/// What a group's rule makes of its cases' credit.
enum Payout {
    /// The greatest credit that it leaves to any case.
    AtMost(Points),
    /// A grader scored the group, and each case has a part of that in proportion to its credit.
    Times(Points),
}

fn pay(group: &Group, outcome: &Outcome, payout: &Payout) -> Points {
    match payout {
        Payout::AtMost(most) => group.share.times(most.min(&outcome.credit)),
        Payout::Times(rate) => rate.times(&outcome.credit),
    }
}

/// The parts of a report that follow from the outcomes.
pub struct Scores {
    pub verdict: Verdict,
    pub score: Option<Score>,
    pub max_score: Score,
    pub groups: Vec<GroupReport>,
    pub cases: Vec<CaseReport>,
}

/// `limits` are those in force for each group.
pub fn of(suite: &Suite, limits: &[Limits], outcomes: Vec<Outcome>, tally: &Tally, cancel: &Cancel) -> Scores {
    let mut by_group = vec![Vec::new(); suite.groups().len()];
    suite.cases().iter().zip(&outcomes).for_each(|(case, outcome)| by_group[case.group].push(outcome));
    let (mut groups, mut payouts, mut passed) = (Vec::new(), Vec::new(), Vec::new());
    let mut earned = Vec::new();

    for (index, (group, outcomes)) in suite.groups().iter().zip(&by_group).enumerate() {
        // A group that was not chosen to run has no failure, so it holds nothing back.
        let verdict = Verdict::overall(outcomes.iter().map(|outcome| outcome.verdict));
        let is_allowed = group.requires.iter().all(|required| passed[*required]);
        passed.push(is_allowed && verdict == Verdict::Accepted);
        let most = match group.scoring {
            _ if !is_allowed => Points::default(),
            Scoring::Each => Points::whole(1),
            Scoring::All => Points::whole((verdict == Verdict::Accepted).into()),
            Scoring::Min => outcomes.iter().map(|outcome| outcome.credit.clone()).min().unwrap_or_default(),
        };
        let graded = tally.groups.get(&group.name);
        let rate = |points: &Points| points.over(&outcomes.iter().map(|outcome| outcome.credit.clone()).sum());
        let payout = graded.map_or(Payout::AtMost(most), |points| Payout::Times(rate(points)));
        let points = graded.cloned().unwrap_or_else(|| outcomes.iter().map(|it| pay(group, it, &payout)).sum());
        let full = group.share.share(outcomes.len(), 1);
        payouts.push(payout);
        if outcomes.is_empty() {
            continue;
        }
        groups.push(GroupReport {
            name: group.name.clone(),
            verdict,
            score: (verdict != Verdict::JudgeError).then(|| points.rounded_out_of(&full)),
            max_score: full.rounded(),
            hidden: group.hidden,
            time_limit_ms: limits[index].cpu.as_millis() as u64,
            memory_limit_kib: limits[index].memory.whole_kib(),
            skip_reason: None,
        });
        earned.push(points);
    }

    let (earned, possible) = (tally.total.clone().unwrap_or_else(|| earned.into_iter().sum()), suite.full_marks());
    let verdict = Verdict::overall(outcomes.iter().map(|outcome| outcome.verdict));
    let score = (verdict != Verdict::JudgeError).then(|| earned.rounded_out_of(&possible));

    let shares: Vec<_> = suite.groups().iter().map(|group| group.share.rounded()).collect();
    let cases = suite.cases().iter().zip(outcomes).map(|(case, outcome)| {
        let group = &suite.groups()[case.group];
        let points = pay(group, &outcome, &payouts[case.group]).rounded_out_of(&group.share);
        // After a program's failure, asking for the case again would only repeat it.
        let loaded = suite.usable().and_then(|()| suite.jury().load_case(case, cancel));
        CaseReport {
            name: case.name.clone(),
            group: group.name.clone(),
            verdict: outcome.verdict,
            score: (outcome.verdict != Verdict::JudgeError).then_some(points),
            max_score: shares[case.group].max(points),
            hidden: group.hidden,
            detail: Some(outcome.into_detail(loaded.ok().as_ref(), suite.problem())),
        }
    });
    Scores { verdict, score, max_score: possible.rounded(), groups, cases: cases.collect() }
}
