//! The jury's results that grades rest on. A program must give one twice, and it is then cached by content.

use super::roles::Jury;
use crate::constraints::{Constraints, VERSION};
use crate::model::{Answer, Cancel, Error, GeneratorOptions, Input, Reply, Result};
use crate::problem::{InputValidator, ProgramSource, Role};

pub(super) fn not_deterministic(program: &ProgramSource, what: &str) -> Error {
    Error::cannot_judge(format!("{} is not deterministic: it {what}", program.name))
        .fix("use no clock, no unseeded randomness and no order that depends on addresses")
}

impl Jury {
    pub(super) fn cached(
        &self,
        role: &str,
        program: &ProgramSource,
        given: &[u8],
        run: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Vec<u8>> {
        let signature = self.signature().map(ToString::to_string).unwrap_or_default();
        let key = [role.as_bytes(), program.fingerprint.as_bytes(), signature.as_bytes(), given];
        self.host.cache()?.get_or_compute(&key, run)
    }

    /// The reference answer. For throwaway inputs, [`Jury::solve`] is one run and leaves nothing behind.
    pub fn cached_answer(&self, input: &Input, cancel: &Cancel) -> Result<Answer> {
        self.cached_answer_beside(input, [], cancel)
    }

    /// The same, for a case that has `stated` some replies. The solver may raise an error where they do.
    pub fn cached_answer_beside<'a>(
        &self,
        input: &Input,
        stated: impl IntoIterator<Item = Option<&'a Reply>>,
        cancel: &Cancel,
    ) -> Result<Answer> {
        let Some(Role::Program(solver)) = &self.problem.solver else { return self.solve(input, cancel) };
        let failing = stated.into_iter().enumerate().filter(|(_, reply)| reply.is_some_and(Reply::is_error));
        let failing: Vec<usize> = failing.map(|(place, _)| place).collect();
        // In a program's form, an error and the string "raises" would look the same.
        let as_lines = self.signature().filter(|_| self.may_raise(&failing));
        let solve = || {
            let answer = self.solve_expecting(input, &failing, cancel)?;
            Ok::<_, Error>(if as_lines.is_some() {
                answer.to_string().into()
            } else {
                answer.to_stdout(self.signature())
            })
        };
        let role = format!("solver {} {failing:?}", self.problem.prelude);
        let printed = self.cached(&role, solver, &input.to_stdin(self.signature()), || match (solve()?, solve()?) {
            (first, second) if first == second => Ok(first),
            _ => Err(not_deterministic(solver, "gave two different answers to this input")),
        })?;
        match as_lines {
            Some(signature) => Answer::from_lines(&printed, input, signature),
            None => Answer::from_stdout(printed, input, self.signature(), false),
        }
        .map_err(|cause| Error::cannot_judge(format!("{} gave an unusable answer: {cause}", solver.name)))
    }

    /// Fails on an input that is not valid, unless the problem leaves that to `judge verify`.
    pub fn require_valid(&self, input: &Input, cancel: &Cancel) -> Result<()> {
        if !self.problem.validates_before_grading {
            return Ok(());
        }
        self.keeps_constraints(input)?;
        let validate = || self.ask_validators(input, "", cancel);
        let validator = match &self.problem.validators[..] {
            [InputValidator { role: Role::Program(only), .. }] => only,
            _ => return validate()?,
        };
        let twice = || match (validate()?, validate()?) {
            (first, second) if first.is_ok() == second.is_ok() => first.map(|()| Vec::new()),
            _ => Err(not_deterministic(validator, "both accepted and rejected this input")),
        };
        self.cached("validator", validator, &input.to_stdin(self.signature()), twice).map(drop)
    }

    pub fn cached_input(&self, seed: u64, options: &GeneratorOptions, cancel: &Cancel) -> Result<Input> {
        if let Some(constraints) = self.problem.generating(options) {
            return self.cached_from(constraints, seed, options, cancel);
        }
        let Some(Role::Program(generator)) = &self.problem.generator else {
            return self.generate(seed, options, cancel);
        };
        let printed = self.cached("generator", generator, format!("{seed} {options:?}").as_bytes(), || {
            let input = self.generate(seed, options, cancel)?;
            self.confirm_input(seed, options, &input, cancel).map(|()| input.to_stdin(self.signature()))
        })?;
        Input::from_stdin(printed, self.signature())
            .map_err(|cause| Error::cannot_judge(format!("{} made an unusable input: {cause}", generator.name)))
    }

    /// Reading a large input is much faster than making it. One that its stdin form would change is not kept.
    fn cached_from(
        &self,
        constraints: &Constraints,
        seed: u64,
        options: &GeneratorOptions,
        cancel: &Cancel,
    ) -> Result<Input> {
        let validators = self.problem.validators.iter().map(|validator| match &validator.role {
            Role::Program(source) => &source.fingerprint,
            Role::Builtin(builtin) => builtin.name(),
        });
        let key =
            format!("{VERSION} {} {seed} {options:?} {:?}", constraints.fingerprint(), Vec::from_iter(validators));
        let kept = self.host.cache()?.get_or_compute(&[key.as_bytes()], || {
            let input = self.generate(seed, options, cancel)?;
            let text = input.to_stdin(self.signature());
            Ok(if Input::from_stdin(text.clone(), self.signature()) == Ok(input) { text } else { Vec::new() })
        })?;
        let input =
            Some(kept).filter(|text| !text.is_empty()).and_then(|text| Input::from_stdin(text, self.signature()).ok());
        input.map_or_else(|| self.generate(seed, options, cancel), Ok)
    }

    /// Checks that the generator makes `input` again.
    pub fn confirm_input(&self, seed: u64, options: &GeneratorOptions, input: &Input, cancel: &Cancel) -> Result<()> {
        match &self.problem.generator {
            Some(Role::Program(generator)) if self.generate(seed, options, cancel)? != *input => {
                Err(not_deterministic(generator, &format!("made two different inputs from the seed {seed}")))
            }
            _ => Ok(()),
        }
    }
}
