//! The legacy rules of scoring: a grader for each folder, and a group for each folder of cases.

use super::folder::{Folder, Kind, Written};
use super::gaps::Gaps;
use super::metadata::Metadata;
use super::plan::{POINTS, Plan};
use super::settings::{Setting, words};
use crate::model::{Points, Result};
use crate::problem::checker::ScoreRule;
use crate::problem::grading::{Acceptance, Aggregation, GradedFolder};
use crate::problem::group::Scoring;

const WORD: Kind<String> = ("a word", |text| Some(text.into()));
const BREAKS: Kind<bool> = ("break or continue", |text| ["break", "continue"].contains(&text).then(|| text == "break"));
const IS_CUSTOM: Kind<bool> =
    ("default or custom", |text| ["default", "custom"].contains(&text).then(|| text == "custom"));
/// The upper end, unless it is infinite.
const RANGE: Kind<Option<Points>> = ("two numbers, such as 0 100", |text| {
    let (least, most) = text.split_once(char::is_whitespace)?;
    let (least, most): (f64, f64) = (least.parse().ok()?, most.trim().parse().ok()?);
    (least <= most && most >= 0.0).then(|| Points::from_f64(most))
});
const AGGREGATIONS: [(&str, Aggregation); 4] =
    [("sum", Aggregation::Sum), ("avg", Aggregation::Average), ("min", Aggregation::Min), ("max", Aggregation::Max)];
const VERDICT_MODES: [&str; 4] = ["worst_error", "no_errors", "first_error", "always_accept"];

pub struct Legacy<'a, 'b> {
    pub metadata: &'b Metadata,
    pub gaps: &'b mut Gaps,
    pub plans: &'b mut Vec<Plan<'a>>,
    /// In the draft with a `scoring` key, no failure ends a group or costs the whole score.
    pub is_draft: bool,
}

/// A draft of the format spelled some settings under `scoring`.
fn draft<'a>(written: &'a Written, key: &str) -> Option<&'a str> {
    if let Setting::Text(text) = written.scoring.as_ref()?.get(key)? { Some(text) } else { None }
}

/// Whether it is rejected as soon as any case below it is.
fn is_strict(folder: &GradedFolder) -> bool {
    folder.all().iter().all(|folder| folder.acceptance == Acceptance::All && !folder.is_custom())
}

impl<'a> Legacy<'a, '_> {
    /// The folder's own settings, with no parts yet. Also gives the upper end of its range.
    fn read(&mut self, folder: &Folder) -> Result<(GradedFolder, Option<Points>)> {
        // What problem.yaml says of grading overrides every folder's own settings.
        let settings = folder.settings.then(&self.metadata.grading);
        let mut flags = words(settings.inherited(|it| &it.grader_flags));
        let is_custom = settings.parsed(("grading", |it| it.grading.as_deref()), IS_CUSTOM)? == Some(true);
        flags.extend(folder.settings.own().parsed(("aggregation", |it| draft(it, "aggregation")), WORD)?);
        let named = |flag: &String| AGGREGATIONS.into_iter().find(|(name, _)| name == flag).map(|(_, it)| it);
        let has = |flag: &str| flags.iter().any(|given| given == flag);
        for flag in flags.iter().filter(|flag| !is_custom && named(flag).is_none()) {
            if ![&VERDICT_MODES[..], &["ignore_sample", "accept_if_any_accepted"]].concat().contains(&flag.as_str()) {
                self.gaps.refuse(format!("`{flag}`, which is no flag of the default grader"));
            }
        }
        if settings.inherited(|it| &it.reject_score).is_some_and(|score| score.trim().parse() != Ok(0.0)) {
            self.gaps.refuse("a `reject_score` other than 0");
        }
        let mode = flags.iter().rfind(|flag| VERDICT_MODES.contains(&flag.as_str()));
        let score = folder.settings.own().parsed(("score", |it| draft(it, "score")), POINTS)?;
        let score = score.or(settings.parsed(("accept_score", |it| it.accept_score.as_deref()), POINTS)?);
        let usual = if self.is_draft && folder.name != "secret" { Aggregation::Min } else { Aggregation::Sum };
        let graded = GradedFolder {
            name: folder.name.clone(),
            parts: Vec::new(),
            cases: folder.inputs.len(),
            aggregation: match is_custom {
                true => Aggregation::Custom(flags.clone()),
                false => flags.iter().rev().find_map(named).unwrap_or(usual),
            },
            acceptance: match mode.map(String::as_str) {
                _ if self.is_draft => Acceptance::Always,
                Some("always_accept") => Acceptance::Always,
                _ if has("accept_if_any_accepted") => Acceptance::Any,
                _ => Acceptance::All,
            },
            breaks: settings.parsed(("on_reject", |it| it.on_reject.as_deref()), BREAKS)?.unwrap_or(!self.is_draft),
            ignores_sample: folder.name.is_empty() && has("ignore_sample") && !is_custom,
            case_score: score.unwrap_or(Points::whole(1)),
            full: Points::default(),
        };
        Ok((graded, settings.parsed(("range", |it| it.range.as_deref()), RANGE)?.flatten()))
    }

    /// Plans a group for each folder of cases. None of them need run unless the groups that it `requires` pass.
    pub fn add(&mut self, folder: &'a Folder, requires: &[String]) -> Result<GradedFolder> {
        let ((mut graded, bound), place) = (self.read(folder)?, format!("data/{}", folder.name));
        let mut requires = requires.to_vec();
        for part in folder.folders.iter().filter(|part| !part.all_inputs().is_empty()) {
            let first = self.plans.len();
            let part = if graded.ignores_sample && part.name == "sample" {
                self.plans.push(Plan::new(part, Points::default(), Scoring::Each, Vec::new()));
                let (cases, aggregation, case_score) = (part.all_inputs().len(), Aggregation::Sum, Points::default());
                GradedFolder { cases, aggregation, case_score, ..self.read(part)?.0 }
            } else {
                self.add(part, &requires)?
            };
            if graded.breaks && is_strict(&part) {
                requires.extend(self.plans[first..].iter().map(|plan| plan.group.name.clone()));
            }
            graded.parts.push(part);
        }
        if !graded.parts.is_empty() && graded.cases > 0 {
            self.gaps.refuse(format!("both cases and groups in {place} of a scoring problem"));
        }
        let counted = graded.parts.iter().filter(|part| !(graded.ignores_sample && part.name == "sample"));
        let scores = counted.map(|part| part.full.clone()).chain(vec![graded.case_score.clone(); graded.cases]);
        let (best, has_own_scores) = (graded.aggregation.of(scores.collect()), self.metadata.checker_gives_score);
        graded.full = match bound {
            Some(bound) if graded.is_custom() || (has_own_scores && graded.cases > 0) => bound,
            None if graded.is_custom() || (has_own_scores && graded.cases > 0) => {
                self.gaps.refuse(format!("scores from a validator or a grader, with no upper `range` in {place}"));
                best
            }
            Some(bound) if best.rounded() > bound.rounded() => {
                if !has_own_scores {
                    self.gaps.refuse(format!("{place}, which can score {}, more than its `range`", best.rounded()));
                }
                bound
            }
            _ => best,
        };
        if graded.parts.is_empty() {
            self.add_group(folder, &mut graded, requires);
        }
        Ok(graded)
    }

    fn add_group(&mut self, folder: &'a Folder, graded: &mut GradedFolder, requires: Vec<String>) {
        let scoring = match graded.aggregation {
            Aggregation::Min if graded.breaks || graded.acceptance != Acceptance::Any => Scoring::Min,
            _ if graded.breaks => Scoring::All,
            _ => Scoring::Each,
        };
        let mut plan = Plan::new(folder, graded.full.clone(), scoring, requires);
        if self.metadata.checker_gives_score {
            let parts = if graded.aggregation == Aggregation::Sum { graded.cases } else { 1 };
            let unstated = std::mem::replace(&mut graded.case_score, graded.full.share(1, parts));
            (plan.full_score, plan.scores) = (graded.case_score.clone(), ScoreRule::Open { unstated });
        } else if self.is_draft {
            // There a validator's score multiplies the case's.
            (plan.full_score, plan.scores) = (Points::whole(1), ScoreRule::OnlyIfAccepted);
        } else {
            plan.scores = ScoreRule::Forbidden;
        }
        self.plans.push(plan);
    }
}
