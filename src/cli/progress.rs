//! A progress bar on stderr, drawn only on a terminal and gone when the work ends.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::grade::Event;

pub struct Progress {
    bar: ProgressBar,
    failures: AtomicUsize,
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ")
}

impl Progress {
    pub fn new() -> Self {
        Self { bar: ProgressBar::new_spinner(), failures: AtomicUsize::new(0) }
    }

    fn animate(&self) {
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_millis(100));
        }
    }

    pub fn count_to(&self, total: usize) {
        self.bar.set_message("");
        self.bar.set_length(total as u64);
        self.bar.set_style(style("[{bar:30}] {pos}/{len} cases  {elapsed}  {msg}"));
        self.animate();
    }

    pub fn advance(&self, cases: usize) {
        self.bar.inc(cases as u64);
    }

    pub fn show(&self, event: Event<'_>) {
        match event {
            Event::Building { language } => {
                self.bar.set_message(format!("building {language}"));
                self.animate();
            }
            Event::Running { cases } => self.count_to(cases),
            Event::Settled { cases, verdict } => {
                if verdict.is_failure() {
                    self.bar
                        .set_message(format!("{} failed", self.failures.fetch_add(cases, Ordering::Relaxed) + cases));
                }
                self.advance(cases);
            }
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
