//! Whether an event's conditions hold, and how near they are to holding.

use rules::scenario::{Counter, Gauge, Incident, Name, Trigger};
use rules::{Condition, Id, Side, TICKS_A_SECOND};

use crate::Battle;
use crate::world::Thing;

impl Battle {
    pub(super) fn is_triggered(&mut self, event: u8, incident: &Incident) -> bool {
        let mut holds = true;
        // Every `dead` is looked at, even after another trigger has failed, to notice who is alive.
        for (place, trigger) in (0..=u8::MAX).zip(&incident.triggers) {
            if let Trigger::Dead { who } = trigger {
                let alive = self.chosen(who).next().is_some();
                self.plot.mourners.extend(alive.then_some((event, place)));
                holds &= !alive && self.plot.mourners.contains(&(event, place));
            } else {
                holds = holds && self.holds(trigger);
            }
        }
        holds
    }

    /// The last of an event's triggers that can be counted.
    pub(super) fn gauge(&self, event: &Name) -> Option<Gauge> {
        let incident = self.setup.map.scenario.events.iter().find(|incident| incident.name == *event)?;
        incident.triggers.iter().rev().find_map(|trigger| self.measure(trigger))
    }

    fn holds(&self, trigger: &Trigger) -> bool {
        match trigger {
            Trigger::Unless { event } => !self.plot.happened.contains_key(event),
            Trigger::Enter { who } => self.chosen(who).next().is_some(),
            Trigger::AtMost { count, who } => self.chosen(who).count() as u32 <= self.amount(*count),
            Trigger::Researched { seat, research, level } => {
                self.armies.get(*seat).is_some_and(|army| army.research[research.index()] >= *level)
            }
            Trigger::Defeated { seat } => !self.armies.in_play(*seat),
            Trigger::Wind { toward } => self.weather.toward == *toward,
            Trigger::Difficulty { least, most } => (*least..=*most).contains(&self.setup.difficulty),
            _ => match self.measure(trigger) {
                Some(Gauge::SecondsLeft(left) | Gauge::Left(left)) => left == 0,
                Some(Gauge::Count(have, need)) => have >= need,
                None => false,
            },
        }
    }

    fn measure(&self, trigger: &Trigger) -> Option<Gauge> {
        let wait = |since: u32, seconds| {
            Gauge::SecondsLeft(self.amount(seconds).saturating_sub((self.clock - since) / TICKS_A_SECOND))
        };
        let (have, need) = match trigger {
            Trigger::Time { seconds } => return Some(wait(0, *seconds)),
            Trigger::After { event, seconds } => return Some(wait(*self.plot.happened.get(event)?, *seconds)),
            Trigger::Dead { who } | Trigger::AtMost { who, .. } => {
                return Some(Gauge::Left(self.chosen(who).count() as u32));
            }
            Trigger::AtLeast { count, who } => (self.chosen(who).count() as u32, count),
            Trigger::Burning { count, who } => (self.chosen(who).filter(|&id| self.burns(id)).count() as u32, count),
            Trigger::Stock { seat, resource, amount } => (self.armies.get(*seat)?.stock[*resource], amount),
            Trigger::Tally { seat, counter, count } => (self.counted(*seat, *counter), count),
            _ => return None,
        };
        Some(Gauge::Count(have.min(self.amount(*need)), self.amount(*need)))
    }

    fn burns(&self, id: Id) -> bool {
        self.things.get(id).is_some_and(|thing| match thing {
            Thing::Unit(unit) => unit.is(Condition::Burning),
            Thing::Building(building) => building.blaze > 0,
        })
    }

    fn counted(&self, side: Side, counter: Counter) -> u32 {
        let tally = self.tally(side);
        match counter {
            Counter::Gold => tally.gathered.gold,
            Counter::Food => tally.gathered.food,
            Counter::Wood => tally.gathered.wood,
            Counter::Iron => tally.gathered.iron,
            Counter::Trained => tally.trained,
            Counter::Built => tally.built,
            Counter::Kills => tally.kills,
            Counter::Losses => tally.losses,
            Counter::Razed => tally.razed,
            Counter::Duels => tally.duels_won,
            Counter::Arrows => tally.arrows,
            Counter::Formations => tally.formations,
            Counter::Stratagems => tally.stratagems,
            Counter::Landings => tally.landings,
        }
    }
}
