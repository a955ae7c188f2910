//! Reads the cells of an .xlsx workbook as the text that a spreadsheet shows.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use crate::model::{ByteSize, Error, Result};

const LARGEST_UNPACKED: ByteSize = ByteSize::mib(256);
/// Gaps to the left of a cell count too, since rows are kept whole.
const MOST_CELLS: usize = 4_000_000;

pub struct Sheet {
    pub name: String,
    /// Each with its number, from 1.
    pub rows: Vec<(u64, Vec<String>)>,
}

fn shown(value: &DataRef<'_>, format: &str) -> String {
    match value {
        // The format `000` is how a sheet shows the number 7 as the id 007.
        DataRef::Float(number) if number.fract() == 0.0 && format.bytes().all(|byte| byte == b'0') => {
            format!("{number:0width$}", width = format.len().min(40))
        }
        DataRef::Float(number) if format.ends_with('%') => format!("{}%", (number * 1e8).round() / 1e6),
        // A spreadsheet shows 15 digits, which hides the error in a sum such as 0.1 + 0.2.
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let date = format!("{year}-{month:02}-{day:02}");
            match (hour, minute, second) {
                (0, 0, 0) if !format.contains(['h', 'H']) => date,
                (_, _, 0) => format!("{date} {hour:02}:{minute:02}"),
                _ => format!("{date} {hour:02}:{minute:02}:{second:02}"),
            }
        }
        other => calamine::Data::from(other.clone()).to_string(),
    }
}

/// The sheets that are not hidden.
pub fn sheets(bytes: Cursor<Vec<u8>>) -> Result<Vec<Sheet>> {
    let unreadable = |error: calamine::XlsxError| {
        Error::bad_input(format!("cannot read it as a workbook: {error}")).fix("save the sheet again, as .xlsx or CSV")
    };
    let too_large = || {
        Error::bad_input(format!("the workbook holds more than {LARGEST_UNPACKED} or {MOST_CELLS} cells"))
            .fix("save the one sheet as CSV")
    };
    let unpacked = zip::ZipArchive::new(Cursor::new(bytes.get_ref())).ok().and_then(|zip| zip.decompressed_size());
    if unpacked.is_some_and(|size| size > LARGEST_UNPACKED.0.into()) {
        return Err(too_large());
    }
    let mut workbook = Xlsx::new(bytes).map_err(unreadable)?;
    let (mut sheets, mut cell_count, mut byte_count) = (Vec::new(), 0, 0);
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible || sheet.typ != SheetType::WorkSheet {
            continue;
        }
        let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(unreadable)?;
        let mut rows: Vec<(u64, Vec<String>)> = Vec::new();
        while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(unreadable)? {
            let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
            let text = shown(cell.get_value(), format.map_or("", |format| &format.format_code));
            let (line, column) = (u64::from(cell.get_position().0) + 1, cell.get_position().1 as usize);
            if text.is_empty() {
                continue;
            }
            if rows.last().is_none_or(|(last, _)| *last != line) {
                rows.push((line, Vec::new()));
            }
            let (_, cells) = rows.last_mut().expect("a row was just added");
            let width = cells.len().max(column + 1);
            (cell_count, byte_count) = (cell_count + width - cells.len(), byte_count + text.len() as u64);
            if cell_count > MOST_CELLS || byte_count > LARGEST_UNPACKED.0 {
                return Err(too_large());
            }
            cells.resize(width, String::new());
            cells[column] = text;
        }
        sheets.push(Sheet { name: sheet.name, rows });
    }
    Ok(sheets)
}
