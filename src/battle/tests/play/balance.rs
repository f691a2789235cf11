//! Staged fights.

use rules::*;

use crate::field::*;

const SEEDS: u64 = 8;
const MIXED: Force = &[("swordsmen", 5), ("spearmen", 4), ("archers", 6), ("cao-ren", 1)];

/// Kinds of unit, each with a count.
type Force<'a> = &'a [(&'a str, usize)];

fn cost(id: &str) -> u32 {
    let general = RULES.generals.find(id).map(|kind| RULES[kind].cost(RULES[RULES[kind].unit].cost));
    general.unwrap_or_else(|| RULES[unit(id)].cost).total()
}

/// Draws up two forces facing each other, with what is named first in front.
fn line_up(mut field: Field, red: Force, blue: Force) -> Play {
    // No lord's bonus is to tip the scales.
    field.one_lord = true;
    let mut dice = Dice::new(field.seed, 0);
    for (side, force, front, back) in [(RED, red, 24, -2), (BLUE, blue, 39, 2)] {
        for (&(id, count), rank) in force.iter().zip(0..) {
            field = field.many(
                side,
                count,
                id,
                at(front + back * rank, 31) + at(dice.below(3) as i16 - 1, dice.below(3) as i16),
            );
        }
    }
    field.begin()
}

fn charge(play: &mut Play, side: Side) {
    let army = play.army(side);
    if !army.is_empty() {
        play.order(&army, Verb::Attack, if side == RED { at(48, 32) } else { at(15, 32) });
    }
}

/// The share of red's men that is left, less the share of blue's, in percent, for each seed.
fn margins(field: &Field, seeds: u64, red: Force, blue: Force, orders: impl Fn(&mut Play)) -> Vec<i32> {
    let margins = (0..seeds).map(|seed| {
        let mut play = line_up(field.clone().seed(seed), red, blue);
        let men = |play: &Play, side| play.units(side).iter().map(|unit| unit.men as i32).sum::<i32>();
        let full = [RED, BLUE].map(|side| men(&play, side));
        orders(&mut play);
        let routed = |play: &Play, side| play.units(side).iter().all(|unit| unit.conditions.has(Condition::Routed));
        play.within(120, |play| play.battle.tick() % 10 == 0 && (routed(play, RED) || routed(play, BLUE)));

        let left = |side: Side| if routed(&play, side) { 0 } else { 100 * men(&play, side) / full[side.index()] };
        left(RED) - left(BLUE)
    });
    margins.collect()
}

fn margin(field: &Field, red: Force, blue: Force, orders: impl Fn(&mut Play)) -> i32 {
    margins(field, SEEDS, red, blue, orders).iter().sum::<i32>() / SEEDS as i32
}

fn both_charge(play: &mut Play) {
    charge(play, RED);
    charge(play, BLUE);
}

fn at_equal_cost(field: &Field, red: &str, blue: &str) -> i32 {
    let worth = |id| (id, ((1400 + cost(id) / 2) / cost(id)) as usize);
    margin(field, &[worth(red)], &[worth(blue)], both_charge)
}

fn sea() -> Field {
    Field::new().paint(Terrain::Water, 2..=61, 2..=61)
}

#[test]
fn each_unit_beats_what_it_counters_at_equal_cost() {
    let land = [
        ("spearmen", "cavalry"),
        ("spearmen", "armoured-horse"),
        ("cavalry", "archers"),
        ("cavalry", "catapult"),
        ("armoured-horse", "crossbows"),
        ("archers", "swordsmen"),
        ("archers", "spearmen"),
        ("crossbows", "swordsmen"),
        ("swordsmen", "spearmen"),
        ("catapult", "archers"),
    ];
    let water = [
        ("warship", "fast-boat"),
        ("ramming-boat", "warship"),
        ("chained-ships", "ramming-boat"),
        ("chained-ships", "warship"),
    ];
    for (field, pairs) in [(Field::new(), land.as_slice()), (sea().wind(Facing::SouthWest), &water)] {
        for (winner, loser) in pairs {
            let margin = at_equal_cost(&field, winner, loser);
            assert!(margin >= 10, "{winner} against {loser}: {margin}");
        }
    }
}

#[test]
fn catapults_outrange_towers_that_beat_soldiers_of_the_same_cost() {
    for (id, count, wins) in [("catapult", 2, true), ("archers", 5, false)] {
        let mut play = [31, 33]
            .into_iter()
            .fold(Field::new(), |field, y| field.put(BLUE, "tower", at(39, y)))
            .many(RED, count, id, at(24, 32))
            .begin();
        charge(&mut play, RED);
        play.run(60);
        assert_eq!(play.all(BLUE, "tower").is_empty(), wins);
    }
}

#[test]
fn neither_seat_has_the_edge_in_an_even_fight() {
    let even = margins(&Field::new(), 40, MIXED, MIXED, both_charge);
    let won = even.iter().filter(|&&margin| margin > 0).count();
    assert!((13..=27).contains(&won), "{even:?}");
}

#[test]
fn a_led_troop_beats_the_same_units_loose() {
    let led = margins(&Field::new(), SEEDS, MIXED, MIXED, |play| {
        play.muster(RED);
        both_charge(play);
    });
    assert!(led.iter().all(|&margin| margin > 15), "{led:?}");
}

/// Both sides form troops, red's in a formation, and march up to face each other.
fn draw_up(play: &mut Play, formation: Option<&str>) -> Id {
    let [general, rival] = [RED, BLUE].map(|side| play.muster(side));
    if let Some(formation) = formation {
        play.order(&[general], Verb::Formation(RULES.formations.find(formation).unwrap()), Object::None);
    }
    for (id, x) in [(general, 14), (general, 20), (rival, 49), (rival, 43)] {
        play.then(&[id], Verb::Move, at(x, 32));
    }
    play.run(22);
    general
}

#[test]
fn each_fighting_formation_does_better_than_none_where_it_is_strong() {
    let [swords, bows, horse] = [("swordsmen", 15), ("archers", 15), ("cavalry", 11)].map(|arm| [arm, ("cao-ren", 1)]);
    let uses: [(&str, Force, Force); 8] = [
        ("dragons", &horse, &horse),
        ("triad", &swords, &swords),
        ("gates-four", &swords, &horse),
        ("blossom", &swords, &bows),
        ("chain", &swords, &swords),
        ("dipper", &bows, &bows),
        ("lock", MIXED, MIXED),
        ("snare", &bows, &bows),
    ];
    for (formation, red, blue) in uses {
        let [formed, plain] = [Some(formation), None].map(|formation| {
            margin(&Field::new().veterans(), red, blue, |play| {
                draw_up(play, formation);
                both_charge(play);
            })
        });

        assert!(formed >= plain + 10, "{formation}: {formed} against {plain}");
    }
}

#[test]
fn the_serpent_marches_fastest_and_the_palaces_scheme_soonest() {
    let trials = RULES.formations.iter().map(|(_, formation)| {
        let mut play = line_up(Field::new().veterans(), MIXED, &[("spearmen", 1), ("cao-ren", 1)]);
        let general = draw_up(&mut play, Some(&formation.id));
        play.order(&[general], Verb::Stratagem(Stratagem::Heal), Object::None);
        play.order(&[general], Verb::Move, at(20, 60));
        let points = play.troop(general).points;
        play.run(12);
        (play.view(general).cell.y, play.troop(general).points - points, formation.id.as_str())
    });
    let trials: Vec<_> = trials.collect();
    assert_eq!(trials.iter().max_by_key(|trial| trial.0).unwrap().2, "serpent", "{trials:?}");
    assert_eq!(trials.iter().max_by_key(|trial| trial.1).unwrap().2, "palaces", "{trials:?}");
}

#[test]
fn fire_ships_beat_a_chained_fleet_of_three_times_their_cost_only_with_the_wind() {
    let (raiders, fleet): (Force, Force) = (&[("fire-ship", 5), ("fast-boat", 3)], &[("chained-ships", 6)]);
    let worth = |force: Force| force.iter().map(|&(id, count)| cost(id) * count as u32).sum::<u32>();
    assert!(worth(fleet) >= 3 * worth(raiders));
    for (wind, wins) in [(Facing::SouthEast, true), (Facing::NorthWest, false)] {
        let results = margins(&sea().wind(wind), SEEDS, raiders, fleet, |play| {
            play.order(&play.all(RED, "fire-ship"), Verb::Attack, at(42, 32));
            play.run(20);
            both_charge(play);
        });
        assert!(results.iter().all(|&margin| (margin > 0) == wins), "{wind:?}: {results:?}");
    }
}
