//! What a course's problem asks of the files that are handed in, and what it adds to them.

use std::collections::BTreeMap;
use std::path::Path;

use globset::Glob;

use super::program::ProgramSource;
use crate::files::yaml::{Fault, Node};
use crate::files::{FilePattern, Location};
use crate::model::{ByteSize, Digest, Error, Files, Result};

#[derive(Clone, Debug, Default)]
pub struct Coursework {
    /// The student's files. With none, all that is handed in may be used.
    pub submit: Vec<FilePattern>,
    pub provide: Files,
    /// The name of the file that the program starts in, whether it is provided or handed in.
    pub entry: Option<FilePattern>,
    pub forbid: Vec<String>,
    pub tests: Option<UnitTests>,
    pub languages: LanguageRules,
    /// For the student's files together.
    pub most_code: Option<ByteSize>,
}

/// A language is named here by its id or by an extension.
#[derive(Clone, Debug, Default)]
pub struct LanguageRules {
    /// With none, all are.
    pub allowed: Vec<String>,
    /// What work in one language gets in place of the problem's `provide`.
    pub provide: BTreeMap<String, Files>,
}

impl LanguageRules {
    pub fn is_empty(&self) -> bool {
        self.allowed.is_empty() && self.provide.is_empty()
    }
}

#[derive(Clone, Debug)]
pub struct UnitTests {
    /// The id of a framework.
    pub framework: String,
    pub location: Location,
    pub runs_disabled: bool,
    /// The problem's `solver`, which here is a submission and answers no input.
    pub reference: Option<ProgramSource>,
    /// The manifest and the line of `tests`.
    pub origin: String,
}

/// A list, or one item that stands for a list of it.
pub fn items(node: Option<&Node>) -> &[Node] {
    node.map_or(&[], |node| node.list().unwrap_or(std::slice::from_ref(node)))
}

fn patterns(node: Option<&Node>) -> Result<Vec<FilePattern>, Fault> {
    let pattern = |node: &Node| node.text()?.parse().map_err(|error| Fault { line: Some(node.line), error });
    items(node).iter().map(pattern).collect()
}

fn replaces_work(node: &Node, name: &Path) -> Fault {
    node.fault(format!("{} would replace the student's work, which `submit` names", name.display()))
        .fix("provide only the files that students do not write")
}

impl Coursework {
    /// For an assignment's `submit`.
    pub fn replace_submit(&mut self, node: &Node) -> Result<(), Fault> {
        self.submit = patterns(Some(node))?;
        let clash = self.provide.keys().find(|name| self.submit.iter().any(|pattern| pattern.spells(name)));
        clash.map_or(Ok(()), |name| Err(replaces_work(node, name)))
    }

    /// `file` is the manifest, and `root` what it holds.
    pub fn load(root: &Node, file: &Location) -> Result<Self> {
        Self::parse(root, file).map_err(|fault| fault.in_file(file))
    }

    fn parse(root: &Node, file: &Location) -> Result<Self, Fault> {
        let mut coursework = Self { submit: patterns(root.get("submit"))?, ..Self::default() };
        for node in items(root.get("provide")) {
            let at_line = |error| Fault { line: Some(node.line), error };
            for location in named(node, file)? {
                let files = if location.is_folder() {
                    location.files_below().map_err(at_line)?
                } else {
                    vec![location.clone()]
                };
                for found in files {
                    let name = found.below(&location.sibling("")).to_owned();
                    if coursework.submit.iter().any(|pattern| pattern.spells(&name)) {
                        return Err(replaces_work(node, &name));
                    }
                    if coursework.provide.insert(name.clone(), found.read().map_err(at_line)?.into()).is_some() {
                        return Err(node
                            .fault(format!("two files would be put at {}", name.display()))
                            .fix("keep one"));
                    }
                }
            }
        }
        if let Some(node) = root.get("entry") {
            let name = Path::new(node.text()?).file_name().unwrap_or_default().to_string_lossy().parse();
            coursework.entry = Some(name.map_err(|error| Fault { line: Some(node.line), error })?);
        }
        for node in items(root.get("forbid")) {
            if !node.text()?.contains(char::is_alphanumeric) || node.text()?.trim().contains([' ', ',']) {
                let fault = node.fault(format!("`{}` is not a name", node.text()?));
                return Err(fault.fix("list imports and calls, as in `forbid: [java.util.TreeMap, sorted]`"));
            }
            coursework.forbid.push(node.text()?.trim().to_owned());
        }
        coursework.tests = root.get("tests").map(|node| UnitTests::parse(node, root, file)).transpose()?;
        Ok(coursework)
    }

    /// Adds nothing for a problem that has none of these keys. The tests' files are added when they are read.
    pub fn add_to(&self, digest: &mut Digest) {
        self.submit.iter().for_each(|pattern| digest.add(format!("submit {pattern}")));
        self.forbid.iter().for_each(|name| digest.add(format!("forbid {name}")));
        self.entry.iter().for_each(|name| digest.add(format!("entry {name}")));
        digest.add_files(&self.provide);
        self.languages.allowed.iter().for_each(|language| digest.add(format!("allow {language}")));
        self.most_code.iter().for_each(|size| digest.add(format!("code {size}")));
        for (language, files) in &self.languages.provide {
            digest.add(format!("provide {language}"));
            digest.add_files(files);
        }
    }
}

/// The files and folders of the problem that `node` names. The last name may be a glob.
fn named(node: &Node, file: &Location) -> Result<Vec<Location>, Fault> {
    let written = node.text()?.trim().replace('\\', "/");
    let location = file.sibling(written.trim_end_matches('/'));
    if Path::new(&written).file_name().is_none() {
        let fault = node.fault(format!("`{written}` holds the problem's own files"));
        return Err(fault.fix("put these files in a folder of their own, and name that"));
    }
    let mut found = vec![location.clone()];
    if let Some(glob) = Glob::new(&location.name()).ok().filter(|_| !location.exists()) {
        found = location.sibling("").children().map_err(|error: Error| Fault { line: Some(node.line), error })?;
        found.retain(|child| glob.compile_matcher().is_match(child.name()));
    }
    if found.first().is_none_or(|first| !first.exists()) {
        return Err(node
            .fault(format!("`{written}` does not exist"))
            .fix("name it by its path from the problem's folder"));
    }
    Ok(found)
}

impl UnitTests {
    fn parse(node: &Node, root: &Node, file: &Location) -> Result<Self, Fault> {
        const RUN_DISABLED: &str = "run_disabled";
        const FOR_CASES: [&str; 9] =
            ["signature", "checker", "generator", "validator", "explainer", "constraints", "layout", "style", "entry"];
        if let Some((key, other)) = FOR_CASES.iter().find_map(|key| Some((key, root.get(key)?))) {
            return Err(other
                .fault(format!("`{key}` is for cases with inputs, and this problem has unit tests"))
                .fix("remove the key"));
        }
        let shape = "write it like `tests: {pytest: tests}` or `tests: {junit: src/test}`";
        let entries = node.entries().map_err(|fault| fault.fix(shape))?;
        let frameworks: Vec<_> = entries.iter().filter(|(key, _)| key.text().ok() != Some(RUN_DISABLED)).collect();
        let [(framework, path)] = frameworks[..] else {
            return Err(node.fault("it takes one framework, with a file or a folder").fix(shape));
        };
        let [location] = &named(path, file)?[..] else {
            return Err(path.fault("it matches several files").fix("name the folder that holds them"));
        };
        Ok(Self {
            framework: framework.text()?.to_owned(),
            location: location.clone(),
            runs_disabled: node.get(RUN_DISABLED).map_or(Ok(false), Node::parse)?,
            reference: None,
            origin: format!("{file}:{}", node.line),
        })
    }
}
