//! Asks the generator, the validators and the explainer, whether each is built in or a program.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value as Json;

use super::checker::CheckerProgram;
use super::program::{JuryProgram, MakeBuilder, log_excerpt};
use super::unit_tests::TestSuite;
use crate::constraints::{Constraints, VERSION};
use crate::exec::Host;
use crate::lang::Builder;
use crate::model::text::{cut, from_bytes};
use crate::model::{
    Cancel, Error, ErrorKind, Explanation, Files, GeneratorOptions, Input, Result, Signature, Validity,
};
use crate::problem::{Checker, Problem, Role};
use crate::sandbox::{Channel, Launch, Status};

const EXPLANATION_BYTES: usize = 4096;
const FRAME_BYTES: usize = 128 << 10;

/// A problem, with its own programs ready to run on one engine.
pub struct Jury {
    pub problem: Problem,
    pub host: Arc<Host>,
    /// Where the answers are, which no program may read.
    pub secrets: Vec<PathBuf>,
    builder: MakeBuilder,
    solver: Option<Role<JuryProgram>>,
    generator: Option<Role<JuryProgram>>,
    explainer: Option<Role<JuryProgram>>,
    /// One for each of the problem's.
    validators: Vec<Role<JuryProgram>>,
    pub checker: Option<CheckerProgram>,
    pub(super) grader: Option<JuryProgram>,
    /// The problem's unit tests once they are listed, or why they could not be.
    tests: Option<Result<TestSuite>>,
}

impl Jury {
    /// `cases` are the files that stand in for the problem's own.
    pub fn new(host: &Arc<Host>, problem: &Problem, cases: &[PathBuf]) -> Self {
        let secrets = [&problem.place.secret_paths(), cases].concat();
        let (shared, place, hidden) = (Arc::clone(host), problem.place.clone(), secrets.clone());
        let builder: MakeBuilder = Arc::new(move |cancel| shared.builder(&place, &hidden, cancel));
        let bind = |role: &Role| match role {
            Role::Builtin(builtin) => Role::Builtin(*builtin),
            Role::Program(source) => Role::Program(JuryProgram::new(source, &builder)),
        };
        let mut solver = problem.solver.as_ref().map(bind);
        if let Some(Role::Program(solver)) = &mut solver {
            (solver.callable_as, solver.has_prelude) = (problem.signature.clone(), problem.prelude);
            solver.coursework = problem.coursework.clone();
            // A statement does not name its function, so the name is only the submission's.
            solver.callable_as.iter_mut().for_each(|it| it.takes_any_name |= problem.place.is_loose && !it.is_script);
        }
        Self {
            solver,
            generator: problem.generator.as_ref().map(bind),
            explainer: problem.explainer.as_ref().map(bind),
            validators: problem.validators.iter().map(|validator| bind(&validator.role)).collect(),
            checker: match &problem.checker {
                Checker::External(checker) => Some(CheckerProgram::new(checker, problem, &builder)),
                _ => None,
            },
            grader: problem.grading.iter().flat_map(|it| &it.grader).next().map(|it| JuryProgram::new(it, &builder)),
            problem: problem.clone(),
            host: Arc::clone(host),
            secrets,
            builder,
            tests: None,
        }
    }

    /// Gives its problem a case for each unit test, if it has any. A failure of the judge is kept for [`Jury::tests`].
    pub fn with_tests_listed(mut self, cancel: &Cancel) -> Result<Self> {
        let Some(settings) = &self.problem.coursework.tests else { return Ok(self) };
        match TestSuite::list(&self.problem, settings, &self.builder(cancel)?) {
            Ok((tests, problem)) => (self.tests, self.problem) = (Some(Ok(tests)), problem),
            Err(error) if error.kind == ErrorKind::CannotJudge => self.tests = Some(Err(error)),
            Err(error) => return Err(error),
        }
        Ok(self)
    }

    pub fn tests(&self) -> Result<Option<&TestSuite>> {
        self.tests.as_ref().map(|tests| tests.as_ref().map_err(Clone::clone)).transpose()
    }

    pub fn builder(&self, cancel: &Cancel) -> Result<Builder> {
        (self.builder)(cancel)
    }

    pub fn signature(&self) -> Option<&Signature> {
        self.problem.signature.as_ref()
    }

    pub fn solver(&self) -> Result<&Role<JuryProgram>> {
        self.solver.as_ref().ok_or_else(|| self.problem.lacks("solver"))
    }

    /// With the same seed and options, the same version gives the same input.
    pub fn generator_version(&self) -> Result<String> {
        match (&self.problem.generator, &self.problem.constraints) {
            (Some(Role::Builtin(builtin)), _) => Ok(builtin.generator_version().to_owned()),
            (Some(Role::Program(program)), _) => Ok(format!("sha256:{}", &program.fingerprint[..16])),
            (None, Some(constraints)) => Ok(format!("{VERSION}:{}", &constraints.fingerprint()[..16])),
            (None, None) => Err(self.problem.lacks("generator")),
        }
    }

    /// A case that states its answer has a `digest` of its input, so that changed constraints cannot part the two.
    fn generate_from(
        &self,
        constraints: &Constraints,
        seed: u64,
        options: &GeneratorOptions,
        cancel: &Cancel,
    ) -> Result<Input> {
        if let Some(group) = options.get("group").filter(|group| !self.problem.declares_group(group)) {
            return Err(Error::bad_input(format!("the problem declares no group `{group}`")).fix("correct `group`"));
        }
        let is_valid =
            &mut |input: &Input| Ok(cancel.check().and_then(|()| self.ask_validators(input, "", cancel))?.is_ok());
        let input = constraints.generate(seed, options, is_valid)?;
        match options.get("digest") {
            Some(digest) if *digest != self.short_digest(&input) => {
                Err(Error::cannot_judge("the constraints no longer give the input that this case's answer is for")
                    .fix("make the case again with `judge gen --suite`"))
            }
            _ => Ok(input),
        }
    }

    pub fn short_digest(&self, input: &Input) -> String {
        hex::encode(&input.digest(self.signature())[..6])
    }

    /// A program is run as `generator SEED [KEY=VALUE...]`.
    pub fn generate(&self, seed: u64, options: &GeneratorOptions, cancel: &Cancel) -> Result<Input> {
        let generator = match (&self.generator, self.problem.generating(options)) {
            (Some(Role::Program(generator)), _) => generator,
            (Some(Role::Builtin(builtin)), _) => return builtin.generate(seed, options),
            (None, Some(constraints)) => return self.generate_from(constraints, seed, options, cancel),
            (None, None) => return Err(self.problem.lacks("generator")),
        };
        let settings = options.iter().map(|(key, value)| format!("{key}={value}"));
        let arguments: Vec<_> = [seed.to_string()].into_iter().chain(settings).collect();
        let place = format!("with the arguments `{}`", arguments.join(" "));
        let printed = generator.generate(&arguments, cancel).map_err(|error| error.at(&place))?;
        let Some(signature) = self.signature() else { return Ok(Input::Text(printed)) };
        let input = match (serde_json::from_slice::<Json>(&printed), str::from_utf8(&printed)) {
            (Ok(json), _) if json.is_object() => Input::from_json(&json, signature),
            (Err(error), _) if printed.trim_ascii_start().starts_with(b"{") => Err(format!("it is not JSON: {error}")),
            (_, Ok(text)) if !text.trim().is_empty() => Input::from_typed(text, signature),
            _ => Err("it is empty, or is not UTF-8".into()),
        };
        input.map_err(|cause| {
            let fix = match signature.is_script {
                true => r#"print one JSON object, such as {"calls": ["Stack(2)", "push(7)"]}"#.into(),
                false => format!("print one JSON object that holds the arguments of `{signature}`"),
            };
            generator.error(format!("printed no usable input: {cause}")).at(&place).fix(fix)
        })
    }

    /// Checks the constraints, and then asks each validator, with the arguments that it has for the case of this name.
    pub fn validate(&self, input: &Input, case: &str, cancel: &Cancel) -> Result<Validity> {
        match self.keeps_constraints(input) {
            Ok(()) => self.ask_validators(input, case, cancel),
            invalid => Ok(invalid),
        }
    }

    pub(super) fn keeps_constraints(&self, input: &Input) -> Validity {
        self.problem.constraints.as_ref().map_or(Ok(()), |constraints| constraints.validate(input))
    }

    /// Whether a valid input also keeps the constraints of this group.
    pub fn fits_group(&self, input: &Input, group: &str) -> Validity {
        self.problem.narrowed(group).map_or(Ok(()), |constraints| constraints.validate(input))
    }

    /// A failed assertion is a rejection; a limit or any other signal is a crash, which is the outer error.
    pub(super) fn ask_validators(&self, input: &Input, case: &str, cancel: &Cancel) -> Result<Validity> {
        for (role, settings) in self.validators.iter().zip(&self.problem.validators) {
            let validity = match role {
                Role::Builtin(builtin) => builtin.validate(input),
                Role::Program(validator) => {
                    let arguments = settings.arguments.get(case).map_or(&[][..], Vec::as_slice);
                    ask_validator(
                        validator,
                        arguments,
                        settings.files.get(case),
                        &input.to_json_line(self.signature()),
                        settings.accepts,
                        cancel,
                    )?
                }
            };
            if validity.is_err() {
                return Ok(validity);
            }
        }
        Ok(Ok(()))
    }

    /// How the right answer is reached. A program prints plain text, or a JSON object with `frames`.
    pub fn explain(&self, input: &Input, cancel: &Cancel) -> Result<Option<Explanation>> {
        let explainer = match &self.explainer {
            None => return Ok(None),
            Some(Role::Builtin(builtin)) => return builtin.explain(input).map(Some),
            Some(Role::Program(explainer)) => explainer,
        };
        let printed = explainer.output(&[], &input.to_json_line(self.signature()), Channel::Stdout, cancel)?;
        let mut explanation = match serde_json::from_slice::<Json>(&printed) {
            Ok(json) if json.get("frames").is_some() => serde_json::from_value(json).map_err(|error| {
                let fix = r#"print {"text": "...", "frames": [{"step": "...", "caption": "...", "grid": "..."}]}"#;
                explainer.error(format!("printed unusable frames: {error}")).fix(fix)
            })?,
            _ => Explanation { text: from_bytes(&printed), frames: Vec::new() },
        };
        explanation.text = cut(explanation.text.trim_end(), EXPLANATION_BYTES);
        if printed.len() > FRAME_BYTES && !explanation.frames.is_empty() {
            explanation.frames.clear();
            explanation.text += "\n[cut: the frames are too large to show]";
        }
        Ok(Some(explanation))
    }
}

fn ask_validator(
    validator: &JuryProgram,
    arguments: &[String],
    files: Option<&Files>,
    input: &[u8],
    accepts: &[i32],
    cancel: &Cancel,
) -> Result<Validity> {
    let run = validator.in_workdir(cancel, |workdir| {
        let files = files.cloned().unwrap_or_default();
        workdir.launch(&Launch { stdin: input, files, ..Launch::new(arguments, workdir.limits, cancel) })
    })?;
    let status = match (run.execution.breach, run.execution.status) {
        (None, Status::Exited(code)) if accepts.contains(&code) => return Ok(Ok(())),
        (None, status @ (Status::Exited(_) | Status::Signalled(libc::SIGABRT))) => status,
        _ => return Err(validator.failure(&run)),
    };
    let said = match log_excerpt(&run) {
        said if said.is_empty() => format!(" it {status}"),
        said if said.contains('\n') => said.lines().map(|line| format!("\n    {line}")).collect(),
        said => format!(" {said}"),
    };
    let rejection = Error::bad_input(format!("{} rejects the input:{said}", validator.source.name));
    Ok(Err(rejection.fix(format!("correct the input or the validator{}", unseen_fault(input)))))
}

/// What a strict validator refuses, and an editor does not show.
fn unseen_fault(input: &[u8]) -> &'static str {
    match input {
        [.., b'\r', b'\n'] => "; the input's lines end in CRLF",
        [] | [.., b'\n'] => "",
        _ => "; the input has no final newline, which `input: |` would give it",
    }
}
