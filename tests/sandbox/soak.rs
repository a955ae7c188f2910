//! Thousands of runs at `-j 8`: no verdict changes, and nothing is left behind. It is slow, so ask for it:
//! `cargo test --test sandbox -- --ignored soak`.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use libtest_mimic::Trial;

use super::limits::{SETTINGS, site_for};
use super::machine::{Machine, RESTRICTED, ROOT, Site, assert_cases, on_each};
use crate::support::{Finished, assert_verdict, copies, warm_cases};

/// Each deed, its verdict, and how often it comes in a hundred runs.
const MIX: [(&str, &str, usize); 13] = [
    ("nothing", "AC", 30),
    ("wrong", "WA", 10),
    ("abort", "RE", 10),
    ("daemon", "AC", 10),
    ("threads", "AC", 8),
    ("scratch", "AC", 8),
    ("megabyte", "AC", 6),
    ("signal-child", "AC", 5),
    ("silent-network", "RE", 4),
    ("flood", "OLE", 3),
    ("heap", "MLE", 3),
    ("many-processes", "RE", 2),
    ("spin", "TLE", 1),
];

pub fn trials() -> Vec<Trial> {
    let trials = on_each(&[ROOT, RESTRICTED], "soak::two_thousand_runs", &["g++", "python3", "javac", "node"], soak);
    let loaded = on_each(&[ROOT], "soak::ten_thousand_copies", &["python3", "javac", "node"], copies_under_load);
    trials.into_iter().chain(loaded).map(|trial| trial.with_ignored_flag(true)).collect()
}

fn soak(machine: Machine) {
    let hundred: Vec<_> = MIX.iter().flat_map(|(deed, verdict, times)| vec![(*deed, *verdict); *times]).collect();
    // 37 has no factor in common with 100, so this shuffles each hundred.
    let runs: Vec<_> = (0..1700).map(|run| hundred[run * 37 % 100]).collect();
    let site = site_for(machine, SETTINGS, &runs.iter().map(|(deed, _)| *deed).collect::<Vec<_>>());
    // With so few descriptors, leaking one a run, in the judge or a launcher, would soon be a judge error.
    let grade = |program: &str| {
        let script = format!("ulimit -n 128 && exec bin/judge run {program} -j 8 --format json --sandbox require");
        Finished::of(&mut site.program("sh", &["-c", &script])).json()
    };
    let names: Vec<_> = runs.iter().enumerate().map(|(index, (deed, _))| format!("{deed}-{index}")).collect();
    let wanted: Vec<_> = names.iter().zip(&runs).map(|(name, (_, verdict))| (name.as_str(), *verdict, "")).collect();
    assert_cases(&grade("limits.cpp"), &wanted);

    site.set_cases(&names[..100].iter().map(|name| (name.as_str(), "threads", "done")).collect::<Vec<_>>());
    for program in ["Runtime.java", "runtime.js", "runtime.py"] {
        site.add_program(program);
        assert_verdict(&grade(program), "AC");
    }
    assert_eq!((site.processes(), site.temp_files()), (vec![], vec![]));
}

/// Beside two busy loops. Each program's answer goes by a seed that the judge fixes, and needs a second thread.
fn copies_under_load(machine: Machine) {
    let java = "import java.util.*; class A { public static void main(String[] a) {
        Set<Object> objects = new HashSet<>(List.of(new Object(), new Object()));
        new Thread(() -> System.out.println(List.of(objects, Set.of(1, 2, 3)))).start(); } }";
    let python = "import threading\nthreading.Thread(target=lambda: print([*{'a', 'b', 'c'}])).start()";
    let javascript = "require('fs').promises.readFile('/dev/stdin').then(() => console.log(Math.random()))";
    let is_over = AtomicBool::new(false);
    let start = Instant::now();
    let spin = || {
        while !is_over.load(Ordering::Relaxed) && start.elapsed() < Duration::from_secs(900) {
            std::hint::spin_loop()
        }
    };
    let programs = [("A.java", java, 3500), ("a.py", python, 3000), ("a.js", javascript, 3500)];
    let grade = |(name, source, count): (&str, &str, usize)| {
        let site = Site::new(machine, "", &[("first", "", "unknown")]);
        site.folder.write(name, source);
        let answer = site.grade(&[name])["cases"][0]["actual"].as_str().unwrap_or("none").to_owned();
        let names: Vec<_> = (0..count).map(|number| format!("case-{number}")).collect();
        site.set_cases(&names.iter().map(|name| (&name[..], "", &answer[..])).collect::<Vec<_>>());
        (Finished::of(&mut site.command(&["run", name, "-j", "8", "--format", "json"])).json(), count)
    };
    let reports = std::thread::scope(|scope| {
        let _loops = [scope.spawn(spin), scope.spawn(spin)];
        let reports = scope.spawn(|| programs.map(grade)).join();
        is_over.store(true, Ordering::Relaxed);
        reports.unwrap()
    });
    for (report, count) in reports {
        assert_verdict(&report, "AC");
        assert_eq!(warm_cases(&report).matches('w').count(), copies(count).matches('w').count());
    }
}
