//! Which files a program may use.

use std::path::{Path, PathBuf};

/// What any program needs. `/etc` is named file by file, since it also holds keys and tokens.
const SYSTEM: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/ssl/openssl.cnf",
];

/// Files besides the system's and the scratch folder.
#[derive(Clone, Debug, Default)]
pub struct Access {
    pub readable: Vec<PathBuf>,
    /// A compiler's output folder. Its contents outlast a run, unlike the scratch folder's.
    pub writable: Option<PathBuf>,
}

impl Access {
    /// Those that exist, parents first, each both as it was named and with its links resolved.
    pub(super) fn readable_with_system(&self) -> Vec<PathBuf> {
        let named = SYSTEM.iter().map(PathBuf::from).chain(self.readable.iter().cloned());
        let mut paths: Vec<_> = named.filter_map(|path| Some([path.canonicalize().ok()?, path])).flatten().collect();
        // These have rules of their own, which naming them must not widen.
        let is_special = |path: &Path| ["/proc", "/sys", "/dev"].iter().any(|root| path.starts_with(root));
        let is_in_memory = |path: &Path| path.parent().is_some_and(|folder| folder.starts_with("/dev/shm"));
        paths.retain(|path| path.parent().is_some() && (!is_special(path) || is_in_memory(path)));
        paths.sort();
        paths.dedup();
        paths
    }
}

/// Hidden from every program: any copy of the judge, since it holds a solver, and people's own files.
pub(super) fn standing_secrets() -> Vec<PathBuf> {
    let installed = which::which_all("judge").into_iter().flatten();
    let own = [std::env::current_exe().ok(), std::env::home_dir()].into_iter().flatten();
    let source_folders = ["/usr/src", "/usr/local/src", "/usr/home"].map(PathBuf::from);
    installed.chain(own).chain(source_folders).filter_map(|path| path.canonicalize().ok()).collect()
}

/// A readable path, split so as to leave out the secrets inside it.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
#[derive(Debug, Default, PartialEq)]
pub(super) struct Carved {
    pub whole: Vec<PathBuf>,
    /// Folders on the way to a secret, which may be listed but not read as a whole.
    pub listable: Vec<PathBuf>,
}

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
impl Carved {
    pub fn new(readable: &[PathBuf], secrets: &[PathBuf]) -> Self {
        // Work done in `/usr/bin` must not take the system away from the program.
        let is_system = |path: &Path| {
            ["/usr", "/usr/local"].iter().any(|prefix| {
                ["", "bin", "lib", "lib64", "libexec", "include", "share"]
                    .iter()
                    .any(|f| Path::new(prefix).join(f) == path)
            })
        };
        let secrets: Vec<&Path> = secrets.iter().map(PathBuf::as_path).filter(|path| !is_system(path)).collect();
        let mut carved = Self::default();
        for path in readable.iter().filter(|path| path.canonicalize().is_ok_and(|real| real == **path)) {
            carved.add(path, &secrets);
        }
        carved
    }

    fn add(&mut self, path: &Path, secrets: &[&Path]) {
        if !secrets.iter().any(|secret| *secret != path && secret.starts_with(path)) {
            return self.whole.push(path.to_owned());
        }
        self.listable.push(path.to_owned());
        for entry in path.read_dir().into_iter().flatten().flatten() {
            // A link is judged by where it leads, which may be the secret itself.
            let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
            if !is_link && !secrets.contains(&entry.path().as_path()) {
                self.add(&entry.path(), secrets);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_secret_and_links_to_it_are_left_out_of_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        fs::create_dir_all(root.join("bin")).unwrap();
        for file in ["bin/judge", "bin/python", "notes"] {
            fs::write(root.join(file), "").unwrap();
        }
        std::os::unix::fs::symlink("judge", root.join("bin/link")).unwrap();

        let mut carved = Carved::new(std::slice::from_ref(&root), &[root.join("bin/judge")]);
        carved.whole.sort();
        assert_eq!(carved.whole, [root.join("bin/python"), root.join("notes")]);
        assert_eq!(carved.listable, [root.clone(), root.join("bin")]);
    }
}
