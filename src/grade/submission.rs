//! Builds a submission in the style that it was written in, and notes what may explain a failure.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use super::admission;
use super::case_judge::CaseJudge;
use super::options::{Event, Options};
use super::suite::Suite;
use crate::exec::Worker;
use crate::lang::{
    Allowance, Builder, Built, DetectionOverrides, Entry, Examples, Fit, Program, StyledEntry, Submission,
};
use crate::model::report::{CompileSummary, SubmissionSummary};
use crate::model::text::joined;
use crate::model::{ByteSize, Error, ErrorKind, Limits, Result, Signature, Style, TimeSpan, Verdict};
use crate::problem::Coursework;
use crate::statement;

/// CPU time for an example, where the source gives no reason to think that it is a program.
const BRIEF_TRIAL: Duration = Duration::from_millis(500);

/// Checks make a program several times slower, and keep a record of its memory beside it.
const FOR_SANITIZERS: Allowance = Allowance { time: TimeSpan(Duration::from_secs(5)), memory: ByteSize::mib(512) };

/// What is to be graded.
#[derive(Clone)]
pub enum Subject {
    Source(Submission),
    /// A command line, as given to `--cmd`.
    Command(String),
}

pub struct BuiltSubmission {
    /// Filled in as far as building got, even if it failed.
    pub summary: SubmissionSummary,
    pub allowance: Allowance,
    pub compile: CompileSummary,
    /// `None` after a compile error.
    pub program: Option<Arc<Program>>,
    /// A second build, with the problem's hidden unit tests, or the compiler's log of it.
    pub hidden_tests: Option<Result<Arc<Program>, String>>,
    /// Why it does not compile, or else likely causes to be told if it fails.
    pub notes: Vec<String>,
    /// A likely cause to be told only if it fails every case.
    pub note_if_all_fail: Option<String>,
    /// For a program that was found in place of a function: whether its source seems to read stdin.
    pub seems_to_read: Option<bool>,
    /// It is the problem's solver, or one of its known submissions.
    pub is_problems_own: bool,
    /// Its programs cannot read the folder around the submission, where a classmate's work may be.
    pub builder: Builder,
}

impl BuiltSubmission {
    /// Nothing is built yet.
    pub fn new(subject: &Subject, suite: &Suite, worker: &Worker<'_>) -> Result<Self> {
        let (path, real) = match subject {
            Subject::Source(submission) => {
                (submission.path.to_string_lossy().into_owned(), submission.path.canonicalize().ok())
            }
            Subject::Command(line) => (line.clone(), None),
        };
        let mut builder = suite.jury().builder(worker.cancel)?;
        let is_problems_own = real.as_ref().is_some_and(|real| suite.problem().has_solution_at(real));
        builder.isolation = builder.isolation.hiding(real.and_then(|real| Some(real.parent()?.to_owned())));
        let (language, style) = ("command".into(), Style::Program);
        let summary = SubmissionSummary { path, language, style, entry: None, sources: Vec::new() };
        let (allowance, compile, program, hidden_tests, notes, note_if_all_fail, seems_to_read) = Default::default();
        Ok(Self {
            summary,
            allowance,
            compile,
            program,
            hidden_tests,
            notes,
            note_if_all_fail,
            seems_to_read,
            is_problems_own,
            builder,
        })
    }

    pub fn build(
        &mut self,
        subject: &Subject,
        suite: &Suite,
        options: &Options<'_>,
        worker: &Worker<'_>,
    ) -> Result<()> {
        self.builder.sanitizes = options.sanitize;
        let (problem, coursework) = (suite.problem(), &suite.problem().coursework);
        let Coursework { submit, provide, entry, forbid, tests, languages, .. } = coursework;
        let submission = match subject {
            Subject::Source(submission) => submission,
            Subject::Command(_) if options.sanitize => return Err(no_sanitizers("a command")),
            Subject::Command(_) if tests.is_some() || !forbid.is_empty() => {
                let error = Error::bad_input("a problem with `tests` or `forbid` needs the source").at("--cmd");
                return Err(error.fix("name the file or the folder instead"));
            }
            Subject::Command(_) if !languages.is_empty() => {
                let error = Error::bad_input("a problem with rules for each language needs the source").at("--cmd");
                return Err(error.fix("name the file or the folder instead"));
            }
            Subject::Command(line) => {
                let mut program = Program::from_command_line(line, &self.builder.catalog)?;
                program.files = provide.clone();
                (self.program, self.compile.ok) = (Some(program.into()), true);
                return Ok(());
            }
        };
        // A problem's own solutions can share a folder only under names of their own.
        let mut handed_in = submission.clone();
        handed_in.is_unnamed |= self.is_problems_own;
        let work = handed_in.select(submit, options.overrides.entry.as_deref())?;
        let has_rules = !languages.is_empty() || coursework.most_code.is_some();
        let language =
            has_rules.then(|| admission::language_of(&work, &self.builder.catalog, &options.overrides)).flatten();
        if let Some(objection) = admission::objection(&work, language.as_deref(), coursework)? {
            self.summary.language = language.map_or(self.summary.language.clone(), |language| language.id.clone());
            self.compile.log = objection;
            return Ok(());
        }
        let mut submission =
            work.providing(admission::provided(language.as_deref(), coursework)).starting_in(entry.as_ref())?;
        if self.is_problems_own && !problem.constants.is_empty() {
            submission = submission.edited(|bytes| problem.constants.fill(bytes))?;
        }
        let submission = &submission;
        let built = match suite.jury().tests()? {
            Some(tests) => self.build_tests(submission, tests, suite, options),
            None => self.build_source(submission, suite, options, worker),
        };
        self.notes.splice(0..0, submission.lacking(submit).iter().map(|name| format!("{name} was not handed in.")));
        let sources =
            |it: &Submission| it.files().iter().filter(|file| self.builder.catalog.for_file(file).is_some()).count();
        if self.program.is_none() && sources(&work) < sources(&handed_in) {
            self.notes
                .push(format!("Only {} is graded, so the code cannot use your other files.", joined(submit, " and ")));
        }
        built
    }

    pub(super) fn describe(&mut self, entry: &Entry, style: Style, options: &Options<'_>) -> Result<()> {
        let language = entry.language();
        if options.sanitize && !language.can_sanitize() {
            return Err(no_sanitizers(language.name()));
        }
        (options.on_event)(Event::Building(language.name()));
        self.summarise(entry, style, options);
        Ok(())
    }

    fn summarise(&mut self, entry: &Entry, style: Style, options: &Options<'_>) {
        (self.summary.language, self.summary.style) = (self.builder.catalog.base(entry.language()).id.clone(), style);
        self.summary.entry = entry.file_in_folder().map(|file| file.to_string_lossy().into_owned());
        (self.summary.sources, self.allowance) = (entry.texts(), entry.language().allowance());
        if options.sanitize {
            self.allowance.time.0 += FOR_SANITIZERS.time.0;
            self.allowance.memory.0 += FOR_SANITIZERS.memory.0;
        }
    }

    pub(super) fn accept(&mut self, program: Arc<Program>) {
        self.compile = CompileSummary { ok: true, log: program.compile_log.clone() };
        self.program = Some(program);
    }

    /// Using what the problem forbids is a compile error.
    pub(super) fn unless_forbidden(
        &self,
        built: Built,
        entry: &Entry,
        style: Style,
        signature: Option<&Signature>,
        suite: &Suite,
    ) -> Result<Built> {
        let Built::Ready(_) = built else { return Ok(built) };
        let log = self.builder.forbidden(entry, style, signature, &suite.problem().coursework.forbid)?;
        Ok(if log.is_empty() { built } else { Built::Rejected { log, hints: Vec::new() } })
    }

    fn build_source(
        &mut self,
        submission: &Submission,
        suite: &Suite,
        options: &Options<'_>,
        worker: &Worker<'_>,
    ) -> Result<()> {
        let (problem, signature, builder) = (suite.problem(), suite.jury().signature(), &self.builder.clone());
        let overrides = DetectionOverrides {
            style: options.overrides.style.or(problem.style),
            prelude: options.overrides.prelude || problem.prelude,
            ..options.overrides.clone()
        };
        problem.check_style(overrides.style)?;
        let renamed = statement::renamed(signature, submission, &builder.catalog, &overrides);
        let signature = renamed.as_ref().or(signature);
        let timed_out = Cell::new(false);
        let examples = Examples {
            count: suite.examples().len(),
            answers_vary: suite.examples().windows(2).any(|pair| pair[0].expected != pair[1].expected),
            passed: &|program, counts_all| examples_passed(program, counts_all, &timed_out, suite, builder, worker),
        };
        let mut styled = StyledEntry::find(submission, &builder.catalog, signature, &overrides, &examples)?;
        self.describe(&styled.entry, styled.style, options)?;
        let built = styled.build(builder, signature, &examples);

        let StyledEntry { entry, style, .. } = &styled;
        self.summarise(entry, *style, options);
        let built = built.and_then(|built| self.unless_forbidden(built, entry, *style, signature, suite));
        let in_submission = |error: Error| match error.kind {
            ErrorKind::BadInput if error.place.is_none() => error.at(submission.path.display()),
            _ => error,
        };
        match built.map_err(in_submission)? {
            Built::Ready(program) => {
                self.accept(program);
                self.note_likely_causes(&styled, signature);
            }
            Built::Rejected { log, hints } => (self.compile.log, self.notes) = (log, hints),
            // The compiler's words would be about our harness.
            Built::NoEntry { .. } => self.notes.push(what_was_looked_for(&styled, signature)),
        }
        self.notes.extend(entry.sources.iter().filter_map(|source| source.encoding_doubt()));
        Ok(())
    }

    fn note_likely_causes(&mut self, styled: &StyledEntry, signature: Option<&Signature>) {
        let (entry, findings) = (&styled.entry, styled.entry.findings());
        if styled.style == Style::Function && findings.calls_at_top_level {
            let text = "Top-level code ran before the function was called, and it calls the function too. \
                If the function keeps state in globals, that call leaves some behind: reset them, or remove the call.";
            self.notes.push(text.into());
        }
        match styled.style {
            Style::Function if findings.functions.iter().any(|found| found.fit != Fit::Fits) => {
                self.note_if_all_fail = Some(what_was_looked_for(styled, signature));
            }
            // A program that reads nothing prints one answer, which may suit a case or two.
            Style::Program if signature.is_some() && entry.language().has_functions() => {
                self.seems_to_read = (!styled.is_forced).then_some(entry.reads_stdin());
                if !entry.reads_stdin() {
                    self.notes.push(what_was_looked_for(styled, signature));
                }
            }
            _ => {}
        }
    }

    /// Call it before blaming a crash on the submission. It fails if the runtime cannot run even a trivial program.
    pub fn check_runtime(&self, limits: Limits) -> Result<()> {
        let language = self.program.as_ref().and_then(|program| program.runtime(&self.builder.catalog));
        language.map_or(Ok(()), |it| self.builder.self_test(it, Limits { cpu: Limits::COMPILE.cpu, ..limits }))
    }

    /// The language's advice about a crash.
    pub fn hints(&self, log: &str) -> Vec<String> {
        let language = self.program.as_ref().and_then(|program| program.runtime(&self.builder.catalog));
        language.map(|language| language.hints(log)).unwrap_or_default()
    }
}

fn no_sanitizers(what: &str) -> Error {
    Error::bad_input(format!("{what} has no sanitizers to turn on"))
        .at("--sanitize")
        .fix("leave it out: it is for C and C++, and for a language file that has `flags.sanitize` and `{sanitize}`")
}

/// Stops at the first failure unless it `counts_all`, and at the first timeout in any case.
fn examples_passed(
    program: &Arc<Program>,
    counts_all: bool,
    timed_out: &Cell<bool>,
    suite: &Suite,
    builder: &Builder,
    worker: &Worker<'_>,
) -> Result<usize> {
    let (judge, mut passed) = (CaseJudge::new(suite, program, &builder.isolation, false), 0);
    // A function that is cut short is still graded in full, unless it passes every example as a program.
    let is_brief = !counts_all && (program.style == Style::Function || timed_out.get());
    for case in suite.examples() {
        let limits = suite.limits(case.group, program.allowance());
        let cpu = if is_brief { limits.cpu.min(BRIEF_TRIAL) } else { limits.cpu };
        let verdict = judge.judge(case, Limits { cpu, ..limits }, worker)?.verdict;
        timed_out.set(verdict == Verdict::TimeLimit);
        match verdict {
            Verdict::Accepted => passed += 1,
            verdict if verdict == Verdict::TimeLimit || !counts_all => break,
            _ => {}
        }
    }
    Ok(passed)
}

fn what_was_looked_for(styled: &StyledEntry, signature: Option<&Signature>) -> String {
    let (entry, forced) = (&styled.entry, styled.is_forced.then_some(styled.style));
    let function = signature.map_or(String::new(), |signature| {
        let texts = joined(signature.functions.iter().map(|function| format!("`{function}`")), ", ");
        match signature.class() {
            Some(_) => format!("a class that fits {texts}"),
            None if signature.is_script => format!("functions that fit {texts}"),
            None => format!("a function that fits {texts}"),
        }
    });
    let wanted = match forced {
        Some(Style::Function) => function,
        Some(Style::Program) => "a program that reads stdin".to_owned(),
        None => format!("{function}, or a program that reads stdin"),
    };
    let (findings, is_script) = (entry.findings(), signature.is_some_and(|signature| signature.is_script));
    let absent =
        findings.functions.iter().filter(|found| found.fit != Fit::Fits).map(|found| format!("`{}`", found.name));
    let found = match findings.function.declaration.split_once('(').filter(|_| forced != Some(Style::Program)) {
        _ if is_script && findings.function.fit == Fit::Fits => match joined(absent, ", ") {
            absent if absent.is_empty() => ", but the declarations have other types".to_owned(),
            absent => format!(", but found no {absent} that fits"),
        },
        Some((_, rest)) => format!(", but found only `{}({rest}`", findings.function.name),
        None => ", and found none".to_owned(),
    };
    // A language may have no way to write this signature, and a program's grade must not depend on that.
    let starter = entry.language().starter(forced.unwrap_or(Style::Function), signature).unwrap_or_default();
    let starter = starter.map(|text| format!(" Start from this:\n\n{}", text.trim_end())).unwrap_or_default();
    format!("Looked for {wanted}{found}.{starter}")
}
