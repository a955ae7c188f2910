//! Boards and games, as frames and as plain text with no final newline.

use super::rules::{CELLS, Cell, Key, Puzzle, SIDE};
use crate::model::{Explanation, Frame};

/// The board under its column numbers, with the cursor in brackets.
pub fn draw(puzzle: &Puzzle) -> String {
    let mut lines = board_lines(puzzle);
    lines[1 + puzzle.cursor / SIDE] += &format!("  [ ] is the cursor, at {}", place(puzzle.cursor));
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// One key of a game, and how things stand after it.
struct Press {
    key: Key,
    effect: String,
    after: Puzzle,
    /// The card that lies face up, or the two that have just gone.
    turned: Vec<Cell>,
}

impl Press {
    fn ends_pair(&self) -> bool {
        self.turned.len() == 2
    }
}

fn best_game(puzzle: &Puzzle) -> Vec<Press> {
    let (mut now, mut turned) = (*puzzle, Vec::new());
    let press = |key: Key| {
        let cards = (0..CELLS).filter(|&cell| now.labels[cell] != 0).fold(0, |set, cell| set | 1 << cell);
        now.cursor = key.destination(now.cursor, cards);
        let label = now.labels[now.cursor];
        turned.extend((key == Key::Enter).then_some(now.cursor));
        let effect = match (key, turned.len()) {
            (Key::Enter, 1) => format!("turn up the first {label}"),
            (Key::Enter, _) => format!("turn up the second {label}: both go"),
            _ => format!("move to {}", place(now.cursor)),
        };
        let shown = turned.clone();
        if turned.len() == 2 {
            turned.drain(..).for_each(|cell| now.labels[cell] = 0);
        }
        Press { key, effect, after: now, turned: shown }
    };
    puzzle.best_keys().into_iter().map(press).collect()
}

/// A best game, one pair at a time: the board as it stands, and beside it the keys to press.
pub fn explain(puzzle: &Puzzle) -> String {
    let game = best_game(puzzle);
    let mut lines =
        vec![format!("One shortest game, in {} keys. [ ] is the cursor; places are (row, column).", game.len())];
    let (mut before_pair, mut steps) = (puzzle, Vec::new());
    for (index, press) in game.iter().enumerate() {
        steps.push(format!("{:>2}. {:<10}  {}", index + 1, press.key, press.effect));
        if press.ends_pair() {
            lines.push(String::new());
            lines.extend(side_by_side(&board_lines(before_pair), &steps));
            (before_pair, steps) = (&press.after, Vec::new());
        }
    }
    lines.join("\n")
}

/// A best game, with a line of keys for each pair and a frame for each key.
pub fn frames(puzzle: &Puzzle) -> Explanation {
    let game = best_game(puzzle);
    let mut text = format!("One shortest game, in {} keys:", game.len());
    for presses in game.split_inclusive(Press::ends_pair) {
        let label = presses.last().map_or(0, |press| puzzle.labels[press.after.cursor]);
        let keys: Vec<_> = presses.iter().map(|press| press.key.to_string()).collect();
        text += &format!("\npair {label}: {}", keys.join(", "));
    }
    let caption = format!("the cursor is at {}", place(puzzle.cursor));
    let start = Frame { step: "Start".into(), caption, grid: grid(puzzle, &[]) };
    let frame = |press: Press| Frame {
        step: press.key.to_string(),
        grid: grid(&press.after, &press.turned),
        caption: press.effect,
    };
    Explanation { text, frames: [start].into_iter().chain(game.into_iter().map(frame)).collect() }
}

fn face(label: u8) -> char {
    if label == 0 { '.' } else { char::from(b'0' + label) }
}

fn grid(puzzle: &Puzzle, marked: &[Cell]) -> String {
    let word = |cell: Cell| {
        let word = format!("{}{}", face(puzzle.labels[cell]), if marked.contains(&cell) { "*" } else { "" });
        if cell == puzzle.cursor { format!("[{word}]") } else { word }
    };
    let row = |row: usize| (row * SIDE..(row + 1) * SIDE).map(word).collect::<Vec<_>>().join(" ");
    (0..SIDE).map(row).collect::<Vec<_>>().join("\n")
}

/// Lines of equal width.
fn board_lines(puzzle: &Puzzle) -> Vec<String> {
    let cell = |cell: Cell| {
        let face = face(puzzle.labels[cell]);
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
