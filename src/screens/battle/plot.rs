//! A scenario's hold on the battle screen: its camera and films, and the end that waits for its last word.

use std::time::Duration;

use battle::Battle;
use panel::{Direction, Narrator};
use referee::{Match, Terms};
use rules::Cell;

use super::BattleScreen;
use crate::{Game, Route};

/// How long the verdict hangs over the field before the results.
const VERDICT_TIME: Duration = Duration::from_secs(4);

/// A snapshot holds no events, so what a scenario says before its first tick is found by setting it up again.
pub(super) fn narrator_for_snapshot(referee: &Match) -> Narrator {
    let (mut narrator, scenario) = (Narrator::default(), &referee.battle().setup().map.scenario);
    if referee.battle().tick() == 0 && !scenario.events.is_empty() {
        let Terms { rules, setup, .. } = referee.terms();
        narrator.hear(&Battle::new(rules, setup).drain_events().collect::<Vec<_>>(), scenario);
    }
    narrator
}

impl BattleScreen {
    pub(super) fn follow_plot(&mut self, game: &mut Game, elapsed: Duration) -> Option<Route> {
        if self.session.verdict().is_some() && self.viewer.is_none() {
            if self.since_verdict.is_none() {
                game.note_victory(&self.session);
            }
            *self.since_verdict.get_or_insert_default() += elapsed;
        }
        if !self.session.is_paused && !self.session.is_in_the_lists() {
            self.session.narrator.advance(elapsed, &game.kit.words);
        }
        while let Some(direction) = self.session.narrator.take_direction() {
            match direction {
                Direction::Camera(cell) => self.look_at_cell(cell),
                // A network match would not wait for it.
                Direction::Film(name) if self.viewer.is_none() && !self.session.is_networked() => {
                    return Some(Route::Resume.after_cutscene(&name));
                }
                Direction::Film(_) => {}
            }
        }
        let is_over = self.since_verdict >= Some(VERDICT_TIME) && self.session.narrator.is_silent();
        is_over.then_some(Route::Results)
    }

    /// They are part of the sketch, which would otherwise trail behind the moving field.
    pub(super) fn keep_markers_in_place(&mut self) {
        if self.session.battle().objectives().any(|objective| objective.marker.is_some()) {
            self.since_sketch = None;
        }
    }

    pub(super) fn look_at_cell(&mut self, cell: Cell) {
        self.session.field.centre_on(cell.centre());
        self.since_sketch = None;
    }
}
