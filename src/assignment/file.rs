//! Reads an assignment's file.

use std::path::Path;

use jiff::tz::TimeZone;

use super::definition::Assignment;
use super::lateness::{Due, LatePolicy};
use crate::files::Location;
use crate::files::time::TypedTime;
use crate::files::yaml::{self, Fault, Node};
use crate::model::text::quote;
use crate::model::{IoContext, Points, Result};
use crate::problem::{self, Problem};

const USUAL_POINTS: u64 = 100;
const MOST_PROBLEMS: usize = 200;

impl Assignment {
    /// The assignment that `-p` names, if it names one. Any other file in a problem's folder stands for that problem.
    pub fn find(wanted: &str) -> Result<Option<Self>> {
        let path = Path::new(wanted);
        let file = Location::Disk(path.to_owned());
        if !file.is_yaml() || path.is_dir() || file.stem().eq_ignore_ascii_case("problem") {
            return Ok(None);
        }
        let folder = Location::Disk(path.canonicalize().reading(path)?).sibling("");
        let root = yaml::read_document(&file);
        if folder.yaml_named("problem")?.is_some() && !root.as_ref().is_ok_and(|root| root.get("problems").is_some()) {
            return Ok(None);
        }
        Self::parse(&root?, path, folder.path()).map(Some).map_err(|fault| fault.in_file(&file))
    }

    fn parse(root: &Node, file: &Path, folder: &Path) -> Result<Self, Fault> {
        problem::check_format(root)?;
        root.allow_keys(&["format", "title", "points", "due", "late", "missing", "problems"])?;
        let points = root.get("points").map_or(Ok(Points::whole(USUAL_POINTS)), |node| {
            let points = Some(node.parse::<Points>()?).filter(|points| !points.is_zero());
            points.ok_or_else(|| node.fault("the assignment is worth no points").fix("give a number above 0"))
        })?;
        let missing = root.get("missing").map(|node| {
            let given = Some(node.parse::<Points>()?).filter(|given| *given <= points);
            let fix = "give the points for handing in nothing, such as 0";
            given.ok_or_else(|| node.fault("`missing` is more than full marks").fix(fix))
        });
        let due = root.get("due").map(due).transpose()?;
        if let (Some((key, _)), None) = (root.entry("late"), &due) {
            let fix = "add one, like `due: 2026-03-01 23:59 America/New_York`";
            return Err(key.fault("there is a `late` policy, but no `due`").fix(fix));
        }
        let (problems, weights) = problems(root, folder)?;
        let stem = || file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self {
            file: file.to_owned(),
            title: root.get("title").map(Node::parse).transpose()?.unwrap_or_else(stem),
            late: root.get("late").map(late).transpose()?,
            missing: missing.transpose()?,
            points,
            due,
            problems,
            weights,
        })
    }
}

/// The machine's zone is never assumed, since staff and a service would then count different days.
fn due(node: &Node) -> Result<Due, Fault> {
    let text = node.text()?;
    let time: TypedTime = text.parse().map_err(|fix: String| node.fault("`due` is not a time").fix(fix))?;
    if time.zone.is_none() {
        let fix = format!("add the course's, like `due: {} America/New_York`", text.trim());
        return Err(node.fault("`due` has no time zone").fix(fix));
    }
    Ok(Due(time.in_zone(&TimeZone::UTC)))
}

fn late(node: &Node) -> Result<LatePolicy, Fault> {
    const EXAMPLE: &str = "write it like `late: {per_day: 10%, max_days: 3}`";
    node.entries().map_err(|fault| fault.fix(EXAMPLE))?;
    node.allow_keys(&["per_day", "max_days"])?;
    let cost = node.get("per_day").ok_or_else(|| node.fault("`late` has no `per_day`").fix(EXAMPLE))?;
    // A bare 10 could be points or a percentage, and 0.1 a fraction.
    let text = cost.text()?.trim();
    let percent = text.strip_suffix('%').or((text == "0").then_some(text)).and_then(|figure| figure.parse().ok());
    let percent_per_day = percent.filter(|percent| *percent <= Points::whole(100)).ok_or_else(|| {
        cost.fault(format!("`per_day` is {}, which is not a percentage from 0% to 100%", quote(text))).fix(EXAMPLE)
    })?;
    Ok(LatePolicy { percent_per_day, max_days: node.get("max_days").map(Node::parse).transpose()? })
}

fn problems(root: &Node, folder: &Path) -> Result<(Vec<Problem>, Vec<Points>), Fault> {
    let none = || root.fault("there are no `problems`").fix("list them, like `problems: [{id: search, weight: 1}]`");
    let list = root.get("problems").ok_or_else(none)?;
    let items = Some(list.list()?).filter(|items| !items.is_empty()).ok_or_else(none)?;
    if let Some(extra) = items.get(MOST_PROBLEMS) {
        return Err(extra.fault(format!("there are more than {MOST_PROBLEMS} problems")).fix("split the assignment"));
    }
    let (mut problems, mut weights) = (Vec::<Problem>::new(), Vec::new());
    for item in items {
        let id = match item.text() {
            Ok(_) => item,
            Err(_) => {
                item.allow_keys(&["id", "weight", "submit"])?;
                item.get("id").ok_or_else(|| item.fault("the problem has no `id`").fix("give its folder's name"))?
            }
        };
        let found = problem::find_near(id.text()?, folder).and_then(Problem::load);
        let mut problem = found.map_err(|error| Fault { line: Some(id.line), error })?;
        if problems.iter().any(|other| other.id == problem.id) {
            return Err(id.fault(format!("the problem `{}` is listed twice", problem.id)).fix("keep one"));
        }
        item.get("submit").map(|globs| problem.coursework.replace_submit(globs)).transpose()?;
        weights.push(item.get("weight").map_or(Ok(Points::whole(1)), Node::parse)?);
        problems.push(problem);
    }
    if weights.iter().all(Points::is_zero) {
        return Err(list.fault("every weight is 0").fix("give some problem a weight above 0"));
    }
    Ok((problems, weights))
}
