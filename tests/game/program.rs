//! Runs the built program as a shell would.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Ran {
    pub code: Option<i32>,
    pub output: String,
    pub errors: String,
}

/// With no display, in a folder that is also its home.
pub fn redcliffs_in(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_redcliffs"));
    command
        .current_dir(folder)
        .env("REDCLIFFS_HOME", folder)
        .env("SDL_AUDIODRIVER", "dummy")
        .env("XDG_RUNTIME_DIR", folder);
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"] {
        command.env_remove(name);
    }
    command
}

pub fn run(folder: &Path, arguments: &[impl AsRef<OsStr>]) -> Ran {
    let ran = redcliffs_in(folder).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: ran.status.code(), output: text(ran.stdout), errors: text(ran.stderr) }
}

/// Runs a line of arguments that must succeed, and returns what it printed.
#[track_caller]
pub fn output_of(folder: &Path, line: &str) -> String {
    let ran = run(folder, &line.split(' ').collect::<Vec<_>>());
    assert_eq!(ran.code, Some(0), "{line}: {}", ran.errors);
    ran.output
}

/// Runs a line of arguments that must fail with a code, and returns its complaint.
#[track_caller]
pub fn refusal_of(folder: &Path, line: &str, code: i32) -> String {
    let ran = run(folder, &line.split(' ').collect::<Vec<_>>());
    assert_eq!(ran.code, Some(code), "{line}: {}{}", ran.output, ran.errors);
    ran.errors
}

/// The folder of other people's files to try the readers on, if there is one.
pub fn corpus() -> Option<PathBuf> {
    let beside = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/corpus");
    let corpus = std::env::var_os("REDCLIFFS_CORPUS").map_or(beside, PathBuf::from);
    corpus.is_dir().then_some(corpus).or_else(|| {
        eprintln!("skipped: there is no corpus");
        None
    })
}
