//! The one place where outcomes become points.

use super::detail::describe;
use super::trial::Outcome;
use crate::model::report::{CaseReport, GroupReport, Report};
use crate::model::{Limits, Points, Verdict};
use crate::problem::{Group, Problem, Scoring, Suite};

/// `most` is the greatest credit that the group's rule leaves to any of its cases.
fn pay(group: &Group, outcome: &Outcome, most: &Points) -> Points {
    group.share.times(most.min(&outcome.credit))
}

/// Sets the report's verdict, scores, groups and cases. `limits` are those in force for each group.
pub fn fill_in(report: &mut Report, problem: &Problem, suite: &Suite, limits: &[Limits], outcomes: Vec<Outcome>) {
    let mut by_group = vec![Vec::new(); suite.groups.len()];
    suite.cases.iter().zip(&outcomes).for_each(|(case, outcome)| by_group[case.group].push(outcome));
    let mut payouts = Vec::new();
    let mut passed = Vec::new();
    let (mut earned, mut possible) = (Vec::new(), Vec::new());

    for (index, (group, outcomes)) in suite.groups.iter().zip(&by_group).enumerate() {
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
        let points: Points = outcomes.iter().map(|outcome| pay(group, outcome, &most)).sum();
        let full = group.share.share(outcomes.len(), 1);
        payouts.push(most);
        if outcomes.is_empty() {
            continue;
        }
        report.groups.push(GroupReport {
            name: group.name.clone(),
            verdict,
            score: (verdict != Verdict::JudgeError).then(|| points.rounded_out_of(&full)),
            max_score: full.rounded(),
            hidden: group.hidden,
            time_limit_ms: limits[index].cpu.as_millis() as u64,
            memory_limit_kib: limits[index].memory.whole_kib(),
        });
        earned.push(points);
        possible.push(full);
    }

    let (earned, possible): (Points, Points) = (earned.into_iter().sum(), possible.into_iter().sum());
    report.verdict = Verdict::overall(outcomes.iter().map(|outcome| outcome.verdict));
    report.score = (report.verdict != Verdict::JudgeError).then(|| earned.rounded_out_of(&possible));
    report.max_score = possible.rounded();

    let shares: Vec<_> = suite.groups.iter().map(|group| group.share.rounded()).collect();
    let cases = suite.cases.iter().zip(outcomes).map(|(case, outcome)| {
        let group = &suite.groups[case.group];
        let points = pay(group, &outcome, &payouts[case.group]).rounded_out_of(&group.share);
        CaseReport {
            name: case.name.clone(),
            group: suite.groups[case.group].name.clone(),
            verdict: outcome.verdict,
            score: (outcome.verdict != Verdict::JudgeError).then_some(points),
            max_score: shares[case.group],
            hidden: suite.groups[case.group].hidden,
            // After a program's failure, asking for the case again would only repeat it.
            detail: Some(describe(suite.fault.is_none().then(|| case.load(problem).ok()).flatten(), outcome, problem)),
        }
    });
    report.cases = cases.collect();
}
