//! Cuts a stream into the pieces that are compared, holding only one at a time.

use std::io::{self, BufRead};

/// A longer word or line comes in several pieces, cut at the same places in any two that are equal.
const LONGEST_PIECE: usize = 64 << 10;

#[derive(Clone, Copy)]
pub enum Cut {
    /// What lies between spaces.
    Words { is_space: fn(&u8) -> bool },
    /// Words, and the runs of spaces between them.
    WordsAndSpaces { is_space: fn(&u8) -> bool },
    /// Lines with their endings.
    Lines,
    /// Lines without the spaces at their ends.
    TrimmedLines,
}

#[derive(Default)]
pub struct Piece {
    pub line: usize,
    pub bytes: Vec<u8>,
    /// The word or line goes on in the next piece.
    pub is_partial: bool,
}

pub struct Pieces<R> {
    reader: R,
    cut: Cut,
    line_ends: usize,
    piece: Piece,
}

impl<R: BufRead> Pieces<R> {
    pub fn new(reader: R, cut: Cut) -> Self {
        Self { reader, cut, line_ends: 0, piece: Piece::default() }
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.reader.fill_buf()?.first().copied())
    }

    /// Adds bytes that `fit` to the piece until it has `most`. Returns whether more would fit.
    fn take(&mut self, most: usize, fits: impl Fn(&u8) -> bool) -> io::Result<bool> {
        loop {
            let (buffer, room) = (self.reader.fill_buf()?, most - self.piece.bytes.len());
            let length = buffer.iter().take(room).take_while(|byte| fits(byte)).count();
            let next = buffer.get(length).map(&fits);
            self.line_ends += buffer[..length].iter().filter(|byte| **byte == b'\n').count();
            self.piece.bytes.extend_from_slice(&buffer[..length]);
            self.reader.consume(length);
            if next.is_some() || length == 0 {
                return Ok(next == Some(true));
            }
        }
    }

    fn take_line_end(&mut self) -> io::Result<()> {
        self.take(self.piece.bytes.len() + 1, |byte| *byte == b'\n').map(drop)
    }

    pub fn next(&mut self) -> io::Result<Option<&Piece>> {
        self.piece.bytes.clear();
        if let Cut::Words { is_space } = self.cut {
            while self.take(LONGEST_PIECE, is_space)? {
                self.piece.bytes.clear();
            }
            self.piece.bytes.clear();
        }
        let Some(first) = self.peek()? else { return Ok(None) };
        self.piece.line = self.line_ends + 1;
        self.piece.is_partial = match self.cut {
            Cut::Words { is_space } | Cut::WordsAndSpaces { is_space } => {
                self.take(LONGEST_PIECE, |byte| is_space(byte) == is_space(&first))?
            }
            Cut::Lines => {
                let goes_on = self.take(LONGEST_PIECE, |byte| *byte != b'\n')?;
                self.take_line_end().map(|()| goes_on)?
            }
            Cut::TrimmedLines => {
                self.take(LONGEST_PIECE, |byte| *byte != b'\n')?;
                // Only what follows these spaces can tell whether they end the line.
                self.take(usize::MAX, |byte| *byte != b'\n' && byte.is_ascii_whitespace())?;
                let goes_on = self.peek()?.is_some_and(|next| next != b'\n');
                if !goes_on {
                    self.take_line_end()?;
                    self.piece.bytes.truncate(self.piece.bytes.trim_ascii_end().len());
                }
                goes_on
            }
        };
        Ok(Some(&self.piece))
    }
}
