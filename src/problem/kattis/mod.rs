//! Reads a Kattis problem package, legacy or 2025-09, into an ordinary [`Problem`].
//!
//! Whatever we cannot honour is named: the package is refused if it could change a grade, and loads with a
//! warning if not.

mod data;
mod folder;
mod gaps;
mod metadata;
mod programs;
mod scoring;
mod settings;

use self::gaps::Gaps;
use self::metadata::Metadata;
use super::definition::Problem;
use super::place::Place;
use super::verification::{Filing, VerifyRules};
use crate::files::Location;
use crate::files::encoding::decode_any;
use crate::files::yaml::YamlFile;
use crate::model::{Error, Result, Style};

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
            "include" => gaps.refuse("include/, the files added to each submission"),
            "static_validator" => gaps.refuse("static_validator/"),
            known if UNDERSTOOD.contains(&known) || STATEMENTS.contains(&known) => {}
            _ => gaps.note(name + if child.is_folder() { "/" } else { "" }),
        }
    }
    if folder.join("submissions/submissions.yaml").exists() {
        gaps.note("submissions/submissions.yaml");
    }
    let checker = programs::checker(folder, &metadata, &mut gaps)?;
    let mut validators = programs::input_validators(folder, &metadata, &mut gaps)?;
    let data = data::read(&folder.join("data"), &metadata, &checker, &mut validators, &mut gaps)?;
    if !gaps.fatal.is_empty() {
        let list: String = gaps.fatal.iter().map(|what| format!("\n    {what}")).collect();
        return Err(Error::bad_input(format!("the package needs what this judge does not support:{list}"))
            .at(folder)
            .fix("remove those from a copy of the package, if it can be graded without them"));
    }
    let unused = Vec::from_iter(gaps.unused).join(", ");
    let warning = (!unused.is_empty()).then(|| format!("{folder}: not supported, so not used: {unused}"));
    let statement = statement(folder);
    Ok(Problem {
        id: folder.name(),
        coursework: Default::default(),
        title: metadata.title.or_else(|| title_in_statement(statement.as_ref()?)).unwrap_or_else(|| folder.name()),
        statement,
        signature: None,
        prelude: false,
        style: Some(Style::Program),
        limits: metadata.limits,
        has_time_allowance: false,
        timing: metadata.timing,
        max_consecutive_timeouts: None,
        give_up_after: None,
        groups: data.groups,
        cases: Some(data.cases),
        checker,
        checking: data.checking,
        solver: None,
        generator: None,
        constraints: None,
        explainer: None,
        validators: validators.into_iter().map(|(_, validator)| validator).collect(),
        validates_before_grading: false,
        verify_rules: VerifyRules {
            filing: if metadata.is_legacy { Filing::Lenient } else { Filing::EveryFailure },
            accepts_partial_score: true,
            inputs_may_repeat: true,
            answers_are_opaque: true,
            may_hold_python_2: metadata.is_legacy,
        },
        warnings: warning.into_iter().collect(),
        notes: Vec::new(),
        mismatch_doubt: None,
        place: Place { cases: folder.join("data"), ..place },
        file,
    })
}

/// The source of the statement, in English if there is one, and any sample dialogues.
fn statement(folder: &Location) -> Option<String> {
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

fn title_in_statement(text: &str) -> Option<String> {
    let plain = text.split_once("plainproblemname:").and_then(|(_, rest)| rest.lines().next());
    let typeset = || text.split_once("\\problemname{")?.1.lines().next()?.rsplit_once('}').map(|(name, _)| name);
    plain.or_else(typeset).map(|name| name.trim().to_owned())
}
