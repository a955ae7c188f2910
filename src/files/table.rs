//! Reads a table as spreadsheets and course services save it: CSV with any separator, or a workbook.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::encoding::decode_any;
use super::{extension, read_bounded, workbook};
use crate::model::{ByteSize, Error, Result};

const LARGEST: ByteSize = ByteSize::mib(32);

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// From 1, as an editor or a spreadsheet shows it.
    pub line: u64,
    /// Without the spaces around them.
    pub cells: Vec<String>,
}

pub struct Table {
    pub path: PathBuf,
    pub header: Row,
    /// The header's cells as [`column_name`] spells them.
    pub columns: Vec<String>,
    /// Without empty rows, totals and repeats of the header.
    pub rows: Vec<Row>,
}

/// One spelling for `Judge_Before`, `judge-before` and `judge  before`.
pub fn column_name(cell: &str) -> String {
    let name = cell.to_lowercase().replace("e-mail", "email").replace('_', " ").replace("judge-", "judge ");
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Row {
    /// Empty for a column that the table or this row lacks.
    pub fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.cells.get(column)).map_or("", String::as_str)
    }

    /// Whether, taken as a header, it has this column.
    pub fn has(&self, name: &str) -> bool {
        self.cells.iter().any(|cell| column_name(cell) == name)
    }

    /// A table that was pasted may still have its Markdown fence.
    fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| cell.is_empty() || cell.starts_with("```"))
    }

    /// A label such as `Total`, with nothing but figures after it.
    fn is_total(&self) -> bool {
        static LABEL: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i)^((grand |sub-?|overall |class )?(total|average)s?)($|[ :(])").expect("valid")
        });
        let mut cells = self.cells.iter().filter(|cell| !cell.is_empty());
        let is_figure = |cell: &String| cell.starts_with(|c: char| c.is_ascii_digit() || "=+-(".contains(c));
        cells.next().is_some_and(|first| LABEL.is_match(first)) && cells.all(is_figure)
    }
}

fn tidy(cell: &str) -> String {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
    // Quotes are left after a delimiter and a space, and `="007"` is how exports keep leading zeros.
    let quoted = cell.strip_prefix("=\"").or(cell.strip_prefix('"')).and_then(|rest| rest.strip_suffix('"'));
    quoted.filter(|inner| !inner.contains('"')).unwrap_or(cell).to_owned()
}

fn split(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let rows = reader.into_records().flatten().map(|record| {
        // A record's position is that of the blank lines before it.
        let (line, byte) = record.position().map_or((1, 0), |position| (position.line(), position.byte() as usize));
        let blank = text.as_bytes()[byte..].iter().take_while(|byte| **byte == b'\n').count();
        Row { line: line + blank as u64, cells: record.iter().map(Into::into).collect() }
    });
    rows.collect()
}

impl Table {
    /// The table under the first row that `is_header`, which is also shown the rows below. `None` if no row is.
    pub fn read(path: &Path, is_header: impl Fn(&Row, &[Row]) -> bool) -> Result<Option<Self>> {
        let from_header = |mut rows: Vec<Row>| {
            rows.iter_mut().flat_map(|row| &mut row.cells).for_each(|cell| *cell = tidy(cell));
            rows.retain(|row| !row.is_empty());
            let start = (0..rows.len()).find(|at| is_header(&rows[*at], &rows[at + 1..]))?;
            let header = rows.drain(..=start).next_back()?;
            let columns: Vec<_> = header.cells.iter().map(|cell| column_name(cell)).collect();
            let repeats = |row: &Row| row.cells.iter().map(|cell| column_name(cell)).eq(columns.iter().cloned());
            rows.retain(|row| !row.is_total() && !repeats(row));
            Some(Self { path: path.to_owned(), header, columns, rows })
        };
        let bytes = read_bounded(path, LARGEST)?;
        // Blackboard's .xls is text, so Excel's old format is told by its first bytes.
        if bytes.starts_with(b"\xd0\xcf\x11\xe0") || matches!(extension(path).as_str(), "ods" | "numbers") {
            let error = Error::bad_input("this kind of workbook is not read").at(path.display());
            return Err(error.fix("save the sheet as .xlsx or CSV"));
        }
        if bytes.starts_with(b"PK\x03\x04") || extension(path) == "xlsx" {
            let sheets = workbook::sheets(Cursor::new(bytes)).map_err(|error| error.at(path.display()))?;
            let rows = |rows: Vec<(u64, _)>| rows.into_iter().map(|(line, cells)| Row { line, cells }).collect();
            let mut tables = sheets.into_iter().filter_map(|sheet| Some((from_header(rows(sheet.rows))?, sheet.name)));
            return match (tables.next(), tables.next()) {
                (Some((_, first)), Some((_, second))) => {
                    let cause = format!("the sheets `{first}` and `{second}` could both be the one that is meant");
                    Err(Error::bad_input(cause).at(path.display()).fix("hide the other, or save the right one as CSV"))
                }
                (table, _) => Ok(table.map(|(table, _)| table)),
            };
        }
        let text = decode_any(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        let table = b",;\t|".iter().find_map(|delimiter| from_header(split(&text, *delimiter)));
        table.map(|table| table.check_cells(&text).map(|()| table)).transpose()
    }

    /// A stray quote or separator would move values into other people's rows or other columns.
    fn check_cells(&self, text: &str) -> Result<()> {
        let has_open_quote = !text.matches('"').count().is_multiple_of(2);
        for row in &self.rows {
            if row.cells.iter().skip(self.columns.len()).any(|cell| !cell.is_empty()) {
                let error = self.fault(row, "the row has more cells than the header");
                return Err(error.fix("put quotes around a cell that holds the separator"));
            }
            if has_open_quote && row.cells.iter().any(|cell| cell.contains('\n')) {
                return Err(self.fault(row, "a cell runs on into the next lines").fix("close its quotes"));
            }
        }
        Ok(())
    }

    /// Where the column of this name is. Two of them are an error.
    pub fn column(&self, name: &str) -> Result<Option<usize>> {
        let mut found = (0..self.columns.len()).filter(|at| self.columns[*at] == name);
        match (found.next(), found.next()) {
            (_, Some(_)) => Err(self.fault(&self.header, format!("two columns are named `{name}`")).fix("rename one")),
            (column, None) => Ok(column),
        }
    }

    pub fn place(&self, row: &Row) -> String {
        format!("{}:{}", self.path.display(), row.line)
    }

    pub fn fault(&self, row: &Row, cause: impl Into<String>) -> Error {
        Error::bad_input(cause).at(self.place(row))
    }
}
