//! The rules written a second time, sharing no code with the solver, and a search over whole states.

use std::collections::HashMap;

use judge::card_matching::{Direction, Key, Puzzle};

pub type Board = [[u8; 4]; 4];

/// A row and a column.
pub type Place = (usize, usize);

pub const STEPS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

const KEYS: [Key; 9] = {
    use Direction::{Down, Left, Right, Up};
    use Key::{Arrow, Ctrl, Enter};
    [Enter, Arrow(Up), Arrow(Down), Arrow(Left), Arrow(Right), Ctrl(Up), Ctrl(Down), Ctrl(Left), Ctrl(Right)]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    pub board: Board,
    pub cursor: Place,
    turned: Option<Place>,
}

/// What the search over whole states finds.
pub struct Best {
    pub keys: u32,
    /// How many shortest games there are. An arrow and a Ctrl that land on the same cell count once.
    pub ways: u64,
}

pub fn places() -> impl Iterator<Item = Place> {
    (0..16).map(|cell| (cell / 4, cell % 4))
}

pub fn neighbour((row, column): Place, (down, right): (isize, isize)) -> Option<Place> {
    let next = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
    (next.0 < 4 && next.1 < 4).then_some(next)
}

impl Game {
    pub fn new(board: Board, cursor: Place) -> Self {
        Self { board, cursor, turned: None }
    }

    /// From rows such as `"1003 2000 0002 3010"`.
    pub fn parse(rows: &str, cursor: Place) -> Self {
        let labels: Vec<u8> = rows.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
        Self::from_cells(labels.try_into().unwrap(), cursor)
    }

    pub fn from_cells(cells: [u8; 16], cursor: Place) -> Self {
        Self::new(std::array::from_fn(|row| std::array::from_fn(|column| cells[4 * row + column])), cursor)
    }

    pub fn puzzle(&self) -> Puzzle {
        Puzzle::new(self.board, self.cursor.0 as u8, self.cursor.1 as u8).expect("a legal input")
    }

    pub fn label(&self, (row, column): Place) -> u8 {
        self.board[row][column]
    }

    pub fn pair_count(&self) -> usize {
        places().filter(|&place| self.label(place) != 0).count() / 2
    }

    pub fn has_label_gaps(&self) -> bool {
        places().any(|place| usize::from(self.label(place)) > self.pair_count())
    }

    pub fn is_cleared(&self) -> bool {
        self.board == [[0; 4]; 4]
    }

    pub fn press(mut self, key: Key) -> Self {
        let step = |direction| match direction {
            Direction::Up => STEPS[0],
            Direction::Down => STEPS[1],
            Direction::Left => STEPS[2],
            Direction::Right => STEPS[3],
        };
        match key {
            Key::Arrow(direction) => self.cursor = neighbour(self.cursor, step(direction)).unwrap_or(self.cursor),
            Key::Ctrl(direction) => {
                while let Some(next) = neighbour(self.cursor, step(direction)) {
                    self.cursor = next;
                    if self.label(next) != 0 {
                        break;
                    }
                }
            }
            Key::Enter if self.label(self.cursor) == 0 || self.turned == Some(self.cursor) => {}
            Key::Enter => match self.turned.take() {
                None => self.turned = Some(self.cursor),
                Some(first) if self.label(first) == self.label(self.cursor) => {
                    self.board[first.0][first.1] = 0;
                    self.board[self.cursor.0][self.cursor.1] = 0;
                }
                Some(_mismatch) => {}
            },
        }
        self
    }

    /// Tries every key in every state, breadth-first. It assumes nothing about what a good game is.
    pub fn search(&self) -> Best {
        let mut ways_to = HashMap::from([(*self, (0, 1))]);
        let mut level = vec![*self];
        for keys in 1.. {
            let mut next_level = Vec::new();
            for state in level {
                let ways = ways_to[&state].1;
                let results = KEYS.map(|key| state.press(key));
                for (index, next) in results.iter().enumerate() {
                    if next == &state || results[..index].contains(next) {
                        continue;
                    }
                    let entry = ways_to.entry(*next).or_insert_with(|| {
                        next_level.push(*next);
                        (keys, 0)
                    });
                    if entry.0 == keys {
                        entry.1 += ways;
                    }
                }
            }
            let ways = next_level.iter().filter(|state| state.is_cleared()).map(|state| ways_to[state].1).sum();
            if ways > 0 {
                return Best { keys, ways };
            }
            assert!(!next_level.is_empty(), "{self:?} cannot be cleared");
            level = next_level;
        }
        unreachable!("the states run out before the numbers do")
    }
}

/// Answers that were checked outside this project. The first two are the official examples.
pub fn checked_answers() -> [(Game, u32); 8] {
    [
        ("1003 2000 0002 3010", (1, 0), 14),
        ("3002 0010 0100 2003", (0, 1), 16),
        ("0000 0100 0000 0001", (1, 3), 5),
        ("0000 2002 1000 1000", (1, 1), 8),
        ("0010 0000 2020 0001", (2, 1), 9),
        ("0001 2442 0030 1300", (1, 3), 18),
        ("0040 0004 0005 5000", (2, 0), 10),
        ("1234 5612 3456 0000", (3, 0), 33),
    ]
    .map(|(rows, cursor, answer)| (Game::parse(rows, cursor), answer))
}

/// The lowest and highest answer for one to six pairs, from a sweep of every input.
pub const ANSWER_RANGES: [[u32; 2]; 6] = [[3, 6], [7, 12], [11, 17], [15, 23], [19, 28], [23, 33]];
