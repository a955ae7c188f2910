//! Reads a roster, however a spreadsheet saved it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::credentials::without_credentials;
use super::member::{Enrolment, Exceptions, Member, Origin};
use super::ungraded::Ungraded;
use crate::files::encoding::decode_any;
use crate::files::read_bounded;
use crate::model::class::Student;
use crate::model::text::quote;
use crate::model::{ByteSize, Error, Result};

const LARGEST: ByteSize = ByteSize::mib(32);

struct Line {
    number: u64,
    cells: Vec<String>,
}

fn lines(text: &str, delimiter: u8) -> Vec<Line> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let tidy = |cell: &str| {
        let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
        // Quotes are left after a delimiter and a space, and `="007"` is how exports keep leading zeros.
        let quoted = cell.strip_prefix("=\"").or(cell.strip_prefix('"')).and_then(|rest| rest.strip_suffix('"'));
        quoted.filter(|inner| !inner.contains('"')).unwrap_or(cell).to_owned()
    };
    let lines = reader.into_records().flatten().map(|record| {
        // A record's position is that of the blank lines before it.
        let (line, byte) = record.position().map_or((1, 0), |position| (position.line(), position.byte() as usize));
        let blank = text.bytes().skip(byte).take_while(|byte| *byte == b'\n').count();
        Line { number: line + blank as u64, cells: record.iter().map(tidy).collect() }
    });
    // A table that was pasted may still have its Markdown fence.
    lines.filter(|line| line.cells.iter().any(|cell| !cell.is_empty() && !cell.starts_with("```"))).collect()
}

fn column_name(cell: &str) -> String {
    cell.to_lowercase().replace("e-mail", "email").replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn is_header(line: &Line) -> bool {
    ["id", "repo"].iter().all(|wanted| line.cells.iter().any(|cell| column_name(cell) == *wanted))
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
    let text = decode_any(&read_bounded(path, LARGEST)?).replace("\r\n", "\n").replace('\r', "\n");
    let fault = |line: &Line, cause: String| Error::bad_input(cause).at(format!("{}:{}", path.display(), line.number));
    let from_header = |delimiter: &u8| {
        let mut lines = lines(&text, *delimiter).into_iter().skip_while(|line| !is_header(line));
        Some((lines.next()?, lines))
    };
    let (header, rows) = b",;\t|".iter().find_map(from_header).ok_or_else(|| {
        Error::bad_input("no row is a header with the columns `id` and `repo`")
            .at(path.display())
            .fix("start the roster with the line id,repo; a repo is a path or a git URL")
    })?;
    let columns: Vec<_> = header.cells.iter().map(|cell| column_name(cell)).collect();
    let is_repeated = |name: &&str| columns.iter().filter(|column| column == name).count() > 1;
    if let Some(name) = ["id", "repo"].into_iter().find(is_repeated) {
        return Err(fault(&header, format!("two columns are named `{name}`")).fix("rename one"));
    }

    let (mut members, mut seen) = (Vec::new(), BTreeMap::new());
    for row in rows.filter(|row| !is_header(row)) {
        if row.cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
            return Err(fault(&row, "the row has more cells than the header".into())
                .fix("put quotes around a cell that holds the separator"));
        }
        let mut cells: BTreeMap<_, _> = columns.iter().cloned().zip(row.cells.iter().cloned()).collect();
        let repo = cells.remove("repo").unwrap_or_default();
        if repo.contains('\n')
            || cells.values().any(|cell| cell.contains('\n') && !text.matches('"').count().is_multiple_of(2))
        {
            return Err(fault(&row, "a cell runs on into the next lines".into()).fix("close its quotes"));
        }
        let is_secret = |name: &str| ["token", "password", "secret"].iter().any(|word| name.contains(word));
        cells.retain(|name, cell| !name.is_empty() && !cell.is_empty() && !is_secret(name));
        cells.values_mut().for_each(|cell| *cell = without_credentials(cell));
        let mut take = |name: &str| cells.remove(name).unwrap_or_default();
        let (id, name, email) = (take("id"), take("name"), take("email"));
        if id.is_empty() {
            return Err(fault(&row, "the row has no id".into()).fix("give it one, or remove the row"));
        }
        // Ids that differ only in case would share a feedback page on most laptops.
        if let Some(first) = seen.insert(id.to_lowercase(), row.number) {
            return Err(fault(&row, format!("duplicate id {}, first on line {first}", quote(&id)))
                .fix("keep one row for each student"));
        }
        let before = cells.get("judge before").map(|time| time.parse()).transpose();
        let exceptions = Exceptions {
            before: before.map_err(|fix: String| fault(&row, "`judge before` is not a time".into()).fix(fix))?,
            entry: cells.get("judge entry").map(Into::into),
        };
        let student =
            Student { id, name, email, fields: cells, source: without_credentials(&repo), ..Student::default() };
        members.push(Member { student, origin: origin(&repo, path), exceptions });
    }
    Ok(Enrolment { warnings: shared_repos(&members), members })
}
