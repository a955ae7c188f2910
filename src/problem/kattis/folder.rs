//! The folders below a package's `data`, and the settings that each inherits.

use std::path::Path;
use std::rc::Rc;

use serde::Deserialize;

use super::gaps::Gaps;
use super::settings::{self, OtherKeys, Setting, is_not};
use crate::files::{DEEPEST_FOLDER, Location, extension};
use crate::model::Result;
use crate::problem::constants::Constants;

pub const LEGACY_SETTINGS: &str = "testdata.yaml";
pub const GROUP_SETTINGS: &str = "test_group.yaml";
const CASE_SETTINGS: &str = "a case's .yaml";
const HARMLESS: &str = "description hint input_visualizer_args output_visualizer_args static_validator_args";
const SCORING_KEYS: [&str; 10] = [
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
];

/// One settings file. A value is checked only where it is used, since much applies only to scoring problems.
#[derive(Default, Deserialize)]
pub struct Written {
    pub on_reject: Option<String>,
    pub grading: Option<String>,
    pub grader_flags: Option<Setting>,
    pub accept_score: Option<String>,
    pub reject_score: Option<String>,
    pub range: Option<String>,
    pub scoring: Option<Setting>,
    pub max_score: Option<String>,
    pub score_aggregation: Option<String>,
    pub require_pass: Option<Setting>,
    pub input_validator_args: Option<Setting>,
    pub output_validator_args: Option<Setting>,
    pub full_feedback: Option<String>,
    pub input_validator_flags: Option<Setting>,
    pub output_validator_flags: Option<Setting>,
    pub args: Option<Setting>,
    pub static_validation_score: Option<Setting>,
    #[serde(flatten)]
    pub others: OtherKeys,
}

impl Written {
    /// For one of the `SCORING_KEYS`.
    fn has(&self, key: &str) -> bool {
        let present = [
            self.on_reject.is_some(),
            self.grading.is_some(),
            self.grader_flags.is_some(),
            self.accept_score.is_some(),
            self.reject_score.is_some(),
            self.range.is_some(),
            self.scoring.is_some(),
            self.max_score.is_some(),
            self.score_aggregation.is_some(),
            self.require_pass.is_some(),
        ];
        SCORING_KEYS.iter().zip(present).any(|(own, is_present)| *own == key && is_present)
    }
}

/// What a value must be, in words, and the way to read it.
pub type Kind<T> = (&'static str, fn(&str) -> Option<T>);

/// The settings files from `data` down to a folder or a case.
#[derive(Clone, Default)]
pub struct Settings(Vec<Rc<(Location, Written)>>);

impl Settings {
    pub fn with(&self, file: Location, constants: &Constants, gaps: &mut Gaps) -> Result<Self> {
        let mut own: Written = settings::read(&file, constants)?;
        let kind = [LEGACY_SETTINGS, GROUP_SETTINGS].into_iter().find(|name| file.name() == *name);
        let kind = kind.unwrap_or(CASE_SETTINGS);
        gaps.refuse_keys(own.others.keys(), HARMLESS, kind);
        if let Some(Setting::Map(entries)) = &own.scoring {
            gaps.refuse_keys(entries.iter().map(|(key, _)| key), "score aggregation", "`scoring`");
        }
        if own.static_validation_score.is_some() {
            gaps.refuse(format!("`static_validation_score` in {kind}"));
        }
        for key in SCORING_KEYS.iter().filter(|key| kind == CASE_SETTINGS && own.has(key)) {
            gaps.refuse(format!("`{key}` in {kind}"));
        }
        own.input_validator_args = own.input_validator_args.or(own.input_validator_flags.take());
        own.output_validator_args = own.output_validator_args.or(own.output_validator_flags.take());
        Ok(Self([&self.0[..], &[Rc::new((file, own))]].concat()))
    }

    pub fn of(file: &Location, written: Written) -> Self {
        Self(vec![Rc::new((file.clone(), written))])
    }

    /// These, overridden by `others`.
    pub fn then(&self, others: &Self) -> Self {
        Self([&self.0[..], &others.0[..]].concat())
    }

    /// Whether the last file has this key of scoring.
    pub fn has_own(&self, key: &str) -> bool {
        self.0.last().is_some_and(|file| file.1.has(key))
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

/// How the folders of one package are read.
pub struct Reading<'a> {
    pub constants: &'a Constants,
    /// Files whose names the format does not allow are left out.
    pub has_strict_names: bool,
}

fn is_allowed(name: &str) -> bool {
    !name.starts_with('-') && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.-".contains(c))
}

impl Folder {
    pub fn read(
        location: &Location,
        name: String,
        above: &Settings,
        how: &Reading<'_>,
        gaps: &mut Gaps,
    ) -> Result<Self> {
        let settings_file = [GROUP_SETTINGS, LEGACY_SETTINGS].into_iter().find(|name| location.join(name).exists());
        let settings = above.with(location.join(settings_file.unwrap_or(GROUP_SETTINGS)), how.constants, gaps)?;
        let mut folder = Self { name, settings, settings_file, inputs: Vec::new(), folders: Vec::new() };
        for child in location.children()? {
            let path = Path::new(&folder.name).join(child.name()).to_string_lossy().into_owned();
            let has_input = || child.sibling(format!("{}.in", child.stem())).exists();
            let is_at_top = folder.name.is_empty() && !["sample", "secret"].contains(&path.as_str());
            match extension(child.path()).as_str() {
                _ if Some(child.name().as_str()) == settings_file => {}
                _ if how.has_strict_names && !is_allowed(&child.name()) => {
                    gaps.note(format!("data/{path} (the format does not allow its name)"));
                }
                "yaml" | "yml" if ["testdata", "test_group"].contains(&child.stem().as_str()) => {
                    gaps.refuse(format!("data/{path}, which is not that folder's one settings file"));
                }
                "in" if is_at_top => gaps.refuse(format!("data/{path}, a case outside sample/ and secret/")),
                _ if is_at_top => gaps.note(format!("data/{path}")),
                "files" | "ans" | "yaml" if has_input() => {}
                "files" | "ans" => gaps.refuse(format!("data/{path}, which has no .in file")),
                _ if child.is_folder() && path.matches('/').count() >= DEEPEST_FOLDER => {
                    return Err(child.too_deep());
                }
                _ if child.is_folder() => folder.folders.push(Self::read(&child, path, &folder.settings, how, gaps)?),
                "in" => folder.inputs.push(child),
                "interaction" | "statement" | "out" if folder.name.starts_with("sample") => {}
                "desc" | "download" | "png" | "jpg" | "jpeg" | "svg" => {}
                ending if has_input() => gaps.note(format!("the cases' .{ending} files")),
                _ => gaps.note(format!("data/{path}")),
            }
        }
        Ok(folder)
    }

    /// Itself, and all the folders below it.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.folders.iter().flat_map(Self::all)).collect()
    }

    /// Its own inputs and those below it, each with the folder that holds it.
    pub fn all_inputs(&self) -> Vec<(&Folder, &Location)> {
        let own = self.inputs.iter().map(|input| (self, input));
        own.chain(self.folders.iter().flat_map(Self::all_inputs)).collect()
    }

    pub fn has_settings(&self, file: &str) -> bool {
        self.settings_file == Some(file) || self.folders.iter().any(|folder| folder.has_settings(file))
    }
}
