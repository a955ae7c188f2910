//! Makes a new problem in a workspace: a small working one, a copy of another with new cases, or one from memory.

mod copy;
mod coursework;
mod draft;
mod keep;
mod minimal;
mod starter;
mod template;

pub use copy::copy;
pub use coursework::{Kind, coursework};
pub use draft::Draft;
pub use keep::keep;
pub use minimal::minimal;
pub use starter::starter;
pub use template::template;
