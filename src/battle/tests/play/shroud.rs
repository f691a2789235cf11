use rules::*;

use crate::field::*;

#[test]
fn sight_is_a_disc_that_leaves_explored_ground_behind() {
    let mut play = Field::new().put(RED, "cavalry", at(20, 20)).begin();
    play.order(&play.army(RED), Verb::Move, at(40, 30));
    play.until(20, |play| play.at_rest(RED));
    let eyes = play.eyes(RED);
    for cell in Area::around(at(40, 30), 10).cells() {
        assert_eq!(eyes.sight(cell) == Sight::Seen, cell.within(at(40, 30), RULES[unit("cavalry")].sight));
    }
    assert_eq!((eyes.sight(at(20, 20)), eyes.sight(at(20, 50))), (Sight::Explored, Sight::Unexplored));
}

#[test]
fn buildings_and_trees_are_known_as_last_seen() {
    let field = Field::new().paint(Terrain::Forest, 33..=33, 20..=20).put(BLUE, "lumber-yard", at(30, 20));
    let mut play = field.put(BLUE, "worker", at(32, 20)).put(RED, "cavalry", at(27, 20)).begin();
    let (scout, yard) = (play.one(RED, "cavalry"), play.one(BLUE, "lumber-yard"));
    play.order(&[scout], Verb::Move, at(10, 20));
    play.order(&play.army(BLUE), Verb::Gather, at(33, 20));
    play.until(90, |play| play.battle.remains(at(33, 20)).is_some());
    play.order(&[yard], Verb::Demolish, Object::None);
    play.run(1);
    let known = |play: &Play| (play.eyes(RED).thing_at(at(30, 20)), play.eyes(RED).terrain(at(33, 20)));
    assert_eq!(known(&play), (Some(yard), Some(Terrain::Forest)));
    assert_eq!(play.eyes(RED).other_units().count(), 0);
    play.order(&[scout], Verb::Attack, yard);
    play.until(15, |play| known(play).0.is_none());
    play.order(&[scout], Verb::Move, at(29, 20));
    play.until(5, |play| known(play) == (None, Some(Terrain::Grass)));
}

/// All that red's eyes answer about the whole map, and about some of blue's possible ids.
fn survey(play: &Play) -> String {
    let (eyes, worker, rider) = (play.eyes(RED), play.one(RED, "worker"), play.one(RED, "cavalry"));
    let cells = play.battle.terrain().cells().map(|cell| {
        let orders = [Verb::Build(building("farm")), Verb::Gather, Verb::Move];
        let checks = orders.map(|verb| eyes.check(&Command::new([worker], verb, cell)));
        let near = eyes.units_near(cell, 2).count();
        (
            eyes.sight(cell),
            eyes.terrain(cell),
            eyes.thing_at(cell),
            eyes.cell_fits(building("wall"), cell),
            near,
            checks,
        )
    });
    let ids = (0..8).map(|slot| Id { side: BLUE, slot, generation: 1 }).map(|id| {
        let checks =
            [Verb::Attack, Verb::Move, Verb::Repair].map(|verb| eyes.check(&Command::new([rider, worker], verb, id)));
        (eyes.unit(id), eyes.building(id), eyes.troop(id), eyes.production(id), eyes.blow(rider, Some(id)), checks)
    });
    let lists = (eyes.other_units().count(), eyes.other_buildings().count(), eyes.sources().count());
    format!("{:?} {:?} {lists:?}", cells.collect::<Vec<_>>(), ids.collect::<Vec<_>>())
}

/// Red has ridden over the ground at (30, 20) and gone home. Blue waits to the south.
fn scouted(field: Field) -> Play {
    let mut play = field.put(RED, "cavalry", at(30, 20)).put(RED, "worker", at(10, 10)).begin();
    play.order(&play.all(RED, "cavalry"), Verb::Move, at(10, 12));
    play.run(10);
    play
}

fn build_in_secret(play: &mut Play) {
    let builder = play.all(BLUE, "worker");
    play.order(&builder, Verb::Move, at(30, 23));
    play.run(15);
    play.order(&builder, Verb::Build(building("granary")), at(30, 20));
    play.run(25);
}

#[test]
fn nothing_under_the_shroud_changes_any_answer() {
    let mut quiet = scouted(Field::new());
    quiet.run(40);
    let hidden = Field::new().put(BLUE, "worker", at(30, 35)).put(BLUE, "guan-yu", at(50, 40));
    let mut busy = scouted(hidden.landmark(Landmark::Mine, at(50, 10)).paint(Terrain::Water, 5..=9, 40..=50));
    build_in_secret(&mut busy);
    assert!(survey(&quiet) == survey(&busy));
}

#[test]
fn a_site_that_proves_to_be_taken_is_refunded() {
    let mut play = scouted(Field::new().put(BLUE, "worker", at(30, 35)));
    build_in_secret(&mut play);
    let before = play.stock(RED);
    play.order(&play.all(RED, "worker"), Verb::Build(building("farm")), at(30, 20));
    play.until(30, |play| play.count(|what| matches!(what, Happening::SiteBlocked { .. })) == 1);
    assert_eq!(play.stock(RED), before);
}
