use rules::*;

use crate::field::*;

fn burn(field: Field, from: Cell, cell: Cell) -> Play {
    let mut play = field.put(RED, "zhuge-liang", from).begin();
    let general = play.one(RED, "zhuge-liang");
    play.order(&[general], Verb::Hold, Object::None);
    play.order(&[general], Verb::Stratagem(Stratagem::Fire), cell);
    play
}

#[test]
fn fire_runs_downwind_through_a_wood_and_not_upwind() {
    let wood = Field::new().paint(Terrain::Forest, 15..=45, 30..=34);
    for (wind, burnt, spared) in [(Facing::SouthEast, 40..=45, 15..=26), (Facing::NorthWest, 15..=20, 34..=45)] {
        let mut play = burn(wood.clone().wind(wind), at(30, 25), at(30, 31));
        play.until(90, |play| play.battle.fires().count() == 0);
        let left = |xs: std::ops::RangeInclusive<i16>| {
            xs.filter(|&x| play.battle.terrain()[at(x, 32)] == Terrain::Forest).count()
        };
        assert_eq!((left(burnt), left(spared)), (0, 12), "{}", play.picture());
    }
}

#[test]
fn fire_leaps_between_buildings_and_burns_friends_too() {
    let camp = Field::new().put(BLUE, "granary", at(30, 30)).put(RED, "granary", at(33, 30));
    let mut play = burn(camp.put(BLUE, "stable", at(26, 30)).put(BLUE, "wall", at(32, 31)), at(30, 24), at(30, 30));
    play.run(12);
    let hurt = |side, id| play.house(play.one(side, id)).health < RULES[building(id)].health;
    assert!(hurt(BLUE, "granary") && hurt(RED, "granary") && !hurt(BLUE, "stable") && !hurt(BLUE, "wall"));
}

#[test]
fn a_worker_puts_out_a_burning_building() {
    let [left, doused] = [false, true].map(|helped| {
        let mut play =
            burn(Field::new().put(BLUE, "stable", at(30, 30)).put(BLUE, "worker", at(32, 32)), at(30, 23), at(30, 29));
        let stable = play.one(BLUE, "stable");
        if helped {
            play.order(&play.army(BLUE), Verb::Repair, stable);
        }
        play.until(40, |play| !play.house(stable).burning);
        play.battle.tick()
    });
    assert!(doused * 2 < left, "{doused} {left}");
}

#[test]
fn idle_units_leave_burning_ground_and_those_who_hold_burn() {
    let [idle, holding] = [Verb::Stop, Verb::Hold].map(|verb| {
        let mut play = burn(Field::new().put(BLUE, "worker", at(30, 30)), at(30, 23), at(30, 30));
        play.order(&play.army(BLUE), verb, Object::None);
        play.run(10);
        play.units(BLUE)[0].men
    });
    assert!(holding < 55 && idle > holding + 20, "{idle} {holding}");
}

#[test]
fn the_wind_shifts_only_after_its_warning() {
    let mut field = Field::new();
    field.map.winds = vec![Facing::East, Facing::North, Facing::North, Facing::North];
    let mut play = field.begin();
    play.until(900, |play| play.battle.wind().coming.is_some());
    let warning = RULES.fire.warning_seconds;
    assert_eq!(
        play.battle.wind(),
        Wind { toward: Facing::East, coming: Some((Facing::North, warning * TICKS_A_SECOND)) }
    );
    play.run(warning);
    assert_eq!(play.battle.wind(), Wind { toward: Facing::North, coming: None });
}
