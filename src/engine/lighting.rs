//! Effects that change the palette and no pixel: fading in, and the cycling of water and fire.

use std::ops::Range;
use std::time::Duration;

use formats::Palette;
use formats::palette::{FIRE_CYCLE, WATER_CYCLE};

const FADE: Duration = Duration::from_millis(160);
pub(crate) const CYCLE_STEP: Duration = Duration::from_millis(150);
pub(crate) const CYCLING: Range<u8> = WATER_CYCLE.start..FIRE_CYCLE.end;

pub(crate) fn is_fading(since_change: Duration) -> bool {
    since_change < FADE
}

pub(crate) fn lit(base: &Palette, since_change: Duration, cycle_steps: usize) -> Palette {
    let mut palette = base.clone();
    for cycle in [WATER_CYCLE, FIRE_CYCLE] {
        palette.0[cycle.start.into()..cycle.end.into()].rotate_right(cycle_steps % cycle.len());
    }
    if is_fading(since_change) {
        let brightness = since_change.div_duration_f32(FADE).sqrt();
        palette.0.as_flattened_mut().iter_mut().for_each(|channel| *channel = (f32::from(*channel) * brightness) as u8);
    }
    palette
}
