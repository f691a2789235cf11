//! The computer opponent, in whole matches.

use std::sync::Arc;

use battle::Battle;
use referee::{Doctrine, Match, Stats};
use rules::*;
use strategy::Opponent;

use crate::{HARD, begin, text};

const EASY: Controller = Controller::Computer(Level::Easy);
const MINUTE: u32 = 60 * TICKS_A_SECOND;
const COMPUTER: Side = Side(0);
const PLAYER: Side = Side(1);

/// Plays until `done`, and returns whether that came in time.
fn within(referee: &mut Match, minutes: u32, mut done: impl FnMut(&Match) -> bool) -> bool {
    while !done(referee) {
        if referee.battle().tick() >= minutes * MINUTE || referee.battle().outcome().is_some() {
            return false;
        }
        referee.step();
    }
    true
}

fn winner(referee: &mut Match, minutes: u32) -> Option<Side> {
    within(referee, minutes, |_| false);
    referee.battle().outcome()?.winner
}

/// A hard computer against a player who does nothing, on a map that has been altered.
fn altered(map: &str, alter: impl FnOnce(&mut Map, &Rules)) -> (Arc<Rules>, Arc<Doctrine>, Setup) {
    let referee = begin(map, 1, Opening::Normal, &[HARD, Controller::Human]);
    let (rules, mut setup) = (referee.battle().rules().clone(), referee.battle().setup().clone());
    alter(Arc::make_mut(&mut setup.map), &rules);
    let doctrine = Doctrine::parse(&text(Doctrine::FILE).unwrap(), &rules).unwrap();
    (rules, Arc::new(doctrine), setup)
}

fn overcomes(map: &str, minutes: u32, alter: impl FnOnce(&mut Map, &Rules)) -> bool {
    let (rules, doctrine, setup) = altered(map, alter);
    winner(&mut Match::new(rules, doctrine, setup), minutes) == Some(COMPUTER)
}

fn erect(map: &mut Map, rules: &Rules, id: &str, cell: Cell) {
    map.place(Landmark::Building(PLAYER, rules.buildings.find(id).unwrap()), cell);
}

#[test]
fn hard_beats_easy_from_either_seat_by_land_and_by_water() {
    for (map, players, seat) in
        [("changban", [HARD, EASY], 0), ("changban", [EASY, HARD], 1), ("dongting", [EASY, HARD], 1)]
    {
        assert_eq!(winner(&mut begin(map, 7, Opening::Normal, &players), 25), Some(Side(seat)), "{map}");
    }
}

#[test]
fn what_the_shroud_hides_changes_no_command() {
    let commands = |id: &str, ground: Terrain, place: Cell| {
        let (rules, doctrine, setup) = altered("changban", |map, rules| {
            Area::new(Cell::new(58, 0), 14).cells().for_each(|cell| map.terrain[cell] = Terrain::Mountain);
            Area::new(Cell::new(66, 0), 6).cells().for_each(|cell| map.terrain[cell] = Terrain::Grass);
            map.terrain[Cell::new(71, 5)] = ground;
            map.features.retain(|feature| feature.cell.x < 56 || feature.what == Landmark::Start);
            for cell in Area::new(place, 3).cells() {
                map.place(Landmark::Unit(PLAYER, rules.units.find(id).unwrap()), cell);
            }
        });
        let (mut battle, mut opponent) = (Battle::new(rules, setup), Opponent::new(COMPUTER, Level::Hard, 1));
        let mut given = Vec::new();
        while battle.tick() < 8 * MINUTE {
            for command in opponent.think(&doctrine, &battle.eyes(COMPUTER)) {
                _ = battle.execute(COMPUTER, &command);
                given.push((battle.tick(), command));
            }
            battle.step();
        }
        given
    };
    let (valley, roadside) = (Cell::new(67, 0), Cell::new(44, 34));
    let hidden = commands("cavalry", Terrain::Water, valley);
    assert!(hidden.len() > 200);
    assert!(hidden == commands("spearmen", Terrain::Forest, valley + Cell::new(1, 1)));
    assert!(commands("cavalry", Terrain::Water, roadside) != commands("spearmen", Terrain::Water, roadside));
}

#[test]
fn easy_leaves_a_beginner_eight_minutes_and_then_comes_with_a_few() {
    for seed in 0..3 {
        let mut referee = begin("changban", seed, Opening::Normal, &[EASY, Controller::Human]);
        let struck = |referee: &Match| {
            referee
                .events()
                .iter()
                .any(|it| matches!(it.what, Happening::Struck { target, .. } if target.side == PLAYER))
        };
        assert!(!within(&mut referee, 8, struck) && within(&mut referee, 13, struck));
        let eyes = referee.battle().eyes(COMPUTER);
        assert!(eyes.own_units().filter(|unit| unit.cell.x > 36).count() <= 6);
    }
}

#[test]
fn the_town_grows_with_a_lane_round_every_building() {
    let mut referee = begin("bowang", 2, Opening::Normal, &[HARD, Controller::Human]);
    within(&mut referee, 6, |_| false);
    let eyes = referee.battle().eyes(COMPUTER);
    let town: Vec<BuildingView> = eyes.own_buildings().collect();
    assert!(town.len() >= 14 && eyes.level() >= 1);
    for building in &town {
        assert_eq!(town.iter().filter(|other| other.area.within(building.area, 1)).count(), 1);
        assert!(building.area.border().all(|cell| referee.battle().terrain()[cell].carries(Element::Land)));
    }
}

#[test]
fn it_breaks_through_a_ring_of_walls_and_towers() {
    assert!(overcomes("changban", 20, |map, rules| {
        let town = Area::around(map.start(PLAYER).unwrap(), 8);
        let open: Vec<Cell> = town.border().filter(|&cell| map.terrain[cell].bears(Element::Land)).collect();
        open.into_iter().for_each(|cell| erect(map, rules, "wall", cell));
        [(50, 22), (53, 23), (50, 19)].into_iter().for_each(|(x, y)| erect(map, rules, "tower", Cell::new(x, y)));
    }));
}

#[test]
fn it_breaks_a_wall_that_is_far_from_the_town() {
    assert!(overcomes("changban", 20, |map, rules| {
        for cell in map.terrain.cells() {
            match map.terrain[cell] {
                Terrain::Ford => map.terrain[cell] = Terrain::Water,
                Terrain::Bridge if cell.x == 37 => {
                    map.terrain[cell] = Terrain::Road;
                    erect(map, rules, "wall", cell);
                }
                _ => {}
            }
        }
    }));
}

#[test]
fn it_hunts_down_a_last_camp_in_a_corner_or_on_an_island() {
    assert!(overcomes("changban", 25, |map, rules| erect(map, rules, "infantry-camp", Cell::new(66, 65))));
    assert!(overcomes("dongting", 35, |map, rules| erect(map, rules, "infantry-camp", Cell::new(86, 52))));
}

#[test]
fn four_hard_sides_at_the_red_cliffs_use_the_whole_game() {
    let mut referee = begin("red-cliffs", 1, Opening::Normal, &[HARD; 4]);
    let all_seen = |referee: &Match| {
        let Stats { kills, formations, stratagems, duels, ships_built, landings, fires_spread } = referee.stats();
        ![kills, formations, stratagems, duels, ships_built, landings, fires_spread].contains(&0)
    };
    assert!(within(&mut referee, 25, all_seen), "{:?}", referee.stats());
}

#[test]
fn grand_armies_fight_at_once_and_for_minutes() {
    let mut referee = begin("huarong", 1, Opening::Grand, &[HARD; 4]);
    for minute in 1..=3 {
        let before = referee.stats().kills;
        within(&mut referee, minute, |_| false);
        assert!(referee.stats().kills >= before + 10, "in minute {minute}");
    }
}

#[test]
fn it_leaves_an_events_ambush_to_carry_out_its_order() {
    let (rules, doctrine, setup) = altered("changban", |map, rules| {
        let Cell { x, y } = map.starts().nth(1).unwrap();
        let ambush = format!(
            "[scenario]\nregion = yard {0} {1} {2} {3}\nevent = ambush\n\
             do = reinforce 0 5 spearmen yard guards\ndo = hold 0 @guards anywhere\n[terrain]",
            x - 12,
            y - 12,
            x - 9,
            y - 9
        );
        *map = Map::parse("ambush", &map.to_text(rules).replace("[terrain]", &ambush), rules).unwrap();
    });
    let mut referee = Match::new(rules, doctrine, setup);
    within(&mut referee, 1, |_| false);
    let eyes = referee.battle().eyes(COMPUTER);
    assert_eq!(eyes.own_units().filter(|unit| unit.doing == Some(Doing::Holding)).count(), 5);
}
