//! The exact solver.
//!
//! A mismatch costs keys and changes nothing, and a turned card stops Ctrl like any other. So a best
//! game takes one pair after another by shortest walks, and the only choice is the card to turn next.
//! What that choice costs depends on nothing but the pairs that are left, which makes a small table.

use super::rules::{CELLS, Cell, CellSet, Key, MAX_PAIRS, Puzzle};
use super::walk;

/// One bit for each pair, in the order of [`Puzzle::pairs`].
type PairSet = usize;

const ENTERS_FOR_A_PAIR: u32 = 2;

struct Table {
    all_pairs: PairSet,
    /// For a card: the other card of its pair, and that pair.
    partner: [(Cell, PairSet); CELLS],
    /// For the pairs that are left: where their cards lie.
    cards: [CellSet; 1 << MAX_PAIRS],
    /// For the pairs that are left and one of their cards: the fewest keys, starting with Enter on it.
    finish: [[u32; CELLS]; 1 << MAX_PAIRS],
}

impl Table {
    fn new(puzzle: &Puzzle) -> Self {
        let pairs = puzzle.pairs();
        let mut table = Self {
            all_pairs: (1 << pairs.len()) - 1,
            partner: [(0, 0); CELLS],
            cards: [0; 1 << MAX_PAIRS],
            finish: [[0; CELLS]; 1 << MAX_PAIRS],
        };
        for (index, &[a, b]) in pairs.iter().enumerate() {
            table.partner[a] = (b, 1 << index);
            table.partner[b] = (a, 1 << index);
        }
        // A subset is a smaller number, so every entry that is read has been filled.
        for left in 1..=table.all_pairs {
            let [a, b] = pairs[left.trailing_zeros() as usize];
            let cards = table.cards[left & (left - 1)] | 1 << a | 1 << b;
            table.cards[left] = cards;
            for first in walk::cells(cards) {
                let (second, pair) = table.partner[first];
                let rest = table.best_next(left ^ pair, second).map_or(0, |(keys, _)| keys);
                table.finish[left][first] = walk::distance(first, second, cards) + ENTERS_FOR_A_PAIR + rest;
            }
        }
        table
    }

    /// The fewest keys that clear the pairs `left`, and the card to turn first. `None` when none is left.
    fn best_next(&self, left: PairSet, cursor: Cell) -> Option<(u32, Cell)> {
        let cards = self.cards[left];
        let mut best: Option<(u32, Cell)> = None;
        let (mut reached, mut waiting, mut walked) = (1 << cursor, cards, 0);
        while waiting != 0 {
            for card in walk::cells(reached & waiting) {
                let keys = walked + self.finish[left][card];
                if best.is_none_or(|(fewest, _)| keys < fewest) {
                    best = Some((keys, card));
                }
            }
            waiting &= !reached;
            reached = walk::spread(reached, cards);
            walked += 1;
        }
        best
    }
}

impl Puzzle {
    /// The answer: how few keys clear the board.
    pub fn fewest_keys(&self) -> u32 {
        let table = Table::new(self);
        table.best_next(table.all_pairs, self.cursor).map_or(0, |(keys, _)| keys)
    }

    /// One of the shortest key sequences that clear the board.
    pub fn best_keys(&self) -> Vec<Key> {
        let table = Table::new(self);
        let (mut left, mut cursor) = (table.all_pairs, self.cursor);
        let mut keys = Vec::new();
        while let Some((_, first)) = table.best_next(left, cursor) {
            let (second, pair) = table.partner[first];
            for card in [first, second] {
                keys.extend(walk::route(cursor, card, table.cards[left]));
                keys.push(Key::Enter);
                cursor = card;
            }
            left ^= pair;
        }
        keys
    }
}
