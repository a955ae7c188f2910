//! Input past a stated limit is refused with its cause, under a cap on the judge's memory and CPU time.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::symlink;
use std::process::Command;

use libtest_mimic::Trial;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Finished, Folder, JUDGE, trials};

pub fn trials() -> Vec<Trial> {
    trials![file_size, nesting, aliases, values, cases_and_groups, names, a_loop_of_folders, archives]
}

/// With 512 MiB of data and 20 s of CPU time. Past either, a signal ends it and there is no exit code.
fn capped(folder: &Folder, arguments: &[&str]) -> Finished {
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -d 524288 && ulimit -t 20 && exec "$@""#, "sh", JUDGE]).args(arguments);
    Finished::of(command.current_dir(folder.root()).env("JUDGE_CACHE_DIR", folder.path("cache")))
}

#[track_caller]
fn assert_refused(folder: &Folder, arguments: &[&str], pieces: &[&str]) {
    let finished = capped(folder, arguments).exits(2).says(pieces).says(&["fix: "]);
    assert!(finished.stderr.len() < 2000, "the message has {} bytes", finished.stderr.len());
}

const RUN: &[&str] = &["run", "--cmd", "cat"];
const ONE_CASE: &str = "cases: [{input: a, expected: a}]\n";

#[track_caller]
fn assert_cases_refused(cases: &str, cause: &str) {
    assert_refused(&Folder::workspace("", cases), RUN, &["main.yaml:", cause]);
}

fn file_size() {
    for (name, arguments, mib) in [
        ("problems/p/problem.yaml", RUN, 256),
        ("testcases/p/main.yaml", RUN, 256),
        ("roster.csv", &["grade", "roster.csv", "--sandbox", "off"], 32),
    ] {
        let folder = Folder::workspace("", ONE_CASE);
        File::create(folder.path(name)).unwrap().set_len((mib << 20) + 1).unwrap();
        assert_refused(&folder, arguments, &[name, &format!("larger than {mib} MiB")]);
    }
}

fn nesting() {
    let nested = |depth| format!("{ONE_CASE}x-a: {}{}", "[".repeat(depth), "]".repeat(depth));
    Folder::workspace("", &nested(64)).judge(RUN).exits(0);
    assert_cases_refused(&nested(65), "more than 64 deep");
    assert_cases_refused(&nested(1_000_000), "more than 64 deep");
    assert_cases_refused(&"- ".repeat(1_000_000), "more than 64 deep");
    let (open, close) = ("[".repeat(60), "]".repeat(60));
    let chain: String = (1..600).map(|n| format!("x-{n}: &a{n} {open}*a{}{close}\n", n - 1)).collect();
    assert_cases_refused(&format!("{ONE_CASE}x-0: &a0 x\n{chain}"), "more than 64 deep");
}

fn aliases() {
    for link in ["[*a, *a, *a, *a]", "{<<: [*a, *a], b: *a, c: *a}"] {
        let levels = (1..40).map(|n| format!("x-{n}: &a{n} {}\n", link.replace("*a", &format!("*a{}", n - 1))));
        assert_cases_refused(&format!("x-0: &a0 {{k: v}}\n{}", levels.collect::<String>()), "more than 512 MiB");
    }
    let wide = format!("x-a: &a {}\ncases:\n{}", "a".repeat(1 << 20), "- {input: *a, expected: a}\n".repeat(600));
    assert_cases_refused(&wide, "more than 512 MiB");
}

fn values() {
    assert_cases_refused(&format!("[{}]", "0,".repeat(10_000_001)), "more than 10000000 commas");
}

fn cases_and_groups() {
    let cases = |count| format!("x-c: &c {{input: a, expected: a}}\ncases:\n{}", "- *c\n".repeat(count));
    assert_cases_refused(&cases(100_001), "more than 100000 cases");
    let folder = Folder::workspace("", &cases(100_000));
    capped(&folder, &["show"]).exits(0).says(&["Example main-1"]);
    folder.write("testcases/p/more.yaml", ONE_CASE);
    assert_refused(&folder, RUN, &["more.yaml:1", "more than 100000 cases"]);
    assert_refused(&Folder::new(), &["gen", "--count", "100001"], &["--count", "more than 100000 cases"]);

    let numbered = |text: &str| (0..=10_000).map(|n| text.replace('N', &n.to_string())).collect::<String>();
    assert_cases_refused(&numbered(&format!("---\ngroup: gN\n{ONE_CASE}")), "more than 10000 groups");
    let declared = Folder::workspace(&format!("groups:\n{}", numbered("- {name: gN, points: 0}\n")), ONE_CASE);
    assert_refused(&declared, RUN, &["problem.yaml:10004", "more than 10000 groups"]);
}

fn names() {
    let long = "n".repeat(8 << 20);
    assert_cases_refused(&format!("group: {long}\n{ONE_CASE}"), "longer than 1000 bytes");
    assert_cases_refused(&format!("? {long}\n: 1\n{ONE_CASE}"), "unknown key");
}

fn a_loop_of_folders() {
    let folder = Folder::workspace("", ONE_CASE);
    ["a", "b", "c"].iter().for_each(|name| symlink(".", folder.path("testcases/p").join(name)).unwrap());
    assert_refused(&folder, RUN, &["testcases/p/a/a", "more than 16 deep"]);
}

fn archives() {
    let folder = Folder::workspace("", ONE_CASE);
    let mut zip = ZipWriter::new(File::create(folder.path("class.zip")).unwrap());
    let options = SimpleFileOptions::default().compression_level(Some(1));
    zip.start_file("s1/solution.py", options).unwrap();
    io::copy(&mut io::repeat(b'\n').take((256 << 20) + 1), &mut zip).unwrap();
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    (0..=20_000).for_each(|n| zip.start_file(format!("s2/{n}.py"), stored).unwrap());
    zip.finish().unwrap();
    let class = capped(&folder, &["grade", "class.zip", "--format", "json", "--sandbox", "off", "-j1"]).exits(3).json();
    for student in [&class["students"][0], &class["students"][1]] {
        assert!(student["score"].is_null(), "{student}");
        assert!(student["reason"].as_str().unwrap().contains("256 MiB or 20000 files"), "{student}");
    }
}
