//! A package's problem.yaml.

use std::time::Duration;

use super::{Gaps, read_settings};
use crate::files::Location;
use crate::files::yaml::{Fault, Node};
use crate::model::{ByteSize, Limits, Result};
use crate::problem::Timing;

const KEYS: [&str; 20] = [
    "problem_format_version",
    "type",
    "name",
    "limits",
    "validation",
    "validator_flags",
    "grading",
    "scoring",
    // The rest have no bearing on grading. A submission may always write in its scratch folder.
    "allow_file_writing",
    "uuid",
    "version",
    "author",
    "credits",
    "source",
    "source_url",
    "license",
    "rights_owner",
    "embargo_until",
    "keywords",
    "languages",
];
const LIMIT_KEYS: [&str; 10] = [
    "time_limit",
    "time_resolution",
    "time_multiplier",
    "time_multipliers",
    "time_safety_margin",
    "memory",
    "output",
    "validation_time",
    "validation_memory",
    "validation_output",
];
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

/// The items of a list, or the words of a text.
pub fn words(node: Option<&Node>) -> Result<Vec<String>, Fault> {
    match node.map(|node| (node, node.text())) {
        None => Ok(Vec::new()),
        Some((_, Ok(text))) => Ok(text.split_whitespace().map(Into::into).collect()),
        Some((node, Err(_))) => node.parse(),
    }
}

fn positive(map: Option<&Node>, key: &str) -> Result<Option<f64>, Fault> {
    let Some(node) = map.and_then(|map| map.get(key)) else { return Ok(None) };
    let number = Some(node.parse()?).filter(|number: &f64| (0.001..=86_400.0).contains(number));
    number.map(Some).ok_or_else(|| node.is_not("a number from 0.001 to 86400"))
}

impl Metadata {
    pub fn read(file: &Location, gaps: &mut Gaps) -> Result<Self> {
        // DOMjudge and its tools keep the limit in a file of its own.
        let beside = file.sibling(".timelimit");
        let fixed = beside.exists().then(|| beside.read()).transpose()?.map(|bytes| {
            let seconds = String::from_utf8_lossy(&bytes).trim().parse().ok();
            seconds.filter(|seconds| (0.001..=86_400.0).contains(seconds)).ok_or_else(|| {
                crate::model::Error::bad_input("this is not a time limit").at(&beside).fix("write seconds, such as 2.5")
            })
        });
        Self::parse(&read_settings(file)?, fixed.transpose()?, gaps).map_err(|fault| fault.in_file(file))
    }

    fn parse(root: &Node, fixed_time: Option<f64>, gaps: &mut Gaps) -> Result<Self, Fault> {
        let version = root.get("problem_format_version").map_or(Ok("legacy"), Node::text)?;
        let is_legacy = version.starts_with("legacy");
        if !["legacy", "legacy-icpc", "2023-07", "2025-09"].contains(&version.trim_end_matches("-draft")) {
            gaps.refuse(format!("problem_format_version {version}"));
        }
        gaps.note_keys(root, &KEYS, "problem.yaml");
        if words(root.get("languages"))?.iter().any(|language| language != "all") {
            gaps.note("`languages` in problem.yaml (every language may be submitted)");
        }
        let (kinds, validation) = (words(root.get("type"))?, words(root.get("validation"))?);
        for kind in kinds.iter().filter(|kind| !["pass-fail", "scoring", "interactive"].contains(&kind.as_str())) {
            gaps.refuse(format!("the problem type {kind}"));
        }
        for word in validation.iter().filter(|w| !["default", "custom", "score", "interactive"].contains(&w.as_str())) {
            gaps.refuse(format!("`validation: {word}`"));
        }
        for grading in ["grading", "scoring"].iter().filter_map(|key| root.get(key)) {
            gaps.note_keys(grading, &["objective"], "problem.yaml");
            if grading.get("objective").map(Node::text).transpose()? == Some("min") {
                gaps.refuse("`objective: min`, by which a lower score is better");
            }
        }
        let says = |word: &str| kinds.iter().chain(&validation).any(|said| said == word);
        let name = root
            .get("name")
            .map(|name| name.get("en").or(name.entries().ok().and_then(|all| Some(&all.first()?.1))).unwrap_or(name));

        let given = root.get("limits");
        given.inspect(|limits| gaps.note_keys(limits, &LIMIT_KEYS, "problem.yaml"));
        let multipliers = given.and_then(|limits| limits.get("time_multipliers"));
        multipliers.inspect(|node| gaps.note_keys(node, &["ac_to_time_limit", "time_limit_to_tle"], "problem.yaml"));
        let size = |key, usual| Ok::<_, Fault>(ByteSize((positive(given, key)?.unwrap_or(usual) * 1_048_576.0) as u64));
        let time = positive(given, "time_limit")?.or(fixed_time);
        let (multiplier, margin) = if is_legacy { (5.0, 2.0) } else { (2.0, 1.5) };
        Ok(Self {
            is_legacy,
            title: name.map(Node::parse).transpose()?,
            is_scoring: says("scoring"),
            is_interactive: says("interactive"),
            wants_checker: (is_legacy || !validation.is_empty()).then(|| says("custom")),
            checker_gives_score: says("score"),
            checker_arguments: words(root.get("validator_flags"))?,
            limits: Limits {
                cpu: Duration::from_secs_f64(time.unwrap_or(TIME_TO_MEASURE)),
                memory: size("memory", 2048.0)?,
                output: size("output", 8.0)?,
                ..Limits::default()
            },
            program_limits: Limits {
                cpu: Duration::from_secs_f64(positive(given, "validation_time")?.unwrap_or(60.0)),
                memory: size("validation_memory", 2048.0)?,
                output: size("validation_output", 8.0)?,
                ..Limits::COMPILE
            },
            timing: Timing {
                is_derived: time.is_none(),
                multiplier: positive(multipliers, "ac_to_time_limit")?
                    .or(positive(given, "time_multiplier")?)
                    .unwrap_or(multiplier),
                margin: positive(multipliers, "time_limit_to_tle")?
                    .or(positive(given, "time_safety_margin")?)
                    .unwrap_or(margin),
                resolution: Duration::from_secs_f64(positive(given, "time_resolution")?.unwrap_or(1.0)),
            },
        })
    }
}
