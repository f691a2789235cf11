//! Setup at work on small stand-ins for the programs, in a home that holds files of the player's.

mod installing;
mod interruptions;
mod removing;
mod wizard;

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::{Bundle, Cause, Edition, Job, Purpose, Site, Trouble};

const PREFIX: &str = "玩家 한글 100%f/games";
const MENU: &str = ".local/share/applications";
const MANIFEST: &str = "lib/redcliffs/manifest.toml";

/// Every file with its contents, every link with its target, and every folder.
type Tree = BTreeMap<PathBuf, String>;

struct Machine {
    folder: TempDir,
    site: Site,
    edition: Edition,
}

impl Machine {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path().join("home");
        write(&home.join("letter.txt"), "decoy");
        let site = Site::new(&home.join(PREFIX), &home.join(MENU)).unwrap();
        let machine = Self { folder, site, edition: Edition::chosen("ko").unwrap() };
        machine.download("first");
        machine
    }

    /// Fills the bundle with programs whose contents are a word.
    fn download(&self, release: &str) {
        for name in ["redcliffs", "redcliffs-editor", "redcliffs-setup"] {
            write(&self.bundle().0.join(format!("{name}{EXE_SUFFIX}")), release);
        }
    }

    fn bundle(&self) -> Bundle {
        Bundle(self.folder.path().join("download"))
    }

    fn home(&self, path: &str) -> PathBuf {
        dunce::canonicalize(self.folder.path()).unwrap().join("home").join(path)
    }

    fn installed(&self, path: &str) -> PathBuf {
        self.site.prefix().join(path)
    }

    fn site_at(&self, prefix: &str) -> Site {
        Site::new(&self.home(prefix), &self.home(MENU)).unwrap()
    }

    fn job(&self, purpose: Purpose) -> Result<Job, Trouble> {
        Job::new(purpose, &self.bundle(), &self.site, &self.edition)
    }

    fn run(&self, purpose: Purpose) -> Result<(), Trouble> {
        self.job(purpose)?.run(|_| {})
    }

    #[track_caller]
    fn install(&self) {
        self.run(Purpose::Install).unwrap();
        assert_eq!(self.faults(), []);
    }

    fn faults(&self) -> Vec<Cause> {
        self.site.verify().unwrap().iter().map(|trouble| trouble.cause).collect()
    }

    fn tree(&self) -> Tree {
        let entries = WalkDir::new(self.home("")).into_iter().map(|entry| entry.unwrap().into_path());
        let contents = |path: &Path| match fs::read_link(path) {
            Ok(target) => format!("link to {}", target.display()),
            Err(_) => fs::read(path).map_or("folder".into(), |bytes| String::from_utf8_lossy(&bytes).into()),
        };
        entries.map(|path| (path.clone(), contents(&path))).collect()
    }

    #[track_caller]
    fn assert_refuses<T: std::fmt::Debug>(&self, cause: Cause, deed: impl FnOnce(&Self) -> Result<T, Trouble>) {
        let before = self.tree();
        assert_eq!(deed(self).unwrap_err().cause, cause);
        assert_eq!(self.tree(), before);
    }
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}
