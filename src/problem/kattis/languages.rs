//! Kattis's names for languages, and the files that a package adds to submissions in each.

use super::gaps::Gaps;
use super::metadata::Metadata;
use crate::files::Location;
use crate::model::{Files, Result};
use crate::problem::coursework::{Coursework, LanguageRules};
use crate::problem::place::Place;

/// Each code that stands for one of our languages, with an extension of that language.
const CODES: [(&str, &str); 17] = [
    ("c", "c"),
    ("cgmp", "c"),
    ("cpp", "cpp"),
    ("cppgmp", "cpp"),
    ("csharp", "cs"),
    ("go", "go"),
    ("java", "java"),
    ("javaalgs4", "java"),
    ("javascript", "js"),
    ("kotlin", "kt"),
    ("php", "php"),
    ("python3", "py"),
    ("python3numpy", "py"),
    ("ruby", "rb"),
    ("rust", "rs"),
    ("swift", "swift"),
    ("typescript", "ts"),
];
const OTHER_CODES: &str = "ada algol68 apl bash cobol crystal d dart elixir erlang forth fortran fsharp gerbil haskell \
    julia lisp lua modula2 nim objectivec ocaml octave odin pascal perl prolog python2 racket scala simula smalltalk \
    snobol visualbasic zig";

/// Any other code is left as it is, and may be the id of a workspace's own language.
pub fn language_named(code: &str) -> String {
    CODES.iter().find(|(known, _)| *known == code).map_or(code, |(_, extension)| extension).to_owned()
}

pub fn coursework(place: &Place, metadata: &Metadata, gaps: &mut Gaps) -> Result<Coursework> {
    let own = place.languages().map_or(Ok(Vec::new()), |folder| folder.children())?;
    // A misspelt code would shut out a language, or leave it without its files.
    let is_code = |code: &str| {
        CODES.iter().map(|(known, _)| *known).chain(OTHER_CODES.split_whitespace()).any(|known| known == code)
            || own.iter().any(|language| language.stem() == code)
    };
    let (mut rules, mut provide) = (LanguageRules::default(), Files::new());
    for code in metadata.languages.iter().filter(|code| *code != "all") {
        if !is_code(code) {
            gaps.refuse(format!("`{code}` in `languages`, which is no code of a language"));
        }
        rules.allowed.push(language_named(code));
    }
    for folder in place.folder.join("include").children()? {
        let read =
            |file: &Location| Ok((file.below(&folder).to_owned(), metadata.constants.fill(&file.read()?).into()));
        let files = folder.files_below()?.iter().map(read).collect::<Result<Files>>()?;
        match folder.name().as_str() {
            "default" if folder.is_folder() => provide = files,
            // `cpp` comes before `cppgmp`, and is the one that counts.
            code if folder.is_folder() && is_code(code) => {
                rules.provide.entry(language_named(code)).or_insert(files);
            }
            name => gaps.refuse(format!("include/{name}, which is no language's folder")),
        }
    }
    Ok(Coursework { provide, languages: rules, most_code: metadata.most_code, ..Coursework::default() })
}
