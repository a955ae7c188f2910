//! Learns from their framework which unit tests a problem has. No submission has a part in that.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::Arc;

use super::program::{log_excerpt, unpack};
use super::test_files::TestFiles;
use crate::check::{ReportedTest, TestStatus, read_tests};
use crate::exec::{Executor, Run, SandboxExecutor};
use crate::lang::{Builder, Built, Entry, Framework, Language, Program, Submission};
use crate::model::text::cut;
use crate::model::{Answer, Error, Input, Limits, Result, Style};
use crate::problem::{Coursework, MOST_CASES, Problem, UnitTests, too_many_cases};
use crate::sandbox::{Channel, Collect, Launch};

pub struct TestSuite {
    /// The variant of a language that runs them.
    pub language: Arc<Language>,
    pub all: TestFiles,
    /// Set if any test is hidden.
    pub visible: Option<TestFiles>,
    /// By the names of their cases.
    pub tests: BTreeMap<String, ReportedTest>,
    settings: UnitTests,
    coursework: Coursework,
}

/// Runs a framework's `program` with these arguments of its own. Gives what it reported too.
pub fn run_framework(
    program: &Program,
    arguments: &[String],
    test: &ReportedTest,
    launch: Launch<'_>,
    executor: &dyn Executor,
) -> Result<(Run, Vec<u8>)> {
    // A name that is new each time keeps a few copied lines from writing a report of their own.
    let (report, name) = (format!("judge-{:016x}.xml", RandomState::new().hash_one(())), test.full_name());
    let pattern = test.name.chars().flat_map(|c| "\\^$.|?*+()[]{}".contains(c).then_some('\\').into_iter().chain([c]));
    let pattern = format!("^{}$", String::from_iter(pattern));
    let values =
        [("report", &*report), ("test", &name), ("suite", &test.suite), ("name", &test.name), ("name_regex", &pattern)];
    // A snapshot serves one command line, so our own harnesses read these from descriptor 3.
    let request = format!("{report}\n{name}\n{}", test.id);
    let (argv, channel) = (&program.arguments(arguments, &values)?, Channel::Private { arguments: request.as_bytes() });
    let run =
        executor.run(&Launch { argv, channel, collect: Collect::Named(vec![report.clone().into()]), ..launch })?;
    let written = run.execution.files.get(Path::new(&report)).map(|bytes| bytes.to_vec()).unwrap_or_default();
    Ok((run, written))
}

impl TestSuite {
    /// Also gives the problem with a case for each test.
    pub fn list(problem: &Problem, settings: &UnitTests, builder: &Builder) -> Result<(Self, Problem)> {
        let language = builder.catalog.framework(&settings.framework).map_err(|error| error.at(&settings.origin))?;
        let framework = language.definition.tests.as_ref().expect("it is a framework");
        let mut suite = Self {
            language: Arc::clone(language),
            all: TestFiles::read(settings, language, framework, &problem.coursework.submit)?,
            visible: None,
            tests: BTreeMap::new(),
            settings: settings.clone(),
            coursework: problem.coursework.clone(),
        };
        let program = suite.build_listing(builder)?;
        // The build's folder is named after every file and tool.
        let key = format!(
            "{:?} {:?}",
            program.access(),
            suite.coursework.submit.iter().map(ToString::to_string).collect::<Vec<_>>()
        );
        let report =
            builder.cache.get_or_compute(&[b"tests", key.as_bytes()], || suite.run_listing(&program, builder))?;
        let is_disabled = |test: &ReportedTest| {
            test.status == TestStatus::Skipped
                || framework.disabled.as_ref().is_some_and(|it| it.is_in(&test.full_name()))
        };
        let (disabled, listed): (Vec<_>, Vec<_>) = read_tests(&report).into_iter().partition(is_disabled);
        if listed.is_empty() || listed.len() > MOST_CASES {
            let none = Error::bad_input(format!("{} finds no test to run in {}", language.name(), settings.location));
            let fix = if disabled.is_empty() {
                "check that they are written for it"
            } else {
                "add `run_disabled: true` under `tests`"
            };
            return Err(if listed.is_empty() { none.fix(fix) } else { too_many_cases() }.at(&settings.origin));
        }

        let mut problem = Problem { cases: None, ..problem.clone() };
        let (mut hidden, mut visible, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        let mut numbered: HashMap<String, usize> = HashMap::new();
        for test in &listed {
            let (mut name, group) = (test.full_name(), problem.group_of_test(&test.full_name()));
            let (is_new, is_hidden) = (seen.insert(name.clone()), problem.hides(&group));
            if is_hidden { &mut hidden } else { &mut visible }.push(test);
            // A test's parameters are its input, and students see a hidden test's name.
            if let Some((function, _)) = name.split_once('[').filter(|_| is_hidden && is_new) {
                let number = numbered.entry(function.into()).and_modify(|number| *number += 1).or_insert(1);
                name = format!("{function}[#{number}]");
            }
            if is_new {
                let input = Input::Text(name.clone().into());
                problem.hold_case(&group, name.clone(), settings.origin.clone(), input, Answer::Unknown);
                suite.tests.insert(name, test.clone());
            }
        }
        if !disabled.is_empty() && !settings.runs_disabled {
            let (origin, count) = (&settings.origin, disabled.len());
            problem.warnings.push(format!(
                "{origin}: tests that are marked disabled are left out ({count}); `run_disabled: true` runs them"
            ));
        }
        let without = || suite.all.without(&hidden, &visible, language, framework);
        suite.visible = (!hidden.is_empty()).then(without).transpose().map_err(|error| error.at(&settings.origin))?;
        Ok((suite, problem))
    }

    pub fn framework(&self) -> &Framework {
        self.language.definition.tests.as_ref().expect("it is a framework")
    }

    /// `work` already has the files that the problem provides.
    pub fn entry(&self, work: &Submission, tests: &TestFiles, encoding: Option<&str>) -> Result<Entry> {
        let folder = tests.folder.as_deref();
        Entry::of_tests(&work.with_tests(&tests.files, folder), &self.language, folder, encoding)
    }

    /// With the solver as the work, or with no work if there is no solver.
    fn with_reference(&self, tests: &TestFiles, builder: &Builder) -> Result<Entry> {
        let unpacked = self.settings.reference.as_ref().map(|source| unpack(source, &builder.cache)).transpose()?;
        let work = match &unpacked {
            Some((solver, entry, _)) => solver.as_solver(&self.coursework.submit, entry.as_deref()),
            None => Submission::of(Path::new(""), true, Vec::new()),
        };
        self.entry(&work.providing(&self.coursework.provide), tests, None)
    }

    fn ready(&self, built: Built) -> Result<Arc<Program>> {
        let log = match built {
            Built::Ready(program) => return Ok(program),
            Built::Rejected { log, .. } | Built::NoEntry { log } => log,
        };
        let cause = format!("the tests do not compile with the problem's own solver:\n{}", cut(&log, 2000));
        Err(Error::cannot_judge(cause).at(&self.settings.origin).fix("correct them, or install what they import"))
    }

    fn build_listing(&self, builder: &Builder) -> Result<Arc<Program>> {
        let entry = self.with_reference(&self.all, builder)?;
        if self.framework().lists_from_source {
            return self.ready(builder.without_compiling(&entry)?);
        }
        if self.settings.reference.is_none() {
            let error = Error::bad_input(format!("{} can list its tests only with a solution", self.language.name()));
            return Err(error.at(&self.settings.origin).fix("name one with `solver:`"));
        }
        self.ready(builder.build(&entry, Style::Program, None)?)
    }

    fn run_listing(&self, program: &Arc<Program>, builder: &Builder) -> Result<Vec<u8>> {
        let submit = &self.coursework.submit;
        // Whatever else the tests import must be installed.
        let names: Option<Vec<_>> =
            submit.iter().map(|pattern| pattern.literal().filter(|it| it.extension().is_some())).collect();
        let stdin: String = names.iter().flatten().map(|name| format!("{}\n", name.display())).collect();
        let launch = Launch { stdin: stdin.as_bytes(), ..Launch::new(&[], Limits::COMPILE, &builder.cancel) };
        let executor = SandboxExecutor::new(program, &builder.isolation, None, true);
        let (run, report) =
            run_framework(program, &self.framework().list, &ReportedTest::default(), launch, &executor)?;
        if run.execution.succeeded() && !report.is_empty() {
            return Ok(report);
        }
        let (name, status) = (self.language.name(), run.execution.status);
        let fix = format!(
            "correct the tests or the solver; if {name} is missing, {}",
            self.language.definition.install.trim()
        );
        let cause = format!("{name} could not list the tests, and {status}:\n{}", log_excerpt(&run));
        Err(Error::cannot_judge(cause.trim_end()).at(&self.settings.origin).fix(fix))
    }

    /// Call it before a compile error is blamed on a submission. It fails if the solver has one too.
    pub fn confirm_compiles(&self, tests: &TestFiles, builder: &Builder) -> Result<()> {
        if self.settings.reference.is_some() {
            self.ready(builder.build(&self.with_reference(tests, builder)?, Style::Program, None)?)?;
        }
        Ok(())
    }

    /// Call it before nothing but crashes is blamed on a submission. It fails if the framework no longer works.
    pub fn confirm_runs(&self, builder: &Builder) -> Result<()> {
        self.run_listing(&self.build_listing(builder)?, builder).map(drop)
    }
}
