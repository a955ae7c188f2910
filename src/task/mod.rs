//! The kinds of task. Each says how a case is put to a submission, and how the answer is read and judged.

mod calls;
mod denial;
mod detail;
mod interactive;
mod kind;
mod outcome;
mod stdin;
mod verdict;

pub use kind::Task;
pub use outcome::{Outcome, SecondTry};

use crate::jury::Jury;
use crate::model::Style;

/// The kind of task that this problem is, for a submission in this style.
pub fn for_style(jury: &Jury, style: Style) -> Box<dyn Task + '_> {
    match (&jury.checker, jury.signature()) {
        (Some(interactor), _) if jury.problem.checker.is_interactive() => {
            Box::new(interactive::Interactive { interactor })
        }
        (_, Some(signature)) if style == Style::Function => Box::new(calls::Calls { jury, signature }),
        _ => Box::new(stdin::Stdin { jury }),
    }
}
