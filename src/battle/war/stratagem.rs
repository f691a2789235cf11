//! What the nine stratagems do.

use rules::{Area, Call, Cell, Condition, FINE, Happening, Id, Missile, Point, Stratagem, TICKS_A_SECOND};

use super::Flight;
use super::blows::{Arms, Assault};
use crate::Battle;
use crate::task::Progress;
use crate::walk::{Goal, Going};
use crate::world::{HUNDREDTHS, Layer, Lookout};

/// The intellect for which the tables give a stratagem's figures.
const USUAL_INTELLECT: u32 = 75;
/// How long the advantage of an ambush lasts once it is sprung.
const SURPRISE_SECONDS: u32 = 8;

impl Battle {
    pub(crate) fn step_cast(&mut self, id: Id, stratagem: Stratagem, at: Cell) -> Progress {
        if stratagem.is_aimed() {
            match self.march(id, Goal { area: at.into(), range: self.rules[stratagem].distance.max(1) }) {
                Going::Arrived => self.things[id].face(at.into()),
                Going::OnTheWay => return Progress::Going,
                Going::Crowded | Going::Barred => return Progress::Done,
            }
        }
        self.cast(id, stratagem, at);
        Progress::Done
    }

    /// Points are spent only now, so a stratagem that is never cast costs nothing.
    pub(crate) fn cast(&mut self, id: Id, stratagem: Stratagem, at: Cell) {
        let scheme = self.rules[stratagem].clone();
        let from = self.things[id].cell;
        let Some(troop) = self.things[id].troop.as_deref_mut() else { return };
        let Some(left) = troop.points.checked_sub(scheme.points * HUNDREDTHS) else { return };
        troop.points = left;
        self.armies[id.side].tally.stratagems += 1;
        // Half of the effect is the stratagem's, and half the general's.
        let skill = 50 + 50 * troop.intellect(&self.rules) / USUAL_INTELLECT;
        let ticks = scheme.seconds * TICKS_A_SECOND * skill / 100;
        let (at, team) = (if stratagem.is_aimed() { at } else { from }, self.armies.team(id.side));
        let (own, morale) = (self.company_of(id), scheme.power.min(100) as u8);
        let foes: Vec<Id> = self.near(Layer::Units, at.into(), scheme.radius, Some(team)).collect();
        match stratagem {
            Stratagem::Inspire => {
                self.hearten(id, morale);
                self.afflict(&own, Condition::Inspired, ticks);
            }
            Stratagem::Heal => own.iter().for_each(|&it| self.things[it].refill(&self.rules, scheme.power * skill)),
            Stratagem::Fire => {
                let cells = Area::around(at, scheme.radius).cells().filter(|cell| cell.within(at, scheme.radius));
                cells.for_each(|cell| self.set_fire(cell, id.side, ticks));
            }
            Stratagem::Ambush => self.afflict(&own, Condition::Hidden, ticks),
            Stratagem::FarSight => {
                self.post_lookout(Lookout { team, cell: at, radius: scheme.radius, until: self.clock + ticks })
            }
            Stratagem::Haste => self.afflict(&own, Condition::Hasted, ticks),
            Stratagem::Slow => self.afflict(&foes, Condition::Slowed, ticks),
            Stratagem::Logs => self.roll_logs(id, at, skill),
            Stratagem::Confuse => {
                self.afflict(&foes, Condition::Confused, ticks);
                let mut generals: Vec<Id> = foes.iter().filter_map(|&foe| self.general_of(foe)).collect();
                generals.sort();
                generals.dedup();
                generals.into_iter().for_each(|general| self.dishearten(general, morale));
            }
        }
        self.report(id.side, at, Happening::Cast { general: id, stratagem, from, radius: scheme.radius });
        self.call_out(id, Call::Scheme);
    }

    /// When one of a hidden troop strikes or is struck, all come out.
    pub(crate) fn spring_ambush(&mut self, id: Id) {
        if self.things[id].is(Condition::Hidden) {
            let mut hidden = self.general_of(id).map_or_else(Vec::new, |general| self.company_of(general));
            hidden.push(id);
            hidden.retain(|&it| self.things[it].is(Condition::Hidden));
            self.afflict(&hidden, Condition::Hidden, 0);
            self.afflict(&hidden, Condition::Surprising, SURPRISE_SECONDS * TICKS_A_SECOND);
        }
    }

    fn afflict(&mut self, units: &[Id], condition: Condition, ticks: u32) {
        units.iter().for_each(|&id| self.things[id].set_condition(condition, ticks));
    }

    /// Logs roll side by side from the general, through `at` and on to the end of their run.
    fn roll_logs(&mut self, id: Id, at: Cell, skill: u32) {
        let (general, scheme) = (&self.things[id], &self.rules[Stratagem::Logs]);
        let force = self.rules.companies[usize::from(general.rank)].force * skill / 100;
        let from = general.cell.centre();
        let through = if at == general.cell { at.step(general.facing) } else { at }.centre();
        let length = from.distance(through);
        let ahead = Point { x: (through.x - from.x) * FINE / length, y: (through.y - from.y) * FINE / length };
        for lane in -i32::from(scheme.radius)..=i32::from(scheme.radius) {
            let start = Point { x: from.x - ahead.y * lane, y: from.y + ahead.x * lane };
            let run = i32::from(scheme.distance) + 1;
            let end = Point { x: start.x + ahead.x * run, y: start.y + ahead.y * run };
            self.flights.push(Flight::new(Assault::plain(id, Arms::Logs, force), Missile::Log, start, end, None));
        }
    }
}
