//! The real setup installs the real game, which is played and removed again.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::{TempDir, tempdir};
use walkdir::WalkDir;

const SETUP: &str = env!("CARGO_BIN_EXE_redcliffs-setup");
const PREFIX: &str = "玩家 한글 é 100%";

/// A home that holds other files.
struct User(TempDir);

impl User {
    fn new() -> Self {
        let user = Self(tempdir().unwrap());
        fs::create_dir_all(user.path(PREFIX).join("bin")).unwrap();
        fs::write(user.path(PREFIX).join("bin/decoy"), "decoy").unwrap();
        user
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn installed(&self, program: &str) -> PathBuf {
        self.path(PREFIX).join("bin").join(program)
    }

    /// The arguments are parted by `|`.
    fn command(&self, program: impl AsRef<Path>, line: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.env_clear().env("HOME", self.0.path()).env("SDL_AUDIODRIVER", "dummy").current_dir(self.0.path());
        command.args(line.split_terminator('|')).stdin(Stdio::null());
        command
    }

    #[track_caller]
    fn run(&self, program: impl AsRef<Path>, line: &str, code: i32) -> String {
        let Output { status, stdout, stderr } = self.command(program, line).output().unwrap();
        let said = String::from_utf8([stdout, stderr].concat()).unwrap();
        assert_eq!(status.code(), Some(code), "{line}: {said}");
        said
    }

    fn tree(&self) -> Vec<PathBuf> {
        WalkDir::new(self.0.path()).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path()).collect()
    }
}

#[test]
fn install_play_and_uninstall_leave_the_home_as_it_was() {
    let user = User::new();
    let (game, setup, before) = (user.installed("redcliffs"), user.installed("redcliffs-setup"), user.tree());
    user.run(SETUP, &format!("install|--prefix|{PREFIX}|--lang|ko|--yes"), 0);
    assert!(user.run(&setup, "verify", 0).contains("정상"));
    assert!(user.run(&game, "simulate|--map|changban|--players|easy,easy|--ticks|50", 0).contains("\"tick\":50"));

    // The game's complaint about the mod tells that it has started. While it runs, nothing is removed.
    let mut playing =
        user.command(&game, "--mod|absent").env("SDL_VIDEODRIVER", "dummy").stderr(Stdio::piped()).spawn().unwrap();
    let has_started = BufReader::new(playing.stderr.as_mut().unwrap()).lines().next().is_some();
    let refusal = user.command(&setup, "uninstall|--yes|--lang|en").output().unwrap();
    playing.kill().unwrap();
    playing.wait().unwrap();
    assert!(has_started && String::from_utf8_lossy(&refusal.stderr).contains("is running"), "{refusal:?}");
    user.run(&setup, "verify", 0);

    user.run(&setup, "uninstall|--yes", 0);
    assert_eq!(user.tree(), before);
}

#[test]
fn saves_stay_unless_their_removal_is_asked_for() {
    let user = User::new();
    let files = ["saves/mine.save", "replays/automatic/recording-1.replay", "saves/notes.txt", "maps/mine.map"];
    let files = files.map(|name| user.path(".local/share/redcliffs").join(name));
    for file in &files {
        fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, "")).unwrap();
    }
    for (option, kept) in [("", [true; 4]), ("--remove-saves", [false, false, true, true])] {
        user.run(SETUP, "--yes", 0);
        user.run(user.path(".local/bin/redcliffs-setup"), &format!("uninstall|--yes|{option}"), 0);
        assert_eq!(files.each_ref().map(|file| file.exists()), kept);
    }
}

#[test]
fn refusals_change_nothing_and_say_why() {
    let user = User::new();
    let before = user.tree();
    let refusals = [
        ("install", 1, "--yes"),
        ("", 1, "redcliffs-setup install --yes"),
        ("verify|--prefix|nowhere", 1, "nowhere"),
        ("uninstall|--yes|--lang|ja", 1, "インストールされていません"),
        ("install|--yes|--lang|klingon", 2, "klingon"),
        ("install|--remove-saves", 2, "uninstall"),
    ];
    for (line, code, reason) in refusals {
        assert!(user.run(SETUP, line, code).contains(reason), "{line}");
    }
    assert_eq!(user.tree(), before);
}
