//! Small problems and submissions that these tests share.

use std::path::Path;

use serde_json::Value as Json;

use crate::support::{Finished, Folder, JUDGE};

/// Right on the first sample only.
pub const ALWAYS_14: &str = "def solution(board, r, c):\n    return 14\n";

const GENERATOR: &str = "\
import random, sys
random.seed(int(sys.argv[1]))
n = int(dict(word.split('=') for word in sys.argv[2:]).get('n', 8))
print(n)
print(*(random.randint(1, 50) for _ in range(n)))
";

const VALIDATOR: &str = "\
import sys
count, numbers = sys.stdin.read().splitlines()
assert int(count) == len(numbers.split()) >= 2
assert all(1 <= int(number) <= 50 for number in numbers.split())
";

/// A program for [`sum_problem`] that prints this expression of the list `a`.
pub fn printing(expression: &str) -> String {
    format!("input()\na = list(map(int, input().split()))\nprint({expression})\n")
}

/// The sum of two or more numbers from 1 to 50, as plain text, with a suite of one weak case.
pub fn sum_problem(settings: &str) -> Folder {
    let settings = format!("solver: solver.py\ngenerator: generator.py\nlimits: {{time: 10s}}\n{settings}");
    let folder = Folder::workspace(&settings, "cases: [{input: \"2\\n1 2\\n\", expected: \"3\"}]");
    folder.write("problems/p/solver.py", printing("sum(a)"));
    folder.write("problems/p/generator.py", GENERATOR);
    folder.write("problems/p/validator.py", VALIDATOR);
    folder
}

/// `judge stress` with a fixed seed, no hurry in shrinking, and JSON.
pub fn stress(folder: &Folder, arguments: &[&str]) -> Finished {
    let count: &[&str] = if arguments.contains(&"--count") { &[] } else { &["--count", "300"] };
    folder.judge(&[&["stress", "--seed", "1", "--shrink-budget", "1h", "--format", "json"], count, arguments].concat())
}

pub fn counterexample(finished: Finished) -> Json {
    finished.exits(1).json()["results"][0]["counterexample"].clone()
}

/// Runs a printed command as a user would: in a shell, with `judge` on PATH.
pub fn paste(folder: &Folder, command: &str) -> Finished {
    let path = format!("{}:{}", Path::new(JUDGE).parent().unwrap().display(), crate::support::path());
    let judge = folder.command(&[]);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", command]).current_dir(folder.root());
    Finished::of(shell.envs(judge.get_envs().filter_map(|(name, value)| Some((name, value?)))).env("PATH", path))
}
