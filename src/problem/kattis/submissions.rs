//! What a package says of its example submissions, in `submissions.yaml` and by default.

use globset::{GlobBuilder, GlobMatcher};

use super::languages::language_named;
use crate::files::Location;
use crate::files::yaml::{Fault, Node, YamlFile, parse_bool};
use crate::model::Result;
use crate::problem::coursework::items;
use crate::problem::verification::Expectation;

const VERDICTS: [&str; 4] = ["AC", "WA", "TLE", "RTE"];
const REQUIREMENTS: [&str; 5] = ["permitted", "required", "score", "message", "use_for_time_limit"];
const FACTS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];

/// Each folder, with the verdicts that it permits and those of which it requires one.
const DEFAULTS: [(&str, &[&str], &[&str]); 6] = [
    ("accepted", &["AC"], &VERDICTS),
    ("rejected", &VERDICTS, &["WA", "TLE", "RTE"]),
    ("wrong_answer", &["AC", "WA"], &["WA"]),
    ("time_limit_exceeded", &["AC", "TLE"], &["TLE"]),
    ("run_time_error", &["AC", "RTE"], &["RTE"]),
    ("brute_force", &["AC", "TLE", "RTE"], &["TLE", "RTE"]),
];

fn glob(text: &str) -> Result<GlobMatcher, globset::Error> {
    Ok(GlobBuilder::new(text.trim_end_matches('/')).literal_separator(true).build()?.compile_matcher())
}

fn glob_in(key: &Node) -> Result<GlobMatcher, Fault> {
    glob(key.text()?).map_err(|error| key.fault(format!("this is not a glob: {}", error.kind())).fix("correct it"))
}

fn anything(submissions: GlobMatcher) -> Expectation {
    let (cases, score, message, language, entry, is_written) = Default::default();
    let (permitted, required, bounds_time) = (VERDICTS.into(), VERDICTS.into(), true);
    Expectation { submissions, cases, permitted, required, score, message, bounds_time, language, entry, is_written }
}

fn verdicts(node: &Node) -> Result<Vec<&'static str>, Fault> {
    let verdict = |item: &Node| {
        let word = item.text()?;
        VERDICTS.into_iter().find(|known| known.eq_ignore_ascii_case(word)).ok_or(item.is_not("AC, WA, TLE or RTE"))
    };
    items(Some(node)).iter().map(verdict).collect()
}

fn with_requirements(mut rule: Expectation, node: &Node) -> Result<Expectation, Fault> {
    rule.is_written |= REQUIREMENTS.iter().any(|key| node.get(key).is_some());
    rule.permitted = node.get("permitted").map_or(Ok(rule.permitted), verdicts)?;
    rule.required = node.get("required").map_or(Ok(rule.required), verdicts)?;
    rule.message = node.get("message").map(Node::text).transpose()?.map(Into::into);
    if let Some(score) = node.get("score") {
        let number = |item: &Node| item.text()?.parse().map_err(|_| item.is_not("a number"));
        rule.score = Some(match items(Some(score)) {
            [only] => (number(only)?, number(only)?),
            [least, most] => (number(least)?, number(most)?),
            _ => return Err(score.is_not("a number, or a list of two")),
        });
    }
    if let Some(given) = node.get("use_for_time_limit") {
        match given.text()? {
            "lower" => rule.permitted.retain(|verdict| *verdict != "TLE"),
            "upper" => rule.required = vec!["TLE"],
            text => rule.bounds_time = parse_bool(text).ok_or(given.is_not("true, false, lower or upper"))?,
        }
    }
    Ok(rule)
}

fn add(rules: &mut Vec<Expectation>, key: &Node, node: &Node) -> Result<(), Fault> {
    let submissions = glob_in(key)?;
    // A folder's own name changes that folder's defaults, where any other glob adds to them.
    let default = rules.iter().position(|rule| rule.cases.is_none() && rule.submissions.glob() == submissions.glob());
    let base = default.map_or_else(|| anything(submissions.clone()), |index| rules.remove(index));
    let text = |key| node.get(key).map(Node::text).transpose();
    let (language, entry) = (text("language")?.map(language_named), text("entrypoint")?.map(Into::into));
    rules.push(Expectation { language, entry, ..with_requirements(base, node)? });
    for (cases, inner) in node.entries()? {
        if !REQUIREMENTS.iter().chain(&FACTS).any(|known| cases.text().ok() == Some(known)) {
            if inner.entries().is_err() {
                node.allow_keys(&[&REQUIREMENTS[..], &FACTS].concat())?;
            }
            inner.allow_keys(&REQUIREMENTS)?;
            let rule = Expectation { cases: Some(glob_in(cases)?), ..anything(submissions.clone()) };
            rules.push(with_requirements(rule, inner)?);
        }
    }
    Ok(())
}

pub fn expectations(package: &Location, is_legacy: bool) -> Result<Vec<Expectation>> {
    let defaults = DEFAULTS.iter().filter(|_| !is_legacy).filter_map(|(folder, permitted, required)| {
        Some(Expectation { permitted: permitted.to_vec(), required: required.to_vec(), ..anything(glob(folder).ok()?) })
    });
    let (mut rules, file) = (defaults.collect(), package.join("submissions/submissions.yaml"));
    let documents = if file.exists() { YamlFile::read(&file)?.documents } else { Vec::new() };
    let mut read = |root: &Node| {
        let mut entries = root.entries()?.iter().filter(|(_, node)| !node.is_blank());
        entries.try_for_each(|(key, node)| add(&mut rules, key, node))
    };
    documents.iter().filter(|root| !root.is_blank()).try_for_each(&mut read).map_err(|fault| fault.in_file(&file))?;
    Ok(rules)
}
