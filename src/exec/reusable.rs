//! Things that are costly to make, such as sandboxes, kept for the next thread that needs one.

use std::sync::{Mutex, PoisonError};

pub struct Reusable<T>(Mutex<Vec<T>>);

impl<T> Default for Reusable<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Reusable<T> {
    pub fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop()
    }

    pub fn put_back(&self, item: T) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(item);
    }
}
