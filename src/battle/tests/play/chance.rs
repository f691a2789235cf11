//! Random commands, sensible and not. The referee's endurance test gives them too.

use battle::Battle;
use rules::*;

pub fn random_command(dice: &mut Dice, battle: &Battle, side: Side) -> Command {
    let everything: Vec<Id> =
        battle.figures(None).map(|it| it.view.id).chain(battle.buildings(None).map(|it| it.id)).collect();
    let (eyes, rules) = (battle.eyes(side), battle.rules());
    let size = u32::from(battle.terrain().width());
    let own = |test: &dyn Fn(&UnitView) -> bool| eyes.own_units().filter(test).map(|it| it.id).collect::<Vec<_>>();
    let (generals, ships) = (own(&|it| it.general.is_some()), own(&|it| rules[it.kind].class == Class::Ship));
    let buildings: Vec<Id> = eyes.own_buildings().map(|it| it.id).collect();
    let rivals: Vec<Id> = eyes.other_units().filter(|it| it.general.is_some()).map(|it| it.id).collect();
    let pools =
        [&everything, &own(&|_| true), &own(&|it| rules[it.kind].is_worker()), &buildings, &generals, &ships, &rivals];
    let some = |dice: &mut Dice, most| {
        let pool = dice.pick(&pools).unwrap();
        (0..=dice.below(most)).filter_map(|_| dice.pick(pool)).collect::<Vec<_>>()
    };
    let subject = some(dice, 12);
    let near =
        subject.first().and_then(|&id| eyes.unit(id)).map_or(Cell::new(1, 1).times(size as i16 / 2), |unit| unit.cell);
    let object = match dice.below(10) {
        0 => Object::None,
        1 => Cell::new(dice.below(1 << 16) as i16, dice.below(size + 6) as i16).into(),
        2 | 3 => Cell::new(dice.below(size) as i16, dice.below(size) as i16).into(),
        4..=6 => (near + Cell::new(dice.below(13) as i16 - 6, dice.below(13) as i16 - 6)).into(),
        _ => some(dice, 1).first().map_or(Object::None, |&id| id.into()),
    };
    // Any byte may arrive as a kind.
    let byte = [dice.below(20) as u8];
    let goods = dice.pick(&Resource::ALL).unwrap();
    let verbs = [
        Verb::Move,
        Verb::Attack,
        Verb::Attack,
        Verb::Patrol,
        Verb::Stop,
        Verb::Hold,
        Verb::Gather,
        Verb::Build(postcard::from_bytes(&byte).unwrap()),
        Verb::Repair,
        if dice.chance(3) { Verb::Demolish } else { Verb::Rally },
        Verb::Train(postcard::from_bytes(&byte).unwrap()),
        Verb::Research(postcard::from_bytes(&byte).unwrap()),
        Verb::Recruit(postcard::from_bytes(&byte).unwrap()),
        Verb::Formation(postcard::from_bytes(&byte).unwrap()),
        Verb::Cancel(byte[0]),
        if dice.chance(50) { Verb::Buy(goods) } else { Verb::Sell(goods) },
        Verb::Join,
        if dice.chance(10) { Verb::Disband } else { Verb::Board },
        Verb::Stratagem(dice.pick(&Stratagem::ALL).unwrap()),
        Verb::Challenge,
        if dice.chance(80) { Verb::Accept } else { Verb::Decline },
        Verb::Stance(dice.pick(&Stance::ALL).unwrap()),
        Verb::Board,
        Verb::Unload,
        if dice.chance(5) { Verb::Ignite } else { Verb::Challenge },
        if dice.below(400) == 0 { Verb::Resign } else { Verb::Move },
    ];
    Command { subject, verb: dice.pick(&verbs).unwrap(), object, queued: dice.chance(20) }
}
