//! A match as one player has it: the battle, the view of it and the hand on it. It outlives a visit to the menus.

use std::time::Duration;

use battle::Battle;
use control::{Control, Orders};
use display::{Battlefield, DuelScene, Minimap, Order};
use formats::{FileError, Files};
use panel::{Advisor, Herald, Narrator, places};
use referee::{Match, Terms};
use rules::{Command, Controller, Duel, Eyes, Id, Refusal, Side, Verb};
use sound::{Ear, Effect};

use super::Verdict;
use super::director::Director;
use super::hearing::answer_to;
use super::plot::narrator_for_snapshot;
use super::turns::Turns;

const COMPLAINT_TIME: Duration = Duration::from_secs(3);

pub struct Session {
    pub(super) turns: Turns,
    files: Files,
    pub field: Battlefield,
    pub minimap: Minimap,
    duel_scene: DuelScene,
    pub control: Control,
    pub herald: Herald,
    pub advisor: Advisor,
    pub ear: Ear,
    pub narrator: Narrator,
    /// None for a spectator, who sees everything and commands nothing.
    pub player: Option<Side>,
    /// Whose shroud lies over the field: the player's, or in a replay any side's.
    pub(super) viewer: Option<Side>,
    /// Moves a spectator's view until he takes it over.
    pub director: Option<Director>,
    pub is_paused: bool,
    /// Whether an order has been sent since the last frame.
    pub(super) has_orders: bool,
    /// Whether nothing has happened since the player saved or loaded.
    pub(super) is_saved: bool,
    /// Real time, which goes on while the battle is paused.
    pub(super) clock: Duration,
    /// Game time since the last tick.
    pub(super) owed: Duration,
    pub(super) complaint: Option<(Refusal, Duration)>,
}

impl Session {
    pub fn new(referee: Match, files: &Files) -> Result<Self, FileError> {
        let human = referee.battle().setup().sides().find(|(_, seat)| seat.controller == Controller::Human);
        Self::seen_by(human.map(|(side, _)| side), referee, files)
    }

    pub fn seen_by(player: Option<Side>, referee: Match, files: &Files) -> Result<Self, FileError> {
        Self::of_turns(player, Turns::unrecorded(referee), files)
    }

    pub(super) fn of_turns(player: Option<Side>, turns: Turns, files: &Files) -> Result<Self, FileError> {
        let battle = turns.referee().battle();
        Ok(Self {
            field: Battlefield::new(files, battle, places::FIELD, player)?,
            minimap: Minimap::new(files.archive(), battle, places::MINIMAP, player),
            duel_scene: DuelScene::new(files)?,
            turns,
            files: files.clone(),
            control: Control::default(),
            herald: Herald::default(),
            ear: Ear::default(),
            advisor: Advisor::default(),
            narrator: Narrator::default(),
            player,
            viewer: player,
            director: player.is_none().then(Director::default),
            is_paused: false,
            has_orders: false,
            is_saved: false,
            clock: Duration::ZERO,
            owed: Duration::ZERO,
            complaint: None,
        })
    }

    pub fn terms(&self) -> Terms {
        self.turns.referee().terms()
    }

    pub fn battle(&self) -> &Battle {
        self.turns.referee().battle()
    }

    /// The side that the panel shows: the player's, or for a spectator that of whatever is selected.
    pub fn side(&self) -> Side {
        let selected = self.control.selection().ids().first().map(|id| id.side);
        self.viewer.or(selected).or_else(|| Some(self.battle().setup().sides().next()?.0)).unwrap_or_default()
    }

    pub fn eyes(&self) -> impl Eyes {
        self.battle().eyes(self.side())
    }

    /// The hand, with the eyes that it needs. A spectator looks through those of whoever owns `about`.
    pub fn hand(&mut self, about: Option<Id>) -> (&mut Control, impl Eyes) {
        let side = self.viewer.or(about.map(|id| id.side)).unwrap_or(self.side());
        (&mut self.control, self.turns.referee().battle().eyes(side))
    }

    pub fn clock_ms(&self) -> u32 {
        self.clock.as_millis() as u32
    }

    pub fn duel(&self) -> Option<Duel> {
        let battle = self.battle();
        match self.viewer {
            Some(side) => battle.duel(side),
            // One that halts the battle is all that there is to see.
            None => battle.setup().sides().find_map(|(side, _)| battle.duel(side).filter(|duel| duel.halts)),
        }
    }

    /// Forgets all that the display has learnt, when the battle has leapt to another time or is seen by other eyes.
    pub(super) fn look_afresh(&mut self) {
        let (battle, focus) = (self.turns.referee().battle(), self.field.focus());
        match Battlefield::new(&self.files, battle, places::FIELD, self.viewer) {
            Ok(field) => self.field = field,
            Err(error) => log::error!("{error}"),
        }
        self.field.centre_on(focus);
        (self.minimap, self.herald) =
            (Minimap::new(self.files.archive(), battle, places::MINIMAP, self.viewer), Herald::default());
        self.narrator = narrator_for_snapshot(self.turns.referee());
        self.director = self.director.take().map(|_| Director::default());
        self.control.refresh(&battle.eyes(self.side()));
    }

    /// Sends orders and marks their place at once, or says why there are none.
    pub fn send(&mut self, orders: Orders) {
        let Some(side) = self.player else { return };
        let commands = orders.map_err(|refusal| self.complain(refusal)).unwrap_or_default();
        if let Some(Command { verb, object, .. }) = commands.first() {
            let order = match verb {
                Verb::Attack | Verb::Challenge | Verb::Stratagem(_) => Order::Attack,
                Verb::Move | Verb::Patrol | Verb::Rally | Verb::Unload => Order::Move,
                _ => Order::Work,
            };
            (self.complaint, self.is_saved, self.has_orders) = (None, false, true);
            self.ear.cue(answer_to(*verb));
            self.field.acknowledge(*object, order, self.clock_ms());
        }
        commands.into_iter().for_each(|command| self.turns.submit(side, command));
    }

    pub(super) fn complain(&mut self, refusal: Refusal) {
        self.ear.cue(Effect::Refusal);
        self.complaint = Some((refusal, self.clock + COMPLAINT_TIME));
    }

    pub fn complaint(&self) -> Option<Refusal> {
        self.complaint.map(|(refusal, _)| refusal)
    }

    /// Moves the view to a thing that the side knows of.
    pub fn look_at(&mut self, id: Id) {
        let eyes = self.eyes();
        let place = eyes.unit(id).map(|unit| unit.cell.centre()).or(eyes.building(id).map(|it| it.area.centre()));
        drop(eyes);
        place.into_iter().for_each(|place| self.field.centre_on(place));
    }

    pub fn verdict(&self) -> Option<Verdict> {
        let battle = self.battle();
        let team = |side| battle.setup().seat(side).map(|seat| seat.team);
        match (self.player, battle.outcome().map(|outcome| outcome.winner)) {
            (None, outcome) => outcome.map(|_| Verdict::Over),
            (Some(_), Some(None)) => Some(Verdict::Draw),
            (Some(side), Some(Some(winner))) if team(side) == team(winner) => Some(Verdict::Victory),
            (Some(side), outcome) => (outcome.is_some() || !battle.eyes(side).in_play(side)).then_some(Verdict::Defeat),
        }
    }

    /// Whether a duel has the whole screen.
    pub fn is_in_the_lists(&self) -> bool {
        self.duel().is_some() && self.battle().setup().duels_halt
    }

    /// Paints the dirty parts of the field and the minimap.
    pub fn paint_field(&mut self, surface: &mut engine::Surface, dirty: &mut engine::Dirty, marks: &display::Marks) {
        let (fraction, clock_ms) = (self.fraction(), self.clock_ms());
        self.field.draw(surface, dirty, self.turns.referee().battle(), fraction, clock_ms, marks);
        self.minimap.draw(surface, dirty, &self.field, clock_ms);
    }

    pub fn paint_duel(
        &mut self,
        surface: &mut engine::Surface,
        dirty: &mut engine::Dirty,
        area: engine::Rect,
        duel: &Duel,
    ) {
        self.duel_scene.draw(surface, dirty, area, self.turns.referee().battle(), duel, self.fraction());
    }
}
