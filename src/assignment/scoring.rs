//! From the scores of the problems to one grade. Points are exact until the one rounding.

use super::definition::Assignment;
use crate::model::assignment::Adjustment;
use crate::model::class::{ProblemResult, Status, Student};
use crate::model::{Points, Score, Verdict};

/// What one version of a student's work is worth after its late penalty. Of two, the greater is the one to count.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Estimate {
    /// A problem that could not be graded counts in full, so a version that may be the best is never passed over.
    at_most: Points,
    is_certain: bool,
    graded: usize,
}

impl Estimate {
    pub fn score(&self, assignment: &Assignment) -> Option<Score> {
        self.is_certain.then(|| self.at_most.rounded_out_of(&assignment.points))
    }
}

fn exact(score: Score) -> Points {
    Points::from_f64(score.as_f64()).unwrap_or_default()
}

impl Assignment {
    /// From 0 to 1, or `None` if it could not be graded.
    fn fraction(&self, result: &ProblemResult) -> Option<Points> {
        match (result.status, &result.report) {
            (Status::Missing, _) => {
                Some(self.missing.as_ref().and_then(|it| it.part_of(&self.points)).unwrap_or_default())
            }
            (Status::Graded, Some(report)) => {
                // A problem with no points of its own is passed or failed.
                let passed = || Points::whole((report.verdict == Verdict::Accepted).into());
                Some(exact(report.score?).part_of(&exact(report.max_score)).unwrap_or_else(passed))
            }
            _ => None,
        }
    }

    fn share(&self, index: usize, fraction: &Points) -> Points {
        self.points.times(&self.part(index)).times(fraction)
    }

    fn after_penalty(&self, points: Points, late_days: u32) -> Points {
        self.late.as_ref().map(|late| points.times(&late.left_after(late_days))).unwrap_or(points)
    }

    pub fn estimate(&self, results: &[ProblemResult], late_days: u32) -> Estimate {
        let share = |(index, result)| self.share(index, &self.fraction(result).unwrap_or(Points::whole(1)));
        Estimate {
            at_most: self.after_penalty(results.iter().enumerate().map(share).sum(), late_days),
            is_certain: results.iter().all(|result| self.fraction(result).is_some()),
            graded: results.iter().filter(|result| result.status == Status::Graded).count(),
        }
    }

    /// What faultless work would be worth, this many days late.
    pub fn best_possible(&self, late_days: u32) -> Estimate {
        let at_most = self.after_penalty(self.points.clone(), late_days);
        Estimate { at_most, is_certain: true, graded: self.problems.len() }
    }

    /// The student with these results, one for each problem, and the score that they come to.
    pub fn total(&self, student: Student, mut results: Vec<ProblemResult>, late_days: u32) -> Student {
        let (on_time, late) = (self.estimate(&results, 0), self.estimate(&results, late_days));
        for (index, result) in results.iter_mut().enumerate() {
            let fraction = self.fraction(result).filter(|_| result.status != Status::Missing || self.missing.is_some());
            result.points =
                fraction.map(|it| self.share(index, &it).rounded_out_of(&self.share(index, &Points::whole(1))));
            if result.status == Status::Missing {
                result.score = self.missing.as_ref().filter(|given| given.is_zero()).map(Points::rounded);
            }
        }
        let student = student.with_problems(results);
        let is_blank = student.status == Status::Missing && self.missing.is_none();
        let [earned, score] = [on_time, late].map(|estimate| estimate.score(self).filter(|_| !is_blank));
        let penalty = earned.zip(score).map(|(earned, score)| exact(earned).minus(&exact(score)).rounded());
        Student {
            earned,
            score,
            late_penalty: penalty.filter(|_| late_days > 0),
            late_days: Some(late_days),
            ..student
        }
    }
}

/// Adds staff's points last. They may lift a score above full marks, but never stand in for one that is unknown.
pub fn adjust(mut student: Student, adjustment: Option<Adjustment>) -> Student {
    if let Some(points) = adjustment.as_ref().and_then(|adjustment| adjustment.points) {
        let before = student.score.or((student.status == Status::Missing).then(Score::default));
        student.earned = student.earned.or(before);
        student.score = before.map(|before| (before.as_f64() + points).max(0.0).into());
    }
    Student { adjustment, ..student }
}
