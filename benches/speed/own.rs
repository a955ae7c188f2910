//! The judge against itself, and against the bare tools.

use std::cell::Cell;
use std::process::{Command, Stdio};

use crate::peers::{CPP, sums};
use crate::support::{Scratch, medians, peak_memory, succeed};

/// What the sandbox adds to starting a program. The judge's figure also pays for loading, comparing and reporting.
pub fn launch() {
    const CASES: usize = 2000;
    let (scratch, program) = (Scratch::new(), which::which("true").expect("`true` is on PATH"));
    scratch.problem("nothing", "", vec!["{input: '', expected: ''}".to_owned(); CASES]);
    let bare = || {
        for _ in 0..CASES {
            let mut command = Command::new(&program);
            let status = command.env_clear().stdin(Stdio::null()).stdout(Stdio::null()).status();
            assert!(status.is_ok_and(|status| status.success()));
        }
    };
    let judge = |policy| succeed(scratch.judge(&["run", "-j", "1", "--sandbox", policy, "--cmd"]).arg(&program));
    println!("{}", judge("require").lines().nth(1).unwrap_or_default());
    let times = medians(7, [&bare, &|| drop(judge("off")), &|| drop(judge("require"))]);
    for (name, time) in ["bare spawn", "judge, sandbox off", "judge, sandbox on"].iter().zip(times) {
        println!("{name:20}{:6.2} ms a launch  {:5.2}x", time * 1000.0 / CASES as f64, time / times[0]);
    }
}

/// Writes the source with a comment that no earlier build had.
fn new_versions<'a>(scratch: &'a Scratch, name: &'a str, source: &'a str) -> impl Fn() + 'a {
    let version = Cell::new(0);
    move || scratch.write(name, format!("{source}\n// {}\n", version.replace(version.get() + 1)))
}

pub fn first_run() {
    let scratch = Scratch::new();
    let source = include_str!("../../problems/card-matching/submissions/accepted/Solution.java");
    let edit = new_versions(&scratch, "Solution.java", source);
    let run = |flags: &[&str]| {
        edit();
        succeed(scratch.judge(&["run", "Solution.java", "-j", "2", "--sandbox", "require"]).args(flags));
    };
    (0..2).for_each(|_| run(&[]));
    let [shared, fresh] = medians(5, [&|| run(&[]), &|| run(&["--fresh"])]);
    println!(
        "a new Java solution to card matching: {shared:.2} s, or {fresh:.2} s with --fresh: {:.1}x",
        fresh / shared
    );
}

pub fn header() {
    let scratch = Scratch::new();
    scratch.problem("sum", "", sums(1).map(|(input, sum)| format!("{{input: '{input}', expected: {sum}}}")));
    let source = CPP.replace("iostream", "bits/stdc++.h");
    let edit = new_versions(&scratch, "sum.cpp", &source);
    let judge = || {
        edit();
        succeed(&mut scratch.judge(&["run", "sum.cpp", "--sandbox", "require"]));
    };
    (0..2).for_each(|_| judge());
    let plain = || drop(succeed(&mut scratch.command("g++", &["-std=gnu++17", "-O2", "sum.cpp"])));
    let [ours, plain] = medians(7, [&judge, &plain]);
    println!("bits/stdc++.h: judge run {ours:.2} s, plain g++ {plain:.2} s: {:.1}x", plain / ours);
}

pub fn long_output() {
    const LINE: &str = "1234 56789 1234 567\n";
    let scratch = Scratch::new();
    scratch.problem("long", "limits: {time: 60s}", ["{input: '', expected_file: long.txt}".to_owned()]);
    for megabytes in [10, 100] {
        let lines = megabytes * 1_000_000 / LINE.len();
        scratch.write("testcases/long/long.txt", LINE.repeat(lines));
        let prints = format!("sh -c 'yes {} | head -n {lines}'", LINE.trim());
        let peak = peak_memory(&mut scratch.judge(&["run", "--sandbox", "require", "--cmd", &prints]));
        println!("{megabytes:3} MB of output: the judge's peak memory is {peak:.0} MiB");
    }
}

pub fn scaling() {
    let scratch = Scratch::new();
    scratch.write("sum.cpp", CPP);
    for (id, count) in [("few", 2_000), ("many", 20_000)] {
        scratch.problem(id, "", sums(count).map(|(input, sum)| format!("{{input: '{input}', expected: {sum}}}")));
    }
    let run = |id| drop(succeed(&mut scratch.judge(&["run", "sum.cpp", "-p", id, "-j", "2", "--sandbox", "require"])));
    run("few");
    let [few, many] = medians(5, [&|| run("few"), &|| run("many")]);
    println!("2,000 cases {few:.2} s, 20,000 cases {many:.2} s: {:.1}x", many / few);
}
