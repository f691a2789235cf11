//! The ticks that the 486 budget limits.

use std::sync::Arc;

use library::Library;
use referee::Match;
use rules::{Controller, Level, Map, Opening, SIDES, Setup, TICKS_A_SECOND};

use crate::scenes::Counter;

/// Brings the grand opening to 800 units, and lights a wood.
const MUSTER: &str = "[scenario]\nregion = north 10 10 60 60\nregion = wood 58 119 65 122\nevent = muster
do = reinforce 0 32 spearmen north -\nevent = blaze\nwhen = time 15\ndo = fire 0 wood\n[terrain]";

/// From the twentieth second, when the armies have met. The hash is taken once a second.
pub fn count(library: &Library, counted: Counter) -> u32 {
    let rules = library.rules().unwrap();
    let text = library.files.text("data/maps/jingzhou.map").unwrap().replace("[terrain]", MUSTER);
    let map = Arc::new(Map::parse("jingzhou", &text, &rules).unwrap());
    let setup = Setup::skirmish(&rules, map, 1, [Controller::Computer(Level::Hard); SIDES]);
    let doctrine = library.doctrine(&rules).unwrap();
    let mut referee = Match::new(rules, doctrine, Setup { opening: Opening::Grand, ..setup });
    (0..20 * TICKS_A_SECOND).for_each(|_| referee.step());
    let ticks = 10 * TICKS_A_SECOND;
    for tick in 0..ticks {
        counted(&mut || {
            referee.step();
            std::hint::black_box(tick.is_multiple_of(TICKS_A_SECOND).then(|| referee.hash()));
        });
    }
    ticks
}
