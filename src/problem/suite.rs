//! Puts a problem's cases in order, each valid and answered, in groups with their points and limits.

use std::path::PathBuf;
use std::time::Duration;

use super::case::{AnswerSource, Case, InputSource, ListedCase};
use super::listing::Listing;
use super::{Problem, Scoring};
use crate::check::CheckerSettings;
use crate::files::Location;
use crate::model::text::{count, suggest};
use crate::model::{Answer, Digest, Error, ErrorKind, IoContext, Limits, Points, Result};
use crate::sandbox::interrupt;

const FULL_MARKS: u64 = 100;
const MOST_EXAMPLES: usize = 3;
/// A case with more data than this is read again when it is judged.
const MOST_HELD_BYTES: usize = 16 << 10;

#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    /// What each of its cases is worth.
    pub share: Points,
    pub scoring: Scoring,
    pub hidden: bool,
    pub limits: Limits,
    /// Indices of earlier groups. Unless those pass whole, this one earns nothing.
    pub requires: Vec<usize>,
}

#[derive(Clone, Default)]
pub struct Suite {
    pub groups: Vec<Group>,
    /// In suite order.
    pub cases: Vec<ListedCase>,
    /// The first few visible cases. Choosing cases leaves them alone, so a rerun detects the same style.
    pub examples: Vec<Case>,
    /// Covers everything that decides a grade, apart from the submission and the machine.
    pub digest: String,
    pub warnings: Vec<String>,
    /// Stored answers that the solver disagrees with. These quote both, so students do not get them.
    pub doubts: Vec<String>,
    /// Set when one of the problem's programs failed, so that nothing can be graded.
    pub fault: Option<Error>,
    /// The problem gives no time limit, and none has been derived yet.
    pub lacks_time_limit: bool,
}

impl Suite {
    /// From the problem's own cases, or from `replacements`, whose cases then weigh the same.
    pub fn load(problem: &Problem, replacements: &[PathBuf]) -> Result<Self> {
        let suite = Self::load_for_grading(problem, replacements)?;
        suite.fault.clone().map_or(Ok(suite), Err)
    }

    /// As [`Suite::load`], but a program's failure is kept in `fault`, for a report to tell.
    pub fn load_for_grading(problem: &Problem, replacements: &[PathBuf]) -> Result<Self> {
        let mut suite = Self::list(problem, replacements)?;
        match suite.settle(problem, true) {
            Err(error) if error.kind == ErrorKind::CannotJudge => suite.fault = Some(error),
            other => other?,
        }
        Ok(suite)
    }

    /// The cases and groups alone. No program has run, and there are no examples and no digest yet.
    pub fn list(problem: &Problem, replacements: &[PathBuf]) -> Result<Self> {
        let is_own = replacements.is_empty();
        let mut roots: Vec<_> = replacements.iter().cloned().map(Location::Disk).collect();
        roots.extend(is_own.then(|| problem.place.cases.clone()));
        let listing = match &problem.package {
            Some(package) if is_own => Listing { cases: package.cases.clone(), warnings: Vec::new() },
            None if is_own && !roots[0].is_folder() => Listing::default(),
            _ => Listing::of(&roots, problem)?,
        };
        if listing.cases.is_empty() {
            let searched: Vec<_> = roots.iter().map(Location::to_string).collect();
            return Err(Error::bad_input("there are no cases")
                .at(searched.join(", "))
                .fix("write some in a .yaml file, under `cases:`, or make some with `judge gen`"));
        }
        let position = |name: &String| problem.groups.iter().position(|group| group.name == *name);
        let declared = problem.groups.iter().map(|group| Group {
            requires: group.requires.iter().filter(|_| is_own).filter_map(position).collect(),
            name: group.name.clone(),
            share: Points::default(),
            scoring: if is_own { group.scoring } else { Scoring::Each },
            hidden: group.hidden,
            limits: problem.limits_with(group.time.map(|time| time.0), group.memory),
        });
        let mut suite = Self { groups: declared.collect(), warnings: listing.warnings, ..Self::default() };
        suite.lacks_time_limit = problem.timing.is_derived;
        suite.warnings.extend(problem.package.iter().flat_map(|package| package.warnings.clone()));
        for (name, mut case) in listing.cases {
            if let Some(package) = problem.package.as_ref().filter(|_| !is_own) {
                case.checking = package.checking.clone();
            }
            // An interactor may need nothing but the input.
            if !case.expected.is_stored() && problem.solver.is_none() && problem.checker.interactor().is_some() {
                case.expected = AnswerSource::Held(Answer::Text(Vec::new()));
            }
            if !case.expected.is_stored() && problem.solver.is_none() {
                let fix = match case.input {
                    InputSource::File(_) if !case.place.contains(".yaml:") => "put a .out or .ans file beside it",
                    _ => "add `expected:`, with \"\" for an empty answer",
                };
                let error = Error::bad_input("it has no expected answer, and the problem has no solver");
                return Err(error.at(&case.place).fix(fix));
            }
            let group = suite.groups.iter().rposition(|group| group.name == name).unwrap_or(suite.groups.len());
            if group == suite.groups.len() {
                let (share, scoring, requires) = Default::default();
                // A misspelt name must not put a hidden group's cases on show.
                let hidden = is_own && problem.has_hidden_group();
                suite.groups.push(Group { name, share, scoring, hidden, limits: problem.limits, requires });
            }
            suite.cases.push(ListedCase { group, ..case });
        }
        suite.cases.sort_by_key(|case| case.group.min(problem.groups.len()));
        suite.share_points(problem, is_own && !problem.groups.is_empty())?;
        Ok(suite)
    }

    pub fn set_time_limit(&mut self, limit: Duration) {
        self.groups.iter_mut().for_each(|group| group.limits.cpu = limit);
        self.lacks_time_limit = false;
        self.digest = Digest::of(format!("{} {}", self.digest, limit.as_millis())).finish();
    }

    /// The first few cases of the first visible group.
    pub fn example_cases(&self) -> impl Iterator<Item = &ListedCase> {
        let first = self.cases.iter().find(|case| !self.groups[case.group].hidden).or(self.cases.first());
        self.cases.iter().filter(move |case| Some(case.group) == first.map(|first| first.group)).take(MOST_EXAMPLES)
    }

    /// Reads and answers each case in turn, so that only one large one is in memory at a time.
    pub fn settle(&mut self, problem: &Problem, validates: bool) -> Result<()> {
        let signature = problem.signature.as_ref();
        let mut digest = self.digest_of_rules(problem);
        for listed in &mut self.cases {
            interrupt::check()?;
            let in_case = |error: Error| error.at(&listed.place);
            let input = listed.input.load(problem).map_err(in_case)?;
            if validates {
                problem.settled_validity(&input).map_err(in_case)?;
            }
            let Case { input, expected, long_answer, .. } = listed.answered(input, problem).map_err(in_case)?;
            if let Some(solver) = problem.solver.as_ref().filter(|s| s.is_instant() && listed.expected.is_stored())
                && let (Answer::Value(stored), Answer::Value(exact)) =
                    (&expected, solver.solve(&input).map_err(in_case)?)
                && *stored != exact
            {
                let place = &listed.place;
                self.doubts.push(format!("{place}: `expected` is {stored}, but the reference solver says {exact}"));
            }
            let (stdin, stdout) = (input.to_stdin(signature), expected.to_stdout(signature));
            for part in [listed.name.as_bytes(), self.groups[listed.group].name.as_bytes(), &stdin] {
                digest.add(part);
            }
            match &long_answer {
                Some(long) => digest.add_stream(long.length, long.open()?).reading(&long.path)?,
                None => digest.add(&stdout),
            }
            if listed.checking != CheckerSettings::default() {
                let full_score = listed.checking.full_score.as_ref().map(Points::to_string);
                digest.add(format!("{:?} {full_score:?}", listed.checking.arguments));
            }
            if long_answer.is_none() && stdin.len() + stdout.len() <= MOST_HELD_BYTES {
                (listed.input, listed.expected) = (InputSource::Held(input), AnswerSource::Held(expected));
            }
        }
        self.digest = digest.finish();
        self.examples = self.example_cases().map(|case| case.load(problem)).collect::<Result<_>>()?;
        Ok(())
    }

    fn share_points(&mut self, problem: &Problem, by_group: bool) -> Result<()> {
        let mut sizes = vec![0; self.groups.len()];
        self.cases.iter().for_each(|case| sizes[case.group] += 1);
        for (index, (group, size)) in self.groups.iter_mut().zip(sizes).enumerate() {
            match problem.groups.get(index) {
                _ if !by_group => group.share = Points::whole(FULL_MARKS).share(1, self.cases.len()),
                Some(declared) if size == 0 && !declared.points.is_zero() => {
                    return Err(Error::bad_input(format!("the group `{}` has points but no cases", group.name))
                        .at(&problem.file)
                        .fix(format!(
                            "add {}, or remove the group",
                            problem.place.cases.join(format!("{}.yaml", group.name))
                        )));
                }
                Some(declared) => group.share = declared.points.share(1, size),
                None => self.warnings.push(format!(
                    "the group `{}` is not declared in {}, so its {} for 0 points",
                    group.name,
                    problem.file,
                    count(size, "case") + if size == 1 { " runs" } else { " run" },
                )),
            }
        }
        Ok(())
    }

    fn digest_of_rules(&self, problem: &Problem) -> Digest {
        let signature = problem.signature.as_ref();
        let mut digest = Digest::default();
        digest.add(signature.map(ToString::to_string).unwrap_or_default());
        digest.add(problem.style.map(|style| style.to_string()).unwrap_or_default());
        digest.add(format!("{} {}", problem.checker, problem.max_consecutive_timeouts.unwrap_or(0)));
        for Group { name, share, scoring, hidden, limits, requires } in &self.groups {
            let Limits { cpu, memory, output, disk, tasks, open_files } = limits;
            let (all_or_nothing, cpu) = (*scoring == Scoring::All, cpu.as_millis());
            digest.add(name);
            digest
                .add(format!("{share} {all_or_nothing} {hidden} {cpu} {memory} {output} {disk} {tasks} {open_files}"));
            if *scoring == Scoring::Min || !requires.is_empty() {
                digest.add(format!("{scoring:?} {requires:?}"));
            }
        }
        digest
    }

    /// Keeps the cases that are named, or in a group that is named. With no names, keeps all.
    pub fn select(&mut self, groups: &[String], cases: &[String]) -> Result<()> {
        let group_of = |case: &ListedCase| self.groups[case.group].name.as_str();
        let mut group_names: Vec<&str> = self.cases.iter().map(group_of).collect();
        group_names.dedup();
        let case_names: Vec<&str> = self.cases.iter().map(|case| case.name.as_str()).collect();
        for (noun, wanted, known) in [("group", groups, group_names), ("case", cases, case_names)] {
            if let Some(unknown) = wanted.iter().find(|name| !known.contains(&name.as_str())) {
                return Err(Error::bad_input(format!("there is no {noun} `{unknown}`")).fix(suggest(unknown, known)));
            }
        }
        if !groups.is_empty() || !cases.is_empty() {
            self.cases.retain(|case| cases.contains(&case.name) || groups.contains(&self.groups[case.group].name));
        }
        Ok(())
    }
}
