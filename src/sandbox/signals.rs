//! What the `judge` command does about signals. An engine in another program leaves them alone.

use std::sync::Arc;

use crate::model::Cancel;

/// From now on Ctrl-C and its kin cancel, so that the judge unwinds and leaves nothing. A second one exits at once.
pub fn cancel_on_interrupt(cancel: &Cancel) {
    // Under `nohup` a closed terminal must go on meaning nothing.
    let hang_up = Some(libc::SIGHUP).filter(|signal| !is_ignored(*signal));
    for signal in [libc::SIGINT, libc::SIGTERM].into_iter().chain(hang_up) {
        // Without a handler the signal still ends the judge, and the launchers still clean up.
        let _ = signal_hook::flag::register_conditional_shutdown(signal, 130, Arc::clone(&cancel.flag));
        let _ = signal_hook::flag::register(signal, Arc::clone(&cancel.flag));
    }
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: zero is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
    }
}

/// With SIGCHLD inherited as ignored, children would vanish before they could be waited for.
pub fn keep_children_waitable() {
    // SAFETY: restoring a default disposition installs no handler and touches no memory.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}
