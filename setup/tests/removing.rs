use std::os::unix::fs::{PermissionsExt, symlink};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::manifest::Manifest;
use crate::{remove_player_files, uninstall};

fn remove(machine: &Machine) -> Result<Vec<PathBuf>, Trouble> {
    uninstall(&machine.site)
}

#[test]
fn only_what_was_installed_goes() {
    let machine = Machine::new();
    for decoy in ["bin/other", "lib/redcliffs/notes", "share/redcliffs/saves/quick.save"] {
        write(&machine.installed(decoy), "decoy");
    }
    write(&machine.home(MENU).join("redcliffs.desktop"), "decoy");
    fs::create_dir(machine.installed("share/doc")).unwrap();
    let before = machine.tree();
    machine.install();
    assert_eq!((remove(&machine), machine.tree()), (Ok(vec![]), before));
    machine.assert_refuses(Cause::NotInstalled, remove);
}

#[test]
fn files_that_were_changed_or_added_stay() {
    let machine = Machine::new();
    machine.install();
    let (changed, added) = (machine.installed("share/doc/redcliffs/LICENSE"), machine.installed("bin/added"));
    write(&changed, "changed");
    write(&added, "added");
    assert_eq!(remove(&machine), Ok(vec![changed.clone()]));
    assert_eq!([read(&changed), read(&added)], ["changed", "added"]);
    assert!(!machine.installed("lib").exists());
}

#[test]
fn no_link_is_followed() {
    for name in ["bin/redcliffs", "bin", "share"] {
        let machine = Machine::new();
        machine.install();
        fs::rename(machine.installed(name), machine.home("elsewhere")).unwrap();
        symlink(machine.home("elsewhere"), machine.installed(name)).unwrap();
        let elsewhere = || machine.tree().into_iter().filter(|(path, _)| path.starts_with(machine.home("elsewhere")));
        let before: Tree = elsewhere().collect();
        assert!(!remove(&machine).unwrap().is_empty());
        assert_eq!(elsewhere().collect::<Tree>(), before);
        assert!(machine.installed(name).is_symlink());
    }
}

#[test]
fn a_manifest_that_points_outside_deletes_nothing_even_with_a_right_checksum() {
    let machine = Machine::new();
    machine.install();
    let text = read(&machine.installed(MANIFEST));
    let letter = machine.home("letter.txt").display().to_string();
    let forgeries = [
        ("bin/redcliffs-editor", "../../letter.txt"),
        ("bin/redcliffs-editor", "bin/../../../letter.txt"),
        ("bin/redcliffs-editor", &letter),
        ("bin/redcliffs-editor", r"..\\letter.txt"),
        ("share/doc", ".."),
        ("redcliffs.desktop", "firefox.desktop"),
    ];
    for (own, foreign) in forgeries {
        let body = text.split_once('\n').unwrap().1.replace(&format!("\"{own}\""), &format!("\"{foreign}\""));
        write(&machine.installed(MANIFEST), &Manifest::sealed(&body));
        machine.assert_refuses(Cause::DamagedManifest, remove);
    }
}

#[test]
fn any_damage_to_the_manifest_is_noticed() {
    let machine = Machine::new();
    machine.install();
    let sound = read(&machine.installed(MANIFEST));
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(208), failure_persistence: None, ..Default::default() };
    proptest!(config, |(at in 0..sound.len(), cut in prop_oneof![0..3_usize, Just(sound.len())], noise in "[0-9a-f/.\n]{0,2}")| {
        let mut text = sound.clone();
        text.replace_range(sound.floor_char_boundary(at)..sound.floor_char_boundary(at + cut), &noise);
        prop_assert_eq!(Manifest::parse(&text).is_some(), text == sound);
    });
}

#[test]
fn a_moved_install_is_removed_from_where_it_now_is() {
    let mut machine = Machine::new();
    machine.install();
    fs::rename(machine.site.prefix(), machine.home("moved")).unwrap();
    write(&machine.site.game(), "first");
    machine.assert_refuses(Cause::NotInstalled, remove);

    let newcomer = machine.site.game();
    machine.site = machine.site_at("moved");
    assert_eq!(machine.faults(), [Cause::Moved]);
    remove(&machine).unwrap();
    let files: Vec<_> = machine.tree().into_iter().filter(|(_, contents)| contents != "folder").collect();
    assert_eq!(files, [(machine.home("letter.txt"), "decoy".into()), (newcomer, "first".into())]);
}

#[test]
fn repair_points_the_launchers_at_a_moved_install() {
    let mut machine = Machine::new();
    machine.install();
    fs::rename(machine.site.prefix(), machine.home("moved")).unwrap();
    machine.site = machine.site_at("moved");
    machine.run(Purpose::Repair).unwrap();
    assert_eq!(machine.faults(), []);
    assert!(read(&machine.home(MENU).join("redcliffs.desktop")).contains("moved/bin/redcliffs"));
}

#[test]
fn removing_a_copy_leaves_the_original_whole() {
    let machine = Machine::new();
    machine.install();
    write(&machine.home("copy").join(MANIFEST), &read(&machine.installed(MANIFEST)));
    uninstall(&machine.site_at("copy")).unwrap();
    assert_eq!(machine.faults(), []);
}

#[test]
fn a_read_only_install_is_left_whole() {
    let machine = Machine::new();
    machine.install();
    let set_mode = |mode| fs::set_permissions(machine.installed("bin"), fs::Permissions::from_mode(mode)).unwrap();
    set_mode(0o555);
    machine.assert_refuses(Cause::ReadOnly, remove);
    set_mode(0o755);
}

#[test]
fn of_the_players_files_only_plain_listed_ones_go() {
    let machine = Machine::new();
    ["saves/one", "saves/notes", "replays/two"].iter().for_each(|name| write(&machine.home(name), "kept"));
    symlink(machine.home("letter.txt"), machine.home("saves/link")).unwrap();
    remove_player_files(&["saves/one", "saves/link", "saves", "replays/two", "replays"].map(|it| machine.home(it)))
        .unwrap();
    assert!(
        machine
            .tree()
            .into_keys()
            .eq(["", "letter.txt", "saves", "saves/link", "saves/notes"].map(|it| machine.home(it)))
    );
}
