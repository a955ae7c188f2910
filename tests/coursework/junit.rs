//! JUnit 4 and 5.

use libtest_mimic::Trial;

use crate::kit::{assert_has, hand_in, problem, results, shown_to_student, told};
use crate::support::{assert_verdict, trials, verdicts};

pub fn trials() -> Vec<Trial> {
    trials![
        each_test_stands_or_falls_alone: "javac" "/usr/share/java/junit-jupiter-api.jar",
        inherited_nested_and_repeated_tests_run_from_a_maven_project: "javac" "/usr/share/java/junit-jupiter-api.jar",
        junit_4_and_3_run_and_disabled_tests_can_be_turned_on: "javac" "/usr/share/java/junit-jupiter-api.jar",
        a_hidden_test_that_does_not_compile_costs_only_the_hidden_ones: "javac" "/usr/share/java/junit-jupiter-api.jar",
        a_wildcard_takes_the_work_and_no_scratch_test: "javac" "/usr/share/java/junit-jupiter-api.jar",
        a_missing_library_is_a_judge_error: "javac" "/usr/share/java/junit-jupiter-api.jar",
    ]
}

const IMPORTS: &str = "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;\n";
const RIGHT: &str = "public class Twice { public static int of(int x) { return 2 * x; } }";
const SETTINGS: &str = "submit: [Twice.java]\ntests: {junit: tests}";

fn each_test_stands_or_falls_alone() {
    let test = |n| format!("@Test void t{n}() {{\n assertEquals({}, Twice.of({n})); }}\n", 2 * n);
    let tests = format!("{IMPORTS}class TwiceTest {{\n{}}}", String::from_iter((0..9).map(test)));
    let folder =
        problem(&format!("{SETTINGS}\nlimits: {{time: 1s, memory: 64MiB}}"), &[("tests/TwiceTest.java", &tests)]);
    let work = "public class Twice { static int calls; static int of(int x) {
        if (x == 1) return 3;
        if (x == 2) return (new int[0])[0];
        while (x == 3) {}
        if (x == 4) System.exit(0);
        org.junit.jupiter.api.Assumptions.assumeTrue(x != 5);
        if (x == 6) return new long[1 << 28].length;
        assert x != 7 : \"asserts are on\";
        return 2 * x * ++calls; } }";
    let own = "class TwiceTest { oops";
    let report = hand_in(
        &folder,
        &[("src/main/java/Twice.java", work), ("src/test/java/TwiceTest.java", own), ("pom.xml", "?")],
    );
    assert_eq!(verdicts(&report), "AC WA RE TLE RE WA MLE WA AC");
    assert_has(&told(&report, "t1"), &["expected: <2> but was: <3>", "assertEquals(2, Twice.of(1));"]);
    assert_has(&told(&report, "t2"), &["ArrayIndexOutOfBounds", "Twice.java:3", "return (new int[0])[0];"]);
    assert!(!told(&report, "t2").contains("org.junit"));
    assert_eq!(report["submission"]["language"], "java");
    assert_verdict(&hand_in(&folder, &[("Twice.java", "public class Twice {}")]), "CE");
}

fn inherited_nested_and_repeated_tests_run_from_a_maven_project() {
    let base = format!(
        "package ds; {IMPORTS}abstract class Contract {{ @Test void inherited() {{ assertEquals(0, Twice.of(0)); }} }}"
    );
    let tests = format!(
        r#"package ds; {IMPORTS}import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
        import static org.assertj.core.api.Assertions.assertThat;
        class TwiceTest extends Contract {{
          int x; @BeforeEach void set() {{ x = 2; }}
          @ParameterizedTest @CsvFileSource(resources = "/pairs.csv") void each(int a, int b) {{ assertThat(Twice.of(a)).isEqualTo(b); }}
          @RepeatedTest(2) void again() {{ assertTrue(new java.io.File("src/test/resources/pairs.csv").exists()); }}
          @TestFactory DynamicTest made() {{ return DynamicTest.dynamicTest("d", () -> assertEquals(8, Twice.of(4))); }}
          @Nested class Inner {{ @Test void deep() {{ assertEquals(4, Twice.of(x)); }} }}
          // @Test void commented() {{}}
          void helper() {{}}
        }}"#
    );
    let right = format!("package ds; {RIGHT}");
    let files = [
        ("hw/src/test/java/ds/Contract.java", &*base),
        ("hw/src/test/java/ds/TwiceTest.java", &tests),
        ("hw/src/test/resources/pairs.csv", "2,4\n3,6\n"),
        ("hw/src/main/java/ds/Twice.java", &right),
    ];
    for settings in ["submit: [Twice.java]\ntests: {junit: hw}", "tests: {junit: hw/src/test/java}"] {
        let report = hand_in(
            &problem(settings, &files),
            &[("src/main/java/ds/Twice.java", &right.replace("2 * x", "x * x")), ("Stray.java", "?")],
        );
        let expected =
            "each=WA again=AC made=WA Inner.deep=AC inherited=AC".split(' ').map(|it| format!("ds.TwiceTest.{it}"));
        assert_eq!(results(&report), Vec::from_iter(expected).join(" "));
        assert_has(&told(&report, "each"), &["[2] a=3, b=6"]);
    }
}

fn junit_4_and_3_run_and_disabled_tests_can_be_turned_on() {
    let four = r#"import org.junit.*; import static org.junit.Assert.*;
        public class FourTest { int x; @Before public void set() { x = 3; }
          @Test(timeout = 5000) public void plain() { assertEquals(6, Twice.of(x)); }
          @Test(expected = ArithmeticException.class) public void raises() { Twice.of(0); }
          @Ignore("not (yet)") @Test public void off() { assertEquals(2, Twice.of(1)); } }"#;
    let three = "public class ThreeTest extends junit.framework.TestCase { public void testOld() { assertEquals(2, Twice.of(1)); } }";
    let five = format!("{IMPORTS}@Disabled class FiveTest {{ @Test void off() {{ fail(); }} }}");
    let files = [("tests/FourTest.java", four), ("tests/ThreeTest.java", three), ("tests/FiveTest.java", &five)];
    let report = hand_in(&problem(SETTINGS, &files), &[("Twice.java", RIGHT)]);
    assert_eq!(results(&report), "FourTest.plain=AC FourTest.raises=WA ThreeTest.testOld=AC");
    let report = hand_in(&problem(&SETTINGS.replace('}', ", run_disabled: true}"), &files), &[("Twice.java", RIGHT)]);
    assert_eq!(
        results(&report),
        "FiveTest.off=WA FourTest.plain=AC FourTest.raises=WA FourTest.off=AC ThreeTest.testOld=AC"
    );
}

fn a_hidden_test_that_does_not_compile_costs_only_the_hidden_ones() {
    let tests = format!(
        "{IMPORTS}/* é */ class T {{ @Test void open() {{ assertEquals(2, Twice.of(1)); }} @Test void kept() {{ Twice.half(31337); }} }}"
    );
    let groups = "groups: [{name: open, points: 1}, {name: kept, points: 2, hidden: true, match: T.kept}]";
    let folder = problem(&format!("{SETTINGS}\n{groups}"), &[("tests/T.java", &tests)]);
    let report = hand_in(&folder, &[("Twice.java", RIGHT)]);
    assert_eq!((results(&report).as_str(), report["score"].as_f64()), ("T.open=AC T.kept=CE", Some(1.0)));
    assert_has(&told(&report, "kept"), &["31337"]);
    assert!(!shown_to_student(&folder).contains("31337"));
    assert_verdict(&hand_in(&folder, &[("Twice.java", "class Twice {}")]), "CE");
    assert!(!folder.judge(&["run", "work", "--redact"]).says(&["Twice.of(1)"]).stdout.contains("31337"));
}

fn a_missing_library_is_a_judge_error() {
    let body = "class T { @Test void a() { Mockito.mock(Twice.class); } }";
    let named = problem(SETTINGS, &[("tests/T.java", &format!("import org.mockito.Mockito; {IMPORTS}{body}"))]);
    let files = [("tests/T.java", &*format!("import org.mockito.*; {IMPORTS}{body}")), ("Twice.java", RIGHT)];
    let with_solver = problem(&format!("{SETTINGS}\nsolver: Twice.java"), &files);
    let no_junit = problem(SETTINGS, &files);
    no_junit.write("languages/junit.yaml", "tests: {libraries: [lib/*.jar]}");
    for (folder, cause) in [(named, "org.mockito"), (with_solver, "org.mockito"), (no_junit, "JUnit is not installed")]
    {
        let report = hand_in(&folder, &[("Twice.java", RIGHT)]);
        assert!(report["verdict"] == "JE" && report["score"].is_null(), "{report}");
        assert_has(report["error"].as_str().unwrap(), &[cause]);
    }
}

fn a_wildcard_takes_the_work_and_no_scratch_test() {
    let open = format!(
        "{IMPORTS}class T {{ @RepeatedTest(2) void a(RepetitionInfo it) throws Exception {{
        Assumptions.assumeTrue(it.getCurrentRepetition() == 2); util.Twice.load(); }} }}"
    );
    let helper =
        "package util; public class Twice { public static void load() throws Exception { Class.forName(\"Twice\"); } }";
    let kept = format!("{IMPORTS}class Kept {{ @BeforeEach void set() {{ Twice.half(31337); }} @Test void b() {{}} }}");
    let suite = "class All { Class<?>[] all = {T.class, Kept.class}; }";
    let files = [
        ("tests/T.java", &*open),
        ("tests/util/Twice.java", helper),
        ("tests/Kept.java", &kept),
        ("tests/All.java", suite),
    ];
    let groups = "groups: [{name: open, points: 1}, {name: kept, points: 2, hidden: true, match: Kept}]";
    let folder = problem(&format!("submit: ['*.java']\ntests: {{junit: tests}}\n{groups}"), &files);
    let report = hand_in(&folder, &[("Twice.java", RIGHT), ("Test.java", "class Test {}")]);
    assert_eq!(results(&report), "T.a=AC Kept.b=CE");
}
