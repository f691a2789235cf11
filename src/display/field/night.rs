//! Dusk and night: a table for each strength of firelight, and a coarse buffer in which the lights add up.

use engine::{Canvas, Point, Rect, Tint};
use formats::palette::{BLACK, TEAM_BASE};
use formats::{Palette, Ramp, dither};
use rules::Light;

use super::films::{is_water, sparing_flames};
use super::scene::Glow;

const STRENGTHS: usize = 16;
/// The pixels that share one value of the light buffer.
const BLOCK: Point = Point::new(4, 2);
/// What firelight adds to each colour, in proportion to it and outright.
const FIRELIGHT: [f32; 3] = [1.25, 0.88, 0.5];
const HAZE: [f32; 3] = [46.0, 14.0, 0.0];

pub(super) struct Night {
    tables: [Tint; STRENGTHS],
    /// For each size of glow, the light of each block.
    stamps: Vec<Vec<u8>>,
    /// The light of each of some blocks, and the glows that give it.
    light: Vec<u8>,
    blocks: Rect,
    glows: Vec<Glow>,
}

/// Water mirrors a fire where a wave faces it, and stays dark between: a blend of the two would be grey.
fn water(green: u8, sky: f32, fire: f32) -> u8 {
    let shade = (f32::from(green) - 12.0) / 13.5;
    let warmth = fire * (shade - 1.6).max(0.0);
    match warmth {
        ..1.0 => Ramp::Water.shade((shade * sky * (1.0 - warmth * 0.7) * 0.7).round() as u8),
        ..2.6 => Ramp::Cliff.shade((warmth * 1.4 - 0.4) as u8),
        _ => Ramp::Flame.shade((warmth * 1.3 - 2.0) as u8),
    }
}

/// The nearest colour to some grounds is the same grey, so they are kept on a ramp that tells them apart.
fn own_ramp(light: Light, entry: u8) -> Option<Ramp> {
    let is_on = |ramp: Ramp| (ramp.shade(0)..=ramp.shade(10)).contains(&entry);
    match light {
        Light::Night if is_on(Ramp::Cliff) => Some(Ramp::Cliff),
        Light::Fog if is_on(Ramp::Grass) => Some(Ramp::Leaf),
        Light::Fog if is_on(Ramp::Leaf) => Some(Ramp::Shallow),
        Light::Fog if is_water(entry) => Some(Ramp::Slate),
        _ => None,
    }
}

fn as_light_as(palette: &Palette, entry: u8, ramp: Ramp) -> u8 {
    let lightness = |entry: u8| palette.0[usize::from(entry)].iter().map(|&part| u16::from(part)).sum::<u16>();
    let shades = (0..=10).map(|shade| ramp.shade(shade));
    shades.min_by_key(|&shade| lightness(shade).abs_diff(lightness(entry))).unwrap_or(entry)
}

impl Night {
    /// `None` by day.
    pub fn new(palette: &Palette, light: Light) -> Option<Self> {
        let (sky, gloom): ([f32; 3], [f32; 3]) = match light {
            Light::Day => return None,
            Light::Fog => ([0.78, 0.8, 0.82], [22.0, 28.0, 38.0]),
            Light::Dusk => ([0.9, 0.8, 0.72], [4.0, 0.0, 4.0]),
            Light::Night => ([0.34, 0.46, 0.70], [0.0, 2.0, 14.0]),
        };
        let tables = std::array::from_fn(|strength| {
            let fire = strength as f32 / (STRENGTHS - 1) as f32;
            let mix = |dark: f32, lit: f32| dark + (lit - dark) * fire;
            let mut table = sparing_flames(Tint::nearest(palette, |colour| {
                let part = |at: usize| f32::from(colour[at]) * mix(sky[at], FIRELIGHT[at]) + mix(gloom[at], HAZE[at]);
                std::array::from_fn(|at| part(at) as u8)
            }));
            for (entry, shown) in (0..=u8::MAX).zip(&mut table.0) {
                if entry == BLACK || entry >= TEAM_BASE {
                    // The sides must stay easy to tell apart.
                    *shown = entry;
                } else if let Some(ramp) = own_ramp(light, entry) {
                    *shown = as_light_as(palette, *shown, ramp);
                } else if is_water(entry) {
                    *shown = water(palette.0[usize::from(entry)][1], sky[2], fire);
                }
            }
            table
        });
        let stamp = |size: u8| {
            let blocks = Glow { at: Point::default(), size }.bounds().on_grid(BLOCK);
            let off = |place: i32, length: i32| ((2 * place + 1 - length) as f32 / length as f32).powi(2);
            let brightest = 105.0 + 9.0 * f32::from(size);
            let light = |block: i32| (1.0 - off(block % blocks.w, blocks.w) - off(block / blocks.w, blocks.h)).max(0.0);
            (0..blocks.w * blocks.h).map(|block| (brightest * light(block).powi(3)) as u8).collect()
        };
        let (light, blocks, glows) = Default::default();
        Some(Self { tables, stamps: (0..Glow::SIZES).map(stamp).collect(), light, blocks, glows })
    }

    /// Adds up the light over an area of the world, unless it is as before.
    pub fn kindle(&mut self, world: Rect, glows: Vec<Glow>) {
        let blocks = world.on_grid(BLOCK);
        if (blocks, &glows) == (self.blocks, &self.glows) {
            return;
        }
        self.light.clear();
        self.light.resize((blocks.w * blocks.h) as usize, 0);
        for glow in glows.iter().filter(|glow| glow.bounds().overlaps(world)) {
            let (whole, stamp) = (glow.bounds().on_grid(BLOCK), &self.stamps[usize::from(glow.size)]);
            let part = whole.intersection(blocks);
            for y in part.y..part.bottom() {
                let start = |area: Rect| ((y - area.y) * area.w + part.x - area.x) as usize;
                let row = self.light[start(blocks)..][..part.w as usize].iter_mut().zip(&stamp[start(whole)..]);
                // Screened, so that many fires brighten without a hard edge.
                row.for_each(|(sum, &light)| *sum += ((u16::from(!*sum) * u16::from(light)) >> 8) as u8);
            }
        }
        (self.blocks, self.glows) = (blocks, glows);
    }

    /// Lights an area, which must have been kindled, of a canvas on which the world lies moved by `shift`.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, shift: Point) {
        const WIDTH: usize = BLOCK.x as usize;
        for (start, row) in canvas.rows(area) {
            let Point { x, y } = start - shift;
            let block = Point::new(x.div_euclid(BLOCK.x), y.div_euclid(BLOCK.y)) - self.blocks.corner();
            let (light, skipped) = (&self.light[(block.y * self.blocks.w + block.x) as usize..], x as usize % WIDTH);
            let dots: [u8; WIDTH] = std::array::from_fn(|x| dither(x as i32, y));
            let (first, rest) = row.split_at_mut((WIDTH - skipped).min(row.len()));
            let (whole, last) = rest.as_chunks_mut::<WIDTH>();
            self.shine(first, &dots[skipped..], light[0]);
            whole.iter_mut().zip(&light[1..]).for_each(|(pixels, &light)| self.shine(pixels, &dots, light));
            light.get(1 + whole.len()).into_iter().for_each(|&light| self.shine(last, &dots, light));
        }
    }

    /// Lights pixels of one block's row, each with its own rank in the dither.
    #[inline(always)]
    fn shine(&self, pixels: &mut [u8], dots: &[u8], light: u8) {
        if light == 0 {
            return pixels.iter_mut().for_each(|pixel| *pixel = self.tables[0].of(*pixel));
        }
        let light = light.min(u8::MAX - 15);
        for (pixel, &dot) in pixels.iter_mut().zip(dots) {
            *pixel = self.tables[usize::from(light.wrapping_add(dot) / 16)].of(*pixel);
        }
    }
}
