//! Fills in the `{name}`s of a language's commands.

use std::collections::BTreeMap;
use std::path::Path;

use super::stage::{HARNESS_FOLDER, OUTPUT_FOLDER, SOURCE_FOLDER, Staged};
use crate::lang::catalog::Language;
use crate::model::text::{joined, suggest};
use crate::model::{ByteSize, Error, Limits, Result};

/// Lets static data pass 2 GiB. Compilers for other machines refuse the flag, or mean something else by it.
const LARGE_DATA: &[&str] =
    if cfg!(all(target_arch = "x86_64", target_os = "linux")) { &["-mcmodel=medium"] } else { &[] };

#[derive(Clone, Debug, Default)]
pub struct Placeholders {
    words: BTreeMap<String, String>,
    /// Spliced in where the placeholder is a whole argument.
    lists: BTreeMap<String, Vec<String>>,
    /// A language's `flags`: lists that may hold placeholders themselves.
    flags: BTreeMap<String, Vec<String>>,
}

/// The name in a word that is one placeholder and nothing else.
fn whole_name(word: &str) -> &str {
    word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or_default()
}

impl Placeholders {
    /// `root` is the build's folder, as the command will see it.
    pub fn new(language: &Language, root: &Path, staged: &Staged) -> Result<Self> {
        let sources = &staged.sources;
        let mut placeholders = Self { flags: language.definition.flags.clone(), ..Self::default() };
        placeholders.set_flags("precompiled", &[]);
        let prelude = language.definition.flags.get("prelude").filter(|_| staged.has_prelude);
        placeholders.set_flags("prelude", prelude.map_or(&[], Vec::as_slice));
        for (name, tool) in &language.toolchain()?.tools {
            placeholders.set(name, tool.executable.display());
            placeholders.set(&format!("{name}.home"), tool.home.display());
        }
        for folder in [SOURCE_FOLDER, HARNESS_FOLDER, OUTPUT_FOLDER] {
            placeholders.set(folder, root.join(folder).display());
        }
        let libraries = language.toolchain()?.class_path.iter().map(|path| format!(":{}", path.display()));
        placeholders
            .set("class_path", format!("{}{}", root.join(OUTPUT_FOLDER).display(), libraries.collect::<String>()));
        let libraries = language.toolchain()?.class_path.iter().map(|path| path.display());
        placeholders.set("libraries", joined(libraries, ":"));
        placeholders.set_list("submitted", staged.submitted.iter().map(|(path, _)| path));
        placeholders.set("work", &staged.work);
        placeholders.set("tests", &staged.tests.0);
        placeholders.set_list(
            "test_files",
            staged.tests.1.iter().map(|it| root.join(SOURCE_FOLDER).join(it).display().to_string()),
        );
        let packages: Vec<_> = language.toolchain()?.packages.iter().map(|path| path.to_string_lossy()).collect();
        placeholders.set("packages", packages.join(":"));
        language.workspace.iter().for_each(|workspace| placeholders.set("workspace", workspace.display()));
        placeholders.set("entry", &sources[0]);
        placeholders.lists.insert("sources".into(), sources.to_vec());
        placeholders.lists.insert("companions".into(), sources[1..].to_vec());
        placeholders.set_list("large_data", LARGE_DATA);
        placeholders.set_list("retry", None::<&str>);
        Ok(placeholders)
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.words.insert(name.to_owned(), value.to_string());
    }

    pub fn set_list(&mut self, name: &str, words: impl IntoIterator<Item = impl ToString>) {
        self.lists.insert(name.to_owned(), words.into_iter().map(|word| word.to_string()).collect());
    }

    pub fn set_flags(&mut self, name: &str, flags: &[String]) {
        self.flags.insert(name.to_owned(), flags.to_vec());
    }

    /// Sizes that let a runtime fit the memory limit.
    pub fn with_limits(mut self, language: &Language, limits: &Limits) -> Self {
        let memory = limits.memory.whole_mib();
        let heap = memory.saturating_sub(language.definition.runtime_memory.whole_mib()).max(memory / 2).max(16);
        self.set("heap_mib", heap);
        self.set("heap_hex", format!("{:x}", ByteSize::mib(heap).0));
        // Half, so that endless recursion ends in the runtime's own error and a stack trace.
        self.set("stack_kib", crate::sandbox::most_stack(limits).min(ByteSize::mib(2048)).whole_kib() / 2);
        self
    }

    pub fn argv(&self, template: &[String]) -> Result<Vec<String>> {
        let mut argv = Vec::new();
        for word in template {
            let flags = self.flags.get(whole_name(word)).filter(|_| !self.lists.contains_key(whole_name(word)));
            for word in flags.map_or(std::slice::from_ref(word), Vec::as_slice) {
                match self.lists.get(whole_name(word)) {
                    Some(list) => argv.extend_from_slice(list),
                    None => argv.push(self.word(word)?),
                }
            }
        }
        Ok(argv)
    }

    pub fn environment(&self, language: &Language) -> Result<Vec<(String, String)>> {
        let tools = language.toolchain()?.tools.values().filter_map(|tool| tool.executable.parent());
        let path =
            tools.map(|folder| format!("{}:", folder.display())).collect::<String>() + crate::sandbox::SYSTEM_PATH;
        let mut with_scratch = self.clone();
        with_scratch.set("scratch", "{scratch}");
        let own =
            language.definition.environment.iter().map(|(name, value)| Ok((name.clone(), with_scratch.word(value)?)));
        [Ok(("PATH".to_owned(), path))].into_iter().chain(own).collect()
    }

    /// What is filled in is never scanned again, so braces in a student's file name are just braces.
    fn word(&self, template: &str) -> Result<String> {
        let mut pieces = template.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let is_name =
                |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_.".contains(c));
            match piece.split_once('}').filter(|(name, _)| is_name(name)) {
                Some((name, rest)) => {
                    let value = self.words.get(name).ok_or_else(|| {
                        Error::bad_input(format!("a language's command has the unknown placeholder `{{{name}}}`"))
                            .fix(suggest(name, self.words.keys().map(String::as_str)))
                    })?;
                    filled.extend([value, rest]);
                }
                None => filled.extend(["{", piece]),
            }
        }
        Ok(filled)
    }
}
