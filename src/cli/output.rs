//! What a command leaves: text in the terminal, report files, and an exit code.
//!
//! Colour follows NO_COLOR, and is dropped in pipes.

use std::cell::LazyCell;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anstyle::AnsiColor;

use crate::files::Drafts;
use crate::model::report::Report;
use crate::model::text::printable;
use crate::model::{Error, IoContext, Result};
use crate::report::{Format, Formats, gradescope_ungraded, step_summary, without_workflow_commands};

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Success = 0,
    SubmissionFailed = 1,
    BadInput = 2,
    CannotJudge = 3,
    Interrupted = 130,
}

pub fn require_stdout() -> Result<()> {
    if crate::sandbox::stdout::was_closed() {
        return Err(Error::cannot_judge("it is closed").at("stdout").fix("to drop the output, send it to /dev/null"));
    }
    Ok(())
}

/// A reader that has had enough, as `head` does, is no failure of ours.
fn to_stdout(written: io::Result<()>) -> Result<()> {
    require_stdout()?;
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.writing(Path::new("stdout")),
    }
}

pub fn print_styled(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    to_stdout(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

/// Exactly these bytes, for output that is data.
pub fn print(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    to_stdout(stdout.write_all(bytes).and_then(|()| stdout.flush()))
}

/// Only on a terminal, whose history keeps what was there.
pub fn clear_screen() {
    if io::stdout().is_terminal() {
        let _ = print(b"\x1b[2J\x1b[H");
    }
}

fn tell(colour: AnsiColor, label: &str, message: &dyn Display) {
    let style = colour.on_default().bold();
    let message = without_workflow_commands(&printable(&message.to_string()));
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}

pub fn error(message: &dyn Display) {
    tell(AnsiColor::Red, "error", message);
}

pub fn warn(message: &dyn Display) {
    tell(AnsiColor::Yellow, "warning", message);
}

pub fn note(message: &dyn Display) {
    tell(AnsiColor::Cyan, "note", message);
}

/// The value of `-o`.
#[derive(Clone)]
pub struct Destination<F = Format> {
    pub format: F,
    pub path: PathBuf,
}

impl<F: Formats> FromStr for Destination<F> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('=').filter(|(name, _)| name.chars().all(|c| c.is_ascii_alphanumeric())) {
            Some((_, "")) => Err("the path is missing; write it like json=report.json".into()),
            Some((name, path)) => Ok(Self { format: F::named(name)?, path: path.into() }),
            None => F::for_path(Path::new(text))
                .map(|format| Self { format, path: text.into() })
                .ok_or_else(|| format!("the extension names no format; write it like json={text}")),
        }
    }
}

/// The files that `-o` names, each tried before the work so that a bad path costs nothing.
pub struct ReportFiles<'a, F = Format>(&'a [Destination<F>]);

impl<'a, F: Copy + PartialEq> ReportFiles<'a, F> {
    pub fn open(destinations: &'a [Destination<F>]) -> Result<Self> {
        destinations.iter().try_for_each(|to| Drafts::default().try_out(&to.path)).map(|()| Self(destinations))
    }

    /// One that fails does not stop the others, nor stdout. `text` is the format that comes with colours.
    pub fn deliver(&self, on_stdout: F, text: F, render: impl Fn(F) -> String) -> Result<()> {
        let save = |Destination { format, path }: &Destination<F>| {
            let page = render(*format);
            let page = if *format == text { anstream::adapter::strip_str(&page).to_string() } else { page };
            Drafts::default().holding(path, page.as_bytes())?.commit()
        };
        let saved: Vec<_> = self.0.iter().map(save).collect();
        let page = render(on_stdout);
        let printed = if on_stdout == text { print_styled(&page) } else { print(page.as_bytes()) };
        saved.into_iter().chain([printed]).collect()
    }
}

impl ReportFiles<'_> {
    pub fn any_for_students(&self) -> bool {
        self.0.iter().any(|to| to.format.is_for_students())
    }

    /// Gradescope shows a student only what its file says, so that file must say why no solution was found.
    pub fn write_refusal(&self, error: &Error, on_stdout: Format) -> Result<()> {
        let page = gradescope_ungraded(error);
        for to in self.0.iter().filter(|to| to.format == Format::Gradescope) {
            Drafts::default().holding(&to.path, page.as_bytes())?.commit()?;
        }
        if on_stdout == Format::Gradescope { print(page.as_bytes()) } else { Ok(()) }
    }

    /// If it `redacts`, every format gets the student's view.
    pub fn write_and_print(&self, report: &Report, on_stdout: Format, redacts: bool) -> Result<()> {
        let students_view = LazyCell::new(|| report.clone().redacted());
        let report = if redacts { &students_view } else { report };
        let delivered = self.deliver(on_stdout, Format::Text, |format| format.render(report));
        if on_stdout == Format::Github {
            add_step_summary(&step_summary(&students_view));
        }
        delivered
    }
}

/// The log already holds the grade, so a summary that cannot be written is only a warning.
pub fn add_step_summary(summary: &str) {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else { return };
    let file = std::fs::File::options().append(true).create(true).open(&path);
    if let Err(error) = file.and_then(|mut file| file.write_all(summary.as_bytes())).writing(Path::new(&path)) {
        warn(&error);
    }
}
