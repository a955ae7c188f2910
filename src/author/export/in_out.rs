//! Plain `.in` and `.ans` files, in a folder for each group.

use std::path::Path;

use super::cases::{self, Export, Names, file_name};
use crate::grade::Suite;
use crate::model::text::joined;
use crate::model::{Answer, Cancel, Reply, Result};
use crate::problem::Checker;

pub fn in_out(suite: &Suite, cancel: &Cancel) -> Result<Export> {
    cases::require_inputs(suite)?;
    let (mut export, mut names, mut has_choices) = (Export::default(), Names::default(), false);
    for listed in suite.cases() {
        let (case, group) = (cases::load(suite, listed, cancel)?, &suite.groups()[listed.group].name);
        // A package's cases are named by their paths, which start with their groups.
        let name = case.name.strip_prefix(&format!("{group}/")).unwrap_or(&case.name);
        let stem = names.unique(joined(group.split('/').chain([name]).map(file_name), "/"));
        export.add_case(Path::new(&stem), suite, &case)?;
        has_choices |= case.expected.replies().iter().any(|reply| matches!(reply, Reply::AnyOf(_)));
        has_choices |= case.expected == Answer::Unknown;
    }
    let checker = &suite.problem().checker;
    let has_tolerance = matches!(checker, Checker::Builtin(comparer) if comparer.tolerance().is_some());
    if has_choices || has_tolerance || checker.allows_other_answers() {
        export.notes.push("the problem may accept other answers than those in the .ans files".into());
    }
    Ok(export)
}
