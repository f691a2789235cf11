//! What one player hears of a battle, from where his view is.

use std::collections::BTreeMap;

use battle::Battle;
use display::{Battlefield, DuelScene};
use rules::{Cell, Condition, DuelPhase, Event, Happening, Id, Side, Sight, Terrain};

use crate::happenings::{bustle, news, noise};
use crate::mood::Mood;
use crate::{Cue, Effect, Effects, Music, Piece};

/// In halves of the view's width from its middle: a sound is at its loudest out to the first, and gone at the second.
const NEAR: f32 = 0.5;
const FAR: f32 = 1.8;
const WIDEST_PAN: f32 = 0.85;
const FAINTEST: f32 = 0.06;
/// So many fires roar as loudly as any number.
const FULL_BLAZE: u32 = 5;
/// A bursting fire ship stirs the music as much as this many things catching fire.
const BURST_KINDLINGS: u32 = 4;
/// Fewer fighters than this are heard only blow by blow.
const LEAST_DIN: u32 = 6;

#[derive(Default)]
pub struct Ear {
    /// The loudest of each effect since they were last played.
    cues: BTreeMap<Effect, Cue>,
    mood: Mood,
    theme: Option<Piece>,
    duel_phase: Option<DuelPhase>,
    selected: Vec<Id>,
}

/// Many sources of one sound, heard as one.
#[derive(Default)]
struct Throng {
    count: u32,
    power: f32,
    /// Weighted by power.
    pan: f32,
}

impl Ear {
    /// To be called after every tick, once the field has observed it. With no `listener`, nothing is hidden.
    pub fn observe(&mut self, battle: &Battle, events: &[Event], field: &Battlefield, listener: Option<Side>) {
        let (rules, mut blows, mut kindlings) = (battle.rules(), 0, 0);
        let kind_of = |id| field.figures_near().find(|it| it.view.id == id).map(|it| &rules[it.view.kind]);
        for event in events {
            news(event, listener, rules).into_iter().for_each(|effect| self.cue(effect));
            let is_own = listener.is_none() || event.side == listener;
            let is_seen = is_own || listener.is_some_and(|side| battle.sight(side, event.cell) == Sight::Seen);
            match event.what {
                Happening::Struck { by: Some(by), .. } if is_own || Some(by.side) == listener => blows += 1,
                Happening::Kindled { .. } if is_seen => kindlings += 1,
                Happening::Burst if is_seen => kindlings += BURST_KINDLINGS,
                _ => {}
            }
            if let Some((loudness, pan)) = reaching(field, event.cell).filter(|_| is_seen)
                && let Some(effect) =
                    noise(event.what, battle.terrain().get(event.cell) == Some(&Terrain::Water), rules, kind_of)
            {
                self.cue(Cue { effect, loudness, pan });
            }
        }
        self.mood.feel(blows, kindlings);
        self.theme.get_or_insert_with(|| theme_of(battle, listener));

        let duel = listener.and_then(|side| battle.duel(side));
        if duel.is_none_or(|duel| !duel.halts) {
            self.overhear(battle, field);
        }
        match duel.map(|duel| (duel.phase, DuelScene::is_at_the_blow(&duel))) {
            Some((_, true)) => self.cue(Effect::DuelClash),
            Some((phase, _)) if Some(phase) == self.duel_phase => {}
            Some((DuelPhase::Choosing, _)) => self.cue(Effect::DuelRound),
            Some((DuelPhase::Clash, _)) => self.cue(Effect::Hooves),
            Some((DuelPhase::Over(_), _)) => self.cue(Effect::Gong),
            Some((DuelPhase::Offered, _)) | None => {}
        }
        self.duel_phase = duel.map(|duel| duel.phase);
    }

    pub fn cue(&mut self, cue: impl Into<Cue>) {
        let cue: Cue = cue.into();
        let kept = self.cues.entry(cue.effect).or_insert(cue);
        if cue.loudness > kept.loudness {
            *kept = cue;
        }
    }

    /// Answers when the selection has gained something.
    pub fn note_selection(&mut self, selected: &[Id]) {
        if selected != self.selected {
            if selected.iter().any(|id| !self.selected.contains(id)) {
                self.cue(Effect::Select);
            }
            self.selected = selected.to_vec();
        }
    }

    /// What has been heard since the last time, loudest first.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        let mut cues: Vec<_> = std::mem::take(&mut self.cues).into_values().collect();
        cues.sort_by(|one, other| other.loudness.total_cmp(&one.loudness));
        cues
    }

    pub fn play(&mut self, effects: &Effects) {
        self.take_cues().into_iter().for_each(|cue| _ = effects.play(cue));
    }

    pub fn conduct(&mut self, music: &mut Music) {
        if self.theme.is_some_and(|theme| music.play_once(self.mood.piece(theme))) {
            self.mood.next_piece();
        }
    }

    /// The sounds that go on from tick to tick: marching, rowing, work, the roar of a fight, and fire.
    fn overhear(&mut self, battle: &Battle, field: &Battlefield) {
        let mut throngs = BTreeMap::<_, Throng>::new();
        let doings = field.figures_near().filter_map(|it| Some((bustle(it, battle.rules())?, it.view.cell)));
        let ships = field.figures_near().filter(|it| it.view.conditions.has(Condition::Burning)).map(|it| it.view.cell);
        let fires = field.fires_near().chain(ships).map(|cell| ((Effect::Fire, FULL_BLAZE), cell));
        for (sound, cell) in doings.chain(fires) {
            if let Some((loudness, pan)) = reaching(field, cell) {
                let (throng, power) = (throngs.entry(sound).or_default(), loudness * loudness);
                (throng.count, throng.power, throng.pan) =
                    (throng.count + 1, throng.power + power, throng.pan + pan * power);
            }
        }
        for ((effect, full), Throng { count, power, pan }) in throngs {
            if effect != Effect::Din || count >= LEAST_DIN {
                self.cue(Cue { effect, loudness: (power / full as f32).sqrt().min(1.0), pan: pan / power });
            }
        }
    }
}

/// The loudness and pan of a sound at a cell, if it is within earshot.
fn reaching(field: &Battlefield, cell: Cell) -> Option<(f32, f32)> {
    let (view, at) = (field.view(), field.pixel_of(cell));
    let [x, y] = [at.x - view.centre().x, at.y - view.centre().y].map(|pixels| 2.0 * pixels as f32 / view.w as f32);
    let loudness = ((FAR - (x * x + y * y).sqrt()) / (FAR - NEAR)).min(1.0);
    (loudness >= FAINTEST).then(|| (loudness, (0.7 * x).clamp(-WIDEST_PAN, WIDEST_PAN)))
}

/// A spectator hears the first seat's, and a mod's new lord has the title's.
fn theme_of(battle: &Battle, listener: Option<Side>) -> Piece {
    let seat = battle.setup().sides().find(|&(side, _)| listener.is_none_or(|listener| listener == side));
    seat.and_then(|(_, seat)| battle.rules()[seat.lord].id.parse().ok()).unwrap_or(Piece::Title)
}
