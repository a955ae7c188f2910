//! The processes below the launcher, as `/proc` shows them. Without `/proc` the tree looks empty.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::sync::LazyLock;
use std::time::Duration;

pub struct Process {
    pub pid: i32,
    pub group: i32,
    pub threads: Vec<i32>,
    /// Its own, and that of the children it has waited for.
    cpu_ticks: u64,
    resident_pages: u64,
}

pub struct Tree {
    pub processes: Vec<Process>,
}

fn numbered_entries(folder: &str) -> Vec<i32> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

/// The fields of a `stat` file, numbered as in proc(5).
struct Stat(Vec<u64>);

impl Stat {
    fn read(folder: &str) -> Option<Self> {
        // The process chooses its own name, which may hold brackets and bytes of any kind.
        let bytes = fs::read(format!("{folder}/stat")).ok()?;
        let fields = str::from_utf8(bytes.rsplit(|byte| *byte == b')').next()?).ok()?;
        Some(Self(fields.split_whitespace().map(|field| field.parse().unwrap_or(0)).collect()))
    }

    fn field(&self, number: usize) -> u64 {
        self.0.get(number - 3).copied().unwrap_or(0)
    }
}

fn children(pid: i32, threads: &[i32]) -> Vec<i32> {
    static KERNEL_LISTS_THEM: LazyLock<bool> = LazyLock::new(|| fs::metadata("/proc/thread-self/children").is_ok());
    if !*KERNEL_LISTS_THEM {
        let is_child = |other: &i32| Stat::read(&format!("/proc/{other}")).is_some_and(|s| s.field(4) == pid as u64);
        return numbered_entries("/proc").into_iter().filter(is_child).collect();
    }
    let lists =
        threads.iter().filter_map(|thread| fs::read_to_string(format!("/proc/{pid}/task/{thread}/children")).ok());
    lists.flat_map(|list| list.split_whitespace().filter_map(|pid| pid.parse().ok()).collect::<Vec<_>>()).collect()
}

pub fn our_children() -> Vec<i32> {
    let us = std::process::id() as i32;
    children(us, &[us])
}

/// How long the thread that has this folder in `/proc` has been ready to run while others had the processors.
pub fn time_starved(folder: &str) -> Duration {
    let waited = || fs::read_to_string(format!("{folder}/schedstat")).ok()?.split(' ').nth(1)?.parse().ok();
    Duration::from_nanos(waited().unwrap_or(0))
}

fn bytes_of(field: &str, file: &str) -> Option<u64> {
    let text = String::from_utf8_lossy(&fs::read(file).ok()?).into_owned();
    let kib: u64 = text.lines().find_map(|line| line.strip_prefix(field))?.split_whitespace().next()?.parse().ok()?;
    Some(kib << 10)
}

/// The most that a living process has ever had resident.
pub fn peak_memory(pid: i32) -> u64 {
    bytes_of("VmHWM:", &format!("/proc/{pid}/status")).unwrap_or(0)
}

impl Process {
    fn read(pid: i32) -> Option<Self> {
        let stat = Stat::read(&format!("/proc/{pid}"))?;
        let threads = if stat.field(20) > 1 { numbered_entries(&format!("/proc/{pid}/task")) } else { vec![pid] };
        // Once the first thread has exited, only the others still show the memory.
        let from_threads =
            || threads.iter().filter_map(|t| Stat::read(&format!("/proc/{pid}/task/{t}"))).map(|s| s.field(24)).max();
        let resident_pages = Some(stat.field(24)).filter(|pages| *pages > 0).or_else(from_threads).unwrap_or(0);
        let cpu_ticks = (14..=17).map(|number| stat.field(number)).sum();
        Some(Self { pid, group: stat.field(5) as i32, threads, cpu_ticks, resident_pages })
    }

    fn resident(&self) -> u64 {
        self.resident_pages * rustix::param::page_size() as u64
    }

    /// Resident memory with each shared page divided among those who share it.
    fn proportional(&self) -> Option<u64> {
        bytes_of("Pss:", &format!("/proc/{}/smaps_rollup", self.pid))
    }
}

impl Tree {
    /// Parents are read before their children, so a child waited for meanwhile is never counted twice.
    pub fn below_us(except: Option<i32>) -> Self {
        let mut waiting = our_children();
        waiting.retain(|child| Some(*child) != except);
        let mut processes = Vec::new();
        while let Some(pid) = waiting.pop() {
            if let Some(process) = Process::read(pid) {
                waiting.extend(children(pid, &process.threads));
                processes.push(process);
            }
        }
        Self { processes }
    }

    pub fn tasks(&self) -> usize {
        self.processes.iter().map(|process| process.threads.len()).sum()
    }

    pub fn cpu(&self) -> Duration {
        let ticks: u64 = self.processes.iter().map(|process| process.cpu_ticks).sum();
        Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
    }

    pub fn memory(&self) -> u64 {
        match &self.processes[..] {
            [only] => only.resident(),
            several => several.iter().map(|process| process.proportional().unwrap_or(process.resident())).sum(),
        }
    }

    /// The longest [`time_starved`] of any one thread.
    pub fn time_starved(&self) -> Duration {
        let waited = |pid: i32, thread: &i32| time_starved(&format!("/proc/{pid}/task/{thread}"));
        let waits = self.processes.iter().flat_map(|p| p.threads.iter().map(move |thread| waited(p.pid, thread)));
        waits.max().unwrap_or_default()
    }

    /// The size of files on `device` that are deleted but still open, which no folder shows.
    pub fn deleted_file_bytes(&self, device: u64) -> u64 {
        let open = self.processes.iter().filter_map(|process| fs::read_dir(format!("/proc/{}/fd", process.pid)).ok());
        let files = open.flatten().flatten().filter_map(|entry| fs::metadata(entry.path()).ok());
        let deleted = files.filter(|file| file.is_file() && file.nlink() == 0 && file.dev() == device);
        deleted.map(|file| (file.ino(), file.len())).collect::<std::collections::HashMap<_, _>>().values().sum()
    }
}
