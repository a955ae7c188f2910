//! Writing a problem of one's own: its programs, checkers and groups, Kattis packages, `new` and `verify`.

#[path = "../support/mod.rs"]
mod support;

mod checkers;
mod comparing;
mod groups;
mod interactive;
mod roles;

fn main() -> std::process::ExitCode {
    support::run_trials([
        roles::trials(),
        comparing::trials(),
        checkers::trials(),
        interactive::trials(),
        groups::trials(),
    ])
}
