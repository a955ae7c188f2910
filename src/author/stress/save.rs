//! Writes counterexamples as case files.

use std::path::{Path, PathBuf};

use crate::author::emit::{self, quoted};
use crate::files::PendingFile;
use crate::model::{Digest, Error, Result};
use crate::problem::{Case, Problem};

/// A case file, and the files beside it for text that YAML cannot hold.
struct Draft {
    yaml: String,
    beside: Vec<(String, Vec<u8>)>,
}

fn fingerprint(bytes: &[u8]) -> String {
    Digest::of(bytes).finish()[..10].to_owned()
}

impl Draft {
    fn of(cases: &[&Case], group: &str, problem: &Problem) -> Self {
        let signature = problem.signature.as_ref();
        let yaml = format!("# Found by `judge stress`.\nformat: 1\ngroup: {}\ncases:\n", quoted(group, false));
        let mut draft = Self { yaml, beside: Vec::new() };
        for case in cases {
            let written = emit::case(&case.input, &case.expected, signature).unwrap_or_else(|_| {
                let [input, expected] =
                    [case.input.to_stdin(signature), case.expected.to_stdout(signature)].map(|bytes| {
                        let name = format!("stress-{}.data", fingerprint(&bytes));
                        draft.beside.push((name.clone(), bytes));
                        name
                    });
                format!("  - input_file: {input}\n    expected_file: {expected}\n")
            });
            draft.yaml += &written;
        }
        draft
    }

    fn write(&self, path: &Path, commit: fn(PendingFile) -> Result<()>) -> Result<()> {
        // These are named after their contents, so one that exists is already right.
        let beside = self.beside.iter().map(|(name, bytes)| (path.with_file_name(name), bytes));
        for (path, bytes) in beside.filter(|(path, _)| !path.exists()) {
            commit(PendingFile::holding(&path, bytes)?)?;
        }
        commit(PendingFile::holding(path, self.yaml.as_bytes())?)
    }
}

/// Keeps one case in a folder of the judge's own, under a name that depends only on the case.
pub fn keep(case: &Case, group: &str, problem: &Problem, folder: &Path) -> Result<PathBuf> {
    let draft = Draft::of(&[case], group, problem);
    let path = folder.join(format!("{}.yaml", fingerprint(draft.yaml.as_bytes())));
    draft.write(&path, PendingFile::commit).map(|()| path)
}

/// Makes a new file in `folder`. Its cases are named after it, so it avoids the stem of any name in `taken`.
pub fn add(cases: &[&Case], group: &str, problem: &Problem, folder: &Path, taken: &[&str]) -> Result<PathBuf> {
    let path = |stem: &String| folder.join(format!("{stem}.yaml"));
    let is_free = |stem: &String| {
        path(stem).symlink_metadata().is_err() && !taken.iter().any(|name| name.starts_with(&format!("{stem}-")))
    };
    let stem = (1..u32::MAX).map(|number| format!("stress-{number}")).find(is_free);
    let path = path(&stem.ok_or_else(|| Error::bad_input("every name is taken").at(folder.display()))?);
    Draft::of(cases, group, problem).write(&path, PendingFile::commit_new).map(|()| path)
}
