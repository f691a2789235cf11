use engine::{BlitPath, Canvas, Dirty, Point, Rect, SCREEN, Surface, Tint};
use fearless_simd::Level;
use formats::palette::{TEAM_BASE, TEAM_SHADES, WATER_CYCLE, team_shade};
use formats::{Bitmap, Palette, Ramp, Sheet};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Over 64 KiB, so that both the checked and the unchecked ways of finding a piece are tried.
const WIDTH: i32 = 150;
const HEIGHT: i32 = 440;
/// Figures fall on this many rows at the top and the bottom.
const BAND: i32 = 20;

fn figure() -> impl Strategy<Value = Bitmap> {
    let colours = prop_oneof![Just(9..=9), Just(1..=150), Just(195..=210), Just(1..=255u8)];
    (1..90u16, 1..10u16, prop_oneof![Just(0.0), Just(0.05), Just(0.7)], colours).prop_flat_map(
        |(width, height, holes, colours)| {
            let pixel = (prop::bool::weighted(holes), colours).prop_map(|(hole, colour)| if hole { 0 } else { colour });
            prop::collection::vec(pixel, usize::from(width * height)).prop_map(move |pixels| Bitmap {
                width,
                height,
                anchor: (5, 3),
                pixels,
            })
        },
    )
}

fn rect(within: Rect) -> impl Strategy<Value = Rect> {
    (-9..within.w, -9..within.h, 0..within.w, 0..within.h).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h))
}

fn clip() -> impl Strategy<Value = Rect> {
    prop_oneof![Just(SCREEN), rect(Rect::new(0, 0, WIDTH, BAND))]
}

fn place() -> impl Strategy<Value = Point> {
    (-60..WIDTH + 9, prop_oneof![3 => -8..BAND, 1 => HEIGHT - BAND..HEIGHT + 5]).prop_map(|(x, y)| Point::new(x, y))
}

fn drawn(clip: Rect, draw: impl FnOnce(&mut Canvas)) -> Surface {
    let mut surface = Surface::new(WIDTH, HEIGHT);
    for (start, row) in
        surface.canvas().rows(SCREEN).filter(|(start, _)| !(2 * BAND..HEIGHT - 2 * BAND).contains(&start.y))
    {
        (0..).zip(row).for_each(|(x, pixel)| *pixel = (x * 7 + start.y * 13) as u8);
    }
    draw(&mut surface.canvas().clipped(clip));
    surface
}

/// One pixel at a time: `combine` gets the figure's pixel and the one under it.
fn reference(figure: &Bitmap, at: Point, clip: Rect, combine: impl Fn(u8, u8) -> u8) -> Surface {
    drawn(clip, |canvas| {
        for (start, row) in canvas.rows(Rect { y: at.y - BAND, h: 2 * BAND, ..SCREEN }) {
            for (x, under) in (start.x..).zip(row) {
                let pixel =
                    figure.get(x - at.x + i32::from(figure.anchor.0), start.y - at.y + i32::from(figure.anchor.1));
                *under = if pixel == 0 { *under } else { combine(pixel, *under) };
            }
        }
    })
}

#[test]
fn shadows_keep_each_material_and_team() {
    let palette = Palette(std::array::from_fn(|entry| match entry as u8 {
        0 => [0; 3],
        entry @ TEAM_BASE.. => [(entry - TEAM_BASE) % TEAM_SHADES * 40; 3],
        entry => [(entry - 1) % 11 * 24; 3],
    }));
    let half = Tint::lit(&palette, 128);
    assert_eq!(half.of(Ramp::Grass.shade(8)), Ramp::Grass.shade(4));
    assert_eq!(half.of(team_shade(5, 6)), team_shade(5, 3));
    assert!(Tint::film(&palette, [90, 20, 0], 100).0.iter().all(|entry| !WATER_CYCLE.contains(entry)));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(208), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_path_equals_the_reference(figure in figure(), at in place(), clip in clip(), team in 0..8u8) {
        let owned = |pixel| (TEAM_BASE..TEAM_BASE + TEAM_SHADES).contains(&pixel);
        let expected = reference(&figure, at, clip, |pixel, _| if owned(pixel) { pixel + team * TEAM_SHADES } else { pixel });
        let bytes = Sheet::encode(&[figure]);
        let sprite = Sheet::parse(&bytes).unwrap().frame(0);
        let mut paths = vec![BlitPath::Words, BlitPath::Vectors(Level::baseline()), BlitPath::vectors()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        paths.extend([Level::new().as_sse4_2().map(Level::Sse4_2), Level::new().as_avx2().map(Level::Avx2)].into_iter().flatten().map(BlitPath::Vectors));
        for path in paths {
            prop_assert_eq!(&drawn(clip, |canvas| canvas.blit_by(path, sprite, at, team)), &expected, "{:?}", path);
        }
    }

    #[test]
    fn a_stamp_equals_the_reference(figure in figure(), at in place(), clip in clip()) {
        let tint = Tint(std::array::from_fn(|entry| (entry * 5 + 1) as u8));
        let expected = reference(&figure, at, clip, |_, under| tint.of(under));
        let bytes = Sheet::encode(&[figure]);
        prop_assert_eq!(drawn(clip, |canvas| canvas.stamp(Sheet::parse(&bytes).unwrap().frame(0), at, &tint)), expected);
    }

    #[test]
    fn a_faint_blit_at_full_density_equals_a_plain_one(figure in figure(), at in place(), clip in clip(), team in 0..8u8) {
        let (bytes, clear) = (Sheet::encode(&[figure]), Tint(std::array::from_fn(|entry| entry as u8)));
        let sprite = Sheet::parse(&bytes).unwrap().frame(0);
        let faint = |density| drawn(clip, |canvas| canvas.blit_faint(sprite, at, team, density, &clear));
        prop_assert_eq!(faint(16), drawn(clip, |canvas| canvas.blit_team(sprite, at, team)));
        prop_assert_eq!(faint(0), drawn(clip, |_| ()));
    }

    #[test]
    fn a_damaged_sprite_is_refused_or_drawn_without_a_panic(figure in figure(), at in place(), clip in clip(), change in any::<(usize, u8)>()) {
        let mut bytes = Sheet::encode(&[figure]);
        let length = bytes.len();
        bytes[change.0 % length] = change.1;
        let sprite = Sheet::parse(&bytes).unwrap_or_default().frame(0);
        for path in [BlitPath::Words, BlitPath::vectors()] {
            let is_changed = drawn(clip, |canvas| canvas.blit_by(path, sprite, at, 7)) != drawn(clip, |_| ());
            prop_assert!(!is_changed || Rect::of_sprite(sprite, at).overlaps(clip));
        }
    }

    #[test]
    fn a_rectangle_is_its_part_inside_another_and_its_strips_outside(area in rect(SCREEN), hole in rect(SCREEN)) {
        let parts: Vec<Rect> = area.without(hole).chain([area.intersection(hole)]).collect();
        prop_assert_eq!(parts.iter().map(|part| part.w * part.h).sum::<i32>(), area.w * area.h);
        for (index, part) in parts.iter().enumerate().filter(|(_, part)| !part.is_empty()) {
            prop_assert!(part.intersection(area) == *part && parts[..index].iter().all(|other| !other.overlaps(*part)));
        }
    }

    #[test]
    fn a_band_holds_all_that_is_dirty_in_an_area(added in prop::collection::vec(rect(SCREEN), 0..4), area in rect(SCREEN)) {
        let mut dirty = Dirty::default();
        added.iter().for_each(|&area| dirty.add(area));
        let all = dirty.within(area).fold(Rect::default(), Rect::union);
        let band = dirty.band(area).unwrap_or_default().intersection(area);
        prop_assert_eq!(band.is_empty(), all.is_empty());
        prop_assert!(all.is_empty() || (band.y, band.h) == (all.y, all.h));
    }

    #[test]
    fn a_copy_equals_the_reference(area in rect(Rect::new(0, 0, WIDTH, BAND)), to in place(), clip in clip()) {
        let source = drawn(SCREEN, |canvas| canvas.tint(SCREEN, &Tint(std::array::from_fn(|entry| !(entry as u8)))));
        let area = area.intersection(source.bounds());
        let expected = drawn(clip, |canvas| {
            for from in (0..area.w * area.h).map(|index| Point::new(index % area.w, index / area.w)) {
                canvas.plot(to + from, source.span(area.x + from.x, area.y + from.y, 1)[0]);
            }
        });
        prop_assert_eq!(drawn(clip, |canvas| canvas.copy_from(&source, area, to)), expected);
    }

    #[test]
    fn dirty_rectangles_are_disjoint_and_cover_closely(added in prop::collection::vec(rect(SCREEN), 0..8), view in rect(SCREEN)) {
        let mut dirty = Dirty::default();
        added.iter().for_each(|&area| dirty.add(area));
        let rects: Vec<Rect> = dirty.within(view).collect();
        let size = |area: Rect| area.w * area.h;
        for (index, area) in rects.iter().enumerate() {
            prop_assert!(rects[..index].iter().all(|other| !other.overlaps(*area)));
            prop_assert!(area.intersection(view) == *area && added.iter().any(|near| near.inset(-16).contains(area.corner())));
        }
        for wanted in added.iter().map(|area| area.intersection(view).intersection(SCREEN)) {
            prop_assert_eq!(rects.iter().map(|area| size(area.intersection(wanted))).sum::<i32>(), size(wanted));
        }
    }
}
