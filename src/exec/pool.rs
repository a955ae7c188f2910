//! Bounds how much runs at once. A thread must hold one of the pool's slots to build or run anything.
//!
//! Threads that want a slot wait in one queue, first come first served.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use crate::model::{Cancel, Result};

/// A job keeps its last slot for this long before it lets a waiting one have a turn.
const TURN: Duration = Duration::from_secs(1);
const CANCEL_CHECK: Duration = Duration::from_millis(50);

pub struct Pool {
    size: usize,
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    free: usize,
    queue: VecDeque<ThreadId>,
}

/// The slots that one thread holds: usually one. Dropping it frees them.
pub(super) struct Lease<'a> {
    pub pool: &'a Pool,
    held: Cell<usize>,
    since: Cell<Instant>,
}

/// A thread's right to work, and the token that cancels that work.
pub struct Worker<'a> {
    pub(super) lease: &'a Lease<'a>,
    pub cancel: &'a Cancel,
}

impl Pool {
    pub fn new(size: usize) -> Self {
        let size = size.max(1);
        Self { size, state: Mutex::new(State { free: size, queue: VecDeque::new() }), changed: Condvar::new() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lease(&self, held: usize) -> Lease<'_> {
        Lease { pool: self, held: held.into(), since: Instant::now().into() }
    }

    /// Waits for a slot, then does the work on this thread.
    pub fn work<T>(&self, cancel: &Cancel, work: impl FnOnce(&Worker<'_>) -> Result<T>) -> Result<T> {
        let lease = self.lease(0);
        lease.wait_for(1, cancel)?;
        work(&Worker { lease: &lease, cancel })
    }

    /// A slot that nobody is waiting for, if there is one.
    pub(super) fn spare(&self) -> Option<Lease<'_>> {
        let mut state = self.state();
        state.free = state.free.checked_sub(1).filter(|_| state.queue.is_empty())?;
        Some(self.lease(1))
    }
}

impl Lease<'_> {
    /// Frees all but this many slots.
    pub fn keep(&self, count: usize) {
        self.pool.state().free += self.held.replace(count) - count;
        self.pool.changed.notify_all();
    }

    /// Frees what it holds first, so that no two threads can wait for each other.
    fn wait_for(&self, count: usize, cancel: &Cancel) -> Result<()> {
        let (mut state, us) = (self.pool.state(), thread::current().id());
        state.free += self.held.take();
        state.queue.push_back(us);
        self.pool.changed.notify_all();
        while self.held.get() == 0 && !cancel.is_cancelled() {
            if state.queue.front() == Some(&us) && state.free >= count {
                state.free -= count;
                self.held.set(count);
            } else {
                state = self.pool.changed.wait_timeout(state, CANCEL_CHECK).unwrap_or_else(PoisonError::into_inner).0;
            }
        }
        state.queue.retain(|waiting| *waiting != us);
        self.pool.changed.notify_all();
        self.since.set(Instant::now());
        cancel.check()
    }

    /// Whether it holds a slot that nobody is waiting for.
    pub fn is_uncontested(&self) -> bool {
        self.held.get() > 0 && self.pool.state().queue.is_empty()
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.keep(0);
    }
}

impl Worker<'_> {
    /// Call it between the steps of long work. It notices cancellation, and lets waiting jobs have their turn.
    pub fn checkpoint(&self) -> Result<()> {
        let has_turn = self.lease.held.get() > 0 && self.lease.since.get().elapsed() < TURN;
        if has_turn || self.lease.is_uncontested() { self.cancel.check() } else { self.lease.wait_for(1, self.cancel) }
    }

    /// Does the work while nothing else in the pool runs.
    pub fn alone<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.lease.wait_for(self.lease.pool.size, self.cancel)?;
        let result = work();
        self.lease.keep(1);
        result
    }
}
