//! Checkers that are programs, by the conventions of testlib and Kattis.

use std::fs;

use super::program::{JuryProgram, MakeBuilder, Workdir};
use crate::check::Comparison;
use crate::exec::Run;
use crate::files::read_bounded;
use crate::model::text::{cut, from_bytes, quote};
use crate::model::{Answer, ByteSize, Cancel, Error, IoContext, Points, Result, Signature, Verdict};
use crate::problem::{Case, Convention, ExternalChecker, Problem, ScoreRule};
use crate::sandbox::{Channel, Execution, Status};

const KATTIS_ACCEPTS: Status = Status::Exited(42);
const KATTIS_REJECTS: Status = Status::Exited(43);
const FEEDBACK: &str = "feedback/";
const NEXT_INPUT: &str = "nextpass.in";
const MESSAGE_BYTES: usize = 1000;
const LARGEST_FEEDBACK: ByteSize = ByteSize::mib(64);

#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// The part of the case's points that is earned, from 0 to 1.
    pub credit: Points,
    pub message: String,
    /// Set if `message` holds words that are for staff only.
    pub student_message: Option<String>,
}

impl Judgement {
    /// Full credit if accepted, and otherwise none.
    pub fn new(verdict: Verdict, message: String) -> Self {
        Self { verdict, credit: Points::whole((verdict == Verdict::Accepted).into()), message, student_message: None }
    }
}

impl From<Comparison> for Judgement {
    fn from(comparison: Comparison) -> Self {
        match comparison {
            Ok(()) => Self::new(Verdict::Accepted, String::new()),
            Err(difference) => Self::new(Verdict::WrongAnswer, difference),
        }
    }
}

pub struct CheckerProgram {
    pub program: JuryProgram,
    pub passes: u32,
    convention: Convention,
    full_score: Points,
    signature: Option<Signature>,
}

fn put(workdir: &Workdir, name: &str, bytes: &[u8]) -> Result<String> {
    let path = workdir.folder().join(name);
    fs::write(&path, bytes).writing(&path).map(|()| path.to_string_lossy().into_owned())
}

impl CheckerProgram {
    pub fn new(checker: &ExternalChecker, problem: &Problem, builder: &MakeBuilder) -> Self {
        let (convention, full_score) = (checker.convention, checker.full_score.clone());
        let (program, signature) = (JuryProgram::new(&checker.program, builder), problem.signature.clone());
        Self { program, passes: checker.passes, convention, full_score, signature }
    }

    pub(super) fn check(&self, case: &Case, actual: &Answer, cancel: &Cancel) -> Result<Judgement> {
        let output = actual.to_stdout(self.signature.as_ref());
        self.program.in_workdir(cancel, |workdir| {
            let arguments = self.lay_out(workdir, case, &output)?;
            let stdin: &[u8] = if self.convention == Convention::Testlib { &[] } else { &output };
            self.judgement(workdir, case, &workdir.run(&arguments, stdin, Channel::None, cancel)?)
        })
    }

    /// Writes the files of one run, and returns its arguments.
    pub fn lay_out(&self, workdir: &Workdir, case: &Case, output: &[u8]) -> Result<Vec<String>> {
        let input = put(workdir, "input", &case.input.to_stdin(self.signature.as_ref()))?;
        let answer = put(workdir, "answer", &case.expected.to_stdout(self.signature.as_ref()))?;
        if self.convention == Convention::Testlib {
            return Ok(vec![input, put(workdir, "output", output)?, answer]);
        }
        let feedback = workdir.folder().join(FEEDBACK);
        fs::create_dir(&feedback).writing(&feedback)?;
        let files = [input, answer, feedback.to_string_lossy().into_owned()];
        Ok(files.into_iter().chain(case.checking.arguments.iter().cloned()).collect())
    }

    /// The input of the next pass, if it asked for one. It also becomes the checker's own input.
    pub fn next_input(&self, workdir: &Workdir) -> Result<Option<Vec<u8>>> {
        let Some(input) = left(workdir, NEXT_INPUT).map_err(|error| self.bad_feedback(&error))? else {
            return Ok(None);
        };
        for used in [workdir.folder().join(FEEDBACK).join(NEXT_INPUT), workdir.folder().join("input")] {
            fs::remove_file(&used).writing(&used)?;
        }
        put(workdir, "input", &input).map(|_| Some(input))
    }

    fn bad_feedback(&self, error: &Error) -> Error {
        self.program.error(format!("left bad feedback: {error}"))
    }

    /// Whether an interactor's run ended with a yes.
    pub fn accepted(execution: &Execution) -> bool {
        execution.status == KATTIS_ACCEPTS && execution.breach.is_none()
    }

    /// What a finished run decided.
    pub fn judgement(&self, workdir: &Workdir, case: &Case, run: &Run) -> Result<Judgement> {
        let execution = &run.execution;
        let full_score = case.checking.full_score.as_ref().unwrap_or(&self.full_score);
        let (judgement, codes) = match self.convention {
            _ if execution.breach.is_some() => return Err(self.program.failure(run)),
            Convention::Testlib => {
                (self.by_testlib(workdir, run, full_score)?, "0 to accept, 1 to reject or 7 with points")
            }
            _ => {
                (self.by_kattis(workdir, execution, full_score, &case.checking.scores)?, "42 to accept or 43 to reject")
            }
        };
        judgement.ok_or_else(|| {
            let mut error = self.program.failure(run);
            error
                .cause
                .extend(feedback(workdir, "judgemessage.txt").ok().flatten().map(|said| format!("\n    {said}")));
            error.fix(format!("correct it: it must exit with {codes}"))
        })
    }

    fn by_testlib(&self, workdir: &Workdir, run: &Run, full_score: &Points) -> Result<Option<Judgement>> {
        let Status::Exited(code) = run.execution.status else { return Ok(None) };
        let (log, stderr) = (run.execution.log(), from_bytes(&run.execution.stderr));
        // Most runtimes then exit with 1, which rejects; or with 0, if it was another thread that died.
        if workdir.find_uncaught(&stderr).is_some_and(|start| !has_rejected(&stderr[..start])) {
            let fix = "correct it: it must catch its errors, and reject a malformed output by exiting with 1";
            return Err(self.program.failure(run).fix(fix));
        }
        let message = cut(log.trim(), MESSAGE_BYTES);
        let credit = match (partial_score(&log, code), code) {
            // It is a whole number, so it cannot be out of the usual 1.
            (Some(score), _) if *full_score == Points::whole(1) => self.credit(score, &Points::whole(100))?,
            (Some(score), _) => self.credit(score, full_score)?,
            (None, 0) => Points::whole(1),
            (None, 1 | 2 | 4 | 8) => Points::default(),
            (None, 7) => {
                let score = log.lines().rev().find_map(|line| line.strip_prefix("points")?.split_whitespace().next());
                self.credit(score.unwrap_or(&message), full_score)?
            }
            _ => return Ok(None),
        };
        let verdict = if credit == Points::whole(1) { Verdict::Accepted } else { Verdict::WrongAnswer };
        Ok(Some(Judgement { credit, ..Judgement::new(verdict, message) }))
    }

    fn by_kattis(
        &self,
        workdir: &Workdir,
        execution: &Execution,
        full_score: &Points,
        rule: &ScoreRule,
    ) -> Result<Option<Judgement>> {
        let (verdict, usual) = match execution.status {
            KATTIS_ACCEPTS => (Verdict::Accepted, ""),
            KATTIS_REJECTS => (Verdict::WrongAnswer, "the checker rejected it"),
            _ => return Ok(None),
        };
        let read = |name| feedback(workdir, name).map_err(|error| self.bad_feedback(&error));
        let said = |name| read(name).map(|text| text.filter(|text| !text.is_empty()));
        let (for_team, for_staff) = (said("teammessage.txt")?, said("judgemessage.txt")?);
        let student_message = for_staff.as_ref().map(|_| for_team.clone().unwrap_or_else(|| usual.into()));
        let message = for_team.into_iter().chain(for_staff).reduce(|team, staff| format!("{team}\n{staff}"));
        let judgement =
            Judgement { student_message, ..Judgement::new(verdict, message.unwrap_or_else(|| usual.into())) };

        let faulty = |what: &str| Err(self.program.error(what).fix("correct it"));
        let (score, multiplier) = (read("score.txt")?, read("score_multiplier.txt")?);
        let (has_score, is_rejected) = (score.is_some() || multiplier.is_some(), verdict != Verdict::Accepted);
        let credit = match (score, multiplier, rule) {
            _ if is_rejected && self.passes > 1 && read(NEXT_INPUT)?.is_some() => {
                return faulty("rejected an answer, and also asked for another pass");
            }
            (.., ScoreRule::Forbidden) if has_score => return faulty("gave a score in a group that takes none"),
            (.., ScoreRule::OnlyIfAccepted) if has_score && is_rejected => {
                return faulty("gave a score to an answer that it rejected");
            }
            _ if is_rejected || full_score.is_zero() => return Ok(Some(judgement)),
            (Some(_), Some(_), _) => return faulty("wrote both score.txt and score_multiplier.txt"),
            (Some(score), _, ScoreRule::Open { .. }) => match score.parse().ok().and_then(Points::from_f64) {
                Some(score) => score.part_of(full_score).unwrap_or_else(|| score.over(full_score)),
                None => return faulty(&format!("gave the score {}, which is not a number from 0 up", quote(&score))),
            },
            (Some(score), None, _) => self.credit(&score, full_score)?,
            (None, Some(multiplier), _) => self.credit(&multiplier, &Points::whole(1))?,
            (None, None, ScoreRule::Open { unstated }) => unstated.over(full_score),
            (None, None, _) => Points::whole(1),
        };
        Ok(Some(Judgement { credit, ..judgement }))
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

/// What follows testlib's words for a rejection may quote the submission, so it decides nothing.
fn has_rejected(log: &str) -> bool {
    log.lines().any(|line| line.starts_with("wrong answer") || line.starts_with("wrong output format"))
}

/// The N of testlib's `_pc(N)`. Its exit code is N, which can be that of any other verdict, or 50 more under TESTSYS.
fn partial_score(log: &str, code: i32) -> Option<&str> {
    let (before, after) = log.split_once("partially correct (")?;
    let (score, _) = after.split_once(')')?;
    let number = i32::from(score.parse::<u16>().ok()?);
    let is_own_line = (before.is_empty() || before.ends_with('\n')) && !has_rejected(before);
    (code == 0 || is_own_line && [number, number + 50].iter().any(|it| it % 256 == code)).then_some(score)
}

/// A file that the checker left in its feedback folder.
fn left(workdir: &Workdir, name: &str) -> Result<Option<Vec<u8>>> {
    let path = workdir.folder().join(FEEDBACK).join(name);
    let is_file = path.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
    is_file.then(|| read_bounded(&path, LARGEST_FEEDBACK)).transpose()
}

fn feedback(workdir: &Workdir, name: &str) -> Result<Option<String>> {
    Ok(left(workdir, name)?.map(|bytes| cut(from_bytes(&bytes).trim(), MESSAGE_BYTES)))
}
