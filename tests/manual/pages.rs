//! Runs the `sh` blocks of the README and the docs.
//!
//! A page's blocks run in order as one script, in a folder that holds the files of `props.rs`. Every
//! command must exit with 0. Three comments, which readers do not see, change that:
//!
//! - `<!-- exit codes: 0 1 -->` just above a block gives one for each of its lines that starts with `judge`.
//! - `<!-- test: COMMANDS -->` runs at that point, to make a file or to check one.
//! - `<!-- not run: REASON -->` just above a block leaves it out. Its `judge` flags are still checked.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use libtest_mimic::Trial;
use regex::Regex;

use crate::support::{Finished, JUDGE, repository, trial, trials};
use crate::{help, props};

/// `cargo run` stands for the binary under test. Cargo's other commands are those of `.ci/run`.
const PRELUDE: &str = r#"set -euo pipefail
judge() {
    local code=0
    command judge "$@" || code=$?
    if [ "$code" != "${EXIT_CODE:-0}" ]; then echo "judge exited with $code" >&2; return $((code ? code : 99)); fi
}
cargo() {
    if [ "${*:1:3}" = "run --release --" ]; then (cd "$CHECKOUT" && judge "${@:4}"); fi
}
set -x
"#;

pub fn trials() -> Vec<Trial> {
    let docs = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md")).collect();
    pages.extend(["README.md", "CONTRIBUTING.md"].map(repository));
    pages.sort();
    let each = pages.iter().filter_map(|path| {
        let page = Page::parse(&fs::read_to_string(path).unwrap());
        let name = format!("pages::{}", path.file_stem().unwrap().display());
        let is_empty = page.script.is_empty() && page.left_out.is_empty();
        (!is_empty).then(|| trial(name, &["bash", "git", "javac", "python3"], move || page.assert_passes()))
    });
    each.chain(trials![a_wrong_command_fails_its_page: "bash" "git"]).collect()
}

#[derive(Default)]
struct Page {
    script: String,
    left_out: String,
}

impl Page {
    fn parse(text: &str) -> Self {
        let part = r"(?ms)<!-- test:(?<hidden>.*?)-->|(?<unrun><!-- not run: [^\n]+-->\s*)?(<!-- exit codes: (?<codes>[\d ]+)-->\s*)?^ *```(sh|bash|shell)\n(?<block>.*?)^ *```";
        let mut page = Self::default();
        for found in Regex::new(part).unwrap().captures_iter(text) {
            let commands = found.name("hidden").or(found.name("block")).unwrap().as_str();
            let script = if found.name("unrun").is_some() { &mut page.left_out } else { &mut page.script };
            let mut codes = found.name("codes").map(|codes| codes.as_str().split_whitespace());
            for line in commands.lines() {
                let code = codes.as_mut().filter(|_| line.starts_with("judge ")).map(|codes| codes.next().unwrap());
                script.extend(code.map(|code| format!("EXIT_CODE={code} ")));
                script.extend([line, "\n"]);
            }
            assert_eq!(codes.and_then(|mut codes| codes.next()), None, "too many exit codes for:\n{commands}");
        }
        page
    }

    /// The trace shows where it stopped; whole reports would bury that.
    fn assert_passes(&self) {
        let finished = self.run();
        let lines: Vec<_> = finished.stdout.lines().collect();
        let last = &lines[lines.len().saturating_sub(20)..];
        assert!(finished.code == Some(0), "{}\n{}", last.join("\n"), finished.stderr);
    }

    fn run(&self) -> Finished {
        help::assert_parses(&self.left_out);
        let folder = props::folder();
        let mut bash = Command::new("bash");
        bash.args(["-c", &format!("{PRELUDE}{}", self.script)]).current_dir(folder.path("work")).stdin(Stdio::null());
        // Version managers look for their files in the home that we are about to replace.
        for (variable, usual) in [("RUSTUP_HOME", ".rustup"), ("PYENV_ROOT", ".pyenv")] {
            bash.env(variable, std::env::var_os(variable).unwrap_or(std::env::home_dir().unwrap().join(usual).into()));
        }
        let path = format!("{}:{}", Path::new(JUDGE).parent().unwrap().display(), crate::support::path());
        bash.env("PATH", path).env("HOME", folder.path("home")).env("CHECKOUT", repository(""));
        // A page may clear the cache, which other tests are using.
        let shared = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        bash.env("JUDGE_CACHE_DIR", if self.script.contains("cache") { folder.path("home/cache") } else { shared });
        // A URL in a page is only an example.
        Finished::of(bash.env("GIT_ALLOW_PROTOCOL", "file").env_remove("GITHUB_STEP_SUMMARY"))
    }
}

fn a_wrong_command_fails_its_page() {
    let run = |text: &str| Page::parse(text).run();
    run("```sh\njudge run gone.py\njudge list\n```").exits(2).says(&["gone.py"]);
    run("```sh\njudge list > listed\n```\n<!-- test: grep no-such-problem listed -->").exits(1);
    run("```sh\njudge run --cmd true --case sample-1\n```").exits(1).says(&["exited with 1"]);
    run("<!-- exit codes: 1 -->\n```sh\njudge list\n```").exits(99).says(&["exited with 0"]);
    run("<!-- exit codes: 0 2 -->\n```sh\njudge list\njudge run gone.py\n```").exits(0);
    run("<!-- not run: it has no such file -->\n```sh\njudge run gone.py\n```").exits(0);
}
