//! The commands, as a user meets them.

#[path = "../support/mod.rs"]
mod support;

mod known_submissions;

fn main() -> std::process::ExitCode {
    support::run_trials([known_submissions::trials()])
}
