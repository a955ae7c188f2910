//! A short diff for people. It never decides a verdict.

use std::time::{Duration, Instant};

use similar::{Algorithm, ChangeTag};

use crate::model::text::{count, cut, from_bytes};

const CONTEXT_LINES: usize = 2;
const LINES_COMPARED: usize = 200;
const LINES_SHOWN: usize = 16;
const LINE_BYTES: usize = 160;

/// Starts just before the first line that differs. Lines begin with `-` (expected), `+` (actual) or a space.
pub fn diff(expected: &[u8], actual: &[u8]) -> String {
    fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
        text.split_inclusive(|byte| *byte == b'\n').map(<[u8]>::trim_ascii_end)
    }
    let (old, new) = (lines(expected), lines(actual));
    let skipped = old.clone().zip(new.clone()).take_while(|(a, b)| a == b).count().saturating_sub(CONTEXT_LINES);
    let old_window: Vec<_> = old.clone().skip(skipped).take(LINES_COMPARED).collect();
    let new_window: Vec<_> = new.clone().skip(skipped).take(LINES_COMPARED).collect();
    if old_window == new_window {
        return String::new();
    }
    let deadline = Some(Instant::now() + Duration::from_millis(200));
    let operations = similar::capture_diff_slices_deadline(Algorithm::Myers, &old_window, &new_window, deadline);

    let mut shown = Vec::new();
    shown.extend((skipped > 0).then(|| format!("  ... {} the same", count(skipped, "line"))));
    let (mut old_left, mut new_left) = (old.count() - skipped, new.count() - skipped);
    for operation in &operations {
        // A long replacement is cut on both sides, so that some of each is seen.
        let mut runs = [0; 3];
        for change in operation.iter_changes(&old_window, &new_window) {
            let (sign, side) = match change.tag() {
                ChangeTag::Delete => ('-', 0),
                ChangeTag::Insert => ('+', 1),
                ChangeTag::Equal => (' ', 2),
            };
            runs[side] += 1;
            if runs[side] <= LINES_SHOWN / 2 {
                let line = change.value();
                shown.push(format!("{sign} {}", cut(&from_bytes(line), LINE_BYTES)));
                old_left -= usize::from(side != 1);
                new_left -= usize::from(side != 0);
            }
        }
        if shown.len() >= LINES_SHOWN || runs.iter().any(|run| *run > LINES_SHOWN / 2) {
            break;
        }
    }
    if old_left + new_left > 0 {
        shown.push(format!("  ... {} of expected and {new_left} of actual left out", count(old_left, "more line")));
    }
    shown.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_starts_near_the_first_difference() {
        assert_eq!(diff(b"1\n2\n3\n4\n5\n", b"1\n2\n3\nx\n5"), "  ... 1 line the same\n  2\n  3\n- 4\n+ x\n  5");
    }

    #[test]
    fn two_megabytes_that_all_differ_give_a_short_diff_that_says_so() {
        let shown = diff("a\n".repeat(1_000_000).as_bytes(), "b\n".repeat(1_000_000).as_bytes());
        assert_eq!(shown.lines().count(), LINES_SHOWN + 1);
        assert!(shown.ends_with("999992 more lines of expected and 999992 of actual left out"), "{shown}");
    }
}
