//! The part of a problem that students may see. It is written anew from what is known to be visible, so that no
//! solver, generator, seed, known submission or hidden case can come along.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_yaml::{Mapping, Value as Yaml};

use super::emit::{self, quoted};
use crate::files::Location;
use crate::files::yaml::{self, Kind, Node};
use crate::grade::Suite;
use crate::model::text::joined;
use crate::model::{Answer, Cancel, Error, Files, Input, Result};
use crate::problem::{Checker, Invocation, ListedCase, Problem, Role};

/// The keys of problem.yaml that say how work is graded, and name no file.
const KEPT: [&str; 19] = [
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
    "entry",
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

fn text_of(bytes: &[u8]) -> Result<String> {
    let text = str::from_utf8(bytes).map_err(|_| Error::bad_input("a case has a file that is not text"))?;
    Ok(quoted(text, false))
}

/// The keys of a case that has arguments or files.
fn invocation_entries(invocation: &Invocation) -> Result<Vec<String>> {
    let entry = |(path, bytes): (&PathBuf, &[u8])| {
        Ok(format!("{}: {}", quoted(&path.to_string_lossy(), false), text_of(bytes)?))
    };
    let given = invocation.files.iter().map(|(path, bytes)| (path, &bytes[..]));
    let left = invocation.expected_files.iter().filter_map(|(path, bytes)| Some((path, &bytes.as_ref()?[..])));
    let mut entries = vec![
        format!("args: [{}]", joined(invocation.args.iter().map(|word| quoted(word, false)), ", ")),
        format!("files: {{{}}}", given.map(entry).collect::<Result<Vec<_>>>()?.join(", ")),
        format!("expected_files: {{{}}}", left.map(entry).collect::<Result<Vec<_>>>()?.join(", ")),
    ];
    entries.extend(invocation.expected_exit.map(|code| format!("expected_exit: {code}")));
    entries.extend(
        invocation.expected_pattern.iter().map(|it| format!("expected_pattern: {}", quoted(it.as_str(), false))),
    );
    Ok(entries)
}

/// Answers are worked out now. Text goes into files of its own, which can hold any bytes.
fn add_cases(suite: &Suite, folder: &Path, files: &mut Workspace, cancel: &Cancel) -> Result<()> {
    for (number, listed) in visible(suite).enumerate() {
        let (case, name) = (suite.jury().load_case(listed, cancel)?, quoted(&listed.name, false));
        let item = if let Input::Text(input) = &case.input {
            let mut entries = vec![format!("name: {name}"), format!("input_file: {number}.in")];
            files.insert(folder.join(format!("{number}.in")), input.clone());
            if let Answer::Text(start) = &case.expected {
                let whole = case.long_answer.as_ref().map(|long| Location::Disk(long.path.clone()).read());
                files.insert(folder.join(format!("{number}.ans")), whole.unwrap_or_else(|| Ok(start.clone()))?);
                entries.push(format!("expected_file: {number}.ans"));
            }
            entries.extend(case.invocation.as_deref().map_or(Ok(Vec::new()), invocation_entries)?);
            format!("  - {}\n", entries.join("\n    "))
        } else {
            emit::named_case(&name, &case.input, &case.expected, suite.jury().signature())?
        };
        let heading = || format!("group: {}\ncases:\n", quoted(&suite.groups()[case.group].name, false)).into_bytes();
        files.entry(folder.join(format!("group-{:04}.yaml", case.group))).or_insert_with(heading).extend(item.bytes());
    }
    Ok(())
}

/// The files that students are given, and the unit tests with the hidden ones cut out.
fn add_coursework(suite: &Suite, manifest: &mut Mapping, folder: &Path, files: &mut Workspace) -> Result<()> {
    let coursework = &suite.problem().coursework;
    let mut add = |to: &Path, own: &Files| {
        files.extend(own.iter().map(|(path, bytes)| (folder.join(to).join(path), bytes.to_vec())))
    };
    add(Path::new("given"), &coursework.provide);
    let given: BTreeSet<_> = coursework.provide.keys().filter_map(|path| path.iter().next()).collect();
    manifest.insert("provide".into(), given.iter().map(|name| format!("given/{}", name.display())).collect());
    if let Some((settings, tests)) = coursework.tests.as_ref().zip(suite.jury().tests()?) {
        let tests = tests.visible.as_ref().unwrap_or(&tests.all);
        let to = Path::new("visible").join(tests.folder.as_deref().unwrap_or(Path::new("")));
        let mut kept = tests.files.clone();
        kept.retain(|file, _| !tests.private.contains(file));
        add(&to, &kept);
        let named = if tests.folder.is_some() { to } else { to.join(settings.location.name()) };
        let entries = [
            (settings.framework.as_str(), named.to_string_lossy().into()),
            ("run_disabled", settings.runs_disabled.into()),
        ];
        manifest.insert("tests".into(), Mapping::from_iter(entries.map(|(key, value)| (key.into(), value))).into());
    }
    Ok(())
}

/// A checker is needed to grade at all, so it comes along.
fn add_checker(problem: &Problem, manifest: &mut Mapping, folder: &Path, files: &mut Workspace) -> Result<()> {
    if let (Checker::External(checker), Some(Yaml::Mapping(setting))) = (&problem.checker, manifest.get_mut("checker"))
    {
        let (program, known) = (&checker.program, problem.place.folder.join("submissions"));
        let own = [&problem.solver, &problem.generator].into_iter().filter_map(|role| match role {
            Some(Role::Program(source)) => Some(&source.location),
            _ => None,
        });
        let home = if program.entry.is_some() { program.location.sibling("") } else { program.location.clone() };
        let is_secret =
            |path: &Path| own.clone().chain([&known]).any(|it| home.path().join(path).starts_with(it.path()));
        if let Some((path, _)) = program.files.iter().find(|(path, _)| is_secret(path)) {
            return Err(Error::bad_input(format!("the checker uses {}, which students must not see", path.display()))
                .at(&program.location)
                .fix("make the checker work from the input and the expected answer alone"));
        }
        files.extend(program.files.iter().map(|(path, bytes)| (folder.join("checker").join(path), bytes.clone())));
        let named = Path::new("checker").join(program.entry.as_deref().unwrap_or(Path::new("")));
        setting.values_mut().for_each(|path| *path = named.to_string_lossy().into());
    }
    Ok(())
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
    add_checker(problem, &mut manifest, &folder, &mut files)?;
    add_coursework(suite, &mut manifest, &folder, &mut files)?;
    if problem.coursework.tests.is_none() {
        add_cases(suite, &Path::new("testcases").join(&problem.id), &mut files, cancel)?;
    }
    let text = serde_yaml::to_string(&manifest).map_err(|error| Error::cannot_judge(error.to_string()))?;
    files.insert(folder.join("problem.yaml"), text.into());
    files.extend(problem.statement.iter().map(|text| (folder.join("statement.md"), text.clone().into())));
    Ok(files)
}
