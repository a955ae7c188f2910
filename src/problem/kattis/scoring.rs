//! Turns a package's tree of test data groups into our list of groups.

use super::folder::{Folder, GROUP_SETTINGS, LEGACY_SETTINGS};
use super::gaps::Gaps;
use super::legacy::Legacy;
use super::metadata::Metadata;
use super::plan::{POINTS, Plan};
use super::settings::words;
use crate::model::{Error, Points, Result};
use crate::problem::checker::ScoreRule;
use crate::problem::grading::GradedFolder;
use crate::problem::group::Scoring;

const FULL_MARKS: u64 = 100;
const LEGACY_SCORES: [&str; 4] = ["accept_score", "reject_score", "range", "scoring"];
const LEGACY_GRADERS: [&str; 3] = ["on_reject", "grading", "grader_flags"];
const CURRENT_SCORES: [&str; 3] = ["max_score", "score_aggregation", "require_pass"];

/// The groups and, if it is scored by the legacy rules, the tree of graders over them.
pub fn plan<'a>(
    root: &'a Folder,
    metadata: &Metadata,
    gaps: &mut Gaps,
) -> Result<(Vec<Plan<'a>>, Option<GradedFolder>)> {
    let named = |name| root.folders.iter().find(|folder| folder.name == name && !folder.all_inputs().is_empty());
    let sample = named("sample").map(|folder| Plan::new(folder, Points::default(), Scoring::Each, Vec::new()));
    let mut plans: Vec<_> = sample.into_iter().collect();
    let secret = named("secret").ok_or_else(|| {
        Error::bad_input("the package has no secret cases").fix("put .in and .ans files in its data/secret folder")
    })?;
    // Drafts of 2025-09 still had the legacy settings.
    let is_legacy = metadata.is_legacy || (root.has_settings(LEGACY_SETTINGS) && !root.has_settings(GROUP_SETTINGS));
    let mut refuse = |folder: &Folder, keys: &[&str], place: &str| {
        let used = keys.iter().filter(|key| folder.all().iter().any(|it| it.settings.has_own(key)));
        used.for_each(|key| gaps.refuse(format!("`{key}` in {place}")));
    };
    if !metadata.is_scoring {
        refuse(root, &[&LEGACY_SCORES[..], &CURRENT_SCORES].concat(), "a problem whose type is not scoring");
        refuse_forgiving(root, gaps);
        let requires = plans.iter().filter(|_| samples_count(root)).map(|it| it.group.name.clone()).collect();
        plans.push(Plan::new(secret, Points::whole(FULL_MARKS), Scoring::All, requires));
        return Ok((plans, None));
    } else if !is_legacy {
        refuse(root, &[&LEGACY_SCORES[..], &LEGACY_GRADERS].concat(), "a package of the 2025-09 format");
        named("sample").inspect(|sample| refuse(sample, &CURRENT_SCORES, "data/sample"));
        return add_current(secret, &mut plans, gaps).map(|()| (plans, None));
    }
    refuse(root, &CURRENT_SCORES, "a package that is scored by the legacy rules");
    // In the draft with a `scoring` key the score is that of `secret`, as it is now.
    let is_draft = root.all().iter().any(|folder| folder.settings.has_own("scoring"));
    plans.retain(|_| is_draft);
    let graded =
        Legacy { metadata, gaps, plans: &mut plans, is_draft }.add(if is_draft { secret } else { root }, &[])?;
    Ok((plans, Some(graded)))
}

/// Whether a failed sample costs a pass-fail problem's points.
fn samples_count(root: &Folder) -> bool {
    let flags = words(root.settings.inherited(|it| &it.grader_flags));
    let goes_on = root.settings.inherited(|it| &it.on_reject).is_some_and(|rule| rule == "continue");
    !(goes_on && flags.iter().any(|flag| flag == "ignore_sample"))
}

fn refuse_forgiving(root: &Folder, gaps: &mut Gaps) {
    for folder in root.all() {
        let (flags, grading) =
            (folder.settings.inherited(|it| &it.grader_flags), folder.settings.inherited(|it| &it.grading));
        for word in words(flags).iter().chain(grading) {
            if ["always_accept", "accept_if_any_accepted", "custom"].contains(&word.as_str()) {
                gaps.refuse(format!("the grader `{word}` in a problem whose type is not scoring"));
            }
        }
    }
}

/// `None` if it is unbounded.
fn max_score(folder: &Folder, usual: Option<Points>) -> Result<Option<Points>> {
    let own = folder.settings.own();
    if own.inherited(|it| &it.max_score).is_some_and(|most| most == "unbounded") {
        return Ok(None);
    }
    Ok(own.parsed(("max_score", |it| it.max_score.as_deref()), POINTS)?.or(usual))
}

/// The 2025-09 rules.
fn add_current<'a>(secret: &'a Folder, plans: &mut Vec<Plan<'a>>, gaps: &mut Gaps) -> Result<()> {
    let rule = |folder: &Folder| folder.settings.own().inherited(|it| &it.score_aggregation).cloned();
    let required = |folder: &Folder| words(folder.settings.own().inherited(|it| &it.require_pass));
    let most = max_score(secret, Some(Points::whole(FULL_MARKS)))?;
    let mut groups: Vec<_> = secret.folders.iter().filter(|folder| folder.settings_file.is_some()).collect();
    for inner in secret.folders.iter().flat_map(|folder| &folder.folders).flat_map(Folder::all) {
        inner.settings_file.inspect(|_| gaps.refuse(format!("data/{}, a group below another folder", inner.name)));
    }
    match rule(secret).as_deref() {
        _ if groups.is_empty() => groups = vec![secret],
        _ if groups.iter().map(|group| group.all_inputs().len()).sum::<usize>() < secret.all_inputs().len() => {
            gaps.refuse("cases in data/secret beside its groups");
        }
        Some("pass-fail") => groups = vec![secret],
        Some("sum") | None => {}
        Some(other) => gaps.refuse(format!("`score_aggregation: {other}` over groups")),
    }
    for folder in groups {
        let is_secret = folder.name == secret.name;
        let Some(points) = (if is_secret { most.clone() } else { max_score(folder, None)? }) else {
            gaps.refuse(format!("an unbounded `max_score` in data/{}", folder.name));
            continue;
        };
        let usual = if is_secret { "sum" } else { "pass-fail" };
        let (scoring, full_score, scores) = match rule(folder).as_deref().unwrap_or(usual) {
            "sum" => (Scoring::Each, points.share(1, folder.all_inputs().len()), ScoreRule::OnlyIfAccepted),
            "min" => (Scoring::Min, points.clone(), ScoreRule::OnlyIfAccepted),
            "pass-fail" => (Scoring::All, Points::default(), ScoreRule::Forbidden),
            other => {
                gaps.refuse(format!("`score_aggregation: {other}`"));
                continue;
            }
        };
        let mut requires = [required(secret), required(folder)].concat();
        requires.dedup();
        let is_planned = |name: &String| plans.iter().any(|plan| plan.group.name == *name);
        requires.retain(|name| name != "sample" || is_planned(name));
        if let Some(unknown) = requires.iter().find(|name| !is_planned(name)) {
            gaps.refuse(format!("`require_pass: {unknown}` in data/{}, which names no earlier group", folder.name));
        }
        plans.push(Plan { full_score, scores, ..Plan::new(folder, points, scoring, requires) });
    }
    let total: Points = plans.iter().map(|plan| plan.group.points.clone()).sum();
    if let Some(most) = most.filter(|most| total.rounded() > most.rounded()) {
        let (total, most) = (total.rounded(), most.rounded());
        gaps.refuse(format!("groups that add up to {total}, where the `max_score` of data/secret is {most}"));
    }
    Ok(())
}
