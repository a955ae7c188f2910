//! Warm runtimes save time and change no verdict. `Folder::grade` also holds every other test's fixture to that.

use libtest_mimic::Trial;
use serde_json::Value as Json;

use crate::support::{Folder, assert_verdict, repository, trial, trials, verdicts, warm_cases};

pub fn trials() -> Vec<Trial> {
    let rules = trials![
        hidden_and_visible_cases_never_share_a_runtime: "node",
        a_second_try_drops_every_warm_result: "node",
        a_failure_is_always_a_fresh_one: "python3",
        a_case_near_a_limit_is_run_fresh: "python3",
        what_leaves_something_behind_is_run_fresh: "python3" "javac",
        a_runtime_retires_before_it_has_used_one_cases_time: "node",
        verify_and_a_lone_case_are_fresh: "python3",
        a_changed_run_command_is_never_bypassed: "python3",
        reports_mark_warm_figures: "python3",
    ];
    let habits = HABITS.iter().map(|(name, file, verdict, warmth, source)| {
        trial(format!("warm::habits::{name}"), needs(file), move || {
            let folder = echo_problem("", &["a", "b", "c"]);
            folder.write(file, source);
            let report = folder.grade(&[file, "-j", "1"]);
            assert_verdict(&report, verdict);
            assert_eq!(warm_cases(&report), *warmth);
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

/// The others have no warm runtime, or are graded by the conformance suite.
fn known_submissions() -> Vec<Trial> {
    let files = walkdir::WalkDir::new(repository("problems")).min_depth(4).sort_by_file_name().into_iter().flatten();
    let paths = files.map(|file| file.path().display().to_string()).filter(|path| !needs(path).is_empty());
    let each = |path: String| {
        let parts: Vec<String> = path.rsplit('/').take(4).map(Into::into).collect();
        let [file, filed, _, problem] = parts.try_into().unwrap();
        trial(format!("warm::known::{problem}::{file}"), needs(&path), move || {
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

/// Node's own modules outlive a case, which lets a test see which cases shared a runtime.
const REMEMBERING: &str = "const seen = (require('util').seen ??= []);
const word = require('fs').readFileSync(0, 'utf8').trim();
seen.push(word);
console.error(seen.join('+'));\n";

fn logs(report: &Json) -> Vec<&str> {
    report["cases"].as_array().unwrap().iter().map(|case| case["log"].as_str().unwrap_or_default()).collect()
}

fn hidden_and_visible_cases_never_share_a_runtime() {
    let groups = "groups: [{name: secret, points: 1, hidden: true}, {name: main, points: 1}]";
    let folder = echo_problem(groups, &["c", "d"]);
    folder.write("testcases/p/secret.yaml", "cases: [{input: a, expected: a}, {input: b, expected: b}]");
    let report = grade(&folder, "a.js", &format!("{REMEMBERING}console.log(word);"));
    assert_eq!(logs(&report), ["a", "a+b", "c", "c+d"]);
}

fn a_second_try_drops_every_warm_result() {
    let source = format!("{REMEMBERING}console.log(seen.length < 3 ? word : 'wrong');");
    let report = grade(&echo_problem("", &["a", "b", "c", "d"]), "a.js", &source);
    assert_eq!((verdicts(&report), warm_cases(&report)), ("AC AC AC AC".into(), "ffff".into()));
    assert_eq!(logs(&report), ["a", "b", "c", "d"]);
}

fn a_failure_is_always_a_fresh_one() {
    let source = "word = input()\nassert word != 'crash'\nprint(word[0])\nwhile word == 'l': pass\n";
    let report = grade(&echo_problem("limits: {time: 1s}", &["a", "wrong", "b", "crash", "c", "l"]), "a.py", source);
    assert_eq!((verdicts(&report), warm_cases(&report)), ("AC WA AC RE AC TLE".into(), "wfwfwf".into()));
    assert!(!logs(&report)[3].contains("judge"), "{}", logs(&report)[3]);
}

fn a_case_near_a_limit_is_run_fresh() {
    let source = "import time
word = input()
while word == 'slow' and time.process_time() < 0.6: pass
held = b'x' * (70 << 20 if word == 'large' else 0)
print(word)";
    for word in ["slow", "large"] {
        let report = grade(&echo_problem("limits: {time: 2s, memory: 128MiB}", &["a", word]), "a.py", source);
        assert_eq!((verdicts(&report), warm_cases(&report)), ("AC AC".into(), "wf".into()), "{word}");
    }
}

fn what_leaves_something_behind_is_run_fresh() {
    let python = "import os, time
word = input()
if word == 'file': open('left', 'w').close()
if word == 'process' and os.fork() == 0: time.sleep(5); os._exit(0)
print(word if word == 'file' or not os.listdir() else 'stale')";
    let report = grade(&echo_problem("", &["a", "file", "b", "process"]), "a.py", python);
    assert_eq!((verdicts(&report), warm_cases(&report)), ("AC AC AC AC".into(), "wfwf".into()));

    let java = "class A { public static void main(String[] a) {
        String word = new java.util.Scanner(System.in).next();
        Thread sleeper = new Thread(() -> { try { Thread.sleep(5000); } catch (InterruptedException e) {} });
        sleeper.setDaemon(true);
        if (word.equals(\"thread\")) sleeper.start();
        System.out.println(word); } }";
    let report = grade(&echo_problem("", &["a", "thread"]), "A.java", java);
    assert_eq!((verdicts(&report), warm_cases(&report)), ("AC AC".into(), "wf".into()));
}

fn a_runtime_retires_before_it_has_used_one_cases_time() {
    let work = "let sum = 0; for (let i = 0; i < 3e7; i++) sum += i % 7;";
    let folder = echo_problem("limits: {time: 2s}", &["a"; 60]);
    let report = grade(&folder, "a.js", &format!("{REMEMBERING}{work} console.log(word);"));
    let mut used = 0;
    for (case, log) in report["cases"].as_array().unwrap().iter().zip(logs(&report)) {
        used = if log == "a" { 0 } else { used } + case["cpu_ms"].as_u64().unwrap();
        assert!(used < 2000, "{log}");
    }
    assert!(logs(&report).contains(&"a+a"));
}

const ONLY_WARM: &str = "import sys\nprint(input() if 'judge_harness' in sys.modules else 'fresh')";

fn verify_and_a_lone_case_are_fresh() {
    let folder = echo_problem("", &["a", "b"]);
    let filed = "problems/p/submissions/wrong_answer/a.py";
    folder.write(filed, ONLY_WARM);
    folder.judge(&["run", filed]).exits(0);
    folder.judge(&["run", filed, "--fresh"]).exits(1);
    folder.judge(&["run", filed, "--case", "main-1"]).exits(1);
    folder.judge(&["verify"]).exits(0);
}

fn a_changed_run_command_is_never_bypassed() {
    let folder = echo_problem("", &["a", "b"]);
    folder.write("languages/python.yaml", "program: {run: ['{python}', -O, '{src}/{entry}']}");
    let report = grade(&folder, "a.py", "print('optimised' if not __debug__ else input())");
    assert_eq!(verdicts(&report), "WA WA");
}

fn reports_mark_warm_figures() {
    let folder = echo_problem("", &["a", "b"]);
    folder.write("a.py", "print(input())");
    for format in ["text", "html"] {
        let shown = |flags: &[&str]| folder.judge(&[&["run", "a.py", "--format", format], flags].concat()).stdout;
        assert!(shown(&[]).contains("~ measured in a warm runtime"));
        assert!(!shown(&["--fresh"]).contains("warm runtime"));
    }
}

/// What programs really do: a name, a file, its verdict, which of three cases run warm, and its source.
#[rustfmt::skip]
const HABITS: &[(&str, &str, &str, &str, &str)] = &[
    ("c_with_its_own_read", "a.c", "AC", "www",
     "#include <stdio.h>\nint runs; int read(void) { return getchar(); }\nint main(void) { putchar(read() + runs++); }"),
    ("cpp_prints_as_it_ends", "a.cpp", "WA", "fff",
     "#include <cstdio>\nstruct A { ~A() { puts(\"bye\"); } } a; int main() { putchar(getchar()); }"),
    ("cpp_with_a_thread", "a.cpp", "AC", "www",
     "#include <cstdio>\n#include <thread>\nint main() { std::thread([] { putchar(getchar()); }).join(); }"),
    ("cpp_returns_one", "a.cpp", "RE", "fff", "#include <cstdio>\nint main() { putchar(getchar()); return 1; }"),
    ("python_exits", "a.py", "AC", "www", "from collections import deque\nprint(open(0).read())\nexit()"),
    ("python_exits_with_false_text", "a.py", "RE", "fff", "print(input())\nraise SystemExit('')"),
    ("python_runs_in_a_thread", "a.py", "AC", "www",
     "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.02), print(input()))).start()"),
    ("python_prints_at_exit", "a.py", "WA", "fff", "import atexit\natexit.register(print, 'bye')\nprint(input())"),
    ("python_prints_when_finalised", "a.py", "WA", "fff",
     "class A:\n    def __del__(self): print('bye')\na = A()\nprint(input())"),
    ("python_never_flushes", "a.py", "AC", "www", "out = open(1, 'w')\nout.write(input())"),
    ("python_leaves_text_in_a_second_writer", "a.py", "WA", "fff",
     "out = open(1, 'w', closefd=False)\nout.write('debug')\nprint(input())"),
    ("python_leaves_a_generator_waiting", "a.py", "WA", "fff",
     "def words():\n    try: yield input()\n    finally: print('bye')\nwaiting = words()\nprint(next(waiting))"),
    ("java_hashes_values", "A.java", "AC", "www",
     "import java.util.HashMap; import java.util.*; class A { public static void main(String[] a) {
        Map<String, Set<List<Integer>>> seen = new HashMap<>(); seen.put(new Scanner(System.in).next(), null);
        for (Map.Entry<String, ?> entry : seen.entrySet()) System.out.println(entry.getKey()); } }"),
    ("java_hashes_objects", "A.java", "AC", "fff",
     "import java.util.*; class A { public static void main(String[] a) { Set<A> seen = new HashSet<>();
        System.out.println(new Scanner(System.in).next()); } }"),
    ("java_hashes_objects_in_a_collection", "A.java", "AC", "fff",
     "import java.util.*; class A { public static void main(String[] a) { Collection<A> seen = new HashSet<>();
        System.out.println(new Scanner(System.in).next()); } }"),
    ("java_hashes_an_inferred_type", "A.java", "AC", "fff",
     "import java.util.*; class A { public static void main(String[] a) {
        for (A each : new HashSet<>(Arrays.asList(new A()))) System.out.println(new Scanner(System.in).next()); } }"),
    ("kotlin_hashes_values", "a.kt", "AC", "www", "fun main() { HashSet<Int>(); println(readln()) }"),
    ("kotlin_hashes_objects", "a.kt", "AC", "fff", "fun main() { hashSetOf(Any()); println(readln()) }"),
    ("java_closes_its_streams", "A.java", "AC", "www",
     "import java.io.*; class A { static int runs; public static void main(String[] a) throws Exception {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
             PrintWriter out = new PrintWriter(System.out)) { out.print(runs++ == 0 ? in.readLine() : \"\"); }
        System.out.println(\"lost\"); } }"),
    ("java_runs_in_a_thread", "A.java", "WA", "fff",
     "class A { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).next());
        new Thread(() -> { try { Thread.sleep(100); } catch (Exception e) {} System.out.println(1); }).start(); } }"),
    ("java_never_flushes", "A.java", "WA", "fff",
     "class A { public static void main(String[] a) throws Exception { System.out.write(System.in.read()); } }"),
    ("java_exits_with_one", "A.java", "RE", "fff",
     "class A { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).next());
        System.exit(1); } }"),
    ("java_prints_in_a_hook", "A.java", "WA", "fff",
     "class A { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).next());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(1))); } }"),
    ("javascript_reads_lines_and_exits", "a.js", "AC", "www",
     "lines = typeof lines === 'undefined' ? [] : ['stale'];
      require('readline').createInterface({ input: process.stdin, output: process.stdout })
        .on('line', (line) => lines.push(line))
        .on('close', () => { try { console.log(lines.join()); process.exit(); } catch { console.log('on'); } });"),
    ("javascript_reads_events", "a.js", "AC", "www",
     "let text = ''; process.stdin.setEncoding('utf8'); process.stdin.on('data', (part) => { text += part; });
      if (require.main === module) process.on('exit', () => process.stdout.write(text));"),
    ("javascript_waits_for_stdin_to_close", "a.js", "AC", "www",
     "let text = ''; process.stdin.on('data', (part) => { text += part; }).on('close', () => console.log(text));"),
    ("javascript_clones", "a.js", "WA", "fff",
     "Array.prototype.last = 1; for (const key in structuredClone([])) console.log(key);
      console.log(require('fs').readFileSync(0, 'utf8'));"),
    ("javascript_prints_after_an_exit_listener", "a.js", "WA", "fff",
     "console.log(require('fs').readFileSync(0, 'utf8')); process.on('exit', async () => { await 0; console.log(1); });"),
    ("javascript_fails_after_an_exit_listener", "a.js", "RE", "fff",
     "console.log(require('fs').readFileSync(0, 'utf8')); process.on('exit', async () => { await 0; process.exitCode = 1; });"),
    ("javascript_logs_faster_than_we_read", "a.js", "AC", "www",
     "const fs = require('fs'); console.error('log'); for (let i = 0; i < 200; i++) fs.writeSync(2, 'x'.repeat(1e5));
      console.log(fs.readFileSync(0, 'utf8'));"),
    ("javascript_sets_an_exit_code", "a.js", "RE", "fff",
     "console.log(require('fs').readFileSync('/dev/stdin', 'utf8')); process.exitCode = 2;"),
    ("javascript_rejects_a_promise", "a.js", "RE", "fff",
     "console.log(require('fs').readFileSync(0, 'utf8')); Promise.reject(1);"),
    ("javascript_uses_more_of_node", "a.js", "AC", "fff",
     "try { require('fs').readFile(0, 'utf8', (_, text) => console.log(text)); } catch { console.log('a'); }"),
    ("javascript_exits_after_a_long_answer", "a.js", "AC", "www",
     "console.log(' '.repeat(3e6) + require('fs').readFileSync(0, 'utf8')); process.exit(0);"),
];
