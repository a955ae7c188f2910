//! A package's `data` folder: its cases, and the settings that each inherits.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde::de::DeserializeOwned;

use super::metadata::{Metadata, words};
use super::{Gaps, read_settings, scoring};
use crate::check::{Checker, CheckerSettings, KattisFlags};
use crate::files::yaml::{Fault, Node};
use crate::files::{Location, extension};
use crate::model::{Error, Points, Result};
use crate::problem::case::{AnswerSource, InputSource, ListedCase};
use crate::problem::listing::name_below;
use crate::problem::manifest::GroupSettings;

const DEEPEST_FOLDER: usize = 16;
pub const LEGACY_SETTINGS: &str = "testdata.yaml";
pub const GROUP_SETTINGS: &str = "test_group.yaml";
const KEYS: [&str; 19] = [
    "on_reject",
    "grading",
    "grader_flags",
    "accept_score",
    "reject_score",
    "range",
    "scoring",
    "max_score",
    "score_aggregation",
    "require_pass",
    "input_validator_flags",
    "input_validator_args",
    "output_validator_flags",
    "output_validator_args",
    "full_feedback",
    "args",
    "static_validation_score",
    "static_validator_args",
    "description",
];

pub struct Data {
    pub groups: Vec<GroupSettings>,
    pub cases: Vec<(String, ListedCase)>,
    pub checking: CheckerSettings,
    pub validator_arguments: HashMap<String, ValidatorArguments>,
}

pub enum ValidatorArguments {
    ForAll(Vec<String>),
    ByName(BTreeMap<String, Vec<String>>),
}

impl ValidatorArguments {
    fn parse(node: &Node) -> Result<Self, Fault> {
        let Ok(entries) = node.entries() else { return words(Some(node)).map(Self::ForAll) };
        if let Some(name) = node.get("name") {
            return Ok(Self::ByName([(name.parse()?, words(node.get("flags"))?)].into()));
        }
        let named = entries.iter().map(|(name, arguments)| Ok((name.parse()?, words(Some(arguments))?)));
        named.collect::<Result<_, _>>().map(Self::ByName)
    }

    /// A validator's name may be written with or without its extension.
    pub fn of(&self, validator: &str) -> &[String] {
        let stem = Path::new(validator).file_stem().and_then(|stem| stem.to_str()).unwrap_or(validator);
        match self {
            Self::ForAll(arguments) => arguments,
            Self::ByName(named) => named.get(validator).or(named.get(stem)).map_or(&[], Vec::as_slice),
        }
    }
}

/// The settings files from `data` down to a folder or a case.
#[derive(Clone, Default)]
pub struct Settings(Vec<(Location, Node)>);

impl Settings {
    fn with(&self, file: Location, gaps: &mut Gaps) -> Result<Self> {
        let root = read_settings(&file)?;
        let kind = if file.name() == LEGACY_SETTINGS || file.name() == GROUP_SETTINGS {
            file.name()
        } else {
            "a case's .yaml".into()
        };
        gaps.note_keys(&root, &KEYS, &kind);
        for key in ["args", "static_validation_score"] {
            if root.get(key).is_some_and(|node| !node.list().is_ok_and(<[_]>::is_empty)) {
                gaps.refuse(format!("`{key}` in {kind}"));
            }
        }
        if kind != GROUP_SETTINGS && root.get("full_feedback").is_some() {
            gaps.note(format!("`full_feedback` in {kind}"));
        }
        Ok(Self([&self.0[..], &[(file, root)]].concat()))
    }

    /// From the nearest file that has any of these keys.
    pub fn inherited<T>(&self, keys: &[&str], parse: impl Fn(&Node) -> Result<T, Fault>) -> Result<Option<T>> {
        let mut found =
            self.0.iter().rev().filter_map(|(file, root)| Some((file, keys.iter().find_map(|key| root.get(key))?)));
        found.next().map(|(file, node)| parse(node).map_err(|fault| fault.in_file(file))).transpose()
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        self.inherited(&[key], Node::parse)
    }

    /// The last file alone.
    pub fn own(&self) -> Self {
        Self(self.0.last().cloned().into_iter().collect())
    }
}

pub struct Folder {
    /// The path below `data`.
    pub name: String,
    pub settings: Settings,
    /// The name of its own settings file, if it has one.
    pub settings_file: Option<&'static str>,
    pub inputs: Vec<Location>,
    pub folders: Vec<Folder>,
}

impl Folder {
    fn read(location: &Location, name: String, above: &Settings, gaps: &mut Gaps) -> Result<Self> {
        let settings_file = [GROUP_SETTINGS, LEGACY_SETTINGS].into_iter().find(|name| location.join(name).exists());
        let settings = above.with(location.join(settings_file.unwrap_or(GROUP_SETTINGS)), gaps)?;
        let mut folder = Self { name, settings, settings_file, inputs: Vec::new(), folders: Vec::new() };
        for child in location.children()? {
            let path = Path::new(&folder.name).join(child.name()).to_string_lossy().into_owned();
            let has_input = || child.sibling(format!("{}.in", child.stem())).exists();
            match extension(child.path()).as_str() {
                _ if Some(child.name().as_str()) == settings_file => {}
                _ if folder.name.is_empty() && !["sample", "secret"].contains(&path.as_str()) => {
                    gaps.note(format!("data/{path}"));
                }
                "files" if child.is_folder() => gaps.refuse("a case's .files folder"),
                _ if child.is_folder() && path.matches('/').count() >= DEEPEST_FOLDER => {
                    return Err(Error::bad_input("the folders are nested too deeply")
                        .at(&child)
                        .fix("remove the link"));
                }
                _ if child.is_folder() => folder.folders.push(Self::read(&child, path, &folder.settings, gaps)?),
                "in" => folder.inputs.push(child),
                "ans" | "yaml" if has_input() => {}
                "interaction" if folder.name == "sample" => {}
                ending if has_input() || ["statement", "download"].contains(&ending) => {
                    gaps.note(format!("the cases' .{ending} files"));
                }
                _ => gaps.note(format!("data/{path}")),
            }
        }
        Ok(folder)
    }

    /// Its own inputs and those below it, each with the folder that holds it.
    pub fn all_inputs(&self) -> Vec<(&Folder, &Location)> {
        let own = self.inputs.iter().map(|input| (self, input));
        own.chain(self.folders.iter().flat_map(Self::all_inputs)).collect()
    }

    /// Whether it, or a folder above or below it, sets this key.
    pub fn has_key(&self, key: &str) -> bool {
        self.settings.0.iter().any(|(_, root)| root.get(key).is_some())
            || self.folders.iter().any(|folder| folder.has_key(key))
    }

    pub fn has_settings(&self, file: &str) -> bool {
        self.settings_file == Some(file) || self.folders.iter().any(|folder| folder.has_settings(file))
    }
}

fn checker_arguments(settings: &Settings, metadata: &Metadata) -> Result<Vec<String>> {
    let flags = |node: &Node| words(if node.entries().is_ok() { node.get("flags") } else { Some(node) });
    let own = settings.inherited(&["output_validator_args", "output_validator_flags"], flags)?;
    Ok([metadata.checker_arguments.clone(), own.unwrap_or_default()].concat())
}

pub fn read(location: &Location, metadata: &Metadata, checker: &Checker, gaps: &mut Gaps) -> Result<Data> {
    let root = Folder::read(location, String::new(), &Settings::default(), gaps)?;
    let secret = root.folders.iter().find(|folder| folder.name == "secret").unwrap_or(&root);
    let arguments = checker_arguments(&secret.settings, metadata)?;
    let checking = CheckerSettings { arguments, full_score: Some(Points::default()) };
    let mut data = Data { groups: Vec::new(), cases: Vec::new(), checking, validator_arguments: HashMap::new() };
    if root.all_inputs().is_empty() {
        return Ok(data);
    }
    for plan in scoring::plan(&root, metadata, gaps)? {
        let mut inputs = plan.inputs;
        inputs.sort_by_cached_key(|(_, input)| name_below(location, input));
        for (folder, input) in inputs {
            let (name, beside) =
                (name_below(location, input), |ending| input.sibling(format!("{}.{ending}", input.stem())));
            let place = format!("{input}: case {name}");
            if !beside("ans").exists() {
                return Err(Error::bad_input("it has no answer").at(place).fix("put a .ans file beside it"));
            }
            let settings = folder.settings.with(beside("yaml"), gaps)?;
            let arguments = checker_arguments(&settings, metadata)?;
            if let (Checker::KattisDefault, Err(cause)) = (checker, KattisFlags::parse(&arguments)) {
                return Err(Error::bad_input(cause).at(place).fix("correct the output validator's flags"));
            }
            let given =
                settings.inherited(&["input_validator_args", "input_validator_flags"], ValidatorArguments::parse)?;
            data.validator_arguments.extend(given.map(|given| (name.clone(), given)));
            let checking = CheckerSettings { arguments, full_score: Some(plan.full_score.clone()) };
            let (input, expected) = (InputSource::File(input.clone()), AnswerSource::File(beside("ans")));
            data.cases.push((plan.group.name.clone(), ListedCase { name, group: 0, place, input, expected, checking }));
        }
        data.groups.push(plan.group);
    }
    Ok(data)
}
