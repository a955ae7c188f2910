//! Reads what a unit-test framework reports, in JUnit XML or in TAP.

use std::ops::Range;
use std::sync::LazyLock;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use regex::Regex;

use crate::model::text::from_bytes;

/// Suites in suites are followed no deeper than this.
const DEEPEST_SUITE: usize = 32;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum TestStatus {
    #[default]
    Passed,
    Skipped,
    /// An assertion did not hold.
    Failed,
    /// It ended with some other error.
    Errored,
    /// A condition in the test's own source rules it out on this machine.
    Unsuited,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReportedTest {
    pub suite: String,
    pub name: String,
    /// What else its framework needs to find it again.
    pub id: String,
    pub status: TestStatus,
    pub message: String,
    pub details: String,
    pub file: Option<String>,
    /// The bytes of that file that define it.
    pub span: Option<Range<usize>>,
}

impl ReportedTest {
    pub fn full_name(&self) -> String {
        if self.suite.is_empty() { self.name.clone() } else { format!("{}.{}", self.suite, self.name) }
    }
}

/// A report that breaks off gives the tests that it finished.
pub fn read_tests(report: &[u8]) -> Vec<ReportedTest> {
    let text = from_bytes(report);
    let text = text.trim_start_matches('\u{feff}');
    if text.trim_start().starts_with('<') { from_xml(text) } else { from_tap(text) }
}

fn unescaped(raw: &[u8]) -> String {
    let raw = String::from_utf8_lossy(raw);
    quick_xml::escape::unescape(&raw).map_or_else(|_| raw.to_string(), Into::into)
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    tag.try_get_attribute(name).ok().flatten().map(|found| unescaped(&found.value))
}

fn from_xml(text: &str) -> Vec<ReportedTest> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut tests, mut suite, mut open) = (Vec::new(), String::new(), None::<ReportedTest>);
    let mut is_in_result = false;
    loop {
        match (reader.read_event(), &mut open) {
            (Ok(Event::Start(tag)), None) if tag.name().as_ref() == b"testsuite" => {
                suite = attribute(&tag, "name").unwrap_or_default();
            }
            (Ok(Event::Start(tag)), None) if tag.name().as_ref() == b"testcase" => {
                let span =
                    |span: String| span.split_once('-').and_then(|(a, b)| Some(a.parse().ok()?..b.parse().ok()?));
                let has_run = attribute(&tag, "status").is_none_or(|status| status != "notrun");
                open = Some(ReportedTest {
                    suite: attribute(&tag, "classname").unwrap_or_else(|| suite.clone()),
                    name: attribute(&tag, "name").unwrap_or_default(),
                    status: if has_run { TestStatus::Passed } else { TestStatus::Skipped },
                    id: attribute(&tag, "id").unwrap_or_default(),
                    file: attribute(&tag, "file"),
                    span: attribute(&tag, "span").and_then(span),
                    ..ReportedTest::default()
                });
            }
            (Ok(Event::Start(tag)), Some(test)) => {
                let status = match tag.name().as_ref() {
                    b"failure" => TestStatus::Failed,
                    b"error" => TestStatus::Errored,
                    b"skipped" if attribute(&tag, "type").is_some_and(|it| it == "condition") => TestStatus::Unsuited,
                    b"skipped" => TestStatus::Skipped,
                    _ => continue,
                };
                if status > test.status {
                    (test.status, test.message) = (status, attribute(&tag, "message").unwrap_or_default());
                }
                test.details.extend((!test.details.is_empty()).then_some('\n'));
                is_in_result = true;
            }
            (Ok(Event::Text(text)), Some(test)) if is_in_result => test.details += &String::from_utf8_lossy(&text),
            (Ok(Event::CData(text)), Some(test)) if is_in_result => test.details += &String::from_utf8_lossy(&text),
            (Ok(Event::GeneralRef(name)), Some(test)) if is_in_result => {
                test.details += &unescaped(&[b"&", &name[..], b";"].concat());
            }
            (Ok(Event::End(tag)), _) if tag.name().as_ref() == b"testcase" => tests.extend(open.take()),
            (Ok(Event::End(_)), _) => is_in_result = false,
            (Ok(Event::Eof) | Err(_), _) => return tests,
            _ => {}
        }
    }
}

/// A test's subtests come before it, and are indented further. They are the tests, and it is their suite.
fn from_tap(text: &str) -> Vec<ReportedTest> {
    static RESULT: LazyLock<Regex> = LazyLock::new(|| {
        let line = r"^(?<not>not )?ok\b *(?<number>\d*) *(- +)?(?<name>(\\.|.)*?) *(# *(?<skip>(?i:skip|todo))\S*(?<why>.*))?$";
        Regex::new(line).expect("valid")
    });
    let mut tests: Vec<(usize, ReportedTest)> = Vec::new();
    // The indentation of the `---` that opened a block of details, and whether the last result was a test's.
    let (mut block, mut is_after_test) = (None, false);
    for line in text.lines() {
        let (depth, content) = (line.len() - line.trim_start_matches([' ', '\t']).len(), line.trim());
        let result = RESULT.captures(content).filter(|_| block.is_none() && depth <= 4 * DEEPEST_SUITE);
        if let Some(found) = result {
            let name = found["name"].replace("\\#", "#").replace("\\\\", "\\");
            let name = if name.is_empty() { found["number"].to_owned() } else { name };
            let first = tests.iter().rposition(|(own, _)| *own <= depth).map_or(0, |last| last + 1);
            is_after_test = first == tests.len();
            for (own, inner) in &mut tests[first..] {
                let suite = if inner.suite.is_empty() { name.clone() } else { format!("{name}.{}", inner.suite) };
                (*own, inner.suite) = (depth, crate::model::text::cut(&suite, 1000));
            }
            let status = match (found.name("skip"), found.name("not")) {
                (Some(_), _) => TestStatus::Skipped,
                (_, Some(_)) => TestStatus::Failed,
                _ => TestStatus::Passed,
            };
            let message = found.name("why").map_or("", |why| why.as_str().trim()).to_owned();
            tests.extend(is_after_test.then(|| (depth, ReportedTest { name, status, message, ..Default::default() })));
        } else if content == "---" && block.is_none() {
            block = Some(depth);
        } else if content == "..." && block == Some(depth) {
            block = None;
        } else if let Some((_, test)) = tests.last_mut().filter(|_| is_after_test) {
            let comment = content.strip_prefix('#').filter(|it| !it.trim_start().starts_with("Subtest"));
            let detail = block.map(|opened| &line[opened.min(depth)..]).or(comment.map(str::trim));
            test.details.extend(detail.into_iter().flat_map(|detail| [detail, "\n"]));
        }
    }
    tests.into_iter().map(|(_, test)| test).collect()
}

#[cfg(test)]
mod tests {
    use super::TestStatus::*;
    use super::*;

    fn results(report: &str) -> Vec<(String, TestStatus)> {
        read_tests(report.as_bytes()).iter().map(|test| (test.full_name(), test.status)).collect()
    }

    #[test]
    fn junit_xml_gives_each_finished_test() {
        let report = r#"<?xml version="1.0"?><testsuites><testsuite name="S"><testcase name="a"/>
            <testcase classname="C" name="b &amp; c"><system-out>&lt;failure/></system-out>
              <failure message="1 &lt; 2&#10;x">at &quot;b&quot;<![CDATA[ <here>]]></failure></testcase>
            <testcase name="d"><skipped/><error/></testcase><testcase name="e" status="notrun"/><testcase name="f">"#;
        let expected = [("S.a", Passed), ("C.b & c", Failed), ("S.d", Errored), ("S.e", Skipped)];
        assert_eq!(results(report), expected.map(|(name, status)| (name.to_owned(), status)));
        let failed = &read_tests(report.as_bytes())[1];
        assert_eq!((&*failed.message, &*failed.details), ("1 < 2\nx", "at \"b\" <here>"));
    }

    #[test]
    fn tap_names_subtests_after_their_suites_and_finds_no_test_in_details() {
        let report = "TAP version 13\nok 1 - top\n    not ok 1 - item \\#1\n      ---\n      error: |\n        ok 9 - quoted\n      ...\n    \
            ok 2 - later # SKIP not yet\nnot ok 2 - suite\nok 3\nokay\n1..3\n";
        let expected = [("top", Passed), ("suite.item #1", Failed), ("suite.later", Skipped), ("3", Passed)];
        assert_eq!(results(report), expected.map(|(name, status)| (name.to_owned(), status)));
        assert_eq!(read_tests(report.as_bytes())[1].details, "error: |\n  ok 9 - quoted\n");
    }
}
