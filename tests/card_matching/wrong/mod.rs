//! Wrong solvers. Each is a right one with a mistake switched on, and the suite must catch them all.

mod plans;
mod walks;

use plans::{Attempt, Plan, Remembers, Tie};
use walks::Walk;

use crate::game::{Game, places};

/// How often the suite must catch each wrong solver.
pub const CATCHES_WANTED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    Walk(Walk),
    Plan(Plan),
    Both(Walk, Plan),
    SwapsRowAndColumn,
    StartsInTheCorner,
    /// The best answer so far starts at this instead of infinity.
    AnswerCappedAt(u32),
    IgnoresLabelSix,
    LabelsRunToPairCount,
    StopsAtFirstMissingLabel,
}

/// What all the wrong solvers are built on.
pub const NO_MISTAKE: Mistake = Mistake::Both(Walk::Right, Plan::Right);

/// A method from a published Java solution, which passes both examples.
pub const PUBLISHED_JAVA: Mistake = Mistake::Both(Walk::CtrlPassesExpandedCards, Plan::NearerCardFirst(Tie::Last));

impl Mistake {
    pub fn answer(self, game: &Game) -> u32 {
        let solve = |game, highest_label, walk, plan| Attempt::new(game, 1..=highest_label, walk, plan).answer();
        let with_labels_to = |highest| solve(*game, highest, Walk::Right, Plan::Right);
        let is_dealt = |label: &u8| places().any(|place| game.label(place) == *label);
        match self {
            Self::Walk(walk) => solve(*game, 6, walk, Plan::Right),
            Self::Plan(plan) => solve(*game, 6, Walk::Right, plan),
            Self::Both(walk, plan) => solve(*game, 6, walk, plan),
            Self::SwapsRowAndColumn => NO_MISTAKE.answer(&Game::new(game.board, (game.cursor.1, game.cursor.0))),
            Self::StartsInTheCorner => NO_MISTAKE.answer(&Game::new(game.board, (0, 0))),
            Self::AnswerCappedAt(cap) => NO_MISTAKE.answer(game).min(cap),
            Self::IgnoresLabelSix => with_labels_to(5),
            Self::LabelsRunToPairCount => with_labels_to(game.pair_count() as u8),
            Self::StopsAtFirstMissingLabel => with_labels_to((1..=6).take_while(is_dealt).count() as u8),
        }
    }

    /// Whether only a board with gaps in its labels can show it.
    pub fn needs_label_gaps(self) -> bool {
        matches!(self, Self::LabelsRunToPairCount | Self::StopsAtFirstMissingLabel)
    }
}

/// Those that the body of the suite is chosen against.
pub fn core() -> Vec<Mistake> {
    let walks = [
        Walk::NoCtrl,
        Walk::CtrlPassesCards,
        Walk::CtrlNeedsACard,
        Walk::CtrlStopsBeforeCard,
        Walk::CtrlSkipsAdjacentCard,
        Walk::CtrlStuckOnCard,
        Walk::CtrlMovesTwoAtMost,
        Walk::CtrlShortOfEdge(0),
        Walk::CtrlShortOfEdge(1),
        Walk::CtrlShortOfEdge(2),
        Walk::CtrlShortOfEdge(3),
        Walk::CtrlMissesLabel(6),
        Walk::RemovedCardsStopCtrl,
        Walk::CtrlPassesVisitedCards,
        Walk::NoCtrlPastVisitedNeighbour,
        Walk::ArrowsWrapAcrossRows,
        Walk::ArrowsWrapBelowZero,
        Walk::DepthFirst,
        Walk::OnlyTowardsTarget,
        Walk::OneTurnAtMost,
        Walk::CappedAt(3),
        Walk::DepthLimit(3),
        Walk::StartCellCostsKeys,
    ];
    let greedy = [Plan::NearerCardFirst, Plan::CheaperDirection, Plan::NearestCardNext, Plan::CheapestPairNext];
    let greedy = greedy.into_iter().flat_map(|plan| [Tie::First, Tie::Last, Tie::All].map(plan));
    let forgetful = [Plan::Memo, Plan::CheapestArrival];
    let forgetful =
        forgetful.into_iter().flat_map(|plan| [Remembers::Nothing, Remembers::Row, Remembers::LastPair].map(plan));
    let plans = [
        Plan::NearestPairNext,
        Plan::TakesCardUnderCursor,
        Plan::OneDirection,
        Plan::LabelOrder,
        Plan::NearestFewCards(3),
        Plan::NearestFewCards(6),
        Plan::WithinSlack(1),
        Plan::Beam(8),
        Plan::Beam(32),
        Plan::VisitsStatesOnce,
        Plan::Overestimates(5),
        Plan::FirstOrders(120),
        Plan::FirstOrders(600),
        Plan::SkipsFirstOrder,
        Plan::SkipsLastOrder,
        Plan::SkipsLastDirections,
        Plan::RemovesPairEarly,
        Plan::WalksAreSymmetric,
    ];
    let others = [
        PUBLISHED_JAVA,
        Mistake::SwapsRowAndColumn,
        Mistake::StartsInTheCorner,
        Mistake::AnswerCappedAt(30),
        Mistake::AnswerCappedAt(32),
        Mistake::IgnoresLabelSix,
        Mistake::LabelsRunToPairCount,
        Mistake::StopsAtFirstMissingLabel,
    ];
    let plans = greedy.chain(forgetful).chain(plans).map(Mistake::Plan);
    walks.map(Mistake::Walk).into_iter().chain(plans).chain(others).collect()
}

/// Their cases come after those for [`core`], so adding one here changes no case that a report already names.
pub fn appended() -> Vec<Mistake> {
    let orders = (0..256).map(|digits| [6, 4, 2, 0].map(|shift| digits >> shift & 3));
    let orders = orders.filter(|order| (0..4).all(|direction| order.contains(&direction)));
    orders.map(|order| Mistake::Walk(Walk::CtrlSlidesOverVisitedCards(order))).collect()
}
