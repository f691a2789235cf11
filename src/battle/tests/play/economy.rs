use rules::*;

use crate::field::*;

fn town() -> Field {
    Field::new().put(RED, "headquarters", at(20, 20))
}

#[test]
fn fifteen_workers_sent_to_one_tree_all_deliver() {
    let mut play = town().paint(Terrain::Forest, 28..=36, 14..=28).many(RED, 15, "worker", at(25, 21)).begin();
    let workers = play.army(RED);
    play.order(&workers, Verb::Gather, at(28, 21));
    let (mut laden, mut waiting) = (Vec::new(), workers);
    play.until(60, |play| {
        waiting.retain(|id| !(laden.contains(id) && play.view(*id).load.is_none()));
        laden = waiting.iter().copied().filter(|&id| play.view(id).load.is_some()).collect();
        waiting.is_empty()
    });
    play.run(120);
    assert!(play.count(|what| what == Happening::TreeFell { burnt: false }) >= 5);
    assert!(play.units(RED).iter().all(|it| matches!(it.doing, Some(Doing::Gathering(Resource::Wood, _)))));
}

#[test]
fn a_side_that_spends_everything_and_loses_every_worker_recovers() {
    let mut play = town().landmark(Landmark::Village, at(26, 20)).begin();
    let (hall, train) = (play.one(RED, "headquarters"), Verb::Train(unit("worker")));
    let hire = Command::new([hall], train, Object::None);
    while play.battle.execute(RED, &hire) != Err(Refusal::NeedFood) {
        play.run(5);
    }
    play.until(120, |play| play.eyes(RED).check(&hire).is_ok());
    let gold = play.stock(RED).gold;
    play.order(&play.all(RED, "worker"), Verb::Gather, at(26, 20));
    play.run(60);
    assert!(play.stock(RED).gold > gold + 200);
}

#[test]
fn a_source_takes_only_so_many_workers() {
    let [crew, crowd] = [7, 21].map(|count| {
        let mut play = town().landmark(Landmark::Mine, at(25, 20)).many(RED, count, "worker", at(24, 24)).begin();
        play.order(&play.army(RED), Verb::Gather, at(25, 20));
        play.run(120);
        play.battle.tally(RED).gathered.iron
    });
    assert!(crew > 400 && crowd > 400 && crowd < crew * 5 / 4, "{crew} {crowd}");
}

#[test]
fn a_builder_raises_a_farm_and_then_works_it() {
    let mut play = town().put(RED, "worker", at(24, 21)).put(RED, "spearmen", at(26, 21)).begin();
    let before = play.stock(RED);
    play.order(&play.all(RED, "worker"), Verb::Build(building("farm")), at(26, 21));
    assert_eq!(before.less(RULES[building("farm")].cost), Ok(play.stock(RED)));
    let farm = play.one(RED, "farm");
    play.until(5, |play| matches!(play.house(farm).stage, Stage::Rising(_)));
    play.until(15, |play| play.house(farm).stage == Stage::Standing);
    assert_eq!(play.house(farm).health, play.house(farm).full_health);
    play.until(15, |play| play.battle.tally(RED).gathered.food > 0);
}

#[test]
fn cancelling_or_forsaking_refunds_in_full() {
    let mut play = town().put(RED, "worker", at(24, 21)).begin();
    let (hall, worker, before) = (play.one(RED, "headquarters"), play.one(RED, "worker"), play.stock(RED));
    play.order(&[hall], Verb::Train(unit("worker")), Object::None);
    play.order(&[worker], Verb::Build(building("granary")), at(14, 21));
    play.run(1);
    play.order(&[hall], Verb::Cancel(0), Object::None);
    play.order(&[worker], Verb::Stop, Object::None);
    play.run(2);
    assert_eq!(play.stock(RED), before);
    assert!(play.all(RED, "granary").is_empty());
}

#[test]
fn repair_costs_a_little_and_restores_all() {
    let field = town().put(RED, "stable", at(40, 20)).put(RED, "worker", at(30, 30));
    let mut play = field.put(BLUE, "swordsmen", at(43, 20)).begin();
    let stable = play.one(RED, "stable");
    play.run(20);
    play.order(&play.army(BLUE), Verb::Move, at(60, 60));
    let (hurt, wood) = (play.house(stable), play.stock(RED).wood);
    assert!(hurt.health < hurt.full_health - 100);
    play.order(&play.all(RED, "worker"), Verb::Repair, stable);
    play.until(40, |play| play.house(stable).health == hurt.full_health);
    assert!((1..RULES[hurt.kind].cost.wood / 4).contains(&(wood - play.stock(RED).wood)));
}

#[test]
fn prices_move_with_trade_and_recover() {
    let mut play = town().put(RED, "market", at(25, 20)).begin();
    let (usual, before) = (play.eyes(RED).price(Resource::Wood), play.stock(RED));
    play.decree(RED, Verb::Sell(Resource::Wood)).unwrap();
    assert_eq!(play.stock(RED), Stock { gold: before.gold + usual.sell, wood: before.wood - 100, ..before });
    assert!(play.eyes(RED).price(Resource::Wood).sell < usual.sell);
    play.decree(RED, Verb::Buy(Resource::Wood)).unwrap();
    assert!(play.stock(RED).gold < before.gold, "a round trip must lose");
    play.decree(RED, Verb::Buy(Resource::Wood)).unwrap();
    play.until(30, |play| play.eyes(RED).price(Resource::Wood) == usual);
}

#[test]
fn recruits_go_to_the_rally_point_and_never_share_a_cell() {
    let mut play = town().landmark(Landmark::Village, at(26, 20)).put(RED, "infantry-camp", at(20, 30)).begin();
    let (hall, camp) = (play.one(RED, "headquarters"), play.one(RED, "infantry-camp"));
    play.order(&[hall], Verb::Rally, at(26, 20));
    play.order(&[camp], Verb::Rally, at(30, 35));
    play.order(&[hall], Verb::Train(unit("worker")), Object::None);
    (0..4).for_each(|_| play.order(&[camp], Verb::Train(unit("spearmen")), Object::None));
    play.run(60);
    assert!(play.battle.tally(RED).gathered.gold > 0);
    let near = play.all(RED, "spearmen").into_iter().filter(|&id| play.view(id).cell.within(at(30, 35), 2));
    assert_eq!(near.count(), 4);
}

#[test]
fn the_headquarters_level_sets_the_size_of_new_companies() {
    let mut play = Field::new().opening(Opening::Grand).begin();
    let (hall, camp) = (play.one(RED, "headquarters"), play.one(RED, "infantry-camp"));
    let (veteran, worker) = (play.one(RED, "spearmen"), play.one(RED, "worker"));
    let price = |play: &Play| play.eyes(RED).quote(Product::Unit(unit("spearmen"))).cost.total();
    let old_price = price(&play);
    play.order(&[hall], Verb::Research(RULES.roles.advancement), Object::None);
    play.until(90, |play| play.eyes(RED).level() == 3);
    assert!(price(&play) > old_price);
    play.order(&[camp], Verb::Train(unit("spearmen")), Object::None);
    play.run(20);
    let recruit = *play.all(RED, "spearmen").last().unwrap();
    assert_eq!([veteran, worker, recruit].map(|id| play.view(id).men), [500, 1000, 1000]);
}

#[test]
fn each_lord_has_his_bonus_and_his_own_unit() {
    let play = Field::new().landmark(Landmark::Start, at(6, 57)).opening(Opening::Grand).begin();
    let [cao, liu, sun] = [0, 1, 2].map(|seat| play.eyes(Side(seat)));
    let [spears, boat] = ["spearmen", "fast-boat"].map(|id| Product::Unit(unit(id)));
    assert!(cao.quote(spears).ticks < liu.quote(spears).ticks);
    assert!(sun.quote(boat).cost.total() < liu.quote(boat).cost.total());
    let general = Product::General(RULES.generals.find("mi-zhu").unwrap());
    assert!(liu.quote(general).cost.total() < cao.quote(general).cost.total());
    for (id, owner) in [("armoured-horse", 0), ("crossbows", 1), ("ramming-boat", 2)] {
        let barred = [&cao, &liu, &sun].map(|eyes| eyes.quote(Product::Unit(unit(id))).barred);
        assert_eq!(barred, [0, 1, 2].map(|seat| (seat != owner).then_some(Refusal::OtherLord)));
    }
}
