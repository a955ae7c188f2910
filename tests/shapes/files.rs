//! However a file was saved or named.

use encoding_rs::GBK;
use libtest_mimic::Trial;

use crate::kit::{CPP, JAVA, JAVASCRIPT, PYTHON, RUST, file, shapes, workspace};
use crate::support::{Finished, Folder, assert_verdict, trial, trials};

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
            file("cp949", "a.py", encoding_rs::EUC_KR.encode(&format!("{source}# 카드 짝 맞추기 문제의 풀이")).0),
        ],
    );
    all.extend(LANGUAGES.map(|(tool, extension, comment, code)| {
        trial(format!("files::odd_paths_under_lang_c/{extension}"), &[tool], move || {
            odd_paths(extension, comment, code)
        })
    }));
    all.extend(trials![
        a_declared_encoding_wins: "python3",
        a_magic_comment_declares_an_encoding: "ruby",
        a_guess_is_named_beside_a_failure_and_can_be_overruled: "python3",
    ]);
    all
}

/// In GBK, these two characters are also two common Korean ones.
const GREETS: &str = "print('你好')";

fn greeting() -> Folder {
    Folder::workspace("", "cases: [{input: a, expected: 你好}]")
}

fn a_declared_encoding_wins() {
    let folder = greeting();
    for bytes in [
        GBK.encode(&format!("# -*- coding: gbk -*-\n{GREETS}")).0.to_vec(),
        GBK.encode(&format!("#!/usr/bin/python\r\n# coding=cp936\r\n{GREETS}")).0.to_vec(),
        format!("\u{feff}# coding: gbk\n{GREETS}").into(),
        format!("# coding: ascii\n{GREETS}").into(),
        // This character's GBK is valid UTF-8 too.
        GBK.encode("# coding: gbk\nprint('\\u4f60\\u597d' * (ord('模') == 0x6a21))").0.to_vec(),
        GREETS.into(),
    ] {
        folder.write("a.py", bytes);
        assert_verdict(&folder.grade(&["a.py"]), "AC");
        assert_verdict(&folder.grade(&["a.py", "--encoding", "cp949"]), "AC");
    }
}

fn a_magic_comment_declares_an_encoding() {
    let folder = greeting();
    folder.write("a.rb", GBK.encode("# encoding: GBK\nprint '你好' if '你好'.chars.size == 2").0);
    assert_verdict(&folder.grade(&["a.rb"]), "AC");
}

fn a_guess_is_named_beside_a_failure_and_can_be_overruled() {
    let folder = greeting();
    let unmarked: Vec<_> = r"print('\u4f60\u597d')".encode_utf16().flat_map(u16::to_be_bytes).collect();
    for (bytes, encoding, said) in
        [(GBK.encode(GREETS).0.to_vec(), "gbk", "a.py is not UTF-8, and was read as"), (unmarked, "utf-16be", "UTF-16")]
    {
        folder.write("class/s1/a.py", bytes);
        folder.judge(&["run", "class/s1/a.py"]).exits(1).says(&[said, "--encoding"]);
        assert_verdict(&folder.grade(&["class/s1/a.py", "--encoding", encoding]), "AC");
        let score = |flags: &[&str]| {
            folder.judge(&[&["grade", "class", "--format", "json"], flags].concat()).json()["students"][0]["score"]
                .clone()
        };
        assert_eq!([score(&[]), score(&["--encoding", encoding])], [0, 100]);
    }
    folder.write("a.py", GBK.encode(GREETS).0);
    folder.judge(&["run", "a.py", "--encoding", "cp1252"]).exits(1).says(&["--encoding windows-1252"]);
    folder.judge(&["run", "a.py", "--encoding", "klingon"]).exits(2).says(&["klingon", "gbk"]);
}

fn odd_paths(extension: &str, comment: &str, code: &str) {
    let name = format!("-a 'b' \"c\"/-1 카드\u{2005}$(x) {{out}} 'q' \"d\".{}", extension.to_uppercase());
    let folder = workspace(&[(&name, &format!("{code}{comment} 끝"))]);
    for path in [&name, name.split_once('/').unwrap().0] {
        let mut command = folder.command(&["run", "--format", "json", "--", path]);
        assert_verdict(&Finished::of(command.env("LANG", "C").env("LC_ALL", "C")).json(), "AC");
    }
}
