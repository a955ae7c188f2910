//! The generator's `--set` options.

use std::ops::RangeInclusive;

use super::rules::MAX_PAIRS;
use crate::model::{Error, GeneratorOptions, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Random,
    /// A plausible shortcut gives a wrong answer.
    Trap,
    /// The answer is at one end of the range for the number of pairs.
    Extreme,
    /// The labels are not 1 to n.
    Gaps,
}

#[derive(Debug)]
pub struct Options {
    pub pairs: RangeInclusive<usize>,
    pub kind: Kind,
}

impl Options {
    pub fn parse(given: &GeneratorOptions) -> Result<Self> {
        let mut options = Self { pairs: 1..=MAX_PAIRS, kind: Kind::Random };
        for (key, value) in given {
            match key.as_str() {
                "pairs" => options.pairs = parse_pairs(value)?,
                "kind" => options.kind = parse_kind(value)?,
                _ => {
                    return Err(Error::bad_input(format!("the generator has no option {key:?}"))
                        .fix("use pairs=N, pairs=A-B or kind=random|trap|extreme|gaps"));
                }
            }
        }
        if options.kind == Kind::Gaps {
            options.pairs = *options.pairs.start()..=(*options.pairs.end()).min(MAX_PAIRS - 1);
            if options.pairs.is_empty() {
                return Err(Error::bad_input("kind=gaps is impossible with six pairs, which use every label")
                    .fix("set pairs to 5 or fewer, or choose another kind"));
            }
        }
        Ok(options)
    }
}

fn parse_pairs(value: &str) -> Result<RangeInclusive<usize>> {
    let (low, high) = value.split_once('-').unwrap_or((value, value));
    let count = |text: &str| text.trim().parse().ok().filter(|count| (1..=MAX_PAIRS).contains(count));
    match (count(low), count(high)) {
        (Some(low), Some(high)) if low <= high => Ok(low..=high),
        (Some(low), Some(high)) => Err(Error::bad_input(format!("the range pairs={low}-{high} runs backwards"))
            .fix(format!("write pairs={high}-{low}"))),
        _ => Err(Error::bad_input(format!("pairs is {value:?}, but a board has from 1 to {MAX_PAIRS} pairs"))
            .fix("give a number such as pairs=6, or a range such as pairs=2-4")),
    }
}

fn parse_kind(value: &str) -> Result<Kind> {
    match value {
        "random" => Ok(Kind::Random),
        "trap" => Ok(Kind::Trap),
        "extreme" => Ok(Kind::Extreme),
        "gaps" => Ok(Kind::Gaps),
        _ => Err(Error::bad_input(format!("the generator has no kind {value:?}"))
            .fix("use kind=random, kind=trap, kind=extreme or kind=gaps")),
    }
}
