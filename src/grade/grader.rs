//! From a submission to its report.

use super::case_judge::CaseJudge;
use super::give_up::GiveUp;
use super::options::{Options, Skipping};
use super::submission::{BuiltSubmission, Subject};
use super::suite::Suite;
use super::{graders, growth, revise, schedule, score};
use crate::exec::Worker;
use crate::lang::Submission;
use crate::model::report::{RUN_SCHEMA, Report, SandboxSummary};
use crate::model::text::joined;
use crate::model::{Error, ErrorKind, Limits, Result, Verdict};
use crate::task::Outcome;

/// A failure of the judge gives a report with no score. Only bad input and cancellation are errors.
pub fn grade(suite: &Suite, subject: &Subject, options: &Options<'_>, worker: &Worker<'_>) -> Result<Report> {
    let mut built = BuiltSubmission::new(subject, suite, worker)?;
    let building = suite.usable().and_then(|()| built.build(subject, suite, options, worker));
    let limits: Vec<_> = (0..suite.groups().len()).map(|group| suite.limits(group, built.allowance)).collect();
    let judged = building.and_then(|()| judge(suite, &built, &limits, options, worker)).and_then(|judged| {
        let has_failed = judged.0.iter().any(|outcome| is_fault_of_code(outcome.verdict));
        if has_failed && !built.is_problems_own {
            confirm_solver_passes(suite, worker).map(|()| judged)
        } else {
            Ok(judged)
        }
    });
    let judged =
        judged.and_then(|(outcomes, notes)| Ok((graders::tally(suite, &outcomes, worker.cancel)?, outcomes, notes)));
    worker.cancel.check()?;
    let (tally, mut outcomes, notes, error) = match judged {
        Ok((tally, outcomes, notes)) => (tally, outcomes, notes, None),
        Err(error) if error.kind != ErrorKind::CannotJudge => return Err(error),
        Err(error) => {
            (Default::default(), same_for_all(suite, Verdict::JudgeError), Vec::new(), Some(error.to_string()))
        }
    };
    let problem = suite.problem();
    outcomes.iter_mut().for_each(|outcome| problem.qualify(outcome.verdict, &mut outcome.message));
    let first = |verdict| outcomes.iter().find(|outcome| outcome.verdict == verdict);
    let error = error.or_else(|| first(Verdict::JudgeError).map(|outcome| outcome.message.clone()));
    let gave_up = GiveUp::new(suite, &limits, options.skipping).applies(|case| outcomes.get(case));
    let has_failed_fast = options.skipping == Skipping::AfterAnyFailure && first(Verdict::Skipped).is_some();
    let score::Scores { verdict, score, max_score, groups, cases } =
        score::of(suite, &limits, outcomes, &tally, worker.cancel);
    worker.cancel.check()?;
    Ok(Report {
        schema: RUN_SCHEMA.into(),
        problem: suite.summary(),
        submission: built.summary,
        sandbox: SandboxSummary { level: built.builder.isolation.level() },
        verdict,
        score,
        max_score,
        score_is_lower_bound: gave_up || has_failed_fast,
        gave_up,
        error,
        compile: built.compile,
        notes: [problem.notes.clone(), notes, Vec::from_iter(tally.note)].concat(),
        groups,
        cases,
    })
}

fn is_fault_of_code(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
}

/// A unit test that the problem's own solver fails here, as for want of a file or a plugin, is no fault of a student's.
fn confirm_solver_passes(suite: &Suite, worker: &Worker<'_>) -> Result<()> {
    let Some(solver) = suite.problem().coursework.tests.as_ref().and_then(|tests| tests.reference.as_ref()) else {
        return Ok(());
    };
    let (cache, names) = (suite.jury().host.cache()?, joined(suite.cases().iter().map(|case| &case.name), "\n"));
    let tools =
        suite.jury().tests()?.map(|tests| tests.language.toolchain()).transpose()?.map(|it| it.fingerprints.concat());
    let key = [suite.summary().suite_digest, solver.fingerprint.clone(), names, tools.unwrap_or_default()];
    let passes = || {
        let subject = Subject::Source(Submission::open(solver.location.path())?);
        let mut built = BuiltSubmission { is_problems_own: true, ..BuiltSubmission::new(&subject, suite, worker)? };
        built.build(&subject, suite, &Options::default(), worker)?;
        let limits: Vec<_> = (0..suite.groups().len()).map(|group| suite.limits(group, built.allowance)).collect();
        let (outcomes, _) = judge(suite, &built, &limits, &Options::default(), worker)?;
        match outcomes.iter().zip(suite.cases()).find(|(outcome, _)| is_fault_of_code(outcome.verdict)) {
            Some((outcome, case)) => {
                Err(Error::cannot_judge(format!("{} fails {}: {}", solver.name, case.name, outcome.message))
                    .fix("run `judge verify`, and correct the tests or the solver"))
            }
            None => Ok(Vec::new()),
        }
    };
    cache.get_or_compute(&key.each_ref().map(String::as_bytes), passes).map(drop)
}

fn same_for_all(suite: &Suite, verdict: Verdict) -> Vec<Outcome> {
    vec![Outcome::unrun(verdict, String::new()); suite.cases().len()]
}

/// Gives each case's outcome, and advice about the submission as a whole.
fn judge(
    suite: &Suite,
    built: &BuiltSubmission,
    limits: &[Limits],
    options: &Options<'_>,
    worker: &Worker<'_>,
) -> Result<(Vec<Outcome>, Vec<String>)> {
    let Some(program) = &built.program else {
        return Ok((same_for_all(suite, Verdict::CompileError), built.notes.clone()));
    };
    let isolation = &built.builder.isolation;
    let judge = CaseJudge::new(suite, program, isolation, options.fresh)
        .with_tests(program, built.hidden_tests.as_ref(), isolation, options.fresh)
        .with_whole_logs(options.full_log);
    let outcomes = schedule::run(&judge, limits, options, worker)?;
    let outcomes = revise::revise(outcomes, suite, built, limits)?;

    let has = |verdict| outcomes.iter().any(|outcome| outcome.verdict == verdict);
    if outcomes.iter().any(|outcome| outcome.verdict != Verdict::Accepted) {
        program.confirm_intact()?;
        built.hidden_tests.iter().flatten().try_for_each(|program| program.confirm_intact())?;
    }
    if has(Verdict::RuntimeError) && !has(Verdict::Accepted) && !has(Verdict::WrongAnswer) {
        built.check_runtime(limits[suite.cases()[0].group])?;
        suite.jury().tests()?.map_or(Ok(()), |tests| tests.confirm_runs(&built.builder))?;
    }
    // A hint can quote the log, and a hidden case's log can quote its input.
    let visible = outcomes.iter().zip(suite.cases()).filter(|(_, case)| !suite.groups()[case.group].hidden);
    let visible = visible.map(|(outcome, _)| outcome);
    let crash = visible.clone().find(|outcome| outcome.verdict == Verdict::RuntimeError);
    let mut notes = crash.map(|crash| built.hints(&crash.log)).unwrap_or_default();
    notes.extend(visible.filter_map(|outcome| outcome.hint).take(1).map(Into::into));
    notes.extend(growth::hint(suite, &outcomes, worker.cancel));
    if outcomes.iter().any(|outcome| outcome.verdict.is_failed_run()) {
        notes.extend(
            built.notes.iter().chain(built.note_if_all_fail.iter().filter(|_| !has(Verdict::Accepted))).cloned(),
        );
    }
    Ok((outcomes, notes))
}
