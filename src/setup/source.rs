//! Where a set-up gets the judge and the suite.

use std::path::{Path, PathBuf};

use super::new_file::NewFile;
use crate::files::{Location, read_bounded};
use crate::model::{ByteSize, Error, IoContext, Result};
use crate::problem::Place;

/// A revision of a git repository.
#[derive(Clone, Debug, PartialEq)]
pub struct Revision {
    pub url: String,
    pub name: String,
}

impl Revision {
    /// Reads `URL@REV`. No error repeats the text, which may hold a password.
    pub fn parse(text: &str) -> Result<Self> {
        let is_name = |name: &str| {
            name.starts_with(|c: char| c.is_alphanumeric())
                && name.chars().all(|c| c.is_alphanumeric() || "._-/+".contains(c))
        };
        // The `@` of `ssh://git@host/repository` comes before the path.
        let has_path = |url: &str| !url.is_empty() && url.split_once("://").is_none_or(|(_, rest)| rest.contains('/'));
        let (url, name) =
            text.rsplit_once('@').filter(|(url, name)| has_path(url) && is_name(name)).ok_or_else(|| {
                Error::bad_input("it names no revision").fix("write it like https://example.edu/course.git@v1.0")
            })?;
        if let Some((scheme, rest)) = url.split_once("://")
            && let Some((user, _)) = rest.split('/').next().and_then(|host| host.rsplit_once('@'))
            && (scheme != "ssh" || user.contains(':'))
        {
            return Err(Error::bad_input("the URL holds credentials, which would be written into the set-up")
                .fix("remove them, and give the job a secret named JUDGE_GIT_TOKEN"));
        }
        let is_path = !url.contains(':');
        let url = if is_path { text_of(&Path::new(url).canonicalize().reading(Path::new(url))?)? } else { url.into() };
        Ok(Self { url, name: name.into() })
    }

    /// Only the clone can tell a branch from a tag, so the set-up's script checks the other names.
    pub fn pinned(self) -> Result<Self> {
        if ["HEAD", "main", "master"].contains(&self.name.as_str()) {
            return Err(Error::bad_input(format!("`{}` moves, so two students could get different judges", self.name))
                .fix("name a commit or a tag"));
        }
        Ok(self)
    }
}

pub fn text_of(path: &Path) -> Result<String> {
    let error = || Error::bad_input("the path is not UTF-8").at(path.display()).fix("rename it");
    path.to_str().map(str::to_owned).ok_or_else(error)
}

pub enum JudgeSource {
    Git(Revision),
    Binary(Binary),
}

pub struct Binary {
    pub bytes: Vec<u8>,
    pub is_static: bool,
}

impl Binary {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = read_bounded(path, ByteSize::mib(1024))?;
        let needs_loader = names_a_loader(&bytes).ok_or_else(|| {
            Error::bad_input("this is not a 64-bit Linux executable")
                .at(path.display())
                .fix("build one with .ci/static")
        })?;
        Ok(Self { bytes, is_static: !needs_loader })
    }
}

/// Whether a little-endian ELF64 file has a `PT_INTERP` program header. `None` for any other file.
fn names_a_loader(file: &[u8]) -> Option<bool> {
    const INTERPRETER: usize = 3;
    let number = |at: usize, width: usize| {
        Some(file.get(at..)?.get(..width)?.iter().rfold(0, |high, byte| high << 8 | usize::from(*byte)))
    };
    file.starts_with(b"\x7fELF\x02\x01").then_some(())?;
    let (table, size, count) = (number(32, 8)?, number(54, 2)?, number(56, 2)?);
    let kinds: Option<Vec<_>> = (0..count).map(|index| number(table.checked_add(index * size)?, 4)).collect();
    Some(kinds?.contains(&INTERPRETER))
}

pub enum SuiteSource {
    /// The problem's folder, or the assignment's file, in a repository.
    Git {
        revision: Revision,
        problem: String,
    },
    /// The same, absolute or as seen from the set-up's scripts.
    InPlace(PathBuf),
    Copy(SuiteCopy),
}

/// A workspace to go into the set-up.
pub struct SuiteCopy {
    pub files: Vec<NewFile>,
    /// The problem's folder in it, or the assignment's file.
    pub problem: PathBuf,
    /// It holds only what students may see.
    pub is_public: bool,
}

fn copied(from: &Location, to: &Path) -> Result<Vec<NewFile>> {
    let copy = |file: &Location| {
        Ok(NewFile { path: to.join(file.below(from)), bytes: file.read()?, is_executable: is_executable(file) })
    };
    from.files_below()?.iter().map(copy).collect()
}

/// All of a problem's files, by their paths in a workspace.
pub fn files_of(place: &Place) -> Result<Vec<NewFile>> {
    let [problem, cases] = ["problems", "testcases"].map(|parent| Path::new(parent).join(place.folder.name()));
    Ok(copied(&place.folder, &problem)?.into_iter().chain(copied(&place.cases, &cases)?).collect())
}

/// Its workspace's changes to the languages.
pub fn languages_of(place: &Place) -> Result<Vec<NewFile>> {
    place.languages().map_or(Ok(Vec::new()), |folder| copied(&folder, Path::new("languages")))
}

fn is_executable(file: &Location) -> bool {
    use std::os::unix::fs::PermissionsExt;
    file.on_disk().and_then(|path| path.metadata().ok()).is_some_and(|it| it.permissions().mode() & 0o100 != 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_revision_is_told_from_the_user_name() {
        for url in ["https://host/a.git", "git@host:a/b.git", "ssh://git@host/a", "file:///a@b/c"] {
            assert_eq!(
                Revision::parse(&format!("{url}@v/1.0")),
                Ok(Revision { url: url.into(), name: "v/1.0".into() })
            );
        }
        for bad in ["https://host/a", "git@host:a/b.git", "ssh://git@host/a", "https://host/a@", "@v1", "h:a@--all"] {
            assert!(Revision::parse(bad).is_err(), "{bad}");
        }
    }
}
