//! Reads a package's YAML files.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeOwned, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::files::Location;
use crate::files::encoding::decode_any;
use crate::model::text::quote;
use crate::model::{Error, Result};
use crate::problem::constants::Constants;

/// The keys of a mapping that its type has no field for.
pub type OtherKeys = BTreeMap<String, IgnoredAny>;

/// The file may be absent, or hold nothing but comments.
pub fn read<T: DeserializeOwned + Default>(file: &Location, constants: &Constants) -> Result<T> {
    let parse = |text: &str| {
        let written: serde_yaml::Value = serde_yaml::from_str(text)?;
        let mut merged = written.clone();
        merged.apply_merge()?;
        // The text itself is read where it can be, since only that keeps lines and the spelling of numbers.
        let text = if merged == written { text.to_owned() } else { serde_yaml::to_string(&merged)? };
        serde_yaml::from_str(&text).map(Option::unwrap_or_default)
    };
    let text = if file.exists() { constants.fill_text(&decode_any(&file.read()?)) } else { return Ok(T::default()) };
    parse(&text).map_err(|error| {
        let line = error.location().map(|at| format!(":{}", at.line())).unwrap_or_default();
        Error::bad_input(error.to_string()).at(format!("{file}{line}")).fix("correct it, by the package format")
    })
}

pub fn is_not(wanted: &str, key: &str, found: &str, file: &Location) -> Error {
    Error::bad_input(format!("{key}: expected {wanted}, found {}", quote(found)))
        .at(file)
        .fix(format!("write {wanted}"))
}

/// A value that the format allows in several shapes.
#[derive(Clone)]
pub enum Setting {
    Text(String),
    List(Vec<String>),
    Map(Vec<(String, Setting)>),
}

impl Setting {
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Self::Map(entries) = self else { return None };
        entries.iter().find(|(own, _)| own == key).map(|(_, value)| value)
    }
}

/// The items of a list, the words of a text, or a mapping's `flags`.
pub fn words(setting: Option<&Setting>) -> Vec<String> {
    match setting {
        None => Vec::new(),
        Some(Setting::Text(text)) => text.split_whitespace().map(Into::into).collect(),
        Some(Setting::List(items)) => items.clone(),
        Some(map) => words(map.get("flags")),
    }
}

struct AnyShape;

macro_rules! as_text {
    ($($method:ident $kind:ty,)*) => {$(
        fn $method<E: de::Error>(self, value: $kind) -> Result<Setting, E> {
            Ok(Setting::Text(value.to_string()))
        }
    )*};
}

impl<'de> Visitor<'de> for AnyShape {
    type Value = Setting;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a list or a mapping")
    }

    as_text! { visit_str &str, visit_bool bool, visit_i64 i64, visit_u64 u64, visit_f64 f64, }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Setting, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(items)).map(Setting::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Setting, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = map.next_entry()? {
            entries.push((key, Option::unwrap_or(value, Setting::List(Vec::new()))));
        }
        Ok(Setting::Map(entries))
    }
}

impl<'de> Deserialize<'de> for Setting {
    fn deserialize<D: de::Deserializer<'de>>(file: D) -> Result<Self, D::Error> {
        file.deserialize_any(AnyShape)
    }
}
