//! Other ways to write one function: each fixture, a file or a folder, adds up a grid and an offset.

use libtest_mimic::Trial;
use serde_json::json;

use crate::languages::{Language, problem};
use crate::support::assert_verdict;

pub fn trials(language: &'static Language) -> Vec<Trial> {
    let trials = language.fixtures_in("shapes").into_iter().map(|path| {
        language.trial(&format!("shapes::{}", path.file_stem().unwrap().display()), move |language| {
            let cases = [
                (json!({"grid": [[1, 2, 3], [4, 5, 6]], "offset": 100}), json!(121)),
                (json!({"grid": [[-1, 0, 0], [0, 0, 8]], "offset": 0}), json!(7)),
            ];
            let folder = problem("solution(grid: int[2][3], offset: int) -> int", &cases);
            assert_verdict(&language.grade(&folder, &[path.to_str().unwrap()]), "AC");
        })
    });
    trials.collect()
}
