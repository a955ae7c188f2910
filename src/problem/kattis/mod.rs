//! Reads a Kattis problem package, legacy or 2025-09, as it is.
//!
//! Whatever we cannot honour is named: the package is refused if it could change a grade, and loads with a
//! warning if not.

mod data;
mod metadata;
mod programs;
mod scoring;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use self::data::ValidatorArguments;
use self::metadata::Metadata;
use super::case::ListedCase;
use super::{Place, Problem};
use crate::check::CheckerSettings;
use crate::files::Location;
use crate::files::encoding::decode_any;
use crate::files::yaml::{Node, YamlFile};
use crate::model::{Error, Input, Result, Style, Validity};
use crate::role::{RoleProgram, Workshop};

const STATEMENTS: [&str; 2] = ["statement", "problem_statement"];
/// What is read somewhere, or is no part of the format's rules.
const UNDERSTOOD: [&str; 8] = [
    "problem.yaml",
    "data",
    "submissions",
    "input_validators",
    "input_format_validators",
    "output_validator",
    "output_validators",
    "README.md",
];

pub struct Package {
    /// Whether submissions are filed by the looser rules that came before 2025-09.
    pub is_legacy: bool,
    /// Each with the name of its group.
    pub(super) cases: Vec<(String, ListedCase)>,
    /// For cases from elsewhere.
    pub(super) checking: CheckerSettings,
    pub warnings: Vec<String>,
    validators: Vec<(String, RoleProgram)>,
    validator_arguments: HashMap<String, ValidatorArguments>,
}

/// What a package holds that we do not support.
#[derive(Default)]
struct Gaps {
    fatal: BTreeSet<String>,
    unused: BTreeSet<String>,
}

impl Gaps {
    fn refuse(&mut self, what: impl Into<String>) {
        self.fatal.insert(what.into());
    }

    fn note(&mut self, what: impl Into<String>) {
        self.unused.insert(what.into());
    }

    fn note_keys(&mut self, node: &Node, known: &[&str], file: &str) {
        let keys = node.entries().unwrap_or_default().iter().filter_map(|(key, _)| key.text().ok());
        keys.filter(|key| !known.contains(key)).for_each(|key| self.note(format!("`{key}` in {file}")));
    }
}

/// A settings file may be absent, or hold nothing but comments.
fn read_settings(file: &Location) -> Result<Node> {
    let documents = if file.exists() { YamlFile::read(file)?.documents } else { Vec::new() };
    let root = documents.into_iter().find(|root| !root.is_blank());
    let root =
        root.unwrap_or(Node { line: 1, column: 0, is_folded: false, kind: crate::files::yaml::Kind::Map([].into()) });
    root.entries().map_err(|fault| fault.in_file(file))?;
    Ok(root)
}

/// Our own problems all have `format`, and a package never does.
pub fn is_package(file: &Location) -> Result<bool> {
    let root = read_settings(file)?;
    Ok(root.get("format").is_none()
        && (file.sibling("data").is_folder() || root.get("problem_format_version").is_some()))
}

pub fn load(place: Place, file: Location) -> Result<Problem> {
    let (folder, mut gaps) = (&place.folder, Gaps::default());
    let metadata = Metadata::read(&file, &mut gaps)?;
    let workshop = Arc::new(Workshop::new(place.languages()));
    for child in folder.children()? {
        let name = child.name();
        match name.as_str() {
            "include" => gaps.refuse("include/, the files added to each submission"),
            "static_validator" => gaps.refuse("static_validator/"),
            known if UNDERSTOOD.contains(&known) || STATEMENTS.contains(&known) => {}
            _ => gaps.note(name + if child.is_folder() { "/" } else { "" }),
        }
    }
    if folder.join("submissions/submissions.yaml").exists() {
        gaps.note("submissions/submissions.yaml");
    }
    let checker = programs::checker(folder, &metadata, &workshop, &mut gaps)?;
    let validators = programs::input_validators(folder, &metadata, &workshop, &mut gaps)?;
    let data = data::read(&folder.join("data"), &metadata, &checker, &mut gaps)?;
    if !gaps.fatal.is_empty() {
        let list: String = gaps.fatal.iter().map(|what| format!("\n    {what}")).collect();
        return Err(Error::bad_input(format!("the package needs what this judge does not support:{list}"))
            .at(folder)
            .fix("remove those from a copy of the package, if it can be graded without them"));
    }
    let unused = Vec::from_iter(gaps.unused).join(", ");
    let warning = (!unused.is_empty()).then(|| format!("{folder}: not supported, so not used: {unused}"));
    let package = Package {
        is_legacy: metadata.is_legacy,
        cases: data.cases,
        checking: data.checking,
        warnings: warning.into_iter().collect(),
        validators,
        validator_arguments: data.validator_arguments,
    };
    Ok(Problem {
        id: folder.name(),
        title: metadata.title.or_else(|| title_in_statement(folder)).unwrap_or_else(|| folder.name()),
        signature: None,
        style: Some(Style::Program),
        limits: metadata.limits,
        timing: metadata.timing,
        checker,
        max_consecutive_timeouts: None,
        solver: None,
        generator: None,
        validator: None,
        explainer: None,
        illustrator: None,
        shrinker: None,
        package: Some(package),
        workshop,
        groups: data.groups,
        place: Place { cases: folder.join("data"), ..place },
        file,
    })
}

/// The source of the statement, in English if there is one, and any sample dialogues.
pub fn statement(folder: &Location) -> Option<String> {
    let mut files: Vec<_> =
        STATEMENTS.iter().flat_map(|name| folder.join(name).children().unwrap_or_default()).collect();
    files
        .retain(|file| file.name().starts_with("problem.") && [".md", ".tex"].iter().any(|e| file.name().ends_with(e)));
    let file = files.iter().min_by_key(|file| !matches!(file.stem().as_str(), "problem" | "problem.en"))?;
    let mut text = decode_any(&file.read().ok()?);
    for sample in folder.join("data/sample").children().unwrap_or_default() {
        if let Some(bytes) = sample.name().ends_with(".interaction").then(|| sample.read().ok()).flatten() {
            text += &format!("\nSample interaction {}\n{}", sample.stem(), decode_any(&bytes));
        }
    }
    Some(text)
}

fn title_in_statement(folder: &Location) -> Option<String> {
    let text = statement(folder)?;
    let plain = text.split_once("plainproblemname:").and_then(|(_, rest)| rest.lines().next());
    let typeset = || text.split_once("\\problemname{")?.1.lines().next()?.rsplit_once('}').map(|(name, _)| name);
    plain.or_else(typeset).map(|name| name.trim().to_owned())
}

impl Package {
    pub fn has_validator(&self) -> bool {
        !self.validators.is_empty()
    }

    /// Asks every input validator, with the arguments of the case of this name.
    pub fn validate(&self, case: &str, input: &Input) -> Result<()> {
        let stdin = input.to_stdin(None);
        self.validators.iter().try_for_each(|(name, validator)| {
            let arguments = self.validator_arguments.get(case).map_or(&[][..], |arguments| arguments.of(name));
            validator.verdict_on(&stdin, arguments, &[42]).and_then(Validity::into_result)
        })
    }
}
