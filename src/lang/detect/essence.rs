//! What is left of a source file without its layout and comments.

use std::path::Path;

use super::mask::literal_spans;
use crate::lang::catalog::Language;
use crate::model::Digest;

/// A language lists its comments and its strings together, and they are told apart by how they start.
fn is_comment(literal: &str) -> bool {
    let is_raw_string = literal.trim_start_matches('#').starts_with('"') && literal.ends_with("\"#");
    ["//", "/*", "#", "=begin", "--", "(*"].iter().any(|start| literal.trim_start().starts_with(start))
        && !is_raw_string
}

#[derive(Default)]
struct Tokens {
    digest: Digest,
    /// The widths of the open blocks, in a language where indentation makes them.
    blocks: Option<Vec<usize>>,
    brackets: usize,
    /// Of the line that has just begun, until its first token.
    indent: Option<usize>,
}

impl Tokens {
    fn add(&mut self, token: &str) {
        if let Some((indent, blocks)) = self.indent.take().zip(self.blocks.as_mut()) {
            blocks.retain(|width| *width < indent);
            blocks.push(indent);
            self.digest.add(format!("\n{}", blocks.len()));
        }
        self.digest.add(token);
    }

    fn add_code(&mut self, mut code: &str) {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        while let Some(first) = code.chars().next() {
            let length = match first {
                _ if is_word(first) => code.find(|c| !is_word(c)).unwrap_or(code.len()),
                '\\' if code.starts_with("\\\n") => 2,
                _ => first.len_utf8(),
            };
            match first {
                '(' | '[' | '{' => self.brackets += 1,
                ')' | ']' | '}' => self.brackets = self.brackets.saturating_sub(1),
                _ => {}
            }
            match &code[..length] {
                "\n" if self.brackets == 0 => self.indent = Some(0),
                "\\\n" => {}
                space if first.is_whitespace() => {
                    self.indent = self.indent.map(|indent| indent + if space == "\t" { 8 } else { 1 });
                }
                token => self.add(token),
            }
            code = &code[length..];
        }
    }
}

/// The same for two sources that differ only in spacing, line breaks, comments and docstrings.
pub fn essence(source: &str, language: &Language) -> String {
    let source = source.replace("\r\n", "\n");
    let is_python = language.has_source_extension(Path::new("any.py"));
    let mut tokens = Tokens { blocks: is_python.then(Vec::new), indent: Some(0), ..Tokens::default() };
    let mut end = 0;
    for span in literal_spans(&source, &language.definition.comments_and_strings) {
        tokens.add_code(&source[end..span.start]);
        end = span.end;
        let is_alone = || source[end..].trim_start_matches([' ', '\t']).chars().next().is_none_or(|next| next == '\n');
        let is_docstring = is_python && tokens.indent.is_some() && is_alone();
        if !is_comment(&source[span.clone()]) && !is_docstring {
            tokens.add(&source[span]);
        }
    }
    tokens.add_code(&source[end..]);
    tokens.digest.finish()
}

#[cfg(test)]
mod tests {
    use crate::lang::Catalog;

    #[test]
    fn only_layout_and_comments_are_passed_over() {
        let catalog = Catalog::load(None).unwrap();
        let python = "for x in a:\n    f(x, '# 1')\n    g()\n";
        let c = "int f() { return g(\"// a b\"); }";
        for (language, first, second, is_same) in [
            ("python", python, "'''Mine.'''\r\nfor x in a:  # each\r\n\r\n\tf(x,\r\n  '# 1')\r\n# c\r\n\tg( )", true),
            ("python", python, "for x in a:\n    f(x, '# 1')\ng()\n", false),
            ("python", python, "for x in a:\n    f(x, '# 2')\n    g()\n", false),
            ("python", "not a", "nota", false),
            ("c", c, "/* mine */\nint f()\n{\n\treturn g( \"// a b\" ); // done\n}\n", true),
            ("c", c, "int f() { return g(\"// a  b\"); }", false),
            ("c", "#define N 1\n", "#define N 2\n", false),
        ] {
            let [first, second] = [first, second].map(|it| (super::essence(it, catalog.named(language).unwrap()), it));
            assert_eq!(first.0 == second.0, is_same, "{}", second.1);
        }
    }
}
