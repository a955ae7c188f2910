//! Decides whether an answer is right, by the problem's checker.

use std::path::PathBuf;

use regex::bytes::Regex;

use super::checker::Judgement;
use super::roles::Jury;
use crate::check::{KattisFlags, compare_errors};
use crate::model::text::cut;
use crate::model::{Answer, Cancel, Error, Files, Input, Reply, Result, Verdict};
use crate::problem::{Case, Checker};

/// What a program got wrong first, of all that its case expects.
pub struct Mismatch {
    pub judgement: Judgement,
    /// The file, unless it is the output.
    pub file: Option<PathBuf>,
}

/// Nobody can see the spaces at the end of a line, so `$` need not either.
fn is_found(pattern: &Regex, output: &[u8]) -> bool {
    let trimmed = || Vec::from_iter(output.split(|byte| *byte == b'\n').map(<[u8]>::trim_ascii_end)).join(&b'\n');
    pattern.is_match(output) || pattern.is_match(&trimmed())
}

impl Jury {
    /// Judges a program's exit code, then its output, then each file that it must leave. The worst counts.
    pub fn check_effects(
        &self,
        case: &Case,
        stdout: &Answer,
        exit: i32,
        files: &Files,
        cancel: &Cancel,
    ) -> Result<Mismatch> {
        let wrong = |message: String| Judgement::new(Verdict::WrongAnswer, message);
        let invocation = case.invocation.clone().unwrap_or_default();
        let judgement = match (invocation.expected_exit.unwrap_or(0), &invocation.expected_pattern) {
            (wanted, _) if wanted != exit => wrong(format!("it exited with code {exit}, not {wanted}")),
            (_, Some(pattern)) if !is_found(pattern, &stdout.to_stdout(None)) => {
                wrong("the pattern is nowhere in the output".into())
            }
            _ => self.check(case, stdout, cancel)?,
        };
        let mut worst = Mismatch { judgement, file: None };
        for (path, contents) in &invocation.expected_files {
            let (name, expected) = (path.display(), Answer::Text(contents.as_deref().unwrap_or_default().to_vec()));
            let judgement = match files.get(path) {
                Some(left) => {
                    let it = self.check(&Case { expected, ..case.clone() }, &Answer::Text(left.to_vec()), cancel)?;
                    Judgement { message: format!("in {name}: {}", it.message), ..it }
                }
                None => wrong(format!("it left no ordinary file named {name}")),
            };
            if judgement.credit < worst.judgement.credit {
                worst = Mismatch { judgement, file: Some(path.clone()) };
            }
        }
        Ok(worst)
    }

    /// The first of a case's calls whose reply is wrong, and why. A checker that is a program judges values later.
    pub fn first_wrong_call(&self, case: &Case, replies: &[Reply]) -> Option<(usize, String)> {
        let (signature, calls) = (self.signature()?, case.input.calls());
        let compared = calls.iter().zip(case.expected.replies()).zip(replies).map(|((call, expected), actual)| {
            match &self.problem.checker {
                Checker::Builtin(it) => {
                    it.compare_replies(expected, actual, &signature.functions[call.function].answer)
                }
                _ => compare_errors(expected, actual),
            }
        });
        compared.enumerate().find_map(|(place, comparison)| Some((place, comparison.err()?)))
    }

    /// Starts the message with the call that it is about, if the case has several.
    pub fn about_call(&self, case: &Case, place: usize, message: &str) -> String {
        let (Input::Script(calls), Some(signature)) = (&case.input, self.signature()) else { return message.into() };
        let call = calls.get(place).map(|call| cut(&call.text(signature), 100)).unwrap_or_default();
        format!("call {}, {call}{}{message}", place + 1, if message.is_empty() { "" } else { ": " })
    }

    /// A checker that fails is an error, never a wrong answer.
    pub fn check(&self, case: &Case, actual: &Answer, cancel: &Cancel) -> Result<Judgement> {
        let wrong = |message| Ok(Judgement::new(Verdict::WrongAnswer, message));
        let comparison = match (&case.expected, actual) {
            (Answer::Unknown, _) => Ok(()),
            (Answer::Script(_) | Answer::Reply(Reply::Raises(_)), Answer::Text(printed)) => {
                return match Answer::from_stdout(printed.clone(), &case.input, self.signature(), true) {
                    Ok(read) => self.check(case, &read, cancel),
                    Err(cause) => wrong(format!("the output cannot be read: {cause}")),
                };
            }
            (Answer::Reply(Reply::AnyOf(allowed)), _) => {
                let against = |value| self.check(&Case { expected: value, ..case.clone() }, actual, cancel);
                let judgements = allowed.iter().cloned().map(Answer::from).map(against).collect::<Result<Vec<_>>>()?;
                let best = judgements.into_iter().filter(|it| !it.credit.is_zero()).max_by_key(|it| it.credit.clone());
                return best.map_or_else(|| wrong(format!("it is none of the {} right answers", allowed.len())), Ok);
            }
            _ => match (self.first_wrong_call(case, actual.replies()), &self.checker, &self.problem.checker) {
                (Some((place, cause)), ..) => Err(self.about_call(case, place, &cause)),
                _ if matches!(case.expected, Answer::Reply(Reply::Raises(_))) => Ok(()),
                (_, Some(checker), _) => return checker.check(case, actual, cancel),
                _ if !actual.replies().is_empty() => Ok(()),
                (.., Checker::Builtin(comparer)) => comparer.compare(&case.expected, actual, self.signature()),
                _ => KattisFlags::parse(&case.checking.arguments)
                    .map_err(Error::bad_input)?
                    .rule()
                    .compare(&case.expected.to_stdout(None), &actual.to_stdout(None)),
            },
        };
        Ok(comparison.into())
    }
}
