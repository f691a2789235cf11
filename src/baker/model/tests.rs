use std::collections::BTreeMap;
use std::path::Path;

use formats::palette::{TEAM_BASE, TEAM_SHADES};
use formats::{Bitmap, Ramp};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Program, jobs, sheet};
use crate::{Content, Files};

/// Bakes a model that may use the material `clay`. Its own lines count from 2.
fn bake(text: &str) -> Result<Vec<Vec<Bitmap>>, String> {
    let files = Files::from_iter([("data/models/m.model", format!("material clay ramp='cliff\n{text}"))]);
    let entries = Program::load(&files, "m").and_then(|program| sheet::bake(&program));
    let sheets = entries.map_err(|error| error.to_string())?.into_iter().map(|entry| match entry.content {
        Content::Sheet(frames) => frames,
        _ => panic!("a model makes only sheets"),
    });
    Ok(sheets.collect())
}

fn sprite(shapes: &str) -> Bitmap {
    bake(&format!("sheet s\n  {}", shapes.replace('\n', "\n  "))).unwrap().remove(0).remove(0)
}

/// The middle of a sprite, from its anchor.
fn middle(sprite: &Bitmap) -> (i32, i32) {
    let along = |size: u16, anchor: i16| i32::from(size) / 2 - i32::from(anchor);
    (along(sprite.width, sprite.anchor.0), along(sprite.height, sprite.anchor.1))
}

#[test]
fn mistakes_name_their_file_line_and_cause() {
    for (text, expected) in [
        ("sheet s\n  cube 1 clay", "3: there is no command or part `cube`"),
        ("sheet s\n  box 1 cley", "3: `cley` has no value"),
        ("sheet s\n  box 1 2", "3: expected a material, found a number"),
        ("sheet s\n  box 1 clay tilt=3", "3: `box` has no option `tilt`"),
        ("sheet s\n  box (1,2 clay", "3: a `)` is missing in `(1,2 clay`"),
        ("sheet s\n  box 1/0 clay", "3: the result is not a finite number"),
        ("sheet s\n    box 1 clay\n  box 1 clay", "4: the indentation matches no line above"),
        ("sheet s\n  else", "3: `else` follows no `if`"),
        ("sheet s frames=0", "2: `frames` must be from 1 to 64"),
        ("sheet s\n  box 9000 clay", "2: s: the picture is more than 1365 pixels across"),
        ("box 1 clay", "2: a shape must be inside a sheet"),
        ("sky 1 1", "2: `sky` belongs in a scene"),
        ("material m ramp='mud", "2: there is no ramp `mud`"),
        ("use parts/none", "2: there is no file data/models/parts/none.model"),
        ("part a\npart a", "3: `a` is defined twice"),
        ("part a size\na", "3: `a` needs `size`"),
        ("part a\n  a\na", "3: the model runs more than 200000 lines, or more than 100 deep"),
        ("repeat i 99999999", "2: the model runs more than 200000 lines, or more than 100 deep"),
    ] {
        assert_eq!(bake(text), Err(format!("data/models/m.model:{expected}")), "{text}");
    }
}

#[test]
fn line_ends_blank_lines_and_case_make_no_difference() {
    assert_eq!(bake("\r\nSHEET s # a note\r\n\r\n  Ball 4 CLAY\r\n"), bake("sheet s\n  ball 4 clay"));
}

#[test]
fn parts_poses_mirrors_and_repeats_equal_the_shapes_written_out() {
    let short = "pose high\n  let z=9\npart pair gap=6\n  mirror\n    content at=0,gap,0\n\
                 sheet s\n  high\n  repeat i 2 at=12,0,0\n    pair\n      ball 2+i clay at=0,0,z";
    let long = "ball 2 clay at=0,6,9\nball 2 clay at=0,-6,9 scale=1,-1,1\n\
                ball 3 clay at=12,6,9\nball 3 clay at=12,-6,9 scale=1,-1,1";
    assert_eq!(bake(short).unwrap()[0], [sprite(long)]);
}

#[test]
fn a_cell_is_a_diamond_of_48_by_24_around_the_anchor() {
    let cell = sprite("box 32,32,0.1 clay");
    assert_eq!((cell.width, cell.height, middle(&cell)), (48, 24, (0, 0)));
}

#[test]
fn frames_are_facing_major_and_facings_turn_clockwise_from_south_east() {
    let frames = &bake("sheet s facings=8 frames=2\n  dome 3,3,0.5 clay at=keys(32,64),0,0").unwrap()[0];
    let places = [0, 1, 2, 6, 14].map(|frame| middle(&frames[frame]));
    assert_eq!(places, [(24, 12), (48, 24), (0, 17), (-34, 0), (34, 0)]);
}

#[test]
fn the_sun_lights_the_left_and_casts_a_shadow_to_the_right() {
    let sheets = bake("sheet s\n  box 16,16,40 clay").unwrap();
    let (tower, shadow) = (&sheets[0][0], &sheets[1][0]);
    let (left, right) = (tower.get(6, 26), tower.get(17, 26));
    assert!(Ramp::Cliff.shade(0) <= right && right + 2 <= left && left <= Ramp::Cliff.shade(10), "{left} {right}");
    assert!(middle(shadow).0 > 10);
}

#[test]
fn team_cloth_takes_only_the_first_teams_shades() {
    let ball = sprite("material cloth ramp='team shine=9\nball 9 cloth at=0,0,9");
    let shades = ball.pixels.iter().filter(|&&index| index != 0);
    assert_eq!(shades.clone().max(), Some(&(TEAM_BASE + TEAM_SHADES - 1)));
    assert!(shades.min() >= Some(&TEAM_BASE));
}

#[test]
fn a_blend_smooths_the_crease_between_its_shapes_and_keeps_their_outline() {
    let shapes = "ball 9 clay at=-5,5,9\nball 9 clay at=5,-5,9";
    let (apart, blended) = (sprite(shapes), sprite(&format!("blend 6\n  {}", shapes.replace('\n', "\n  "))));
    let outline = |sprite: &Bitmap| sprite.pixels.iter().map(|&index| index != 0).collect::<Vec<_>>();
    let crease = |sprite: &Bitmap| {
        let (x, y) = (i32::from(sprite.anchor.0), i32::from(sprite.height) / 2);
        sprite.get(x - 1, y).abs_diff(sprite.get(x, y))
    };
    assert_eq!(outline(&apart), outline(&blended));
    assert!(crease(&blended) <= 1 && crease(&apart) >= 2, "{} and {}", crease(&blended), crease(&apart));
}

#[test]
fn a_model_is_keyed_on_the_parts_that_it_uses_and_no_others() {
    let files = [("m", "use parts/a"), ("parts/a", "use parts/b"), ("parts/b", "use parts/a"), ("parts/c", "")];
    let files = files.map(|(name, text)| (format!("data/models/{name}.model"), text));
    let jobs = jobs(&files.iter().map(|(path, text)| (path.as_str(), text)).collect()).unwrap();
    assert_eq!(jobs.iter().map(|job| &job.name).collect::<Vec<_>>(), ["m"]);
    assert_eq!(files.map(|(path, _)| jobs[0].inputs.contains(&path)), [true, true, true, false]);
}

#[test]
fn every_unit_and_building_of_the_rules_has_its_sheets() {
    let files = Files::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap();
    let mut sheets = BTreeMap::new();
    for job in jobs(&files).unwrap() {
        for sheet in Program::load(&files, &job.name).unwrap().sheets().unwrap() {
            assert_eq!(sheets.insert(sheet.name.clone(), (sheet.facings, sheet.frames)), None, "{}", sheet.name);
        }
    }
    let ids = |file: &str, table: &str| -> Vec<String> {
        let rules: toml::Table = files.toml(&format!("data/rules/{file}.toml")).unwrap();
        rules[table].as_array().unwrap().iter().map(|row| row["id"].as_str().unwrap().into()).collect()
    };
    let sheet = |name: String| *sheets.get(&name).unwrap_or_else(|| panic!("no model makes {name}"));
    let (units, buildings) = (ids("units", "units"), ids("buildings", "buildings"));
    for id in &units {
        for (motion, least) in [("stand", 1), ("walk", 6), ("attack", 6), ("die", 3)] {
            let (facings, frames) = sheet(format!("unit/{id}/{motion}"));
            assert!(facings == 8 && frames >= least, "{id} {motion}");
        }
    }
    for id in &buildings {
        for lord in ids("generals", "lords") {
            let [build, ..] = ["build", "stand", "damaged"].map(|state| sheet(format!("building/{id}/{lord}/{state}")));
            assert_eq!(build, (1, 3));
        }
    }
    for id in units.iter().chain(&buildings) {
        assert_eq!(["icon", "badge"].map(|size| sheet(format!("{size}/{id}"))), [(1, 1); 2]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(208), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_line_bakes_or_is_refused_with_its_place(
        command in "box|ball|limb|rod|beam|roof|cloth|drape|hull|ring|let|if|repeat i|each i|wear|blend|content",
        values in "( (0|-1|3|9,4|2,-5,7|t|keys\\(1,6\\)|[-+*/(),.'=é1x]{1,4})){0,3}",
        options in "( (at|scale|taper|rough|grain|run|round|holes|aim)=(0|-2|0,1,0|3)){0,2}",
    ) {
        if let Err(error) = bake(&format!("sheet s frames=2\n  {command}{values} clay{options}")) {
            prop_assert!(error.starts_with("data/models/m.model:"), "{error}");
        }
    }
}
