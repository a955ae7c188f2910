//! How a student's grade came about, in the words that staff and the student both read.

use super::class::{Header, ProblemResult, Status, Student};
use super::text::count;

/// One line of the arithmetic of a grade.
pub struct Step {
    pub label: String,
    /// Like `15 of 20`, `-1.5` or `missing`.
    pub amount: String,
}

fn step(label: impl Into<String>, amount: impl Into<String>) -> Step {
    Step { label: label.into(), amount: amount.into() }
}

fn lateness(days: u32) -> String {
    if days == 0 { "on time".into() } else { format!("{} late", count(days as usize, "day")) }
}

impl Student {
    /// From the problems' scores to the final one. Empty if that is simply the score of one problem.
    pub fn arithmetic(&self, header: &Header) -> Vec<Step> {
        let added = self.adjustment.as_ref().and_then(|adjustment| adjustment.points);
        if self.problems.is_empty() && added.is_none() {
            return Vec::new();
        }
        let full = header.max_score;
        let mut steps = Vec::new();
        for (ProblemResult { status, score, points, .. }, assigned) in self.problems.iter().zip(&header.rules.problems)
        {
            let own = match score.filter(|_| *status == Status::Graded) {
                Some(score) => format!("{score} of {}", assigned.max_score),
                None => status.to_string(),
            };
            let points = points.map_or("none".into(), |points| points.to_string());
            steps.push(step(format!("{} ({own})", assigned.problem.title), format!("{points} of {}", assigned.points)));
        }
        let penalty = self.late_penalty.zip(header.rules.late.as_ref());
        if let Some(earned) = self.earned.filter(|_| penalty.is_some() || added.is_some()) {
            steps.push(step("Earned", format!("{earned} of {full}")));
        }
        if let Some((penalty, rule)) = penalty {
            let days = lateness(self.late_days.unwrap_or(0));
            steps.push(step(format!("{days}, at {}% a day", rule.percent_per_day), format!("-{penalty}")));
        }
        steps.extend(added.map(|points| step("Adjustment by staff", format!("{points:+}"))));
        steps.push(step("Score", self.score.map_or("not graded".into(), |score| format!("{score} of {full}"))));
        steps
    }

    /// Sentences that say which work was graded, what came later, and what else was noticed about it.
    pub fn history(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if let Some(due) = self.adjustment.as_ref().and_then(|adjustment| adjustment.due.as_ref()) {
            sentences.push(format!("Staff set the deadline to {due}."));
        }
        let late = self.late_days.filter(|days| *days > 0).map(|days| format!(", {}", lateness(days)));
        match (&self.commit, &self.submitted_at, late.unwrap_or_default()) {
            (Some(commit), Some(time), late) => sentences.push(format!("Graded commit {commit:.12} of {time}{late}.")),
            (Some(commit), None, _) => sentences.push(format!("Graded commit {commit:.12}.")),
            (None, Some(time), late) => sentences.push(format!("Handed in at {time}{late}.")),
            (None, None, _) => {}
        }
        for other in &self.other_commits {
            let fate = other.score.map_or("was not graded".into(), |score| format!("would score {score}"));
            let late = lateness(other.late_days);
            sentences.push(format!("Commit {:.12} of {}, {late}, {fate}.", other.commit, other.time));
        }
        if let Some(later) = self.later_commits.filter(|_| self.commit.is_some()) {
            sentences.push(format!("{} came after the one that was graded.", count(later, "commit")));
        }
        sentences.extend(self.notes.iter().cloned());
        sentences
    }
}
