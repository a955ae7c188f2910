//! One failure of one student, cut short enough to keep for a whole class.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value as Json;

use super::Verdict;
use super::report::{CaseReport, Report};
use super::text::cut;

const LONGEST: usize = 400;

#[derive(Clone)]
pub struct Failure {
    pub student: String,
    /// `None` for a compile error.
    pub case: Option<usize>,
    pub verdict: Verdict,
    pub input: Json,
    pub expected: Json,
    pub actual: Json,
    /// The judge's own words.
    pub message: String,
    /// The line in which the compiler or the runtime names the error, if there is one.
    pub error: String,
}

fn short(value: &Json) -> Json {
    match value {
        Json::String(text) => cut(text, LONGEST).into(),
        _ => {
            Some(value.to_string()).filter(|it| it.len() > LONGEST).map_or(value.clone(), |it| cut(&it, LONGEST).into())
        }
    }
}

/// Frames of a traceback are indented, and quoted source is too.
fn error_lines(log: &str) -> impl DoubleEndedIterator<Item = &str> {
    static ERROR: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^\S.*(error|exception|panic|assert|terminate)|^(error|exception|panic|assert)").expect("valid")
    });
    log.lines().filter(|line| ERROR.is_match(line))
}

impl Failure {
    pub fn of_case(student: &str, index: usize, case: &CaseReport) -> Option<Self> {
        let detail = case.detail.as_ref().filter(|_| case.verdict.is_failed_run())?;
        let error = error_lines(&detail.log).next_back().filter(|_| case.verdict == Verdict::RuntimeError);
        Some(Self {
            student: student.into(),
            case: Some(index),
            verdict: case.verdict,
            input: short(&detail.input),
            expected: short(&detail.expected),
            actual: short(&detail.actual),
            message: cut(&detail.message, LONGEST),
            error: cut(error.unwrap_or_default(), LONGEST),
        })
    }

    /// The compile error, or else the failed case with the shortest input.
    pub fn smallest(student: &str, report: &Report) -> Option<Self> {
        if report.verdict == Verdict::CompileError {
            let log = &report.compile.log;
            return Some(Self {
                student: student.into(),
                case: None,
                verdict: report.verdict,
                input: Json::Null,
                expected: Json::Null,
                actual: Json::Null,
                message: String::new(),
                error: cut(error_lines(log).next().or(log.lines().next()).unwrap_or_default(), LONGEST),
            });
        }
        let failed = report.cases.iter().enumerate().filter(|(_, case)| case.verdict.is_failed_run());
        let sized = failed.filter_map(|(index, case)| Some((case.detail.as_ref()?.input.to_string().len(), index)));
        sized.min().and_then(|(_, index)| Self::of_case(student, index, &report.cases[index]))
    }

    /// The error without the files, names and numbers in it, which differ from one student to the next.
    pub fn kind_of_error(&self) -> String {
        static PARTICULARS: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r#"^\S+:[0-9]+|'[^']*'|"[^"]*"|`[^`']*[`']|‘[^’]*’|-?[0-9]+"#).expect("valid"));
        // A second sentence is advice, such as "Did you mean".
        PARTICULARS.replace_all(self.error.split(". ").next().unwrap_or_default(), "").into_owned()
    }
}
