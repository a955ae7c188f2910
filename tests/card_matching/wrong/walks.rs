//! Mistakes in how the cursor gets from one cell to another.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};

use crate::game::{Board, Place, STEPS, neighbour, places};

/// Keys to each cell, by row and column.
pub type Distances = [[u32; 4]; 4];

/// Larger than any answer, and safe to add up.
pub const NEVER: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    Right,
    NoCtrl,
    CtrlPassesCards,
    /// With no card that way, Ctrl does nothing.
    CtrlNeedsACard,
    CtrlStopsBeforeCard,
    /// The loop starts two cells away.
    CtrlSkipsAdjacentCard,
    /// The loop tests the cell that it starts from.
    CtrlStuckOnCard,
    CtrlMovesTwoAtMost,
    /// Off by one at a single edge, given as an index of `STEPS`.
    CtrlShortOfEdge(usize),
    /// Passes over the cards that have this label.
    CtrlMissesLabel(u8),
    RemovedCardsStopCtrl,
    CtrlPassesVisitedCards,
    /// Stops at a card next to the cursor, but slides over a farther one that the search has reached. Which those
    /// are depends on the order in which it tries the directions, given as indices of `STEPS`.
    CtrlSlidesOverVisitedCards([usize; 4]),
    /// One `continue` skips both the arrow and Ctrl.
    NoCtrlPastVisitedNeighbour,
    /// Cells are numbered 0 to 15, and only that range is checked.
    ArrowsWrapAcrossRows,
    /// Index -1 is the last cell, as in Python.
    ArrowsWrapBelowZero,
    /// A stack where the queue should be.
    DepthFirst,
    /// Never moves away from the target or past it.
    OnlyTowardsTarget,
    /// Along the row and then the column, or the other way round.
    OneTurnAtMost,
    /// Believes that no walk is longer than this.
    CappedAt(u32),
    /// Gives up after this many keys.
    DepthLimit(u32),
    /// Takes 0 in the table of distances to mean "not visited".
    StartCellCostsKeys,
    /// Marks a cell only when it leaves the queue, and then lets Ctrl pass over a marked card.
    CtrlPassesExpandedCards,
}

/// What a walk can see.
pub struct Scene<'a> {
    pub board: &'a Board,
    pub dealt: &'a Board,
}

thread_local! {
    /// Most wrong solvers walk correctly, and would spend nearly all their time repeating these searches.
    static RIGHT_DISTANCES: RefCell<HashMap<(u16, Place), Distances>> = RefCell::default();
}

impl Walk {
    pub fn distances(self, scene: &Scene, from: Place) -> Distances {
        if self == Self::Right {
            let cards = scene.board.as_flattened().iter().fold(0, |set, &label| set << 1 | u16::from(label != 0));
            let search = || self.search(scene, from, |_, _| true);
            return RIGHT_DISTANCES.with_borrow_mut(|known| *known.entry((cards, from)).or_insert_with(search));
        }
        let mut distances = self.search(scene, from, |_, _| true);
        for to in places() {
            let keys = &mut distances[to.0][to.1];
            match self {
                Self::CappedAt(cap) => *keys = cap.min(*keys),
                Self::DepthLimit(limit) if *keys > limit => *keys = NEVER,
                Self::StartCellCostsKeys if to == from => *keys = 2,
                Self::OnlyTowardsTarget if scene.board[to.0][to.1] != 0 => {
                    let between = |a: usize, b: usize, end: usize| (a.min(end)..=a.max(end)).contains(&b);
                    let closes_in = |a: Place, b: Place| between(a.0, b.0, to.0) && between(a.1, b.1, to.1);
                    *keys = self.search(scene, from, closes_in)[to.0][to.1];
                }
                Self::OneTurnAtMost if scene.board[to.0][to.1] != 0 => {
                    let by = |corner: Place| self.straight(scene, from, corner) + self.straight(scene, corner, to);
                    *keys = by((from.0, to.1)).min(by((to.0, from.1)));
                }
                _ => {}
            }
        }
        distances
    }

    fn straight(self, scene: &Scene, from: Place, to: Place) -> u32 {
        if from == to {
            return 0;
        }
        let in_line = |_, next: Place| if from.0 == to.0 { next.0 == to.0 } else { next.1 == to.1 };
        self.search(scene, from, in_line)[to.0][to.1]
    }

    fn search(self, scene: &Scene, from: Place, allowed: impl Fn(Place, Place) -> bool) -> Distances {
        let mut distances = [[NEVER; 4]; 4];
        let mut expanded = [[false; 4]; 4];
        distances[from.0][from.1] = 0;
        let mut queue = VecDeque::with_capacity(16);
        queue.push_back(from);
        let mut unreached = 15;
        while unreached > 0
            && let Some(here) = if self == Self::DepthFirst { queue.pop_back() } else { queue.pop_front() }
        {
            expanded[here.0][here.1] = true;
            for step in self.steps() {
                let visited = |(row, column): Place| match self {
                    Self::CtrlPassesExpandedCards => expanded[row][column],
                    _ => distances[row][column] != NEVER,
                };
                for next in [self.arrow(here, step), self.ctrl(scene, here, step, visited)].into_iter().flatten() {
                    if distances[next.0][next.1] == NEVER && allowed(here, next) {
                        distances[next.0][next.1] = distances[here.0][here.1] + 1;
                        queue.push_back(next);
                        unreached -= 1;
                    }
                }
            }
        }
        distances
    }

    fn steps(self) -> [(isize, isize); 4] {
        match self {
            Self::CtrlSlidesOverVisitedCards(order) => order.map(|index| STEPS[index]),
            _ => STEPS,
        }
    }

    fn arrow(self, from: Place, step: (isize, isize)) -> Option<Place> {
        neighbour(from, step).or_else(|| match self {
            Self::ArrowsWrapAcrossRows => places().nth((4 * from.0 + from.1).checked_add_signed(4 * step.0 + step.1)?),
            Self::ArrowsWrapBelowZero if step == (-1, 0) => Some((3, from.1)),
            Self::ArrowsWrapBelowZero if step == (0, -1) => Some((from.0, 3)),
            _ => None,
        })
    }

    fn ctrl(self, scene: &Scene, from: Place, step: (isize, isize), visited: impl Fn(Place) -> bool) -> Option<Place> {
        let label = |(row, column): Place| scene.board[row][column];
        let adjacent = neighbour(from, step)?;
        let stops = |place: Place| match self {
            Self::CtrlPassesCards => false,
            Self::CtrlSkipsAdjacentCard => label(place) != 0 && place != adjacent,
            Self::CtrlMovesTwoAtMost => label(place) != 0 || place != adjacent,
            Self::CtrlMissesLabel(missed) => label(place) != 0 && label(place) != missed,
            Self::RemovedCardsStopCtrl => scene.dealt[place.0][place.1] != 0,
            Self::CtrlPassesVisitedCards | Self::CtrlPassesExpandedCards => label(place) != 0 && !visited(place),
            Self::CtrlSlidesOverVisitedCards(_) => label(place) != 0 && (place == adjacent || !visited(place)),
            _ => label(place) != 0,
        };
        let (mut before, mut end) = (from, adjacent);
        while let Some(next) = neighbour(end, step).filter(|_| !stops(end)) {
            (before, end) = (end, next);
        }
        match self {
            Self::NoCtrl => None,
            Self::CtrlNeedsACard if label(end) == 0 => None,
            Self::CtrlStuckOnCard if label(from) != 0 => None,
            Self::NoCtrlPastVisitedNeighbour if visited(adjacent) => None,
            Self::CtrlStopsBeforeCard if label(end) != 0 => Some(before),
            Self::CtrlShortOfEdge(edge) if step == STEPS[edge] && label(end) == 0 => Some(before),
            _ => Some(end),
        }
    }
}
