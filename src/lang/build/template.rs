//! Renders a language's harness and starter templates for a signature.

use std::sync::Arc;

use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};
use minijinja::{ErrorKind, UndefinedBehavior};

use super::context::Context;
use crate::lang::catalog::Language;
use crate::lang::detect::mask::outside_braces;
use crate::model::{Error, Result, Signature, Style};

const UNSUPPORTED: &str = "unsupported: ";

fn regex(pattern: &str) -> Result<regex::Regex, minijinja::Error> {
    regex::Regex::new(pattern).map_err(|error| minijinja::Error::new(ErrorKind::InvalidOperation, error.to_string()))
}

/// The first group of the first match, or the whole match if it has none.
fn capture(text: &str, pattern: &str) -> Result<Option<String>, minijinja::Error> {
    Ok(regex(pattern)?.captures(text).map(|found| found.get(1).unwrap_or(found.get_match()).as_str().to_owned()))
}

/// The first group of every match.
fn captures(text: &str, pattern: &str) -> Result<Vec<String>, minijinja::Error> {
    Ok(regex(pattern)?.captures_iter(text).filter_map(|found| Some(found.get(1)?.as_str().to_owned())).collect())
}

/// Lets a template say that its language cannot express the signature.
fn unsupported(reason: String) -> Result<String, minijinja::Error> {
    Err(minijinja::Error::new(ErrorKind::UnknownMethod, format!("{UNSUPPORTED}{reason}")))
}

/// Only a file whose name ends in `.jinja` is a template; any other is copied.
pub fn render(language: &Arc<Language>, name: &str, context: &Context<'_>) -> Result<String> {
    let source = language.file(name)?;
    if name.ends_with(".jinja") { render_text(language, name, &source, context) } else { Ok(source) }
}

pub fn render_text(language: &Arc<Language>, name: &str, source: &str, context: &Context<'_>) -> Result<String> {
    if !["{{", "{%", "{#"].iter().any(|mark| source.contains(mark)) {
        return Ok(source.to_owned());
    }
    let mut environment = crate::model::text::templates();
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.add_filter("capture", capture);
    environment.add_filter("captures", captures);
    environment.add_filter("outside_braces", outside_braces);
    environment.add_filter("snake_case", |name: &str| name.to_snake_case());
    environment.add_filter("camel_case", |name: &str| name.to_lower_camel_case());
    environment.add_filter("pascal_case", |name: &str| name.to_upper_camel_case());
    environment.add_function("unsupported", unsupported);
    let own = Arc::clone(language);
    environment.set_loader(move |name| Ok(own.file(name).ok()));
    environment.render_str(source, context.values(language)).map_err(|error| {
        // An error in an included template is wrapped in another.
        let causes = std::iter::successors(Some(&error), |error| std::error::Error::source(*error)?.downcast_ref());
        let cause: &minijinja::Error = causes.last().unwrap_or(&error);
        match (cause.kind(), cause.detail().and_then(|detail| detail.strip_prefix(UNSUPPORTED))) {
            (ErrorKind::UnknownMethod, Some(reason)) => Error::cannot_judge(format!("{}: {reason}", language.name()))
                .fix("submit a program that reads stdin, or use another language"),
            _ => {
                Error::cannot_judge(cause.to_string()).at(format!("{}/{name}", language.id)).fix("correct the template")
            }
        }
    })
}

impl Language {
    /// The file that a learner starts from, if the language has one for this style.
    pub fn starter(self: &Arc<Self>, style: Style, signature: Option<&Signature>) -> Result<Option<String>> {
        let name = self.definition.recipe(style).and_then(|recipe| recipe.starter.as_ref());
        let missing_nodes = &signature.map(Signature::node_kinds).unwrap_or_default();
        name.map(|name| render(self, name, &Context { signature, missing_nodes, ..Context::default() })).transpose()
    }

    /// One of its templates, as it is for `code` that gets what LeetCode supplies.
    pub fn prelude(self: &Arc<Self>, name: &str, code: &str) -> Result<String> {
        render(self, name, &Context { code, has_prelude: true, ..Context::default() })
    }
}
