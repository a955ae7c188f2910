//! How `judge grade` scales, on Linux: `cargo bench --bench class [-- SMALL LARGE]`.
//!
//! Each class is graded on an assignment of three problems, from a roster with an empty cache, and then again with
//! nothing changed. The smaller is also graded in shards, which must merge into the same result. No two students share
//! a source, so none gains from another's build.

mod support;

use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde_json::Value as Json;
use support::Scratch;

const JUDGE: &str = env!("CARGO_BIN_EXE_judge");
const SIZES: [usize; 2] = [100, 1000];
/// Each problem asks for this multiple of its input, which is also its weight.
const PROBLEMS: [usize; 3] = [2, 3, 5];
const SHARDS: usize = 4;
const REGRADES: usize = 5;
const MOST_MEMORY_KIB: u64 = 200 << 10;
const LEAST_SPEED_UP: f64 = 20.0;
/// How much longer each student may take in the larger class.
const MOST_SLOWING: f64 = 1.25;

const PROBLEM: &str = "format: 1\ntitle: Multiple\nmax_consecutive_timeouts: 1
groups: [{name: open, points: 40}, {name: secret, points: 60, hidden: true}]";
const C: &str = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", TIMES * n); }\n//";

/// How many in twenty hand in a file with this extension and text, and the verdict or status that it must get.
const MIX: [(usize, &str, &str, &str); 7] = [
    (7, "py", "print(TIMES * int(input()))\n#", "AC"),
    (4, "c", C, "AC"),
    (3, "py", "print(int(input()) ** TIMES + 1)\n#", "WA"),
    (2, "py", "print([][int(input())])\n#", "RE"),
    (1, "py", "input()\nwhile True: pass\n#", "TLE"),
    (1, "c", "int main(void) { return }\n//", "CE"),
    (2, "md", "", "missing"),
];

/// What each student in turn hands in for one of the problems.
fn kinds(times: usize) -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let each =
        MIX.iter().flat_map(|&(count, ending, source, outcome)| std::iter::repeat_n((ending, source, outcome), count));
    each.cycle().skip(7 * times)
}

fn set_up(root: &Scratch, size: usize) {
    let mut assignment = String::from("format: 1\npoints: 20\nmissing: 0\nproblems:\n");
    for times in PROBLEMS {
        let id = format!("times{times}");
        assignment += &format!("- {{id: {id}, weight: {times}, submit: [{id}.py, {id}.c]}}\n");
        root.write(&format!("problems/{id}/problem.yaml"), PROBLEM);
        for (group, inputs) in [("open", 1..=5), ("secret", 6..=10)] {
            let cases: String = inputs.map(|n| format!("- {{input: '{n}', expected: '{}'}}\n", times * n)).collect();
            root.write(&format!("testcases/{id}/{group}.yaml"), format!("cases:\n{cases}"));
        }
        for (number, (ending, source, _)) in kinds(times).take(size).enumerate() {
            let source = source.replace("TIMES", &times.to_string());
            root.write(&format!("class/{number}/{id}.{ending}"), format!("{source} {number} {id}\n"));
        }
    }
    root.write("homework.yaml", assignment);
    let rows: String = (0..size).map(|number| format!("{number:06},class/{number}\n")).collect();
    root.write("roster.csv", format!("id,repo\n{rows}"));
}

/// The sum of the peaks of this process and of its launchers, which are the same program.
fn own_memory_kib(pid: &str) -> u64 {
    let process = Path::new("/proc").join(pid);
    if fs::read_link(process.join("exe")).ok() != fs::canonicalize(JUDGE).ok() {
        return 0;
    }
    let status = fs::read_to_string(process.join("status")).unwrap_or_default();
    let peak = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    let threads = fs::read_dir(process.join("task")).into_iter().flatten().flatten();
    let children: String = threads.flat_map(|thread| fs::read_to_string(thread.path().join("children"))).collect();
    peak.unwrap_or(0) + children.split_whitespace().map(own_memory_kib).sum::<u64>()
}

/// The seconds that it took, and its memory.
fn judge(root: &Scratch, cache: &str, arguments: &[&str]) -> (f64, u64) {
    let mut command = root.judge(arguments);
    command.env("JUDGE_CACHE_DIR", root.path(cache));
    let start = Instant::now();
    let child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().expect("the judge starts");
    let (pid, has_ended) = (child.id().to_string(), AtomicBool::new(false));
    std::thread::scope(|scope| {
        let sampler = scope.spawn(|| {
            let mut most = 0;
            while !has_ended.load(Ordering::Relaxed) {
                most = most.max(own_memory_kib(&pid));
                std::thread::sleep(Duration::from_millis(20));
            }
            most
        });
        let (output, seconds) = (child.wait_with_output(), start.elapsed().as_secs_f64());
        has_ended.store(true, Ordering::Relaxed);
        let output = output.expect("the judge ends");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        (seconds, sampler.join().expect("the sampler ends"))
    })
}

fn grade(root: &Scratch, cache: &str, flags: &[&str]) -> (f64, u64) {
    judge(root, cache, &[&["grade", "roster.csv", "-p", "homework.yaml", "--time-limit", "250ms"], flags].concat())
}

/// Without the time and memory of each run, which a timeout's message also quotes.
fn results_in(folder: &Path) -> Json {
    let text = fs::read(folder.join("class.json")).expect("there are results");
    let mut class: Json = serde_json::from_slice(&text).expect("they are JSON");
    let students = class["students"].as_array_mut().into_iter().flatten();
    let problems = students.filter_map(|student| student["problems"].as_array_mut()).flatten();
    let cases = problems.filter_map(|problem| problem.pointer_mut("/report/cases")?.as_array_mut()).flatten();
    for case in cases.filter_map(Json::as_object_mut) {
        let is_timeout = case["verdict"] == "TLE";
        let is_measured =
            |name: &str| matches!(name, "cpu_ms" | "wall_ms" | "memory_kib") || (is_timeout && name == "message");
        case.retain(|name, _| !is_measured(name));
    }
    class
}

fn check_outcomes(class: &Json, size: usize) {
    let students = class["students"].as_array().expect("it lists students");
    assert_eq!(students.len(), size);
    for (index, times) in PROBLEMS.into_iter().enumerate() {
        for (student, (.., outcome)) in students.iter().zip(kinds(times)) {
            let problem = &student["problems"][index];
            assert_eq!(problem.pointer("/report/verdict").unwrap_or(&problem["status"]), outcome, "{student}");
        }
    }
}

fn check_shards(root: &Scratch, whole: &Json) {
    let mut merge = vec!["report".to_owned(), "--out=merged".to_owned()];
    for index in 1..=SHARDS {
        grade(root, "shard-cache", &["--shard", &format!("{index}/{SHARDS}"), "--out", &format!("shard-{index}")]);
        merge.push(format!("shard-{index}/class.json"));
    }
    let (seconds, memory) = judge(root, "shard-cache", &merge.iter().map(String::as_str).collect::<Vec<_>>());
    assert!(results_in(&root.path("merged")) == *whole, "the merged shards differ from the whole");
    println!("{SHARDS} shards merge in {seconds:.2} s and {} MiB, and equal the whole", memory.div_ceil(1024));
}

fn main() -> std::io::Result<()> {
    let given: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    let (sizes, mut figures) = (given.try_into().unwrap_or(SIZES), Vec::new());
    println!("students  first run  a student  memory  unchanged  faster  load");
    for size in sizes {
        let root = &Scratch::new();
        set_up(root, size);
        let (first, memory) = grade(root, "cache", &["--out", "out"]);
        let load = fs::read_to_string("/proc/loadavg")?;
        let whole = results_in(&root.path("out"));
        check_outcomes(&whole, size);
        let mut regrades: Vec<_> = (0..REGRADES).map(|_| grade(root, "cache", &["--out", "out"]).0).collect();
        regrades.sort_by(f64::total_cmp);
        let again = regrades[REGRADES / 2];
        println!(
            "{size:8}  {first:7.1} s  {:6.0} ms  {:2} MiB  {again:7.2} s  {:5.0}x  {}",
            first * 1000.0 / size as f64,
            memory.div_ceil(1024),
            first / again,
            load.split(' ').next().unwrap_or_default()
        );
        figures.push((first / size as f64, memory, first / again));
        if size == sizes[0] {
            check_shards(root, &whole);
        }
    }
    let ((in_small, ..), (in_large, memory, speed_up)) = (figures[0], figures[1]);
    assert!(in_large < in_small * MOST_SLOWING, "the time is not linear in the number of students");
    assert!((1..MOST_MEMORY_KIB).contains(&memory), "the judge's memory was {memory} KiB");
    assert!(speed_up >= LEAST_SPEED_UP, "an unchanged regrade was only {speed_up:.1} times as fast");
    Ok(())
}
