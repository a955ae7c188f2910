//! A problem's cases, each valid and answered, with the limits that apply to them.

use std::sync::Arc;
use std::time::Duration;

use crate::exec::Worker;
use crate::jury::Jury;
use crate::lang::Allowance;
use crate::model::report::ProblemSummary;
use crate::model::text::suggest;
use crate::model::{Answer, ByteSize, Digest, Error, ErrorKind, IoContext, Limits, Points, Reply, Result};
use crate::problem::{AnswerSource, Case, CaseList, Group, InputSource, ListedCase, Problem, Role, Scoring};

/// A case with more data than this is read again when it is judged.
const MOST_HELD_BYTES: usize = 16 << 10;

/// A problem that is ready for grading. It never changes, so any number of jobs can share it.
#[derive(Clone)]
pub struct Suite {
    jury: Arc<Jury>,
    list: CaseList,
    examples: Vec<Case>,
    digest: String,
    doubts: Vec<String>,
    fault: Option<Error>,
    expects_errors: bool,
    /// These replace every group's limits, with no allowance for the language.
    time_limit: Option<Duration>,
    memory_limit: Option<ByteSize>,
}

impl Suite {
    /// If one of the problem's programs fails, the suite keeps that as its fault, for each report to tell.
    pub(crate) fn new(jury: Jury, list: CaseList, validates: bool, worker: &Worker<'_>) -> Result<Self> {
        let (examples, digest, doubts, fault, time_limit, memory_limit) = Default::default();
        let expects_errors = jury.may_raise(&[]);
        let mut suite =
            Self { jury: jury.into(), list, examples, digest, doubts, fault, expects_errors, time_limit, memory_limit };
        match suite.read_cases(validates, worker) {
            Err(error) => suite.with_fault(error),
            Ok(()) => Ok(suite),
        }
    }

    /// Reads and answers each case in turn, so that only one large one is in memory at a time.
    fn read_cases(&mut self, validates: bool, worker: &Worker<'_>) -> Result<()> {
        let (jury, signature, cancel) = (&self.jury, self.jury.signature(), worker.cancel);
        let mut digest = digest_of_rules(&jury.problem, &self.list.groups);
        if let Some(tests) = jury.tests()? {
            digest.add(&tests.language.id);
            digest.add_files(&tests.all.files);
        }
        for listed in &mut self.list.cases {
            worker.checkpoint()?;
            let in_case = |error: Error| error.at(listed.place());
            let input = jury.load_input(&listed.input, cancel).map_err(in_case)?;
            if validates {
                jury.require_valid(&input, cancel).map_err(in_case)?;
            }
            jury.fits_group(&input, &self.list.groups[listed.group].name).map_err(in_case)?;
            let Case { input, expected, long_answer, invocation, .. } =
                jury.complete_case(listed, input, cancel).map_err(in_case)?;
            if let (Some(Role::Builtin(solver)), true) = (&jury.problem.solver, listed.expected.is_stored())
                && let (stored @ Answer::Reply(Reply::Value(_)), exact) =
                    (&expected, solver.solve(&input).map_err(in_case)?)
                && *stored != exact
            {
                let place = listed.place();
                self.doubts.push(format!("{place}: `expected` is {stored}, but the reference solver says {exact}"));
            }
            let (stdin, stdout) = (input.to_stdin(signature), expected.to_stdout(signature));
            for part in [listed.name.as_bytes(), self.list.groups[listed.group].name.as_bytes(), &stdin] {
                digest.add(part);
            }
            match &long_answer {
                Some(long) => digest.add_stream(long.length, long.open()?).reading(&long.path)?,
                None => digest.add(&stdout),
            }
            if expected.replies().iter().any(|reply| matches!(reply, Reply::AnyOf(_))) {
                digest.add(expected.to_string());
            }
            if let Some(invocation) = &invocation {
                digest.add([&invocation.digest()[..], &[u8::from(expected == Answer::Unknown)]].concat());
            }
            self.expects_errors |= expected.replies().iter().any(Reply::is_error);
            if listed.checking != Default::default() {
                let full_score = listed.checking.full_score.as_ref().map(Points::to_string);
                digest.add(format!("{:?} {full_score:?}", listed.checking.arguments));
            }
            if listed.checking.scores != Default::default() {
                digest.add(format!("{:?}", listed.checking.scores));
            }
            if long_answer.is_none() && stdin.len() + stdout.len() <= MOST_HELD_BYTES {
                (listed.input, listed.expected) = (InputSource::Held(input), AnswerSource::Held(expected));
                listed.invocation = invocation;
            }
        }
        self.digest = digest.finish();
        self.examples = self.list.example_cases().map(|case| jury.load_case(case, cancel)).collect::<Result<_>>()?;
        Ok(())
    }

    /// Bad input and cancellation stay errors.
    pub(crate) fn with_fault(self, error: Error) -> Result<Self> {
        if error.kind == ErrorKind::CannotJudge { Ok(Self { fault: Some(error), ..self }) } else { Err(error) }
    }

    pub(crate) fn with_overrides(self, time_limit: Option<Duration>, memory_limit: Option<ByteSize>) -> Self {
        Self { time_limit, memory_limit, ..self }
    }

    pub(crate) fn with_warning(mut self, warning: String) -> Self {
        self.list.warnings.push(warning);
        self
    }

    /// With each group's own time limit changed. `rule` names the change in the digest.
    pub(crate) fn with_time_limits(mut self, change: impl Fn(Duration) -> Duration, rule: &str) -> Self {
        self.list.groups.iter_mut().for_each(|group| group.limits.cpu = change(group.limits.cpu));
        Self { digest: Digest::of(format!("{} {rule}", self.digest)).finish(), ..self }
    }

    /// A suite of the cases that are kept. The examples stay, so that a rerun detects the same style.
    pub(crate) fn filtered(&self, keep: impl Fn(usize, &ListedCase) -> bool) -> Self {
        let cases = self.cases().iter().enumerate().filter(|(index, case)| keep(*index, case));
        let mut filtered = self.clone();
        filtered.list.cases = cases.map(|(_, case)| case.clone()).collect();
        filtered
    }

    /// A suite of this one case, in a visible group of its own that has no points and the widest limits.
    pub(crate) fn with_only(&self, case: ListedCase) -> Self {
        let widest = self.groups().iter().find(|group| Some(group.name.as_str()) == self.problem().widest_group());
        let (limits, (share, scoring, hidden, requires)) =
            (widest.unwrap_or(&self.groups()[0]).limits, Default::default());
        let mut only = self.filtered(|_, _| false);
        only.list.groups.push(Group { name: case.name.clone(), share, scoring, hidden, limits, requires });
        only.list.cases.push(ListedCase { group: self.groups().len(), ..case });
        only
    }

    /// A suite of the cases that are named, or are in a group that is named. With no names it has them all.
    pub fn select(self, groups: &[String], cases: &[String]) -> Result<Self> {
        let group_of = |case: &ListedCase| &self.groups()[case.group].name;
        let mut group_names: Vec<&str> = self.cases().iter().map(|case| group_of(case).as_str()).collect();
        group_names.dedup();
        let case_names: Vec<&str> = self.cases().iter().map(|case| case.name.as_str()).collect();
        for (noun, wanted, known) in [("group", groups, group_names), ("case", cases, case_names)] {
            if let Some(unknown) = wanted.iter().find(|name| !known.contains(&name.as_str())) {
                return Err(Error::bad_input(format!("there is no {noun} `{unknown}`")).fix(suggest(unknown, known)));
            }
        }
        if groups.is_empty() && cases.is_empty() {
            return Ok(self);
        }
        Ok(self.filtered(|_, case| cases.contains(&case.name) || groups.contains(group_of(case))))
    }

    /// What its author should know, such as a file that was left out.
    pub fn warnings(&self) -> &[String] {
        &self.list.warnings
    }

    /// Stored answers that the solver disagrees with. These quote both, so they are not for students.
    pub fn doubts(&self) -> &[String] {
        &self.doubts
    }

    /// Fails if one of the problem's programs did. Every submission then gets a judge error, and no score.
    pub fn usable(&self) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// The problem that it was prepared from.
    pub fn problem(&self) -> &Problem {
        &self.jury.problem
    }

    /// Its digest covers everything that decides a grade, apart from the submission, the flags and the machine.
    pub(crate) fn summary(&self) -> ProblemSummary {
        self.problem().summary(&self.digest)
    }

    pub(crate) fn full_marks(&self) -> Points {
        let mut sizes = vec![0; self.groups().len()];
        self.cases().iter().for_each(|case| sizes[case.group] += 1);
        let worth = || self.groups().iter().zip(&sizes).map(|(group, size)| group.share.share(*size, 1));
        // A tree of graders has its own maximum, unless the cases are not all of the problem's own.
        let is_whole = || worth().eq(self.problem().groups.iter().map(|group| group.points.clone()));
        self.problem().grading.as_ref().filter(|_| is_whole()).map_or_else(|| worth().sum(), |it| it.root.full.clone())
    }

    pub(crate) fn jury(&self) -> &Jury {
        &self.jury
    }

    pub(crate) fn groups(&self) -> &[Group] {
        &self.list.groups
    }

    pub(crate) fn cases(&self) -> &[ListedCase] {
        &self.list.cases
    }

    /// Whether an error can be the right answer to any case, including those that were not selected.
    pub(crate) fn expects_errors(&self) -> bool {
        self.expects_errors
    }

    pub(crate) fn example_cases(&self) -> impl Iterator<Item = &ListedCase> {
        self.list.example_cases()
    }

    pub(crate) fn examples(&self) -> &[Case] {
        &self.examples
    }

    /// The limits in force in a group, for a language with this allowance.
    pub(crate) fn limits(&self, group: usize, allowance: Allowance) -> Limits {
        let own = self.groups()[group].limits;
        let allowed = allowance.added_to(own);
        let cpu = if self.problem().has_time_allowance { allowed.cpu } else { own.cpu };
        Limits { cpu: self.time_limit.unwrap_or(cpu), memory: self.memory_limit.unwrap_or(allowed.memory), ..own }
    }
}

fn digest_of_rules(problem: &Problem, groups: &[Group]) -> Digest {
    let signature = problem.signature.as_ref();
    let mut digest = Digest::default();
    digest.add(signature.map(ToString::to_string).unwrap_or_default());
    digest.add(problem.style.map(|style| style.to_string()).unwrap_or_default());
    digest.add(format!("{} {}", problem.checker, problem.max_consecutive_timeouts.unwrap_or(0)));
    signature.is_some_and(|signature| signature.takes_any_name).then(|| digest.add("any name"));
    problem.prelude.then(|| digest.add("prelude"));
    problem.coursework.add_to(&mut digest);
    if let Some(grading) = &problem.grading {
        digest.add(format!("{:?} {:?}", grading.root, grading.grader.as_ref().map(|it| &it.fingerprint)));
    }
    problem.give_up_after.iter().for_each(|groups| digest.add(format!("give up after {groups}")));
    for Group { name, share, scoring, hidden, limits, requires } in groups {
        let Limits { cpu, memory, output, disk, tasks, open_files } = limits;
        let (all_or_nothing, cpu) = (*scoring == Scoring::All, cpu.as_millis());
        digest.add(name);
        digest.add(format!("{share} {all_or_nothing} {hidden} {cpu} {memory} {output} {disk} {tasks} {open_files}"));
        if *scoring == Scoring::Min || !requires.is_empty() {
            digest.add(format!("{scoring:?} {requires:?}"));
        }
    }
    digest
}
