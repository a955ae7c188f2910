//! Limits on a run, and the spellings of times and sizes.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Error;

/// What one run may use, counted over its whole process tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub memory: ByteSize,
    pub output: ByteSize,
    pub disk: ByteSize,
    /// Processes and threads together.
    pub tasks: u32,
    pub open_files: u32,
}

impl Limits {
    /// Compilers get far more than programs do: only one that has stalled should reach these.
    pub const COMPILE: Self = Self {
        cpu: Duration::from_secs(60),
        memory: ByteSize::mib(2048),
        output: ByteSize::mib(8),
        disk: ByteSize::mib(1024),
        tasks: 1024,
        open_files: 4096,
    };

    /// Leaves room for waiting, so that CPU time decides unless the program sleeps.
    pub fn wall(&self) -> Duration {
        self.cpu + self.cpu.min(Duration::from_secs(5)) + Duration::from_secs(1)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu: Duration::from_secs(2),
            memory: ByteSize::mib(512),
            output: ByteSize::mib(8),
            disk: ByteSize::mib(64),
            tasks: 256,
            open_files: 256,
        }
    }
}

/// A number of bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ByteSize(pub u64);

const SIZE_UNITS: [(&str, u64); 4] = [("GiB", 1 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10), ("B", 1)];

impl ByteSize {
    /// That many mebibytes.
    pub const fn mib(count: u64) -> Self {
        Self(count << 20)
    }

    pub(crate) fn whole_mib(self) -> u64 {
        self.0 >> 20
    }

    pub(crate) fn whole_kib(self) -> u64 {
        self.0 >> 10
    }
}

impl FromStr for ByteSize {
    type Err = Error;

    /// `MB` is read as `MiB`: judges have always meant that by it, and it is the kinder reading.
    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let unusable =
            || Error::bad_input(format!("`{text}` is not a size")).fix("write it with a unit, such as 256MiB");
        let number: f64 = number.trim().parse().map_err(|_| unusable())?;
        let scale: u64 = match unit.to_ascii_lowercase().as_str() {
            "" => {
                return Err(Error::bad_input(format!("`{text}` has no unit"))
                    .fix(format!("write {text}MiB if that is what you mean")));
            }
            "b" => 1,
            "k" | "kb" | "kib" => 1 << 10,
            "m" | "mb" | "mib" => 1 << 20,
            "g" | "gb" | "gib" => 1 << 30,
            _ => return Err(unusable()),
        };
        let bytes = number * scale as f64;
        if (1.0..=(1u64 << 40) as f64).contains(&bytes) {
            Ok(Self(bytes as u64))
        } else {
            Err(Error::bad_input(format!("`{text}` is out of range")).fix("a size is from 1B to 1024GiB"))
        }
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, scale) = SIZE_UNITS
            .into_iter()
            .find(|(_, scale)| self.0 >= *scale && self.0.is_multiple_of(*scale))
            .unwrap_or(("B", 1));
        write!(f, "{} {unit}", self.0 / scale)
    }
}

impl TryFrom<String> for ByteSize {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<ByteSize> for String {
    fn from(size: ByteSize) -> Self {
        size.to_string()
    }
}

/// A positive duration, written with a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct TimeSpan(pub Duration);

impl FromStr for TimeSpan {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        if text.parse::<f64>().is_ok() {
            return Err(Error::bad_input(format!("`{text}` has no unit"))
                .fix(format!("write {text}s for seconds or {text}ms for milliseconds")));
        }
        let duration = humantime::parse_duration(text)
            .map_err(|_| Error::bad_input(format!("`{text}` is not a time")).fix("write it like 2s or 500ms"))?;
        if (Duration::from_millis(1)..=Duration::from_secs(86_400)).contains(&duration) {
            Ok(Self(duration))
        } else {
            Err(Error::bad_input(format!("`{text}` is out of range")).fix("a time is from 1ms to 24h"))
        }
    }
}

impl TryFrom<String> for TimeSpan {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl fmt::Display for TimeSpan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_millis() {
            millis @ 0..1000 => write!(f, "{millis} ms"),
            millis => write!(f, "{} s", (millis / 10) as f64 / 100.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_need_a_unit_and_survive_printing() {
        assert_eq!("256 MB".parse(), Ok(ByteSize::mib(256)));
        assert_eq!("1.5GiB".parse(), Ok(ByteSize::mib(1536)));
        assert!("256".parse::<ByteSize>().unwrap_err().to_string().contains("no unit"));
        for bad in ["0MiB", "-1MiB", "MiB", "1 parsec", "nanB"] {
            assert!(bad.parse::<ByteSize>().is_err(), "{bad}");
        }
        for size in [1, 1023, 1024, 1025, 3 << 20, 5 << 30].map(ByteSize) {
            assert_eq!(size.to_string().parse(), Ok(size));
        }
    }

    #[test]
    fn times_need_a_unit() {
        assert_eq!("1.5s".parse(), Ok(TimeSpan(Duration::from_millis(1500))));
        assert!("2".parse::<TimeSpan>().unwrap_err().to_string().contains("2s"));
        assert!("0s".parse::<TimeSpan>().is_err());
        assert_eq!(TimeSpan(Duration::from_millis(2519)).to_string(), "2.51 s");
    }
}
