//! Reads a roster, however a spreadsheet saved it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::credentials::without_credentials;
use super::member::{Enrolment, Exceptions, Member, Origin};
use super::ungraded::Ungraded;
use crate::files::table::Table;
use crate::model::class::Student;
use crate::model::text::quote;
use crate::model::{Error, Result};

/// As git tells them apart: a colon before any slash.
fn is_url(repo: &str) -> bool {
    repo.split_once(':').is_some_and(|(start, _)| start.len() > 1 && !start.contains('/'))
}

fn origin(repo: &str, roster: &Path) -> Origin {
    let folder = roster.parent().unwrap_or(Path::new(""));
    let spellings = [repo.to_owned(), repo.replace('\\', "/")];
    match spellings.iter().map(|spelling| folder.join(spelling)).find(|path| !matches!(path.try_exists(), Ok(false))) {
        _ if repo.is_empty() => Origin::Nowhere(Ungraded::missing("the roster gives no repo")),
        Some(path) if !repo.contains("://") => Origin::Path(path),
        _ if is_url(repo) => Origin::Url(repo.to_owned()),
        _ if is_meant_for_git(repo) => Origin::Nowhere(Ungraded::error(format!(
            "the clone failed: there is nothing at {}, and a URL needs a start such as https://",
            without_credentials(repo)
        ))),
        _ => Origin::Nowhere(Ungraded::missing(format!("there is nothing at {}", without_credentials(repo)))),
    }
}

/// Such work may well have been handed in, so it is not to be called missing.
fn is_meant_for_git(repo: &str) -> bool {
    static HOST: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^([\w-]+\.)+[a-z]{2,}/").expect("valid"));
    repo.trim_end_matches('/').ends_with(".git") || HOST.is_match(repo)
}

/// Right for a team, and otherwise a slip that gives one student another's grade.
fn shared_repos(members: &[Member]) -> Vec<String> {
    let mut owners: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for Member { student, .. } in members.iter().filter(|member| !matches!(member.origin, Origin::Nowhere(_))) {
        let repo = student.source.trim_end_matches('/').trim_end_matches(".git");
        owners.entry(repo).or_default().push(quote(&student.id));
    }
    owners.into_values().filter(|ids| ids.len() > 1).map(|ids| ids.join(" and ") + " have the same repo").collect()
}

pub fn read(path: &Path) -> Result<Enrolment> {
    let table = Table::read(path, |row, _| row.has("id") && row.has("repo"))?.ok_or_else(|| {
        Error::bad_input("no row is a header with the columns `id` and `repo`")
            .at(path.display())
            .fix("start the roster with the line id,repo; a repo is a path or a git URL")
    })?;
    table.column("id").and(table.column("repo"))?;
    let (mut members, mut seen) = (Vec::new(), BTreeMap::new());
    for row in &table.rows {
        let mut cells: BTreeMap<_, _> = table.columns.iter().cloned().zip(row.cells.iter().cloned()).collect();
        let repo = cells.remove("repo").unwrap_or_default();
        if repo.contains('\n') {
            return Err(table.fault(row, "a cell runs on into the next lines").fix("close its quotes"));
        }
        let is_secret = |name: &str| ["token", "password", "secret"].iter().any(|word| name.contains(word));
        cells.retain(|name, cell| !name.is_empty() && !cell.is_empty() && !is_secret(name));
        cells.values_mut().for_each(|cell| *cell = without_credentials(cell));
        let mut take = |name: &str| cells.remove(name).unwrap_or_default();
        let (id, name, email) = (take("id"), take("name"), take("email"));
        if id.is_empty() {
            return Err(table.fault(row, "the row has no id").fix("give it one, or remove the row"));
        }
        // Ids that differ only in case would share a feedback page on most laptops.
        if let Some(first) = seen.insert(id.to_lowercase(), row.line) {
            return Err(table
                .fault(row, format!("duplicate id {}, first on line {first}", quote(&id)))
                .fix("keep one row for each student"));
        }
        let before = cells.get("judge before").map(|time| time.parse()).transpose();
        let exceptions = Exceptions {
            before: before.map_err(|fix: String| table.fault(row, "`judge before` is not a time").fix(fix))?,
            entry: cells.get("judge entry").map(Into::into),
        };
        let student =
            Student { id, name, email, fields: cells, source: without_credentials(&repo), ..Student::default() };
        members.push(Member { exceptions, ..Member::new(student, origin(&repo, path)) });
    }
    Ok(Enrolment { warnings: shared_repos(&members), members })
}
