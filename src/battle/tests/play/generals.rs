use std::collections::BTreeSet;

use rules::*;

use crate::field::*;

fn troop(field: Field, general: &str) -> (Play, Id) {
    let field = field.put(RED, general, at(14, 30)).many(RED, 9, "swordsmen", at(14, 30));
    let mut play = field.many(RED, 6, "archers", at(14, 30)).begin();
    let general = play.muster(RED);
    (play, general)
}

fn in_shape(play: &Play, general: Id, formation: FormationKind, heading: Facing) -> bool {
    let centre = play.view(general).cell;
    let wanted: BTreeSet<Cell> =
        RULES[formation].shape.places().iter().map(|&it| centre + Shape::turned(it, heading)).collect();
    wanted == play.troop(general).members.iter().map(|&id| play.view(id).cell).collect()
}

fn cast(play: &mut Play, general: Id, stratagem: Stratagem, cell: Cell) {
    play.order(&[general], Verb::Stratagem(stratagem), cell);
    play.tick();
}

fn men(play: &Play, side: Side) -> u32 {
    play.units(side).iter().map(|unit| unit.men).sum()
}

#[test]
fn one_command_forms_joins_or_dismisses_a_troop() {
    let mut play = Field::new().put(RED, "cao-ren", at(20, 20)).many(RED, 20, "spearmen", at(24, 20)).begin();
    let general = play.one(RED, "cao-ren");
    play.order(&[general], Verb::Join, Object::None);
    let members = play.troop(general).members;
    assert_eq!(members.len(), TROOP_SIZE);
    let loose: Vec<Id> = play.all(RED, "spearmen").into_iter().filter(|id| !members.contains(id)).collect();
    assert_eq!(play.eyes(RED).check(&Command::new(loose.clone(), Verb::Join, general)), Err(Refusal::TroopFull));
    play.order(&members[..2], Verb::Disband, Object::None);
    play.order(&loose, Verb::Join, general);
    assert_eq!(loose.iter().filter(|&&id| play.view(id).leader == Some(general)).count(), 2);
    play.order(&[general], Verb::Disband, Object::None);
    assert!(play.units(RED).iter().all(|unit| unit.leader.is_none()));
}

#[test]
fn every_formation_takes_its_shape_and_turns_with_the_march() {
    for formation in RULES.formations.kinds() {
        let (mut play, general) = troop(Field::new().veterans(), "cao-ren");
        play.order(&[general], Verb::Formation(formation), Object::None);
        for (goal, heading) in
            [(at(34, 30), Facing::SouthEast), (at(52, 48), Facing::South), (at(52, 24), Facing::NorthEast)]
        {
            play.order(&[general], Verb::Move, goal);
            play.until(40, |play| play.view(general).cell == goal && in_shape(play, general, formation, heading));
        }
    }
}

#[test]
fn a_troop_keeps_its_ranks_on_the_march_with_bows_behind() {
    let (mut play, general) = troop(Field::new(), "zhang-liao");
    let dragons = RULES.formations.find("dragons").unwrap();
    play.order(&[general], Verb::Formation(dragons), Object::None);
    play.order(&[general], Verb::Move, at(58, 30));
    play.run(8);
    play.within(12, |play| {
        let lead = play.view(general).cell;
        assert!(play.units(RED).iter().all(|unit| unit.cell.steps_to(lead) <= 6), "{}", play.picture());
        let xs = |id| play.all(RED, id).into_iter().map(|id| play.view(id).cell.x).collect::<Vec<_>>();
        assert!(
            xs("archers").iter().max() <= xs("swordsmen").iter().min().map(|x| x + 1).as_ref(),
            "{}",
            play.picture()
        );
        false
    });
}

#[test]
fn a_wide_formation_squeezes_through_a_gap_and_forms_again() {
    let gap = Field::new().veterans().paint(Terrain::Mountain, 28..=33, 0..=63).paint(Terrain::Grass, 28..=33, 30..=30);
    for formation in RULES.formations.kinds() {
        let (mut play, general) = troop(gap.clone(), "cao-ren");
        play.order(&[general], Verb::Formation(formation), Object::None);
        play.order(&[general], Verb::Move, at(50, 30));
        play.until(60, |play| play.view(general).cell.x == 50 && in_shape(play, general, formation, Facing::SouthEast));
    }
}

#[test]
fn losses_break_a_troop_which_flees_deaf_to_orders_and_then_rallies() {
    let mut field = Field::new().put(RED, "cai-mao", at(26, 30)).many(RED, 15, "archers", at(30, 30));
    field = field.many(BLUE, 9, "cavalry", at(38, 30));
    let mut play = field.begin();
    let general = play.muster(RED);
    play.order(&play.army(BLUE), Verb::Attack, at(30, 30));
    play.until(40, |play| play.troop(general).routed);
    play.order(&play.army(BLUE), Verb::Move, at(60, 30));
    assert_eq!(play.eyes(RED).check(&Command::new([general], Verb::Hold, Object::None)), Err(Refusal::Routed));
    play.until(10, |play| play.count(|what| matches!(what, Happening::Called { call: Call::Rally, .. })) == 1);
    assert!(play.view(general).cell.x < 22 && !play.troop(general).members.is_empty());
    play.order(&[general], Verb::Hold, Object::None);
}

#[test]
fn a_lost_banner_shakes_a_troop() {
    let field = Field::new().put(RED, "banner", at(24, 30)).many(BLUE, 2, "catapult", at(31, 30));
    let (mut play, general) = troop(field, "cao-ren");
    play.order(&[general], Verb::Hold, Object::None);
    let (banner, morale) = (play.one(RED, "banner"), play.troop(general).morale);
    play.until(20, |play| !play.lives(banner));
    assert_eq!(play.troop(general).morale, morale - RULES.troops.banner_lost);
}

#[test]
fn a_general_learns_from_victory_and_returns_from_a_wound_at_his_level() {
    let field = Field::new().put(RED, "headquarters", at(5, 5)).many(BLUE, 3, "worker", at(24, 30));
    let mut play = field.put(RED, "xu-chu", at(20, 30)).many(BLUE, 8, "swordsmen", at(45, 30)).begin();
    let general = play.one(RED, "xu-chu");
    play.until(60, |play| play.troop(general).level == 1);
    play.order(&[general], Verb::Move, at(45, 30));
    play.until(60, |play| !play.lives(general));
    let verb = Verb::Recruit(RULES.generals.find("xu-chu").unwrap());
    let recall = Command::new([play.one(RED, "headquarters")], verb, Object::None);
    assert_eq!(play.battle.execute(RED, &recall), Err(Refusal::Wounded));
    play.until(RULES.troops.wounded_seconds + 1, |play| play.eyes(RED).check(&recall).is_ok());
    play.battle.execute(RED, &recall).unwrap();
    play.run(25);
    assert_eq!(play.troop(play.one(RED, "xu-chu")).level, 1);
}

#[test]
fn inspire_and_ambush_sharpen_blows() {
    for stratagem in [Stratagem::Inspire, Stratagem::Ambush] {
        let (mut play, general) = troop(Field::new().veterans().put(BLUE, "cavalry", at(22, 30)), "cao-cao");
        let (swords, points) = (play.one(RED, "swordsmen"), play.troop(general).points);
        cast(&mut play, general, stratagem, at(0, 0));
        assert!(play.troop(general).points <= points + 1 - RULES[stratagem].points);
        assert_eq!(play.eyes(BLUE).other_units().count() == 0, stratagem == Stratagem::Ambush);
        play.order(&play.army(BLUE), Verb::Move, at(15, 30));
        play.until(10, |play| play.eyes(RED).blow(swords, None).unwrap().offence.stratagem > 0);
        assert!(play.eyes(BLUE).other_units().count() > 0);
    }
}

#[test]
fn heal_restores_men() {
    let (mut play, general) = troop(Field::new().veterans().many(BLUE, 5, "swordsmen", at(19, 30)), "cao-ren");
    play.until(30, |play| play.army(BLUE).is_empty());
    let before = men(&play, RED);
    cast(&mut play, general, Stratagem::Heal, at(0, 0));
    assert!(men(&play, RED) > before + 20);
}

#[test]
fn far_sight_lifts_the_shroud_for_a_while() {
    let (mut play, general) = troop(Field::new(), "cai-mao");
    cast(&mut play, general, Stratagem::FarSight, at(58, 58));
    assert_eq!(play.eyes(RED).other_units().count(), 1);
    play.until(20, |play| play.eyes(RED).sight(at(58, 58)) == Sight::Explored);
}

#[test]
fn haste_slow_and_confuse_change_how_far_a_march_gets() {
    let march = |stratagem: Option<Stratagem>| {
        let field = Field::new().veterans().put(RED, "xun-you", at(14, 30)).put(BLUE, "worker", at(14, 36));
        let mut play = field.begin();
        let (general, worker) = (play.one(RED, "xun-you"), play.one(BLUE, "worker"));
        play.order(&[general], Verb::Move, at(60, 30));
        play.order(&[worker], Verb::Move, at(60, 36));
        stratagem.into_iter().for_each(|stratagem| cast(&mut play, general, stratagem, at(14, 36)));
        play.run(8);
        (play.view(general).cell.x, play.view(worker).cell.x)
    };
    let (own, foe) = march(None);
    assert!(march(Some(Stratagem::Haste)).0 > own + 4);
    assert!(march(Some(Stratagem::Slow)).1 < foe - 3);
    assert!(march(Some(Stratagem::Confuse)).1 < foe - 6);
}

#[test]
fn logs_crush_enemies_in_their_lanes_and_spare_friends() {
    let field = Field::new().put(RED, "xu-huang", at(20, 30)).put(RED, "worker", at(22, 30));
    let mut play = [29, 30, 31, 33].into_iter().fold(field, |field, y| field.put(BLUE, "worker", at(26, y))).begin();
    let general = play.one(RED, "xu-huang");
    play.order(&[general], Verb::Hold, Object::None);
    cast(&mut play, general, Stratagem::Logs, at(26, 30));
    play.run(3);
    assert_eq!(play.units(BLUE).iter().map(|unit| unit.men < 70).collect::<Vec<_>>(), [true, true, true, false]);
    assert_eq!(men(&play, RED), 200);
}
