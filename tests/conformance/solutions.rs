//! The card-matching solution in each language that `tests/cli` leaves out scores 100.

use libtest_mimic::Trial;

use crate::languages::Language;
use crate::support::{Folder, assert_verdict, known};

fn scores_100(language: &Language) {
    let report = language.grade(&Folder::new(), &[&known(&format!("accepted/solution.{}", language.extension))]);
    assert_verdict(&report, "AC");
    assert_eq!(report["score"], 100);
}

pub fn trials(language: &'static Language) -> Vec<Trial> {
    let is_covered = ["java", "python", "cpp", "javascript", "rust"].contains(&language.id);
    Vec::from_iter((!is_covered).then(|| language.trial("card_matching", scores_100)))
}
