//! When to attack, who defends, and where the rest wait.

use rules::{Area, Cell, Element, Eyes, Facing, SLOTS, Verb};

use super::Emperor;
use crate::band::{Band, Mission};
use crate::chart::Chart;
use crate::council::{Council, toward};
use crate::doctrine::Art;
use crate::intelligence::{Alarm, Intelligence};

/// How far in front of the headquarters the army waits.
const MUSTER: i32 = 12;
/// No attack waits for more soldiers than this.
const LARGEST_WAVE: u32 = 64;
/// A band of this many follows an attack that is under way.
const REINFORCEMENT: u32 = 10;

impl Emperor {
    pub fn campaign(
        &mut self,
        council: &mut Council<impl Eyes>,
        chart: &Chart,
        intelligence: &Intelligence,
        bands: &mut [Band],
    ) {
        let harbour = harbour(council);
        let muster = muster_point(council, chart, intelligence);
        let across = Facing::between(council.home, muster).unwrap_or_default().turned(2).step();
        let waiting = bands.iter_mut().filter(|band| band.is_home());
        let mut files = [0, 1, -1, 2, -2].into_iter().cycle();
        for band in waiting {
            let abreast = files
                .next()
                .map(|file| muster + across.times(5 * file))
                .filter(|&cell| council.carries(cell, Element::Land) && chart.reaches(cell));
            band.mission = Mission::Guard(match band.element {
                Element::Land => abreast.unwrap_or(muster),
                Element::Water => harbour.map_or(band.centre, |harbour| offing(council, harbour, 7)),
            });
        }
        match intelligence.alarm {
            Some(alarm) => defend(council, chart, alarm, bands),
            None => self.attack(council, intelligence, bands),
        }
        command_fleet(council, intelligence, bands);
        if let Some(harbour) = harbour {
            recall_transports(council, bands, offing(council, harbour, 4));
        }
    }

    fn attack(&mut self, council: &Council<impl Eyes>, intelligence: &Intelligence, bands: &mut [Band]) {
        let skill = council.skill;
        let army = || bands.iter().filter(|band| band.element == Element::Land);
        let afield: u32 = army().filter(|band| band.mission == Mission::Attack).map(Band::size).sum();
        let at_home = || army().filter(|band| band.is_home());
        let (ready, strength) = (at_home().map(Band::size).sum::<u32>(), at_home().map(|it| it.strength).sum::<u32>());
        let wave = u32::from(skill.wave) + u32::from(skill.wave_growth) * u32::from(self.waves);
        let wave =
            (wave * u32::from(council.character.patience) / 100).min(skill.army_at(council.now)).min(LARGEST_WAVE);
        // An army that the side was given, rather than raised, has nothing to wait for.
        let given = ready > skill.army_at(council.now) + REINFORCEMENT;
        let rested =
            council.now >= (u32::from(skill.peace_minutes) * 60).max(self.last_attack + u32::from(skill.rest_seconds));
        let full = council.eyes.slots_used() + 15 > SLOTS as u32;
        let hopeful = !skill.knows(Art::Retreat) || strength >= intelligence.enemy_strength(council, Element::Land);
        let least = if given || full || rested && ready >= wave && (hopeful || ready >= LARGEST_WAVE) {
            self.waves = self.waves.saturating_add(u8::from(ready > 0));
            1
        } else if afield >= REINFORCEMENT && skill.knows(Art::Reinforce) {
            REINFORCEMENT
        } else {
            u32::MAX
        };
        if afield > 0 {
            self.last_attack = council.now;
        }
        for band in bands.iter_mut().filter(|band| band.element == Element::Land && band.is_home()) {
            if band.size() >= least {
                band.mission = Mission::Attack;
            }
        }
    }
}

/// Open ground on the way to the foe.
pub(super) fn muster_point(council: &Council<impl Eyes>, chart: &Chart, intelligence: &Intelligence) -> Cell {
    let ahead = council.home + council.front().step().times(32);
    let shore = chart.shores().first().copied().filter(|_| intelligence.is_foe_overseas());
    let aim = shore.map_or(ahead, |shore| toward(shore, council.home, 5));
    let open = |&cell: &Cell| {
        chart.reaches(cell) && Area::around(cell, 1).cells().all(|it| council.carries(it, Element::Land))
    };
    (0..=MUSTER).rev().map(|steps| toward(council.home, aim, steps)).find(open).unwrap_or(council.home)
}

fn harbour(council: &Council<impl Eyes>) -> Option<Cell> {
    let mut buildings = council.eyes.own_buildings();
    buildings.find(|building| council.rules[building.kind].element == Element::Water).map(|dock| dock.area.middle())
}

/// A cell out on the water from a dock.
fn offing(council: &Council<impl Eyes>, harbour: Cell, steps: i16) -> Cell {
    let away = Facing::between(council.home, harbour).unwrap_or_default();
    let cells = [0, 1, -1, 2, -2].map(|eighths| harbour + away.turned(eighths).step().times(steps));
    cells.into_iter().find(|&cell| council.carries(cell, Element::Water)).unwrap_or(harbour)
}

/// Sends the bands at home against a threat, and calls back the nearest others while those are too few.
fn defend(council: &Council<impl Eyes>, chart: &Chart, alarm: Alarm, bands: &mut [Band]) {
    let mut able: Vec<&mut Band> = bands.iter_mut().filter(|band| band.element == alarm.element).collect();
    able.sort_by_key(|band| (!band.is_home(), band.centre.distance_squared(alarm.cell)));
    let mut sent = 0;
    for band in able {
        let free = band.contact.is_none() && band.ship().is_none() && band.centre.within(council.home, 45);
        let can_return = free && (band.element == Element::Water || chart.reaches(band.centre));
        if band.is_home() || can_return && sent < alarm.strength * 3 / 2 {
            (band.mission, band.crossing) = (Mission::Defend(alarm.cell), None);
            sent += band.strength;
        }
    }
}

/// The fleet puts out when it can win the water, and always with a convoy.
fn command_fleet(council: &Council<impl Eyes>, intelligence: &Intelligence, bands: &mut [Band]) {
    let convoy = bands.iter().any(|band| band.ship().is_some());
    let at_peace = council.now < u32::from(council.skill.peace_minutes) * 60;
    let enemy = intelligence.enemy_strength(council, Element::Water);
    for band in bands.iter_mut().filter(|band| band.element == Element::Water) {
        let strong = band.size() >= u32::from(council.skill.warships).div_ceil(2) && band.strength > enemy;
        if matches!(band.mission, Mission::Guard(_)) && (convoy || strong && !at_peace) {
            band.mission = Mission::Attack;
        }
    }
}

fn recall_transports(council: &mut Council<impl Eyes>, bands: &[Band], anchorage: Cell) {
    let eyes = council.eyes;
    for ship in eyes.own_units().filter(|unit| unit.doing == Some(rules::Doing::Idle)) {
        if council.rules[ship.kind].berths == 0 || bands.iter().any(|band| band.ship() == Some(ship.id)) {
            continue;
        }
        if !ship.cell.within(anchorage, 6) {
            council.order([ship.id], Verb::Move, anchorage);
        } else if ship.passengers > 0 {
            council.order([ship.id], Verb::Unload, council.home);
        }
    }
}
