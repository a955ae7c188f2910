//! The board, the keys, and what makes an input legal.

use std::fmt;

pub(super) const SIDE: usize = 4;
pub(super) const CELLS: usize = SIDE * SIDE;
pub(super) const MAX_PAIRS: usize = 6;

/// A place on the board, counted in reading order from 0.
pub(super) type Cell = usize;

/// One bit for each [`Cell`].
pub(super) type CellSet = u16;

/// Where an arrow points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Towards row 3.
    Down,
    /// Towards column 0.
    Left,
    /// Towards column 3.
    Right,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    fn neighbour(self, cell: Cell) -> Option<Cell> {
        let (row, column) = (cell / SIDE, cell % SIDE);
        match self {
            Self::Up => (row > 0).then(|| cell - SIDE),
            Self::Down => (row < SIDE - 1).then(|| cell + SIDE),
            Self::Left => (column > 0).then(|| cell - 1),
            Self::Right => (column < SIDE - 1).then(|| cell + 1),
        }
    }
}

/// One key press. Each costs 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Moves one cell.
    Arrow(Direction),
    /// Moves to the nearest card that way, or to the last cell if there is none.
    Ctrl(Direction),
    /// Turns up the card under the cursor.
    Enter,
}

impl Key {
    /// Where the cursor is after this key.
    pub(super) fn destination(self, from: Cell, cards: CellSet) -> Cell {
        match self {
            Self::Enter => from,
            Self::Arrow(direction) => direction.neighbour(from).unwrap_or(from),
            Self::Ctrl(direction) => match direction.neighbour(from) {
                None => from,
                Some(next) if cards & 1 << next != 0 => next,
                Some(next) => self.destination(next, cards),
            },
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrow(direction) => f.pad(&format!("{direction:?}")),
            Self::Ctrl(direction) => f.pad(&format!("Ctrl+{direction:?}")),
            Self::Enter => f.pad("Enter"),
        }
    }
}

/// The rule that an input breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Violation {
    pub cause: String,
    pub fix: String,
}

impl Violation {
    pub fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { cause: cause.into(), fix: fix.into() }
    }
}

/// A legal board with the cursor on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// 0 for an empty cell.
    pub(super) labels: [u8; CELLS],
    pub(super) cursor: Cell,
}

impl Puzzle {
    /// The puzzle with the cursor at `row` and `column`, or `None` if that breaks a rule.
    pub fn new(board: [[u8; 4]; 4], row: u8, column: u8) -> Option<Self> {
        let labels = std::array::from_fn(|cell| board[cell / SIDE][cell % SIDE].into());
        Self::checked(labels, row.into(), column.into()).ok()
    }

    pub(super) fn checked(labels: [i64; CELLS], row: i64, column: i64) -> Result<Self, Violation> {
        if let Some(cell) = labels.iter().position(|label| !(0..=MAX_PAIRS as i64).contains(label)) {
            return Err(Violation::new(
                format!("{} holds {}, which is not a label", subscript(cell), labels[cell]),
                format!("use 0 for an empty cell, or a label from 1 to {MAX_PAIRS}"),
            ));
        }
        for label in 1..=MAX_PAIRS as i64 {
            check_is_paired(&labels, label)?;
        }
        if labels == [0; CELLS] {
            return Err(Violation::new("the board has no cards", "put at least one pair on it, such as two 1s"));
        }
        let cursor = coordinate("r", "row", row)? * SIDE + coordinate("c", "column", column)?;
        Ok(Self { labels: labels.map(|label| label as u8), cursor })
    }

    /// The two cells of each pair, in the order of their labels.
    pub(super) fn pairs(&self) -> Vec<[Cell; 2]> {
        let pair = |label: u8| {
            let holds_label = |held: &u8| *held == label;
            Some([self.labels.iter().position(holds_label)?, self.labels.iter().rposition(holds_label)?])
        };
        (1..=MAX_PAIRS as u8).filter_map(pair).collect()
    }
}

fn check_is_paired(labels: &[i64; CELLS], label: i64) -> Result<(), Violation> {
    let cells = || (0..CELLS).filter(|&cell| labels[cell] == label);
    let (times, fix) = match cells().count() {
        0 | 2 => return Ok(()),
        1 => ("once".into(), format!("add a second {label}, or replace this one with 0")),
        count => (format!("{count} times"), format!("keep exactly two cards with label {label}")),
    };
    let places: Vec<String> = cells().map(subscript).collect();
    Err(Violation::new(format!("label {label} appears {times}, at {}", places.join(", ")), fix))
}

fn coordinate(name: &str, meaning: &str, value: i64) -> Result<usize, Violation> {
    usize::try_from(value).ok().filter(|&index| index < SIDE).ok_or_else(|| {
        Violation::new(
            format!("{name} is {value}, so the cursor is off the board"),
            format!("give {name} a {meaning} from 0 to {}", SIDE - 1),
        )
    })
}

fn subscript(cell: Cell) -> String {
    format!("board[{}][{}]", cell / SIDE, cell % SIDE)
}
