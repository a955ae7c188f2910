//! `judge doctor`: every line it prints comes from something that it really ran.

mod attempts;

use std::sync::Arc;

use anstyle::AnsiColor;
use clap::Args;

use self::attempts::{Attempt, Bait};
use super::common::{ProblemFlag, SandboxFlag};
use super::homework::Homework;
use super::output::{self, Exit};
use crate::cache::Cache;
use crate::engine::Preparation;
use crate::exec::SandboxPolicy;
use crate::lang::{Builder, Catalog};
use crate::model::text::{count, printable};
use crate::model::{Cancel, Error, Limits, Result, SandboxLevel};
use crate::problem::Problem;
use crate::sandbox::Isolation;
use crate::sandbox::signals::cancel_on_interrupt;

const NAMESPACES_FIX: &str = "optional: allow user namespaces. On Ubuntu, \
    `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`; Docker gives a container none by default";
const BASELINE_FIX: &str = "use Linux 5.13 or later, with `landlock` in the kernel's `lsm=` list";

#[derive(Args)]
#[command(after_help = "Examples:
  judge doctor
  judge doctor --lang java -p hw1

Exits 3 if a protection fails, a toolchain is broken, or the problems of -p cannot be graded here.
A toolchain that is only absent fails just with --lang.")]
pub struct Arguments {
    /// Try only this language
    #[arg(long, value_name = "ID")]
    lang: Vec<String>,
    #[command(flatten)]
    problem: ProblemFlag,
    #[command(flatten)]
    sandbox: SandboxFlag,
    /// What this binary does when the doctor runs it inside the sandbox
    #[arg(long, hide = true, num_args = 2)]
    attempt: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Health {
    Ok,
    Absent,
    Failed,
}

/// Prints each line as it is found, since compilers take a while.
struct Checklist {
    cancel: Cancel,
    has_failure: bool,
}

impl Checklist {
    fn heading(&self, text: &str) -> Result<()> {
        let bold = anstyle::Style::new().bold();
        output::print_styled(&format!("{bold}{text}{bold:#}\n"))
    }

    fn line(&mut self, health: Health, name: &str, detail: &str) -> Result<()> {
        self.cancel.check()?;
        self.has_failure |= health == Health::Failed;
        let (colour, word) = match health {
            Health::Ok => (AnsiColor::Green, "ok"),
            Health::Absent => (AnsiColor::Yellow, "missing"),
            Health::Failed => (AnsiColor::Red, "FAILED"),
        };
        let (style, detail) = (colour.on_default(), printable(detail).replace('\n', &format!("\n{:22}", "")));
        output::print_styled(&format!("  {style}{word:8}{style:#} {:12} {detail}\n", printable(name)))
    }
}

pub fn run(arguments: &Arguments, cancel: &Cancel) -> Result<Exit> {
    if let [name, target] = &arguments.attempt[..] {
        return Ok(if Attempt::act(name, target) { Exit::Success } else { Exit::SubmissionFailed });
    }
    cancel_on_interrupt(cancel);
    let homework = arguments.problem.problem.as_ref().map(|_| arguments.problem.homework(None)).transpose()?;
    let problems = homework.as_ref().map_or(&[][..], Homework::problems);
    let place = problems.first().map(|problem| problem.place.clone()).or_else(|| arguments.problem.locate().ok());
    let catalog = Arc::new(Catalog::load(place.and_then(|place| place.languages()).as_ref())?);
    let chosen = arguments.lang.iter().map(|id| catalog.named(id)).collect::<Result<Vec<_>>>()?;
    let mut checklist = Checklist { cancel: cancel.clone(), has_failure: false };
    let sandbox = check_levels(&mut checklist, arguments.sandbox.sandbox)?;

    checklist.heading(&format!("\nProtections and limits, at level {}", sandbox.level()))?;
    let bait = Bait::lay().map_err(|error| Error::cannot_judge(format!("cannot set the trials up: {error}")))?;
    for attempt in Attempt::ALL {
        match attempt.is_stopped(&sandbox, &bait, cancel)? {
            true => checklist.line(Health::Ok, attempt.name, &format!("stopped a program that {}", attempt.deed))?,
            false if sandbox.level() == SandboxLevel::None && attempt.needs_sandbox() => {
                checklist.line(
                    Health::Absent,
                    attempt.name,
                    &format!("nothing stops a program that {}", attempt.deed),
                )?;
            }
            false => checklist.line(
                Health::Failed,
                attempt.name,
                &format!("did not stop a program that {}", attempt.deed),
            )?,
        }
    }

    let cache = Cache::open(None)?;
    checklist.heading(&format!("\nToolchains, with builds kept in {}", printable(&cache.path().to_string_lossy())))?;
    let builder = Builder {
        isolation: sandbox,
        cache: cache.into(),
        catalog: Arc::clone(&catalog),
        cancel: cancel.clone(),
        sanitizes: false,
        finds_uses: false,
    };
    let absence = if chosen.is_empty() { Health::Absent } else { Health::Failed };
    for language in if chosen.is_empty() { catalog.all() } else { chosen } {
        match language
            .tool_paths()
            .map(|tools| (tools, builder.self_test(language, language.allowance().added_to(Limits::COMPILE))))
        {
            Ok((tools, Ok(()))) => {
                let starts = match language.definition.probe.as_ref().map(|_| builder.try_snapshots(language)) {
                    None => String::new(),
                    Some(Ok(())) => "\ncases are copies of a snapshot".into(),
                    Some(Err(error)) => format!("\ncases run fresh, which is slower: {}", error.cause.trim_end()),
                };
                checklist.line(Health::Ok, &language.id, &(tools.join(", ") + &starts))?;
            }
            Ok((_, Err(error))) => checklist.line(Health::Failed, &language.id, &error.to_string())?,
            Err(error) => checklist.line(absence, &language.id, &error.to_string())?,
        }
    }
    check_problems(&mut checklist, problems, arguments.sandbox)?;
    Ok(if checklist.has_failure { Exit::CannotJudge } else { Exit::Success })
}

/// Prepares each one's suite, which runs its own programs.
fn check_problems(checklist: &mut Checklist, problems: &[Problem], sandbox: SandboxFlag) -> Result<()> {
    let engine = sandbox.engine(None, Vec::new());
    let preparation = Preparation { cancel: checklist.cancel.clone(), ..Preparation::default() };
    problems.first().map(|_| checklist.heading("\nProblems")).transpose()?;
    for problem in problems {
        match engine.prepare_with(problem, &preparation).and_then(|suite| suite.usable().map(|()| suite)) {
            Ok(suite) => checklist.line(Health::Ok, &problem.id, &count(suite.cases().len(), "case"))?,
            Err(error) => checklist.line(Health::Failed, &problem.id, &error.to_string())?,
        }
    }
    Ok(())
}

/// Returns the sandbox that `judge run` would use.
fn check_levels(checklist: &mut Checklist, policy: SandboxPolicy) -> Result<Isolation> {
    checklist.heading("Sandbox levels")?;
    let mut strongest = Isolation::off();
    let levels = [
        (SandboxLevel::Baseline, "Landlock and seccomp", BASELINE_FIX),
        (SandboxLevel::Full, "those, in private namespaces", NAMESPACES_FIX),
    ];
    for (level, made_of, fix) in levels {
        match Isolation::at(level) {
            Ok(sandbox) => {
                checklist.line(Health::Ok, &level.to_string(), made_of)?;
                strongest = sandbox;
            }
            Err(error) => {
                let is_required = policy == SandboxPolicy::Require && level == SandboxLevel::Baseline;
                let fix = if strongest.level() == SandboxLevel::None { BASELINE_FIX } else { fix };
                checklist.line(
                    if is_required { Health::Failed } else { Health::Absent },
                    &level.to_string(),
                    &error.fix(fix).to_string(),
                )?;
            }
        }
    }
    Ok(if policy == SandboxPolicy::Off { Isolation::off() } else { strongest })
}
