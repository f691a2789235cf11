//! The instruments: a table of settings for the chip's two operators. `docs/music.md` gives the columns.

use std::ops::RangeInclusive;
use std::str::FromStr;

use oplon::{ChannelPatch, OpPatch};

const MOST_PATCHES: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BankError {
    pub line: usize,
    pub cause: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Instrument {
    /// Counted from 1, as General MIDI lists them.
    Program(u8),
    Drum(u8),
}

/// One voice of an instrument. Several for the same one sound together.
#[derive(Clone, Copy, Default)]
pub struct Patch {
    pub operators: ChannelPatch,
    /// A key that is played whichever is struck.
    pub key: Option<f32>,
    /// In semitones, as is the sweep: how far above its pitch a note starts.
    pub tune: f32,
    pub sweep: f32,
}

pub struct Bank {
    programs: Vec<(RangeInclusive<u8>, Patch)>,
    drums: Vec<(RangeInclusive<u8>, Patch)>,
}

impl Bank {
    pub fn parse(text: &str) -> Result<Self, BankError> {
        let mut bank = Self { programs: Vec::new(), drums: Vec::new() };
        for (line, content) in (1..).zip(text.lines()) {
            let mut words = content.split('#').next().unwrap_or_default().split_whitespace();
            let fault = |cause: String| BankError { line, cause };
            let table = match words.next().map(str::to_lowercase).as_deref() {
                None => continue,
                Some("program") => &mut bank.programs,
                Some("drum") => &mut bank.drums,
                Some(other) => return Err(fault(format!("`{other}` is neither `program` nor `drum`"))),
            };
            if table.len() == MOST_PATCHES {
                return Err(fault(format!("there are more than {MOST_PATCHES} patches")));
            }
            table.push(row(&mut words).map_err(fault)?);
        }
        Ok(bank)
    }

    pub(super) fn patches(&self, instrument: Instrument) -> impl Iterator<Item = &Patch> {
        let (table, number) = match instrument {
            Instrument::Program(number) => (&self.programs, number),
            Instrument::Drum(key) => (&self.drums, key),
        };
        table.iter().filter(move |(numbers, _)| numbers.contains(&number)).map(|(_, patch)| patch)
    }
}

fn row<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<(RangeInclusive<u8>, Patch), String> {
    let numbers = words.next().unwrap_or_default();
    let (first, last) = numbers.split_once('-').unwrap_or((numbers, numbers));
    let numbers = within(Some(first), 0..=128)?..=within(Some(last), 0..=128)?;
    let (feedback, modulator, carrier) = (within(words.next(), 0..=7)?, operator(words)?, operator(words)?);
    let mut patch =
        Patch { operators: ChannelPatch { modulator, carrier, feedback, additive: false }, ..Patch::default() };
    while let Some(option) = words.next() {
        let ChannelPatch { modulator, carrier, additive, .. } = &mut patch.operators;
        match option.to_lowercase().as_str() {
            "ring" => (modulator.sustaining, carrier.sustaining) = (false, false),
            "vibrato" => (modulator.vib, carrier.vib) = (true, true),
            "tremolo" => carrier.am = true,
            "add" => *additive = true,
            "key" => patch.key = Some(within(words.next(), 0.0..=127.0)?),
            "tune" => patch.tune = within(words.next(), -48.0..=48.0)?,
            "sweep" => patch.sweep = within(words.next(), -48.0..=48.0)?,
            other => return Err(format!("there is no option `{other}`")),
        }
    }
    Ok((numbers, patch))
}

fn operator<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<OpPatch, String> {
    let mut number = |most| within(words.next(), 0..=most);
    let (mul, waveform, tl) = (number(15)?, number(7)?, number(63)?);
    let envelope = words.next().unwrap_or_default();
    let digits: Option<Vec<u8>> = envelope.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect();
    let Some(&[attack, decay, sustain, release]) = digits.as_deref() else {
        return Err(format!("`{envelope}` is not an envelope of four hexadecimal digits"));
    };
    Ok(OpPatch { mul, waveform, tl, attack, decay, sustain, release, sustaining: true, ..OpPatch::default() })
}

fn within<T: FromStr + PartialOrd + std::fmt::Display>(
    word: Option<&str>,
    range: RangeInclusive<T>,
) -> Result<T, String> {
    let word = word.ok_or("the line ends where a number should be")?;
    let number = word.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("`{word}` is not a number from {} to {}", range.start(), range.end()))
}
