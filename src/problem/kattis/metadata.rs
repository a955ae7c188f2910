//! A package's problem.yaml.

use std::time::Duration;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::folder::{self, Settings};
use super::gaps::Gaps;
use super::settings::{self, OtherKeys, Setting, is_not, words};
use crate::files::Location;
use crate::files::yaml::YamlFile;
use crate::model::{ByteSize, Error, Limits, Result, TimeSpan};
use crate::problem::constants::Constants;
use crate::problem::verification::Timing;

/// These have no bearing on grading. A submission may always write in its scratch folder.
const HARMLESS: &str =
    "allow_file_writing uuid version author credits source source_url license rights_owner embargo_until keywords";
/// An unknown key that is like one of these was meant to bear on grading.
const GRADING_KEYS: &str = "problem_format_version type limits validation validator_flags grading scoring languages \
    constants time_limit memory_limit memory output output_validator_args output_validator_flags";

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
    #[serde(rename = "constants")]
    _constants: Option<IgnoredAny>,
    #[serde(flatten)]
    others: OtherKeys,
}

#[derive(Default, Deserialize)]
struct Grading {
    objective: Option<String>,
    accept_score: Option<String>,
    reject_score: Option<String>,
    range: Option<String>,
    on_reject: Option<String>,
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
    code: Option<String>,
    compilation_time: Option<String>,
    compilation_memory: Option<String>,
    validation_passes: Option<String>,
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
    pub passes: u32,
    pub constants: Constants,
    /// Kattis's codes.
    pub languages: Vec<String>,
    pub most_code: Option<ByteSize>,
    /// The settings of groups that the oldest packages keep here.
    pub grading: Settings,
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

impl Grading {
    fn into_settings(self, file: &Location, gaps: &mut Gaps) -> Result<Settings> {
        gaps.refuse_keys(self.others.keys(), "show_test_data_groups", "`grading`");
        if let Some(objective) = self.objective.filter(|objective| objective != "max") {
            gaps.refuse(format!("`objective: {objective}`, since a higher score is always better here"));
        }
        let on_reject = match self.on_reject.as_deref() {
            Some("first_error") => Some("break".into()),
            Some("grade") => Some("continue".into()),
            Some("worst_error") | None => None,
            Some(other) => return Err(is_not("first_error, worst_error or grade", "on_reject", other, file)),
        };
        let Self { accept_score, reject_score, range, .. } = self;
        Ok(Settings::of(file, folder::Written { accept_score, reject_score, range, on_reject, ..Default::default() }))
    }
}

/// Other tools keep keys of their own in problem.yaml.
fn sort_unknown_keys(keys: &OtherKeys, gaps: &mut Gaps) {
    for key in keys.keys().filter(|key| HARMLESS.split(' ').all(|known| known != *key)) {
        let is_like = |known: &str| strsim::damerau_levenshtein(known, &key.to_lowercase()) <= known.len() / 4;
        match key.len() < 100 && GRADING_KEYS.split_whitespace().any(is_like) {
            true => gaps.refuse_keys([key], "", "problem.yaml"),
            false => gaps.note(format!("`{key}` in problem.yaml")),
        }
    }
}

impl Metadata {
    pub fn read(file: &Location, gaps: &mut Gaps) -> Result<Self> {
        let root: Written = settings::read(file, &Constants::default())?;
        let constants = Constants::parse(YamlFile::read(file)?.documents.first().and_then(|it| it.get("constants")));
        let version = root.problem_format_version.as_deref().unwrap_or("legacy");
        let is_legacy = version.starts_with("legacy");
        if !["legacy", "legacy-icpc", "2023-07", "2025-09"].contains(&version.trim_end_matches("-draft")) {
            gaps.refuse(format!("problem_format_version {version}"));
        }
        sort_unknown_keys(&root.others, gaps);
        let (kinds, validation) = (words(root.r#type.as_ref()), words(root.validation.as_ref()));
        for kind in
            kinds.iter().filter(|kind| !["pass-fail", "scoring", "interactive", "multi-pass"].contains(&kind.as_str()))
        {
            gaps.refuse(format!("the problem type {kind}"));
        }
        for word in validation
            .iter()
            .filter(|w| !["default", "custom", "score", "interactive", "multi-pass"].contains(&w.as_str()))
        {
            gaps.refuse(format!("`validation: {word}`"));
        }
        let says = |word: &str| kinds.iter().chain(&validation).any(|said| said == word);
        if says("pass-fail") && says("scoring") {
            gaps.refuse("both of the types pass-fail and scoring");
        }
        let grading = root.grading.or(root.scoring).unwrap_or_default().into_settings(file, gaps)?;
        if ["accept_score", "reject_score", "range"].iter().any(|key| grading.has_own(key)) && !says("scoring") {
            gaps.refuse("scores under `grading`, in a problem whose type is not scoring");
        }
        let name = match &root.name {
            Some(map @ Setting::Map(names)) => map.get("en").or(names.first().map(|(_, name)| name)),
            other => other.as_ref(),
        };

        let given = root.limits.unwrap_or_default();
        let factors = given.time_multipliers.unwrap_or_default();
        [&given.others, &factors.others].iter().for_each(|keys| gaps.refuse_keys(keys.keys(), "", "`limits`"));
        let number = |key: &str, text: Option<String>, usual: f64| match text {
            Some(text) => positive(&text).ok_or_else(|| is_not("a number from 0.001 to 86400", key, &text, file)),
            None => Ok(usual),
        };
        let seconds = |key, text, usual| number(key, text, usual).map(Duration::from_secs_f64);
        let size = |key, text, usual| number(key, text, usual).map(|mib| ByteSize((mib * 1_048_576.0) as u64));
        let compiler = Limits::COMPILE;
        if seconds("compilation_time", given.compilation_time, 1.0)? > compiler.cpu
            || size("compilation_memory", given.compilation_memory, 1.0)? > compiler.memory
        {
            gaps.refuse(format!("more than {} or {} for compiling", TimeSpan(compiler.cpu), compiler.memory));
        }
        let passes = given.validation_passes.map_or(Ok(2), |text| {
            let passes = text.trim().parse().ok().filter(|passes| (2..=10_000).contains(passes));
            passes.ok_or_else(|| is_not("a whole number from 2 to 10000", "validation_passes", &text, file))
        })?;
        let most_code = given.code.map(|text| number("code", Some(text), 0.0)).transpose()?;
        let fixed_time = time_limit_file(&file.sibling(".timelimit"))?;
        let (multiplier, margin) = if is_legacy { (5.0, 2.0) } else { (2.0, 1.5) };
        let multiplier = number("time_multiplier", given.time_multiplier, multiplier)?;
        let margin = number("time_safety_margin", given.time_safety_margin, margin)?;
        Ok(Self {
            is_legacy,
            title: if let Some(Setting::Text(name)) = name { Some(name.clone()) } else { None },
            is_scoring: says("scoring"),
            is_interactive: says("interactive"),
            passes: if says("multi-pass") { passes } else { 1 },
            constants: constants.map_err(|fault| fault.in_file(file))?,
            languages: words(root.languages.as_ref()),
            most_code: most_code.map(|kib| ByteSize((kib * 1024.0) as u64)),
            grading,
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
