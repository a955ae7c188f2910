//! `judge show`.

use std::path::Path;

use clap::Args;

use super::common::{ProblemFlag, SandboxFlag};
use super::output::{self, Destination, Exit, ReportFiles};
use crate::files::encoding::decode_any;
use crate::files::{extension, markdown};
use crate::jury::Jury;
use crate::model::text::{count, cut, from_bytes, joined, printable};
use crate::model::{Answer, Cancel, ErrorKind, Gives, Input, Result, Style, TimeSpan};
use crate::problem::{Case, CaseList, Coursework, Problem, Scoring};
use crate::report::Formats;
use crate::report::statement::{self, Example, Markup, Statement};
use crate::report::values::show_input;
use crate::sandbox::signals::cancel_on_interrupt;

const EXAMPLE_BYTES: usize = 2000;
const EXAMPLE_BYTES_ON_A_PAGE: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Text,
    Html,
}

impl Formats for Format {
    const ALL: &[(Self, &str, &str)] = &[(Self::Text, "text", "txt"), (Self::Html, "html", "html")];
    const UNKNOWN: &str = "a statement has no format";
}

#[derive(Args)]
#[command(after_help = "Examples:
  judge show
  judge show exam-rooms
  judge show -o statement.html")]
pub struct Arguments {
    /// The problem, as for -p
    #[arg(conflicts_with = "problem")]
    id: Option<String>,
    #[command(flatten)]
    problem: ProblemFlag,
    /// What stdout gets: text or html
    #[arg(long, value_name = "NAME", default_value = "text", value_parser = Format::named)]
    format: Format,
    /// Also write that format to a file; a bare path picks the format by its extension
    #[arg(short, long, value_name = "NAME=PATH")]
    output: Vec<Destination<Format>>,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

pub fn run(arguments: &Arguments, cancel: &Cancel) -> Result<Exit> {
    let flag = ProblemFlag { problem: arguments.id.clone().or(arguments.problem.problem.clone()) };
    let problem = flag.load_or_read(None, None)?;
    cancel_on_interrupt(cancel);
    let files = ReportFiles::open(&arguments.output)?;
    let jury = arguments.sandbox.engine(None, Vec::new()).jury(&problem);
    let mut contents = Contents { facts: facts(&problem), ..Contents::default() };
    let listed = jury.with_tests_listed(cancel).and_then(|jury| {
        let list = jury.tests().and_then(|_| CaseList::of(&jury.problem, &[], cancel))?;
        contents.add_cases(&list, &jury, cancel)
    });
    match listed {
        Err(error) if error.kind == ErrorKind::Interrupted => return Err(error),
        Err(error) => output::warn(&format!("there are no examples to show: {error}")),
        Ok(()) => {}
    }
    problem.notes.iter().for_each(|note| output::note(note));
    problem.warnings.iter().for_each(|warning| output::warn(warning));
    let wants_page = arguments.output.iter().map(|to| to.format).chain([arguments.format]).any(|it| it == Format::Html);
    let page = if wants_page { contents.page(&problem) } else { String::new() };
    let render = |format| if format == Format::Html { page.clone() } else { contents.text(&problem) };
    files.deliver(arguments.format, Format::Text, render).map(|()| Exit::Success)
}

/// What is shown besides the statement's own words.
#[derive(Default)]
struct Contents {
    facts: Vec<(&'static str, String)>,
    groups: Vec<(String, String)>,
    /// The names of the visible unit tests.
    tests: Option<Vec<String>>,
    examples: Vec<Example>,
}

fn facts(problem: &Problem) -> Vec<(&'static str, String)> {
    let time = match problem.timing.is_derived {
        true => "a time derived from the accepted submissions".into(),
        false => TimeSpan(problem.limits.cpu).to_string(),
    };
    let Coursework { submit, provide, forbid, languages, .. } = &problem.coursework;
    let facts = [
        ("Signature", joined(&problem.signature, "")),
        ("Limits", format!("{time}, {}", problem.limits.memory)),
        ("Languages", languages.allowed.join(", ")),
        ("Submit", joined(submit, ", ")),
        ("Provided", joined(provide.keys().map(|path| path.display()), ", ")),
        ("Forbidden", forbid.join(", ")),
    ];
    facts.into_iter().filter(|(_, text)| !text.is_empty()).collect()
}

impl Contents {
    fn add_cases(&mut self, list: &CaseList, jury: &Jury, cancel: &Cancel) -> Result<()> {
        let problem = &jury.problem;
        self.groups = groups(list, problem);
        let visible = list.cases.iter().filter(|case| !list.groups[case.group].hidden);
        if problem.coursework.tests.is_some() {
            self.tests = Some(visible.map(|case| case.name.clone()).collect());
            return Ok(());
        }
        // A package's other visible cases are shown only to those who fail them.
        let shown: Vec<_> = match problem.is_package {
            true => list.cases.iter().filter(|case| case.name.starts_with("sample/")).collect(),
            false => list.example_cases().filter(|case| !list.groups[case.group].hidden).collect(),
        };
        // An interactive problem's inputs are for the interactor alone.
        for case in shown.into_iter().filter(|_| !problem.checker.is_interactive()) {
            self.examples
                .push(Example { name: case.name.clone(), parts: parts(&jury.load_case(case, cancel)?, problem) });
        }
        for (name, label, file) in &problem.stand_ins {
            let part = ((*label).to_owned(), decode_any(&file.read()?));
            match self.examples.iter_mut().find(|example| example.name == *name) {
                Some(example) if *label == "interaction" => example.parts = vec![part],
                Some(example) => {
                    example.parts.iter_mut().filter(|own| own.0 == *label).for_each(|own| *own = part.clone())
                }
                None if *label == "interaction" => {
                    self.examples.push(Example { name: name.clone(), parts: vec![part] })
                }
                None => {}
            }
        }
        Ok(())
    }

    fn text(&self, problem: &Problem) -> String {
        let statement = problem.statement.clone().unwrap_or_else(|| format!("# {}", problem.title));
        let mut text = format!("{}\n\n", statement.replace("\r\n", "\n").trim_end());
        for (label, fact) in &self.facts {
            text += &format!("{label}: {}\n", fact.replace('\n', &format!("\n{:1$}", "", label.len() + 2)));
        }
        let width = self.groups.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
        text.extend((!self.groups.is_empty()).then_some("Groups:\n"));
        text.extend(self.groups.iter().map(|(name, facts)| format!("  {name:width$}  {facts}\n")));
        text.extend(self.tests.as_ref().map(|_| "Tests:\n"));
        text.extend(self.tests.iter().flatten().map(|name| format!("  {name}\n")));
        for example in &self.examples {
            text += &format!("\nExample {}\n", example.name);
            for (label, part) in &example.parts {
                text += &format!("  {label}\n");
                text.extend(cut(part, EXAMPLE_BYTES).lines().map(|line| format!("    {line}\n")));
            }
        }
        printable(&text)
    }

    fn page(&self, problem: &Problem) -> String {
        let (text, markup) = written(problem);
        let shortened = |example: &Example| {
            let parts = example.parts.iter().map(|(label, text)| (label.clone(), cut(text, EXAMPLE_BYTES_ON_A_PAGE)));
            Example { name: example.name.clone(), parts: parts.collect() }
        };
        let tests = self.tests.iter().map(|names| ("Tests", names.join("\n")));
        let (page, doubts) = statement::render(&Statement {
            title: &problem.title,
            text: &text,
            markup,
            folder: problem.statement_file.as_ref().unwrap_or(&problem.file).sibling("."),
            facts: &Vec::from_iter(self.facts.iter().cloned().chain(tests)),
            groups: &self.groups,
            examples: &Vec::from_iter(self.examples.iter().map(shortened)),
        });
        doubts.iter().for_each(|doubt| output::warn(doubt));
        page
    }
}

/// The statement's source, and what it is written in.
fn written(problem: &Problem) -> (String, Markup) {
    let text = problem.statement.clone().unwrap_or_default();
    if let Some(file) = &problem.statement_file {
        return (text, if extension(file.path()) == "tex" { Markup::Latex } else { Markup::Markdown });
    }
    // A site's statement was read into plain lines, which serve better than any HTML in its own file would.
    if problem.place.is_loose {
        let source =
            problem.file.read().ok().filter(|_| extension(problem.file.path()) == "md").map(|it| decode_any(&it));
        let source = source.filter(|source| !markdown::has_html_blocks(source));
        return source.map_or((text, Markup::Plain), |source| (source, Markup::Markdown));
    }
    let is_marked_up =
        crate::statement::Format::of(&text) == crate::statement::Format::Markdown || text.contains(['$', '`']);
    (text, if is_marked_up { Markup::Markdown } else { Markup::Plain })
}

/// Each one's name and what there is to say of it, if there are several.
fn groups(list: &CaseList, problem: &Problem) -> Vec<(String, String)> {
    let rows = list.groups.iter().enumerate().map(|(index, group)| {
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
        (group.name.clone(), facts.join(", "))
    });
    rows.filter(|_| list.groups.len() > 1).collect()
}

/// What an example gives and expects, each with its label.
fn parts(case: &Case, problem: &Problem) -> Vec<(String, String)> {
    let (signature, mut parts) = (problem.signature.as_ref(), Vec::new());
    let part = |label: &str, text: &str| (label.to_owned(), text.to_owned());
    match (&case.input, &case.expected, signature) {
        (Input::Arguments(values), Answer::Reply(reply), Some(signature)) => {
            let function = signature.first();
            parts.push(part("arguments", &show_input(&function.by_name(values.iter().map(|value| value.to_json())))));
            parts.push(match function.gives {
                Gives::Argument(place) | Gives::Prefix(place) if !reply.is_error() => {
                    part(&format!("leaves in {}", function.parameters[place].name), &reply.to_string())
                }
                _ => part("returns", &reply.to_string()),
            });
        }
        (Input::Script(calls), expected, Some(signature)) => {
            let lines = calls.iter().zip(expected.replies()).map(|(call, reply)| call.text_with(reply, signature));
            parts.push(part("calls", &Vec::from_iter(lines).join("\n")));
        }
        _ => {}
    }
    if let Some(invocation) = &case.invocation {
        let file = |label: &str, path: &Path, bytes: &[u8]| (format!("{label} {}", path.display()), from_bytes(bytes));
        let (stdin, left) = (case.input.to_stdin(None), &invocation.expected_files);
        parts.extend((!invocation.args.is_empty()).then(|| part("arguments", &shell_words::join(&invocation.args))));
        parts.extend(invocation.files.iter().map(|(path, bytes)| file("reads", path, bytes)));
        parts.extend((!stdin.is_empty()).then(|| part("stdin", &from_bytes(&stdin))));
        parts.extend(
            (case.expected != Answer::Unknown).then(|| part("stdout", &from_bytes(&case.expected.to_stdout(None)))),
        );
        parts.extend(invocation.expected_pattern.iter().map(|pattern| part("stdout holds", pattern.as_str())));
        parts.extend(left.iter().map(|(path, bytes)| file("leaves", path, bytes.as_deref().unwrap_or_default())));
        parts.extend(
            invocation.expected_exit.filter(|code| *code != 0).map(|code| part("exit code", &code.to_string())),
        );
    } else if signature.is_none() || problem.style != Some(Style::Function) {
        parts.push(part("stdin", &from_bytes(&case.input.to_stdin(signature))));
        parts.push(part("stdout", &from_bytes(&case.expected.to_stdout(signature))));
    }
    parts
}
