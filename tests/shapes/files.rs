//! However a file was saved or named.

use libtest_mimic::Trial;

use crate::kit::{CPP, JAVA, JAVASCRIPT, PYTHON, RUST, file, shapes, workspace};
use crate::support::{Finished, assert_verdict, trial};

const LANGUAGES: [(&str, &str, &str, &str); 5] = [
    ("python3", "py", "#", PYTHON),
    ("javac", "java", "//", JAVA),
    ("g++", "cpp", "//", CPP),
    ("node", "js", "//", JAVASCRIPT),
    ("rustc", "rs", "//", RUST),
];

pub fn trials() -> Vec<Trial> {
    let source = format!("assert len('카드') == 2\n{PYTHON}");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let mut all = shapes(
        "files",
        "python3",
        [
            file("byte_order_mark_and_crlf", "a.py", format!("\u{feff}{}", source.replace('\n', "\r\n"))),
            file("carriage_returns_alone", "a.py", source.replace('\n', "\r")),
            file("utf16_with_a_mark", "a.py", utf16(&format!("\u{feff}{source}"), u16::to_le_bytes)),
            file("utf16_without_a_mark", "a.py", utf16(&source, u16::to_be_bytes)),
            file("cp949", "a.py", encoding_rs::EUC_KR.encode(&source).0),
        ],
    );
    all.extend(LANGUAGES.map(|(tool, extension, comment, code)| {
        trial(format!("files::odd_paths_under_lang_c/{extension}"), &[tool], move || {
            odd_paths(extension, comment, code)
        })
    }));
    all
}

fn odd_paths(extension: &str, comment: &str, code: &str) {
    let name = format!("-a 'b' \"c\"/-1 카드\u{2005}$(x) {{out}} 'q' \"d\".{}", extension.to_uppercase());
    let folder = workspace(&[(&name, &format!("{code}{comment} 끝"))]);
    for path in [&name, name.split_once('/').unwrap().0] {
        let mut command = folder.command(&["run", "--format", "json", "--", path]);
        assert_verdict(&Finished::of(command.env("LANG", "C").env("LC_ALL", "C")).json(), "AC");
    }
}
