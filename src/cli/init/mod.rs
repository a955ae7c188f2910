//! `judge init`.

mod suite;

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use self::suite::inside;
use super::common::{ProblemFlag, at_least_one};
use super::output::{self, Exit};
use crate::model::text::{count, printable};
use crate::model::{Cancel, Error, IoContext, Result};
use crate::sandbox::signals::cancel_on_interrupt;
use crate::setup::{self, Binary, Class, JudgeSource, Revision, Service, Setup, SuiteSource};

const USUAL_SHARDS: usize = 4;
/// The most jobs in a GitHub matrix.
const MOST_GITHUB_SHARDS: usize = 256;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// A workflow for a student's repository; with --class, a matrix that grades everyone
    Github,
    /// A pipeline for a student's repository
    Gitlab,
    /// The contents of an autograder zip
    Gradescope,
    /// An assignment's autograder folder
    Classroom50,
    /// A job array that grades the --class
    Slurm,
}

#[derive(Args)]
#[command(after_help = "Examples:
  judge init github --judge-source https://example.edu/judge.git@v0.1.0 \\
      --suite https://example.edu/course.git@main -p problems/hw1
  judge init gradescope --judge-binary ./judge-static -p hw1.yaml
  judge init slurm --judge-binary ./judge-static -p hw1 --class roster.csv --shards 8")]
pub struct Arguments {
    #[arg(value_enum)]
    service: Kind,
    /// Build judge from this commit or tag, and keep the build between runs
    #[arg(long, value_name = "URL@REV", required_unless_present = "judge_binary")]
    judge_source: Option<String>,
    /// Copy this statically linked Linux build of judge into the set-up
    #[arg(long, value_name = "FILE", conflicts_with = "judge_source")]
    judge_binary: Option<PathBuf>,
    /// Take the suite from this git repository; -p is then a problem's folder or an assignment inside it
    #[arg(long, value_name = "URL@REV")]
    suite: Option<String>,
    #[command(flatten)]
    problem: ProblemFlag,
    /// What `judge grade` is given: a roster, a folder or a zip [default for slurm: roster.csv]
    #[arg(long, value_name = "SOURCE")]
    class: Option<PathBuf>,
    /// The parts that the class is graded in [default: 4]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    shards: Option<usize>,
    /// Where to write [default: here for github and gitlab, or else a folder named after the service]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// More flags for the set-up's `judge run` or `judge grade`
    #[arg(last = true, value_name = "FLAGS")]
    flags: Vec<String>,
}

pub fn run(arguments: &Arguments, cancel: &Cancel) -> Result<Exit> {
    cancel_on_interrupt(cancel);
    let out = arguments.out.clone().unwrap_or_else(|| arguments.service.usual_folder().into());
    let service = arguments.service(&out)?;
    let judge = arguments.judge()?;
    let suite = match &arguments.suite {
        Some(repository) => suite::in_repository(repository, &arguments.problem, &service)?,
        None => suite::at_hand(&arguments.problem, &service, &judge, &out, cancel)?,
    };
    cancel.check()?;
    let mut flags = arguments.flags.clone();
    // These two record the score, and without a sandbox a submission could read the answers or write the result.
    if matches!(service, Service::Gradescope | Service::Classroom50)
        && !flags.iter().any(|f| f.starts_with("--sandbox"))
    {
        flags.push("--sandbox=require".into());
    }
    // A Gradescope container sees the host's cores, and has memory for one case.
    if matches!(service, Service::Gradescope) && !flags.iter().any(|f| f.starts_with("-j") || f.starts_with("--jobs")) {
        flags.push("--jobs=1".into());
    }
    if matches!((&service, &judge), (Service::Classroom50, JudgeSource::Git(_))) {
        output::warn(
            &"Classroom 50's hosted runners keep no cache, so each push builds judge; --judge-binary is faster",
        );
    }
    let advice = format!("{}\nNext: {}\n", origin(&suite, &service), next_step(&service, &out));
    let files = Setup { service, judge, suite, flags }.files()?;
    setup::write_new(&out, &files)?;
    let own = files.iter().filter(|file| !file.path.iter().any(|part| part == "suite"));
    let listed: String = own.map(|file| format!("  {}\n", file.path.display())).collect();
    let text = format!("Wrote {} in {}:\n{listed}{advice}", count(files.len(), "file"), out.display());
    output::print(printable(&text).as_bytes()).map(|()| Exit::Success)
}

impl Kind {
    fn usual_folder(self) -> &'static str {
        match self {
            Self::Github | Self::Gitlab => ".",
            Self::Gradescope => "gradescope",
            Self::Classroom50 => "classroom50",
            Self::Slurm => "slurm",
        }
    }
}

impl Arguments {
    fn service(&self, out: &Path) -> Result<Service> {
        let shards = self.shards.unwrap_or(USUAL_SHARDS);
        match (self.service, &self.class) {
            (Kind::Slurm, class) => {
                let class = class.as_deref().unwrap_or(Path::new("roster.csv"));
                if !class.exists() {
                    output::warn(&format!("{}: there is no such class yet; --class names another", class.display()));
                }
                Ok(Service::Slurm(Class { source: std::path::absolute(class).reading(class)?, shards }))
            }
            (Kind::Github, Some(_)) if shards > MOST_GITHUB_SHARDS => {
                Err(Error::bad_input(format!("a matrix has at most {MOST_GITHUB_SHARDS} jobs")).fix("lower --shards"))
            }
            (Kind::Github, Some(class)) => {
                class.metadata().reading(class)?;
                let source = inside(out, class).ok_or_else(|| {
                    Error::bad_input("the workflow could not read it, because it is outside the repository")
                        .at(class.display())
                        .fix(format!("move it into {}", out.display()))
                })?;
                Ok(Service::GithubClass(Class { source, shards }))
            }
            _ if self.class.is_some() || self.shards.is_some() => {
                Err(Error::bad_input("this set-up grades one submission, so it has no class and no shards")
                    .fix("for a class, use `judge init slurm` or `judge init github`, with --class"))
            }
            (Kind::Github, None) => Ok(Service::Github),
            (Kind::Gitlab, _) => Ok(Service::Gitlab),
            (Kind::Gradescope, _) => Ok(Service::Gradescope),
            (Kind::Classroom50, _) => Ok(Service::Classroom50),
        }
    }

    fn judge(&self) -> Result<JudgeSource> {
        let Some(path) = &self.judge_binary else {
            let source = Revision::parse(self.judge_source.as_deref().unwrap_or_default()).and_then(Revision::pinned);
            return source.map(JudgeSource::Git).map_err(|error| error.at("--judge-source"));
        };
        let binary = Binary::read(path)?;
        if !binary.is_static {
            let path = path.display();
            output::warn(&format!(
                "{path} is not statically linked, so it may not start elsewhere; .ci/static builds one"
            ));
        }
        Ok(JudgeSource::Binary(binary))
    }
}

fn origin(suite: &SuiteSource, service: &Service) -> String {
    match suite {
        SuiteSource::Git { revision, problem } => {
            format!("The suite is {problem} in {}@{}.", revision.url, revision.name)
        }
        SuiteSource::InPlace(_) => "The suite is read where it is now.".into(),
        SuiteSource::Copy(copy) if copy.is_public => {
            let why = match service {
                Service::Classroom50 => {
                    "Classroom 50's runs have no secrets and its files are public, so a private suite cannot work there"
                }
                _ => "Students can read these files",
            };
            format!(
                "{why}.\nSo suite/ holds only the public part: the visible cases and what they need, with no solver or hidden case.\n\
                Its scores are feedback; take the marks from `judge grade`."
            )
        }
        SuiteSource::Copy(_) => "The suite is a copy, in suite/, with its hidden cases.".into(),
    }
}

fn next_step(service: &Service, out: &Path) -> String {
    let quoted = |path: &Path| shell_words::quote(&super::common::path_argument(path)).into_owned();
    match service {
        Service::Github | Service::Gitlab => {
            "commit these to the starter repository. Students can edit them, so take marks from `judge grade`.".into()
        }
        Service::GithubClass(_) => "commit these to a private repository, give it a secret JUDGE_GIT_TOKEN that can \
            read the students' repositories, and start the workflow."
            .into(),
        Service::Gradescope => format!("(cd {} && zip -r ../autograder.zip .), and upload the zip.", quoted(out)),
        Service::Classroom50 => {
            "commit these to CLASSROOM/autograders/ASSIGNMENT/ in the classroom50 repository.".into()
        }
        Service::Slurm(_) => format!("bash {} [SBATCH OPTIONS...]", quoted(&out.join("submit.sh"))),
    }
}
