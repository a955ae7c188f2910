//! A copy of a problem, whose cases are made again from a new seed.

use std::collections::{BTreeMap, HashSet};

use regex::{Captures, Regex};

use super::Draft;
use crate::author::generate::{Order, attempt_seed, generate};
use crate::engine::Engine;
use crate::exec::Worker;
use crate::files::yaml::YamlFile;
use crate::model::{Error, Result};
use crate::problem::{CaseList, Problem, case_file};

/// Returns how many cases are new.
pub fn copy(draft: &Draft, original: &Problem, seed: u64, engine: &Engine, worker: &Worker<'_>) -> Result<usize> {
    if original.cases.is_some() {
        return Err(
            Error::bad_input("its cases are not in case files, so new ones cannot be made").fix("copy its folder")
        );
    }
    let default_mark = Regex::new(r"(?m)^default:.*\n").expect("valid");
    for file in original.place.folder.files_below()? {
        let (name, bytes) = (file.below(&original.place.folder), file.read()?);
        match str::from_utf8(&bytes) {
            Ok(text) if name.with_extension("").as_os_str() == "problem" => {
                draft.write("problems", name, default_mark.replace(text, "").as_bytes())?;
            }
            _ => draft.write("problems", name, bytes)?,
        }
    }

    let old_seed = Regex::new(r"(\bgenerate:\s*\{[^}]*?\bseed:\s*)(\d+)").expect("valid");
    let (mut sizes, mut made) = (BTreeMap::new(), 0);
    for file in original.place.cases.files_below()? {
        let name = file.below(&original.place.cases);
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
    let jury = engine.jury(&Problem::find(Some(&folder.to_string_lossy()))?);
    // No new input may be one that the original makes public, or that another group has.
    let mut seen = HashSet::new();
    for case in &CaseList::of(original, &[], worker.cancel)?.cases {
        seen.insert(jury.load_input(&case.input, worker.cancel)?.digest(jury.signature()));
    }
    for (group, count) in sizes {
        let options = original.generator_options(&group).cloned().unwrap_or_default();
        let order = Order { count, seed: attempt_seed(seed, made as u64), options, group: Some(group.clone()) };
        let mut text = String::new();
        generate(&jury, &order, &mut seen, worker, &mut |case| {
            text += case;
            Ok(())
        })?;
        draft.write("testcases", format!("{}.yaml", group.replace('/', "-")), text)?;
        made += count;
    }
    Ok(made)
}
