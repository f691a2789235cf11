//! Plays effects: varied, spaced out, and never too many at once.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use media::{Bus, Device, Mixer, Notice, Output, Player, Source};
use rules::Dice;

use crate::effect::Rank;
use crate::{Cue, Effect, Shelf};

/// How many may be sounding before one of each rank is passed over. The last is the most that ever sound.
const ROOM: [usize; 4] = [8, 11, 13, 16];
/// In thousandths, either way.
const SPEED_SPREAD: u32 = 70;

/// It needs no exclusive borrow, so that whatever can see the game can make a sound.
pub struct Effects {
    mixer: Mixer,
    shelf: Rc<Shelf>,
    stage: RefCell<Sounding>,
}

struct Sounding {
    /// Oldest first.
    players: Vec<(Effect, Source, Player)>,
    last_takes: BTreeMap<Effect, usize>,
    dice: Dice,
}

impl Effects {
    pub fn new(mixer: Mixer, shelf: Rc<Shelf>) -> Self {
        let stage = Sounding { players: Vec::new(), last_takes: BTreeMap::new(), dice: Dice::new(0, 0) };
        Self { mixer, shelf, stage: stage.into() }
    }

    /// Says whether it was played.
    pub fn play(&self, cue: impl Into<Cue>) -> bool {
        let (Cue { effect, loudness, pan }, stage) = (cue.into(), &mut *self.stage.borrow_mut());
        stage.players.retain_mut(|(_, source, player)| {
            let notice = player.take_notice();
            if let Some(Notice::Failed(cause)) = &notice {
                self.shelf.report(source, cause);
            }
            notice.is_none()
        });
        let (rank, gap) = effect.manner();
        let is_too_soon = stage.players.iter().any(|(other, _, it)| *other == effect && it.status().position < gap);
        let is_crowded = stage.players.len() >= ROOM[rank as usize];
        if is_too_soon || (is_crowded && rank != Rank::Signal) || self.mixer.output() != Output::Open {
            return false;
        }
        let takes = self.shelf.takes(&format!("sounds/{}", <&str>::from(effect)));
        // Any take but the last one.
        let take = stage.last_takes.entry(effect).or_default();
        *take = (*take + 1 + stage.dice.below(takes.len().saturating_sub(1) as u32) as usize) % takes.len().max(1);
        let Some((source, sound)) = takes.get(*take).and_then(|it| Some((it, self.shelf.open(it)?))) else {
            return false;
        };
        if is_crowded {
            let least = (0..stage.players.len()).min_by_key(|&index| stage.players[index].0.manner().0);
            stage.players.remove(least.unwrap_or_default());
        }
        let mut player = self.mixer.open(sound, Bus::Effects);
        if rank != Rank::Signal {
            player.set_speed((1000 - SPEED_SPREAD + stage.dice.below(2 * SPEED_SPREAD)) as f32 / 1000.0);
        }
        player.place(loudness, pan);
        player.play();
        stage.players.push((effect, source.clone(), player));
        true
    }
}
