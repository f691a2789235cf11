//! Bars of numbered notation: each word is a beat, which its signs share equally.

use std::iter::Peekable;
use std::str::Chars;

use crate::script::Fault;

/// The semitones above the key note of the five steps of the scale.
const SCALE: [i32; 5] = [0, 2, 4, 7, 9];
/// The step of each numeral, and the semitones above it: 4 and 7 lie between steps.
const NUMERALS: [(i32, i32); 7] = [(0, 0), (1, 0), (2, 0), (2, 1), (3, 0), (4, 0), (4, 2)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pitch {
    Tone { step: i32, raised: i32 },
    Stroke(char),
}

impl Pitch {
    /// So many steps along the scale.
    pub fn moved(self, steps: i32) -> Self {
        match self {
            Self::Tone { step, raised } => Self::Tone { step: step + steps, raised },
            Self::Stroke(_) => self,
        }
    }

    /// The step of the scale that lies so many places above or below.
    pub fn neighbour(self, places: i32) -> Self {
        match self {
            Self::Tone { step, raised } => {
                Self::Tone { step: step + places + i32::from(raised > 0 && places < 0), raised: 0 }
            }
            Self::Stroke(_) => self,
        }
    }
}

pub fn semitones(step: i32) -> i32 {
    12 * step.div_euclid(5) + SCALE[step.rem_euclid(5) as usize]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ornament {
    #[default]
    Plain,
    /// From the step above (1) or below (-1).
    Slide(i32),
    Grace(i32),
    /// From the last note, which is not struck again.
    Glide,
    Trill,
    Roll,
    Sweep,
    Short,
}

#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub start: u32,
    pub length: u32,
    pub pitch: Pitch,
    pub ornament: Ornament,
    /// Added to the velocity.
    pub stress: i32,
}

#[derive(Clone, Debug, Default)]
pub struct Phrase {
    pub notes: Vec<Note>,
    pub length: u32,
}

impl Phrase {
    /// Adds one line of bars.
    pub fn read(&mut self, words: &[&str], beats: u32) -> Result<(), Fault> {
        for (number, bar) in (1..).zip(words.split(|&word| word == "|")) {
            if bar.is_empty() || !beats.is_multiple_of(bar.len() as u32) {
                return Err(format!("bar {number} has {} words, which cannot share {beats} beats", bar.len()));
            }
            bar.iter().try_for_each(|word| self.read_word(word, super::BEAT * beats / bar.len() as u32))?;
        }
        Ok(())
    }

    pub fn append(&mut self, other: &Self, steps: i32) {
        let moved = |note: &Note| Note { start: self.length + note.start, pitch: note.pitch.moved(steps), ..*note };
        self.notes.extend(other.notes.iter().map(moved));
        self.length += other.length;
    }

    /// The step that sounds at a time, as if the phrase went round for ever.
    pub fn step_at(&self, time: u32) -> i32 {
        match self.notes.iter().rfind(|note| note.start <= time % self.length.max(1)).map(|note| note.pitch) {
            Some(Pitch::Tone { step, .. }) => step,
            _ => 0,
        }
    }

    fn read_word(&mut self, word: &str, ticks: u32) -> Result<(), Fault> {
        let (mut letters, mut signs) = (word.chars().peekable(), Vec::new());
        while letters.peek().is_some() {
            signs.push(sign(&mut letters).ok_or_else(|| format!("`{word}` is not notation"))?);
        }
        let (from, count) = (self.length, signs.len() as u32);
        for (place, sign) in (0..).zip(signs) {
            let [start, end] = [place, place + 1].map(|place| from + ticks * place / count);
            match sign {
                Sign::Hold => {
                    let sounding = self.notes.iter_mut().rev().take_while(|note| note.start + note.length == start);
                    sounding.for_each(|note| note.length += end - start);
                }
                Sign::Notes(pitches, ornament, stress) => {
                    let note = |pitch| Note { start, length: end - start, pitch, ornament, stress };
                    self.notes.extend(pitches.into_iter().map(note));
                }
            }
        }
        self.length += ticks;
        Ok(())
    }
}

enum Sign {
    Hold,
    /// A rest has none.
    Notes(Vec<Pitch>, Ornament, i32),
}

fn sign(letters: &mut Peekable<Chars>) -> Option<Sign> {
    let (mut ornament, mut stress, mut pitches) = (Ornament::Plain, 0, Vec::new());
    loop {
        match letters.next()? {
            '!' => stress += 14,
            '?' => stress -= 20,
            '/' => ornament = Ornament::Slide(-1),
            '\\' => ornament = Ornament::Slide(1),
            '<' => ornament = Ornament::Grace(-1),
            '^' => ornament = Ornament::Grace(1),
            '~' => ornament = Ornament::Glide,
            '*' => ornament = Ornament::Trill,
            '=' => ornament = Ornament::Roll,
            '%' => ornament = Ornament::Sweep,
            '.' => ornament = Ornament::Short,
            '-' => return Some(Sign::Hold),
            '0' => break,
            '[' => {
                while letters.next_if_eq(&']').is_none() {
                    pitches.push(pitch(letters.next()?, letters)?);
                }
                break;
            }
            letter => {
                pitches.push(pitch(letter, letters)?);
                break;
            }
        }
    }
    Some(Sign::Notes(pitches, ornament, stress))
}

fn pitch(letter: char, rest: &mut Peekable<Chars>) -> Option<Pitch> {
    if letter.is_ascii_alphabetic() {
        return Some(Pitch::Stroke(letter));
    }
    let (mut step, raised) = *NUMERALS.get(letter.to_digit(10)?.checked_sub(1)? as usize)?;
    while let Some(mark) = rest.next_if(|mark| matches!(mark, '\'' | ',')) {
        step += if mark == ',' { -5 } else { 5 };
    }
    Some(Pitch::Tone { step, raised })
}
