//! MIDI events, gathered in any order and written in order of time.

use midly::{MetaMessage, MidiMessage, PitchBend, TrackEvent, TrackEventKind};

pub const MODULATION: u8 = 1;
pub const EXPRESSION: u8 = 11;
/// The semitones of a full bend.
const BEND_RANGE: u8 = 12;

#[derive(Default)]
pub struct Track {
    pub channel: u8,
    events: Vec<(u32, TrackEventKind<'static>)>,
    pub has_notes: bool,
}

impl Track {
    pub fn set_up(&mut self, program: u8, volume: u8, pan: u8) {
        self.send(0, MidiMessage::ProgramChange { program: program.into() });
        for (controller, value) in [(7, volume), (10, pan), (101, 0), (100, 0), (6, BEND_RANGE)] {
            self.control(0, controller, value);
        }
    }

    pub fn meta(&mut self, time: u32, message: MetaMessage<'static>) {
        self.events.push((time, TrackEventKind::Meta(message)));
    }

    pub fn control(&mut self, time: u32, controller: u8, value: u8) {
        self.send(time, MidiMessage::Controller { controller: controller.into(), value: value.into() });
    }

    pub fn bend(&mut self, time: u32, semitones: f32) {
        self.send(time, MidiMessage::PitchBend { bend: PitchBend::from_f32(semitones / f32::from(BEND_RANGE)) });
    }

    pub fn note(&mut self, start: u32, end: u32, key: u8, velocity: i32) {
        self.send(start, MidiMessage::NoteOn { key: key.into(), vel: (velocity.clamp(1, 127) as u8).into() });
        self.send(end.max(start + 1), MidiMessage::NoteOn { key: key.into(), vel: 0.into() });
        self.has_notes = true;
    }

    pub fn finish(mut self, end: u32) -> Vec<TrackEvent<'static>> {
        // At one moment, notes end before the channel changes, and begin after.
        self.events.sort_by_key(|&(time, kind)| match kind {
            TrackEventKind::Midi { message: MidiMessage::NoteOn { vel, .. }, .. } => (time, 2 * u8::from(vel > 0)),
            _ => (time, 1),
        });
        self.meta(self.events.last().map_or(end, |&(time, _)| time.max(end)), MetaMessage::EndOfTrack);
        let mut last = 0;
        let event =
            |(time, kind): (u32, _)| TrackEvent { delta: (time - std::mem::replace(&mut last, time)).into(), kind };
        self.events.into_iter().map(event).collect()
    }

    fn send(&mut self, time: u32, message: MidiMessage) {
        self.events.push((time, TrackEventKind::Midi { channel: self.channel.into(), message }));
    }
}
