//! Runs one submission on input after input, until it fails.

use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Instant;

use regex::Regex;

use super::reference::{Key, Reference, Ruling};
use super::{Plan, Stage};
use crate::author::race::{Finish, Pace};
use crate::grade::{CaseJudge, Outcome, Seat};
use crate::model::{Error, Input, Limits, Result, Verdict};
use crate::problem::Case;

#[derive(Clone)]
pub struct Failure {
    pub case: Case,
    pub outcome: Outcome,
}

impl Failure {
    /// The same verdict; for a crash, also the same ending and the same kinds of exception.
    pub fn is_like(&self, other: &Self) -> bool {
        static EXCEPTION: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\b[A-Z][A-Za-z]*(Error|Exception)\b").expect("valid"));
        fn exceptions(outcome: &Outcome) -> BTreeSet<&str> {
            EXCEPTION.find_iter(&outcome.log).map(|name| name.as_str()).collect()
        }
        let (own, other) = (&self.outcome, &other.outcome);
        own.verdict == other.verdict
            && (own.verdict != Verdict::RuntimeError
                || (own.message == other.message && exceptions(own) == exceptions(other)))
    }
}

pub enum Trial {
    Invalid { cause: String },
    Passed,
    Failed(Box<Failure>),
}

pub struct Hunt<'a> {
    pub reference: &'a Reference<'a>,
    pub plan: &'a Plan,
    pub judge: CaseJudge<'a>,
    pub limits: Limits,
    pub jobs: usize,
    pub on_stage: &'a (dyn Fn(Stage<'_>) + Sync),
    /// Inputs that it is known to pass.
    pub passed: Mutex<HashSet<Key>>,
}

impl Hunt<'_> {
    pub fn try_input(
        &self,
        input: Input,
        limits: Limits,
        seat: &mut Seat,
        cancel: Option<&AtomicBool>,
    ) -> Result<Trial> {
        let (key, passed) = (self.reference.key(&input), || self.passed.lock().unwrap_or_else(PoisonError::into_inner));
        if passed().contains(&key) {
            return Ok(Trial::Passed);
        }
        let expected = match self.reference.rule_on(&input)? {
            Ruling::Valid(expected) => expected,
            Ruling::Invalid { cause } => return Ok(Trial::Invalid { cause }),
        };
        let (long_answer, checking) = Default::default();
        let case = Case { name: "stress".into(), group: self.plan.group, input, expected, long_answer, checking };
        let outcome = self.judge.judge(seat, &case, limits, cancel)?;
        match outcome.verdict {
            Verdict::JudgeError => Err(Error::cannot_judge(outcome.message)),
            Verdict::Accepted => {
                if !cancel.is_some_and(|cancel| cancel.load(Ordering::Relaxed)) {
                    passed().insert(key);
                }
                Ok(Trial::Passed)
            }
            _ => Ok(Trial::Failed(Box::new(Failure { case, outcome }))),
        }
    }

    /// For an input that is known to be valid.
    pub fn failure_on(&self, input: Input, seat: &mut Seat) -> Result<Option<Failure>> {
        Ok(match self.try_input(input, self.limits, seat, None)? {
            Trial::Failed(failure) => Some(*failure),
            _ => None,
        })
    }

    /// Tries `start`, if there is one, and then generated inputs.
    pub fn search(&self, start: Option<Input>) -> Result<Finish<Failure>> {
        let started = usize::from(start.is_some());
        if let Some(failure) = start.map(|input| self.failure_on(input, &mut Seat::default())).transpose()?.flatten() {
            return Ok(Finish { tried: 1, found: Some(failure) });
        }
        let pace = Pace { jobs: self.jobs, deadline: self.plan.time_budget.map(|budget| Instant::now() + budget) };
        let (most, mut tried) = (self.plan.count.unwrap_or(usize::MAX), 0);
        (self.on_stage)(Stage::Searching { most: self.plan.count });
        while tried == 0 || (tried < most && !pace.is_over()) {
            let batch =
                self.reference.batch(&self.plan.options, tried, self.reference.batch_size().min(most - tried), pace)?;
            let finish = pace.first(batch.len(), |index, seat, cancel| {
                let drawn = &batch[index];
                let trial = self.try_input(drawn.input.clone(), self.limits, seat, Some(cancel));
                (self.on_stage)(Stage::Tried);
                match trial.map_err(|error| error.at(&drawn.origin))? {
                    Trial::Passed => Ok(None),
                    Trial::Failed(failure) => Ok(Some(*failure)),
                    Trial::Invalid { cause } => Err(Error::cannot_judge(format!("the input is invalid: {cause}"))
                        .at(&drawn.origin)
                        .fix("correct the generator or the validator")),
                }
            })?;
            tried += finish.tried;
            if finish.found.is_some() {
                return Ok(Finish { tried: started + tried, ..finish });
            }
        }
        Ok(Finish { tried: started + tried, found: None })
    }
}
