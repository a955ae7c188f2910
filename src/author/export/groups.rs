//! A suite's groups as folders, with the settings that make Kattis's default grader score them as we do.

use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use super::cases::{self, Export, cannot_express, file_name};
use super::checker::Validation;

use crate::grade::Suite;
use crate::model::{Cancel, Error, Points, Reply, Result};
use crate::problem::{ListedCase, Scoring};

/// A submission that earns anything is accepted, since Kattis gives no points to one that is not.
const FORGIVING: &str = "first_error accept_if_any_accepted";

pub fn yaml(settings: &Json) -> Result<String> {
    serde_yaml::to_string(settings).map_err(|error| Error::cannot_judge(error.to_string()))
}

struct Writer<'a> {
    suite: &'a Suite,
    validation: &'a Validation,
    export: &'a mut Export,
    cancel: &'a Cancel,
}

/// Padded, so that the names sort in this order.
fn numbered(index: usize, total: usize, name: &str) -> String {
    format!("{:0width$}-{}", index + 1, file_name(name), width = total.to_string().len())
}

impl<'a> Writer<'a> {
    /// `credit` tells the output validator what to do with a partly right answer.
    fn settings(&mut self, folder: &Path, points: &Points, rule: (&str, &str), credit: &str) -> Result<()> {
        let (points, (on_reject, flags)) = (points.as_f64(), rule);
        let mut settings = json!({"on_reject": on_reject, "grader_flags": flags, "accept_score": points, "range": format!("0 {points}")});
        if self.validation.gives_scores {
            settings["output_validator_flags"] = format!("{points} {credit}").into();
        }
        self.export.add(folder.join("testdata.yaml"), yaml(&settings)?);
        Ok(())
    }

    fn cases(&mut self, folder: &Path, listed: &[&ListedCase]) -> Result<()> {
        for (index, case) in listed.iter().enumerate() {
            let loaded = cases::load(self.suite, case, self.cancel)?;
            if loaded.expected.replies().iter().any(|reply| matches!(reply, Reply::AnyOf(_))) {
                return Err(cannot_express(self.suite.problem(), &format!("the choice of answers of {}", case.name)));
            }
            self.export.add_case(&folder.join(numbered(index, listed.len(), &case.name)), self.suite, &loaded)?;
        }
        Ok(())
    }

    fn cases_of(&self, groups: &[usize]) -> Vec<&'a ListedCase> {
        self.suite.cases().iter().filter(|case| groups.contains(&case.group)).collect()
    }

    /// Kattis's grader keeps six decimals. Rounding the running total keeps the sum at full marks.
    fn points_of(&self, group: usize) -> Points {
        let millionths = |end: usize| {
            let cases = self.suite.cases().iter().filter(|case| case.group < end);
            let total: Points = cases.map(|case| self.suite.groups()[case.group].share.clone()).sum();
            (total.as_f64() * 1e6).round() as u64
        };
        Points::whole(millionths(group + 1) - millionths(group)).share(1, 1_000_000)
    }

    /// Cases that must all pass go in a folder of their own, and the group earns the lesser of the two scores.
    fn group(&mut self, folder: PathBuf, index: usize) -> Result<()> {
        let (groups, points) = (self.suite.groups(), self.points_of(index));
        let mut required = groups[index].requires.clone();
        for earlier in (0..index).rev() {
            if required.contains(&earlier) {
                required.extend(&groups[earlier].requires);
            }
        }
        let average = ("continue", &*format!("avg {FORGIVING}"));
        let (rule, credit) = match groups[index].scoring {
            Scoring::Each => (average, "partial"),
            Scoring::Min => (("break", "min"), "partial"),
            Scoring::All if self.validation.accepts_partial_answers => {
                required.push(index);
                (average, "partial")
            }
            Scoring::All => (("break", "min"), "whole"),
        };
        let (mut own, required) = (folder.clone(), self.cases_of(&required));
        if !required.is_empty() {
            self.settings(&folder, &points, ("break", "min"), "whole")?;
            self.cases(&folder.join("1-required"), &required)?;
            own = folder.join("2-scored");
        }
        self.settings(&own, &points, rule, credit)?;
        self.cases(&own, &self.cases_of(&[index]))
    }
}

pub fn add(suite: &Suite, validation: &Validation, export: &mut Export, cancel: &Cancel) -> Result<()> {
    let mut writer = Writer { suite, validation, export, cancel };
    let (data, full) = (Path::new("data"), suite.full_marks());
    let mut groups: Vec<_> = (0..suite.groups().len()).filter(|it| !writer.cases_of(&[*it]).is_empty()).collect();
    let mut samples: Vec<_> = suite.example_cases().filter(|case| !suite.groups()[case.group].hidden).collect();
    // A visible group with no points is the samples. Otherwise the examples are samples and stay in their group too.
    let first = samples.first().map(|case| case.group);
    if let Some(group) = first.filter(|group| groups.len() > 1 && writer.points_of(*group).is_zero()) {
        samples = writer.cases_of(&[group]);
        groups.retain(|other| *other != group);
    }
    // An interactor's input is not for the solver's eyes.
    if !samples.is_empty() && !suite.problem().checker.is_interactive() {
        writer.settings(&data.join("sample"), &Points::default(), ("continue", "first_error"), "partial")?;
        writer.cases(&data.join("sample"), &samples)?;
    }
    writer.settings(data, &full, ("continue", "ignore_sample"), "partial")?;
    writer.settings(&data.join("secret"), &full, ("continue", FORGIVING), "partial")?;
    for (place, index) in groups.iter().enumerate() {
        writer.group(data.join("secret").join(numbered(place, groups.len(), &suite.groups()[*index].name)), *index)?;
    }
    Ok(())
}
