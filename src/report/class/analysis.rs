//! What the results say about the class as a whole. Only graded students count.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::class::{Class, Row, Status};
use crate::model::failure::Failure;
use crate::model::text::{count, joined, printable};
use crate::model::{Score, Verdict};

pub fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The class on each problem of an assignment, or else on its one problem.
pub fn problems(class: &Class) -> &[Class] {
    if class.problems.is_empty() { std::slice::from_ref(class) } else { &class.problems }
}

/// As people order ids: `s2` comes before `s10`.
pub fn in_order(class: &Class) -> Vec<&Row> {
    let mut rows: Vec<_> = class.rows.values().collect();
    rows.sort_by_cached_key(|row| {
        let id = row.student.id.to_lowercase();
        let piece = |piece: &[u8]| match piece[0].is_ascii_digit() {
            true => [&vec![b'0'; 30_usize.saturating_sub(piece.len())], piece].concat(),
            false => piece.to_vec(),
        };
        id.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(piece).collect::<Vec<_>>()
    });
    rows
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

fn largest_first<K>(groups: BTreeMap<K, Vec<&Row>>) -> Vec<Vec<&Row>> {
    let mut groups: Vec<_> = groups.into_values().filter(|rows| rows.len() > 1).collect();
    groups.sort_by_key(|rows| std::cmp::Reverse(rows.len()));
    groups
}

/// Students with the same verdict on every case, and the same kind of error on the smallest that they failed.
pub fn same_failures(class: &Class) -> Vec<Vec<&Row>> {
    let mut groups: BTreeMap<_, Vec<&Row>> = BTreeMap::new();
    for row in in_order(class) {
        if let Some(marks) = row.marks.as_ref().filter(|marks| marks.verdict != Verdict::Accepted) {
            let error = marks.smallest_failure.as_ref().map(Failure::kind_of_error);
            groups.entry((&marks.cases, error)).or_default().push(row);
        }
    }
    largest_first(groups)
}

/// Students whose code differs only in layout and comments, unless they are just one team.
pub fn same_code(class: &Class) -> Vec<Vec<&Row>> {
    let mut groups: BTreeMap<_, Vec<&Row>> = BTreeMap::new();
    for row in in_order(class) {
        row.student.fingerprint.iter().for_each(|print| groups.entry(print).or_default().push(row));
    }
    groups.retain(|_, rows| {
        let authors =
            rows.iter().map(|row| row.student.team.as_deref().unwrap_or(row.student.source.trim_end_matches('/')));
        authors.collect::<BTreeSet<_>>().len() > 1
    });
    largest_first(groups)
}

/// "Wrong answer: 3 of 5 cases passed", each problem's points, or the reason that there is no grade.
pub fn outcome(row: &Row) -> String {
    let student = &row.student;
    match &row.marks {
        Some(marks) => {
            let passed = marks.cases.iter().filter(|verdict| **verdict == Verdict::Accepted).count();
            format!("{}: {passed} of {} passed", marks.verdict.in_words(), count(marks.cases.len(), "case"))
        }
        None if student.status == Status::Graded => {
            let points = student.problems.iter().map(|it| match it.points.filter(|_| it.status == Status::Graded) {
                Some(points) => format!("{} {points}", it.id),
                None => format!("{} {}", it.id, it.status),
            });
            let late =
                student.late_days.filter(|days| *days > 0).map(|it| format!("{} late", count(it as usize, "day")));
            let added = student.adjustment.as_ref().and_then(|it| it.points).map(|it| format!("{it:+} by staff"));
            one_line(&joined(points.chain(late).chain(added), ", "))
        }
        None => one_line(student.reason.as_deref().unwrap_or_default()),
    }
}
