//! The job array, on a Slurm of one node that lives in a temporary folder and listens on loopback.
//! It is not in the quick suite: `.ci/slurm` runs it.

use std::fs::{self, File, Permissions};
use std::net::{TcpListener, ToSocketAddrs};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::formats::json_in;
use crate::support::course::{assert_class_is_graded, enrol, workspace};
use crate::support::{Finished, Folder, JUDGE, trials};

const PATIENCE: Duration = Duration::from_secs(300);

pub fn trials() -> Vec<libtest_mimic::Trial> {
    let trials =
        trials![a_job_array_grades_the_class: "slurmctld" "slurmd" "sbatch" "munged" "mungekey" "ss" "python3"];
    trials.into_iter().map(|trial| trial.with_ignored_flag(true)).collect()
}

struct Cluster {
    folder: Folder,
    daemons: Vec<Child>,
}

fn output_of(command: &mut Command) -> String {
    Finished::of(command).exits(0).stdout.trim().to_owned()
}

/// Debian's plugins without those that would change this machine's cgroups. slurmd will not start
/// without a base plugin, and that of version 1 does nothing until one of the others calls it.
fn link_plugins(into: &Path) {
    fs::create_dir(into).unwrap();
    let plugins = format!("/usr/lib/{}-linux-gnu/slurm-wlm", std::env::consts::ARCH);
    for plugin in fs::read_dir(plugins).unwrap().map(Result::unwrap) {
        if plugin.file_name() == "cgroup_v1.so" || !plugin.file_name().to_string_lossy().contains("cgroup") {
            symlink(plugin.path(), into.join(plugin.file_name())).unwrap();
        }
    }
}

fn configuration(root: &Path) -> String {
    let (host, user) = (output_of(Command::new("uname").arg("-n")), output_of(Command::new("id").arg("-un")));
    // Slurm can bind only to every address, or to that of the host's name.
    let addresses: Vec<_> = (host.as_str(), 0).to_socket_addrs().unwrap().collect();
    assert!(addresses.iter().all(|address| address.ip().is_loopback()), "{host} must resolve to loopback alone");
    let address = addresses.iter().find(|address| address.is_ipv4()).unwrap().ip();
    let [controller, node] =
        [(); 2].map(|()| TcpListener::bind((address, 0)).unwrap()).map(|it| it.local_addr().unwrap().port());
    let (root, host) = (root.display(), host.split('.').next().unwrap());
    format!(
        "ClusterName=test
SlurmctldHost={host}({address})
SlurmctldPort={controller}
SlurmdPort={node}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={root}/munge.socket
PluginDir={root}/plugins
StateSaveLocation={root}/state
SlurmdSpoolDir={root}/spool
SlurmctldPidFile={root}/slurmctld.pid
SlurmdPidFile={root}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
MailProg=/bin/true
MessageTimeout=60
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName={host} NodeAddr={address} CPUs=4 RealMemory=16384
PartitionName=all Nodes={host} Default=YES State=UP
"
    )
}

impl Cluster {
    fn start() -> Self {
        let mut cluster = Self { folder: Folder::new(), daemons: Vec::new() };
        let root = cluster.folder.root().to_owned();
        let flag = |name: &str, file: &str| format!("--{name}={}", root.join(file).display());
        // munged insists that everyone can reach its socket.
        fs::set_permissions(&root, Permissions::from_mode(0o755)).unwrap();
        link_plugins(&root.join("plugins"));
        cluster.folder.write("slurm.conf", configuration(&root));
        let cgroups = format!("CgroupPlugin=cgroup/v1\nCgroupMountpoint={}/no-cgroups\n", root.display());
        cluster.folder.write("cgroup.conf", cgroups);
        fs::create_dir(root.join("spool")).unwrap();
        output_of(Command::new("mungekey").args(["--create", &flag("keyfile", "munge.key")]));

        let files =
            [("socket", "munge.socket"), ("key-file", "munge.key"), ("pid-file", "munge.pid"), ("seed-file", "seed")];
        let files = files.map(|(name, file)| flag(name, file));
        cluster.spawn("munged", &[&["--foreground"], &files.each_ref().map(String::as_str)[..]].concat());
        cluster.wait_until(|_| root.join("munge.socket").exists());
        cluster.spawn("slurmctld", &["-D"]);
        cluster.spawn("slurmd", &["-D"]);
        cluster.wait_until(|it| Finished::of(it.command("sinfo").args(["-h", "-o", "%t"])).stdout.trim() == "idle");
        cluster
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("SLURM_CONF", self.folder.path("slurm.conf")).current_dir(self.folder.root());
        command
    }

    fn spawn(&mut self, daemon: &str, arguments: &[&str]) {
        let log = File::options().create(true).append(true).open(self.folder.path("log")).unwrap();
        let child = self.command(daemon).args(arguments).stdout(log.try_clone().unwrap()).stderr(log).spawn();
        self.daemons.push(child.unwrap());
    }

    fn wait_until(&mut self, is_ready: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_ready(self) {
            let all_live = self.daemons.iter_mut().all(|daemon| daemon.try_wait().unwrap().is_none());
            assert!(all_live && start.elapsed() < PATIENCE, "{}", self.folder.read("log"));
            std::thread::sleep(Duration::from_millis(250));
        }
    }

    fn wait_for_jobs(&mut self) {
        self.wait_until(|cluster| output_of(cluster.command("squeue").arg("-h")).is_empty());
    }

    fn listening_addresses(&self) -> Vec<String> {
        let sockets = output_of(Command::new("ss").arg("-Hltnp"));
        let is_ours = |line: &&str| self.daemons.iter().any(|daemon| line.contains(&format!("pid={},", daemon.id())));
        sockets.lines().filter(is_ours).map(|line| line.split_whitespace().nth(3).unwrap().to_owned()).collect()
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        if self.daemons.len() == 3 && std::thread::panicking() {
            let _ = self.command("scancel").arg("--partition=all").output();
        }
        for daemon in self.daemons.iter_mut().rev() {
            if let Ok(None) = daemon.try_wait() {
                let _ = kill_process(Pid::from_child(daemon), Signal::TERM);
                let _ = daemon.wait();
            }
        }
    }
}

fn a_job_array_grades_the_class() {
    let staff = workspace("");
    enrol(&staff);
    staff.judge(&["init", "slurm", "--judge-binary", JUDGE, "--shards", "3", "--out", "the array"]).exits(0);
    let mut cluster = Cluster::start();
    let addresses = cluster.listening_addresses();
    assert!(addresses.len() == 2 && addresses.iter().all(|address| address.starts_with("127.")), "{addresses:?}");

    let submit = |cluster: &Cluster, options: &[&str]| {
        output_of(cluster.command("bash").arg(staff.path("the array/submit.sh")).args(options))
    };
    submit(&cluster, &[]);
    cluster.wait_for_jobs();
    let jobs = output_of(cluster.command("squeue").args(["-h", "--array", "--states=all", "-o", "%j %T"]));
    let logs = output_of(Command::new("sh").args(["-c", "tail logs/*"]).current_dir(staff.path("the array/results")));
    assert_eq!(jobs.matches("COMPLETED").count(), 4, "{jobs}\n{logs}");
    assert_class_is_graded(&json_in(&staff, "the array/results/all/class.json"));

    // A part that never runs is missed, though the run before left its results.
    let said = submit(&cluster, &["--hold"]);
    let ids: Vec<_> = said.split(' ').filter(|word| word.parse::<u32>().is_ok()).collect();
    let (array, merge) = (ids[0], ids[2]);
    output_of(cluster.command("scancel").arg(format!("{array}_2")));
    output_of(cluster.command("scontrol").args(["release", &format!("{array}_1,{array}_3,{merge}")]));
    cluster.wait_for_jobs();
    assert_eq!(output_of(cluster.command("squeue").args(["-h", "--states=all", "-j", merge, "-o", "%T"])), "FAILED");
    assert!(staff.read("the array/results/logs/merge.log").contains("missing shard: 2/3"));

    submit(&cluster, &[]);
    cluster.wait_for_jobs();
    let logs: String = (1..=3).map(|part| staff.read(&format!("the array/results/logs/shard-{part}.log"))).collect();
    let kept = logs.lines().filter(|line| line.contains("unchanged")).filter_map(|line| line.split(' ').nth(1));
    assert_eq!(kept.map(|count| count.parse::<u32>().unwrap()).sum::<u32>(), 2, "it resumes:\n{logs}");
}
