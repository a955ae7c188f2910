//! What an engine runs things with: its sandbox, cache and languages, its workers, and executors.

mod executor;
mod host;
mod pool;
mod reusable;
mod scheduler;

pub use executor::{Executor, Run, SandboxExecutor};
pub use host::{Config, Host, SandboxPolicy};
pub use pool::{Pool, Worker};
pub use reusable::Reusable;
pub use scheduler::{Found, Schedule};
