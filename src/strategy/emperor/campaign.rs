//! When to attack, who defends, and where the rest wait.

use rules::{Area, Cell, Element, Eyes, Facing, Object, SLOTS, Verb};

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
        bands: &mut Vec<Band>,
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
        if let Some(alarm) = intelligence.alarm {
            defend(council, chart, alarm, bands);
        }
        if intelligence.alarm.is_none_or(|alarm| alarm.element == Element::Water) {
            self.attack(council, intelligence, bands);
        }
        command_fleet(council, intelligence, bands);
        if let Some(harbour) = harbour {
            recall_transports(council, bands, offing(council, harbour, 4));
        }
    }

    fn attack(&mut self, council: &mut Council<impl Eyes>, intelligence: &Intelligence, bands: &mut Vec<Band>) {
        let skill = council.skill;
        let army = || bands.iter().filter(|band| band.element == Element::Land);
        let afield: u32 = army().filter(|band| band.mission == Mission::Attack).map(Band::size).sum();
        let ready: u32 = army().filter(|band| band.is_home()).map(Band::size).sum();
        if afield > 0 {
            self.last_attack = council.now;
        }
        let wave = u32::from(skill.wave) + u32::from(skill.wave_growth) * u32::from(self.waves);
        let wave = (wave * u32::from(council.character.patience) / 100).min(skill.army_at(council.now));
        let peace = u32::from(skill.peace_minutes) * 60 + u32::from(council.whim.delay);
        let rested = council.now >= peace.max(self.last_attack + u32::from(skill.rest_seconds));
        // An army that the side was given, or that can grow no more, has nothing to wait for.
        let given = ready > skill.army_at(council.now) + REINFORCEMENT;
        let full = ready > 0 && council.eyes.slots_used() + 15 > SLOTS as u32;
        if given || full || rested && ready >= LARGEST_WAVE {
            dispatch(council, bands, ready, 1);
        } else if rested && ready >= wave.max(1) && is_hopeful(council, intelligence, bands) {
            self.waves = self.waves.saturating_add(1);
            dispatch(council, bands, if skill.knows(Art::Concentrate) { ready } else { wave }, 1);
        } else if afield >= REINFORCEMENT && skill.knows(Art::Reinforce) {
            dispatch(council, bands, ready, REINFORCEMENT);
        }
    }
}

/// Whether the forces at home are a match for what has been seen, and there are ships enough to carry them.
fn is_hopeful(council: &Council<impl Eyes>, intelligence: &Intelligence, bands: &[Band]) -> bool {
    let matches = |element: Element| {
        let forces =
            bands.iter().filter(|band| band.element == element && (band.is_home() || element == Element::Water));
        let strength: u32 = forces.map(|band| band.strength).sum();
        !council.skill.knows(Art::Retreat) || strength >= intelligence.enemy_strength(council, element)
    };
    let has_passage = || {
        let berths: u32 = council.eyes.own_units().map(|unit| u32::from(council.rules[unit.kind].berths)).sum();
        let waiting: u32 = bands.iter().filter(|band| band.element == Element::Land).map(Band::size).sum();
        matches(Element::Water) && berths * 4 >= waiting.min(LARGEST_WAVE) * 3
    };
    matches(Element::Land) && (!intelligence.is_foe_overseas() || has_passage())
}

/// Sends up to `most` soldiers from the bands at home that have at least `least`, splitting the last if need be.
fn dispatch(council: &mut Council<impl Eyes>, bands: &mut Vec<Band>, mut most: u32, least: u32) {
    let mut party = None;
    for band in bands.iter_mut().filter(|it| it.element == Element::Land && it.is_home() && it.size() >= least) {
        if band.size() <= most {
            band.mission = Mission::Attack;
        } else if most > 0 {
            let party = party.insert(Band::new(band.element, band.centre, Mission::Attack));
            party.members.extend(band.members.drain(..most as usize));
            council.order(party.everyone(), Verb::Disband, Object::None);
        }
        most = most.saturating_sub(if party.is_some() { most } else { band.size() });
    }
    bands.extend(party);
}

/// Open ground on the way to the foe.
pub(super) fn muster_point(council: &Council<impl Eyes>, chart: &Chart, intelligence: &Intelligence) -> Cell {
    let ahead = council.home + council.front.step().times(32);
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
        if matches!(band.mission, Mission::Guard(_)) && (convoy && band.size() > 1 || strong && !at_peace) {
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
