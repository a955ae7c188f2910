//! Solvers, generators and validators that are programs.

use serde_json::Value as Json;

use super::RoleProgram;
use crate::lang::harness::{self, Call};
use crate::model::{
    Answer, Generator, GeneratorOptions, Input, Origin, Result, Signature, Solver, Style, Validator, Validity,
};
use crate::sandbox::{Channel, Status};

/// An ordinary submission, written as a function or as a program.
pub struct ExternalSolver {
    program: RoleProgram,
    signature: Option<Signature>,
}

impl ExternalSolver {
    pub fn new(program: RoleProgram, signature: Option<&Signature>) -> Self {
        Self { program: program.callable_as(signature), signature: signature.cloned() }
    }
}

impl Solver for ExternalSolver {
    fn solve(&self, input: &Input) -> Result<Answer> {
        let (role, signature) = (&self.program, self.signature.as_ref());
        let stdin = input.to_stdin(signature);
        let (Style::Function, Input::Arguments(values), Some(signature)) = (role.program()?.style, input, signature)
        else {
            return Answer::from_stdout(role.output(&[], &stdin)?, signature).map_err(|cause| {
                let function = signature.map(ToString::to_string).unwrap_or_default();
                role.error(format!("ran as a program, and printed no answer of the signature's type: {cause}"))
                    .fix(format!("define a function that fits `{function}`, or read stdin and print its result"))
            });
        };
        let arguments = harness::encode_arguments(values, signature);
        role.at_desk(|desk| {
            let execution = role.run_at(desk, &[], &stdin, Channel::Private { arguments: &arguments })?;
            match harness::decode_result(&execution.answer, &signature.returns) {
                _ if !execution.succeeded() => Err(role.failure(&execution, desk)),
                Call::Returned(value) => Ok(Answer::Value(value)),
                Call::Misfit(shown) => {
                    Err(role.error(format!("returned {shown}, which is not of type {}", signature.returns)))
                }
                _ => Err(role.error("exited before its function returned")),
            }
        })
    }

    fn origin(&self) -> Option<&Origin> {
        Some(&self.program.origin)
    }
}

/// Run as `generator SEED [KEY=VALUE...]`.
pub struct ExternalGenerator {
    pub program: RoleProgram,
    pub signature: Option<Signature>,
}

impl Generator for ExternalGenerator {
    fn version(&self) -> String {
        format!("sha256:{}", &self.program.origin.fingerprint[..16])
    }

    fn generate(&self, seed: u64, options: &GeneratorOptions) -> Result<Input> {
        let settings = options.iter().map(|(key, value)| format!("{key}={value}"));
        let arguments: Vec<_> = [seed.to_string()].into_iter().chain(settings).collect();
        let place = format!("with the arguments `{}`", arguments.join(" "));
        let printed = self.program.output(&arguments, &[]).map_err(|error| error.at(&place))?;
        let Some(signature) = &self.signature else { return Ok(Input::Text(printed)) };
        let json = serde_json::from_slice::<Json>(&printed).map_err(|error| format!("it is not JSON: {error}"));
        json.and_then(|json| Input::from_json(&json, signature)).map_err(|cause| {
            let fix = format!("print one JSON object that holds the arguments of `{signature}`");
            self.program.error(format!("printed no usable input: {cause}")).at(&place).fix(fix)
        })
    }

    fn origin(&self) -> Option<&Origin> {
        Some(&self.program.origin)
    }
}

/// A JSON object of the arguments, or the text as it is.
pub(super) fn as_validators_read(input: &Input, signature: Option<&Signature>) -> Vec<u8> {
    match (input, signature) {
        (Input::Arguments(values), Some(signature)) => {
            let names = signature.parameters.iter().map(|parameter| parameter.name.clone());
            format!("{}\n", names.zip(values.iter().map(|value| value.to_json())).collect::<Json>()).into_bytes()
        }
        _ => input.to_stdin(None),
    }
}

/// Reads the input, and exits with 0 or 42 if it is valid.
pub struct ExternalValidator {
    pub program: RoleProgram,
    pub signature: Option<Signature>,
}

impl Validator for ExternalValidator {
    fn validate(&self, input: &Input) -> Result<Validity> {
        let stdin = as_validators_read(input, self.signature.as_ref());
        self.program.verdict_on(&stdin, &[], &[0, 42])
    }

    fn origin(&self) -> Option<&Origin> {
        Some(&self.program.origin)
    }
}

/// What a strict validator refuses, and an editor does not show.
fn unseen_fault(input: &[u8]) -> &'static str {
    match input {
        [.., b'\r', b'\n'] => "; the input's lines end in CRLF",
        [] | [.., b'\n'] => "",
        _ => "; the input has no final newline, which `input: |` would give it",
    }
}

impl RoleProgram {
    /// Runs it as an input validator. A failed assertion is a rejection; a limit or any other signal is a crash.
    pub fn verdict_on(&self, input: &[u8], arguments: &[String], valid: &[i32]) -> Result<Validity> {
        self.at_desk(|desk| {
            let execution = self.run_at(desk, arguments, input, Channel::None)?;
            match (execution.breach, execution.status) {
                (None, Status::Exited(code)) if valid.contains(&code) => Ok(Validity::Valid),
                (None, status @ (Status::Exited(_) | Status::Signalled(libc::SIGABRT))) => {
                    let said = match self.last_words(&execution, desk) {
                        said if said.is_empty() => format!(" it {status}"),
                        said if said.contains('\n') => said.lines().map(|line| format!("\n    {line}")).collect(),
                        said => format!(" {said}"),
                    };
                    let cause = format!("{} rejects the input:{said}", self.origin.name);
                    Ok(Validity::Invalid {
                        cause,
                        fix: format!("correct the input or the validator{}", unseen_fault(input)),
                    })
                }
                _ => Err(self.failure(&execution, desk)),
            }
        })
    }
}
