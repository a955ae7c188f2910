//! The cache keeps to its size, and no judge loses a grade to another, to a kill or to a cleaner.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

use libtest_mimic::Trial;

use crate::support::{Finished, Folder, assert_verdict, trials};

pub fn trials() -> Vec<Trial> {
    trials![
        it_keeps_to_its_size_and_to_what_was_used_last,
        a_build_larger_than_the_cache_goes_with_the_next_one,
        clearing_spares_a_running_judge_and_other_peoples_files,
        a_build_that_is_taken_away_is_not_a_zero,
        a_killed_build_is_made_again_and_swept_up,
        whatever_is_damaged_is_made_again: "gcc",
        a_header_is_precompiled_when_it_is_wanted_again: "g++",
        a_broken_shortcut_is_not_a_compile_error: "g++",
    ]
}

fn workspace() -> Folder {
    Folder::workspace("limits: {time: 60s}", "cases: [{input: a, expected: a}, {input: b, expected: b}]")
}

fn judge(folder: &Folder, arguments: &[&str]) -> Command {
    let mut command = folder.command(arguments);
    command.env("JUDGE_CACHE_DIR", folder.path("cache")).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(folder: &Folder, arguments: &[&str]) -> Finished {
    Finished::of(&mut judge(folder, arguments))
}

fn cached_files(folder: &Folder) -> Vec<String> {
    let entries = walkdir::WalkDir::new(folder.path("cache/builds")).into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.path().display().to_string()).collect()
}

fn holds_text(folder: &Folder, text: &str) -> bool {
    cached_files(folder).iter().any(|file| fs::read_to_string(file).is_ok_and(|held| held.contains(text)))
}

fn wait_until(is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(50), "gave up waiting");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn it_keeps_to_its_size_and_to_what_was_used_last() {
    let folder = workspace();
    let grade = |number: usize| {
        folder.write("a.sh", format!("#!/bin/sh\ncat\n# script {number}: {}\n", "x".repeat(100 << 10)));
        Finished::of(judge(&folder, &["run", "a.sh"]).env("JUDGE_CACHE_SIZE", "1MiB")).exits(0);
    };
    (1..16).for_each(|number| [number, 0].into_iter().for_each(grade));
    let bytes: u64 = cached_files(&folder).iter().map(|file| fs::metadata(file).unwrap().len()).sum();
    assert!((500 << 10..1 << 20).contains(&bytes), "{bytes}");
    assert_eq!([0, 1, 15].map(|number| holds_text(&folder, &format!("script {number}:"))), [true, false, true]);
    Finished::of(judge(&folder, &["cache"]).env("JUDGE_CACHE_SIZE", "5")).exits(2).says(&["JUDGE_CACHE_SIZE", "unit"]);
}

fn a_build_larger_than_the_cache_goes_with_the_next_one() {
    let folder = workspace();
    for (name, bytes) in [("large", 600 << 10), ("small", 1)] {
        folder.write("a.sh", format!("#!/bin/sh\ncat\n# {name}: {}\n", "x".repeat(bytes)));
        Finished::of(judge(&folder, &["run", "a.sh"]).env("JUDGE_CACHE_SIZE", "512KiB")).exits(0);
    }
    assert_eq!(["large:", "small:"].map(|text| holds_text(&folder, text)), [false, true]);
}

/// With no sandbox it can say that it has started, and wait for the file `go`.
fn start_waiting_judge(folder: &Folder) -> Child {
    let root = folder.root().display();
    let script = format!("#!/bin/sh\ntouch {root}/started\nuntil [ -e {root}/go ]; do sleep 0.05; done\ncat\n");
    folder.write("waits.sh", script);
    let child = judge(folder, &["run", "waits.sh", "--sandbox", "off", "-j", "1", "--format", "json"]).spawn().unwrap();
    wait_until(|| folder.path("started").exists());
    child
}

fn clearing_spares_a_running_judge_and_other_peoples_files() {
    let folder = workspace();
    folder.write("done.sh", "#!/bin/sh\ncat # finished\n");
    run(&folder, &["run", "done.sh"]).exits(0);
    let theirs = folder.write("cache/builds/release/app", "mine");
    let waiting = start_waiting_judge(&folder);
    run(&folder, &["cache"]).exits(0).says(&["of at most 2 GiB"]);
    run(&folder, &["cache", "clear"]).exits(0).says(&["is left, in use"]);
    assert!(!holds_text(&folder, "finished"));
    folder.write("go", "");
    assert_verdict(&Finished::from(waiting.wait_with_output().unwrap()).json(), "AC");
    run(&folder, &["cache", "clear"]).exits(0).says(&["Removed"]);
    assert_eq!(cached_files(&folder), [theirs.display().to_string()]);
}

fn a_build_that_is_taken_away_is_not_a_zero() {
    let folder = workspace();
    let waiting = start_waiting_judge(&folder);
    fs::remove_dir_all(folder.path("cache")).unwrap();
    folder.write("go", "");
    let report = Finished::from(waiting.wait_with_output().unwrap()).exits(3).json();
    assert!(report["score"].is_null() && report["error"].as_str().unwrap().contains("removed"), "{report:#}");
}

fn a_killed_build_is_made_again_and_swept_up() {
    let folder = workspace();
    let compile = format!(
        "echo half > {{out}}/run; until [ -e {}/go ]; do sleep 0.05; done; echo cat > {{out}}/run",
        folder.root().display()
    );
    let recipe = format!("compile: [[sh, -c, '{compile}']], run: [sh, '{{out}}/run']");
    folder.write("languages/slow.yaml", format!("name: Slow\nextensions: [slow]\nprogram: {{{recipe}}}"));
    folder.write("a.slow", "x");
    let arguments = ["run", "a.slow", "--sandbox", "off"];
    let mut killed = judge(&folder, &arguments).spawn().unwrap();
    wait_until(|| holds_text(&folder, "half"));
    killed.kill().and_then(|()| killed.wait()).unwrap();
    let draft = fs::read_dir(folder.path("cache/builds")).unwrap().next().unwrap().unwrap().path();

    folder.write("go", "");
    run(&folder, &arguments).exits(0);
    File::open(&draft).unwrap().set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
    run(&folder, &["cache", "clear"]).exits(0);
    assert_eq!(cached_files(&folder), [""; 0]);
}

fn whatever_is_damaged_is_made_again() {
    let folder = Folder::workspace("solver: solver.sh\nchecker: {testlib: check.sh}", "cases: [{input: a}]");
    folder.write("problems/p/solver.sh", "#!/bin/sh\ncat\n");
    folder.write("problems/p/check.sh", "#!/bin/sh\ncmp $2 $3\n");
    folder.write("a.c", "#include <stdio.h>\nint main() { putchar(getchar()); }");
    run(&folder, &["run", "a.c"]).exits(0);
    for kind in ["out/program", "src/submission", "/record", "/results/"] {
        let files = walkdir::WalkDir::new(folder.path("cache")).into_iter().flatten().map(|it| it.into_path());
        let files: Vec<_> = files.filter(|file| file.is_file() && file.to_string_lossy().contains(kind)).collect();
        let damage = |file: &PathBuf| {
            let mut bytes = fs::read(file).unwrap();
            bytes.iter_mut().take(4096).for_each(|byte| *byte ^= 1);
            fs::write(file, &bytes).unwrap();
            bytes
        };
        let damaged: Vec<_> = files.iter().map(damage).collect();
        run(&folder, &["run", "a.c"]).exits(0);
        assert!(files.iter().zip(damaged).any(|(file, bytes)| fs::read(file).unwrap() != bytes), "{kind}");
    }
}

fn a_header_is_precompiled_when_it_is_wanted_again() {
    let folder = workspace();
    let is_precompiled = |start: &str, end: &str, code| {
        let main = "int main() { std::string word; std::cin >> word; std::cout << word; }";
        folder.write("a.cpp", format!("{start}\n#include <bits/stdc++.h>\n{main}\n{end}"));
        let said = run(&folder, &["run", "a.cpp"]).exits(code).stdout;
        assert!(!said.contains("judge_"), "{said}");
        cached_files(&folder).iter().any(|file| file.ends_with(".gch"))
    };
    assert!(!is_precompiled("// first", "", 0));
    assert!(!is_precompiled("#define NDEBUG", "", 0));
    assert!(is_precompiled("// second", "", 0));
    let header = cached_files(&folder).into_iter().find(|file| file.ends_with(".gch")).unwrap();
    let block = || fs::read(&header).unwrap()[1 << 20..][..4096].to_vec();
    File::options().write(true).open(&header).unwrap().write_all_at(&[0xAB; 4096], 1 << 20).unwrap();
    assert!(is_precompiled("// after damage", "", 0) && block() != [0xAB; 4096]);
    // Had the header come first, this would be an error; and the next one is.
    is_precompiled("#define _GLIBCXX_DEBUG", "static_assert(sizeof(std::vector<int>) > 24);", 0);
    is_precompiled("", "std::vector<int> v = 5;", 1);
}

fn a_broken_shortcut_is_not_a_compile_error() {
    let folder = workspace();
    folder.write("languages/cpp.yaml", "precompile: {when: main, steps: [['true']], flags: [--no-such-flag]}");
    for number in 0..2 {
        folder.write("a.cpp", format!("#include <cstdio>\nint main() {{ putchar(getchar()); }} // {number}"));
        run(&folder, &["run", "a.cpp"]).exits(0);
    }
}
