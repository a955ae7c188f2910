//! What a statement is made of in any markup. Each piece is HTML in which the author's text is only text.

use std::collections::{BTreeSet, VecDeque};

use base64::prelude::{BASE64_STANDARD, Engine};
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use crate::files::Location;
use crate::files::markdown::picture;
use crate::model::text::{printable, quote};

/// The converter calls itself for each level of a formula.
const LONGEST_FORMULA: usize = 4000;
const MOST_FORMULA_GROUPS: usize = 200;
const MOST_PICTURE_BYTES: usize = 64 << 20;

pub fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The start of a link. It leads nowhere unless the address is of a kind that cannot run anything.
pub fn link(address: &str) -> String {
    let is_safe = ["https://", "http://", "mailto:", "#"].iter().any(|start| address.starts_with(start));
    if is_safe { format!("<a href=\"{}\">", escaped(address)) } else { "<a>".into() }
}

pub struct Pieces<'a> {
    folder: &'a Location,
    examples: VecDeque<String>,
    converter: Option<LatexToMathML>,
    picture_bytes: usize,
    pub doubts: BTreeSet<String>,
}

impl<'a> Pieces<'a> {
    pub fn new(folder: &'a Location, examples: VecDeque<String>) -> Self {
        let converter = LatexToMathML::new(MathCoreConfig::default()).ok();
        Self { folder, examples, converter, picture_bytes: 0, doubts: BTreeSet::new() }
    }

    /// The next few that have not been shown.
    pub fn examples(&mut self, most: usize) -> String {
        self.examples.drain(..most.min(self.examples.len())).collect()
    }

    /// One that cannot be set is shown as it was written.
    pub fn formula(&mut self, source: &str, is_block: bool) -> String {
        let display = if is_block { MathDisplay::Block } else { MathDisplay::Inline };
        let fits = source.len() <= LONGEST_FORMULA && source.matches(['{', '\\']).count() <= MOST_FORMULA_GROUPS;
        let set =
            self.converter.as_ref().filter(|_| fits).and_then(|it| it.convert_with_local_counter(source, display).ok());
        set.unwrap_or_else(|| {
            self.doubts.insert(format!("the formula {} cannot be set, and is shown as it was written", quote(source)));
            format!("<code>{}</code>", escaped(source))
        })
    }

    /// LaTeX lets a picture's name go without its extension.
    pub fn picture(&mut self, name: &str, description: &str) -> String {
        let found = ["", ".png", ".jpg", ".jpeg", ".svg"].iter().filter(|_| self.picture_bytes < MOST_PICTURE_BYTES);
        let Some((kind, bytes)) = found.into_iter().find_map(|ending| picture(self.folder, &format!("{name}{ending}")))
        else {
            self.doubts.insert(format!(
                "the picture {} is left out: it must be a PNG, JPEG, GIF or SVG beside the statement",
                quote(name)
            ));
            return format!("<em>[{}]</em>", escaped(if description.is_empty() { name } else { description }));
        };
        self.picture_bytes += bytes.len();
        format!("<img alt=\"{}\" src=\"data:{kind};base64,{}\">", escaped(description), BASE64_STANDARD.encode(bytes))
    }
}
