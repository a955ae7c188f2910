//! Writing a problem of one's own: its programs, checkers and groups, Kattis packages, `new` and `verify`.

#[path = "../support/mod.rs"]
mod support;

mod bundled;
mod calls;
mod checkers;
mod comparing;
mod export;
mod groups;
mod interactive;
mod kattis;
mod new;
mod packages;
mod roles;
mod statement_page;
mod suites;
mod verify;

fn main() -> std::process::ExitCode {
    support::run_trials([
        roles::trials(),
        comparing::trials(),
        calls::trials(),
        checkers::trials(),
        interactive::trials(),
        groups::trials(),
        kattis::trials(),
        packages::trials(),
        export::trials(),
        statement_page::trials(),
        verify::trials(),
        suites::trials(),
        new::trials(),
        bundled::trials(),
    ])
}
