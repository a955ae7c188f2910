//! Checks that inputs are valid and distinct, and that stored answers are right.

use std::collections::HashMap;

use super::Verifier;
use crate::author::race::Pace;
use crate::check::Question;
use crate::grade::Event;
use crate::model::text::{cut, from_bytes};
use crate::model::verification::Verification;
use crate::model::{Answer, Error, ErrorKind, GeneratorOptions, Points, Result, Verdict};
use crate::problem::{InputSource, ListedCase, Problem, Suite};

const ANSWER_BYTES: usize = 120;

enum Standing {
    Invalid(Error),
    WrongAnswer(String),
    Confirmed,
    /// Valid, with no second source for its answer.
    Plain,
}

fn inspect(problem: &Problem, case: &ListedCase) -> Result<([u8; 32], Standing)> {
    let (signature, input) = (problem.signature.as_ref(), case.input.load(problem)?);
    let digest = input.digest(signature);
    let validity = match &problem.package {
        Some(package) => package.validate(&case.name, &input),
        None => problem.settled_validity(&input),
    };
    match validity {
        Err(error) if error.kind == ErrorKind::BadInput => return Ok((digest, Standing::Invalid(error))),
        other => other?,
    }
    let answer = case.expected.load(&input, problem)?;
    // What these keep as the answer need not be an output at all.
    if problem.package.is_some() || problem.checker.interactor().is_some() {
        return Ok((digest, Standing::Plain));
    }
    let objection = |expected: &Answer, actual: &Answer| -> Result<Option<String>> {
        let question = Question { input: &input, expected, signature, settings: &case.checking };
        let ruling = problem.checker.check(&question, actual)?;
        let is_right = ruling.verdict == Verdict::Accepted && ruling.credit == Points::whole(1);
        Ok((!is_right)
            .then(|| if ruling.message.is_empty() { String::new() } else { format!(" ({})", ruling.message) }))
    };
    if let Some(why) = objection(&answer, &answer)? {
        return Ok((
            digest,
            Standing::WrongAnswer(format!("the checker does not give its own answer full marks{why}")),
        ));
    }
    if problem.solver.is_none() || !case.expected.is_stored() {
        return Ok((digest, Standing::Plain));
    }
    let reference = problem.settled_answer(&input)?;
    let shown = |answer: &Answer| match answer {
        Answer::Value(value) => cut(&value.to_string(), ANSWER_BYTES),
        Answer::Text(bytes) => format!("{:?}", cut(from_bytes(bytes).trim_end(), ANSWER_BYTES)),
    };
    let why = if reference == answer { None } else { objection(&reference, &answer)? };
    let standing = why.map_or(Standing::Confirmed, |why| {
        let (stored, exact) = (shown(&answer), shown(&reference));
        Standing::WrongAnswer(format!("`expected` is {stored}, but the reference solver says {exact}{why}"))
    });
    Ok((digest, standing))
}

impl Verifier<'_> {
    /// Returns whether every input is valid.
    pub(super) fn check_cases(&self, suite: &Suite, found: &mut Verification) -> Result<bool> {
        let (problem, on_event) = (self.problem, self.on_event);
        on_event(Event::Running { cases: suite.cases.len() });
        let standings = Pace { jobs: self.jobs, deadline: None }.each(suite.cases.len(), |index, _| {
            let case = &suite.cases[index];
            let standing = inspect(problem, case).map_err(|error| error.at(&case.place));
            on_event(Event::Settled { cases: 1, verdict: Verdict::Accepted });
            standing
        })?;
        let (mut firsts, mut invalid, mut repeats) = (HashMap::new(), 0, Vec::new());
        let mut first_rejected = HashMap::new();
        for (case, (digest, standing)) in suite.cases.iter().zip(standings) {
            match standing {
                Standing::Invalid(error) => {
                    // A broken validator would otherwise print its whole trace for every case.
                    let first = *first_rejected.entry(error.cause.clone()).or_insert(&case.name);
                    found.faults.push(match *first == case.name {
                        true => error.at(&case.place).to_string(),
                        false => format!("{}: it is invalid for the same reason as {first}", case.place),
                    });
                    invalid += 1;
                }
                Standing::WrongAnswer(cause) => found.faults.push(format!("{}: {cause}", case.place)),
                Standing::Confirmed => found.cases.confirmed += 1,
                Standing::Plain => {}
            }
            let first = *firsts.entry(digest).or_insert(&case.name);
            if *first != case.name && problem.package.is_none() {
                found.faults.push(format!("{}: it has the same input as {first}", case.place));
            } else if *first != case.name {
                repeats.push(format!("{} = {first}", case.name));
            }
        }
        // The format's way to put a case in two groups is to repeat it.
        found
            .warnings
            .extend((!repeats.is_empty()).then(|| format!("some inputs are the same: {}", repeats.join(", "))));
        (found.cases.total, found.cases.distinct) = (suite.cases.len(), firsts.len());
        if problem.validator.is_some() || problem.package.as_ref().is_some_and(|package| package.has_validator()) {
            found.cases.valid = suite.cases.len() - invalid;
        } else {
            found.warnings.push("there is no validator to run, so the inputs are unchecked".into());
        }
        Ok(invalid == 0)
    }

    /// Tries a generator that no case has used.
    pub(super) fn check_generator(&self, suite: &Suite, found: &mut Verification) -> Result<()> {
        const SEED: u64 = 1;
        let is_used = suite.cases.iter().any(|case| matches!(case.input, InputSource::Generated { .. }));
        let Some(generator) = self.problem.generator.as_ref().filter(|_| !is_used) else { return Ok(()) };
        let options = GeneratorOptions::new();
        let input = generator
            .generate(SEED, &options)
            .map_err(|error| error.fix("correct it, or give its options defaults"))?;
        self.problem.confirm_input(SEED, &options, &input)?;
        match self.problem.validate(&input) {
            Err(error) if error.kind == ErrorKind::BadInput => {
                found.faults.push(format!("with seed {SEED} the generator made an invalid input: {}", error.cause));
                Ok(())
            }
            other => other,
        }
    }
}
