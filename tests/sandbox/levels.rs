//! Choosing a level, and saying which is in force.

use std::os::unix::process::CommandExt;

use libtest_mimic::Trial;

use super::limits::{SETTINGS, site_for};
use super::machine::{ALL, BARE, Machine, RESTRICTED, ROOT, Site, USER, on_each};
use crate::support::{Finished, Folder, verdicts};

pub fn trials() -> Vec<Trial> {
    [
        on_each(&[BARE], "levels::auto_warns_once_and_require_refuses", &[], without_a_baseline),
        on_each(&[USER, RESTRICTED], "levels::under_another_supervisor", &["g++"], under_another_supervisor),
        on_each(&ALL, "levels::doctor", &["g++"], doctor),
        on_each(&[ROOT], "levels::doctor_with_the_usual_temp_folder", &["g++"], doctor_with_the_usual_temp_folder),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn without_a_baseline(machine: Machine) {
    let site = Site::new(machine, "", &[("one", "1", "1"), ("two", "2", "2")]);
    let run = |policy| Finished::of(&mut site.command(&["run", "--cmd", "cat", "--sandbox", policy]));
    let auto = run("auto").exits(0).says(&["sandbox none", "Landlock"]);
    assert_eq!(auto.stderr.matches("warning:").count(), 1);
    assert_eq!(run("off").exits(0).stderr, "");
    assert_eq!(run("require").exits(3).says(&["Landlock", "judge doctor"]).stdout, "");
}

/// A process can have only one seccomp supervisor, and WSL and LXD take the place.
fn under_another_supervisor(machine: Machine) {
    let site = site_for(machine, SETTINGS, &["nothing", "silent-network"]);
    let mut command = site.command(&["run", "limits.cpp", "--format", "json", "--sandbox", "require"]);
    // SAFETY: only system calls, on a one-instruction program that outlives them.
    unsafe {
        command.pre_exec(|| {
            let mut allow = libc::sock_filter { code: libc::BPF_RET as u16, jt: 0, jf: 0, k: libc::SECCOMP_RET_ALLOW };
            let program = libc::sock_fprog { len: 1, filter: &mut allow };
            let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER;
            let listener = libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program);
            if libc::fcntl(listener as i32, libc::F_SETFD, 0) < 0 {
                Err(std::io::Error::last_os_error())
            } else {
                Ok(())
            }
        })
    };
    let report = Finished::of(&mut command).json();
    assert_eq!((verdicts(&report).as_str(), report["sandbox"]["level"].as_str()), ("AC RE", Some(machine.level())));
}

fn doctor(machine: Machine) {
    let site = Site::new(machine, "", &[]);
    let finished = Finished::of(&mut site.command(&["doctor", "--lang", "cpp"])).exits(0);
    let finished = finished.says(&[&format!("at level {}", machine.level()), "ok       cpp", "ok       memory"]);
    // Unprotected, all six misdeeds get through, which shows that the trials can fail.
    assert_eq!(finished.stdout.matches("nothing stops").count(), if machine.has_landlock { 0 } else { 6 });
    assert_eq!(finished.stdout.contains("fix: "), !machine.has_namespaces);
    if machine.has_namespaces {
        let mut without_tools = site.command(&["doctor", "--lang", "java"]);
        Finished::of(without_tools.env("PATH", "")).exits(3).says(&["`javac`, which is not on PATH", "apt install"]);
    }
}

/// A site's files lie below `/tmp`, which keeps that name from being the scratch folder, as it is for most users.
fn doctor_with_the_usual_temp_folder(machine: Machine) {
    let folder = Folder::workspace("", "");
    let mut command = folder.command(&["doctor", "--lang", "cpp"]);
    machine.impose(command.env_remove("TMPDIR"));
    Finished::of(&mut command).exits(0).says(&["at level full", "ok       writing"]);
}
