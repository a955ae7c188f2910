//! The kinds of task. Each says how a case is put to a submission, and how the answer is read and judged.

mod calls;
mod denial;
mod detail;
mod hints;
mod interactive;
mod invoked;
mod kind;
mod multi_pass;
mod outcome;
mod stdin;
mod unit_test;
mod verdict;

use std::sync::Arc;

pub use kind::Task;
pub use outcome::{Outcome, SecondTry};
pub use unit_test::UnitTest;

use crate::jury::Jury;
use crate::lang::Program;
use crate::model::Style;

/// The kind of task that this problem is, for this submission. If it `catches` errors, some case can expect one.
pub fn for_program<'a>(jury: &'a Jury, program: &Arc<Program>, catches: bool) -> Box<dyn Task + 'a> {
    match (&jury.checker, jury.signature()) {
        (Some(checker), _) if checker.passes > 1 => Box::new(multi_pass::MultiPass { jury, checker }),
        (Some(interactor), _) if jury.problem.checker.is_interactive() => {
            Box::new(interactive::Interactive { interactor })
        }
        (_, Some(signature)) if program.style == Style::Function => {
            Box::new(calls::Calls { jury, signature, program: Arc::clone(program), catches })
        }
        _ => Box::new(stdin::Stdin { jury }),
    }
}
