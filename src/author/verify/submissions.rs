//! Grades each known submission, and compares its verdict with its folder.

use super::expectations::{forbidden, unmet};
use super::filing::{FOLDERS, PARTIAL, TOO_SLOW, agrees, failures_of};
use super::margin::{Times, slowest_by_group};
use crate::engine::known::{Runnable, measure, slowest_in, unmarked_python_2, with_time_limit};
use crate::exec::Worker;
use crate::grade::{Event, Skipping, Suite};
use crate::model::report::{CaseReport, Report};
use crate::model::text::{cut, suggest};
use crate::model::verification::{KnownResult, Verification};
use crate::model::{Result, Verdict};
use crate::problem::{ACCEPTED, KnownSubmission, Problem, Scoring};

const DETAIL_BYTES: usize = 400;

/// The suite with only the cases that got one of these verdicts.
fn narrowed(suite: &Suite, report: &Report, verdicts: &[Verdict]) -> Suite {
    suite.filtered(|index, _| verdicts.contains(&report.cases[index].verdict))
}

fn failures(report: &Report) -> Vec<&CaseReport> {
    report.cases.iter().filter(|case| case.verdict.is_failure()).collect()
}

fn gets(case: &CaseReport, report: &Report) -> String {
    let message = case.detail.as_ref().map(|detail| cut(&detail.message, DETAIL_BYTES)).filter(|m| !m.is_empty());
    let message = message.map(|message| format!(": {message}")).unwrap_or_default();
    let hints = report.notes.iter().map(|note| format!("\n  hint: {}", cut(note, DETAIL_BYTES)));
    format!("gets {} on {}{message}{}", case.verdict, case.name, hints.collect::<String>())
}

/// What it did that neither its folder nor the problem's expectations allow.
fn disagreement(known: &KnownSubmission, report: &Report, problem: &Problem) -> Option<String> {
    let mut rules = problem.verify_rules.of(known);
    let by_folder = failures_of(&known.filed).filter(|_| !rules.clone().any(|rule| rule.defines(&known.filed)));
    let is_misfiled = by_folder.is_some() && !agrees(&known.filed, report, problem);
    if report.verdict == Verdict::CompileError && (is_misfiled || by_folder.is_none()) {
        let log = format!("{}\n{}", report.compile.log, report.notes.join("\n"));
        return Some(format!("does not compile:\n{}", cut(log.trim(), DETAIL_BYTES)));
    }
    let (Some(wanted), true) = (by_folder, is_misfiled) else {
        return rules
            .find_map(|rule| forbidden(rule, report).map(|case| gets(case, report)).or_else(|| unmet(rule, report)));
    };
    let failures = failures(report);
    Some(match failures.iter().find(|case| !wanted.contains(&case.verdict)) {
        Some(case) => gets(case, report),
        None if report.score == Some(report.max_score) && failures.is_empty() => "passes every case".to_owned(),
        None => format!("scores {} of {}", report.score.unwrap_or_default(), report.max_score),
    })
}

pub struct Checks<'a> {
    pub found: &'a mut Verification,
    pub times: Times,
    pub on_step: &'a dyn Fn(&str),
    pub on_event: &'a (dyn Fn(Event<'_>) + Sync),
    pub worker: &'a Worker<'a>,
}

impl Checks<'_> {
    pub fn run(mut self, mut suite: Suite) -> Result<()> {
        let has_cases = |(index, _): &(usize, _)| suite.cases().iter().any(|case| case.group == *index);
        self.found.groups =
            suite.groups().iter().enumerate().filter(has_cases).map(|(_, it)| it.name.clone()).collect();
        self.found.problem = suite.summary();
        let (mut all, mut slowest) = (KnownSubmission::all(&suite.problem().place.folder)?, None);
        // Unit tests have no answers to confirm, so it is the solver that must pass them.
        let solver = suite.problem().coursework.tests.iter().flat_map(|tests| &tests.reference).map(|source| {
            let name = source.location.below(&suite.problem().place.folder).display().to_string();
            KnownSubmission { filed: ACCEPTED.into(), name, location: source.location.clone() }
        });
        all.splice(0..0, solver);
        let is_timed = |known: &KnownSubmission| {
            suite.cases().iter().all(|it| suite.problem().verify_rules.times(known, &it.name))
        };
        let (accepted, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.filed == ACCEPTED && is_timed(it));
        for known in &accepted {
            slowest = slowest.max(self.check(known, &suite)?.and_then(|report| slowest_in(&report, known, &suite)));
        }
        if suite.problem().timing.is_derived {
            if slowest.is_none() && !self.found.faults.is_empty() {
                self.found
                    .warnings
                    .push("the other submissions were not run, since no accepted one gives a time limit".into());
                return Ok(());
            }
            suite = with_time_limit(&suite, || Ok(slowest.max(measure(&others, &suite, self.on_event, self.worker)?)))?;
            self.found.problem = suite.summary();
        }
        for known in &others {
            self.check(known, &suite)?;
        }
        if self.times.accepted.is_empty() {
            self.found
                .warnings
                .push("no submission in submissions/accepted passed, so the time limit is unchecked".into());
        }
        self.times.summarise(&suite, self.found);
        Ok(())
    }

    /// Gives its report, unless it is skipped.
    fn check(&mut self, known: &KnownSubmission, suite: &Suite) -> Result<Option<Report>> {
        (self.on_step)(&known.name);
        let mut result = KnownResult { path: known.name.clone(), filed: known.filed.clone(), ..KnownResult::default() };
        let report = self.grade(known, suite, &mut result).map_err(|error| error.at(format!("judging {}", known.name)));
        self.found.submissions.push(result);
        report
    }

    fn grade(&mut self, known: &KnownSubmission, suite: &Suite, result: &mut KnownResult) -> Result<Option<Report>> {
        let has_own_rules = suite.problem().verify_rules.of(known).any(|rule| rule.is_written);
        let opened = match has_own_rules || failures_of(&known.filed).is_some() {
            true => Runnable::open(known, suite.jury())?,
            false => Err(format!(
                "the folder names no verdict; {}",
                suggest(&known.filed, FOLDERS[..4].iter().map(|(name, _)| *name))
            )),
        };
        let Ok(runnable) = opened.map_err(|why| result.skipped = Some(why)) else { return Ok(None) };
        let skipping = match known.filed.as_str() {
            _ if has_own_rules => Skipping::Never,
            // Only its score matters, which no skipped case could change.
            PARTIAL if suite.groups().iter().all(|it| it.share.is_zero() || it.scoring != Scoring::Each) => {
                Skipping::ByGroup
            }
            _ => Skipping::AfterTimeout,
        };
        let report = runnable.grade(suite, skipping, self.on_event, self.worker)?;
        result.skipped = unmarked_python_2(&report).filter(|_| suite.problem().verify_rules.may_hold_python_2);
        if result.skipped.is_some() {
            return Ok(None);
        }
        let disagreement = disagreement(known, &report, suite.problem());
        let is_as_filed = disagreement.is_none();
        let slowest = slowest_by_group(&known.name, &report);
        (result.agrees, result.verdict, result.score) = (Some(is_as_filed), Some(report.verdict), report.score);
        result.groups = report.groups.iter().map(|group| group.verdict).collect();
        result.cpu_ms = slowest.iter().map(|(_, run)| run.cpu_ms).max();
        let again = |suite: &Suite| runnable.grade(suite, Skipping::AfterAnyFailure, self.on_event, self.worker);
        if let Some(what) = disagreement {
            self.found.faults.push(format!("{} {what}", known.name));
        } else if known.filed == ACCEPTED {
            self.times.accepted.extend(slowest);
        } else if let [only] = failures(&report)[..] {
            let unrun = narrowed(suite, &report, &[Verdict::Skipped]);
            let passes_rest = unrun.cases().is_empty() || again(&unrun)?.verdict == Verdict::Accepted;
            result.caught_only_by = (passes_rest && suite.cases().len() > 1).then(|| only.name.clone());
        }
        if is_as_filed && known.filed == TOO_SLOW {
            // It must be too slow even with the margin added to each limit.
            let longer = narrowed(suite, &report, &[Verdict::TimeLimit, Verdict::Skipped]);
            let longer = longer.with_time_limits(|limit| limit.mul_f64(suite.problem().timing.margin), "with margin");
            let slowest = slowest_by_group(&known.name, &again(&longer)?);
            self.times.too_slow.extend(slowest.into_iter().max_by_key(|(_, run)| (run.stopped, run.cpu_ms)));
        }
        Ok(Some(report))
    }
}
