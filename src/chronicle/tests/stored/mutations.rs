//! Seeded changes to each format. Whatever is not refused must play on, and a save must be drawn.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use cbor4ii::core::Value;
use chronicle::{Playback, Replay, Save, restore, snapshot};
use referee::Match;
use rules::{Controller, Dice, Happening, Opening, Side};

use crate::drawing;
use crate::matches::*;
use crate::parts::Parts;

/// A little over one round of the computer players' duties.
const TICKS: u32 = 45;
const EDGES: [i128; 16] = [0, 1, 2, 3, 7, 9, -1, 100, 199, 254, 255, 1000, 32_767, 65_535, 1 << 24, (1 << 32) - 1];

type Use = fn(Vec<u8>) -> bool;

fn play_on(referee: Match) {
    let referee = run(referee, TICKS);
    let battle = referee.battle();
    std::hint::black_box((battle.figures(None).count(), battle.buildings(Some(Side(0))).count()));
}

fn use_save(file: Vec<u8>) -> bool {
    Save::decode(&file).inspect(drawing::show).map(|save| play_on(save.referee)).is_ok()
}

fn use_snapshot(file: Vec<u8>) -> bool {
    restore(&file).map(play_on).is_ok()
}

fn use_replay(file: Vec<u8>) -> bool {
    Replay::decode(file)
        .map(|replay| {
            let mut playback = Playback::new(replay);
            playback.seek(TICKS);
            // To the last snapshot, which is checked only now.
            playback.seek(u32::MAX);
        })
        .is_ok()
}

fn formats() -> [(Vec<u8>, Use); 3] {
    let referee = run(opening(), 60);
    let replay = record(opening(), 50).0;
    [(save_bytes(&referee), use_save), (snapshot(&referee).unwrap(), use_snapshot), (replay, use_replay)]
}

fn scramble(bytes: &mut Vec<u8>, dice: &mut Dice) {
    let (at, byte) = (dice.below(bytes.len() as u32) as usize, dice.below(256) as u8);
    match dice.below(6) {
        0 => bytes.truncate(at),
        1 => bytes.insert(at, byte),
        2 => bytes.iter_mut().skip(at).take(9).for_each(|it| *it = 0xff),
        _ => bytes.get_mut(at).into_iter().for_each(|it| *it ^= byte.max(1)),
    }
}

#[test]
fn ten_thousand_changes_to_the_bytes_of_each_format_are_all_noticed() {
    for (file, using) in formats() {
        for seed in 0..10_000 {
            let mut changed = file.clone();
            scramble(&mut changed, &mut Dice::new(seed, 0));
            assert!(changed == file || !using(changed), "seed {seed}");
        }
    }
}

fn mend_checksums(changes: u64) {
    for (file, using) in formats() {
        let whole = Parts::of(&file);
        for seed in 0..changes {
            let (mut parts, dice) = (whole.clone(), &mut Dice::new(seed, 1));
            // All but the end, which holds nothing.
            let [one, other] = [(); 2].map(|()| dice.below(parts.chunks.len() as u32 - 1) as usize);
            match dice.below(12) {
                0 => scramble(&mut parts.header, dice),
                1 => parts.chunks.swap(one, other + 1),
                2 => parts.chunks[one].kind = parts.chunks[other].kind,
                3 => parts.chunks[other + 1].tick = dice.pick(&EDGES).unwrap() as u32,
                4..8 => scramble(&mut parts.chunks[one].packed, dice),
                _ => {
                    let mut plain = parts.chunks[one].plain();
                    scramble(&mut plain, dice);
                    parts.chunks[one].set_plain(&plain);
                }
            }
            assert!(catch_unwind(|| using(parts.join())).is_ok(), "seed {seed}");
        }
    }
}

/// Every place in a value, grouped by its names, so that a rare field is changed as often as a common one.
fn chart(value: &Value, name: &str, place: &mut Vec<usize>, places: &mut BTreeMap<String, Vec<Vec<usize>>>) {
    places.entry(name.to_owned()).or_default().push(place.clone());
    let field = |key: &Value| if let Value::Text(key) = key { format!("{name}.{key}") } else { format!("{name}.*") };
    let inner: Vec<_> = match value {
        Value::Array(items) => items.iter().map(|item| (format!("{name}[]"), item)).collect(),
        Value::Map(fields) => {
            fields.iter().flat_map(|(key, it)| [(format!("{name}.key"), key), (field(key), it)]).collect()
        }
        _ => Vec::new(),
    };
    for (index, (name, item)) in inner.into_iter().enumerate().filter(|(_, (it, item))| !is_field_name(it, item)) {
        place.push(index);
        chart(item, &name, place, places);
        place.pop();
    }
}

fn is_field_name(name: &str, value: &Value) -> bool {
    name.ends_with(".key") && matches!(value, Value::Text(_))
}

fn reach<'a>(value: &'a mut Value, place: &[usize]) -> &'a mut Value {
    place.iter().fold(value, |value, &index| match value {
        Value::Array(items) => &mut items[index],
        Value::Map(fields) => {
            let (key, item) = &mut fields[index / 2];
            if index.is_multiple_of(2) { key } else { item }
        }
        _ => unreachable!("the chart was made of this value"),
    })
}

fn altered(value: &Value, sibling: Value, dice: &mut Dice) -> Value {
    match (value, dice.below(5)) {
        (Value::Integer(number), 0) => Value::Integer(number + [-1, 1][dice.below(2) as usize]),
        (Value::Integer(_), _) => Value::Integer(dice.pick(&EDGES).unwrap()),
        (Value::Bool(truth), _) => Value::Bool(!truth),
        (Value::Array(_), 0) => Value::Array(Vec::new()),
        (Value::Array(items), 1) => Value::Array(items.iter().skip(1).cloned().collect()),
        (Value::Array(items), 2) => Value::Array([&items[..], items].concat()),
        (Value::Map(_), 0) => Value::Null,
        _ => sibling,
    }
}

/// Files in which most of what a match can hold is present, with the chunk to change.
fn rich_files() -> Vec<(Vec<u8>, u8, Use)> {
    const SCENARIO: &str = include_str!("scenario.txt");
    const RAID: &str =
        "[scenario]\nregion = fleet 50 43 56 49\nregion = upwind 60 44 64 48\nevent = raid\nwhen = time 20
        do = reinforce 0 4 chained-ships fleet -\ndo = reinforce 2 4 fire-ship upwind raiders
        do = attack 2 @raiders anywhere fleet";
    let saw = |what: fn(&Happening) -> bool| move |it: &Match| it.events().iter().any(|event| what(&event.what));
    let duel = run_until(fight(), saw(|it| matches!(it, Happening::DuelBegan { .. })));
    let fleets = with_scenario("red-cliffs", RAID, Opening::Grand, &[HARD; 4]);
    let fire = run(run_until(fleets, saw(|it| *it == Happening::Burst)), 30);
    let town = run(with_scenario("bowang", SCENARIO, Opening::Normal, &[HARD; 2]), 4000);
    let orders = record(begin("changban", Opening::Normal, &[Controller::Human; 2]), 50).0;
    let saves = [fight(), duel, fire, town].map(|referee| (save_bytes(&referee), b'S', use_save as Use));
    saves.into_iter().chain([(orders, b'T', use_replay as Use)]).collect()
}

fn change_fields(changes: u64) {
    let (mut faults, mut accepted) = (BTreeSet::new(), 0);
    for (file, kind, using) in rich_files() {
        let mut parts = Parts::of(&file);
        let chunk = parts.chunks.iter().position(|chunk| chunk.kind == kind).unwrap();
        let (mut value, mut places) = (parts.chunks[chunk].value(), BTreeMap::new());
        chart(&value, "", &mut Vec::new(), &mut places);
        let places: Vec<_> = places.into_iter().collect();
        for seed in 0..changes {
            let dice = &mut Dice::new(seed, file.len() as u64);
            let (name, alike) = &places[dice.below(places.len() as u32) as usize];
            let [place, sibling] = [(); 2].map(|()| &alike[dice.below(alike.len() as u32) as usize]);
            let sibling = reach(&mut value, sibling).clone();
            let new = altered(reach(&mut value, place), sibling, dice);
            let told: String = format!("{name} = {new:?}").chars().take(160).collect();
            let old = std::mem::replace(reach(&mut value, place), new);
            parts.chunks[chunk].set(&value);
            *reach(&mut value, place) = old;
            match catch_unwind(AssertUnwindSafe(|| using(parts.join()))) {
                Ok(is_accepted) => accepted += u64::from(is_accepted),
                Err(_) => _ = faults.insert(told.clone()).then(|| eprintln!("that was {told}")),
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(accepted > changes, "too few changes reach the simulation: {accepted}");
}

#[test]
fn changes_with_mended_checksums_cause_no_panic() {
    mend_checksums(300);
}

#[test]
fn changes_to_single_fields_cause_no_panic() {
    change_fields(80);
}

#[test]
#[ignore = "takes some minutes"]
fn ten_thousand_changes_with_mended_checksums_cause_no_panic() {
    mend_checksums(10_000);
}

#[test]
#[ignore = "takes some minutes"]
fn ten_thousand_changes_to_single_fields_cause_no_panic() {
    change_fields(2500);
}
