//! Reads saved reports, and joins those that are parts of one whole.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::results::Results;
use crate::files::encoding::decode_any;
use crate::model::assignment::ASSIGNMENT_SCHEMA;
use crate::model::class::{CLASS_SCHEMA, Class, Header, Status, Student, class_digest};
use crate::model::report::{RUN_SCHEMA, Report};
use crate::model::text::quote;
use crate::model::{Error, IoContext, Result};

pub enum Document {
    Run(Box<Report>),
    /// Its students stay on disk until they are merged.
    Class(Box<Header>),
}

pub(super) fn parse<T>(path: &Path, seed: impl for<'de> DeserializeSeed<'de, Value = T>) -> Result<T> {
    let mut file = BufReader::new(File::open(path).reading(path)?);
    let mut source: Box<dyn Read> = match encoding_rs::Encoding::for_bom(file.fill_buf().reading(path)?) {
        // As PowerShell saves what a command prints.
        Some(_) => Box::new(Cursor::new(decode_any(&std::fs::read(path).reading(path)?))),
        None => Box::new(file),
    };
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(&mut source));
    let parsed = seed.deserialize(&mut json).and_then(|value| json.end().map(|()| value));
    parsed.map_err(|error| not_a_report(path, error))
}

fn not_a_report(path: &Path, cause: impl fmt::Display) -> Error {
    Error::bad_input(format!("this is not a whole run or class report: {cause}"))
        .at(path.display())
        .fix("give the JSON that `judge run` or `judge grade` wrote")
}

impl Document {
    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Kind {
            schema: String,
        }
        if !path.metadata().reading(path)?.is_file() {
            return Err(not_a_report(path, "it is no ordinary file"));
        }
        match parse::<Kind>(path, PhantomData)?.schema.as_str() {
            RUN_SCHEMA => parse(path, PhantomData).map(Self::Run),
            CLASS_SCHEMA | ASSIGNMENT_SCHEMA => parse(path, PhantomData).map(Self::Class),
            other => Err(not_a_report(path, format!("its schema is {}", quote(other)))),
        }
    }

    fn header(&self) -> Header {
        match self {
            Self::Class(header) => (**header).clone(),
            Self::Run(report) => Header {
                schema: CLASS_SCHEMA.into(),
                problem: report.problem.clone(),
                assignment: report.problem.title.clone(),
                max_score: report.max_score,
                sandbox: report.sandbox.clone(),
                settings: Default::default(),
                class_digest: String::new(),
                shard: None,
                gradebook: Default::default(),
                rules: Default::default(),
            },
        }
    }
}

/// Hands over a class document's students one at a time.
struct EachStudent<'a>(&'a mut dyn FnMut(Student));

impl<'de> DeserializeSeed<'de> for EachStudent<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for EachStudent<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of students")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut found = Err(de::Error::missing_field("students"));
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "students" => found = Ok(map.next_value_seed(EachStudent(self.0))?),
                _ => map.next_value::<IgnoredAny>().map(drop)?,
            }
        }
        found
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut students: A) -> Result<(), A::Error> {
        while let Some(student) = students.next_element()? {
            self.0(student);
        }
        Ok(())
    }
}

/// Stops at the first error of `take`.
pub(super) fn each_student(path: &Path, take: &mut dyn FnMut(Student) -> Result<()>) -> Result<()> {
    let mut outcome = Ok(());
    parse(path, EachStudent(&mut |student| outcome = outcome.clone().and_then(|()| take(student))))?;
    outcome
}

/// What two sets of results do not share, though it decides a grade.
pub(super) fn difference(one: &Header, other: &Header) -> Option<&'static str> {
    let rules = |Header { rules, .. }: &Header| {
        let weights = Vec::from_iter(rules.problems.iter().map(|it| (it.problem.id.clone(), it.weight)));
        (weights, rules.due.clone(), rules.late.clone(), rules.missing)
    };
    match () {
        () if one.problem.suite_digest != other.problem.suite_digest => Some("a different suite"),
        () if rules(one) != rules(other) => Some("different weights or rules"),
        () if one.settings != other.settings => Some("different flags"),
        () if one.max_score != other.max_score => Some("different points"),
        () => None,
    }
}

fn check_alike(parts: &[(&PathBuf, Header)]) -> Result<()> {
    let (first_path, first) = &parts[0];
    for (path, other) in parts {
        let count = |header: &Header| header.shard.map(|shard| shard.count);
        let difference = match difference(first, other) {
            Some(difference) => &format!("was graded with {difference}"),
            None if count(other) != count(first) => "was split into a different number of shards",
            None if other.shard.is_some() && other.class_digest != first.class_digest => {
                "is a shard of a different class"
            }
            None => continue,
        };
        return Err(Error::bad_input(format!("it {difference} from {}", first_path.display()))
            .at(path.display())
            .fix("grade every part from the same class and problem, with the same flags"));
    }
    Ok(())
}

fn check_shards(parts: &[(&PathBuf, Header)]) -> Result<()> {
    const MOST_NAMED: usize = 20;
    let Some(count) = parts[0].1.shard.map(|shard| shard.count) else { return Ok(()) };
    let mut seen = BTreeMap::new();
    for (path, shard) in parts.iter().filter_map(|(path, header)| Some((path, header.shard?))) {
        if let Some(first) = seen.insert(shard.index, path) {
            return Err(Error::bad_input(format!("shard {shard} is repeated: {} is it too", first.display()))
                .at(path.display())
                .fix("give each shard once"));
        }
    }
    let absent = (1..=count).filter(|index| !seen.contains_key(index)).take(MOST_NAMED);
    match absent.map(|index| format!("{index}/{count}")).collect::<Vec<_>>().join(", ") {
        absent if absent.is_empty() => Ok(()),
        absent => {
            Err(Error::bad_input(format!("missing shard: {absent}")).fix("grade it, and give its class.json too"))
        }
    }
}

/// Whether the student has the class's problems, and was graded on the same cases as those before.
fn fits(student: &Student, class: &Class) -> bool {
    let has_cases = |status: Status, report: &Option<Report>, class: &Class| {
        let cases = report.iter().flat_map(|report| &report.cases).map(|case| &case.name);
        status != Status::Graded || class.cases.is_empty() || cases.eq(class.cases.iter().map(|case| &case.name))
    };
    let mut problems = student.problems.iter().zip(&class.problems);
    student.problems.len() == class.problems.len()
        && has_cases(student.status, &student.report, class)
        && problems.all(|(result, class)| has_cases(result.status, &result.report, class))
}

/// One class from at least one document. A run report stands for a student named by its submission.
/// Also says, by id, which document each student came from.
pub fn merge(documents: Vec<(PathBuf, Document)>, redacts: bool) -> Result<(Results, BTreeMap<String, PathBuf>)> {
    let parts: Vec<_> = documents.iter().map(|(path, document)| (path, document.header())).collect();
    check_alike(&parts)?;
    check_shards(&parts)?;
    let mut header = parts[0].1.clone();
    header.sandbox.level = parts.iter().fold(header.sandbox.level, |level, (_, part)| level.min(part.sandbox.level));
    let is_sharded = header.shard.take().is_some();
    let (mut results, mut origins) = (Results::new(header)?, BTreeMap::new());

    for (path, document) in documents {
        let mut add = |student: Student| {
            let (class, id) = (&results.class, quote(&student.id));
            if class.rows.contains_key(&student.id) {
                return Err(Error::bad_input(format!("{id} is repeated"))
                    .at(path.display())
                    .fix("give each student once"));
            } else if !fits(&student, class) {
                let error = Error::bad_input(format!("{id} was graded on different cases from the others"));
                return Err(error.at(path.display()).fix("grade everyone on the whole suite"));
            }
            origins.insert(student.id.clone(), path.clone());
            results.add(if redacts { (*student.redacted()).clone() } else { student })
        };
        match document {
            Document::Run(report) if report.score_is_lower_bound && !report.gave_up => {
                let error = Error::bad_input("its score is only a lower bound, which is no mark").at(path.display());
                return Err(error.fix("grade it again without --fail-fast"));
            }
            Document::Run(report) => {
                let source = report.submission.path.clone();
                add(Student { id: source.clone(), source, ..Student::default() }.with_report(*report))?;
            }
            Document::Class(_) => each_student(&path, &mut add)?,
        }
    }
    let digest = class_digest(results.class.rows.keys());
    if is_sharded && digest != results.class.header.class_digest {
        return Err(Error::bad_input("the shards do not hold the whole class").fix("grade them again"));
    }
    results.class.header.class_digest = digest;
    Ok((results, origins))
}
