//! The formats that other services read, and the set-ups that `judge init` writes.

#[path = "../support/mod.rs"]
mod support;

mod course;
mod formats;

fn main() -> std::process::ExitCode {
    support::run_trials([formats::trials()])
}
