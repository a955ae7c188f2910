//! `judge grade` and `judge report`.

#[path = "../support/mod.rs"]
mod support;

mod archives;
mod assignments;
mod copies;
mod doubts;
mod downloads;
mod exports;
mod finding;
mod git;
mod kit;
mod merging;
mod pages;
mod regrading;
mod results;
mod rosters;

fn main() -> std::process::ExitCode {
    support::run_trials([
        finding::trials(),
        assignments::trials(),
        rosters::trials(),
        archives::trials(),
        downloads::trials(),
        doubts::trials(),
        pages::trials(),
        copies::trials(),
        exports::trials(),
        git::trials(),
        regrading::trials(),
        merging::trials(),
        results::trials(),
    ])
}
