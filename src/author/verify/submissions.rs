//! Grades each known submission, and compares its verdict with its folder.

use super::Verifier;
use super::filing::{FOLDERS, TOO_SLOW, agrees, failures_of};
use super::margin::{Times, slowest_by_group};
use crate::grade::known::{ACCEPTED, Known, PYTHON_2, fix_time_limit, slowest_pass};
use crate::grade::{Grader, Options, Subject};
use crate::model::report::{CaseReport, Report};
use crate::model::text::{cut, suggest};
use crate::model::verification::{KnownResult, TimedRun, Verification};
use crate::model::{Error, Result, Verdict};
use crate::problem::Suite;

const DETAIL_BYTES: usize = 400;

/// The suite with only the cases that got one of these verdicts.
fn narrowed(suite: &Suite, report: &Report, verdicts: &[Verdict]) -> Suite {
    let kept = suite.cases.iter().zip(&report.cases).filter(|(_, result)| verdicts.contains(&result.verdict));
    Suite { cases: kept.map(|(case, _)| case.clone()).collect(), ..suite.clone() }
}

fn failures(report: &Report) -> Vec<&CaseReport> {
    report.cases.iter().filter(|case| case.verdict.is_failure()).collect()
}

fn disagreement(known: &Known, report: &Report) -> String {
    let wanted = failures_of(&known.filed).unwrap_or_default();
    let failures = failures(report);
    let got = match failures.iter().find(|case| !wanted.contains(&case.verdict)) {
        _ if report.verdict == Verdict::CompileError => {
            format!(
                "does not compile:\n{}",
                cut(format!("{}\n{}", report.compile.log, report.notes.join("\n")).trim(), DETAIL_BYTES)
            )
        }
        Some(case) => {
            let message =
                case.detail.as_ref().map(|detail| cut(&detail.message, DETAIL_BYTES)).filter(|m| !m.is_empty());
            let message = message.map(|message| format!(": {message}")).unwrap_or_default();
            let hints = report.notes.iter().map(|note| format!("\n  hint: {}", cut(note, DETAIL_BYTES)));
            format!("gets {} on {}{message}{}", case.verdict, case.name, hints.collect::<String>())
        }
        None if report.score == Some(report.max_score) && failures.is_empty() => "passes every case".to_owned(),
        None => format!("scores {} of {}", report.score.unwrap_or_default(), report.max_score),
    };
    format!("{} {got}", known.name)
}

/// Old packages have Python 2 with no `#!` line to say so, and only the compiler can tell.
fn is_python_2(report: &Report) -> bool {
    report.verdict == Verdict::CompileError && report.compile.log.contains("Missing parentheses in call to 'print'")
}

impl Verifier<'_> {
    /// A survey skips only after a timeout. Otherwise it stops at the first failure.
    fn grade(&self, suite: &Suite, subject: &Subject, is_survey: bool) -> Result<Report> {
        let time_limit = suite.lacks_time_limit.then_some(self.problem.limits.cpu);
        let options = Options { jobs: self.jobs, time_limit, fail_fast: true, ..Options::default() };
        let grader =
            Grader { problem: self.problem, suite, builder: self.builder, options: &options, on_event: self.on_event };
        let report = if is_survey { grader.survey(subject) } else { grader.grade(subject) }?;
        report.error.clone().map_or(Ok(report), |error| Err(Error::cannot_judge(error)))
    }

    pub(super) fn check_submissions(&self, suite: &mut Suite, found: &mut Verification) -> Result<()> {
        found.groups = suite
            .groups
            .iter()
            .enumerate()
            .filter(|(index, _)| suite.cases.iter().any(|case| case.group == *index))
            .map(|(_, group)| group.name.clone())
            .collect();
        let (all, mut times, mut slowest) = (Known::all(self.problem)?, Times::default(), None);
        let (accepted, others) = all.split_at(all.partition_point(|known| known.filed == ACCEPTED));
        for known in accepted {
            let report = self.check_one(known, suite, &mut times, found)?;
            slowest =
                slowest.max(report.filter(|report| report.verdict == Verdict::Accepted).and_then(|r| slowest_pass(&r)));
        }
        if suite.lacks_time_limit {
            if slowest.is_none() && !found.faults.is_empty() {
                found
                    .warnings
                    .push("the other submissions were not run, since no accepted one gives a time limit".into());
                return Ok(());
            }
            fix_time_limit(self.problem, suite, |_| Ok(slowest))?;
        }
        for known in others {
            self.check_one(known, suite, &mut times, found)?;
        }
        if times.accepted.is_empty() {
            found.warnings.push("no submission in submissions/accepted passed, so the time limit is unchecked".into());
        }
        times.summarise(suite, &self.problem.timing, found);
        Ok(())
    }

    fn check_one(
        &self,
        known: &Known,
        suite: &Suite,
        times: &mut Times,
        found: &mut Verification,
    ) -> Result<Option<Report>> {
        (self.on_step)(&known.name);
        let mut result = KnownResult { path: known.name.clone(), filed: known.filed.clone(), ..KnownResult::default() };
        let opened = match failures_of(&known.filed) {
            Some(_) => known.open(self.problem, self.builder.catalog)?,
            None => Err(format!(
                "the folder names no verdict; {}",
                suggest(&known.filed, FOLDERS[..4].iter().map(|(name, _)| *name))
            )),
        };
        let subject = match &opened {
            Ok(opened) => &opened.subject,
            Err(why) => {
                found.submissions.push(KnownResult { skipped: Some(why.clone()), ..result });
                return Ok(None);
            }
        };
        let in_known = |error: Error| error.at(format!("judging {}", known.name));
        let report = self.grade(suite, subject, true).map_err(in_known)?;
        if self.problem.package.as_ref().is_some_and(|package| package.is_legacy) && is_python_2(&report) {
            found.submissions.push(KnownResult { skipped: Some(PYTHON_2.into()), ..result });
            return Ok(None);
        }
        let is_as_filed = agrees(&known.filed, &report, self.problem);
        let slowest = slowest_by_group(&known.name, &report);
        (result.agrees, result.verdict, result.score) = (Some(is_as_filed), Some(report.verdict), report.score);
        result.groups = report.groups.iter().map(|group| group.verdict).collect();
        result.cpu_ms = slowest.iter().map(|(_, run)| run.cpu_ms).max();
        if !is_as_filed {
            found.faults.push(disagreement(known, &report));
        } else if known.filed == ACCEPTED {
            times.accepted.extend(slowest);
        } else {
            result.caught_only_by = self.only_catch(suite, subject, &report).map_err(in_known)?;
            if known.filed == TOO_SLOW {
                times.too_slow.extend(self.time_past_limit(suite, subject, known, &report).map_err(in_known)?);
            }
        }
        found.submissions.push(result);
        Ok(Some(report))
    }

    /// The one case that fails it, if every other passes.
    fn only_catch(&self, suite: &Suite, subject: &Subject, report: &Report) -> Result<Option<String>> {
        let [only] = failures(report)[..] else { return Ok(None) };
        let unrun = narrowed(suite, report, &[Verdict::Skipped]);
        let passes_rest = unrun.cases.is_empty() || self.grade(&unrun, subject, false)?.verdict == Verdict::Accepted;
        Ok((passes_rest && suite.cases.len() > 1).then(|| only.name.clone()))
    }

    /// Its slowest run when given the margin too.
    fn time_past_limit(
        &self,
        suite: &Suite,
        subject: &Subject,
        known: &Known,
        report: &Report,
    ) -> Result<Option<(String, TimedRun)>> {
        let mut longer = narrowed(suite, report, &[Verdict::TimeLimit, Verdict::Skipped]);
        longer
            .groups
            .iter_mut()
            .for_each(|group| group.limits.cpu = group.limits.cpu.mul_f64(self.problem.timing.margin));
        let slowest = slowest_by_group(&known.name, &self.grade(&longer, subject, false)?);
        Ok(slowest.into_iter().max_by_key(|(_, run)| (run.stopped, run.cpu_ms)))
    }
}
