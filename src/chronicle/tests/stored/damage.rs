//! Files that must be refused, each for its own reason.

use std::fs;

use cbor4ii::core::Value;
use chronicle::{Damage, Name, Save, Shelf, StoreError};

use crate::matches::*;
use crate::parts::{Parts, at};

#[test]
fn bad_files_are_listed_with_their_reasons_and_left_untouched() {
    let home = tempfile::tempdir().unwrap();
    let (vault, good) = (vault(home.path()), save_bytes(&opening()));
    let changed = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    let cut_out = [&good[..16], &good[good.len() - 13..]].concat();
    let files = [
        ("empty", Vec::new(), Damage::Empty),
        ("short", good[..6].to_vec(), Damage::Truncated),
        ("half", good[..good.len() / 2].to_vec(), Damage::Truncated),
        ("no end", good[..good.len() - 13].to_vec(), Damage::Truncated),
        ("flipped", changed(good.len() / 2, !good[good.len() / 2]), Damage::Altered),
        ("longer", [&good[..], &[0]].concat(), Damage::Altered),
        ("cut out", cut_out, Damage::Altered),
        ("picture", b"\x89PNG\r\n\x1a\n".repeat(9), Damage::Foreign),
        ("replay", record(opening(), 1).0, Damage::Foreign),
        ("newer", changed(8, 99), Damage::Newer(99)),
    ];
    vault.save_as("good", save(&opening()));
    vault.wait();
    files.iter().for_each(|(name, bytes, _)| fs::write(vault.path(Shelf::Saves, name), bytes).unwrap());
    fs::File::create(vault.path(Shelf::Saves, "huge")).unwrap().set_len(1 << 32).unwrap();
    fs::create_dir(vault.path(Shelf::Saves, "folder")).unwrap();

    let listed = vault.list(Shelf::Saves);
    let label = |name: &str| &listed.iter().find(|file| file.name == Name::Given(name.into())).unwrap().label;
    for (name, bytes, damage) in files {
        assert!(matches!(label(name), Err(StoreError::Damaged(_, found)) if *found == damage), "{name}");
        assert_eq!(fs::read(vault.path(Shelf::Saves, name)).unwrap(), bytes);
    }
    assert!(matches!(label("huge"), Err(StoreError::Damaged(_, Damage::TooLarge(_)))));
    assert!(matches!(label("folder"), Err(StoreError::Unreadable(..))) && label("good").is_ok());
}

#[test]
fn a_small_file_that_unpacks_to_a_great_one_is_refused() {
    let mut parts = Parts::of(&save_bytes(&opening()));
    parts.chunks[2].set_plain(&vec![0; 9 << 20]);
    assert!(matches!(Save::decode(&parts.join()), Err(Damage::TooLarge(_))));
}

#[test]
fn impossible_content_is_refused_although_its_checksums_are_right() {
    let parts = Parts::of(&save_bytes(&opening()));
    assert!(Save::decode(&parts.clone().edited(b'S', |_| {})).is_ok());
    let unit = |field| format!("battle.things.rows.0.1.thing.Unit.{field}");
    for (path, number, complaint) in [
        (unit("cell.x"), 30_000, "cell.x = 30000"),
        (unit("cell.y"), -1, "off the map"),
        (unit("kind"), 200, "kind = 200"),
        (unit("rank"), 4, "rank = 4"),
        (unit("health"), 0, "impossible health"),
        ("battle.rules.units.0.speed".into(), 0, "speed = 0"),
        ("battle.rules.roles.worker".into(), 99, "worker = 99"),
        ("battle.land.terrain.width".into(), 65, "a grid of 65"),
        ("battle.setup.seats.0.colour".into(), 8, "colour = 8"),
        ("battle.tick".into(), u32::MAX.into(), "tick = 4294967295"),
        ("opponents.0.0".into(), 5, "seat"),
    ] {
        let file = parts.clone().edited(b'S', |referee| *at(referee, &path) = Value::Integer(number));
        match Save::decode(&file) {
            Err(Damage::Impossible(what)) => assert!(what.contains(complaint), "{path}: {what}"),
            _ => panic!("{path} = {number} is not refused"),
        }
    }
    let stranger = parts.edited(b'V', |view| *at(view, "player") = Value::Integer(7));
    assert!(matches!(Save::decode(&stranger), Err(Damage::Impossible(_))));
}
