//! Problems whose solver, generator and validator are written in Rust.

pub mod card_matching;

use std::sync::Arc;

use crate::model::{Explainer, Generator, Illustrator, Shrinker, Solver, Validator};

/// What `builtin:NAME` stands for in a problem file.
#[derive(Clone)]
pub struct Builtin {
    pub name: &'static str,
    /// The types its roles work on. A problem that borrows them may rename, but not retype.
    pub signature: &'static str,
    pub solver: Arc<dyn Solver>,
    pub generator: Arc<dyn Generator>,
    pub validator: Arc<dyn Validator>,
    pub explainer: Arc<dyn Explainer>,
    pub shrinker: Arc<dyn Shrinker>,
    pub illustrator: Arc<dyn Illustrator>,
}

pub fn all() -> Vec<Builtin> {
    vec![card_matching::builtin()]
}
