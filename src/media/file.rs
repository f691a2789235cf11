//! Sound files of any kind: opening one, and reading one right through.

use std::io::Read;
use std::sync::Arc;

use crate::midi::LARGEST_SONG;
use crate::{Bank, MediaError, Midi, Ogg, Sound, Source, Wave};

const SILENCE: [i16; 1024] = [0; 1024];

/// A WAV, Ogg Vorbis or MIDI file, known by its content rather than its name.
pub fn open(source: &Source, bank: &Arc<Bank>) -> Result<Box<dyn Sound>, MediaError> {
    let (mut reader, mut bytes) = (source.reader()?, Vec::new());
    (&mut reader).take(12).read_to_end(&mut bytes)?;
    if bytes.starts_with(b"OggS") {
        Ok(Box::new(Ogg::open(reader)?))
    } else if bytes.starts_with(b"MThd") || bytes.ends_with(b"RMID") {
        reader.take(LARGEST_SONG as u64).read_to_end(&mut bytes)?;
        Ok(Box::new(Midi::open(&bytes, bank.clone())?))
    } else {
        Ok(Box::new(Wave::open(reader)?))
    }
}

/// Hands over every sample of a sound, piece by piece: just as many as its shape says.
pub fn pour<E>(
    sound: &mut dyn Sound,
    mut take: impl FnMut(&[i16]) -> Result<(), E>,
    blame: impl Fn(MediaError) -> E,
) -> Result<(), E> {
    let (mut left, mut samples) = (sound.shape().frames * u64::from(sound.shape().channels), Vec::new());
    while left > 0 {
        samples.clear();
        sound.read(&mut samples).map_err(&blame)?;
        let piece = if samples.is_empty() { &SILENCE[..] } else { &samples };
        let count = left.min(piece.len() as u64);
        take(&piece[..count as usize])?;
        left -= count;
    }
    Ok(())
}
