//! What `judge verify` holds a problem to: its known submissions, and the rules for them and for its cases.

use std::path::Path;
use std::time::Duration;

use globset::GlobMatcher;

use crate::files::Location;
use crate::model::Result;

pub const ACCEPTED: &str = "accepted";

/// A submission that comes with the problem.
pub struct KnownSubmission {
    /// The folder under `submissions` that it is filed in, which names its verdict.
    pub filed: String,
    pub name: String,
    pub location: Location,
}

impl KnownSubmission {
    /// Those in a problem's folder, the accepted ones first.
    pub fn all(problem: &Location) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for folder in problem.join("submissions").children()? {
            all.extend(folder.children()?.into_iter().map(|location| Self {
                filed: folder.name(),
                name: format!("{}/{}", folder.name(), location.name()),
                location,
            }));
        }
        all.sort_by_key(|known| known.filed != ACCEPTED);
        Ok(all)
    }
}

/// Which of a known submission's failures must be of the kind that its folder names.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Filing {
    #[default]
    FirstFailure,
    EveryFailure,
    /// The first, except that a slow submission may be wrong first, and one that crashes may be anything first.
    Lenient,
}

/// Allowances that a problem may claim. The default is to claim none.
#[derive(Clone, Debug, Default)]
pub struct VerifyRules {
    pub filing: Filing,
    /// An accepted submission need not earn full marks.
    pub accepts_partial_score: bool,
    /// Two cases may have the same input, as a way to put it in two groups.
    pub inputs_may_repeat: bool,
    /// A stored answer is data for the checker, which need not accept it as an output.
    pub answers_are_opaque: bool,
    /// Known submissions may be in Python 2 with no `#!` line to say so.
    pub may_hold_python_2: bool,
    pub expectations: Vec<Expectation>,
}

/// What must be true of some known submissions, on some cases. Verdicts are in Kattis's terms.
#[derive(Clone, Debug)]
pub struct Expectation {
    pub submissions: GlobMatcher,
    /// With none, it is about every case.
    pub cases: Option<GlobMatcher>,
    pub permitted: Vec<&'static str>,
    /// Some case must get one of these.
    pub required: Vec<&'static str>,
    /// The least and the most.
    pub score: Option<(f64, f64)>,
    /// The checker must say this of some case.
    pub message: Option<String>,
    /// Unless it permits a timeout, its runs must fit in the time limit.
    pub bounds_time: bool,
    pub language: Option<String>,
    pub entry: Option<String>,
    /// It requires something that is not a default.
    pub is_written: bool,
}

/// A glob that matches a folder matches all that is in it.
fn reaches(glob: &GlobMatcher, path: &str) -> bool {
    Path::new(path).ancestors().any(|path| !path.as_os_str().is_empty() && glob.is_match(path))
}

impl Expectation {
    pub fn covers(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|glob| reaches(glob, case))
    }

    /// Whether it says what a folder of this name means.
    pub fn defines(&self, folder: &str) -> bool {
        self.cases.is_none() && self.submissions.glob().glob() == folder
    }
}

impl VerifyRules {
    pub fn of<'a>(&'a self, known: &'a KnownSubmission) -> impl Iterator<Item = &'a Expectation> + Clone {
        self.expectations.iter().filter(|rule| reaches(&rule.submissions, &known.name))
    }

    /// Whether the time limit must leave room for this submission's run on this case.
    pub fn times(&self, known: &KnownSubmission, case: &str) -> bool {
        let bounds = |rule: &Expectation| rule.bounds_time && !rule.permitted.contains(&"TLE") && rule.covers(case);
        self.of(known).any(bounds) || (known.filed == ACCEPTED && !self.of(known).any(|rule| rule.defines(ACCEPTED)))
    }
}

/// How a time limit should stand to the times of known submissions.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The problem gives no limit, so its accepted submissions must be timed first.
    pub is_derived: bool,
    /// The limit is at least this many times the slowest accepted run.
    pub multiplier: f64,
    /// A submission that is too slow needs at least this many times the limit.
    pub margin: f64,
    pub resolution: Duration,
}

impl Default for Timing {
    fn default() -> Self {
        Self { is_derived: false, multiplier: 3.0, margin: 1.5, resolution: Duration::from_secs(1) }
    }
}

impl Timing {
    pub fn limit_for(&self, slowest_accepted: Duration) -> Duration {
        let steps = (slowest_accepted.as_secs_f64() * self.multiplier / self.resolution.as_secs_f64()).ceil();
        self.resolution * (steps as u32).max(1)
    }
}
