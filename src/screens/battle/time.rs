//! Turns real time into ticks, and tells of each tick all that follows the battle.

use std::time::Duration;

use engine::text::Catalog;
use rules::TICKS_A_SECOND;
use sound::Effect;

use super::Session;
use super::turns::Turn;

const TICK: Duration = Duration::from_millis(1000 / TICKS_A_SECOND as u64);
/// A machine too slow for more plays slower, rather than freezing to catch up.
const MOST_TICKS_A_FRAME: u32 = 6;

impl Session {
    /// How far the next tick has come, out of 256.
    pub fn fraction(&self) -> u8 {
        (self.owed.as_micros() * 256 / TICK.as_micros()) as u8
    }

    /// Lets real time pass, with the battle at a percentage of its normal speed.
    pub fn advance(&mut self, elapsed: Duration, percent: u16, words: &Catalog) {
        self.clock += elapsed;
        self.complaint.take_if(|(_, until)| *until <= self.clock);
        if let Some(director) = &mut self.director {
            director.glide(&mut self.field, elapsed);
        }
        if let Some(fraction) = self.keep_step(elapsed, words) {
            self.owed = TICK * fraction.into() / 256;
            return;
        }
        // An order given in a pause takes one tick, so that the player sees it paid for and laid out.
        let has_orders = std::mem::take(&mut self.has_orders);
        if self.is_paused {
            if has_orders {
                self.tick(words);
            }
            return;
        }
        // However fast the game is set, there is always time to choose a stance.
        let percent = if self.is_in_the_lists() && self.player.is_some() { 100 } else { percent };
        self.owed = (self.owed + elapsed * percent.into() / 100).min(TICK * MOST_TICKS_A_FRAME);
        let ticks = self.owed.as_micros() / TICK.as_micros();
        self.owed -= TICK * ticks as u32;
        (0..ticks).for_each(|_| self.tick(words));
    }

    pub fn tick(&mut self, words: &Catalog) {
        match self.turns.step() {
            Turn::Taken => self.is_saved = false,
            Turn::Leapt => return self.look_afresh(),
            Turn::Withheld => return,
        }
        let (side, clock_ms) = (self.side(), self.clock_ms());
        let (battle, events) = (self.turns.referee().battle(), self.turns.referee().events());
        let eyes = battle.eyes(side);
        self.field.observe(battle, events);
        self.ear.observe(battle, events, &self.field, self.player);
        self.minimap.observe(battle);
        self.control.refresh(&eyes);
        if let Some(is_met) = self.narrator.hear(events, &battle.setup().map.scenario) {
            self.ear.cue(if is_met { Effect::Researched } else { Effect::Loss });
        }
        if let Some(danger) = self.herald.hear(events, &eyes, self.player.is_some(), words) {
            self.minimap.ping(danger, clock_ms);
        }
        if self.player.is_some() && battle.tick().is_multiple_of(TICKS_A_SECOND / 2) {
            self.advisor.watch(&eyes);
        }
        if let Some(star) = self.director.as_mut().and_then(|director| director.watch(battle, events, self.player)) {
            self.control.select(&battle.eyes(star.side), [star]);
        }
        let refused = self
            .turns
            .referee()
            .refusals()
            .iter()
            .find(|(by, _)| Some(*by) == self.player)
            .map(|&(_, refusal)| refusal);
        refused.into_iter().for_each(|refusal| self.complain(refusal));
    }
}
