//! Reads a roster: a table of students that staff typed, or that a service exported.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::credentials::without_credentials;
use super::identity::{IdKind, Identity};
use super::member::{Exceptions, Member, Origin};
use super::services::worksheet::Worksheet;
use super::services::{blackboard, canvas};
use super::ungraded::Ungraded;
use crate::files::table::{Row, Table};
use crate::model::class::Student;
use crate::model::gradebook::{Service, Sheet};
use crate::model::text::{quote, suggest};
use crate::model::{Error, Result, Score};

/// A student is known by the first of these that their row fills in.
const IDS: [(&str, IdKind); 21] = [
    ("id", IdKind::Unknown),
    ("roster identifier", IdKind::Unknown),
    ("identifier", IdKind::Unknown),
    ("username", IdKind::School),
    ("sid", IdKind::School),
    ("student id", IdKind::School),
    ("student number", IdKind::School),
    ("id number", IdKind::School),
    ("sis user id", IdKind::School),
    ("user id", IdKind::School),
    ("sis login id", IdKind::School),
    ("login id", IdKind::School),
    ("login", IdKind::School),
    ("netid", IdKind::School),
    ("integration id", IdKind::School),
    ("canvas id", IdKind::Canvas),
    ("canvas user id", IdKind::Canvas),
    ("email", IdKind::Email),
    ("email address", IdKind::Email),
    ("github username", IdKind::GitHub),
    ("student repository name", IdKind::Repository),
];
const REPOS: [&str; 5] = ["repo", "student repository url", "repository", "repo url", "repository url"];
const NAMES: [&str; 4] = ["name", "full name", "student name", "student"];
const NAME_PARTS: [[&str; 2]; 3] = [["first name", "last name"], ["firstname", "lastname"], ["first name", "surname"]];
const GROUPS: [&str; 3] = ["group", "groups", "group name"];
const SETTINGS: [&str; 2] = ["judge before", "judge entry"];

enum Layout {
    Plain,
    Classroom,
    Canvas,
    Blackboard,
    Moodle(Worksheet),
}

pub struct Roster {
    pub table: Table,
    layout: Layout,
}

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

fn is_email(cell: &str) -> bool {
    static EMAIL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^[\w.+'-]+@[\w-]+(\.[\w-]+)+$").expect("valid"));
    EMAIL.is_match(cell)
}

fn has_ids(header: &Row) -> bool {
    IDS.iter().any(|(name, _)| header.has(name))
}

/// The column of addresses, in whatever language its header is.
fn email_column(header: &Row, rows: &[Row]) -> Option<usize> {
    let is_header = |at: usize| !header.cell(at).is_empty() && !header.cell(at).contains('@');
    (0..header.cells.len()).find(|at| rows.first().is_some_and(|row| is_email(row.cell(*at))) && is_header(*at))
}

impl Roster {
    /// One that says where each student's work is.
    pub fn with_repos(path: &Path) -> Result<Self> {
        let table = Table::read(path, |row, _| has_ids(row) && REPOS.iter().any(|name| row.has(name)))?;
        Self::new(table.ok_or_else(|| {
            Error::bad_input("no row is a header with the columns `id` and `repo`").at(path.display()).fix(
                "add a column `repo` of paths or git URLs; or grade the work itself, and give this file to --roster",
            )
        })?)
    }

    /// One to join to work that came another way.
    pub fn read(path: &Path) -> Result<Self> {
        let is_header = |row: &Row, below: &[Row]| {
            has_ids(row) || Worksheet::of(row, below).is_some() || email_column(row, below).is_some()
        };
        Self::new(Table::read(path, is_header)?.ok_or_else(|| {
            Error::bad_input("no row is a header with a column of ids")
                .at(path.display())
                .fix("give a service's export as it came, or name a column `id`, `username` or `email`")
        })?)
    }

    fn new(table: Table) -> Result<Self> {
        ["id", "team"].iter().chain(&REPOS).chain(&SETTINGS).try_for_each(|name| table.column(name).map(drop))?;
        if let Some(name) = table.columns.iter().find(|it| it.starts_with("judge ") && !SETTINGS.contains(&it.as_str()))
        {
            let error = table.fault(&table.header, format!("there is no setting {}", quote(name)));
            return Err(error.fix(suggest(name, SETTINGS)));
        }
        if table.rows.is_empty() {
            return Err(table.fault(&table.header, "there are no students in it").fix("add a row for each student"));
        }
        let layout = match Worksheet::of(&table.header, &table.rows) {
            Some(worksheet) => Layout::Moodle(worksheet),
            None if canvas::is_gradebook(&table) => Layout::Canvas,
            None if blackboard::is_grade_center(&table) => Layout::Blackboard,
            None if table.header.has("github username") && !table.header.has("id") => Layout::Classroom,
            None => Layout::Plain,
        };
        Ok(Self { table, layout })
    }

    pub fn service(&self) -> Option<Service> {
        match self.layout {
            Layout::Plain => None,
            Layout::Classroom => Some(Service::Classroom),
            Layout::Canvas => Some(Service::Canvas),
            Layout::Blackboard => Some(Service::Blackboard),
            Layout::Moodle(_) => Some(Service::Moodle),
        }
    }

    /// Whether the service takes this file back with the grades in it.
    pub fn takes_grades(&self) -> bool {
        !matches!(self.layout, Layout::Plain | Layout::Classroom)
    }

    /// `students` has the id of each row's student. `out_of` is for a file that states no maximum.
    pub fn sheet(
        &self,
        students: &[Option<String>],
        title: &str,
        out_of: Score,
        warnings: &mut Vec<String>,
    ) -> Result<Option<Sheet>> {
        match &self.layout {
            Layout::Plain | Layout::Classroom => Ok(None),
            Layout::Canvas => canvas::sheet(&self.table, students, title, out_of, warnings).map(Some),
            Layout::Blackboard => blackboard::sheet(&self.table, students, title, out_of, warnings).map(Some),
            Layout::Moodle(worksheet) => worksheet.sheet(&self.table, students, out_of, warnings).map(Some),
        }
    }

    /// The columns that are copied into the results: neither secrets nor the grades that a service already has.
    fn kept_columns(&self) -> Vec<usize> {
        let is_kept = |at: &usize| {
            let name = &self.table.columns[*at];
            let has_grades = match &self.layout {
                Layout::Plain | Layout::Classroom => false,
                Layout::Canvas => canvas::has_grades(&self.table, *at),
                Layout::Blackboard => blackboard::has_grades(self.table.header.cell(*at)),
                Layout::Moodle(worksheet) => worksheet.has_grades(*at),
            };
            let is_ours = name.starts_with("judge ") || name == "team";
            is_ours
                || !(name.is_empty()
                    || has_grades
                    || ["token", "password", "secret"].iter().any(|it| name.contains(it)))
        };
        (0..self.table.columns.len()).filter(is_kept).collect()
    }

    /// A student for each row. `number` tells this roster from the others.
    pub fn members(&self, number: usize) -> Result<Vec<Member>> {
        let (table, kept) = (&self.table, self.kept_columns());
        let repos = REPOS.iter().find_map(|name| table.columns.iter().position(|column| column == name));
        let emails =
            email_column(&table.header, &table.rows).filter(|_| self.service().is_some() || !has_ids(&table.header));
        let mut members = Vec::new();
        for (index, row) in table.rows.iter().enumerate() {
            if matches!(self.layout, Layout::Canvas) && canvas::is_heading(table, row) {
                continue;
            } else if row.cell(repos).contains('\n') {
                return Err(table.fault(row, "a cell runs on into the next lines").fix("close its quotes"));
            }
            let cells = kept.iter().filter(|at| Some(**at) != repos && !row.cell(**at).is_empty());
            let mut cells: BTreeMap<_, _> =
                cells.map(|at| (table.columns[*at].clone(), without_credentials(row.cell(*at)))).collect();
            if is_email(row.cell(emails)) {
                cells.entry("email".into()).or_insert_with(|| row.cell(emails).into());
            }
            let mut member = self.member(row, cells, row.cell(repos))?;
            member.identity.rows.push((number, index));
            members.push(member);
        }
        Ok(members)
    }

    fn member(&self, row: &Row, mut cells: BTreeMap<String, String>, repo: &str) -> Result<Member> {
        if matches!(self.layout, Layout::Canvas) {
            let id = cells.remove("id").unwrap_or_default();
            cells.insert("canvas id".into(), id);
        }
        let mut ids: Vec<_> = IDS.iter().filter_map(|(name, kind)| Some((*kind, cells.get(*name)?.clone()))).collect();
        ids.retain(|(_, id)| !id.is_empty());
        ids.sort_by_key(|(kind, _)| !(matches!(self.layout, Layout::Canvas) && *kind == IdKind::Canvas));
        let groups = GROUPS.iter().filter_map(|name| cells.get(*name));
        let groups = groups.flat_map(|cell| cell.split(", ").chain([cell.as_str()])).map(Into::into).collect();
        let before = cells.get("judge before").map(|time| time.parse()).transpose();
        let exceptions = Exceptions {
            before: before.map_err(|fix: String| self.table.fault(row, "`judge before` is not a time").fix(fix))?,
            entry: cells.get("judge entry").map(Into::into),
        };
        let in_parts = |[first, last]: &[&str; 2]| Some(format!("{} {}", cells.get(*first)?, cells.get(*last)?));
        let name =
            NAMES.iter().find_map(|name| cells.get(*name).cloned()).or_else(|| NAME_PARTS.iter().find_map(in_parts));
        let email = cells.remove("email").or_else(|| cells.get("email address").cloned());
        let is_classroom = matches!(self.layout, Layout::Classroom);
        let team = cells.get("team").or(cells.get("group name").filter(|_| is_classroom)).cloned();
        cells.retain(|name, _| name != "id" && name != "name");
        let (name, email, source) = (name.unwrap_or_default(), email.unwrap_or_default(), without_credentials(repo));
        let student = Student { name, email, team, fields: cells, source, ..Student::default() };
        let identity = Identity { service: self.service(), ids, groups, ..Identity::default() };
        let mut member = Member { exceptions, identity, ..Member::new(student, origin(repo, &self.table.path)) };
        if let Layout::Moodle(worksheet) = &self.layout {
            worksheet.describe(&self.table, row, &mut member);
        }
        let has_own_ids = matches!(self.layout, Layout::Plain) && self.table.header.has("id") && !repo.is_empty();
        match member.identity.ids.first().filter(|(kind, _)| !has_own_ids || *kind == IdKind::Unknown) {
            Some((_, id)) => member.student.id = id.clone(),
            None => return Err(self.table.fault(row, "the row has no id").fix("give it one, or remove the row")),
        }
        Ok(member)
    }

    /// The class, where this roster is all that says who is in it.
    pub fn class(&self, number: usize) -> Result<Vec<Member>> {
        let (mut members, mut seen) = (self.members(number)?, BTreeMap::new());
        members.retain(|Member { student, .. }| !(canvas::is_test_student(&student.name) && student.source.is_empty()));
        for Member { student, identity, .. } in &members {
            let row = &self.table.rows[identity.rows[0].1];
            // Ids that differ only in case would share a feedback page on most laptops.
            if let Some(first) = seen.insert(student.id.to_lowercase(), row.line) {
                let error =
                    self.table.fault(row, format!("duplicate id {}, first on line {first}", quote(&student.id)));
                return Err(error.fix("keep one row for each student"));
            }
        }
        Ok(members)
    }
}
