//! Lists the cases that files and folders hold, running nothing.

use std::collections::{HashMap, HashSet};

use super::case::{AnswerSource, InputSource, ListedCase};
use super::case_file;
use super::definition::Problem;
use super::size::{MOST_CASES, MOST_GROUPS, too_many_cases, too_many_groups};
use crate::files::yaml::YamlFile;
use crate::files::{Location, extension};
use crate::model::{Answer, Cancel, Error, Result};

#[derive(Default)]
pub struct Listing {
    /// Each with the name of its group. Its `group` is not set yet.
    pub cases: Vec<(String, ListedCase)>,
    pub warnings: Vec<String>,
}

/// The path below `root`, without its extension.
pub fn name_below(root: &Location, file: &Location) -> String {
    let below = file.path().strip_prefix(root.path()).ok().filter(|below| !below.as_os_str().is_empty());
    below.map_or(file.stem(), |below| below.with_extension("").to_string_lossy().into_owned())
}

impl Listing {
    /// A folder gives its YAML files; one with no YAML cases gives its `.in` files.
    pub fn of(roots: &[Location], problem: &Problem, cancel: &Cancel) -> Result<Self> {
        let is_input = |file: &Location| extension(file.path()) == "in";
        let (mut written, mut inputs, mut listing) = (Vec::new(), Vec::new(), Self::default());
        for root in roots {
            let files = if root.is_folder() { root.files_below()? } else { vec![root.clone()] };
            for file in files {
                if is_input(&file) {
                    inputs.push((root, file));
                } else if file.is_yaml() || !root.is_folder() {
                    written.push(file);
                } else if extension(file.path()) == "txt" && file.sibling(file.stem()).is_yaml() {
                    listing.warnings.push(format!("{file}: it is left out, because its name ends in .txt"));
                }
            }
        }
        // These hold a Kattis package's settings, and no cases.
        let is_settings = |file: &Location| ["testdata", "test_group"].contains(&file.stem().as_str());
        for file in written.extract_if(.., |file| !inputs.is_empty() && is_settings(file)) {
            listing.warnings.push(format!("{file}: its settings apply only when the package is given to -p"));
        }
        written.sort_by_cached_key(|file| (file.name(), file.path().to_owned()));
        written.dedup_by(|next, earlier| next.path() == earlier.path());
        written.iter().try_for_each(|file| cancel.check().and_then(|()| listing.add_yaml(file, problem)))?;

        // Beside YAML cases, `.in` files are data for `input_file`, unless they were asked for by name.
        inputs.retain(|(root, _)| !written.iter().any(|file| file.path().starts_with(root.path())));
        inputs.sort_by_cached_key(|(_, file)| file.path().to_owned());
        inputs.dedup_by(|next, earlier| next.1.path() == earlier.1.path());
        inputs.iter().try_for_each(|(root, file)| listing.add_pair(root, file, problem))?;
        listing.check_size()?;
        listing.check_names().map(|()| listing)
    }

    fn add_yaml(&mut self, file: &Location, problem: &Problem) -> Result<()> {
        let written = case_file::parse(&YamlFile::read(file)?.documents, file, problem)?;
        if written.is_empty() {
            self.warnings.push(format!("{file}: the file has no cases"));
        }
        let shown = file.to_string();
        for case in written {
            let (origin, checking) = (format!("{shown}:{}", case.node.line), problem.checking.clone());
            let listed = ListedCase {
                name: case.name,
                group: 0,
                origin,
                input: case.input,
                expected: case.expected,
                checking,
                invocation: case.invocation,
            };
            let fix = match &listed.expected {
                AnswerSource::Partial(replies) => {
                    let place = replies.iter().position(Option::is_none).unwrap_or(0);
                    &format!("add `-> VALUE` to call {}", place + 1)
                }
                _ => "add `expected:`, with \"\" for an empty answer",
            };
            self.add(case.group, listed, problem, fix)?;
        }
        // After each file, so that the rest are never read.
        if self.cases.len() > MOST_CASES { self.check_size() } else { Ok(()) }
    }

    /// The group is the folder's name.
    fn add_pair(&mut self, root: &Location, file: &Location, problem: &Problem) -> Result<()> {
        let beside = |ending: &str| Some(file.sibling(format!("{}.{ending}", file.stem()))).filter(Location::exists);
        // Where there are both, `.out` is what some program printed.
        let expected = beside("ans").or_else(|| beside("out")).map_or(AnswerSource::Solver, AnswerSource::File);
        let folder = std::path::absolute(file.sibling("").path()).map(Location::Disk).map(|folder| folder.name());
        let name = name_below(root, file);
        let case = ListedCase {
            origin: file.to_string(),
            name,
            group: 0,
            input: InputSource::File(file.clone()),
            expected,
            checking: problem.checking.clone(),
            invocation: None,
        };
        let group = folder.ok().filter(|name| !name.is_empty()).unwrap_or_else(|| "cases".into());
        self.add(group, case, problem, "put a .out or .ans file beside it")
    }

    /// `fix` says how to give an answer to a case of this kind.
    fn add(&mut self, group: String, mut case: ListedCase, problem: &Problem, fix: &str) -> Result<()> {
        if !case.expected.is_stored() && problem.solver.is_none() {
            // An interactor may need nothing but the input.
            if !problem.checker.is_interactive() {
                let error = Error::bad_input("it has no expected answer, and the problem has no solver");
                return Err(error.at(case.place()).fix(fix));
            }
            case.expected = AnswerSource::Held(Answer::Text(Vec::new()));
        }
        self.cases.push((group, case));
        Ok(())
    }

    fn check_size(&self) -> Result<()> {
        if let Some((_, extra)) = self.cases.get(MOST_CASES) {
            return Err(too_many_cases().at(extra.place()));
        }
        let mut groups = HashSet::new();
        let extra = self.cases.iter().filter(|(group, _)| groups.insert(group)).nth(MOST_GROUPS);
        extra.map_or(Ok(()), |(_, case)| Err(too_many_groups().at(case.place())))
    }

    fn check_names(&self) -> Result<()> {
        let mut places = HashMap::new();
        for (_, case) in &self.cases {
            if let Some(earlier) = places.insert(&case.name, &case.origin) {
                let error = Error::bad_input(format!("the case at {earlier} has the same name"));
                return Err(error.at(case.place()).fix("rename one; an unnamed case is called after its file"));
            }
        }
        Ok(())
    }
}
