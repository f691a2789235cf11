use formats::palette::{FIRE_CYCLE, TEAMS, WATER_CYCLE, team_shade};
use formats::{Bitmap, Palette, Ramp};
use glam::{Mat3, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{drawing, palette};
use crate::{BakeError, Content, Entry, Files};

fn game_palette() -> Palette {
    palette::read(&[(palette::SOURCE, include_str!("../../../data/art/palette.toml"))].into_iter().collect()).unwrap()
}

fn bake(text: &str) -> Result<Vec<Entry>, BakeError> {
    drawing::bake(&[("test.art", text)].into_iter().collect::<Files>(), "test.art", &game_palette())
}

fn frames(text: &str) -> Vec<Bitmap> {
    match bake(text).unwrap().pop().unwrap().content {
        Content::Sheet(frames) => frames,
        other => panic!("not a sheet: {other:?}"),
    }
}

/// The first frame's rows, with `#` for each painted pixel.
fn silhouette(text: &str) -> Vec<String> {
    let frame = &frames(text)[0];
    let row = |row: &[u8]| row.iter().map(|&index| if index == 0 { '.' } else { '#' }).collect();
    frame.pixels.chunks(frame.width.into()).map(row).collect()
}

/// Two equal posts that stand in water, the left one at the focus and the right one twice as far from the eye.
const POSTS: &str = "camera 0,100,10 0,0,10 span=120 width=120 height=120\nsky 1 1\nmaterial clay ramp='cliff\n\
                     box 10,1,30 clay at=-20,0,0\nbox 10,1,30 clay at=40,-100,0";

fn posts(statements: &str) -> Bitmap {
    let text = format!("sheet a 120,120\n{statements}");
    let files = Files::from_iter([("test.art", text.as_str()), ("data/models/scenes/posts.model", POSTS)]);
    assert!(drawing::inputs(&files, "test.art").unwrap().contains(&"data/models/scenes/posts.model".into()));
    let entries = drawing::bake(&files, "test.art", &game_palette()).unwrap();
    let Content::Sheet(frames) = &entries[0].content else { panic!("not a sheet") };
    frames[0].clone()
}

#[test]
fn a_scene_is_in_perspective_and_its_reflection_hangs_from_the_water_line() {
    let rows = |picture: &Bitmap| {
        [40, 80].map(|x| {
            let painted: Vec<_> = (0..120).filter(|&y| picture.get(x, y) != 0).collect();
            painted[0]..painted[painted.len() - 1] + 1
        })
    };
    assert_eq!(rows(&posts("  rect 0,0 120,120 scene posts")), [40..70, 50..65]);
    assert_eq!(rows(&posts("  rect 0,0 120,120 mirrored-scene posts")), [70..100, 65..80]);
}

#[test]
fn haze_covers_only_the_far_parts_of_a_scene() {
    let clear = posts("  rect 0,0 120,120 scene posts");
    let hazy = posts("  rect 0,0 120,120 scene posts\n    rect 0,0 120,120 slate 8 beyond 120,180");
    assert_eq!([40, 60, 80].map(|x| hazy.get(x, 60)), [clear.get(40, 60), 0, Ramp::Slate.shade(8)]);
}

#[test]
fn a_flat_fill_is_exactly_its_ramp_and_shade() {
    let jade = Ramp::Jade.shade(7);
    assert_eq!(frames("sheet a 4,1 dither 1\n  rect 1,0 2,1 jade 7")[0].pixels, [0, jade, jade, 0]);
}

#[test]
fn a_bevel_is_lit_from_the_upper_left_and_stays_on_its_ramp() {
    let frame = &frames("sheet a 12,12\n  rect 0,0 12,12 gold 5 bevel 3 4")[0];
    let middle = frame.get(6, 6);
    assert!(frame.get(6, 0) > middle && frame.get(0, 6) > middle);
    assert!(frame.get(6, 11) < middle && frame.get(11, 6) < middle);
    assert!(frame.pixels.iter().all(|index| (Ramp::Gold.shade(0)..=Ramp::Gold.shade(10)).contains(index)));
}

#[test]
fn parts_are_placed_mirrored_and_repeated() {
    let text = "part bar width\n  rect 0,0 $width,1 gold 5\nsheet a 8,3\n  use bar 1>3 at 4,0>2 mirror at 1,0 repeat 3";
    assert_eq!(silhouette(text), ["..#..#..", ".##..##.", "###..###"]);
}

#[test]
fn a_shape_clips_its_children() {
    assert_eq!(silhouette("sheet a 4,2\n  rect 1,0 2,1 clip\n    rect 2,0 9,9 gold 5"), ["..#.", "...."]);
}

#[test]
fn a_tile_wraps_what_runs_off_it() {
    assert_eq!(silhouette("sheet a 4,1 tile\n  rect 3,0 2,1 gold 5"), ["#..#"]);
}

#[test]
fn noise_has_no_seam_where_a_picture_repeats() {
    let frame = &frames("sheet a 96,96\n  rect 0,0 96,96 gold 5 grain 48 4")[0];
    let step = |from: i32, to: i32| (0..96).map(|y| u32::from(frame.get(from, y).abs_diff(frame.get(to, y)))).sum();
    let (across_seam, far_apart): (u32, u32) = (step(95, 0), step(24, 0));
    assert!(across_seam * 3 < far_apart, "{across_seam} against {far_apart}");
}

#[test]
fn a_frame_is_cut_into_nine() {
    let slices = frames("sheet a 10,7 slice 2\n  rect 0,0 10,7 gold 5");
    let sizes: Vec<_> = slices.iter().map(|slice| (slice.width, slice.height)).collect();
    assert_eq!(sizes, [(2, 2), (6, 2), (2, 2), (2, 3), (6, 3), (2, 3), (2, 2), (6, 2), (2, 2)]);
}

#[test]
fn layout_and_letter_case_do_not_change_a_picture() {
    let clean = "sheet a 9,9\n  oval 0~9,0~9 2 gold 5 grain 3 2 repeat 4\n";
    let untidy = "# Note\r\n\r\nSHEET A 9,9\r\n\r\n\tOval  0~9,0~9 2 GOLD 5 grain 3 2 repeat 4 # note\r\n";
    assert_eq!(bake(clean).unwrap(), bake(untidy).unwrap());
}

#[test]
fn an_own_palette_leaves_the_interface_and_the_cycles_alone() {
    let entries = bake("sheet a 16,16 own-palette\n  rect 0,0 16,16 water 0:10\n  oval 8,8 7 flame 6 halo").unwrap();
    let Content::Bytes(bytes) = &entries[0].content else { panic!("no palette") };
    let (own, game) = (Palette::from_bytes(bytes).unwrap(), game_palette());
    assert_ne!(own, game);
    let interface = Ramp::Ivory.shade(0)..=Ramp::Timber.shade(10);
    for index in interface.chain(WATER_CYCLE).chain(FIRE_CYCLE).chain([0]).map(usize::from) {
        assert_eq!(own.0[index], game.0[index], "entry {index}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, message) in [
        ("sheet a 4,4\n\n  rect 0,0 4,4 mauve 5", "test.art:3: `mauve` is not an ink"),
        ("sheet a 4,4\n  rect 0,0 4,4 gold", "test.art:2: the line ends where a number or two should be"),
        ("sheet a 4,4\n  oval 0,nan 4 gold 5", "test.art:2: `nan` is not a number within ±4096"),
        ("sheet a 4,4\n  use nothing", "test.art:2: no part is named `nothing`"),
        ("sheet a 4,4\n  rect 0,0 4,4 scene moon", "test.art:2: no scene is named `moon`"),
        ("sheet a 4000,4", "test.art:1: each side must be from 1 to 1024 pixels"),
        ("rect 0,0 4,4 gold 5", "test.art:1: expected `sheet`, `texture` or `part`"),
        ("part a\npart a", "test.art:2: there is already a part named `a`"),
        ("part a\n  use a\nsheet a 4,4\n  use a", "test.art:2: nested more than 32 deep"),
        (
            "sheet a 4,4\n group repeat 4096\n  group repeat 4096",
            "test.art:3: a frame may paint at most 100000000 samples",
        ),
    ] {
        assert_eq!(bake(text).unwrap_err().to_string(), message);
    }
}

/// Normal sight, protanopia and deuteranopia (Machado, Oliveira and Fernandes, 2009), row by row, on linear RGB.
const SIGHTS: [[f32; 9]; 3] = [
    [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0],
    [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
    [0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969],
];

/// CIELAB, in which a distance of about 2 can just be seen.
fn as_seen(colour: Vec3, sight: &[f32; 9]) -> Vec3 {
    let to_xyz = Mat3::from_cols_array(&[0.434, 0.376, 0.190, 0.213, 0.715, 0.072, 0.018, 0.109, 0.873]).transpose();
    let seen = Mat3::from_cols_array(sight).transpose() * (colour / 255.0).powf(2.2);
    let Vec3 { x, y, z } = (to_xyz * seen.clamp(Vec3::ZERO, Vec3::ONE)).map(f32::cbrt);
    Vec3::new(116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z))
}

#[test]
fn the_teams_stay_apart_under_red_green_colour_blindness() {
    let palette = game_palette();
    for (sight, shade) in SIGHTS.iter().flat_map(|sight| [2, 3, 4].map(|shade| (sight, shade))) {
        let seen = |team| as_seen(palette::colour_of(&palette, team_shade(team, shade).into()), sight);
        for (one, other) in (0..TEAMS).flat_map(|one| (0..one).map(move |other| (one, other))) {
            let distance = seen(one).distance(seen(other));
            assert!(distance > 20.0, "teams {one} and {other} are {distance} apart at shade {shade} for {sight:?}");
        }
    }
}

/// Statements that are well formed, with numbers that make no sense.
fn wild_statement() -> impl Strategy<Value = String> {
    let shapes = "(rect N,N N,N|oval N,N N,N|(poly|blob|line|stroke)( N,N(,N)?!?){2,4})";
    let inks = "(gold N:N|blaze N|reflection N|shadow|waver)";
    let effects =
        "(scale N,N|turn N|at N,N|(bevel|grain|relief|rough|wisp|patches) N N|(soft|edge|grow|hollow|drop|ball) N)";
    let pattern = format!(" {{1,2}}{shapes} {inks}( {effects}){{0,4}}").replace('N', "(0|1|-3|0\\.001|7|4096|-4096)");
    proptest::string::string_regex(&pattern).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(208), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_numbers_give_a_picture(statements in prop::collection::vec(wild_statement(), 1..4)) {
        prop_assert_eq!(frames(&format!("sheet a 6,5 tile\n{}", statements.join("\n")))[0].pixels.len(), 30);
    }
}
