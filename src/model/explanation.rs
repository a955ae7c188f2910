//! How the right answer is reached, in a form that any renderer can show without knowing the problem.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How the right answer to an input is reached.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Explanation {
    /// The whole of it in a few plain lines.
    #[serde(default)]
    pub text: String,
    /// Pictures to step through. The first is the starting position.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frames: Vec<Frame>,
}

/// One picture of an explanation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Frame {
    /// The move that leads here, in a word or two.
    #[serde(default)]
    pub step: String,
    /// The move in a sentence.
    #[serde(default)]
    pub caption: String,
    /// A line for each row and a word for each cell: `.` is empty, `x*` is marked, and `[x]` has the cursor.
    pub grid: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Tile<'a> {
    /// Empty for an empty cell.
    pub face: &'a str,
    pub is_marked: bool,
    pub has_cursor: bool,
}

impl<'a> Tile<'a> {
    fn parse(word: &'a str) -> Self {
        let inside = word.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).filter(|rest| !rest.is_empty());
        let word = inside.unwrap_or(word);
        let unmarked = word.strip_suffix('*').filter(|face| !face.is_empty());
        let face = unmarked.unwrap_or(word);
        Self { face: if face == "." { "" } else { face }, is_marked: unmarked.is_some(), has_cursor: inside.is_some() }
    }
}

impl Frame {
    pub(crate) fn tiles(&self) -> Vec<Vec<Tile<'_>>> {
        self.grid.lines().map(|line| line.split_whitespace().map(Tile::parse).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_are_read_off_a_cell_unless_they_are_all_of_it() {
        let frame = Frame { grid: "[.] [10*] * []".into(), ..Frame::default() };
        let read: Vec<_> = frame.tiles()[0].iter().map(|tile| (tile.face, tile.is_marked, tile.has_cursor)).collect();
        assert_eq!(read, [("", false, true), ("10", true, true), ("*", false, false), ("[]", false, false)]);
    }
}
