//! Mistakes in choosing which card to turn next.

use std::collections::{BTreeMap, HashMap};

use super::walks::{Distances, NEVER, Scene, Walk};
use crate::game::{Game, Place, places};

/// Which of two equally good choices is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    First,
    Last,
    All,
}

/// All that a memo or a visited set records, besides the pairs that are left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remembers {
    Nothing,
    Row,
    /// The pair just taken, but not at which of its cards the cursor ended.
    LastPair,
    Cursor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    Right,
    /// Every order of pairs, each started at its nearer card.
    NearerCardFirst(Tie),
    /// Every order of pairs, each in the direction that is cheaper for that pair alone.
    CheaperDirection(Tie),
    NearestCardNext(Tie),
    /// A pair with a nearest card is next, in either direction.
    NearestPairNext,
    CheapestPairNext(Tie),
    TakesCardUnderCursor,
    /// Every order of pairs, each started at the card that comes first in reading order.
    OneDirection,
    LabelOrder,
    /// Prunes all but this many of the nearest cards.
    NearestFewCards(usize),
    /// Prunes the cards that are more than this many keys further off than the nearest.
    WithinSlack(u32),
    /// Keeps only this many of the cheapest states after each pair.
    Beam(usize),
    /// Keeps only the cheapest arrival among those that look alike.
    CheapestArrival(Remembers),
    /// Reuses the answer of a state that looks alike.
    Memo(Remembers),
    /// A depth-first search that never enters a state twice, even more cheaply.
    VisitsStatesOnce,
    /// Prunes by a "lower bound" of this many keys for each pair that is left.
    Overestimates(u32),
    /// Tries only this many orders of the pairs, in dictionary order.
    FirstOrders(usize),
    /// `while (next_permutation(..))` without the `do`.
    SkipsFirstOrder,
    SkipsLastOrder,
    /// The loop over direction masks ends one early.
    SkipsLastDirections,
    /// Takes both cards off the board before walking to the second.
    RemovesPairEarly,
    /// Reuses the walk from one card of a pair to the other for the way back.
    WalksAreSymmetric,
}

#[derive(Clone, Copy)]
struct State {
    /// One bit for each pair.
    left: usize,
    cursor: Place,
}

/// Taking one pair, in one direction.
#[derive(Clone, Copy)]
struct Turn {
    pair: usize,
    backwards: bool,
    approach: u32,
    /// Approach included.
    keys: u32,
    after: State,
}

type MemoKey = (usize, Place);

pub struct Attempt {
    game: Game,
    /// In the order of their labels.
    pairs: Vec<[Place; 2]>,
    walk: Walk,
    plan: Plan,
    distances: Vec<Option<Distances>>,
    memo: HashMap<MemoKey, u32>,
}

impl Attempt {
    pub fn new(game: Game, labels: impl Iterator<Item = u8>, walk: Walk, plan: Plan) -> Self {
        let cards = |label| places().filter(|&place| game.label(place) == label).collect::<Vec<_>>();
        let pairs = labels.filter_map(|label| cards(label).try_into().ok()).collect();
        Self { game, pairs, walk, plan, distances: vec![None; 64 * 16], memo: HashMap::new() }
    }

    pub fn answer(mut self) -> u32 {
        let start = State { left: (1 << self.pairs.len()) - 1, cursor: self.game.cursor };
        match self.plan {
            Plan::Beam(width) => self.by_layers(start, Remembers::Cursor, width),
            Plan::CheapestArrival(remembers) => self.by_layers(start, remembers, usize::MAX),
            Plan::VisitsStatesOnce | Plan::Overestimates(_) => self.depth_first(start, 0, NEVER),
            Plan::FirstOrders(_) | Plan::SkipsFirstOrder | Plan::SkipsLastOrder => self.by_orders(start),
            Plan::SkipsLastDirections => self.with_a_forward_turn(start),
            _ => self.memoised(start),
        }
    }

    fn memoised(&mut self, state: State) -> u32 {
        if state.left == 0 {
            return 0;
        }
        let key = self.key(state, if let Plan::Memo(remembers) = self.plan { remembers } else { Remembers::Cursor });
        if let Some(&keys) = self.memo.get(&key) {
            return keys;
        }
        let turns = self.turns(state);
        let keys = self.prune(&turns).iter().map(|turn| turn.keys + self.memoised(turn.after)).min().unwrap_or(NEVER);
        self.memo.insert(key, keys);
        keys
    }

    fn prune(&self, turns: &[Turn]) -> Vec<Turn> {
        let only = |keep: &dyn Fn(&Turn) -> bool| turns.iter().copied().filter(keep).collect();
        let each_pair = |tie, cost: fn(&Turn) -> u32| turns.chunks(2).flat_map(|both| least(both, tie, cost)).collect();
        let nearest = least(turns, Tie::All, |turn| turn.approach);
        match self.plan {
            Plan::NearerCardFirst(tie) => each_pair(tie, |turn| turn.approach),
            Plan::CheaperDirection(tie) => each_pair(tie, |turn| turn.keys),
            Plan::NearestCardNext(tie) => least(turns, tie, |turn| turn.approach),
            Plan::NearestPairNext => only(&|turn| nearest.iter().any(|near| near.pair == turn.pair)),
            Plan::CheapestPairNext(tie) => least(turns, tie, |turn| turn.keys),
            Plan::TakesCardUnderCursor if nearest[0].approach == 0 => nearest,
            Plan::OneDirection => only(&|turn| !turn.backwards),
            Plan::LabelOrder => turns[..2].to_vec(),
            Plan::WithinSlack(slack) => only(&|turn| turn.approach <= nearest[0].approach + slack),
            Plan::NearestFewCards(count) => {
                let mut sorted = turns.to_vec();
                sorted.sort_by_key(|turn| turn.approach);
                sorted.truncate(count);
                sorted
            }
            _ => turns.to_vec(),
        }
    }

    fn by_layers(&mut self, start: State, remembers: Remembers, width: usize) -> u32 {
        let mut layer = vec![(0, start)];
        for _ in 0..self.pairs.len() {
            let mut next: BTreeMap<MemoKey, (u32, State)> = BTreeMap::new();
            for (spent, state) in layer {
                for turn in self.turns(state) {
                    let arrival = (spent + turn.keys, turn.after);
                    let kept = next.entry(self.key(turn.after, remembers)).or_insert(arrival);
                    if arrival.0 < kept.0 {
                        *kept = arrival;
                    }
                }
            }
            layer = next.into_values().collect();
            layer.sort_by_key(|&(spent, _)| spent);
            layer.truncate(width);
        }
        layer[0].0
    }

    fn depth_first(&mut self, state: State, spent: u32, mut best: u32) -> u32 {
        if state.left == 0 {
            return best.min(spent);
        }
        let pruned = match self.plan {
            Plan::Overestimates(each) => spent + each * state.left.count_ones() >= best,
            _ => self.memo.insert((state.left, state.cursor), spent).is_some(),
        };
        if !pruned {
            for turn in self.turns(state) {
                best = self.depth_first(turn.after, spent + turn.keys, best);
            }
        }
        best
    }

    fn by_orders(&mut self, start: State) -> u32 {
        let orders: usize = (1..=self.pairs.len()).product();
        let tried = match self.plan {
            Plan::FirstOrders(count) => 0..count,
            // With one pair these would try nothing at all, which any test would show.
            _ if orders == 1 => 0..1,
            Plan::SkipsFirstOrder => 1..orders,
            _ => 0..orders - 1,
        };
        self.within_orders(start, 0, &tried)
    }

    /// The orders that go on from `state` are numbered from `first`.
    fn within_orders(&mut self, state: State, first: usize, tried: &std::ops::Range<usize>) -> u32 {
        let pairs_left = state.left.count_ones() as usize;
        let orders: usize = (1..=pairs_left).product();
        if first >= tried.end || first + orders <= tried.start {
            return NEVER;
        }
        if tried.start <= first && first + orders <= tried.end {
            return self.memoised(state);
        }
        let turns = self.turns(state).into_iter().enumerate();
        let totals = turns
            .map(|(n, turn)| turn.keys + self.within_orders(turn.after, first + n / 2 * orders / pairs_left, tried));
        totals.min().unwrap_or(NEVER)
    }

    fn with_a_forward_turn(&mut self, state: State) -> u32 {
        let totals = self.turns(state).into_iter().map(|turn| match turn.backwards {
            true => turn.keys + self.with_a_forward_turn(turn.after),
            false => turn.keys + self.memoised(turn.after),
        });
        totals.min().unwrap_or(NEVER)
    }

    fn key(&self, state: State, remembers: Remembers) -> MemoKey {
        let place = match remembers {
            Remembers::Nothing => (0, 0),
            Remembers::Row => (state.cursor.0, 0),
            Remembers::LastPair => (self.game.label(state.cursor).into(), 0),
            Remembers::Cursor => state.cursor,
        };
        (state.left, place)
    }

    /// Both directions of each pair that is left, side by side.
    fn turns(&mut self, state: State) -> Vec<Turn> {
        let mut turns = Vec::new();
        for pair in (0..self.pairs.len()).filter(|pair| state.left & 1 << pair != 0) {
            let [a, b] = self.pairs[pair];
            let left = state.left ^ 1 << pair;
            for (backwards, first, second) in [(false, a, b), (true, b, a)] {
                let approach = self.distance(state.left, state.cursor, first);
                let across = match self.plan {
                    Plan::RemovesPairEarly => self.distance(left, first, second),
                    Plan::WalksAreSymmetric => self.distance(state.left, a, b),
                    _ => self.distance(state.left, first, second),
                };
                let after = State { left, cursor: second };
                turns.push(Turn { pair, backwards, approach, keys: approach + across + 2, after });
            }
        }
        turns
    }

    fn distance(&mut self, left: usize, from: Place, to: Place) -> u32 {
        let distances = self.distances[16 * left + 4 * from.0 + from.1].get_or_insert_with(|| {
            let mut board = self.game.board;
            let removed = self.pairs.iter().enumerate().filter(|(pair, _)| left & 1 << pair == 0);
            for &(row, column) in removed.flat_map(|(_, cards)| cards) {
                board[row][column] = 0;
            }
            self.walk.distances(&Scene { board: &board, dealt: &self.game.board }, from)
        });
        distances[to.0][to.1]
    }
}

fn least(turns: &[Turn], tie: Tie, cost: fn(&Turn) -> u32) -> Vec<Turn> {
    let lowest = turns.iter().map(cost).min();
    let mut tied = turns.iter().copied().filter(|turn| Some(cost(turn)) == lowest);
    match tie {
        Tie::First => tied.take(1).collect(),
        Tie::Last => tied.next_back().into_iter().collect(),
        Tie::All => tied.collect(),
    }
}
