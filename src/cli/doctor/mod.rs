//! `judge doctor`: every line it prints comes from something that it really ran.

mod attempts;

use anstyle::AnsiColor;
use clap::Args;

use self::attempts::{Attempt, Bait};
use super::common::{ProblemFlag, SandboxFlag, SandboxPolicy};
use super::{Exit, output};
use crate::lang::{Builder, Cache, Catalog};
use crate::model::text::printable;
use crate::model::{Error, ErrorKind, Limits, Result, SandboxLevel};
use crate::sandbox::{Sandbox, interrupt};

const NAMESPACES_FIX: &str = "optional: allow user namespaces. On Ubuntu, \
    `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`; Docker gives a container none by default";
const BASELINE_FIX: &str = "use Linux 5.13 or later, with `landlock` in the kernel's `lsm=` list";

#[derive(Args)]
#[command(after_help = "Examples:
  judge doctor
  judge doctor --lang java

Exits 3 if a protection fails, or a toolchain is broken. One that is only absent fails just with --lang.")]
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
#[derive(Default)]
struct Chart {
    has_failure: bool,
}

impl Chart {
    fn heading(&self, text: &str) -> Result<()> {
        let bold = anstyle::Style::new().bold();
        output::print_styled(&format!("{bold}{text}{bold:#}\n"))
    }

    fn line(&mut self, health: Health, name: &str, detail: &str) -> Result<()> {
        interrupt::check()?;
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

pub fn run(arguments: &Arguments) -> Result<Exit> {
    if let [name, target] = &arguments.attempt[..] {
        return Ok(if Attempt::act(name, target) { Exit::Success } else { Exit::SubmissionFailed });
    }
    interrupt::watch();
    let catalog = Catalog::load(arguments.problem.locate().ok().and_then(|place| place.languages()).as_ref())?;
    let chosen = arguments.lang.iter().map(|id| catalog.named(id)).collect::<Result<Vec<_>>>()?;
    let mut chart = Chart::default();
    let sandbox = check_levels(&mut chart, arguments.sandbox.sandbox)?;

    chart.heading(&format!("\nProtections and limits, at level {}", sandbox.level()))?;
    let bait = Bait::lay().map_err(|error| Error::cannot_judge(format!("cannot set the trials up: {error}")))?;
    for attempt in Attempt::ALL {
        match attempt.is_stopped(&sandbox, &bait)? {
            true => chart.line(Health::Ok, attempt.name, &format!("stopped a program that {}", attempt.deed))?,
            false if sandbox.level() == SandboxLevel::None && attempt.needs_sandbox() => {
                chart.line(Health::Absent, attempt.name, &format!("nothing stops a program that {}", attempt.deed))?;
            }
            false => {
                chart.line(Health::Failed, attempt.name, &format!("did not stop a program that {}", attempt.deed))?
            }
        }
    }

    let cache = Cache::open()?;
    chart.heading(&format!("\nToolchains, with builds kept in {}", printable(&cache.path().to_string_lossy())))?;
    let builder = Builder { sandbox: &sandbox, cache: &cache, catalog: &catalog };
    let absence = if chosen.is_empty() { Health::Absent } else { Health::Failed };
    for language in if chosen.is_empty() { catalog.all() } else { chosen } {
        match language
            .tool_paths()
            .map(|tools| (tools, builder.self_test(language, language.allowance().added_to(Limits::COMPILE))))
        {
            Ok((tools, Ok(()))) => chart.line(Health::Ok, &language.id, &tools.join(", "))?,
            Ok((_, Err(error))) => chart.line(Health::Failed, &language.id, &error.to_string())?,
            Err(error) => chart.line(absence, &language.id, &error.to_string())?,
        }
    }
    Ok(if chart.has_failure { Exit::CannotJudge } else { Exit::Success })
}

/// Returns the sandbox that `judge run` would use.
fn check_levels(chart: &mut Chart, policy: SandboxPolicy) -> Result<Sandbox> {
    chart.heading("Sandbox levels")?;
    let mut strongest = Sandbox::off();
    let levels = [
        (SandboxLevel::Baseline, "Landlock and seccomp", BASELINE_FIX),
        (SandboxLevel::Full, "those, in private namespaces", NAMESPACES_FIX),
    ];
    for (level, made_of, fix) in levels {
        match Sandbox::at(level) {
            Ok(sandbox) => {
                chart.line(Health::Ok, &level.to_string(), made_of)?;
                strongest = sandbox;
            }
            Err(error) if error.kind == ErrorKind::Interrupted => return Err(error),
            Err(error) => {
                let is_required = policy == SandboxPolicy::Require && level == SandboxLevel::Baseline;
                let fix = if strongest.level() == SandboxLevel::None { BASELINE_FIX } else { fix };
                chart.line(
                    if is_required { Health::Failed } else { Health::Absent },
                    &level.to_string(),
                    &error.fix(fix).to_string(),
                )?;
            }
        }
    }
    Ok(if policy == SandboxPolicy::Off { Sandbox::off() } else { strongest })
}
