//! Searches for inputs that submissions fail on, and shrinks them.
//!
//! Workers never change a result: of any list of inputs, the earliest that fails is the one that counts.

mod cover;
mod field;
mod hunt;

mod reduce;
mod reference;
pub mod save;

use std::collections::BTreeSet;
use std::time::Duration;

pub use field::Sorter;

use self::hunt::Hunt;
use self::reference::Reference;
use super::race::Pace;
use super::shrink::Size;
use crate::grade::{Grader, Options, Subject, describe};
use crate::lang::Program;
use crate::model::stress::{Counterexample, StressResult, StressStatus};
use crate::model::{Error, ErrorKind, GeneratorOptions, Input, Result, Verdict};
use crate::problem::{Case, InputSource, Suite};

pub struct Plan {
    pub seed: u64,
    pub options: GeneratorOptions,
    /// These three are for each submission.
    pub count: Option<usize>,
    pub time_budget: Option<Duration>,
    pub shrink_budget: Duration,
    /// The suite's group whose limits apply.
    pub group: usize,
    /// An input to try before any is generated.
    pub start: Option<Input>,
}

/// What happens on the way. It drives the progress display and nothing else.
pub enum Stage<'a> {
    Submission { name: &'a str, number: usize, of: usize },
    Searching { most: Option<usize> },
    Tried,
    Shrinking { steps: usize },
    Choosing,
}

pub struct Finding {
    pub result: StressResult,
    /// The whole counterexample, of which the result may show only the start.
    pub case: Option<Case>,
    program: Option<Box<Program>>,
}

pub struct Stress<'a> {
    grader: &'a Grader<'a>,
    plan: &'a Plan,
    reference: Reference<'a>,
    on_stage: &'a (dyn Fn(Stage<'_>) + Sync),
}

impl<'a> Stress<'a> {
    pub fn new(grader: &'a Grader<'a>, plan: &'a Plan, on_stage: &'a (dyn Fn(Stage<'_>) + Sync)) -> Result<Self> {
        Ok(Self { grader, plan, reference: Reference::new(grader.problem, plan.seed)?, on_stage })
    }

    /// Among several, each is also graded on the suite, and one that cannot be judged does not stop the rest.
    pub fn examine(&self, subjects: &[(String, Subject)]) -> Result<Vec<Finding>> {
        // Options that the generator refuses are nobody's result.
        match self.reference.batch(&self.plan.options, 0, 1, self.pace()) {
            Err(error) if error.kind != ErrorKind::CannotJudge => return Err(error),
            _ => {}
        }
        let is_class = subjects.len() > 1;
        let mut findings = Vec::new();
        for (index, (name, subject)) in subjects.iter().enumerate() {
            (self.on_stage)(Stage::Submission { name, number: index + 1, of: subjects.len() });
            let result = StressResult { submission: name.clone(), ..StressResult::default() };
            let mut finding = Finding { result, case: None, program: None };
            match self.fill_in(&mut finding, subject, is_class) {
                Ok(()) => {}
                Err(error)
                    if error.kind == ErrorKind::CannotJudge || (is_class && error.kind == ErrorKind::BadInput) =>
                {
                    (finding.result.status, finding.result.error) = (StressStatus::Error, Some(error.to_string()));
                }
                Err(error) => return Err(error),
            }
            findings.push(finding);
        }
        Ok(findings)
    }

    fn pace(&self) -> Pace {
        Pace { jobs: self.grader.options.jobs, deadline: None }
    }

    fn hunt<'b>(&'b self, program: &'b Program) -> Hunt<'b> {
        let (judge, limits) = self.grader.bench(program, self.plan.group);
        let (reference, plan, on_stage) = (&self.reference, self.plan, self.on_stage);
        Hunt { reference, plan, judge, limits, jobs: self.grader.options.jobs, on_stage, passed: Default::default() }
    }

    /// The suite's verdict, and the input that it fails on if that is a visible one.
    fn on_suite(&self, subject: &Subject) -> Result<(Verdict, Option<Input>)> {
        let options = Options { fail_fast: true, ..self.grader.options.clone() };
        let report = Grader { options: &options, ..*self.grader }.grade(subject)?;
        if report.verdict == Verdict::JudgeError {
            return Err(Error::cannot_judge(report.error.unwrap_or_default()));
        }
        let mut cases = self.grader.suite.cases.iter().zip(&report.cases);
        let failed = cases.find(|(_, result)| result.verdict.is_failure() && !result.hidden);
        Ok((report.verdict, failed.map(|(case, _)| case.input.load(self.grader.problem)).transpose()?))
    }

    /// A generator's defaults are usually small, and the suite's last generated case is usually the largest.
    fn untried_options(&self) -> Option<String> {
        // A loaded suite has forgotten where its small inputs came from.
        let listed = Suite::list(self.grader.problem, &[]).ok()?;
        let options = listed.cases.iter().rev().find_map(|case| match &case.input {
            InputSource::Generated { options, .. } if !options.is_empty() && self.plan.options.is_empty() => {
                Some(options)
            }
            _ => None,
        })?;
        let flags =
            shell_words::join(options.iter().flat_map(|(key, value)| ["--set".into(), format!("{key}={value}")]));
        Some(format!("Only the generator's default options were tried. The suite also uses these: {flags}"))
    }

    fn fill_in(&self, finding: &mut Finding, subject: &Subject, is_class: bool) -> Result<()> {
        let (built, result) = (self.grader.build(subject)?, &mut finding.result);
        (result.language, result.style) = (Some(built.summary.language), Some(built.summary.style));
        (result.entry, result.sources, result.compile) = (built.summary.entry, built.summary.sources, built.compile);
        let Some(program) = built.program else {
            (result.status, result.notes) = (StressStatus::CompileError, built.notes);
            return Ok(());
        };
        let mut start = self.plan.start.clone();
        if is_class {
            let (verdict, failed) = self.on_suite(subject)?;
            (result.suite_verdict, start) = (Some(verdict), failed.or(start));
        }
        let hunt = self.hunt(&program);
        let finish = hunt.search(start)?;
        result.tried = finish.tried;
        let Some(failure) = finish.found else {
            result.notes.extend(self.untried_options());
            return Ok(());
        };

        let hints = self.grader.diagnose(&program, &failure.outcome, hunt.limits)?;
        let reduced = reduce::reduce(&hunt, failure)?;
        let (problem, case) = (self.grader.problem, reduced.failure.case);
        let verdict = reduced.failure.outcome.verdict;
        let mut detail = describe(Some(case.clone()), reduced.failure.outcome, problem);
        (result.status, result.notes) = (StressStatus::Found, [hints, built.notes, reduced.notes].concat());
        match problem.explainer.as_ref().map(|explainer| explainer.explain(&case.input)).transpose() {
            Ok(explanation) => detail.explanation = explanation,
            Err(error) => result.notes.push(format!("The answer could not be explained: {error}")),
        }
        let (shrink_steps, is_local_minimum) = (reduced.steps, reduced.is_local_minimum);
        result.counterexample =
            Some(Counterexample { verdict, detail, shrink_steps, is_local_minimum, file: String::new() });
        drop(hunt);
        (finding.case, finding.program) = (Some(case), Some(program));
        Ok(())
    }

    /// A few of the counterexamples, which between them catch every submission that the suite may accept.
    pub fn cases_worth_saving<'b>(&self, findings: &'b [Finding]) -> Result<Vec<&'b Case>> {
        (self.on_stage)(Stage::Choosing);
        let escaped = findings.iter().filter(|finding| !finding.result.fails_suite());
        let escaped: Vec<_> = escaped.filter_map(|it| it.program.as_deref().zip(it.case.as_ref())).collect();
        let mut cases: Vec<&Case> = escaped.iter().map(|(_, case)| *case).collect();
        cases.sort_by_cached_key(|case| (Size::of(&case.input, self.grader.problem), self.reference.key(&case.input)));
        cases.dedup_by(|next, earlier| next.input == earlier.input);

        let mut catches = vec![BTreeSet::new(); cases.len()];
        for (submission, (program, own)) in escaped.iter().enumerate() {
            let hunt = self.hunt(program);
            let fails = self.pace().each(cases.len(), |index, seat| {
                let input = &cases[index].input;
                Ok(*input == own.input || hunt.failure_on(input.clone(), seat)?.is_some())
            })?;
            catches.iter_mut().zip(fails).for_each(|(caught, fails)| caught.extend(fails.then_some(submission)));
        }
        Ok(cover::choose(&catches).into_iter().map(|index| cases[index]).collect())
    }
}
