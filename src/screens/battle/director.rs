//! Points a spectator's view at the fighting.

use std::collections::VecDeque;
use std::time::Duration;

use battle::Battle;
use display::Battlefield;
use rules::{Cell, Event, Eyes, FINE, Happening, Id, Point, Side, TICKS_A_SECOND};

const REMEMBERED_BLOWS: usize = 48;
const BLOW_TICKS: u32 = 5 * TICKS_A_SECOND;
/// Blows within this many cells are one fight.
const FIGHT: u8 = 6;
const CUT_BEYOND: i32 = 24 * FINE;

#[derive(Default)]
pub struct Director {
    blows: VecDeque<(u32, Cell)>,
    target: Option<Point>,
    /// Finer than the camera's pixels, so that a slow glide does not stall.
    gaze: Option<Point>,
    star: Option<Id>,
}

impl Director {
    /// Takes in a tick. Returns the general to show in the panel, when that changes: the player's, if there is one.
    pub fn watch(&mut self, battle: &Battle, events: &[Event], player: Option<Side>) -> Option<Id> {
        let now = battle.tick();
        let blows = events.iter().filter(|event| matches!(event.what, Happening::Struck { .. }));
        self.blows.extend(blows.map(|event| (now, event.cell)));
        self.blows.drain(..self.blows.len().saturating_sub(REMEMBERED_BLOWS));
        self.blows.retain(|&(tick, _)| tick + BLOW_TICKS > now);
        if now % TICKS_A_SECOND != 1 {
            return None;
        }
        let generals: Vec<_> = (battle.setup().sides())
            .flat_map(|(side, _)| {
                battle.eyes(side).own_units().filter(|unit| unit.general.is_some()).collect::<Vec<_>>()
            })
            .collect();
        // Until there is fighting, the general nearest to an enemy one is the likeliest to start it.
        let fight = self.thickest_fight();
        let gap = |id: Id, cell: Cell| match fight {
            Some(fight) => Some(cell.distance_squared(fight.cell())),
            None => generals.iter().filter(|it| it.id.side != id.side).map(|it| it.cell.distance_squared(cell)).min(),
        };
        let favoured = |id| if Some(id) == self.star { 1 } else { 3 };
        let star = generals
            .iter()
            .filter(|it| player.is_none_or(|side| it.id.side == side))
            .min_by_key(|general| gap(general.id, general.cell).map(|gap| gap * favoured(general.id)));
        self.target = fight.or(star.map(|general| general.cell.centre()));
        let star = star.map(|general| general.id);
        star.filter(|_| std::mem::replace(&mut self.star, star) != star)
    }

    /// The middle of the fight with the most blows. The one in view counts double, so that the view does not flit.
    fn thickest_fight(&self) -> Option<Point> {
        let around =
            |centre: Cell| self.blows.iter().map(|&(_, cell)| cell).filter(move |cell| cell.within(centre, FIGHT));
        let is_in_view = |cell: Cell| self.gaze.is_some_and(|gaze| gaze.cell().within(cell, FIGHT));
        let &(_, centre) =
            self.blows.iter().max_by_key(|&&(_, cell)| around(cell).count() << u8::from(is_in_view(cell)))?;
        let mean =
            (1..).zip(around(centre)).fold(centre.centre(), |mean, (count, cell)| mean.toward(cell.centre(), 1, count));
        Some(mean)
    }

    pub fn glide(&mut self, field: &mut Battlefield, elapsed: Duration) {
        let Some(target) = self.target else { return };
        let near = self.gaze.filter(|gaze| gaze.distance(target) < CUT_BEYOND);
        field.centre_on(
            *self.gaze.insert(near.map_or(target, |gaze| gaze.toward(target, elapsed.as_millis() as i32, 900))),
        );
    }
}
