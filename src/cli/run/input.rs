//! `judge run --input`: one input that the user types, as the only case.

use crate::cli::common::read_stdin;
use crate::files::encoding::decode_any;
use crate::grade::Suite;
use crate::jury::Jury;
use crate::model::{Answer, Cancel, Error, Input, Result};
use crate::problem::{AnswerSource, InputSource, ListedCase};

pub struct TypedInput(Vec<u8>);

impl TypedInput {
    /// From the flag's value. Text gets the final newline that typing it at the program would give it.
    pub fn read(value: &str) -> Result<Self> {
        Ok(Self(match value {
            "-" => read_stdin()?,
            _ if value.is_empty() || value.ends_with('\n') => value.into(),
            _ => format!("{value}\n").into(),
        }))
    }

    /// Fails unless it fits the problem's signature and its validator.
    pub fn for_problem(&self, jury: &Jury, cancel: &Cancel) -> Result<Input> {
        let input = match jury.signature() {
            None => Ok(Input::Text(self.0.clone())),
            Some(signature) => Input::from_typed(&decode_any(&self.0), signature).map_err(|cause| {
                Error::bad_input(cause).fix(match signature.is_script {
                    true => "give one call on each line, such as `push(7)`".into(),
                    false => {
                        format!("give the arguments of `{signature}` like `a = [1,2], k = 3`, or one on each line")
                    }
                })
            }),
        };
        let valid = input.and_then(|input| jury.require_valid(&input, cancel).map(|()| input));
        valid.map_err(|error| jury.problem.say_if_assumed(error.at("--input")))
    }

    /// Its answer is that of a visible case with the same input, or else the solver's. There may be none.
    pub fn as_suite(&self, suite: &Suite, cancel: &Cancel) -> Result<Suite> {
        let (jury, problem) = (suite.jury(), suite.problem());
        problem.require_inputs("--input")?;
        let input = self.for_problem(jury, cancel)?;
        let is_same = |case: &&ListedCase| match (&case.input, &input) {
            (InputSource::Held(Input::Text(own)), Input::Text(typed)) => own.trim_ascii_end() == typed.trim_ascii_end(),
            (InputSource::Held(own), _) => *own == input,
            _ => false,
        };
        let known = suite
            .cases()
            .iter()
            .filter(|case| !suite.groups()[case.group].hidden && case.invocation.is_none())
            .find(is_same);
        let expected = match known {
            Some(case) => case.expected.clone(),
            None if problem.solver.is_none() => AnswerSource::Held(Answer::Unknown),
            None => AnswerSource::Held(jury.cached_answer(&input, cancel).map_err(|error| error.at("--input"))?),
        };
        let checking = known.map_or(&problem.checking, |case| &case.checking).clone();
        let (name, origin) = ("input".into(), "--input".into());
        Ok(suite.with_only(ListedCase {
            name,
            group: 0,
            origin,
            input: InputSource::Held(input),
            expected,
            checking,
            invocation: None,
        }))
    }
}
