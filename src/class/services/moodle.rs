//! Moodle: the names in "Download all submissions", as its `mod/assign/classes/downloader.php` writes them.

use std::sync::LazyLock;

use regex::Regex;

use crate::class::download::{Item, claim};
use crate::class::identity::{IdKind, is_word_for_team};
use crate::class::member::Member;
use crate::model::class::MOODLE_PARTICIPANT;
use crate::model::gradebook::Service;

/// Students who are in no group share a default one, which has no number.
static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?<label>.*?)(?:_(?<number>[0-9]+))?_assignsubmission_[a-z]+_?(?<file>.*)$").expect("valid")
});

pub fn is_name(name: &str) -> bool {
    NAME.is_match(name)
}

/// The number is a participant's, or in an assignment for teams a group's. Only the grading worksheet says which, so
/// without it one name that looks like a team's keeps every grade of the download from a participant's row.
pub fn members(items: &mut Vec<Item>) -> Vec<Member> {
    let named = claim(items, |item| {
        let found = NAME.captures(&item.name)?;
        Some(["label", "number", "file"].map(|part| found.name(part).map_or("", |part| part.as_str()).to_owned()))
    });
    // A person has two names, but anonymous marking gives everyone the same word.
    let is_anonymous = named.iter().all(|([label, ..], _)| *label == named[0].0[0])
        && named.iter().any(|([label, number, _], _)| label == "Participant" || *number != named[0].0[1]);
    let is_one_word = |label: &str| !label.contains([' ', '_']) && label.to_lowercase() != label.to_uppercase();
    let is_for_teams = named.iter().any(|([label, number, _], _)| {
        number.is_empty()
            || label.chars().count() == 1
            || (is_one_word(label) && !is_anonymous)
            || label.split(|c: char| !c.is_alphabetic()).any(is_word_for_team)
    });
    let member = |([label, number, file], item): &([String; 3], Item)| {
        let kind = (!number.is_empty()).then_some(IdKind::Participant);
        let mut member = item.member(Service::Moodle, number, kind, label, file);
        if is_for_teams {
            member.student.id = label.clone();
            member.student.withheld = Some("it seems to be a team's; give --roster the grading worksheet".into());
        } else {
            member.student.fields.insert(MOODLE_PARTICIPANT.into(), number.clone());
        }
        member
    };
    named.iter().map(member).collect()
}
