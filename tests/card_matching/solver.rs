//! The reference solver against known answers, a second search, and the game's symmetries.

use std::collections::BTreeMap;

use judge::card_matching::{Direction, Key, Puzzle};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::game::{Game, Place, checked_answers, places};

fn answer(game: &Game) -> u32 {
    game.puzzle().fewest_keys()
}

/// Every board with this many pairs, up to relabelling: labels rise with their first cards.
fn boards(cells: [u8; 16], first_free: usize, pairs: u8, visit: &mut impl FnMut([u8; 16])) {
    let label = cells.iter().max().unwrap() + 1;
    if label > pairs {
        return visit(cells);
    }
    for a in (first_free..16).filter(|&a| cells[a] == 0) {
        for b in (a + 1..16).filter(|&b| cells[b] == 0) {
            let mut next = cells;
            (next[a], next[b]) = (label, label);
            boards(next, a + 1, pairs, visit);
        }
    }
}

fn histogram(pairs: u8) -> Vec<(u32, u32)> {
    let mut counts = BTreeMap::new();
    boards([0; 16], 0, pairs, &mut |cells| {
        for cursor in places() {
            *counts.entry(answer(&Game::from_cells(cells, cursor))).or_default() += 1;
        }
    });
    counts.into_iter().collect()
}

#[test]
fn both_searches_give_the_checked_answers() {
    for (game, expected) in checked_answers() {
        assert_eq!((answer(&game), game.search().keys), (expected, expected), "{game:?}");
    }
}

#[test]
fn every_input_with_one_pair() {
    assert_eq!(histogram(1), [(3, 96), (4, 524), (5, 996), (6, 304)]);
}

#[test]
fn every_input_with_two_pairs() {
    assert_eq!(histogram(2), [(7, 1584), (8, 12488), (9, 34428), (10, 32940), (11, 5888), (12, 32)]);
}

#[test]
#[ignore = "slow: solves 1,921,920 inputs"]
fn every_input_with_three_pairs() {
    let expected = [(11, 17920), (12, 158552), (13, 517788), (14, 750484), (15, 426040), (16, 50608), (17, 528)];
    assert_eq!(histogram(3), expected);
}

#[test]
fn an_illegal_input_is_no_puzzle() {
    let board = |top| [top, [0; 4], [0; 4], [0; 4]];
    assert!(Puzzle::new(board([1, 1, 0, 0]), 3, 3).is_some());
    assert!(Puzzle::new(board([1, 1, 0, 0]), 0, 4).is_none());
    assert!(Puzzle::new(board([1, 2, 0, 0]), 0, 0).is_none());
}

#[test]
fn the_second_search_plays_mismatches_and_counts_games() {
    let game = Game::parse("1212 0000 0000 0000", (0, 0));
    let after = [Key::Enter, Key::Arrow(Direction::Right), Key::Enter].into_iter().fold(game, Game::press);
    assert_eq!(after, Game::new(game.board, (0, 1)));
    assert_eq!(Game::parse("1100 0000 0000 0000", (0, 0)).search().ways, 1);
    assert_eq!(Game::parse("1000 0100 0000 0000", (0, 0)).search().ways, 2);
}

fn label_orders() -> impl Strategy<Value = Vec<u8>> {
    Just(vec![1, 2, 3, 4, 5, 6]).prop_shuffle()
}

/// Any legal input, label gaps included.
fn games() -> impl Strategy<Value = Game> {
    let slots = Just((0..16).collect::<Vec<usize>>()).prop_shuffle();
    (1..=6usize, label_orders(), slots, (0..4usize, 0..4usize)).prop_map(|(pairs, labels, slots, cursor)| {
        let label = |cell: usize| labels[..pairs].get(slots[cell] / 2).copied().unwrap_or(0);
        Game::from_cells(std::array::from_fn(label), cursor)
    })
}

fn moved(game: &Game, to: fn(Place) -> Place) -> Game {
    let mut board = [[0; 4]; 4];
    for place in places() {
        let (row, column) = to(place);
        board[row][column] = game.label(place);
    }
    Game::new(board, to(game.cursor))
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(72415), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_search_over_whole_states_agrees(game in games()) {
        prop_assert_eq!(answer(&game), game.search().keys);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn rotation_changes_nothing(game in games()) {
        prop_assert_eq!(answer(&moved(&game, |(row, column)| (column, 3 - row))), answer(&game));
    }

    #[test]
    fn reflection_changes_nothing(game in games()) {
        prop_assert_eq!(answer(&moved(&game, |(row, column)| (row, 3 - column))), answer(&game));
    }

    #[test]
    fn relabelling_changes_nothing(game in games(), names in label_orders()) {
        let rename = |label: u8| if label == 0 { 0 } else { names[usize::from(label) - 1] };
        prop_assert_eq!(answer(&Game::new(game.board.map(|row| row.map(rename)), game.cursor)), answer(&game));
    }

    #[test]
    fn replaying_the_keys_clears_the_board(game in games()) {
        let keys = game.puzzle().best_keys();
        prop_assert_eq!(keys.len() as u32, answer(&game));
        prop_assert!(keys.into_iter().fold(game, Game::press).is_cleared());
    }
}
