//! Reads a Kattis problem package, legacy or 2025-09, into an ordinary [`Problem`].
//!
//! Whatever we cannot honour is named: the package is refused if it could change a grade, and loads with a
//! warning if not.

mod data;
mod folder;
mod gaps;
mod languages;
mod legacy;
mod metadata;
mod plan;
mod programs;
mod scoring;
mod settings;
mod statement;
mod submissions;

use self::gaps::Gaps;
use self::metadata::Metadata;
use super::definition::Problem;
use super::grading::Grading;
use super::place::Place;
use super::verification::{Filing, VerifyRules};
use crate::files::Location;
use crate::files::yaml::YamlFile;
use crate::model::{ByteSize, Error, Limits, Result, Style};

/// What is read somewhere, or is only for the problem's authors.
const UNDERSTOOD: [&str; 14] = [
    "problem.yaml",
    "data",
    "submissions",
    "input_validators",
    "input_format_validators",
    "output_validator",
    "output_validators",
    "include",
    "graders",
    "README.md",
    "solution",
    "generators",
    "input_visualizer",
    "output_visualizer",
];

/// Our own problems all have `format`, and a package never does.
pub fn is_package(file: &Location) -> Result<bool> {
    let documents = YamlFile::read(file)?.documents;
    let has = |key| documents.first().is_some_and(|root| root.get(key).is_some());
    Ok(!has("format") && (file.sibling("data").is_folder() || has("problem_format_version")))
}

pub fn load(place: Place, file: Location) -> Result<Problem> {
    let (folder, mut gaps) = (&place.folder, Gaps::default());
    let metadata = Metadata::read(&file, &mut gaps)?;
    for child in folder.children()? {
        let name = child.name();
        match name.as_str() {
            "static_validator" => gaps.refuse("static_validator/"),
            known if UNDERSTOOD.contains(&known) || statement::FOLDERS.contains(&known) => {}
            _ => gaps.note(name + if child.is_folder() { "/" } else { "" }),
        }
    }
    let coursework = languages::coursework(&place, &metadata, &mut gaps)?;
    let checker = programs::checker(folder, &metadata, &mut gaps)?;
    let mut validators = programs::input_validators(folder, &metadata, &mut gaps)?;
    let data = data::read(&folder.join("data"), &metadata, &checker, &mut validators, &mut gaps)?;
    let is_custom = data.graded.iter().flat_map(|root| root.all()).any(|folder| folder.is_custom());
    let grader = if is_custom { programs::grader(folder, &metadata, &mut gaps)? } else { None };
    if !gaps.fatal.is_empty() {
        let list: String = gaps.fatal.iter().map(|what| format!("\n    {what}")).collect();
        return Err(Error::bad_input(format!(
            "the package has what is in error, or what this judge does not support:{list}"
        ))
        .at(folder)
        .fix("correct those, or remove them from a copy of the package if it can be graded without them"));
    }
    let unused = Vec::from_iter(gaps.unused).join(", ");
    let warning = (!unused.is_empty()).then(|| format!("{folder}: not supported, so not used: {unused}"));
    let statement_file = statement::file(folder);
    let statement = statement_file.as_ref().and_then(|file| statement::text(file, &metadata.constants).ok());
    // A case's files are in the scratch folder, and must not use up the submission's own room there.
    let given = data.cases.iter().filter_map(|(_, case)| case.invocation.as_ref());
    let given = given.map(|it| it.files.values().map(|bytes| bytes.len() as u64).sum()).max().unwrap_or(0);
    Ok(Problem {
        id: folder.name(),
        coursework,
        title: metadata.title.or_else(|| statement::title_in(statement.as_ref()?)).unwrap_or_else(|| folder.name()),
        statement,
        statement_file,
        stand_ins: statement::stand_ins(folder)?,
        signature: None,
        prelude: false,
        style: Some(Style::Program),
        limits: Limits { disk: ByteSize(metadata.limits.disk.0 + given), ..metadata.limits },
        has_time_allowance: false,
        timing: metadata.timing,
        max_consecutive_timeouts: None,
        give_up_after: None,
        groups: data.groups,
        grading: data.graded.map(|root| Grading { root, grader }),
        constants: metadata.constants,
        cases: Some(data.cases),
        checker,
        checking: data.checking,
        solver: None,
        generator: None,
        constraints: None,
        explainer: None,
        validators: validators.into_iter().map(|(_, validator)| validator).collect(),
        validates_before_grading: false,
        is_package: true,
        verify_rules: VerifyRules {
            filing: if metadata.is_legacy { Filing::Lenient } else { Filing::EveryFailure },
            accepts_partial_score: true,
            inputs_may_repeat: true,
            answers_are_opaque: true,
            may_hold_python_2: metadata.is_legacy,
            expectations: submissions::expectations(folder, metadata.is_legacy)?,
        },
        warnings: warning.into_iter().collect(),
        notes: Vec::new(),
        mismatch_doubt: None,
        counts_stderr: !metadata.is_legacy,
        place: Place { cases: folder.join("data"), ..place },
        file,
    })
}
