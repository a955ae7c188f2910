//! The problem's side of a search: inputs, whether they are valid, and their answers.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use crate::author::generate::attempt_seed;
use crate::author::race::Pace;
use crate::author::shrink::Size;
use crate::model::{Answer, Digest, Generator, GeneratorOptions, Input, Result, Solver, Validity};
use crate::problem::Problem;

const MOST_REMEMBERED_BYTES: usize = 32 << 20;

pub type Key = [u8; 32];

/// Every submission meets the same inputs, so the problem's programs need run only once for each.
struct Memory<T>(Mutex<(HashMap<Key, T>, usize)>);

impl<T: Clone> Memory<T> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn recall(&self, key: Key, make: impl FnOnce() -> Result<T>, bytes: impl FnOnce(&T) -> usize) -> Result<T> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().0.get(&key) {
            return Ok(known.clone());
        }
        let made = make()?;
        let (bytes, (known, held)) = (bytes(&made) + size_of::<(Key, T)>(), &mut *lock());
        if *held + bytes <= MOST_REMEMBERED_BYTES {
            *held += bytes;
            known.insert(key, made.clone());
        }
        Ok(made)
    }
}

#[derive(Clone)]
pub enum Ruling {
    Valid(Answer),
    Invalid { cause: String },
}

pub struct Drawn {
    pub input: Input,
    pub size: Size,
    /// The generator's arguments, for the start of a message.
    pub origin: String,
}

pub struct Reference<'a> {
    pub problem: &'a Problem,
    pub generator: &'a dyn Generator,
    solver: &'a dyn Solver,
    seed: u64,
    inputs: Memory<Input>,
    rulings: Memory<Ruling>,
}

impl<'a> Reference<'a> {
    pub fn new(problem: &'a Problem, seed: u64) -> Result<Self> {
        let (generator, solver) = (problem.require_generator()?, problem.require_solver()?);
        Ok(Self { problem, generator, solver, seed, inputs: Memory::new(), rulings: Memory::new() })
    }

    pub fn key(&self, input: &Input) -> Key {
        input.digest(self.problem.signature.as_ref())
    }

    pub fn rule_on(&self, input: &Input) -> Result<Ruling> {
        let rule = || match self.problem.validator.as_ref().map(|validator| validator.validate(input)).transpose()? {
            Some(Validity::Invalid { cause, .. }) => Ok(Ruling::Invalid { cause }),
            _ => self.solver.solve(input).map(Ruling::Valid),
        };
        self.rulings.recall(self.key(input), rule, |ruling| match ruling {
            Ruling::Valid(answer) => answer.to_stdout(self.problem.signature.as_ref()).len(),
            Ruling::Invalid { cause } => cause.len(),
        })
    }

    /// How many inputs are made before any is run. A program takes longer over them.
    pub fn batch_size(&self) -> usize {
        if self.generator.origin().is_some() { 16 } else { 48 }
    }

    /// Inputs number `first` onwards of the stream that these options give, with the smallest put first.
    pub fn batch(&self, given: &GeneratorOptions, first: usize, count: usize, pace: Pace) -> Result<Vec<Drawn>> {
        let variety = self.generator.variety(given);
        let mut batch = pace.each(count, |index, _| {
            let attempt = first + index;
            let (seed, options) = (attempt_seed(self.seed, attempt as u64), &variety[attempt % variety.len()]);
            let settings: String = options.iter().map(|(key, value)| format!(" {key}={value}")).collect();
            let bytes = |input: &Input| input.to_stdin(self.problem.signature.as_ref()).len();
            let generate = || self.generator.generate(seed, options);
            let input = self.inputs.recall(Digest::of(format!("{seed} {options:?}")).bytes(), generate, bytes)?;
            let origin = format!("on the input of `generator {seed}{settings}`");
            Ok(Drawn { size: Size::of(&input, self.problem), input, origin })
        })?;
        batch.sort_by_key(|drawn| drawn.size);
        Ok(batch)
    }
}
