//! What one problem's programs share. Nothing is set up until one of them is needed.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::OnceLock;

use crate::files::Location;
use crate::lang::{Builder, Cache, Catalog};
use crate::model::{Digest, IoContext, Result};
use crate::sandbox::Sandbox;

type ChooseSandbox = Box<dyn Fn() -> Result<Sandbox> + Send + Sync>;

#[derive(Default)]
pub struct Workshop {
    languages: Option<Location>,
    choose: OnceLock<ChooseSandbox>,
    sandbox: OnceLock<Result<Sandbox>>,
    cache: OnceLock<Result<Cache>>,
    catalog: OnceLock<Result<Catalog>>,
}

fn once<T>(slot: &OnceLock<Result<T>>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    slot.get_or_init(make).as_ref().map_err(Clone::clone)
}

fn checksum(bytes: &[u8]) -> [u8; 32] {
    let mut digest = Digest::default();
    digest.add(bytes);
    digest.bytes()
}

impl Workshop {
    pub fn new(languages: Option<Location>) -> Self {
        Self { languages, ..Self::default() }
    }

    /// Without this, programs get the strongest sandbox, and do not run if there is none.
    pub fn use_sandbox(&self, choose: impl Fn() -> Result<Sandbox> + Send + Sync + 'static) {
        let _ = self.choose.set(Box::new(choose));
    }

    pub(super) fn builder(&self) -> Result<Builder<'_>> {
        Ok(Builder {
            sandbox: once(&self.sandbox, || self.choose.get().map_or_else(Sandbox::strongest, |choose| choose()))?,
            cache: once(&self.cache, Cache::open)?,
            catalog: once(&self.catalog, || Catalog::load(self.languages.as_ref()))?,
        })
    }

    fn results(&self) -> Result<PathBuf> {
        Ok(once(&self.cache, Cache::open)?.path().join("results"))
    }

    /// What `compute` gave before for the same `parts`, or else what it gives now.
    pub fn remembered(&self, parts: &[&[u8]], compute: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        let mut key = Digest::default();
        key.add(env!("CARGO_PKG_VERSION"));
        parts.iter().for_each(|part| key.add(part));
        let folder = self.results()?;
        let path = folder.join(key.finish());
        // A file that a crash cut short must not pass for an answer, so each ends with a checksum.
        if let Ok(mut kept) = fs::read(&path)
            && let Some(length) = kept.len().checked_sub(32)
            && kept.split_off(length) == checksum(&kept)
        {
            return Ok(kept);
        }
        let bytes = compute()?;
        let stored = fs::create_dir_all(&folder).and_then(|()| {
            let mut draft = tempfile::Builder::new().prefix("draft-").tempfile_in(&folder)?;
            draft.write_all(&bytes)?;
            draft.write_all(&checksum(&bytes))?;
            Ok(draft.persist(&path)?)
        });
        stored.writing(&folder).map(|_| bytes)
    }
}
