//! The state cut into parts, so that no one tick need hash all of it.

use serde::Serialize;

use crate::Battle;

/// One of `count` even shares of something.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    index: usize,
    count: usize,
}

impl Share {
    pub fn of<T>(self, items: &[T]) -> &[T] {
        &items[items.len() * self.index / self.count..items.len() * (self.index + 1) / self.count]
    }
}

impl Battle {
    /// The parts below `count` together hold all that can change. What is small is in every one.
    ///
    /// Each type names all its fields here, so that a new one does not compile until it has a part.
    pub fn part(&self, index: usize, count: usize) -> impl Serialize {
        let Self {
            tick,
            clock,
            dice,
            land,
            armies,
            things,
            flights,
            flames,
            lookouts,
            weather,
            duels,
            plot,
            last_loss,
            outcome,
            // These two never change, and the rest follow from the others.
            rules: _,
            setup: _,
            indexes: _,
            guide: _,
            hits: _,
            events: _,
        } = self;
        let share = Share { index, count };
        let small = (tick, clock, dice, lookouts, weather, duels, last_loss, outcome);
        let large = (land.part(share), armies.part(share), things.part(share));
        // These lists are reordered as they shrink, so they are taken whole.
        let lists = ((index == 0).then_some(flights), (index == 1 % count).then_some((flames, plot)));
        (small, large, lists)
    }
}
