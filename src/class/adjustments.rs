//! `--adjust`: the extensions, points and comments that staff keep in one table.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use jiff::tz::TimeZone;
use regex::Regex;

use super::member::Member;
use crate::assignment::Due;
use crate::files::table::{Row, Table};
use crate::files::time::TypedTime;
use crate::model::assignment::Adjustment;
use crate::model::text::{quote, suggest};
use crate::model::{Error, Result};

const COLUMNS: [&str; 5] = ["id", "due", "points", "comment", "late days"];
/// For staff to read. Any other column may be a misspelt one, whose values would be lost.
const IGNORED: [&str; 9] = ["", "name", "email", "section", "team", "group", "note", "notes", "reason"];

/// What is set for one student.
#[derive(Clone, Default)]
pub struct Adjusted {
    pub due: Option<Due>,
    pub late_days: Option<u32>,
    points: Option<f64>,
    comment: Option<String>,
}

impl Adjusted {
    pub fn summary(&self) -> Adjustment {
        let Self { due, late_days, points, comment } = self.clone();
        Adjustment { due: due.map(|due| due.to_string()), late_days, points, comment }
    }

    /// A student's own row, over that of their team.
    fn over(self, team: Self) -> Self {
        let points = [self.points, team.points].into_iter().flatten().reduce(|a, b| ((a + b) * 100.0).round() / 100.0);
        let comment = [team.comment, self.comment].into_iter().flatten().reduce(|a, b| format!("{a}\n{b}"));
        Self { due: self.due.or(team.due), late_days: self.late_days.or(team.late_days), points, comment }
    }
}

/// By the student's id.
pub type Adjustments = BTreeMap<String, Adjusted>;

/// Finds students by what staff call them.
pub struct Directory<'a> {
    members: &'a [Member],
    /// By id, team and email in lower case, and in that order of precedence.
    indexes: [BTreeMap<String, Vec<&'a Member>>; 3],
}

impl<'a> Directory<'a> {
    pub fn of(members: &'a [Member]) -> Self {
        let mut indexes: [BTreeMap<String, Vec<_>>; 3] = Default::default();
        for member in members {
            let names = [&member.student.id, member.student.team.as_deref().unwrap_or_default(), &member.student.email];
            for (index, name) in indexes.iter_mut().zip(names).filter(|(_, name)| !name.is_empty()) {
                index.entry(name.to_lowercase()).or_default().push(member);
            }
        }
        Self { members, indexes }
    }

    /// One student, or all of a team. Also says whether the name was the team's.
    pub fn find(&self, name: &str) -> Result<(Vec<&'a Member>, bool)> {
        let [by_id, by_team, by_email] = self.indexes.each_ref().map(|index| index.get(&name.to_lowercase()));
        let exact = by_id.into_iter().flatten().find(|member| member.student.id == name);
        if by_id.is_some()
            && by_team.is_some_and(|team| team.iter().any(|it| !it.student.id.eq_ignore_ascii_case(name)))
        {
            return Err(Error::bad_input(format!("{} is both a student and a team", quote(name)))
                .fix("give the team another name in the roster"));
        }
        match (exact, by_id.or(by_email).map(Vec::as_slice), by_team) {
            (Some(member), ..) | (_, Some([member]), _) => Ok((vec![member], false)),
            (_, Some(_), _) => Err(Error::bad_input(format!("{} matches several students", quote(name)))
                .fix("write one student's id, exactly")),
            (.., Some(team)) => Ok((team.clone(), true)),
            _ => {
                let ids = self.members.iter().map(|member| member.student.id.as_str());
                let fix = match ids.clone().find(|id| id.trim_start_matches('0') == name) {
                    Some(id) => format!("write `{id}`; a spreadsheet drops leading zeros unless the column is text"),
                    None => suggest(name, ids),
                };
                Err(Error::bad_input(format!("{} matches no student", quote(name))).fix(fix))
            }
        }
    }
}

/// With a decimal point or comma, and the apostrophe that keeps a spreadsheet from seeing a formula.
fn points(text: &str) -> Option<f64> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^[+-]?([0-9]{1,9}(\.[0-9]*|,[0-9]{1,2})?|\.[0-9]+)$").expect("valid"));
    let text = text.trim_start_matches('\'').replace(['\u{2212}', '\u{2013}'], "-");
    let number: f64 = Some(text).filter(|text| NUMBER.is_match(text))?.replace(',', ".").parse().ok()?;
    Some((number * 100.0).round() / 100.0)
}

fn adjusted(table: &Table, row: &Row, zone: &TimeZone) -> Result<Adjusted> {
    let cell = |name: &str| table.column(name).map(|column| Some(row.cell(column)).filter(|text| !text.is_empty()));
    let fault = |name: &str, text: &str, wanted: &str| {
        table.fault(row, format!("`{name}` is {}, which is not {wanted}", quote(text)))
    };
    let due = cell("due")?.map(|text| text.parse::<TypedTime>().map_err(|fix| fault("due", text, "a time").fix(fix)));
    let points = cell("points")?.map(|text| {
        points(text).ok_or_else(|| fault("points", text, "a number").fix("write the points to add, like 2 or -1.5"))
    });
    let late_days = cell("late days")?
        .map(|text| text.parse().map_err(|_| fault("late days", text, "a whole number").fix("write one like 0 or 2")));
    Ok(Adjusted {
        due: due.transpose()?.map(|time| Due(time.in_zone(zone))),
        late_days: late_days.transpose()?,
        points: points.transpose()?,
        comment: cell("comment")?.map(Into::into),
    })
}

/// A time that names no zone is in `zone`.
pub fn read(path: &Path, members: &[Member], zone: &TimeZone) -> Result<Adjustments> {
    // Under the wrong separator a header is one cell, so a second cell shows that this one is right.
    let table = Table::read(path, |row, _| row.has("id") && row.cells.len() > 1)?.ok_or_else(|| {
        Error::bad_input("no row is a header with `id` and another column")
            .at(format!("{}:1", path.display()))
            .fix("start the file with the line id,due,points,comment")
    })?;
    if let Some(unknown) =
        table.columns.iter().find(|name| !COLUMNS.contains(&&name[..]) && !IGNORED.contains(&&name[..]))
    {
        let fix =
            format!("{}; a column `note` is free for your own use", suggest(unknown, COLUMNS).trim_end_matches('?'));
        return Err(table.fault(&table.header, format!("unknown column {}", quote(unknown))).fix(fix));
    }
    let (directory, column) = (Directory::of(members), table.column("id")?);
    // A student's own row sorts before that of their team.
    let mut rows = BTreeMap::new();
    for row in &table.rows {
        let name = Some(row.cell(column)).filter(|name| !name.is_empty());
        let name = name.ok_or_else(|| table.fault(row, "the row has no id").fix("give it one, or remove the row"))?;
        let (found, is_team) = directory.find(name).map_err(|error| error.at(table.place(row)))?;
        let adjusted = adjusted(&table, row, zone)?;
        for member in found {
            if let Some((first, _)) = rows.insert((&member.student.id, is_team), (row.line, adjusted.clone())) {
                let error = table.fault(row, format!("{} already has a row, on line {first}", quote(name)));
                return Err(error.fix("join the two rows into one"));
            }
        }
    }
    let mut adjustments = Adjustments::new();
    for ((id, _), (_, adjusted)) in rows {
        let own = adjustments.remove(id).unwrap_or_default();
        adjustments.insert(id.clone(), own.over(adjusted));
    }
    Ok(adjustments)
}
