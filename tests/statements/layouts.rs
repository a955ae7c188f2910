//! Each site's layout, saved in each of the ways that people save it.

use libtest_mimic::Trial;
use serde_json::json;

use crate::kit::{assert_noted, python, show, statement};
use crate::support::{Folder, assert_verdict, trials, verdicts};

pub fn trials() -> Vec<Trial> {
    trials![
        leetcode_reads_the_same_in_every_format: "python3",
        programmers_reads_the_same_in_every_format: "python3",
        samples_read_the_same_from_every_site: "python3",
        the_encoding_and_line_ends_do_not_matter: "python3",
        old_tables_are_read: "python3",
        pasted_samples_keep_their_markup_and_lose_their_explanation: "python3",
        every_command_takes_a_statement: "python3",
        a_problems_own_statement_still_names_its_folder,
    ]
}

const REPEAT: &str =
    "class Solution:\n    def repeat(self, s: str, times: List[int]) -> str:\n        return s * sum(times)\n";

fn leetcode_reads_the_same_in_every_format() {
    let pasted = "7. Repeat\nEasy\nSolutions\nRepeat s.\n\nExample 1:\n\nInput: s = \"a*b*  <i>\", times = [1,1]\n\
        Output: \"a*b*  <i>a*b*  <i>\"\nExplanation: Twice.\nExample 2:\n\nInput: s = \"\\\"\", times =\n[1]\n\
        Output: \"\\\"\"\n\
        \u{a0}\n\nConstraints:\n\n1 <= s.length <= 104\nSolution\nInput: s = 5\nOutput: 6\n";
    let html = "<!doctype html><title>7. Repeat</title><script>s = '<p>Input: x = 1</p>'</script>\
        <p>Repeat <code>s</code>.\n\
        <p><strong class=\"example\">Example 1:</strong></p><pre>\n\
        <strong>Input:</strong> s = &quot;a*b*  &lt;i&gt;&quot;, \
        times = [1,1]\n<strong>Output:</strong>&nbsp;\"a*b*  &lt;i>a*b*  &lt;i>\"\n</pre><p><b>Example 2:</b><div><p>\
        <strong>Input:</strong> <span>s = \"\\\"\",\n  times = [1]</span><p>\
        <strong>Output:</strong> \u{200b}<span>\"\\\"\"</span></div>";
    let markdown = "---\ntags: [a]\n---\n# [7. Repeat](x)\n\nRepeat `s`.\n\n**Example 1:**\n\n![a](b.png)\n\n\
        **Input:** s = \"a*b*  <i>\", times = \\[1,1\\]\n**Output:** \"a*b*  <i>a*b*  <i>\"\n\n### Example 2\n\n\
        ```text\nInput: s = '\"', times = [1,]\nOutput: \"\\\"\"\n```\n\n## Solutions\n\nInput: s = 5\nOutput: 6\n";
    for text in [pasted, html, markdown] {
        let report = python(text, REPEAT);
        assert_eq!(verdicts(&report), "AC AC", "{text}");
        assert_eq!(report["problem"]["title"], "7. Repeat");
        assert_eq!(report["cases"][0]["input"], json!({"s": "a*b*  <i>", "times": [1, 1]}), "{text}");
        assert_eq!(report["cases"][1]["expected"], "\"");
        let understood =
            "Read 2 examples from task.md: repeat(s: string, times: int[]) -> string, with LeetCode's imports.";
        assert_eq!(report["notes"], json!([understood]));
    }
}

const KOREAN: &str = "문제 설명\n배열의 길이에 k를 곱해 return 하세요.\n\n이름\t점수\n가\t1\n\n제한사항\nk는 자연수입니다.\n\
    입출력 예\nwords\tk\tresult\n[\"가 나\", \"b\"]\t3\t6\n[]\t1\t0\n입출력 예 설명\n입출력 예 #1\n\n두 개입니다.\n";
const TIMES: &str = "def size(a):\n    return len(a)\n\ndef solution(words, k):\n    return size(words) * k\n";

fn programmers_reads_the_same_in_every_format() {
    let html = "<h5>입출력 예</h5>\n<table class=\"table\">\n<thead><tr>\n<th>words</th>\n<th>k</th><th>return</th>\
        </tr></thead>\n\
        <tbody><tr><td><code>[\"가 나\", \"b\"]</code></td><td>3</td><td>6</td></tr><tr><td>[]<td>1<td>0</table>";
    let markdown =
        "##### 입출력 예\n\n| words | k | result |\n|---|---|---|\n| [\"가 나\", \"b\"] | 3 | 6 |\n| `[]` | 1 | 0 |\n";
    for text in [KOREAN, &KOREAN.replace('\t', "    "), html, markdown] {
        let report = python(text, TIMES);
        assert_eq!(verdicts(&report), "AC AC", "{text}");
        assert_eq!(report["cases"][0]["input"], json!({"words": ["가 나", "b"], "k": 3}));
    }
    // The site supplies no imports.
    assert_verdict(&python(KOREAN, "def solution(words, k):\n    return len(deque(words)) * k\n"), "RE");
}

fn samples_read_the_same_from_every_site() {
    let baekjoon = "합\n시간 제한\t메모리 제한\t제출\n3 초 (추가 시간 없음)\t128 MB\t77\n문제\n더한다.\n입력\n첫째 줄에 N.\n출력\n합.\n\
        예제 입력 1 \n2\n3 4\n예제 출력 1 \n7\n예제 입력 2 복사\n1\n5\n예제 출력 2 복사\n5\n출처\n누군가\n";
    let baekjoon_html = "<h1>합</h1><table><tr><th>시간 제한<th>메모리 제한</tr><tr><td>3 초 <td>128 MB</table><h2>입력</h2><p>N\
        <h2>출력</h2><p>합<h2>예제 입력 1 <button>복사</button></h2><pre>2\n3 4\n</pre><h2>예제 출력 1</h2><pre>7\n</pre><p>3+4\
        <h2>예제 입력 2</h2><pre>1\n5</pre><h2>예제 출력 2</h2><pre>5</pre>";
    let codeforces = "A. Sum\ntime limit per test3 seconds\nmemory limit per test128 megabytes\nAdd.\nInput\n\
        One line.\nOutput\n\
        The sum.\nExamples\nInputCopy\n2\n3 4\nOutputCopy\n7\nInput\nCopy\n1\n5\nOutput\nCopy\n5\nNote\nIt is 7.\n";
    let codeforces_html = "<div><div>A. Sum</div><div><div>time limit per test</div>3 seconds</div><div>\
        <div>memory limit per \
        test</div>128 megabytes</div><div><div>input</div>standard input</div><div>Input</div><p>n</p>\
        <div>Output</div><p>s</p>\
        <div>Examples</div><div>Input<div>Copy</div></div><pre>\n<div>2</div><div>3 4</div></pre><div>Output</div>\
        <pre>\n7\n</pre>\
        <div>Input</div><pre>1<br />5<br /></pre><div>Output</div><pre>5<br /></pre><div>Note</div></div>";
    let atcoder = "<span>A - Sum</span><p>Time Limit: 3 sec / Memory Limit: 128 MiB</p><h3>入力例 1</h3><pre>2\n3 4\n\
        </pre>\
        <h3>出力例 1</h3><pre>7\n</pre><h3>Input</h3><pre><var>N</var></pre><h3>Output</h3><p>Print it.<h3>Sample Input 1 \
        <span>Copy</span></h3><div><span>Copy</span></div><pre>2\n3 4\n</pre><h3>Sample Output 1</h3><pre>7\n</pre>\
        <p>Add them.\
        <h3>Sample Input 2</h3><pre>1\n5\n</pre><h3>Sample Output 2</h3><pre>5\n</pre>";
    let markdown = "# Sum\n\nTime limit: 3000 ms. Memory limit: 128 MB.\n\n## Sample Input 1\n\n```\n2\n3 4\n```\n\n\
        ## Sample Output 1\n\n    7\n\nSo.\n\n**Sample Input 2**\n```\n1\n5\n```\n**Sample Output 2**\n```\n5\n```\n";
    for text in [baekjoon, baekjoon_html, codeforces, codeforces_html, atcoder, markdown] {
        let report = python(text, "input()\nprint(sum(map(int, input().split())))\n");
        assert_eq!(verdicts(&report), "AC AC", "{text}");
        assert_eq!(
            (&report["cases"][0]["input"], &report["cases"][1]["expected"]),
            (&json!("2\n3 4\n"), &json!("5\n"))
        );
        assert_noted(&report, "stdin and stdout, 3 s, 128 MiB.");
    }
}

fn the_encoding_and_line_ends_do_not_matter() {
    let windows = KOREAN.replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, encoding_rs::EUC_KR.encode(&windows).0.into(), KOREAN.replace('\n', "\r").into()] {
        assert_eq!(python(bytes, TIMES)["cases"][0]["input"], json!({"words": ["가 나", "b"], "k": 3}));
    }
}

fn old_tables_are_read() {
    let numbered = "입출력 예제\n예제\t점수(marks)\tanswer\t설명\n1\t1S*2\t229,376\t둘\n2\t15\t4\t하나\n";
    show(numbered).exits(0).says(&["solution(marks: string) -> int", "\"15\"", "229376"]);
    let sideways = "입출력 예제\n매개변수\t값\nn\t5\n출력\t[\"#\"]\n\n매개변수\t값\nn\t6\n출력\t[]\n";
    show(sideways).exits(0).says(&["solution(n: int) -> string[]", "example-2"]);
    // The columns are not in the function's order, and the result is a string without its quotes.
    let source = "def solution(n, works) -> str:\n    return str(n * works[0])\n";
    assert_verdict(&python("입출력 예\nworks\tn\tresult\n[4]\t3\t12\n", source), "AC");
}

fn pasted_samples_keep_their_markup_and_lose_their_explanation() {
    let text = "# Stars\n\nSample Input 1\n2\nSample Output 1\n*a*\n---\nThere are two lines here.\n";
    let report = python(text, "print('*a*\\n---')\n");
    assert_eq!((&report["verdict"], &report["cases"][0]["expected"]), (&json!("AC"), &json!("*a*\n---\n")));
    assert_noted(&report, "Prose was taken to start at line 8");
}

fn every_command_takes_a_statement() {
    let solution =
        |body: &str| format!("class Solution:\n    def top(self, nums: List[int]) -> int:\n        return {body}\n");
    let folder = Folder::with(&[
        ("task.txt", &statement("Return the largest.", &[("nums = [3,1]", "3")])),
        ("first.py", &solution("nums[0]")),
        ("right.py", &solution("max(nums)")),
        ("gen.py", "print('{\"nums\": [1, 2]}')\n"),
    ]);
    let judge = |words: &str| folder.judge(&[&words.split(' ').collect::<Vec<_>>()[..], &["-p", "task.txt"]].concat());
    judge("run first.py").exits(0).says(&["Read 1 example from task.txt: top(nums: int[])"]);
    judge("stress first.py --against right.py --generator gen.py").exits(1).says(&["[1, 2]"]);
    judge("template --lang java").exits(0).says(&["int solution(int[] nums)"]);
    judge("show").exits(0).says(&["Return the largest.", "Signature: solution(nums: int[]) -> int"]);
    judge("solve").exits(2).says(&["task.txt", "no solver", "--against"]);
    assert_eq!(std::fs::read_dir(folder.root()).unwrap().count(), 4, "nothing is written");
    folder.write("input.txt", "3\n4 9 2\n");
    assert_eq!(judge("solve input.txt --against right.py").exits(0).stdout, "9\n");
    judge("gen -j 0").exits(2).says(&["--jobs", "1"]);
}

fn a_problems_own_statement_still_names_its_folder() {
    let folder = Folder::workspace("", "cases: [{input: a, expected: b}]");
    folder.write("problems/p/statement.md", statement("Other.", &[("n = 1", "2")]));
    folder.judge(&["run", "--cmd", "echo b", "-p", "problems/p/statement.md"]).exits(0);
}
