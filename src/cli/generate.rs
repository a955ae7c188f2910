//! `judge gen`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::common::{AgainstFlag, GeneratorFlags, JobsFlag, ProblemFlag, SandboxFlag, at_least_one, path_argument};
use super::output::{self, Exit};
use super::progress::Progress;
use super::suite::{Request, SuiteFlags};
use crate::author::{self, Order};
use crate::exec::Worker;
use crate::files::{Drafts, extension, relative_to_here};
use crate::jury::Jury;
use crate::model::text::{count, printable};
use crate::model::{Cancel, Error, IoContext, Result};
use crate::problem::{MOST_CASES, Problem, too_many_cases};
use crate::sandbox::signals::cancel_on_interrupt;

const USUAL_COUNT: usize = 10;

type Writer<'a> = dyn FnMut(&str) -> Result<()> + 'a;

#[derive(Args)]
#[command(after_help = "Examples:
  judge gen --suite
  judge gen --count 20 --seed 7 --set pairs=6
  judge gen --set kind=trap --out traps.yaml
  judge gen --out board.in
  judge gen --fill mine.yaml")]
pub struct Arguments {
    #[command(flatten)]
    problem: ProblemFlag,
    /// How many cases to make [default: 10, 1 for a .in file, or at most 100 for a suite]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    count: Option<usize>,
    #[command(flatten)]
    generator: GeneratorFlags,
    /// The group that the cases join [default: the file's name]
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// The file to make, or - for stdout; NAME.in gets plain input, and NAME.out its answer [default: a new file among the problem's cases]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Add the missing expected values to this file, keeping its comments
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "seed", "set", "group", "out", "suite"])]
    fill: Option<PathBuf>,
    #[command(flatten)]
    against: AgainstFlag,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    sandbox: SandboxFlag,
    #[command(flatten)]
    suite: SuiteFlags,
}

pub fn run(arguments: &Arguments, cancel: &Cancel) -> Result<Exit> {
    cancel_on_interrupt(cancel);
    let (own, problem) = arguments.against.problems(&arguments.problem)?;
    let hidden = arguments.suite.hidden().chain(arguments.against.against.clone()).collect();
    let engine = arguments.sandbox.engine(arguments.jobs.jobs, hidden);
    let jury = engine.jury(&problem);
    if let Some(path) = &arguments.fill {
        let added = engine.work(cancel, |worker| author::fill(&jury, path, worker));
        let added = added.map_err(|error| problem.say_if_assumed(error))?;
        output::print(printable(&format!("Added {} to {}\n", count(added, "answer"), path.display())).as_bytes())?;
        return Ok(Exit::Success);
    }
    let plain = arguments.out.as_deref().filter(|path| extension(path) == "in" && !path.is_dir());
    let wanted = arguments.count.unwrap_or(if plain.is_some() { 1 } else { USUAL_COUNT });
    if wanted > MOST_CASES {
        return Err(too_many_cases().at("--count"));
    }
    let (seed, options) = (arguments.generator.seed(), arguments.generator.options()?);
    let order = Order { count: wanted, seed, options, group: arguments.group.clone() };
    if arguments.suite.suite {
        let (flag, most_cases, out) = (&arguments.problem, arguments.count, arguments.out.as_deref());
        if plain.is_some() || out == Some(Path::new("-")) {
            return Err(Error::bad_input("a suite is YAML files").at("--out").fix("name a folder, or a .yaml file"));
        }
        out.filter(|path| !path.is_dir()).map_or(Ok(()), refuse_existing)?;
        return arguments.suite.run(
            Request { flag, own: &own, given: &problem, order, most_cases, out },
            &engine,
            cancel,
        );
    }
    problem
        .unchecked_constraints()
        .iter()
        .for_each(|line| output::warn(&format!("this constraint is not enforced: {line}")));
    problem.assumptions().iter().for_each(|note| output::warn(note));
    if let Some(path) = plain {
        return engine.work(cancel, |worker| write_pairs(path, &jury, &order, worker)).map(|()| Exit::Success);
    }
    let generate = |write: &mut Writer<'_>| {
        engine.work(cancel, |worker| author::generate(&jury, &order, &mut HashSet::new(), worker, write))
    };

    if arguments.out.as_deref() == Some(Path::new("-")) {
        output::require_stdout()?;
        return print_cases(generate).map(|()| Exit::Success);
    }
    let path = destination(arguments.out.as_deref(), &problem)?;
    let (mut file, progress) = (Drafts::default().file(&path)?, Progress::new());
    progress.count_to(order.count);
    generate(&mut |text| {
        progress.advance(1);
        file.write(text.as_bytes())
    })?;
    file.commit_new()?;
    drop(progress);

    let command = [arguments.problem.command("run"), vec!["SUBMISSION".into(), "--cases".into(), path_argument(&path)]];
    let (made, command) = (count(order.count, "case"), shell_words::join(command.concat()));
    let summary = format!("Wrote {made} to {} (seed {seed}). Run them with:\n  {command}\n", path.display());
    output::print(printable(&summary).as_bytes())?;
    let joins_suite =
        path.canonicalize().is_ok_and(|path| problem.place.cases.on_disk().is_some_and(|f| path.starts_with(f)));
    let group = order.group.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
    if joins_suite && !problem.declares_group(&group) {
        output::warn(&format!(
            "the problem declares no group `{group}`, so in its suite these run for 0 points; --group chooses one"
        ));
    }
    Ok(Exit::Success)
}

/// Each input as a program reads it, with its answer beside it. Several are numbered: `a-1.in`, `a-1.out`.
fn write_pairs(path: &Path, jury: &Jury, order: &Order, worker: &Worker<'_>) -> Result<()> {
    if order.group.is_some() {
        return Err(Error::bad_input("a .in file cannot name its group")
            .at("--group")
            .fix("put it in a folder of that name"));
    }
    let (stem, digits) = (path.file_stem().unwrap_or_default().to_string_lossy(), order.count.to_string().len());
    let numbered = |number| path.with_file_name(format!("{stem}-{number:0digits$}.in"));
    let inputs = if order.count == 1 { vec![path.to_owned()] } else { (1..=order.count).map(numbered).collect() };
    // A `.ans` file would be taken for the answer.
    let beside = |input: &PathBuf| [input.clone(), input.with_extension("out"), input.with_extension("ans")];
    inputs.iter().flat_map(beside).try_for_each(|path| refuse_existing(&path))?;

    let (mut left, progress) = (inputs.iter(), Progress::new());
    progress.count_to(order.count);
    author::generate_cases(jury, order, &mut HashSet::new(), worker, &mut |input, answer| {
        let Some(path) = left.next() else { return Ok(()) };
        progress.advance(1);
        Drafts::default().holding(&path.with_extension("out"), &answer.to_stdout(jury.signature()))?.commit_new()?;
        Drafts::default().holding(path, &input.to_stdin(jury.signature()))?.commit_new()
    })?;
    drop(progress);
    let (first, last, seed) = (inputs[0].display(), inputs[order.count - 1].display(), order.seed);
    let written = if order.count == 1 {
        format!("{first}, with its answer")
    } else {
        format!("{first} to {last}, each with its answer")
    };
    output::print(printable(&format!("Wrote {written} in a .out file (seed {seed}).\n")).as_bytes())
}

fn refuse_existing(path: &Path) -> Result<()> {
    let error = Error::bad_input("the file exists, and `judge gen` never overwrites").at(path.display());
    if path.symlink_metadata().is_ok() { Err(error.fix("choose another --out, or remove the file")) } else { Ok(()) }
}

/// Stops quietly when the reader has had enough, as `head` does.
fn print_cases(generate: impl FnOnce(&mut Writer<'_>) -> Result<()>) -> Result<()> {
    let (mut stdout, mut reader_left) = (io::BufWriter::new(io::stdout().lock()), false);
    let mut note = |written: io::Result<()>| {
        reader_left |= written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
        written.writing(Path::new("stdout"))
    };
    let made = generate(&mut |text| note(stdout.write_all(text.as_bytes())));
    let printed = made.and_then(|_| note(stdout.flush()));
    if reader_left { Ok(()) } else { printed }
}

/// Never a file that exists. Its name becomes part of each case's, so it must not give the seed away.
fn destination(out: Option<&Path>, problem: &Problem) -> Result<PathBuf> {
    let folder = match out {
        Some(folder) if folder.is_dir() || folder.to_string_lossy().ends_with('/') => folder.to_owned(),
        Some(path) => return refuse_existing(path).map(|()| path.to_owned()),
        None => problem.place.folder_for_new_cases().map(relative_to_here).unwrap_or_default(),
    };
    let names = (1..u32::MAX).map(|number| format!("gen-{number}.yaml"));
    let free = names.map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_err());
    free.ok_or_else(|| Error::bad_input("every name is taken").at(folder.display()).fix("choose a file with --out"))
}
