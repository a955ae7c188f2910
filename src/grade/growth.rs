//! After a time limit, tells how the time grew with the input. It never changes a grade.

use std::cmp::Reverse;
use std::time::Duration;

use super::suite::Suite;
use crate::model::{Cancel, TimeSpan, Verdict};
use crate::sandbox::Breach;
use crate::task::Outcome;

/// Less than this above the quickest case is noise.
const NOTICEABLE: Duration = Duration::from_millis(15);
/// Only so many inputs are read again: those of the slowest cases that ended, and of the first that did not.
const MOST_ENDED: usize = 24;
const MOST_STOPPED: usize = 8;

#[derive(Clone, Copy)]
struct Timed {
    size: u64,
    cpu: Duration,
}

/// How many values an input has, where a long word counts by its letters. For a few numbers, also the largest.
fn sizes(input: &[u8]) -> (u64, Option<u64>) {
    let words = || input.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let number = |word: &[u8]| str::from_utf8(word).ok()?.parse::<i64>().ok().map(i64::unsigned_abs);
    let values = words().map(|word| if word.len() > 24 { word.len() as u64 } else { 1 }).sum();
    let numbers: Option<Vec<_>> = words().take(4).map(number).collect();
    (values, numbers.filter(|numbers| numbers.len() < 4).and_then(|numbers| numbers.into_iter().max()))
}

/// Only visible cases are used, since a size gives part of an input away.
pub fn hint(suite: &Suite, outcomes: &[Outcome], cancel: &Cancel) -> Option<String> {
    let visible = outcomes.iter().zip(suite.cases()).filter(|(_, case)| !suite.groups()[case.group].hidden);
    let stopped =
        visible.clone().filter(|(it, _)| matches!(it.ending, Some((_, Some(Breach::Cpu))))).take(MOST_STOPPED);
    let mut ended: Vec<_> =
        visible.filter(|(it, _)| matches!(it.verdict, Verdict::Accepted | Verdict::WrongAnswer)).collect();
    if stopped.clone().next().is_none() || suite.problem().coursework.tests.is_some() {
        return None;
    }
    ended.sort_by_key(|(outcome, _)| Reverse(outcome.usage.cpu));
    let start = ended.last()?.0.usage.cpu;
    ended.truncate(MOST_ENDED);
    let measured = ended.iter().copied().chain(stopped).map(|(outcome, case)| {
        let input = suite.jury().load_input(&case.input, cancel).ok().filter(|_| case.invocation.is_none())?;
        Some((sizes(&input.to_stdin(suite.jury().signature())), outcome.usage.cpu))
    });
    let measured: Vec<_> = measured.collect::<Option<_>>()?;
    let is_by_number = measured.iter().all(|((_, number), _)| number.is_some());
    let timed = measured
        .iter()
        .map(|((values, number), cpu)| Timed { size: number.filter(|_| is_by_number).unwrap_or(*values), cpu: *cpu });
    let timed: Vec<_> = timed.collect();
    let (ended, stopped) = timed.split_at(ended.len());
    let meaning = if is_by_number { "the largest number in the input" } else { "the number of values in the input" };
    describe(ended, *stopped.iter().min_by_key(|it| it.size)?, start, meaning)
}

/// `ended` has the slowest first. `start` is the time of a case that does next to nothing.
fn describe(ended: &[Timed], stopped: Timed, start: Duration, meaning: &str) -> Option<String> {
    let work = |it: &Timed| it.cpu.saturating_sub(start);
    let took =
        |it: &Timed| format!("n = {} took {}", it.size, TimeSpan(Duration::from_millis(it.cpu.as_millis() as u64)));
    if let Some(larger) = ended.iter().find(|it| it.size >= 2 * stopped.size.max(1) && work(it) < stopped.cpu / 10) {
        return Some(format!(
            "With n as {meaning}, n = {} ran out of time, but {}. So the size may not be the cause: look for a loop that \
             never ends, or for a kind of input that is slow.",
            stopped.size,
            took(larger)
        ));
    }
    let slowest = ended.iter().find(|it| it.size < stopped.size && work(it) >= NOTICEABLE)?;
    let smaller = ended
        .iter()
        .find(|it| it.size > 0 && work(it) >= NOTICEABLE && work(it) * 2 <= work(slowest) && it.size < slowest.size)?;
    let ratio = slowest.size as f64 / smaller.size as f64;
    let pace = match work(slowest).div_duration_f64(work(smaller)).log(ratio) {
        // Sizes that are close tell a slope only if it is a steep one.
        4.0.. => "grows faster than n^4, as when every choice is tried",
        _ if ratio < 1.9 => return None,
        2.5.. => "grows about as n^3",
        1.6.. => "grows about as n^2",
        1.3.. => "grows about as n^1.5",
        0.7.. => "grows about in step with n",
        _ => return None,
    };
    Some(format!(
        "The time {pace}, where n is {meaning}: {}, {}, and n = {} ran out of time.",
        took(smaller),
        took(slowest),
        stopped.size
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(ended: &[(u64, u64)], stopped: u64) -> String {
        let timed = |(size, ms): (u64, u64)| Timed { size, cpu: Duration::from_millis(ms) };
        let ended: Vec<_> = ended.iter().copied().map(timed).collect();
        describe(&ended, timed((stopped, 2000)), Duration::from_millis(100), "it").unwrap_or_default()
    }

    #[test]
    fn the_pace_leaves_out_the_start_of_the_runtime() {
        let quadratic = told(&[(4000, 740), (1000, 140), (5, 100)], 100_000);
        assert_eq!(
            quadratic,
            "The time grows about as n^2, where n is it: n = 1000 took 140 ms, n = 4000 took 740 ms, and n = 100000 ran out of time."
        );
        assert!(told(&[(4000, 260), (1000, 140)], 100_000).contains("in step with n"));
        assert!(told(&[(22, 1380), (17, 140)], 30).contains("faster than n^4"));
        assert!(told(&[(5000, 110)], 7).contains("never ends"));
    }

    #[test]
    fn cases_that_cannot_tell_give_no_hint() {
        for ended in
            [&[(10, 101), (5, 100)][..], &[(4000, 740), (5, 100)], &[(18, 900), (18, 200)], &[(1200, 300), (1000, 200)]]
        {
            assert_eq!(told(ended, 100_000), "");
        }
    }
}
