//! `judge grade`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use clap::Args;
use jiff::tz::TimeZone;

use super::class_output::ClassOutput;
use super::class_results::{advise, keep_others, open_work_folder, write_and_list_changes};
use super::common::ProblemFlag;
use super::gradebook::GradebookFlags;
use super::homework::{Homework, header_of};
use super::output::{self, Destination, Exit};
use super::progress::Progress;
use super::running::RunningFlags;
use crate::assignment::Due;
use crate::class::adjustments::{self, Directory};
use crate::class::{ClassGrading, Deadline, Enrolment, Fetching, Git, Marker, Member, Narrowing, Results, Saved};
use crate::class::{Fingerprints, WorkFolder, shared_work};
use crate::files::Drafts;
use crate::grade::{Options, Skipping};
use crate::lang::Catalog;
use crate::model::class::{Header, Shard, class_digest};
use crate::model::{Cancel, Error, IoContext, Result, TimeSpan};
use crate::report::Formats;
use crate::report::class::ClassFormat;
use crate::sandbox::signals::cancel_on_interrupt;

#[derive(Args)]
#[command(mut_arg("sandbox", |flag| flag.default_value("require")))]
#[command(after_help = "Examples:
  judge grade submissions/ --out results
  judge grade roster.csv --before 2026-03-01T23:59:59+09:00 --glob 'hw3/*' --out results
  judge grade roster.csv -p hw3.yaml --adjust adjust.csv --out results
  judge grade submissions.zip --shard 2/4 --out shard-2")]
pub struct Arguments {
    /// A folder of student folders, a roster with `id` and `repo`, or a download from Canvas, Moodle, Blackboard or Gradescope
    source: PathBuf,
    #[command(flatten)]
    problem: ProblemFlag,

    /// The files or the folder in which to look for each student's solution
    #[arg(long, value_name = "PATTERN", help_heading = "Students")]
    glob: Option<Narrowing>,
    /// Grade each repository's last commit up to this time. Students set their own commit dates
    #[arg(long, value_name = "TIME", help_heading = "Students")]
    before: Option<Deadline>,
    /// A table of extensions, points and comments, with the columns id, due, points and comment
    #[arg(long, value_name = "FILE", help_heading = "Students")]
    adjust: Option<PathBuf>,
    /// Grade only this student or team again, and keep the others' results
    #[arg(long, value_name = "ID", conflicts_with = "shard", help_heading = "Students")]
    student: Vec<String>,
    /// The files that students were given, which are never listed as the same code
    #[arg(long, value_name = "PATH", help_heading = "Students")]
    starter: Vec<PathBuf>,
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
    #[command(flatten)]
    gradebook: GradebookFlags,

    /// The folder for class.json, gradebooks, index.html and the feedback pages
    #[arg(long, value_name = "PATH", help_heading = "Report")]
    out: Option<PathBuf>,
    /// What stdout gets: text, json, html, markdown, junit, csv, canvas, moodle or blackboard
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
    /// What we write, and what staff keep about students.
    fn own_files(&self) -> impl Iterator<Item = PathBuf> {
        self.out
            .iter()
            .chain(self.output.iter().map(|to| &to.path))
            .chain(&self.adjust)
            .chain(&self.gradebook.roster)
            .cloned()
    }

    /// A workspace inside a student's work is not trusted, even when the command is given from there.
    fn enrol(&self) -> Result<(Homework, Enrolment)> {
        let here = std::env::current_dir().unwrap_or_default();
        let is_here = |path: &&Path| path.canonicalize().is_ok_and(|real| here.starts_with(real));
        let read = |not_students: &[PathBuf]| Enrolment::read(&self.source, not_students, &self.gradebook.roster);
        let mut enrolment = read(&[])?;
        let homework = self.problem.homework(enrolment.members.iter().filter_map(Member::path).find(is_here))?;
        if self.source.is_dir() {
            let workspaces = homework.problems().iter().flat_map(|problem| &problem.place.workspace);
            let ours = workspaces
                .map(|root| root.join("languages"))
                .chain(self.own_files())
                .chain(self.cases.clone())
                .chain(self.starter.clone());
            enrolment = read(&ours.chain(homework.own_paths()).collect::<Vec<_>>())?;
        }
        Ok((homework, enrolment))
    }

    /// Mistakes that would otherwise be reported once for each student, as theirs.
    fn check(&self, homework: &Homework, members: &[Member], catalog: &Catalog) -> Result<()> {
        let overrides = self.running.overrides();
        overrides.language.as_deref().map(|name| catalog.named(name)).transpose()?;
        homework.problems().iter().try_for_each(|problem| problem.check_style(overrides.style))?;
        if homework.assignment().is_some() && !self.cases.is_empty() {
            return Err(Error::bad_input("it is for one problem, and this is an assignment")
                .at("--cases")
                .fix("leave it out"));
        }
        let source = self.source.canonicalize().reading(&self.source)?;
        let is_read =
            |work: WorkFolder| members.iter().filter_map(Member::path).chain([&*source]).any(|path| work.holds(path));
        let clashes = |out: &PathBuf| {
            out.canonicalize()
                .is_ok_and(|out| out == source || ["students", "staff"].iter().any(|name| out.join(name) == source))
                || WorkFolder::existing(out).is_some_and(is_read)
        };
        if self.out.as_ref().is_some_and(clashes) {
            return Err(Error::bad_input("the results would be written among the submissions")
                .at("--out")
                .fix("name a new folder"));
        }
        Ok(())
    }

    fn due(&self, homework: &Homework) -> Result<Option<Due>> {
        match (homework.assignment().and_then(|assignment| assignment.due.clone()), self.before) {
            (Some(_), Some(_)) => Err(Error::bad_input("the assignment has a `due` of its own")
                .at("--before")
                .fix("change that, or give extensions with --adjust")),
            (due, before) => Ok(due.or(before.map(|before| Due::at(before.0, TimeZone::system())))),
        }
    }

    fn settings(&self) -> BTreeMap<String, String> {
        let own = [
            ("before", self.before.map(|deadline| deadline.0.to_string())),
            ("glob", self.glob.as_ref().map(|glob| glob.pattern.clone())),
            ("keep-going", self.keep_going.then(|| "true".into())),
        ];
        own.into_iter()
            .filter_map(|(name, value)| Some((name.to_owned(), value?)))
            .chain(self.running.settings())
            .collect()
    }

    /// Those who are graded in this run, and the ids of the rest. A team is never split.
    fn choose(&self, members: Vec<Member>) -> Result<(Vec<Member>, BTreeSet<String>)> {
        let (directory, mut named) = (Directory::of(&members), BTreeSet::new());
        for name in &self.student {
            let (found, _) = directory.find(name).map_err(|error| error.at("--student"))?;
            named.extend(found.into_iter().map(shared_work));
        }
        let (chosen, rest): (_, Vec<_>) = members.into_iter().partition(|member| match self.shard {
            Some(shard) => shard.holds(member.student.team.as_ref().unwrap_or(&member.student.id)),
            None => named.is_empty() || named.contains(&shared_work(member)),
        });
        Ok((chosen, rest.into_iter().map(|member| member.student.id).collect()))
    }
}

pub fn run(arguments: &Arguments, cancel: &Cancel) -> Result<Exit> {
    cancel_on_interrupt(cancel);
    let (homework, mut enrolment) = arguments.enrol()?;
    let members = enrolment.members.clone();
    let (problems, assignment, due) = (homework.problems(), homework.assignment(), arguments.due(&homework)?);
    let zone = due.as_ref().map_or_else(TimeZone::system, |due| due.zone().clone());
    let adjustments = arguments.adjust.as_ref().map(|path| adjustments::read(path, &members, &zone));
    let adjustments = adjustments.transpose()?.unwrap_or_default();
    // The clones are in the cache, which is always hidden.
    let work = members.iter().filter_map(Member::path).filter(|path| !path.starts_with(&arguments.source));
    let hidden = work.map(Into::into).chain([arguments.source.clone()]).chain(arguments.own_files());
    let engine = arguments.running.engine(hidden.chain(homework.own_paths()).collect());
    let catalog = engine.host.catalog(&problems[0].place)?;
    arguments.check(&homework, &members, &catalog)?;
    let class_digest = class_digest(members.iter().map(|member| &member.student.id));
    let (members, others) = arguments.choose(members)?;

    let out = arguments.out.as_deref();
    let class_output = ClassOutput::open(arguments.format, &arguments.output, out)?;
    if let Some(input) = arguments
        .adjust
        .iter()
        .chain([&arguments.source])
        .chain(&arguments.gradebook.roster)
        .find(|input| class_output.would_replace(input))
    {
        let error = Error::bad_input("the results would be written over it").at(input.display());
        return Err(error.fix("give --out or -o another path"));
    }
    let graded_on = assignment.map_or_else(|| problems[0].place.folder.path().to_owned(), |it| it.file.clone());
    let job = format!(
        "{:?}",
        (arguments.source.canonicalize().ok(), graded_on.canonicalize().unwrap_or(graded_on), arguments.shard)
    );
    let saved = Saved::open(out, engine.host.cache()?.path(), &job)?;
    let level = engine.start(&problems[0])?;
    let suites = problems.iter().map(|problem| arguments.running.prepare(&engine, problem, &arguments.cases, cancel));
    let suites = suites.collect::<Result<Vec<_>>>()?;
    let of_suites = suites.iter().flat_map(|suite| suite.warnings().iter().chain(suite.doubts())).cloned();
    let of_assignment = assignment.into_iter().flat_map(|assignment| assignment.warnings());
    of_suites.chain(of_assignment).for_each(|warning| output::warn(&warning));

    let mut alone: Vec<_> = suites.iter().map(|suite| header_of(suite, level, arguments.settings())).collect();
    let header = if let Some(assignment) = assignment { assignment.header(alone) } else { alone.remove(0) };
    let title = arguments.assignment.clone().unwrap_or_else(|| header.assignment.clone());
    let gradebook = enrolment.gradebook(&title, header.max_score, arguments.gradebook.out_of)?;
    enrolment.warnings.iter().for_each(|warning| output::warn(warning));
    enrolment.notes.iter().for_each(|note| output::note(note));
    let mut results =
        Results::new(Header { assignment: title, gradebook, class_digest, shard: arguments.shard, ..header })?;
    let last = out.map_or_else(|| saved.last_report(), |out| out.join("class.json"));
    if !arguments.student.is_empty() {
        keep_others(&last, &others, &adjustments, &mut results)?;
    }

    let work_folder = open_work_folder(out)?;
    let progress = Progress::new();
    progress.count_things(members.len(), "students");
    let skipping = if arguments.keep_going { Skipping::Never } else { Skipping::ByGroup };
    let git = Git::new(arguments.git_timeout.0, cancel);
    let grading = ClassGrading {
        assignment,
        markers: suites.iter().map(|suite| Marker::new(suite, &results.class.header)).collect(),
        options: Options { skipping, ..arguments.running.options() },
        fetching: Fetching { git, catalog: &catalog, problems, narrowing: arguments.glob.as_ref() },
        due: due.clone(),
        adjustments: &adjustments,
        saved: &saved,
        reuses_saved: !arguments.regrade && arguments.student.is_empty(),
        work_folder: work_folder.as_ref(),
        fingerprints: Fingerprints::new(&catalog, problems, &arguments.starter)?,
        on_student: &|| progress.advance(1),
        on_warning: &|warning| progress.suspend(|| output::warn(&warning)),
    };
    let reused = engine.work(cancel, |worker| grading.grade_all(&members, &mut results, worker))?;
    drop(progress);
    if reused > 0 {
        output::note(&format!("{reused} of {} unchanged, so their saved results stand", members.len()));
    }
    let exit = write_and_list_changes(&class_output, &results, Some(&last))?;
    advise(&results.class, &members, due.as_ref());
    match out {
        Some(out) => output::note(&format!("the results are in {}; start with index.html", out.display())),
        None => {
            let mut file = Drafts::default().file(&last)?;
            results.write_json(&mut |bytes| file.write(bytes)).and_then(|()| file.commit())?;
        }
    }
    Ok(exit)
}
