//! The one place where outcomes become points.

use super::detail::describe;
use super::trial::Outcome;
use crate::model::report::{CaseReport, GroupReport, Report};
use crate::model::{Limits, Points, Verdict};
use crate::problem::{Problem, Scoring, Suite};

/// Sets the report's verdict, scores, groups and cases. `limits` are those in force for each group.
pub fn fill_in(report: &mut Report, problem: &Problem, suite: &Suite, limits: &[Limits], outcomes: Vec<Outcome>) {
    let mut verdicts = vec![Vec::new(); suite.groups.len()];
    suite.cases.iter().zip(&outcomes).for_each(|(case, outcome)| verdicts[case.group].push(outcome.verdict));
    let mut pays = vec![false; suite.groups.len()];
    let (mut earned, mut possible) = (Vec::new(), Vec::new());

    for (index, (group, verdicts)) in suite.groups.iter().zip(&verdicts).enumerate().filter(|(_, (_, v))| !v.is_empty())
    {
        let verdict = Verdict::overall(verdicts.iter().copied());
        pays[index] = group.scoring == Scoring::Each || verdict == Verdict::Accepted;
        let paid = verdicts.iter().filter(|verdict| pays[index] && **verdict == Verdict::Accepted).count();
        let (points, full) = (group.share.share(paid, 1), group.share.share(verdicts.len(), 1));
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
        let is_paid = pays[case.group] && outcome.verdict == Verdict::Accepted;
        CaseReport {
            name: case.name.clone(),
            group: suite.groups[case.group].name.clone(),
            verdict: outcome.verdict,
            score: (outcome.verdict != Verdict::JudgeError)
                .then(|| if is_paid { shares[case.group] } else { Default::default() }),
            max_score: shares[case.group],
            hidden: suite.groups[case.group].hidden,
            // After a program's failure, asking for the case again would only repeat it.
            detail: Some(describe(suite.fault.is_none().then(|| case.load(problem).ok()).flatten(), outcome, problem)),
        }
    });
    report.cases = cases.collect();
}
