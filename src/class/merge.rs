//! Reads saved reports, and joins those that are parts of one whole.

use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::Results;
use crate::files::encoding::decode_any;
use crate::model::class::{CLASS_SCHEMA, Header, Status, Student, class_digest};
use crate::model::report::{RUN_SCHEMA, Report};
use crate::model::text::quote;
use crate::model::{Error, IoContext, Result};

pub enum Document {
    Run(Box<Report>),
    /// Its students stay on disk until they are merged.
    Class(Box<Header>),
}

fn parse<T>(path: &Path, seed: impl for<'de> DeserializeSeed<'de, Value = T>) -> Result<T> {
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
            CLASS_SCHEMA => parse(path, PhantomData).map(Self::Class),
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

fn check_alike(parts: &[(&PathBuf, Header)]) -> Result<()> {
    let (first_path, first) = &parts[0];
    for (path, other) in parts {
        let count = |header: &Header| header.shard.map(|shard| shard.count);
        let difference = match () {
            () if other.problem.suite_digest != first.problem.suite_digest => "was graded with a different suite",
            () if other.settings != first.settings || other.max_score != first.max_score => {
                "was graded with different flags"
            }
            () if count(other) != count(first) => "was split into a different number of shards",
            () if other.shard.is_some() && other.class_digest != first.class_digest => {
                "is a shard of a different class"
            }
            () => continue,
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
    let mut seen = std::collections::BTreeMap::new();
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

/// One class from at least one document. A run report stands for a student named by its submission.
pub fn merge(documents: Vec<(PathBuf, Document)>, redacts: bool) -> Result<Results> {
    let parts: Vec<_> = documents.iter().map(|(path, document)| (path, document.header())).collect();
    check_alike(&parts)?;
    check_shards(&parts)?;
    let mut header = parts[0].1.clone();
    header.sandbox.level = parts.iter().fold(header.sandbox.level, |level, (_, part)| level.min(part.sandbox.level));
    let is_sharded = header.shard.take().is_some();
    let mut results = Results::new(header)?;

    for (path, document) in documents {
        let mut add = |student: Student| {
            let (class, id) = (&results.class, quote(&student.id));
            let cases = student.report.iter().flat_map(|report| &report.cases).map(|case| &case.name);
            let fits = class.cases.is_empty() || cases.eq(class.cases.iter().map(|case| &case.name));
            if class.rows.contains_key(&student.id) {
                return Err(Error::bad_input(format!("{id} is repeated"))
                    .at(path.display())
                    .fix("give each student once"));
            } else if student.status == Status::Graded && !fits {
                let error = Error::bad_input(format!("{id} was graded on different cases from the others"));
                return Err(error.at(path.display()).fix("grade everyone on the whole suite"));
            }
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
            Document::Class(_) => {
                let mut outcome = Ok(());
                parse(&path, EachStudent(&mut |student| outcome = outcome.clone().and_then(|()| add(student))))?;
                outcome?;
            }
        }
    }
    let digest = class_digest(results.class.rows.keys());
    if is_sharded && digest != results.class.header.class_digest {
        return Err(Error::bad_input("the shards do not hold the whole class").fix("grade them again"));
    }
    results.class.header.class_digest = digest;
    Ok(results)
}
