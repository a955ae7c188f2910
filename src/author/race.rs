//! Tries items in parallel, and gives the result that trying them in order would.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use crate::grade::{Seat, side_by_side};
use crate::model::Result;
use crate::sandbox::interrupt;

#[derive(Clone, Copy)]
pub struct Pace {
    pub jobs: usize,
    /// After it nothing more starts. What is running goes on, or a timeout could never be seen.
    pub deadline: Option<Instant>,
}

pub struct Finish<T> {
    /// Items up to and including the one that gave something.
    pub tried: usize,
    pub found: Option<T>,
}

impl Pace {
    pub fn is_over(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The first of `count` items for which `test` gives something or fails. The first item is always tried.
    /// A test's flag is set once an earlier item has won, and its result is then dropped.
    pub fn first<T: Send>(
        &self,
        count: usize,
        test: impl Fn(usize, &mut Seat, &AtomicBool) -> Result<Option<T>> + Sync,
    ) -> Result<Finish<T>> {
        let cancelled: Vec<_> = (0..count).map(|_| AtomicBool::new(false)).collect();
        let (next, earliest) = (AtomicUsize::new(0), Mutex::new(None::<(usize, Result<T>)>));
        let claim = |index: usize| {
            let is_wanted = index < count && !cancelled[index].load(Ordering::Relaxed);
            (is_wanted && (index == 0 || !self.is_over()) && interrupt::check().is_ok()).then_some(index + 1)
        };
        let work = || {
            let mut seat = Seat::default();
            while let Ok(index) = next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim) {
                let Some(result) = test(index, &mut seat, &cancelled[index]).transpose() else { continue };
                let mut earliest = earliest.lock().unwrap_or_else(PoisonError::into_inner);
                if earliest.as_ref().is_none_or(|(other, _)| index < *other) {
                    *earliest = Some((index, result));
                    cancelled[index + 1..].iter().for_each(|flag| flag.store(true, Ordering::Relaxed));
                }
            }
        };
        side_by_side(self.jobs.min(count), work);
        interrupt::check()?;
        Ok(match earliest.into_inner().unwrap_or_else(PoisonError::into_inner) {
            Some((index, result)) => Finish { tried: index + 1, found: Some(result?) },
            None => Finish { tried: next.into_inner(), found: None },
        })
    }

    /// The result for each item in order, as far as time allows.
    pub fn each<T: Send + Sync>(
        &self,
        count: usize,
        make: impl Fn(usize, &mut Seat) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let made: Vec<_> = (0..count).map(|_| std::sync::OnceLock::new()).collect();
        self.first(count, |index, seat, _| {
            let _ = made[index].set(make(index, seat)?);
            Ok(None::<()>)
        })?;
        Ok(made.into_iter().map_while(std::sync::OnceLock::into_inner).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Error;

    #[test]
    fn an_earlier_item_wins_though_a_later_one_ends_first() {
        let later_ended = AtomicBool::new(false);
        let test = |index, _: &mut Seat, _: &AtomicBool| match index {
            1 => {
                while !later_ended.load(Ordering::Relaxed) {
                    std::thread::yield_now();
                }
                Ok(Some("earlier"))
            }
            4 => {
                later_ended.store(true, Ordering::Relaxed);
                Err(Error::cannot_judge("later"))
            }
            _ => Ok(None),
        };
        let finish = Pace { jobs: 3, deadline: None }.first(100, test).unwrap();
        assert_eq!((finish.tried, finish.found), (2, Some("earlier")));
    }

    #[test]
    fn a_spent_budget_still_tries_one() {
        let pace = Pace { jobs: 4, deadline: Some(Instant::now()) };
        assert_eq!(pace.each(9, |index, _| Ok(index)).unwrap(), [0]);
    }
}
