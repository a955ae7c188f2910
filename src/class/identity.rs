//! What tells one student from another across the files of a course.

use crate::model::gradebook::Service;

/// Ids of different kinds can be equal by chance, above all the numbers that services count up from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum IdKind {
    /// A folder's name or a column named `id`, which could be any of the others.
    Unknown,
    /// A student number or a login.
    School,
    Email,
    GitHub,
    Repository,
    Canvas,
    /// Moodle's number for one student in one assignment.
    Participant,
}

#[derive(Clone, Debug, Default)]
pub struct Identity {
    pub service: Option<Service>,
    /// The one that the student is best known by comes first.
    pub ids: Vec<(IdKind, String)>,
    /// The name in a download's file names, which may be a person's or a team's.
    pub label: Option<String>,
    /// The groups that a roster puts the student in. One is a team only if a download has work under its name.
    pub groups: Vec<String>,
    /// For each roster that lists the student, its number and that of the row.
    pub rows: Vec<(usize, usize)>,
}

impl Identity {
    pub fn id(&self, kind: IdKind) -> Option<&str> {
        self.ids.iter().find(|(own, _)| *own == kind).map(|(_, id)| id.as_str())
    }
}

/// A name without what services drop from file names: spaces, punctuation, accents and letter case.
pub fn bare(name: &str) -> String {
    let letters: String = name.chars().filter(|c| c.is_alphanumeric()).collect();
    deunicode::deunicode(&letters).to_lowercase().replace(' ', "")
}

/// Whether a download's label has every word of a person's name, in any order.
pub fn has_name(label: &str, name: &str) -> bool {
    let label = bare(label);
    !name.is_empty() && name.split([' ', ',']).all(|word| label.contains(&bare(word)))
}

/// Whether the word is what teams are usually called, in the commonest languages.
pub fn is_word_for_team(word: &str) -> bool {
    const WORDS: &str = "team group grp pair gruppe groupe equipe grupo equipo gruppo groep grupp grupa";
    let word = bare(word);
    WORDS.split(' ').any(|known| known == word)
}
