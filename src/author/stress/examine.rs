//! Takes each submission through the search, and chooses the counterexamples that are worth keeping.

use std::collections::BTreeSet;

use super::plan::{Plan, Stage};
use super::reference::Reference;
use super::search::Search;
use super::{cover, reduce};
use crate::author::shrink::Size;
use crate::exec::Worker;
use crate::grade::{self, BuiltSubmission, CaseJudge, Options, Skipping, Subject, Suite};
use crate::model::stress::{Counterexample, StressResult, StressStatus};
use crate::model::{Error, ErrorKind, Input, Result, Verdict};
use crate::problem::{Case, CaseList, InputSource};

pub struct Finding {
    pub result: StressResult,
    /// The whole counterexample, of which the result may show only the start.
    pub case: Option<Case>,
    built: Option<BuiltSubmission>,
}

pub struct Stress<'a> {
    suite: &'a Suite,
    options: &'a Options<'a>,
    plan: &'a Plan,
    reference: Reference<'a>,
    on_stage: &'a (dyn Fn(Stage<'_>) + Sync),
}

impl<'a> Stress<'a> {
    pub fn new(
        suite: &'a Suite,
        options: &'a Options<'a>,
        plan: &'a Plan,
        on_stage: &'a (dyn Fn(Stage<'_>) + Sync),
    ) -> Self {
        Self { suite, options, plan, reference: Reference::new(suite.jury(), plan.seed), on_stage }
    }

    /// Among several, each is also graded on the suite, and one that cannot be judged does not stop the rest.
    pub fn examine(&self, subjects: &[(String, Subject)], worker: &Worker<'_>) -> Result<Vec<Finding>> {
        // Options that the generator refuses are nobody's result.
        match self.reference.batch(&self.plan.options, 0, 1, None, worker) {
            Err(error) if error.kind != ErrorKind::CannotJudge => return Err(error),
            _ => {}
        }
        let is_class = subjects.len() > 1;
        let mut findings = Vec::new();
        for (index, (name, subject)) in subjects.iter().enumerate() {
            (self.on_stage)(Stage::Submission { name, number: index + 1, of: subjects.len() });
            let result = StressResult { submission: name.clone(), ..StressResult::default() };
            let mut finding = Finding { result, case: None, built: None };
            match self.fill_in(&mut finding, subject, is_class, worker) {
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

    /// `None` if the submission does not compile.
    fn search(&self, built: &BuiltSubmission) -> Option<Search<'_>> {
        let judge = CaseJudge::new(self.suite, built.program.as_ref()?, &built.builder.isolation, self.options.fresh);
        let (limits, passed) = (self.suite.limits(self.plan.group, built.allowance), Default::default());
        Some(Search { reference: &self.reference, plan: self.plan, judge, limits, on_stage: self.on_stage, passed })
    }

    /// The suite's verdict, and the input that it fails on if that is a visible one.
    fn on_suite(&self, subject: &Subject, worker: &Worker<'_>) -> Result<(Verdict, Option<Input>)> {
        let options = Options { skipping: Skipping::AfterAnyFailure, ..self.options.clone() };
        let report = grade::grade(self.suite, subject, &options, worker)?;
        if report.verdict == Verdict::JudgeError {
            return Err(Error::cannot_judge(report.error.unwrap_or_default()));
        }
        let mut cases = self.suite.cases().iter().zip(&report.cases);
        let failed = cases.find(|(_, result)| result.verdict.is_failure() && !result.hidden);
        let input = failed.map(|(case, _)| self.suite.jury().load_input(&case.input, worker.cancel));
        Ok((report.verdict, input.transpose()?))
    }

    /// A generator's defaults are usually small, and the suite's last generated case is usually the largest.
    fn untried_options(&self, worker: &Worker<'_>) -> Option<String> {
        // A prepared suite has forgotten where its small inputs came from.
        let listed = CaseList::of(self.suite.problem(), &[], worker.cancel).ok()?;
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

    fn fill_in(&self, finding: &mut Finding, subject: &Subject, is_class: bool, worker: &Worker<'_>) -> Result<()> {
        let (mut built, result) = (BuiltSubmission::new(subject, self.suite, worker)?, &mut finding.result);
        built.build(subject, self.suite, self.options, worker)?;
        let summary = built.summary.clone();
        (result.language, result.style) = (Some(summary.language), Some(summary.style));
        (result.entry, result.sources, result.compile) = (summary.entry, summary.sources, built.compile.clone());
        let Some(search) = self.search(&built) else {
            (result.status, result.notes) = (StressStatus::CompileError, built.notes);
            return Ok(());
        };
        let mut start = self.plan.start.clone();
        if is_class {
            let (verdict, failed) = self.on_suite(subject, worker)?;
            (result.suite_verdict, start) = (Some(verdict), failed.or(start));
        }
        let first = search.first_failure(start, worker)?;
        result.tried = first.tried;
        let Some(failure) = first.found else {
            result.notes.extend(self.untried_options(worker));
            return Ok(());
        };

        let mut notes = built.notes.clone();
        if failure.outcome.verdict == Verdict::RuntimeError {
            built.check_runtime(search.limits)?;
            notes.splice(0..0, built.hints(&failure.outcome.log));
        }
        let reduced = reduce::reduce(&search, failure, worker)?;
        let (case, verdict) = (reduced.failure.case, reduced.failure.outcome.verdict);
        let mut detail = reduced.failure.outcome.into_detail(Some(&case), self.suite.problem());
        (result.status, result.notes) = (StressStatus::Found, [notes, reduced.notes].concat());
        match self.suite.jury().explain(&case.input, worker.cancel) {
            Ok(explanation) => detail.explanation = explanation,
            Err(error) => result.notes.push(format!("The answer could not be explained: {error}")),
        }
        let (shrink_steps, is_local_minimum) = (reduced.steps, reduced.is_local_minimum);
        result.counterexample =
            Some(Counterexample { verdict, detail, shrink_steps, is_local_minimum, file: String::new() });
        (finding.case, finding.built) = (Some(case), Some(built));
        Ok(())
    }

    /// A few of the counterexamples, which between them catch every submission that the suite may accept.
    pub fn cases_worth_saving<'b>(&self, findings: &'b [Finding], worker: &Worker<'_>) -> Result<Vec<&'b Case>> {
        (self.on_stage)(Stage::Choosing);
        let escaped = findings.iter().filter(|finding| !finding.result.fails_suite());
        let escaped: Vec<_> = escaped.filter_map(|it| it.built.as_ref().zip(it.case.as_ref())).collect();
        let mut cases: Vec<&Case> = escaped.iter().map(|(_, case)| *case).collect();
        cases.sort_by_cached_key(|case| (Size::of(&case.input, self.suite.problem()), self.reference.key(&case.input)));
        cases.dedup_by(|next, earlier| next.input == earlier.input);

        let mut catches = vec![BTreeSet::new(); cases.len()];
        for (submission, (built, own)) in escaped.iter().enumerate() {
            let Some(search) = self.search(built) else { continue };
            let fails = worker.map(cases.len(), None, |index, worker| {
                let input = &cases[index].input;
                Ok(*input == own.input || search.failure_on(input.clone(), worker)?.is_some())
            })?;
            catches.iter_mut().zip(fails).for_each(|(caught, fails)| caught.extend(fails.then_some(submission)));
        }
        Ok(cover::choose(&catches).into_iter().map(|index| cases[index]).collect())
    }
}
