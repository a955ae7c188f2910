//! Plausible but wrong ways to solve a puzzle. A trap is a board on which one of them fails.

use std::collections::HashMap;

use super::rules::{Cell, CellSet, Puzzle};
use super::walk;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// Tries every order of pairs, but starts each at its nearer card, the later one on a tie.
    NearerCardFirst,
    /// Goes on to a nearest card, and tries all that tie.
    NearestCardNext,
    CtrlPassesCards,
    RemovedCardsStopCtrl,
}

impl Shortcut {
    /// Those that some board with this many pairs exposes.
    pub fn exposed_with(pairs: usize) -> &'static [Self] {
        match pairs {
            1 => &[Self::NearerCardFirst, Self::CtrlPassesCards],
            _ => &[Self::NearerCardFirst, Self::NearestCardNext, Self::CtrlPassesCards, Self::RemovedCardsStopCtrl],
        }
    }

    pub fn answer(self, puzzle: &Puzzle) -> u32 {
        let pairs = puzzle.pairs();
        let all_cards = pairs.iter().flatten().fold(0, |set, cell| set | 1 << cell);
        Attempt { shortcut: self, pairs, all_cards, known: HashMap::new() }.clear(all_cards, puzzle.cursor)
    }
}

struct Attempt {
    shortcut: Shortcut,
    pairs: Vec<[Cell; 2]>,
    all_cards: CellSet,
    known: HashMap<(CellSet, Cell), u32>,
}

impl Attempt {
    fn clear(&mut self, cards: CellSet, cursor: Cell) -> u32 {
        if let Some(&keys) = self.known.get(&(cards, cursor)) {
            return keys;
        }
        let stops = match self.shortcut {
            Shortcut::CtrlPassesCards => 0,
            Shortcut::RemovedCardsStopCtrl => self.all_cards,
            Shortcut::NearerCardFirst | Shortcut::NearestCardNext => cards,
        };
        let mut choices = Vec::new();
        for &[a, b] in self.pairs.iter().filter(|[a, _]| cards & 1 << a != 0) {
            let [to_a, to_b] = [a, b].map(|card| walk::distance(cursor, card, stops));
            match self.shortcut {
                Shortcut::NearerCardFirst => choices.push(if to_a < to_b { (to_a, a, b) } else { (to_b, b, a) }),
                _ => choices.extend([(to_a, a, b), (to_b, b, a)]),
            }
        }
        if self.shortcut == Shortcut::NearestCardNext {
            let nearest = choices.iter().map(|&(approach, ..)| approach).min();
            choices.retain(|&(approach, ..)| Some(approach) == nearest);
        }
        let totals = choices.into_iter().map(|(approach, first, second)| {
            let rest = self.clear(cards & !(1 << first | 1 << second), second);
            approach + walk::distance(first, second, stops) + 2 + rest
        });
        let keys = totals.min().unwrap_or(0);
        self.known.insert((cards, cursor), keys);
        keys
    }
}
