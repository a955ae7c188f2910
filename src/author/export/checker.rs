//! A problem's checker as a Kattis output validator.

use std::path::Path;

use super::cases::{Export, cannot_express};
use super::python;
use crate::check::Comparer;
use crate::files::extension;
use crate::model::{Result, Type};
use crate::problem::{Checker, Convention, ExternalChecker, Problem};

#[derive(Default)]
pub struct Validation {
    /// The value of `validation` in problem.yaml.
    pub kind: &'static str,
    pub flags: Vec<String>,
    /// It needs to be told what a case is worth.
    pub gives_scores: bool,
    /// It may accept an answer and still give it less than full credit.
    pub accepts_partial_answers: bool,
}

pub fn add(problem: &Problem, export: &mut Export) -> Result<Validation> {
    let built_in = |flags| Ok(Validation { kind: "default", flags, ..Validation::default() });
    let kind = problem.signature.as_ref().map(|signature| &signature.first().answer);
    match &problem.checker {
        Checker::KattisDefault => built_in(problem.checking.arguments.clone()),
        Checker::Builtin(Comparer::Tokens)
            if kind.is_none_or(|it| matches!(it.scalar(), Type::Int | Type::Long | Type::Bool)) =>
        {
            built_in(vec!["case_sensitive".into()])
        }
        Checker::Builtin(comparer) => {
            export.add("output_validators/compare/compare.py", python::output_validator(*comparer, kind));
            Ok(Validation { kind: "custom", ..Validation::default() })
        }
        Checker::External(checker) => add_program(problem, checker, export),
    }
}

/// The checker comes as it is, behind a `run` script that turns its verdict and its credit into Kattis's.
fn add_program(problem: &Problem, checker: &ExternalChecker, export: &mut Export) -> Result<Validation> {
    let (folder, program) = (Path::new("output_validators/checker"), &checker.program);
    let sources = |endings: &[&str]| {
        let paths = program
            .files
            .iter()
            .map(|(path, _)| path)
            .filter(|it| program.entry.as_ref().is_none_or(|entry| entry == *it));
        let paths = paths.filter(|path| endings.contains(&extension(path).as_str()));
        paths.map(|path| format!("source/{}", path.display())).collect::<Vec<_>>()
    };
    let (scripts, c, cpp) = (sources(&["py"]), sources(&["c"]), sources(&["cpp", "cc", "cxx"]));
    let (build, start) = match &scripts[..] {
        _ if !cpp.is_empty() => (format!("c++ -O2 -std=gnu++20 -o checker {}", shell_words::join(cpp)), "checker"),
        _ if !c.is_empty() => (format!("cc -O2 -o checker {} -lm", shell_words::join(c)), "checker"),
        // Without a `build`, problemtools would not use `run` either.
        [only] => ("true".into(), only.as_str()),
        _ => return Err(cannot_express(problem, "a checker that is not in C or C++, or one named file of Python")),
    };
    export.add(folder.join("build"), format!("#!/bin/sh\n{build}\n"));
    export.add(folder.join("run"), python::adapter(checker, start));
    program.files.iter().for_each(|(path, bytes)| export.add(folder.join("source").join(path), bytes.clone()));
    let writes_scores = program.files.iter().any(|(_, bytes)| String::from_utf8_lossy(bytes).contains("score"));
    Ok(Validation {
        kind: if checker.convention == Convention::Interactive { "custom score interactive" } else { "custom score" },
        flags: Vec::new(),
        gives_scores: true,
        accepts_partial_answers: checker.convention != Convention::Testlib && writes_scores,
    })
}
