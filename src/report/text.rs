//! The report that a learner reads: a line for each group, the first few failures, and the score last.

use std::collections::BTreeMap;

use anstyle::Style;

use super::picture;
use super::terminal::{BOLD, DIM, GREEN, RED, YELLOW, colour, paint, title};
use super::values::{log_comes_first, milliseconds, needs_diff, points, show, show_input};
use crate::model::Verdict;
use crate::model::report::{CaseDetail, CaseReport, GroupReport, Report};
use crate::model::text::{LeftOut, count, cut, printable};

const FAILURES_SHOWN: usize = 3;
const NAMES_LISTED: usize = 6;
pub(super) const COMPILER_LINES: usize = 40;
pub(super) const VALUE_LINES: usize = 12;
const EXPLANATION_LINES: usize = 30;
const LINE_BYTES: usize = 240;

pub fn render(report: &Report) -> String {
    let mut sections = vec![heading(report)];
    if report.verdict == Verdict::CompileError {
        sections.push(indented(&report.compile.log, "  ", COMPILER_LINES));
    } else if report.verdict != Verdict::JudgeError {
        sections.push(group_table(report));
        sections.extend(cases(report));
        let crashed = report.cases.iter().any(|case| case.verdict == Verdict::RuntimeError);
        if report.verdict != Verdict::Accepted
            && (crashed || report.compile.log.contains("return"))
            && !report.compile.log.is_empty()
        {
            sections.push(
                paint(BOLD, "The compiler warned:") + "\n" + &indented(&report.compile.log, "  ", COMPILER_LINES / 2),
            );
        }
    }
    sections.extend(report.notes.iter().map(|note| hint(note)));
    let details = report.cases.iter().filter_map(|case| case.detail.as_ref());
    let stress = details.map(|detail| &detail.stress).find(|command| !command.is_empty());
    sections.extend(stress.map(|command| format!("Find the smallest input that fails:\n  {}", printable(command))));
    sections.push(conclusion(report));
    sections.retain(|section| !section.is_empty());
    sections.join("\n\n") + "\n"
}

pub(super) fn indented(text: &str, indent: &str, most_lines: usize) -> String {
    let mut lines: Vec<_> =
        text.lines().map(|line| format!("{indent}{}", printable(&cut(line, 2 * LINE_BYTES)))).collect();
    if lines.len() > most_lines.saturating_add(1) {
        let rest = lines.drain(most_lines..).len() as u64 + LeftOut::of(text).1.lines;
        lines.push(paint(DIM, format!("{indent}... {rest} more lines")));
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

pub(super) fn hint(note: &str) -> String {
    format!("{} {}", paint(YELLOW.bold(), "Hint:"), indented(note, "  ", usize::MAX).trim_start())
}

pub(super) fn heading(report: &Report) -> String {
    let submission = &report.submission;
    let entry = submission.entry.as_ref().map(|entry| format!("{entry}, ")).unwrap_or_default();
    let how = format!("({entry}{} {}, sandbox {})", submission.language, submission.style, report.sandbox.level);
    format!("{}\n{} {}", title(&report.problem), printable(&submission.path), paint(DIM, how))
}

/// "2 WA, 1 TLE", for the cases that did not pass.
fn tally<'a>(cases: impl IntoIterator<Item = &'a CaseReport>) -> String {
    let mut counts = BTreeMap::new();
    for case in cases.into_iter().filter(|case| case.verdict != Verdict::Accepted) {
        *counts.entry(case.verdict).or_insert(0) += 1;
    }
    counts.iter().map(|(verdict, number)| format!("{number} {verdict}")).collect::<Vec<_>>().join(", ")
}

fn group_row(group: &GroupReport, cases: &[&CaseReport]) -> [String; 6] {
    let passed = cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
    let run = cases.iter().filter(|case| case.verdict != Verdict::Skipped).filter_map(|case| case.detail.as_ref());
    let most = |figure: fn(&CaseDetail) -> u64| run.clone().map(figure).max();
    [
        printable(&group.name) + if group.hidden { " (hidden)" } else { "" },
        format!("{passed} / {}", cases.len()),
        points(group.score, group.max_score),
        most(|detail| detail.cpu_ms)
            .map(|cpu| format!("{} / {}", milliseconds(cpu), milliseconds(group.time_limit_ms)))
            .unwrap_or_default(),
        most(|detail| detail.memory_kib).map(|kib| format!("{} MiB", kib.div_ceil(1024))).unwrap_or_default(),
        tally(cases.iter().copied()),
    ]
}

fn group_table(report: &Report) -> String {
    let mut by_group: BTreeMap<&str, Vec<&CaseReport>> = BTreeMap::new();
    report.cases.iter().for_each(|case| by_group.entry(&case.group).or_default().push(case));
    let titles = ["group", "passed", "points", "slowest", "memory", ""].map(String::from);
    let rows: Vec<_> =
        report.groups.iter().map(|g| group_row(g, by_group.get(g.name.as_str()).map_or(&[], Vec::as_slice))).collect();
    let width = |column: usize| rows.iter().chain([&titles]).map(|row| row[column].chars().count()).max().unwrap_or(0);
    let [a, b, c, d, e] = std::array::from_fn(width);
    let lay_out = |[name, passed, points, time, memory, rest]: &[String; 6]| {
        format!("{name:a$}  {passed:>b$}  {points:>c$}  {time:>d$}  {memory:>e$}  {rest}").trim_end().to_owned()
    };
    let lines = report.groups.iter().zip(&rows).map(|(group, row)| {
        format!("\n  {} {}", paint(colour(group.verdict), format!("{:4}", group.verdict)), lay_out(row))
    });
    format!("       {}", paint(DIM, lay_out(&titles))) + &lines.collect::<String>()
}

/// The first failure of each kind, then the earliest others; or the only case, even if it passed.
fn cases(report: &Report) -> Vec<String> {
    let failed: Vec<&CaseReport> = report.cases.iter().filter(|case| case.verdict.is_failure()).collect();
    let mut shown: Vec<usize> = (0..failed.len()).filter(|index| failed[*index].detail.is_some()).collect();
    let mut kinds = Vec::new();
    shown.sort_by_cached_key(|index| {
        let is_new = !kinds.contains(&failed[*index].verdict);
        kinds.extend(is_new.then_some(failed[*index].verdict));
        !is_new
    });
    shown.truncate(FAILURES_SHOWN);
    shown.sort_unstable();

    let mut sections: Vec<String> = match &report.cases[..] {
        [only] => vec![case_section(only, "")],
        _ => {
            let log = |position: usize| failed[shown[position]].detail.as_ref().map_or("", |detail| &detail.log);
            (0..shown.len()).map(|at| case_section(failed[shown[at]], if at > 0 { log(at - 1) } else { "" })).collect()
        }
    };
    let rest: Vec<_> = (0..failed.len()).filter(|index| !shown.contains(index)).map(|index| failed[index]).collect();
    if !rest.is_empty() && report.cases.len() > 1 {
        let names: Vec<_> = rest.iter().take(NAMES_LISTED).map(|case| case.name.as_str()).collect();
        let (more, etcetera) =
            (if shown.is_empty() { "" } else { " more" }, if rest.len() > NAMES_LISTED { ", ..." } else { "" });
        sections.push(printable(&format!("{}{more} failed: {}{etcetera}", rest.len(), names.join(", "))));
    }
    let skipped = report.cases.iter().filter(|case| case.verdict == Verdict::Skipped);
    let mut reasons = BTreeMap::new();
    skipped.for_each(|case| *reasons.entry(case.detail.as_ref().map_or("not run", |d| &d.message)).or_insert(0) += 1);
    sections.extend(
        reasons.iter().map(|(reason, number)| printable(&format!("{} skipped: {reason}", count(*number, "case")))),
    );
    sections
}

/// A label in the margin, and its lines beside it.
pub(super) fn field(label: &str, text: &str, style: impl Fn(&str) -> Style, most_lines: usize) -> String {
    beside(label, &indented(text, "", most_lines), style)
}

/// For text that was cut, if at all, before it went into the report.
pub(super) fn whole_field(label: &str, text: &str) -> String {
    let lines = text.lines().map(|line| printable(line).trim_end().to_owned());
    beside(label, &Vec::from_iter(lines).join("\n"), |_| Style::new())
}

fn beside(label: &str, body: &str, style: impl Fn(&str) -> Style) -> String {
    let lines = body.lines().enumerate().map(|(index, line)| {
        let style = style(line);
        format!("\n    {}  {style}{line}{style:#}", paint(DIM, format!("{:8}", if index == 0 { label } else { "" })))
    });
    lines.collect()
}

pub(super) fn case_section(case: &CaseReport, previous_log: &str) -> String {
    let heading = format!("{} {}", paint(colour(case.verdict), case.verdict), paint(BOLD, &case.name));
    heading + &case.detail.as_ref().map(|detail| evidence(detail, case.verdict, previous_log)).unwrap_or_default()
}

/// What follows a case's heading, from the same line on.
pub(super) fn evidence(detail: &CaseDetail, verdict: Verdict, previous_log: &str) -> String {
    let mut section = String::new();
    let plain = |_: &str| Style::new();
    let short = |text: String| text.lines().map(|line| cut(line, LINE_BYTES) + "\n").collect::<String>();
    if !detail.message.is_empty() {
        section += &format!(": {}", printable(&detail.message));
    }
    let log =
        if detail.log.lines().nth(1).is_some() && detail.log == previous_log { "(as above)" } else { &detail.log };
    let mut log_last = whole_field("log", log);
    if log_comes_first(verdict) {
        section += &std::mem::take(&mut log_last);
    }
    // The starting position of an explanation stands in for the drawing.
    let pictured = detail.explanation.as_ref().filter(|it| !it.frames.is_empty() && !detail.drawing.is_empty());
    section += &match (pictured, detail.drawing.as_str()) {
        (Some(explanation), _) => field("input", &picture::beside_its_grid(explanation), plain, EXPLANATION_LINES),
        (None, "") if detail.input.is_null() => String::new(),
        (None, "") => field("input", &short(show_input(&detail.input)), plain, VALUE_LINES),
        (None, drawing) => field("input", drawing, plain, usize::MAX),
    };
    let (expected, actual) = (short(show(&detail.expected)), short(show(&detail.actual)));
    if needs_diff(detail) && detail.expected_drawing.is_empty() {
        let by_sign = |line: &str| match line.chars().next() {
            Some('-') => GREEN,
            Some('+') => RED,
            _ => Style::new(),
        };
        section += &field("diff", &format!("- expected\n+ actual\n{}", detail.diff), by_sign, usize::MAX);
    } else {
        let is_wrong = verdict == Verdict::WrongAnswer && !detail.has_other_answers;
        let signed = |sign: &str, text: &str| if is_wrong { format!("{sign} {text}") } else { text.to_owned() };
        let drawn = |picture: &str| picture.lines().map(|line| format!("  {line}\n")).collect::<String>();
        let (expected, actual) = (expected + &drawn(&detail.expected_drawing), actual + &drawn(&detail.actual_drawing));
        if !detail.expected.is_null() {
            section += &field(
                if detail.has_other_answers { "example" } else { "expected" },
                &signed("-", &expected),
                |_| GREEN,
                VALUE_LINES,
            );
        }
        if !detail.actual.is_null() {
            section +=
                &field("actual", &signed("+", &actual), |_| if is_wrong { RED } else { Style::new() }, VALUE_LINES);
        }
    }
    if let Some(explanation) = detail.explanation.as_ref().filter(|_| pictured.is_none()) {
        section += &field("why", &picture::beside_its_grid(explanation), plain, EXPLANATION_LINES);
    }
    section += &log_last;
    if !detail.rerun.is_empty() {
        section += &format!("\n    {}  {}", paint(DIM, "rerun   "), printable(&detail.rerun));
    }
    section
}

pub(super) fn conclusion(report: &Report) -> String {
    let verdict = paint(colour(report.verdict), format!("{} ({})", report.verdict.in_words(), report.verdict));
    if report.score.is_none() {
        return format!("{verdict}: not graded. The fault is the judge's, not the submission's.");
    }
    let bound = if report.score_is_lower_bound { "at least " } else { "" };
    let score = paint(BOLD, format!("score {bound}{}", points(report.score, report.max_score)));
    let passed = report.cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
    format!("{verdict}: {score}, {passed} of {} passed", count(report.cases.len(), "case"))
}
