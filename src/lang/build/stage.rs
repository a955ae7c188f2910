//! Lays out the files of one build: the student's sources under names a compiler accepts, and the harness.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::context::Context;
use super::template;
use crate::files::extension;
use crate::lang::catalog::definition::Rewrite;
use crate::lang::detect::Entry;
use crate::lang::detect::companions;
use crate::lang::detect::mask::outside_braces;
use crate::lang::detect::{Role, Source};
use crate::model::{Result, Signature, Style};

pub const SOURCE_FOLDER: &str = "src";
pub const HARNESS_FOLDER: &str = "harness";
pub const OUTPUT_FOLDER: &str = "out";

/// A lone file gets this name, so that its own can neither upset a tool nor shadow a library.
const LONE_STEM: &str = "submission";

#[derive(Default)]
pub struct Staged {
    /// By path below the build's folder.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The entry, then its companions, below [`SOURCE_FOLDER`].
    pub sources: Vec<String>,
    /// Each source's staged file name, and the name its author knows it by.
    pub names: Vec<(String, String)>,
    pub has_prelude: bool,
    /// The student's files that are in use: each one's path below [`SOURCE_FOLDER`], and its place in the entry's sources.
    pub submitted: Vec<(String, usize)>,
    /// The folder that holds those.
    pub work: String,
    /// The folder of the problem's unit tests, and their sources.
    pub tests: (String, Vec<String>),
}

impl Staged {
    /// With no style the sources get no harness, and are rewritten only as a program's are.
    pub fn new(entry: &Entry, style: Option<Style>, signature: Option<&Signature>) -> Result<Self> {
        let language = entry.language();
        let recipe = style.and_then(|style| language.definition.recipe(style));
        let compiled: Vec<&Source> = [entry.source()].into_iter().chain(companions::of(entry)).collect();
        let mut staged = Self { has_prelude: entry.has_prelude, ..Self::default() };
        let file_name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();

        // A folder's entry keeps its own name too, since a helper may import it.
        for source in entry.sources.iter().filter(|_| entry.is_folder) {
            staged.files.insert(Path::new(SOURCE_FOLDER).join(&source.path), source.staged_bytes());
            staged.names.push((file_name(&source.path), file_name(&source.path)));
        }
        for (path, bytes) in &entry.data {
            staged.files.entry(Path::new(SOURCE_FOLDER).join(path)).or_insert_with(|| bytes.to_vec());
        }
        staged.list_roles(entry, &compiled);
        let importer = entry.sources.iter().find(|other| !other.is_test && other.pulls_in(entry.source()));
        let context = Context {
            signature,
            findings: Some(entry.findings()),
            source: &String::from_utf8_lossy(if language.is_ready_to_run() { &[] } else { &entry.source().bytes }),
            code: &entry.findings().code,
            all_code: &compiled.iter().map(|source| &*source.findings.code).collect::<Vec<_>>().join("\n"),
            entry: &staged_path(entry.source(), entry.is_folder, true).display().to_string(),
            importer: importer.map_or("", |importer| &importer.findings.code),
            prefix: "",
            has_prelude: entry.has_prelude,
            missing_nodes: &entry.missing_nodes(signature.filter(|_| style != Some(Style::Program))),
        };
        for (position, source) in compiled.iter().enumerate() {
            let path = staged_path(source, entry.is_folder, position == 0);
            let rules = &recipe.unwrap_or(&language.definition.program).rewrite;
            let has_driver = source.role.is_students() && !entry.source().role.is_students();
            let rules =
                rules.iter().filter(|it| (position == 0 || !it.entry_only) && (has_driver || !it.beside_driver));
            staged.files.insert(Path::new(SOURCE_FOLDER).join(&path), rewritten(source, rules, context)?);
            staged.names.push((file_name(&path), file_name(&source.path)));
            staged.sources.push(path.to_string_lossy().into_owned());
        }

        let prefix = template::render_text(language, "prefix", recipe.map_or("", |recipe| &recipe.prefix), &context)?;
        let context = Context { prefix: &prefix, ..context };
        let render = |name: &String| template::render(language, name, &context);

        let staging = &language.definition.staging;
        let harness = recipe.iter().flat_map(|recipe| &recipe.harness).map(|name| (HARNESS_FOLDER, name));
        for (folder, name) in harness.chain(staging.above_sources.iter().map(|name| ("", name))) {
            let target = Path::new(folder).join(file_name(Path::new(name.trim_end_matches(".jinja"))));
            staged.files.insert(target, render(name)?.into());
        }
        let endings = staging.completion.iter().chain(recipe.and_then(|recipe| recipe.append.as_ref()));
        let endings = endings.map(render).collect::<Result<Vec<_>>>()?;
        if let Some(text) = staged.files.get_mut(&Path::new(SOURCE_FOLDER).join(context.entry)) {
            let has_shebang = text.starts_with(b"#!") && !text.starts_with(b"#![");
            let start = text.iter().position(|byte| *byte == b'\n').filter(|_| has_shebang).map_or(0, |end| end + 1);
            text.splice(start..start, prefix.bytes());
            for ending in endings.iter().filter(|ending| !ending.is_empty()) {
                text.extend("\n".bytes().chain(ending.bytes()));
            }
        }
        Ok(staged)
    }

    fn list_roles(&mut self, entry: &Entry, compiled: &[&Source]) {
        let path_of = |source: &Source| {
            let position = compiled.iter().position(|it| it.path == source.path);
            let path = position.map_or(source.path.clone(), |at| staged_path(source, entry.is_folder, at == 0));
            path.to_string_lossy().into_owned()
        };
        let work = entry.work(compiled);
        let used = entry.sources.iter().zip(0..).filter(|(source, _)| work.iter().any(|it| it.path == source.path));
        self.submitted = used.map(|(source, index)| (path_of(source), index)).collect();
        let tests =
            entry.sources.iter().filter(|it| it.role == Role::Test && it.language.has_source_extension(&it.path));
        let folder = entry.tests.as_deref().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        self.work = Path::new(".").join(&entry.folder).to_string_lossy().into_owned();
        self.tests = (folder.to_string_lossy().into_owned(), tests.map(path_of).collect());
    }
}

/// Matches are looked for in the code alone, whose offsets are the source's.
fn rewritten<'a>(source: &Source, rules: impl Iterator<Item = &'a Rewrite>, context: Context<'_>) -> Result<Vec<u8>> {
    let mut edits = Vec::new();
    for rule in rules.filter(|rule| rule.pattern.is_in(&source.findings.code)) {
        let context =
            Context { source: &String::from_utf8_lossy(&source.bytes), code: &source.findings.code, ..context };
        let with: Rc<str> = template::render_text(&source.language, "rewrite", &rule.with, &context)?.into();
        edits.extend(rule.pattern.regex().captures_iter(&source.findings.code).map(|found| (found, Rc::clone(&with))));
    }
    edits.sort_by_key(|(found, _)| found.get_match().start());
    // Two empty matches at one place do not overlap, so the loop would use both.
    edits.dedup_by_key(|(found, _)| found.get_match().range());
    let (bytes, mut text, mut copied) = (source.staged_bytes(), Vec::new(), 0);
    for (found, with) in edits {
        if let Some(before) = bytes.get(copied..found.get_match().start()) {
            let mut replacement = String::new();
            found.expand(&with, &mut replacement);
            text.extend([before, replacement.as_bytes()].concat());
            copied = found.get_match().end();
        }
    }
    Ok([&text, &bytes[copied..]].concat())
}

fn staged_path(source: &Source, is_folder: bool, is_entry: bool) -> PathBuf {
    let definition = &source.language.definition;
    if is_folder && source.language.is_ready_to_run() {
        return source.path.clone();
    }
    let top_level = definition.staging.named_after.as_ref().map(|name| (name, outside_braces(&source.findings.code)));
    let required = top_level.as_ref().and_then(|(name, code)| name.groups(code).next()).map(|(_, stem)| stem);
    let own = source.path.file_stem().unwrap_or_default().to_string_lossy();
    let required = required.or(definition.staging.entry_name.as_deref().filter(|_| is_entry));
    let stem = required.unwrap_or(if is_folder { &own } else { LONE_STEM });

    let rule =
        definition.staging.extension_when.iter().find(|rule| is_entry && rule.pattern.is_in(&source.findings.code));
    let extension = match rule {
        Some(rule) => rule.extension.clone(),
        None if source.language.has_source_extension(&source.path) => extension(&source.path),
        None => definition.extensions.first().cloned().unwrap_or_default(),
    };
    let name = if extension.is_empty() { stem.to_owned() } else { format!("{stem}.{extension}") };
    // These would end an `#include` line early; a leading sign would read as a flag or an argument file.
    let path = source
        .path
        .with_file_name(name)
        .to_string_lossy()
        .replace(|c: char| c.is_control() || c == '"' || c == '\\', "_");
    if path.starts_with(['-', '@', '+']) { Path::new(".").join(path) } else { path.into() }
}
