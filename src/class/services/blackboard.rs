//! Blackboard: the names in "Assignment File Download", and the Grade Center's download.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::LazyLock;

use regex::Regex;

use super::columns;
use crate::class::download::{Item, claim};
use crate::class::identity::IdKind;
use crate::class::member::{HandedIn, Member, Origin};
use crate::files::encoding::decode_any;
use crate::files::table::{Row, Table};
use crate::model::gradebook::{Service, Sheet, SheetRow};
use crate::model::{Result, Score};

const MOST_RECEIPT_BYTES: u64 = 1 << 20;

/// Each attempt also has a receipt, which ends in `.txt` where the others have a file's name.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?<owner>.+?_.+?)_attempt_(?<time>[0-9]{4}(?:-[0-9]{2}){5})(?:_(?<file>.+)|\.\w+)$").expect("valid")
});
static COLUMN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?<title>.*?) *\[[^\[\]:]+: *(?<points>[0-9][0-9.,]*)?[^\[\]]*\] *\|[0-9]+$").expect("valid")
});

pub fn is_name(name: &str) -> bool {
    NAME.is_match(name)
}

/// Blackboard changes some characters of a file's name. The receipt has the student's own on the line before.
fn original_name<'a>(receipt: &'a str, stored: &str) -> Option<&'a str> {
    let values: Vec<_> =
        receipt.lines().filter_map(|line| Some(line.strip_prefix('\t')?.split_once(": ")?.1)).collect();
    values.windows(2).find(|pair| pair[1] == stored).map(|pair| pair[0])
}

/// `owner` is `TITLE_USERNAME` or `TITLE_GROUP`, and either part may hold underscores.
fn attempt(owner: &str, time: &str, items: &[(Option<String>, Item)]) -> Member {
    let receipt = items.iter().find(|(file, item)| file.is_none() && item.name.ends_with(".txt"));
    let text = receipt.and_then(|(_, item)| {
        let mut bytes = Vec::new();
        item.read(|file| file.take(MOST_RECEIPT_BYTES).read_to_end(&mut bytes)).ok().map(|_| decode_any(&bytes))
    });
    let text = text.unwrap_or_default();
    // The first line is `Name: A Student (username)` in the course's language, or has a group's name.
    let named = text.lines().next().and_then(|line| line.split_once(':')).map_or("", |(_, named)| named.trim());
    let is_end = |end: &str| owner.strip_suffix(end).is_some_and(|title| title.ends_with('_'));
    let person = named.strip_suffix(')').and_then(|it| it.rsplit_once(" (")).filter(|(_, user)| is_end(user));
    let last_word = owner.rsplit('_').next().unwrap_or(owner);
    let (id, label, is_group) = match person {
        Some((name, user)) => (user, name, false),
        None if is_end(named) => (named, named, true),
        None => (last_word, last_word, last_word.contains(' ')),
    };
    let mut member = items[0].1.member(Service::Blackboard, id, (!is_group).then_some(IdKind::School), label, "");
    member.student.withheld = is_group.then(|| "it is a group's; give --roster a file with a `group` column".into());
    member.student.source = format!("{owner}_attempt_{time}");
    let (day, clock) = time.split_at("2026-01-30".len());
    let clock = clock[1..].replace('-', ":");
    member.handed_in = format!("{day} {clock}").parse().map_or(HandedIn::Unreadable(time.into()), HandedIn::At);
    member.origin = Origin::Parts(Vec::new());
    for (file, item) in items.iter().filter(|(_, item)| receipt.is_none_or(|(_, receipt)| receipt.name != item.name)) {
        member.origin.add(item.parts(original_name(&text, &item.name).or(file.as_deref()).unwrap_or(&item.name)));
    }
    member
}

/// Each student's last attempt, with the earlier ones.
pub fn members(items: &mut Vec<Item>) -> Vec<Member> {
    let mut owners: BTreeMap<String, BTreeMap<String, Vec<_>>> = BTreeMap::new();
    let parse = |item: &Item| {
        let found = NAME.captures(&item.name).filter(|_| !item.is_folder)?;
        Some((found["owner"].to_owned(), found["time"].to_owned(), found.name("file").map(|it| it.as_str().to_owned())))
    };
    for ((owner, time, file), item) in claim(items, parse) {
        owners.entry(owner).or_default().entry(time).or_default().push((file, item));
    }
    let member = |(owner, attempts): (&String, &BTreeMap<String, Vec<_>>)| {
        let mut earlier: Vec<_> = attempts.iter().map(|(time, items)| attempt(owner, time, items)).collect();
        earlier.pop().map(|last| Member { earlier, ..last })
    };
    owners.iter().filter_map(member).collect()
}

pub fn is_grade_center(table: &Table) -> bool {
    table.header.has("username")
        && (table.header.has("availability") || table.header.cells.iter().any(|it| has_grades(it)))
}

pub fn has_grades(header: &str) -> bool {
    COLUMN.is_match(header)
}

/// Blackboard finds a student by the username, and a column by the number at the end of its header.
pub fn sheet(
    table: &Table,
    students: &[Option<String>],
    title: &str,
    out_of: Score,
    warnings: &mut Vec<String>,
) -> Result<Sheet> {
    let part = |at: usize, name: &str| Some(COLUMN.captures(table.header.cell(at))?.name(name)?.as_str());
    let titled: Vec<_> = (0..table.columns.len()).filter_map(|at| Some((at, part(at, "title")?))).collect();
    let column = columns::find(table, &titled, title)?.map_err(|warning| warnings.push(warning)).ok();
    let username = table.column("username")?;
    let line =
        |row: &Row, last: &str, student| SheetRow { student, cells: vec![row.cell(username).into(), last.into()] };
    let header = line(&table.header, column.map_or(title, |at| table.header.cell(at)), None);
    let people = table.rows.iter().zip(students).map(|(row, student)| line(row, row.cell(column), student.clone()));
    Ok(Sheet {
        service: Service::Blackboard,
        rows: [header].into_iter().chain(people).collect(),
        grade_column: 1,
        feedback_column: None,
        out_of: column.map_or(Ok(out_of), |at| {
            columns::maximum(
                table,
                &table.header,
                part(at, "points").unwrap_or_default(),
                columns::number,
                out_of,
                warnings,
            )
        })?,
        has_decimal_comma: false,
    })
}
