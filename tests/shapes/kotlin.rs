use libtest_mimic::Trial;

use crate::kit::{file, folder, shapes};

const FUNCTION: &str = "fun solution(b: Array<IntArray>, r: Int, c: Int): Int = b[r][c]";

/// Each fixture stands for several shapes, since the compiler is slow to start.
pub fn trials() -> Vec<Trial> {
    let all = [
        file(
            "package_and_top_level_function_with_state_and_a_main",
            "72415 카드.kt",
            format!(
                "package 카카오.`2021`\nvar calls = 0\nprivate {FUNCTION} + calls++\nfun main() = println(0) // no newline follows"
            ),
        ),
        file(
            "nested_solution",
            "a.kt",
            format!("class Cards {{ class Draft {{ {FUNCTION} + 1 }}\n class Solution {{ {FUNCTION} }} }}"),
        ),
        folder(
            "object_with_a_helper_and_a_broken_neighbour",
            &[
                ("Cards.kt", &format!("package cards\nobject Cards {{ {FUNCTION} + zero() }}")),
                ("Tools.kt", "package cards\nfun zero() = 0"),
                ("Draft.kt", "package cards\nclass Draft { broken"),
            ],
        ),
    ];
    shapes("kotlin", "kotlinc", all)
}
