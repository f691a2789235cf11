//! The synthesiser, and the sounds and music that the game comes with.

use ::sound::{Effect, Piece};
use strum::VariantArray;

use super::*;

/// A MIDI file of one note, half a second long.
pub fn song(channel: u8, program: u8, key: u8) -> Vec<u8> {
    let events = [0, 0xC0 | channel, program - 1, 0, 0x90 | channel, key, 100, 96, key, 0, 0, 0xFF, 0x2F, 0];
    [&b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0\x0E"[..], &events].concat()
}

fn heard(file: &[u8], seconds: f64) -> Vec<Frame> {
    let tape = &mut Tape::default();
    let _player = playing(tape, file);
    record(tape, seconds)
}

#[test]
fn every_instrument_sounds_and_the_pitched_ones_are_in_tune() {
    for program in 1..=128 {
        let note = heard(&song(0, program, 69), 0.45);
        assert!(peak(&note) > 30, "program {program} is silent");
        // The rest are drums and noises.
        if program <= 115 {
            let cents = cents_from(&note, 440.0);
            assert!(cents.abs() <= 12, "program {program} is {cents} cents out");
        }
    }
    for key in 35..=81 {
        assert!(peak(&heard(&song(9, 1, key), 0.2)) > 300, "drum {key} is silent");
    }
}

#[test]
fn the_whole_keyboard_is_in_tune() {
    for key in (36..=108).step_by(5) {
        let cents = cents_from(&heard(&song(0, 72, key), 0.45)[2000..], hertz_of(key));
        assert!(cents.abs() <= 5, "key {key} is {cents} cents out");
    }
}

#[test]
fn every_piece_is_long_and_sounds_at_a_fair_level_throughout() {
    for &piece in Piece::VARIANTS {
        let tape = &mut Tape::default();
        let name = format!("music/{}.mid", <&str>::from(piece));
        let mut player = playing(tape, content::archive().plain(&name).unwrap());
        let length = player.status().length;
        assert!(length >= Duration::from_secs(90), "{name}");
        for fifth in 1..5 {
            player.seek(length * fifth / 5);
            let level = level(&record(tape, 3.0), 0);
            assert!((-36.0..-12.0).contains(&level), "{name} is at {level} dB, {fifth} fifths in");
        }
    }
}

#[test]
fn every_effect_has_a_recipe_and_every_recipe_an_effect() {
    let archive = content::archive();
    let mut baked: Vec<_> = archive.names("sounds/").filter_map(|it| it["sounds/".len()..].split('.').next()).collect();
    let mut wanted: Vec<&str> = Effect::VARIANTS.iter().map(Into::into).collect();
    baked.sort_unstable();
    wanted.sort_unstable();
    baked.dedup();
    assert_eq!(baked, wanted);
    let entries = archive.names("sounds/").chain(archive.names("music/"));
    assert!(entries.map(|name| archive.plain(name).unwrap().len()).sum::<usize>() < 2_500_000);
}
