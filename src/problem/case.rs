//! A case as a suite lists it, and as it is judged. Large data stays on disk until then.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;

use super::Problem;
use crate::check::{CheckerSettings, Question};
use crate::files::Location;
use crate::files::encoding::decode_unicode;
use crate::model::{Answer, GeneratorOptions, Input, IoContext, Result, Signature};

const LONGEST_HELD_ANSWER: u64 = 4 << 20;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    /// An index into [`super::Suite::groups`].
    pub group: usize,
    pub input: Input,
    pub expected: Answer,
    /// If set, this is the answer, and `expected` holds only its start.
    pub long_answer: Option<LongAnswer>,
    pub checking: CheckerSettings,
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
    Solver,
}

#[derive(Clone, Debug)]
pub struct ListedCase {
    pub name: String,
    pub group: usize,
    /// For the start of a message about it.
    pub place: String,
    pub input: InputSource,
    pub expected: AnswerSource,
    pub checking: CheckerSettings,
}

/// A mark or UTF-16 is how the file was saved, not part of what it says.
fn read_text(file: &Location) -> Result<Vec<u8>> {
    let bytes = file.read()?;
    let decoded = encoding_rs::Encoding::for_bom(&bytes).and_then(|_| decode_unicode(&bytes));
    Ok(decoded.map_or(bytes, |(text, _)| text.into_bytes()))
}

fn misfit(file: &Location, cause: String) -> crate::model::Error {
    crate::model::Error::bad_input(cause).at(file).fix("write the values as a program reads and prints them")
}

impl Case {
    pub fn question<'a>(&'a self, signature: Option<&'a Signature>) -> Question<'a> {
        Question { input: &self.input, expected: &self.expected, signature, settings: &self.checking }
    }
}

impl InputSource {
    pub fn load(&self, problem: &Problem) -> Result<Input> {
        match self {
            Self::Held(input) => Ok(input.clone()),
            Self::File(file) => {
                Input::from_stdin(read_text(file)?, problem.signature.as_ref()).map_err(|cause| misfit(file, cause))
            }
            Self::Generated { seed, options } => problem.settled_input(*seed, options),
        }
    }
}

impl AnswerSource {
    pub fn load(&self, input: &Input, problem: &Problem) -> Result<Answer> {
        match self {
            Self::Held(answer) => Ok(answer.clone()),
            Self::File(file) => {
                Answer::from_stdout(read_text(file)?, problem.signature.as_ref()).map_err(|cause| misfit(file, cause))
            }
            Self::Solver => problem.settled_answer(input),
        }
    }

    /// Whether the answer was written down, rather than left to the solver.
    pub fn is_stored(&self) -> bool {
        !matches!(self, Self::Solver)
    }
}

impl ListedCase {
    pub fn load(&self, problem: &Problem) -> Result<Case> {
        let input = self.input.load(problem).map_err(|error| error.at(&self.place))?;
        self.answered(input, problem).map_err(|error| error.at(&self.place))
    }

    pub(super) fn answered(&self, input: Input, problem: &Problem) -> Result<Case> {
        let (expected, long_answer) = match self.long_answer(problem) {
            Some((start, long)) => (Answer::Text(start), Some(long)),
            None => (self.expected.load(&input, problem)?, None),
        };
        let (name, checking) = (self.name.clone(), self.checking.clone());
        Ok(Case { name, group: self.group, input, expected, long_answer, checking })
    }

    fn long_answer(&self, problem: &Problem) -> Option<(Vec<u8>, LongAnswer)> {
        let AnswerSource::File(Location::Disk(path)) = &self.expected else { return None };
        let length = path.metadata().ok().map(|file| file.len()).filter(|length| *length > LONGEST_HELD_ANSWER)?;
        problem.text_rule(&self.checking)?;
        let long = LongAnswer { path: path.clone(), length };
        let start = long.open().ok()?.fill_buf().ok()?.to_vec();
        encoding_rs::Encoding::for_bom(&start).is_none().then_some((start, long))
    }
}
