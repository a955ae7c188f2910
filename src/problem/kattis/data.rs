//! Lists the cases of a package's `data` folder.

use std::path::Path;

use super::folder::{Folder, Settings};
use super::gaps::Gaps;
use super::metadata::Metadata;
use super::scoring;
use super::settings::{Setting, words};
use crate::check::KattisFlags;
use crate::files::Location;
use crate::model::{Error, Points, Result};
use crate::problem::case::{AnswerSource, InputSource, ListedCase};
use crate::problem::checker::{Checker, CheckerSettings};
use crate::problem::group::GroupSettings;
use crate::problem::listing::name_below;
use crate::problem::program::InputValidator;

pub struct Data {
    pub groups: Vec<GroupSettings>,
    pub cases: Vec<(String, ListedCase)>,
    pub checking: CheckerSettings,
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

/// Each of the named `validators` gets its arguments for each case.
pub fn read(
    location: &Location,
    metadata: &Metadata,
    checker: &Checker,
    validators: &mut [(String, InputValidator)],
    gaps: &mut Gaps,
) -> Result<Data> {
    let root = Folder::read(location, String::new(), &Settings::default(), gaps)?;
    let secret = root.folders.iter().find(|folder| folder.name == "secret").unwrap_or(&root);
    let arguments = checker_arguments(&secret.settings, metadata);
    let checking = CheckerSettings { arguments, full_score: Some(Points::default()) };
    let mut data = Data { groups: Vec::new(), cases: Vec::new(), checking };
    if root.all_inputs().is_empty() {
        return Ok(data);
    }
    for plan in scoring::plan(&root, metadata, gaps)? {
        let mut inputs = plan.inputs;
        inputs.sort_by_cached_key(|(_, input)| name_below(location, input));
        for (folder, input) in inputs {
            let (name, beside) =
                (name_below(location, input), |ending| input.sibling(format!("{}.{ending}", input.stem())));
            let place = format!("{input}: case {name}");
            if !beside("ans").exists() {
                return Err(Error::bad_input("it has no answer").at(place).fix("put a .ans file beside it"));
            }
            let settings = folder.settings.with(beside("yaml"), gaps)?;
            let arguments = checker_arguments(&settings, metadata);
            if let (Checker::KattisDefault, Err(cause)) = (checker, KattisFlags::parse(&arguments)) {
                return Err(Error::bad_input(cause).at(place).fix("correct the output validator's flags"));
            }
            if let Some(given) = settings.inherited(|it| &it.input_validator_args) {
                for (file, validator) in &mut *validators {
                    validator.arguments.insert(name.clone(), arguments_of(file, given));
                }
            }
            let checking = CheckerSettings { arguments, full_score: Some(plan.full_score.clone()) };
            let origin = input.to_string();
            let (input, expected) = (InputSource::File(input.clone()), AnswerSource::File(beside("ans")));
            data.cases.push((
                plan.group.name.clone(),
                ListedCase { name, group: 0, origin, input, expected, checking, invocation: None },
            ));
        }
        data.groups.push(plan.group);
    }
    Ok(data)
}
