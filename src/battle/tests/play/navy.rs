use rules::*;

use crate::field::*;

/// A strait whose shores are cliffs, but for a beach of three cells on each.
fn strait() -> Field {
    let cliffs = Field::new().paint(Terrain::Cliff, 19..=44, 0..=63).paint(Terrain::Water, 20..=43, 0..=63);
    cliffs.paint(Terrain::Sand, 19..=19, 30..=32).paint(Terrain::Sand, 44..=44, 30..=32)
}

#[test]
fn a_passenger_gives_up_on_a_ship_that_never_comes() {
    let river = Field::new().paint(Terrain::Water, 0..=63, 20..=45);
    let mut play = river.put(RED, "spearmen", at(30, 18)).put(RED, "transport", at(20, 38)).begin();
    let (soldier, ship) = (play.one(RED, "spearmen"), play.one(RED, "transport"));
    play.order(&[ship], Verb::Patrol, at(24, 38));
    play.order(&[soldier], Verb::Board, ship);
    play.then(&[soldier], Verb::Move, at(30, 10));
    play.run(40);
    assert_eq!(play.view(soldier).doing, Some(Doing::Boarding(ship)));
    play.until(60, |play| play.view(soldier).cell == at(30, 10));
}

#[test]
fn five_full_transports_cross_between_narrow_beaches_with_one_boarding_cancelled() {
    let mut play = strait().many(RED, 5, "transport", at(26, 30)).many(RED, 81, "spearmen", at(10, 31)).begin();
    let (ships, soldiers) = (play.all(RED, "transport"), play.all(RED, "spearmen"));
    ships.iter().zip(soldiers.chunks(16)).for_each(|(&ship, party)| play.order(party, Verb::Board, ship));
    play.run(2);
    let stayer = *soldiers[..80].iter().rfind(|&&id| play.view(id).aboard.is_none()).unwrap();
    play.order(&[stayer], Verb::Move, at(5, 40));
    play.order(&soldiers[80..], Verb::Board, ships[4]);
    play.until(120, |play| ships.iter().all(|&ship| play.view(ship).passengers == 16));
    play.order(&ships, Verb::Unload, at(54, 31));
    play.until(120, |play| play.at_rest(RED));
    assert_eq!(play.count(|what| matches!(what, Happening::Landed { .. })), 5, "{}", play.picture());
    assert!(soldiers.iter().all(|&id| play.view(id).aboard.is_none() && (play.view(id).cell.x > 43) == (id != stayer)));
    play.order(&ships, Verb::Move, at(30, 10));
    play.until(40, |play| ships.iter().all(|&ship| play.view(ship).cell.within(at(30, 10), 5)));
}

#[test]
fn a_troop_boards_with_its_general_and_lands_at_a_beach_rather_than_a_cliff() {
    let field = strait().put(RED, "transport", at(30, 8)).put(RED, "cao-ren", at(10, 10));
    let mut play = field.many(RED, 15, "archers", at(10, 10)).begin();
    let (general, ship) = (play.muster(RED), play.one(RED, "transport"));
    play.order(&[general], Verb::Board, ship);
    play.until(60, |play| play.view(ship).passengers == 16);
    play.order(&[ship], Verb::Unload, at(54, 8));
    play.until(80, |play| play.units(RED).iter().all(|it| it.id == ship || it.cell.within(at(54, 8), 5)));
    assert_eq!(play.troop(general).members.len(), 15);
}

#[test]
fn passengers_go_down_with_their_ship() {
    let field = strait().put(RED, "transport", at(20, 30)).many(RED, 3, "spearmen", at(17, 31));
    let mut play = field.many(BLUE, 4, "warship", at(38, 10)).begin();
    let ship = play.one(RED, "transport");
    play.order(&play.all(RED, "spearmen"), Verb::Board, ship);
    play.until(10, |play| play.view(ship).passengers == 3);
    play.order(&[ship], Verb::Move, at(34, 12));
    play.until(40, |play| play.army(RED).is_empty());
    assert_eq!(play.battle.tally(BLUE).kills, 4);
}

#[test]
fn a_dock_stands_at_a_shore_and_launches_ships() {
    let mut play = Field::new().paint(Terrain::Water, 20..=43, 0..=63).put(RED, "worker", at(19, 30)).begin();
    let dock = building("dock");
    for site in [at(17, 30), at(19, 30), at(21, 30)] {
        assert_eq!(play.eyes(RED).site_fits(dock, site), Err(Refusal::NeedShore));
    }
    play.order(&play.army(RED), Verb::Build(dock), at(20, 30));
    play.run(30);
    play.order(&play.all(RED, "dock"), Verb::Train(unit("transport")), Object::None);
    play.until(20, |play| play.all(RED, "transport").len() == 1);
}

#[test]
fn ships_of_both_sizes_pass_in_a_narrow_channel() {
    let lakes = Field::new().paint(Terrain::Water, 10..=20, 25..=35).paint(Terrain::Water, 40..=50, 25..=35);
    let field = lakes.paint(Terrain::Water, 20..=40, 30..=31).many(RED, 2, "warship", at(14, 30));
    let mut play = field.many(RED, 3, "fast-boat", at(45, 30)).many(RED, 2, "transport", at(45, 30)).begin();
    let (west, mut east) = (play.all(RED, "warship"), play.army(RED));
    east.retain(|id| !west.contains(id));
    play.order(&west, Verb::Move, at(46, 30));
    play.order(&east, Verb::Move, at(14, 30));
    play.until(60, |play| play.at_rest(RED));
    assert!(
        west.iter().all(|&id| play.view(id).cell.x > 40) && east.iter().all(|&id| play.view(id).cell.x < 20),
        "{}",
        play.picture()
    );
}

#[test]
fn a_lit_fire_ship_drifts_downwind_into_what_lies_there() {
    let mut play = strait().put(RED, "fire-ship", at(22, 10)).put(BLUE, "transport", at(36, 10)).begin();
    let (brand, victim) = (play.one(RED, "fire-ship"), play.one(BLUE, "transport"));
    play.order(&[brand], Verb::Ignite, Object::None);
    play.until(10, |play| play.view(victim).conditions.has(Condition::Burning));
    assert!(!play.lives(brand));
}
