//! A student's repository, fetched once, from which any commit's files can be taken.
//!
//! Objects are fetched into a new bare repository and written out by us. Nothing is checked out, so
//! no hook, filter, attribute, submodule or link of the student's takes effect.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use walkdir::WalkDir;

use super::git::{Git, Session};
use super::ungraded::Ungraded;
use super::unpack::{MOST_BYTES, Unpacker, enclosed, is_wanted, too_large};
use crate::model::IoContext;

const TIP: &str = "refs/heads/graded";
/// A clone that staff made keeps the student's other branches in the second.
const BRANCHES: [&str; 2] = ["refs/heads/", "refs/remotes/"];

#[derive(Clone)]
pub struct Commit {
    pub id: String,
    /// The committer's date.
    pub time: Timestamp,
    pub tree: String,
}

impl Commit {
    /// From its id, time and tree, with spaces between.
    fn parse(line: &str) -> Option<Self> {
        let [id, seconds, tree] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
        // A date that cannot be read is no proof of being on time.
        let time = seconds.parse().ok().and_then(|seconds| Timestamp::from_second(seconds).ok());
        Some(Self { id: id.into(), time: time.unwrap_or(Timestamp::MAX), tree: tree.into() })
    }
}

pub struct Repository<'a> {
    git: Session<'a>,
    /// Those of the default branch, the newest first. Work that was merged counts from its merge.
    pub commits: Vec<Commit>,
    /// The name and the tip of each branch that has commits which the default branch lacks.
    pub unmerged: Vec<(String, Commit)>,
    pub is_shallow: bool,
}

fn is_git_folder(path: &Path) -> bool {
    path.join("HEAD").is_file() && path.join("objects").is_dir() && path.join("refs").is_dir()
}

/// The git folder of a bare repository, or of a working copy.
pub fn repository_in(path: &Path) -> Option<PathBuf> {
    let is_bare = is_git_folder(path);
    Some(path.join(".git")).filter(|inner| inner.symlink_metadata().is_ok()).or(is_bare.then(|| path.to_owned()))
}

/// A git folder that a student handed in could point at another repository, such as a classmate's.
fn check_self_contained(folder: &Path) -> Result<(), Ungraded> {
    let entries = WalkDir::new(folder).follow_root_links(false).into_iter();
    let mut entries = entries.filter_entry(|entry| entry.depth() != 1 || entry.file_name() != "hooks").flatten();
    let has_link = entries.any(|entry| !entry.file_type().is_dir() && !entry.file_type().is_file());
    let borrows = ["commondir", "objects/info/alternates", ".git"].iter().any(|name| folder.join(name).exists());
    // Git passes over a folder that is not a repository, and tries other names.
    match has_link || borrows || !is_git_folder(folder) {
        true => Err(Ungraded::error("its git folder is incomplete or points outside itself, so it is not read")),
        false => Ok(()),
    }
}

impl<'a> Repository<'a> {
    /// From a git folder on this machine.
    pub fn local(git: &'a Git, folder: &Path, wants_history: bool, scratch: &Path) -> Result<Self, Ungraded> {
        check_self_contained(folder)?;
        let path = std::path::absolute(folder).map_err(|error| Ungraded::error(error.to_string()))?;
        Self::fetch(git, &path.to_string_lossy(), wants_history, scratch)
    }

    /// `scratch` is an empty folder.
    pub fn fetch(git: &'a Git, url: &str, wants_history: bool, scratch: &Path) -> Result<Self, Ungraded> {
        let git = git.start(url, scratch)?;
        let listed = git.text(&["ls-remote", "--", url, "HEAD", "refs/heads/*", "refs/remotes/*"])?;
        let tips: Vec<_> = listed.lines().filter_map(|line| line.split_once('\t')).collect();
        let heads: Vec<_> = tips.iter().filter(|(_, name)| name.starts_with(BRANCHES[0])).collect();
        let (tip, branch) = match (tips.iter().find(|(_, name)| *name == "HEAD"), &heads[..]) {
            (Some(default), _) | (None, &[default]) => *default,
            (None, []) => return Err(Ungraded::missing("the repository has no commits")),
            (None, _) => {
                let names = crate::model::text::joined(heads.iter().map(|(_, name)| name), ", ");
                return Err(Ungraded::ambiguous(format!("it has no default branch among {names}")));
            }
        };
        let has_branches = tips.iter().any(|(other, _)| *other != tip);
        let mut refspecs = vec![format!("+{branch}:{TIP}")];
        refspecs.extend(BRANCHES.iter().filter(|_| has_branches).map(|them| format!("+{them}*:refs/other/{them}*")));
        let fetch = |depth: &[&str]| {
            let flags =
                ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-auto-gc", "--update-shallow"];
            git.text(&[&flags, depth, &["--", url], &Vec::from_iter(refspecs.iter().map(String::as_str))].concat())
        };
        // Not every server can give a shallow copy.
        if wants_history || has_branches || fetch(&["--depth=1"]).is_err() {
            fetch(&[])?;
        }
        let log = git.text(&["rev-list", "--first-parent", "--format=%H %ct %T", TIP])?;
        let commits: Vec<_> = log.lines().filter_map(Commit::parse).collect();
        if commits.is_empty() {
            return Err(Ungraded::error("git could not list its commits"));
        }
        let unmerged = if has_branches { unmerged(&git)? } else { Vec::new() };
        Ok(Self { is_shallow: scratch.join("git/shallow").exists(), git, commits, unmerged })
    }

    /// Writes the commit's files into `folder`. Gives the paths that are repositories of their own, and so are left out.
    pub fn export(&self, commit: &Commit, folder: &Path) -> Result<Vec<PathBuf>, Ungraded> {
        let listing = self.git.text(&["ls-tree", "-r", "-l", "-z", &commit.id])?;
        let entry = |entry| {
            let (about, name) = str::split_once(entry, '\t')?;
            let [mode, _, object, size] = about.split_whitespace().collect::<Vec<_>>()[..] else { return None };
            Some((mode, object, size.parse::<u64>().unwrap_or(0), enclosed(name).filter(|path| is_wanted(path))?))
        };
        let (mut files, nested): (Vec<_>, Vec<_>) =
            listing.split('\0').filter_map(entry).partition(|(mode, ..)| *mode != "160000");
        files.retain(|(mode, ..)| mode.starts_with("100"));
        if files.iter().fold(0, |total: u64, (_, _, size, _)| total.saturating_add(*size)) > MOST_BYTES.0 {
            return Err(too_large());
        }
        let objects: String = files.iter().map(|(_, object, ..)| format!("{object}\n")).collect();
        let mut blobs = BufReader::new(self.git.run(&["cat-file", "--batch"], &objects, u64::MAX)?);
        let mut unpacker = Unpacker::new(folder)?;
        for (_, object, size, path) in files {
            let mut heading = String::new();
            blobs.read_line(&mut heading).writing(folder)?;
            if heading != format!("{object} blob {size}\n") {
                return Err(Ungraded::error(format!("git could not read {}", path.display())));
            }
            unpacker.add(&path, blobs.by_ref().take(size))?;
            blobs.skip_until(b'\n').writing(folder)?;
        }
        Ok(nested.into_iter().map(|(.., path)| path).collect())
    }
}

/// The newest first, and each tip once.
fn unmerged(git: &Session<'_>) -> Result<Vec<(String, Commit)>, Ungraded> {
    let format = "--format=%(refname:lstrip=4) %(objectname) %(committerdate:unix) %(tree)";
    let listed = git.text(&["for-each-ref", format, "--sort=-committerdate", "--no-merged", TIP, "refs/other"])?;
    let branch = |line: &str| {
        let (name, tip) = line.split_once(' ').filter(|(name, _)| !name.ends_with("/HEAD"))?;
        Some((name.to_owned(), Commit::parse(tip)?))
    };
    let mut seen = std::collections::HashSet::new();
    Ok(listed.lines().filter_map(branch).filter(|(_, tip)| seen.insert(tip.id.clone())).collect())
}
