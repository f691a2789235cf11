//! A standard MIDI file as one list of timed events.

use midly::{Format, MetaMessage, MidiMessage, Timing, TrackEventKind};

use crate::{MediaError, RATE};

/// In bytes.
pub const LARGEST_SONG: usize = 4 << 20;
/// Microseconds a beat, until the file says otherwise.
const FIRST_TEMPO: u32 = 500_000;

pub struct Event {
    pub frame: u32,
    pub channel: u8,
    pub message: MidiMessage,
}

impl Event {
    pub fn strikes(&self) -> bool {
        matches!(self.message, MidiMessage::NoteOn { vel, .. } if vel > 0)
    }
}

pub struct Song {
    pub events: Vec<Event>,
    pub frames: u64,
}

impl Song {
    pub fn parse(bytes: &[u8]) -> Result<Self, MediaError> {
        if bytes.len() > LARGEST_SONG {
            return Err(MediaError::SongTooLarge);
        }
        let (header, tracks) = midly::parse(bytes).map_err(MediaError::damaged)?;
        // Until every tempo is known, an event's frame holds its tick.
        let (mut events, mut tempos, mut last_tick) = (Vec::new(), Vec::new(), 0);
        for track in tracks {
            let mut tick = if header.format == Format::Sequential { last_tick } else { 0u32 };
            let (mut track, mut status) = (track.map_err(MediaError::damaged)?, None);
            while let Some(event) = track.next() {
                // The standard has a meta event cancel the running status, but real files count on it to last.
                status = track.running_status().or(status);
                *track.running_status_mut() = status;
                let event = event.map_err(MediaError::damaged)?;
                tick = tick.checked_add(event.delta.as_int()).ok_or(MediaError::TooLong)?;
                match event.kind {
                    TrackEventKind::Midi { channel, message } => {
                        events.push(Event { frame: tick, channel: channel.as_int(), message })
                    }
                    TrackEventKind::Meta(MetaMessage::Tempo(tempo)) => tempos.push((tick, tempo.as_int())),
                    _ => {}
                }
            }
            last_tick = last_tick.max(tick);
        }
        events.sort_by_key(|event| event.frame);
        events.shrink_to_fit();
        tempos.sort_by_key(|&(tick, _)| tick);

        let (ticks_a_beat, mut tempo) = match header.timing {
            Timing::Metrical(ticks) => (f64::from(ticks.as_int()), FIRST_TEMPO),
            Timing::Timecode(pictures, ticks) => {
                tempos.clear();
                (f64::from(pictures.as_f32()) * f64::from(ticks), 1_000_000)
            }
        };
        if ticks_a_beat == 0.0 {
            return Err(MediaError::damaged("a beat has no ticks"));
        }
        let (mut tempos, mut since, mut microseconds) = (tempos.into_iter().peekable(), 0, 0.0);
        let mut frame_at = |tick: u32| {
            let span = |from: u32, to: u32, tempo: u32| f64::from(to - from) * f64::from(tempo) / ticks_a_beat;
            while let Some((change, next)) = tempos.next_if(|&(change, _)| change <= tick) {
                microseconds += span(since, change, tempo);
                (since, tempo) = (change, next);
            }
            ((microseconds + span(since, tick, tempo)) * f64::from(RATE) / 1e6).round() as u32
        };
        events.iter_mut().for_each(|event| event.frame = frame_at(event.frame));
        Ok(Self { events, frames: frame_at(last_tick).into() })
    }
}
