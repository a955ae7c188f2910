//! The contents of a `language.yaml`. `docs/language-files.md` describes each key.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::pattern::{NamePattern, Pattern};
use crate::model::{ByteSize, Limits, Style, TimeSpan};

pub type Argv = Vec<String>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    pub name: String,
    /// The language this one starts from. A variant is used only when asked for by id.
    pub extends: Option<String>,
    /// This variant is also used under its parent's id, where its tools are found.
    #[serde(default)]
    pub stands_in: bool,
    #[serde(default)]
    pub extensions: Vec<String>,
    /// Files that sources may pull in, but that are never an entry.
    #[serde(default)]
    pub other_extensions: Vec<String>,
    #[serde(default)]
    pub tools: BTreeMap<String, Tool>,
    #[serde(default)]
    pub install: String,
    /// Outside the tools' own folders. A relative path starts at the workspace, and a name may hold one `*`.
    #[serde(default)]
    pub reads: Vec<String>,
    /// Libraries, written as `reads` are, which follow `{out}` in `{class_path}`.
    #[serde(default)]
    pub class_path: Vec<String>,
    /// Where a package manager puts libraries, below a project or a prefix. Those that exist are `{packages}`.
    #[serde(default)]
    pub packages: Vec<String>,
    /// Programs that `--cmd` may name, besides the tools, and how to see past their shims.
    #[serde(default)]
    pub commands: BTreeMap<String, Locate>,
    #[serde(default)]
    pub environment: BTreeMap<String, String>,
    /// Named lists that a command splices in with `{name}`.
    #[serde(default)]
    pub flags: BTreeMap<String, Argv>,
    /// After a compile error, `{retry}` stands for the first of these flags that the compiler knows.
    #[serde(default)]
    pub retry: Vec<String>,
    #[serde(default)]
    pub allowance: Allowance,
    /// What the runtime needs beside its heap.
    #[serde(default)]
    pub runtime_memory: ByteSize,
    #[serde(default)]
    pub comments_and_strings: Vec<Literal>,
    #[serde(default)]
    pub detect: Detect,
    #[serde(default)]
    pub staging: Staging,
    pub strategy: Option<Strategy>,
    pub prepare: Option<Prepare>,
    pub precompile: Option<Precompile>,
    /// Compiles the source alone, to tell its own errors from a mismatch with the harness.
    #[serde(default)]
    pub check: Vec<Argv>,
    /// A program that tries what a copy of a snapshot could get wrong, and then prints its input.
    pub probe: Option<String>,
    pub function: Option<Recipe>,
    pub program: Recipe,
    /// Makes this variant a framework for unit tests, whose `program` builds and runs them.
    pub tests: Option<Framework>,
    /// How to learn what a source uses, for a problem's `forbid`. Without it, the text is searched.
    pub uses: Option<Uses>,
    #[serde(default)]
    pub types: BTreeMap<String, String>,
    #[serde(default)]
    pub logs: Logs,
}

impl Definition {
    /// Makes relative paths start at the workspace, and never at the current folder, which may be a student's.
    pub fn anchor_at(&mut self, workspace: &Path) {
        // A tool is located by running it outside the sandbox, which only those on the user's own PATH may be.
        for tool in self.tools.values_mut().filter(|tool| tool.candidates.iter().any(|name| name.contains('/'))) {
            tool.locate = None;
        }
        let tools = self.tools.values_mut().flat_map(|tool| &mut tool.candidates).filter(|name| name.contains('/'));
        let libraries = self.tests.iter_mut().flat_map(|framework| &mut framework.libraries);
        for path in self.reads.iter_mut().chain(&mut self.class_path).chain(libraries).chain(tools) {
            *path = workspace.join(&path).to_string_lossy().into_owned();
        }
    }

    pub fn recipe(&self, style: Style) -> Option<&Recipe> {
        match style {
            Style::Function => self.function.as_ref(),
            Style::Program => Some(&self.program),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tool {
    pub candidates: Vec<String>,
    pub locate: Option<Locate>,
}

/// Asks a tool where it really is, since what is on PATH may be a version manager's shim.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Locate {
    pub arguments: Argv,
    /// Each match's first group is a path. The first leads to the tool; all become readable.
    pub pattern: Pattern,
    /// The paths that a match gives in place of its first group, with `${1}` for a group and `*` in the last name.
    #[serde(default)]
    pub paths: Vec<String>,
    /// Where the tool is below the first path, when that is a folder.
    pub executable: Option<String>,
    /// Skips the question when PATH leads to a binary of the tool's own name.
    #[serde(default)]
    pub only_shims: bool,
}

/// Work that is done once for a toolchain, with no submission. Its `{out}` is then `{prepared}`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prepare {
    /// The language's own files, put in `{harness}`.
    #[serde(default)]
    pub files: Vec<String>,
    pub steps: Vec<Argv>,
    /// Every build's `{out}` starts as a copy of `{prepared}`, for what is needed to run too.
    #[serde(default)]
    pub into_out: bool,
}

/// As [`Prepare`], for work that only makes compiling faster.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Precompile {
    /// It is only for a lone source whose code matches.
    pub when: Option<Pattern>,
    /// With the prelude, it is for any source.
    #[serde(default)]
    pub for_prelude: bool,
    #[serde(default)]
    pub files: Vec<String>,
    pub steps: Vec<Argv>,
    /// What `{precompiled}` stands for once the steps have run. Their `{out}` is `{precompiled.out}`.
    pub flags: Argv,
}

/// What a unit-test framework needs besides a language's keys. Its runs write JUnit XML or TAP to `{report}`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Framework {
    /// The arguments, after `program.run`, that report every test.
    pub list: Argv,
    /// The arguments that run one.
    pub one: Argv,
    /// `list` works on the tests' source, so nothing is compiled for it and the problem needs no solver.
    #[serde(default)]
    pub lists_from_source: bool,
    /// Those that exist follow `class_path`.
    #[serde(default)]
    pub libraries: Vec<String>,
    /// Where a project keeps its tests.
    pub layout: Option<String>,
    /// Files that the framework reads by name. They are the problem's, or else empty.
    #[serde(default)]
    pub settings: Vec<String>,
    /// The mark that turns a test off.
    pub disabled: Option<Pattern>,
    /// What stands where a hidden test was taken out of its file.
    #[serde(default)]
    pub filler: String,
}

/// Steps that write to `{out}/uses` a line `FILE:LINE:NAME` for each outside name that `{submitted}` uses.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Uses {
    /// The language's own files, put in `{harness}`.
    pub files: Vec<String>,
    pub steps: Vec<Argv>,
    /// The steps read a compiled program, which is first built again with these flags for `{sanitize}`.
    pub rebuild: Option<Argv>,
}

/// Added to a problem's limits, to pay for the runtime.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Allowance {
    pub time: TimeSpan,
    pub memory: ByteSize,
}

impl Allowance {
    pub fn added_to(self, limits: Limits) -> Limits {
        Limits { cpu: limits.cpu + self.time.0, memory: ByteSize(limits.memory.0 + self.memory.0), ..limits }
    }
}

/// A comment or a string, in which detection must see nothing.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Literal {
    /// All of it, or its opening when `until` is given. A group named `code` is context that stays.
    #[serde(rename = "match")]
    pub pattern: Pattern,
    /// The closing text, in which `${1}` is the opening's first group.
    pub until: Option<String>,
    #[serde(default)]
    pub nests: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Detect {
    /// A definition of `{name}`. When the match ends in `(`, the parameters follow.
    pub function: Vec<NamePattern>,
    /// The same for a method of `{class}`. Without any, `function` serves.
    pub method: Vec<NamePattern>,
    /// The same for what makes an object of `{name}`.
    pub constructor: Vec<NamePattern>,
    /// A declaration of the class or struct `{name}`.
    #[serde(rename = "type")]
    pub types: Vec<NamePattern>,
    /// What must follow the parameters, where calls and prototypes look like definitions.
    pub body: Option<Pattern>,
    /// For languages whose compiler will not judge the fit.
    pub count_parameters: bool,
    /// A first parameter that is not an argument, such as `self`.
    pub receiver: Option<Pattern>,
    /// The name in the heading of a block that encloses the function.
    pub owner: Option<Pattern>,
    /// Where a program starts. Without it, any file is a program.
    pub main: Option<Pattern>,
    /// Without `main`: top-level code that does something, so that a provided file is a program and not a library.
    pub acts: Option<Pattern>,
    /// Matched against the source as written, since a path such as `/dev/stdin` is a string.
    pub reads_stdin: Option<Pattern>,
    pub top_level_call: Option<NamePattern>,
    /// Older files have it, and it means nothing.
    #[serde(rename = "needs_fresh")]
    _needs_fresh: Option<IgnoredAny>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Staging {
    /// A file in which this matches outside all braces takes the first group as its name.
    pub named_after: Option<Pattern>,
    /// The first that matches gives the entry another extension.
    pub extension_when: Vec<ExtensionRule>,
    /// Its first group is the encoding that a source says it is saved in.
    pub coding_line: Option<Pattern>,
    /// The first group of each match is overwritten with spaces, in every file.
    pub erase: Option<Pattern>,
    /// Templates, rendered into the folder above `{src}`, for tools that look upwards for their settings.
    pub above_sources: Vec<String>,
    /// A template that goes after the entry in every build, `check` too, with what the source takes for granted.
    pub completion: Option<String>,
    /// Which other files of a folder join `{sources}`.
    pub companions: Companions,
    /// The entry's name, less its extension, where the compiler goes by that.
    pub entry_name: Option<String>,
}

/// An edit to the code of `{sources}`. It must keep every line where it is.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rewrite {
    #[serde(rename = "match")]
    pub pattern: Pattern,
    /// A template, in whose result `${1}` is the pattern's first group.
    pub with: String,
    #[serde(default)]
    pub entry_only: bool,
    /// It is only for the student's files, and only when the program starts in one of the problem's.
    #[serde(default)]
    pub beside_driver: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExtensionRule {
    #[serde(rename = "match")]
    pub pattern: Pattern,
    pub extension: String,
}

#[derive(Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Companions {
    /// The entry pulls in what it needs.
    #[default]
    None,
    /// Those that are not an entry themselves and that no other file includes.
    Linked,
    /// As `Linked`, but only from the entry's own folder.
    Beside,
    /// As `Linked`, but only those that share a header with the entry or define what it only promises.
    /// The pattern matches a promise, such as a prototype, and its first group is the name.
    Providing(Pattern),
    /// Those that declare, outside all braces, a name in use. The pattern's first group is the name.
    Declaring(Pattern),
}

/// Logic that data cannot express.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    /// Reads the class files in `{out}` to give `{class}` and `{parameters}`.
    Jvm,
}

/// How one style is built and run. Templates are named by their file in the language's folder.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// Templates, rendered into `{harness}` under their own names less `.jinja`.
    #[serde(default)]
    pub harness: Vec<String>,
    /// A template's text, which goes before the entry's first line, on that line, so that line numbers hold.
    #[serde(default)]
    pub prefix: String,
    /// Where two match at one place, the first is used.
    #[serde(default)]
    pub rewrite: Vec<Rewrite>,
    /// A template that goes after the entry's last line.
    pub append: Option<String>,
    #[serde(default)]
    pub compile: Vec<Argv>,
    pub run: Argv,
    /// What `{snapshot}` stands for in `run`. It makes the runtime ask for one before it loads the submission.
    pub snapshot: Option<Argv>,
    /// Older files have it, and it means nothing.
    #[serde(rename = "warm")]
    _warm: Option<IgnoredAny>,
    pub starter: Option<String>,
    /// The version of the encoding that the harness understands, if it is not the first.
    pub wire: Option<u32>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Logs {
    /// In a crashed program's stderr, this means that it ran out of memory.
    pub out_of_memory: Option<Pattern>,
    /// The same for stack. Without it, any invalid memory access may mean that.
    pub out_of_stack: Option<Pattern>,
    /// What the runtime prints for an error that nothing caught, where the exit code could pass for a verdict.
    pub uncaught: Option<Pattern>,
    /// Text to remove: the harness's stack frames and the runtime's chatter.
    pub hide: Vec<Pattern>,
    pub symbolize: Option<Symbolize>,
    pub hints: Vec<Hint>,
}

/// Turns the addresses that a crash prints into source lines.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Symbolize {
    /// Each match is removed, and its first group is added to the command.
    pub address: Pattern,
    pub command: Argv,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hint {
    pub when: Pattern,
    /// `${1}` is the pattern's first group.
    pub say: String,
    /// It says how to install a library that the prelude promises, so with the prelude the fault is the machine's.
    #[serde(default)]
    pub promised: bool,
}
