//! Interactive problems, and whose ending decides the verdict.

use libtest_mimic::Trial;

use crate::support::{Folder, assert_verdict, trial};

/// Says the input, and wants its double back.
const DOUBLING: &str = "import sys
n = int(open(sys.argv[1]).read())
print(n, flush=True)
reply = sys.stdin.readline().strip()
open(sys.argv[3] + 'teammessage.txt', 'w').write('heard ' + reply)
sys.exit(42 if reply == str(2 * n) else 43)
";
const FLOODING: &str = "print('x' * 1000000)\nraise SystemExit(43)";

pub fn trials() -> Vec<Trial> {
    let rows = [
        ("a_right_reply", DOUBLING, "read n </dev/stdin; echo $((2 * n))", "AC"),
        ("a_wrong_reply", DOUBLING, "read n; echo 0", "WA"),
        ("a_crash_that_the_rejection_caused", DOUBLING, "read n; echo 0; read more; exit 1", "WA"),
        ("a_loop_after_the_rejection", DOUBLING, "read n; echo 0; read more; while :; do :; done", "WA"),
        ("a_crash_before_any_reply", DOUBLING, "exit 1", "RE"),
        ("a_crash_after_the_right_reply", DOUBLING, "read n; echo 42; read more; exit 1", "RE"),
        ("endless_output_after_the_right_reply", DOUBLING, "read n; echo 42; yes", "TLE"),
        ("both_sides_wait", DOUBLING, "read n; read more", "TLE"),
        ("the_interactor_writes_to_nobody", FLOODING, "exit 0", "WA"),
        ("the_interactor_crashes", "1 / 0", "read n; exit 1", "JE"),
    ];
    let test = |(name, interactor, script, verdict): (&str, &'static str, &'static str, &'static str)| {
        trial(format!("interactive::{name}"), &["python3"], move || {
            let time = if verdict == "TLE" { "300ms" } else { "10s" };
            let settings = format!("checker: {{interactive: talk.py}}\nlimits: {{time: {time}}}");
            let folder = Folder::workspace(&settings, "cases: [{input: '21'}]");
            folder.write("problems/p/talk.py", interactor);
            let report = folder.grade(&["--cmd", &format!("sh -c '{script}'")]);
            assert_verdict(&report, verdict);
            if verdict == "WA" && interactor == DOUBLING {
                assert_eq!(report["cases"][0]["message"], "heard 0");
            }
        })
    };
    rows.into_iter().map(test).collect()
}
