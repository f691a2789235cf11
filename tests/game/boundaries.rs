//! The three boundaries, read from the manifests and, where a manifest cannot tell, from the sources.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use toml::Table;

const SIMULATION: [&str; 5] = ["march", "rules", "battle", "strategy", "mapgen"];
const ENGINE: [&str; 5] = ["formats", "film", "media", "engine", "platform"];

fn folder_of(member: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(member)
}

fn is_member(name: &str) -> bool {
    folder_of(name).join("Cargo.toml").exists()
}

fn direct_dependencies(member: &str) -> Vec<String> {
    let manifest: Table = fs::read_to_string(folder_of(member).join("Cargo.toml")).unwrap().parse().unwrap();
    manifest
        .get("dependencies")
        .and_then(|table| table.as_table())
        .into_iter()
        .flat_map(|table| table.keys().cloned())
        .collect()
}

/// All that a member names, itself or through other members.
fn dependencies(member: &str) -> BTreeSet<String> {
    let direct = direct_dependencies(member);
    let indirect: Vec<_> = direct.iter().filter(|name| is_member(name)).flat_map(|name| dependencies(name)).collect();
    direct.into_iter().chain(indirect).collect()
}

/// The files that are compiled into the game, without their tests.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let shipped = paths.filter(|path| !path.file_stem().is_some_and(|stem| stem == "tests" || stem == "examples"));
    shipped
        .flat_map(|path| match fs::read_to_string(&path) {
            Ok(text) => vec![(path, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned())],
            Err(_) => sources(&path),
        })
        .collect()
}

#[test]
fn the_simulation_knows_no_screen_clock_file_float_or_hash_order() {
    let libraries = ["arrayvec", "rand_pcg", "serde", "strum", "thiserror", "toml"];
    for member in SIMULATION {
        for name in dependencies(member) {
            assert!(SIMULATION.contains(&&*name) || libraries.contains(&&*name), "{member} depends on {name}");
        }
        for (path, text) in sources(&folder_of(member)) {
            // Serde's trait makes every serialiser name the floats, although the state has none.
            let text = text.replace("serialize_f32(float: f32)", "").replace("serialize_f64(float: f64)", "");
            let mut words = text.split(|character: char| !character.is_alphanumeric());
            let barred = words
                .find(|word| ["f32", "f64", "HashMap", "HashSet", "Instant", "SystemTime", "fs", "env"].contains(word));
            assert_eq!(barred, None, "{}", path.display());
        }
        assert!(
            fs::read_to_string(folder_of(member).join("lib.rs")).unwrap().contains("deny(clippy::float_arithmetic)"),
            "{member}"
        );
    }
}

#[test]
fn the_opponent_and_the_players_hand_cannot_name_the_world() {
    for member in ["strategy", "control", "panel"] {
        assert!(!dependencies(member).contains("battle"), "{member}");
    }
}

#[test]
fn the_engine_cannot_name_the_game() {
    for member in ENGINE {
        let strangers: Vec<_> =
            dependencies(member).into_iter().filter(|name| is_member(name) && !ENGINE.contains(&&**name)).collect();
        assert_eq!(strangers, [""; 0], "{member}");
    }
}

#[test]
fn only_the_platform_names_sdl() {
    let members = fs::read_dir(folder_of("")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let naming: Vec<_> =
        members.filter(|name| is_member(name) && direct_dependencies(name).contains(&"sdl2".into())).collect();
    assert_eq!(naming, ["platform"]);
}
