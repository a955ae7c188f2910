//! The known languages: those embedded, with a workspace's additions and changes on top.

pub mod definition;
mod language;
mod layers;
pub mod pattern;
pub mod toolchain;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use definition::Allowance;
pub use language::Language;

use self::definition::Locate;
use self::toolchain::declared_reads;
use crate::files::Location;
use crate::model::text::suggest;
use crate::model::{Error, Result};

/// The language of files that need no compiler: ready executables, and scripts with a shebang.
const EXECUTABLE: &str = "executable";

pub struct Catalog {
    languages: Vec<Arc<Language>>,
    /// Variants that run unit tests, and no submission of their own.
    frameworks: Vec<Arc<Language>>,
}

impl Catalog {
    /// `overrides` is a workspace's `languages` folder, holding `ID.yaml` or `ID/language.yaml`.
    pub fn load(overrides: Option<&Location>) -> Result<Self> {
        let (frameworks, mut languages): (Vec<_>, Vec<_>) =
            layers::load(overrides)?.into_iter().map(Arc::new).partition(|it| it.definition.tests.is_some());
        // A workspace's language wins an extension that an embedded one also has.
        languages.sort_by_key(|language| language.folders[0].on_disk().is_none());
        Ok(Self { languages, frameworks })
    }

    pub fn framework(&self, id: &str) -> Result<&Arc<Language>> {
        self.frameworks.iter().find(|framework| framework.id.eq_ignore_ascii_case(id)).ok_or_else(|| {
            let ids = self.frameworks.iter().map(|framework| framework.id.as_str());
            Error::bad_input(format!("unknown test framework `{id}`")).fix(suggest(id, ids))
        })
    }

    /// The language that a framework's tests are written in, and otherwise the language itself.
    pub fn base<'a>(&'a self, language: &'a Arc<Language>) -> &'a Arc<Language> {
        let parent = language.definition.extends.as_ref().filter(|_| language.definition.tests.is_some());
        parent.and_then(|id| self.named(id).ok()).unwrap_or(language)
    }

    /// Every language that has source files, by id.
    pub fn all(&self) -> Vec<&Arc<Language>> {
        let with_sources = self.languages.iter().filter(|language| language.id != EXECUTABLE);
        let mut languages: Vec<_> = with_sources.map(Language::as_installed).collect();
        languages.sort_by_key(|language| &language.id);
        languages
    }

    /// By id, or failing that by name or extension: `cpp`, `C++` and `cc` are one language.
    pub fn named(&self, name: &str) -> Result<&Arc<Language>> {
        let lower = name.to_lowercase();
        let find = |wanted: &dyn Fn(&Language) -> bool| self.languages.iter().find(|language| wanted(language));
        find(&|language| language.id == name)
            .or_else(|| find(&|language| language.name().to_lowercase() == lower))
            .map(Language::as_installed)
            .or_else(|| self.for_file(Path::new(&format!("file.{lower}"))))
            .ok_or_else(|| {
                let ids = self.all().into_iter().map(|language| language.id.as_str());
                Error::bad_input(format!("unknown language `{name}`")).fix(suggest(name, ids))
            })
    }

    /// Every language's `reads`, for a command whose language is not known.
    pub fn shared_reads(&self) -> Vec<PathBuf> {
        self.languages.iter().flat_map(|language| declared_reads(&language.definition)).collect()
    }

    pub fn executable(&self) -> Result<&Arc<Language>> {
        self.named(EXECUTABLE)
    }

    pub fn for_file(&self, path: &Path) -> Option<&Arc<Language>> {
        let claims = |language: &&Arc<Language>| language.claims_extensions && language.has_source_extension(path);
        self.languages.iter().find(claims).map(Language::as_installed)
    }

    /// How to find the real program behind this name, and the language that it belongs to.
    pub fn for_command(&self, name: &str) -> Option<(&Arc<Language>, Option<&Locate>)> {
        let listed = self.languages.iter().find_map(|l| Some((l, Some(l.definition.commands.get(name)?))));
        listed.or_else(|| self.for_tool(name).map(|(l, tool)| (l, l.definition.tools[tool].locate.as_ref())))
    }

    /// The language whose own runtime this executable is.
    pub fn run_by(&self, executable: &Path) -> Option<&Arc<Language>> {
        let (language, _) = self.for_command(executable.file_name()?.to_str()?)?;
        let mut tools = language.toolchain().ok()?.tools.values();
        tools.any(|tool| tool.executable.parent() == executable.parent()).then_some(language)
    }

    /// The language that has a tool of this name. `python3.12` counts as `python`.
    pub fn for_tool(&self, name: &str) -> Option<(&Arc<Language>, &str)> {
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
