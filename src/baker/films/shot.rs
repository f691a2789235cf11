//! One shot of a film. The camera holds still, so that most of each frame repeats the last and costs nothing.

use formats::Bitmap;
use formats::palette::{RAMP_SHADES, WATER_CYCLE};
use serde::Deserialize;

use super::{FRAMES_A_SECOND, Sheets};

const WIDTH: u16 = 320;
const HEIGHT: u16 = 180;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    seconds: f32,
    /// The name of a recipe in `data/sounds`.
    pub sound: String,
    /// From back to front.
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    sheet: String,
    /// Where its anchor is when it appears, and when it goes.
    #[serde(default)]
    from: [f32; 2],
    to: Option<[f32; 2]>,
    /// In seconds of the shot.
    #[serde(default)]
    start: f32,
    end: Option<f32>,
    /// The first and last frame of its loop, and the frames of film that each is held for.
    #[serde(default)]
    frames: [usize; 2],
    #[serde(default)]
    hold: usize,
    /// Whether water below its anchor mirrors it.
    #[serde(default)]
    reflected: bool,
}

fn frame_at(seconds: f32) -> u32 {
    (seconds * FRAMES_A_SECOND as f32).round() as u32
}

/// Two shades down its ramp.
fn darkened(pixel: u8) -> u8 {
    if (1..WATER_CYCLE.start).contains(&pixel) { pixel - ((pixel - 1) % RAMP_SHADES).min(2) } else { pixel }
}

impl Shot {
    pub fn frames(&self) -> u32 {
        frame_at(self.seconds)
    }

    pub fn picture(&self, frame: u32, sheets: &Sheets) -> Result<Bitmap, String> {
        let mut picture = Bitmap::from_fn(WIDTH, HEIGHT, |_, _| 0);
        for (order, layer) in self.layers.iter().enumerate() {
            let [first, last] = layer.frames;
            let cycle =
                sheets.get(&layer.sheet).and_then(|frames| frames.get(first..=last)).filter(|cycle| !cycle.is_empty());
            let cycle = cycle.ok_or_else(|| format!("no sheet `{}` has frames {first} to {last}", layer.sheet))?;
            let shown = frame_at(layer.start)..layer.end.map_or(self.frames(), frame_at);
            if !shown.contains(&frame) {
                continue;
            }
            // Loops that run from the start of the shot are put out of step with one another.
            let age = (frame - shown.start) as usize;
            let sprite = &cycle[(age / layer.hold.max(1) + if shown.start == 0 { 5 * order } else { 0 }) % cycle.len()];
            let (to, progress) = (layer.to.unwrap_or(layer.from), age as f32 / shown.len() as f32);
            let [left, top] =
                [0, 1].map(|axis| (layer.from[axis] + (to[axis] - layer.from[axis]) * progress).round() as i32);
            let at = |x: i32, y: i32| sprite.get(x + i32::from(sprite.anchor.0), y + i32::from(sprite.anchor.1));
            picture = Bitmap::from_fn(WIDTH, HEIGHT, |x, y| {
                let (across, down) = (x - left, y - top);
                let mirrored = || darkened(at(across + [0, 1, -1, 2, 0, -2][down as usize / 2 % 6], -down * 3 / 2));
                match at(across, down) {
                    0 if layer.reflected && down > 0 && down % 2 == 0 && mirrored() != 0 => mirrored(),
                    0 => picture.get(x, y),
                    pixel => pixel,
                }
            });
        }
        Ok(picture)
    }
}
