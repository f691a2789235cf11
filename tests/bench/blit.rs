//! The game's blits against SDL's run-length colour-key blit, on the game's own soldiers.
//!
//! SDL is spared the team colours: it gets each sprite trimmed, recoloured and encoded beforehand. Both draw into an
//! 8-bit screen, clipped at its edges, and must leave the same pixels.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use engine::{BlitPath, Point, Rect, SCREEN, Surface};
use formats::{Files, Sprite};
use rules::{Dice, Rules};
use sdl2::pixels::{Color, Palette, PixelFormatEnum};
use sdl2::surface::Surface as SdlSurface;

const SPRITES: usize = 400;
/// Frames of the crowd's animation, drawn in turn.
const FRAMES: usize = 6;
const ROUNDS: usize = 400;

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Soldier {
    sprite: Sprite<'static>,
    at: Point,
    team: u8,
}

/// Land units of every kind, facing and team, walking and fighting all over the screen, in the order in which
/// the game draws them: from back to front.
fn crowd() -> Outcome<Vec<Soldier>> {
    let files = Files::new(content::archive());
    let rules = Rules::parse(|path| files.text(path).ok())?;
    let kinds = rules.units.iter().filter(|(_, kind)| kind.is_soldier() || kind.is_worker());
    let names = kinds.flat_map(|(_, kind)| ["walk", "attack"].map(|motion| format!("unit/{}/{motion}", kind.id)));
    let sheets = names.map(|name| files.sheet(&name)).collect::<Result<Vec<_>, _>>()?;
    let frame = |step: usize| {
        let (mut dice, sheets) = (Dice::new(208, 0), &sheets);
        let soldiers = (0..SPRITES).map(move |index| Soldier {
            sprite: sheets[index % sheets.len()].frame(dice.below(1000) as usize + step),
            at: Point::new(dice.below(SCREEN.w as u32) as i32, dice.below(SCREEN.h as u32) as i32),
            team: dice.below(8) as u8,
        });
        let mut soldiers: Vec<Soldier> = soldiers.collect();
        soldiers.sort_by_key(|soldier| soldier.at.y);
        soldiers
    };
    Ok((0..FRAMES).flat_map(frame).collect())
}

fn sdl_surface(pixels: &Surface, palette: &Palette) -> Outcome<SdlSurface<'static>> {
    let Rect { w, h, .. } = pixels.bounds();
    let mut surface = SdlSurface::new(w as u32, h as u32, PixelFormatEnum::Index8)?;
    surface.set_palette(palette)?;
    let pitch = surface.pitch() as usize;
    surface.with_lock_mut(|rows| {
        rows.chunks_mut(pitch).zip(0..h).for_each(|(row, y)| row[..w as usize].copy_from_slice(pixels.span(0, y, w)))
    });
    Ok(surface)
}

fn for_sdl(soldier: &Soldier, palette: &Palette) -> Outcome<(SdlSurface<'static>, sdl2::rect::Rect)> {
    let area = Rect::of_sprite(soldier.sprite, soldier.at);
    let mut pixels = Surface::new(area.w, area.h);
    pixels.canvas().blit_team(soldier.sprite, soldier.at - area.corner(), soldier.team);
    let mut surface = sdl_surface(&pixels, palette)?;
    surface.set_color_key(true, Color::BLACK)?;
    surface.enable_RLE();
    Ok((surface, sdl2::rect::Rect::new(area.x, area.y, area.w as u32, area.h as u32)))
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn main() -> Outcome<()> {
    let crowd = crowd()?;
    // With one palette on both sides, SDL copies indices and translates none.
    let palette = Palette::with_colors(&(0..=255).map(|grey| Color::RGB(grey, grey, grey)).collect::<Vec<_>>())?;
    let encoded = crowd.iter().map(|soldier| for_sdl(soldier, &palette)).collect::<Outcome<Vec<_>>>()?;
    let mut paths = [BlitPath::Words, BlitPath::vectors()].map(|path| (path, Surface::new(SCREEN.w, SCREEN.h)));
    let mut sdl_screen = sdl_surface(&paths[0].1, &palette)?;

    // The three take turns, so that a busy machine slows them alike. Each runs twice, and so starts with a warm cache.
    let mut best = [Duration::MAX; 3];
    for turn in (0..ROUNDS * 6).map(|round| round / 2 % 3) {
        let taken = match paths.get_mut(turn) {
            Some((path, screen)) => time(|| {
                let mut canvas = screen.canvas();
                black_box(&crowd).iter().for_each(|it| canvas.blit_by(*path, it.sprite, it.at, it.team));
            }),
            None => time(|| encoded.iter().for_each(|(sprite, area)| _ = sprite.blit(None, &mut sdl_screen, *area))),
        };
        best[turn] = best[turn].min(taken);
    }
    if !sdl_screen.with_lock(|theirs| paths.iter().all(|(_, ours)| ours.pixels() == theirs)) {
        return Err("the blits disagree with SDL's".into());
    }

    let [words, vectors, sdl] = best.map(|taken| taken.as_secs_f64() * 1e6 / FRAMES as f64);
    println!("{SPRITES} sprites              µs  speed-up");
    for (name, micros) in [("SDL RLE, recoloured", sdl), ("words", words), ("vectors", vectors)] {
        println!("{name:<20}{micros:>7.1}{:>10.2}", sdl / micros);
    }
    println!(r#"{{"scalar_vs_sdl_rle":{:.2},"simd_vs_sdl_rle":{:.2}}}"#, sdl / words, sdl / vectors);
    Ok(())
}
