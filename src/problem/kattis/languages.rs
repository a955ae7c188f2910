//! Kattis's names for languages, and the files that a package adds to submissions in each.

use super::gaps::Gaps;
use super::metadata::Metadata;
use crate::files::Location;
use crate::model::{Files, Result};
use crate::problem::coursework::{Coursework, LanguageRules};

/// Each code that stands for one of our languages, with an extension of that language.
const CODES: [(&str, &str); 13] = [
    ("c", "c"),
    ("cpp", "cpp"),
    ("csharp", "cs"),
    ("go", "go"),
    ("java", "java"),
    ("javascript", "js"),
    ("kotlin", "kt"),
    ("php", "php"),
    ("python3", "py"),
    ("ruby", "rb"),
    ("rust", "rs"),
    ("swift", "swift"),
    ("typescript", "ts"),
];

/// Any other code is left as it is, and may be the id of a workspace's own language.
pub fn language_named(code: &str) -> String {
    CODES.iter().find(|(known, _)| *known == code).map_or(code, |(_, extension)| extension).to_owned()
}

pub fn coursework(package: &Location, metadata: &Metadata, gaps: &mut Gaps) -> Result<Coursework> {
    let allowed = metadata.languages.iter().filter(|code| *code != "all").map(|code| language_named(code));
    let mut rules = LanguageRules { allowed: allowed.collect(), ..LanguageRules::default() };
    let mut provide = Files::new();
    for folder in package.join("include").children()? {
        let read =
            |file: &Location| Ok((file.below(&folder).to_owned(), metadata.constants.fill(&file.read()?).into()));
        let files = folder.files_below()?.iter().map(read).collect::<Result<Files>>()?;
        match folder.name().as_str() {
            name if !folder.is_folder() => gaps.refuse(format!("include/{name}, which is in no language's folder")),
            "default" => provide = files,
            code => drop(rules.provide.insert(language_named(code), files)),
        }
    }
    Ok(Coursework { provide, languages: rules, most_code: metadata.most_code, ..Coursework::default() })
}
