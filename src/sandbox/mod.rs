//! Runs an argv under limits and says what happened. It knows nothing of verdicts.
//!
//! ```text
//! judge ── socket ── launcher ── submission ── its children
//! ```
//!
//! Behind each [`Sandbox`] is a launcher, which is this binary started again. The launcher is
//! small and has one thread, so it can fork freely and its children's memory figures are their own.
//! It sets up the protections once, then for each run it forks, watches, and kills whatever is
//! left. When its socket closes, because the judge ended in any way at all, it cleans up and exits.
//! Output never passes through it: the judge reads the pipes itself. A run is a new process, or a
//! copy of a runtime that the launcher started and stopped earlier; see [`Start`].

mod access;
mod capture;
mod execution;
mod handle;
mod isolation;
mod launcher;
mod machine;
mod meter;
mod scratch;
pub mod signals;
mod snapshot;
mod spawn;
pub mod stdout;
mod transfer;
mod tree;
mod watch;
mod wire;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod platform;
#[cfg(not(target_os = "linux"))]
#[path = "portable.rs"]
mod platform;

pub use access::Access;
pub use execution::{Breach, Channel, Execution, Launch, Origin, Start, Status, Usage};
pub use handle::Sandbox;
pub use isolation::Isolation;
pub use snapshot::snapshot_platform;
pub use spawn::{SYSTEM_PATH, allow_many_descriptors, most_stack};
pub use transfer::Collect;
