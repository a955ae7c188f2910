//! A problem, the same whatever format it was loaded from.

use std::path::Path;
use std::sync::Arc;

use super::case::{AnswerSource, InputSource, ListedCase};
use super::checker::{Checker, CheckerSettings};
use super::constants::Constants;
use super::coursework::Coursework;
use super::grading::Grading;
use super::group::GroupSettings;
use super::place::Place;
use super::program::{InputValidator, Role};
use super::verification::{Timing, VerifyRules};
use crate::builtin::Builtin;
use crate::check::{Comparer, KattisFlags, TextRule};
use crate::constraints::Constraints;
use crate::files::Location;
use crate::model::report::ProblemSummary;
use crate::model::{Answer, Error, ErrorKind, GeneratorOptions, Input, Limits, Result, Signature, Style, Verdict};

/// A problem's settings and the source of its own programs. It is plain data: an [`crate::Engine`] runs things.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The name of its folder.
    pub id: String,
    /// Its name in reports.
    pub title: String,
    /// The source text of its statement.
    pub statement: Option<String>,
    /// The file that a package keeps its statement in.
    pub(crate) statement_file: Option<Location>,
    /// Files that are shown in place of a sample's own, each with the sample's name and the part that it replaces.
    pub(crate) stand_ins: Vec<(String, &'static str, Location)>,
    pub(crate) place: Place,
    pub(crate) file: Location,
    pub(crate) signature: Option<Signature>,
    /// Whether submissions and the solver get what LeetCode supplies.
    pub(crate) prelude: bool,
    /// `None` leaves it to detection.
    pub(crate) style: Option<Style>,
    pub(crate) limits: Limits,
    /// Whether a slow language gets its allowance on top of the time limit.
    pub(crate) has_time_allowance: bool,
    pub(crate) timing: Timing,
    pub(crate) max_consecutive_timeouts: Option<u32>,
    /// If the first case of each of this many leading groups is a runaway, no other case is run.
    pub(crate) give_up_after: Option<u32>,
    pub(crate) groups: Vec<GroupSettings>,
    /// Without this, the score is the sum of the groups.
    pub(crate) grading: Option<Grading>,
    /// They are already in its programs and its statement. Its own submissions get them when they are built.
    pub(crate) constants: Constants,
    /// Each with the name of its group. Without these, the cases are in the files of `place.cases`.
    pub(crate) cases: Option<Vec<(String, ListedCase)>>,
    pub(crate) coursework: Coursework,
    pub(crate) checker: Checker,
    /// What the checker is told about a case that has no settings of its own.
    pub(crate) checking: CheckerSettings,
    pub(crate) solver: Option<Role>,
    pub(crate) generator: Option<Role>,
    pub(crate) explainer: Option<Role>,
    pub(crate) validators: Vec<InputValidator>,
    /// They validate beside the validators, and generate if there is no generator.
    pub(crate) constraints: Option<Arc<Constraints>>,
    /// Otherwise only `judge verify` runs the validators.
    pub(crate) validates_before_grading: bool,
    /// It was read from a Kattis package.
    pub(crate) is_package: bool,
    pub(crate) verify_rules: VerifyRules,
    /// What its files hold that goes unused.
    pub(crate) warnings: Vec<String>,
    /// How its statement was understood. Every report has these.
    pub(crate) notes: Vec<String>,
    /// Said beside each wrong answer, where the checker cannot recognise every right one.
    pub(crate) mismatch_doubt: Option<String>,
    /// Whether stderr counts towards the output limit.
    pub(crate) counts_stderr: bool,
}

impl Problem {
    /// `builtin`, or the problem's folder.
    pub(crate) fn source(&self) -> String {
        self.place.folder.on_disk().map_or("builtin".into(), |_| self.place.folder.to_string())
    }

    pub(crate) fn summary(&self, suite_digest: &str) -> ProblemSummary {
        let (id, title) = (self.id.clone(), self.title.clone());
        ProblemSummary { id, title, source: self.source(), suite_digest: suite_digest.to_owned() }
    }

    /// The built-in problem whose inputs these are, which can draw and shrink them.
    pub(crate) fn builtin(&self) -> Option<&'static dyn Builtin> {
        self.validators.iter().map(|validator| &validator.role).chain(&self.solver).find_map(Role::builtin)
    }

    /// How its answers are compared, if they are plain text that can be read piece by piece.
    pub(crate) fn text_rule(&self, settings: &CheckerSettings) -> Option<TextRule> {
        match &self.checker {
            _ if self.signature.is_some() => None,
            Checker::Builtin(Comparer::Unordered | Comparer::UnorderedDeep) | Checker::External(_) => None,
            Checker::Builtin(comparer) => Some(comparer.text_rule(comparer.tolerance())),
            Checker::KattisDefault => KattisFlags::parse(&settings.arguments).ok().map(KattisFlags::rule),
        }
    }

    /// Which differences a diff shows. A typed answer is shown as a program would print it.
    pub(crate) fn rule_for_diffs(&self, settings: &CheckerSettings) -> TextRule {
        match &self.checker {
            Checker::Builtin(comparer) => comparer.text_rule(comparer.tolerance()),
            _ => self.text_rule(settings).unwrap_or_else(|| Comparer::Tokens.text_rule(None)),
        }
    }

    /// Adds to a wrong answer's message that it may be right after all.
    pub(crate) fn qualify(&self, verdict: Verdict, message: &mut String) {
        if let Some(doubt) = self.mismatch_doubt.as_ref().filter(|_| verdict == Verdict::WrongAnswer) {
            *message = if message.is_empty() { doubt.clone() } else { format!("{message}; {doubt}") };
        }
    }

    /// Adds a case that is held in memory. `origin` is where it was written, as in `statement.md:12`.
    pub(crate) fn hold_case(&mut self, group: &str, name: String, origin: String, input: Input, expected: Answer) {
        let (input, expected) = (InputSource::Held(input), AnswerSource::Held(expected));
        let case =
            ListedCase { name, group: 0, origin, input, expected, checking: self.checking.clone(), invocation: None };
        self.cases.get_or_insert_default().push((group.to_owned(), case));
    }

    /// The first group that picks this unit test, or else the first with no `match`.
    pub(crate) fn group_of_test(&self, name: &str) -> String {
        let picking = self.groups.iter().find(|group| group.picks(name));
        let group = picking.or(self.groups.iter().find(|group| group.globs.is_empty()));
        group.map_or(if self.groups.is_empty() { "tests" } else { "(unmatched)" }, |group| &group.name).to_owned()
    }

    /// A misspelt name must not put a hidden group's cases on show.
    pub(crate) fn hides(&self, group: &str) -> bool {
        self.groups.iter().find(|declared| declared.name == group).map_or(self.has_hidden_group(), |it| it.hidden)
    }

    /// Fails for a problem whose cases are unit tests, since `what` needs cases with inputs.
    pub(crate) fn require_inputs(&self, what: &str) -> Result<()> {
        self.coursework.tests.as_ref().map_or(Ok(()), |tests| {
            Err(Error::bad_input(format!("its cases are unit tests, which have no input for {what}"))
                .at(&tests.origin)
                .fix("grade with `judge run`, and choose tests with --case or --group"))
        })
    }

    /// Whether its solver or one of its known submissions has this real path.
    pub(crate) fn has_solution_at(&self, path: &Path) -> bool {
        let solver = if let Some(Role::Program(solver)) = &self.solver { Some(solver) } else { None };
        let mut solvers = solver.into_iter().chain(self.coursework.tests.iter().flat_map(|tests| &tests.reference));
        let is_at = |location: &Location, path: &Path| location.path().canonicalize().is_ok_and(|real| real == path);
        solvers.any(|solver| is_at(&solver.location, path))
            || path.ancestors().nth(2).is_some_and(|folder| is_at(&self.place.folder.join("submissions"), folder))
    }

    pub(crate) fn has_hidden_group(&self) -> bool {
        self.groups.iter().any(|group| group.hidden)
    }

    pub(crate) fn declares_group(&self, name: &str) -> bool {
        self.groups.is_empty() || self.groups.iter().any(|group| group.name == name)
    }

    /// The group that any valid input can join: of those with points, the widest constraints and limits, and then the
    /// most points.
    pub(crate) fn widest_group(&self) -> Option<&str> {
        let breadth = |group: &&GroupSettings| {
            let limits = group.limits_over(self.limits);
            (!group.points.is_zero(), group.narrowed.is_none(), limits.cpu, limits.memory, group.points.clone())
        };
        self.groups.iter().max_by_key(breadth).map(|group| group.name.as_str())
    }

    pub(crate) fn can_generate(&self) -> bool {
        self.generator.is_some() || self.constraints.is_some()
    }

    pub(crate) fn can_validate(&self) -> bool {
        !self.validators.is_empty() || self.constraints.is_some()
    }

    /// The problem's constraints with this group's own, if it has any.
    pub(crate) fn narrowed(&self, group: &str) -> Option<&Constraints> {
        self.groups.iter().find(|declared| declared.name == group)?.narrowed.as_deref()
    }

    /// The constraints that make inputs with these options, unless a generator does.
    pub(crate) fn generating(&self, options: &GeneratorOptions) -> Option<&Constraints> {
        let narrowed = options.get("group").and_then(|group| self.narrowed(group));
        narrowed.or(self.constraints.as_deref()).filter(|_| self.generator.is_none())
    }

    /// The options with which new inputs keep this group's constraints.
    pub(crate) fn options_in(&self, group: Option<&str>, mut options: GeneratorOptions) -> GeneratorOptions {
        let narrowed = group.filter(|group| self.generator.is_none() && self.narrowed(group).is_some());
        options.extend(narrowed.map(|group| ("group".into(), group.into())));
        options
    }

    /// What a valid input must keep besides the constraints that are checked.
    pub(crate) fn unchecked_constraints(&self) -> Vec<String> {
        self.constraints.iter().flat_map(|constraints| constraints.unchecked.clone()).collect()
    }

    /// What had to be assumed to make inputs from the constraints.
    pub(crate) fn assumptions(&self) -> Vec<String> {
        let Some(constraints) = self.generating(&GeneratorOptions::new()) else { return Vec::new() };
        let gaps = Some(constraints.gaps().join(", ")).filter(|gaps| !gaps.is_empty());
        let gaps = gaps.map(|gaps| {
            format!("No constraint bounds {gaps}, so small positive numbers and lowercase letters were used.")
        });
        constraints.doubt.iter().cloned().chain(gaps).collect()
    }

    /// Those that make cases like this group's, if the problem says.
    pub(crate) fn generator_options(&self, group: &str) -> Option<&GeneratorOptions> {
        self.groups.iter().find(|declared| declared.name == group)?.regenerate.as_ref()
    }

    pub(crate) fn check_style(&self, style: Option<Style>) -> Result<()> {
        if style == Some(Style::Function) && self.signature.is_none() {
            return Err(Error::bad_input("this problem has no signature, so there is no function to call")
                .fix("use --style program"));
        }
        Ok(())
    }

    /// For an error about something that the user brought, and that may be meant for another problem.
    pub(crate) fn say_if_assumed(&self, error: Error) -> Error {
        if !self.place.is_assumed || error.kind == ErrorKind::Interrupted {
            return error;
        }
        let note = format!("the problem {} ({}) was assumed; -p names another", self.id, self.title);
        Error { fix: Some(error.fix.iter().map(|fix| format!("{fix}\n  note: ")).chain([note]).collect()), ..error }
    }

    pub(crate) fn lacks(&self, role: &str) -> Error {
        if let Err(error) = self.require_inputs(&format!("a {role}")) {
            return error;
        }
        let fix = match self.place.is_loose {
            true => format!("keep it as a problem with `judge import`, and name one with `{role}:`"),
            false if role == "generator" => "write `constraints:`, or name one with `generator:`".into(),
            false => format!("name one with `{role}:`"),
        };
        Error::bad_input(format!("the problem has no {role}")).at(&self.file).fix(fix)
    }
}
