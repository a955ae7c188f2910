//! Checks that inputs are valid and distinct, and that stored answers are right.

use std::collections::HashMap;

use crate::exec::Worker;
use crate::grade::Event;
use crate::jury::Jury;
use crate::model::text::cut;
use crate::model::verification::Verification;
use crate::model::{Answer, Cancel, Error, ErrorKind, GeneratorOptions, Input, Points, Reply, Result, Verdict};
use crate::problem::{AnswerSource, Case, InputSource, Invocation, ListedCase};

const ANSWER_BYTES: usize = 120;

enum Standing {
    Invalid(Error),
    WrongAnswer(String),
    Confirmed,
    /// Valid, with no second source for its answer.
    Plain,
}

fn inspect(jury: &Jury, case: &ListedCase, cancel: &Cancel) -> Result<([u8; 32], Standing)> {
    let (problem, input) = (&jury.problem, jury.load_input(&case.input, cancel)?);
    let digest = match &case.invocation {
        Some(invocation) => invocation.input_digest(&input.to_stdin(None)).bytes(),
        None => input.digest(jury.signature()),
    };
    let validity = match problem.validates_before_grading {
        true => jury.require_valid(&input, cancel),
        false => jury.validate(&input, &case.name, cancel)?,
    };
    match validity {
        Err(error) if error.kind == ErrorKind::BadInput => return Ok((digest, Standing::Invalid(error))),
        other => other?,
    }
    if let Some(written) = &case.invocation {
        return Ok((digest, against_solver(jury, case, written, input, cancel)?));
    }
    let answer = jury.load_answer(&case.expected, &input, cancel)?;
    if problem.verify_rules.answers_are_opaque || problem.checker.is_interactive() {
        return Ok((digest, Standing::Plain));
    }
    let objection = |expected: &Answer, actual: &Answer| -> Result<Option<String>> {
        let (name, input, expected, checking) = (String::new(), input.clone(), expected.clone(), case.checking.clone());
        let judgement = jury.check(
            &Case { name, group: 0, input, expected, long_answer: None, checking, invocation: None },
            actual,
            cancel,
        )?;
        let is_right = judgement.verdict == Verdict::Accepted && judgement.credit == Points::whole(1);
        Ok((!is_right)
            .then(|| if judgement.message.is_empty() { String::new() } else { format!(" ({})", judgement.message) }))
    };
    if let Some(why) = objection(&answer, &answer.example())? {
        return Ok((
            digest,
            Standing::WrongAnswer(format!("the checker does not give its own answer full marks{why}")),
        ));
    }
    if problem.solver.is_none() || matches!(case.expected, AnswerSource::Solver) {
        return Ok((digest, Standing::Plain));
    }
    let reference = jury.cached_answer_beside(&input, answer.replies().iter().map(Some), cancel)?;
    let shown = |answer: &Answer| cut(&answer.to_string().replace('\n', "; "), ANSWER_BYTES);
    // An error or a choice of answers says what the solver may give, and cannot be given itself.
    let is_rule = answer.replies().iter().any(|reply| !matches!(reply, Reply::Value(_)));
    let why = match (reference == answer, is_rule) {
        (true, _) => None,
        (_, true) => objection(&answer, &reference)?,
        (_, false) => objection(&reference, &answer)?,
    };
    let standing = why.map_or(Standing::Confirmed, |why| {
        let (stored, exact) = (shown(&answer), shown(&reference));
        Standing::WrongAnswer(format!("`expected` is {stored}, but the reference solver says {exact}{why}"))
    });
    Ok((digest, standing))
}

/// For a case with arguments or files: the solver must do all that it expects.
fn against_solver(
    jury: &Jury,
    listed: &ListedCase,
    written: &Invocation,
    input: Input,
    cancel: &Cancel,
) -> Result<Standing> {
    if jury.problem.solver.is_none() {
        return Ok(Standing::Plain);
    }
    let effects = jury.cached_effects(written, &input, cancel)?;
    let case = match jury.complete_case(listed, input, cancel) {
        Err(error) if error.kind == ErrorKind::BadInput => return Ok(Standing::WrongAnswer(error.cause)),
        case => case?,
    };
    let files = effects.files.into_iter().map(|(path, (bytes, _))| (path, bytes.into())).collect();
    let found = jury.check_effects(&case, &Answer::Text(effects.stdout), effects.exit, &files, cancel)?.judgement;
    Ok(match found.credit == Points::whole(1) {
        true if listed.expected.is_stored() => Standing::Confirmed,
        true => Standing::Plain,
        false => Standing::WrongAnswer(format!("the reference solver fails it: {}", found.message)),
    })
}

/// Returns whether every input is valid.
pub fn check(
    jury: &Jury,
    cases: &[ListedCase],
    found: &mut Verification,
    on_event: &(dyn Fn(Event<'_>) + Sync),
    worker: &Worker<'_>,
) -> Result<bool> {
    on_event(Event::Running(cases.len()));
    let standings = worker.map(cases.len(), None, |index, worker| {
        let standing = inspect(jury, &cases[index], worker.cancel).map_err(|error| error.at(cases[index].place()));
        on_event(Event::Judged(1, Verdict::Accepted));
        standing
    })?;
    let (mut firsts, mut invalid, mut repeats) = (HashMap::new(), 0, Vec::new());
    let mut first_rejected = HashMap::new();
    for (case, (digest, standing)) in cases.iter().zip(standings) {
        match standing {
            Standing::Invalid(error) => {
                // A broken validator would otherwise print its whole trace for every case.
                let first = *first_rejected.entry(error.cause.clone()).or_insert(&case.name);
                found.faults.push(match *first == case.name {
                    true => error.at(case.place()).to_string(),
                    false => format!("{}: it is invalid for the same reason as {first}", case.place()),
                });
                invalid += 1;
            }
            Standing::WrongAnswer(cause) => found.faults.push(format!("{}: {cause}", case.place())),
            Standing::Confirmed => found.cases.confirmed += 1,
            Standing::Plain => {}
        }
        let first = *firsts.entry(digest).or_insert(&case.name);
        if *first != case.name && !jury.problem.verify_rules.inputs_may_repeat {
            found.faults.push(format!("{}: it has the same input as {first}", case.place()));
        } else if *first != case.name {
            repeats.push(format!("{} = {first}", case.name));
        }
    }
    found.warnings.extend((!repeats.is_empty()).then(|| format!("some inputs are the same: {}", repeats.join(", "))));
    (found.cases.total, found.cases.distinct) = (cases.len(), firsts.len());
    if jury.problem.can_validate() {
        found.cases.valid = cases.len() - invalid;
    } else if jury.problem.coursework.tests.is_none() {
        found.warnings.push("there is no validator to run, so the inputs are unchecked".into());
    }
    Ok(invalid == 0)
}

/// Tries a generator that no case has used.
pub fn check_generator(jury: &Jury, cases: &[ListedCase], found: &mut Verification, cancel: &Cancel) -> Result<()> {
    const SEED: u64 = 1;
    if !jury.problem.can_generate() || cases.iter().any(|case| matches!(case.input, InputSource::Generated { .. })) {
        return Ok(());
    }
    let options = GeneratorOptions::new();
    let input =
        jury.generate(SEED, &options, cancel).map_err(|error| error.fix("correct it, or give its options defaults"))?;
    jury.confirm_input(SEED, &options, &input, cancel)?;
    if let Err(invalid) = jury.validate(&input, "", cancel)? {
        found.faults.push(format!("with seed {SEED} the generator made an invalid input: {}", invalid.cause));
    }
    Ok(())
}
