//! One player: an instrument, and the manner in which it plays what is written.

use std::collections::BTreeMap;

use super::BEAT;
use super::phrase::{Note, Ornament, Pitch, semitones};
use super::track::{EXPRESSION, MODULATION, Track};
use crate::noise::{fraction, hash};
use crate::script::{Fault, Words};

const DRUM_CHANNEL: u8 = 9;
/// In seconds.
const GRACE: f32 = 0.055;
const SLIDE: f32 = 0.14;
const SHAKE: f32 = 0.075;
const SWEEP: f32 = 0.045;
/// A note that lasts longer is given vibrato and a swell.
const LONG: f32 = 0.45;
const SWEEP_STEPS: i32 = 7;
const SLIDE_STEPS: u32 = 8;
/// Expression through a long note, which starts and ends as a short one stays.
const SWELL: [u8; 9] = [116, 121, 125, 127, 127, 124, 120, 115, 109];

/// What a part needs to know of the music around it.
#[derive(Clone, Copy)]
pub struct Context {
    /// The MIDI key of the numeral 1.
    pub key: i32,
    pub tempo: f32,
}

impl Context {
    fn ticks(self, seconds: f32) -> u32 {
        ((seconds * self.tempo / 60.0 * BEAT as f32) as u32).max(1)
    }
}

#[derive(Default)]
pub struct Part {
    pub track: Track,
    octave: i32,
    vibrato: u8,
    swells: bool,
    strokes: BTreeMap<char, u8>,
}

impl Part {
    /// The part with this number among those that are not drums.
    pub fn read(mut words: Words, number: usize) -> Result<Self, Fault> {
        let (mut part, mut program, mut volume, mut pan) = (Self::default(), 0, 100, 64);
        while let Some(option) = words.next() {
            match option.as_str() {
                "program" => program = words.count(128)? - 1,
                "volume" => volume = words.count(127)?,
                "left" => pan = 24,
                "right" => pan = 104,
                "octave" => part.octave = words.number()? as i32,
                "vibrato" => part.vibrato = words.count(127)? as u8,
                "swell" => part.swells = true,
                _ => match option.parse() {
                    Ok(letter) => _ = part.strokes.insert(letter, words.count(127)? as u8),
                    Err(_) => return Err(format!("a part has no option `{option}`")),
                },
            }
        }
        let channel = (0..16).filter(|&channel| channel != DRUM_CHANNEL).nth(number);
        part.track.channel = if part.is_drums() { DRUM_CHANNEL } else { channel.ok_or("there are too many parts")? };
        part.track.set_up(program as u8, volume as u8, pan);
        Ok(part)
    }

    pub fn is_drums(&self) -> bool {
        !self.strokes.is_empty()
    }

    /// The stress of each note is its whole velocity.
    pub fn play(&mut self, notes: &[Note], context: Context) -> Result<(), Fault> {
        for slur in notes.chunk_by(|_, next| next.ornament == Ornament::Glide) {
            let (note, last) = (slur[0], slur[slur.len() - 1]);
            self.strike(Note { length: last.start + last.length - note.start, ..note }, context)?;
            let (key, mut bent) = (f32::from(self.key(note.pitch, context)?), 0.0);
            if let Ornament::Slide(side) = note.ornament {
                let from = f32::from(self.key(note.pitch.neighbour(side), context)?) - key;
                self.slide(note, from, 0.0, context);
            }
            for &next in &slur[1..] {
                let to = f32::from(self.key(next.pitch, context)?) - key;
                self.slide(next, std::mem::replace(&mut bent, to), to, context);
            }
            if bent != 0.0 {
                self.track.bend(last.start + last.length, 0.0);
            }
        }
        Ok(())
    }

    fn key(&self, pitch: Pitch, context: Context) -> Result<u8, Fault> {
        match pitch {
            Pitch::Stroke(letter) => self.strokes.get(&letter).copied().ok_or(format!("it has no stroke `{letter}`")),
            Pitch::Tone { step, raised } => {
                let key = u8::try_from(context.key + 12 * self.octave + semitones(step) + raised).ok();
                key.filter(u8::is_ascii).ok_or_else(|| "a note lies outside MIDI's keys".into())
            }
        }
    }

    fn strike(&mut self, note: Note, context: Context) -> Result<(), Fault> {
        let Note { start, length, pitch, .. } = note;
        // Each as its start, its pitch, and how much more softly it is struck. It lasts until the next.
        let mut strikes = Vec::new();
        let shakes = (length / context.ticks(SHAKE)).max(1);
        let shake = |count: u32| start + length * count / shakes;
        match note.ornament {
            Ornament::Grace(side) => {
                let late = start + context.ticks(GRACE).min(length / 3);
                strikes.extend([(start, pitch.neighbour(side), 8), (late, pitch, 0)]);
            }
            Ornament::Trill => {
                let turn = |count: u32| if count % 2 == 1 { pitch.neighbour(1) } else { pitch };
                strikes.extend((0..(shakes * 3 / 4) | 1).map(|count| (shake(count), turn(count), 5)));
            }
            Ornament::Roll => {
                let softer = |count: u32| if count == 0 { 0 } else { 18 + 6 * (count as i32 % 2) };
                strikes.extend((0..shakes).map(|count| (shake(count), pitch, softer(count))));
            }
            Ornament::Sweep => {
                let early = |below: i32| start.checked_sub(below as u32 * context.ticks(SWEEP));
                let strings = (0..=SWEEP_STEPS).rev();
                strikes.extend(strings.filter_map(|below| Some((early(below)?, pitch.neighbour(-below), 4 * below))));
            }
            _ => strikes.push((start, pitch, 0)),
        }
        let end = start + if note.ornament == Ornament::Short { length / 2 } else { length };
        for (index, &(time, pitch, softer)) in strikes.iter().enumerate() {
            let (key, until) = (self.key(pitch, context)?, strikes.get(index + 1).map_or(end, |next| next.0));
            let unevenness = (8.0 * fraction(hash(time as i32, key.into(), 0))) as i32 - 4;
            let weight = if time.is_multiple_of(BEAT) { 0 } else { -5 };
            self.track.note(time, until, key, note.stress - softer + weight + unevenness);
        }
        self.nurse(start, end - start, context);
        Ok(())
    }

    /// A long note starts straight, and blooms.
    fn nurse(&mut self, start: u32, length: u32, context: Context) {
        let is_long = length >= context.ticks(LONG);
        if self.vibrato > 0 && is_long {
            for third in 1..=3 {
                let time = start + context.ticks(LONG) * third / 4;
                self.track.control(time, MODULATION, (u32::from(self.vibrato) * third / 3) as u8);
            }
            self.track.control(start + length, MODULATION, 0);
        }
        if self.swells {
            for (place, &level) in (0..).zip(&SWELL[..if is_long { SWELL.len() } else { 1 }]) {
                self.track.control(start + length * place / SWELL.len() as u32, EXPRESSION, level);
            }
        }
    }

    fn slide(&mut self, note: Note, from: f32, to: f32, context: Context) {
        let ticks = context.ticks(SLIDE).min(note.length / 2);
        for step in 0..=SLIDE_STEPS {
            let way = step as f32 / SLIDE_STEPS as f32;
            self.track
                .bend(note.start + ticks * step / SLIDE_STEPS, from + (to - from) * way * way * (3.0 - 2.0 * way));
        }
    }
}
