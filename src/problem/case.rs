//! A case as a suite lists it, and as it is judged. Large data stays on disk until then.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;
use std::sync::Arc;

use super::checker::CheckerSettings;
use super::invocation::Invocation;
use crate::files::Location;
use crate::model::{Answer, GeneratorOptions, Input, IoContext, Reply, Result};

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    /// An index into the suite's groups.
    pub group: usize,
    pub input: Input,
    pub expected: Answer,
    /// If set, this is the answer, and `expected` holds only its start.
    pub long_answer: Option<LongAnswer>,
    pub checking: CheckerSettings,
    pub invocation: Option<Arc<Invocation>>,
}

/// An answer that is compared straight from its file.
#[derive(Clone, Debug)]
pub struct LongAnswer {
    pub path: PathBuf,
    pub length: u64,
}

impl LongAnswer {
    pub fn open(&self) -> Result<BufReader<File>> {
        File::open(&self.path).map(|file| BufReader::with_capacity(64 << 10, file)).reading(&self.path)
    }
}

#[derive(Clone, Debug)]
pub enum InputSource {
    Held(Input),
    File(Location),
    Generated { seed: u64, options: GeneratorOptions },
}

#[derive(Clone, Debug)]
pub enum AnswerSource {
    Held(Answer),
    File(Location),
    /// A script's replies, in which the solver fills the gaps.
    Partial(Vec<Option<Reply>>),
    Solver,
}

#[derive(Clone, Debug)]
pub struct ListedCase {
    pub name: String,
    pub group: usize,
    /// The file, with the line if it holds other cases too.
    pub origin: String,
    pub input: InputSource,
    pub expected: AnswerSource,
    pub checking: CheckerSettings,
    pub invocation: Option<Arc<Invocation>>,
}

impl ListedCase {
    /// For the start of a message about it.
    pub fn place(&self) -> String {
        format!("{}: case {}", self.origin, self.name)
    }
}

impl AnswerSource {
    /// Whether the whole answer was written down, rather than left to the solver.
    pub fn is_stored(&self) -> bool {
        !matches!(self, Self::Solver | Self::Partial(_))
    }
}
