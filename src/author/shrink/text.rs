//! Shrinks plain text by lines, words, characters and numbers.
//!
//! Most formats state how many items follow, so a removal is also tried with such a count lowered to match.

use std::collections::BTreeMap;
use std::ops::Range;

use super::size::{MOST_STEPS, Size, runs, smaller_numbers};

/// How many words at the start of a line, and lines at the start of the text, may hold a count.
const HEADER_WORDS: usize = 4;
const HEADER_LINES: usize = 2;

/// Bytes to replace, and with what.
#[derive(Clone, Default)]
pub struct Edit(Vec<(Range<usize>, String)>);

impl Edit {
    fn removing(places: impl IntoIterator<Item = Range<usize>>) -> Self {
        Self(places.into_iter().map(|place| (place, String::new())).collect())
    }

    fn setting(mut self, word: &Word, to: i64) -> Self {
        self.0.push((word.place.clone(), to.to_string()));
        self
    }

    pub fn applied_to(&self, text: &[u8]) -> Vec<u8> {
        let mut changes: Vec<_> = self.0.iter().collect();
        changes.sort_by_key(|(place, _)| place.start);
        let (mut changed, mut copied) = (Vec::with_capacity(text.len()), 0);
        for (place, new) in changes {
            if place.start >= copied {
                changed.extend([&text[copied..place.start], new.as_bytes()].concat());
                copied = place.end;
            }
        }
        changed.extend(&text[copied..]);
        changed
    }
}

struct Word {
    place: Range<usize>,
    number: Option<i64>,
}

struct Line {
    /// With its line break.
    place: Range<usize>,
    words: Vec<Word>,
}

fn lines(text: &[u8]) -> Vec<Line> {
    let mut at = 0;
    let line = |line: &[u8]| {
        let (start, mut words) = (at, Vec::new());
        for piece in line.chunk_by(|a, b| a.is_ascii_whitespace() == b.is_ascii_whitespace()) {
            // 007 is a string of digits, and would not survive being read as a number.
            let number =
                str::from_utf8(piece).ok().and_then(|word| word.parse().ok().filter(|n: &i64| n.to_string() == word));
            words.extend((!piece[0].is_ascii_whitespace()).then_some(Word { place: at..at + piece.len(), number }));
            at += piece.len();
        }
        Line { place: start..at, words }
    };
    text.split_inclusive(|byte| *byte == b'\n').map(line).collect()
}

pub fn measure(text: &[u8], size: &mut Size) {
    for line in lines(text) {
        size.parts += 1 + line.words.len() as u64;
        for word in line.words {
            match word.number {
                Some(number) => {
                    size.parts += 1;
                    size.add_number(number);
                }
                None => text[word.place].iter().for_each(|byte| size.add_character((*byte).into())),
            }
        }
    }
}

/// The numbers that could be counts, on the first lines and on these, before the byte `end`.
fn counts<'a>(lines: &'a [Line], near: &[usize], end: usize) -> Vec<(&'a Word, i64)> {
    let mut indices: Vec<usize> = (0..HEADER_LINES.min(lines.len())).chain(near.iter().copied()).collect();
    indices.sort_unstable();
    indices.dedup();
    let headers = indices.into_iter().flat_map(|index| {
        let words = &lines[index].words;
        &words[..if words.len() <= HEADER_WORDS { words.len() } else { 1 }]
    });
    headers.filter(|word| word.place.end <= end).filter_map(|word| Some((word, word.number?))).collect()
}

fn line_removals(lines: &[Line]) -> impl Iterator<Item = Edit> {
    // For each line, the last one before it of another shape, which may head its block.
    let mut heads = vec![0; lines.len()];
    for at in 1..lines.len() {
        heads[at] = if lines[at].words.len() == lines[at - 1].words.len() { heads[at - 1] } else { at - 1 };
    }
    runs(lines.len()).flat_map(move |run| {
        let place = lines[run.start].place.start..lines[run.end - 1].place.end;
        let (plain, gone) = (Edit::removing([place.clone()]), run.len() as i64);
        let mut edits = Vec::new();
        for (word, count) in counts(lines, &[heads[run.start]], place.start) {
            // A record may take one, two or three lines.
            let records = (1..=3).filter(|each| gone % each == 0 && count.saturating_mul(*each) < lines.len() as i64);
            let left = records.map(|each| count.saturating_sub(gone / each)).filter(|left| *left >= 0);
            edits.extend(left.map(|left| plain.clone().setting(word, left)));
        }
        edits.into_iter().chain([plain])
    })
}

/// Each way to lower a count that is `length`, and then leaving all alone.
fn with_counts(plain: Edit, counts: &[(&Word, i64)], length: usize, gone: usize) -> Vec<Edit> {
    let matching = counts.iter().filter(|(_, count)| *count == length as i64);
    matching.map(|(word, count)| plain.clone().setting(word, count - gone as i64)).chain([plain.clone()]).collect()
}

/// The bytes of these words, with the space on one side of them.
fn span(words: &[Word], run: &Range<usize>) -> Range<usize> {
    let (first, last) = (&words[run.start].place, &words[run.end - 1].place);
    match (words.get(run.end), run.start.checked_sub(1)) {
        (Some(next), _) => first.start..next.place.start,
        (None, Some(previous)) => words[previous].place.end..last.end,
        (None, None) => first.start..last.end,
    }
}

/// For each item, how many from it onwards are of its length; 1 unless it is the first of those.
fn blocks(lengths: &[usize]) -> Vec<usize> {
    let block = |alike: &[usize]| [alike.len()].into_iter().chain(std::iter::repeat_n(1, alike.len() - 1));
    lengths.chunk_by(|a, b| a == b).flat_map(block).collect()
}

fn word_removals(lines: &[Line]) -> impl Iterator<Item = Edit> {
    let blocks = blocks(&lines.iter().map(|line| line.words.len()).collect::<Vec<_>>());
    lines.iter().enumerate().zip(blocks).flat_map(move |((at, line), block)| {
        let length = line.words.len();
        runs(length).flat_map(move |run| {
            let place = span(&line.words, &run);
            let counts = counts(lines, &[at.saturating_sub(1)], line.place.start);
            let mut edits = Vec::new();
            // Parallel lines, or a table's column. The block may start with a header of the same shape.
            for rows in [at..at + block, at + 1..at + block].into_iter().filter(|rows| rows.len() > 1) {
                let columns = Edit::removing(lines[rows.clone()].iter().map(|row| span(&row.words, &run)));
                let counts = self::counts(lines, &[rows.start.saturating_sub(1)], lines[rows.start].place.start);
                edits.extend(with_counts(columns, &counts, length, run.len()));
            }
            if run.start > 0 && line.words[0].number == Some(length as i64 - 1) {
                edits.push(Edit::removing([place.clone()]).setting(&line.words[0], (length - 1 - run.len()) as i64));
            }
            edits.into_iter().chain(with_counts(Edit::removing([place]), &counts, length, run.len()))
        })
    })
}

/// Words that are not small numbers lose characters; so do all the rows of a grid at once.
fn character_removals<'a>(text: &'a [u8], lines: &'a [Line]) -> impl Iterator<Item = Edit> + 'a {
    let sole_length = |line: &Line| match &line.words[..] {
        [word] if text[word.place.clone()].is_ascii() => word.place.len(),
        _ => 0,
    };
    let blocks = blocks(&lines.iter().map(sole_length).collect::<Vec<_>>());
    lines.iter().enumerate().zip(blocks).flat_map(move |((at, line), block)| {
        let words = line.words.iter().filter(|word| word.place.len() > 1 && text[word.place.clone()].is_ascii());
        words.filter(move |word| word.number.is_none() || line.words.len() == 1).flat_map(move |word| {
            let (length, counts) = (word.place.len(), counts(lines, &[at.saturating_sub(1)], word.place.start));
            runs(length).skip(1).flat_map(move |run| {
                let within = |word: &Word| word.place.start + run.start..word.place.start + run.end;
                let rows = lines[at..at + block].iter().map(|row| within(&row.words[0]));
                let grid = (block > 1 && line.words.len() == 1).then(|| Edit::removing(rows));
                let plain = grid.into_iter().chain([Edit::removing([within(word)])]);
                plain.flat_map(|edit| with_counts(edit, &counts, length, run.len())).collect::<Vec<_>>()
            })
        })
    })
}

/// Equal numbers all at once, and then each by itself.
fn renumberings(lines: &[Line]) -> impl Iterator<Item = Edit> {
    let numbers = || lines.iter().flat_map(|line| &line.words).filter_map(|word| Some((word.number?, word)));
    let mut equal: BTreeMap<i64, Vec<&Word>> = BTreeMap::new();
    numbers().for_each(|(number, word)| equal.entry(number).or_default().push(word));
    let together = equal.into_iter().rev().filter(|(_, words)| words.len() > 1);
    together.chain(numbers().map(|(number, word)| (number, vec![word]))).flat_map(|(number, words)| {
        let set_all = move |to| words.iter().fold(Edit::default(), |edit, word| edit.setting(word, to));
        smaller_numbers(number).into_iter().map(set_all)
    })
}

pub fn edits(text: &[u8]) -> Vec<Edit> {
    // An edit of a column touches every row, so their number alone does not bound their memory.
    let (lines, mut room) = (lines(text), 100 * MOST_STEPS);
    let fits = |edit: &Edit| room.checked_sub(edit.0.len()).map(|rest| room = rest).is_some();
    let removals = line_removals(&lines).chain(word_removals(&lines)).chain(character_removals(text, &lines));
    removals.chain(renumberings(&lines)).take(MOST_STEPS).take_while(fits).collect()
}
