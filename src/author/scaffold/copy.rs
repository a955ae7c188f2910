//! A copy of a problem, whose cases are made again from a new seed.

use std::collections::{BTreeMap, HashSet};

use regex::{Captures, Regex};

use super::Draft;
use crate::author::generate::{Order, attempt_seed, generate_besides};
use crate::files::Location;
use crate::files::yaml::YamlFile;
use crate::model::{Error, Result};
use crate::problem::{self, Problem, Suite, case_file, files_below};

/// Returns how many cases are new. `equip` sets the copy up to run its programs.
pub fn copy(draft: &Draft, original: &Problem, seed: u64, equip: &dyn Fn(&Problem)) -> Result<usize> {
    if original.package.is_some() {
        return Err(Error::bad_input("a Kattis package has no generator to make new cases").fix("copy its folder"));
    }
    let below =
        |root: &Location, file: &Location| file.path().strip_prefix(root.path()).unwrap_or(file.path()).to_owned();
    let default_mark = Regex::new(r"(?m)^default:.*\n").expect("valid");
    for file in files_below(&original.place.folder)? {
        let (name, bytes) = (below(&original.place.folder, &file), file.read()?);
        match str::from_utf8(&bytes) {
            Ok(text) if name.with_extension("").as_os_str() == "problem" => {
                draft.write("problems", name, default_mark.replace(text, "").as_bytes())?;
            }
            _ => draft.write("problems", name, bytes)?,
        }
    }

    let old_seed = Regex::new(r"(\bgenerate:\s*\{[^}]*?\bseed:\s*)(\d+)").expect("valid");
    let (mut sizes, mut made) = (BTreeMap::new(), 0);
    for file in files_below(&original.place.cases)? {
        let name = below(&original.place.cases, &file);
        if !file.is_yaml() {
            draft.write("testcases", name, file.read()?)?;
            continue;
        }
        let yaml = YamlFile::read(&file)?;
        let cases = case_file::parse(&yaml.documents, &file, original)?;
        if cases.iter().all(|case| original.generator_options(&case.group).is_some()) {
            cases.iter().for_each(|case| *sizes.entry(case.group.clone()).or_insert(0) += 1);
            continue;
        }
        let text = old_seed.replace_all(&yaml.text, |found: &Captures<'_>| {
            made += 1;
            format!("{}{}", &found[1], attempt_seed(seed, made as u64))
        });
        draft.write("testcases", name, yaml.encode(&text))?;
    }
    if sizes.is_empty() {
        return Ok(made);
    }

    let folder = draft.staged("problems");
    let problem = Problem::load(problem::find(Some(&folder.to_string_lossy()), None)?)?;
    equip(&problem);
    // No new input may be one that the original makes public, or that another group has.
    let mut seen = HashSet::new();
    for case in &Suite::list(original, &[])?.cases {
        seen.insert(case.input.load(&problem)?.digest(problem.signature.as_ref()));
    }
    for (group, count) in sizes {
        let options = original.generator_options(&group).cloned().unwrap_or_default();
        let order = Order { count, seed: attempt_seed(seed, made as u64), options, group: Some(group.clone()) };
        let mut text = String::new();
        generate_besides(&problem, &order, &mut seen, &mut |case| {
            text += case;
            Ok(())
        })?;
        draft.write("testcases", format!("{}.yaml", group.replace('/', "-")), text)?;
        made += count;
    }
    Ok(made)
}
