//! Checkers that are programs, by the conventions of testlib and Kattis.

use std::fs;

use super::{Question, Ruling};
use crate::files::read_bounded;
use crate::model::text::{cut, from_bytes, quote};
use crate::model::{Answer, ByteSize, IoContext, Points, Result, Verdict};
use crate::role::{Desk, RoleProgram};
use crate::sandbox::{Channel, Execution, Status};

const KATTIS_ACCEPTS: Status = Status::Exited(42);
const KATTIS_REJECTS: Status = Status::Exited(43);
const FEEDBACK: &str = "feedback/";
const MESSAGE_BYTES: usize = 1000;
const LARGEST_FEEDBACK: ByteSize = ByteSize::mib(64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Convention {
    /// `checker input output answer`
    Testlib,
    /// `checker input answer feedback/ < output`
    Kattis,
    /// As `Kattis`, with its stdout joined to the submission's stdin.
    Interactive,
}

pub struct ExternalChecker {
    pub program: RoleProgram,
    pub convention: Convention,
    /// The score that it gives a perfect answer.
    pub full_score: Points,
}

fn put(desk: &Desk, name: &str, bytes: &[u8]) -> Result<String> {
    let path = desk.folder().join(name);
    fs::write(&path, bytes).writing(&path).map(|()| path.to_string_lossy().into_owned())
}

impl ExternalChecker {
    pub(super) fn check(&self, question: &Question<'_>, actual: &Answer) -> Result<Ruling> {
        let output = actual.to_stdout(question.signature);
        self.program.at_desk(|desk| {
            let arguments = self.lay_out(desk, question, &output)?;
            let stdin: &[u8] = if self.convention == Convention::Testlib { &[] } else { &output };
            let execution = self.program.run_at(desk, &arguments, stdin, Channel::None)?;
            self.ruling(desk, question, &execution)
        })
    }

    /// Writes the files of one run, and returns its arguments.
    pub fn lay_out(&self, desk: &Desk, question: &Question<'_>, output: &[u8]) -> Result<Vec<String>> {
        let input = put(desk, "input", &question.input.to_stdin(question.signature))?;
        let answer = put(desk, "answer", &question.expected.to_stdout(question.signature))?;
        if self.convention == Convention::Testlib {
            return Ok(vec![input, put(desk, "output", output)?, answer]);
        }
        let feedback = desk.folder().join(FEEDBACK);
        fs::create_dir(&feedback).writing(&feedback)?;
        let files = [input, answer, feedback.to_string_lossy().into_owned()];
        Ok(files.into_iter().chain(question.settings.arguments.iter().cloned()).collect())
    }

    /// Whether an interactor's run ended with a yes.
    pub fn accepted(execution: &Execution) -> bool {
        execution.status == KATTIS_ACCEPTS && execution.breach.is_none()
    }

    /// What a finished run decided.
    pub fn ruling(&self, desk: &mut Desk, question: &Question<'_>, execution: &Execution) -> Result<Ruling> {
        let full_score = question.settings.full_score.as_ref().unwrap_or(&self.full_score);
        let (ruling, codes) = match self.convention {
            _ if execution.breach.is_some() => return Err(self.program.failure(execution, desk)),
            Convention::Testlib => {
                (self.by_testlib(execution, full_score)?, "0 to accept, 1 to reject or 7 with points")
            }
            _ => (self.by_kattis(desk, execution, full_score)?, "42 to accept or 43 to reject"),
        };
        ruling.ok_or_else(|| {
            let mut error = self.program.failure(execution, desk);
            error.cause.extend(feedback(desk, "judgemessage.txt").ok().flatten().map(|said| format!("\n    {said}")));
            error.fix(format!("correct it: it must exit with {codes}"))
        })
    }

    fn by_testlib(&self, execution: &Execution, full_score: &Points) -> Result<Option<Ruling>> {
        let message = cut(execution.log().trim(), MESSAGE_BYTES);
        Ok(match execution.status {
            Status::Exited(0) => Some(Ruling::new(Verdict::Accepted, message)),
            Status::Exited(1 | 2 | 4 | 8) => Some(Ruling::new(Verdict::WrongAnswer, message)),
            Status::Exited(7) => {
                let log = execution.log();
                let score = log.lines().rev().find_map(|line| line.strip_prefix("points")?.split_whitespace().next());
                let credit = self.credit(score.unwrap_or(&message), full_score)?;
                let verdict = if credit == Points::whole(1) { Verdict::Accepted } else { Verdict::WrongAnswer };
                Some(Ruling { verdict, credit, message })
            }
            _ => None,
        })
    }

    fn by_kattis(&self, desk: &Desk, execution: &Execution, full_score: &Points) -> Result<Option<Ruling>> {
        let read =
            |name| feedback(desk, name).map_err(|error| self.program.error(format!("left bad feedback: {error}")));
        let messages: Vec<_> = [read("teammessage.txt")?, read("judgemessage.txt")?].into_iter().flatten().collect();
        let message = messages.join("\n").trim().to_owned();
        match execution.status {
            KATTIS_ACCEPTS => {}
            KATTIS_REJECTS if message.is_empty() => {
                return Ok(Some(Ruling::new(Verdict::WrongAnswer, "the checker rejected it".into())));
            }
            KATTIS_REJECTS => return Ok(Some(Ruling::new(Verdict::WrongAnswer, message))),
            _ => return Ok(None),
        }
        let credit = match (read("score.txt")?, read("score_multiplier.txt")?) {
            _ if full_score.is_zero() => Points::whole(1),
            (Some(_), Some(_)) => {
                return Err(self.program.error("wrote both score.txt and score_multiplier.txt").fix("write one"));
            }
            (Some(score), None) => self.credit(&score, full_score)?,
            (None, Some(multiplier)) => self.credit(&multiplier, &Points::whole(1))?,
            (None, None) => Points::whole(1),
        };
        Ok(Some(Ruling { verdict: Verdict::Accepted, credit, message }))
    }

    fn credit(&self, score: &str, full_score: &Points) -> Result<Points> {
        let credit = score.parse().ok().and_then(Points::from_f64).and_then(|score| score.part_of(full_score));
        credit.ok_or_else(|| {
            let range = format!("a number from 0 to {}", full_score.rounded());
            let error = self.program.error(format!("gave the score {}, which is not {range}", quote(score)));
            error.fix("correct it, or give its best score as `checker_full_score`")
        })
    }
}

fn feedback(desk: &Desk, name: &str) -> Result<Option<String>> {
    let path = desk.folder().join(FEEDBACK).join(name);
    let is_file = path.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
    let bytes = is_file.then(|| read_bounded(&path, LARGEST_FEEDBACK)).transpose()?;
    Ok(bytes.map(|bytes| cut(from_bytes(&bytes).trim(), MESSAGE_BYTES)))
}
