use libtest_mimic::Trial;

use crate::kit::{PYTHON, PYTHON_PROGRAM, Shape, file, folder, shapes};

pub fn trials() -> Vec<Trial> {
    shapes("python", "python3", accepted().into_iter().chain(faulty()).chain(folders()))
}

fn in_cp949(code: &str) -> Vec<u8> {
    let source = format!("#!/usr/bin/python\n# -*- coding: cp949 -*-\nassert len('카드') == 2\n{code}");
    encoding_rs::EUC_KR.encode(&source).0.into_owned()
}

fn accepted() -> Vec<Shape> {
    vec![
        file(
            "state_prints_a_changed_board_and_a_guard",
            "a.py",
            "import sys
sys.setrecursionlimit(10**6)
seen = []
def depth(n): return n and depth(n - 1)
def solution(board, r, c):
    print('x' * 10_000_000)
    seen.append(board[r].pop(c))
    return sum(seen) + depth(50_000)
if __name__ == '__main__':
    raise SystemExit('never run')",
        ),
        file("sample_call", "a.py", format!("{PYTHON}print('sample', solution([[9]], 0, 0))"))
            .gets("AC", &["sample 9"]),
        file(
            "class_solution",
            "a.py",
            "class Solution:\n    def solution(self, board, r, c, memo=None):\n        return board[r][c]",
        ),
        file(
            "named_like_a_library",
            "heapq.py",
            format!("import heapq\nheapq.heapify([])\nos = sys = open = len = int = 0\n{PYTHON}"),
        ),
        file("coding_line", "a.py", in_cp949(PYTHON)),
        file("coding_line_in_a_program", "a.py", in_cp949(PYTHON_PROGRAM)).run_as_program(),
        file(
            "program_with_a_guard_a_thread_and_pickling",
            "a.py",
            "import pickle, threading
class Cells(list): pass
def main():
    *cells, r, c = map(int, open(0).read().split())
    print(pickle.loads(pickle.dumps(Cells(cells)))[2 * r + c])
if __name__ == '__main__':
    threading.Thread(target=main).start()",
        )
        .run_as_program(),
    ]
}

fn faulty() -> Vec<Shape> {
    vec![
        file("crash", "내 풀이.py", "def solution(board, r, c):\n    return board[9]").gets("RE", &["\"내 풀이.py\", line 2", "IndexError"]),
        file("crash_in_a_program", "a.py", "input()\n1 / 0").run_as_program().gets("RE", &["\"a.py\", line 2"]),
        file("syntax_error", "a.py", "def solution(board, r, c):\n    return (1").gets("CE", &["\"a.py\", line 2"]),
        file("sample_call_crashes", "a.py", format!("{PYTHON}solution([], 0, 0)")).gets("RE", &["in top-level code", "line 3"]),
        file(
            "sample_call_leaves_state",
            "a.py",
            "seen = []\ndef solution(b, r, c):\n    seen.append(b[r][c])\n    return sum(seen)\nfor b in [[[1]]]:\n    solution(b, 0, 0)",
        )
        .gets("WA", &["Top-level code ran before"]),
        file("other_arity", "a.py", "def solution(board):\n    return 2").gets("RE", &["found only `solution(board)`"]),
        file("no_function_and_no_input", "a.py", "# def solution(board, r, c): input()\ndef solve(b, r, c): return 2\nprint(2)")
            .run_as_program()
            .gets("WA", &["Looked for a function that fits `solution(", "def solution(board: list[list[int]]"]),
    ]
}

fn folders() -> Vec<Shape> {
    let helper = "# coding: latin-1\nassert len('é') == 1\ndef at(b, r, c): return b[r][c]";
    vec![
        folder(
            "packages_and_relative_imports",
            &[
                (
                    "v1.0/src/app/cards.py",
                    "from .grid import at\nfrom app import grid\nimport near\ndef solution(b, r, c): return at(b, r, c)",
                ),
                ("v1.0/src/app/grid.py", helper),
                ("v1.0/src/app/near.py", ""),
                ("v1.0/tests/test_cards.py", "from app.cards import solution"),
                ("v1.0/notes.py", "this is ( broken"),
            ],
        ),
        folder(
            "files_named_like_libraries",
            &[
                ("heapq.py", &format!("import heapq\nheapq.heapify([])\n{PYTHON}")),
                ("os.py", "1 / 0"),
                ("traceback.py", "1 / 0"),
            ],
        ),
        folder(
            "program_in_a_package",
            &[
                ("app/main.py", "from app.reader import cells, r, c\nprint(cells[2 * r + c])"),
                ("app/reader.py", "*cells, r, c = map(int, open(0).read().split())"),
                ("setup.py", "print('unrelated')"),
            ],
        )
        .run_as_program(),
    ]
}
