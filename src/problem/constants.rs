//! Values that a problem names once, and that its files use as `{{name}}` or `{{name.variant}}`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use crate::files::yaml::{Fault, Node};

static SEQUENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)\{\{([\w.]+)\}\}").expect("the pattern is fixed"));

/// Each is kept as it was typed, since `1.0` and `1` are different things to a compiler.
#[derive(Clone, Debug, Default)]
pub struct Constants(BTreeMap<String, String>);

impl Constants {
    pub(super) fn parse(node: Option<&Node>) -> Result<Self, Fault> {
        let mut values = BTreeMap::new();
        for (key, given) in node.map_or(Ok(&[][..]), Node::entries)? {
            let name = key.text()?;
            if !name.starts_with(|c: char| !c.is_ascii_digit())
                || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
            {
                return Err(key.fault(format!("`{name}` cannot name a constant")).fix("use letters, digits and _"));
            }
            for (variant, text) in given.entries().unwrap_or_default() {
                values.insert(format!("{name}.{}", variant.text()?), text.text()?.to_owned());
            }
            let value = given.get("value").unwrap_or(given).text();
            let value = value.map_err(|fault| fault.fix("write one value, or a mapping that has `value`"))?;
            values.extend([name.to_owned(), format!("{name}.value")].map(|name| (name, value.to_owned())));
        }
        Ok(Self(values))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter()
    }

    /// A name that is not defined stays as it is.
    pub fn fill(&self, bytes: &[u8]) -> Vec<u8> {
        let value = |found: &Captures<'_>| {
            self.0.get(&*String::from_utf8_lossy(&found[1])).map_or(&found[0], String::as_bytes).to_vec()
        };
        SEQUENCE.replace_all(bytes, value).into_owned()
    }

    pub fn fill_text(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.fill(text.as_bytes())).into_owned()
    }
}
