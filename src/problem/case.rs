//! A case as a suite lists it, and as it is judged. Large data stays on disk until then.

use super::Problem;
use crate::check::{CheckerSettings, Question};
use crate::files::Location;
use crate::files::encoding::decode_unicode;
use crate::model::{Answer, GeneratorOptions, Input, Result, Signature};

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    /// An index into [`super::Suite::groups`].
    pub group: usize,
    pub input: Input,
    pub expected: Answer,
    pub checking: CheckerSettings,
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
        let expected = self.expected.load(&input, problem).map_err(|error| error.at(&self.place))?;
        Ok(Case { name: self.name.clone(), group: self.group, input, expected, checking: self.checking.clone() })
    }
}
