use std::collections::BTreeSet;

use rules::*;

use crate::field::*;

fn river() -> Field {
    Field::new().paint(Terrain::Water, 30..=34, 0..=63).paint(Terrain::Bridge, 30..=34, 20..=21)
}

fn apart(play: &Play) -> bool {
    let cells: Vec<Cell> = play.battle.figures(None).map(|figure| figure.view.cell).collect();
    cells.iter().collect::<BTreeSet<_>>().len() == cells.len()
}

#[test]
fn forty_eight_take_a_narrow_bridge_rather_than_a_distant_ford() {
    let mut play = river().paint(Terrain::Ford, 30..=34, 52..=58).many(RED, 48, "swordsmen", at(20, 20)).begin();
    play.order(&play.army(RED), Verb::Move, at(45, 20));
    play.until(45, |play| {
        assert!(apart(play) && play.units(RED).iter().all(|unit| unit.cell.y < 32));
        play.at_rest(RED)
    });
    assert!(play.units(RED).iter().all(|unit| unit.cell.within(at(45, 20), 7)), "{}", play.picture());
}

#[test]
fn two_crowds_pass_each_other_on_one_bridge() {
    let mut play = river().many(RED, 30, "swordsmen", at(22, 20)).many(RED, 30, "cavalry", at(42, 20)).begin();
    let (foot, horse) = (play.all(RED, "swordsmen"), play.all(RED, "cavalry"));
    play.order(&foot, Verb::Move, at(48, 20));
    play.order(&horse, Verb::Move, at(16, 20));
    play.until(70, |play| play.at_rest(RED));
    assert!(foot.iter().all(|&id| play.view(id).cell.x > 40), "{}", play.picture());
    assert!(horse.iter().all(|&id| play.view(id).cell.x < 24), "{}", play.picture());
}

#[test]
fn hollow_obstacles_trap_nobody() {
    let block = Field::new().paint(Terrain::Mountain, 20..=36, 20..=36).paint(Terrain::Grass, 21..=35, 21..=35);
    let cup = block.clone().paint(Terrain::Grass, 20..=20, 21..=35);
    let ring = block.paint(Terrain::Grass, 20..=20, 28..=28);
    for (field, from) in [(cup.clone(), at(12, 28)), (cup, at(32, 28)), (ring, at(32, 28))] {
        let mut play = field.many(RED, 20, "spearmen", from).begin();
        play.order(&play.army(RED), Verb::Move, at(45, 28));
        play.until(70, |play| play.at_rest(RED));
        assert!(play.units(RED).iter().all(|unit| unit.cell.within(at(45, 28), 5)), "{}", play.picture());
    }
}

#[test]
fn a_whole_side_walled_in_goes_as_near_as_it_can_and_stops() {
    let pen = Field::new().paint(Terrain::Cliff, 10..=41, 10..=41).paint(Terrain::Grass, 11..=40, 11..=40);
    for verb in [Verb::Move, Verb::Attack] {
        let mut play = pen.clone().many(RED, SLOTS - 1, "swordsmen", at(20, 25)).begin();
        play.order(&play.army(RED), verb, at(60, 25));
        play.until(90, |play| play.at_rest(RED));
        let units = play.units(RED);
        assert_eq!(units.len(), SLOTS - 1);
        assert!(units.iter().all(|unit| (27..=40).contains(&unit.cell.x)), "{}", play.picture());
    }
}

#[test]
fn idle_friends_step_aside_and_those_who_hold_go_back() {
    let lane = Field::new().paint(Terrain::Cliff, 20..=30, 0..=63).paint(Terrain::Grass, 20..=30, 20..=20);
    for holding in [false, true] {
        let mut play = lane.clone().put(RED, "spearmen", at(25, 20)).put(RED, "cavalry", at(15, 20)).begin();
        let (guard, rider) = (play.one(RED, "spearmen"), play.one(RED, "cavalry"));
        play.order(&[guard], if holding { Verb::Hold } else { Verb::Stop }, Object::None);
        play.order(&[rider], Verb::Move, at(35, 20));
        play.until(12, |play| play.view(rider).cell == at(35, 20));
        assert!(!holding || play.view(guard).cell == at(25, 20));
    }
}

#[test]
fn a_gate_opens_for_its_own_team_only() {
    let wall = Field::new().paint(Terrain::Cliff, 30..=30, 0..=63).paint(Terrain::Grass, 30..=30, 20..=20);
    for side in [RED, BLUE] {
        let mut play = wall.clone().put(RED, "gate", at(30, 20)).put(side, "cavalry", at(20, 20)).begin();
        let rider = play.one(side, "cavalry");
        play.order(&[rider], Verb::Move, at(40, 20));
        play.run(15);
        assert_eq!(play.view(rider).cell, if side == RED { at(40, 20) } else { at(29, 20) });
    }
}

#[test]
fn a_wall_raised_across_the_way_is_walked_round() {
    let mut play = Field::new().put(RED, "catapult", at(10, 20)).put(RED, "worker", at(30, 21)).begin();
    let engine = play.one(RED, "catapult");
    play.order(&[engine], Verb::Move, at(40, 20));
    play.order(&play.all(RED, "worker"), Verb::Build(building("wall")), at(30, 20));
    play.until(40, |play| play.view(engine).cell == at(40, 20));
    assert_eq!(play.all(RED, "wall").len(), 1);
}

#[test]
fn roads_are_quicker_and_marsh_slower() {
    let ticks = [Terrain::Road, Terrain::Grass, Terrain::Marsh].map(|terrain| {
        let mut play = Field::new().paint(terrain, 10..=40, 20..=20).put(RED, "swordsmen", at(10, 20)).begin();
        play.order(&play.army(RED), Verb::Move, at(40, 20));
        play.until(40, |play| play.at_rest(RED));
        play.battle.tick()
    });
    assert!(ticks[0] < ticks[1] && ticks[1] < ticks[2], "{ticks:?}");
}

#[test]
fn a_march_starts_at_once_and_keeps_an_even_pace() {
    let mut play = Field::new().put(RED, "swordsmen", at(10, 20)).begin();
    let id = play.one(RED, "swordsmen");
    play.order(&[id], Verb::Move, at(40, 20));
    for _ in 0..200 {
        play.tick();
        let figure = play.battle.figures(None).find(|figure| figure.view.id == id).unwrap();
        assert_eq!(figure.at.x - figure.was.x, RULES[unit("swordsmen")].speed as i32);
    }
}

#[test]
fn queued_orders_run_in_turn_and_a_patrol_goes_to_and_fro() {
    let mut play = Field::new().put(RED, "cavalry", at(10, 10)).begin();
    let id = play.one(RED, "cavalry");
    play.order(&[id], Verb::Move, at(20, 10));
    play.then(&[id], Verb::Move, at(20, 20));
    play.then(&[id], Verb::Patrol, at(10, 20));
    for stop in [at(20, 10), at(20, 20), at(10, 20), at(20, 20), at(10, 20)] {
        play.until(6, |play| play.view(id).cell == stop);
    }
}
