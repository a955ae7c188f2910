//! A class's results. Full reports wait in a temporary file, so memory holds only a line for each student.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::model::class::{Class, Header, Student};
use crate::model::{IoContext, Result};

pub struct Results {
    pub class: Class,
    spool: File,
    length: u64,
    /// Where each student's JSON starts, and its length.
    spans: BTreeMap<String, (u64, usize)>,
}

fn spooling<T>(outcome: io::Result<T>) -> Result<T> {
    outcome.writing(&std::env::temp_dir())
}

impl Results {
    pub fn new(header: Header) -> Result<Self> {
        Ok(Self {
            class: Class::new(header),
            spool: spooling(tempfile::tempfile())?,
            length: 0,
            spans: BTreeMap::new(),
        })
    }

    pub fn add(&mut self, student: Student) -> Result<()> {
        let json = spooling(serde_json::to_vec(&student).map_err(Into::into))?;
        spooling(self.spool.write_all_at(&json, self.length))?;
        self.spans.insert(student.id.clone(), (self.length, json.len()));
        self.length += json.len() as u64;
        self.class.add(student);
        Ok(())
    }

    fn texts(&self) -> impl Iterator<Item = Result<Vec<u8>>> {
        self.spans.values().map(|(start, length)| {
            let mut json = vec![0; *length];
            spooling(self.spool.read_exact_at(&mut json, *start)).map(|()| json)
        })
    }

    /// Does the work for each student, with their reports, on every core. One that fails does not stop the others.
    pub fn for_each(&self, work: impl Fn(Student) -> Result<()> + Sync) -> Result<()> {
        let texts = Mutex::new(self.texts());
        let next = || texts.lock().unwrap_or_else(PoisonError::into_inner).next();
        let one = |json: Result<Vec<u8>>| work(spooling(serde_json::from_slice(&json?).map_err(Into::into))?);
        let share = || std::iter::from_fn(next).map(one).fold(Ok(()), Result::and);
        thread::scope(|scope| {
            let helpers = (1..thread::available_parallelism().map_or(1, Into::into)).map(|_| thread::Builder::new());
            let helpers: Vec<_> = helpers.flat_map(|helper| helper.spawn_scoped(scope, share)).collect();
            let own = share();
            helpers.into_iter().map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic))).fold(own, Result::and)
        })
    }

    /// The whole document, a student on each line.
    pub fn write_json(&self, write: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let header = format!("{:#}", serde_json::json!(self.class.header));
        write(format!("{},\n  \"students\": [", header.strip_suffix("\n}").unwrap_or(&header)).as_bytes())?;
        for (index, json) in self.texts().enumerate() {
            write(if index == 0 { b"\n    " } else { b",\n    " })?;
            write(&json?)?;
        }
        write(b"\n  ]\n}\n")
    }
}
