//! General MIDI on the chip: gives each note a voice, and keeps it in step with its channel.

use std::f32::consts::TAU;
use std::sync::Arc;

use midly::MidiMessage;

use super::bank::{Bank, Instrument, Patch};
use super::channel::{Channel, decibels};
use super::chip::{Chip, VOICES, frames_to_fall};
use crate::RATE;

pub const DRUM_CHANNEL: usize = 9;
const ALL_SOUND_OFF: u8 = 120;
const ALL_NOTES_OFF: u8 = 123;
/// One swing of vibrato, at five and a half a second.
const SWING_FRAMES: u64 = 8000;
/// A sweep loses two thirds of its way in this many frames.
const SWEEP_FRAMES: f32 = 0.06 * RATE as f32;
/// A note that has fallen this many decibels gives up its voice, since the chip works as hard on a faint one.
const INAUDIBLE: f32 = 52.0;
/// A voice on both sides is turned down by this many decibels, to match one on a single side.
const CENTRE: f32 = 3.75;
/// Overtones thin out by this many decibels for each semitone above middle C, as on real instruments.
const DULLING_A_KEY: f32 = 0.19;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hold {
    Released,
    Pedal,
    Key,
}

struct Note {
    channel: usize,
    key: u8,
    patch: Patch,
    /// In decibels, apart from what the channel adds.
    attenuation: f32,
    dulling: f32,
    hold: Hold,
    struck: u64,
    /// The frame by which it has died away.
    over: u64,
}

impl Note {
    /// The frames that it takes to die away once released.
    fn tail(&self, channel: &Channel) -> u64 {
        let carrier = self.patch.operators.carrier;
        frames_to_fall(INAUDIBLE - self.attenuation - channel.attenuation(), carrier.release)
    }

    fn pitch(&self, channel: &Channel, now: u64) -> f32 {
        let swing = ((now % SWING_FRAMES) as f32 / SWING_FRAMES as f32 * TAU).sin();
        let sweep = self.patch.sweep * (-((now - self.struck) as f32) / SWEEP_FRAMES).exp();
        self.patch.key.unwrap_or(self.key.into()) + self.patch.tune + sweep + channel.detuning(swing)
    }

    fn load(&self, chip: &mut Chip, voice: usize, channel: &Channel) {
        chip.load(voice, self.patch.operators, self.attenuation + channel.attenuation(), self.dulling);
    }
}

pub struct Synthesiser {
    chip: Chip,
    bank: Arc<Bank>,
    channels: [Channel; 16],
    /// By voice.
    notes: [Option<Note>; VOICES],
}

impl Synthesiser {
    pub fn new(bank: Arc<Bank>) -> Self {
        Self { chip: Chip::new(), bank, channels: [Channel::OPENING; 16], notes: Default::default() }
    }

    pub fn render(&mut self) -> [f32; 2] {
        self.chip.render()
    }

    pub fn obey(&mut self, channel: u8, message: MidiMessage, now: u64) {
        let channel = usize::from(channel);
        match message {
            MidiMessage::NoteOn { key, vel } if vel > 0 => self.strike(channel, key.as_int(), vel.as_int(), now),
            MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                self.lift(channel, now, |note| note.key == key && channel != DRUM_CHANNEL)
            }
            MidiMessage::ProgramChange { program } => self.channels[channel].program = program.as_int(),
            MidiMessage::PitchBend { bend } => self.channels[channel].bend = bend.as_f32(),
            MidiMessage::Controller { controller, value } => {
                self.channels[channel].control(controller.as_int(), value.as_int());
                let ends_all = matches!(controller.as_int(), ALL_SOUND_OFF | ALL_NOTES_OFF..);
                self.lift(channel, now, |note| ends_all || note.hold == Hold::Pedal);
            }
            MidiMessage::Aftertouch { .. } | MidiMessage::ChannelAftertouch { .. } => {}
        }
    }

    /// Moves the pitch of every held note, and frees the voices of those that are over.
    pub fn tend(&mut self, now: u64) {
        for (voice, slot) in self.notes.iter_mut().enumerate() {
            if slot.take_if(|note| note.over <= now).is_some() {
                self.chip.damp(voice);
            } else if let Some(note) = slot.as_ref().filter(|note| note.hold != Hold::Released) {
                self.chip.tune(voice, note.pitch(&self.channels[note.channel], now));
            }
        }
    }

    fn strike(&mut self, number: usize, key: u8, velocity: u8, now: u64) {
        let (channel, is_drum) = (&self.channels[number], number == DRUM_CHANNEL);
        let instrument = if is_drum { Instrument::Drum(key) } else { Instrument::Program(channel.program + 1) };
        let attenuation = decibels(velocity) + if channel.sides() == [true; 2] { CENTRE } else { 0.0 };
        let dulling = if is_drum { 0.0 } else { decibels(velocity) / 4.0 + (f32::from(key) - 60.0) * DULLING_A_KEY };
        for &patch in self.bank.patches(instrument).take(VOICES) {
            let (hold, carrier) = (Hold::Key, patch.operators.carrier);
            let mut note =
                Note { channel: number, key, patch, attenuation, dulling, hold, struck: now, over: u64::MAX };
            if !carrier.sustaining {
                let first_fall = 3.0 * f32::from(carrier.sustain);
                let rest = INAUDIBLE - first_fall - attenuation - channel.attenuation();
                note.over = now + frames_to_fall(first_fall, carrier.decay) + frames_to_fall(rest, carrier.release);
            }
            // A string that is struck again stops its last note. Failing that, the least missed voice is taken.
            let claim = |old: &Note| {
                let is_again = (old.channel, old.key) == (number, key) && !carrier.sustaining && old.struck < now;
                if is_again { None } else { Some(Some((old.over, old.struck))) }
            };
            let cheapest = (0..VOICES).min_by_key(|&voice| self.notes[voice].as_ref().map_or(Some(None), claim));
            let voice = cheapest.unwrap_or_default();
            note.load(&mut self.chip, voice, channel);
            self.chip.tune(voice, note.pitch(channel, now));
            self.chip.strike(voice, channel.sides());
            self.notes[voice] = Some(note);
        }
    }

    /// Lets go of some of a channel's notes, and brings the others to its loudness.
    fn lift(&mut self, number: usize, now: u64, is_lifted: impl Fn(&Note) -> bool) {
        let channel = &self.channels[number];
        for (voice, slot) in self.notes.iter_mut().enumerate() {
            let Some(note) = slot.as_mut().filter(|it| it.channel == number && it.hold != Hold::Released) else {
                continue;
            };
            if !is_lifted(note) {
                note.load(&mut self.chip, voice, channel);
            } else if channel.pedal {
                note.hold = Hold::Pedal;
            } else {
                (note.hold, note.over) = (Hold::Released, note.over.min(now + note.tail(channel)));
                self.chip.release(voice);
            }
        }
    }
}
