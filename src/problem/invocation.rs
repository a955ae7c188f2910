//! How a case starts a program, and what it expects of it besides its output.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use regex::bytes::{Regex, RegexBuilder};

use crate::files::yaml::{Fault, Node};
use crate::model::{Digest, Files};

pub const INVOCATION_KEYS: [&str; 5] = ["args", "files", "expected_files", "expected_exit", "expected_pattern"];

/// What Linux allows one argument, less a margin.
const LONGEST_ARGUMENTS: usize = 100_000;

type FilesOrBlanks = BTreeMap<PathBuf, Option<Arc<[u8]>>>;

#[derive(Clone, Debug, Default)]
pub struct Invocation {
    pub args: Vec<String>,
    pub files: Files,
    /// A file with no contents is left to the solver.
    pub expected_files: FilesOrBlanks,
    pub expected_exit: Option<i32>,
    pub expected_pattern: Option<Regex>,
}

impl Invocation {
    /// `None` if the case has none of its keys.
    pub fn parse(case: &Node) -> Result<Option<Self>, Fault> {
        if INVOCATION_KEYS.iter().all(|key| case.entry(key).is_none()) {
            return Ok(None);
        }
        let given = files(case.get("files"))?.into_iter();
        Ok(Some(Self {
            args: case.get("args").map_or(Ok(Vec::new()), args)?,
            files: given.map(|(path, bytes)| (path, bytes.unwrap_or_default())).collect(),
            expected_files: files(case.get("expected_files"))?,
            expected_exit: case.get("expected_exit").map(exit_code).transpose()?,
            expected_pattern: case.get("expected_pattern").map(pattern).transpose()?,
        }))
    }

    pub fn expects_anything(&self) -> bool {
        !self.expected_files.is_empty() || self.expected_exit.is_some() || self.expected_pattern.is_some()
    }

    pub fn has_blank_files(&self) -> bool {
        self.expected_files.values().any(Option::is_none)
    }

    /// Of what a run is given, its stdin included.
    pub fn input_digest(&self, stdin: &[u8]) -> Digest {
        let mut digest = Digest::of(stdin);
        digest.add(format!("{:?}", self.args));
        digest.add_files(&self.files);
        digest
    }

    pub fn digest(&self) -> [u8; 32] {
        let mut digest = self.input_digest(&[]);
        digest.add(format!(
            "{:?} {:?}",
            self.expected_exit.unwrap_or(0),
            self.expected_pattern.as_ref().map(Regex::as_str)
        ));
        let expected =
            self.expected_files.iter().map(|(path, bytes)| (path.clone(), bytes.clone().unwrap_or_default()));
        digest.add_files(&expected.collect());
        digest.bytes()
    }
}

fn args(node: &Node) -> Result<Vec<String>, Fault> {
    let shape = "write a list with an item for each argument, as in `args: [in.txt, \"-n\", 3]`";
    let word = |item: &Node| item.text().map(str::to_owned).map_err(|fault| fault.fix(shape));
    let words = node.list().map_err(|fault| fault.fix(shape))?.iter().map(word).collect::<Result<Vec<_>, _>>()?;
    if words.iter().any(|word| word.contains('\0'))
        || words.iter().map(|it| it.len() + 1).sum::<usize>() > LONGEST_ARGUMENTS
    {
        let fault = node.fault(format!("arguments hold no zero byte, and at most {LONGEST_ARGUMENTS} bytes in all"));
        return Err(fault.fix("put the data under `files` or `input`"));
    }
    Ok(words)
}

fn files(node: Option<&Node>) -> Result<FilesOrBlanks, Fault> {
    let shape = "write each name with its text, as in `{in.txt: \"1 2\\n\"}`";
    let mut files = BTreeMap::<PathBuf, _>::new();
    for (key, contents) in node.map_or(Ok(&[][..]), Node::entries).map_err(|fault| fault.fix(shape))? {
        let name = key.text()?;
        let path: PathBuf = Path::new(name).components().filter(|part| *part != Component::CurDir).collect();
        let is_name = |part: Component<'_>| matches!(part, Component::Normal(name) if name.len() <= 255);
        if !path.components().all(is_name) || !(1..=8).contains(&path.iter().count()) || name.contains('\0') {
            let fault = key.fault(format!("`{name}` is not a file in the program's folder"));
            return Err(fault.fix("write a name, or a short path with no `..`, as in data/in.txt"));
        }
        if files.keys().any(|other| other.starts_with(&path) || path.starts_with(other)) {
            return Err(key
                .fault(format!("`{name}` is named twice, or as both a file and a folder"))
                .fix("rename one"));
        }
        if contents.is_folded && contents.line > key.line {
            return Err(contents
                .fault("YAML would join these lines into one")
                .fix(format!("write `{name}: |` to keep them")));
        }
        let text = (!contents.is_blank()).then(|| contents.text().map_err(|fault| fault.fix(shape))).transpose()?;
        files.insert(path, text.map(|text| text.as_bytes().into()));
    }
    Ok(files)
}

fn exit_code(node: &Node) -> Result<i32, Fault> {
    node.text()?.parse::<u8>().map(Into::into).map_err(|_| {
        node.fault("an exit code is a number from 0 to 255").fix("write one; a program that returns -1 exits with 255")
    })
}

fn pattern(node: &Node) -> Result<Regex, Fault> {
    // A block scalar ends with a line break that nobody means.
    let built = RegexBuilder::new(node.text()?.trim_end_matches('\n')).multi_line(true).crlf(true).build();
    built.map_err(|error| {
        node.fault(format!("this is not a regular expression that can be used:\n{error}")).fix("correct it")
    })
}
