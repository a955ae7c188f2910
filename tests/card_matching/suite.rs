//! What the shipped cases must hold to. `examples/card_matching_suite.rs` rebuilds them.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use saphyr_parser::{Event, Parser};

use crate::game::{ANSWER_RANGES, Game, checked_answers, places};
use crate::wrong::{self, CATCHES_WANTED, Mistake, NO_MISTAKE, PUBLISHED_JAVA};

struct Case {
    name: String,
    group: String,
    game: Game,
    expected: u32,
}

impl Case {
    fn catches(&self, mistake: Mistake) -> bool {
        mistake.answer(&self.game) != self.expected
    }
}

/// Those with few pairs come first, because they are the quickest to try.
static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("testcases/card-matching");
    let mut cases: Vec<Case> = folder.read_dir().unwrap().flat_map(|file| read_cases(&file.unwrap().path())).collect();
    cases.sort_by_key(|case| (case.game.pair_count(), case.name.clone()));
    cases
});

/// The keys and values of a YAML file, in order, without their nesting.
fn scalars(path: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(path).unwrap();
    let scalar = |event| if let Event::Scalar(value, ..) = event { Some(value.to_string()) } else { None };
    Parser::new_from_str(&text).filter_map(|event| scalar(event.unwrap().0)).collect()
}

fn after<'a>(words: &'a [String], key: &str) -> Option<&'a [String]> {
    words.iter().position(|word| word == key).map(|index| &words[index + 1..])
}

fn read_cases(path: &Path) -> Vec<Case> {
    let words = scalars(path);
    let group = &after(&words, "group").unwrap()[0];
    let case = |words: &[String]| {
        let number = |key: &str, index: usize| after(words, key).unwrap()[index].parse::<u8>().unwrap();
        let cursor = (number("r", 0).into(), number("c", 0).into());
        let game = Game::from_cells(std::array::from_fn(|cell| number("board", cell)), cursor);
        Case { name: words[0].clone(), group: group.clone(), game, expected: number("expected", 0).into() }
    };
    words.split(|word| word == "name").skip(1).map(case).collect()
}

fn group(name: &str) -> impl Iterator<Item = &'static Case> {
    CASES.iter().filter(move |case| case.group == name)
}

#[test]
fn cases_and_names_are_distinct() {
    assert!((120..=150).contains(&CASES.len()), "{} cases", CASES.len());
    assert_eq!(CASES.iter().map(|case| case.game).collect::<HashSet<_>>().len(), CASES.len());
    assert_eq!(CASES.iter().map(|case| &case.name).collect::<HashSet<_>>().len(), CASES.len());
}

#[test]
fn the_samples_are_the_official_examples() {
    assert_eq!(group("samples").map(|case| (case.game, case.expected)).collect::<Vec<_>>(), checked_answers()[..2]);
}

#[test]
fn stored_answers_match_both_searches() {
    for case in CASES.iter() {
        let found = (case.game.puzzle().fewest_keys(), case.game.search().keys);
        assert_eq!(found, (case.expected, case.expected), "{}", case.name);
    }
}

/// Otherwise a wrong solver could be caught for a fault that they all share, and not for its own.
#[test]
fn with_no_mistake_switched_on_nothing_is_caught() {
    for case in CASES.iter() {
        assert!(!case.catches(NO_MISTAKE), "{}", case.name);
    }
}

#[test]
fn every_wrong_solver_is_caught_three_times() {
    let escapes = |&mistake: &Mistake| {
        let counts = |case: &&Case| case.group != "samples" && case.game.has_label_gaps() == mistake.needs_label_gaps();
        CASES.iter().filter(counts).filter(|case| case.catches(mistake)).nth(CATCHES_WANTED - 1).is_none()
    };
    assert_eq!(wrong::core().into_iter().chain(wrong::appended()).filter(escapes).collect::<Vec<_>>(), []);
}

#[test]
fn the_published_java_method_passes_the_samples_but_not_the_suite() {
    assert!(!group("samples").any(|case| case.catches(PUBLISHED_JAVA)));
    assert_eq!(PUBLISHED_JAVA.answer(&Game::parse("0000 0100 0000 0001", (1, 3))), 6);
    assert!(group("traps").filter(|case| case.catches(PUBLISHED_JAVA)).count() >= CATCHES_WANTED);
}

#[test]
fn sliding_over_a_visited_card_gives_a_wrong_answer() {
    let game = Game::parse("4000 1020 0021 3430", (3, 1));
    assert_eq!(game.search().keys, 18);
    assert!(wrong::appended().iter().any(|mistake| mistake.answer(&game) != 18));
}

#[test]
fn label_gaps_appear_only_in_their_own_group() {
    for case in CASES.iter() {
        assert_eq!(case.game.has_label_gaps(), case.group == "label-gaps", "{}", case.name);
    }
}

#[test]
fn boards_with_many_pairs_have_the_full_time_limit() {
    let problem = scalars(&Path::new(env!("CARGO_MANIFEST_DIR")).join("problems/card-matching/problem.yaml"));
    let groups: Vec<&[String]> = after(&problem, "groups").unwrap().split(|word| word == "name").skip(1).collect();
    for case in CASES.iter() {
        let declared = groups.iter().find(|words| words[0] == case.group).expect("a declared group");
        assert!(case.game.pair_count() <= 4 || after(declared, "time").is_none(), "{}", case.name);
    }
}

#[test]
fn every_cursor_cell_is_used() {
    assert_eq!(CASES.iter().map(|case| case.game.cursor).collect::<BTreeSet<_>>(), places().collect());
}

#[test]
fn every_pair_count_reaches_its_lowest_and_highest_answer() {
    for (pairs, range) in (1..).zip(ANSWER_RANGES) {
        let answers = || CASES.iter().filter(|case| case.game.pair_count() == pairs).map(|case| case.expected);
        assert_eq!([answers().min(), answers().max()], range.map(Some), "{pairs} pairs");
    }
}

#[test]
fn every_pair_count_has_a_board_with_only_one_shortest_game() {
    for pairs in 1..=6 {
        let mut boards = group("extremes").filter(|case| case.game.pair_count() == pairs);
        assert!(boards.any(|case| case.game.search().ways == 1), "{pairs} pairs");
    }
}
