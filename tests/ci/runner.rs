//! Stands in for a CI service: a new machine for each job, which runs the job's script steps as they are written.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value as Json;

use crate::support::course::git;
use crate::support::{Finished, Folder};

pub fn yaml_in(path: &Path) -> Json {
    Finished::of(Command::new("yq").args(["-r", "tojson"]).arg(path)).exits(0).json()
}

pub fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    Finished::of(Command::new("cp").arg("-a").arg(from.join(".")).arg(to)).exits(0);
}

/// Holds `home`, `temp` and, once a repository is checked out, `work`.
pub struct Machine(pub Folder);

impl Machine {
    pub fn new() -> Self {
        Self(Folder::with(&[("home/.keep", ""), ("temp/.keep", "")]))
    }

    pub fn with_checkout(repository: &Path) -> Self {
        let machine = Self::new();
        git(machine.0.root(), &["clone", "--quiet", repository.to_str().unwrap(), "work"]);
        machine
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for (name, usual) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            command
                .env(name, std::env::var_os(name).map_or_else(|| dirs::home_dir().unwrap().join(usual), PathBuf::from));
        }
        for name in ["CARGO_TARGET_DIR", "JUDGE_STORE", "RUNNER_TEMP", "GITHUB_STEP_SUMMARY", "XDG_CACHE_HOME"] {
            command.env_remove(name);
        }
        let work = self.0.path("work");
        command.env("HOME", self.0.path("home")).current_dir(if work.exists() { &work } else { self.0.root() });
        command
    }
}

/// What outlives a job on GitHub: the cache and the artifacts.
pub struct Github {
    pub storage: Folder,
}

impl Github {
    /// Runs the job's steps, and gives the last script's outcome. `shard` is its place in the matrix, and the total.
    pub fn run(&self, repository: &Path, job: &Json, shard: (usize, usize)) -> (Machine, Finished) {
        let machine = Machine::with_checkout(repository);
        let expand = |value: &Json| {
            let text = value.as_str().unwrap().replace("~/", &format!("{}/", machine.0.path("home").display()));
            text.replace("${{ runner.temp }}", machine.0.path("temp").to_str().unwrap())
                .replace("${{ matrix.shard }}", &shard.0.to_string())
                .replace("${{ strategy.job-total }}", &shard.1.to_string())
                .replace("${{ secrets.JUDGE_GIT_TOKEN }}", "")
        };
        let (cache, artifacts) = (self.storage.path("cache"), self.storage.path("artifacts"));
        let (mut last, mut saved_at_the_end) = (None::<Finished>, None);
        for step in job["steps"].as_array().unwrap() {
            let has_failed = last.as_ref().is_some_and(|script| script.code != Some(0));
            if has_failed && step["if"] != "${{ !cancelled() }}" {
                continue;
            }
            let path = || PathBuf::from(expand(&step["with"]["path"]));
            match step["uses"].as_str().map(|action| action.split_once('@').unwrap().0) {
                Some("actions/checkout") => {}
                Some(action @ ("actions/cache" | "actions/cache/restore")) => {
                    cache.exists().then(|| copy(&cache, &path()));
                    saved_at_the_end = (action == "actions/cache").then(path);
                }
                Some("actions/cache/save") => copy(&path(), &cache),
                Some("actions/download-artifact") => copy(&artifacts, &path()),
                Some("actions/upload-artifact") if path().is_dir() => {
                    copy(&path(), &artifacts.join(expand(&step["with"]["name"])));
                }
                Some("actions/upload-artifact") if path().is_file() => {
                    let name = format!(
                        "artifacts/{}/{}",
                        expand(&step["with"]["name"]),
                        path().file_name().unwrap().display()
                    );
                    self.storage.write(&name, std::fs::read(path()).unwrap());
                }
                Some("actions/upload-artifact") => {}
                Some(other) => panic!("this stand-in has no {other}"),
                None => {
                    let mut bash = machine.command("bash");
                    bash.args(["-e", "-c", step["run"].as_str().unwrap()]);
                    bash.env("RUNNER_TEMP", machine.0.path("temp"))
                        .env("GITHUB_STEP_SUMMARY", machine.0.path("summary.md"));
                    bash.envs(step["env"].as_object().into_iter().flatten().map(|(name, value)| (name, expand(value))));
                    last = Some(Finished::of(&mut bash));
                }
            }
        }
        let last = last.unwrap();
        saved_at_the_end.filter(|_| last.code == Some(0)).inspect(|path| copy(path, &cache));
        (machine, last)
    }
}
