//! What a scenario's actions do. One that names a seat out of play does nothing.

use rules::scenario::{Action, Cue, Goal, Region, Switch, Who};
use rules::{Cell, Command, Condition, Facing, GeneralKind, Happening, Id, Object, Side, Stock, TICKS_A_SECOND, Verb};

use super::Aim;
use crate::Battle;
use crate::world::Lookout;

/// The radius of the eyes that reveal a region, and the cells between them.
const LOOKOUT_RADIUS: u8 = 6;
const LOOKOUT_SPACING: usize = 8;
/// How long bare ground burns when an event fires it.
const GROUND_FIRE_SECONDS: u32 = 12;

impl Battle {
    /// Returns the cell that the action concerns, if any.
    pub(super) fn act(&mut self, cue: Cue, action: &Action) -> Option<Cell> {
        let map = self.setup.map.clone();
        let region = |place| map.scenario.region(place);
        match action {
            Action::Say { .. } | Action::Film { .. } => {}
            Action::Camera { place } => return self.middle_of(place),
            Action::Reveal { seat, place, seconds } => self.reveal(*seat, region(place)?, self.amount(*seconds)),
            Action::Objective { objective, .. } => {
                self.plot.aims.retain(|aim| aim.name != *objective);
                self.plot.aims.push(Aim { name: objective.clone(), cue, met: None, marker: None, measure: None });
            }
            Action::Mark { objective, place } => {
                self.open_aim(objective)?.marker = Some(region(place)?.middle());
                return self.middle_of(place);
            }
            Action::Measure { objective, event } => self.open_aim(objective)?.measure = Some(event.clone()),
            Action::Complete { objective } => self.open_aim(objective)?.met = Some(true),
            Action::Fail { objective } => self.open_aim(objective)?.met = Some(false),
            Action::Reinforce { seat, place, .. }
            | Action::General { seat, place, .. }
            | Action::Build { seat, place, .. } => {
                let arrivals = self.bring_on(self.active(*seat)?, action, region(place)?);
                self.tag(action, arrivals);
                return self.middle_of(place);
            }
            Action::Tag { who, .. } => self.tag(action, self.chosen(who).collect()),
            Action::Convert { who, seat } => self.convert(self.chosen(who).collect(), self.active(*seat)?),
            Action::Remove { who } => self.each(who, Self::dismiss),
            Action::Destroy { who } => self.each(who, |battle, id| battle.destroy(id, None, None)),
            Action::Heal { who, percent } => {
                self.each(who, |battle, id| battle.restore(id, battle.amount(*percent).min(100)))
            }
            Action::Afflict { who, condition, seconds } => {
                self.each(who, |battle, id| battle.bewitch(id, *condition, battle.amount(*seconds) * TICKS_A_SECOND));
            }
            Action::Give { seat, resource, amount } => {
                let (side, gift) = (self.active(*seat)?, Stock::of(*resource, self.amount(*amount)));
                self.armies[side].stock += gift;
            }
            Action::Take { seat, resource, amount } => {
                let (side, amount) = (self.active(*seat)?, self.amount(*amount));
                let held = &mut self.armies[side].stock[*resource];
                *held = held.saturating_sub(amount);
            }
            Action::Research { seat, research, level } => {
                let (side, level) = (self.active(*seat)?, self.amount(*level).min(3) as u8);
                (self.armies[side].research[research.index()]..level)
                    .for_each(|_| _ = self.advance_research(side, *research));
            }
            Action::Wind { toward, seconds } => self.command_wind(*toward, self.amount(*seconds)),
            Action::Fire { seat, place } => {
                let side = self.active(*seat)?;
                region(place)?.cells().for_each(|cell| self.set_fire(cell, side, GROUND_FIRE_SECONDS * TICKS_A_SECOND));
                return self.middle_of(place);
            }
            Action::Computer { seat, switch: Switch::On } => _ = self.plot.dormant.remove(seat),
            Action::Computer { seat, switch: Switch::Off } => _ = self.plot.dormant.insert(*seat),
            Action::Move { who, place } => self.command(who, Verb::Move, self.middle_of(place)?),
            Action::Attack { who, place } => self.command(who, Verb::Attack, self.middle_of(place)?),
            Action::Hunt { who, quarry } => self.command(who, Verb::Attack, self.nearest_quarry(who, quarry)?),
            Action::Patrol { who, place } => self.command(who, Verb::Patrol, self.middle_of(place)?),
            Action::Hold { who } => self.command(who, Verb::Hold, Object::None),
            Action::Join { who, general } => {
                self.command(who, Verb::Join, self.serving(*general, |it| it == who.side)?)
            }
            Action::Formation { who, formation } => self.each(who, |battle, id| battle.form(id, *formation)),
            Action::Cast { who, stratagem, place } => {
                self.command(who, Verb::Stratagem(*stratagem), self.middle_of(place)?)
            }
            Action::Challenge { who, general } => {
                self.command(who, Verb::Challenge, self.serving(*general, |it| !self.armies.allied(it, who.side))?);
            }
            Action::Board { who, ships } => self.put_aboard(self.chosen(who).collect(), self.chosen(ships).collect()),
            Action::Unload { who, place } => self.command(who, Verb::Unload, self.middle_of(place)?),
            Action::Ignite { who } => self.command(who, Verb::Ignite, Object::None),
            Action::Victory { seat } => self.finish(Some(self.armies.team(self.active(*seat)?)), false),
            Action::Defeat { seat } => {
                self.defeat(self.active(*seat)?);
                self.look_for_winner();
            }
        }
        None
    }

    fn active(&self, side: Side) -> Option<Side> {
        self.armies.in_play(side).then_some(side)
    }

    fn open_aim(&mut self, name: &Goal) -> Option<&mut Aim> {
        self.plot.aims.iter_mut().find(|aim| aim.name == *name && aim.met.is_none())
    }

    fn tag(&mut self, action: &Action, ids: Vec<Id>) {
        if let Some(tag) = action.tag() {
            let tagged = self.plot.tags.entry(tag.clone()).or_default();
            tagged.retain(|&id| self.things.get(id).is_some() && !ids.contains(&id));
            tagged.extend(ids);
        }
    }

    fn each(&mut self, who: &Who, mut deed: impl FnMut(&mut Self, Id)) {
        self.chosen(who).collect::<Vec<_>>().into_iter().for_each(|id| deed(self, id));
    }

    /// A scenario's orders are checked like anybody's, and one that is refused is dropped.
    fn command(&mut self, who: &Who, verb: Verb, object: impl Into<Object>) {
        let command = Command::new(self.chosen(who), verb, object);
        self.execute(who.side, &command).ok();
    }

    fn serving(&self, general: GeneralKind, side: impl Fn(Side) -> bool) -> Option<Id> {
        let named = |id: &Id| side(id.side) && self.troop(*id).is_some_and(|troop| troop.general == general);
        self.things.units().map(|(id, _)| id).find(named)
    }

    /// The hunters are told where it is, though they cannot see it.
    fn nearest_quarry(&self, who: &Who, quarry: &Who) -> Option<Cell> {
        let from = self.things.area(self.chosen(who).next()?)?;
        let ashore = self.chosen(quarry).filter(|&id| self.things.unit(id).is_none_or(|unit| unit.aboard.is_none()));
        let areas = ashore.filter_map(|id| self.things.area(id));
        areas.min_by_key(|area| area.distance_squared(from)).map(|area| area.middle())
    }

    fn reveal(&mut self, side: Side, region: &Region, seconds: u32) {
        let Some(team) = self.active(side).map(|side| self.armies.team(side)) else { return };
        let posts = |first: i16, last: i16| {
            let spare = (last - first) % LOOKOUT_SPACING as i16;
            (first + spare / 2..=last).step_by(LOOKOUT_SPACING)
        };
        let until = self.after(seconds);
        for y in posts(region.first.y, region.last.y) {
            for cell in posts(region.first.x, region.last.x).map(|x| Cell::new(x, y)) {
                self.post_lookout(Lookout { team, cell, radius: LOOKOUT_RADIUS, until });
            }
        }
    }

    /// The wind turns after a warning, and from then on shifts only at the scenario's word.
    fn command_wind(&mut self, toward: Facing, seconds: u32) {
        (self.weather.coming, self.weather.due, self.weather.commanded) = (Some(toward), self.after(seconds), true);
        if seconds > 0 {
            self.report(None, Cell::default(), Happening::WindWarning { toward });
        }
        self.step_wind();
    }

    fn bewitch(&mut self, id: Id, condition: Condition, ticks: u32) {
        self.things.unit_mut(id).into_iter().for_each(|unit| unit.set_condition(condition, ticks));
    }
}
