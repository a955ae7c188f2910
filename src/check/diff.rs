//! A short diff for people, of what the checker objects to. It never decides a verdict.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};

use super::text::TextRule;
use crate::model::text::{count, cut, from_bytes, quote};

const CONTEXT_LINES: usize = 2;
const LINES_COMPARED: usize = 200;
const LINES_SHOWN: usize = 16;
const LINE_BYTES: usize = 160;
/// How much of a long line is shown before its first wrong word.
const CONTEXT_BYTES: usize = 40;

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split_inclusive(|byte| *byte == b'\n')
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Starts just before the first line that is wrong. Lines begin with `-` (expected), `+` (actual) or a space.
pub fn diff(expected: &[u8], actual: &[u8], rule: &TextRule) -> String {
    let as_printed = Window::of(expected, actual, rule);
    let is_other_layout = || !lines(expected).map(|it| words(it).count()).eq(lines(actual).map(|it| words(it).count()));
    if rule.ignores_spacing() && is_other_layout() {
        let moved = laid_out_like(expected, actual);
        let window = Window::of(expected, &moved, rule);
        if window.wrong_words() < as_printed.wrong_words() {
            return format!("  ... spacing does not count, so both are laid out the same\n{}", window.show(rule));
        }
    }
    as_printed.show(rule)
}

/// The actual words, with as many on each line as the expected answer has.
fn laid_out_like(expected: &[u8], actual: &[u8]) -> Vec<u8> {
    let (mut rest, mut text) = (words(actual).peekable(), Vec::new());
    for length in lines(expected).map(|line| words(line).count()).chain([usize::MAX]) {
        if rest.peek().is_some() {
            rest.by_ref().take(length).for_each(|word| text.extend([word, b" "].concat()));
            text.push(b'\n');
        }
    }
    text
}

/// The part of two texts that is compared.
struct Window<'a> {
    skipped: usize,
    /// The expected lines and the actual ones, with how many each side has after `skipped`.
    sides: [(Vec<&'a [u8]>, usize); 2],
    operations: Vec<similar::DiffOp>,
}

impl<'a> Window<'a> {
    fn of(expected: &'a [u8], actual: &'a [u8], rule: &TextRule) -> Self {
        let agree = |old: &[u8], new: &[u8]| old == new || rule.compare(old, new).is_ok();
        let same = lines(expected).zip(lines(actual)).take_while(|(old, new)| agree(old, new)).count();
        let skipped = same.saturating_sub(CONTEXT_LINES);
        let sides = [expected, actual].map(|text| {
            // Blank lines at the end count only where a line break does.
            let text = if rule.compare(b"a\n\n", b"a").is_ok() { text.trim_ascii_end() } else { text };
            let rest = lines(text).skip(skipped);
            (Vec::from_iter(rest.clone().take(LINES_COMPARED)), rest.count())
        });
        // Lines that the rule takes for the same get the same key.
        let key = |line: &[u8]| match rule.ignores_spacing() {
            true => Vec::from_iter(words(line)).join(&b' '),
            false => line.trim_ascii_end().to_vec(),
        };
        let old: Vec<_> = sides[0].0.iter().map(|line| key(line)).collect();
        let new = sides[1].0.iter().enumerate().map(|(at, line)| match sides[0].0.get(at) {
            Some(wanted) if agree(wanted, line) => old[at].clone(),
            Some(_) if old[at] == key(line) => [line, &b"\0"[..]].concat(),
            _ => key(line),
        });
        let deadline = Some(Instant::now() + Duration::from_millis(200));
        let operations = similar::capture_diff_slices_deadline(Algorithm::Myers, &old, &Vec::from_iter(new), deadline);
        Self { skipped, sides, operations }
    }

    /// How much it would mark. A pair of lines counts for the words that one has in place of the other's.
    fn wrong_words(&self) -> usize {
        let wrong = self.operations.iter().filter(|operation| operation.tag() != DiffTag::Equal).map(|operation| {
            let (old, new) = (&self.sides[0].0[operation.old_range()], &self.sides[1].0[operation.new_range()]);
            let pairs = (0..old.len().max(new.len()))
                .map(|at| [old, new].map(|side| side.get(at).copied().unwrap_or_default()));
            let differing = |[old, new]: [&[u8]; 2]| {
                words(old).count().max(words(new).count()).max(1)
                    - words(old).zip(words(new)).filter(|(a, b)| a == b).count()
            };
            pairs.map(differing).sum::<usize>()
        });
        wrong.sum()
    }

    fn show(&self, rule: &TextRule) -> String {
        if self.operations.iter().all(|operation| operation.tag() == DiffTag::Equal) {
            return String::new();
        }
        let mut shown =
            Vec::from_iter((self.skipped > 0).then(|| format!("  ... {} the same", count(self.skipped, "line"))));
        let [(old, mut old_left), (new, mut new_left)] = self.sides.clone();
        let whole = |line: &[u8]| cut(&from_bytes(line.trim_ascii_end()), LINE_BYTES);
        for operation in &self.operations {
            let (old, new) = (&old[operation.old_range()], &new[operation.new_range()]);
            // A long replacement is cut on both sides, so that some of each is seen.
            let is_cut = old.len().max(new.len()) > LINES_SHOWN / 2;
            let [old, new] = [old, new].map(|run| &run[..run.len().min(LINES_SHOWN / 2)]);
            if operation.tag() == DiffTag::Equal {
                shown.extend(new.iter().map(|line| format!("  {}", whole(line))));
            } else {
                let pairs: Vec<_> = old.iter().zip(new).map(|(old, new)| excerpts(old, new, rule)).collect();
                for (side, sign, run) in [(0, '-', old), (1, '+', new)] {
                    let text = |at: usize| pairs.get(at).map_or_else(|| whole(run[at]), |pair| pair[side].clone());
                    shown.extend((0..run.len()).map(|at| format!("{sign} {}", text(at))));
                }
            }
            (old_left, new_left) = (old_left - old.len(), new_left - new.len());
            if shown.len() >= LINES_SHOWN || is_cut {
                break;
            }
        }
        if old_left + new_left > 0 {
            shown.push(format!("  ... {} of expected and {new_left} of actual left out", count(old_left, "more line")));
        }
        shown.join("\n")
    }
}

/// The parts of two lines that show what is wrong: from just before the first wrong word, and with no word that
/// differs and is right all the same.
fn excerpts(expected: &[u8], actual: &[u8], rule: &TextRule) -> [String; 2] {
    let lines = [expected, actual].map(<[u8]>::trim_ascii_end);
    if lines[0] == lines[1] {
        // Only their ends differ, which takes quotes to show.
        let from = lines[0].len().saturating_sub(CONTEXT_BYTES);
        return [expected, actual]
            .map(|line| format!("{}{}", if from > 0 { "..." } else { "" }, quote(&from_bytes(&line[from..]))));
    }
    let offset = |side: usize, word: &[u8]| word.as_ptr().addr() - lines[side].as_ptr().addr();
    let (mut starts, mut ends, mut wrong) = ([0; 2], lines.map(<[u8]>::len), None);
    for (old, new) in words(lines[0]).zip(words(lines[1])).filter(|(old, new)| old != new) {
        let places = [offset(0, old), offset(1, new)];
        match (rule.allows(old, new), wrong) {
            (true, None) => starts = [places[0] + old.len(), places[1] + new.len()],
            (true, Some(_)) => {
                ends = places;
                break;
            }
            (false, None) => wrong = Some(places.map(|place| place + common_start(old, new))),
            (false, Some(_)) => {}
        }
    }
    let shared = common_start(&lines[0][starts[0]..], &lines[1][starts[1]..]);
    let wrong = wrong.filter(|_| rule.ignores_spacing()).unwrap_or(starts.map(|start| start + shared));
    let is_long =
        (0..2).any(|side| ends[side] - starts[side] > LINE_BYTES && wrong[side] - starts[side] > 2 * CONTEXT_BYTES);
    [0, 1].map(|side| {
        let line = lines[side];
        let mut from = if is_long { wrong[side].saturating_sub(CONTEXT_BYTES).max(starts[side]) } else { starts[side] };
        from = (0..=from).rev().find(|at| line.get(*at).is_none_or(|byte| byte & 0xc0 != 0x80)).unwrap_or(0);
        let [before, after] =
            [from > 0, ends[side] < line.len()].map(|is_left_out| if is_left_out { "..." } else { "" });
        format!("{before}{}{after}", cut(&from_bytes(&line[from.min(ends[side])..ends[side]]), LINE_BYTES))
    })
}

fn common_start(one: &[u8], other: &[u8]) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::text::joined;

    fn by_words(expected: &str, actual: &str) -> String {
        diff(expected.as_bytes(), actual.as_bytes(), &TextRule::tokens(Some(1e-3)))
    }

    fn marked(diff: &str) -> Vec<&str> {
        diff.lines().filter(|line| line.starts_with(['-', '+'])).collect()
    }

    #[test]
    fn it_starts_near_the_first_difference() {
        assert_eq!(by_words("1\n2\n3\n4\n5\n", "1\n2\n3\nx\n5"), "  ... 1 line the same\n  2\n  3\n- 4\n+ x\n  5");
    }

    #[test]
    fn two_megabytes_that_all_differ_give_a_short_diff_that_says_so() {
        let shown = by_words(&"a\n".repeat(1_000_000), &"b\n".repeat(1_000_000));
        assert_eq!(shown.lines().count(), LINES_SHOWN + 1);
        assert!(shown.ends_with("999992 more lines of expected and 999992 of actual left out"), "{shown}");
    }

    #[test]
    fn a_difference_far_along_a_line_is_in_view() {
        for rule in [TextRule::tokens(None), TextRule::exact()] {
            let [old, new] = ["old", "new"].map(|word| format!("{}{word}{}", "é".repeat(500), "z".repeat(500)));
            let shown = diff(old.as_bytes(), new.as_bytes(), &rule);
            assert!(shown.starts_with("- ...éé") && shown.contains("éoldz") && shown.contains("énewz"), "{shown}");
        }
    }

    #[test]
    fn right_values_are_not_marked_however_they_are_laid_out_or_rounded() {
        let values = |wrong: usize| (0..300).map(move |value| if value == wrong { 999 } else { value });
        assert_eq!(marked(&by_words(&joined(values(300), "\n"), &joined(values(250), " "))), ["- 250", "+ 999"]);
        assert_eq!(marked(&by_words(&joined(values(300), " "), &joined(values(250), "\n"))).len(), 2);
        assert_eq!(marked(&by_words("1.5 2\n3\n", "1.5001   2\n4\n")), ["- 3", "+ 4"]);
        assert_eq!(marked(&by_words("1.5 2 3 4.5", "1.5001 2 7 4.5001")), ["- ... 2 3 ...", "+ ... 2 7 ..."]);
        assert_eq!(marked(&by_words("1 2\n3 4\n5 6\n7 8\n", "1\n3 4\n5 6\n7 8\n")), ["- 1 2", "+ 1"]);
    }

    #[test]
    fn line_endings_show_where_they_count() {
        assert_eq!(diff(b"a\nb\n", b"a \nb", &TextRule::exact()), "- \"a\\n\"\n- \"b\\n\"\n+ \"a \\n\"\n+ \"b\"");
        assert_eq!(diff(b"a\nb\n", b"a \nc\n\n", &TextRule::lines()), "  a\n- b\n+ c");
    }

    #[test]
    fn whatever_the_rule_rejects_has_a_marked_line() {
        let text = || "([ab \n]|é|1\\.0|1\\.00001){0,12}";
        let mut runner = proptest::test_runner::TestRunner::deterministic();
        let check = |(expected, actual): (String, String)| {
            for rule in [TextRule::tokens(Some(1e-3)), TextRule::lines(), TextRule::exact()] {
                let shown = diff(expected.as_bytes(), actual.as_bytes(), &rule);
                prop_assert!(
                    rule.compare(expected.as_bytes(), actual.as_bytes()).is_ok() || !marked(&shown).is_empty()
                );
            }
            Ok(())
        };
        runner.run(&(text(), text()), check).unwrap();
    }
}
