//! The jobs that a problem's own code does, whether built in or run as a program.

use std::collections::BTreeMap;

use super::{Answer, Error, Explanation, Input, Result};

/// The program that does a job.
pub struct Origin {
    /// As in "the solver problems/sum/solver.py".
    pub name: String,
    /// A digest of its source.
    pub fingerprint: String,
}

/// Gives the right answer to a valid input.
pub trait Solver: Send + Sync {
    fn solve(&self, input: &Input) -> Result<Answer>;

    /// `None` when it is built in.
    fn origin(&self) -> Option<&Origin> {
        None
    }

    /// Whether solving costs so little that stored answers can be checked on every run.
    fn is_instant(&self) -> bool {
        false
    }

    /// How the answer is reached, as plain text for a person.
    fn explain(&self, _input: &Input) -> Result<Option<String>> {
        Ok(None)
    }
}

/// The `KEY=VALUE` pairs given with `--set`.
pub type GeneratorOptions = BTreeMap<String, String>;

/// Makes inputs. The same version, seed and options give the same input on every machine.
pub trait Generator: Send + Sync {
    fn version(&self) -> String;

    fn generate(&self, seed: u64, options: &GeneratorOptions) -> Result<Input>;

    /// Options to take in turn, which between them cover what `given` leaves open. Never empty.
    fn variety(&self, given: &GeneratorOptions) -> Vec<GeneratorOptions> {
        vec![given.clone()]
    }

    /// Options that give smaller inputs than this one, the smallest first. `None` if it cannot tell.
    fn smaller(&self, _given: &GeneratorOptions, _than: &Input) -> Option<Vec<GeneratorOptions>> {
        None
    }

    /// `None` when it is built in.
    fn origin(&self) -> Option<&Origin> {
        None
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Validity {
    Valid,
    Invalid { cause: String, fix: String },
}

impl Validity {
    pub fn into_result(self) -> Result<()> {
        match self {
            Self::Valid => Ok(()),
            Self::Invalid { cause, fix } => Err(Error::bad_input(cause).fix(fix)),
        }
    }
}

/// Decides whether an input that fits the signature also keeps the problem's rules.
pub trait Validator: Send + Sync {
    fn validate(&self, input: &Input) -> Result<Validity>;

    /// `None` when it is built in.
    fn origin(&self) -> Option<&Origin> {
        None
    }
}

/// Draws an input so that a person can take it in at a glance.
pub trait Illustrator: Send + Sync {
    fn draw(&self, input: &Input) -> Option<String>;
}

/// Shows a learner how the right answer to a valid input is reached.
pub trait Explainer: Send + Sync {
    fn explain(&self, input: &Input) -> Result<Explanation>;

    /// Whether it costs so little that every failure can be explained.
    fn is_instant(&self) -> bool {
        false
    }
}

/// A problem's own ways to make an input smaller, besides those that its types suggest.
pub trait Shrinker: Send + Sync {
    /// Outweighs every other measure of size.
    fn rank(&self, input: &Input) -> u64;

    fn steps(&self, input: &Input) -> Vec<Input>;
}
