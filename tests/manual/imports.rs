//! Each module imports only what its row in docs/architecture.md allows.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use libtest_mimic::Trial;
use regex::Regex;

use crate::support::{repository, trials};

pub fn trials() -> Vec<Trial> {
    trials![imports_follow_the_table, every_way_to_import_is_seen]
}

/// For each module, all that it may import: those that its row names, and all that they may.
fn allowed() -> BTreeMap<String, BTreeSet<String>> {
    let page = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let mut rows: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for row in Regex::new(r"(?m)^\| `(\w+)/` \|.*\| (.+) \|$").unwrap().captures_iter(&page) {
        let named: Vec<String> = match &row[2] {
            "nothing" => Vec::new(),
            "everything" => rows.keys().cloned().collect(),
            list => list.split(", ").map(Into::into).collect(),
        };
        let below = |name| rows.get(name).unwrap_or_else(|| panic!("{name} must have a row above {}", &row[1]));
        let all = named.iter().flat_map(below).chain(&named).cloned().collect();
        rows.insert(row[1].into(), all);
    }
    rows
}

/// The top-level modules that a source names, given how many `super`s lead from it to the crate's root.
fn imported(source: &str, depth: usize) -> BTreeSet<String> {
    let (comment, word) = (Regex::new(r"(?m)^\s*//.*").unwrap(), Regex::new(r"\w+|[{},]").unwrap());
    let code = comment.replace_all(source, "");
    let (main, tests) = code.split_once("\nmod tests {").unwrap_or((&code, ""));
    let mut names = BTreeSet::new();
    for (code, depth) in [(main, depth), (tests, depth + 1)] {
        for root in Regex::new(&format!(r"\bcrate::|(super::){{{depth}}}")).unwrap().find_iter(code) {
            let (mut braces, mut starts_path) = (0, true);
            for token in word.find_iter(&code[root.end()..]).map(|token| token.as_str()) {
                match token {
                    "{" => braces += 1,
                    "}" => braces -= 1,
                    name if starts_path => names.extend([name.to_owned()]),
                    _ => {}
                }
                starts_path = braces == 1 && matches!(token, "{" | ",");
                if braces == 0 {
                    break;
                }
            }
        }
    }
    names
}

fn imports_follow_the_table() {
    let (allowed, root, mut faults) = (allowed(), repository("src"), Vec::new());
    for entry in walkdir::WalkDir::new(&root).min_depth(2).into_iter().map(Result::unwrap) {
        let file = entry.path().strip_prefix(&root).unwrap();
        if file.extension().is_none_or(|extension| extension != "rs") || file.starts_with("lang/defs") {
            continue;
        }
        let module = file.iter().next().unwrap().to_str().unwrap();
        let may = allowed.get(module).unwrap_or_else(|| panic!("docs/architecture.md has no row for {module}/"));
        let depth = entry.depth() - usize::from(file.ends_with("mod.rs"));
        let names = imported(&fs::read_to_string(entry.path()).unwrap(), depth);
        let forbidden = names.iter().filter(|name| *name != module && !may.contains(*name));
        faults.extend(forbidden.map(|name| format!("src/{} imports {name}", file.display())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
    allowed.keys().for_each(|module| assert!(root.join(module).is_dir(), "there is no src/{module}"));
}

fn every_way_to_import_is_seen() {
    let source = "use crate::a::X;\nuse crate::{b::{X, Y}, c};\nuse super::super::d;\nuse super::own;\n\
        // crate::remark\nfn f() { crate::e::g() }\nmod tests { use super::super::own; }";
    assert_eq!(Vec::from_iter(imported(source, 2)), ["a", "b", "c", "d", "e"]);
}
