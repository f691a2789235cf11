//! A piece as it is put together: sections, in which parts play phrases.

use std::collections::BTreeMap;

use midly::{MetaMessage, TrackEvent};

use super::BEAT;
use super::part::{Context, Part};
use super::phrase::Phrase;
use super::track::Track;
use crate::BakeError;
use crate::script::{Fault, Statement, Words, number};

const DYNAMICS: [(&str, f32); 6] = [("pp", 58.0), ("p", 72.0), ("mp", 84.0), ("mf", 96.0), ("f", 107.0), ("ff", 117.0)];
const KEYS: [&str; 12] = ["c", "db", "d", "eb", "e", "f", "gb", "g", "ab", "a", "bb", "b"];
const MOST_BEATS: u16 = 12;
const MOST_REPEATS: u32 = 64;

#[derive(Default)]
pub struct Arrangement<'a> {
    parts: BTreeMap<String, Part>,
    phrases: BTreeMap<&'a str, &'a Statement<'a>>,
    conductor: Track,
    key: i32,
    beats: u32,
    /// In beats a minute, at the start and the end of the next section.
    tempo: [f32; 2],
    length: u32,
}

/// What one part plays in a section.
struct Line {
    velocity: [f32; 2],
    tune: Phrase,
    /// Moves each note of the tune by its own step.
    roots: Phrase,
}

impl<'a> Arrangement<'a> {
    pub fn read(&mut self, statement: &'a Statement<'a>) -> Result<(), BakeError> {
        if statement.verb == "section" {
            self.section(statement)
        } else {
            self.declare(statement).map_err(|fault| statement.error(fault))
        }
    }

    pub fn finish(self) -> Vec<Vec<TrackEvent<'static>>> {
        let parts = self.parts.into_values().map(|part| part.track).filter(|track| track.has_notes);
        [self.conductor].into_iter().chain(parts).map(|track| track.finish(self.length)).collect()
    }

    fn declare(&mut self, statement: &'a Statement<'a>) -> Result<(), Fault> {
        let first = statement.words.first().ok_or("the line ends too soon")?;
        let words = |skipped| Words::plain(&statement.words[skipped..]);
        match statement.verb.as_str() {
            "phrase" => _ = self.phrases.insert(first, statement),
            "part" => {
                let number = self.parts.values().filter(|part| !part.is_drums()).count();
                self.parts.insert(first.clone(), Part::read(words(1)?, number)?);
            }
            "key" => self.key = key(first).ok_or_else(|| format!("`{first}` is not a key such as f4 or bb3"))?,
            "beats" => {
                self.beats = words(0)?.count(MOST_BEATS)?.into();
                self.conductor.meta(self.length, MetaMessage::TimeSignature(self.beats as u8, 2, 24, 8));
            }
            "tempo" => {
                let tempo = |word: &str| number(word).ok().filter(|tempo| (20.0..=400.0).contains(tempo));
                self.tempo = ramp(first, tempo).ok_or_else(|| format!("`{first}` is not a tempo from 20 to 400"))?;
            }
            other => return Err(format!("`{other}` is not part, phrase, key, beats, tempo or section")),
        }
        Ok(())
    }

    fn section(&mut self, section: &Statement) -> Result<(), BakeError> {
        if self.key == 0 || self.beats == 0 || self.tempo[0] == 0.0 {
            return Err(section.error("the key, beats and tempo must come first"));
        }
        let lines: Vec<Line> = section.children.iter().map(|line| self.line(line)).collect::<Result<_, _>>()?;
        let length = lines.iter().map(|line| line.tune.length.max(line.roots.length)).max().unwrap_or(0);
        let between = |[from, to]: [f32; 2], time: u32| from + (to - from) * time as f32 / length as f32;
        for (statement, Line { velocity, tune, roots }) in section.children.iter().zip(lines) {
            if !length.is_multiple_of(tune.length) || !length.is_multiple_of(roots.length.max(1)) {
                let bars = length / BEAT / self.beats;
                return Err(statement.error(format_args!("its bars do not go evenly into the section's {bars}")));
            }
            let mut whole = Phrase::default();
            (0..length / tune.length).for_each(|_| whole.append(&tune, 0));
            for note in &mut whole.notes {
                note.pitch = note.pitch.moved(roots.step_at(note.start));
                note.stress += between(velocity, note.start) as i32;
                note.start += self.length;
            }
            let part = self.parts.get_mut(&statement.verb).ok_or_else(|| statement.error("there is no such part"))?;
            let context = Context { key: self.key, tempo: self.tempo[0] };
            part.play(&whole.notes, context).map_err(|fault| statement.error(fault))?;
        }
        let changes = if self.tempo[0] == self.tempo[1] { 1 } else { length / BEAT };
        for time in (0..changes).map(|beat| beat * BEAT) {
            let microseconds = (60e6 / between(self.tempo, time)) as u32;
            self.conductor.meta(self.length + time, MetaMessage::Tempo(microseconds.into()));
        }
        (self.tempo[0], self.length) = (self.tempo[1], self.length + length);
        Ok(())
    }

    fn line(&self, line: &Statement) -> Result<Line, BakeError> {
        let (dynamic, rest) = line.words.split_first().ok_or_else(|| line.error("the line ends too soon"))?;
        let velocity = ramp(dynamic, |word| Some(DYNAMICS.iter().find(|(name, _)| *name == word)?.1));
        let velocity =
            velocity.ok_or_else(|| line.error(format_args!("`{dynamic}` is not a dynamic from pp to ff")))?;
        let mut halves = rest.splitn(2, |word| word == "over").map(|names| self.chain(names, line));
        let mut half = || halves.next().transpose().map(Option::unwrap_or_default);
        Ok(Line { velocity, tune: half()?, roots: half()? })
    }

    /// Phrases end to end. `name:2` is two steps higher, and `name*4` comes four times.
    fn chain(&self, words: &[String], line: &Statement) -> Result<Phrase, BakeError> {
        let mut chain = Phrase::default();
        for word in words {
            let (rest, times) = word.split_once('*').unwrap_or((word, "1"));
            let (name, steps) = rest.split_once(':').unwrap_or((rest, "0"));
            let times = times.parse::<u32>().ok().filter(|&times| times <= MOST_REPEATS);
            let (Some(source), Ok(steps), Some(times)) = (self.phrases.get(name), steps.parse::<i8>(), times) else {
                return Err(line.error(format_args!("`{word}` names no phrase")));
            };
            let mut phrase = Phrase::default();
            for bars in &source.children {
                let words: Vec<&str> = [&bars.verb].into_iter().chain(&bars.words).map(String::as_str).collect();
                phrase.read(&words, self.beats).map_err(|fault| bars.error(fault))?;
            }
            (0..times).for_each(|_| chain.append(&phrase, steps.into()));
        }
        Ok(chain)
    }
}

/// One value, or two joined by `>`.
fn ramp(word: &str, read: impl Fn(&str) -> Option<f32>) -> Option<[f32; 2]> {
    let (from, to) = word.split_once('>').unwrap_or((word, word));
    Some([read(from)?, read(to)?])
}

/// Middle C is `c4`.
fn key(word: &str) -> Option<i32> {
    let (name, octave) = word.split_at_checked(word.len() - 1)?;
    Some(KEYS.iter().position(|&key| key == name)? as i32 + 12 * (octave.parse::<i32>().ok()? + 1))
}
