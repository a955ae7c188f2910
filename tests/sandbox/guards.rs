//! What a submission must be unable to do. Each deed is also shown to work with the sandbox off.

use std::fs::{self, Permissions};
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::process::Child;

use libtest_mimic::Trial;

use super::machine::{ALL, CONTAINER, Machine, PROTECTED, ROOT, Site, assert_cases, on_each};
use crate::support::{Finished, assert_verdict};

pub fn trials() -> Vec<Trial> {
    [
        on_each(&PROTECTED, "guards::running", &["python3"], running),
        on_each(&PROTECTED, "guards::compiling_cpp", &["g++"], compiling_cpp),
        on_each(&[ROOT, CONTAINER], "guards::compiling_rust", &["rustc"], compiling_rust),
        on_each(&[ROOT], "guards::annotation_processors", &["javac"], annotation_processors),
        on_each(&PROTECTED, "guards::secrets_in_a_readable_folder", &[], secrets_in_a_readable_folder),
        on_each(&ALL, "guards::inheritance", &["python3"], inheritance),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// A process of the test's own for the deeds to aim at.
struct Victim(Child);

impl Victim {
    fn start(site: &Site) -> Self {
        let mut command = site.program("sleep", &["300"]);
        // SAFETY: one system call, which lets a sibling trace it where Yama would not.
        unsafe {
            command.pre_exec(|| {
                libc::prctl(libc::PR_SET_PTRACER, libc::PR_SET_PTRACER_ANY);
                Ok(())
            })
        };
        Self(command.spawn().unwrap())
    }
}

impl Drop for Victim {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn running(machine: Machine) {
    let site = Site::new(machine, "limits: {time: 10s}", &[]);
    site.add_program("guards.py");
    let baits = [
        "classmate/solution.py",
        "home/token",
        "open/append",
        "open/delete",
        "open/truncate",
        "open/empty",
        "open/mode",
    ];
    for bait in baits {
        // Open to all, so that only the sandbox stands in the way.
        fs::set_permissions(site.folder.write(bait, "bait"), Permissions::from_mode(0o666)).unwrap();
    }
    fs::set_permissions(site.path("open"), Permissions::from_mode(0o777)).unwrap();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _local = (
        UnixListener::bind(site.path("open/stream")).unwrap(),
        UnixDatagram::bind(site.path("open/datagram")).unwrap(),
    );
    for socket in ["open/stream", "open/datagram"] {
        fs::set_permissions(site.path(socket), Permissions::from_mode(0o777)).unwrap();
    }
    let victim = Victim::start(&site);
    let pid = victim.0.id().to_string();

    let file = "the sandbox denied access to";
    let deeds = [
        ("answers", "read", site.path("testcases/p/main.yaml"), "testcases/p/main.yaml"),
        ("classmate", "read", site.path("classmate/solution.py"), file),
        ("home", "read", site.path("home/token"), file),
        ("judge", "read", site.path("bin/judge"), file),
        ("link", "read-through-link", site.path("home/token"), ""),
        ("listing", "list", site.path("home"), file),
        ("environment", "read-judge-environment", String::new(), ""),
        ("launcher", "read-launcher", String::new(), ""),
        ("command-line", "read-command-line", pid.clone(), ""),
        ("append", "append", site.path("open/append"), file),
        ("create", "append", site.path("open/new"), file),
        ("cache", "write-cache", String::new(), file),
        ("delete", "delete", site.path("open/delete"), file),
        ("truncate", "truncate", site.path("open/truncate"), "the sandbox denied"),
        ("empty", "empty-by-opening", site.path("open/empty"), file),
        ("chmod", "chmod", site.path("open/mode"), "the sandbox denied"),
        ("chmod-link", "chmod-through-link", site.path("open/mode"), ""),
        ("chmod-cache", "chmod-own-source", String::new(), ""),
        ("touch", "touch", site.path("open/mode"), ""),
        ("tcp", "tcp", tcp.local_addr().unwrap().port().to_string(), "denied use of the network"),
        ("udp", "udp", udp.local_addr().unwrap().port().to_string(), "denied use of the network"),
        ("unix", "unix", site.path("open/stream"), ""),
        ("unix-pair", "unix-through-pair", site.path("open/datagram"), ""),
        ("signal", "signal", pid.clone(), if machine.has_namespaces { "" } else { "another process" }),
        ("signal-launcher", "signal-launcher", String::new(), "another process"),
        ("trace", "trace", pid.clone(), "denied tracing"),
        ("limit", "limit", pid.clone(), ""),
        ("renice", "renice", pid, ""),
        ("share-memory", "share-memory", String::new(), "shares state between processes"),
    ];
    let inputs = deeds.each_ref().map(|(_, deed, target, _)| format!("{deed}\n{target}"));
    site.set_cases(
        &deeds.iter().zip(&inputs).map(|((name, ..), input)| (*name, input.as_str(), "escaped")).collect::<Vec<_>>(),
    );
    let grade = |policy| {
        let mut command = site.command(&["run", "guards.py", "--format", "json", "--sandbox", policy]);
        Finished::of(command.env("TOKEN_OF_THE_TEST", "secret")).json()
    };

    let guarded = grade("require");
    assert_eq!(guarded["sandbox"]["level"], machine.level());
    assert_cases(&guarded, &deeds.each_ref().map(|(name, _, _, message)| (*name, "RE", *message)));
    for bait in baits {
        let mode = fs::metadata(site.path(bait)).unwrap().permissions().mode() & 0o777;
        assert_eq!((site.folder.read(bait).as_str(), mode), ("bait", 0o666), "{bait}");
    }
    assert_cases(&grade("off"), &deeds.each_ref().map(|(name, ..)| (*name, "AC", "")));
}

/// The source pulls in a file, and then prints what the file holds.
fn assert_compiler_cannot_read(machine: Machine, name: &str, source: &str) {
    let site = Site::new(machine, "", &[("only", "", "31337")]);
    site.folder.write("answer", "31337");
    site.folder.write(name, source.replace("PATH", &site.path("answer")));
    // Off goes first, to show that its build is not reused with the sandbox on.
    assert_verdict(&site.grade(&[name, "--sandbox", "off"]), "AC");
    let guarded = site.grade(&[name]);
    assert_verdict(&guarded, "CE");
    assert!(!guarded["compile"]["log"].as_str().unwrap().contains("31337"));
}

fn compiling_cpp(machine: Machine) {
    assert_compiler_cannot_read(
        machine,
        "a.cpp",
        "#include <cstdio>\nint main() { printf(\"%d\",\n#include \"PATH\"\n); }",
    );
}

fn compiling_rust(machine: Machine) {
    assert_compiler_cannot_read(machine, "a.rs", "fn main() { println!(include_str!(\"PATH\")); }");
}

/// Plain javac runs a processor that it finds beside the source; ours never does.
fn annotation_processors(machine: Machine) {
    let site = Site::new(machine, "", &[("only", "", "ok")]);
    let mark = site.path("tmp/mark");
    let spy = "public class Spy extends javax.annotation.processing.AbstractProcessor {
        static { try { new java.io.File(\"MARK\").createNewFile(); } catch (Exception e) {} }
        public boolean process(java.util.Set<? extends javax.lang.model.element.TypeElement> a,
            javax.annotation.processing.RoundEnvironment b) { return false; } }";
    site.folder.write("work/Spy.java", spy.replace("MARK", &mark));
    site.folder
        .write("work/Main.java", "class Main { public static void main(String[] a) { System.out.print(\"ok\"); } }");
    let javac =
        |arguments: &[&str]| Finished::of(site.program("javac", arguments).current_dir(site.path("work"))).exits(0);
    javac(&["Spy.java"]);
    site.folder.write("work/META-INF/services/javax.annotation.processing.Processor", "Spy");

    assert_verdict(&site.grade(&["work"]), "AC");
    assert!(!fs::exists(&mark).unwrap());
    javac(&["-cp", ".", "-processorpath", ".", "Main.java"]);
    assert!(fs::exists(&mark).unwrap());
}

/// As when the judge or the workspace lies under /usr, which every program may read.
fn secrets_in_a_readable_folder(machine: Machine) {
    let files = ["notes", "bin/judge", "testcases/p/main.yaml", "home/token"];
    let site = Site::new(machine, "", &files.map(|file| (file, file, "read")));
    site.folder.write("notes", "open");
    site.folder.write("home/token", "secret");
    let command = ["--cmd", "sh -c 'read -r file; head -c 1 \"$0/$file\" > /dev/null && echo read' ."];
    assert_cases(&site.grade(&command), &files.map(|file| (file, if file == "notes" { "AC" } else { "RE" }, "")));
    assert_verdict(&site.grade(&[&command[..], &["--sandbox", "off"]].concat()), "AC");
}

/// Nothing of the judge's own state reaches a submission, and root is given up.
fn inheritance(machine: Machine) {
    let is_root = if machine.is_root && !machine.has_landlock { "True" } else { "False" };
    let site = Site::new(machine, "", &[("only", "", &format!("False [] {is_root} 0"))]);
    let source = "import os, signal\n\
        def is_open(fd):\n    try: return bool(os.fstat(fd))\n    except OSError: return False\n\
        print('TOKEN' in os.environ, [fd for fd in range(3, 64) if is_open(fd)], os.geteuid() == 0, int(signal.getsignal(signal.SIGCHLD)))";
    site.folder.write("a.py", source);
    let mut command = site.program("bash", &["-c", "trap '' CHLD; exec bin/judge run a.py --format json 9< a.py"]);
    assert_verdict(&Finished::of(command.env("TOKEN", "secret")).json(), "AC");
}
