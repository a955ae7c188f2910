//! What a search for a small failing board needs to know about the puzzle.

use super::options::{Kind, Options};
use super::rules::{Cell, MAX_PAIRS, Puzzle};
use crate::model::GeneratorOptions;

/// Half are traps, since a shortcut is the usual fault and few random boards show one.
const KINDS_IN_TURN: [&str; 8] = ["trap", "random", "trap", "gaps", "trap", "random", "trap", "extreme"];

fn with(options: &GeneratorOptions, key: &str, value: impl ToString) -> GeneratorOptions {
    let mut changed = options.clone();
    changed.insert(key.into(), value.to_string());
    changed
}

/// Every size and kind that `given` leaves open.
pub fn variety(given: &GeneratorOptions) -> Vec<GeneratorOptions> {
    // Bad options are for the generator to report.
    let Ok(options) = Options::parse(given) else { return vec![given.clone()] };
    if given.contains_key("kind") {
        return options.pairs.map(|pairs| with(given, "pairs", pairs)).collect();
    }
    let sizes = |kind: &'static str| {
        options.pairs.clone().map(move |pairs| {
            let kind = if kind == "gaps" && pairs == MAX_PAIRS { "random" } else { kind };
            with(&with(given, "pairs", pairs), "kind", kind)
        })
    };
    KINDS_IN_TURN.into_iter().flat_map(sizes).collect()
}

pub fn fewer_pairs(given: &GeneratorOptions, than: &Puzzle) -> Vec<GeneratorOptions> {
    let mut given = given.clone();
    // A fault that shows on a large board of one kind may show on a small one of another.
    if Options::parse(&given).is_ok_and(|options| options.kind != Kind::Gaps) {
        given.remove("kind");
    }
    (1..than.pairs().len()).map(|pairs| with(&given, "pairs", pairs)).collect()
}

/// Labels from 1 without gaps, given to the pairs in this order.
fn relabelled(pairs: &[[Cell; 2]], cursor: Cell) -> Puzzle {
    let mut puzzle = Puzzle { labels: Default::default(), cursor };
    for (label, pair) in (1..).zip(pairs) {
        pair.iter().for_each(|&cell| puzzle.labels[cell] = label);
    }
    puzzle
}

/// A board without gaps in its labels never gets one, which would be a way to fail of its own.
pub fn steps(puzzle: &Puzzle) -> Vec<Puzzle> {
    let pairs = puzzle.pairs();
    let renumbered = relabelled(&pairs, puzzle.cursor);
    let mut steps = Vec::new();
    for gone in pairs.iter().filter(|_| pairs.len() > 1) {
        let rest: Vec<_> = pairs.iter().copied().filter(|pair| pair != gone).collect();
        // With the cursor on one of its cells, this is the game as it stands once that pair is taken.
        for cursor in [puzzle.cursor, gone[0], gone[1]] {
            steps.push(relabelled(&rest, cursor));
            if renumbered != *puzzle {
                let mut labels = puzzle.labels;
                gone.iter().for_each(|&cell| labels[cell] = 0);
                steps.push(Puzzle { labels, cursor });
            }
        }
    }
    if renumbered != *puzzle {
        steps.push(renumbered);
        for label in (2..=MAX_PAIRS as u8).filter(|label| !puzzle.labels.contains(&(label - 1))) {
            let labels = puzzle.labels.map(|held| held - u8::from(held == label));
            steps.extend((labels != puzzle.labels).then_some(Puzzle { labels, ..*puzzle }));
        }
    }
    steps
}
