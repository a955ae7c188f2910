//! Where a class's results go: stdout, `-o` files, and the `--out` folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::output::{self, Destination, Exit};
use crate::class::{Results, WorkFolder};
use crate::files::Drafts;
use crate::model::class::Status;
use crate::model::gradebook::Service;
use crate::model::{Error, ErrorKind, IoContext, Result};
use crate::report::class::{ClassFormat, dolos, feedback, for_staff, warnings};

const IN_FOLDER: [(&str, ClassFormat); 6] = [
    ("class.json", ClassFormat::Json),
    ("gradebook.csv", ClassFormat::Csv),
    ("canvas.csv", ClassFormat::Canvas),
    ("moodle.csv", ClassFormat::Moodle),
    ("blackboard.csv", ClassFormat::Blackboard),
    ("index.html", ClassFormat::Html),
];

/// The only folder that is for students to see.
const STUDENTS: &str = "students";
const STAFF: &str = "staff";

/// They are most of the work of an unchanged regrade.
fn write_pages(results: &Results, out: &Path) -> Result<()> {
    let (header, work, mut drafts) = (&results.class.header, WorkFolder::existing(out), Drafts::default());
    [STUDENTS, STAFF].iter().for_each(|name| drafts.sweep(&out.join(name)));
    let drafts = Mutex::new(drafts);
    let save = |path: PathBuf, text: String| {
        if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            return Ok(());
        }
        let file = drafts.lock().unwrap_or_else(PoisonError::into_inner).holding(&path, text.as_bytes())?;
        file.commit()
    };
    let listed = work.as_ref().map(|_| save(out.join("dolos.csv"), dolos(&results.class)));
    let pages = results.for_each(|student| {
        let sources = |files: &[String]| work.as_ref().map(|work| work.sources(&student, files)).unwrap_or_default();
        let name = student.page_name();
        let staffs = save(out.join(STAFF).join(&name), for_staff(&student, header, &sources));
        save(out.join(STUDENTS).join(name), feedback(&student.redacted(), header)).and(staffs)
    });
    pages.and(listed.unwrap_or(Ok(())))
}

pub struct ClassOutput {
    on_stdout: ClassFormat,
    /// Each with whether the feedback pages are beside it.
    files: Vec<(PathBuf, ClassFormat, bool)>,
    out: Option<PathBuf>,
}

impl ClassOutput {
    /// Tries every path before the work starts.
    pub fn open(on_stdout: ClassFormat, others: &[Destination<ClassFormat>], out: Option<&Path>) -> Result<Self> {
        let in_folder = out.iter().flat_map(|out| IN_FOLDER.map(|(name, format)| (out.join(name), format, true)));
        let files: Vec<_> = in_folder.chain(others.iter().map(|to| (to.path.clone(), to.format, false))).collect();
        files.iter().try_for_each(|(path, ..)| Drafts::default().try_out(path))?;
        let mut pages = out.iter().flat_map(|out| [STUDENTS, STAFF].map(|name| out.join(name)));
        let tried = pages.try_for_each(|pages| fs::create_dir_all(&pages).writing(&pages));
        tried.map_err(|error| Error { kind: ErrorKind::BadInput, ..error })?;
        Ok(Self { on_stdout, files, out: out.map(Into::into) })
    }

    pub fn would_replace(&self, input: &Path) -> bool {
        let input = input.canonicalize().ok();
        self.files.iter().any(|(path, ..)| input.is_some() && path.canonicalize().ok() == input)
    }

    /// One that fails does not stop the others.
    pub fn write(&self, results: &Results) -> Result<Exit> {
        let class = &results.class;
        let save = |(path, format, has_pages): &(PathBuf, ClassFormat, bool)| {
            let mut file = Drafts::default().file(path)?;
            match format.render(class, *has_pages) {
                Some(text) => file.write(anstream::adapter::strip_str(&text).to_string().as_bytes())?,
                None => results.write_json(&mut |bytes| file.write(bytes))?,
            }
            file.commit()
        };
        // Nothing but its own files says which usernames Blackboard has.
        let is_of_use = |(_, format, is_in_folder): &&(PathBuf, ClassFormat, bool)| {
            *format != ClassFormat::Blackboard
                || !is_in_folder
                || class.header.gradebook.services.contains(&Service::Blackboard)
        };
        let mut outcomes: Vec<_> = self.files.iter().filter(is_of_use).map(save).collect();
        outcomes.extend(self.out.iter().map(|out| write_pages(results, out)));
        outcomes.push(match self.on_stdout.render(class, false) {
            Some(text) if self.on_stdout == ClassFormat::Text => output::print_styled(&text),
            Some(text) => output::print(text.as_bytes()),
            None => results.write_json(&mut output::print),
        });
        warnings(class).iter().for_each(|warning| output::warn(warning));
        for student in class.with_status(Status::Error) {
            output::error(&format!("{}: {}", student.id, student.reason.as_deref().unwrap_or_default()));
        }
        outcomes.into_iter().collect::<Result<()>>()?;
        Ok(if class.with_status(Status::Error).next().is_some() { Exit::CannotJudge } else { Exit::Success })
    }
}
