//! Puts a problem's cases in order, in groups with their points and limits.

use std::path::PathBuf;

use super::case::ListedCase;
use super::definition::Problem;
use super::group::{Group, Scoring};
use super::listing::Listing;
use crate::files::Location;
use crate::model::text::{count, joined};
use crate::model::{Cancel, Error, Points, Result};

const FULL_MARKS: u64 = 100;
const MOST_EXAMPLES: usize = 3;

/// The cases as they are written. No input has been generated or validated, and no answer worked out.
#[derive(Clone)]
pub struct CaseList {
    pub groups: Vec<Group>,
    /// In the order that they are judged in.
    pub cases: Vec<ListedCase>,
    pub warnings: Vec<String>,
}

impl CaseList {
    /// The problem's own cases, or those in `replacements`, which then weigh the same.
    pub fn of(problem: &Problem, replacements: &[PathBuf], cancel: &Cancel) -> Result<Self> {
        Self::read(problem, replacements, false, cancel)
    }

    /// For work that brings its own inputs. There is always a group, whose limits they can take.
    pub fn possibly_empty(problem: &Problem, replacements: &[PathBuf], cancel: &Cancel) -> Result<Self> {
        Self::read(problem, replacements, replacements.is_empty(), cancel)
    }

    fn read(problem: &Problem, replacements: &[PathBuf], may_be_empty: bool, cancel: &Cancel) -> Result<Self> {
        let is_own = replacements.is_empty();
        if !is_own {
            problem.require_inputs("--cases")?;
        }
        let mut roots: Vec<_> = replacements.iter().cloned().map(Location::Disk).collect();
        roots.extend(is_own.then(|| problem.place.cases.clone()));
        let listing = match &problem.cases {
            Some(cases) if is_own => Listing { cases: cases.clone(), warnings: Vec::new() },
            None if is_own && !roots[0].is_folder() => Listing::default(),
            _ => Listing::of(&roots, problem, cancel)?,
        };
        if listing.cases.is_empty() && !may_be_empty {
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
            limits: group.limits_over(problem.limits),
        });
        let warnings = [listing.warnings, problem.warnings.clone()].concat();
        let mut list = Self { groups: declared.collect(), cases: Vec::new(), warnings };
        let undeclared = |name: String| {
            let (share, scoring, requires) = Default::default();
            let hidden = is_own && problem.hides(&name);
            Group { name, share, scoring, hidden, limits: problem.limits, requires }
        };
        if listing.cases.is_empty() {
            list.groups.push(undeclared("cases".into()));
            return Ok(list);
        }
        for (name, case) in listing.cases {
            let group = list.groups.iter().rposition(|group| group.name == name).unwrap_or(list.groups.len());
            if group == list.groups.len() {
                list.groups.push(undeclared(name));
            }
            list.cases.push(ListedCase { group, ..case });
        }
        list.cases.sort_by_key(|case| case.group.min(problem.groups.len()));
        list.share_points(problem, is_own && !problem.groups.is_empty())?;
        Ok(list)
    }

    /// The first few cases of the first visible group.
    pub fn example_cases(&self) -> impl Iterator<Item = &ListedCase> {
        let first = self.cases.iter().find(|case| !self.groups[case.group].hidden).or(self.cases.first());
        self.cases.iter().filter(move |case| Some(case.group) == first.map(|first| first.group)).take(MOST_EXAMPLES)
    }

    fn share_points(&mut self, problem: &Problem, by_group: bool) -> Result<()> {
        let mut sizes = vec![0; self.groups.len()];
        self.cases.iter().for_each(|case| sizes[case.group] += 1);
        for (index, (group, size)) in self.groups.iter_mut().zip(sizes).enumerate() {
            match problem.groups.get(index) {
                _ if !by_group => group.share = Points::whole(FULL_MARKS).share(1, self.cases.len()),
                Some(declared) if size == 0 && problem.coursework.tests.is_some() => {
                    let names = joined(self.cases.iter().take(MOST_EXAMPLES).map(|case| &case.name), ", ");
                    return Err(Error::bad_input(format!("no test is left for the group `{}`", declared.name))
                        .at(&problem.file)
                        .fix(format!("correct its `match`; a test joins the first group that picks it, and has a name like {names}")));
                }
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
}
