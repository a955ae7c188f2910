use libtest_mimic::Trial;

use crate::kit::{CPP, Shape, file, folder, shapes};

pub fn trials() -> Vec<Trial> {
    shapes("cpp", "g++", accepted().into_iter().chain(faulty()).chain(folders()))
}

fn with_board(code: &str) -> String {
    format!("#include <vector>\ntypedef std::vector<std::vector<int>> Board;\n{code}")
}

fn accepted() -> Vec<Shape> {
    let arrays = "char x[1 << 30], y[1 << 30], z[1 << 30];";
    vec![
        file(
            "arrays_above_2_gib_that_are_hardly_used",
            "a.cpp",
            with_board(&format!("{arrays} int solution(Board b, int r, int c) {{ return b[r][c] + x[r]++ + y[c]++ + z[r]++; }}")),
        ),
        file(
            "arrays_above_2_gib_in_c",
            "a.c",
            format!(
                "#include <stdio.h>\n{arrays} int n[6]; int main() {{ for (int i = 0; i < 6; i++) scanf(\"%d\", n + i);
                printf(\"%d\", n[2 * n[4] + n[5]] + x[n[0]]++ + y[n[1]]++ + z[n[2]]++); }}"
            ),
        )
        .run_as_program(),
        file(
            "contest_macros_and_an_own_main",
            "a.cpp",
            "#include <bits/stdc++.h>
            #define int long long
            #define SIZE 4
            #define size() size() + 0
            #define endl '\\n'
            using namespace std;
            int calls;
            int solution(vector<vector<int>> b, int r, int c) {
                auto [y, x] = pair{r, c};
                cout << string(10'000'000, 'x') << endl;
                return b[y][x] + calls++;
            }
            signed main() { cout << solution({{1}}, 0, 0); } // no newline follows",
        ),
        file(
            "globals_named_like_library_functions",
            "a.CC",
            with_board(
                "int map[4], visit[4], answer, board, r, c, read, write, signal, index, y1, time, result, exit, free[9];
                int solution(const Board& b, int r, int c) { return b[r][c] + read + signal; }",
            ),
        ),
        file(
            "default_argument_and_a_shorter_overload",
            "a.cpp",
            with_board("int solution(Board& b, int r, int c, int more = 0) noexcept { return b[r][c] + more; }\nint solution(int) { return -1; }"),
        ),
        file(
            "overloads_of_one_arity",
            "a.cpp",
            with_board("int solution(Board& b, int r, int c) { return b[r][c]; }\nint solution(int a, int r, int c) { return -1; }"),
        ),
        file("plain_array", "a.cpp", "int solution(const int b[2][2], int r, int c) { return b[r][c]; }"),
        file("lambda", "a.cpp", with_board("auto solution = [](Board& b, int r, int c) { return b[r][c]; };")),
        file("template", "a.cpp", with_board("template <class B> int solution(B b, int r, int c) { return b[r][c]; }")),
        file(
            "class_solution",
            "a.cpp",
            with_board("class Solution { int base = 1; public: int solution(Board& b, int r, int c, int k = 1) const { return b[r][c] + base - k; } };"),
        ),
        file(
            "method_defined_outside_its_class",
            "a.cpp",
            with_board("struct Solution { static int solution(Board, int, int); };\nint Solution::solution(Board b, int r, int c) { return b[r][c]; }"),
        ),
        file("namespace", "a.cpp", with_board("namespace mine { namespace { int solution(Board b, int r, int c, int = 0) { return b[r][c]; } } }")),
        file(
            "program_with_a_helper_named_solution",
            "a.cpp",
            "#include <cstdio>\nint n[6];\nvoid solution() { printf(\"%d\", n[2 * n[4] + n[5]]); }\nint main() { for (int& x : n) scanf(\"%d\", &x); solution(); }",
        )
        .run_as_program(),
    ]
}

fn faulty() -> Vec<Shape> {
    vec![
        file("unclosed_brace", "my answer.cpp", CPP.replace('}', "")).gets("CE", &["my answer.cpp:2"]),
        file(
            "crash_beside_a_missing_return",
            "a.cpp",
            with_board("int mark(int r) { r++; }\nint solution(Board b, int r, int c) {\n if (r < 5) *(volatile int*)8 = 1;\n return mark(r); }"),
        )
        .gets("RE", &["a.cpp:3", "-Wreturn-type"]),
        file("crash", "my answer.cpp", CPP.replace("{ return b[r][c]", "{\n return b.at(9)[c]")).gets("RE", &["out_of_range", "my answer.cpp:3"]),
        file(
            "arrays_larger_than_any_machine",
            "a.cpp",
            with_board("char x[1LL << 44], y[1LL << 44];\nint solution(Board b, int r, int c) { return x[r]++ + y[c]++; }"),
        )
        .gets("MLE", &["its globals take 33554432 MiB"]),
        file("other_types", "a.cpp", "int solution(char* b, int r, int c) { return 0; }")
            .gets("CE", &["found only `solution(char* b, int r, int c)`"]),
        file("nothing_to_call", "a.cpp", "// int solution(Board b, int r, int c) {}\nint solve() { return 0; }")
            .gets("CE", &["found none", "int solution(vector<vector<int>> board"]),
        file("helper_in_another_file", "a.cpp", with_board("int at(int);\nint solution(Board b, int r, int c) { return at(r); }"))
            .gets("CE", &["at(int)", "submit the folder"]),
    ]
}

fn folders() -> Vec<Shape> {
    vec![folder(
        "headers_prototypes_and_broken_neighbours",
        &[
            (
                "src/cards.cpp",
                "#include \"grid.h\"\n#include \"macros.h\"\nint zero();\nextern int none;\nint own();\nint own() { return 0; }\nint solution(Board b, int r, int c) { return Grid{b}.at(r, c) + zero() + none + own(); }",
            ),
            ("src/grid.h", &with_board("struct Grid { Board b; int at(int, int); };")),
            ("src/grid.cpp", "#include \"grid.h\"\nint Grid::at(int r, int c) { return b[r][c]; }"),
            ("lib/zero.cpp", "int zero() { return 0; }"),
            ("lib/none.cpp", "int none = 0;"),
            ("src/macros.h", "#define SIZE 2"),
            ("old/draft.cpp", "#include \"../src/macros.h\"\nint own() { broken }"),
            ("old/main.cpp", "int main() { broken }"),
        ],
    )]
}
