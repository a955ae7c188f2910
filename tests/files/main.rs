//! The files that the judge reads and writes: however they were saved, however large, and whatever the disk does.

#[path = "../support/mod.rs"]
mod support;

mod limits;
mod saving;
mod schemas;
mod stored;
mod writing;

fn main() -> std::process::ExitCode {
    support::run_trials([limits::trials(), saving::trials(), schemas::trials(), stored::trials(), writing::trials()])
}
