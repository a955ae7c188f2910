//! Points as exact fractions, and as the rounded figure that people see.

use std::fmt;
use std::iter::Sum;
use std::str::FromStr;

use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::Error;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Points(BigRational);

fn fraction(numerator: u64, denominator: u64) -> BigRational {
    BigRational::new(numerator.into(), denominator.into())
}

impl Points {
    pub fn whole(points: u64) -> Self {
        Self(fraction(points, 1))
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// `parts` out of `total` equal parts of these points.
    pub fn share(&self, parts: usize, total: usize) -> Self {
        Self(&self.0 * fraction(parts as u64, total.max(1) as u64))
    }

    /// The decimal that `number` prints as, if it is from 0 up.
    pub fn from_f64(number: f64) -> Option<Self> {
        let text = (number.is_finite() && number >= 0.0).then(|| number.abs().to_string())?;
        let (whole, decimals) = text.split_once('.').unwrap_or((&text, ""));
        format!("{whole}{decimals}/1{}", "0".repeat(decimals.len())).parse().ok().map(Self)
    }

    /// Never below 0.
    pub fn minus(&self, other: &Self) -> Self {
        Self((&self.0 - &other.0).max(BigRational::zero()))
    }

    pub fn as_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or_default()
    }

    pub fn times(&self, factor: &Self) -> Self {
        Self(&self.0 * &factor.0)
    }

    /// The quotient, or 0 if `divisor` is.
    pub fn over(&self, divisor: &Self) -> Self {
        if divisor.is_zero() { Self::default() } else { Self(&self.0 / &divisor.0) }
    }

    /// From 0 to 1, or `None` if these are more than `full`. A score printed to six places may be a little off.
    pub fn part_of(&self, full: &Self) -> Option<Self> {
        let part = (!full.is_zero()).then(|| &self.0 / &full.0)?;
        let is_rounded_full = !full.0.is_integer() && (&self.0 - &full.0).abs() <= fraction(1, 2_000_000);
        if is_rounded_full { Some(Self::whole(1)) } else { (part <= fraction(1, 1)).then_some(Self(part)) }
    }

    pub fn rounded(&self) -> Score {
        let hundredths = (&self.0 * fraction(100, 1)).round().to_integer();
        Score { hundredths: hundredths.to_u64().unwrap_or(u64::MAX) }
    }

    /// Rounds to the nearest hundredth, but never up to full marks.
    pub fn rounded_out_of(&self, full: &Self) -> Score {
        let just_short = Score { hundredths: full.rounded().hundredths.saturating_sub(1) };
        if self < full { self.rounded().min(just_short) } else { self.rounded() }
    }
}

/// The exact fraction.
impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self(points.map(|points| points.0).sum())
    }
}

impl FromStr for Points {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (whole, decimals) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        match format!("{whole}{decimals}").parse() {
            Ok(digits) if whole.len() <= 9 && decimals.len() <= 9 => {
                Ok(Self(fraction(digits, 10u64.pow(decimals.len() as u32))))
            }
            _ => Err(Error::bad_input(format!("`{text}` is not a number of points")).fix("write one like 30 or 12.5")),
        }
    }
}

impl TryFrom<String> for Points {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

/// Points after their one rounding. Every format prints this, so they agree to the last digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(from = "f64")]
#[schemars(with = "f64", inline, extend("minimum" = 0))]
pub struct Score {
    hundredths: u64,
}

impl Score {
    /// The points as a number, exact to the hundredth.
    pub fn as_f64(self) -> f64 {
        self.hundredths as f64 / 100.0
    }
}

impl From<f64> for Score {
    fn from(points: f64) -> Self {
        Self { hundredths: (points * 100.0).round() as u64 }
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.hundredths.is_multiple_of(100) {
            serializer.serialize_u64(self.hundredths / 100)
        } else {
            serializer.serialize_f64(self.as_f64())
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.as_f64().to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thirds_add_up_exactly() {
        let full = Points::whole(100);
        let total: Points = (0..3).map(|_| full.share(1, 3)).sum();
        assert_eq!(total, full);
        assert_eq!(full.share(2, 3).rounded_out_of(&full).to_string(), "66.67");
    }

    #[test]
    fn a_near_miss_is_not_full_marks() {
        let full = Points::whole(100);
        assert_eq!(full.share(99_999, 100_000).rounded_out_of(&full).to_string(), "99.99");
        assert_eq!(serde_json::to_string(&full.rounded_out_of(&full)).unwrap(), "100");
    }

    #[test]
    fn points_are_plain_decimals() {
        assert_eq!("12.5".parse(), Ok(Points::whole(25).share(1, 2)));
        for bad in ["-1", "", "1e3", "ten", "1.2.3"] {
            assert!(bad.parse::<Points>().is_err(), "{bad}");
        }
    }
}
