//! Writing to the terminal and to report files. Colour follows NO_COLOR, and is dropped in pipes.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anstyle::AnsiColor;

use crate::files::PendingFile;
use crate::model::report::Report;
use crate::model::text::printable;
use crate::model::{Error, IoContext, Result};
use crate::report::{Format, without_workflow_commands};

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

/// A set of formats that `-o` can choose from.
pub trait FileFormat: FromStr<Err = String> {
    fn for_path(path: &Path) -> Option<Self>;
}

impl FileFormat for Format {
    fn for_path(path: &Path) -> Option<Self> {
        Self::for_path(path)
    }
}

/// The value of `-o`.
#[derive(Clone)]
pub struct Destination<F = Format> {
    pub format: F,
    pub path: PathBuf,
}

impl<F: FileFormat> FromStr for Destination<F> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('=').filter(|(name, _)| name.chars().all(|c| c.is_ascii_alphanumeric())) {
            Some((_, "")) => Err("the path is missing; write it like json=report.json".into()),
            Some((name, path)) => Ok(Self { format: name.parse()?, path: path.into() }),
            None => F::for_path(Path::new(text))
                .map(|format| Self { format, path: text.into() })
                .ok_or_else(|| format!("the extension names no format; write it like json={text}")),
        }
    }
}

/// Report files, opened before the work so that a bad path costs nothing.
pub struct ReportFiles(Vec<(Format, PendingFile)>);

impl ReportFiles {
    pub fn open(destinations: &[Destination]) -> Result<Self> {
        let open = |to: &Destination| PendingFile::create(&to.path).map(|file| (to.format, file));
        let files = destinations.iter().map(open).collect::<Result<_>>();
        files.map(Self).map_err(|error| Error { kind: crate::model::ErrorKind::BadInput, ..error })
    }

    pub fn any_for_students(&self) -> bool {
        self.0.iter().any(|(format, _)| format.is_for_students())
    }

    /// One that fails does not stop the others, nor stdout.
    pub fn write_and_print(self, report: &Report, on_stdout: Format) -> Result<()> {
        let save = |(format, mut file): (Format, PendingFile)| {
            let text = format.render(report);
            let text = if format == Format::Text { anstream::adapter::strip_str(&text).to_string() } else { text };
            file.write(text.as_bytes()).and_then(|()| file.commit())
        };
        let saved: Vec<_> = self.0.into_iter().map(save).collect();
        let text = on_stdout.render(report);
        let printed = if on_stdout == Format::Text { print_styled(&text) } else { print(text.as_bytes()) };
        if on_stdout == Format::Github {
            add_step_summary(report);
        }
        saved.into_iter().chain([printed]).collect()
    }
}

/// The log already holds the grade, so a summary that cannot be written is only a warning.
fn add_step_summary(report: &Report) {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else { return };
    let summary = Format::Markdown.render(&report.clone().redacted()) + "\n";
    let file = std::fs::File::options().append(true).create(true).open(&path);
    if let Err(error) = file.and_then(|mut file| file.write_all(summary.as_bytes())).writing(Path::new(&path)) {
        warn(&error);
    }
}
