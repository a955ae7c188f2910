//! What the README, the docs and `--help` say is so.

#[path = "../support/mod.rs"]
mod support;

mod circles;
mod help;
mod imports;
mod pages;
mod props;

fn main() -> std::process::ExitCode {
    support::run_trials([circles::trials(), help::trials(), imports::trials(), pages::trials()])
}
