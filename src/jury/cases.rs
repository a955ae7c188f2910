//! Turns a listed case into one that can be judged, by reading its files or asking the jury's programs.

use std::io::BufRead;

use super::roles::Jury;
use crate::files::Location;
use crate::files::encoding::decode_unicode;
use crate::model::{Answer, Cancel, Error, Input, Result, Signature};
use crate::problem::typed_case::{answer_in, holds_values, input_in};
use crate::problem::{AnswerSource, Case, InputSource, ListedCase, LongAnswer};

const LONGEST_HELD_ANSWER: u64 = 4 << 20;

impl Jury {
    /// A byte-order mark or UTF-16 is how the file was saved, not part of what it says.
    fn read<T>(
        &self,
        file: &Location,
        parse: impl FnOnce(Vec<u8>, Option<&Signature>) -> Result<T, String>,
    ) -> Result<T> {
        let bytes = file.read()?;
        let decoded = encoding_rs::Encoding::for_bom(&bytes).and_then(|_| decode_unicode(&bytes));
        parse(decoded.map_or(bytes, |(text, _)| text.into_bytes()), self.signature()).map_err(|cause| {
            Error::bad_input(cause)
                .at(file)
                .fix("write the values as a program reads and prints them, or as JSON in a .json file")
        })
    }

    pub fn load_input(&self, source: &InputSource, cancel: &Cancel) -> Result<Input> {
        match source {
            InputSource::Held(input) => Ok(input.clone()),
            InputSource::File(file) => match self.signature().filter(|_| holds_values(file)) {
                Some(signature) => input_in(file, signature),
                None => self.read(file, Input::from_stdin),
            },
            InputSource::Generated { seed, options } => self.cached_input(*seed, options, cancel),
        }
    }

    pub fn load_answer(&self, source: &AnswerSource, input: &Input, cancel: &Cancel) -> Result<Answer> {
        match source {
            AnswerSource::Held(answer) => Ok(answer.clone()),
            AnswerSource::File(file) => match self.signature().filter(|it| holds_values(file) && !it.is_script) {
                Some(signature) => answer_in(file, signature.first()),
                None => self.read(file, |bytes, it| Answer::from_stdout(bytes, input, it, self.may_raise(&[]))),
            },
            AnswerSource::Partial(stated) => {
                let solved = self.cached_answer_beside(input, stated.iter().map(Option::as_ref), cancel)?;
                let replies =
                    stated.iter().zip(solved.replies()).map(|(stated, solved)| stated.as_ref().unwrap_or(solved));
                Ok(Answer::Script(replies.cloned().collect()))
            }
            AnswerSource::Solver => self.cached_answer(input, cancel),
        }
    }

    pub fn load_case(&self, listed: &ListedCase, cancel: &Cancel) -> Result<Case> {
        let case = self.load_input(&listed.input, cancel).and_then(|input| self.complete_case(listed, input, cancel));
        case.map_err(|error| error.at(listed.place()))
    }

    /// For a case whose input is already loaded.
    pub fn complete_case(&self, listed: &ListedCase, input: Input, cancel: &Cancel) -> Result<Case> {
        let (expected, long_answer, invocation) = match (&listed.invocation, self.long_answer(listed)) {
            (Some(written), _) => {
                let (expected, whole) = self.complete_invocation(written, &listed.expected, &input, cancel)?;
                (expected, None, Some(whole))
            }
            (_, Some((start, long))) => (Answer::Text(start), Some(long), None),
            _ => (self.load_answer(&listed.expected, &input, cancel)?, None, None),
        };
        let (name, checking) = (listed.name.clone(), listed.checking.clone());
        Ok(Case { name, group: listed.group, input, expected, long_answer, checking, invocation })
    }

    fn long_answer(&self, listed: &ListedCase) -> Option<(Vec<u8>, LongAnswer)> {
        let AnswerSource::File(Location::Disk(path)) = &listed.expected else { return None };
        let length = path.metadata().ok().map(|file| file.len()).filter(|length| *length > LONGEST_HELD_ANSWER)?;
        self.problem.text_rule(&listed.checking)?;
        let long = LongAnswer { path: path.clone(), length };
        let start = long.open().ok()?.fill_buf().ok()?.to_vec();
        encoding_rs::Encoding::for_bom(&start).is_none().then_some((start, long))
    }
}
