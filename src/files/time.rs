//! Reads dates and times as people type them and as services export them.

use std::str::FromStr;
use std::sync::LazyLock;

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ZonedDateTime};
use regex::Regex;

use crate::model::text::quote;

const EXAMPLE: &str = "write it like 2026-03-01 23:59 America/New_York";
const MONTHS: &str = "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";

/// A time as it was typed, down to the last second that it includes: `23:59` is 23:59:59, and so is a bare date.
#[derive(Clone, Debug)]
pub struct TypedTime {
    pub clock: DateTime,
    /// `None` where the text names none.
    pub zone: Option<TimeZone>,
}

impl TypedTime {
    /// In its own zone, or else in `default`. Of an hour that the clocks repeat, this is the later.
    pub fn in_zone(&self, default: &TimeZone) -> ZonedDateTime {
        let zone = self.zone.as_ref().unwrap_or(default);
        zone.to_ambiguous_zoned_datetime(self.clock).later().expect("the year is far from the limits")
    }
}

/// The place of a name, or of its first three or more letters, among `names`.
fn place_among(names: &str, word: &str) -> Option<usize> {
    names.split(' ').position(|name| word.len() >= 3 && name.starts_with(word))
}

fn date(text: &str) -> Result<Date, String> {
    let lower = text.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphanumeric());
    let words = words.filter(|word| !matches!(*word, "" | "at" | "of") && place_among(WEEKDAYS, word).is_none());
    let (months, figures): (Vec<_>, Vec<_>) = words.partition(|word| place_among(MONTHS, word).is_some());
    let number = |word: &&str| {
        let digits = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end));
        digits.unwrap_or(word).parse::<i16>().ok()
    };
    let numbers: Vec<_> = figures.iter().map(number).collect::<Option<_>>().ok_or(EXAMPLE)?;
    let month = |name: &str| place_among(MONTHS, name).map_or(0, |place| place as i16 + 1);
    let (year, month, day) = match (&months[..], &numbers[..]) {
        ([name], &([year @ 1000..=9999, day] | [day, year @ 1000..=9999])) => (year, month(name), day),
        ([], &[year @ 1000..=9999, month, day]) => (year, month, day),
        ([], &[first @ 1..=12, second @ 1..=12, year @ 1000..=9999]) if first != second => {
            return Err(format!(
                "{} is ambiguous, as the month or the day may come first; \
                 write {year}-{first:02}-{second:02} or {year}-{second:02}-{first:02}",
                quote(text.trim())
            ));
        }
        ([], &[first, second, year @ 1000..=9999]) => (year, first.min(second), first.max(second)),
        _ => return Err(format!("give a day, a month and a year of four digits; {EXAMPLE}")),
    };
    let date = || Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok();
    date().filter(|_| (1971..9000).contains(&year)).ok_or_else(|| format!("there is no day {}", quote(text.trim())))
}

fn zone(text: &str) -> Result<Option<TimeZone>, String> {
    static OFFSET: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)^(?:UTC|GMT)? ?([+-])([0-9]{1,2}):?([0-5][0-9])?$").expect("valid"));
    // In `-05:00[America/New_York]`, the name says all that the offset does.
    let text = text.rsplit(['[', '(']).next().unwrap_or(text).trim_matches([']', ')', ' ', ',']);
    let offset = OFFSET.captures(text).and_then(|found| {
        let part = |index: usize| found.get(index).map_or(Some(0), |part| part.as_str().parse::<i32>().ok());
        Offset::from_seconds((part(2)? * 60 + part(3)?) * if &found[1] == "-" { -60 } else { 60 }).ok()
    });
    let named = match text.to_uppercase().as_str() {
        "" => return Ok(None),
        "Z" | "UTC" | "GMT" => Some(TimeZone::UTC),
        "AOE" => Offset::from_hours(-12).ok().map(TimeZone::fixed),
        // An abbreviation can name several zones, and people write EST in summer too.
        _ => TimeZone::get(&text.replace(' ', "_")).ok().filter(|_| text.contains('/')),
    };
    offset.map(TimeZone::fixed).or(named).map(Some).ok_or_else(|| {
        format!(
            "{} does not name one time zone; write a name like America/New_York, or an offset like -05:00",
            quote(text)
        )
    })
}

fn typed(text: &str) -> Result<TypedTime, String> {
    static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
        let half = r" ?(?<half>[ap])\.?m\b\.?";
        let figures = r"(?::(?<minute>[0-9]{2})(?::(?<second>[0-9]{2})(?:[.,][0-9]+)?)?)?";
        Regex::new(&format!(r"(?i)(?:\s|(?<t>[0-9])T)(?<hour>[0-9]{{1,2}}){figures}(?:{half})?")).expect("valid")
    });
    static ZONE_AT_END: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\s([(\[]?[A-Za-z]+/[A-Za-z].*|[A-Z]{1,5}|AoE|(UTC|GMT)?[+-][0-9:]+)$").expect("valid")
    });
    let Some(found) = CLOCK.captures_iter(text).find(|it| it.name("minute").or(it.name("half")).is_some()) else {
        let (day, rest) = text.split_at(ZONE_AT_END.find(text).map_or(text.len(), |zone| zone.start()));
        return Ok(TypedTime { clock: date(day)?.at(23, 59, 59, 0), zone: zone(rest)? });
    };
    let whole = found.get(0).expect("a match has a whole");
    let day = date(&text[..found.name("t").map_or(whole.start(), |digit| digit.end())])?;
    let part = |name: &str| found.name(name).and_then(|part| part.as_str().parse::<i8>().ok());
    let (hour, minute, second) = (part("hour").unwrap_or(0), part("minute").unwrap_or(0), part("second"));
    let time = match (hour, found.name("half").map(|half| half.as_str().eq_ignore_ascii_case("p"))) {
        (24, None) if minute == 0 && second.unwrap_or(0) == 0 => Time::new(23, 59, 59, 0).ok(),
        (_, None) => Time::new(hour, minute, second.unwrap_or(59), 0).ok(),
        (1..=12, Some(is_pm)) => Time::new(hour % 12 + 12 * i8::from(is_pm), minute, second.unwrap_or(59), 0).ok(),
        _ => None,
    };
    let time = time.ok_or_else(|| format!("there is no such time of day; {EXAMPLE}"))?;
    Ok(TypedTime { clock: day.to_datetime(time), zone: zone(&text[whole.end()..])? })
}

/// The error says what to write in its place.
impl FromStr for TypedTime {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        // ISO 8601 also has forms with no separators, such as 20260301T235959Z.
        let compact = || {
            let clock = TimeZone::UTC.to_datetime(text.parse::<Timestamp>().ok()?);
            (1971..9000).contains(&clock.year()).then_some(Self { clock, zone: Some(TimeZone::UTC) })
        };
        typed(&text).or_else(|fix| compact().ok_or(fix))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_utc(text: &str) -> Result<String, String> {
        Ok(text.parse::<TypedTime>()?.in_zone(&TimeZone::UTC).timestamp().to_string())
    }

    #[test]
    fn a_time_includes_the_whole_of_its_last_unit() {
        for text in [
            "2026-03-14 23:59",
            "2026-03-14",
            "2026/3/14 24:00",
            "2026-03-14T23:59Z",
            "2026-03-14t23:59:59.123+00:00",
            "20260314T235959Z",
            "2026-03-14 19:59 America/New_York",
            "2026-03-14 19:59 (america/new york)",
            "2026-03-14T19:59:59-04:00[America/New_York]",
            "2026-03-15 08:59:59 +0900",
            "2026-03-15 05:29 UTC+5:30",
            "2026-03-14 11:59 AoE",
            "2026-03-14 UTC",
            "3/14/2026 11:59\u{202f}PM",
            "14.03.2026 23:59",
            "14-Mar-2026",
            "March 14th, 2026 at 11:59pm",
            "Saturday, 14 March 2026, 11:59 PM",
        ] {
            assert_eq!(in_utc(text).as_deref(), Ok("2026-03-14T23:59:59Z"), "{text}");
        }
        assert_eq!(in_utc("2026-03-01 America/New_York").unwrap(), "2026-03-02T04:59:59Z");
        assert_eq!(in_utc("3/3/2026 12 am").unwrap(), "2026-03-03T00:00:59Z");
        assert_eq!(in_utc("2026-03-01 12:30:10 p.m.").unwrap(), "2026-03-01T12:30:10Z");
    }

    #[test]
    fn what_could_mean_two_things_is_refused() {
        for (text, fix) in [
            ("3/4/2026 23:59", "write 2026-03-04 or 2026-04-03"),
            ("3/14/26", "four digits"),
            ("2026-07-01 23:59 EST", "does not name one time zone"),
            ("2026-07-01 23:59 America/New_Yrok", "does not name one time zone"),
            ("2026-02-30", "there is no day"),
            ("2026-03-01 25:00", "no such time"),
            ("2026-03-01 13:00 am", "no such time"),
            ("Friday", "four digits"),
        ] {
            assert!(in_utc(text).unwrap_err().contains(fix), "{text}: {:?}", in_utc(text));
        }
    }
}
