//! Asks a problem's own grader for the result of a group.

use super::roles::Jury;
use crate::model::text::{from_bytes, quote};
use crate::model::{Cancel, Points, Result, Verdict};
use crate::sandbox::Channel;

impl Jury {
    /// The grader reads a line `VERDICT SCORE` for each result, and prints one such line.
    pub fn ask_grader(
        &self,
        arguments: &[String],
        results: &[(Verdict, Points)],
        cancel: &Cancel,
    ) -> Result<(Verdict, Points)> {
        let grader = self.grader.as_ref().ok_or_else(|| self.problem.lacks("grader"))?;
        let line = |(verdict, score): &(Verdict, Points)| {
            format!("{} {}\n", verdict.in_kattis_terms().unwrap_or("WA"), score.as_f64())
        };
        let stdin: String = results.iter().map(line).collect();
        let printed = from_bytes(&grader.output(arguments, stdin.as_bytes(), Channel::Stdout, cancel)?);
        let read = || {
            let (word, score) = printed.trim().split_once(char::is_whitespace)?;
            let verdicts = [Verdict::Accepted, Verdict::WrongAnswer, Verdict::TimeLimit, Verdict::RuntimeError];
            let verdict = verdicts.into_iter().find(|verdict| verdict.in_kattis_terms() == Some(word))?;
            Some((verdict, Points::from_f64(score.trim().parse().ok()?)?))
        };
        read().ok_or_else(|| {
            grader.error(format!("printed {}", quote(&printed))).fix("print AC, WA, TLE or RTE, and a score from 0 up")
        })
    }
}
