//! YAML as a tree that remembers lines and keeps every scalar as it was typed.

mod de;
mod tree;

use std::rc::Rc;

use serde::de::DeserializeOwned;

use super::Location;
use super::encoding::{Unicode, decode_unicode};
use crate::model::text::{name, quote, suggest};
use crate::model::{Error, Result};

#[derive(Clone, Debug)]
pub struct Node {
    /// Counted from 1.
    pub line: u32,
    /// In characters, counted from 0.
    pub column: u32,
    /// Text with no quotes and no `|`, whose line breaks YAML has turned into spaces.
    pub is_folded: bool,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// Nothing was written; `""` is a scalar.
    Blank,
    Scalar(Rc<str>),
    List(Rc<[Node]>),
    /// Keys are unique scalars, and `<<` is already applied.
    Map(Rc<[(Node, Node)]>),
}

/// Something wrong at a line of a file that the caller knows.
#[derive(Debug)]
pub struct Fault {
    pub line: Option<u32>,
    pub error: Error,
}

impl Fault {
    pub fn fix(self, fix: impl Into<String>) -> Self {
        Self { error: self.error.fix(fix), ..self }
    }

    pub fn within(self, place: impl std::fmt::Display) -> Self {
        Self { error: self.error.at(place), ..self }
    }

    pub fn in_file(self, file: &Location) -> Error {
        match self.line {
            Some(line) => self.error.at(format!("{file}:{line}")),
            None => self.error.at(file),
        }
    }
}

impl Node {
    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault { line: Some(self.line), error: Error::bad_input(cause) }
    }

    /// A fault for finding this node where `wanted` belongs.
    pub fn is_not(&self, wanted: &str) -> Fault {
        let found = match &self.kind {
            Kind::Blank => "nothing".to_owned(),
            Kind::Scalar(text) => quote(text),
            Kind::List(_) => "a list".to_owned(),
            Kind::Map(_) => "`key: value` pairs".to_owned(),
        };
        self.fault(format!("expected {wanted}, found {found}")).fix(format!("write {wanted} here"))
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Blank)
    }

    pub fn text(&self) -> Result<&str, Fault> {
        match &self.kind {
            Kind::Scalar(text) => Ok(text),
            _ => Err(self.is_not("text")),
        }
    }

    pub fn list(&self) -> Result<&[Node], Fault> {
        match &self.kind {
            Kind::List(items) => Ok(items),
            _ => Err(self.is_not("a list")),
        }
    }

    pub fn entries(&self) -> Result<&[(Node, Node)], Fault> {
        match &self.kind {
            Kind::Map(entries) => Ok(entries),
            _ => Err(self.is_not("`key: value` pairs")),
        }
    }

    /// The key and the value, even a blank one.
    pub fn entry(&self, key: &str) -> Option<&(Node, Node)> {
        self.entries().ok()?.iter().find(|(name, _)| name.text().is_ok_and(|name| name == key))
    }

    /// The value of a key that is present and not blank.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entry(key).map(|(_, value)| value).filter(|value| !value.is_blank())
    }

    /// Refuses any key that is not `known`.
    pub fn allow_keys(&self, known: &[&str]) -> Result<(), Fault> {
        for (key, _) in self.entries()? {
            let text = key.text()?;
            if !known.contains(&text) && !holds_anchors(text) {
                return Err(key.fault(format!("unknown key {}", name(text))).fix(suggest(text, known.iter().copied())));
            }
        }
        Ok(())
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        de::from_node(self)
    }
}

/// By a common convention these keys exist only to define anchors.
fn holds_anchors(key: &str) -> bool {
    key.starts_with("x-") || key.starts_with('.')
}

/// The text of a YAML file, and its documents.
pub struct YamlFile {
    pub text: String,
    pub documents: Vec<Node>,
    /// `None` for a legacy encoding, which is read a byte to a character so that it can be saved back.
    unicode: Option<Unicode>,
}

impl YamlFile {
    pub fn read(file: &Location) -> Result<Self> {
        Self::decode(&file.read()?).map_err(|fault| fault.in_file(file))
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Fault> {
        let (text, unicode) = match decode_unicode(bytes) {
            Some((text, unicode)) => (text, Some(unicode)),
            None => (bytes.iter().copied().map(char::from).collect(), None),
        };
        let documents = tree::parse(&text, unicode.is_none())?;
        Ok(Self { text, documents, unicode })
    }

    /// New text for this file, in the file's own encoding. Whatever was added must be ASCII.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        match self.unicode {
            Some(unicode) => unicode.encode(text),
            None => text.chars().map(|character| character as u8).collect(),
        }
    }
}

/// Reads a file that must hold exactly one document.
pub fn read_document(file: &Location) -> Result<Node> {
    match &YamlFile::read(file)?.documents[..] {
        [document] => Ok(document.clone()),
        [] => Err(Error::bad_input("the file is empty").at(file).fix("fill it in, or remove it")),
        [_, second, ..] => {
            Err(second.fault("a second document starts here").fix("remove the `---` before it").in_file(file))
        }
    }
}
