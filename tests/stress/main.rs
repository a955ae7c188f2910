//! Searching for failures, explaining them, and the page that shows them.

#[path = "../support/mod.rs"]
mod support;

mod against;
mod class;
mod explanations;
mod fixtures;
mod glance;
mod page;
mod programs;
mod search;

fn main() -> std::process::ExitCode {
    support::run_trials([
        search::trials(),
        programs::trials(),
        class::trials(),
        explanations::trials(),
        page::trials(),
        glance::trials(),
        against::trials(),
    ])
}
