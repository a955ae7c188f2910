//! The default output validator of the Kattis package format.

use super::pieces::Cut;
use super::text::TextRule;

#[derive(Default)]
pub struct Flags {
    case_sensitive: bool,
    space_change_sensitive: bool,
    absolute: Option<f64>,
    relative: Option<f64>,
}

/// Unlike Rust's ASCII whitespace, this has the vertical tab.
fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == 0x0b
}

fn finite(word: &[u8]) -> Option<f64> {
    str::from_utf8(word).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

impl Flags {
    pub fn parse(arguments: &[String]) -> Result<Self, String> {
        let (mut flags, mut words) = (Self::default(), arguments.iter());
        while let Some(flag) = words.next() {
            let mut tolerance = || {
                let number = words.next().and_then(|word| finite(word.as_bytes())).filter(|number| *number >= 0.0);
                number.map(Some).ok_or_else(|| format!("`{flag}` needs a number from 0 up after it"))
            };
            match flag.as_str() {
                "case_sensitive" => flags.case_sensitive = true,
                "space_change_sensitive" => flags.space_change_sensitive = true,
                "float_absolute_tolerance" => flags.absolute = tolerance()?,
                "float_relative_tolerance" => flags.relative = tolerance()?,
                "float_tolerance" => {
                    flags.absolute = tolerance()?;
                    flags.relative = flags.absolute;
                }
                _ => return Err(format!("the default output validator has no flag `{flag}`")),
            }
        }
        Ok(flags)
    }

    pub fn rule(self) -> TextRule {
        let cut = if self.space_change_sensitive { Cut::WordsAndSpaces { is_space } } else { Cut::Words { is_space } };
        let has_tolerance = self.absolute.or(self.relative).is_some();
        TextRule::new(cut, move |wanted, got| match has_tolerance.then(|| finite(wanted)).flatten() {
            Some(wanted) => finite(got).map(|got| (wanted - got).abs()).is_some_and(|error| {
                self.absolute.is_some_and(|most| error <= most)
                    || self.relative.is_some_and(|most| error <= most * wanted.abs())
            }),
            None => !self.case_sensitive && wanted.eq_ignore_ascii_case(got),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_flag_does_what_the_format_says() {
        for (flags, expected, actual, passes) in [
            ("", "Yes 1\n", " yES\x0b1", true),
            ("", "1.0", "1", false),
            ("case_sensitive", "Yes", "yes", false),
            ("space_change_sensitive", "a b\n", "A b\n", true),
            ("space_change_sensitive", "a b\n", "a  b\n", false),
            ("space_change_sensitive", "a\n", "a", false),
            ("float_absolute_tolerance 0.1", "100 x", "1.0005e2 X", true),
            ("float_absolute_tolerance 0.1", "100", "101", false),
            ("float_relative_tolerance 0.1", "100", "101", true),
            ("float_relative_tolerance 0.1", "0", "0.01", false),
            ("float_tolerance 0.1", "0 100", "0.01 101", true),
            ("float_tolerance 0.1", "1", "nan", false),
            ("float_tolerance 0.1", "inf", "INF", true),
        ] {
            let words: Vec<_> = flags.split_whitespace().map(String::from).collect();
            let comparison = Flags::parse(&words).unwrap().rule().compare(expected.as_bytes(), actual.as_bytes());
            assert_eq!(comparison.is_ok(), passes, "{flags}: {expected:?} {actual:?}");
        }
    }
}
