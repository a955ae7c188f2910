//! The contents of a `problem.yaml`.

use std::str::FromStr;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::group::GroupSettings;
use super::size::{MOST_GROUPS, too_many_groups};
use crate::files::yaml::{Fault, Node};
use crate::model::{ByteSize, Error, Limits, Points, Signature, Style, TimeSpan};

const FORMAT: u32 = 1;

/// Checked before anything else, since a newer format's keys would only confuse.
pub fn check_format(root: &Node) -> Result<(), Fault> {
    match root.get("format") {
        Some(node) if node.parse::<u32>()? != FORMAT => {
            let fault = node.fault(format!("this judge reads format {FORMAT}, not {}", node.text()?));
            Err(fault.fix(format!("upgrade judge, or write `format: {FORMAT}`")))
        }
        _ => Ok(()),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    #[serde(rename = "format")]
    _format: u32,
    pub title: String,
    #[serde(default, rename = "default")]
    _default: bool,
    #[serde(rename = "signature")]
    _signature: Option<IgnoredAny>,
    #[serde(skip)]
    pub signature: Option<Signature>,
    #[serde(default)]
    any_name: bool,
    #[serde(default)]
    pub prelude: bool,
    #[serde(default)]
    pub limits: LimitSettings,
    /// For the problem's own programs.
    #[serde(default)]
    pub program_limits: LimitSettings,
    #[serde(rename = "solver")]
    _solver: Option<IgnoredAny>,
    #[serde(rename = "generator")]
    _generator: Option<IgnoredAny>,
    #[serde(rename = "explainer")]
    _explainer: Option<IgnoredAny>,
    #[serde(rename = "validator")]
    _validator: Option<IgnoredAny>,
    #[serde(rename = "submit")]
    _submit: Option<IgnoredAny>,
    #[serde(rename = "provide")]
    _provide: Option<IgnoredAny>,
    #[serde(rename = "entry")]
    _entry: Option<IgnoredAny>,
    #[serde(rename = "forbid")]
    _forbid: Option<IgnoredAny>,
    #[serde(rename = "tests")]
    _tests: Option<IgnoredAny>,
    #[serde(rename = "layout")]
    _layout: Option<IgnoredAny>,
    #[serde(rename = "constraints")]
    _constraints: Option<IgnoredAny>,
    #[serde(default)]
    pub unchecked_constraints: Vec<String>,
    #[serde(default)]
    pub style: StyleSetting,
    pub max_consecutive_timeouts: Option<u32>,
    pub give_up_after: Option<u32>,
    #[serde(default)]
    pub checker: CheckerSetting,
    pub checker_full_score: Option<Points>,
    #[serde(default)]
    pub ignore_case: bool,
    pub mismatch_note: Option<String>,
    #[serde(default)]
    pub notes: Vec<String>,
    #[serde(default)]
    pub groups: Vec<GroupSettings>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LimitSettings {
    time: Option<TimeSpan>,
    memory: Option<ByteSize>,
    output: Option<ByteSize>,
    disk: Option<ByteSize>,
    processes: Option<u32>,
    open_files: Option<u32>,
}

impl LimitSettings {
    pub fn over(&self, defaults: Limits) -> Limits {
        Limits {
            cpu: self.time.map_or(defaults.cpu, |time| time.0),
            memory: self.memory.unwrap_or(defaults.memory),
            output: self.output.unwrap_or(defaults.output),
            disk: self.disk.unwrap_or(defaults.disk),
            tasks: self.processes.unwrap_or(defaults.tasks),
            open_files: self.open_files.unwrap_or(defaults.open_files),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CheckerSetting {
    #[default]
    Tokens,
    Lines,
    Exact,
    Float(f64),
    Unordered,
    UnorderedDeep,
    Testlib(IgnoredAny),
    Kattis(IgnoredAny),
    Interactive(IgnoredAny),
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StyleSetting {
    #[default]
    Auto,
    Function,
    Program,
}

impl StyleSetting {
    pub fn forced(self) -> Option<Style> {
        match self {
            Self::Auto => None,
            Self::Function => Some(Style::Function),
            Self::Program => Some(Style::Program),
        }
    }
}

/// One function, or a list of them.
fn signature(node: &Node) -> Result<Signature, Fault> {
    fn parse<T: FromStr<Err = Error>>(node: &Node) -> Result<T, Fault> {
        let text = node.text().map_err(|fault| fault.fix("put it in quotes, since YAML gives `: ` a meaning"))?;
        text.parse().map_err(|error| Fault { line: Some(node.line), error })
    }
    let Ok(entries) = node.list() else { return parse(node) };
    let functions = entries.iter().map(parse).collect::<Result<_, _>>()?;
    Signature::of_script(functions).map_err(|error| Fault { line: Some(node.line), error })
}

impl Manifest {
    pub fn parse(root: &Node) -> Result<Self, Fault> {
        check_format(root)?;
        let mut manifest = Self { signature: root.get("signature").map(signature).transpose()?, ..root.parse()? };
        let refuse = |key, cause: &str, fix: &str| Err(root.get(key).unwrap_or(root).fault(cause).fix(fix));
        if manifest.style == StyleSetting::Function && manifest.signature.is_none() {
            return refuse("style", "a function needs a signature", "add `signature:`, or remove `style:`");
        }
        match manifest.signature.as_mut().filter(|signature| !signature.is_script) {
            Some(signature) => signature.takes_any_name = manifest.any_name,
            None if manifest.any_name => return refuse("any_name", "it is for a single function", "remove the key"),
            None => {}
        }
        if manifest.max_consecutive_timeouts == Some(0) {
            return refuse("max_consecutive_timeouts", "0 would skip every case", "write 1 or more, or remove the key");
        }
        if manifest.give_up_after.is_some_and(|groups| !(1..=manifest.groups.len()).contains(&(groups as usize))) {
            let fix = "write a number from 1 to the number of `groups`, or remove the key";
            return refuse("give_up_after", "it is not a count of the declared groups", fix);
        }
        if manifest.limits.processes == Some(0) || manifest.limits.open_files.is_some_and(|files| files < 16) {
            return refuse("limits", "no program could start", "allow at least 1 process and 16 open files");
        }
        if matches!(manifest.checker, CheckerSetting::Float(tolerance) if !(tolerance >= 0.0 && tolerance.is_finite()))
        {
            return refuse("checker", "a tolerance is a number from 0 up", "write one like {float: 1e-6}");
        }
        let compares_words = matches!(manifest.checker, CheckerSetting::Tokens | CheckerSetting::Float(_));
        if manifest.ignore_case && (manifest.signature.is_some() || !compares_words) {
            let cause = "it is for a problem with no signature, whose checker is `tokens` or `float`";
            return refuse("ignore_case", cause, "remove the key");
        }
        match (&manifest.checker, &manifest.signature) {
            (CheckerSetting::Interactive(_), Some(_)) => {
                return refuse("checker", "an interactive problem has no function to call", "remove `signature:`");
            }
            (CheckerSetting::Unordered | CheckerSetting::UnorderedDeep, Some(signature))
                if !signature.functions.iter().any(|function| function.answer.present().is_array()) =>
            {
                return refuse("checker", "only an array can be in another order", "remove `checker:`");
            }
            _ if manifest.checker_full_score.as_ref().is_some_and(Points::is_zero) => {
                return refuse("checker_full_score", "no answer could earn anything", "write a number above 0");
            }
            _ => {}
        }
        let nodes = root.get("groups").map_or(Ok(&[][..]), Node::list)?;
        if let Some(extra) = nodes.get(MOST_GROUPS) {
            return Err(Fault { line: Some(extra.line), error: too_many_groups() });
        }
        for (group, node) in manifest.groups.iter_mut().zip(nodes) {
            group.read_match(node, root.get("tests").is_some())?;
        }
        for (index, (group, node)) in manifest.groups.iter().zip(nodes).enumerate() {
            if manifest.groups[..index].iter().any(|earlier| earlier.name == group.name) {
                return Err(node.fault(format!("the group `{}` is declared twice", group.name)).fix("rename one"));
            }
            let is_earlier = |name: &&String| manifest.groups[..index].iter().any(|earlier| earlier.name == **name);
            if let Some(unknown) = group.requires.iter().find(|name| !is_earlier(name)) {
                let fault =
                    node.fault(format!("the group `{}` requires `{unknown}`, which is not above it", group.name));
                return Err(fault.fix("name a group that is declared earlier"));
            }
        }
        Ok(manifest)
    }
}
