//! Writes counterexamples as case files.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::author::emit;
use crate::files::{Drafts, PendingFile};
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
    fn of(cases: &[&Case], group: &str, problem: &Problem) -> Result<Self> {
        let (mut file, mut beside, mut typed) = (json!({"format": 1, "group": group}), Vec::new(), String::new());
        let mut entry = |key: &str, bytes: Vec<u8>| match String::from_utf8(bytes) {
            Ok(text) => (key.to_owned(), text),
            Err(binary) => {
                let name = format!("stress-{}.data", fingerprint(binary.as_bytes()));
                beside.push((name.clone(), binary.into_bytes()));
                (format!("{key}_file"), name)
            }
        };
        if let Some(signature) = &problem.signature {
            // serde_yaml would give every number a line of its own, and a board would no longer look like one.
            let items = cases.iter().map(|case| emit::case(&case.input, &case.expected, Some(signature)));
            typed = format!("cases:\n{}", items.collect::<Result<String>>()?);
        } else {
            let mut item = |case: &Case| {
                [entry("input", case.input.to_stdin(None)), entry("expected", case.expected.to_stdout(None))]
            };
            file["cases"] = cases.iter().map(|case| serde_json::Value::from_iter(item(case))).collect();
        }
        let yaml = serde_yaml::to_string(&file).map_err(|error| Error::cannot_judge(error.to_string()))?;
        Ok(Self { yaml: format!("# Found by `judge stress`.\n{yaml}{typed}"), beside })
    }

    fn write(&self, path: &Path, commit: fn(PendingFile) -> Result<()>) -> Result<()> {
        let mut drafts = Drafts::default();
        // These are named after their contents, so one that exists is already right.
        let beside = self.beside.iter().map(|(name, bytes)| (path.with_file_name(name), bytes));
        for (path, bytes) in beside.filter(|(path, _)| !path.exists()) {
            commit(drafts.holding(&path, bytes)?)?;
        }
        commit(drafts.holding(path, self.yaml.as_bytes())?)
    }
}

/// Keeps one case in a folder of the judge's own, under a name that depends only on the case.
pub fn keep(case: &Case, group: &str, problem: &Problem, folder: &Path) -> Result<PathBuf> {
    let draft = Draft::of(&[case], group, problem)?;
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
    Draft::of(cases, group, problem)?.write(&path, PendingFile::commit_new).map(|()| path)
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::model::arbitrary::seeded())]

    #[test]
    fn any_text_reads_back_exactly(input in "(?s).{0,12}", expected in "[a1~# :\t\r\n-]{0,12}") {
        use crate::model::{Answer, Input};
        let problem = Problem { signature: None, ..Problem::find(Some("builtin:card-matching")).unwrap() };
        let (name, group, long_answer, checking) = Default::default();
        let (written, answer) = (Input::Text(input.clone().into()), Answer::Text(expected.clone().into()));
        let case = Case { name, group, input: written, expected: answer, long_answer, checking, invocation: None };
        let file = crate::files::yaml::YamlFile::decode(Draft::of(&[&case], "a", &problem).unwrap().yaml.as_bytes());
        let read = file.unwrap().documents[0].get("cases").unwrap().list().unwrap()[0].clone();
        proptest::prop_assert_eq!(["input", "expected"].map(|key| read.get(key).unwrap().text().unwrap()), [&input, &expected]);
    }
}
