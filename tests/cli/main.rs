//! The commands, as a user meets them.

#[path = "../support/mod.rs"]
mod support;

mod bad_input;
mod finding;
mod generating;
mod reports;
mod running;

fn main() -> std::process::ExitCode {
    support::run_trials([
        bad_input::trials(),
        finding::trials(),
        generating::trials(),
        reports::trials(),
        running::trials(),
    ])
}
