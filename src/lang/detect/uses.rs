//! The outside names that a source uses, and the search of its text for them.

use std::sync::LazyLock;

use regex::Regex;

use super::findings::declares_type;
use super::source::Source;

/// One use of an import, a type or a function that is not the student's own.
pub struct Use {
    pub line: usize,
    /// As fully as it is known. After a leading `?`, only the last part is used: the rest says whose it may be.
    pub name: String,
}

/// `std::__cxx11::list` is `std.list`, and `java.util.*` is `java.util`.
pub fn parts(name: &str) -> Vec<&str> {
    let all: Vec<_> = name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty()).collect();
    let is_inner_namespace = |at: usize| at > 0 && at + 1 < all.len() && all[at].starts_with("__");
    (0..all.len()).filter(|at| !is_inner_namespace(*at)).map(|at| all[at]).collect()
}

impl Use {
    /// Whether it is `wanted`, or a member of it. A name may be given without its first parts.
    pub fn is_of(&self, wanted: &[&str]) -> bool {
        let own = parts(&self.name);
        if self.name.starts_with('?') {
            own.ends_with(wanted)
        } else {
            own.windows(wanted.len()).any(|it| it == wanted)
        }
    }
}

/// Each match's line, counted once through the text.
fn with_lines(code: &str, found: impl Iterator<Item = (usize, String)>) -> Vec<Use> {
    let (mut line, mut counted) = (1, 0);
    let place = |(at, name): (usize, String)| {
        line += code.as_bytes()[counted..at].iter().filter(|byte| **byte == b'\n').count();
        counted = at;
        Use { line, name }
    };
    found.map(place).collect()
}

/// Whether any of the student's files has this name, or defines a function or a type of it.
fn is_own(name: &str, work: &[&Source]) -> bool {
    work.iter().any(|source| {
        let (code, detect) = (&source.findings.code, &source.language.definition.detect);
        let is_definition = |found: regex::Match<'_>| {
            let after = code[found.end()..].find(')').filter(|_| found.as_str().ends_with('('));
            let body = detect.body.as_ref().zip(after);
            body.is_none_or(|(body, after)| body.is_in(&code[found.end() + after + 1..]))
        };
        source.path.file_stem().is_some_and(|stem| stem == name)
            || declares_type(code, detect, name)
            || detect.function.iter().any(|pattern| pattern.naming(name).find_iter(code).any(is_definition))
    })
}

/// What the lines that import something name.
pub fn imports(source: &Source) -> Vec<Use> {
    static LINE: LazyLock<Regex> = LazyLock::new(|| {
        let statement = r"^[ \t]*(import[ \t]*\([^)]*|(#[ \t]*include|import|(pub )?use|using|extern crate)\b[^;\n]*)";
        Regex::new(&format!(r"(?m){statement}|\brequire(_relative|_once)?\b[^;)\n]*")).expect("valid")
    });
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?s)/\*.*?\*/|(//|[ \t]#)[^\n]*|(?<name>\w+((\.|::|/|\\)\w+)*)"#).expect("valid")
    });
    // A module's name is often a string, which the code has blanked out.
    let (code, text) = (&source.findings.code, String::from_utf8_lossy(&source.bytes));
    let statements = LINE.find_iter(code).filter_map(|it| Some((it.start(), text.get(it.range())?)));
    let names = statements.flat_map(|(start, statement)| {
        let start = start + statement.len() - statement.trim_start().len();
        let names = NAME.captures_iter(statement.trim_start()).filter_map(|found| found.name("name")).skip(1);
        names.map(move |name| (start + name.start(), name.as_str().to_owned()))
    });
    with_lines(code, names)
}

/// Imports and calls of the `wanted` names, as they are written, unless the student's `work` defines them.
pub fn in_text(source: &Source, work: &[&Source], wanted: &[Vec<&str>]) -> Vec<Use> {
    static CALL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?<name>\w+(\s*(\.|::|->)\s*\w+)*)\s*(!|(::)?<[\w\s,<>:\[\]]*>)?\s*\(").expect("valid")
    });
    let code = &source.findings.code;
    let calls = CALL.captures_iter(code).filter_map(|found| found.name("name"));
    let mut uses = imports(source);
    for call in with_lines(code, calls.map(|name| (name.start(), name.as_str().to_owned()))) {
        // What comes before the last part may be a variable, unless two parts in a row say otherwise.
        let is_qualified = wanted.iter().any(|name| name.len() > 1 && call.is_of(name));
        uses.push(if is_qualified { call } else { Use { name: format!("?{}", call.name), ..call } });
    }
    let own: Vec<_> = wanted.iter().filter(|name| name.len() == 1 && is_own(name[0], work)).collect();
    uses.retain(|found| wanted.iter().any(|name| found.is_of(name) && !own.contains(&name)));
    uses
}
