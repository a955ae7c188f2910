//! The last second at which work is on time.

use std::str::FromStr;

use jiff::tz::TimeZone;

use crate::files::time::TypedTime;

#[derive(Clone, Copy)]
pub struct Deadline(pub jiff::Timestamp);

/// A time that names no zone is in the machine's.
impl FromStr for Deadline {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(Self(text.parse::<TypedTime>()?.in_zone(&TimeZone::system()).timestamp()))
    }
}
