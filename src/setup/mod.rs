//! The files that `judge init` writes. Templates are fixed; what the user chose goes, quoted, into `settings.sh`.

mod new_file;
mod source;

use std::path::{Path, PathBuf};

pub use new_file::{NewFile, write_new};
pub use source::{Binary, JudgeSource, Revision, SuiteCopy, SuiteSource, files_of, languages_of};

use self::source::text_of;
use crate::model::Result;

/// The students that a scheduler grades, and in how many parts.
pub struct Class {
    pub source: PathBuf,
    pub shards: usize,
}

pub enum Service {
    Github,
    GithubClass(Class),
    Gitlab,
    Gradescope,
    Classroom50,
    Slurm(Class),
}

pub struct Setup {
    pub service: Service,
    pub judge: JudgeSource,
    pub suite: SuiteSource,
    /// More arguments for `judge run` or `judge grade`.
    pub flags: Vec<String>,
}

impl Service {
    /// Where `judge.sh` goes, with its settings.
    fn scripts_folder(&self) -> &'static str {
        match self {
            Self::Github => ".github/judge",
            Self::GithubClass(_) => ".github/judge-class",
            Self::Gitlab => ".gitlab/judge",
            Self::Gradescope | Self::Classroom50 | Self::Slurm(_) => "",
        }
    }

    fn own_files(&self) -> Vec<NewFile> {
        let file = NewFile::text;
        match self {
            Self::Github => vec![file(".github/workflows/judge.yml", include_str!("templates/github.yml"))],
            Self::GithubClass(class) => {
                let shards = format!("shard: {:?}", Vec::from_iter(1..=class.shards));
                let workflow = include_str!("templates/github-class.yml").replace("shard: [1]", &shards);
                vec![file(".github/workflows/judge-class.yml", &workflow)]
            }
            Self::Gitlab => vec![file(".gitlab-ci.yml", include_str!("templates/gitlab.yml"))],
            Self::Gradescope => vec![
                file("setup.sh", include_str!("templates/gradescope-setup.sh")),
                file("run_autograder", include_str!("templates/gradescope-run.sh")),
            ],
            Self::Classroom50 => vec![file("autograder.py", include_str!("templates/classroom50.py"))],
            Self::Slurm(_) => vec![
                file("submit.sh", include_str!("templates/slurm-submit.sh")),
                file("shard.sbatch", include_str!("templates/slurm-shard.sh")),
                file("merge.sbatch", include_str!("templates/slurm-merge.sh")),
            ],
        }
    }
}

impl Setup {
    fn settings(&self, problem: &Path) -> Result<String> {
        let line = |name: &str, value: &str| format!("{name}={}\n", shell_words::quote(value));
        let revision =
            |of: &str, it: &Revision| line(&format!("{of}_url"), &it.url) + &line(&format!("{of}_revision"), &it.name);
        let mut text =
            String::from("# shellcheck shell=bash disable=SC2034,SC2016\n# Read by the scripts beside it.\n\n");
        text += &match &self.judge {
            JudgeSource::Git(source) => format!("# A commit or a tag.\n{}", revision("judge", source)),
            JudgeSource::Binary(_) => {
                "# With no judge_url, the judge is the file of that name in this folder.\n".into()
            }
        };
        if let SuiteSource::Git { revision: source, .. } = &self.suite {
            text += &revision("suite", source);
        }
        text += &line("problem", &text_of(problem)?);
        text += &format!("# More arguments for judge.\nflags=({})\n", shell_words::join(&self.flags));
        match &self.service {
            Service::GithubClass(class) => text += &line("class", &text_of(&class.source)?),
            Service::Slurm(class) => {
                text += &(line("class", &text_of(&class.source)?) + &line("shards", &class.shards.to_string()));
            }
            Service::Gitlab | Service::Gradescope => {
                text += "# PROGRAM:PACKAGE, installed where the program is missing. Add those of your course's languages.\n\
                    toolchains=(git:git curl:curl g++:g++ javac:default-jdk-headless python3:python3 node:nodejs)\n\
                    # Each of these must work once they are installed.\nlanguages=(c cpp java python javascript)\n";
            }
            Service::Github | Service::Classroom50 => {}
        }
        Ok(text)
    }

    pub fn files(self) -> Result<Vec<NewFile>> {
        let problem = match &self.suite {
            SuiteSource::Git { problem, .. } => problem.into(),
            SuiteSource::InPlace(problem) => problem.clone(),
            SuiteSource::Copy(copy) => Path::new("suite").join(&copy.problem),
        };
        let mut shared = vec![
            NewFile::text("judge.sh", include_str!("templates/judge.sh")),
            NewFile::text("settings.sh", &self.settings(&problem)?),
        ];
        if let JudgeSource::Binary(binary) = self.judge {
            shared.push(NewFile { path: "judge".into(), bytes: binary.bytes, is_executable: true });
        }
        if let SuiteSource::Copy(copy) = self.suite {
            shared.extend(
                copy.files.into_iter().map(|file| NewFile { path: Path::new("suite").join(file.path), ..file }),
            );
        }
        if !matches!(self.service, Service::Slurm(_)) {
            shared.push(NewFile::text("tools.sh", include_str!("templates/tools.sh")));
        }
        let folder = Path::new(self.service.scripts_folder());
        let shared = shared.into_iter().map(|file| NewFile { path: folder.join(file.path), ..file });
        Ok(self.service.own_files().into_iter().chain(shared).collect())
    }
}
