//! The folders below a package's `data`, and the settings that each inherits.

use std::path::Path;
use std::rc::Rc;

use serde::Deserialize;

use super::gaps::Gaps;
use super::settings::{self, OtherKeys, Setting, is_not};
use crate::files::{DEEPEST_FOLDER, Location, extension};
use crate::model::Result;

pub const LEGACY_SETTINGS: &str = "testdata.yaml";
pub const GROUP_SETTINGS: &str = "test_group.yaml";

/// One settings file. A value is checked only where it is used, since much applies only to scoring problems.
#[derive(Default, Deserialize)]
pub struct Written {
    pub on_reject: Option<String>,
    pub grading: Option<String>,
    pub grader_flags: Option<Setting>,
    pub accept_score: Option<String>,
    pub reject_score: Option<String>,
    pub range: Option<Setting>,
    pub scoring: Option<Setting>,
    pub max_score: Option<String>,
    pub score_aggregation: Option<String>,
    pub require_pass: Option<Setting>,
    pub input_validator_args: Option<Setting>,
    pub output_validator_args: Option<Setting>,
    pub full_feedback: Option<String>,
    input_validator_flags: Option<Setting>,
    output_validator_flags: Option<Setting>,
    args: Option<Setting>,
    static_validation_score: Option<Setting>,
    #[serde(flatten)]
    others: OtherKeys,
}

/// What a value must be, in words, and the way to read it.
pub type Kind<T> = (&'static str, fn(&str) -> Option<T>);

/// The settings files from `data` down to a folder or a case.
#[derive(Clone, Default)]
pub struct Settings(Vec<Rc<(Location, Written)>>);

impl Settings {
    pub fn with(&self, file: Location, gaps: &mut Gaps) -> Result<Self> {
        let mut own: Written = settings::read(&file)?;
        let kind = [LEGACY_SETTINGS, GROUP_SETTINGS].into_iter().find(|name| file.name() == *name);
        let kind = kind.unwrap_or("a case's .yaml");
        gaps.note_keys(&own.others, "static_validator_args description", kind);
        for (key, value) in [("args", &own.args), ("static_validation_score", &own.static_validation_score)] {
            if value.as_ref().is_some_and(|value| !matches!(value, Setting::List(items) if items.is_empty())) {
                gaps.refuse(format!("`{key}` in {kind}"));
            }
        }
        if kind != GROUP_SETTINGS && own.full_feedback.is_some() {
            gaps.note(format!("`full_feedback` in {kind}"));
        }
        own.input_validator_args = own.input_validator_args.or(own.input_validator_flags.take());
        own.output_validator_args = own.output_validator_args.or(own.output_validator_flags.take());
        Ok(Self([&self.0[..], &[Rc::new((file, own))]].concat()))
    }

    /// From the nearest file that sets it.
    pub fn inherited<T>(&self, field: fn(&Written) -> &Option<T>) -> Option<&T> {
        self.0.iter().rev().find_map(|file| field(&file.1).as_ref())
    }

    /// As [`Settings::inherited`], for a value that must be of one kind.
    pub fn parsed<T>(
        &self,
        (key, field): (&str, fn(&Written) -> Option<&str>),
        (wanted, parse): Kind<T>,
    ) -> Result<Option<T>> {
        let nearest = self.0.iter().rev().find_map(|file| Some((&file.0, field(&file.1)?)));
        nearest.map(|(file, text)| parse(text.trim()).ok_or_else(|| is_not(wanted, key, text, file))).transpose()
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
    pub fn read(location: &Location, name: String, above: &Settings, gaps: &mut Gaps) -> Result<Self> {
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
                    return Err(child.too_deep());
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

    /// Whether it, or a folder above or below it, has the `scoring` key of a draft of the format.
    pub fn has_draft_scoring(&self) -> bool {
        self.settings.inherited(|it| &it.scoring).is_some() || self.folders.iter().any(Self::has_draft_scoring)
    }

    pub fn has_settings(&self, file: &str) -> bool {
        self.settings_file == Some(file) || self.folders.iter().any(|folder| folder.has_settings(file))
    }
}
