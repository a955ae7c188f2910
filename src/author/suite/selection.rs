//! The inputs that a suite may take, and those that it takes whatever the mistakes are.

use std::collections::HashSet;
use std::time::Duration;

use super::order::Order;
use crate::author::generate::attempt_seed;
use crate::author::search::{Explorer, Sample};
use crate::author::shrink::Size;
use crate::exec::Worker;
use crate::grade::Suite;
use crate::jury::Jury;
use crate::model::text::suggest;
use crate::model::{Error, GeneratorOptions, Result};
use crate::problem::{Case, Problem};

/// The random inputs of one round, over all the groups.
const ROUND: usize = 400;
/// Random cases for a group that has none.
const RANDOM_CASES: usize = 12;
/// An answer that must be written down may be this long.
const LONGEST_STORED: usize = 16 << 10;

pub struct Candidate {
    pub case: Case,
    /// `None` if the problem declares no groups.
    pub group: Option<String>,
    pub origin: Option<(u64, GeneratorOptions)>,
    pub cpu: Duration,
}

impl AsRef<Case> for Candidate {
    fn as_ref(&self) -> &Case {
        &self.case
    }
}

struct Target<'a> {
    name: Option<String>,
    group: usize,
    explorer: Explorer<'a>,
}

pub struct Selection<'a> {
    jury: &'a Jury,
    order: &'a Order,
    targets: Vec<Target<'a>>,
    seen: HashSet<[u8; 32]>,
    rounds: usize,
    /// These two are in the suite.
    pub small: Vec<Candidate>,
    pub large: Vec<Candidate>,
    /// These join it only to catch a mistake. The smallest is first.
    pub spare: Vec<Candidate>,
    pub notes: Vec<String>,
}

/// The groups with points that have constraints or options of their own, or no cases yet, and the widest.
fn groups(problem: &Problem, suite: &Suite, order: &Order) -> Result<Vec<Option<String>>> {
    if let Some(group) = order.group.as_ref().filter(|group| !problem.declares_group(group)) {
        let known = problem.groups.iter().map(|group| group.name.as_str());
        return Err(Error::bad_input(format!("the problem declares no group `{group}`")).fix(suggest(group, known)));
    } else if order.group.is_some() || problem.groups.is_empty() {
        return Ok(vec![order.group.clone()]);
    }
    let is_empty = |name: &str| suite.cases().iter().all(|case| suite.groups()[case.group].name != name);
    let wanted = problem.groups.iter().filter(|group| {
        let is_special = group.narrowed.is_some() || group.regenerate.is_some() || is_empty(&group.name);
        (is_special && !group.points.is_zero()) || problem.widest_group() == Some(&group.name)
    });
    Ok(wanted.map(|group| Some(group.name.clone())).collect())
}

impl<'a> Selection<'a> {
    pub fn new(jury: &'a Jury, suite: &Suite, order: &'a Order, worker: &Worker<'_>) -> Result<Self> {
        let target = |(name, number): (Option<String>, u64)| {
            let group = suite.groups().iter().position(|group| Some(&group.name) == name.as_ref()).unwrap_or(0);
            let own =
                name.as_deref().and_then(|name| jury.problem.generator_options(name)).cloned().unwrap_or_default();
            let options =
                jury.problem.options_in(name.as_deref(), own.into_iter().chain(order.options.clone()).collect());
            let limits = suite.limits(group, Default::default());
            Ok(Target {
                name,
                group,
                explorer: Explorer::new(jury, &options, attempt_seed(order.seed, number), limits, worker.cancel)?,
            })
        };
        let targets = groups(&jury.problem, suite, order)?.into_iter().zip(0..).map(target).collect::<Result<_>>()?;
        let own = suite.cases().iter().filter(|_| order.joins_suite);
        let seen = own
            .map(|case| Ok(jury.load_input(&case.input, worker.cancel)?.digest(jury.signature())))
            .collect::<Result<_>>()?;
        let (small, large, spare, notes) = Default::default();
        let mut selection = Self { jury, order, targets, seen, rounds: 1, small, large, spare, notes };
        (0..selection.targets.len()).try_for_each(|target| selection.cover(target, suite, worker))?;
        selection.sort_spare();
        Ok(selection)
    }

    /// Without those that are repeats, or that the group or a case file cannot hold.
    fn candidates(&mut self, target: usize, samples: Vec<Sample>) -> Vec<Candidate> {
        let (Target { name: group, group: index, .. }, signature) = (&self.targets[target], self.jury.signature());
        let usable = samples.into_iter().filter(|sample| {
            let fits = self.targets[target].explorer.constraints.is_some()
                || group.iter().all(|it| self.jury.fits_group(&sample.input, it).is_ok());
            let can_be_kept = self.order.keeps_solver || sample.answer.to_stdout(signature).len() <= LONGEST_STORED;
            fits && can_be_kept && self.seen.insert(sample.input.digest(signature))
        });
        let candidate = |Sample { name, input, answer: expected, origin, cpu }| {
            let checking = self.jury.problem.checking.clone();
            Candidate {
                case: Case { name, group: *index, input, expected, long_answer: None, checking, invocation: None },
                group: group.clone(),
                origin,
                cpu,
            }
        };
        usable.map(candidate).collect()
    }

    fn cover(&mut self, target: usize, suite: &Suite, worker: &Worker<'_>) -> Result<()> {
        let (Target { explorer, group, .. }, count) = (&self.targets[target], self.targets.len());
        // The rest is left for cases that catch mistakes.
        let room = (self.order.most_cases * 4 / 5 / count).max(1);
        let (boundaries, random) = (explorer.boundaries(worker)?, explorer.random(0..ROUND / count.min(4), worker)?);
        let known = boundaries.iter().chain(&random).map(|sample| (&sample.input, &sample.answer));
        let known: Vec<_> = known.chain(suite.examples().iter().map(|case| (&case.input, &case.expected))).collect();
        let ([rare, others], (largest, note)) =
            (explorer.rare(&known, worker)?, explorer.largest(room.div_ceil(3), worker)?);
        let has = suite.cases().iter().filter(|case| self.order.joins_suite && case.group == *group).count();
        let wanted = (RANDOM_CASES * if explorer.constraints.is_some() { 1 } else { 2 }).saturating_sub(has);
        self.notes.extend(note.filter(|note| !self.notes.contains(note)));

        let [boundaries, rare, largest, mut random, others] =
            [boundaries, rare, largest, random, others].map(|it| self.candidates(target, it));
        let mut answers = HashSet::new();
        random.sort_by_cached_key(|it| !(is_short(it, self.jury) && answers.insert(it.case.expected.to_string())));
        let spare = random.split_off(wanted.min(random.len()));
        // Where there is no room for them all, each kind keeps the same share.
        let all = boundaries.len() + rare.len() + random.len();
        let mut room = room.saturating_sub(largest.len()).min(all);
        let mut left = all;
        for mut kind in [boundaries, rare, random] {
            let kept = (kind.len() * room).div_ceil(left.max(1)).min(kind.len());
            (room, left) = (room - kept, left - kind.len());
            self.spare.extend(kind.split_off(kept));
            self.small.extend(kind);
        }
        self.large.extend(largest);
        self.spare.extend(spare.into_iter().chain(others));
        Ok(())
    }

    fn sort_spare(&mut self) {
        self.spare.sort_by_cached_key(|it| Size::of(&it.case.input, &self.jury.problem));
    }

    /// Puts new inputs in place of the spare ones.
    pub fn next_round(&mut self, worker: &Worker<'_>) -> Result<()> {
        self.spare.clear();
        for target in 0..self.targets.len() {
            let first = self.rounds * ROUND;
            let samples =
                self.targets[target].explorer.random(first..first + ROUND.div_ceil(self.targets.len()), worker)?;
            let candidates = self.candidates(target, samples);
            self.spare.extend(candidates);
        }
        self.rounds += 1;
        self.sort_spare();
        Ok(())
    }
}

fn is_short(candidate: &Candidate, jury: &Jury) -> bool {
    candidate.case.input.to_stdin(jury.signature()).len() + candidate.case.expected.to_stdout(jury.signature()).len()
        < 200
}
