//! Frameworks that are only data: a command that writes JUnit XML, and one that writes TAP.

use libtest_mimic::Trial;

use crate::kit::{assert_has, hand_in, problem, results, told};
use crate::support::trials;

pub fn trials() -> Vec<Trial> {
    trials![googletest_reports_in_xml: "g++" "/usr/include/gtest", a_workspace_adds_nodes_runner_with_tap: "node"]
}

fn googletest_reports_in_xml() {
    let tests = "#include <gtest/gtest.h>\nint twice(int);\nTEST(T, Zero) { EXPECT_EQ(twice(0), 0); }\n\
        TEST(T, One) { EXPECT_EQ(twice(1), 2); }\nTEST(T, Two) { twice(2); }\nTEST(T, Three) { twice(3); }\nTEST(T, DISABLED_Off) {}\n";
    let files = [("t.cpp", tests), ("model.cpp", "int twice(int x) { return 2 * x; }")];
    let settings = "submit: [twice.cpp]\ntests: {gtest: t.cpp}";
    let work = "#include <cstdlib>\nint twice(int x) {\n if (x == 2) exit(0);\n if (x == 3) *(volatile int *)0 = 1;\n return x; }\nint main() {}\n";
    let folder = problem(&format!("{settings}\nsolver: model.cpp"), &files);
    let report = hand_in(&folder, &[("twice.cpp", work)]);
    assert_eq!(results(&report), "T.Zero=AC T.One=WA T.Two=RE T.Three=RE");
    assert_has(&told(&report, "One"), &["twice(1)", "t.cpp:4"]);
    assert_has(&told(&report, "Three"), &["twice.cpp:4"]);
    problem(settings, &files).judge(&["verify"]).exits(2).says(&["only with a solution", "`solver:`"]);
    let hidden = format!(
        "{settings}\nsolver: model.cpp\ngroups: [{{name: a, points: 1}}, {{name: b, points: 1, match: Two, hidden: true}}]"
    );
    problem(&hidden, &files).judge(&["verify"]).exits(2).says(&["`T.Two` cannot be kept apart", "files of their own"]);
}

fn a_workspace_adds_nodes_runner_with_tap() {
    let head =
        "const {describe, it} = require('node:test'), assert = require('assert'), twice = require('../twice');\n";
    let open = format!(
        "{head}describe('twice', () => {{ it('of 0 (zero)', () => assert.equal(twice(0), 0));
        it('of 1', () => assert.equal(twice(1), 2)); it('leaves', () => twice(2)); it.skip('off', () => {{}}); }});"
    );
    let kept = format!("{head}it('secret', () => assert.equal(twice(5), 5));");
    let settings = "submit: [twice.js]\ntests: {node: test}\nsolver: model.js\n\
        groups: [{name: a, points: 3}, {name: b, points: 1, match: secret, hidden: true}]";
    let model = "module.exports = x => x == 5 ? 5 : 2 * x;";
    let folder = problem(settings, &[("test/a.js", &open), ("test/b.js", &kept), ("model.js", model)]);
    let manual = std::fs::read_to_string(crate::support::repository("docs/unit-tests.md")).unwrap();
    let example = manual.split("```yaml\n").find(|block| block.contains("extends: javascript")).unwrap();
    folder.write("languages/node.yaml", example.split("```").next().unwrap());
    let report = hand_in(&folder, &[("twice.js", "module.exports = x => x == 2 ? process.exit(0) : x;")]);
    assert_eq!(results(&report), "twice.of 0 (zero)=AC twice.of 1=WA twice.leaves=RE secret=AC");
    assert_has(&told(&report, "of 1"), &["1 == 2"]);
}
