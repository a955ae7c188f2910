//! A report in the shape that the templates walk: figures worded, shares worked out, long sources cut.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::comparison::{self, Folded};
use crate::model::report::{CaseDetail, CaseReport, GroupReport, Report, SourceFile};
use crate::model::stress::{StressReport, StressResult};
use crate::model::text::{count, cut};
use crate::model::{Explanation, Score, Verdict};
use crate::report::stress;
use crate::report::values::{log_comes_first, milliseconds, points, show, show_input};

const SOURCE_BYTES: usize = 256 << 10;
const MOST_SOURCES: usize = 40;
const FAILURES_OPENED: usize = 3;

pub fn verdict(verdict: Verdict) -> Json {
    let tone = match verdict {
        Verdict::Accepted => "good",
        Verdict::Skipped => "idle",
        Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::CompileError => "bad",
        _ => "over",
    };
    json!({"code": verdict, "words": verdict.in_words(), "tone": tone})
}

fn percent(part: f64, whole: f64) -> u64 {
    if whole > 0.0 { (100.0 * part / whole).clamp(0.0, 100.0) as u64 } else { 0 }
}

pub fn share(score: Option<Score>, max_score: Score) -> u64 {
    percent(score.unwrap_or_default().as_f64(), max_score.as_f64())
}

/// The most time and memory that any of these runs took, against the limits.
fn usage<'a>(runs: impl Iterator<Item = &'a CaseDetail> + Clone, time_limit_ms: u64, memory_limit_kib: u64) -> Json {
    let (cpu, memory) = (runs.clone().map(|run| run.cpu_ms).max(), runs.map(|run| run.memory_kib).max());
    let Some((cpu, memory)) = cpu.zip(memory) else { return Json::Null };
    let mib = |kib: u64| format!("{} MiB", kib.div_ceil(1024));
    json!({
        "time": {
            "used": format!("{}", milliseconds(cpu)),
            "limit": milliseconds(time_limit_ms).to_string(),
            "percent": percent(cpu as f64, time_limit_ms as f64),
        },
        "memory": {
            "used": format!("{}", mib(memory)),
            "limit": mib(memory_limit_kib),
            "percent": percent(memory as f64, memory_limit_kib as f64),
        },
    })
}

fn run_of(case: &CaseReport) -> Option<&CaseDetail> {
    case.detail.as_ref().filter(|_| case.verdict == Verdict::Accepted || case.verdict.is_failed_run())
}

fn explanation(explanation: &Explanation) -> Json {
    json!({"text": explanation.text, "frames": explanation.frames, "start": explanation.frames.first().map(|it| it.tiles())})
}

fn detail(detail: &CaseDetail, verdict: Verdict) -> Json {
    let is_pictured = detail.explanation.as_ref().is_some_and(|it| !it.frames.is_empty());
    json!({
        "message": detail.message,
        "input": (!detail.input.is_null()).then(|| Folded::of(show_input(&detail.input).trim_end())),
        "drawing": if is_pictured { "" } else { &detail.drawing },
        "rows": comparison::rows(detail, verdict),
        "pictures": comparison::pictures(detail),
        "has_other_answers": detail.has_other_answers,
        "log": detail.log,
        "log_comes_first": log_comes_first(verdict),
        "explanation": detail.explanation.as_ref().map(explanation),
        "rerun": detail.rerun,
        "stress": detail.stress,
    })
}

pub fn sources(files: &[SourceFile]) -> Json {
    let mut room = SOURCE_BYTES;
    let file = |file: &SourceFile| {
        let text = (room > 0).then(|| cut(&file.text, room))?;
        room = room.saturating_sub(text.len());
        Some(json!({"name": file.name, "lines": text.lines().collect::<Vec<_>>()}))
    };
    let shown: Vec<Json> = files.iter().take(MOST_SOURCES).map_while(file).collect();
    let left_out = Some(files.len() - shown.len()).filter(|rest| *rest > 0).map(|rest| count(rest, "more file"));
    json!({"files": shown, "left_out": left_out})
}

fn group(group: &GroupReport, cases: &[CaseReport]) -> Json {
    let own = cases.iter().filter(|case| case.group == group.name);
    json!({
        "name": group.name,
        "hidden": group.hidden,
        "skip_reason": group.skip_reason.as_deref().or(group.reason_among(cases)),
        "verdict": verdict(group.verdict),
        "passed": own.clone().filter(|case| case.verdict == Verdict::Accepted).count(),
        "cases": own.clone().count(),
        "points": points(group.score, group.max_score),
        "usage": usage(own.filter_map(run_of), group.time_limit_ms, group.memory_limit_kib),
    })
}

/// What went wrong, in a few lines for the top of the page.
fn first_failure(report: &Report) -> Option<Json> {
    const LOG_LINES: usize = 8;
    const ANSWER_BYTES: usize = 80;
    let mut failures = report.cases.iter().filter(|case| case.verdict.is_failed_run());
    let (case, detail) = failures.find_map(|case| Some((case, case.detail.as_ref()?)))?;
    let lines: Vec<_> =
        detail.log.lines().filter(|_| log_comes_first(case.verdict) || detail.input.is_null()).collect();
    // Python names the error last, and most others name it first.
    let log = match lines.len().checked_sub(LOG_LINES + 1) {
        Some(1..) => [&lines[..LOG_LINES / 4], &["..."], &lines[lines.len() - LOG_LINES * 3 / 4..]].concat(),
        _ => lines,
    };
    // Two plain values need no message where they stand side by side, but here they do not.
    let message = if detail.message.is_empty() && case.verdict == Verdict::WrongAnswer && !detail.has_other_answers {
        let [expected, actual] =
            [&detail.expected, &detail.actual].map(|answer| cut(show(answer).trim_end(), ANSWER_BYTES));
        format!("expected {expected}, got {actual}")
    } else {
        detail.message.clone()
    };
    Some(json!({"name": case.name, "verdict": verdict(case.verdict), "message": message, "log": log.join("\n")}))
}

pub fn of_run(report: &Report) -> Json {
    let mut opened = 0;
    let case = |case: &CaseReport| {
        let limits = report.groups.iter().find(|group| group.name == case.group);
        let is_telling = case.verdict.is_failed_run() && case.detail.is_some();
        opened += usize::from(is_telling);
        json!({
            "name": case.name,
            "group": case.group,
            "hidden": case.hidden,
            "verdict": verdict(case.verdict),
            "points": points(case.score, case.max_score),
            "open": (is_telling && opened <= FAILURES_OPENED) || report.cases.len() == 1,
            "usage": limits.map(|it| usage(run_of(case).into_iter(), it.time_limit_ms, it.memory_limit_kib)),
            "detail": case.detail.as_ref().map(|it| detail(it, case.verdict)),
        })
    };
    let mut tally = BTreeMap::new();
    report.cases.iter().for_each(|case| *tally.entry(case.verdict).or_insert(0) += 1);
    json!({
        "problem": report.problem,
        "submission": report.submission,
        "sandbox": report.sandbox.level,
        "verdict": verdict(report.verdict),
        "score": report.score.map(|score| score.to_string()),
        "max_score": report.max_score.to_string(),
        "percent": share(report.score, report.max_score),
        "is_lower_bound": report.score_is_lower_bound,
        "passed": format!("{} of {}", tally.get(&Verdict::Accepted).unwrap_or(&0), count(report.cases.len(), "case")),
        "failed": report.cases.iter().filter(|case| case.verdict.is_failure()).count(),
        "tally": tally.iter().map(|(kind, cases)| json!({"verdict": verdict(*kind), "cases": cases})).collect::<Json>(),
        "error": report.error,
        "first_failure": first_failure(report),
        "compile": report.compile,
        "notes": report.notes,
        "groups": report.groups.iter().map(|it| group(it, &report.cases)).collect::<Json>(),
        "cases": report.cases.iter().map(case).collect::<Json>(),
        "sources": sources(&report.submission.sources),
    })
}

pub fn of_stress(report: &StressReport) -> Json {
    let result = |result: &StressResult| {
        let found = result.counterexample.as_ref();
        json!({
            "name": result.submission,
            "verdict": verdict(stress::verdict(result)),
            "standing": stress::standing(result),
            "history": found.map(|found| stress::history(result, found)),
            "detail": found.map(|found| detail(&found.detail, found.verdict)),
            "trouble": result.error.as_ref().or((!result.compile.ok).then_some(&result.compile.log)),
            "notes": Vec::from_iter(result.notes.iter().cloned().chain(stress::unchecked(&report.unchecked_constraints, found.is_some()))),
            "sources": (report.results.len() == 1).then(|| sources(&result.sources)),
        })
    };
    json!({
        "problem": report.problem,
        "sandbox": report.sandbox.level,
        "conclusion": stress::conclusion(report),
        "saved": report.saved.as_ref().map(|it| json!({"words": stress::what_was_saved(it), "command": it.command})),
        "results": report.results.iter().map(result).collect::<Json>(),
    })
}
