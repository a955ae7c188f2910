//! Groups of cases, which share points, limits and a way of scoring.

use std::sync::Arc;

use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::coursework::items;
use crate::constraints::Constraints;
use crate::files::yaml::{Fault, Node};
use crate::model::{ByteSize, GeneratorOptions, Limits, Points, TimeSpan};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// Each case earns its share.
    #[default]
    Each,
    /// All or nothing.
    All,
    /// The worst case decides. It differs from `All` when a checker gives partial scores.
    Min,
}

/// A group as its problem declares it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupSettings {
    pub name: String,
    pub points: Points,
    pub time: Option<TimeSpan>,
    pub memory: Option<ByteSize>,
    #[serde(default)]
    pub scoring: Scoring,
    #[serde(default)]
    pub hidden: bool,
    /// Earlier groups that must pass whole.
    #[serde(default)]
    pub requires: Vec<String>,
    /// The generator options with which a copy of the problem makes this group's cases again.
    pub regenerate: Option<GeneratorOptions>,
    #[serde(rename = "constraints")]
    pub _constraints: Option<IgnoredAny>,
    /// The problem's constraints with the group's own, if it has any.
    #[serde(skip)]
    pub narrowed: Option<Arc<Constraints>>,
    #[serde(rename = "match")]
    pub _match: Option<IgnoredAny>,
    /// They pick its unit tests by name.
    #[serde(skip)]
    pub globs: Vec<GlobMatcher>,
}

impl GroupSettings {
    pub(super) fn read_match(&mut self, group: &Node, has_tests: bool) -> Result<(), Fault> {
        for node in items(group.get("match")) {
            if !has_tests {
                return Err(node
                    .fault("`match` picks unit tests, and the problem has none")
                    .fix("add `tests:`, or remove the key"));
            }
            // Brackets are how pytest writes a parameter, so they stand for themselves.
            let text = node.text()?.replace('[', "\\[").replace(']', "\\]");
            let glob = GlobBuilder::new(&text).backslash_escape(true).build();
            let glob =
                glob.map_err(|error| node.fault(format!("this is not a glob: {}", error.kind())).fix("correct it"))?;
            self.globs.push(glob.compile_matcher());
        }
        Ok(())
    }

    /// Whether a glob matches a test's whole name, or some of its parts in a row, such as its class or its method.
    pub fn picks(&self, test: &str) -> bool {
        let named = test.find('[').unwrap_or(test.len());
        let marks = || test[..named].match_indices(['.', ':', '/']).map(|(at, _)| at);
        let ends: Vec<usize> = marks().chain([named, test.len()]).collect();
        let starts = [0].into_iter().chain(marks().map(|at| at + 1));
        let mut runs =
            starts.flat_map(|start| ends.iter().filter(move |end| **end > start).map(move |end| &test[start..*end]));
        runs.any(|run| self.globs.iter().any(|glob| glob.is_match(run)))
    }

    pub fn limits_over(&self, usual: Limits) -> Limits {
        Limits { cpu: self.time.map_or(usual.cpu, |time| time.0), memory: self.memory.unwrap_or(usual.memory), ..usual }
    }
}

/// A group once its cases have been counted.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: String,
    /// What each of its cases is worth.
    pub share: Points,
    pub scoring: Scoring,
    pub hidden: bool,
    pub limits: Limits,
    /// Indices of earlier groups. Unless those pass whole, this one earns nothing.
    pub requires: Vec<usize>,
}
