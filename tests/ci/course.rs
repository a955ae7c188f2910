//! A small problem with a hidden group, and submissions to it.

use crate::support::Folder;

/// The input of the hidden case, which no student may see.
pub const SECRET: &str = "7391846";
pub const RIGHT: &str = "print(2 * int(input()))\n";
/// Passes one visible case in three, and repeats its input wherever it can.
pub const PARTLY_RIGHT: &str = "import sys\nn = int(input())\nprint(n, file=sys.stderr)\nprint(2 if n == 1 else n)\n";
pub const PARTIAL_SCORE: f64 = 13.33;

pub const GROUPS: &str = "groups: [{name: main, points: 40}, {name: secret, points: 60, hidden: true}]";

/// A workspace whose problem `p` asks for twice the input.
pub fn workspace(settings: &str) -> Folder {
    let cases = "cases: [{input: '1', expected: '2'}, {input: '2', expected: '4'}, {input: '3', expected: '6'}]";
    let folder = Folder::workspace(&format!("{GROUPS}\n{settings}"), cases);
    folder.write("testcases/p/secret.yaml", format!("cases: [{{input: '{SECRET}', expected: '14783692'}}]"));
    folder
}
