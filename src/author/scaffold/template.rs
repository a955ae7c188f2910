//! The file that a solution starts from.

use std::sync::Arc;

use crate::lang::Language;
use crate::model::{Error, Result, Style};
use crate::problem::Problem;

/// With no `style`, the problem's own starter if it has one. Otherwise a function if the problem and the language allow one.
pub fn template(problem: &Problem, language: &Arc<Language>, style: Option<Style>) -> Result<String> {
    let own = problem.place.folder.children()?.into_iter().filter(|it| it.stem().eq_ignore_ascii_case("starter"));
    let files =
        own.map(|it| if it.is_folder() { it.files_below() } else { Ok(vec![it]) }).collect::<Result<Vec<_>>>()?;
    let mut files = files.into_iter().flatten().filter(|file| language.has_source_extension(file.path()));
    if let (Some(only), None, None) = (files.next(), files.next(), style) {
        return Ok(language.decode(&only.read()?, None).0);
    }
    if problem.coursework.tests.is_some() {
        let error = Error::bad_input("the judge cannot tell from unit tests what a solution starts from");
        let extension = language.extensions().first().map_or("", String::as_str);
        return Err(error.at(&problem.file).fix(format!("put a file starter.{extension} in the problem's folder")));
    }
    let has_function = problem.signature.is_some() && language.has_functions();
    let usual = problem.style.unwrap_or(if has_function { Style::Function } else { Style::Program });
    let style = style.unwrap_or(usual);
    problem.check_style(Some(style))?;
    language.starter(style, problem.signature.as_ref())?.ok_or_else(|| {
        Error::bad_input(format!("{} has no starter for a {style}", language.name()))
            .fix("add `starter:` to its language file")
    })
}
