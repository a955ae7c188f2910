//! Turns a package's tree of test data groups into our list of groups.

use super::folder::{Folder, GROUP_SETTINGS, Kind, LEGACY_SETTINGS, Settings, Written};
use super::gaps::Gaps;
use super::metadata::Metadata;
use super::settings::{Setting, words};
use crate::files::Location;
use crate::files::yaml::parse_bool;
use crate::model::{Error, Points, Result};
use crate::problem::group::{GroupSettings, Scoring};

const FULL_MARKS: u64 = 100;
const FLAG: Kind<bool> = ("true or false", parse_bool);
const POINTS: Kind<Points> = ("a number of points, such as 30 or 12.5", |text| text.parse().ok());

pub struct Plan<'a> {
    pub group: GroupSettings,
    pub inputs: Vec<(&'a Folder, &'a Location)>,
    /// What a perfect answer to one case scores.
    pub full_score: Points,
}

impl<'a> Plan<'a> {
    /// All below `folder`, with no scores from the checker.
    fn new(folder: &'a Folder, points: Points, scoring: Scoring, requires: Vec<String>) -> Result<Self> {
        let feedback = folder.settings.parsed(("full_feedback", |it| it.full_feedback.as_deref()), FLAG)?;
        let (name, hidden) = (folder.name.clone(), !feedback.unwrap_or(folder.name.starts_with("sample")));
        let group = GroupSettings { name, points, scoring, hidden, requires, ..GroupSettings::default() };
        Ok(Self { group, inputs: folder.all_inputs(), full_score: Points::default() })
    }
}

pub fn plan<'a>(root: &'a Folder, metadata: &Metadata, gaps: &mut Gaps) -> Result<Vec<Plan<'a>>> {
    let named = |name| root.folders.iter().find(|folder| folder.name == name && !folder.all_inputs().is_empty());
    let sample = named("sample").map(|folder| Plan::new(folder, Points::default(), Scoring::Each, Vec::new()));
    let mut plans: Vec<_> = sample.transpose()?.into_iter().collect();
    let secret = named("secret").ok_or_else(|| {
        Error::bad_input("the package has no secret cases").fix("put .in and .ans files in its data/secret folder")
    })?;
    // Drafts of 2025-09 still had the legacy settings.
    let is_legacy = metadata.is_legacy || (root.has_settings(LEGACY_SETTINGS) && !root.has_settings(GROUP_SETTINGS));
    if !metadata.is_scoring {
        let requires = plans.iter().map(|plan| plan.group.name.clone()).collect();
        plans.push(Plan::new(secret, Points::whole(FULL_MARKS), Scoring::All, requires)?);
    } else if is_legacy && secret.has_draft_scoring() {
        // In the draft with that key the score is that of `secret`, as it is now.
        Legacy { metadata, gaps, plans: &mut plans, usually_breaks: false }.add(secret, &[])?;
    } else if is_legacy {
        plans.clear();
        Legacy { metadata, gaps, plans: &mut plans, usually_breaks: true }.add(root, &[])?;
    } else {
        add_current(secret, &mut plans, gaps)?;
    }
    Ok(plans)
}

/// The 2025-09 rules.
fn add_current<'a>(secret: &'a Folder, plans: &mut Vec<Plan<'a>>, gaps: &mut Gaps) -> Result<()> {
    let rule = |folder: &Folder| folder.settings.own().inherited(|it| &it.score_aggregation).cloned();
    let required = |folder: &Folder| words(folder.settings.own().inherited(|it| &it.require_pass));
    let mut groups: Vec<_> = secret.folders.iter().filter(|folder| folder.settings_file.is_some()).collect();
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
        let most = folder.settings.own().inherited(|it| &it.max_score).cloned();
        let Some(points) = most.map_or(is_secret.then(|| Points::whole(FULL_MARKS)), |most| most.parse().ok()) else {
            gaps.refuse(format!("an unbounded `max_score` in data/{}", folder.name));
            continue;
        };
        let (scoring, full_score) = match rule(folder).as_deref().unwrap_or(if is_secret { "sum" } else { "pass-fail" })
        {
            "sum" => (Scoring::Each, points.share(1, folder.all_inputs().len())),
            "min" => (Scoring::Min, points.clone()),
            "pass-fail" => (Scoring::All, Points::default()),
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
        plans.push(Plan { full_score, ..Plan::new(folder, points, scoring, requires)? });
    }
    Ok(())
}

/// The legacy rules, as far as they come to a sum of groups.
struct Legacy<'a, 'b> {
    metadata: &'b Metadata,
    gaps: &'b mut Gaps,
    plans: &'b mut Vec<Plan<'a>>,
    /// Whether a failure ends a group that has no `on_reject`.
    usually_breaks: bool,
}

/// What the default grader is told for one folder.
struct Grader {
    flags: Vec<String>,
    aggregation: String,
    breaks: bool,
    accept_score: Points,
}

impl Grader {
    fn of(settings: &Settings, usually_breaks: bool) -> Result<Self> {
        let flags = words(settings.inherited(|it| &it.grader_flags));
        let breaks = settings.inherited(|it| &it.on_reject).map_or(usually_breaks, |rule| rule == "break");
        // A draft of the format spelled the same things under `scoring`.
        fn draft<'a>(written: &'a Written, key: &str) -> Option<&'a str> {
            if let Setting::Text(text) = written.scoring.as_ref()?.get(key)? { Some(text) } else { None }
        }
        let word: Kind<String> = ("a word", |text| Some(text.into()));
        let aggregation = settings.own().parsed(("aggregation", |it| draft(it, "aggregation")), word)?;
        let score = settings.own().parsed(("score", |it| draft(it, "score")), POINTS)?;
        let score = score.or(settings.parsed(("accept_score", |it| it.accept_score.as_deref()), POINTS)?);
        let flagged = flags.iter().rfind(|flag| ["sum", "avg", "min", "max"].contains(&flag.as_str())).cloned();
        let accept_score = score.unwrap_or(Points::whole(1));
        Ok(Self { aggregation: aggregation.or(flagged).unwrap_or_else(|| "sum".into()), flags, breaks, accept_score })
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|given| given == flag)
    }

    /// Whether the group can be accepted although some of it is not.
    fn forgives(&self) -> bool {
        self.has("always_accept") || self.has("accept_if_any_accepted")
    }
}

impl<'a> Legacy<'a, '_> {
    fn add(&mut self, folder: &'a Folder, requires: &[String]) -> Result<()> {
        let (grader, place) = (Grader::of(&folder.settings, self.usually_breaks)?, format!("data/{}", folder.name));
        if folder.settings.inherited(|it| &it.grading).is_some_and(|grading| grading != "default") {
            self.gaps.refuse("a custom grader");
        }
        if folder.settings.inherited(|it| &it.reject_score).is_some_and(|score| score.trim().parse() != Ok(0.0)) {
            self.gaps.refuse("a `reject_score` other than 0");
        }
        let mut parts: Vec<_> = folder.folders.iter().filter(|part| !part.all_inputs().is_empty()).collect();
        if parts.is_empty() {
            return self.add_leaf(folder, &grader, requires);
        }
        let mut requires = requires.to_vec();
        if folder.name.is_empty() && grader.has("ignore_sample") && parts[0].name == "sample" {
            self.plans.push(Plan::new(parts.remove(0), Points::default(), Scoring::Each, Vec::new())?);
            requires.extend((grader.breaks).then(|| "sample".to_owned()));
        }
        if !folder.inputs.is_empty() {
            self.gaps.refuse(format!("both cases and groups in {place} of a scoring problem"));
        }
        if grader.aggregation != "sum" && parts.len() > 1 {
            self.gaps.refuse(format!("`{}` over the groups in {place}", grader.aggregation));
        }
        for part in parts {
            let first = self.plans.len();
            self.add(part, &requires)?;
            if grader.breaks && !Grader::of(&part.settings, self.usually_breaks)?.forgives() {
                requires.extend(self.plans[first..].iter().map(|plan| plan.group.name.clone()));
            }
        }
        Ok(())
    }

    fn add_leaf(&mut self, folder: &'a Folder, grader: &Grader, requires: &[String]) -> Result<()> {
        let (cases, place) = (folder.inputs.len(), format!("data/{}", folder.name));
        let parts = if grader.aggregation == "sum" { cases } else { 1 };
        let range = words(folder.settings.inherited(|it| &it.range));
        let full_score = match range.get(1).and_then(|most| most.parse::<Points>().ok()) {
            _ if !self.metadata.checker_gives_score => grader.accept_score.clone(),
            Some(most) => most.share(1, parts),
            None => {
                self.gaps.refuse(format!("scores from the validator with no upper `range` in {place}"));
                return Ok(());
            }
        };
        let scoring = match grader.aggregation.as_str() {
            "min" => Scoring::Min,
            "sum" | "avg" if !grader.breaks => Scoring::Each,
            "sum" | "avg" if !grader.forgives() => Scoring::All,
            _ if full_score.is_zero() => Scoring::Each,
            other => {
                let when = if other == "max" { "" } else { " of the cases before a `break`" };
                self.gaps.refuse(format!("`{other}`{when} in {place}"));
                return Ok(());
            }
        };
        let plan = Plan::new(folder, full_score.share(parts, 1), scoring, requires.to_vec())?;
        self.plans.push(if self.metadata.checker_gives_score { Plan { full_score, ..plan } } else { plan });
        Ok(())
    }
}
