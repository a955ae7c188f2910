//! Runs a problem's own programs, in any language: each is built on first use, and runs in the sandbox.

mod explainer;
mod external;
mod program;
mod sources;
mod workshop;

pub use explainer::ExternalExplainer;
pub use external::{ExternalGenerator, ExternalSolver, ExternalValidator};
pub use program::{Desk, RoleProgram};
pub use sources::Sources;
pub use workshop::Workshop;
