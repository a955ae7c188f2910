//! A group, with the inputs that are to become its cases.

use super::folder::{Folder, Kind};
use crate::files::Location;
use crate::files::yaml::parse_bool;
use crate::model::{Points, Result};
use crate::problem::checker::ScoreRule;
use crate::problem::group::{GroupSettings, Scoring};

const FLAG: Kind<bool> = ("true or false", parse_bool);
pub const POINTS: Kind<Points> = ("a number of points, such as 30 or 12.5", |text| {
    Points::from_f64(text.parse().ok().filter(|points| *points < 1e15)?)
});

pub struct Plan<'a> {
    pub group: GroupSettings,
    pub inputs: Vec<(&'a Folder, &'a Location)>,
    /// What a perfect answer to one case scores.
    pub full_score: Points,
    pub scores: ScoreRule,
}

impl<'a> Plan<'a> {
    /// All below `folder`, with no scores from the checker.
    pub fn new(folder: &'a Folder, points: Points, scoring: Scoring, requires: Vec<String>) -> Result<Self> {
        let feedback = folder.settings.parsed(("full_feedback", |it| it.full_feedback.as_deref()), FLAG)?;
        let (name, hidden) = (folder.name.clone(), !feedback.unwrap_or(folder.name.starts_with("sample")));
        let group = GroupSettings { name, points, scoring, hidden, requires, ..GroupSettings::default() };
        Ok(Self { group, inputs: folder.all_inputs(), full_score: Points::default(), scores: ScoreRule::default() })
    }
}
