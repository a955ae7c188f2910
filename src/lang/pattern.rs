//! A regular expression from a language's data, compiled only if that language is used.

use std::collections::BTreeMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use regex::{Regex, RegexBuilder};
use serde::Deserialize;

const NAME: &str = "{name}";

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    source: String,
    compiled: OnceLock<Regex>,
    named: Mutex<BTreeMap<String, Regex>>,
}

/// `^` and `$` match at every line.
fn compile(source: &str) -> Regex {
    // The syntax was checked on loading, which leaves only the size limit; past it nothing matches.
    let built = RegexBuilder::new(source).multi_line(true).build().or_else(|_| Regex::new("[^\\s\\S]"));
    built.expect("a pattern that matches nothing is valid")
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(source: String) -> Result<Self, String> {
        match regex_syntax::ast::parse::Parser::new().parse(&source.replace(NAME, "name")) {
            Ok(_) => Ok(Self { source, compiled: OnceLock::new(), named: Mutex::default() }),
            Err(error) => Err(format!("this is not a regular expression: {}; correct it", error.kind())),
        }
    }
}

impl Pattern {
    pub fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| compile(&self.source))
    }

    /// With `{name}` standing for the signature's function.
    pub fn naming(&self, name: &str) -> Regex {
        let mut named = self.named.lock().unwrap_or_else(PoisonError::into_inner);
        named.entry(name.to_owned()).or_insert_with(|| compile(&self.source.replace(NAME, name))).clone()
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.regex().is_match(text)
    }

    /// A match in which the group `harmless` takes part does not count.
    pub fn warns_of(&self, text: &str) -> bool {
        self.regex().captures_iter(text).any(|found| found.name("harmless").is_none())
    }

    /// The first group of each match, with the place where the match starts.
    pub fn groups<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
        self.regex()
            .captures_iter(text)
            .filter_map(|found| Some((found.get_match().start(), found.iter().skip(1).flatten().next()?.as_str())))
    }
}
