//! Where a class's results go: stdout, `-o` files, and the `--out` folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::Exit;
use super::output::{self, Destination, FileFormat};
use crate::class::Results;
use crate::files::PendingFile;
use crate::model::class::Status;
use crate::model::{Error, ErrorKind, IoContext, Result};
use crate::report::class::{ClassFormat, feedback};

const IN_FOLDER: [(&str, ClassFormat); 5] = [
    ("class.json", ClassFormat::Json),
    ("gradebook.csv", ClassFormat::Csv),
    ("canvas.csv", ClassFormat::Canvas),
    ("moodle.csv", ClassFormat::Moodle),
    ("index.html", ClassFormat::Html),
];

impl FileFormat for ClassFormat {
    fn for_path(path: &Path) -> Option<Self> {
        Self::for_path(path)
    }
}

pub struct ClassOutput {
    on_stdout: ClassFormat,
    /// Each with whether the feedback pages are beside it.
    files: Vec<(PathBuf, ClassFormat, bool)>,
    pages: Option<PathBuf>,
}

impl ClassOutput {
    /// Tries every path before the work starts. No draft is kept open, since a kill would leave it behind.
    pub fn open(on_stdout: ClassFormat, others: &[Destination<ClassFormat>], out: Option<&Path>) -> Result<Self> {
        let in_folder = out.iter().flat_map(|out| IN_FOLDER.map(|(name, format)| (out.join(name), format, true)));
        let files: Vec<_> = in_folder.chain(others.iter().map(|to| (to.path.clone(), to.format, false))).collect();
        let pages = out.map(|out| out.join("students"));
        // Opening a pipe and closing it again would end its reader.
        let mut ordinary = files.iter().filter(|(path, ..)| !path.exists() || path.is_file() || path.is_dir());
        let tried = ordinary.try_for_each(|(path, ..)| PendingFile::create(path).map(drop));
        let tried = tried.and_then(|()| pages.iter().try_for_each(|pages| fs::create_dir_all(pages).writing(pages)));
        tried.map_err(|error| Error { kind: ErrorKind::BadInput, ..error })?;
        Ok(Self { on_stdout, files, pages })
    }

    pub fn would_replace(&self, input: &Path) -> bool {
        let input = input.canonicalize().ok();
        self.files.iter().any(|(path, ..)| input.is_some() && path.canonicalize().ok() == input)
    }

    /// One that fails does not stop the others.
    pub fn write(&self, results: &Results) -> Result<Exit> {
        let class = &results.class;
        let save = |(path, format, has_pages): &(PathBuf, ClassFormat, bool)| {
            let mut file = PendingFile::create(path)?;
            match format.render(class, *has_pages) {
                Some(text) => file.write(anstream::adapter::strip_str(&text).to_string().as_bytes())?,
                None => results.write_json(&mut |bytes| file.write(bytes))?,
            }
            file.commit()
        };
        let mut outcomes: Vec<_> = self.files.iter().map(save).collect();
        if let Some(folder) = &self.pages {
            outcomes.extend(results.students().map(|student| {
                let student = student?;
                save_if_changed(&folder.join(student.page_name()), &feedback(student, &class.header))
            }));
        }
        outcomes.push(match self.on_stdout.render(class, false) {
            Some(text) if self.on_stdout == ClassFormat::Text => output::print_styled(&text),
            Some(text) => output::print(text.as_bytes()),
            None => results.write_json(&mut output::print),
        });
        for student in class.with_status(Status::Error) {
            output::error(&format!("{}: {}", student.id, student.reason.as_deref().unwrap_or_default()));
        }
        outcomes.into_iter().collect::<Result<()>>()?;
        Ok(if class.with_status(Status::Error).next().is_some() { Exit::CannotJudge } else { Exit::Success })
    }
}

fn save_if_changed(path: &Path, text: &str) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    PendingFile::holding(path, text.as_bytes())?.commit()
}
