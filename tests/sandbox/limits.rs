//! Limits and clean-up hold at every level, and cover the whole process tree.

use std::process::Stdio;

use libtest_mimic::Trial;
use serde_json::Value as Json;

use super::machine::{ALL, BARE, Machine, RESTRICTED, Site, assert_cases, on_each};
use crate::support::{Finished, assert_verdict};

pub const SETTINGS: &str =
    "limits: {time: 1s, memory: 128MiB, output: 2MiB, disk: 8MiB, processes: 32, open_files: 64}";

pub fn trials() -> Vec<Trial> {
    [
        on_each(&ALL, "limits::each_gives_its_verdict", &["g++"], each_gives_its_verdict),
        on_each(&[RESTRICTED, BARE], "limits::large_input_and_output", &[], large_input_and_output),
        on_each(&[RESTRICTED], "limits::a_last_burst_of_output_is_never_lost", &["g++"], a_last_burst_is_never_lost),
        on_each(&[RESTRICTED], "limits::endless_output_leaves_the_judge_small", &["g++"], the_judge_stays_small),
        on_each(&[RESTRICTED], "limits::a_long_answer_is_compared_in_little_memory", &[], a_long_answer_is_streamed),
        on_each(&[RESTRICTED], "limits::a_starved_program_is_judged_by_cpu_time", &["g++", "taskset"], starved),
        on_each(&[BARE], "limits::a_wall_timeout_is_tried_once_more", &[], tried_once_more),
        on_each(&[RESTRICTED], "limits::a_compiler_has_limits_of_its_own", &["g++"], compiler_limits),
        on_each(&[RESTRICTED], "limits::judges_can_share_a_cache", &["g++"], sharing_a_cache),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// A site with the program of deeds, and a case for each of these.
pub fn site_for(machine: Machine, settings: &str, deeds: &[&str]) -> Site {
    let names: Vec<_> = deeds.iter().enumerate().map(|(index, deed)| format!("{deed}-{index}")).collect();
    let site = Site::new(
        machine,
        settings,
        &names.iter().zip(deeds).map(|(n, d)| (n.as_str(), *d, "done")).collect::<Vec<_>>(),
    );
    site.add_program("limits.cpp");
    site
}

fn each_gives_its_verdict(machine: Machine) {
    let (network_verdict, network_cause) =
        if machine.has_landlock { ("RE", "denied use of the network") } else { ("AC", "") };
    let wanted = [
        ("nothing", "AC", ""),
        ("abort", "RE", "SIGABRT"),
        ("silent-network", network_verdict, network_cause),
        ("sleep", "TLE", "wall time limit of 3 s (CPU "),
        ("spin", "TLE", "CPU time limit of 1 s (CPU "),
        ("spin-in-children", "TLE", "CPU time"),
        ("spin-in-orphan", "TLE", "CPU time"),
        ("heap", "MLE", "128 MiB"),
        ("static", "MLE", "128 MiB"),
        ("reserve", "AC", ""),
        ("heap-in-children", "MLE", "128 MiB"),
        ("heap-after-main-thread", "MLE", "128 MiB"),
        ("recurse", "AC", ""),
        ("flood", "OLE", "output limit of 2 MiB"),
        ("flood-stderr", "AC", ""),
        ("threads", "AC", ""),
        ("many-threads", "RE", "32 processes and threads"),
        ("many-processes", "RE", "32 processes and threads"),
        ("many-files", "RE", "64 open files"),
        ("big-file", "OLE", "disk limit of 8 MiB"),
        ("small-files", "OLE", "disk limit of 8 MiB"),
        ("own-mode", "AC", ""),
        ("deep-folders", "AC", ""),
        ("signal-child", "AC", ""),
        ("child", "AC", ""),
        ("daemon", "AC", ""),
    ];
    let site = site_for(machine, SETTINGS, &[]);
    let mut cases = wanted.map(|(deed, ..)| (deed, deed, "done")).to_vec();
    // More than there are workers, so that some worker runs two.
    cases.extend(["scratch-1", "scratch-2", "scratch-3"].map(|name| (name, "scratch", "done")));
    site.set_cases(&cases);

    let report = site.grade(&["limits.cpp", "-j", "2"]);
    assert_eq!(report["sandbox"]["level"], machine.level());
    assert_cases(&report, &wanted);
    assert_cases(&report, &[("scratch-1", "AC", ""), ("scratch-2", "AC", ""), ("scratch-3", "AC", "")]);
    assert_eq!((site.processes(), site.temp_files()), (vec![], vec![]));
}

/// The judge holds these inputs in memory, which also shows that a program's figure is its own.
fn large_input_and_output(machine: Machine) {
    let site = Site::new(machine, "limits: {time: 10s, output: 16MiB}\nchecker: exact", &[]);
    site.folder.write("testcases/p/big.txt", "0123456789abcde\n".repeat(10 << 16));
    let case = "- {input_file: big.txt, expected_file: big.txt}\n";
    site.folder.write("testcases/p/main.yaml", format!("cases:\n{}", case.repeat(2)));
    let echoed = site.grade(&["--cmd", "cat"]);
    assert_verdict(&echoed, "AC");
    assert!(echoed["cases"][0]["memory_kib"].as_u64().unwrap() < 20 << 10, "{}", echoed["cases"][0]["memory_kib"]);

    site.folder.write("testcases/p/main.yaml", "cases: [{input_file: big.txt, expected: ''}]");
    assert_verdict(&site.grade(&["--cmd", "true"]), "AC");
}

fn a_last_burst_is_never_lost(machine: Machine) {
    assert_verdict(&site_for(machine, SETTINGS, &["megabyte"; 500]).grade(&["limits.cpp", "-j", "4"]), "AC");
}

/// The report, and the judge's own peak memory in KiB.
fn grade_and_weigh(site: &Site, arguments: &[&str]) -> (Json, u64) {
    let arguments = [&["run", "-j", "2", "-o", "report.json"], arguments].concat();
    let mut judge = site.command(&arguments).stdout(Stdio::null()).spawn().unwrap();
    let mut peak_kib = 0;
    while judge.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", judge.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak_kib = peak.unwrap_or(peak_kib);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    (serde_json::from_str(&site.folder.read("report.json")).unwrap(), peak_kib)
}

fn a_long_answer_is_streamed(machine: Machine) {
    let site = Site::new(machine, "limits: {time: 30s}", &[]);
    let line = "a".repeat(999);
    site.folder.write("testcases/p/long.txt", format!("{line}\n").repeat(60_000));
    let cases = ["60000", "59999"].map(|lines| format!("- {{input: '{lines}', expected_file: long.txt}}\n"));
    site.folder.write("testcases/p/main.yaml", format!("cases:\n{}", cases.concat()));
    let (report, peak_kib) = grade_and_weigh(&site, &["--cmd", &format!("sh -c 'read n; yes {line} | head -n $n'")]);
    assert_cases(&report, &[("main-1", "AC", ""), ("main-2", "WA", "ends early: line 60000")]);
    assert!(report["cases"][1]["expected"].as_str().unwrap().ends_with("[cut: 59995904 more bytes]"));
    assert!(report["cases"][1]["actual"].as_str().unwrap().ends_with("[cut: 59994904 more bytes]"));
    assert!((1..55 << 10).contains(&peak_kib), "{peak_kib} KiB for two answers of 60 MB");
}

fn the_judge_stays_small(machine: Machine) {
    let site = site_for(machine, "limits: {time: 10s}", &["flood", "flood-stderr", "flood-stderr"]);
    let (report, peak_kib) = grade_and_weigh(&site, &["limits.cpp"]);
    assert_eq!(crate::support::verdicts(&report), "OLE AC AC");
    assert!(report["cases"][1]["log"].as_str().is_none_or(|log| log.len() < 20_000));
    assert!((1..80 << 10).contains(&peak_kib), "{peak_kib} KiB for over 200 MiB of output");
}

/// Twelve at once on one processor: each needs longer on the clock than the wall limit of 1.6 s.
fn starved(machine: Machine) {
    let names: Vec<_> = (0..12).map(|number| number.to_string()).collect();
    let site = Site::new(
        machine,
        "limits: {time: 300ms}",
        &names.iter().map(|name| (name.as_str(), "", "")).collect::<Vec<_>>(),
    );
    site.folder.write("a.cpp", "#include <time.h>\nint main() { while (clock() < CLOCKS_PER_SEC / 5) {} }");
    let allowed = rustix::thread::sched_getaffinity(None).unwrap();
    let processor = (0..rustix::thread::CpuSet::MAX_CPU).find(|cpu| allowed.is_set(*cpu)).unwrap().to_string();
    let mut command =
        site.program("taskset", &["-c", &processor, "bin/judge", "run", "a.cpp", "-j", "12", "--format", "json"]);
    assert_verdict(&Finished::of(&mut command).json(), "AC");
}

/// With no sandbox the program can count its own runs.
fn tried_once_more(machine: Machine) {
    let site = Site::new(machine, "limits: {time: 200ms}", &[]);
    let (once, always) = (format!("{} 1", site.path("once")), format!("{} 9", site.path("always")));
    site.set_cases(&[("once", &once, ""), ("always", &always, "")]);
    site.folder
        .write("a.sh", "#!/bin/sh\nread -r file naps\necho >> $file\n[ $(wc -l < $file) -gt $naps ] || sleep 60\n");
    assert_cases(&site.grade(&["a.sh"]), &[("once", "AC", ""), ("always", "TLE", "wall time")]);
    assert_eq!([site.folder.read("once"), site.folder.read("always")], ["\n\n", "\n\n"]);
}

fn compiler_limits(machine: Machine) {
    let site = Site::new(machine, "limits: {time: 10ms, memory: 8MiB}", &[("only", "", "")]);
    site.folder.write("fine.cpp", "#include <map>\nint main() {}");
    assert_eq!(site.grade(&["fine.cpp"])["compile"]["ok"], true);

    // Twice what a compiler may write.
    site.folder.write("greedy.cpp", "asm(\".data\\n.fill 268435456, 8, 1\"); int main() {}");
    let greedy = site.grade(&["greedy.cpp"]);
    assert_verdict(&greedy, "CE");
    assert!(greedy["compile"]["log"].as_str().unwrap().contains("limit"), "{}", greedy["compile"]);

    site.folder.write("noisy.cpp", "#error noise\n".repeat(5_000));
    let noisy = site.grade(&["noisy.cpp"]);
    assert_verdict(&noisy, "CE");
    assert!(noisy["compile"]["log"].as_str().unwrap().len() < 250_000);
}

fn sharing_a_cache(machine: Machine) {
    let site = site_for(machine, SETTINGS, &["nothing", "wrong", "abort", "nothing"]);
    let mut commands =
        ["1", "2", "4", "8"].map(|jobs| site.command(&["run", "limits.cpp", "--format", "json", "-j", jobs]));
    for judge in commands.each_mut().map(|command| command.stdout(Stdio::piped()).spawn().unwrap()) {
        assert_eq!(crate::support::verdicts(&Finished::from(judge.wait_with_output().unwrap()).json()), "AC WA RE AC");
    }
    assert_eq!(site.temp_files(), [""; 0]);
}
