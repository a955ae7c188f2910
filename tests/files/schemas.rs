//! The JSON Schemas fit real files, by a validator and a YAML reader that are not ours.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use libtest_mimic::Trial;
use serde_json::{Value as Json, json};

use crate::support::{Finished, Folder, known, repository, trials};

pub fn trials() -> Vec<Trial> {
    trials![
        real_problems_and_cases_fit: "/usr/bin/jsonschema" "python3",
        mistakes_do_not_fit: "/usr/bin/jsonschema",
        the_judge_and_the_schemas_know_the_same_keys,
        run_reports_fit: "/usr/bin/jsonschema" "python3",
        stress_reports_fit: "/usr/bin/jsonschema" "python3",
        class_reports_fit: "/usr/bin/jsonschema" "python3",
    ]
}

fn faults(kind: &str, files: &[PathBuf], allows_extras: bool) -> String {
    assert!(!files.is_empty());
    let folder = Folder::new();
    let schema = folder.write("schema.json", folder.judge(&["schema", kind]).exits(0).stdout);
    let mut python = Command::new("/usr/bin/python3");
    python.arg(repository("tests/files/validate.py")).arg(schema).args(files);
    Finished::of(python.envs((!allows_extras).then_some(("NO_EXTRAS", "1")))).exits(0).stdout
}

fn yaml_below(roots: &[PathBuf]) -> Vec<PathBuf> {
    let entries = roots.iter().flat_map(walkdir::WalkDir::new).map(|entry| entry.unwrap().into_path());
    entries.filter(|path| path.extension().is_some_and(|ending| ending == "yaml")).collect()
}

fn real_problems_and_cases_fit() {
    let folder = Folder::new();
    folder.judge(&["new", "first"]).exits(0);
    folder.judge(&["new", "second", "--style", "program"]).exits(0);
    folder.judge(&["gen", "-p", "first", "--count", "2"]).exits(0);
    for (kind, name) in [("problem", "problems"), ("cases", "testcases")] {
        let roots = [repository(name), folder.path(name), repository("tests/files/stored/1").join(name)];
        assert_eq!(faults(kind, &yaml_below(&roots), true), "");
    }
}

fn mistakes_do_not_fit() {
    let problems =
        ["limit: {}", "limits: {time: 2}", "limits: {memory: '256'}", "checker: token", "groups: [{name: a}]"];
    let cases = ["case: []", "cases: [{expected: 1}]", "cases: [{input: a, expcted: 1}]", "cases: [{generate: {}}]"];
    for (kind, texts) in [("problem", &problems[..]), ("cases", &cases)] {
        let (mut files, mut folders) = (Vec::new(), Vec::new());
        for text in texts {
            let (settings, cases, file) = match kind {
                "problem" => (*text, "cases: [{input: a, expected: a}]", "problems/p/problem.yaml"),
                _ => ("", *text, "testcases/p/main.yaml"),
            };
            let folder = Folder::workspace(settings, cases);
            folder.judge(&["run", "--cmd", "cat"]).exits(2);
            files.push(folder.path(file));
            folders.push(folder);
        }
        let found = faults(kind, &files, true);
        files.iter().zip(texts).for_each(|(file, text)| assert!(found.contains(file.to_str().unwrap()), "{text} fits"));
    }
}

/// The judge lists the keys that it knows when it meets one that is like none of them.
fn the_judge_and_the_schemas_know_the_same_keys() {
    for (kind, pointer, settings, cases) in [
        ("problem", "/properties", "q: 1", ""),
        ("problem", "/$defs/limits/properties", "limits: {q: 1}", ""),
        ("problem", "/$defs/group/properties", "groups: [{q: 1}]", ""),
        ("cases", "/properties", "", "q: 1"),
        ("cases", "/$defs/case/properties", "", "cases: [{q: 1}]"),
    ] {
        let folder = Folder::workspace(settings, cases);
        let refusal = folder.judge(&["run", "--cmd", "cat"]).exits(2).stderr;
        let known: BTreeSet<_> = refusal.split_once("use one of: ").unwrap().1.trim().split(", ").collect();
        let schema = folder.judge(&["schema", kind]).json();
        let described = schema.pointer(pointer).unwrap().as_object().unwrap().keys().map(String::as_str);
        assert_eq!(known, described.collect(), "schemas/{kind}.json");
    }
}

/// The schema describes every field of these reports and of the stored one, allows new ones, and misses lost ones.
fn assert_reports_fit(kind: &str, reports: &[Json]) {
    let folder = Folder::new();
    let save = |(index, report): (usize, &Json)| folder.write(&format!("{index}.json"), report.to_string());
    let mut files: Vec<_> = reports.iter().enumerate().map(save).collect();
    files.push(repository(&format!("tests/files/stored/1/{kind}.json")));
    assert_eq!(faults(kind, &files, false), "", "schemas/{kind}.json");

    let mut changed = reports[0].clone();
    changed["later"] = json!(1);
    changed["problem"]["later"] = json!(1);
    changed["problem"].as_object_mut().unwrap().remove("id");
    let found = faults(kind, &[save((0, &changed))], true);
    assert!(found.lines().count() == 1 && found.contains("'id' is a required"), "{found}");
}

fn run_reports_fit() {
    let (plain, wrong) = (Folder::new(), known("wrong_answer/nearest_card_first.py"));
    let groups = "groups: [{name: main, points: 10, hidden: true}]";
    let folder = Folder::workspace(groups, "cases: [{input: a, expected: \"a\\nb\"}, {input: b, expected: b}]");
    folder.write("work/a.py", "import sys\nprint(input(), '\\nc')\nprint('log', file=sys.stderr)");
    folder.write("broken.py", "def (");
    let no_tools = Finished::of(folder.command(&["run", "broken.py", "--format", "json"]).env("PATH", "")).json();
    let reports = [
        plain.grade(&[&wrong, "--group", "traps", "--fail-fast"]),
        plain.grade(&["--cmd", "echo 14", "--group", "samples"]),
        folder.grade(&["work"]),
        folder.grade(&["work", "--redact"]),
        folder.grade(&["broken.py"]),
        no_tools,
    ];
    assert_eq!(
        reports.each_ref().map(|report| report["verdict"].as_str().unwrap())[..5],
        ["WA", "WA", "WA", "WA", "CE"]
    );
    assert_reports_fit("run", &reports);
}

fn stress_reports_fit() {
    let folder = Folder::with(&[("broken.py", "def (")]);
    let stress = |arguments: &[&str]| {
        folder.judge(&[&["stress", "--format", "json", "--seed", "1", "--count", "2"], arguments].concat()).json()
    };
    let reports =
        [stress(&["--cmd", "echo 0", "--save"]), stress(&[&known("accepted/solution.py")]), stress(&["broken.py"])];
    let statuses = reports.each_ref().map(|report| report["results"][0]["status"].as_str().unwrap());
    assert_eq!(statuses, ["found", "nothing_found", "compile_error"]);
    assert_reports_fit("stress", &reports);
}

fn class_reports_fit() {
    let folder = Folder::workspace("", "cases: [{input: a, expected: a}]");
    for name in ["s1/a.py", "s3/a.py", "s3/b.py"] {
        folder.write(name, format!("print(input()) # {name}"));
    }
    fs::write(folder.path("roster.csv"), "id,repo,section\ns1,s1,A\ns2,,A\ns3,s3,B\n").unwrap();
    let grade = |flags: &[&str]| {
        folder.judge(&[&["grade", "roster.csv", "--format", "json", "--sandbox", "auto"], flags].concat()).json()
    };
    let reports = [grade(&[]), grade(&["--shard", "1/2", "--time-limit", "5s"])];
    assert_eq!([0, 1, 2].map(|index| &reports[0]["students"][index]["status"]), ["graded", "missing", "ambiguous"]);
    assert_reports_fit("class", &reports);
}
