//! A group, with the inputs that are to become its cases.

use super::folder::{Folder, Kind};
use crate::files::Location;
use crate::model::Points;
use crate::problem::checker::ScoreRule;
use crate::problem::group::{GroupSettings, Scoring};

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
    pub fn new(folder: &'a Folder, points: Points, scoring: Scoring, requires: Vec<String>) -> Self {
        let group = GroupSettings { name: folder.name.clone(), points, scoring, requires, ..GroupSettings::default() };
        Self { group, inputs: folder.all_inputs(), full_score: Points::default(), scores: ScoreRule::default() }
    }
}
