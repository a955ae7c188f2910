//! `judge new`.

use std::hash::{BuildHasher, RandomState};

use clap::Args;

use super::common::{SandboxFlag, path_argument};
use super::output::{self, Exit};
use crate::author::scaffold::{self, Draft, Kind};
use crate::files::{Location, relative_to_here};
use crate::lang::Catalog;
use crate::model::text::{count, printable};
use crate::model::{Cancel, Result, Signature, Style};
use crate::problem::{self, Problem};
use crate::sandbox::signals::cancel_on_interrupt;

#[derive(Args)]
#[command(after_help = "Examples:
  judge new two-sum
  judge new sum --minimal
  judge new mean --signature 'mean(values: int[]) -> double'
  judge new word-count --lang java --style program
  judge new bst --kind junit
  judge new week-3 --from card-matching")]
pub struct Arguments {
    /// The new problem's id, which names its folders
    id: String,
    /// The language of its solver, generator and validator
    #[arg(long, value_name = "ID", default_value = "python")]
    lang: String,
    /// How submissions are written
    #[arg(long, value_enum, default_value = "function")]
    style: Style,
    /// Make only the settings and one case
    #[arg(long)]
    minimal: bool,
    /// Make a minimal problem for this function; repeat it for several, or for a class
    #[arg(long, value_name = "TEXT", conflicts_with = "style")]
    signature: Vec<String>,
    /// Start a course's problem of this kind
    #[arg(long, value_enum, conflicts_with_all = ["lang", "style", "minimal", "signature", "from"])]
    kind: Option<Kind>,
    /// Copy this problem, with cases made from a new seed
    #[arg(long, value_name = "ID|PATH", conflicts_with_all = ["lang", "style", "minimal", "signature"])]
    from: Option<String>,
    /// The seed of a copy's cases [default: one that cannot be guessed]
    #[arg(long, value_name = "N", requires = "from")]
    seed: Option<u64>,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

pub fn run(arguments: &Arguments, cancel: &Cancel) -> Result<Exit> {
    cancel_on_interrupt(cancel);
    let workspace = problem::workspace_for_new()?;
    let (id, draft) = (&arguments.id, Draft::begin(&workspace, &arguments.id)?);
    let is_minimal = arguments.minimal || !arguments.signature.is_empty();
    let catalog = || Catalog::load(Some(&Location::Disk(workspace.join("languages"))));
    let (remark, example) = match (&arguments.from, arguments.kind) {
        (_, Some(kind)) => {
            ("a working problem that adds numbers".to_owned(), Some(scaffold::coursework(&draft, kind)?))
        }
        (Some(from), _) => {
            let original = Problem::find(Some(from))?;
            let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
            let engine = arguments.sandbox.engine(None, Vec::new());
            let made = engine.work(cancel, |worker| scaffold::copy(&draft, &original, seed, &engine, worker))?;
            (format!("a copy of {} with {}", original.id, count(made, "new case")), None)
        }
        _ if is_minimal => {
            catalog()?.named(&arguments.lang)?;
            let signature =
                (!arguments.signature.is_empty()).then(|| arguments.signature.join("\n").parse::<Signature>());
            let signature = signature.transpose().map_err(|error| error.at("--signature"))?;
            scaffold::minimal(&draft, signature.as_ref(), arguments.style)?;
            let what = if signature.is_some() { "whose one case is blank" } else { "that adds two numbers" };
            (format!("a problem {what}"), None)
        }
        _ => {
            let accepted = scaffold::starter(&draft, &catalog()?, &arguments.lang, arguments.style)?;
            ("a working problem that adds two numbers".to_owned(), Some(accepted))
        }
    };
    cancel.check()?;
    let [folder, cases] = draft.commit()?.map(|path| relative_to_here(&path));
    let submission =
        example.map_or("SUBMISSION".into(), |name| shell_words::quote(&path_argument(&folder.join(name))).into_owned());
    // A problem with unit tests has no other cases.
    let has_cases = std::fs::remove_dir(&cases).is_err();
    let (folder, cases) =
        (folder.display(), if has_cases { format!("  {}/  its cases\n", cases.display()) } else { String::new() });
    let (contents, next) = match is_minimal {
        true => ("its settings", format!("template -p {id} --lang {}", shell_words::quote(&arguments.lang))),
        false => ("its settings, statement and programs", format!("verify -p {id}")),
    };
    let summary = format!(
        "Made {id}, {remark}:\n  {folder}/  {contents}\n{cases}\n\
         Edit them, then:\n  judge {next}\n  judge run -p {id} {submission}\n"
    );
    output::print(printable(&summary).as_bytes()).map(|()| Exit::Success)
}
