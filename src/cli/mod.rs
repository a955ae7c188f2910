//! Flags, wiring, progress and exit codes. Each command has a file of its own.

mod assuming;
mod cache;
mod class_output;
mod class_results;
mod common;
mod completions;
mod doctor;
mod export;
mod generate;
mod grade;
mod gradebook;
mod homework;
mod import;
mod init;
mod list;
mod man;
mod new;
mod output;
mod progress;
mod reference;
mod report;
mod run;
mod running;
mod schema;
mod show;
mod solve;
mod stress;
mod suite;
mod suite_copy;
mod template;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::output::Exit;
use crate::model::{Cancel, ErrorKind, Result};
use crate::sandbox::{self, signals};

/// Grade programming submissions against YAML test cases
#[derive(Parser)]
#[command(name = "judge", version, max_term_width = 100)]
#[command(after_help = "Examples:
  judge show
  judge template --lang java > Solution.java
  judge run Solution.java

Exit codes: 0 accepted, 1 the submission failed, 2 bad input, 3 could not judge, 130 interrupted.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Grade a file, a folder or a command
    Run(Box<run::Arguments>),
    /// Grade a class: a folder of folders, a roster, or a Canvas or Moodle download
    Grade(Box<grade::Arguments>),
    /// Merge saved reports and render them again, running nothing
    Report(report::Arguments),
    /// Make new cases, with answers from the reference solver
    Gen(generate::Arguments),
    /// Print the reference answer for one input
    Solve(solve::Arguments),
    /// Search for an input that a submission fails on, and shrink it
    Stress(Box<stress::Arguments>),
    /// Check a problem: its inputs, its answers and its known submissions
    Verify(verify::Arguments),
    /// Start a problem of your own
    New(new::Arguments),
    /// Keep a statement, or what Competitive Companion sends, as a problem
    Import(import::Arguments),
    /// Write a problem as a Kattis package, as .in and .ans files, or for students
    Export(export::Arguments),
    /// List the problems that are within reach
    #[command(after_help = "Examples:\n  judge list")]
    List,
    /// Print a problem's statement and examples, or write them as a page
    Show(show::Arguments),
    /// Print a starter file
    Template(template::Arguments),
    /// Write a set-up for CI, an autograder or a scheduler
    Init(Box<init::Arguments>),
    /// Try each protection and each toolchain on this machine
    Doctor(doctor::Arguments),
    /// Show how much the cache of builds holds, or clear it
    Cache(cache::Arguments),
    /// Print a shell's completion script
    Completions(completions::Arguments),
    /// Print the man page
    Man(man::Arguments),
    /// Print the JSON Schema of a file or a report
    Schema(schema::Arguments),
}

fn dispatch(command: Command, cancel: &Cancel) -> Result<Exit> {
    match command {
        Command::Run(arguments) => run::run(&arguments, cancel),
        Command::Grade(arguments) => grade::run(&arguments, cancel),
        Command::Report(arguments) => report::run(&arguments),
        Command::Gen(arguments) => generate::run(&arguments, cancel),
        Command::Solve(arguments) => solve::run(&arguments, cancel),
        Command::Stress(arguments) => stress::run(&arguments, cancel),
        Command::Verify(arguments) => verify::run(&arguments, cancel),
        Command::New(arguments) => new::run(&arguments, cancel),
        Command::Import(arguments) => import::run(&arguments, cancel),
        Command::Export(arguments) => export::run(&arguments, cancel),
        Command::List => list::run(),
        Command::Show(arguments) => show::run(&arguments, cancel),
        Command::Template(arguments) => template::run(&arguments),
        Command::Init(arguments) => init::run(&arguments, cancel),
        Command::Doctor(arguments) => doctor::run(&arguments, cancel),
        Command::Cache(arguments) => cache::run(&arguments),
        Command::Completions(arguments) => completions::run(&arguments, Cli::command()),
        Command::Man(arguments) => man::run(&arguments, Cli::command()),
        Command::Schema(arguments) => schema::run(&arguments),
    }
}

pub fn main() -> ExitCode {
    signals::keep_children_waitable();
    sandbox::allow_many_descriptors();
    let cancel = Cancel::default();
    let exit = dispatch(Cli::parse().command, &cancel).unwrap_or_else(|error| {
        // Ctrl-C also reaches a tool that we were asking something, and its failure is not news.
        let error = cancel.check().err().unwrap_or(error);
        output::error(&error);
        match error.kind {
            ErrorKind::BadInput => Exit::BadInput,
            ErrorKind::CannotJudge => Exit::CannotJudge,
            ErrorKind::Interrupted => Exit::Interrupted,
        }
    });
    ExitCode::from(exit as u8)
}
