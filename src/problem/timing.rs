//! How a time limit should stand to the times of known submissions.

use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Timing {
    /// The problem gives no limit, so its accepted submissions must be timed first.
    pub is_derived: bool,
    /// The limit is at least this many times the slowest accepted run.
    pub multiplier: f64,
    /// A submission that is too slow needs at least this many times the limit.
    pub margin: f64,
    pub resolution: Duration,
}

impl Default for Timing {
    fn default() -> Self {
        Self { is_derived: false, multiplier: 3.0, margin: 1.5, resolution: Duration::from_secs(1) }
    }
}

impl Timing {
    pub fn limit_for(&self, slowest_accepted: Duration) -> Duration {
        let steps = (slowest_accepted.as_secs_f64() * self.multiplier / self.resolution.as_secs_f64()).ceil();
        self.resolution * (steps as u32).max(1)
    }
}
