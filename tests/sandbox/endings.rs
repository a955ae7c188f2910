//! However the judge ends, nothing that it started lives on.

use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::{Duration, Instant};

use libtest_mimic::Trial;
use rustix::process::{Pid, Signal, kill_process_group};

use super::limits::site_for;
use super::machine::{ALL, Machine, on_each};

pub fn trials() -> Vec<Trial> {
    on_each(&ALL, "endings::nothing_outlives_the_judge", &["g++"], nothing_outlives_the_judge)
}

/// The deadline only keeps a failure from hanging; it is well short of the programs' own minute.
fn wait_until(what: &str, seconds: u64, is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(seconds), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn nothing_outlives_the_judge(machine: Machine) {
    let site = site_for(machine, "limits: {time: 100s}", &["daemon-and-wait"; 2]);
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL] {
        let mut command = site.command(&["run", "limits.cpp", "-j", "2", "-o", "report.json"]);
        // Under `nohup`, or as a shell's background job, the judge would inherit some of these as ignored.
        let restore = || {
            // SAFETY: a default disposition installs no handler.
            [libc::SIGINT, libc::SIGTERM, libc::SIGHUP]
                .iter()
                .for_each(|it| _ = unsafe { libc::signal(*it, libc::SIG_DFL) });
            Ok(())
        };
        // SAFETY: the closure only makes system calls.
        unsafe { command.pre_exec(restore) };
        // A group of its own, signalled whole, as a terminal or a CI runner does it.
        let mut judge = command.process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let programs = || site.processes().iter().filter(|line| line.trim_end().ends_with("out/program")).count();
        wait_until("both programs have a daemon", 120, || programs() >= 4);
        kill_process_group(Pid::from_child(&judge), signal).unwrap();
        let status = judge.wait().unwrap();

        if signal == Signal::KILL {
            wait_until("all is cleaned up", 30, || site.processes().is_empty() && site.temp_files().is_empty());
        } else {
            assert_eq!((status.code(), site.processes(), site.temp_files()), (Some(130), vec![], vec![]));
        }
        let names: Vec<_> = site.folder.root().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
        assert!(
            !names.iter().any(|name| name == "report.json" || name.to_string_lossy().starts_with('.')),
            "{names:?}"
        );
    }
}
