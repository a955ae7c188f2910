//! What the results say about the class as a whole. Only graded students count.

use std::collections::BTreeMap;

use crate::model::class::{Class, Row, Status};
use crate::model::text::{count, printable};
use crate::model::{Score, Verdict};

pub fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn scores(class: &Class) -> Vec<f64> {
    let mut scores: Vec<_> = class.with_status(Status::Graded).filter_map(|student| student.score).collect();
    scores.sort();
    scores.into_iter().map(Score::as_f64).collect()
}

pub fn mean_and_median(class: &Class) -> Option<(Score, Score)> {
    let scores = scores(class);
    let median = (scores.get(scores.len() / 2)? + scores[(scores.len() - 1) / 2]) / 2.0;
    Some(((scores.iter().sum::<f64>() / scores.len() as f64).into(), median.into()))
}

/// "5 students: 4 graded, 1 missing".
pub fn head_count(class: &Class) -> String {
    let statuses = [Status::Graded, Status::Missing, Status::Ambiguous, Status::Error];
    let counts = statuses.map(|status| (class.with_status(status).count(), status));
    let parts: Vec<_> = counts.iter().filter(|(n, _)| *n > 0).map(|(n, status)| format!("{n} {status}")).collect();
    let shard = class.header.shard.map(|shard| format!(" in shard {shard}")).unwrap_or_default();
    format!(
        "{}{shard}{}{}",
        count(class.rows.len(), "student"),
        if parts.is_empty() { "" } else { ": " },
        parts.join(", ")
    )
}

/// Students in each tenth of the points, and last those with full marks.
pub fn distribution(class: &Class) -> [usize; 11] {
    let hundredths = |points: f64| (points * 100.0).round() as u128;
    let full = hundredths(class.header.max_score.as_f64());
    let mut bins = [0; 11];
    for score in scores(class) {
        bins[(hundredths(score) * 10).checked_div(full).map_or(10, |bin| bin.min(10) as usize)] += 1;
    }
    bins
}

pub struct Difficulty {
    pub case: usize,
    pub failed: usize,
    pub tried: usize,
    pub usual_verdict: Verdict,
}

/// The cases that someone failed, the most failed first. A skip or a compile error says nothing of a case.
pub fn hardest_cases(class: &Class) -> Vec<Difficulty> {
    let difficulty = |case: usize| {
        let mut tally = BTreeMap::new();
        let verdicts = class.rows.values().filter_map(|row| row.marks.as_ref()?.cases.get(case));
        verdicts.for_each(|verdict| *tally.entry(*verdict).or_insert(0) += 1);
        let passed = tally.get(&Verdict::Accepted).copied().unwrap_or(0);
        tally.retain(|verdict, _| verdict.is_failed_run());
        let (failed, (usual_verdict, _)) = (tally.values().sum(), tally.iter().rev().max_by_key(|(_, n)| **n)?);
        Some(Difficulty { case, failed, tried: failed + passed, usual_verdict: *usual_verdict })
    };
    let mut cases: Vec<_> = (0..class.cases.len()).filter_map(difficulty).collect();
    cases.sort_by_key(|case| std::cmp::Reverse(case.failed));
    cases
}

/// Students with the same verdict on every case and some failure, the largest group first.
pub fn same_failures(class: &Class) -> Vec<(&[Verdict], Vec<&Row>)> {
    let mut groups: BTreeMap<&[Verdict], Vec<&Row>> = BTreeMap::new();
    for row in class.rows.values() {
        if let Some(marks) = row.marks.as_ref().filter(|marks| marks.verdict != Verdict::Accepted) {
            groups.entry(&marks.cases).or_default().push(row);
        }
    }
    let mut groups: Vec<_> = groups.into_iter().filter(|(_, rows)| rows.len() > 1).collect();
    groups.sort_by_key(|(_, rows)| std::cmp::Reverse(rows.len()));
    groups
}

/// "Wrong answer: 3 of 5 cases passed", or the reason that there is no grade.
pub fn outcome(row: &Row) -> String {
    let Some(marks) = &row.marks else { return one_line(row.student.reason.as_deref().unwrap_or_default()) };
    let passed = marks.cases.iter().filter(|verdict| **verdict == Verdict::Accepted).count();
    format!("{}: {passed} of {} passed", marks.verdict.in_words(), count(marks.cases.len(), "case"))
}
