//! How groups score, and groups that require others.

use libtest_mimic::Trial;
use serde_json::json;

use crate::checkers::checked_by;
use crate::support::{Folder, trials, verdicts};

const CHAIN: &str = "groups:
  - {name: main, points: 10}
  - {name: next, points: 20, requires: [main]}
  - {name: last, points: 30, requires: [next]}
  - {name: free, points: 40}";

pub fn trials() -> Vec<Trial> {
    trials![
        a_failed_requirement_skips_the_same_cases_at_any_number_of_jobs,
        a_requirement_binds_the_score_even_when_nothing_is_skipped,
        a_requirement_must_come_earlier,
        partial_scores_meet_each_rule: "python3",
    ]
}

/// Each input is a shell script. The first group's is slow, so that with several jobs the others end before it.
fn chain(settings: &str, first: &str) -> Folder {
    let folder = Folder::workspace(settings, &format!("cases: [{{input: 'sleep 0.3; echo {first}', expected: ok}}]"));
    for group in ["next", "last", "free"] {
        folder.write(&format!("testcases/p/{group}.yaml"), "cases: [{input: echo ok, expected: ok}]");
    }
    folder
}

fn a_failed_requirement_skips_the_same_cases_at_any_number_of_jobs() {
    assert_eq!(chain(CHAIN, "ok").grade(&["--cmd", "sh"])["score"], 100);
    for jobs in ["1", "4"] {
        let report = chain(CHAIN, "no").grade(&["--cmd", "sh", "-j", jobs]);
        assert_eq!((verdicts(&report).as_str(), &report["score"]), ("WA SKIP SKIP AC", &json!(40)));
        assert_eq!(report["cases"][2]["message"], "not run until next passes");
    }
}

fn a_requirement_binds_the_score_even_when_nothing_is_skipped() {
    let report = chain(CHAIN, "no").grade(&["--cmd", "sh", "--keep-going"]);
    assert_eq!((verdicts(&report).as_str(), &report["score"]), ("WA AC AC AC", &json!(40)));
    let unbound = chain(&CHAIN.replace(", requires: [main]", ""), "no").grade(&["--cmd", "sh"]);
    assert_eq!(unbound["score"], 90);
    assert_ne!(unbound["problem"]["suite_digest"], report["problem"]["suite_digest"]);
    assert_eq!(chain(CHAIN, "no").grade(&["--cmd", "sh", "--group", "last"])["score"], 30);
}

fn a_requirement_must_come_earlier() {
    let folder = chain(&CHAIN.replace("[main]", "[last]"), "ok");
    folder.judge(&["run", "--cmd", "sh"]).exits(2).says(&["problem.yaml:5", "requires `last`"]);
}

fn partial_scores_meet_each_rule() {
    for (scoring, wanted, score) in
        [("each", "WA AC WA", 58.33), ("min", "WA AC WA", 25.0), ("all", "WA SKIP SKIP", 0.0)]
    {
        let groups = format!("groups: [{{name: main, points: 100, scoring: {scoring}}}]");
        let report =
            checked_by("testlib", &groups, &["7 points 0.5", "0 ok", "7 points 0.25"]).grade(&["--cmd", "cat"]);
        assert_eq!((verdicts(&report).as_str(), report["score"].as_f64()), (wanted, Some(score)));
    }
}
