use std::os::unix::fs::{PermissionsExt, symlink};

use super::*;
use crate::uninstall;

#[test]
fn an_install_has_the_programs_the_licences_the_language_and_launchers() {
    let machine = Machine::new();
    write(&machine.bundle().0.join("licences/sdl.txt"), "zlib");
    machine.install();
    assert_eq!(read(&machine.installed("bin/redcliffs-editor")), "first");
    assert_eq!(read(&machine.installed("share/doc/redcliffs/licences/sdl.txt")), "zlib");
    assert!(read(&machine.installed("share/doc/redcliffs/LICENSE")).contains("MIT"));
    assert!(read(&machine.installed("share/doc/redcliffs/licences/unifont.txt")).contains("FONT"));
    assert_eq!(machine.site.chosen_language().unwrap(), "ko");
    let entry = read(&machine.home(MENU).join("redcliffs.desktop"));
    assert!(entry.contains("Name[zh_TW]=赤壁\n") && entry.contains("100%%f/games/bin/redcliffs\"\n"), "{entry}");
    let icon = entry.lines().find_map(|line| line.strip_prefix("Icon=")).unwrap();
    assert!(fs::read(icon).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn nothing_foreign_is_overwritten() {
    for name in ["bin/redcliffs", "bin/redcliffs.redcliffs-part", "bin/redcliffs-setup/notes", "share", "lib"] {
        let machine = Machine::new();
        write(&machine.installed(name), "mine");
        machine.assert_refuses(Cause::Foreign, |machine| machine.run(Purpose::Install));
    }
}

#[test]
fn nothing_is_written_through_a_link() {
    for (name, target) in [("bin", ""), ("lib", ""), ("bin/redcliffs", "letter.txt"), ("bin/redcliffs", "absent")] {
        let machine = Machine::new();
        fs::create_dir_all(machine.installed(name).parent().unwrap()).unwrap();
        symlink(machine.home(target), machine.installed(name)).unwrap();
        machine.assert_refuses(Cause::Foreign, |machine| machine.run(Purpose::Install));
    }
}

#[test]
fn a_prefix_that_cannot_be_a_folder_is_refused() {
    let machine = Machine::new();
    let paths = ["letter.txt", "letter.txt/games", "two\nlines", "absent/../games"].map(|path| machine.home(path));
    for prefix in paths.into_iter().chain([PathBuf::new()]) {
        assert_eq!(Site::new(&prefix, &machine.home(MENU)).unwrap_err().cause, Cause::BadFolder, "{prefix:?}");
    }
}

#[test]
fn a_bundle_without_the_game_installs_nothing() {
    let machine = Machine::new();
    fs::remove_file(machine.bundle().0.join("redcliffs")).unwrap();
    machine.assert_refuses(Cause::NeedsBundle, |machine| machine.run(Purpose::Install));
}

#[test]
fn programs_that_cargo_installed_are_used_and_stay_its_own() {
    let machine = Machine::new();
    write(&machine.site.game(), "first");
    fs::set_permissions(machine.site.game(), fs::Permissions::from_mode(0o755)).unwrap();
    let before = machine.tree();
    machine.install();
    uninstall(&machine.site).unwrap();
    assert_eq!(machine.tree(), before);
}

#[test]
fn a_second_install_has_launchers_of_its_own() {
    let mut machine = Machine::new();
    machine.install();
    let with_one = machine.tree();
    machine.site = machine.site_at("second");
    machine.install();
    assert!(read(&machine.home(MENU).join("redcliffs-2.desktop")).contains("second/bin"));
    uninstall(&machine.site).unwrap();
    assert_eq!(machine.tree(), with_one);
}

#[test]
fn verify_finds_what_repair_mends() {
    let machine = Machine::new();
    machine.assert_refuses(Cause::NotInstalled, |machine| machine.run(Purpose::Repair));
    machine.install();
    let sound = machine.tree();
    write(&machine.site.game(), "First");
    fs::set_permissions(machine.installed("bin/redcliffs-setup"), fs::Permissions::from_mode(0o644)).unwrap();
    fs::remove_file(machine.home(MENU).join("redcliffs.desktop")).unwrap();
    assert_eq!(machine.faults(), [Cause::Missing, Cause::Changed, Cause::Changed]);
    machine.run(Purpose::Repair).unwrap();
    assert_eq!((machine.faults(), machine.tree()), (vec![], sound));
}

#[test]
fn an_installed_setup_does_not_take_damage_for_a_new_version() {
    let machine = Machine::new();
    machine.install();
    let repair = |machine: &Machine| {
        Job::new(Purpose::Repair, &Bundle(machine.installed("bin")), &machine.site, &machine.edition)
            .and_then(|mut job| job.run(|_| {}))
    };
    fs::remove_file(machine.installed("lib/redcliffs/redcliffs.png")).unwrap();
    repair(&machine).unwrap();
    assert_eq!(machine.faults(), []);
    write(&machine.site.game(), "damaged");
    machine.assert_refuses(Cause::NeedsBundle, repair);
}

#[test]
fn repair_rebuilds_a_damaged_manifest() {
    let machine = Machine::new();
    machine.install();
    write(&machine.installed(MANIFEST), "");
    machine.assert_refuses(Cause::DamagedManifest, |machine| machine.run(Purpose::Install));
    machine.run(Purpose::Repair).unwrap();
    uninstall(&machine.site).unwrap();
    assert_eq!(machine.tree().into_values().filter(|contents| contents != "folder").collect::<Vec<_>>(), ["decoy"]);
}

#[test]
fn an_upgrade_replaces_the_programs_and_drops_what_is_no_longer_shipped() {
    let machine = Machine::new();
    let (before, extra) = (machine.tree(), machine.bundle().0.join("libSDL2-2.0.so.0"));
    write(&extra, "library");
    machine.install();
    assert!(machine.installed("lib/redcliffs/libSDL2-2.0.so.0").exists());
    fs::remove_file(extra).unwrap();
    machine.download("second");
    machine.install();
    assert_eq!(read(&machine.site.game()), "second");
    assert!(!machine.installed("lib/redcliffs/libSDL2-2.0.so.0").exists());
    uninstall(&machine.site).unwrap();
    assert_eq!(machine.tree(), before);
}
