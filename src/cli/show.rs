//! `judge show`.

use std::path::Path;

use clap::Args;

use super::common::{ProblemFlag, SandboxFlag};
use super::output::{self, Exit};
use crate::jury::Jury;
use crate::model::text::{count, cut, from_bytes, joined, printable};
use crate::model::{Answer, Cancel, ErrorKind, Gives, Input, Result, Style, TimeSpan};
use crate::problem::{CaseList, Coursework, Problem, Scoring};
use crate::report::values::show_input;
use crate::sandbox::signals::cancel_on_interrupt;

const EXAMPLE_BYTES: usize = 2000;

#[derive(Args)]
#[command(after_help = "Examples:
  judge show
  judge show exam-rooms")]
pub struct Arguments {
    /// The problem, as for -p
    #[arg(conflicts_with = "problem")]
    id: Option<String>,
    #[command(flatten)]
    problem: ProblemFlag,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

pub fn run(arguments: &Arguments, cancel: &Cancel) -> Result<Exit> {
    let flag = ProblemFlag { problem: arguments.id.clone().or(arguments.problem.problem.clone()) };
    let problem = flag.load_or_read(None, None)?;
    cancel_on_interrupt(cancel);
    let jury = arguments.sandbox.engine(None, Vec::new()).jury(&problem);
    let signature = problem.signature.as_ref();
    let statement = problem.statement.clone().unwrap_or_else(|| format!("# {}", problem.title));
    let mut page = format!("{}\n\n", statement.replace("\r\n", "\n").trim_end());
    page.extend(
        signature.map(|signature| format!("Signature: {}\n", signature.to_string().replace('\n', "\n           "))),
    );
    let time = if problem.timing.is_derived {
        "a time derived from the accepted submissions".into()
    } else {
        TimeSpan(problem.limits.cpu).to_string()
    };
    page += &format!("Limits: {time}, {}\n", problem.limits.memory);
    let Coursework { submit, provide, forbid, .. } = &problem.coursework;
    let provided = provide.keys().map(|path| path.display());
    for (label, names) in
        [("Submit", joined(submit, ", ")), ("Provided", joined(provided, ", ")), ("Forbidden", forbid.join(", "))]
    {
        page.extend((!names.is_empty()).then(|| format!("{label}: {names}\n")));
    }
    let cases = jury.with_tests_listed(cancel).and_then(|jury| {
        let list = jury.tests().and_then(|_| CaseList::of(&jury.problem, &[], cancel))?;
        Ok(groups(&list, &problem) + &examples(&list, &jury, cancel)?)
    });
    match cases {
        Ok(text) => page += &text,
        Err(error) if error.kind == ErrorKind::Interrupted => return Err(error),
        Err(error) => output::warn(&format!("there are no examples to show: {error}")),
    }
    problem.notes.iter().for_each(|note| output::note(note));
    problem.warnings.iter().for_each(|warning| output::warn(warning));
    output::print(printable(&page).as_bytes()).map(|()| Exit::Success)
}

/// A line for each, if there are several.
fn groups(list: &CaseList, problem: &Problem) -> String {
    let width = list.groups.iter().map(|group| group.name.chars().count()).max().unwrap_or(0);
    let lines = list.groups.iter().enumerate().map(|(index, group)| {
        let cases = list.cases.iter().filter(|case| case.group == index).count();
        let mut facts = vec![format!("{} points", group.share.share(cases, 1).rounded()), count(cases, "case")];
        facts.extend((group.limits.cpu != problem.limits.cpu).then(|| TimeSpan(group.limits.cpu).to_string()));
        facts.extend((group.limits.memory != problem.limits.memory).then(|| group.limits.memory.to_string()));
        facts.extend(match group.scoring {
            Scoring::Each => None,
            Scoring::All => Some("all or nothing".to_owned()),
            Scoring::Min => Some("scored by its worst case".to_owned()),
        });
        facts.extend(group.requires.iter().map(|required| format!("requires {}", list.groups[*required].name)));
        facts.extend(group.hidden.then(|| "hidden".to_owned()));
        format!("  {:width$}  {}\n", group.name, facts.join(", "))
    });
    if list.groups.len() > 1 { "Groups:\n".to_owned() + &lines.collect::<String>() } else { String::new() }
}

/// An interactive problem's inputs are for the interactor alone.
fn examples(list: &CaseList, jury: &Jury, cancel: &Cancel) -> Result<String> {
    let (problem, signature) = (&jury.problem, jury.signature());
    let block = |label: &str, text: &str| {
        let lines: String = cut(text, EXAMPLE_BYTES).lines().map(|line| format!("    {line}\n")).collect();
        format!("  {label}\n{lines}")
    };
    if problem.coursework.tests.is_some() {
        let visible = list.cases.iter().filter(|case| !list.groups[case.group].hidden);
        return Ok(format!("Tests:\n{}", String::from_iter(visible.map(|case| format!("  {}\n", case.name)))));
    }
    let shown =
        list.example_cases().filter(|case| !list.groups[case.group].hidden && !problem.checker.is_interactive());
    let texts = shown.map(|case| {
        let case = jury.load_case(case, cancel)?;
        let mut text = format!("\nExample {}\n", case.name);
        match (&case.input, &case.expected, signature) {
            (Input::Arguments(values), Answer::Reply(reply), Some(signature)) => {
                let function = signature.first();
                text += &block("arguments", &show_input(&function.by_name(values.iter().map(|value| value.to_json()))));
                text += &match function.gives {
                    Gives::Argument(place) | Gives::Prefix(place) if !reply.is_error() => {
                        block(&format!("leaves in {}", function.parameters[place].name), &reply.to_string())
                    }
                    _ => block("returns", &reply.to_string()),
                };
            }
            (Input::Script(calls), expected, Some(signature)) => {
                let lines = calls.iter().zip(expected.replies()).map(|(call, reply)| call.text_with(reply, signature));
                text += &block("calls", &Vec::from_iter(lines).join("\n"));
            }
            _ => {}
        }
        if let Some(invocation) = &case.invocation {
            let file = |label: &str, path: &Path, bytes: &[u8]| {
                block(&format!("{label} {}", path.display()), &from_bytes(bytes))
            };
            let (stdin, left) = (case.input.to_stdin(None), &invocation.expected_files);
            text.extend(
                (!invocation.args.is_empty()).then(|| block("arguments", &shell_words::join(&invocation.args))),
            );
            text.extend(invocation.files.iter().map(|(path, bytes)| file("reads", path, bytes)));
            text.extend((!stdin.is_empty()).then(|| block("stdin", &from_bytes(&stdin))));
            text.extend(
                (case.expected != Answer::Unknown)
                    .then(|| block("stdout", &from_bytes(&case.expected.to_stdout(None)))),
            );
            text.extend(invocation.expected_pattern.iter().map(|pattern| block("stdout holds", pattern.as_str())));
            text.extend(left.iter().map(|(path, bytes)| file("leaves", path, bytes.as_deref().unwrap_or_default())));
            text.extend(
                invocation.expected_exit.filter(|code| *code != 0).map(|code| block("exit code", &code.to_string())),
            );
        } else if signature.is_none() || problem.style != Some(Style::Function) {
            text += &block("stdin", &from_bytes(&case.input.to_stdin(signature)));
            text += &block("stdout", &from_bytes(&case.expected.to_stdout(signature)));
        }
        Ok(text)
    });
    texts.collect()
}
