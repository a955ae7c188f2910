//! Reads what was handed in: one file, or the files of a folder without their clutter.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use walkdir::{DirEntry, WalkDir};

use crate::files::encoding::{self, decode_source};
use crate::files::{is_clutter, read_bounded};
use crate::lang::catalog::Language;
use crate::model::{ByteSize, Error, IoContext, Result};

const LARGEST_SOURCE: ByteSize = ByteSize::mib(16);
const LARGEST_EXECUTABLE: ByteSize = ByteSize::mib(256);
const MOST_FILES: usize = 20_000;

#[derive(Clone)]
pub struct Submission {
    /// As the user typed it.
    pub path: PathBuf,
    pub is_folder: bool,
    /// Below the folder, sorted. For a lone file, its name.
    pub files: Vec<PathBuf>,
    /// If set, the other files are only helpers.
    pub(super) starts: Option<BTreeSet<PathBuf>>,
    /// It is a lone file whose name says nothing of what it holds, such as one named after its student.
    pub is_unnamed: bool,
    /// Where each file comes from, once a problem has chosen among them or added its own.
    pub(super) origins: BTreeMap<PathBuf, (Role, Origin)>,
    /// The folder that holds the student's files, and the problem's beside them.
    pub(super) folder: PathBuf,
    /// Where the problem says that the program starts.
    pub(super) entry: Option<PathBuf>,
}

/// Why a file is part of a build.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It was in what the student handed in.
    Found,
    /// A wildcard of the problem's `submit` matches it.
    Matched,
    /// The problem's `submit` spells out its name.
    Named,
    Provided,
    /// It is part of the problem's unit tests.
    Test,
}

impl Role {
    pub fn is_students(self) -> bool {
        !matches!(self, Self::Provided | Self::Test)
    }
}

#[derive(Clone)]
pub(super) enum Origin {
    Disk(PathBuf),
    Held(Arc<[u8]>),
}

/// The `problems`, `testcases` and `languages` folders of a workspace are never a student's work.
fn is_workspace_part(folder: &Path) -> bool {
    let holds_problem =
        |problem: std::fs::DirEntry| ["problem.yaml", "problem.yml"].iter().any(|f| problem.path().join(f).exists());
    ["problems", "testcases", "languages"].iter().any(|name| folder.ends_with(name))
        && folder.with_file_name("problems").read_dir().is_ok_and(|problems| problems.flatten().any(holds_problem))
}

fn is_wanted(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_generated = || name == "target" || entry.path().join("pyvenv.cfg").exists() || name == "CMakeFiles";
    entry.depth() == 0
        || !(is_clutter(&name) || entry.file_type().is_dir() && (is_generated() || is_workspace_part(entry.path())))
}

impl Submission {
    pub fn open(path: &Path) -> Result<Self> {
        let is_folder = path.metadata().reading(path)?.is_dir();
        if !is_folder {
            return Ok(Self::of(path, is_folder, path.file_name().into_iter().map(Into::into).collect()));
        }
        let (mut files, mut links) = (Vec::new(), Vec::new());
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            let entry = entry.map_err(std::io::Error::from).reading(path)?;
            let below = entry.path().strip_prefix(path).map(Path::to_owned);
            match entry.file_type() {
                kind if kind.is_file() => files.extend(below),
                kind if kind.is_symlink() => links.extend(below),
                _ => {}
            }
            if files.len() > MOST_FILES {
                return Err(Error::bad_input(format!("the folder holds more than {MOST_FILES} files"))
                    .at(path.display())
                    .fix("name the folder that holds only the solution"));
            }
        }
        // A link to anything but a submitted file could lead to the answers, or to another student's work.
        let root = path.canonicalize().reading(path)?;
        let targets: BTreeSet<_> = files.iter().map(|file| root.join(file)).collect();
        links.retain(|link| root.join(link).canonicalize().is_ok_and(|real| targets.contains(&real)));
        files.extend(links);
        files.sort();
        Ok(Self::of(path, is_folder, files))
    }

    pub fn of(path: &Path, is_folder: bool, files: Vec<PathBuf>) -> Self {
        let (starts, is_unnamed, origins, folder, entry) = Default::default();
        Self { path: path.to_owned(), is_folder, files, starts, is_unnamed, origins, folder, entry }
    }

    /// The files and folders directly in a submitted folder, apart from those that hold only clutter.
    pub fn parts(&self) -> BTreeSet<PathBuf> {
        self.files.iter().filter_map(|file| file.iter().next()).map(|name| self.path.join(name)).collect()
    }

    /// A student can commit a link where their file should be, to the reference solver or to a classmate's work.
    pub fn refuse_planted_link(&self, answers: &[PathBuf]) -> Result<()> {
        let path = &self.path;
        let (Ok(named), Ok(real)) = (std::path::absolute(path), path.canonicalize()) else { return Ok(()) };
        let answers: Vec<_> = answers.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let leads_astray = |link: &Path| {
            let (folder, target) = (link.parent()?.canonicalize().ok()?, link.canonicalize().ok()?);
            let is_file_elsewhere = target.is_file() && !target.starts_with(&folder) && !named.starts_with("/dev");
            let enters = |secret: &PathBuf| target.starts_with(secret) && !folder.starts_with(secret);
            Some(is_file_elsewhere || answers.iter().any(enters))
        };
        if named.ancestors().any(|part| part.is_symlink() && leads_astray(part) == Some(true)) {
            return Err(Error::bad_input(format!("it is a link that leads out of its folder, to {}", real.display()))
                .at(path.display())
                .fix("if that is the submission, give its own path"));
        }
        Ok(())
    }

    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    pub fn has_source(&self, catalog: &crate::lang::catalog::Catalog) -> bool {
        self.files.iter().any(|file| catalog.for_file(file).is_some())
    }

    /// Drops the files that it does not `keep`, and looks for the solution only among `starts`.
    pub fn narrow(&mut self, keep: impl Fn(&Path) -> bool, starts: BTreeSet<PathBuf>) {
        self.files.retain(|file| keep(file));
        self.starts = Some(starts);
    }

    /// The student's files that may be the solution.
    pub fn candidates(&self) -> impl Iterator<Item = &PathBuf> {
        let is_start = |file: &PathBuf| self.starts.as_ref().is_none_or(|starts| starts.contains(file));
        self.files.iter().filter(move |file| is_start(file) && self.role(file).is_students())
    }

    pub fn role(&self, file: &Path) -> Role {
        self.origins.get(file).map_or(Role::Found, |(role, _)| *role)
    }

    /// Where one of the student's files is on disk.
    pub fn locate(&self, file: &Path) -> PathBuf {
        match self.origins.get(file) {
            Some((_, Origin::Disk(path))) => path.clone(),
            _ if self.is_folder => self.path.join(file),
            _ => self.path.clone(),
        }
    }

    /// The path, in what was handed in, of a file that was selected from it.
    pub fn original(&self, file: &Path) -> PathBuf {
        let path = self.locate(file);
        let below = path.strip_prefix(&self.path).ok().filter(|below| *below != Path::new(""));
        below.or(path.file_name().map(Path::new)).unwrap_or(file).to_owned()
    }

    fn read(&self, file: &Path, most: ByteSize) -> Result<Vec<u8>> {
        match self.origins.get(file) {
            Some((_, Origin::Held(bytes))) => Ok(bytes.to_vec()),
            _ => read_bounded(&self.locate(file), most),
        }
    }

    pub fn bytes(&self, file: &Path) -> Result<Vec<u8>> {
        self.read(file, LARGEST_EXECUTABLE)
    }

    /// As UTF-8 with plain line feeds and a final one, however it was saved. Also gives the encoding, if it is a guess.
    pub fn text(
        &self,
        file: &Path,
        language: &Language,
        fallback: Option<&'static Encoding>,
    ) -> Result<(String, Option<&'static Encoding>)> {
        Ok(language.decode(&self.read(file, LARGEST_SOURCE)?, fallback))
    }
}

impl Language {
    /// As [`Submission::text`], for the bytes of a source file.
    pub fn decode(&self, bytes: &[u8], fallback: Option<&'static Encoding>) -> (String, Option<&'static Encoding>) {
        let coding_line = self.definition.staging.coding_line.as_ref().filter(|_| !bytes.is_ascii());
        let declared =
            coding_line.and_then(|line| encoding::named(line.groups(&String::from_utf8_lossy(bytes)).next()?.1).ok());
        // The line was just read as ASCII, so it cannot be right about UTF-16.
        let (text, guess) = decode_source(bytes, declared.filter(|it| it.is_ascii_compatible()), fallback);
        let mut text = text.replace("\r\n", "\n");
        if !text.contains('\n') {
            text = text.replace('\r', "\n");
        }
        if !text.ends_with('\n') {
            text.push('\n');
        }
        (text, guess)
    }
}
