//! `--shard`, and `judge report`.

use serde_json::Value as Json;

use crate::kit::{grade, marks, students};
use crate::support::course::{PARTLY_RIGHT, RIGHT, SECRET, enrol, workspace};
use crate::support::{Finished, Folder, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        merged_shards_equal_the_whole: "python3",
        a_students_shard_depends_on_the_id_alone,
        parts_that_make_no_whole_are_refused,
        a_saved_run_renders_again: "python3",
        runs_make_a_class_only_if_they_are_whole: "python3",
        a_saved_class_keeps_its_errors_and_can_be_redacted: "python3" "git",
    ]
}

fn shard(folder: &Folder, shard: &str, out: &str, flags: &[&str]) -> Finished {
    folder.judge(&[&["grade", "class", "--shard", shard, "--out", out, "--format", "json"], flags].concat()).exits(0)
}

fn without_measurements(mut value: Json) -> Json {
    match &mut value {
        Json::Object(fields) => {
            fields.retain(|name, _| !["cpu_ms", "wall_ms", "memory_kib"].contains(&name.as_str()));
            fields.values_mut().for_each(|field| *field = without_measurements(field.take()));
        }
        Json::Array(items) => items.iter_mut().for_each(|item| *item = without_measurements(item.take())),
        _ => {}
    }
    value
}

/// Students `s1` and up, who handed in nothing.
fn absentees(count: usize) -> Folder {
    let folder = workspace("");
    (1..=count).for_each(|number| drop(folder.write(&format!("class/s{number}/README.md"), "")));
    folder
}

fn merged_shards_equal_the_whole() {
    let folder = absentees(6);
    for (id, source) in [("s1", RIGHT), ("s2", PARTLY_RIGHT), ("s3", "print("), ("s4", PARTLY_RIGHT)] {
        folder.write(&format!("class/{id}/main.py"), source);
    }
    let whole = grade(&folder, "class", &[]).exits(0);
    (1..=3).for_each(|index| drop(shard(&folder, &format!("{index}/3"), &index.to_string(), &[])));
    let merged = ["report", "3/class.json", "1/class.json", "2/class.json", "--out", "all", "--format", "json"];
    assert_eq!(without_measurements(folder.judge(&merged).exits(0).json()), without_measurements(whole.json()));
    for name in ["gradebook.csv", "canvas.csv", "moodle.csv", "index.html", "students/s5.html"] {
        assert_eq!(folder.read(&format!("all/{name}")), folder.read(&format!("out/{name}")));
    }
}

/// These are pinned, since a split that moved between releases would lose every saved result.
fn a_students_shard_depends_on_the_id_alone() {
    let ids = |folder: &Folder, part: &str| marks(&shard(folder, part, "out", &[])).replace("=missing", "");
    let (folder, smaller) = (absentees(8), absentees(3));
    assert_eq!(["1/3", "2/3", "3/3"].map(|part| ids(&folder, part)), ["s2 s5", "s1 s6 s8", "s3 s4 s7"]);
    assert_eq!(["1/3", "2/3", "3/3"].map(|part| ids(&smaller, part)), ["s2", "s1", "s3"]);
    assert_eq!(ids(&smaller, "1/1000"), "");
}

fn parts_that_make_no_whole_are_refused() {
    let folder = absentees(6);
    shard(&folder, "1/2", "first", &[]);
    shard(&folder, "2/2", "second", &[]);
    shard(&folder, "2/3", "third", &[]);
    shard(&folder, "2/2", "slower", &["--time-limit", "9s"]);
    folder.write("class/s7/README.md", "");
    shard(&folder, "2/2", "joined", &[]);
    folder.write("testcases/p/secret.yaml", "cases: [{input: '1', expected: '2'}]");
    shard(&folder, "2/2", "edited", &[]);
    let second = folder.read("second/class.json");
    folder.write("cut/class.json", &second[..second.len() - 20]);
    folder.write("other/class.json", r#"{"schema": "judge/stress/1"}"#);
    let mut thinned: Json = serde_json::from_str(&second).unwrap();
    thinned["students"].as_array_mut().unwrap().pop().unwrap();
    folder.write("thinned/class.json", thinned.to_string());

    folder.judge(&["report", "first/class.json"]).exits(2).says(&["missing shard: 2/2"]);
    for (other, complaint) in [
        ("first", "shard 1/2 is repeated"),
        ("third", "a different number of shards"),
        ("slower", "different flags"),
        ("joined", "a different class"),
        ("edited", "a different suite"),
        ("cut", "not a whole run or class report"),
        ("other", "judge/stress/1"),
        ("thinned", "do not hold the whole class"),
    ] {
        let other = format!("{other}/class.json");
        folder.judge(&["report", "first/class.json", &other, "--out", "all"]).exits(2).says(&[complaint]);
    }
    assert!(!folder.path("all").exists());

    // As PowerShell saves what a command prints.
    folder.write(
        "second.json",
        format!("\u{feff}{second}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let merged = folder.judge(&["report", "first/class.json", "second.json", "--format", "json"]).exits(0);
    assert_eq!(students(&merged.json()).len(), 6);
}

fn a_saved_run_renders_again() {
    let folder = workspace("");
    folder.write("main.py", PARTLY_RIGHT);
    folder.judge(&["run", "main.py", "-o", "run.json", "-o", "run.xml", "-o", "run.md", "-o", "run.txt"]).exits(1);
    std::fs::remove_file(folder.path("main.py")).unwrap();
    for (format, file) in [("json", "run.json"), ("junit", "run.xml"), ("markdown", "run.md"), ("text", "run.txt")] {
        assert_eq!(folder.judge(&["report", "run.json", "--format", format]).exits(0).stdout, folder.read(file));
    }
    assert!(folder.read("run.json").contains(SECRET));
    for flags in [&["--redact", "--format", "html"][..], &["--format", "gradescope"]] {
        let view = folder.judge(&[&["report", "run.json"], flags].concat()).exits(0).says(&["13.33"]);
        assert!(!view.stdout.contains(SECRET));
    }
}

fn runs_make_a_class_only_if_they_are_whole() {
    let folder = workspace("");
    folder.write("a.py", RIGHT);
    folder.write("b.py", PARTLY_RIGHT);
    folder.judge(&["run", "a.py", "-o", "a.json"]);
    folder.judge(&["run", "b.py", "-o", "b.json"]);
    folder.judge(&["run", "b.py", "--fail-fast", "-o", "hasty.json"]);
    let report = |other: &str| folder.judge(&["report", "a.json", other, "--format", "json"]);
    assert_eq!(marks(&report("b.json").exits(0)), "a.py=100 b.py=13.33");
    report("a.json").exits(2).says(&["\"a.py\" is repeated"]);
    report("hasty.json").exits(2).says(&["lower bound"]);
}

fn a_saved_class_keeps_its_errors_and_can_be_redacted() {
    let folder = workspace("");
    enrol(&folder);
    folder.write("roster.csv", format!("id,repo\na,class/b\nb,file://{}\n", folder.path("absent").display()));
    assert!(grade(&folder, "roster.csv", &[]).exits(3).stdout.contains(SECRET));
    let redacted = folder.judge(&["report", "out/class.json", "--redact", "--format", "json"]).exits(3);
    assert_eq!(marks(&redacted), "a=13.33 b=error");
    assert!(!redacted.stdout.contains(SECRET));
    let renamed = folder.judge(&["report", "out/class.json", "--format", "canvas", "--assignment", "HW 1"]);
    renamed.says(&["Section,HW 1\n", "a,a,,,,13.33\nb,b,,,,\n"]);
}
