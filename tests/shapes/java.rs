use libtest_mimic::Trial;

use crate::kit::{JAVA, JAVA_PROGRAM, Shape, file, folder, shapes};
use crate::support::trials;

const USES_HELPER: &str = "class Solution { int solution(int[][] b, int r, int c) { return Grid.at(b, r, c); } }";

pub fn trials() -> Vec<Trial> {
    let mut all = shapes("java", "javac", accepted().into_iter().chain(faulty()).chain(folders()));
    all.extend(trials![a_tie_between_classes_is_an_error: "javac"]);
    all
}

fn accepted() -> Vec<Shape> {
    let in_cp949 = "package 카카오.문제;\r\npublic class 카드 { // 풀이\r\n static int solution(int[][] b, int r, int c) { return b[r][c]; } } // 끝";
    vec![
        file("hangul_package_and_class_in_cp949", "카드 짝.JAVA", encoding_rs::EUC_KR.encode(in_cp949).0),
        file(
            "public_class_under_another_name_with_main_state_and_prints",
            "72415.java",
            r#"package a.b;
            // public class Wrong { int solution(int[][] b, int r, int c) { return 0; } }
            class Extra { String text = "public class Other {"; }
            public final class Cards {
                static int calls;
                public static void main(String[] args) { System.out.println(new Cards().solution(null, 0, 0)); }
                private int solution(int[][] b, int r, int c) {
                    System.out.println("x".repeat(10_000_000));
                    return b[r][c] + calls++;
                }
            }"#,
        ),
        file(
            "inherited_method_in_a_package_named_java",
            "A.java",
            "package java.cards;
            abstract class Base { abstract int zero(); int solution(int[][] b, int r, int c) { return b[r][c] + zero(); } }
            class Solution extends Base { int zero() { return 0; } }",
        ),
        file(
            "nested_solution_is_preferred",
            "Outer.java",
            "public class Outer {
                static class Draft { int solution(int[][] b, int r, int c) { return -1; } }
                class Solution { public int solution(int[][] b, int r, int c) { return b[r][c]; } }
            }",
        ),
        file(
            "classes_named_like_the_librarys_and_overloads",
            "Solution.java",
            "class String {} class List {} class Object {} class System {} class Integer {}
            class Solution {
                int solution(java.util.List<List> b, int r, int c) { return -1; }
                int solution(int[][] b, long r, long c) { return -2; }
                int solution(int[][] b, int r, int c) { return b[r][c]; }
                int solution(int[][] b) { return -3; }
            }",
        ),
        file(
            "program_with_a_helper_named_solution",
            "Main.java",
            JAVA_PROGRAM.replace("Main {", "Main { static void solution() {}"),
        )
        .run_as_program(),
    ]
}

fn faulty() -> Vec<Shape> {
    vec![
        file("lone_file_without_its_helper", "A.java", USES_HELPER).gets("CE", &["A.java:1", "submit the folder"]),
        file(
            "junit_and_a_missing_import",
            "Solution.java",
            "import org.junit.Test;\nclass Solution { List<Integer> seen; int solution(int[][] b, int r, int c) { return 0; } }",
        )
        .gets("CE", &["`org.junit` is not available", "import java.util.*;"]),
        file("pasted_from_a_page", "A.java", JAVA.replace(" int ", "\u{a0}int ")).gets("CE", &["invisible characters"]),
        file("other_types", "A.java", "class A { int solution(String s, int r, int c) { return 0; } }")
            .gets("CE", &["found only `solution(String s, int r, int c)`", "public int solution(int[][] board"]),
        file("crash", "my answer.java", "public class Cards {\n int solution(int[][] b, int r, int c) {\n  return b[9][c];\n }\n}")
            .gets("RE", &["ArrayIndexOutOfBounds", "Cards.solution(my answer.java:3)"]),
        file("crash_in_a_static_field", "A.java", JAVA.replace("Solution {", "Solution { static int n = 1 / 0;"))
            .gets("RE", &["before the function was called", "A.java:1"]),
        file("constructor_with_parameters", "A.java", JAVA.replace("Solution {", "Solution { Solution(int n) {}"))
            .gets("RE", &["needs a constructor without parameters"]),
    ]
}

fn folders() -> Vec<Shape> {
    vec![
        folder(
            "packages_helpers_and_broken_neighbours",
            &[
                (
                    "top/src/main/java/app/Cards.java",
                    "package app; import util.Grid;
                    public class Cards { static class Node {} Node node; int solution(int[][] b, int r, int c) { return Grid.at(b, r, c); } }",
                ),
                ("top/src/main/java/util/Grid.java", "package util; public class Grid { public static int at(int[][] b, int r, int c) { return b[r][c]; } }"),
                ("top/src/main/java/app/Node.java", "package app; class Node { broken }"),
                ("top/src/main/java/app/Other.java", "package app; class Other { int solution(int n) { return broken; } }"),
                ("top/src/test/java/app/CardsTest.java", "package app; import org.junit.Test; class CardsTest {}"),
            ],
        ),
        folder(
            "crash_in_a_helper",
            &[("Solution.java", USES_HELPER), ("tools.java", "public class Grid {\n static int at(int[][] b, int r, int c) { return 1 / 0; } }")],
        )
        .gets("RE", &["Grid.at(tools.java:2)", "Solution.java:1"]),
    ]
}

fn a_tie_between_classes_is_an_error() {
    let source = JAVA.replace("Solution", "First") + &JAVA.replace("Solution", "Second");
    crate::kit::workspace(&[("Two.java", &source)])
        .judge(&["run", "Two.java"])
        .exits(2)
        .says(&["Two.java", "First, Second"]);
}
