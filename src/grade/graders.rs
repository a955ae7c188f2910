//! Works out the score of a problem that has a tree of graders.

use std::collections::HashMap;

use super::suite::Suite;
use crate::model::{Cancel, Error, Points, Result, Verdict};
use crate::problem::{Acceptance, Aggregation, GradedFolder};
use crate::task::Outcome;

/// Whatever is not here is scored by the groups' own rules.
#[derive(Default)]
pub struct Tally {
    /// By the group's name.
    pub groups: HashMap<String, Points>,
    pub total: Option<Points>,
    pub note: Option<String>,
}

struct Walk<'a> {
    suite: &'a Suite,
    outcomes: HashMap<&'a str, Vec<&'a Outcome>>,
    groups: HashMap<String, Points>,
    cancel: &'a Cancel,
}

impl Walk<'_> {
    fn grade(&mut self, folder: &GradedFolder) -> Result<(Verdict, Points)> {
        let own = self.outcomes.get(folder.name.as_str()).filter(|_| folder.parts.is_empty());
        let mut results: Vec<_> =
            own.into_iter().flatten().map(|it| (it.verdict, folder.case_score.times(&it.credit))).collect();
        let ends = |(verdict, _): &(Verdict, Points)| folder.breaks && *verdict != Verdict::Accepted;
        results.truncate(results.iter().position(ends).map_or(usize::MAX, |last| last + 1));
        for part in &folder.parts {
            results.push(self.grade(part)?);
            if results.last().is_some_and(ends) {
                break;
            }
        }
        if folder.ignores_sample {
            results = results.pop().into_iter().collect();
        }
        let mut verdicts = results.iter().map(|(verdict, _)| *verdict);
        let (verdict, score) = match &folder.aggregation {
            Aggregation::Custom(arguments) => self.suite.jury().ask_grader(arguments, &results, self.cancel)?,
            aggregation => {
                let verdict = match folder.acceptance {
                    Acceptance::Always => Verdict::Accepted,
                    Acceptance::Any if verdicts.any(|verdict| verdict == Verdict::Accepted) => Verdict::Accepted,
                    _ => Verdict::overall(results.iter().map(|(verdict, _)| *verdict)),
                };
                (verdict, aggregation.of(results.into_iter().map(|(_, score)| score).collect()))
            }
        };
        if score.rounded() > folder.full.rounded() {
            let (name, score, full) = (&folder.name, score.rounded(), folder.full.rounded());
            return Err(Error::cannot_judge(format!("data/{name} scores {score}, and its `range` ends at {full}"))
                .at(&self.suite.problem().place.folder)
                .fix("correct the range, or the program that gives the scores"));
        }
        // Graders and validators print a score to six places.
        let score = score.part_of(&folder.full).map_or(folder.full.clone(), |part| part.times(&folder.full));
        self.groups.insert(folder.name.clone(), score.clone());
        Ok((verdict, score))
    }

    /// Whether this run had all of the folder's own cases.
    fn has_whole(&self, folder: &GradedFolder) -> bool {
        let group = self.suite.groups().iter().find(|group| group.name == folder.name);
        self.outcomes.get(folder.name.as_str()).is_some_and(|outcomes| outcomes.len() == folder.cases)
            && group.is_some_and(|group| group.share == folder.full.share(1, folder.cases))
    }
}

/// A grader that fails, or a score out of its range, is an error.
pub fn tally(suite: &Suite, outcomes: &[Outcome], cancel: &Cancel) -> Result<Tally> {
    let has_run = outcomes.iter().all(|it| !matches!(it.verdict, Verdict::CompileError | Verdict::JudgeError));
    let Some(grading) = suite.problem().grading.as_ref().filter(|_| has_run) else { return Ok(Tally::default()) };
    let mut walk = Walk { suite, outcomes: HashMap::new(), groups: HashMap::new(), cancel };
    for (case, outcome) in suite.cases().iter().zip(outcomes) {
        walk.outcomes.entry(&suite.groups()[case.group].name).or_default().push(outcome);
    }
    let leaves = grading.root.all().into_iter().filter(|folder| folder.parts.is_empty());
    let (whole, partial): (Vec<_>, Vec<_>) = leaves.partition(|folder| walk.has_whole(folder));
    if !partial.is_empty() {
        whole.into_iter().try_for_each(|folder| walk.grade(folder).map(drop))?;
        return Ok(Tally { groups: walk.groups, ..Tally::default() });
    }
    let (verdict, score) = walk.grade(&grading.root)?;
    let is_forfeit = verdict != Verdict::Accepted && !score.is_zero();
    let note = is_forfeit.then(|| "This problem's rules give points only to a submission that they accept.".into());
    let kept = |points: Option<&Points>| points.filter(|_| verdict == Verdict::Accepted).cloned().unwrap_or_default();
    let groups = whole.iter().map(|folder| (folder.name.clone(), kept(walk.groups.get(&folder.name)))).collect();
    Ok(Tally { groups, total: Some(kept(Some(&score))), note })
}
