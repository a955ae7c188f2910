//! Each format is read back by a parser that is not ours, or by the rules of the service that reads it.

use std::process::Command;

use serde_json::{Value as Json, json};

use crate::support::course::{PARTIAL_SCORE, PARTLY_RIGHT, SECRET, workspace};
use crate::support::{Finished, Folder, trials};

const FOR_STUDENTS: [&str; 3] = ["github", "gradescope", "classroom50"];
const EVERY_FILE: [&str; 12] = [
    "-o",
    "r.json",
    "-o",
    "r.xml",
    "-o",
    "r.md",
    "-o",
    "gradescope=g.json",
    "-o",
    "classroom50=c.json",
    "--format",
    "github",
];

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        every_format_has_the_same_score: "python3",
        no_format_has_a_score_after_a_judge_error: "python3",
        hidden_cases_stay_hidden_from_students: "python3",
        a_faulty_hidden_case_is_not_quoted_on_stderr: "python3",
        printed_markup_stays_text: "python3" "cmark-gfm",
        a_file_name_is_no_workflow_command,
        annotations_point_at_the_line: "python3" "gcc",
        classroom50_takes_its_identity_from_the_runner: "python3",
    ]
}

fn grade(folder: &Folder, source: &str) -> Finished {
    folder.write("main.py", source);
    let mut command = folder.command(&[&["run", "main.py"], &EVERY_FILE[..]].concat());
    Finished::of(command.env("GITHUB_STEP_SUMMARY", folder.path("summary.md")))
}

pub fn json_in(folder: &Folder, name: &str) -> Json {
    serde_json::from_str(&folder.read(name)).unwrap()
}

/// Each element in order, as `{"tag", "text"}` and its attributes.
pub fn xml_in(folder: &Folder, name: &str) -> Vec<Json> {
    let script = "import json, sys, xml.etree.ElementTree as T
print(json.dumps([dict(e.attrib, tag=e.tag, text=e.text) for e in T.parse(sys.argv[1]).iter()]))";
    let parsed = Finished::of(Command::new("python3").args(["-c", script]).arg(folder.path(name))).exits(0);
    serde_json::from_value(parsed.json()).unwrap()
}

pub fn junit_score(elements: &[Json]) -> Option<f64> {
    let property = elements.iter().find(|element| element["tag"] == "property" && element["name"] == "score")?;
    property["value"].as_str()?.parse().ok()
}

/// The lines of a log that the Actions runner would obey.
pub fn obeyed(log: &str) -> Vec<&str> {
    let (mut commands, mut resume) = (Vec::new(), None);
    for line in log.split(['\n', '\r']).map(str::trim_start) {
        if let Some(mark) = &resume {
            resume = resume.clone().filter(|_| line != mark);
        } else if let Some(token) = line.strip_prefix("::stop-commands::") {
            resume = Some(format!("::{token}::"));
        } else if line.starts_with("::") || line.contains("##[") {
            commands.push(line);
        }
    }
    assert_eq!(resume, None, "commands were never turned on again");
    commands
}

fn every_format_has_the_same_score() {
    let folder = workspace("");
    folder.write("summary.md", "earlier\n\n");
    let run = grade(&folder, PARTLY_RIGHT).exits(1);
    assert_eq!(json_in(&folder, "r.json")["score"], PARTIAL_SCORE);
    let in_words = format!("score {PARTIAL_SCORE} / 100");
    assert!(folder.read("r.md").contains(&in_words));
    assert!(folder.read("summary.md").starts_with("earlier\n") && folder.read("summary.md").contains(&in_words));
    assert!(obeyed(&run.stdout).last().unwrap().contains(&in_words));

    let junit = xml_in(&folder, "r.xml");
    assert_eq!(junit_score(&junit), Some(PARTIAL_SCORE));
    assert_eq!([&junit[0]["tests"], &junit[0]["failures"], &junit[0]["errors"]], ["4", "3", "0"]);

    let gradescope = json_in(&folder, "g.json");
    assert_eq!(gradescope["score"], PARTIAL_SCORE);
    let statuses: Vec<_> = gradescope["tests"].as_array().unwrap().iter().map(|test| &test["status"]).collect();
    assert_eq!(statuses, ["passed", "failed", "failed", "failed"]);

    let classroom = json_in(&folder, "c.json");
    assert_eq!([&classroom["score"], &classroom["max-score"], &classroom["tests"][0]["score"]], [13, 100, 13]);
}

fn no_format_has_a_score_after_a_judge_error() {
    let folder = workspace("checker: {testlib: check.py}");
    // It accepts the visible cases, so there are points that a format could wrongly add up.
    let checker =
        "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, file=sys.stderr)\nsys.exit(3 if n > 9 else 0)\n";
    folder.write("problems/p/check.py", checker);
    let run = grade(&folder, PARTLY_RIGHT).exits(3);
    let report = json_in(&folder, "r.json");
    assert_eq!((&report["score"], &report["groups"][0]["score"]), (&Json::Null, &json!(40)));
    assert!(report["error"].as_str().unwrap().contains(SECRET));

    let junit = xml_in(&folder, "r.xml");
    assert_eq!((junit_score(&junit), &junit[0]["errors"]), (None, &json!("1")));
    for text in [folder.read("g.json"), folder.read("c.json"), folder.read("summary.md"), run.stdout, run.stderr] {
        assert!(!text.contains("\"score\"") && !text.contains("/ 100") && !text.contains(SECRET), "{text}");
    }
    assert!(folder.read("r.md").contains("not graded"));
}

fn hidden_cases_stay_hidden_from_students() {
    let folder = workspace("");
    let run = grade(&folder, PARTLY_RIGHT).exits(1).says(&["secret-1"]);
    for text in [folder.read("g.json"), folder.read("c.json"), folder.read("summary.md"), run.stdout, run.stderr] {
        assert!(!text.contains(SECRET), "{text}");
    }
    assert!(["r.json", "r.xml", "r.md"].iter().all(|own| folder.read(own).contains(SECRET)));
    folder.judge(&["run", "main.py", "--redact", "-o", "r.xml", "-o", "r.md"]).exits(1);
    assert!(!folder.read("r.xml").contains(SECRET) && !folder.read("r.md").contains(SECRET));
}

fn a_faulty_hidden_case_is_not_quoted_on_stderr() {
    let folder = workspace("validator: valid.py");
    folder
        .write("problems/p/valid.py", "import sys\nn = int(input())\nsys.exit(f'{n} is too large' if n > 9 else 0)\n");
    folder.write("main.py", PARTLY_RIGHT);
    folder.judge(&["run", "main.py"]).exits(2).says(&[SECRET]);
    let asks = FOR_STUDENTS.map(|name| format!("--format={name}"));
    for ask in asks.iter().map(String::as_str).chain(["--output=gradescope=g.json", "--redact"]) {
        let run = folder.judge(&["run", "main.py", ask]).exits(2).says(&["secret.yaml"]);
        assert!(!run.stderr.contains(SECRET) && run.stdout.is_empty(), "{run:?}");
    }
}

fn printed_markup_stays_text() {
    let folder = workspace("");
    let source = r#"import sys
text = b"\n::warning::MARK\n##[warning]MARK\r::debug::MARK %0A\n```\n````\n# MARK <b>MARK</b> [MARK](x)\n]]></failure>&\"\x00\x1b[1m\xff\xef\xbf\xbf\n"
sys.stdout.buffer.write(text)
sys.stderr.buffer.write(text)
"#;
    let run = grade(&folder, source).exits(1);

    let commands = obeyed(&run.stdout);
    assert_eq!(commands.len(), 5, "{commands:#?}");
    assert!(commands[..4].iter().all(|line| line.starts_with("::error title=") && !line.contains("##[")));
    assert!(commands[0].contains("MARK %250A"));
    assert_ne!(run.stdout.lines().next(), grade(&folder, source).stdout.lines().next(), "the token is new each time");

    let junit = xml_in(&folder, "r.xml");
    let failure = junit.iter().find(|element| element["tag"] == "failure").unwrap();
    assert!(failure["text"].as_str().unwrap().contains("]]></failure>&\""));

    for name in ["r.md", "summary.md"] {
        let mut parser = Command::new("cmark-gfm");
        parser.args(["--to", "xml", "-e", "table", "-e", "autolink"]).arg(folder.path(name));
        folder.write("tree.xml", Finished::of(&mut parser).exits(0).stdout.replace('\u{ffff}', ""));
        let mut marked = xml_in(&folder, "tree.xml");
        marked.retain(|node| node["text"].as_str().is_some_and(|text| text.contains("MARK")));
        assert!(marked.iter().all(|node| node["tag"].as_str().unwrap().ends_with("code_block")), "{marked:#?}");
        assert!(marked[0]["text"].as_str().unwrap().contains("<b>MARK</b>"));
    }

    let gradescope = json_in(&folder, "g.json");
    assert_eq!([&gradescope["output_format"], &gradescope["tests"][0]["output_format"]], ["text", "text"]);
}

fn a_file_name_is_no_workflow_command() {
    let run = workspace("").judge(&["run", "a\n::warning::x ##[warning]y.py", "--format", "github"]).exits(2);
    assert!(run.stderr.contains("warning::x") && obeyed(&run.stderr).is_empty(), "{}", run.stderr);
}

fn annotations_point_at_the_line() {
    let folder = workspace("");
    folder.write("crash/src/main.py", "def f():\n    return 1 / 0\n\ninput()\nf()\n");
    folder.write("a,b.c", "int main(void) {\n\n  return missing;\n}\n");
    for (submission, start) in [
        ("./crash", "::error file=crash/src/main.py,line=2,title=main-1%3A Runtime error::"),
        ("a,b.c", "::error file=a%2Cb.c,line=3,title=Compile error::"),
    ] {
        let run = folder.judge(&["run", submission, "--format", "github"]).exits(1);
        assert!(obeyed(&run.stdout)[0].starts_with(start), "{}", run.stdout);
    }
}

fn classroom50_takes_its_identity_from_the_runner() {
    let folder = workspace("");
    folder.write("main.py", PARTLY_RIGHT);
    let mut command = folder.command(&["run", "main.py", "--format", "classroom50"]);
    command.envs([("CLASSROOM", "cs"), ("ASSIGNMENT", "hw"), ("OWNER", "s1"), ("ASSIGNMENT_TYPE", "group")]);
    command.envs([("SUBMISSION_TAG", "submit/1"), ("COMMIT_URL", "c"), ("RELEASE_URL", "r"), ("REVIEW_URL", "")]);
    let mut result = Finished::of(&mut command).exits(1).json();
    let time = result["datetime"].take();
    assert!(regex::Regex::new(r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$").unwrap().is_match(time.as_str().unwrap()));
    let expected = json!({
        "schema": "classroom50/result/v1", "classroom": "cs", "assignment": "hw", "assignment_type": "group",
        "owner": "s1", "submission": "submit/1", "commit": "c", "release": "r", "review": "c", "datetime": null,
        "score": 13, "max-score": 100,
        "tests": [
            {"test-name": "main", "passed": false, "score": 13, "max-score": 40, "output": "WA main-2\nWA main-3\n"},
            {"test-name": "secret", "passed": false, "score": 0, "max-score": 60, "output": "WA secret-1\n"},
        ],
    });
    assert_eq!(result, expected);
}
