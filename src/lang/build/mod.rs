//! Compiles an entry, with the harness that calls its function, into a [`Program`].

mod builder;
mod change;
mod command;
mod compile;
mod context;
mod forbid;
mod jvm;
mod logs;
mod placeholders;
mod precompile;
mod probe;
mod program;
mod retry;
mod scripts;
mod stage;
mod static_data;
mod style;
mod submission;
mod template;

pub use builder::Builder;
pub use change::settings_digest;
pub use program::Program;
pub use style::{Examples, StyledEntry};
pub use submission::Built;
