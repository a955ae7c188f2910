//! What a search is asked to do, and what it says of its progress.

use std::time::Duration;

use crate::model::{GeneratorOptions, Input};

pub struct Plan {
    pub seed: u64,
    pub options: GeneratorOptions,
    /// These three are for each submission.
    pub count: Option<usize>,
    pub time_budget: Option<Duration>,
    pub shrink_budget: Duration,
    /// The suite's group whose limits apply.
    pub group: usize,
    /// An input to try before any is generated.
    pub start: Option<Input>,
}

/// What happens on the way. It drives the progress display and nothing else.
pub enum Stage<'a> {
    Submission { name: &'a str, number: usize, of: usize },
    Searching { most: Option<usize> },
    Tried,
    Shrinking { steps: usize },
    Choosing,
}
