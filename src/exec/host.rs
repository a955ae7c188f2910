//! An engine's settings, and the sandbox, cache and languages that they lead to.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use clap::ValueEnum;

use crate::cache::Cache;
use crate::lang::{Builder, Catalog};
use crate::model::{Cancel, Error, Result};
use crate::problem::Place;
use crate::sandbox::Isolation;

/// How much protection to insist on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum SandboxPolicy {
    /// The strongest level that works here, with a warning if none does
    Auto,
    /// Refuse to run without protection
    Require,
    /// Limits and clean-up only
    Off,
}

/// The settings of an [`crate::Engine`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// How many cases run at once, over all jobs. By default, one for each usable core.
    pub workers: usize,
    /// By default the engine refuses to run code with no sandbox.
    pub sandbox: SandboxPolicy,
    /// Where builds are kept. By default, `JUDGE_CACHE_DIR` or the platform's folder for caches.
    pub cache: Option<PathBuf>,
    /// Paths that no program may read. The problem, the cache and the folder around a submission are always hidden.
    pub hidden: Vec<PathBuf>,
    /// Told once if [`SandboxPolicy::Auto`] finds no sandbox.
    pub on_warning: fn(&str),
}

impl Default for Config {
    fn default() -> Self {
        let workers = std::thread::available_parallelism().map_or(1, Into::into);
        Self { workers, sandbox: SandboxPolicy::Require, cache: None, hidden: Vec::new(), on_warning: |_| {} }
    }
}

/// Each part is set up when it is first needed, so that work on a built-in problem needs none of them.
pub struct Host {
    config: Config,
    isolation: OnceLock<Result<Isolation>>,
    cache: OnceLock<Result<Arc<Cache>>>,
    /// By workspace, since each may change the languages.
    catalogs: Mutex<HashMap<Option<PathBuf>, Arc<Catalog>>>,
}

impl Host {
    pub fn new(config: Config) -> Self {
        Self { config, isolation: OnceLock::new(), cache: OnceLock::new(), catalogs: Mutex::default() }
    }

    pub fn cache(&self) -> Result<Arc<Cache>> {
        self.cache.get_or_init(|| Cache::open(self.config.cache.clone()).map(Arc::new)).clone()
    }

    pub fn catalog(&self, place: &Place) -> Result<Arc<Catalog>> {
        let mut catalogs = self.catalogs.lock().unwrap_or_else(PoisonError::into_inner);
        if !catalogs.contains_key(&place.workspace) {
            catalogs.insert(place.workspace.clone(), Arc::new(Catalog::load(place.languages().as_ref())?));
        }
        Ok(Arc::clone(&catalogs[&place.workspace]))
    }

    /// For the problem at this place. What it builds and runs cannot read the `secrets`.
    pub fn builder(&self, place: &Place, secrets: &[PathBuf], cancel: &Cancel) -> Result<Builder> {
        let (catalog, cache) = (self.catalog(place)?, self.cache()?);
        let ours = [cache.path().to_owned(), ".".into()];
        let choose = || Ok(self.choose_isolation()?.hiding([&self.config.hidden[..], &ours].concat()));
        let isolation = self.isolation.get_or_init(choose).clone()?.hiding(secrets.iter().cloned());
        Ok(Builder { isolation, cache, catalog, cancel: cancel.clone(), sanitizes: false, finds_uses: false })
    }

    fn choose_isolation(&self) -> Result<Isolation> {
        if self.config.sandbox == SandboxPolicy::Off {
            return Ok(Isolation::off());
        }
        Isolation::strongest().or_else(|Error { cause, .. }| {
            if self.config.sandbox == SandboxPolicy::Require {
                return Err(Error::cannot_judge(format!("there is no sandbox here: {cause}"))
                    .fix("run `judge doctor` to see what is missing, or use --sandbox off for code that you trust"));
            }
            (self.config.on_warning)(&format!("running without a sandbox, so grade only code that you trust: {cause}"));
            Ok(Isolation::off())
        })
    }
}
