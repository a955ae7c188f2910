//! A package's statement, and the samples as its author wants them shown.

use crate::files::Location;
use crate::files::encoding::decode_any;
use crate::model::Result;
use crate::problem::constants::Constants;

pub const FOLDERS: [&str; 2] = ["statement", "problem_statement"];

/// In English if there is one.
pub fn file(package: &Location) -> Option<Location> {
    let files = FOLDERS.iter().flat_map(|name| package.join(name).children().unwrap_or_default());
    files
        .filter(|file| file.name().starts_with("problem.") && [".md", ".tex"].iter().any(|e| file.name().ends_with(e)))
        .min_by_key(|file| !matches!(file.stem().as_str(), "problem" | "problem.en"))
}

pub fn text(file: &Location, constants: &Constants) -> Result<String> {
    let text = decode_any(&file.read()?);
    Ok(match file.name().ends_with(".tex") {
        true => {
            constants.iter().fold(text, |text, (name, value)| text.replace(&format!("\\constant{{{name}}}"), value))
        }
        false => constants.fill_text(&text),
    })
}

pub fn title_in(text: &str) -> Option<String> {
    let plain = text.split_once("plainproblemname:").and_then(|(_, rest)| rest.lines().next());
    let typeset = || text.split_once("\\problemname{")?.1.lines().next()?.rsplit_once('}').map(|(name, _)| name);
    plain.or_else(typeset).map(|name| name.trim().to_owned()).filter(|name| !name.is_empty())
}

/// The files that are shown in place of a sample's own, each with the sample's name and what it stands for.
pub fn stand_ins(package: &Location) -> Result<Vec<(String, &'static str, Location)>> {
    const ENDINGS: [(&str, &str); 4] =
        [(".interaction", "interaction"), (".in.statement", "stdin"), (".ans.statement", "stdout"), (".out", "stdout")];
    let data = package.join("data");
    let stand_in = |file: Location| {
        let path = file.below(&data).to_string_lossy().into_owned();
        ENDINGS.iter().find_map(|(ending, part)| Some((path.strip_suffix(ending)?.to_owned(), *part, file.clone())))
    };
    Ok(data.join("sample").files_below()?.into_iter().filter_map(stand_in).collect())
}
