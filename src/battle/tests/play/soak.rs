//! Random commands, sensible and not, on a crowded field.

use battle::Battle;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rules::*;

use crate::field::*;

const THIRD: Side = Side(2);

fn crowded_field(seed: u64) -> Play {
    let mut field = Field::new().seed(seed).veterans().opening(Opening::Grand);
    field.map.features.retain(|feature| feature.what != Landmark::Start);
    field.map.winds = Facing::ALL.to_vec();
    field.rules.fire.calm_seconds = 5;
    field.duels_halt = seed.is_multiple_of(4);
    field = field.paint(Terrain::Water, 0..=63, 28..=35).paint(Terrain::Bridge, 30..=31, 28..=35);
    field = field.paint(Terrain::Forest, 28..=34, 8..=20).paint(Terrain::Cliff, 5..=12, 36..=36);
    for (side, x, y) in [(RED, 14, 14), (BLUE, 48, 14), (THIRD, 20, 48)] {
        field = field.landmark(Landmark::Start, at(x, y)).landmark(Landmark::Village, at(x - 6, y));
        field = field.put(side, "dock", at(x, 28)).put(side, "gate", at(x + 6, y + 6));
        let fleet = ["transport", "transport", "fire-ship", "fire-ship", "chained-ships", "ramming-boat"];
        for (id, berth) in fleet.into_iter().zip(0..) {
            field = field.put(side, id, at(x - 6 + 2 * berth, 31 + 2 * i16::from(side == THIRD)));
        }
    }
    field.begin()
}

fn random_command(dice: &mut Dice, battle: &Battle, side: Side) -> Command {
    let everything: Vec<Id> =
        battle.figures(None).map(|it| it.view.id).chain(battle.buildings(None).map(|it| it.id)).collect();
    let eyes = battle.eyes(side);
    let own = |test: &dyn Fn(&UnitView) -> bool| eyes.own_units().filter(test).map(|it| it.id).collect::<Vec<_>>();
    let (generals, ships) = (own(&|it| it.general.is_some()), own(&|it| RULES[it.kind].class == Class::Ship));
    let buildings: Vec<Id> = eyes.own_buildings().map(|it| it.id).collect();
    let rivals: Vec<Id> = eyes.other_units().filter(|it| it.general.is_some()).map(|it| it.id).collect();
    let pools =
        [&everything, &own(&|_| true), &own(&|it| RULES[it.kind].is_worker()), &buildings, &generals, &ships, &rivals];
    let some = |dice: &mut Dice, most| {
        let pool = dice.pick(&pools).unwrap();
        (0..=dice.below(most)).filter_map(|_| dice.pick(pool)).collect::<Vec<_>>()
    };
    let subject = some(dice, 12);
    let near = subject.first().and_then(|&id| eyes.unit(id)).map_or(at(32, 32), |unit| unit.cell);
    let object = match dice.below(10) {
        0 => Object::None,
        1 => at(dice.below(1 << 16) as i16, dice.below(70) as i16).into(),
        2 | 3 => at(dice.below(64) as i16, dice.below(64) as i16).into(),
        4..=6 => (near + at(dice.below(13) as i16 - 6, dice.below(13) as i16 - 6)).into(),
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

fn saved(battle: &Battle) -> Vec<u8> {
    postcard::to_allocvec(battle).unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 6, rng_seed: RngSeed::Fixed(208), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    /// The audit compares the shroud's counters and every other index with a recount. The twin is saved and loaded
    /// again and again, so whatever is left out of a save must not matter.
    #[test]
    fn invariants_hold_and_a_loaded_twin_agrees(seed: u64) {
        let (mut battle, mut dice) = (crowded_field(seed).battle, Dice::new(seed, 9));
        let mut twin = battle.clone();
        for tick in 0..3000 {
            for side in [RED, BLUE, THIRD] {
                let command = random_command(&mut dice, &battle, side);
                let foretold = battle.eyes(side).check(&command);
                prop_assert_eq!(battle.execute(side, &command), foretold);
                prop_assert_eq!(twin.execute(side, &command), foretold);
            }
            battle.step();
            twin.step();
            prop_assert!(battle.drain_events().eq(twin.drain_events()), "the events of tick {} differ", tick);
            if tick % 100 == 0 {
                prop_assert_eq!(battle.audit(), Ok(()));
                let save = saved(&twin);
                prop_assert!(save == saved(&battle), "the states at tick {} differ", tick);
                twin = postcard::from_bytes(&save).unwrap();
            }
        }
    }
}
