//! `judge grade`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;

use super::class_output::ClassOutput;
use super::common::ProblemFlag;
use super::output::{self, Destination, Exit};
use super::progress::Progress;
use super::running::RunningFlags;
use crate::class::{ClassGrading, Deadline, Enrolment, Git, Member, Narrowing, Results, Saved};
use crate::grade::{Options, Skipping};
use crate::lang::Catalog;
use crate::model::class::{CLASS_SCHEMA, Header, Shard, Status, class_digest};
use crate::model::report::SandboxSummary;
use crate::model::{Cancel, Error, IoContext, Points, Result, TimeSpan};
use crate::problem::Problem;
use crate::report::Formats;
use crate::report::class::ClassFormat;
use crate::sandbox::signals::cancel_on_interrupt;

#[derive(Args)]
#[command(mut_arg("sandbox", |flag| flag.default_value("require")))]
#[command(after_help = "Examples:
  judge grade submissions/ --out results
  judge grade roster.csv --before 2026-03-01T23:59:59+09:00 --glob 'hw3/*' --out results
  judge grade submissions.zip --shard 2/4 --out shard-2")]
pub struct Arguments {
    /// A folder of student folders, a roster CSV with `id` and `repo`, or a Canvas or Moodle zip
    source: PathBuf,
    #[command(flatten)]
    problem: ProblemFlag,

    /// The files or the folder in which to look for each student's solution
    #[arg(long, value_name = "PATTERN", help_heading = "Students")]
    glob: Option<Narrowing>,
    /// Grade each repository's last commit up to this time. Students set their own commit dates
    #[arg(long, value_name = "TIME", help_heading = "Students")]
    before: Option<Deadline>,
    /// How long git may take for one student
    #[arg(long, value_name = "TIME", default_value = "120s", help_heading = "Students")]
    git_timeout: TimeSpan,
    /// Grade the I-th of N parts, counted from 1; `judge report` merges them
    #[arg(long, value_name = "I/N", help_heading = "Students")]
    shard: Option<Shard>,
    /// Grade everyone again, even where a saved result still stands
    #[arg(long, help_heading = "Students")]
    regrade: bool,

    /// Use these case files or folders in place of the problem's own
    #[arg(long, value_name = "PATH", help_heading = "Cases")]
    cases: Vec<PathBuf>,
    /// Never skip a case
    #[arg(long, help_heading = "Cases")]
    keep_going: bool,

    #[command(flatten)]
    running: RunningFlags,

    /// The folder for class.json, gradebooks, index.html and the feedback pages
    #[arg(long, value_name = "PATH", help_heading = "Report")]
    out: Option<PathBuf>,
    /// What stdout gets: text, json, html, markdown, junit, csv, canvas or moodle
    #[arg(long, value_name = "NAME", default_value = "text", value_parser = ClassFormat::named, help_heading = "Report")]
    format: ClassFormat,
    /// Also write that format to a file; a bare path picks the format by its extension
    #[arg(short, long, value_name = "NAME=PATH", help_heading = "Report")]
    output: Vec<Destination<ClassFormat>>,
    /// The title of the gradebook's column [default: the problem's]
    #[arg(long, value_name = "TITLE", help_heading = "Report")]
    assignment: Option<String>,
}

impl Arguments {
    /// A workspace inside a student's work is not trusted, even when the command is given from there.
    fn enrol(&self) -> Result<(Problem, Enrolment)> {
        let here = std::env::current_dir().unwrap_or_default();
        let is_here = |path: &&std::path::Path| path.canonicalize().is_ok_and(|real| here.starts_with(real));
        let mut enrolment = Enrolment::read(&self.source, &[])?;
        let problem = self.problem.load(enrolment.members.iter().filter_map(Member::path).find(is_here))?;
        if self.source.is_dir() {
            let languages = problem.place.workspace.iter().map(|root| root.join("languages"));
            let written = self.out.iter().chain(self.output.iter().map(|to| &to.path)).cloned();
            let ours =
                problem.place.secret_paths().into_iter().chain(languages).chain(written).chain(self.cases.clone());
            enrolment = Enrolment::read(&self.source, &ours.collect::<Vec<_>>())?;
        }
        Ok((problem, enrolment))
    }

    /// Mistakes that would otherwise be reported once for each student, as theirs.
    fn check(&self, problem: &Problem, catalog: &Catalog) -> Result<()> {
        let overrides = self.running.overrides();
        overrides.language.as_deref().map(|name| catalog.named(name)).transpose()?;
        problem.check_style(overrides.style)?;
        let source = self.source.canonicalize().reading(&self.source)?;
        let clashes =
            |out: &PathBuf| out.canonicalize().is_ok_and(|out| out == source || out.join("students") == source);
        if self.out.as_ref().is_some_and(clashes) {
            return Err(Error::bad_input("the results would be written among the submissions")
                .at("--out")
                .fix("name a new folder"));
        }
        Ok(())
    }

    fn settings(&self) -> BTreeMap<String, String> {
        let overrides = self.running.overrides();
        let settings = [
            ("before", self.before.map(|deadline| deadline.0.to_string())),
            ("glob", self.glob.as_ref().map(|glob| glob.pattern.clone())),
            ("lang", overrides.language),
            ("style", overrides.style.map(|style| style.to_string())),
            ("entry", overrides.entry.map(|entry| entry.display().to_string())),
            ("encoding", overrides.encoding),
            ("time-limit", self.running.time_limit.map(|time| format!("{}ms", time.0.as_millis()))),
            ("memory-limit", self.running.memory_limit.map(|size| size.to_string())),
            ("prelude", overrides.prelude.then(|| "true".into())),
            ("sanitize", self.running.sanitize.then(|| "true".into())),
            ("keep-going", self.keep_going.then(|| "true".into())),
        ];
        settings.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
    }
}

pub fn run(arguments: &Arguments, cancel: &Cancel) -> Result<Exit> {
    cancel_on_interrupt(cancel);
    let (problem, Enrolment { mut members, warnings }) = arguments.enrol()?;
    // The clones are in the cache, which is always hidden.
    let work = members.iter().filter_map(Member::path).filter(|path| !path.starts_with(&arguments.source));
    let written = arguments.out.iter().chain(arguments.output.iter().map(|to| &to.path));
    let engine =
        arguments.running.engine(written.chain([&arguments.source]).cloned().chain(work.map(Into::into)).collect());
    let catalog = engine.host.catalog(&problem.place)?;
    arguments.check(&problem, &catalog)?;
    let class_output = ClassOutput::open(arguments.format, &arguments.output, arguments.out.as_deref())?;
    if class_output.would_replace(&arguments.source) {
        let error = Error::bad_input("the results would be written over it").at(arguments.source.display());
        return Err(error.fix("give --out or -o another path"));
    }
    let job = format!("{:?}", (arguments.source.canonicalize().ok(), problem.source(), &problem.id, arguments.shard));
    let saved = Saved::open(arguments.out.as_deref(), engine.host.cache()?.path(), &job)?;
    let level = engine.start(&problem)?;
    let suite = arguments.running.prepare(&engine, &problem, &arguments.cases, cancel)?;
    warnings.iter().chain(suite.warnings()).chain(suite.doubts()).for_each(|warning| output::warn(warning));

    let mut results = Results::new(Header {
        schema: CLASS_SCHEMA.into(),
        problem: suite.summary(),
        assignment: arguments.assignment.clone().unwrap_or_else(|| problem.title.clone()),
        max_score: suite.cases().iter().map(|case| suite.groups()[case.group].share.clone()).sum::<Points>().rounded(),
        sandbox: SandboxSummary { level },
        settings: arguments.settings(),
        class_digest: class_digest(members.iter().map(|member| &member.student.id)),
        shard: arguments.shard,
        rules: Default::default(),
    })?;
    members.retain(|member| arguments.shard.is_none_or(|shard| shard.holds(&member.student.id)));

    let progress = Progress::new();
    progress.count_things(members.len(), "students");
    let skipping = if arguments.keep_going { Skipping::Never } else { Skipping::ByGroup };
    let grading = ClassGrading {
        suite: &suite,
        catalog: &catalog,
        options: Options { skipping, ..arguments.running.options() },
        narrowing: arguments.glob.as_ref(),
        git: Git::new(arguments.git_timeout.0, cancel),
        before: arguments.before,
        saved: &saved,
        reuses_saved: !arguments.regrade,
        on_student: &|| progress.advance(1),
        on_warning: &|warning| progress.suspend(|| output::warn(&warning)),
    };
    let reused = engine.work(cancel, |worker| grading.grade_all(&members, &mut results, worker))?;
    drop(progress);
    if reused > 0 {
        output::note(&format!("{reused} of {} unchanged, so their saved results stand", members.len()));
    }
    let exit = class_output.write(&results)?;
    if results.class.with_status(Status::Ambiguous).next().is_some() {
        output::note(&"--glob narrows the search for everyone, and a roster's `judge entry` names one student's file");
    }
    if let Some(out) = &arguments.out {
        output::note(&format!("the results are in {}; start with index.html", out.display()));
    }
    Ok(exit)
}
