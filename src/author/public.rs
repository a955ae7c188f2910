//! The part of a problem that students may see. It is written anew from what is known to be visible, so that no
//! solver, generator, seed, known submission or hidden case can come along.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_yaml::{Mapping, Value as Yaml};

use super::emit::{self, quoted};
use crate::files::yaml::{self, Kind, Node};
use crate::grade::Suite;
use crate::model::{Answer, Cancel, Error, Input, Result};
use crate::problem::{Checker, ListedCase, Problem};

/// The keys of problem.yaml that say how work is graded, and name no file.
const KEPT: [&str; 18] = [
    "format",
    "title",
    "signature",
    "any_name",
    "prelude",
    "limits",
    "program_limits",
    "style",
    "max_consecutive_timeouts",
    "give_up_after",
    "checker",
    "checker_full_score",
    "ignore_case",
    "mismatch_note",
    "notes",
    "submit",
    "forbid",
    "groups",
];
const KEPT_OF_GROUP: [&str; 7] = ["name", "points", "time", "memory", "scoring", "requires", "match"];

/// Files by their paths in a workspace.
pub type Workspace = BTreeMap<PathBuf, Vec<u8>>;

/// Every scalar stays text, which is how our own reader takes it.
fn copied(node: &Node) -> Yaml {
    match &node.kind {
        Kind::Blank | Kind::Integers(..) => Yaml::Null,
        Kind::Scalar(text) => text.as_ref().into(),
        Kind::List(items) => items.iter().map(copied).collect(),
        Kind::Map(entries) => {
            Mapping::from_iter(entries.iter().map(|(key, value)| (copied(key), copied(value)))).into()
        }
    }
}

fn kept(node: &Node, keys: &[&str]) -> Mapping {
    keys.iter().filter_map(|key| Some(((*key).into(), copied(node.get(key)?)))).collect()
}

/// Those that have a visible case. If none of them has points, each case gets one.
fn groups(root: &Node, suite: &Suite) -> Vec<Yaml> {
    let mut sizes = BTreeMap::new();
    visible(suite).for_each(|case| *sizes.entry(suite.groups()[case.group].name.as_str()).or_insert(0) += 1);
    let has_points = visible(suite).any(|case| !suite.groups()[case.group].share.is_zero());
    let group = |node: &Node| {
        let (size, mut group) = (sizes.get(node.get("name")?.text().ok()?)?, kept(node, &KEPT_OF_GROUP));
        if !has_points {
            group.insert("points".into(), (*size).into());
        }
        if let Some(Yaml::Sequence(required)) = group.get_mut("requires") {
            required.retain(|name| name.as_str().is_some_and(|name| sizes.contains_key(name)));
        }
        Some(group.into())
    };
    root.get("groups").and_then(|groups| groups.list().ok()).into_iter().flatten().filter_map(group).collect()
}

pub fn visible(suite: &Suite) -> impl Iterator<Item = &ListedCase> {
    suite.cases().iter().filter(|case| !suite.groups()[case.group].hidden)
}

/// Answers are worked out now. Text goes into files of its own, which can hold any bytes.
fn add_cases(suite: &Suite, folder: &Path, files: &mut Workspace, cancel: &Cancel) -> Result<()> {
    for (number, listed) in visible(suite).enumerate() {
        let (case, name) = (suite.jury().load_case(listed, cancel)?, quoted(&listed.name, false));
        let entry = match (&case.input, &case.expected) {
            (Input::Text(input), Answer::Text(start)) => {
                let whole =
                    case.long_answer.as_ref().map(|long| crate::files::Location::Disk(long.path.clone()).read());
                files.insert(folder.join(format!("{number}.in")), input.clone());
                files.insert(folder.join(format!("{number}.ans")), whole.unwrap_or_else(|| Ok(start.clone()))?);
                format!("  - name: {name}\n    input_file: {number}.in\n    expected_file: {number}.ans\n")
            }
            (input, expected) => emit::named_case(&name, input, expected, suite.jury().signature())?,
        };
        let heading = || format!("group: {}\ncases:\n", quoted(&suite.groups()[case.group].name, false)).into_bytes();
        files.entry(folder.join(format!("group-{:04}.yaml", case.group))).or_insert_with(heading).extend(entry.bytes());
    }
    Ok(())
}

/// A checker is needed to grade at all, so it comes along.
fn add_checker(problem: &Problem, manifest: &mut Mapping, folder: &Path, files: &mut Workspace) {
    if let (Checker::External(checker), Some(Yaml::Mapping(setting))) = (&problem.checker, manifest.get_mut("checker"))
    {
        let program = &checker.program;
        files.extend(program.files.iter().map(|(path, bytes)| (folder.join("checker").join(path), bytes.clone())));
        let named = Path::new("checker").join(program.entry.as_deref().unwrap_or(Path::new("")));
        setting.values_mut().for_each(|path| *path = named.to_string_lossy().into());
    }
}

pub fn public_part(suite: &Suite, cancel: &Cancel) -> Result<Workspace> {
    let (problem, mut files) = (suite.problem(), Workspace::new());
    let refused = |cause: &str| Error::bad_input(cause).at(&problem.place.folder);
    suite.usable()?;
    let root = yaml::read_document(&problem.file)?;
    if root.get("format").is_none() {
        return Err(refused("a Kattis package's public part cannot be told from the rest"));
    } else if visible(suite).next().is_none() {
        return Err(refused("every case is hidden, so there is nothing to give feedback on"));
    }
    let (folder, mut manifest) = (Path::new("problems").join(&problem.id), kept(&root, &KEPT));
    manifest.insert("groups".into(), groups(&root, suite).into());
    add_checker(problem, &mut manifest, &folder, &mut files);
    add_cases(suite, &Path::new("testcases").join(&problem.id), &mut files, cancel)?;
    let text = serde_yaml::to_string(&manifest).map_err(|error| Error::cannot_judge(error.to_string()))?;
    files.insert(folder.join("problem.yaml"), text.into());
    files.extend(problem.statement.iter().map(|text| (folder.join("statement.md"), text.clone().into())));
    Ok(files)
}
