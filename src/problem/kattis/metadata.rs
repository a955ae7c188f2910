//! A package's problem.yaml.

use std::time::Duration;

use serde::Deserialize;

use super::gaps::Gaps;
use super::settings::{self, OtherKeys, Setting, is_not, words};
use crate::files::Location;
use crate::model::{ByteSize, Error, Limits, Result};
use crate::problem::verification::Timing;

/// These have no bearing on grading. A submission may always write in its scratch folder.
const HARMLESS: &str =
    "allow_file_writing uuid version author credits source source_url license rights_owner embargo_until keywords";

#[derive(Default, Deserialize)]
struct Written {
    problem_format_version: Option<String>,
    r#type: Option<Setting>,
    name: Option<Setting>,
    limits: Option<WrittenLimits>,
    validation: Option<Setting>,
    validator_flags: Option<Setting>,
    grading: Option<Grading>,
    scoring: Option<Grading>,
    languages: Option<Setting>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Deserialize)]
struct Grading {
    objective: Option<String>,
    #[serde(flatten)]
    others: OtherKeys,
}

/// Numbers are read as text, so that quotes around one do not matter.
#[derive(Default, Deserialize)]
struct WrittenLimits {
    time_limit: Option<String>,
    time_resolution: Option<String>,
    time_multiplier: Option<String>,
    time_multipliers: Option<Multipliers>,
    time_safety_margin: Option<String>,
    memory: Option<String>,
    output: Option<String>,
    validation_time: Option<String>,
    validation_memory: Option<String>,
    validation_output: Option<String>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Default, Deserialize)]
struct Multipliers {
    ac_to_time_limit: Option<String>,
    time_limit_to_tle: Option<String>,
    #[serde(flatten)]
    others: OtherKeys,
}

/// What accepted submissions get while the limit is being derived from them.
const TIME_TO_MEASURE: f64 = 60.0;

pub struct Metadata {
    pub is_legacy: bool,
    pub title: Option<String>,
    pub is_scoring: bool,
    pub is_interactive: bool,
    /// What a legacy package's `validation` says; a newer one just has a checker or not.
    pub wants_checker: Option<bool>,
    pub checker_gives_score: bool,
    pub checker_arguments: Vec<String>,
    pub limits: Limits,
    pub program_limits: Limits,
    pub timing: Timing,
}

fn positive(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number| (0.001..=86_400.0).contains(number))
}

/// DOMjudge and its tools keep the limit in a file of its own.
fn time_limit_file(file: &Location) -> Result<Option<f64>> {
    let unusable = || Error::bad_input("this is not a time limit").at(file).fix("write seconds, such as 2.5");
    file.exists().then(|| positive(&String::from_utf8_lossy(&file.read()?)).ok_or_else(unusable)).transpose()
}

impl Metadata {
    pub fn read(file: &Location, gaps: &mut Gaps) -> Result<Self> {
        let root: Written = settings::read(file)?;
        let version = root.problem_format_version.as_deref().unwrap_or("legacy");
        let is_legacy = version.starts_with("legacy");
        if !["legacy", "legacy-icpc", "2023-07", "2025-09"].contains(&version.trim_end_matches("-draft")) {
            gaps.refuse(format!("problem_format_version {version}"));
        }
        gaps.note_keys(&root.others, HARMLESS, "problem.yaml");
        if words(root.languages.as_ref()).iter().any(|language| language != "all") {
            gaps.note("`languages` in problem.yaml (every language may be submitted)");
        }
        let (kinds, validation) = (words(root.r#type.as_ref()), words(root.validation.as_ref()));
        for kind in kinds.iter().filter(|kind| !["pass-fail", "scoring", "interactive"].contains(&kind.as_str())) {
            gaps.refuse(format!("the problem type {kind}"));
        }
        for word in validation.iter().filter(|w| !["default", "custom", "score", "interactive"].contains(&w.as_str())) {
            gaps.refuse(format!("`validation: {word}`"));
        }
        for grading in root.grading.iter().chain(&root.scoring) {
            gaps.note_keys(&grading.others, "", "problem.yaml");
            if grading.objective.as_deref() == Some("min") {
                gaps.refuse("`objective: min`, by which a lower score is better");
            }
        }
        let says = |word: &str| kinds.iter().chain(&validation).any(|said| said == word);
        let name = match &root.name {
            Some(map @ Setting::Map(names)) => map.get("en").or(names.first().map(|(_, name)| name)),
            other => other.as_ref(),
        };

        let given = root.limits.unwrap_or_default();
        let factors = given.time_multipliers.unwrap_or_default();
        [&given.others, &factors.others].iter().for_each(|keys| gaps.note_keys(keys, "", "problem.yaml"));
        let number = |key: &str, text: Option<String>, usual: f64| match text {
            Some(text) => positive(&text).ok_or_else(|| is_not("a number from 0.001 to 86400", key, &text, file)),
            None => Ok(usual),
        };
        let seconds = |key, text, usual| number(key, text, usual).map(Duration::from_secs_f64);
        let size = |key, text, usual| number(key, text, usual).map(|mib| ByteSize((mib * 1_048_576.0) as u64));
        let fixed_time = time_limit_file(&file.sibling(".timelimit"))?;
        let (multiplier, margin) = if is_legacy { (5.0, 2.0) } else { (2.0, 1.5) };
        let multiplier = number("time_multiplier", given.time_multiplier, multiplier)?;
        let margin = number("time_safety_margin", given.time_safety_margin, margin)?;
        Ok(Self {
            is_legacy,
            title: if let Some(Setting::Text(name)) = name { Some(name.clone()) } else { None },
            is_scoring: says("scoring"),
            is_interactive: says("interactive"),
            wants_checker: (is_legacy || !validation.is_empty()).then(|| says("custom")),
            checker_gives_score: says("score"),
            checker_arguments: words(root.validator_flags.as_ref()),
            timing: Timing {
                is_derived: given.time_limit.is_none() && fixed_time.is_none(),
                multiplier: number("ac_to_time_limit", factors.ac_to_time_limit, multiplier)?,
                margin: number("time_limit_to_tle", factors.time_limit_to_tle, margin)?,
                resolution: seconds("time_resolution", given.time_resolution, 1.0)?,
            },
            limits: Limits {
                cpu: seconds("time_limit", given.time_limit, fixed_time.unwrap_or(TIME_TO_MEASURE))?,
                memory: size("memory", given.memory, 2048.0)?,
                output: size("output", given.output, 8.0)?,
                ..Limits::default()
            },
            program_limits: Limits {
                cpu: seconds("validation_time", given.validation_time, 60.0)?,
                memory: size("validation_memory", given.validation_memory, 2048.0)?,
                output: size("validation_output", given.validation_output, 8.0)?,
                ..Limits::COMPILE
            },
        })
    }
}
