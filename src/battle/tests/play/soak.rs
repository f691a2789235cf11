//! Random commands, sensible and not, on a crowded field.

use battle::Battle;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rules::*;

use crate::chance::random_command;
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
