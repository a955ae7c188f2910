//! Moodle's grading worksheet. Its headers are in the teacher's language, so outside English its columns are told by
//! their order, which `mod/assign/gradingtable.php` fixes, and by what they hold.

use std::sync::LazyLock;

use regex::Regex;

use super::columns;
use crate::class::identity::{IdKind, bare};
use crate::class::member::{HandedIn, Member};
use crate::files::table::{Row, Table, column_name};
use crate::files::time::TypedTime;
use crate::model::class::MOODLE_PARTICIPANT;
use crate::model::gradebook::{Service, Sheet, SheetRow};
use crate::model::{Result, Score};

/// In German, French, Spanish, Portuguese, Italian and Dutch, without accents.
const MONTHS: [&str; 12] = [
    "januar janner janvier enero janeiro gennaio januari",
    "februar fevrier febrero fevereiro febbraio februari",
    "marz mars marzo marco maart",
    "april avril abril aprile",
    "mai mayo maio maggio mei",
    "juni juin junio junho giugno",
    "juli juillet julio julho luglio",
    "august aout agosto augustus",
    "september septembre septiembre setembro settembre",
    "oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "dezember decembre diciembre dezembro dicembre december",
];

pub struct Worksheet {
    grade: usize,
    maximum: Option<usize>,
    submitted: Option<usize>,
    feedback: Option<usize>,
}

/// `Participant 12` as the word and the number.
fn participant(row: &Row) -> Option<(&str, &str)> {
    let word = row.cell(0).trim_end_matches(|c: char| c.is_ascii_digit());
    Some((word, &row.cell(0)[word.len()..])).filter(|(word, number)| !word.is_empty() && !number.is_empty())
}

fn number(cell: &str) -> Option<f64> {
    cell.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// As in `Sonntag, 1. März 2026, 23:59` and `2026년 3월 1일(일요일), 오후 11:59`.
fn time(cell: &str) -> Option<TypedTime> {
    static CLOCK: LazyLock<Regex> = LazyLock::new(|| Regex::new("[0-9]{1,2}:[0-9]{2}").expect("valid"));
    cell.parse().ok().or_else(|| {
        let clock = CLOCK.find(cell)?;
        let day = &cell[..clock.start()];
        let numbers: Vec<_> = day.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
        let month = |word: &str| MONTHS.iter().position(|names| names.split(' ').any(|name| name == bare(word)));
        let date = match numbers[..] {
            [year, month, day] if year.len() == 4 => format!("{year}-{month}-{day}"),
            [own, year] => format!("{year}-{}-{own}", day.split(' ').find_map(month)? + 1),
            _ => return None,
        };
        let has = |words: [&str; 3]| words.iter().any(|word| day.contains(word));
        let half = match (has(["오전", "上午", "午前"]), has(["오후", "下午", "午後"])) {
            (true, _) => "am",
            (_, true) => "pm",
            _ => &cell[clock.end()..],
        };
        format!("{date} {} {half}", clock.as_str()).parse().ok()
    })
}

impl Worksheet {
    pub fn of(header: &Row, rows: &[Row]) -> Option<Self> {
        let first = rows.first().filter(|row| participant(row).is_some())?;
        let named = |name: &str| header.cells.iter().position(|cell| column_name(cell) == name);
        if let (Some(0), Some(grade), Some(_)) = (named("identifier"), named("grade"), named("last modified (grade)")) {
            let [maximum, submitted, feedback] =
                ["maximum grade", "last modified (submission)", "feedback comments"].map(named);
            return Some(Self { grade, maximum, submitted, feedback });
        }
        // "Last modified (submission)" and "Last modified (grade)" have their brackets in every language.
        let times: Vec<_> = (0..header.cells.len()).filter(|at| header.cell(*at).ends_with([')', '）'])).collect();
        let stem = |at: usize| header.cell(at).split(['(', '（']).next();
        let &[.., submitted, marked] = &times[..] else { return None };
        // After the maximum comes "Grade can be changed", perhaps with the marking workflow's state before it.
        let maximum = (2..submitted.saturating_sub(1)).rev().take(2).find(|at| number(first.cell(*at)).is_some())?;
        let feedback = Some(marked + 1).filter(|at| !header.cell(*at).is_empty());
        let worksheet = Self { grade: maximum - 1, maximum: Some(maximum), submitted: Some(submitted), feedback };
        (stem(submitted) == stem(marked)).then_some(worksheet)
    }

    /// Whether the column is about the grading, and not about the student.
    pub fn has_grades(&self, column: usize) -> bool {
        column == 0 || column >= self.grade
    }

    /// Adds what the row says beyond its usual columns.
    pub fn describe(&self, table: &Table, row: &Row, member: &mut Member) {
        let Some((word, number)) = participant(row) else { return };
        let Member { student, identity, .. } = member;
        student.fields.insert(MOODLE_PARTICIPANT.into(), number.into());
        identity.ids.insert(0, (IdKind::Participant, number.into()));
        // With anonymous marking there are no names, and the download has this word in their place.
        identity.label = Some(word.into());
        if table.columns[0] != "identifier" && self.grade > 2 {
            student.name = row.cell(1).into();
        }
        // The team is just before the grade, or before the marker.
        identity.groups.extend((self.grade.saturating_sub(2).max(2)..self.grade).map(|at| row.cell(at).to_owned()));
        let submitted = row.cell(self.submitted);
        if submitted.contains(char::is_numeric) {
            member.handed_in = time(submitted).map_or(HandedIn::Unreadable(submitted.into()), HandedIn::At);
        }
    }

    /// Moodle finds the columns by their headers, and skips a row whose "Last modified (grade)" is not the latest. So
    /// every cell but the grade and the feedback goes back as it came.
    pub fn sheet(
        &self,
        table: &Table,
        students: &[Option<String>],
        out_of: Score,
        warnings: &mut Vec<String>,
    ) -> Result<Sheet> {
        let most = table.rows[0].cell(self.maximum);
        if table.header.has("scale") {
            let error = table.fault(&table.header, "the assignment is graded on a scale of words");
            return Err(error.fix("set its grade type to points in Moodle, and download the worksheet again"));
        }
        let line = |row: &Row, student: &Option<String>| SheetRow {
            student: student.clone(),
            cells: (0..table.columns.len()).map(|at| row.cell(at).to_owned()).collect(),
        };
        let people = table.rows.iter().zip(students).map(|(row, student)| line(row, student));
        Ok(Sheet {
            service: Service::Moodle,
            rows: [line(&table.header, &None)].into_iter().chain(people).collect(),
            grade_column: self.grade,
            feedback_column: self.feedback,
            out_of: columns::maximum(table, &table.rows[0], most, number, out_of, warnings)?,
            has_decimal_comma: most.contains(','),
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn times_are_read_in_the_teachers_language() {
        for text in [
            "Sunday, 1 March 2026, 11:59 PM",
            "Sonntag, 1. März 2026, 23:59",
            "dimanche 1 mars 2026, 23:59",
            "domingo, 1 de marzo de 2026, 23:59",
            "2026年 03月 1日(日曜日) 23:59",
            "2026년 3월 1일(일요일), 오후 11:59",
        ] {
            assert_eq!(super::time(text).unwrap().clock.to_string(), "2026-03-01T23:59:59", "{text}");
        }
        assert!(super::time("niedziela, 1 marca 2026, 23:59").is_none());
    }
}
