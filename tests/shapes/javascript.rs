use libtest_mimic::Trial;

use crate::kit::{JAVASCRIPT, Shape, file, folder, shapes};

pub fn trials() -> Vec<Trial> {
    shapes("javascript", "node", accepted().into_iter().chain(faulty()).chain(folders()))
}

fn accepted() -> Vec<Shape> {
    vec![
        file(
            "arrow_with_implicit_globals_and_prints",
            "a.js",
            "imports = [];\nimportant = 0;\nBuffer = path = name = 0;
            const solution = (board, r, c) => { console.log('x'.repeat(1e7)); imports.push(board[r][c]); return imports[0]; }
            // no newline follows",
        ),
        file("six_definitions", "a.js", "function solution(b, r, c) { return -1; }\n".repeat(5) + JAVASCRIPT),
        file(
            "names_that_node_gives",
            "a.js",
            format!("const fs = 1, process = 2, globalThis = 3;\nconst module = 4;\nlet exports, require;\n{JAVASCRIPT}"),
        ),
        file("module_exports", "a.js", "'use strict';\nmodule.exports = { solution: (b, r, c) => b[r][c] };"),
        file("es_module", "a.js", format!("import fs from 'fs';\nexport default {JAVASCRIPT}")),
        file("class_solution", "a.js", "class Solution {\n  base = 0;\n  solution(b, r, c, k = 0) { return b[r][c] + this.base + k; }\n}"),
        file("sample_call", "a.js", format!("#!/usr/bin/env node\n{JAVASCRIPT}console.log('sample', solution([[9]], 0, 0));"))
            .gets("AC", &["sample 9"]),
        file(
            "program_with_a_helper_named_solution",
            "a.js",
            "function solution(n) { return n[2 * n[4] + n[5]]; }
            console.log(solution(require('fs').readFileSync('/dev/stdin', 'utf8').trim().split(/\\s+/).map(Number)));",
        )
        .run_as_program(),
    ]
}

fn faulty() -> Vec<Shape> {
    vec![
        file("returns_undefined", "a.js", "function solution(b, r, c) {}")
            .gets("WA", &["returned undefined", "type int"]),
        file("returns_infinity", "a.js", "const solution = (b, r, c) => Math.min()")
            .gets("WA", &["returned Infinity", "type int"]),
        file("crash", "my answer.js", "function solution(b, r, c) {\n  return b[9][c];\n}")
            .gets("RE", &["TypeError", "my answer.js:2"]),
        file("crash_in_an_es_module", "a.mjs", "export function solution(b, r, c) {\n  return b[9][c];\n}")
            .gets("RE", &["(a.mjs:2"]),
        file("unclosed_brace", "a.js", JAVASCRIPT.replace('}', "")).gets("CE", &["a.js:", "SyntaxError"]),
        file("helper_in_another_file", "a.js", format!("require('./grid');\n{JAVASCRIPT}"))
            .gets("RE", &["submit the folder"]),
    ]
}

fn folders() -> Vec<Shape> {
    vec![
        folder(
            "required_helpers",
            &[
                (
                    "cards.js",
                    "const at = require('./lib/grid');\nfunction solution(b, r, c) { return at(b, r, c) + require('./zero.json'); }",
                ),
                ("lib/grid.js", "module.exports = (b, r, c) => b[r][c];"),
                ("zero.json", "0"),
                ("draft.js", "this is ( broken"),
                ("node_modules/x/index.js", JAVASCRIPT),
            ],
        ),
        folder(
            "imported_helpers_without_a_package_file",
            &[
                ("cards.js", "import { at } from './grid.js';\nexport const solution = (b, r, c) => at(b, r, c);"),
                ("grid.js", "export const at = (b, r, c) => b[r][c];"),
            ],
        ),
    ]
}
