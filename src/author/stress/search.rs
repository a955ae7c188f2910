//! Runs one submission on input after input, until it fails.

use std::collections::{BTreeSet, HashSet};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use regex::Regex;

use super::plan::{Plan, Stage};
use super::reference::{BEFORE_EXTRAS, Key, Reference};
use crate::exec::{Found, Worker};
use crate::grade::CaseJudge;
use crate::model::{Answer, Error, Input, Limits, Result, Verdict};
use crate::problem::Case;
use crate::task::Outcome;

/// Longer than a generator that is seeded with the clock takes to make another input.
const CLOCK_TICK: Duration = Duration::from_millis(1500);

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
                || ((own.ending, own.ended_at_top_level) == (other.ending, other.ended_at_top_level)
                    && exceptions(own) == exceptions(other)))
    }
}

pub enum Attempt {
    Invalid { cause: String },
    Passed,
    Failed(Box<Failure>),
}

pub struct Search<'a> {
    pub reference: &'a Reference<'a>,
    pub plan: &'a Plan,
    pub judge: CaseJudge<'a>,
    pub limits: Limits,
    pub on_stage: &'a (dyn Fn(Stage<'_>) + Sync),
    /// Inputs that it is known to pass.
    pub passed: Mutex<HashSet<Key>>,
}

impl Search<'_> {
    pub fn try_input(&self, input: Input, limits: Limits, worker: &Worker<'_>) -> Result<Attempt> {
        let (key, passed) = (self.reference.key(&input), || self.passed.lock().unwrap_or_else(PoisonError::into_inner));
        if passed().contains(&key) {
            return Ok(Attempt::Passed);
        }
        let expected = match self.reference.answer(&input, worker.cancel)? {
            Ok(expected) => expected,
            Err(cause) => return Ok(Attempt::Invalid { cause }),
        };
        let failure = self.failure_of(self.case(input, expected), limits, worker)?;
        passed().extend(failure.is_none().then_some(key));
        Ok(failure.map_or(Attempt::Passed, |failure| Attempt::Failed(Box::new(failure))))
    }

    fn case(&self, input: Input, expected: Answer) -> Case {
        let (long_answer, checking) = (None, self.reference.problem.checking.clone());
        Case { name: "stress".into(), group: self.plan.group, input, expected, long_answer, checking, invocation: None }
    }

    /// For a case that has its answer already.
    pub fn failure_of(&self, case: Case, limits: Limits, worker: &Worker<'_>) -> Result<Option<Failure>> {
        let outcome = self.judge.judge(&case, limits, worker)?;
        match outcome.verdict {
            Verdict::JudgeError => Err(Error::cannot_judge(outcome.message)),
            Verdict::Accepted => Ok(None),
            _ => Ok(Some(Failure { case, outcome })),
        }
    }

    /// How many different inputs it has passed.
    pub fn distinct(&self) -> usize {
        self.passed.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    /// Whether the generator made far fewer inputs than it was asked for.
    pub fn mostly_repeats(&self, tried: usize) -> bool {
        self.distinct() < tried / 10
    }

    /// For an input that is known to be valid.
    pub fn failure_on(&self, input: Input, worker: &Worker<'_>) -> Result<Option<Failure>> {
        Ok(match self.try_input(input, self.limits, worker)? {
            Attempt::Failed(failure) => Some(*failure),
            _ => None,
        })
    }

    fn first_extra_failure(&self, most: usize, examples: &[Case], worker: &Worker<'_>) -> Result<Found<Failure>> {
        let extras = self.reference.extras(&self.plan.options, examples, worker)?;
        let extras = &extras[extras.len().saturating_sub(most)..];
        worker.find_first(extras.len(), None, |index, worker| {
            (self.on_stage)(Stage::Tried);
            self.failure_of(self.case(extras[index].input.clone(), extras[index].answer.clone()), self.limits, worker)
        })
    }

    pub fn first_generated_failure(&self, examples: &[Case], worker: &Worker<'_>) -> Result<Found<Failure>> {
        let deadline = self.plan.time_budget.map(|budget| Instant::now() + budget);
        let (mut most, mut tried, mut last_new) = (self.plan.count.unwrap_or(usize::MAX), 0, Instant::now());
        (self.on_stage)(Stage::Searching { most: self.plan.count });
        while tried == 0 || (tried < most && deadline.is_none_or(|deadline| Instant::now() < deadline)) {
            let known = self.distinct();
            let batch = self.reference.batch(
                &self.plan.options,
                tried,
                self.reference.batch_size().min(most - tried),
                deadline,
                worker,
            )?;
            let first = worker.find_first(batch.len(), deadline, |index, worker| {
                let drawn = &batch[index];
                let trial = self.try_input(drawn.input.clone(), self.limits, worker);
                (self.on_stage)(Stage::Tried);
                match trial.map_err(|error| error.at(&drawn.origin))? {
                    Attempt::Passed => Ok(None),
                    Attempt::Invalid { .. } if self.reference.explorer.is_some() => Ok(None),
                    Attempt::Failed(failure) => Ok(Some(*failure)),
                    Attempt::Invalid { cause } => Err(Error::cannot_judge(format!("the input is invalid: {cause}"))
                        .at(&drawn.origin)
                        .fix("correct the generator or the validator")),
                }
            })?;
            tried += first.tried;
            if first.found.is_some() {
                return Ok(Found { tried, ..first });
            }
            if let Some(why) = self.reference.unanswered.get().filter(|_| self.distinct() == 0) {
                return Err(why.on_every_input());
            }
            if tried == BEFORE_EXTRAS && tried < most && deadline.is_none_or(|deadline| Instant::now() < deadline) {
                let extra = self.first_extra_failure(most - tried, examples, worker)?;
                tried += extra.tried;
                if extra.found.is_some() {
                    return Ok(Found { tried, ..extra });
                }
            }
            last_new = if self.distinct() > known { Instant::now() } else { last_new };
            if tried == most
                && self.plan.waits_for_clock
                && self.mostly_repeats(tried)
                && last_new.elapsed() < CLOCK_TICK
            {
                most += self.reference.batch_size();
            }
        }
        Ok(Found { tried, found: None })
    }
}
