//! A line for each student: for a terminal, as Markdown, and as JUnit XML.

use anstyle::{AnsiColor, Style};
use quick_junit::{TestCase, TestSuite};

use super::analysis::{head_count, in_order, mean_and_median, one_line, outcome, problems};
use crate::model::Verdict;
use crate::model::class::{Class, Row, Status};
use crate::model::text::cut;
use crate::report::junit::{self, xml_text};

const REASON_BYTES: usize = 200;

fn heading(class: &Class) -> String {
    let problem = &class.header.problem;
    let suite: String = problem.suite_digest.chars().take(12).collect();
    let before = class.header.settings.get("before").map(|time| format!(", commits before {time}")).unwrap_or_default();
    one_line(&format!("{} ({} from {}, suite {suite}{before})", problem.title, problem.id, problem.source))
}

fn conclusion(class: &Class) -> String {
    let full = class.header.max_score;
    let middle = mean_and_median(class).map(|(mean, median)| format!(" Mean {mean}, median {median}, out of {full}."));
    format!("{}.{}", head_count(class), middle.unwrap_or_default())
}

/// The score, or the status that stands in its place.
fn grade(row: &Row) -> String {
    row.student.score.map_or_else(|| row.student.status.to_string(), |score| score.to_string())
}

fn is_accepted(row: &Row, class: &Class) -> bool {
    let marks = |problem: &Class| Some(problem.rows.get(&row.student.id)?.marks.as_ref()?.verdict);
    problems(class).iter().all(|problem| marks(problem) == Some(Verdict::Accepted))
}

fn who(row: &Row) -> String {
    one_line(&format!("{} {}", row.student.id, row.student.name))
}

pub fn text(class: &Class) -> String {
    let width = class.rows.values().map(|row| who(row).chars().count()).max().unwrap_or(0).min(40);
    let line = |row: &Row| {
        let colour = match row.student.status {
            Status::Graded if is_accepted(row, class) => AnsiColor::Green,
            Status::Graded => AnsiColor::Red,
            _ => AnsiColor::Yellow,
        };
        let style = colour.on_default();
        format!("  {:width$}  {style}{:>9}{style:#}  {}\n", who(row), grade(row), cut(&outcome(row), REASON_BYTES))
    };
    let (bold, lines) = (Style::new().bold(), in_order(class).into_iter().map(line).collect::<String>());
    format!("{bold}{}{bold:#}\n\n{lines}\n{bold}{}{bold:#}\n", heading(class), conclusion(class))
}

/// A character reference is never markup.
fn escaped(text: &str) -> String {
    let character = |c: char| match c {
        '\u{fffe}' | '\u{ffff}' => "\u{fffd}".into(),
        _ if "\\`*_[]<>&|~#!$@\"'".contains(c) => format!("&#{};", u32::from(c)),
        _ => c.to_string(),
    };
    text.chars().map(character).collect()
}

pub fn markdown(class: &Class) -> String {
    let line = |row: &Row| {
        format!("| {} | {} | {} |\n", escaped(&who(row)), grade(row), escaped(&cut(&outcome(row), REASON_BYTES)))
    };
    let lines: String = in_order(class).into_iter().map(line).collect();
    let (heading, conclusion) = (escaped(&heading(class)), conclusion(class));
    format!("## {heading}\n\n{conclusion}\n\n| Student | Score | Result |\n|---|--:|---|\n{lines}")
}

pub fn junit(class: &Class) -> String {
    let problem = xml_text(&one_line(&class.header.problem.id));
    let case = |row: &Row| {
        let mut status = junit::status(match row.student.status {
            Status::Graded if is_accepted(row, class) => Verdict::Accepted,
            Status::Graded => Verdict::WrongAnswer,
            Status::Error => Verdict::JudgeError,
            Status::Missing | Status::Ambiguous => Verdict::Skipped,
        });
        let text = xml_text(&format!("{}. {}", grade(row), outcome(row)));
        status.set_description(&text);
        let mut case = TestCase::new(xml_text(&one_line(&row.student.id)), status);
        (case.classname, case.system_out) = (Some(problem[..].into()), is_accepted(row, class).then(|| text.into()));
        case
    };
    let mut suite = TestSuite::new(&problem);
    suite.add_test_cases(class.rows.values().map(case));
    junit::document(quick_junit::Report::unnamed().add_test_suite(suite))
}
