//! `judge show`.

use clap::Args;

use super::common::{ProblemFlag, SandboxFlag};
use super::{Exit, output};
use crate::model::text::{count, cut, from_bytes, printable};
use crate::model::{Answer, ErrorKind, Input, Result, Style, TimeSpan};
use crate::problem::{Problem, Scoring, Suite};
use crate::report::values::{show, show_typed};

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

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let problem = arguments.problem.load_or(arguments.id.as_deref())?;
    crate::sandbox::interrupt::watch();
    arguments.sandbox.apply_to(&problem);
    let signature = problem.signature.as_ref();
    let statement = problem.statement().unwrap_or_else(|| format!("# {}", problem.title));
    let mut page = format!("{}\n\n", statement.replace("\r\n", "\n").trim_end());
    page.extend(signature.map(|signature| format!("Signature: {signature}\n")));
    let time = if problem.timing.is_derived {
        "a time derived from the accepted submissions".into()
    } else {
        TimeSpan(problem.limits.cpu).to_string()
    };
    page += &format!("Limits: {time}, {}\n", problem.limits.memory);
    match Suite::list(&problem, &[]).and_then(|suite| Ok(groups(&suite, &problem) + &examples(&suite, &problem)?)) {
        Ok(text) => page += &text,
        Err(error) if error.kind == ErrorKind::Interrupted => return Err(error),
        Err(error) => output::warn(&format!("there are no examples to show: {error}")),
    }
    problem.package.iter().flat_map(|package| &package.warnings).for_each(|warning| output::warn(warning));
    output::print(printable(&page).as_bytes()).map(|()| Exit::Success)
}

/// A line for each, if there are several.
fn groups(suite: &Suite, problem: &Problem) -> String {
    let width = suite.groups.iter().map(|group| group.name.chars().count()).max().unwrap_or(0);
    let lines = suite.groups.iter().enumerate().map(|(index, group)| {
        let cases = suite.cases.iter().filter(|case| case.group == index).count();
        let mut facts = vec![format!("{} points", group.share.share(cases, 1).rounded()), count(cases, "case")];
        facts.extend((group.limits.cpu != problem.limits.cpu).then(|| TimeSpan(group.limits.cpu).to_string()));
        facts.extend((group.limits.memory != problem.limits.memory).then(|| group.limits.memory.to_string()));
        facts.extend(match group.scoring {
            Scoring::Each => None,
            Scoring::All => Some("all or nothing".to_owned()),
            Scoring::Min => Some("scored by its worst case".to_owned()),
        });
        facts.extend(group.requires.iter().map(|required| format!("requires {}", suite.groups[*required].name)));
        facts.extend(group.hidden.then(|| "hidden".to_owned()));
        format!("  {:width$}  {}\n", group.name, facts.join(", "))
    });
    if suite.groups.len() > 1 { "Groups:\n".to_owned() + &lines.collect::<String>() } else { String::new() }
}

/// An interactive problem's inputs are for the interactor alone.
fn examples(suite: &Suite, problem: &Problem) -> Result<String> {
    let signature = problem.signature.as_ref();
    let block = |label: &str, text: &str| {
        let lines: String = cut(text, EXAMPLE_BYTES).lines().map(|line| format!("    {line}\n")).collect();
        format!("  {label}\n{lines}")
    };
    let shown =
        suite.example_cases().filter(|case| !suite.groups[case.group].hidden && problem.checker.interactor().is_none());
    let texts = shown.map(|case| {
        let case = case.load(problem)?;
        let mut text = format!("\nExample {}\n", case.name);
        if let (Input::Arguments(values), Answer::Value(result), Some(signature)) =
            (&case.input, &case.expected, signature)
        {
            let names = signature.parameters.iter().map(|parameter| parameter.name.clone());
            text += &block("arguments", &show(&names.zip(values.iter().map(|value| value.to_json())).collect()));
            text += &block("returns", &show_typed(&result.to_json()));
        }
        if signature.is_none() || problem.style != Some(Style::Function) {
            text += &block("stdin", &from_bytes(&case.input.to_stdin(signature)));
            text += &block("stdout", &from_bytes(&case.expected.to_stdout(signature)));
        }
        Ok(text)
    });
    texts.collect()
}
