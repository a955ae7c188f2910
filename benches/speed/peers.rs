//! The judge, online-judge-tools and BAPCtools on the same 200 cases, with two jobs and everything already built.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

use crate::support::{Scratch, medians, succeed};

const CASES: usize = 200;
const ROUNDS: usize = 3;

pub const CPP: &str = "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }";
const JAVA: &str = "import java.io.*;
public class Main { public static void main(String[] args) throws IOException {
    String[] words = new BufferedReader(new InputStreamReader(System.in)).readLine().split(\" \");
    System.out.println(Integer.parseInt(words[0]) + Integer.parseInt(words[1])); } }";
const PYTHON: &str = "a, b = map(int, input().split())\nprint(a + b)";
const JAVASCRIPT: &str =
    "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number);\nconsole.log(a + b);";

const RUBY: &str = "puts gets.split.sum(&:to_i)";
const PHP: &str = "<?php fscanf(STDIN, '%d %d', $a, $b); echo $a + $b, PHP_EOL;";
const CSHARP: &str = "class Sum { static void Main() { var words = System.Console.ReadLine().Split(' ');
    System.Console.WriteLine(int.Parse(words[0]) + int.Parse(words[1])); } }";
const KOTLIN: &str = "fun main() { val (a, b) = readln().split(' ').map { it.toInt() }; println(a + b) }";

/// Inputs, and their answers.
pub fn sums(count: usize) -> impl Iterator<Item = (String, usize)> {
    (0..count).map(|number| (format!("{number} 7"), number + 7))
}

/// The folder that holds `oj` and `bt`.
fn install_peers() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers");
    if !folder.join("bin/bt").exists() {
        succeed(Command::new("python3").args(["-m", "venv"]).arg(&folder));
        let packages = ["online-judge-tools==11.5.1", "BAPCtools==2026.10.0", "setuptools"];
        succeed(Command::new(folder.join("bin/pip")).args(["install", "--quiet"]).args(packages));
    }
    folder.join("bin")
}

fn lay_out(scratch: &Scratch, python: &str) {
    scratch.problem("sum", "", sums(CASES).map(|(input, sum)| format!("{{input: \"{input}\\n\", expected: {sum}}}")));
    for (number, (input, sum)) in sums(CASES).enumerate() {
        for (folder, answer) in [("test", "out"), ("sum/data/secret", "ans")] {
            scratch.write(&format!("{folder}/{number:03}.in"), format!("{input}\n"));
            scratch.write(&format!("{folder}/{number:03}.{answer}"), format!("{sum}\n"));
        }
    }
    let uuid = "11111111-1111-4111-8111-111111111111";
    scratch.write(
        "sum/problem.yaml",
        format!("problem_format_version: 2025-09\nname: Sum\nuuid: {uuid}\nlimits: {{time_limit: 5.0}}"),
    );
    scratch.write("sum/statement/problem.en.tex", "\\problemname{Sum}\n");
    // BAPCtools would take PyPy and SpiderMonkey.
    let language = |id: &str, priority: u32, files: &str, run: &str| {
        format!("{id}: {{name: {id}, priority: {priority}, files: '{files}', run: '{run} {{mainfile}}'}}\n")
    };
    scratch
        .write("languages.yaml", language("cpython", 2000, "*.py", python) + &language("node", 2001, "*.js", "node"));
    // Otherwise `oj` would be timed asking for updates.
    let asked =
        serde_json::json!({"time": SystemTime::UNIX_EPOCH.elapsed().expect("a clock").as_secs(), "version": "0.0.0"});
    let answers = serde_json::json!({"online-judge-tools": asked, "online-judge-api-client": asked});
    scratch.write("cache/online-judge-tools/pypi.json", answers.to_string());
}

/// Two threads that only start the program on each input and wait for it.
fn launch_bare(scratch: &Scratch, argv: &[&str]) {
    let program = which::which(argv[0]).expect("it is installed");
    let half = |first: usize| {
        for number in (first..CASES).step_by(2) {
            let input = File::open(scratch.path(&format!("test/{number:03}.in"))).expect("an input");
            let status =
                Command::new(&program).args(&argv[1..]).env_clear().stdin(input).stdout(Stdio::null()).status();
            assert!(status.is_ok_and(|status| status.success()));
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(|| half(0));
        half(1);
    });
}

pub fn compare() {
    let (scratch, peers) = (Scratch::new(), install_peers());
    // Everyone gets the interpreter itself, and not a version manager's shim, and no variable that slows Node.
    let python = succeed(Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"]));
    let folder = Path::new(&python).parent().expect("a folder").display();
    let path = format!("{folder}:{}", std::env::var("PATH").unwrap_or_default());
    let run = |mut command: Command| {
        let kept: Vec<_> =
            command.get_envs().filter_map(|(name, value)| Some((name.to_owned(), value?.to_owned()))).collect();
        succeed(command.env_clear().envs(kept).env("PATH", &path).env("HOME", scratch.path("home")));
    };
    lay_out(&scratch, &python);

    let [root, binary, script, module, ruby, php, assembly, jar] =
        ["", "a.out", "sum.py", "sum.js", "sum.rb", "sum.php", "sum.exe", "sum.jar"]
            .map(|name| scratch.path(name).display().to_string());
    let languages: [(_, _, _, &[&str], &[&str]); 8] = [
        ("C++", "sum.cpp", CPP, &["g++", "-O2", "sum.cpp"], &[&binary]),
        ("Python", "sum.py", PYTHON, &["true"], &[&python, &script]),
        ("Java", "Main.java", JAVA, &["javac", "Main.java"], &["java", "-cp", &root, "Main"]),
        ("JavaScript", "sum.js", JAVASCRIPT, &["true"], &["node", &module]),
        ("Ruby", "sum.rb", RUBY, &["true"], &["ruby", &ruby]),
        ("PHP", "sum.php", PHP, &["true"], &["php", &php]),
        ("C#", "sum.cs", CSHARP, &["mcs", "-optimize", "sum.cs"], &["mono", &assembly]),
        ("Kotlin", "sum.kt", KOTLIN, &["kotlinc", "sum.kt", "-include-runtime", "-d", &jar], &["java", "-jar", &jar]),
    ];
    println!("seconds      judge  --fresh    bare      oj      bt   oj/judge  judge/bare");
    for (index, (name, file, source, compile, argv)) in languages.into_iter().enumerate() {
        let filed = format!("submissions/accepted/{file}");
        [file, &format!("sum/{filed}")].iter().for_each(|path| scratch.write(path, source));
        run(scratch.command(compile[0], &compile[1..]));
        let judge =
            |flags: &[&str]| run(scratch.judge(&[&["run", file, "-j", "2", "--sandbox", "require"], flags].concat()));
        let oj = || run(scratch.command(peers.join("oj"), &["test", "-j", "2", "-c", &shell_words::join(argv)]));
        let bt = |cases: &str| {
            let mut command = scratch.command(peers.join("bt"), &["run", "-G", "-j", "2", &filed, cases]);
            command.current_dir(scratch.path("sum"));
            run(command);
        };
        judge(&[]);
        // The last four are compared with `oj` alone, to keep the benchmark short.
        if index >= 4 {
            let [ours, oj] = medians(ROUNDS, [&|| judge(&[]), &oj]);
            println!("{name:10}{ours:8.2} {oj:24.2}{:18.1}x", oj / ours);
            continue;
        }
        bt("data/secret/000.in");
        let bare = || launch_bare(&scratch, argv);
        let [ours, fresh, bare, oj, bt] =
            medians(ROUNDS, [&|| judge(&[]), &|| judge(&["--fresh"]), &bare, &oj, &|| bt("data/secret")]);
        println!("{name:10}{ours:8.2} {fresh:8.2}{bare:8.2}{oj:8.2}{bt:8.2}{:10.1}x{:11.3}x", oj / ours, ours / bare);
    }
}
