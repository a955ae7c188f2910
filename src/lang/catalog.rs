//! The known languages: those embedded, with a workspace's additions and changes on top.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use include_dir::{Dir, include_dir};

use super::definition::{Allowance, Definition, Locate};
use super::program::Program;
use super::toolchain::{Toolchain, declared_reads};
use crate::files::encoding::decode_any;
use crate::files::yaml::{self, Kind, Node};
use crate::files::{Location, extension};
use crate::model::text::suggest;
use crate::model::{Error, Result};

static DEFINITIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/lang/defs");

/// The language of files that need no compiler: ready executables, and scripts with a shebang.
const EXECUTABLE: &str = "executable";

pub struct Language {
    pub id: String,
    pub(super) definition: Definition,
    /// The workspace that changed or added it, if one did.
    pub(super) workspace: Option<PathBuf>,
    /// Where its templates are looked for, in order.
    folders: Vec<Location>,
    /// False for a variant that has only its parent's extensions.
    claims_extensions: bool,
    toolchain: OnceLock<Result<Toolchain>>,
}

impl Language {
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    pub fn extensions(&self) -> &[String] {
        &self.definition.extensions
    }

    pub fn allowance(&self) -> Allowance {
        self.definition.allowance
    }

    pub fn has_functions(&self) -> bool {
        self.definition.function.is_some()
    }

    /// Where its tools are, or how to install them.
    pub fn tool_paths(&self) -> Result<Vec<String>> {
        Ok(self.toolchain()?.tools.values().map(|tool| tool.executable.display().to_string()).collect())
    }

    pub(super) fn has_source_extension(&self, path: &Path) -> bool {
        self.extensions().contains(&extension(path))
    }

    /// Scripts and executables, which have no extension of their own.
    pub(super) fn is_ready_to_run(&self) -> bool {
        self.extensions().is_empty()
    }

    /// Whether a submission in this language could need the file. Of a script we cannot tell.
    pub(super) fn may_use(&self, path: &Path) -> bool {
        self.is_ready_to_run()
            || self.has_source_extension(path)
            || self.definition.other_extensions.contains(&extension(path))
    }

    pub(super) fn toolchain(&self) -> Result<&Toolchain> {
        self.toolchain
            .get_or_init(|| Toolchain::find(&self.definition, self.workspace.as_deref()))
            .as_ref()
            .map_err(Clone::clone)
    }

    /// One of its own files. `ID/FILE` is a file of an embedded language, for those that share a harness.
    pub(super) fn file(&self, name: &str) -> Result<String> {
        let shared = Location::embedded(&DEFINITIONS);
        let found = self.folders.iter().chain([&shared]).find_map(|folder| folder.join(name).read().ok());
        found.map(|bytes| decode_any(&bytes)).ok_or_else(|| {
            Error::bad_input(format!("the language needs a file named `{name}`")).at(&self.folders[0]).fix("add it")
        })
    }
}

/// One `language.yaml`.
struct Layer {
    file: Location,
    folder: Location,
    settings: Node,
}

/// Maps are merged key by key; anything else is replaced.
fn merge(base: &Node, change: &Node) -> Node {
    let (Ok(old), Ok(new)) = (base.entries(), change.entries()) else { return change.clone() };
    let kept = old.iter().filter(|(key, _)| key.text().is_ok_and(|key| change.entry(key).is_none())).cloned();
    let changed = new.iter().map(|(key, value)| {
        let before = key.text().ok().and_then(|key| base.get(key));
        (key.clone(), before.map_or_else(|| value.clone(), |before| merge(before, value)))
    });
    Node { kind: Kind::Map(kept.chain(changed).collect()), ..change.clone() }
}

/// These keys give a command that runs outside the sandbox, and a workspace may be a stranger's.
fn refuse_probes(settings: &Node) -> Result<(), yaml::Fault> {
    let tools = settings.get("tools").and_then(|tools| tools.entries().ok()).into_iter().flatten();
    match tools.filter_map(|(_, tool)| tool.get("locate")).chain(settings.get("commands")).next() {
        Some(probe) => Err(probe
            .fault("`locate` and `commands` run outside the sandbox, so only built-in languages may have them")
            .fix("name the tool by its real path, and the folders that it needs under `reads`")),
        None => Ok(()),
    }
}

fn language(id: &str, layers: &BTreeMap<String, Vec<Layer>>) -> Result<Language> {
    let own = &layers[id];
    let mut stack: Vec<&Layer> = own.iter().collect();
    if let Some((layer, parent)) = own.iter().rev().find_map(|l| Some((l, l.settings.get("extends")?))) {
        let inherited = parent.text().and_then(|name| {
            let unknown = || parent.fault(format!("unknown language `{name}`"));
            layers.get(name).ok_or_else(|| unknown().fix(suggest(name, layers.keys().map(String::as_str))))
        });
        stack.splice(0..0, inherited.map_err(|fault| fault.in_file(&layer.file))?);
    }
    let settings = stack[1..].iter().fold(stack[0].settings.clone(), |base, layer| merge(&base, &layer.settings));
    let mut definition: Definition = settings.parse().map_err(|fault| fault.in_file(&stack[stack.len() - 1].file))?;
    // A warm command mirrors the recipe that it was written for, and no later one.
    for (style, recipe) in [("function", definition.function.as_mut()), ("program", Some(&mut definition.program))] {
        let last_to_set =
            |key| stack.iter().rposition(|layer| layer.settings.get(style).is_some_and(|it| it.get(key).is_some()));
        if let Some(recipe) = recipe.filter(|_| {
            ["harness", "compile", "run"].map(last_to_set).into_iter().any(|layer| layer > last_to_set("warm"))
        }) {
            recipe.warm = None;
        }
    }
    for extension in definition.extensions.iter_mut().chain(&mut definition.other_extensions) {
        *extension = extension.trim_start_matches('.').to_lowercase();
    }
    let workspace = stack.iter().find_map(|layer| layer.folder.on_disk()?.ancestors().nth(2)).map(Path::to_owned);
    workspace.iter().for_each(|workspace| definition.anchor_at(workspace));
    Ok(Language {
        workspace,
        id: id.to_owned(),
        claims_extensions: definition.extends.is_none() || own.iter().any(|l| l.settings.get("extensions").is_some()),
        definition,
        folders: stack.iter().rev().map(|layer| layer.folder.clone()).collect(),
        toolchain: OnceLock::new(),
    })
}

pub struct Catalog {
    languages: Vec<Arc<Language>>,
}

impl Catalog {
    /// `overrides` is a workspace's `languages` folder, holding `ID.yaml` or `ID/language.yaml`.
    pub fn load(overrides: Option<&Location>) -> Result<Self> {
        let mut layers: BTreeMap<String, Vec<Layer>> = BTreeMap::new();
        for root in [&Location::embedded(&DEFINITIONS)].into_iter().chain(overrides) {
            for child in root.children()? {
                let (id, folder, file) = match child.is_folder() {
                    true => (child.name(), child.clone(), child.yaml_named("language")?),
                    false => (child.stem(), root.join(child.stem()), Some(child).filter(Location::is_yaml)),
                };
                if let Some(file) = file {
                    let settings = yaml::read_document(&file)?;
                    if root.on_disk().is_some() {
                        refuse_probes(&settings).map_err(|fault| fault.in_file(&file))?;
                    }
                    layers.entry(id).or_default().push(Layer { file, folder, settings });
                }
            }
        }
        let mut languages = layers.keys().map(|id| language(id, &layers).map(Arc::new)).collect::<Result<Vec<_>>>()?;
        // A workspace's language wins an extension that an embedded one also has.
        languages.sort_by_key(|language| language.folders[0].on_disk().is_none());
        Ok(Self { languages })
    }

    /// Every language that has source files, by id.
    pub fn all(&self) -> Vec<&Arc<Language>> {
        let mut languages: Vec<_> = self.languages.iter().filter(|language| language.id != EXECUTABLE).collect();
        languages.sort_by_key(|language| &language.id);
        languages
    }

    /// By id, or failing that by name or extension: `cpp`, `C++` and `cc` are one language.
    pub fn named(&self, name: &str) -> Result<&Arc<Language>> {
        let lower = name.to_lowercase();
        let find = |wanted: &dyn Fn(&Language) -> bool| self.languages.iter().find(|language| wanted(language));
        find(&|language| language.id == name)
            .or_else(|| find(&|language| language.name().to_lowercase() == lower))
            .or_else(|| self.for_file(Path::new(&format!("file.{lower}"))))
            .ok_or_else(|| {
                let ids = self.all().into_iter().map(|language| language.id.as_str());
                Error::bad_input(format!("unknown language `{name}`")).fix(suggest(name, ids))
            })
    }

    /// Every language's `reads`, for a command whose language is not known.
    pub(super) fn shared_reads(&self) -> Vec<PathBuf> {
        self.languages.iter().flat_map(|language| declared_reads(&language.definition)).collect()
    }

    pub(super) fn executable(&self) -> Result<&Arc<Language>> {
        self.named(EXECUTABLE)
    }

    pub fn for_file(&self, path: &Path) -> Option<&Arc<Language>> {
        self.languages.iter().find(|language| language.claims_extensions && language.has_source_extension(path))
    }

    /// How to find the real program behind this name, and the language that it belongs to.
    pub(super) fn for_command(&self, name: &str) -> Option<(&Arc<Language>, Option<&Locate>)> {
        let listed = self.languages.iter().find_map(|l| Some((l, Some(l.definition.commands.get(name)?))));
        listed.or_else(|| self.for_tool(name).map(|(l, tool)| (l, l.definition.tools[tool].locate.as_ref())))
    }

    /// The language that a program is in, or whose own runtime its command line starts.
    pub fn language_of<'a>(&'a self, program: &'a Program) -> Option<&'a Arc<Language>> {
        let run_by = |word: &String| {
            let executable = Path::new(word);
            let (language, _) = self.for_command(executable.file_name()?.to_str()?)?;
            let mut tools = language.toolchain().ok()?.tools.values();
            tools.any(|tool| tool.executable.parent() == executable.parent()).then_some(language)
        };
        // A runtime that is a wrapper script comes after its interpreter.
        program.language().or_else(|| program.words.iter().find_map(run_by))
    }

    /// The language that has a tool of this name. `python3.12` counts as `python`.
    pub(super) fn for_tool(&self, name: &str) -> Option<(&Arc<Language>, &str)> {
        let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let mut languages: Vec<_> = self.languages.iter().collect();
        // TypeScript also needs `node`, but a script for `node` is JavaScript.
        languages.sort_by_key(|language| language.definition.tools.len());
        languages.into_iter().find_map(|language| {
            let mut tools = language.definition.tools.iter();
            tools
                .find(|(_, tool)| tool.candidates.iter().any(|c| c == name || c == unversioned))
                .map(|(key, _)| (language, key.as_str()))
        })
    }
}
