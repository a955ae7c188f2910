//! Renders a language's harness and starter templates for a signature.

use std::sync::Arc;

use minijinja::value::Serde;
use minijinja::{ErrorKind, UndefinedBehavior};
use serde_json::{Value as Json, json};

use crate::lang::catalog::Language;
use crate::lang::detect::Findings;
use crate::model::{Error, Result, Signature, Style, Type};

#[derive(Default)]
pub struct Context<'a> {
    pub signature: Option<&'a Signature>,
    /// `None` for a starter.
    pub findings: Option<&'a Findings>,
    pub entry: &'a str,
    /// The code of a file in the folder that pulls the entry in.
    pub importer: &'a str,
    /// What the recipe's `prefix` came to.
    pub prefix: &'a str,
}

/// The exact type's own entry in `types`, or else `array` with `{}` standing for the element.
fn spell(language: &Language, kind: &Type) -> Option<String> {
    let types = &language.definition.types;
    let key = format!("{}{}", kind.scalar(), "[]".repeat(kind.dimensions()));
    types.get(&key).cloned().or_else(|| match kind {
        Type::Array { element, .. } => Some(types.get("array")?.replace("{}", &spell(language, element)?)),
        _ => None,
    })
}

fn describe(language: &Language, kind: &Type) -> Json {
    let (element, length) = match kind {
        Type::Array { element, length } => (Some(describe(language, element)), *length),
        _ => (None, None),
    };
    json!({
        "text": kind.to_string(),
        "spelled": spell(language, kind),
        "scalar": kind.scalar().to_string(),
        "dimensions": kind.dimensions(),
        "element": element,
        "length": length,
    })
}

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
    Err(minijinja::Error::new(ErrorKind::UnknownMethod, reason))
}

/// Only a file whose name ends in `.jinja` is a template; any other is copied.
pub fn render(language: &Arc<Language>, name: &str, context: &Context<'_>) -> Result<String> {
    let source = language.file(name)?;
    if name.ends_with(".jinja") { render_text(language, name, &source, context) } else { Ok(source) }
}

pub fn render_text(language: &Arc<Language>, name: &str, source: &str, context: &Context<'_>) -> Result<String> {
    if !source.contains('{') {
        return Ok(source.to_owned());
    }
    let signature = context.signature;
    let parameters: Vec<Json> = signature
        .iter()
        .flat_map(|signature| &signature.parameters)
        .map(|parameter| json!({"name": parameter.name, "type": describe(language, &parameter.kind)}))
        .collect();
    let values = json!({
        "signature": signature.map(Signature::to_string),
        "name": signature.map(|signature| &signature.name),
        "parameters": parameters,
        "returns": signature.map(|signature| describe(language, &signature.returns)),
        "found": context.findings.map(|findings| &findings.function),
        "code": context.findings.map(|findings| &findings.code),
        "entry": context.entry,
        "importer": context.importer,
        "prefix": context.prefix,
    });

    let mut environment = crate::model::text::templates();
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.add_filter("capture", capture);
    environment.add_filter("captures", captures);
    environment.add_function("unsupported", unsupported);
    environment.render_str(source, Serde(&values)).map_err(|error| match (error.kind(), error.detail()) {
        (ErrorKind::UnknownMethod, Some(reason)) => Error::cannot_judge(format!("{}: {reason}", language.name()))
            .fix("submit a program that reads stdin, or use another language"),
        _ => Error::cannot_judge(error.to_string()).at(format!("{}/{name}", language.id)).fix("correct the template"),
    })
}

impl Language {
    /// The file that a learner starts from, if the language has one for this style.
    pub fn starter(self: &Arc<Self>, style: Style, signature: Option<&Signature>) -> Result<Option<String>> {
        let name = self.definition.recipe(style).and_then(|recipe| recipe.starter.as_ref());
        name.map(|name| render(self, name, &Context { signature, ..Context::default() })).transpose()
    }
}
