//! Results that grades rest on. A program must give one twice, and it is then cached by content.

use super::Problem;
use crate::model::{Answer, Error, GeneratorOptions, Input, Origin, Result, Validity};

fn unsteady(origin: &Origin, what: &str) -> Error {
    Error::cannot_judge(format!("{} is not deterministic: it {what}", origin.name))
        .fix("use no clock, no unseeded randomness and no order that depends on addresses")
}

impl Problem {
    fn remembered(
        &self,
        role: &str,
        origin: &Origin,
        given: &[u8],
        run: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Vec<u8>> {
        let signature = self.signature.as_ref().map(ToString::to_string).unwrap_or_default();
        self.workshop.remembered(&[role.as_bytes(), origin.fingerprint.as_bytes(), signature.as_bytes(), given], run)
    }

    /// The reference answer. For throwaway inputs, `solver.solve` is one run and leaves nothing behind.
    pub fn settled_answer(&self, input: &Input) -> Result<Answer> {
        let (solver, signature) = (self.require_solver()?, self.signature.as_ref());
        let Some(origin) = solver.origin() else { return solver.solve(input) };
        let printed = self.remembered("solver", origin, &input.to_stdin(signature), || {
            let first = solver.solve(input)?.to_stdout(signature);
            if solver.solve(input)?.to_stdout(signature) != first {
                return Err(unsteady(origin, "gave two different answers to this input"));
            }
            Ok(first)
        })?;
        Answer::from_stdout(printed, signature)
            .map_err(|cause| Error::cannot_judge(format!("{} gave an unusable answer: {cause}", origin.name)))
    }

    /// As [`Problem::validate`].
    pub fn settled_validity(&self, input: &Input) -> Result<()> {
        let Some((validator, origin)) = self.validator.as_ref().and_then(|v| Some((v, v.origin()?))) else {
            return self.validate(input);
        };
        let passed = self.remembered("validator", origin, &input.to_stdin(self.signature.as_ref()), || {
            let first = validator.validate(input)?;
            let is_valid = |validity: &Validity| *validity == Validity::Valid;
            if is_valid(&validator.validate(input)?) != is_valid(&first) {
                return Err(unsteady(origin, "both accepted and rejected this input"));
            }
            first.into_result().map(|()| Vec::new())
        });
        passed.map(drop)
    }

    pub fn settled_input(&self, seed: u64, options: &GeneratorOptions) -> Result<Input> {
        let (generator, signature) = (self.require_generator()?, self.signature.as_ref());
        let Some(origin) = generator.origin() else { return generator.generate(seed, options) };
        let printed = self.remembered("generator", origin, format!("{seed} {options:?}").as_bytes(), || {
            let input = generator.generate(seed, options)?;
            self.confirm_input(seed, options, &input).map(|()| input.to_stdin(signature))
        })?;
        Input::from_stdin(printed, signature)
            .map_err(|cause| Error::cannot_judge(format!("{} made an unusable input: {cause}", origin.name)))
    }

    /// Checks that the generator makes `input` again.
    pub fn confirm_input(&self, seed: u64, options: &GeneratorOptions, input: &Input) -> Result<()> {
        let generator = self.require_generator()?;
        match generator.origin() {
            Some(origin) if generator.generate(seed, options)? != *input => {
                Err(unsteady(origin, &format!("made two different inputs from the seed {seed}")))
            }
            _ => Ok(()),
        }
    }
}
