//! Fetches what a student or a team handed in, and opens it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::git::Git;
use super::member::{Member, Origin};
use super::narrowing::Narrowing;
use super::repository::{Commit, Repository, repository_in};
use super::ungraded::Ungraded;
use super::{listing, zips};
use crate::assignment::asks_for;
use crate::files::extension;
use crate::lang::{Catalog, Submission};
use crate::model::Result;
use crate::problem::Problem;

/// What is the same for every student.
pub struct Fetching<'a> {
    pub git: Git,
    pub catalog: &'a Catalog,
    pub problems: &'a [Problem],
    pub narrowing: Option<&'a Narrowing>,
}

pub struct Work<'a> {
    fetching: &'a Fetching<'a>,
    scratch: &'a Path,
    pub repository: Option<Repository<'a>>,
    /// The files as they stand, unless only commits count.
    pub files: Option<PathBuf>,
    /// A working copy's files are not those of its last commit.
    pub has_uncommitted: bool,
    /// By commit, so that the members of a team open each only once.
    opened: RefCell<HashMap<Option<String>, Rc<Opened>>>,
}

/// One version of the work.
pub struct Opened {
    pub submission: Result<Submission, Ungraded>,
    /// About what it holds that cannot be graded.
    pub notes: Vec<String>,
}

impl Fetching<'_> {
    /// Where `commits_count`, a working copy is graded by its commits, and not as it stands.
    pub(super) fn fetch<'a>(
        &'a self,
        member: &Member,
        commits_count: bool,
        scratch: &'a Path,
    ) -> Result<Work<'a>, Ungraded> {
        let local = |folder: &Path| Repository::local(&self.git, folder, commits_count, scratch);
        let (repository, files) = match &member.origin {
            Origin::Nowhere(why) => return Err(why.clone()),
            Origin::Parts(parts) => {
                let folder = scratch.join("files");
                let by_glob = |file: &Path| self.narrowing.is_some_and(|narrowing| narrowing.matches(file));
                let by_problem = |file: &Path| self.problems.iter().any(|problem| asks_for(problem, file));
                listing::gather(parts, &member.student, &[&by_glob, &by_problem], &folder)?;
                (None, Some(folder))
            }
            Origin::Url(url) => match url.strip_prefix("file://").and_then(|path| repository_in(Path::new(path))) {
                Some(folder) => (Some(local(&folder)?), None),
                None => (Some(Repository::fetch(&self.git, url, commits_count, scratch)?), None),
            },
            Origin::Path(path) => match repository_in(path) {
                Some(folder) if folder == *path => (Some(local(&folder)?), None),
                Some(folder) if commits_count => (Some(local(&folder)?), Some(path.clone())),
                // As its files are graded, a git folder that cannot be read costs only the commit.
                Some(folder) => (local(&folder).ok(), Some(path.clone())),
                None => (None, Some(path.clone())),
            },
        };
        let has_uncommitted = repository.as_ref().zip(files.as_ref()).is_some_and(|(repository, working_copy)| {
            !self.is_as_committed(repository, working_copy, &scratch.join("tip")).unwrap_or(false)
        });
        let files = files.filter(|_| repository.is_none() || !commits_count);
        Ok(Work { fetching: self, scratch, repository, files, has_uncommitted, opened: RefCell::default() })
    }

    /// New files count only if they are source.
    fn is_as_committed(
        &self,
        repository: &Repository<'_>,
        working_copy: &Path,
        folder: &Path,
    ) -> Result<bool, Ungraded> {
        repository.export(&repository.commits[0], folder)?;
        let (mut working, committed) = (Submission::open(working_copy)?, Submission::open(folder)?);
        let is_committed = |file: &PathBuf| committed.files().binary_search(file).is_ok();
        working.files.retain(|file| is_committed(file) || self.catalog.for_file(file).is_some());
        Ok(working.digest()? == committed.digest()?)
    }
}

/// Git LFS keeps a few lines like this in place of the file.
fn is_lfs_pointer(path: &Path) -> bool {
    const START: &[u8] = b"version https://git-lfs.github.com/spec/";
    let mut start = [0; START.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == START
}

impl Work<'_> {
    /// A commit, or with `None` the files as they stand.
    pub fn open(&self, commit: Option<&Commit>) -> Rc<Opened> {
        let open = || {
            let mut notes = Vec::new();
            Rc::new(Opened { submission: self.submission(commit, &mut notes), notes })
        };
        Rc::clone(self.opened.borrow_mut().entry(commit.map(|commit| commit.id.clone())).or_insert_with(open))
    }

    fn submission(&self, commit: Option<&Commit>, notes: &mut Vec<String>) -> Result<Submission, Ungraded> {
        const MOST_NAMED: usize = 5;
        let Fetching { catalog, narrowing, .. } = self.fetching;
        let scratch = self.scratch.join(commit.map_or("as-it-stands", |commit| &commit.id));
        let exported = scratch.join("files");
        if let Some((repository, commit)) = self.repository.as_ref().zip(commit) {
            notes.extend(repository.export(commit, &exported)?.iter().take(MOST_NAMED).map(|nested| {
                format!(
                    "`{}` is a nested repository or a submodule, so its files are not in this one and were not graded.",
                    nested.display()
                )
            }));
        }
        let mut submission = Submission::open(self.files.as_ref().filter(|_| commit.is_none()).unwrap_or(&exported))?;
        let is_work = |file: &Path| catalog.for_file(file).is_some() || extension(file) == "zip";
        let is_pointer = |file: &PathBuf| is_work(file) && is_lfs_pointer(&submission.locate(file));
        let (pointers, files): (Vec<_>, _) = submission.files().iter().cloned().partition(is_pointer);
        submission.files = files;
        notes.extend(pointers.iter().take(MOST_NAMED).map(|file| {
            format!(
                "`{}` is only a Git LFS pointer, so it was not graded. The file itself must be committed.",
                file.display()
            )
        }));
        let mut submission = zips::unpack(submission, self.repository.is_none(), catalog, &scratch, notes)?;
        narrowing.map_or(Ok(()), |narrowing| narrowing.apply(&mut submission))?;
        Ok(submission)
    }
}
