//! Boards and games as plain text. Neither ends with a newline.

use super::rules::{CELLS, Cell, Key, Puzzle, SIDE};

/// The board under its column numbers, with the cursor in brackets.
pub fn draw(puzzle: &Puzzle) -> String {
    let mut lines = board_lines(puzzle);
    lines[1 + puzzle.cursor / SIDE] += &format!("  [ ] is the cursor, at {}", place(puzzle.cursor));
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// A best game, one pair at a time: the board as it stands, and beside it the keys to press.
pub fn explain(puzzle: &Puzzle) -> String {
    let keys = puzzle.best_keys();
    let mut lines =
        vec![format!("One shortest game, in {} keys. [ ] is the cursor; places are (row, column).", keys.len())];
    let (mut now, mut before_pair) = (*puzzle, *puzzle);
    let mut turned = None;
    let mut steps = Vec::new();
    for (index, key) in keys.into_iter().enumerate() {
        let cards = (0..CELLS).filter(|&cell| now.labels[cell] != 0).fold(0, |set, cell| set | 1 << cell);
        now.cursor = key.destination(now.cursor, cards);
        let label = now.labels[now.cursor];
        let effect = match (key, turned) {
            (Key::Enter, None) => format!("turn up the first {label}"),
            (Key::Enter, Some(_)) => format!("turn up the second {label}: both go"),
            _ => format!("move to {}", place(now.cursor)),
        };
        steps.push(format!("{:>2}. {key:<10}  {effect}", index + 1));
        if key == Key::Enter
            && let Some(first) = turned.replace(now.cursor)
        {
            lines.push(String::new());
            lines.extend(side_by_side(&board_lines(&before_pair), &steps));
            (now.labels[first], now.labels[now.cursor]) = (0, 0);
            (before_pair, turned, steps) = (now, None, Vec::new());
        }
    }
    lines.join("\n")
}

/// Lines of equal width.
fn board_lines(puzzle: &Puzzle) -> Vec<String> {
    let cell = |cell: Cell| {
        let face = if puzzle.labels[cell] == 0 { '.' } else { char::from(b'0' + puzzle.labels[cell]) };
        if cell == puzzle.cursor { format!("[{face}]") } else { format!(" {face} ") }
    };
    let header: String = (0..SIDE).map(|column| format!("c{column} ")).collect();
    let row = |row: usize| format!("r{row} {}", (row * SIDE..(row + 1) * SIDE).map(cell).collect::<String>());
    std::iter::once(format!("   {header}")).chain((0..SIDE).map(row)).collect()
}

fn side_by_side(left: &[String], right: &[String]) -> Vec<String> {
    let width = left.first().map_or(0, String::len);
    let line = |index: usize| {
        let [left, right] = [left, right].map(|lines| lines.get(index).map_or("", String::as_str));
        format!("{left:width$}    {right}").trim_end().to_owned()
    };
    (0..left.len().max(right.len())).map(line).collect()
}

fn place(cell: Cell) -> String {
    format!("({}, {})", cell / SIDE, cell % SIDE)
}
