//! Rebuilds the card-matching cases by searching for boards that expose the wrong solvers.
//!
//! `cargo run --release --example card_matching_suite -- testcases/card-matching`
//!
//! The same code gives the same files on every machine.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/card_matching/game.rs"]
mod game;
#[path = "../tests/card_matching/wrong/mod.rs"]
mod wrong;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::ExitCode;

use game::{ANSWER_RANGES, Game, Place, checked_answers, places};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use wrong::{CATCHES_WANTED, Mistake};

/// Random boards for each pair count that every wrong solver is tried on.
const SURVEY: usize = 500;
/// Further boards for each pair count, for a wrong solver that the survey all but missed.
const HUNT: usize = 100_000;
/// Boards with more pairs belong in a group with the full time limit.
const QUICK_PAIRS: usize = 4;
const MOST_APPENDED: usize = 10;

struct Dice(ChaCha8Rng);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    fn place(&mut self) -> Place {
        (self.below(4), self.below(4))
    }

    fn deal_labels(&mut self, labels: &[u8]) -> Game {
        let mut cells = std::array::from_fn(|cell| labels.get(cell / 2).copied().unwrap_or(0));
        for last in (1..16).rev() {
            cells.swap(last, self.below(last + 1));
        }
        Game::from_cells(cells, self.place())
    }

    fn deal(&mut self, pairs: usize) -> Game {
        self.deal_labels(&[1, 2, 3, 4, 5, 6][..pairs])
    }

    /// Changes a board a little at a time until it has this answer.
    fn climb_to(&mut self, pairs: usize, target: u32) -> Game {
        let mut game = self.deal(pairs);
        while answer(&game) != target {
            let mut changed = game;
            let (a, b) = (self.place(), self.place());
            match self.below(4) {
                0 => changed.cursor = a,
                _ => (changed.board[a.0][a.1], changed.board[b.0][b.1]) = (game.label(b), game.label(a)),
            }
            let allowance = u32::from(self.below(32) == 0);
            if answer(&changed).abs_diff(target) <= answer(&game).abs_diff(target) + allowance {
                game = changed;
            }
        }
        game
    }
}

fn answer(game: &Game) -> u32 {
    game.puzzle().fewest_keys()
}

struct Candidate {
    game: Game,
    /// Indices of the wrong solvers that fail on it.
    exposes: Vec<usize>,
}

struct Builder {
    dice: Dice,
    mistakes: Vec<Mistake>,
    /// For each wrong solver, how many chosen cases catch it.
    catches: Vec<usize>,
    groups: BTreeMap<&'static str, Vec<Game>>,
}

impl Builder {
    fn assess(&self, game: Game) -> Candidate {
        let right = answer(&game);
        let exposes = (0..self.mistakes.len()).filter(|&index| self.mistakes[index].answer(&game) != right).collect();
        Candidate { game, exposes }
    }

    fn has(&self, game: &Game) -> bool {
        self.groups.values().flatten().any(|chosen| chosen == game)
    }

    fn count_catches(&mut self, group: &str, game: Game) {
        for index in self.assess(game).exposes {
            // The samples earn nothing, and an ordinary bug must cost more than the gaps are worth.
            let counts = group != "samples" && game.has_label_gaps() == self.mistakes[index].needs_label_gaps();
            self.catches[index] += usize::from(counts);
        }
    }

    fn add(&mut self, group: &'static str, game: Game) {
        self.count_catches(group, game);
        self.groups.entry(group).or_default().push(game);
    }

    fn add_new(&mut self, group: &'static str, mut make: impl FnMut(&mut Dice) -> Game) {
        loop {
            let game = make(&mut self.dice);
            if !self.has(&game) {
                return self.add(group, game);
            }
        }
    }

    fn add_checked_answers(&mut self) {
        let groups = ["samples", "samples", "traps", "traps", "traps", "traps", "label-gaps", "extremes"];
        for (group, (game, _)) in groups.into_iter().zip(checked_answers()) {
            self.add(group, game);
        }
    }

    /// Random boards, with the cursor going round all sixteen cells.
    fn add_ordinary(&mut self) {
        let shares =
            [("small", 1, 6), ("small", 2, 8), ("small", 3, 10), ("medium", 4, 16), ("large", 5, 8), ("large", 6, 8)];
        let mut cursors: Vec<Place> = Vec::new();
        for (group, pairs, count) in shares {
            for _ in 0..count {
                if cursors.is_empty() {
                    cursors.extend(places());
                }
                let cursor = cursors.remove(self.dice.below(cursors.len()));
                self.add_new(group, |dice| Game::new(dice.deal(pairs).board, cursor));
            }
        }
    }

    fn add_extremes(&mut self) {
        for (pairs, range) in (1..).zip(ANSWER_RANGES) {
            for target in range {
                self.add_new("extremes", |dice| dice.climb_to(pairs, target));
            }
        }
        self.add_new("extremes", |dice| dice.climb_to(6, ANSWER_RANGES[5][1]));
        // Boards with a single shortest game, which any slip in a search will miss.
        for pairs in [2, 3, 4, 5, 6, 6] {
            self.add_new("extremes", |dice| {
                std::iter::repeat_with(|| dice.deal(pairs)).find(|game| game.search().ways == 1).expect("endless")
            });
        }
    }

    fn add_label_gaps(&mut self) {
        for labels in [&[6][..], &[1, 3], &[2, 3, 4], &[1, 2, 6], &[1, 3, 5, 6]] {
            self.add_new("label-gaps", |dice| dice.deal_labels(labels));
        }
    }

    fn survey(&mut self) -> Vec<Candidate> {
        let games: Vec<Game> = (0..6 * SURVEY).map(|index| self.dice.deal(1 + index % 6)).collect();
        games.into_iter().map(|game| self.assess(game)).collect()
    }

    /// Adds boards to the pool until it can catch the rarest wrong solvers often enough.
    fn hunt(&mut self, pool: &mut Vec<Candidate>) {
        for (index, mistake) in self.mistakes.clone().into_iter().enumerate() {
            let mut found = self.catches[index] + exposures(pool, index);
            for attempt in 0..6 * HUNT {
                if found >= CATCHES_WANTED {
                    break;
                }
                let game = self.dice.deal(1 + attempt % 6);
                if mistake.answer(&game) != answer(&game) {
                    pool.push(self.assess(game));
                    found += 1;
                }
            }
        }
    }

    /// Takes the board that does most against the wrong solvers that have been caught least.
    fn add_sharpest(&mut self, group: &'static str, pairs: RangeInclusive<usize>, pool: &[Candidate]) {
        let worth = |&index: &usize| match self.catches[index] as u64 {
            catches if catches < CATCHES_WANTED as u64 => 1 << 40,
            catches => (1 << 30) / catches.pow(3),
        };
        let fitting = pool.iter().filter(|one| pairs.contains(&one.game.pair_count()) && !self.has(&one.game));
        let best = fitting.max_by_key(|one| one.exposes.iter().map(worth).sum::<u64>()).expect("the pool is large");
        self.add(group, best.game);
    }

    /// Turns to other wrong solvers, and adds the few traps that they still need.
    fn append_for(&mut self, mistakes: Vec<Mistake>) -> Result<(), String> {
        (self.catches, self.mistakes) = (vec![0; mistakes.len()], mistakes);
        for (group, games) in self.groups.clone() {
            games.into_iter().for_each(|game| self.count_catches(group, game));
        }
        let games: Vec<Game> = (0..HUNT).map(|index| self.dice.deal(1 + index % QUICK_PAIRS)).collect();
        let pool: Vec<_> = games.into_iter().map(|game| self.assess(game)).collect();
        for _ in 0..MOST_APPENDED {
            if !self.catches_all() {
                self.add_sharpest("traps", 1..=QUICK_PAIRS, &pool);
            }
        }
        self.report(&pool)
    }

    fn catches_all(&self) -> bool {
        self.catches.iter().all(|&catches| catches >= CATCHES_WANTED)
    }

    /// Fails if a wrong solver is caught too seldom.
    fn report(&self, random: &[Candidate]) -> Result<(), String> {
        println!("suite  of {} random  wrong solver", random.len());
        for (index, mistake) in self.mistakes.iter().enumerate() {
            println!("{:5}  {:14}  {mistake:?}", self.catches[index], exposures(random, index));
        }
        let too_seldom = || format!("a wrong solver is caught fewer than {CATCHES_WANTED} times; nothing was written");
        self.catches_all().then_some(()).ok_or_else(too_seldom)
    }
}

fn exposures(pool: &[Candidate], mistake: usize) -> usize {
    pool.iter().filter(|candidate| candidate.exposes.contains(&mistake)).count()
}

fn to_yaml(group: &str, games: &[Game]) -> Result<String, std::fmt::Error> {
    let mut yaml = format!("# Written by examples/card_matching_suite.rs.\nformat: 1\ngroup: {group}\ncases:\n");
    for (number, game) in (1..).zip(games) {
        let name = if group == "samples" { format!("sample-{number}") } else { format!("{group}-{number:02}") };
        writeln!(yaml, "  - name: {name}\n    input:\n      board:")?;
        for row in game.board {
            writeln!(yaml, "        - {row:?}")?;
        }
        writeln!(yaml, "      r: {}\n      c: {}\n    expected: {}", game.cursor.0, game.cursor.1, answer(game))?;
    }
    Ok(yaml)
}

fn build(folder: &Path) -> Result<(), Box<dyn std::error::Error>> {
    std::fs::create_dir_all(folder)?;
    let mistakes = wrong::core();
    let dice = Dice(ChaCha8Rng::from_seed([0; 32]));
    let mut builder = Builder { dice, catches: vec![0; mistakes.len()], mistakes, groups: BTreeMap::new() };
    builder.add_checked_answers();
    builder.add_ordinary();
    builder.add_label_gaps();
    builder.add_extremes();
    let mut pool = builder.survey();
    let surveyed = pool.len();
    builder.hunt(&mut pool);
    for _ in 0..28 {
        builder.add_sharpest("traps", 1..=QUICK_PAIRS, &pool);
    }
    for _ in 0..24 {
        builder.add_sharpest("large", QUICK_PAIRS + 1..=6, &pool);
    }

    builder.report(&pool[..surveyed])?;
    // The first failures are the ones that a learner is shown, so the simplest boards lead.
    builder.groups.values_mut().for_each(|games| games.sort_by_key(|game| (game.pair_count(), answer(game))));
    builder.append_for(wrong::appended())?;
    for (group, games) in &builder.groups {
        std::fs::write(folder.join(format!("{group}.yaml")), to_yaml(group, games)?)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [folder] = arguments.as_slice() else {
        eprintln!("usage: card_matching_suite FOLDER");
        return ExitCode::from(2);
    };
    match build(Path::new(folder)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}: {error}", folder.display());
            ExitCode::FAILURE
        }
    }
}
