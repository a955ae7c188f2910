use libtest_mimic::Trial;

use crate::kit::{RUST, Shape, file, folder, shapes};

pub fn trials() -> Vec<Trial> {
    shapes("rust", "rustc", accepted().into_iter().chain(faulty()).chain(folders()))
}

fn accepted() -> Vec<Shape> {
    vec![
        file(
            "own_main_lints_and_names",
            "72415 a.rs",
            format!(
                "//! Cards.\n#![forbid(unsafe_code)]\n#![deny(warnings)]\nstruct String; struct Box; mod std {{}} fn read() {{}}
                macro_rules! format {{ () => {{}} }}\n{RUST}fn main() {{ panic!() }} // no newline follows"
            ),
        ),
        file("slices_and_references", "a.rs", "pub fn solution<'a>(b: &'a [&[i32]], r: &usize, c: u8) -> i64 { b[*r][c as usize] as i64 }"),
        file("alias_of_a_borrowed_array", "a.rs", "type Board<'a> = &'a mut [[u8; 2]; 2];\nfn solution(b: Board, r: usize, c: usize) -> u8 { b[r][c] }"),
        file("impl_without_its_struct", "a.rs", format!("impl Solution {{ pub {RUST} }}")),
        file("method_of_an_empty_struct", "a.rs", format!("struct Solution {{}}\nimpl Solution {{ {} }}", RUST.replace("(b", "(&self, b"))),
        file(
            "method_with_a_constructor",
            "a.rs",
            format!("struct Solver {{ n: u8 }}\nimpl Solver {{ fn new() -> Self {{ Self {{ n: 0 }} }} {} }}", RUST.replace("(b", "(&mut self, b")),
        ),
    ]
}

fn faulty() -> Vec<Shape> {
    vec![
        file("crash", "my answer.rs", RUST.replace("{ b[r]", "{\n b[9]"))
            .gets("RE", &["my answer.rs:2", "index out of bounds"]),
        file("error_inside_an_impl", "a.rs", format!("impl Solution {{ {} }}", RUST.replace("b[r][c]", "absent")))
            .gets("CE", &["`absent`", "due to 1 previous error"]),
        file("unclosed_brace", "a.rs", RUST.replace('}', "")).gets("CE", &["a.rs:1", "unclosed delimiter"]),
        file("other_types", "a.rs", "fn solution(b: String, r: i32, c: i32) -> i32 { 0 }")
            .gets("CE", &["found only `solution(b: String"]),
    ]
}

fn folders() -> Vec<Shape> {
    vec![folder(
        "function_in_a_module_of_a_crate",
        &[
            ("Cargo.toml", "[package]\nname = 'cards'"),
            ("src/main.rs", "mod cards;\nmod grid;\nfn main() {}"),
            (
                "src/cards.rs",
                "use crate::grid::at;\npub type Cell = i32;\npub fn solution(b: &[Vec<i32>], r: usize, c: usize) -> i32 { at(b, r, c) }",
            ),
            ("src/grid.rs", "pub fn at(b: &[Vec<i32>], r: usize, c: usize) -> crate::cards::Cell { b[r][c] }"),
            ("src/draft.rs", "this is ( broken"),
            ("target/debug/build/out.rs", RUST),
        ],
    )]
}
