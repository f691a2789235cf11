use rules::*;

use crate::field::*;

#[test]
fn senseless_orders_are_refused_with_a_reason_and_change_nothing() {
    let mut field = Field::new().paint(Terrain::Water, 30..=40, 10..=30).landmark(Landmark::Mine, at(24, 26));
    for (id, cell) in [("headquarters", at(18, 18)), ("infantry-camp", at(14, 18)), ("transport", at(30, 12))] {
        field = field.put(RED, id, cell);
    }
    field = ["worker", "swordsmen", "cao-ren"].into_iter().fold(field, |field, id| field.put(RED, id, at(26, 22)));
    let mut play = field.put(BLUE, "fast-boat", at(31, 22)).put(BLUE, "guan-yu", at(55, 55)).begin();
    let [hall, camp, ship, worker, swords, general] =
        ["headquarters", "infantry-camp", "transport", "worker", "swordsmen", "cao-ren"].map(|id| play.one(RED, id));
    let (boat, hidden) = (play.one(BLUE, "fast-boat"), play.one(BLUE, "guan-yu"));
    let (none, cell, thing) = (Object::None, |x, y| Object::Cell(at(x, y)), Object::Thing);
    let recruit = |id| Verb::Recruit(RULES.generals.find(id).unwrap());
    let build = |id| Verb::Build(building(id));
    let cases = [
        (boat, Verb::Move, cell(35, 20), Refusal::NoSubject),
        (Id { generation: 9, ..swords }, Verb::Move, cell(5, 5), Refusal::NoSubject),
        (hall, Verb::Move, cell(5, 5), Refusal::Unable),
        (swords, Verb::Move, cell(-1, 5), Refusal::OffMap),
        (swords, Verb::Move, none, Refusal::BadTarget),
        (swords, Verb::Attack, thing(worker), Refusal::NotEnemy),
        (swords, Verb::Attack, thing(hidden), Refusal::BadTarget),
        (swords, Verb::Attack, thing(boat), Refusal::OutOfReach),
        (swords, Verb::Gather, cell(24, 26), Refusal::Unable),
        (worker, Verb::Gather, cell(26, 20), Refusal::NothingToGather),
        (worker, Verb::Repair, thing(hall), Refusal::Undamaged),
        (worker, build("farm"), cell(19, 19), Refusal::Blocked),
        (worker, build("farm"), cell(23, 25), Refusal::Blocked),
        (worker, build("farm"), cell(50, 50), Refusal::Unexplored),
        (worker, build("siege-works"), cell(22, 22), Refusal::NeedHeadquarters),
        (camp, Verb::Train(unit("cavalry")), none, Refusal::Unable),
        (hall, Verb::Research(RULES.roles.advancement), none, Refusal::NeedGold),
        (hall, recruit("cao-ren"), none, Refusal::Serving),
        (hall, recruit("zhou-yu"), none, Refusal::OtherLord),
        (hall, Verb::Cancel(0), none, Refusal::NothingToCancel),
        (hall, Verb::Buy(Resource::Iron), none, Refusal::NeedBuilding),
        (swords, Verb::Join, none, Refusal::NeedGeneral),
        (worker, Verb::Join, thing(general), Refusal::NeedSoldiers),
        (swords, Verb::Stratagem(Stratagem::Inspire), none, Refusal::NeedGeneral),
        (general, Verb::Stratagem(Stratagem::Confuse), cell(28, 22), Refusal::NeedLevel),
        (general, Verb::Formation(RULES.formations.find("snare").unwrap()), none, Refusal::NeedLevel),
        (general, Verb::Challenge, thing(boat), Refusal::BadTarget),
        (general, Verb::Stance(Stance::Strike), none, Refusal::NoDuel),
        (swords, Verb::Board, thing(boat), Refusal::BadTarget),
        (ship, Verb::Board, thing(ship), Refusal::Unable),
        (ship, Verb::Unload, none, Refusal::ShipEmpty),
        (ship, Verb::Ignite, none, Refusal::Unable),
    ];
    let before = postcard::to_allocvec(&play.battle).unwrap();
    for (subject, verb, object, refusal) in cases {
        assert_eq!(play.battle.execute(RED, &Command::new([subject], verb, object)), Err(refusal), "{verb:?}");
    }
    assert!(postcard::to_allocvec(&play.battle).unwrap() == before);
}

#[test]
fn queues_and_slots_have_limits() {
    let town = Field::new().put(RED, "headquarters", at(5, 5));
    for (crowd, accepted, refusal) in [(0, QUEUE_SIZE, Refusal::QueueFull), (SLOTS - 4, 2, Refusal::NoSlots)] {
        let mut play = town.clone().many(RED, crowd, "spearmen", at(30, 30)).begin();
        let train = Command::new([play.one(RED, "headquarters")], Verb::Train(unit("worker")), Object::None);
        (0..accepted).for_each(|_| play.battle.execute(RED, &train).unwrap());
        assert_eq!(play.battle.execute(RED, &train), Err(refusal));
    }
}
