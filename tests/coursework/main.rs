//! A course's problems: given files, unit tests, arguments and files, and what may not be used.

#[path = "../support/mod.rs"]
mod support;

mod commands;
mod forbid;
mod frameworks;
mod given;
mod invoked;
mod junit;
mod kit;
mod python;

fn main() -> std::process::ExitCode {
    support::run_trials([
        given::trials(),
        invoked::trials(),
        python::trials(),
        junit::trials(),
        frameworks::trials(),
        forbid::trials(),
        commands::trials(),
    ])
}
