//! Turns Ctrl-C and its kin into a flag, so that the judge unwinds and leaves nothing behind.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use crate::model::{Error, Result};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on a first signal sets the flag, and a second one exits at once.
pub fn watch() {
    for signal in [libc::SIGINT, libc::SIGTERM] {
        // Without a handler the signal still ends the judge, and the launchers still clean up.
        let _ = signal_hook::flag::register_conditional_shutdown(signal, 130, Arc::clone(&INTERRUPTED));
        let _ = signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED));
    }
}

pub fn check() -> Result<()> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Error::interrupted()) } else { Ok(()) }
}

/// With SIGCHLD inherited as ignored, children would vanish before they could be waited for.
pub fn keep_children_waitable() {
    // SAFETY: restoring a default disposition installs no handler and touches no memory.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}
