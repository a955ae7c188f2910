//! The sandbox's promises and limits, as root and as an ordinary user, with and without namespaces.
//!
//! Every program here is bounded, and aims only at files, processes and listeners that its test made.

#[path = "../support/mod.rs"]
mod support;

#[cfg(target_os = "linux")]
#[path = "."]
mod linux {
    pub mod differential;
    pub mod endings;
    pub mod guards;
    pub mod hardships;
    pub mod levels;
    pub mod limits;
    pub mod machine;
    pub mod runtimes;
    pub mod soak;
}

#[cfg(target_os = "linux")]
fn main() -> std::process::ExitCode {
    use linux::{differential, endings, guards, hardships, levels, limits, runtimes, soak};
    support::run_trials([
        guards::trials(),
        limits::trials(),
        runtimes::trials(),
        endings::trials(),
        levels::trials(),
        differential::trials(),
        hardships::trials(),
        soak::trials(),
    ])
}

#[cfg(not(target_os = "linux"))]
fn main() -> std::process::ExitCode {
    support::run_trials([vec![
        libtest_mimic::Trial::test("needs_linux", || Err("needs Linux".into())).with_ignored_flag(true),
    ]])
}
