//! The page that `judge show` writes, as a browser shows it.

use libtest_mimic::Trial;

use crate::kattis::{CURRENT, package};
use crate::support::browser::Browser;
use crate::support::{Folder, trials};

pub fn trials() -> Vec<Trial> {
    trials![
        markdown_is_set_and_its_text_stays_text: "chromium",
        a_packages_latex_is_set_with_its_samples: "chromium",
        broken_latex_still_gives_a_page,
        a_picture_outside_the_problem_stays_out,
    ]
}

const PICTURE: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"><script>window.ran = 1</script></svg>"#;

fn markdown_is_set_and_its_text_stays_text() {
    let statement = r#"# Test

Print $\frac{a}{b}$, x<sup>2</sup>, and <script>window.ran = 1</script> <img src=x onerror="window.ran = 1">.
<!-- a note to
myself -->

$$\sum_{i=1}^n \text{<b id="out">}$$ $\nosuchcommand{<i id="out">}$ [click](javascript:window.ran=1)

| n | points |
|---|---|
| $10^5$ | 30 |
"#;
    let groups = "groups: [{name: main, points: 1}, {name: private, points: 1, hidden: true}]";
    let folder =
        Folder::workspace(groups, "cases:\n- {name: <u id=out>, input: \"\\n</pre><b id=out>\", expected: '3'}");
    folder.write("testcases/p/private.yaml", "cases:\n- {input: SECRET, expected: SECRET}");
    folder.write("problems/p/statement.md", statement);
    folder.judge(&["show", "-o", "page.html"]).exits(0).says(&["Example <u id=out>", "nosuchcommand", "cannot be set"]);
    let page = folder.read("page.html");
    assert_eq!(folder.judge(&["show", "--format", "html"]).exits(0).stdout, page);
    assert!(!page.contains("SECRET") && !page.contains("myself"));

    let mut browser = Browser::start();
    browser.open(&folder.path("page.html"));
    browser.assert_quiet();
    assert_eq!(["h1", "math", "sup", "td math"].map(|selector| browser.visible(selector)), [1, 3, 1, 1]);
    assert_eq!(browser.evaluate("document.querySelectorAll('#out, script, img, a[href]').length"), 0);
    assert!(browser.text("main").contains("<script>window.ran = 1</script>"));
    assert_eq!(browser.text(".example pre"), "\n</pre><b id=out>");
    let is_stacked =
        "const [a, b] = [...document.querySelector('mfrac').children].map(it => it.getBoundingClientRect());
        a.bottom <= b.top";
    assert_eq!(browser.evaluate(is_stacked), true);
}

fn a_packages_latex_is_set_with_its_samples() {
    let statement = r"\problemname{Echo}
% a note to myself
\illustration{0.3}{dot.svg}{A \emph{dot}}
Say ``it''---at most $\constant{most}$ times, 100\% <b> \verb|a_{%}| {\bf G\`a}. See \href{https://example.org/%20}{this}.

\nextsample
\begin{Input}
\begin{itemize} \item $a \le b$ \item[x] \begin{enumerate} \item inner \end{enumerate} \end{itemize}
\end{Input}
\begin{tabular}{|l|l|} \hline
\multicolumn{2}{c}{Both \& more} \\ \hline % a & b
$x \in \{1\}$ & \textbf{2} \\ \hline
\end{tabular}
\begin{verbatim}
$raw$ \item
\end{verbatim}";
    let files = [
        ("statement/problem.en.tex", statement),
        ("statement/dot.svg", PICTURE),
        ("data/sample/2.ans.statement", "shown instead"),
        ("data/sample/5.interaction", "<1\n>2\n"),
    ];
    let cases = ["sample/1", "sample/2", "sample/3", "sample/4", "secret/SECRET"].map(|name| (name, "in", "out"));
    let folder = package(&format!("{CURRENT}constants: {{most: 12}}"), &cases, &files);
    assert_eq!(folder.judge(&["show", "-p", "./p", "-o", "page.html"]).exits(0).stderr, "");

    let mut browser = Browser::start();
    browser.open(&folder.path("page.html"));
    let text = browser.text("main");
    for piece in [
        "Say “it”—at most",
        "100% <b> a_{%} Ga\u{300}. See this.",
        "Both & more",
        "$raw$ \\item",
        "shown instead",
        "<1\n>2",
    ] {
        assert!(text.contains(piece), "no {piece:?} in:\n{text}");
    }
    assert!(!text.contains("myself") && !text.contains("SECRET"));
    assert!(text.find("Example sample/1") < text.find("Input") && text.find("Input") < text.find("Example sample/2"));
    let counts = ["math", "ul > li", "li ol li", "td[colspan='2']", "td strong", ".example", "a[href$='%20']"];
    assert_eq!(counts.map(|selector| browser.visible(selector)), [3, 2, 1, 1, 1, 5, 1]);
    assert_eq!(
        browser.evaluate("[document.querySelector('mn').textContent, document.images[0].naturalWidth]"),
        serde_json::json!(["12", 30])
    );
}

fn broken_latex_still_gives_a_page() {
    let folder = package(CURRENT, &[("secret/1", "a", "a")], &[]);
    let deep = ["{", "\\begin{quote}", "\\bf ", "\\begin{tabular}{l}"].map(|start| start.repeat(3000));
    let formulas = ["{", "\\sqrt", "x^", "\\left("].map(|start| format!("${}$", start.repeat(190)));
    let cut_short =
        ["\\", "$é", "\\verb", "\\verb|é", "\\href{", "\\begin{", "\\begin{itemize}\\item[", "}}\\é\\'", "\\end{x}"];
    for text in deep.iter().chain(&formulas).map(String::as_str).chain(cut_short) {
        folder.write("p/statement/problem.en.tex", text);
        folder.judge(&["show", "-p", "./p", "--format", "html"]).exits(0).says(&["</html>"]);
    }
}

fn a_picture_outside_the_problem_stays_out() {
    let folder = Folder::workspace("", "cases:\n- {input: a, expected: a}");
    folder.write("problems/p/statement.md", "# Test\n![a](../../far.svg) ![b](link.svg) ![c](near.svg)");
    folder.write("problems/p/near.svg", PICTURE);
    std::os::unix::fs::symlink(folder.write("far.svg", PICTURE), folder.path("problems/p/link.svg")).unwrap();
    let shown =
        folder.judge(&["show", "--format", "html"]).exits(0).says(&["far.svg\" is left out", "link.svg\" is left out"]);
    assert_eq!(shown.stdout.matches("<img").count(), 1);
}
