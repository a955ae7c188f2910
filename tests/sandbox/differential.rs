//! Programs that try to tell one way of running from another must print the same in all of them.

use libtest_mimic::Trial;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde_json::Value as Json;

use super::machine::{Machine, PROTECTED, Site, on_each};
use crate::support::{Finished, assert_verdict, copies, tests_everything, warm_cases};

/// Each program knows these words, and does what its language has for each.
const DEEDS: [&str; 12] = [
    "hashes",
    "random",
    "prototypes",
    "finalisers",
    "hooks",
    "threads",
    "timers",
    "input",
    "descriptors",
    "garbage",
    "recursion",
    "signals",
];
const ENDINGS: [&str; 4] = ["return", "return", "exit", "throw"];

pub fn trials() -> Vec<Trial> {
    [
        on_each(&PROTECTED, "differential::java", &["javac"], |machine| compare(machine, "Tell.java")),
        on_each(&PROTECTED, "differential::javascript", &["node"], |machine| compare(machine, "tell.js")),
        on_each(&PROTECTED, "differential::python", &["python3"], |machine| compare(machine, "tell.py")),
        on_each(&PROTECTED, "differential::ruby", &["ruby"], |machine| compare(machine, "tell.rb")),
        on_each(&PROTECTED, "differential::php", &["php"], |machine| compare(machine, "tell.php")),
        on_each(&PROTECTED, "differential::a_copy_cannot_reach_its_snapshot", &["python3"], reach_the_snapshot),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Every deed alone, then seeded mixtures. A second line, which `input` reads, says what this machine allows.
fn inputs() -> Vec<String> {
    let can_fix = std::process::Command::new("setarch").args(["-R", "true"]).status().is_ok_and(|it| it.success());
    let addresses = if can_fix { "fixed" } else { "random" };
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut pick = |words: &[&'static str]| words[random.next_u32() as usize % words.len()];
    let mixtures = (0..if tests_everything() { 12 } else { 3 })
        .map(|_| [pick(&DEEDS), pick(&DEEDS), pick(&DEEDS), pick(&DEEDS), pick(&ENDINGS)].join(" "));
    DEEDS
        .map(String::from)
        .into_iter()
        .chain(mixtures)
        .map(|deeds| format!("{deeds}\n{addresses} addresses\n"))
        .collect()
}

fn compare(machine: Machine, program: &str) {
    let inputs = inputs();
    let names: Vec<_> = (0..inputs.len()).map(|number| format!("case-{number}")).collect();
    let cases: Vec<_> = names.iter().zip(&inputs).map(|(name, input)| (&name[..], &input[..], "unknown")).collect();
    let site = Site::new(machine, "limits: {time: 20s, memory: 128MiB}", &cases);
    site.add_program(program);
    let run = |flags: &[&str]| {
        Finished::of(&mut site.command(&[&["run", program, "--format", "json"], flags].concat())).json()
    };
    let results = |report: &Json| -> Vec<_> {
        let cases = report["cases"].as_array().unwrap().iter();
        cases.map(|case| [&case["verdict"], &case["actual"], &case["log"]].map(Json::to_string)).collect()
    };

    let first = run(&[]);
    assert_eq!(warm_cases(&first), copies(inputs.len()), "{first:#}");
    for (input, [verdict, actual, log]) in inputs.iter().zip(results(&first)) {
        let ends_well = !input.contains("exit") && !input.contains("throw");
        assert_eq!(verdict, if ends_well { "\"WA\"" } else { "\"RE\"" }, "{input}{actual}{log}");
        assert!(actual.contains("done"), "{input}{actual}{log}");
    }
    for flags in [&["-j", "1"][..], &["-j", "4"], &["--fresh"]] {
        for ((input, wanted), got) in inputs.iter().zip(results(&first)).zip(results(&run(flags))) {
            assert_eq!(got, wanted, "{flags:?} on {input}");
        }
    }
}

/// At the full level the snapshot is the one other process that the launcher started. At the baseline, where
/// /proc is the machine's, the target is this test's own process.
fn reach_the_snapshot(machine: Machine) {
    let source = "import os, resource
outside = input()
def works(deed, *arguments):
    try: deed(*arguments)
    except OSError: return False
    return True
reached = [works(os.fstat, 5), works(os.fstat, 6), 'LD_PRELOAD' in os.environ]
if os.getppid() == 1:
    [snapshot] = [int(it) for it in os.listdir('/proc') if it.isdigit() and int(it) not in (1, os.getpid())]
    reached += [works(os.kill, snapshot, 0), works(resource.prlimit, snapshot, resource.RLIMIT_CORE),
                works(open, f'/proc/{snapshot}/mem', 'rb'), works(os.readlink, f'/proc/{snapshot}/fd/1')]
else:
    reached += [works(open, f'/proc/{outside}/cmdline'), works(os.listdir, '/proc')]
print(reached.count(True), works(open, '/proc/self/maps'))";
    let ours = std::process::id().to_string();
    let site = Site::new(machine, "", &[("first", &ours, "0 True"), ("second", &ours, "0 True")]);
    site.folder.write("a.py", source);
    let report = site.grade(&["a.py", "-j", "1"]);
    assert_verdict(&report, "AC");
    assert_eq!(warm_cases(&report), copies(2));
}
