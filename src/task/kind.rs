//! What every kind of task can do.

use super::outcome::Outcome;
use crate::exec::Executor;
use crate::model::Result;
use crate::problem::Case;
use crate::sandbox::Launch;

pub trait Task: Sync {
    /// Gives one case its outcome. `launch` has the limits and the cancel token, and the task adds the input.
    ///
    /// A task serves one submission, and decides for itself when to use the executor. So a kind in which one run
    /// answers many cases can keep that run's results, and give each case its own.
    fn judge(&self, case: &Case, launch: Launch<'_>, executor: &dyn Executor) -> Result<Outcome>;
}
