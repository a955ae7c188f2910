//! Runs git for one student: with no prompt, for a limited time, and with no secret in its errors.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use wait_timeout::ChildExt;

use super::credentials::scrub;
use super::ungraded::Ungraded;
use super::watchdog::Watchdog;
use crate::model::text::{cut, from_bytes};
use crate::model::{Cancel, IoContext, TimeSpan};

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

impl Git {
    pub fn new(timeout: Duration, cancel: &Cancel) -> Self {
        Self { timeout, cancel: cancel.clone(), ssh: OnceLock::new() }
    }

    /// Makes a bare repository in `scratch`, to fetch from `url` into.
    pub(super) fn start(&self, url: &str, scratch: &Path) -> Result<Session<'_>, Ungraded> {
        let mut session =
            Session { git: self, url: url.into(), scratch: scratch.into(), spent: Cell::default(), ssh: None };
        session.text(&["init", "--quiet", "--bare", "--template="])?;
        if std::env::var_os("GIT_SSH").is_none() {
            session.ssh = Some(self.ssh.get_or_init(|| {
                let chosen =
                    std::env::var("GIT_SSH_COMMAND").ok().or(session.text(&["config", "core.sshCommand"]).ok());
                format!("{} -o BatchMode=yes", chosen.as_deref().map_or("ssh", str::trim))
            }));
        }
        Ok(session)
    }
}

pub struct Session<'a> {
    git: &'a Git,
    url: String,
    scratch: PathBuf,
    /// By git alone, since grading goes on between its commands.
    spent: Cell<Duration>,
    ssh: Option<&'a String>,
}

impl Session<'_> {
    pub fn text(&self, arguments: &[&str]) -> Result<String, Ungraded> {
        let mut bytes = Vec::new();
        self.run(arguments, "", MOST_LISTING_BYTES)?.read_to_end(&mut bytes).writing(&self.scratch)?;
        Ok(from_bytes(&bytes))
    }

    /// Its output goes to files, so that nothing it leaves running can hold us up.
    pub fn run(&self, arguments: &[&str], input: &str, most_output: u64) -> Result<File, Ungraded> {
        let started = Instant::now();
        let attempt = || -> io::Result<Result<File, String>> {
            let [stdin, stdout, stderr] = [(); 3].map(|()| tempfile::tempfile_in(&self.scratch));
            let (mut stdin, mut stdout, mut stderr) = (stdin?, stdout?, stderr?);
            stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind())?;
            let mut command = Command::new("git");
            command.args(["--git-dir=git", "-c", "core.hooksPath=/dev/null"]).args(arguments);
            INHERITED.iter().fold(&mut command, Command::env_remove).envs(ENVIRONMENT);
            command.envs(self.ssh.map(|ssh| ("GIT_SSH_COMMAND", ssh))).current_dir(&self.scratch);
            command.stdin(Stdio::from(stdin)).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
            let watchdog = Watchdog::start()?;
            let mut child = watchdog.spawn(&mut command)?;
            let status = loop {
                if let Some(status) = child.wait_timeout(Duration::from_millis(50))? {
                    break Some(status);
                }
                let is_late = self.spent.get() + started.elapsed() > self.git.timeout;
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
                    Err(cut(scrub(&from_bytes(&said), &self.url).trim(), 1000))
                }
            })
        };
        let outcome = attempt().unwrap_or_else(|error| Err(format!("git cannot be run: {error}")));
        self.spent.set(self.spent.get() + started.elapsed());
        outcome.map_err(|cause| Ungraded::error(format!("the clone failed: {cause}")))
    }
}
