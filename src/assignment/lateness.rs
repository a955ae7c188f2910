//! The deadline, and what missing it costs.

use std::fmt;

use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan, ZonedDateTime};

use crate::model::Points;
use crate::model::assignment::LateRule;

const DAY_SECONDS: i64 = 24 * 60 * 60;

/// The last second at which work is on time.
#[derive(Clone, Debug, PartialEq)]
pub struct Due(pub ZonedDateTime);

impl Due {
    pub fn at(time: Timestamp, zone: TimeZone) -> Self {
        Self(ZonedDateTime::new(time, zone))
    }

    pub fn zone(&self) -> &TimeZone {
        self.0.time_zone()
    }

    /// The days that have started since. Each ends at the deadline's time on the clock, even if the clocks change.
    pub fn days_late(&self, time: Timestamp) -> u32 {
        let whole_days = (time.as_second() - self.0.timestamp().as_second()).max(0) / DAY_SECONDS;
        let end = |days: i64| self.0.checked_add(days.days()).map_or(i64::MAX, |end| end.timestamp().as_second());
        let days = (whole_days..).find(|days| time.as_second() <= end(*days));
        days.and_then(|days| days.try_into().ok()).unwrap_or(u32::MAX)
    }

    /// Any time, in the deadline's zone.
    pub fn show(&self, time: Timestamp) -> String {
        time.display_with_offset(self.zone().to_offset(time)).to_string()
    }
}

impl fmt::Display for Due {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.show(self.0.timestamp()))
    }
}

#[derive(Clone, Debug)]
pub struct LatePolicy {
    /// From 0 to 100.
    pub percent_per_day: Points,
    pub max_days: Option<u32>,
}

impl LatePolicy {
    pub fn accepts(&self, days: u32) -> bool {
        self.max_days.is_none_or(|most| days <= most)
    }

    /// The part of the score that is left, from 0 to 1.
    pub(super) fn left_after(&self, days: u32) -> Points {
        Points::whole(1).minus(&self.percent_per_day.share(days as usize, 100))
    }

    pub(super) fn summary(&self) -> LateRule {
        LateRule { percent_per_day: self.percent_per_day.as_f64(), max_days: self.max_days }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::time::TypedTime;

    fn days(due: &str, time: &str) -> u32 {
        Due(due.parse::<TypedTime>().unwrap().in_zone(&TimeZone::UTC)).days_late(time.parse().unwrap())
    }

    #[test]
    fn a_day_ends_at_the_deadlines_time_on_the_clock() {
        // The clocks go forward on 8 March, and back on 1 November.
        let (spring, autumn) = ("2026-03-07 23:59 America/New_York", "2026-10-31 23:59 America/New_York");
        assert_eq!(days(spring, "2020-01-01T00:00:00Z"), 0);
        assert_eq!(days(spring, "2026-03-07T23:59:59-05:00"), 0);
        assert_eq!(days(spring, "2026-03-08T00:00:00-05:00"), 1);
        assert_eq!(days(spring, "2026-03-08T23:59:59-04:00"), 1);
        assert_eq!(days(spring, "2026-03-09T00:00:00-04:00"), 2);
        assert_eq!(days(autumn, "2026-11-01T23:59:59-05:00"), 1);
        assert_eq!(days(autumn, "2026-11-02T00:00:00-05:00"), 2);
        assert!(days(autumn, &Timestamp::MAX.to_string()) > 2_000_000);
    }
}
