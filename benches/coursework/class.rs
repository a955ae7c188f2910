//! A class on a JUnit suite, against the loop that a course would write.

use std::path::Path;

use serde_json::Value as Json;

use crate::support::{Scratch, medians, succeed};

const TESTS: usize = 20;
const ROUNDS: usize = 3;
/// Where Debian keeps them. The console launcher's jar names the rest.
const JARS: [&str; 3] = ["junit-platform-console", "junit-jupiter-engine", "junit-jupiter-api"];

fn suite() -> String {
    let test = |n: usize| {
        format!(
            "@Test void holds{n}() {{ Bag bag = new Bag(); for (int i = 0; i < {n}; i++) bag.add(i); assertEquals({n}, bag.size()); }}\n"
        )
    };
    let tests: String = (0..TESTS).map(test).collect();
    format!(
        "import org.junit.jupiter.api.Test;\nimport static org.junit.jupiter.api.Assertions.*;\nclass BagTest {{\n{tests}}}\n"
    )
}

/// No two are the same, and every third fails half of the tests.
fn work(student: usize) -> String {
    let room = if student.is_multiple_of(3) { TESTS / 2 - 1 } else { 100 + student };
    format!(
        "public class Bag {{ static final int ID = {student}; private final java.util.List<Integer> items = new java.util.ArrayList<>();\n\
         void add(int x) {{ if (items.size() < {room}) items.add(x); }} int size() {{ return items.size(); }} }}\n"
    )
}

pub fn compare(judge: &Path, students: usize) {
    let (scratch, judge) = (Scratch::new(), judge.canonicalize().expect("--judge names a binary"));
    scratch.write("problems/bag/problem.yaml", "format: 1\ntitle: Bag\nsubmit: [Bag.java]\ntests: {junit: tests}\n");
    scratch.write("problems/bag/tests/BagTest.java", suite());
    (0..students).for_each(|student| scratch.write(&format!("class/s{student}/Bag.java"), work(student)));
    let passes: usize = (0..students).map(|it| if it.is_multiple_of(3) { TESTS / 2 } else { TESTS }).sum();

    let ours = |jobs: &[&str]| {
        // Nothing is kept from the round before, not even what the judge builds once.
        let _ = std::fs::remove_dir_all(scratch.path("cache"));
        let arguments = [&["grade", "class", "--format", "json", "--sandbox", "require"], jobs].concat();
        let class: Json = serde_json::from_str(&succeed(&mut scratch.command(&judge, &arguments))).expect("a report");
        let scores = class["students"].as_array().into_iter().flatten().filter_map(|student| student["score"].as_f64());
        assert_eq!(scores.sum::<f64>() * TESTS as f64 / 100.0, passes as f64);
    };
    let jars = JARS.map(|name| format!("/usr/share/java/{name}.jar")).join(":");
    let script = format!(
        "for student in class/*; do rm -rf out; javac -cp {jars} -d out $student/Bag.java problems/bag/tests/BagTest.java && \
         java -cp {jars}:out org.junit.platform.console.ConsoleLauncher -c BagTest --details summary; done; true"
    );
    let by_loop = || {
        let printed = succeed(&mut scratch.command("sh", &["-c", &script]));
        let counts = printed.lines().filter(|line| line.contains("tests successful"));
        assert_eq!(
            counts.filter_map(|line| line.split_whitespace().nth(1)?.parse::<usize>().ok()).sum::<usize>(),
            passes
        );
    };
    let [all_cores, one_job, looped] = medians(ROUNDS, [&|| ours(&[]), &|| ours(&["-j", "1"]), &by_loop]);
    println!("{students} students, {TESTS} JUnit tests: the loop takes {looped:.1} s");
    println!("  judge grade       {all_cores:.1} s, {:.2} times as fast", looped / all_cores);
    println!("  judge grade -j 1  {one_job:.1} s, {:.2} times as fast\n", looped / one_job);
}
