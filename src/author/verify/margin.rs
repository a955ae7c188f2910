//! Sets the times of accepted and too-slow submissions against each time limit.

use std::time::Duration;

use crate::grade::Suite;
use crate::model::report::Report;
use crate::model::verification::{TimeMargin, TimedRun, Verification};
use crate::model::{TimeSpan, Verdict};

#[derive(Default)]
pub struct Times {
    /// Each submission's slowest run in each group, by the group's name.
    pub accepted: Vec<(String, TimedRun)>,
    pub too_slow: Vec<(String, TimedRun)>,
}

pub fn slowest_by_group(submission: &str, report: &Report) -> Vec<(String, TimedRun)> {
    let slowest = report.groups.iter().filter_map(|group| {
        let run = report.cases.iter().filter(|case| case.group == group.name && case.verdict != Verdict::Skipped);
        let timed = run.filter_map(|case| {
            let (stopped, cpu_ms) = (case.verdict == Verdict::TimeLimit, case.detail.as_ref()?.cpu_ms);
            // One that sleeps uses no CPU time, and is too slow all the same.
            let cpu_ms = if stopped { cpu_ms.max(group.time_limit_ms) } else { cpu_ms };
            Some(TimedRun { submission: submission.to_owned(), case: case.name.clone(), cpu_ms, stopped })
        });
        Some((group.name.clone(), timed.max_by_key(|run| run.cpu_ms)?))
    });
    slowest.collect()
}

impl Times {
    pub fn summarise(&self, suite: &Suite, found: &mut Verification) {
        let timing = &suite.problem().timing;
        let mut limits: Vec<_> = suite.cases().iter().map(|case| suite.groups()[case.group].limits.cpu).collect();
        limits.sort();
        limits.dedup();
        // A test's time includes the start of its framework, which the allowance pays for.
        let start = suite.jury().tests().ok().flatten().map(|tests| tests.language.allowance().time.0);
        let own_time = |run: &TimedRun| Duration::from_millis(run.cpu_ms).saturating_sub(start.unwrap_or_default());
        for limit in limits {
            let groups =
                suite.groups().iter().filter(|group| group.limits.cpu == limit && found.groups.contains(&group.name));
            let groups: Vec<_> = groups.map(|group| group.name.clone()).collect();
            let here = |runs: &[(String, TimedRun)]| -> Vec<TimedRun> {
                runs.iter().filter(|(group, _)| groups.contains(group)).map(|(_, run)| run.clone()).collect()
            };
            let slowest_accepted = here(&self.accepted).into_iter().max_by_key(|run| run.cpu_ms);
            let fastest_too_slow = here(&self.too_slow).into_iter().min_by_key(|run| run.cpu_ms);
            let suggested = slowest_accepted.as_ref().map(|run| timing.limit_for(own_time(run)));
            if let Some((run, suggested)) = slowest_accepted.as_ref().zip(suggested)
                && own_time(run).mul_f64(timing.multiplier) > limit
            {
                let (limit, suggested) = (TimeSpan(limit), TimeSpan(suggested));
                found
                    .warnings
                    .push(format!("the limit of {limit} is tight for {}; {suggested} would be safe", run.submission));
            }
            if let Some(run) = fastest_too_slow.as_ref().filter(|run| !run.stopped) {
                let (limit, margin) = (TimeSpan(limit), timing.margin);
                let path = &run.submission;
                found.warnings.push(format!(
                    "{path} needs less than {margin} times the limit of {limit}, so a faster machine may pass it"
                ));
            }
            let (limit_ms, suggested_limit_ms) =
                (limit.as_millis() as u64, suggested.map(|time| time.as_millis() as u64));
            found.time.push(TimeMargin { groups, limit_ms, slowest_accepted, fastest_too_slow, suggested_limit_ms });
        }
    }
}
