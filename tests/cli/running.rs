//! `judge run`: choosing cases, skipping, scoring and exit codes.

use libtest_mimic::Trial;
use serde_json::json;

use crate::support::{Finished, Folder, known, trials, verdicts};

pub fn trials() -> Vec<Trial> {
    trials![
        groups_score_by_case_or_all_or_nothing,
        skipping_is_the_same_at_any_number_of_jobs,
        fail_fast_gives_a_lower_bound,
        giving_up_gives_a_lower_bound_that_is_still_a_mark,
        card_matching_gives_up_on_endless_recursion: "node",
        other_cases_weigh_the_same_and_keep_their_groups_settings,
        an_undeclared_group_runs_for_nothing,
        choosing_cases_narrows_the_total,
        min_score_decides_the_exit_code,
        suite_order_is_group_then_file_then_position,
        text_stays_as_typed,
        the_digest_follows_the_suite,
        a_missing_compiler_is_not_a_zero,
        limit_flags_replace_the_allowance: "javac",
        a_function_must_return: "python3",
    ]
}

/// Echoes its input, and loops on "loop".
pub const ECHO: &str =
    "sh -c 'read -r word; while [ \"$word\" = loop ]; do :; done; echo \"$word\"; echo \"saw $word\" >&2'";

/// One case for each letter: `a` passes, `w` is wrong and `t` times out under [`ECHO`].
pub fn cases(group: &str, letters: &str) -> String {
    let case = |letter| match letter {
        'a' => "- {input: yes, expected: yes}\n",
        'w' => "- {input: wrong-input, expected: right-answer}\n",
        _ => "- {input: loop, expected: yes}\n",
    };
    format!("group: {group}\ncases:\n{}", letters.chars().map(case).collect::<String>())
}

fn two_groups() -> Folder {
    let groups = "groups:\n- {name: each, points: 10}\n- {name: all, points: 90, scoring: all, hidden: true, time: 7s}";
    let folder = Folder::workspace(groups, &cases("each", "awa"));
    folder.write("testcases/p/all.yaml", cases("all", "awa"));
    folder
}

fn groups_score_by_case_or_all_or_nothing() {
    let folder = two_groups();
    let report = folder.judge(&["run", "--cmd", ECHO, "--format", "json"]).exits(1).json();
    assert_eq!(verdicts(&report), "AC WA AC AC WA SKIP");
    assert_eq!((&report["verdict"], &report["score"], &report["max_score"]), (&json!("WA"), &json!(6.67), &json!(100)));
    assert_eq!((&report["groups"][1]["score"], &report["cases"][3]["score"]), (&json!(0), &json!(0)));
    assert_eq!(verdicts(&folder.grade(&["--cmd", ECHO, "--keep-going"])), "AC WA AC AC WA AC");

    folder.write("testcases/p/all.yaml", cases("all", "aaa"));
    assert_eq!(folder.grade(&["--cmd", ECHO])["score"], 96.67);
}

fn skipping_is_the_same_at_any_number_of_jobs() {
    let folder = Folder::workspace("max_consecutive_timeouts: 2\nlimits: {time: 150ms}", &cases("first", "tatwttaa"));
    folder.write("testcases/p/next.yaml", cases("second", "at"));
    for jobs in ["1", "2", "16"] {
        let report = folder.grade(&["--cmd", ECHO, "-j", jobs]);
        assert_eq!(verdicts(&report), "TLE AC TLE WA TLE TLE SKIP SKIP AC TLE", "-j {jobs}");
        assert_eq!((&report["score"], &report["max_score"]), (&json!(20), &json!(100)));
    }
    assert_eq!(folder.grade(&["--cmd", ECHO, "--keep-going"])["score"], 40);
    folder.write("problems/p/problem.yaml", "format: 1\ntitle: No rule\nlimits: {time: 150ms}");
    assert_eq!(folder.grade(&["--cmd", ECHO])["score"], 40);
}

fn fail_fast_gives_a_lower_bound() {
    let folder = Folder::workspace("", &cases("only", "awaw"));
    assert_eq!(verdicts(&folder.grade(&["--cmd", ECHO, "--fail-fast", "-j", "4"])), "AC WA SKIP SKIP");
    folder.judge(&["run", "--cmd", ECHO, "--fail-fast"]).exits(1).says(&["score at least 25 / 100"]);
}

fn giving_up_gives_a_lower_bound_that_is_still_a_mark() {
    let groups = "limits: {time: 150ms}\ngroups: [{name: first, points: 50}, {name: second, points: 50}]";
    let folder = Folder::workspace(&format!("give_up_after: 2\n{groups}"), &cases("first", "ta"));
    folder.write("testcases/p/next.yaml", cases("second", "ta"));
    for jobs in ["1", "16"] {
        let report = folder.grade(&["--cmd", ECHO, "-j", jobs, "-o", "run.json"]);
        assert_eq!(verdicts(&report), "TLE SKIP TLE SKIP");
        assert_eq!([&report["score_is_lower_bound"], &report["gave_up"]], [true, true]);
    }
    assert!(folder.judge(&["report", "run.json", "--format", "csv"]).exits(0).stdout.contains("graded"));
    for (flags, score) in [(&["--keep-going"][..], 50), (&["--group", "second"], 25)] {
        let report = folder.grade(&[&["--cmd", ECHO], flags].concat());
        assert_eq!((&report["score"], &report["score_is_lower_bound"]), (&json!(score), &json!(false)));
    }
    folder.write("problems/p/problem.yaml", format!("format: 1\ntitle: P\ngive_up_after: 3\n{groups}"));
    folder.judge(&["run", "--cmd", ECHO]).exits(2).says(&["problem.yaml:3", "`groups`"]);
}

fn card_matching_gives_up_on_endless_recursion() {
    let folder = Folder::with(&[("a.js", "function solution(b, r, c) { return 1 + solution(b, r, c); }")]);
    let report = folder.grade(&["a.js"]);
    let run = report["cases"].as_array().unwrap().iter().filter(|case| case["verdict"] != "SKIP");
    assert_eq!(run.map(|case| &case["name"]).collect::<Vec<_>>(), ["sample-1", "small-01"]);
    assert_eq!(report["score_is_lower_bound"], true);
}

fn other_cases_weigh_the_same_and_keep_their_groups_settings() {
    let folder = two_groups();
    folder.write("extra/deep/one.YML", cases("all", "wa"));
    folder.write("two.yaml", cases("new", "aa"));
    let finished = folder.judge(&["run", "--cmd", ECHO, "--cases", "extra", "--cases", "two.yaml", "--format", "json"]);
    let report = finished.json();
    assert_eq!(
        (verdicts(&report).as_str(), &report["score"], finished.stderr.as_str()),
        ("WA AC AC AC", &json!(75), "")
    );
    assert_eq!((&report["cases"][0]["hidden"], &report["groups"][0]["time_limit_ms"]), (&json!(true), &json!(7000)));
}

fn an_undeclared_group_runs_for_nothing() {
    let folder = Folder::workspace("groups: [{name: real, points: 100}]", &cases("real", "a"));
    folder.write("testcases/p/a.yaml", cases("stray", "w"));
    let report =
        folder.judge(&["run", "--cmd", ECHO, "--format", "json"]).exits(1).says(&["`stray` is not declared"]).json();
    assert_eq!((verdicts(&report).as_str(), &report["score"]), ("AC WA", &json!(100)));
}

fn choosing_cases_narrows_the_total() {
    let folder = two_groups();
    let report = folder.grade(&["--cmd", ECHO, "--group", "each"]);
    assert_eq!((verdicts(&report).as_str(), &report["max_score"]), ("AC WA AC", &json!(10)));
    folder.judge(&["run", "--cmd", ECHO, "--case", "main-3"]).exits(0).says(&["saw yes"]);
    folder.judge(&["run", "--cmd", ECHO, "--case", "mian-3"]).exits(2).says(&["did you mean `main-3`"]);
    folder.judge(&["run", "--cmd", ECHO, "--group", "each", "--min-score", "1"]).exits(2);
}

fn min_score_decides_the_exit_code() {
    let folder = two_groups();
    folder.judge(&["run", "--cmd", ECHO, "--min-score", "6.67"]).exits(0);
    folder.judge(&["run", "--cmd", ECHO, "--min-score", "6.68"]).exits(1);
}

fn suite_order_is_group_then_file_then_position() {
    let folder = Folder::workspace("groups: [{name: z, points: 1}, {name: a, points: 1}]", &cases("z", "aa"));
    folder.write("testcases/p/a.yaml", cases("a", "a"));
    folder.write("testcases/p/b.yaml", cases("z", "a"));
    let report = folder.grade(&["--cmd", ECHO]);
    let names: Vec<_> = report["cases"].as_array().unwrap().iter().map(|case| case["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["b-1", "main-1", "main-2", "a-1"]);
}

fn text_stays_as_typed() {
    let typed = "cases:\n- {input: 007, expected: '007'}\n- {input: '1.10', expected: 1.10}\n- {input: NO, expected: 'NO'}\n- {input: '', expected: ''}\n- {input: 7, expected: 007}";
    assert_eq!(verdicts(&Folder::workspace("checker: exact", typed).grade(&["--cmd", "cat"])), "AC AC AC AC WA");
}

fn the_digest_follows_the_suite() {
    let digest = |settings, cases: &str| {
        Folder::workspace(settings, cases).grade(&["--cmd", "cat"])["problem"]["suite_digest"].clone()
    };
    let plain = digest("", &cases("g", "aa"));
    assert_eq!(plain, digest("# a comment", &cases("g", "aa").replace('\n', "\r\n")));
    assert_ne!(plain, digest("", &cases("g", "aw")));
    assert_ne!(plain, digest("limits: {time: 3s}", &cases("g", "aa")));
}

fn a_missing_compiler_is_not_a_zero() {
    let folder = Folder::new();
    let mut command =
        folder.command(&["run", &known("accepted/Solution.java"), "--format", "json", "--min-score", "0"]);
    let report = Finished::of(command.env("PATH", folder.root())).exits(3).says(&["`javac`", "apt install"]).json();
    assert_eq!((&report["verdict"], &report["score"]), (&json!("JE"), &json!(null)));
    assert_eq!(report["submission"]["language"], "java");
}

fn limit_flags_replace_the_allowance() {
    let limits = |flags: &[&str]| {
        let report =
            Folder::new().grade(&[&[known("accepted/Solution.java").as_str(), "--case", "sample-1"], flags].concat());
        [&report["groups"][0]["time_limit_ms"], &report["groups"][0]["memory_limit_kib"]].map(|n| n.as_u64().unwrap())
    };
    assert_eq!(limits(&[]), [3000, 640 << 10]);
    assert_eq!(limits(&["--time-limit", "1.5s", "--memory-limit", "256MiB"]), [1500, 256 << 10]);
}

fn a_function_must_return() {
    let folder = Folder::with(&[("a.py", "import sys\ndef solution(board, r, c):\n    print(14)\n    sys.exit(0)")]);
    let report = folder.grade(&["a.py", "--group", "samples"]);
    assert_eq!(verdicts(&report), "RE RE");
    assert!(report["cases"][0]["message"].as_str().unwrap().contains("before the function returned"));
}
