//! Finds one assignment's column in a course's gradebook, and its maximum.

use crate::files::table::{Row, Table, column_name};
use crate::model::text::{joined, quote};
use crate::model::{Result, Score};

/// A number as a gradebook writes it in any locale: `20.00`, `20,00` or `1,000`.
pub fn number(cell: &str) -> Option<f64> {
    let (whole, decimals) = cell.rsplit_once(['.', ',']).filter(|(_, end)| end.len() != 3).unwrap_or((cell, "0"));
    let number: f64 = format!("{}.{decimals}", whole.replace(['.', ',', ' ', '\u{a0}'], "")).parse().ok()?;
    number.is_finite().then_some(number)
}

/// The maximum that `row` states as `cell`, or else the `usual` one. Extra credit has a maximum of 0, which is no scale.
pub fn maximum(
    table: &Table,
    row: &Row,
    cell: &str,
    read: fn(&str) -> Option<f64>,
    usual: Score,
    warnings: &mut Vec<String>,
) -> Result<Score> {
    match read(cell) {
        Some(points) if points > 0.0 => Ok(points.into()),
        None if !cell.is_empty() => Err(table
            .fault(row, format!("the assignment's maximum is {}, which is no number", quote(cell)))
            .fix("export the file again, or give --assignment the title of a column of points")),
        _ => {
            warnings.push(format!("{} states no maximum, so the grades are out of {usual}", table.path.display()));
            Ok(usual)
        }
    }
}

/// The one among `titled` whose title, or whole header, is `title`. Failing that, a warning: another column is
/// another homework's, however few there are.
pub fn find(table: &Table, titled: &[(usize, &str)], title: &str) -> Result<Result<usize, String>> {
    let wanted = column_name(title);
    let fits = |(column, own): &&(usize, &str)| column_name(own) == wanted || table.columns[*column] == wanted;
    match titled.iter().filter(fits).collect::<Vec<_>>()[..] {
        [(column, _)] => Ok(Ok(*column)),
        [(first, _), _, ..] => Err(table
            .fault(&table.header, format!("two columns have the title {}", quote(title)))
            .fix(format!("give --assignment the whole header, such as {}", quote(table.header.cell(*first))))),
        [] => {
            let others = joined(titled.iter().map(|(_, own)| quote(own)), ", ");
            let advice = if others.is_empty() { others } else { format!("; --assignment picks one of {others}") };
            Ok(Err(format!(
                "{} has no column {}, so the upload will add one{advice}",
                table.path.display(),
                quote(title)
            )))
        }
    }
}
