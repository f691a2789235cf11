//! Matches on random maps, with random commands mixed in: nothing breaks, and nobody is stuck.
//!
//! Spells of play alternate with spells in which nobody gives an order, since an order would free a stuck unit.

use std::ops::Range;
use std::sync::Arc;

use mapgen::{Recipe, Style};
use referee::Match;
use rules::*;

use crate::chance::random_command;
use crate::tables;
use crate::watch::Watch;

const SPELLS: u32 = 3;
const PLAY_SECONDS: u32 = 150;
const QUIET_SECONDS: u32 = Watch::PATIENCE + 30;
const AUDIT_SECONDS: u32 = 30;

#[test]
fn a_few_matches_endure() {
    endure(0..2);
}

#[test]
#[ignore = "takes some minutes"]
fn two_hundred_matches_endure() {
    endure(0..200);
}

pub fn endure(seeds: Range<u64>) {
    let (mut ticks, mut accepted, mut refused, mut landings) = (0, 0, 0, 0);
    let mut faults = Vec::new();
    for seed in seeds {
        let mut dice = Dice::new(seed, 9);
        let (recipe, mut referee) = begin(seed, &mut dice);
        let played = (0..SPELLS).try_for_each(|_| {
            refused += play(&mut referee, &mut dice)?;
            keep_quiet(&mut referee)
        });
        faults.extend(played.err().map(|fault| format!("{recipe}, tick {}: {fault}", referee.battle().tick())));
        ticks += referee.battle().tick();
        accepted += referee.commands().iter().sum::<u32>();
        landings += referee.stats().landings;
    }
    println!("{ticks} ticks, {accepted} commands accepted and {refused} refused, {landings} landings");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(accepted > 0 && refused > 0);
}

fn begin(seed: u64, dice: &mut Dice) -> (Recipe, Match) {
    let (rules, doctrine) = tables();
    let style = [Style::River, Style::Lakes, Style::Plains, Style::Passes][seed as usize % 4];
    let (seats, size) = (2 + dice.below(7) as u8, dice.pick(&[64, 64, 80, 96, 96, 128, 160, 256]).unwrap());
    let recipe = Recipe::new(style, seats, size, seed).unwrap();
    let mut map = recipe.generate();
    launch_fleets(&mut map, &rules, seats);
    let mut setup = Setup::skirmish(&rules, Arc::new(map), seed, [Controller::Human; SIDES]);
    setup.opening = if dice.chance(70) { Opening::Grand } else { Opening::Normal };
    setup.duels_halt = dice.chance(25);
    let teams = 2 + dice.below(seats.into()) as u8;
    setup.seats.iter_mut().flatten().for_each(|seat| seat.team %= teams);
    (recipe, Match::new(rules, doctrine, setup))
}

/// Gives each seat ships on the water nearest to it, as few would be built in time.
fn launch_fleets(map: &mut Map, rules: &Rules, seats: u8) {
    let is_open = |cell| Area::around(cell, 1).cells().all(|it| map.terrain.get(it) == Some(&Terrain::Water));
    let waters: Vec<Cell> = map.terrain.cells().filter(|&cell| is_open(cell)).collect();
    for side in (0..seats).map(Side) {
        let home = map.start(side).unwrap();
        let Some(&berth) = waters.iter().min_by_key(|cell| cell.distance_squared(home)) else { return };
        for ship in ["transport", "transport", "fire-ship", "chained-ships", "ramming-boat"] {
            map.place(Landmark::Unit(side, rules.units.find(ship).unwrap()), berth);
        }
    }
}

fn sides(referee: &Match) -> Vec<Side> {
    referee.battle().setup().sides().map(|(side, _)| side).collect()
}

/// Computers play every side, and are meddled with. Returns how many commands were refused.
fn play(referee: &mut Match, dice: &mut Dice) -> Result<usize, String> {
    let (sides, mut refused) = (sides(referee), 0);
    sides.iter().for_each(|&side| referee.stand_in(side, dice.pick(&Level::ALL)));
    for second in 1..=PLAY_SECONDS {
        // The last orders are all at random, so that the computer has no time to set them right.
        let is_last = second == PLAY_SECONDS;
        for &side in &sides {
            for _ in 0..if is_last { 200 } else { 2 } {
                let command = random_command(dice, referee.battle(), side);
                if command.verb != Verb::Resign || dice.chance(10) {
                    referee.submit(side, command);
                }
            }
            if is_last {
                referee.stand_in(side, None);
            }
        }
        refused += pass_second(referee, second)?;
    }
    Ok(refused)
}

fn keep_quiet(referee: &mut Match) -> Result<(), String> {
    let mut watch = Watch::default();
    (1..=QUIET_SECONDS).try_for_each(|second| pass_second(referee, second).and_then(|_| watch.look(referee.battle())))
}

fn pass_second(referee: &mut Match, second: u32) -> Result<usize, String> {
    let mut refused = 0;
    for _ in 0..TICKS_A_SECOND {
        referee.step();
        refused += referee.refusals().len();
    }
    if second.is_multiple_of(AUDIT_SECONDS) {
        referee.battle().audit()?;
    }
    Ok(refused)
}
