//! Copies of a snapshot save time and change no result. `Folder::grade` also holds every other test's fixture to that.

use libtest_mimic::Trial;
use serde_json::Value as Json;

use crate::support::{Folder, assert_verdict, copies, repository, trial, trials, verdicts, warm_cases};

pub fn trials() -> Vec<Trial> {
    let rules = trials![
        no_case_sees_what_another_did: "node",
        failures_and_limits_are_decided_in_copies: "python3",
        what_a_case_leaves_behind_is_gone_for_the_next: "python3" "javac",
        clocks_and_the_process_id_are_the_cases_own: "node",
        java_that_asks_about_its_jvm_is_a_new_process: "javac",
        php_is_the_only_file_that_it_has_included: "php",
        figures_include_the_start_of_the_runtime: "python3",
        a_changed_run_command_is_never_bypassed: "python3",
        a_runtime_that_cannot_be_copied_runs_fresh: "python3",
        language_files_of_the_last_release_still_work: "javac" "g++" "node",
    ];
    let habits = HABITS.iter().map(|(name, file, verdict, source)| {
        trial(format!("snapshots::habits::{name}"), needs(file), move || {
            let folder = echo_problem("", &["a", "b", "c"]);
            folder.write(file, source);
            let report = folder.grade(&[file, "-j", "1"]);
            assert_verdict(&report, verdict);
            let is_native = file.ends_with(".c") || file.ends_with(".cpp");
            assert_eq!(warm_cases(&report), if is_native { "fff".into() } else { copies(3) });
        })
    });
    rules.into_iter().chain(habits).chain(known_submissions()).collect()
}

fn needs(file: &str) -> &'static [&'static str] {
    match file.rsplit('.').next().unwrap() {
        "c" => &["gcc"],
        "cpp" => &["g++"],
        "java" => &["javac"],
        "js" => &["node"],
        "kt" => &["javac", "kotlinc"],
        "py" => &["python3"],
        _ => &[],
    }
}

/// The others are graded by the conformance suite.
fn known_submissions() -> Vec<Trial> {
    let files = walkdir::WalkDir::new(repository("problems")).min_depth(4).sort_by_file_name().into_iter().flatten();
    let paths = files.map(|file| file.path().display().to_string()).filter(|path| !needs(path).is_empty());
    let each = |path: String| {
        let parts: Vec<String> = path.rsplit('/').take(4).map(Into::into).collect();
        let [file, filed, _, problem] = parts.try_into().unwrap();
        trial(format!("snapshots::known::{problem}::{file}"), needs(&path), move || {
            let pace = if filed == "time_limit_exceeded" { "--fail-fast" } else { "--keep-going" };
            let report = Folder::new().grade(&[&path, "-p", &problem, pace]);
            assert_eq!(report["verdict"] == "AC", filed == "accepted", "{}", verdicts(&report));
        })
    };
    paths.map(each).collect()
}

/// Each case's answer is its input.
fn echo_problem(settings: &str, words: &[&str]) -> Folder {
    let cases: String = words.iter().map(|word| format!("- {{input: \"{word}\\n\", expected: {word}}}\n")).collect();
    let limits = if settings.contains("limits") { "" } else { "limits: {time: 20s}" };
    Folder::workspace(&format!("{limits}\n{settings}"), &format!("cases:\n{cases}"))
}

fn grade(folder: &Folder, name: &str, source: &str) -> Json {
    folder.write(name, source);
    folder.grade(&[name, "-j", "1"])
}

fn logs(report: &Json) -> Vec<&str> {
    report["cases"].as_array().unwrap().iter().map(|case| case["log"].as_str().unwrap_or_default()).collect()
}

fn no_case_sees_what_another_did() {
    let source = "const seen = (require('util').seen ??= []);
const word = require('fs').readFileSync(0, 'utf8').trim();
seen.push(word);
console.error(seen.join('+'));
console.log(word);";
    let groups = "groups: [{name: secret, points: 1, hidden: true}, {name: main, points: 1}]";
    let folder = echo_problem(groups, &["c", "d"]);
    folder.write("testcases/p/secret.yaml", "cases: [{input: a, expected: a}, {input: b, expected: b}]");
    let report = grade(&folder, "a.js", source);
    assert_eq!((logs(&report), warm_cases(&report)), (vec!["a", "b", "c", "d"], copies(4)));
}

fn failures_and_limits_are_decided_in_copies() {
    let source = "word = input()
assert word != 'crash'
held = b'x' * {'large': 70 << 20, 'huge': 200 << 20}.get(word, 0)
print(word[0] if word == 'wrong' else word)
while word == 'loop': pass";
    let words = ["a", "wrong", "crash", "large", "huge", "loop", "b"];
    let report = grade(&echo_problem("limits: {time: 1s, memory: 128MiB}", &words), "a.py", source);
    assert_eq!((verdicts(&report), warm_cases(&report)), ("AC WA RE AC MLE TLE AC".into(), copies(7)));
    assert!(!logs(&report)[2].contains("judge"), "{}", logs(&report)[2]);
    assert!(report["cases"][6]["memory_kib"].as_u64().unwrap() < 70 << 10);
}

fn what_a_case_leaves_behind_is_gone_for_the_next() {
    let python = "import os, time
word = input()
if word == 'file': open('left', 'w').close()
if word == 'process' and os.fork() == 0:
    os.setsid()
    for _ in range(5000): open('left', 'w').close(); time.sleep(0.001)
    os._exit(0)
time.sleep(0.02)
print(word if len(word) > 1 or not os.listdir() else 'stale')";
    let report = grade(&echo_problem("", &["a", "file", "b", "process", "c"]), "a.py", python);
    assert_eq!((verdicts(&report), warm_cases(&report)), ("AC AC AC AC AC".into(), copies(5)));

    let java = "class A { public static void main(String[] a) {
        String word = new java.util.Scanner(System.in).next();
        Thread sleeper = new Thread(() -> { try { Thread.sleep(5000); } catch (InterruptedException e) {} });
        sleeper.setDaemon(true);
        if (word.equals(\"thread\")) sleeper.start();
        System.out.println(word.equals(\"thread\") || Thread.activeCount() == 1 ? word : \"stale\"); } }";
    let report = grade(&echo_problem("", &["a", "thread", "b"]), "A.java", java);
    assert_eq!((verdicts(&report), warm_cases(&report)), ("AC AC AC".into(), copies(3)));
}

fn clocks_and_the_process_id_are_the_cases_own() {
    // No clock of the program's can have run for longer than the program has.
    let source = "const word = require('fs').readFileSync(0, 'utf8');
process.kill(process.pid, 0);
setTimeout(() => { console.error(Math.max(performance.now(), process.uptime() * 1000, Date.now() - performance.timeOrigin)); console.log(word); }, 300);";
    let report = grade(&echo_problem("", &["a"; 4]), "a.js", source);
    for (case, log) in report["cases"].as_array().unwrap().iter().zip(logs(&report)) {
        assert!((290.0..case["wall_ms"].as_f64().unwrap() + 300.0).contains(&log.parse().unwrap()), "{case:#}");
    }
    assert_verdict(&report, "AC");
}

fn java_that_asks_about_its_jvm_is_a_new_process() {
    let source = "class A { public static void main(String[] a) throws Exception {
        if (java.lang.management.ManagementFactory.getThreadMXBean().getCurrentThreadUserTime() >= 0)
            System.out.println((char) System.in.read()); } }";
    let report = grade(&echo_problem("", &["a", "b"]), "A.java", source);
    assert_eq!((verdicts(&report), warm_cases(&report)), ("AC AC".into(), "ff".into()));
}

fn php_is_the_only_file_that_it_has_included() {
    let source = "<?php if (count(get_included_files()) === 1) echo fgets(STDIN);";
    let report = grade(&echo_problem("", &["a", "b"]), "a.php", source);
    assert_eq!((verdicts(&report), warm_cases(&report)), ("AC AC".into(), copies(2)));
}

fn figures_include_the_start_of_the_runtime() {
    let source = "import sys, time\nprint(input())\nprint(int(time.process_time() * 1000), file=sys.stderr)";
    let report = grade(&echo_problem("", &["a", "b"]), "a.py", source);
    let cpu = report["cases"][1]["cpu_ms"].as_u64().unwrap();
    assert!(cpu > logs(&report)[1].parse::<u64>().unwrap() + 2, "{report:#}");
}

fn a_changed_run_command_is_never_bypassed() {
    let folder = echo_problem("", &["a", "b"]);
    folder.write("languages/python.yaml", "program: {run: ['{python}', -O, '{src}/{entry}']}");
    let report = grade(&folder, "a.py", "print('optimised' if not __debug__ else input())");
    assert_eq!((verdicts(&report), warm_cases(&report)), ("WA WA".into(), "ff".into()));

    folder.write("languages/python.yaml", "flags: {run: [-O]}");
    assert_eq!(warm_cases(&folder.grade(&["a.py"])), "ff");
}

fn a_runtime_that_cannot_be_copied_runs_fresh() {
    let asks = "\ntry: os.mkdir('/dev/null/judge-snapshot')\nexcept OSError: exec(open(sys.argv[1]).read())";
    let starts = [
        ("import mmap; shared = mmap.mmap(-1, 1)", "memory that its copies would share"),
        ("import socket; pair = socket.socketpair()", "a descriptor of a kind that cannot be copied"),
        ("print('starting', file=sys.stderr)", "prints or writes something"),
        ("if os.path.exists('/dev/fd/5'): os._exit(0)", "ended, or exceeded a limit"),
        (
            "first = os.getpid(); import atexit; atexit.register(lambda: first == os.getpid() or print(1))",
            "probe failed",
        ),
    ];
    // A probe that the usual command has passed says nothing of another.
    Folder::new().judge(&["doctor", "--lang", "python", "--sandbox", "off"]).says(&["python"]);
    for (start, reason) in starts {
        let folder = echo_problem("", &["a", "b"]);
        let run = ["{python}", "-c", &format!("import os, sys\n{start}{asks}"), "{src}/{entry}"].map(String::from);
        folder.write("languages/python.yaml", serde_json::json!({"program": {"run": run, "snapshot": []}}).to_string());
        folder.write("a.py", "print(input())");
        let report = folder.grade(&["a.py", "--sandbox", "off"]);
        assert_eq!((verdicts(&report), warm_cases(&report)), ("AC AC".into(), "ff".into()), "{start}");
        let reason = if copies(1) == "w" { reason } else { "x86-64" };
        folder.judge(&["doctor", "--lang", "python", "--sandbox", "off"]).says(&["cases run fresh", reason]);
    }
}

fn language_files_of_the_last_release_still_work() {
    let java = r#"detect: {needs_fresh: '\bUnsafe\b'}
flags: {warm: [-XX:-UseDynamicNumberOfCompilerThreads]}
program:
  harness: [JudgeServer.java]
  compile: [["{javac}", "{compile}", -d, "{out}", "{sources}", "{harness}/JudgeServer.java"]]
  warm: ["{javac.home}/bin/java", "{warm}", -cp, "{class_path}", judge_harness.JudgeServer, "{class}"]"#;
    let cpp = r#"program: {compile: [["{compiler}", -o, "{out}/program", "{prepared}/judge_server.o", "{sources}"]]}"#;
    let javascript = "program: {harness: [judge_streams.cjs, judge_server.cjs]}";
    let own_compile = r#"program: {compile: [["{javac}", -d, "{out}", "{sources}"]]}"#;
    let echo = "class A { public static void main(String[] a) throws Exception { System.out.println((char) System.in.read()); } }";
    let files = [
        ("java", java, "A.java", echo),
        ("java", own_compile, "A.java", echo),
        ("cpp", cpp, "a.cpp", "#include <cstdio>\nint main() { putchar(getchar()); }"),
        ("javascript", javascript, "a.js", "console.log(require('fs').readFileSync(0, 'utf8'))"),
    ];
    for (id, settings, name, source) in files {
        let folder = echo_problem("", &["a", "b"]);
        folder.write(&format!("languages/{id}.yaml"), settings);
        assert_verdict(&grade(&folder, name, source), "AC");
    }
}

/// What programs really do: a name, a file, its verdict, and its source.
#[rustfmt::skip]
const HABITS: &[(&str, &str, &str, &str)] = &[
    ("c_with_its_own_read", "a.c", "AC",
     "#include <stdio.h>\nint runs; int read(void) { return getchar(); }\nint main(void) { putchar(read() + runs++); }"),
    ("cpp_prints_as_it_ends", "a.cpp", "WA",
     "#include <cstdio>\nstruct A { ~A() { puts(\"bye\"); } } a; int main() { putchar(getchar()); }"),
    ("cpp_with_a_thread", "a.cpp", "AC",
     "#include <cstdio>\n#include <thread>\nint main() { std::thread([] { putchar(getchar()); }).join(); }"),
    ("cpp_returns_one", "a.cpp", "RE", "#include <cstdio>\nint main() { putchar(getchar()); return 1; }"),
    ("python_exits", "a.py", "AC", "from collections import deque\nprint(open(0).read())\nexit()"),
    ("python_exits_with_false_text", "a.py", "RE", "print(input())\nraise SystemExit('')"),
    ("python_runs_in_a_thread", "a.py", "AC",
     "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.02), print(input()))).start()"),
    ("python_prints_at_exit", "a.py", "WA", "import atexit\natexit.register(print, 'bye')\nprint(input())"),
    ("python_prints_when_finalised", "a.py", "WA",
     "class A:\n    def __del__(self): print('bye')\na = A()\nprint(input())"),
    ("python_never_flushes", "a.py", "AC", "out = open(1, 'w')\nout.write(input())"),
    ("python_leaves_text_in_a_second_writer", "a.py", "WA",
     "out = open(1, 'w', closefd=False)\nout.write('debug')\nprint(input())"),
    ("python_leaves_a_generator_waiting", "a.py", "WA",
     "def words():\n    try: yield input()\n    finally: print('bye')\nwaiting = words()\nprint(next(waiting))"),
    ("java_hashes_values", "A.java", "AC",
     "import java.util.HashMap; import java.util.*; class A { public static void main(String[] a) {
        Map<String, Set<List<Integer>>> seen = new HashMap<>(); seen.put(new Scanner(System.in).next(), null);
        for (Map.Entry<String, ?> entry : seen.entrySet()) System.out.println(entry.getKey()); } }"),
    ("java_hashes_objects", "A.java", "AC",
     "import java.util.*; class A { public static void main(String[] a) { Set<A> seen = new HashSet<>();
        System.out.println(new Scanner(System.in).next()); } }"),
    ("java_hashes_objects_in_a_collection", "A.java", "AC",
     "import java.util.*; class A { public static void main(String[] a) { Collection<A> seen = new HashSet<>();
        System.out.println(new Scanner(System.in).next()); } }"),
    ("java_hashes_an_inferred_type", "A.java", "AC",
     "import java.util.*; class A { public static void main(String[] a) {
        for (A each : new HashSet<>(Arrays.asList(new A()))) System.out.println(new Scanner(System.in).next()); } }"),
    ("java_draws_on_identity_hashes", "A.java", "AC",
     "class A { public static void main(String[] a) throws Exception { int falls = 0;
        for (int i = 0; i < 100; i++) if (new Object().hashCode() > new Object().hashCode()) falls++;
        if (falls > 20 && falls < 80) System.out.println((char) System.in.read()); } }"),
    ("kotlin_hashes_values", "a.kt", "AC", "fun main() { HashSet<Int>(); println(readln()) }"),
    ("kotlin_hashes_objects", "a.kt", "AC", "fun main() { hashSetOf(Any()); println(readln()) }"),
    ("java_closes_its_streams", "A.java", "AC",
     "import java.io.*; class A { static int runs; public static void main(String[] a) throws Exception {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
             PrintWriter out = new PrintWriter(System.out)) { out.print(runs++ == 0 ? in.readLine() : \"\"); }
        System.out.println(\"lost\"); } }"),
    ("java_runs_in_a_thread", "A.java", "WA",
     "class A { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).next());
        new Thread(() -> { try { Thread.sleep(100); } catch (Exception e) {} System.out.println(1); }).start(); } }"),
    ("java_never_flushes", "A.java", "WA",
     "class A { public static void main(String[] a) throws Exception { System.out.write(System.in.read()); } }"),
    ("java_exits_with_one", "A.java", "RE",
     "class A { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).next());
        System.exit(1); } }"),
    ("java_prints_in_a_hook", "A.java", "WA",
     "class A { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).next());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(1))); } }"),
    ("javascript_reads_lines_and_exits", "a.js", "AC",
     "lines = typeof lines === 'undefined' ? [] : ['stale'];
      require('readline').createInterface({ input: process.stdin, output: process.stdout })
        .on('line', (line) => lines.push(line))
        .on('close', () => { try { console.log(lines.join()); process.exit(); } catch { console.log('on'); } });"),
    ("javascript_reads_events", "a.js", "AC",
     "let text = ''; process.stdin.setEncoding('utf8'); process.stdin.on('data', (part) => { text += part; });
      if (require.main === module) process.on('exit', () => process.stdout.write(text));"),
    ("javascript_waits_for_stdin_to_close", "a.js", "AC",
     "let text = ''; process.stdin.on('data', (part) => { text += part; }).on('close', () => console.log(text));"),
    ("javascript_clones", "a.js", "WA",
     "Array.prototype.last = 1; for (const key in structuredClone([])) console.log(key);
      console.log(require('fs').readFileSync(0, 'utf8'));"),
    ("javascript_prints_after_an_exit_listener", "a.js", "WA",
     "console.log(require('fs').readFileSync(0, 'utf8')); process.on('exit', async () => { await 0; console.log(1); });"),
    ("javascript_fails_after_an_exit_listener", "a.js", "RE",
     "console.log(require('fs').readFileSync(0, 'utf8')); process.on('exit', async () => { await 0; process.exitCode = 1; });"),
    ("javascript_logs_faster_than_we_read", "a.js", "AC",
     "const fs = require('fs'); console.error('log'); for (let i = 0; i < 200; i++) fs.writeSync(2, 'x'.repeat(1e5));
      console.log(fs.readFileSync(0, 'utf8'));"),
    ("javascript_sets_an_exit_code", "a.js", "RE",
     "console.log(require('fs').readFileSync('/dev/stdin', 'utf8')); process.exitCode = 2;"),
    ("javascript_rejects_a_promise", "a.js", "RE",
     "console.log(require('fs').readFileSync(0, 'utf8')); Promise.reject(1);"),
    ("javascript_uses_more_of_node", "a.js", "AC",
     "try { require('fs').readFile(0, 'utf8', (_, text) => console.log(text)); } catch { console.log('a'); }"),
    ("javascript_exits_after_a_long_answer", "a.js", "AC",
     "console.log(' '.repeat(3e6) + require('fs').readFileSync(0, 'utf8')); process.exit(0);"),
];
