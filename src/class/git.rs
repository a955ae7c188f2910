//! Takes one commit's files out of a student's repository.
//!
//! Objects are fetched into a new bare repository and written out by us. Nothing is checked out, so
//! no hook, filter, attribute, submodule or link of the student's takes effect.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use wait_timeout::ChildExt;
use walkdir::WalkDir;

use super::credentials::scrub;
use super::deadline::Deadline;
use super::ungraded::Ungraded;
use super::unpack::{MOST_BYTES, Unpacker, enclosed, is_wanted, too_large};
use super::watchdog::Watchdog;
use crate::model::text::{cut, from_bytes};
use crate::model::{Cancel, IoContext, TimeSpan};

const TIP: &str = "refs/heads/graded";
const MOST_LISTING_BYTES: u64 = 16 << 20;
/// Set when the judge is itself run by a hook. They would point git at another repository.
const INHERITED: [&str; 7] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_NAMESPACE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_QUARANTINE_PATH",
];
const ENVIRONMENT: [(&str, &str); 8] = [
    ("GIT_TERMINAL_PROMPT", "0"),
    ("GIT_ASKPASS", ""),
    ("SSH_ASKPASS_REQUIRE", "never"),
    ("GCM_INTERACTIVE", "never"),
    ("GIT_ALLOW_PROTOCOL", "file:git:http:https:ssh"),
    ("GIT_NO_LAZY_FETCH", "1"),
    ("GIT_NO_REPLACE_OBJECTS", "1"),
    ("LC_ALL", "C"),
];

pub struct Git {
    /// For all that git does for one student.
    timeout: Duration,
    cancel: Cancel,
    ssh: OnceLock<String>,
}

fn is_git_folder(path: &Path) -> bool {
    path.join("HEAD").is_file() && path.join("objects").is_dir() && path.join("refs").is_dir()
}

/// The git folder of a bare repository, or of a working copy.
pub fn repository_in(path: &Path) -> Option<PathBuf> {
    let is_bare = is_git_folder(path);
    Some(path.join(".git")).filter(|inner| inner.symlink_metadata().is_ok()).or(is_bare.then(|| path.to_owned()))
}

/// A git folder that a student handed in could point at another repository, such as a classmate's.
pub fn check_self_contained(folder: &Path) -> Result<(), Ungraded> {
    let entries = WalkDir::new(folder).follow_root_links(false).into_iter();
    let mut entries = entries.filter_entry(|entry| entry.depth() != 1 || entry.file_name() != "hooks").flatten();
    let has_link = entries.any(|entry| !entry.file_type().is_dir() && !entry.file_type().is_file());
    let borrows = ["commondir", "objects/info/alternates", ".git"].iter().any(|name| folder.join(name).exists());
    // Git passes over a folder that is not a repository, and tries other names.
    match has_link || borrows || !is_git_folder(folder) {
        true => Err(Ungraded::error("its git folder is incomplete or points outside itself, so it is not read")),
        false => Ok(()),
    }
}

impl Git {
    pub fn new(timeout: Duration, cancel: &Cancel) -> Self {
        Self { timeout, cancel: cancel.clone(), ssh: OnceLock::new() }
    }

    /// Writes the files into `folder`, and gives the commit. `scratch` is an empty folder.
    pub(super) fn export(
        &self,
        url: &str,
        before: Option<Deadline>,
        scratch: &Path,
        folder: &Path,
    ) -> Result<String, Ungraded> {
        let mut download = Download { git: self, url, scratch, started: Instant::now(), ssh: None };
        download.text(&["init", "--quiet", "--bare", "--template="])?;
        if std::env::var_os("GIT_SSH").is_none() {
            download.ssh = Some(self.ssh.get_or_init(|| {
                let chosen =
                    std::env::var("GIT_SSH_COMMAND").ok().or(download.text(&["config", "core.sshCommand"]).ok());
                format!("{} -o BatchMode=yes", chosen.as_deref().map_or("ssh", str::trim))
            }));
        }
        let commit = download.fetch(before)?;
        download.write_files(&commit, folder)?;
        Ok(commit)
    }
}

struct Download<'a> {
    git: &'a Git,
    url: &'a str,
    scratch: &'a Path,
    started: Instant,
    ssh: Option<&'a String>,
}

impl Download<'_> {
    fn fetch(&self, before: Option<Deadline>) -> Result<String, Ungraded> {
        let listed = self.text(&["ls-remote", "--", self.url, "HEAD", "refs/heads/*"])?;
        let names = listed.lines().filter_map(|line| Some(line.split_once('\t')?.1));
        let names: Vec<_> = names.filter(|name| *name == "HEAD" || name.starts_with("refs/heads/")).collect();
        let branch = match names[..] {
            _ if names.contains(&"HEAD") => "HEAD",
            [] => return Err(Ungraded::missing("the repository has no commits")),
            [only] => only,
            _ => return Err(Ungraded::ambiguous(format!("it has no default branch among {}", names.join(", ")))),
        };
        let refspec = format!("+{branch}:{TIP}");
        let fetch = |depth: &[&str]| {
            let flags =
                ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc", "--update-shallow"];
            self.text(&[&flags, depth, &["--", self.url, &refspec]].concat())
        };
        let Some(Deadline(deadline)) = before else {
            // Not every server can give a shallow copy.
            fetch(&["--depth=1"]).or_else(|_| fetch(&[]))?;
            return Ok(self.text(&["rev-list", "-1", TIP])?.trim().to_owned());
        };
        fetch(&[])?;
        let age = format!("--min-age={}", deadline.as_second());
        match self.text(&["rev-list", "-1", "--first-parent", &age, TIP])?.trim() {
            "" if self.scratch.join("git/shallow").exists() => {
                Err(Ungraded::error(format!("it is a shallow copy, whose history does not reach {deadline}")))
            }
            "" => Err(Ungraded::missing(format!("there is no commit before {deadline}"))),
            commit => Ok(commit.to_owned()),
        }
    }

    fn write_files(&self, commit: &str, folder: &Path) -> Result<(), Ungraded> {
        let listing = self.text(&["ls-tree", "-r", "-l", "-z", commit])?;
        let file = |entry| {
            let (about, name) = str::split_once(entry, '\t')?;
            let [mode, "blob", object, size] = about.split_whitespace().collect::<Vec<_>>()[..] else { return None };
            let path = enclosed(name).filter(|path| mode.starts_with("100") && is_wanted(path))?;
            Some((object, size.parse::<u64>().ok()?, path))
        };
        let files: Vec<_> = listing.split('\0').filter_map(file).collect();
        if files.iter().fold(0, |total: u64, (_, size, _)| total.saturating_add(*size)) > MOST_BYTES.0 {
            return Err(too_large());
        }
        let objects: String = files.iter().map(|(object, ..)| format!("{object}\n")).collect();
        let mut blobs = BufReader::new(self.run(&["cat-file", "--batch"], &objects, u64::MAX)?);
        let mut unpacker = Unpacker::new(folder)?;
        for (object, size, path) in files {
            let mut heading = String::new();
            blobs.read_line(&mut heading).writing(self.scratch)?;
            if heading != format!("{object} blob {size}\n") {
                return Err(Ungraded::error(format!("git could not read {}", path.display())));
            }
            unpacker.add(&path, blobs.by_ref().take(size))?;
            blobs.skip_until(b'\n').writing(self.scratch)?;
        }
        Ok(())
    }

    fn text(&self, arguments: &[&str]) -> Result<String, Ungraded> {
        let mut bytes = Vec::new();
        self.run(arguments, "", MOST_LISTING_BYTES)?.read_to_end(&mut bytes).writing(self.scratch)?;
        Ok(from_bytes(&bytes))
    }

    /// Its output goes to files, so that nothing it leaves running can hold us up.
    fn run(&self, arguments: &[&str], input: &str, most_output: u64) -> Result<File, Ungraded> {
        let attempt = || -> io::Result<Result<File, String>> {
            let [stdin, stdout, stderr] = [(); 3].map(|()| tempfile::tempfile_in(self.scratch));
            let (mut stdin, mut stdout, mut stderr) = (stdin?, stdout?, stderr?);
            stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind())?;
            let mut command = Command::new("git");
            command.args(["--git-dir=git", "-c", "core.hooksPath=/dev/null"]).args(arguments);
            INHERITED.iter().fold(&mut command, Command::env_remove).envs(ENVIRONMENT);
            command.envs(self.ssh.map(|ssh| ("GIT_SSH_COMMAND", ssh))).current_dir(self.scratch);
            command.stdin(Stdio::from(stdin)).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
            let watchdog = Watchdog::start()?;
            let mut child = watchdog.spawn(&mut command)?;
            let status = loop {
                if let Some(status) = child.wait_timeout(Duration::from_millis(50))? {
                    break Some(status);
                }
                let is_late = self.started.elapsed() > self.git.timeout;
                if is_late || self.git.cancel.is_cancelled() || stdout.metadata()?.len() > most_output {
                    watchdog.end_group();
                    break child.wait().map(|_| None)?;
                }
            };
            Ok(match status {
                _ if stdout.metadata()?.len() > most_output => Err("it lists too many files or branches".into()),
                None => Err(format!("it timed out after {}; --git-timeout allows more", TimeSpan(self.git.timeout))),
                Some(status) if status.success() => Ok(stdout.rewind().map(|()| stdout)?),
                Some(_) => {
                    let mut said = Vec::new();
                    stderr.rewind().and_then(|()| stderr.take(1 << 16).read_to_end(&mut said))?;
                    Err(cut(scrub(&from_bytes(&said), self.url).trim(), 1000))
                }
            })
        };
        let outcome = attempt().unwrap_or_else(|error| Err(format!("git cannot be run: {error}")));
        outcome.map_err(|cause| Ungraded::error(format!("the clone failed: {cause}")))
    }
}
