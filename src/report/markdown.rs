//! Markdown, short enough for a comment or a step summary. Whatever a student wrote is inside a code block.

use super::feedback::{self, Part};
use super::values::points;
use crate::model::Verdict;
use crate::model::class::{Header, Student};
use crate::model::report::Report;
use crate::model::text::{count, cut, printable};

const FAILURES_SHOWN: usize = 5;
const NAMES_LISTED: usize = 50;
const GROUPS_LISTED: usize = 200;

/// For the problem's own names.
fn inline(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(&cut(text, 200)).chars() {
        escaped.extend("\\`*_[]<>|&~$#!@:".contains(character).then_some('\\'));
        escaped.push(if character == '\n' { ' ' } else { character });
    }
    escaped
}

/// The fence is longer than any that the text could close.
fn block(text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}text\n{}\n{fence}", text.trim_end())
}

fn group_table(report: &Report) -> String {
    let mut table = String::from("| Group | Verdict | Passed | Points |\n|---|---|--:|--:|");
    for group in report.groups.iter().take(GROUPS_LISTED) {
        let cases = report.cases.iter().filter(|case| case.group == group.name);
        let passed = cases.clone().filter(|case| case.verdict == Verdict::Accepted).count();
        let name = inline(&group.name) + if group.hidden { " (hidden)" } else { "" };
        let points = points(group.score, group.max_score);
        table += &format!("\n| {name} | {} | {passed} / {} | {points} |", group.verdict, cases.count());
    }
    match report.groups.len().saturating_sub(GROUPS_LISTED) {
        0 => table,
        rest => format!("{table}\n\n{} left out.", count(rest, "group")),
    }
}

fn failures(report: &Report) -> Vec<String> {
    let failed = feedback::failures(report);
    let detailed = failed.iter().take(FAILURES_SHOWN).filter(|case| case.detail.is_some()).count();
    let (shown, rest) = failed.split_at(detailed);
    let mut sections: Vec<_> = shown.iter().map(|case| block(&feedback::case(case))).collect();
    if !rest.is_empty() {
        let names = rest.iter().take(NAMES_LISTED).map(|case| format!("{} ({})", inline(&case.name), case.verdict));
        let (more, etcetera) =
            (if shown.is_empty() { "" } else { " more" }, if rest.len() > NAMES_LISTED { ", ..." } else { "" });
        sections.push(format!("{}{more} failed: {}{etcetera}", rest.len(), names.collect::<Vec<_>>().join(", ")));
    }
    sections
}

pub fn render(report: &Report) -> String {
    let mut sections =
        vec![format!("## {}", inline(&report.problem.title)), format!("**{}**", feedback::conclusion(report))];
    match feedback::obstacle(report) {
        Some(obstacle) => sections.push(block(&obstacle)),
        None => sections.extend([vec![group_table(report)], failures(report)].concat()),
    }
    if !report.notes.is_empty() && report.verdict != Verdict::CompileError {
        sections.extend(["Hints:".into(), block(&feedback::bounded(&report.notes.join("\n\n")))]);
    }
    let (submission, digest) = (&report.submission, &report.problem.suite_digest);
    sections.push(block(&feedback::bounded(&format!(
        "submission  {} ({} {})\nproblem     {}, from {}\nsuite       {digest}\nsandbox     {}",
        submission.path,
        submission.language,
        submission.style,
        report.problem.id,
        report.problem.source,
        report.sandbox.level
    ))));
    sections.join("\n\n") + "\n"
}

pub fn render_assignment(student: &Student, header: &Header) -> String {
    let rows = student.arithmetic(header).into_iter().map(|it| format!("| {} | {} |\n", inline(&it.label), it.amount));
    let section = |part: Part<'_>| match part.report() {
        Some(report) => format!("\n{}", render(report)),
        None => format!("\n## {}\n\n{}\n", inline(&part.assigned.problem.title), block(&part.absence())),
    };
    format!(
        "# {}\n\n| Problem | Points |\n|---|--:|\n{}{}",
        inline(&header.assignment),
        rows.collect::<String>(),
        Part::all(student, header).map(section).collect::<String>()
    )
}
