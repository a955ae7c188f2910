//! The results of the run before: whose score has changed since, and whose result is kept.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::path::Path;

use serde::Deserialize;

use super::merge::{Document, difference, each_student, parse};
use super::results::Results;
use crate::model::class::{Class, Status};
use crate::model::report::ProblemSummary;
use crate::model::text::count;
use crate::model::{Error, Result, Score};

#[derive(Deserialize)]
struct Mark {
    id: String,
    status: Status,
    score: Option<Score>,
}

/// A class's report, with only a line for each student.
#[derive(Deserialize)]
pub struct Earlier {
    problem: ProblemSummary,
    students: Vec<Mark>,
}

fn shown(status: Status, score: Option<Score>) -> String {
    score.map_or(status.to_string(), |score| score.to_string())
}

impl Earlier {
    /// `None` if there is no such report, which is never a reason not to grade.
    pub fn read(path: &Path) -> Option<Self> {
        parse(path, PhantomData).ok()
    }

    /// Whose score changed, from what to what. `None` if these were the results of other work.
    pub fn changes(&self, class: &Class) -> Option<String> {
        if self.problem.id != class.header.problem.id {
            return None;
        }
        let mut before: BTreeMap<_, _> = self.students.iter().map(|it| (&it.id, shown(it.status, it.score))).collect();
        let mut lines = Vec::new();
        for student in class.rows.values().map(|row| &row.student) {
            let (old, new) = (before.remove(&student.id), shown(student.status, student.score));
            if old.as_ref() != Some(&new) {
                let who = format!("{} {}", student.id, student.name);
                lines.push(format!("\n  {}: {} -> {new}", who.trim_end(), old.as_deref().unwrap_or("not listed")));
            }
        }
        lines.extend(before.iter().map(|(id, old)| format!("\n  {id}: {old} -> not listed")));
        Some(match lines.len() {
            0 => "no score changed since the last run".into(),
            changed => format!("{} changed since the last run:{}", count(changed, "score"), lines.concat()),
        })
    }
}

/// Adds to `results` the students of the report at `path` whom it `keeps`, just as they are there.
pub fn keep_from(path: &Path, results: &mut Results, keeps: impl Fn(&str) -> bool) -> Result<()> {
    let (Document::Class(old), new) = (Document::read(path)?, &results.class.header) else {
        return Err(Error::bad_input("this is not a class's report").at(path.display()).fix("leave out --student"));
    };
    if let Some(difference) = difference(&old, new) {
        return Err(Error::bad_input(format!(
            "the others' results cannot be kept, as they were graded with {difference}"
        ))
        .at("--student")
        .fix("leave it out, so that everyone is graded by the same rules; unchanged work is not run again"));
    }
    each_student(path, &mut |student| if keeps(&student.id) { results.add(student) } else { Ok(()) })
}
