//! Results of jobs, kept on disk under a digest of their inputs.
//!
//! Builds may share a cache at the same time: a result appears by an atomic rename, and equal keys mean equal
//! contents. The cache only saves time, so a result that cannot be read or written is simply baked again.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use crate::{BakeError, Entry, Files, Job};

/// The environment variable that names the cache's folder.
pub const CACHE_VARIABLE: &str = "REDCLIFFS_BAKE_CACHE";

const KEPT_UNUSED: Duration = Duration::from_secs(3 * 24 * 60 * 60);
const EXTENSION: &str = "baked";

/// What every result depends on besides its own inputs: its encoding, the meaning of palette indices, and the dither.
const COMMON: [&str; 4] = [
    include_str!("../formats/dither.rs"),
    include_str!("job.rs"),
    include_str!("../formats/bitmap.rs"),
    include_str!("../formats/palette.rs"),
];

pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The folder that [`CACHE_VARIABLE`] names, or else the one that all profiles share in the target directory.
    pub fn of_this_build() -> Self {
        let built_in = Path::new(env!("OUT_DIR"));
        // Cargo builds in <target>/<profile>/build/<package>/out.
        let target = built_in.ancestors().nth(4).unwrap_or(built_in);
        Self::at(std::env::var_os(CACHE_VARIABLE).map_or_else(|| target.join("bake-cache"), PathBuf::from))
    }

    /// The entries of all the jobs, in their order. Those not in the cache run in parallel.
    pub fn bake(&self, jobs: &[Job], files: &Files) -> Result<Vec<Entry>, BakeError> {
        let results = jobs.par_iter().with_max_len(1).map(|job| self.bake_one(job, files));
        let entries = results.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        self.prune();
        Ok(entries)
    }

    fn bake_one(&self, job: &Job, files: &Files) -> Result<Vec<Entry>, BakeError> {
        let inputs = files.select(job.inputs.iter().map(String::as_str))?;
        let salt = xxh3_64([&COMMON.concat(), job.name.as_str()].concat().as_bytes());
        let path = self.folder.join(format!("{:032x}.{EXTENSION}", inputs.digest() ^ u128::from(salt)));
        if let Some(entries) = load(&path) {
            return Ok(entries);
        }
        let entries = (job.work)(&inputs)?;
        if let Err(error) = self.store(&path, &entries) {
            eprintln!("{}: {} is not cached: {error}", path.display(), job.name);
        }
        Ok(entries)
    }

    fn store(&self, path: &Path, entries: &[Entry]) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        formats::replace_file(path, &postcard::to_allocvec(entries).map_err(io::Error::other)?)
    }

    /// Removes the results that no bake has used of late. Other files in the folder are not ours to remove.
    fn prune(&self) {
        for file in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let unused = file.metadata().and_then(|about| about.modified()).ok().and_then(|time| time.elapsed().ok());
            if unused > Some(KEPT_UNUSED) && file.path().extension().is_some_and(|end| end == EXTENSION) {
                fs::remove_file(file.path()).ok();
            }
        }
    }
}

fn load(path: &Path) -> Option<Vec<Entry>> {
    let entries = postcard::from_bytes(&fs::read(path).ok()?).ok()?;
    File::options().append(true).open(path).and_then(|file| file.set_modified(SystemTime::now())).ok();
    Some(entries)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    /// Bakes a job that copies `data/a`, and tells whether it had to run.
    fn runs(folder: &Path, name: &str, [a, code, other]: [&str; 3]) -> bool {
        let count = Arc::new(AtomicUsize::new(0));
        let counted = Arc::clone(&count);
        let job = Job::new(name, ["data/a", "src/copy"], move |files| {
            counted.fetch_add(1, Ordering::Relaxed);
            Ok(vec![Entry::bytes("copy", files.text("data/a")?.into())])
        });
        let files = Files::from_iter([("data/a", a), ("src/copy/mod.rs", code), ("data/ab", other)]);
        assert_eq!(Cache::at(folder).bake(&[job], &files), Ok(vec![Entry::bytes("copy", a.into())]));
        count.load(Ordering::Relaxed) > 0
    }

    fn contents(folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect()
    }

    #[test]
    fn a_job_runs_again_only_when_its_name_data_or_code_changes() {
        let folder = tempfile::tempdir().unwrap();
        assert!(runs(folder.path(), "job", ["1", "1", "1"]));
        assert!(!runs(folder.path(), "job", ["1", "1", "2"]));
        assert!(runs(folder.path(), "job", ["2", "1", "1"]));
        assert!(runs(folder.path(), "job", ["1", "2", "1"]));
        assert!(runs(folder.path(), "another", ["1", "1", "1"]));
        assert!(!runs(folder.path(), "job", ["1", "1", "1"]));
    }

    #[test]
    fn a_job_cannot_read_what_it_is_not_keyed_on() {
        let folder = tempfile::tempdir().unwrap();
        let job = Job::new("job", ["data/a"], |files| files.text("data/b").map(|_| Vec::new()));
        let error = Cache::at(folder.path()).bake(&[job], &Files::from_iter([("data/a", ""), ("data/b", "")]));
        assert_eq!(error.unwrap_err().to_string(), "data/b: no such file among the job's inputs");
    }

    #[test]
    fn a_truncated_result_is_baked_again() {
        let folder = tempfile::tempdir().unwrap();
        assert!(runs(folder.path(), "job", ["1"; 3]));
        File::options().write(true).open(&contents(folder.path())[0]).unwrap().set_len(3).unwrap();
        assert!(runs(folder.path(), "job", ["1"; 3]));
        assert!(!runs(folder.path(), "job", ["1"; 3]));
    }

    #[test]
    fn only_results_that_have_long_gone_unused_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        assert!(runs(folder.path(), "used", ["1"; 3]) && runs(folder.path(), "unused", ["1"; 3]));
        fs::write(folder.path().join("notes.txt"), "").unwrap();
        for path in contents(folder.path()) {
            File::options().append(true).open(path).unwrap().set_modified(SystemTime::now() - KEPT_UNUSED * 2).unwrap();
        }
        assert!(!runs(folder.path(), "used", ["1"; 3]));
        assert!(!runs(folder.path(), "used", ["1"; 3]));
        assert!(runs(folder.path(), "unused", ["1"; 3]));
        assert!(folder.path().join("notes.txt").exists());
    }
}
