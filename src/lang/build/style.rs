//! Decides whether source is a function or a program, for submissions and a problem's own programs alike.

use std::sync::Arc;

use super::builder::Builder;
use super::program::Program;
use super::submission::Built;
use crate::lang::catalog::Catalog;
use crate::lang::detect::{DetectionOverrides, Entry, Fit, Submission};
use crate::model::{ErrorKind, Result, Signature, Style};

/// Cases with known answers, which decide the style of source that could be either.
pub struct Examples<'a> {
    pub count: usize,
    pub answers_vary: bool,
    /// How many of them a program passes. Unless its flag is set, it may stop at the first failure.
    pub passed: &'a dyn Fn(&Arc<Program>, bool) -> Result<usize>,
}

impl Examples<'_> {
    pub const NONE: Self = Self { count: 0, answers_vary: false, passed: &|_, _| Ok(0) };
}

pub struct StyledEntry {
    pub entry: Entry,
    pub style: Style,
    /// The user or the problem chose the style, so nothing may change it.
    pub is_forced: bool,
}

impl StyledEntry {
    /// Goes by what the source shows.
    pub fn find(
        submission: &Submission,
        catalog: &Catalog,
        signature: Option<&Signature>,
        overrides: &DetectionOverrides,
        examples: &Examples<'_>,
    ) -> Result<Self> {
        let forced = overrides.style.or(signature.is_none().then_some(Style::Program));
        let overrides = DetectionOverrides { style: forced, ..overrides.clone() };
        let entry = Entry::find(submission, catalog, signature, &overrides)?;
        let style = forced.unwrap_or(match entry.findings().function.fit {
            Fit::Fits => Style::Function,
            // This guess may be wrong, so it is made only where the examples can correct it.
            Fit::NameOnly if !entry.reads_stdin() && examples.count > 0 => Style::Function,
            Fit::Absent if !entry.findings().can_start => Style::Function,
            _ => Style::Program,
        });
        Ok(Self { entry, style, is_forced: forced.is_some() })
    }

    /// Source that fails the examples as a function, and does better as a program, becomes a program.
    pub fn build(
        &mut self,
        builder: &Builder,
        signature: Option<&Signature>,
        examples: &Examples<'_>,
    ) -> Result<Built> {
        let built = builder.build(&self.entry, self.style, signature)?;
        let is_open = !self.is_forced && self.style == Style::Function;
        let Some(entry) = self.entry.as_program().filter(|_| is_open) else { return Ok(built) };
        let reads_stdin = entry.reads_stdin();
        // With one answer to match, a sample call that prints it would pass for a program.
        if !reads_stdin && (!examples.answers_vary || matches!(built, Built::Rejected { .. })) {
            return Ok(built);
        }
        let to_beat = match &built {
            Built::Ready(function) => Some((examples.passed)(function, reads_stdin)?),
            Built::NoEntry { .. } | Built::Rejected { .. } => None,
        };
        if to_beat == Some(examples.count) {
            return Ok(built);
        }
        let program = match builder.build(&entry, Style::Program, signature) {
            Ok(Built::Ready(program)) => program,
            // Several classes with a `main` are no reason to refuse a function.
            Err(error) if error.kind != ErrorKind::BadInput => return Err(error),
            _ => return Ok(built),
        };
        let passed = (examples.passed)(&program, reads_stdin)?;
        if passed < examples.count && !(reads_stdin && Some(passed) > to_beat) {
            return Ok(built);
        }
        (self.entry, self.style) = (entry, Style::Program);
        Ok(Built::Ready(program))
    }
}
