//! No file under `src/` depends on itself, through any chain of imports.
//!
//! A name counts as an import of the file that defines it, so re-exports hide nothing. Test code is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use libtest_mimic::Trial;
use regex::Regex;

use crate::support::{repository, trials};

pub fn trials() -> Vec<Trial> {
    trials![no_files_import_each_other, a_circle_is_found_however_it_is_written]
}

/// The code of each module, by its path: `crate`, `crate::lang::build` and so on.
struct Modules(BTreeMap<String, Module>);

struct Module {
    /// The path that each name of a `use` stands for, as it is written.
    uses: BTreeMap<String, String>,
    /// The paths that the rest of the code names.
    paths: BTreeSet<String>,
}

/// `a::{b, c::{self, d}}` gives `a::b`, `a::c` and `a::c::d`.
fn expand(tree: &str) -> Vec<String> {
    let (mut prefixes, mut path, mut paths) = (vec![String::new()], String::new(), Vec::new());
    for token in Regex::new(r"[{},]|[^{},]+").unwrap().find_iter(&format!("{tree},")).map(|it| it.as_str().trim()) {
        let whole = format!("{}{path}", prefixes.last().unwrap());
        match token {
            "{" => prefixes.push(whole),
            "}" | "," => paths.extend((!path.is_empty()).then(|| whole.trim_end_matches("::self").to_owned())),
            _ => {}
        }
        prefixes.truncate(prefixes.len() - usize::from(token == "}"));
        path = if "{},".contains(token) { String::new() } else { token.to_owned() };
    }
    paths
}

impl Module {
    fn parse(source: &str) -> Self {
        let source = Regex::new(r"(?s)#\[cfg\(test\)\]\s*(mod tests \{|proptest).*").unwrap().replace(source, "");
        let code = Regex::new(r##"(?s)//[^\n]*|'\\?"'|\br#".*?"#|\br"[^"]*"|"(\\.|[^"\\])*"|\bmod \w+;"##).unwrap();
        let code = code.replace_all(&source, "");
        let statement = Regex::new(r"\buse ([^;]+);").unwrap();
        let named = |path: String| match path.split_once(" as ") {
            Some((path, name)) => (name.to_owned(), path.to_owned()),
            None => (path.rsplit("::").next().unwrap().to_owned(), path),
        };
        let uses = statement.captures_iter(&code).flat_map(|found| expand(&found[1])).map(named).collect();
        let rest = statement.replace_all(&code, "");
        let paths = Regex::new(r"\w+(::\w+)*").unwrap().find_iter(&rest).map(|path| path.as_str().into()).collect();
        Self { uses, paths }
    }
}

impl Modules {
    /// The module that defines what a path in `module` names. For a path from outside the crate, `module` itself.
    fn definer(&self, module: &str, path: &str) -> String {
        let (first, rest) = path.split_once("::").unwrap_or((path, ""));
        let child = format!("{module}::{first}");
        let imported = self.0[module].uses.get(first).filter(|target| target.split("::").next() != Some(first));
        match (first, imported) {
            ("crate", _) => self.definer("crate", rest),
            ("self", _) => self.definer(module, rest),
            ("super", _) if !rest.is_empty() => self.definer(module.rsplit_once("::").unwrap().0, rest),
            (_, Some(target)) if rest.is_empty() => self.definer(module, target),
            (_, Some(target)) => self.definer(module, &format!("{target}::{rest}")),
            _ if self.0.contains_key(&child) && !rest.is_empty() => self.definer(&child, rest),
            _ => module.to_owned(),
        }
    }

    fn imports(&self, module: &str) -> BTreeSet<String> {
        let Module { uses, paths } = &self.0[module];
        // A lone word counts only if a `use` brings it in, and a module's name only with what follows it.
        let used = paths.iter().filter(|path| {
            path.contains("::")
                || uses.get(*path).is_some_and(|it| !it.ends_with(char::is_lowercase) || !self.is_module(path))
        });
        used.map(|path| self.definer(module, path)).filter(|other| other != module).collect()
    }

    fn is_module(&self, name: &str) -> bool {
        self.0.keys().any(|module| module.rsplit("::").next() == Some(name))
    }

    /// The modules that lie on a circle or between two, each with those of them that it imports.
    fn circles(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut graph: BTreeMap<_, _> = self.0.keys().map(|module| (module.clone(), self.imports(module))).collect();
        loop {
            let (before, imported) = (graph.clone(), graph.values().flatten().cloned().collect::<BTreeSet<_>>());
            graph.values_mut().for_each(|imports| imports.retain(|other| before.contains_key(other)));
            graph.retain(|module, imports| !imports.is_empty() && imported.contains(module));
            if graph == before {
                return graph;
            }
        }
    }
}

fn no_files_import_each_other() {
    let (root, mut modules) = (repository("src"), BTreeMap::new());
    for entry in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
        let file = entry.path().strip_prefix(&root).unwrap().to_str().unwrap();
        let Some(path) = file.strip_suffix(".rs").filter(|_| !file.starts_with("lang/defs")) else { continue };
        if !["main", "tests", "properties", "arbitrary"].contains(&path.rsplit('/').next().unwrap()) {
            let module = format!("crate/{path}").replace("/lib", "").replace("/linux", "/platform").replace('/', "::");
            let module = module.trim_end_matches("::mod").to_owned();
            modules.insert(module, Module::parse(&fs::read_to_string(entry.path()).unwrap()));
        }
    }
    let modules = Modules(modules);
    assert!(modules.imports("crate::cli::running").contains("crate::engine"), "imports are not being seen");
    assert_eq!(modules.circles(), BTreeMap::new());
}

fn a_circle_is_found_however_it_is_written() {
    let circle = |b: &str| {
        let files = [("crate", "mod a; mod b; pub use a::A;"), ("crate::a", "use super::b::{self, B}; struct A(B);")];
        let files = files.into_iter().chain([("crate::b", b)]);
        Modules(files.map(|(name, source)| (name.to_owned(), Module::parse(source))).collect()).circles().len()
    };
    assert_eq!(circle("struct B; // crate::a::A"), 0);
    for b in ["use crate::A; struct B(A);", "struct B(crate::a::A);", "use super::{a as z}; struct B(z::A);"] {
        assert_eq!(circle(b), 2, "{b}");
    }
}
