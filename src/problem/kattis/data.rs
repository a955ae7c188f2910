//! Lists the cases of a package's `data` folder.

use std::path::Path;

use super::folder::{Folder, Kind, Reading, Settings};
use super::gaps::Gaps;
use super::metadata::Metadata;
use super::scoring;
use super::settings::{Setting, words};
use crate::check::KattisFlags;
use crate::files::Location;
use crate::files::yaml::parse_bool;
use crate::model::{Error, Files, Points, Result};
use crate::problem::case::{AnswerSource, InputSource, ListedCase};
use crate::problem::checker::{Checker, CheckerSettings};
use crate::problem::grading::GradedFolder;
use crate::problem::group::GroupSettings;
use crate::problem::invocation::Invocation;
use crate::problem::listing::name_below;
use crate::problem::program::InputValidator;

const FLAG: Kind<bool> = ("true or false", parse_bool);

pub struct Data {
    pub groups: Vec<GroupSettings>,
    pub cases: Vec<(String, ListedCase)>,
    pub checking: CheckerSettings,
    pub graded: Option<GradedFolder>,
}

/// Arguments are for all validators, or for those that are named, with or without the file's extension.
fn arguments_of(validator: &str, given: &Setting) -> Vec<String> {
    let names = [validator, Path::new(validator).file_stem().and_then(|stem| stem.to_str()).unwrap_or(validator)];
    words(match (given, given.get("name")) {
        (_, Some(Setting::Text(name))) => Some(given).filter(|_| names.contains(&name.as_str())),
        (Setting::Map(_), _) => names.iter().find_map(|name| given.get(name)),
        _ => Some(given),
    })
}

fn checker_arguments(settings: &Settings, metadata: &Metadata) -> Vec<String> {
    [metadata.checker_arguments.clone(), words(settings.inherited(|it| &it.output_validator_args))].concat()
}

/// The newer format forbids what the older one settles by the last word.
fn check_flags(arguments: &[String], is_legacy: bool) -> Result<(), String> {
    let times = |flags: [&str; 2]| arguments.iter().filter(|word| flags.contains(&word.as_str())).count();
    let kinds = ["float_absolute_tolerance", "float_relative_tolerance"];
    if !is_legacy && kinds.into_iter().any(|kind| times([kind, "float_tolerance"]) > 1) {
        return Err("a tolerance is given more than once".into());
    }
    KattisFlags::parse(arguments).map(drop)
}

/// The case's `args`, and what its `.files` folder holds.
fn invocation(settings: &Settings, folder: &Location) -> Result<Invocation> {
    let read = |file: &Location| Ok((file.below(folder).to_owned(), file.read()?.into()));
    let files = folder.files_below()?.iter().map(read).collect::<Result<Files>>()?;
    Ok(Invocation { args: words(settings.inherited(|it| &it.args)), files, ..Invocation::default() })
}

/// Each of the named `validators` gets its arguments for each case.
pub fn read(
    location: &Location,
    metadata: &Metadata,
    checker: &Checker,
    validators: &mut [(String, InputValidator)],
    gaps: &mut Gaps,
) -> Result<Data> {
    let how = Reading { constants: &metadata.constants, has_strict_names: !metadata.is_legacy };
    let root = Folder::read(location, String::new(), &Settings::default(), &how, gaps)?;
    let secret = root.folders.iter().find(|folder| folder.name == "secret").unwrap_or(&root);
    let arguments = checker_arguments(&secret.settings, metadata);
    let checking = CheckerSettings { arguments, full_score: Some(Points::default()), ..Default::default() };
    let mut data = Data { groups: Vec::new(), cases: Vec::new(), checking, graded: None };
    if root.all_inputs().is_empty() {
        return Ok(data);
    }
    let plans;
    (plans, data.graded) = scoring::plan(&root, metadata, gaps)?;
    for mut plan in plans {
        let (mut inputs, mut has_feedback) = (plan.inputs, false);
        inputs.sort_by_cached_key(|(_, input)| name_below(location, input));
        for (folder, input) in inputs {
            let (name, beside) =
                (name_below(location, input), |ending| input.sibling(format!("{}.{ending}", input.stem())));
            let place = format!("{input}: case {name}");
            if !beside("ans").exists() {
                return Err(Error::bad_input("it has no answer").at(place).fix("put a .ans file beside it"));
            }
            let settings = folder.settings.with(beside("yaml"), &Default::default(), gaps)?;
            // A group is shown whole or not at all.
            let feedback = settings.parsed(("full_feedback", |it| it.full_feedback.as_deref()), FLAG)?;
            let is_shown = feedback.unwrap_or(name.starts_with("sample"));
            (has_feedback, plan.group.hidden) = (has_feedback || is_shown, plan.group.hidden || !is_shown);
            let arguments = checker_arguments(&settings, metadata);
            if let (Checker::KattisDefault, Err(cause)) = (checker, check_flags(&arguments, metadata.is_legacy)) {
                return Err(Error::bad_input(cause).at(place).fix("correct the output validator's flags"));
            }
            let (invocation, given) =
                (invocation(&settings, &beside("files"))?, settings.inherited(|it| &it.input_validator_args));
            for (file, validator) in &mut *validators {
                let own = given.map(|given| arguments_of(file, given)).unwrap_or_default();
                validator.arguments.insert(name.clone(), [own, invocation.args.clone()].concat());
                validator.files.insert(name.clone(), invocation.files.clone());
            }
            let invocation = (!invocation.args.is_empty() || !invocation.files.is_empty()).then(|| invocation.into());
            let (full_score, scores) = (Some(plan.full_score.clone()), plan.scores.clone());
            let checking = CheckerSettings { arguments, full_score, scores };
            let origin = input.to_string();
            let (input, expected) = (InputSource::File(input.clone()), AnswerSource::File(beside("ans")));
            data.cases.push((
                plan.group.name.clone(),
                ListedCase { name, group: 0, origin, input, expected, checking, invocation },
            ));
        }
        if has_feedback && plan.group.hidden {
            gaps.note(format!("`full_feedback` for only some of data/{}, all of which is hidden", plan.group.name));
        }
        data.groups.push(plan.group);
    }
    Ok(data)
}
