//! Looks in one source file for the signature's function and for signs of a program.

use serde::Serialize;

use super::mask::{enclosing_headings, mask};
use crate::lang::catalog::definition::{Definition, Detect};
use crate::model::Signature;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Fit {
    /// Nothing of that name is defined.
    #[default]
    Absent,
    /// The name is right but the number of parameters is not.
    NameOnly,
    Fits,
}

/// The definition that fits best. Harness templates see this as `found`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FoundFunction {
    pub fit: Fit,
    /// From the start of the match to the end of the parameters.
    pub declaration: String,
    /// As declared, without the receiver.
    pub parameters: Vec<String>,
    pub has_receiver: bool,
    /// Whether the number of parameters suits the signature, as far as the text shows.
    pub takes_arguments: bool,
    /// Whether another definition in the same place has as many parameters.
    pub is_overloaded: bool,
    /// The classes, modules or namespaces around it, outermost first.
    pub owners: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// The source without its comments and strings.
    pub code: String,
    pub function: FoundFunction,
    pub can_start: bool,
    pub reads_stdin: bool,
    pub calls_at_top_level: bool,
}

impl Findings {
    pub fn of(source: &str, definition: &Definition, signature: Option<&Signature>) -> Self {
        let code = mask(source, &definition.comments_and_strings);
        let detect = &definition.detect;
        let signature = signature.filter(|_| definition.function.is_some());
        let call = detect.top_level_call.as_ref().zip(signature).map(|(call, signature)| call.naming(&signature.name));
        // The match may hold a string, but has to begin in code.
        let begins_in_code =
            |found: regex::Match<'_>| code.as_bytes()[found.start()] == source.as_bytes()[found.start()];
        Self {
            function: signature.map(|signature| find_function(&code, detect, signature)).unwrap_or_default(),
            can_start: detect.main.as_ref().is_none_or(|main| main.is_in(&code)),
            reads_stdin: detect.reads_stdin.as_ref().is_some_and(|reads| {
                reads.regex().find_iter(source).filter(|found| !found.is_empty()).any(begins_in_code)
            }),
            calls_at_top_level: call.is_some_and(|call| call.is_match(&code)),
            code,
        }
    }
}

fn find_function(code: &str, detect: &Detect, signature: &Signature) -> FoundFunction {
    const MOST_CANDIDATES: usize = 256;
    let patterns: Vec<_> = detect.function.iter().map(|pattern| pattern.naming(&signature.name)).collect();
    let matches = patterns.iter().flat_map(|pattern| pattern.find_iter(code).take(MOST_CANDIDATES));
    let arity = signature.parameters.len();
    let candidates: Vec<_> = matches.filter_map(|found| describe(code, found, detect, arity)).collect();
    // Among equals the last wins, as it does in languages that allow a second definition.
    let rank = |found: &&FoundFunction| {
        let place = (found.owners.is_empty(), found.owners.last().is_some_and(|owner| owner == "Solution"));
        (found.fit, found.takes_arguments, place, found.parameters.len() == arity)
    };
    let Some(best) = candidates.iter().max_by_key(rank) else { return FoundFunction::default() };
    let is_rival = |other: &FoundFunction| {
        other.owners == best.owners
            && other.parameters.len() == best.parameters.len()
            && other.parameters != best.parameters
    };
    FoundFunction { is_overloaded: candidates.iter().any(is_rival), ..best.clone() }
}

fn describe(code: &str, found: regex::Match<'_>, detect: &Detect, arity: usize) -> Option<FoundFunction> {
    let has_list = found.as_str().ends_with('(');
    let (mut parameters, end) = if has_list { split_parameters(code, found.end())? } else { (Vec::new(), found.end()) };
    if let Some(body) = detect.body.as_ref().filter(|_| has_list) {
        body.regex().find(&code[end..]).filter(|body| body.start() == 0)?;
    }
    let has_receiver = detect.receiver.as_ref().zip(parameters.first()).is_some_and(|(receiver, p)| receiver.is_in(p));
    parameters.drain(..usize::from(has_receiver));
    let headings = enclosing_headings(code, found.end().saturating_sub(usize::from(has_list)));
    let owners = detect.owner.iter().flat_map(|owner| headings.iter().filter_map(|text| owner.groups(text).last()));
    let takes_arguments = !has_list || accepts(&parameters, arity);
    Some(FoundFunction {
        fit: if takes_arguments || !detect.count_parameters { Fit::Fits } else { Fit::NameOnly },
        takes_arguments,
        is_overloaded: false,
        declaration: code[found.start()..end].trim().to_owned(),
        owners: owners.map(|(_, name)| name.to_owned()).collect(),
        parameters,
        has_receiver,
    })
}

fn accepts(parameters: &[String], arity: usize) -> bool {
    let is_variadic = |parameter: &&String| parameter.starts_with('*') || parameter.contains("...");
    let named: Vec<_> = parameters.iter().filter(|p| !is_variadic(p) && *p != "/").collect();
    let required = named.iter().filter(|parameter| !parameter.contains(['=', '?'])).count();
    required <= arity && (arity <= named.len() || parameters.iter().any(|p| is_variadic(&p) && p != "*"))
}

/// The parameters that start at `from`, and the offset just past their closing bracket.
fn split_parameters(code: &str, from: usize) -> Option<(Vec<String>, usize)> {
    let (mut parameters, mut start) = (Vec::new(), from);
    let (mut brackets, mut angles) = (0usize, 0usize);
    for (index, byte) in code.bytes().enumerate().skip(from) {
        match byte {
            b')' | b',' if brackets == 0 && (angles == 0 || byte == b')') => {
                parameters.extend(Some(code[start..index].trim().to_owned()).filter(|text| !text.is_empty()));
                start = index + 1;
                if byte == b')' {
                    return Some((parameters, start));
                }
            }
            b'(' | b'[' | b'{' => brackets += 1,
            b')' | b']' | b'}' => brackets = brackets.checked_sub(1)?,
            b'<' => angles += 1,
            b'>' => angles = angles.saturating_sub(1),
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::Catalog;

    fn findings(language: &str, source: &str) -> Findings {
        let signature = "solution(board: int[][], r: int, c: int) -> int".parse().unwrap();
        Findings::of(source, &Catalog::load(None).unwrap().named(language).unwrap().definition, Some(&signature))
    }

    #[test]
    fn comments_and_strings_define_nothing() {
        for (language, source) in [
            ("python", "# def solution(b, r, c):\n'''\ndef solution(b, r, c):\n'''\nx = '#'"),
            (
                "cpp",
                "/* int solution(B b, int r, int c) {} */ auto s = R\"x()\" int solution(B b, int r, int c) {})x\";",
            ),
            ("cpp", "int solution(B b, int r, int c); int main() { if (solution(b, 0, 0)) {} }"),
            (
                "rust",
                "/* /* */ fn solution(b: B, r: i32, c: i32) {} */ fn f<'a>(x: &'a str) { r#\"\" fn solution(\"#; }",
            ),
            ("javascript", "const s = `\nfunction solution(b, r, c) {}`; // function solution(b, r, c) {}"),
            ("java", "class A { String s = \"\"\"\n int solution(int[][] b, int r, int c) {}\"\"\"; }"),
        ] {
            assert_eq!(findings(language, source).function.fit, Fit::Absent, "{source}");
        }
    }

    #[test]
    fn quotes_inside_other_literals_hide_nothing() {
        for (language, source) in [
            ("cpp", "char q = '\"'; int n = 1'000; int solution(map<int, int> b, int r, int c) { return '}'; }"),
            ("javascript", "const quote = /[`/]/; function solution(b, r, c) { return `x`; }"),
            ("python", "s = \"'''\"\ndef solution(b: dict[int, int], r, c, memo={}): return \"'''\""),
            ("rust", "const Q: char = '\"'; fn solution<'a>(b: &'a B, r: i32, c: i32) -> i32 { \"\"; 0 }"),
        ] {
            assert_eq!(findings(language, source).function.fit, Fit::Fits, "{source}");
        }
    }

    #[test]
    fn arity_counts_where_no_compiler_checks_it() {
        assert_eq!(findings("python", "def solution():\n  input()").function.fit, Fit::NameOnly);
        assert_eq!(findings("python", "class S:\n  def solution(self, b, r, c): pass").function.fit, Fit::Fits);
        assert_eq!(findings("javascript", "const solution = (...all) => 0").function.fit, Fit::Fits);
    }

    #[test]
    fn stdin_in_a_comment_is_not_read() {
        assert!(!findings("python", "# n = input()\n").reads_stdin);
        assert!(findings("javascript", "require('fs').readFileSync('/dev/stdin')").reads_stdin);
    }
}
