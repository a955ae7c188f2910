//! What the machine does to a right program is never the student's zero.

use std::process::Stdio;
use std::time::{Duration, Instant};

use libtest_mimic::Trial;
use rustix::process::{Pid, Signal, kill_process};

use super::machine::{Machine, PROTECTED, ROOT, Site, USER, assert_cases, on_each};
use crate::support::{Finished, assert_verdict};

pub fn trials() -> Vec<Trial> {
    [
        on_each(&[USER], "hardships::a_small_stack_is_named", &["g++", "node"], a_small_stack_is_named),
        on_each(&[USER], "hardships::other_low_limits_are_named", &["python3"], other_low_limits_are_named),
        on_each(&[ROOT], "hardships::waiting_for_the_judge_is_excused", &["python3"], waiting_for_the_judge),
        on_each(&[ROOT], "hardships::a_kill_from_outside_is_no_verdict", &["python3"], a_kill_from_outside),
        on_each(&PROTECTED[..2], "hardships::node_loses_no_output_at_exit", &["node"], node_loses_no_output),
        on_each(&[ROOT], "hardships::python_has_a_pool_of_processes", &["python3"], python_has_a_pool),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn under(site: &Site, ulimit: &str, program: &str) -> Finished {
    let script = format!("ulimit {ulimit} && exec bin/judge run {program} --keep-going");
    Finished::of(&mut site.program("sh", &["-c", &script]))
}

fn a_small_stack_is_named(machine: Machine) {
    let site = Site::new(machine, "", &[("deep", "1000000", "1000000")]);
    let recursion = "int depth(int left) { volatile int one[9] = {1}; return left ? depth(left - 1) + one[0] : 0; }";
    let main =
        |body: &str| format!("#include <cstdio>\n{recursion}\nint main() {{ int n; scanf(\"%d\", &n); {body} }}");
    site.folder.write("deep.cpp", main("printf(\"%d\", depth(n));"));
    site.folder.write("frame.cpp", main("volatile int large[9000000]; large[0] = n; printf(\"%d\", large[0]);"));
    site.folder.write("deep.js", "const depth = (left) => left && depth(left - 1) + 1; console.log(depth(1e6));");
    for program in ["deep.cpp", "frame.cpp", "deep.js"] {
        assert_verdict(&site.grade(&[program]), "AC");
        under(&site, "-s 8192", program).exits(3).says(&["`ulimit -s`: 8 MiB"]);
    }
    site.folder.write("null.cpp", main("*(volatile int*) 0 = n;"));
    under(&site, "-s 8192", "null.cpp").exits(1).says(&["SIGSEGV"]);
}

fn other_low_limits_are_named(machine: Machine) {
    let site = Site::new(machine, "limits: {memory: 1GiB}", &[("only", "", "done")]);
    site.folder.write("memory.py", "import mmap\nheld = mmap.mmap(-1, 3 << 30, mmap.MAP_PRIVATE)\nprint('done')");
    site.folder.write("files.py", "held = [open('/dev/null') for _ in range(200)]\nprint('done')");
    for (flag, value, program) in [("-v", 2 << 20, "memory.py"), ("-d", 2 << 20, "memory.py"), ("-n", 128, "files.py")]
    {
        under(&site, &format!("-S {flag} {value}"), program).exits(0);
        under(&site, &format!("{flag} {value}"), program).exits(3).says(&[&format!("`ulimit {flag}`")]);
    }
}

/// The processes of this site that have given themselves this name.
fn named(site: &Site, name: &str) -> Vec<Pid> {
    let is_ours = |folder: &std::path::Path| {
        let read = |file| String::from_utf8_lossy(&std::fs::read(folder.join(file)).unwrap_or_default()).into_owned();
        read("comm").trim() == name && read("cmdline").contains(&site.path(""))
    };
    let processes = std::fs::read_dir("/proc").unwrap().flatten().filter(|entry| is_ours(&entry.path()));
    processes.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)).collect()
}

const NAMES_ITSELF: &str = "import ctypes, time\nctypes.CDLL(None).prctl(15, b'under-test')\n";

fn waiting_for_the_judge(machine: Machine) {
    // The wall limit is 2 s, and the judge stands still for longer while the program's pipe is full.
    let site = Site::new(machine, "limits: {time: 500ms}", &[("only", "", "done")]);
    site.folder.write("a.py", format!("{NAMES_ITSELF}time.sleep(0.3)\nprint(' ' * 3000000, 'done')"));
    let judge = site.command(&["run", "a.py", "--format", "json"]).stdout(Stdio::piped()).spawn().unwrap();
    let start = Instant::now();
    while named(&site, "under-test").is_empty() && start.elapsed() < Duration::from_secs(60) {}
    kill_process(Pid::from_child(&judge), Signal::STOP).unwrap();
    std::thread::sleep(Duration::from_secs(3));
    let survivors = named(&site, "under-test").len();
    kill_process(Pid::from_child(&judge), Signal::CONT).unwrap();
    assert_verdict(&Finished::from(judge.wait_with_output().unwrap()).json(), "AC");
    assert_eq!(survivors, 1);
}

fn a_kill_from_outside(machine: Machine) {
    let site = Site::new(machine, "limits: {time: 20s}", &[("only", "", "done")]);
    site.folder.write("a.py", format!("{NAMES_ITSELF}time.sleep(10)\nprint('done')"));
    let mut judge = site.command(&["run", "a.py", "--format", "json"]).stdout(Stdio::piped()).spawn().unwrap();
    while judge.try_wait().unwrap().is_none() {
        named(&site, "under-test").into_iter().for_each(|program| _ = kill_process(program, Signal::KILL));
        std::thread::sleep(Duration::from_millis(10));
    }
    let report = Finished::from(judge.wait_with_output().unwrap()).json();
    assert_cases(&report, &[("only", "JE", "something else killed it")]);
    assert!(report["score"].is_null());

    site.folder.write("own.py", "import os\nos.kill(os.getpid(), 9)");
    assert_cases(&site.grade(&["own.py"]), &[("only", "RE", "SIGKILL")]);
}

fn node_loses_no_output(machine: Machine) {
    let site = Site::new(machine, "", &[("only", "", "done")]);
    site.folder.write("a.js", "console.log(' '.repeat(3e6) + 'done'); process.exit(0);");
    assert_verdict(&site.grade(&["--cmd", "node a.js"]), "AC");
}

/// From 3.14 it would use a Unix socket, unless it is told to fork.
fn python_has_a_pool(machine: Machine) {
    let site = Site::new(machine, "limits: {time: 10s}", &[("one", "", "3 3"), ("two", "", "3 3")]);
    let source = "import multiprocessing, concurrent.futures
def same(number): return number
if __name__ == '__main__':
    with multiprocessing.Pool(2) as pool, concurrent.futures.ProcessPoolExecutor(2) as executor:
        print(sum(pool.map(same, [1, 2])), sum(executor.map(same, [1, 2])))";
    site.folder.write("a.py", source);
    assert_verdict(&site.grade(&["a.py"]), "AC");
}
