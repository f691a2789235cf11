use rules::*;

use crate::field::*;

#[test]
fn a_blow_does_the_harm_that_its_terms_show() {
    let mut play = Field::new().put(RED, "spearmen", at(20, 20)).put(BLUE, "cavalry", at(21, 20)).begin();
    let (spears, horse) = (play.one(RED, "spearmen"), play.one(BLUE, "cavalry"));
    let blow = play.eyes(RED).blow(spears, Some(horse)).unwrap();
    assert!(blow.kind > 100);
    play.until(2, |play| play.view(horse).men < 100);
    assert_eq!(play.view(horse).men, (10_000 - blow.hundredths()).div_ceil(100));
}

#[test]
fn equals_who_meet_fall_together() {
    for seed in 0..8 {
        let mut play =
            Field::new().seed(seed).put(RED, "swordsmen", at(20, 20)).put(BLUE, "swordsmen", at(21, 20)).begin();
        play.until(30, |play| play.army(RED).is_empty());
        assert!(play.army(BLUE).is_empty());
    }
}

#[test]
fn repeating_an_order_does_not_change_the_rate_of_blows() {
    let [once, again] = [false, true].map(|repeat| {
        let mut play = Field::new().put(RED, "swordsmen", at(20, 20)).put(BLUE, "wall", at(21, 20)).begin();
        let (swords, wall) = (play.one(RED, "swordsmen"), play.one(BLUE, "wall"));
        for tick in 0..400 {
            if tick == 0 || repeat {
                play.order(&[swords], Verb::Attack, wall);
            }
            play.tick();
        }
        play.house(wall).health
    });
    assert!(once == again && once < RULES[building("wall")].health);
}

#[test]
fn arrows_take_time_and_stones_can_be_dodged() {
    let mut play = Field::new().put(RED, "catapult", at(20, 20)).put(BLUE, "cavalry", at(27, 20)).begin();
    let horse = play.one(BLUE, "cavalry");
    play.order(&[horse], Verb::Hold, Object::None);
    play.until(3, |play| play.battle.missiles().count() == 1);
    play.order(&[horse], Verb::Move, at(45, 20));
    play.until(3, |play| play.count(|what| matches!(what, Happening::Impact { .. })) == 1);
    assert_eq!(play.view(horse).men, 100);
}

#[test]
fn moving_ignores_enemies_and_advancing_does_not() {
    for (verb, survives) in [(Verb::Move, true), (Verb::Attack, false)] {
        let mut play = Field::new().put(RED, "cavalry", at(10, 20)).put(BLUE, "worker", at(25, 23)).begin();
        play.order(&play.army(RED), verb, at(45, 20));
        play.until(40, |play| play.view(play.one(RED, "cavalry")).cell == at(45, 20));
        assert_eq!(!play.army(BLUE).is_empty(), survives);
    }
}

#[test]
fn idle_soldiers_give_chase_and_come_back_but_those_who_hold_stay() {
    for (verb, chases) in [(Verb::Stop, true), (Verb::Hold, false)] {
        let mut play = Field::new().put(RED, "swordsmen", at(20, 20)).put(BLUE, "cavalry", at(25, 20)).begin();
        let guard = play.one(RED, "swordsmen");
        play.order(&[guard], verb, Object::None);
        play.order(&play.army(BLUE), Verb::Move, at(55, 20));
        assert_eq!(play.within(3, |play| play.view(guard).cell != at(20, 20)), chases);
        play.run(15);
        assert_eq!(play.view(guard).cell, at(20, 20));
    }
}

#[test]
fn a_tower_shoots_and_raises_one_alarm() {
    let mut play = Field::new().put(RED, "tower", at(20, 20)).put(BLUE, "worker", at(25, 20)).begin();
    play.until(15, |play| play.army(BLUE).is_empty());
    assert_eq!(play.count(|what| matches!(what, Happening::Alarm { .. })), 1);
    assert_eq!((play.battle.tally(RED).kills, play.battle.tally(BLUE).losses), (1, 1));
}

#[test]
fn attackers_break_a_wall_that_bars_their_way_and_no_other() {
    let cliffs = Field::new().paint(Terrain::Cliff, 30..=30, 0..=63).paint(Terrain::Grass, 30..=30, 19..=21);
    let walled = (19..=21).fold(cliffs, |field, y| field.put(BLUE, "wall", at(30, y))).put(BLUE, "wall", at(24, 22));
    for led in [false, true] {
        let mut play = walled.clone().many(RED, 6, "swordsmen", at(20, 20)).put(RED, "xu-chu", at(20, 20)).begin();
        if led {
            play.muster(RED);
        }
        play.order(&play.army(RED), Verb::Attack, at(40, 20));
        play.until(120, |play| play.units(RED).iter().all(|unit| unit.cell.x > 35));
        assert!(play.eyes(BLUE).thing_at(at(24, 22)).is_some());
    }
}

#[test]
fn a_side_falls_with_its_last_vital_building() {
    let base = Field::new().put(BLUE, "headquarters", at(30, 20)).put(BLUE, "stable", at(55, 50));
    let mut play = base.put(BLUE, "farm", at(5, 55)).many(RED, 8, "catapult", at(22, 20)).begin();
    let (engines, hall, stable) = (play.army(RED), play.one(BLUE, "headquarters"), play.one(BLUE, "stable"));
    assert!(play.eyes(RED).building(stable).is_none());
    play.order(&engines, Verb::Attack, hall);
    play.until(60, |play| play.eyes(RED).building(stable).is_some());
    assert!(!play.lives(hall) && play.battle.outcome().is_none());
    play.order(&play.army(RED), Verb::Attack, stable);
    play.until(90, |play| play.battle.outcome().is_some());
    assert_eq!(play.battle.outcome(), Some(Outcome { winner: Some(RED), on_points: false }));
}

#[test]
fn resigning_ends_the_match() {
    let mut play = Field::new().opening(Opening::Grand).begin();
    play.decree(RED, Verb::Resign).unwrap();
    assert_eq!(play.battle.outcome().unwrap().winner, Some(BLUE));
    assert_eq!(play.decree(BLUE, Verb::Resign), Err(Refusal::Over));
}

#[test]
fn the_score_decides_a_match_in_which_fighting_has_ceased() {
    let mut field = Field::new().put(BLUE, "tower", at(20, 20)).put(RED, "worker", at(24, 20));
    field.rules.ending = Ending { lull_after_minutes: 2, lull_minutes: 1, limit_minutes: 9 };
    let mut play = field.begin();
    play.until(121, |play| play.battle.outcome().is_some());
    assert_eq!(play.battle.outcome(), Some(Outcome { winner: Some(BLUE), on_points: true }));
}
