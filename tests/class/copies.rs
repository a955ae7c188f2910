//! Submissions that are the same, and the graded files as tools that look for subtler copies take them.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::json;

use crate::kit::{grade, students};
use crate::support::course::{RIGHT, workspace};
use crate::support::{Finished, repository, trials};

pub fn trials() -> Vec<libtest_mimic::Trial> {
    trials![
        the_same_code_is_shown_together_but_not_a_starter_or_a_team: "python3",
        dolos_finds_a_copy_with_other_names: "python3" "dolos-node",
    ]
}

const LONG_WAY: &str = "def twice(n):\n    total = 0\n    for step in range(2):\n        if n > 0:\n            total += n\n        \
    else:\n            total -= abs(n)\n    return total\n\n\nnumber = int(input().strip())\nprint(twice(number))\n";

fn the_same_code_is_shown_together_but_not_a_starter_or_a_team() {
    let folder = workspace("");
    let template = folder.judge(&["template", "--lang", "python"]).exits(0).stdout;
    let (own_starter, given) = ("n = int(input())\nprint(0)  # TODO\n", "print(input())\n");
    folder.write("problems/p/starter/main.py", own_starter);
    folder.write("handout/hw.py", given);
    let disguised =
        format!("# All my own work\n{}", LONG_WAY.replace("    ", "\t").replace(" = ", "=").replace('\n', "\r\n"));
    let mut roster = "id,repo,team\nt1,work/t,red\nt2,work/t,red\n".to_owned();
    folder.write("work/t/main.py", RIGHT);
    for (id, file, source) in [
        ("a", "main.py", LONG_WAY),
        ("b", "src/other.py", &disguised),
        ("c", "main.py", &LONG_WAY.replace("    return", "        return")),
        ("d", "main.py", &template),
        ("e", "main.py", &format!("# Eve\n{template}")),
        ("f", "main.py", own_starter),
        ("g", "main.py", own_starter),
        ("h", "main.py", given),
        ("i", "main.py", given),
    ] {
        folder.write(&format!("work/{id}/{file}"), source);
        roster += &format!("{id},work/{id},\n");
    }
    folder.write("roster.csv", roster);
    let run = grade(&folder, "roster.csv", &["--starter", "handout"]).exits(0);
    let mut groups: BTreeMap<String, String> = BTreeMap::new();
    for student in students(&run.json()) {
        *groups.entry(student["fingerprint"].to_string()).or_default() += student["id"].as_str().unwrap();
    }
    assert_eq!(groups.remove("null").unwrap(), "defghi");
    let mut groups: Vec<_> = groups.into_values().collect();
    groups.sort();
    assert_eq!(groups, ["ab", "c", "t1t2"]);

    folder.judge(&["report", "out/class.json", "--out", "again"]).exits(0);
    for out in ["out", "again"] {
        let page = folder.read(&format!("{out}/index.html"));
        let listed = page.split_once("id=\"same\"").unwrap().1.split("href=\"staff/").skip(1);
        assert_eq!(listed.map(|rest| rest.split_once('.').unwrap().0).collect::<Vec<_>>(), ["a", "b"]);
        assert!(folder.read(&format!("{out}/staff/b.html")).contains("# All my own work"));
    }
}

fn dolos_finds_a_copy_with_other_names() {
    let folder = workspace("");
    let renamed = LONG_WAY.replace("total", "sum_so_far").replace("twice", "double").replace("number", "x");
    let unrelated = "import sys\nwhile True:\n    line = sys.stdin.readline()\n    if not line:\n        break\n    print(int(line) << 1)\n";
    folder.write("work/a/main.py", LONG_WAY);
    folder.write("work/b/my, work/hw.py", renamed);
    folder.write("work/c/main.py", unrelated);
    folder.write(
        "roster.csv",
        "id,name,repo,team\na,Ann,work/a,\nb,Bo,work/b,\nc,Cy,work/c,red\nd,Di,work/c,red\ne,Ed,,\n",
    );
    grade(&folder, "roster.csv", &[]).exits(0);
    let mut dolos = Command::new("dolos-node");
    dolos.arg(repository("tests/class/dolos.cjs")).arg(folder.path("out/dolos.csv"));
    assert_eq!(Finished::of(&mut dolos).exits(0).json(), json!({"files": 3, "similar": [["Ann", "Bo"]]}));
}
