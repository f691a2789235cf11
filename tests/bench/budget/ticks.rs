//! The ticks that the 486 budget limits: eight hard computers at war on `jingzhou`, in a network match.

use std::ops::Range;
use std::sync::Arc;

use library::Library;
use referee::Match;
use rules::{Controller, Level, Map, Opening, SIDES, Setup, TICKS_A_SECOND};

use crate::scenes::Counter;

/// From the thirty-third second of the grand opening, when the armies have met. Fresh cavalry makes up for the fallen.
pub fn count(library: &Library, counted: Counter) -> u32 {
    let relief = |seat| {
        format!("do = reinforce {seat} 15 cavalry town-{seat} relief\ndo = attack {seat} @relief anywhere plain\n")
    };
    let events = format!("event = relief\nwhen = time 30\ndo = fire 0 wood\n{}", each_seat(relief));
    let mean = play(begin(library, Opening::Grand, &events), 33..43, counted);
    let third = 800 / 3 * 95 / 100;
    assert!(mean.units >= 800 && mean.fighting.min(mean.marching) >= third && mean.fires >= 30, "{mean:?}");
    mean.ticks
}

/// Nothing but `units`, since 1,600 fill every slot. A third are set to fight and a third to march.
pub fn count_levy(library: &Library, units: u32, counted: Counter) -> u32 {
    let (third, rest) = (units / SIDES as u32 / 3, units / SIDES as u32 % 3);
    let levy = |seat| {
        format!(
            "do = reinforce {seat} {third} swordsmen front-{0} van\ndo = attack {seat} @van anywhere front-{0}
            do = reinforce {seat} {third} archers town-{seat} column\ndo = attack {seat} @column anywhere plain
            do = reinforce {seat} {1} spearmen town-{seat} -\n",
            seat / 2,
            third + rest
        )
    };
    let mean = play(begin(library, Opening::Bare, &format!("event = levy\n{}", each_seat(levy))), 2..7, counted);
    assert!(mean.units * 100 >= units * 95 && mean.fighting.min(mean.marching) > 0, "{mean:?}");
    mean.ticks
}

fn each_seat(lines: impl Fn(usize) -> String) -> String {
    (0..SIDES).map(lines).collect()
}

fn begin(library: &Library, opening: Opening, events: &str) -> Match {
    let (rules, text) = (library.rules().unwrap(), library.files.text("data/maps/jingzhou.map").unwrap());
    let plain = Map::parse("jingzhou", &text, &rules).unwrap();
    let square = |name: String, x, y| format!("region = {name} {} {} {} {}\n", x - 6, y - 6, x + 6, y + 6);
    let towns = each_seat(|seat| {
        let home = plain.start(rules::Side(seat as u8)).unwrap();
        square(format!("town-{seat}"), home.x, home.y)
    });
    let fronts = [(48, 48), (95, 48), (95, 95), (48, 95)].into_iter().enumerate();
    let fronts: String = fronts.map(|(front, (x, y))| square(format!("front-{front}"), x, y)).collect();
    let places = "region = plain 66 66 77 77\nregion = wood 58 119 65 122";
    let text = text.replace("[terrain]", &format!("[scenario]\n{towns}{fronts}{places}\n{events}[terrain]"));
    let map = Arc::new(Map::parse("jingzhou", &text, &rules).unwrap());
    let setup = Setup::skirmish(&rules, map, 1, [Controller::Computer(Level::Hard); SIDES]);
    Match::new(rules.clone(), library.doctrine(&rules).unwrap(), Setup { opening, ..setup })
}

/// What the counted ticks held, on average.
#[derive(Debug)]
struct Census {
    ticks: u32,
    units: u32,
    /// Those who have lately struck or been struck.
    fighting: u32,
    /// The other soldiers that are in motion. Workers are neither.
    marching: u32,
    fires: u32,
}

fn play(mut referee: Match, seconds: Range<u32>, counted: Counter) -> Census {
    (0..seconds.start * TICKS_A_SECOND).for_each(|_| referee.step());
    let ticks = (seconds.end - seconds.start) * TICKS_A_SECOND;
    let [mut units, mut fighting, mut marching, mut fires] = [0; 4];
    for _ in 0..ticks {
        turn(&mut referee, counted);
        let battle = referee.battle();
        for soldier in battle.figures(None).filter(|it| !battle.rules()[it.view.kind].is_worker()) {
            fighting += u32::from(soldier.view.engaged);
            marching += u32::from(!soldier.view.engaged && soldier.at != soldier.was);
        }
        units += battle.unit_count();
        fires += battle.fires().count() as u32;
    }
    let [units, fighting, marching, fires] = [units, fighting, marching, fires].map(|sum| sum / ticks);
    Census { ticks, units, fighting, marching, fires }
}

/// Counts what each machine of a network match does in a tick.
pub fn turn(referee: &mut Match, counted: Counter) {
    counted(&mut || {
        referee.step();
        std::hint::black_box(referee.check());
    });
}
