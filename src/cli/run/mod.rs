//! `judge run`.

mod arguments;
mod assignment;
mod input;
mod session;
mod watch;

pub use arguments::Arguments;

use self::input::TypedInput;
use self::session::Session;
use self::watch::Watched;
use super::output::{self, Exit, ReportFiles};
use crate::files::Location;
use crate::lang::Catalog;
use crate::model::{Cancel, Error, Result};
use crate::problem::Place;
use crate::sandbox::signals::cancel_on_interrupt;

pub fn run(arguments: &Arguments, cancel: &Cancel) -> Result<Exit> {
    // A path that is mistyped is an error even for --watch, where it could never be put right.
    arguments.job(cancel)?;
    let input = arguments.input.as_deref().map(TypedInput::read).transpose()?;
    // Only now, so that Ctrl-C still ends a wait for the terminal.
    cancel_on_interrupt(cancel);
    // The problems of an assignment may lie apart, and no program may read any of them.
    let assigned = arguments.problem.assignment().into_iter().flatten().flat_map(|assignment| assignment.problems);
    let engine = arguments.running.engine(assigned.flat_map(|problem| problem.place.secret_paths()).collect());
    let files = ReportFiles::open(&arguments.output)?;
    let mut session = Session { arguments, engine: &engine, files, input, failed: Vec::new() };
    if arguments.watch { session.watch(cancel) } else { session.grade(cancel) }
}

impl Session<'_> {
    fn grade(&mut self, cancel: &Cancel) -> Result<Exit> {
        match (self.arguments.problem.assignment()?, &self.arguments.only) {
            (Some(assignment), Some(id)) => self.grade_problem(Some((&assignment, assignment.position(id)?)), cancel),
            (Some(assignment), None) => self.grade_assignment(&assignment, cancel),
            (None, Some(_)) => Err(Error::bad_input("-p names no assignment").at("--only").fix("leave it out")),
            (None, None) => self.grade_problem(None, cancel),
        }
    }

    fn watch(&mut self, cancel: &Cancel) -> Result<Exit> {
        let Self { arguments, engine, .. } = *self;
        // A problem that cannot be loaded yet is told of by each round, and may be put right meanwhile.
        let assigned = arguments.problem.assignment().ok().flatten().map(|assignment| assignment.problems);
        let problems = assigned.unwrap_or_else(|| self.problem(cancel).into_iter().collect());
        let places: Vec<_> = problems.into_iter().map(|problem| problem.place).collect();
        let catalog = Catalog::load(places.first().and_then(Place::languages).as_ref())?;
        let own = places.iter().flat_map(|place| [&place.folder, &place.cases]).filter_map(Location::on_disk);
        let named = arguments.submission.iter().chain(&arguments.cases).cloned();
        let paths = named.chain(arguments.problem.problem.iter().map(Into::into)).chain(own.map(Into::into)).collect();
        let reports = arguments.output.iter().map(|to| to.path.clone());
        let written = reports.chain([engine.host.cache()?.path().to_owned()]).collect();
        let repeated = Watched { paths, written, catalog: &catalog }.repeat(cancel, |round| {
            output::clear_screen();
            let graded = self.grade(round);
            if !round.is_cancelled() {
                graded.err().iter().for_each(|error| output::error(error));
                output::note(&"waiting for a save; Ctrl-C stops");
            }
        });
        repeated.map(|()| Exit::Success)
    }
}
