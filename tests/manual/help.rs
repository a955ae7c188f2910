//! `--help`, the man page and the completion scripts cover every command.

use std::process::Command;

use libtest_mimic::Trial;

use crate::support::{Finished, Folder, repository, trials};

pub fn trials() -> Vec<Trial> {
    trials![
        every_command_has_examples_that_parse,
        every_command_is_in_the_reference,
        the_man_page_has_every_flag_and_example: "man",
        bash_completes: "bash",
        fish_completes: "fish",
        zsh_loads_its_script: "zsh",
    ]
}

fn help(command: &[&str]) -> String {
    Folder::new().judge(&[command, &["--help"]].concat()).exits(0).stdout
}

fn commands() -> Vec<String> {
    let text = help(&[]);
    let listed = text.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<String> = names.filter(|name| !["", "help"].contains(name)).map(Into::into).collect();
    assert!(names.contains(&"run".into()) && names.contains(&"completions".into()), "{names:?}");
    names
}

fn examples(help: &str) -> &str {
    help.split_once("\nExamples:\n").map_or("", |(_, rest)| rest.split("\n\n").next().unwrap())
}

/// Checks the commands, flags and values of each `judge` in a script, and runs nothing. Returns how many there are.
pub fn assert_parses(script: &str) -> usize {
    let mut count = 0;
    for line in script.replace("\\\n", " ").lines() {
        let words = shell_words::split(line).unwrap_or_default();
        let parts = words.split(|word| ["|", "&&", "||", ">", ">>", "<", "--"].contains(&word.as_str()));
        for part in parts.filter(|part| part.first().is_some_and(|word| word == "judge")) {
            help(&part[1..].iter().map(String::as_str).collect::<Vec<_>>());
            count += 1;
        }
    }
    count
}

fn every_command_has_examples_that_parse() {
    assert!(assert_parses(examples(&help(&[]))) > 0);
    for command in commands() {
        let text = help(&[&command]);
        assert!(examples(&text).contains(&format!("judge {command}")), "`judge {command} --help` has no examples");
        assert!(assert_parses(examples(&text)) > 0);
    }
}

fn every_command_is_in_the_reference() {
    let page = std::fs::read_to_string(repository("docs/commands.md")).unwrap();
    for command in commands() {
        let is_named = [' ', '`'].iter().any(|end| page.contains(&format!("`{command}{end}")));
        assert!(is_named, "docs/commands.md leaves out `{command}`");
    }
}

/// Runs a tool in a folder where `file` holds what `judge ARGUMENTS` prints.
fn read_by(tool: &[&str], file: &str, arguments: &[&str]) -> String {
    let folder = Folder::new();
    folder.write(file, folder.judge(arguments).exits(0).stdout);
    let mut command = Command::new(tool[0]);
    command.args(&tool[1..]).current_dir(folder.root()).env("HOME", folder.root());
    let finished = Finished::of(command.env("MANWIDTH", "200").env("LC_ALL", "C.UTF-8")).exits(0);
    assert_eq!(finished.stderr, "");
    finished.stdout
}

fn the_man_page_has_every_flag_and_example() {
    let page = read_by(&["man", "--warnings", "-l", "judge.1"], "judge.1", &["man"]);
    for command in commands() {
        let heading = format!("JUDGE {}\n", command.to_uppercase());
        let section = page.split_once(&heading).expect(&heading).1.split("\nJUDGE ").next().unwrap();
        let text = help(&[&command]);
        let flags = text.lines().filter_map(|line| line.split_whitespace().take(2).find(|word| word.starts_with("--")));
        for piece in flags.chain(examples(&text).lines()) {
            assert!(section.contains(piece), "no {piece:?} in:\n{section}");
        }
    }
}

fn bash_completes() {
    let script =
        "source ./script; COMP_WORDS=(judge run --time); COMP_CWORD=2; _judge judge --time run; echo $COMPREPLY";
    assert_eq!(read_by(&["bash", "-c", script], "script", &["completions", "bash"]), "--time-limit\n");
}

fn fish_completes() {
    let script = "source ./script; complete --do-complete 'judge run --sandbox req'";
    assert!(read_by(&["fish", "--no-config", "-c", script], "script", &["completions", "fish"]).starts_with("require"));
}

fn zsh_loads_its_script() {
    let script = "autoload compinit; compinit -uD; source ./script; echo $_comps[judge]";
    assert_eq!(read_by(&["zsh", "-fc", script], "script", &["completions", "zsh"]), "_judge\n");
}
