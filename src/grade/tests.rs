//! The rules of skipping and scoring, with a fake executor in place of a program.

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use super::{CaseJudge, Options, Skipping, Suite, schedule, score};
use crate::exec::{Config, Host, Pool, Run};
use crate::jury::Jury;
use crate::model::{Cancel, Error, Result, SandboxLevel};
use crate::problem::{CaseList, Problem};
use crate::sandbox::{Breach, Execution, Launch, Origin, Status};
use crate::task;

/// Each input's first word says what to do. The right answer is always `ok`.
fn obey(launch: &Launch<'_>, runs: &AtomicUsize) -> Result<Run> {
    let is_first_run = runs.fetch_add(1, SeqCst) == 0;
    let (status, breach, answer) = match launch.stdin {
        b"slow" => (Status::Signalled(9), Some(Breach::Cpu), ""),
        b"asleep" if is_first_run => (Status::Signalled(9), Some(Breach::Wall), ""),
        b"killed" if is_first_run => (Status::Signalled(9), None, ""),
        b"starved" => (Status::Signalled(9), Some(Breach::Disturbed), ""),
        b"crash" => (Status::Exited(1), None, "ok"),
        b"wrong" => (Status::Exited(0), None, "no"),
        b"broken" => return Err(Error::cannot_judge("the machine failed")),
        _ => (Status::Exited(0), None, "ok"),
    };
    let (level, answer, (usage, denial, spilled, stdout, stderr)) =
        (SandboxLevel::None, answer.into(), Default::default());
    let execution = Execution {
        files: Default::default(),
        level,
        origin: Origin::AsAsked(launch.start),
        status,
        breach,
        usage,
        denial,
        answer,
        spilled,
        stdout,
        stderr,
    };
    Ok(Run { execution, log: String::new(), is_log_whole: false, ran_out_of_memory: false })
}

/// Grades groups `a` and `b`, whose inputs are on either side of a `|`. Any number of workers must agree.
#[track_caller]
fn assert_grade(settings: &str, inputs: &str, skipping: Skipping, wanted: &str) {
    let root = tempfile::tempdir().unwrap();
    let [problem, cases] = ["problems/p", "testcases/p"].map(|part| root.path().join(part));
    [&problem, &cases].into_iter().try_for_each(fs::create_dir_all).unwrap();
    fs::write(problem.join("problem.yaml"), format!("format: 1\ntitle: P\n{settings}")).unwrap();
    for (name, inputs) in ["a.yaml", "b.yaml"].into_iter().zip(inputs.split('|')) {
        let items = inputs.split_whitespace().map(|input| format!("\n- {{input: {input}, expected: ok}}"));
        fs::write(cases.join(name), format!("cases:{}", items.collect::<String>())).unwrap();
    }
    let (problem, cancel) = (Problem::find(problem.to_str()).unwrap(), Cancel::default());
    let (jury, list) =
        (Jury::new(&Host::new(Config::default()).into(), &problem, &[]), CaseList::of(&problem, &[], &cancel));
    let suite = Pool::new(1).work(&cancel, |worker| Suite::new(jury, list?, true, worker)).unwrap();
    let limits: Vec<_> = suite.groups().iter().map(|group| group.limits).collect();
    for workers in [1, 2, 8] {
        let (runs, task) = (
            AtomicUsize::new(0),
            task::for_program(suite.jury(), &crate::lang::Program::command(Vec::new(), Vec::new()).into(), false),
        );
        let executor = Box::new(|launch: &Launch<'_>| obey(launch, &runs));
        let (judge, options) =
            (CaseJudge { suite: &suite, task, executor, whole_log: None }, Options { skipping, ..Options::default() });
        let outcomes = Pool::new(workers).work(&cancel, |worker| schedule::run(&judge, &limits, &options, worker));
        let scores = score::of(&suite, &limits, outcomes.unwrap(), &Default::default(), &cancel);
        let verdicts: String = scores.cases.iter().map(|case| format!("{} ", case.verdict)).collect();
        assert_eq!(verdicts + &scores.score.map_or("ungraded".into(), |score| score.to_string()), wanted);
    }
}

#[test]
fn groups_skip_and_score_by_their_rules() {
    let all = "groups: [{name: a, points: 40, scoring: all}, {name: b, points: 60}]";
    assert_grade(all, "right wrong right | crash right right", Skipping::ByGroup, "AC WA SKIP RE AC AC 40");
    assert_grade(all, "right wrong right | crash right right", Skipping::Never, "AC WA AC RE AC AC 40");
    assert_grade(all, "right right | wrong right", Skipping::AfterAnyFailure, "AC AC WA SKIP 40");
    assert_grade(all, "wrong slow right | right", Skipping::AfterTimeout, "WA TLE SKIP AC 60");
}

#[test]
fn a_group_earns_nothing_until_the_one_it_requires_passes() {
    let requires = "groups: [{name: a, points: 40}, {name: b, points: 60, requires: [a]}]";
    assert_grade(requires, "right wrong | right", Skipping::ByGroup, "AC WA SKIP 20");
    assert_grade(requires, "right wrong | right", Skipping::Never, "AC WA AC 20");
}

#[test]
fn only_timeouts_in_a_row_end_a_group() {
    let (limit, inputs) = ("max_consecutive_timeouts: 2", "slow right slow slow right | right right right");
    assert_grade(limit, inputs, Skipping::ByGroup, "TLE AC TLE TLE SKIP AC AC AC 50");
}

#[test]
fn a_submission_is_given_up_on_only_if_each_leading_group_starts_at_a_limit() {
    let rule = "give_up_after: 2\ngroups: [{name: a, points: 50}, {name: b, points: 50}]";
    assert_grade(rule, "slow right | slow right", Skipping::ByGroup, "TLE SKIP TLE SKIP 0");
    assert_grade(rule, "slow broken | slow right", Skipping::ByGroup, "TLE SKIP TLE SKIP 0");
    assert_grade(rule, "slow right | slow right", Skipping::Never, "TLE AC TLE AC 50");
    assert_grade(rule, "slow slow | right slow", Skipping::ByGroup, "TLE TLE AC TLE 25");
    assert_grade(rule, "slow right | crash right", Skipping::ByGroup, "TLE AC RE AC 50");
    let requires = rule.replace("50}]", "50, requires: [a]}]");
    assert_grade(&requires, "slow right | slow right", Skipping::ByGroup, "TLE AC SKIP SKIP 25");
}

#[test]
fn the_machines_failure_is_never_a_zero() {
    assert_grade("", "right broken right | right", Skipping::ByGroup, "AC JE SKIP AC ungraded");
    assert_grade("", "starved", Skipping::ByGroup, "JE ungraded");
    assert_grade("", "asleep", Skipping::ByGroup, "AC 100");
    assert_grade("", "killed", Skipping::ByGroup, "AC 100");
}
