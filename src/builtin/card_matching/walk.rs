//! Shortest walks of the cursor while the cards stay as they are.
//!
//! The search is breadth-first, and moves a whole set of cells at once with shifts and masks.

use super::rules::{Cell, CellSet, Direction, Key};

const TOP_ROW: CellSet = 0x000f;
const BOTTOM_ROW: CellSet = 0xf000;
const LEFT_COLUMN: CellSet = 0x1111;
const RIGHT_COLUMN: CellSet = 0x8888;

/// The cells that are at most one key away from any of `from`.
pub fn spread(from: CellSet, cards: CellSet) -> CellSet {
    from | slide(from, cards, BOTTOM_ROW, 4)
        | slide(from, cards, TOP_ROW, 12)
        | slide(from, cards, RIGHT_COLUMN, 1)
        | slide(from, cards, LEFT_COLUMN, 15)
}

/// Where an arrow or Ctrl leads, for the direction that ends at `edge` and rotates a set by `step`.
fn slide(from: CellSet, cards: CellSet, edge: CellSet, step: u32) -> CellSet {
    let stops = cards | edge;
    let one = (from & !edge).rotate_left(step);
    let two = (one & !stops).rotate_left(step);
    let three = (two & !stops).rotate_left(step);
    one | two & stops | three
}

/// The fewest keys from one cell to another.
pub fn distance(from: Cell, to: Cell, cards: CellSet) -> u32 {
    let mut reached: CellSet = 1 << from;
    let mut keys = 0;
    while reached & 1 << to == 0 {
        reached = spread(reached, cards);
        keys += 1;
    }
    keys
}

/// The keys of one shortest walk. Where Ctrl gains nothing, it is a plain arrow.
pub fn route(from: Cell, to: Cell, cards: CellSet) -> Vec<Key> {
    let mut cursor = from;
    let mut keys = Vec::new();
    while cursor != to {
        let moves = Direction::ALL.map(Key::Arrow).into_iter().chain(Direction::ALL.map(Key::Ctrl));
        let key = moves.min_by_key(|key| distance(key.destination(cursor, cards), to, cards)).expect("there are moves");
        cursor = key.destination(cursor, cards);
        keys.push(key);
    }
    keys
}

/// The cells of a set, in reading order.
pub fn cells(mut set: CellSet) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then_some(set.trailing_zeros() as Cell)?;
        set &= set - 1;
        Some(cell)
    })
}
