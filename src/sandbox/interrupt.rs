//! Turns Ctrl-C and its kin into a flag, so that the judge unwinds and leaves nothing behind.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use crate::model::{Error, Result};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on a first signal sets the flag, and a second one exits at once.
pub fn watch() {
    // Under `nohup` a closed terminal must go on meaning nothing.
    let hang_up = Some(libc::SIGHUP).filter(|signal| !is_ignored(*signal));
    for signal in [libc::SIGINT, libc::SIGTERM].into_iter().chain(hang_up) {
        // Without a handler the signal still ends the judge, and the launchers still clean up.
        let _ = signal_hook::flag::register_conditional_shutdown(signal, 130, Arc::clone(&INTERRUPTED));
        let _ = signal_hook::flag::register(signal, Arc::clone(&INTERRUPTED));
    }
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: zero is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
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
