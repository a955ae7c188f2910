//! Canvas: the names in "Download Submissions", and the gradebook's export.
//!
//! The facts are from canvas-lms: `lib/content_zipper.rb`, `app/models/quizzes/quiz_submission_zipper.rb`,
//! `app/models/attachment.rb` and `lib/gradebook_importer.rb`.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::columns;
use crate::class::download::{Item, claim};
use crate::class::identity::{IdKind, is_word_for_team};
use crate::class::member::{HandedIn, Member, Origin};
use crate::class::ungraded::Ungraded;
use crate::files::table::{Row, Table};
use crate::model::gradebook::{Service, Sheet, SheetRow};
use crate::model::{Result, Score};

const ANONYMOUS: &str = "anon_";

/// One way to read `NAME_[LATE_]USER_UPLOAD_FILE`.
#[derive(Clone)]
struct Reading {
    label: String,
    is_late: Option<bool>,
    user: String,
    /// Canvas counts uploads up, so those of one homework are close together. Typed text and links have none.
    upload: Option<u64>,
    file: String,
}

/// There are two where the name may end in a number, or the file's may start with one: `team_3_103_9004_hw.py`.
fn readings(name: &str) -> Vec<Reading> {
    static FORMS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        let (late, user) = ("(?:(?<late>LATE|late)_)?", "(?<user>[1-9][0-9]*)");
        let upload = "(?<upload>[0-9]+)_(?<file>.+)";
        let rest = format!(r"(?:{upload}|(?<typed>(?:text|link)\.html))");
        let anonymous = format!("^{late}(?<user>{ANONYMOUS}[0-9A-Za-z]{{5}})_{rest}$");
        let quiz = format!(r"^(?<label>[\w-]*?){user}_question_[0-9]+_{upload}$");
        let [usual, numbered] = ["", "_[0-9]+"].map(|end| format!("^(?<label>.*?{end})_{late}{user}_{rest}$"));
        [anonymous, quiz, usual, numbered].map(|form| Regex::new(&form).expect("valid"))
    });
    let read = |form: &Regex| {
        let found = form.captures(name)?;
        let part = |part: &str| found.name(part).map(|part| part.as_str().to_owned());
        Some(Reading {
            label: part("label").unwrap_or_default(),
            is_late: form.as_str().contains("late").then(|| part("late").is_some()),
            user: part("user")?,
            upload: part("upload").and_then(|upload| upload.parse().ok()),
            file: part("file").or(part("typed"))?,
        })
    };
    let [anonymous, quiz, usual, numbered] = FORMS.each_ref().map(read);
    match (anonymous.or(quiz), usual) {
        (Some(only), _) => vec![only],
        // Canvas takes `_3_` out of the middle of a name, so a number can only be at its end.
        (None, Some(usual)) => {
            let other = numbered.filter(|other| other.label == format!("{}_{}", usual.label, usual.user));
            [usual].into_iter().chain(other).collect()
        }
        (None, None) => Vec::new(),
    }
}

pub fn is_name(name: &str) -> bool {
    !readings(name).is_empty()
}

/// What the rest of a download, and the rosters, say about a name with two readings.
struct Evidence<'a> {
    users: &'a BTreeSet<&'a str>,
    uploads: BTreeSet<u64>,
    /// Every doubtful name has the same start and there are several, as with `cs_1`, `cs_2` and so on.
    is_series: bool,
}

impl Evidence<'_> {
    fn choose<'a>(&self, readings: &'a [Reading]) -> Option<&'a Reading> {
        let [usual, numbered] = readings else { return readings.first() };
        let is_near = |upload: u64| self.uploads.range(upload / 2..=upload.saturating_mul(2)).next().is_some();
        let only = |fits: &dyn Fn(&Reading) -> bool| {
            (fits(usual) != fits(numbered)).then(|| if fits(usual) { usual } else { numbered })
        };
        only(&|it| self.users.contains(it.user.as_str()))
            .or_else(|| only(&|it| it.upload.is_some_and(is_near)))
            .or_else(|| (self.is_series || usual.label.split('_').any(is_word_for_team)).then_some(numbered))
            // Teams are counted from 1, and a school has more users than that.
            .or_else(|| (usual.user.len() > 2).then_some(usual))
    }
}

/// `users` are the Canvas ids that the rosters list.
pub fn members(items: &mut Vec<Item>, users: &BTreeSet<&str>) -> Vec<Member> {
    let named = claim(items, |item| Some(readings(&item.name)).filter(|found| !item.is_folder && !found.is_empty()));
    let (clear, doubtful): (Vec<_>, Vec<_>) = named.iter().map(|(found, _)| found).partition(|found| found.len() == 1);
    let starts: BTreeSet<_> = doubtful.iter().map(|found| &found[0].label).collect();
    let numbers: BTreeSet<_> = doubtful.iter().map(|found| &found[0].user).collect();
    let evidence = Evidence {
        users,
        uploads: clear.iter().filter_map(|found| found[0].upload).collect(),
        is_series: starts.len() == 1 && numbers.len() > 2,
    };
    let member = |(found, item): &(Vec<Reading>, Item)| {
        let Some(Reading { label, is_late, user, file, .. }) = evidence.choose(found) else {
            let reason = format!(
                "the name could be that of Canvas's user {} or {}; give --roster the gradebook's export",
                found[0].user, found[1].user
            );
            let mut member = item.member(Service::Canvas, &item.name, None, "", "");
            member.student.withheld = Some(reason.clone());
            return Member { origin: Origin::Nowhere(Ungraded::ambiguous(reason)), ..member };
        };
        let is_anonymous = user.starts_with(ANONYMOUS);
        let mut member = item.member(Service::Canvas, user, (!is_anonymous).then_some(IdKind::Canvas), label, file);
        member.student.withheld = is_anonymous.then(|| "the download is anonymous; enter it in SpeedGrader".into());
        member.student.fields.extend((!is_anonymous).then(|| ("canvas id".into(), user.clone())));
        member.student.fields.extend((*is_late == Some(true)).then(|| ("late".into(), "yes".into())));
        Member { handed_in: is_late.map_or(HandedIn::Unrecorded, |is_late| HandedIn::Marked { is_late }), ..member }
    };
    named.iter().map(member).collect()
}

/// The name that a file had before Canvas made `Solution-1.java` of a second upload. From the eighth it adds a UUID.
pub fn name_before_renaming(file: &str) -> Option<String> {
    static RENAMED: LazyLock<Regex> = LazyLock::new(|| {
        let uuid = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
        Regex::new(&format!(r"^(.+?)-(?:{uuid}|[0-9]{{1,3}})((?:\.[A-Za-z]\w*)*\.\w+)$")).expect("valid")
    });
    RENAMED.captures(file).map(|found| format!("{}{}", &found[1], &found[2]))
}

fn points_possible(rows: &[Row]) -> Option<&Row> {
    rows.iter().take(3).find(|row| row.has("points possible"))
}

pub fn is_gradebook(table: &Table) -> bool {
    let starts_as_one = matches!(table.columns[0].as_str(), "student" | "lastname") && table.header.has("sis login id");
    ["id", "section"].iter().all(|name| table.header.has(name))
        && (starts_as_one || points_possible(&table.rows).is_some())
}

/// The rows under the header give each assignment's points, and say which are posted by hand.
pub fn is_heading(table: &Table, row: &Row) -> bool {
    (0..table.columns.len()).filter(|at| table.columns[*at].ends_with("id")).all(|at| row.cell(at).is_empty())
}

/// Whether the column holds grades or totals.
pub fn has_grades(table: &Table, column: usize) -> bool {
    let is_name = matches!(table.columns[column].as_str(), "student" | "lastname");
    !is_name && points_possible(&table.rows).is_some_and(|row| !row.cell(column).is_empty())
}

/// Canvas adds this one when a teacher looks at the course as a student.
pub fn is_test_student(name: &str) -> bool {
    matches!(name, "Student, Test" | "Test Student")
}

/// The columns that say who each student is, and the assignment's. Uploading the others could undo newer grades.
pub fn sheet(
    table: &Table,
    students: &[Option<String>],
    title: &str,
    out_of: Score,
    warnings: &mut Vec<String>,
) -> Result<Sheet> {
    static TITLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^(.*) \([0-9]+\)$").expect("valid"));
    const WHO: [&str; 9] = [
        "student",
        "lastname",
        "firstname",
        "id",
        "sis user id",
        "sis login id",
        "integration id",
        "root account",
        "section",
    ];
    let titled = table.header.cells.iter().enumerate();
    let titled: Vec<_> = titled.filter_map(|(at, cell)| Some((at, TITLE.captures(cell)?.get(1)?.as_str()))).collect();
    let column = columns::find(table, &titled, title)?.map_err(|warning| warnings.push(warning)).ok();
    let who: Vec<_> = WHO.iter().filter_map(|name| table.columns.iter().position(|own| own == name)).collect();
    let line = |row: &Row, last: &str, student: Option<String>| SheetRow {
        student,
        cells: who.iter().map(|at| row.cell(*at)).chain([last]).map(Into::into).collect(),
    };
    let stated = points_possible(&table.rows).cloned().unwrap_or_default();
    let (stated, out_of) = match column {
        Some(at) => {
            let points = columns::maximum(table, &stated, stated.cell(at), columns::number, out_of, warnings)?;
            (stated.cell(at).to_owned(), points)
        }
        None => (out_of.to_string(), out_of),
    };
    let mut rows = vec![line(&table.header, column.map_or(title, |at| table.header.cell(at)), None)];
    // Canvas sets the assignment's points from this row, so it is left out where the export does not state them.
    if !stated.is_empty() {
        rows.push(line(&Row::default(), &stated, None));
        rows[1].cells[0] = "Points Possible".into();
    }
    let people = table.rows.iter().zip(students).filter(|(row, _)| !is_heading(table, row));
    // A blank would erase the grade that Canvas has, and `EX` excuses the student from the assignment.
    rows.extend(people.map(|(row, student)| {
        line(row, row.cell(column), student.clone().filter(|_| !row.cell(column).eq_ignore_ascii_case("EX")))
    }));
    Ok(Sheet {
        service: Service::Canvas,
        rows,
        grade_column: who.len(),
        feedback_column: None,
        out_of,
        has_decimal_comma: false,
    })
}
