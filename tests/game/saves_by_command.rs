//! `--save`, `--load`, `--record` and `replay`.

use std::fs;

use chronicle::{Reel, Replay, Save};

use crate::player::library;
use crate::program::{output_of, refusal_of};

const MATCH: &str = "simulate --map changban --players hard,normal --grand";

#[test]
fn a_load_in_a_new_process_and_a_replay_end_as_the_unbroken_match_does() {
    let home = tempfile::tempdir().unwrap();
    let ran = |line: &str| output_of(home.path(), line);
    let unbroken = ran(&format!("{MATCH} --ticks 1300 --record whole.replay"));
    ran(&format!("{MATCH} --ticks 501 --save half.save"));
    assert_eq!(ran("--lang ja simulate --load half.save --ticks 1300 --record rest.replay"), unbroken);
    assert_eq!([ran("replay whole.replay --check"), ran("replay rest.replay --check")], [unbroken.as_str(); 2]);
}

#[test]
fn a_save_keeps_the_rules_that_it_was_played_under() {
    let home = tempfile::tempdir().unwrap();
    let ran = |line: &str| output_of(home.path(), line);
    let units = library().files.text("data/rules/units.toml").unwrap().replace("sight = 6", "sight = 4");
    fs::create_dir_all(home.path().join("mod/data/rules")).unwrap();
    fs::write(home.path().join("mod/data/rules/units.toml"), units).unwrap();
    ran(&format!("--mod mod {MATCH} --ticks 10 --save modded.save"));
    let loaded = ran("simulate --load modded.save --ticks 200");
    assert_eq!(loaded, ran(&format!("--mod mod {MATCH} --ticks 200")));
    assert_ne!(loaded, ran(&format!("{MATCH} --ticks 200")));
}

#[test]
fn bad_files_are_refused_by_name_and_cause() {
    let home = tempfile::tempdir().unwrap();
    output_of(home.path(), &format!("{MATCH} --ticks 5 --save a.save --record a.replay"));
    let whole = fs::read(home.path().join("a.save")).unwrap();
    fs::write(home.path().join("cut.save"), &whole[..whole.len() - 1]).unwrap();
    for (line, complaint) in [
        ("simulate --load cut.save", "cut.save: the file is truncated"),
        ("--load cut.save", "cut.save: the file is truncated"),
        ("simulate --load a.replay", "a.replay: this is a file of another kind"),
        ("replay a.save --check", "a.save: this is a file of another kind"),
        ("replay missing", "missing: cannot be read"),
        ("simulate --load a.save --ticks 6 --save nowhere/b.save", "b.save: cannot be written"),
    ] {
        let told = refusal_of(home.path(), line, 1);
        assert!(told.contains(complaint), "{line}: {told}");
    }
    refusal_of(home.path(), "simulate --load a.save --map changban --players easy,easy", 2);
}

#[test]
fn a_check_fails_where_this_edition_has_drifted_and_passes_where_another_has() {
    let home = tempfile::tempdir().unwrap();
    output_of(home.path(), &format!("{MATCH} --ticks 5 --save a.save"));
    let Save { mut referee, view } = Save::read(&home.path().join("a.save")).unwrap();
    let mut label = screens::label(&library(), &referee, &view);
    let reel = Reel::new(&referee, &label).unwrap();
    // The reel is not told of this command.
    referee.submit(rules::Side(0), rules::Command::new([], rules::Verb::Resign, rules::Object::None));
    referee.step();
    label.tick += 1;
    Replay::write(&home.path().join("ours"), reel.clone().finish(&referee, &label)).unwrap();
    label.edition = "0.0.1".to_owned();
    Replay::write(&home.path().join("older"), reel.finish(&referee, &label)).unwrap();
    assert!(refusal_of(home.path(), "replay ours --check", 1).contains("differs from its recording by tick 6"));
    assert!(output_of(home.path(), "replay older --check").contains(&format!("{:016x}", referee.hash())));
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_leaves_the_earlier_save() {
    let home = tempfile::tempdir().unwrap();
    output_of(home.path(), &format!("{MATCH} --ticks 5 --save a.save"));
    let before = fs::read(home.path().join("a.save")).unwrap();
    // A limit on the size of files fails a write half way, as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" simulate --load a.save --ticks 9 --save a.save";
    let mut shell = std::process::Command::new("sh");
    let ended = shell.args(["-c", script, env!("CARGO_BIN_EXE_redcliffs")]).current_dir(home.path()).output().unwrap();
    assert!(
        ended.status.code() == Some(1) && String::from_utf8_lossy(&ended.stderr).contains("a.save: cannot be written")
    );
    assert_eq!((fs::read(home.path().join("a.save")).unwrap(), home.path().read_dir().unwrap().count()), (before, 1));
}
