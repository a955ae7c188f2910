//! Builds a submission with its problem's unit tests.

use super::options::Options;
use super::submission::BuiltSubmission;
use super::suite::Suite;
use crate::jury::TestSuite;
use crate::lang::{Built, Submission};
use crate::model::{Result, Style};

impl BuiltSubmission {
    /// The visible tests are built with no hidden one in sight, so that nothing a student is shown can quote one.
    pub(super) fn build_tests(
        &mut self,
        work: &Submission,
        tests: &TestSuite,
        suite: &Suite,
        options: &Options<'_>,
    ) -> Result<()> {
        let (visible, encoding) = (tests.visible.as_ref().unwrap_or(&tests.all), options.overrides.encoding.as_deref());
        let mut entry = tests.entry(work, visible, encoding)?;
        entry.require_work(work)?;
        self.describe(&entry, Style::Program, options)?;
        let built = self.builder.build(&entry, Style::Program, None)?;
        if !matches!(built, Built::Ready(_)) {
            tests.confirm_compiles(visible, &self.builder)?;
        } else if tests.visible.is_some() && suite.cases().iter().any(|case| suite.groups()[case.group].hidden) {
            let whole = tests.entry(work, &tests.all, encoding)?;
            self.hidden_tests = Some(match self.builder.build(&whole, Style::Program, None)? {
                Built::Ready(program) => {
                    entry = whole;
                    Ok(program)
                }
                Built::Rejected { log, .. } | Built::NoEntry { log } => {
                    tests.confirm_compiles(&tests.all, &self.builder)?;
                    let advice = "Check that it has everything that the problem asks for.";
                    self.notes.push(format!("The hidden tests do not compile with this code. {advice}"));
                    Err(log)
                }
            });
        }
        match self.unless_forbidden(built, &entry, Style::Program, None, suite)? {
            Built::Ready(program) => self.accept(program),
            Built::Rejected { log, hints } => (self.compile.log, self.notes) = (log, hints),
            Built::NoEntry { log } => self.compile.log = log,
        }
        Ok(())
    }
}
