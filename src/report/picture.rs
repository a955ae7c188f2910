//! An explanation as plain text.

use crate::model::{Explanation, Frame, Tile};

/// The starting position with the text beside it, or the text alone if there are no frames.
pub fn beside_its_grid(explanation: &Explanation) -> String {
    let Some(start) = explanation.frames.first() else { return explanation.text.clone() };
    let (left, right) = (grid_lines(start), explanation.text.lines().collect::<Vec<_>>());
    let width = left.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let line = |index: usize| {
        format!("{:width$}    {}\n", left.get(index).map_or("", String::as_str), right.get(index).unwrap_or(&""))
    };
    let legend = start.tiles().iter().enumerate().find_map(|(row, tiles)| {
        Some(format!("[ ] is the cursor, at ({row}, {})", tiles.iter().position(|tile| tile.has_cursor)?))
    });
    (0..left.len().max(right.len())).map(line).chain(legend).collect()
}

fn grid_lines(frame: &Frame) -> Vec<String> {
    let face = |tile: &Tile<'_>| {
        format!("{}{}", if tile.face.is_empty() { "." } else { tile.face }, if tile.is_marked { "*" } else { "" })
    };
    let rows = frame.tiles();
    let digits = |count: usize| count.saturating_sub(1).to_string().len();
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = rows.iter().flatten().map(|tile| face(tile).chars().count()).fold(digits(columns), usize::max);
    let margin = digits(rows.len());
    let cell = |tile: &Tile<'_>| {
        let [open, close] = if tile.has_cursor { ['[', ']'] } else { [' ', ' '] };
        format!("{open}{:>width$}{close}", face(tile))
    };
    let header: String = (0..columns).map(|column| format!("{:>1$} ", format!("c{column}"), width + 1)).collect();
    let lines = rows
        .iter()
        .enumerate()
        .map(|(row, tiles)| format!("r{row:<margin$} {}", tiles.iter().map(cell).collect::<String>()));
    [format!(" {:margin$} {header}", "")].into_iter().chain(lines).collect()
}
