//! Picks the other files of a folder that are compiled with the entry, so that one which nothing uses does no harm.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::entry::Entry;
use super::findings::Fit;
use super::mask::{outside_braces, words};
use super::source::Source;
use super::submission::Role;
use crate::lang::catalog::definition::Companions;
use crate::lang::catalog::pattern::Pattern;

pub fn of<'a>(entry: &'a Entry) -> Vec<&'a Source> {
    let language = entry.language();
    let is_other = |source: &&Source| source.path != entry.source().path && language.has_source_extension(&source.path);
    let others = entry.sources.iter().filter(is_other);
    let is_linkable = |source: &&Source| {
        let repeats_function = [source, entry.source()].iter().all(|s| s.findings.function.fit == Fit::Fits);
        let is_included = || entry.sources.iter().any(|other| !other.is_test && other.pulls_in(source));
        // Beside the problem's own `main`, a student's is renamed.
        let is_renamed = source.role.is_students() && !entry.source().role.is_students();
        let is_second_start = source.findings.can_start && !is_renamed && source.role != Role::Test;
        !(is_second_start || source.is_test || repeats_function || is_included())
    };
    // What the problem gives or names is always compiled, so that nothing of the student's can take its place.
    let split = |others: Vec<&'a Source>| -> (Vec<_>, Vec<_>) {
        others.into_iter().partition(|source| !matches!(source.role, Role::Found | Role::Matched))
    };
    match &language.definition.staging.companions {
        Companions::None => Vec::new(),
        Companions::Linked => others.filter(is_linkable).collect(),
        Companions::Beside => {
            others.filter(|other| other.path.parent() == entry.source().path.parent()).filter(is_linkable).collect()
        }
        Companions::Providing(promise) => {
            let (required, others) = split(others.filter(is_linkable).collect());
            providing(entry, required, others, promise)
        }
        Companions::Declaring(name) => {
            let (mut required, mut others) = split(others.collect());
            if entry.tests.is_some() {
                // A scratch `Test` would hide the framework's, and tests may reach a class by reflection alone.
                others.retain(|other| other.path.file_stem() != Some("Test".as_ref()));
                let is_copy =
                    |other: &Source| required.iter().chain([&entry.source()]).any(|it| is_same_class(it, other));
                let work: Vec<_> =
                    others.extract_if(.., |it| it.role == Role::Matched && !it.is_test && !is_copy(it)).collect();
                required.extend(work);
            }
            declaring([vec![entry.source()], required].concat(), others, name)
        }
    }
}

fn is_same_class(one: &Source, other: &Source) -> bool {
    let package = |it: &Source| {
        it.findings.code.trim_start().strip_prefix("package")?.split(';').next().map(|it| it.trim().to_owned())
    };
    one.path.file_name() == other.path.file_name() && package(one) == package(other)
}

/// What one file says outside all braces.
struct Outline {
    promised: BTreeSet<String>,
    /// Every word outside its promises, which takes in all that it defines.
    mentioned: BTreeSet<String>,
}

impl Outline {
    fn of(source: &Source, promise: &Pattern) -> Self {
        let code = outside_braces(&source.findings.code);
        Self {
            promised: promise.groups(&code).map(|(_, name)| name.to_owned()).collect(),
            mentioned: words(&promise.regex().replace_all(&code, " ")).map(Into::into).collect(),
        }
    }
}

/// Follows headers and prototypes outward from the entry.
fn providing<'a>(
    entry: &'a Entry,
    mut linked: Vec<&'a Source>,
    others: Vec<&'a Source>,
    promise: &Pattern,
) -> Vec<&'a Source> {
    let mut others: Vec<_> = others.into_iter().map(|other| (other, Outline::of(other, promise))).collect();
    let mut used = [&[entry.source()], &linked[..]].concat();
    let (mut promised, mut mentioned) = (BTreeSet::new(), BTreeSet::new());
    let mut next = 0;
    loop {
        while let Some(user) = used.get(next).copied() {
            next += 1;
            let outline = Outline::of(user, promise);
            promised.extend(outline.promised);
            mentioned.extend(outline.mentioned);
            let is_new = |file: &&Source| user.pulls_in(file) && used.iter().all(|known| known.path != file.path);
            let included: Vec<_> = entry.sources.iter().filter(is_new).collect();
            used.extend(included);
        }
        let keeps_promise =
            |outline: &Outline| promised.difference(&mentioned).any(|name| outline.mentioned.contains(name));
        // A header of mere macros and aliases ties no files together.
        let needs_source = |header: &Source, other: &Source| {
            header.path.file_stem() == other.path.file_stem() || promise.is_in(&header.findings.code)
        };
        let shares_header =
            |other: &Source| used.iter().any(|header| other.pulls_in(header) && needs_source(header, other));
        let Some(index) = others.iter().position(|(other, outline)| shares_header(other) || keeps_promise(outline))
        else {
            return linked;
        };
        let (other, _) = others.remove(index);
        used.push(other);
        linked.push(other);
    }
}

/// Follows names outward from those already `chosen`, of which the first is the entry.
fn declaring<'a>(mut chosen: Vec<&'a Source>, mut others: Vec<&'a Source>, name: &Pattern) -> Vec<&'a Source> {
    let declared = |code: &str| -> BTreeSet<String> { name.groups(code).map(|(_, name)| name.to_owned()).collect() };
    let at_top_level = |source: &Source| declared(&outside_braces(&source.findings.code));
    let mut known: BTreeSet<String> = chosen.iter().flat_map(|source| at_top_level(source)).collect();
    let mut declarations: BTreeMap<&Path, _> =
        others.iter().map(|other| (other.path.as_path(), at_top_level(other))).collect();
    let mut next = 0;
    while let Some(user) = chosen.get(next).copied() {
        next += 1;
        let used: BTreeSet<&str> = words(&user.findings.code).collect();
        let own = declared(&user.findings.code);
        // Of two files that declare one name, the nearer is meant, or else the one whose folder is named.
        others.sort_by_key(|other| {
            let folder = other.path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
            (
                other.path.parent() != user.path.parent(),
                !used.contains(&*folder),
                other.is_test,
                other.findings.can_start,
            )
        });
        for other in &others {
            let is_missing = |name: &String| used.contains(name.as_str()) && !known.contains(name);
            // A nested class hides one of its name elsewhere, unless an import names that file.
            let is_hidden = |name: &String| own.contains(name) && !user.pulls_in(other);
            let is_needed = |names: &BTreeSet<String>| names.iter().any(|name| is_missing(name) && !is_hidden(name));
            if declarations.get(other.path.as_path()).is_some_and(is_needed) {
                known.extend(declarations.remove(other.path.as_path()).unwrap_or_default());
                chosen.push(other);
            }
        }
    }
    chosen.split_off(1)
}
