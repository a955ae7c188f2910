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
//! Output never passes through it: the judge reads the pipes itself. A [`WarmProcess`] is a program
//! that stays in its sandbox for many runs.

mod access;
mod capture;
mod execution;
mod handle;
mod isolation;
mod launcher;
mod scratch;
pub mod signals;
mod spawn;
pub mod stdout;
mod tree;
mod warm;
mod warm_host;
mod watch;
mod wire;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod platform;
#[cfg(not(target_os = "linux"))]
#[path = "portable.rs"]
mod platform;

pub use access::Access;
pub use execution::{Breach, Channel, Execution, Launch, Status, Usage};
pub use handle::Sandbox;
pub use isolation::Isolation;
pub use spawn::{SYSTEM_PATH, allow_many_descriptors, most_stack};
pub use warm::{WarmProcess, WarmRun};
pub use warm_host::CPU_UNCERTAINTY;
