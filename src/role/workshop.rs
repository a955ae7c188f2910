//! What one problem's programs share. Nothing is set up until one of them is needed.

use std::sync::OnceLock;

use crate::files::Location;
use crate::lang::{Builder, Cache, Catalog};
use crate::model::Result;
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

    /// What `compute` gave before for the same `parts`, or else what it gives now.
    pub fn remembered(&self, parts: &[&[u8]], compute: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        once(&self.cache, Cache::open)?.remembered(parts, compute)
    }
}
