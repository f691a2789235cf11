//! The controllers of one MIDI channel.

/// The registered parameters, and the number that names none.
const BEND_RANGE: [u8; 2] = [0, 0];
const FINE_TUNING: [u8; 2] = [0, 1];
const COARSE_TUNING: [u8; 2] = [0, 2];
const NO_PARAMETER: [u8; 2] = [127, 127];
/// In semitones, with the modulation wheel full up.
const WIDEST_VIBRATO: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Channel {
    pub program: u8,
    /// From -1 to 1.
    pub bend: f32,
    pub pedal: bool,
    pan: u8,
    volume: u8,
    expression: u8,
    modulation: u8,
    parameter: [u8; 2],
    /// Semitones, then cents.
    bend_range: [u8; 2],
    /// Coarse and fine, in semitones.
    tuning: [f32; 2],
}

impl Channel {
    pub const OPENING: Self = Self {
        program: 0,
        bend: 0.0,
        pedal: false,
        pan: 64,
        volume: 100,
        expression: 127,
        modulation: 0,
        parameter: NO_PARAMETER,
        bend_range: [2, 0],
        tuning: [0.0; 2],
    };

    pub fn control(&mut self, controller: u8, value: u8) {
        match (controller, self.parameter) {
            (1, _) => self.modulation = value,
            (6, BEND_RANGE) => self.bend_range = [value, 0],
            (6, FINE_TUNING) => self.tuning[1] = f32::from(value) / 64.0 - 1.0,
            (6, COARSE_TUNING) => self.tuning[0] = f32::from(value) - 64.0,
            (7, _) => self.volume = value,
            (10, _) => self.pan = value,
            (11, _) => self.expression = value,
            (38, BEND_RANGE) => self.bend_range[1] = value,
            (64, _) => self.pedal = value >= 64,
            (98 | 99, _) => self.parameter = NO_PARAMETER,
            (100, _) => self.parameter[1] = value,
            (101, _) => self.parameter[0] = value,
            (121, _) => {
                let Self { program, pan, volume, bend_range, tuning, .. } = *self;
                *self = Self { program, pan, volume, bend_range, tuning, ..Self::OPENING };
            }
            _ => {}
        }
    }

    /// The semitones added to every key, with vibrato at a point of its swing from -1 to 1.
    pub fn detuning(&self, swing: f32) -> f32 {
        let range = f32::from(self.bend_range[0]) + f32::from(self.bend_range[1]) / 100.0;
        let vibrato = swing * WIDEST_VIBRATO * f32::from(self.modulation) / 127.0;
        self.bend * range + self.tuning[0] + self.tuning[1] + vibrato
    }

    pub fn attenuation(&self) -> f32 {
        decibels(self.volume) + decibels(self.expression)
    }

    /// The chip can only switch each side on or off.
    pub fn sides(&self) -> [bool; 2] {
        [self.pan <= 84, self.pan >= 44]
    }
}

/// How far below the loudest a volume or velocity is, by General MIDI's curve.
pub fn decibels(value: u8) -> f32 {
    -40.0 * (f32::from(value) / 127.0).log10()
}
