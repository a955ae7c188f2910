//! The formats that other services read, and the set-ups that `judge init` writes.

#[path = "../support/mod.rs"]
mod support;

mod assignments;
mod formats;
mod runner;
mod setups;
mod slurm;

fn main() -> std::process::ExitCode {
    support::run_trials([formats::trials(), setups::trials(), assignments::trials(), slurm::trials()])
}
