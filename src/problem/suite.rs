//! Puts a problem's cases in order, each valid and answered, in groups with their points and limits.

use std::collections::HashMap;
use std::path::PathBuf;

use super::case_file::{self, WrittenCase};
use super::{Problem, Scoring};
use crate::files::Location;
use crate::files::yaml::YamlFile;
use crate::model::text::{count, suggest};
use crate::model::{Answer, Digest, Error, Input, Limits, Points, Result};
use crate::sandbox::interrupt;

const FULL_MARKS: u64 = 100;
const DEEPEST_FOLDER: usize = 16;
const MOST_EXAMPLES: usize = 3;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    /// An index into [`Suite::groups`].
    pub group: usize,
    pub input: Input,
    pub expected: Answer,
}

#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    /// What each of its cases is worth.
    pub share: Points,
    pub scoring: Scoring,
    pub hidden: bool,
    pub limits: Limits,
}

pub struct Suite {
    pub groups: Vec<Group>,
    /// In suite order.
    pub cases: Vec<Case>,
    /// The first few visible cases. Choosing cases leaves them alone, so a rerun detects the same style.
    pub examples: Vec<Case>,
    /// Covers everything that decides a grade, apart from the submission and the machine.
    pub digest: String,
    pub warnings: Vec<String>,
}

fn case_files(location: &Location, depth: usize, files: &mut Vec<Location>) -> Result<()> {
    for child in location.children()? {
        if child.is_folder() && depth < DEEPEST_FOLDER {
            case_files(&child, depth + 1, files)?;
        } else if child.is_yaml() {
            files.push(child);
        }
    }
    Ok(())
}

impl Suite {
    /// From the problem's own cases, or from `replacements`, whose cases then weigh the same.
    pub fn load(problem: &Problem, replacements: &[PathBuf]) -> Result<Self> {
        let mut roots: Vec<_> = replacements.iter().cloned().map(Location::Disk).collect();
        roots.extend(replacements.is_empty().then(|| problem.place.cases.clone()));
        let mut files = Vec::new();
        for root in &roots {
            if root.is_folder() || replacements.is_empty() {
                case_files(root, 0, &mut files)?;
            } else {
                files.push(root.clone());
            }
        }
        files.sort_by_cached_key(|file| (file.name(), file.path().to_owned()));
        files.dedup_by(|next, earlier| next.path() == earlier.path());

        let declared = problem.groups.iter().map(|group| Group {
            name: group.name.clone(),
            share: Points::default(),
            scoring: if replacements.is_empty() { group.scoring } else { Scoring::Each },
            hidden: group.hidden,
            limits: problem.limits_with(group.time.map(|time| time.0), group.memory),
        });
        let mut suite = Self {
            groups: declared.collect(),
            cases: vec![],
            examples: vec![],
            digest: String::new(),
            warnings: vec![],
        };
        let mut places = HashMap::new();
        for file in &files {
            suite.add_file(file, problem, &mut places)?;
        }
        if suite.cases.is_empty() {
            let searched: Vec<_> = roots.iter().map(Location::to_string).collect();
            return Err(Error::bad_input("there are no cases")
                .at(searched.join(", "))
                .fix("write some in a .yaml file, under `cases:`, or make some with `judge gen`"));
        }
        suite.cases.sort_by_key(|case| case.group.min(problem.groups.len()));
        suite.share_points(problem, replacements.is_empty() && !problem.groups.is_empty())?;

        let first = suite.cases.iter().find(|case| !suite.groups[case.group].hidden).unwrap_or(&suite.cases[0]).group;
        suite.examples = suite.cases.iter().filter(|case| case.group == first).take(MOST_EXAMPLES).cloned().collect();
        suite.digest = suite.digest(problem);
        Ok(suite)
    }

    /// `places` has the file and line of each name so far.
    fn add_file(&mut self, file: &Location, problem: &Problem, places: &mut HashMap<String, String>) -> Result<()> {
        let written = case_file::parse(&YamlFile::read(file)?.documents, file, problem)?;
        if written.is_empty() {
            self.warnings.push(format!("{file}: the file has no cases"));
        }
        let shown = file.to_string();
        for case in written {
            interrupt::check()?;
            if let Some(earlier) = places.insert(case.name.clone(), format!("{shown}:{}", case.node.line)) {
                let error = Error::bad_input(format!("the case at {earlier} has the same name"));
                return Err(error.at(case.place(file)).fix("rename one; an unnamed case is called after its file"));
            }
            let expected = self.answer(&case, file, problem).map_err(|error| error.at(case.place(file)))?;
            let group = self.groups.iter().rposition(|group| group.name == case.group).unwrap_or(self.groups.len());
            if group == self.groups.len() {
                let (share, scoring) = Default::default();
                self.groups.push(Group { name: case.group, share, scoring, hidden: false, limits: problem.limits });
            }
            self.cases.push(Case { name: case.name, group, input: case.input, expected });
        }
        Ok(())
    }

    fn answer(&mut self, case: &WrittenCase, file: &Location, problem: &Problem) -> Result<Answer> {
        problem.validate(&case.input)?;
        match (&case.expected, &problem.solver) {
            (Some(stored), Some(solver)) if solver.is_instant() => {
                if let (Answer::Value(stored), Answer::Value(exact)) = (stored, solver.solve(&case.input)?)
                    && *stored != exact
                {
                    let place = case.place(file);
                    self.warnings
                        .push(format!("{place}: `expected` is {stored}, but the reference solver says {exact}"));
                }
                Ok(stored.clone())
            }
            (Some(stored), _) => Ok(stored.clone()),
            (None, Some(solver)) => solver.solve(&case.input),
            (None, None) => Err(Error::bad_input("it has no expected answer, and the problem has no solver")
                .fix("add `expected:`, with \"\" for an empty answer")),
        }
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

    fn digest(&self, problem: &Problem) -> String {
        let signature = problem.signature.as_ref();
        let mut digest = Digest::default();
        digest.add(signature.map(ToString::to_string).unwrap_or_default());
        digest.add(problem.style.map(|style| style.to_string()).unwrap_or_default());
        digest.add(format!("{} {}", problem.checker, problem.max_consecutive_timeouts.unwrap_or(0)));
        for Group { name, share, scoring, hidden, limits } in &self.groups {
            let Limits { cpu, memory, output, disk, tasks, open_files } = limits;
            let (all_or_nothing, cpu) = (*scoring == Scoring::All, cpu.as_millis());
            digest.add(name);
            digest
                .add(format!("{share} {all_or_nothing} {hidden} {cpu} {memory} {output} {disk} {tasks} {open_files}"));
        }
        for case in &self.cases {
            digest.add(&case.name);
            digest.add(&self.groups[case.group].name);
            digest.add(case.input.to_stdin(signature));
            digest.add(case.expected.to_stdout(signature));
        }
        digest.finish()
    }

    /// Keeps the cases that are named, or in a group that is named. With no names, keeps all.
    pub fn select(&mut self, groups: &[String], cases: &[String]) -> Result<()> {
        let group_of = |case: &Case| self.groups[case.group].name.as_str();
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
