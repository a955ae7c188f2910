//! Runs numbered tasks in parallel on the pool. Cases, generated inputs and students all go through here.
//!
//! The calling thread works through the tasks itself, and starts a helper thread for each slot that is spare. A helper
//! leaves as soon as another job waits, so every job makes progress. A task may run tasks of its own in the same way.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, Scope};
use std::time::Instant;

use super::pool::{Lease, Worker};
use crate::model::{Cancel, Result};

/// Decides which tasks run, and which results count.
pub trait Schedule: Send {
    type Output;

    /// The task to start next. After `None` there are no more.
    fn next(&mut self) -> Option<usize>;

    /// Whether the result of a task that has started can still count. If not, the task is cancelled.
    fn wants(&self, task: usize) -> bool;

    fn finish(&mut self, task: usize, result: Result<Self::Output>);
}

struct Batch<'a, S, F> {
    cancel: &'a Cancel,
    work: F,
    progress: Mutex<Progress<'a, S>>,
}

struct Progress<'a, S> {
    schedule: &'a mut S,
    running: Vec<(usize, Cancel)>,
}

impl<'a, S: Schedule, F: Fn(usize, &Worker<'_>) -> Result<S::Output> + Sync> Batch<'a, S, F> {
    fn progress(&self) -> MutexGuard<'_, Progress<'a, S>> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start_next(&self) -> Option<(usize, Cancel)> {
        let mut progress = self.progress();
        let started = (progress.schedule.next().filter(|_| !self.cancel.is_cancelled())?, self.cancel.child());
        progress.running.push(started.clone());
        Some(started)
    }

    /// Runs one task on this thread. Returns false if there was none left.
    fn run_next<'s>(&'s self, lease: &Lease<'s>, scope: &'s Scope<'s, '_>) -> bool {
        let Some((task, cancel)) = self.start_next() else { return false };
        if let Some(spare) = lease.pool.spare() {
            // Where no thread can be started, this one does all the work.
            let help = move || while spare.is_uncontested() && self.run_next(&spare, scope) {};
            let _ = thread::Builder::new().spawn_scoped(scope, help);
        }
        let result = (self.work)(task, &Worker { lease, cancel: &cancel });
        let Progress { schedule, running } = &mut *self.progress();
        running.retain(|(other, _)| *other != task);
        if !cancel.is_cancelled() {
            schedule.finish(task, result);
            running.iter().filter(|(other, _)| !schedule.wants(*other)).for_each(|(_, cancel)| cancel.cancel());
        }
        true
    }
}

pub struct Found<T> {
    /// Tasks up to and including the one that found something.
    pub tried: usize,
    pub found: Option<T>,
}

/// Runs tasks in order until one finds something or fails. An earlier task wins, whichever ends first.
struct UntilFound<T> {
    started: usize,
    end: usize,
    deadline: Option<Instant>,
    found: Option<Result<T>>,
}

impl<T: Send> Schedule for UntilFound<T> {
    type Output = Option<T>;

    fn next(&mut self) -> Option<usize> {
        let has_time = self.started == 0 || self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        let task = (has_time && self.started < self.end).then_some(self.started)?;
        self.started += 1;
        Some(task)
    }

    fn wants(&self, task: usize) -> bool {
        task < self.end
    }

    fn finish(&mut self, task: usize, result: Result<Option<T>>) {
        if let Some(found) = result.transpose() {
            (self.end, self.found) = (task + 1, Some(found));
        }
    }
}

impl Worker<'_> {
    /// Runs the schedule to its end. Only cancellation is an error: the schedule gets those of the tasks.
    pub fn run<S: Schedule>(
        &self,
        schedule: &mut S,
        work: impl Fn(usize, &Worker<'_>) -> Result<S::Output> + Sync,
    ) -> Result<()> {
        let batch = Batch { cancel: self.cancel, work, progress: Progress { schedule, running: Vec::new() }.into() };
        thread::scope(|scope| {
            while self.checkpoint().is_ok() && batch.run_next(self.lease, scope) {}
            // This thread now only waits for the helpers, which may have a use for its slot.
            if !batch.progress().running.is_empty() {
                self.lease.keep(0);
            }
        });
        self.checkpoint()
    }

    /// What trying `count` tasks in order would find first. After the deadline no task starts, apart from the first;
    /// those that are running go on, or a timeout could never be seen.
    pub fn find_first<T: Send>(
        &self,
        count: usize,
        deadline: Option<Instant>,
        test: impl Fn(usize, &Worker<'_>) -> Result<Option<T>> + Sync,
    ) -> Result<Found<T>> {
        let mut schedule = UntilFound { started: 0, end: count, deadline, found: None };
        self.run(&mut schedule, test)?;
        Ok(Found { tried: schedule.started.min(schedule.end), found: schedule.found.transpose()? })
    }

    /// The result of each task in order, as far as the deadline allows.
    pub fn map<T: Send + Sync>(
        &self,
        count: usize,
        deadline: Option<Instant>,
        make: impl Fn(usize, &Worker<'_>) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let made: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
        self.find_first(count, deadline, |task, worker| {
            let _ = made[task].set(make(task, worker)?);
            Ok(None::<()>)
        })?;
        Ok(made.into_iter().map_while(OnceLock::into_inner).collect())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;
    use crate::exec::Pool;
    use crate::model::Error;

    fn wait_until(is_so: impl Fn() -> bool) {
        while !is_so() {
            thread::yield_now();
        }
    }

    #[test]
    fn an_earlier_task_wins_though_a_later_one_ends_first() {
        let later_ended = Cancel::default();
        let test = |task, _: &Worker<'_>| {
            match task {
                1 => wait_until(|| later_ended.is_cancelled()),
                4 => later_ended.cancel(),
                _ => return Ok(None),
            }
            if task == 1 { Ok(Some("earlier")) } else { Err(Error::cannot_judge("later")) }
        };
        let first = Pool::new(3).work(&Cancel::default(), |worker| worker.find_first(100, None, test)).unwrap();
        assert_eq!((first.tried, first.found), (2, Some("earlier")));
    }

    #[test]
    fn a_spent_budget_still_tries_one() {
        let made = Pool::new(4).work(&Cancel::default(), |worker| worker.map(9, Some(Instant::now()), |n, _| Ok(n)));
        assert_eq!(made.unwrap(), [0]);
    }

    #[test]
    fn nested_tasks_share_the_bound_and_one_can_run_alone() {
        let running = AtomicUsize::new(0);
        let count_running = || {
            let now = running.fetch_add(1, SeqCst) + 1;
            thread::yield_now();
            Ok(now.max(running.fetch_sub(1, SeqCst)))
        };
        let inner = |task, worker: &Worker<'_>| if task == 7 { worker.alone(count_running) } else { count_running() };
        let seen = Pool::new(3).work(&Cancel::default(), |top| top.map(8, None, |_, outer| outer.map(50, None, inner)));
        assert!(seen.unwrap().iter().all(|seen| seen[7] == 1 && seen.iter().all(|running| *running <= 3)));
    }

    #[test]
    fn an_endless_job_holds_up_no_other() {
        let (pool, stop, started) = (Pool::new(2), Cancel::default(), AtomicUsize::new(0));
        let forever = |_, _: &Worker<'_>| Ok((started.fetch_add(1, SeqCst) == usize::MAX).then_some(()));
        thread::scope(|scope| {
            let endless = scope.spawn(|| pool.work(&stop, |worker| worker.find_first(usize::MAX, None, forever)));
            wait_until(|| started.load(SeqCst) > 100);
            assert_eq!(pool.work(&Cancel::default(), |worker| worker.map(3, None, |n, _| Ok(n))).unwrap(), [0, 1, 2]);
            stop.cancel();
            assert_eq!(endless.join().unwrap().err(), Some(Error::interrupted()));
        });
    }
}
