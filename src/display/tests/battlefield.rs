mod stage;

use display::{Marks, Minimap, Order, Pick};
use engine::{Dirty, Point, Rect, SCREEN, Surface};
use formats::palette::{BLACK, team_shade};
use formats::{Files, Ramp};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rules::{Cell, Command, Landmark, Light, Object, Side, Stratagem, Terrain, Verb};
use stage::{Plan, Stage, THEM, US, VIEW};

/// A fight among trees and walls, with a wood burning and a fire ship bearing down on a fleet.
fn mayhem(light: Light, viewer: Option<Side>) -> Stage {
    let mut plan = Plan::new();
    plan.map.light = light;
    plan.lay(Terrain::Forest, 33..38, 26..31);
    plan.lay(Terrain::Mountain, 25..27, 28..30);
    plan.lay(Terrain::Water, 20..50, 36..44);
    for (id, y) in ["swordsmen", "archers", "cavalry", "catapult", "zhou-yu"].into_iter().zip(30..) {
        plan.put(US, id, 29, y);
    }
    for (id, y) in ["spearmen", "archers", "wall", "tower"].into_iter().zip(31..) {
        plan.put(THEM, id, 34, y);
    }
    plan.put(US, "fire-ship", 28, 38);
    plan.put(THEM, "chained-ships", 34, 37);
    plan.put(THEM, "chained-ships", 37, 37);
    let mut stage = plan.open(viewer);
    stage.run(1);
    stage.order(US, "general-civil", Verb::Stratagem(Stratagem::Fire), Cell::new(33, 29));
    stage.order(US, "fire-ship", Verb::Attack, stage.all(THEM, "chained-ships")[0]);
    stage.order(US, "cavalry", Verb::Attack, Cell::new(40, 33));
    stage.run(1);
    stage
}

fn count(screen: &Surface, area: Rect, wanted: impl Fn(u8) -> bool) -> usize {
    (area.y..area.bottom()).flat_map(|y| screen.span(area.x, y, area.w)).filter(|&&pixel| wanted(pixel)).count()
}

fn around(stage: &Stage, cell: Cell) -> Rect {
    let at = stage.field.pixel_of(cell);
    Rect::new(at.x - 12, at.y - 30, 24, 32)
}

fn of_team(team: u8) -> impl Fn(u8) -> bool {
    move |pixel| (team_shade(team, 0)..=team_shade(team, 6)).contains(&pixel)
}

#[test]
fn a_still_frame_dirties_nothing_and_one_soldier_little() {
    let mut plan = Plan::new();
    plan.put(US, "swordsmen", 32, 32);
    let mut stage = plan.open(None);
    stage.order(US, "swordsmen", Verb::Move, Cell::new(38, 32));
    stage.run(5);
    assert_eq!(stage.draw(0).rects().collect::<Vec<_>>(), [VIEW]);
    assert!(stage.draw(0).is_empty());
    stage.run(1);
    let pixels: i32 = stage.draw(0).rects().map(|area| area.w * area.h).sum();
    assert!((200..5000).contains(&pixels), "{pixels}");
}

#[test]
fn the_shroud_hides_units_and_remembers_buildings() {
    let (soldier, banner, beyond) = (Cell::new(35, 30), Cell::new(34, 34), Cell::new(41, 39));
    let mut plan = Plan::new();
    plan.put(US, "worker", 31, 32);
    plan.put(THEM, "worker", soldier.x, soldier.y);
    plan.put(THEM, "banner", banner.x, banner.y);
    let mut stage = plan.open(Some(US));
    let shown = |stage: &mut Stage| {
        stage.draw(0);
        [soldier, banner].map(|cell| count(&stage.screen, around(stage, cell).inset(-12), of_team(1)) > 0)
    };
    stage.run(21);
    assert_eq!(shown(&mut stage), [true, true]);
    assert_eq!(count(&stage.screen, around(&stage, beyond), |pixel| pixel != BLACK), 0);
    stage.order(US, "worker", Verb::Move, Cell::new(20, 32));
    stage.run(150);
    assert_eq!(shown(&mut stage), [false, true]);
}

#[test]
fn a_wood_hides_what_is_behind_it_and_not_what_is_before_it() {
    let seen = |y: i16, wooded: bool| {
        let mut plan = Plan::new();
        plan.lay(if wooded { Terrain::Forest } else { Terrain::Grass }, 28..38, 32..35);
        plan.put(US, "swordsmen", 32, y);
        let mut stage = plan.open(None);
        stage.draw(0);
        count(&stage.screen, around(&stage, Cell::new(32, y)), of_team(0))
    };
    assert!(seen(31, true) < seen(31, false));
    assert_eq!(seen(35, true), seen(35, false));
}

#[test]
fn things_are_picked_by_their_pixels() {
    let mut plan = Plan::new();
    plan.put(US, "spearmen", 30, 30);
    plan.put(THEM, "granary", 36, 32);
    plan.map.place(Landmark::Mine, Cell::new(28, 35));
    plan.lay(Terrain::Forest, 31..32, 25..26);
    let mut stage = plan.open(None);
    stage.draw(0);
    let (field, soldier) = (&stage.field, stage.all(US, "spearmen")[0]);
    let above = |x, y, height| field.pixel_of(Cell::new(x, y)) - Point::new(0, height);
    assert_eq!(field.pick(above(30, 30, 16)), Some(Pick::Thing(soldier)));
    assert_eq!(field.pick(above(30, 30, 0) + Point::new(21, 0)), None, "in his cell, but off his figure");
    assert!(matches!(field.pick(above(36, 32, 0)), Some(Pick::Thing(id)) if id.side == THEM));
    assert!(matches!(field.pick(above(28, 35, 0)), Some(Pick::Source(_))));
    assert_eq!(field.pick(above(31, 25, 28)), Some(Pick::Tree(Cell::new(31, 25))));
    assert_eq!(field.things_in(around(&stage, Cell::new(30, 30))), [soldier]);
    assert_eq!(field.cell_at(above(33, 29, 11)), Cell::new(33, 29));
    assert_eq!(field.site_at(above(33, 29, 0), 3), Cell::new(32, 28));
}

#[test]
fn a_selected_unit_shows_its_way_once_orders_are_queued() {
    let mut plan = Plan::new();
    plan.put(US, "spearmen", 30, 30);
    let (mut stage, last) = (plan.open(Some(US)), Cell::new(33, 35));
    stage.marks.selected = stage.all(US, "spearmen");
    let mut is_marked = |to: Cell| {
        let command = Command { queued: true, ..Command::new(stage.marks.selected.clone(), Verb::Move, to) };
        stage.battle.execute(US, &command).unwrap();
        stage.run(1);
        stage.draw(0);
        count(&stage.screen, around(&stage, to).moved(Point::new(0, 16)), of_team(3)) > 0
    };
    assert_eq!([Cell::new(34, 30), last].map(&mut is_marked), [false, true]);
}

#[test]
fn the_camera_reaches_every_corner_and_stops_there() {
    let mut stage = Plan::new().open(None);
    for (x, y, corner) in [(0, -1, (0, 0)), (1, 0, (63, 0)), (0, 1, (63, 63)), (-1, 0, (0, 63))] {
        (0..900).for_each(|_| stage.field.scroll(Point::new(9 * x, 9 * y)));
        assert!(VIEW.inset(24).contains(stage.field.pixel_of(Cell::new(corner.0, corner.1))), "{corner:?}");
    }
}

#[test]
fn flames_light_the_night_around_them() {
    let palette = Files::new(content::archive()).bytes("palette").unwrap();
    let mut quiet = Plan::new();
    quiet.map.light = Light::Night;
    let flames = Ramp::Flame.shade(0)..=Ramp::Flame.shade(10);
    let red_beside_wood = |mut stage: Stage| {
        stage.run(60);
        stage.draw(0);
        let area = around(&stage, Cell::new(31, 27));
        let pixels = (area.y..area.bottom()).flat_map(|y| stage.screen.span(area.x, y, area.w));
        pixels
            .filter(|pixel| !flames.contains(pixel))
            .map(|&pixel| u32::from(palette[3 * usize::from(pixel)]))
            .sum::<u32>()
    };
    let (dark, lit) = (red_beside_wood(quiet.open(None)), red_beside_wood(mayhem(Light::Night, None)));
    assert!(lit > dark * 3 / 2, "{dark} and {lit}");
}

#[test]
fn the_minimap_shows_what_is_known_where_it_is() {
    let (stage, area) = (Plan::new().open(Some(US)), Rect::new(488, 10, 144, 72));
    let shown = |viewer| {
        let (mut minimap, mut screen) =
            (Minimap::new(content::archive(), &stage.battle, area, viewer), Surface::new(640, 480));
        minimap.draw(&mut screen, &mut Dirty::default(), &stage.field, 0);
        let mut again = Dirty::default();
        minimap.draw(&mut screen, &mut again, &stage.field, 0);
        assert!(again.is_empty());
        assert_eq!(count(&screen, SCREEN, |pixel| pixel != BLACK), count(&screen, area, |pixel| pixel != BLACK));
        [(0, 5), (1, 62)].map(|(team, y)| count(&screen, Rect::new(556, area.y + y - 3, 8, 10), of_team(team)) > 0)
    };
    assert_eq!((shown(Some(US)), shown(None)), ([true, false], [true, true]));
    let minimap = Minimap::new(content::archive(), &stage.battle, area, None);
    assert_eq!(minimap.cell_at(area.centre()), Cell::new(32, 32));
    assert_eq!(minimap.cell_at(Point::new(9000, area.centre().y)), Cell::new(63, 0));
}

/// Ticks to run, the fraction to draw at, a scroll, and what the player is doing.
fn moves() -> impl Strategy<Value = Vec<(u32, u8, Point, u8)>> {
    let scroll = prop_oneof![5 => Just((0, 0)), 2 => (-30..30, -30..30), 1 => (-150..150, -150..150)];
    let step = (prop_oneof![0..2u32, 0..30u32], any::<u8>(), scroll.prop_map(|(x, y)| Point::new(x, y)), any::<u8>());
    prop::collection::vec(step, 40)
}

fn play(stage: &mut Stage, ticks: u32, scroll: Point, doing: u8) {
    stage.run(ticks);
    stage.field.scroll(scroll);
    let (cell, when) = (Cell::new(26 + i16::from(doing % 13), 30), |bit: u8| doing >> bit & 1 == 1);
    let units: Vec<_> = stage.battle.figures(None).map(|figure| figure.view.id).collect();
    stage.marks = Marks {
        selected: units.iter().copied().skip(usize::from(doing % 16)).collect(),
        hover: units.last().map(|&id| Pick::Thing(id)),
        groups: units.iter().map(|&id| (id, doing % 10)).collect(),
        drag: when(4).then(|| Rect::new(100, 100, doing.into(), 90)),
        ghosts: stage
            .battle
            .rules()
            .buildings
            .kinds()
            .nth(usize::from(doing / 8))
            .map(|kind| (kind, cell))
            .into_iter()
            .collect(),
        aim: when(5).then_some((cell, doing % 4)),
        all_bars: when(6),
    };
    if when(7) {
        stage.field.acknowledge(Object::Cell(cell), Order::Move, stage.battle.tick() * 50);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 14, max_shrink_iters: 30, rng_seed: RngSeed::Fixed(208), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_dirty_region_frame_equals_a_full_redraw(moves in moves(), night: bool, shrouded: bool) {
        let light = if night { Light::Night } else { Light::Day };
        let [mut partial, mut full] = [(); 2].map(|()| mayhem(light, shrouded.then_some(US)));
        for (index, (ticks, fraction, scroll, doing)) in moves.into_iter().enumerate() {
            [&mut partial, &mut full].into_iter().for_each(|stage| play(stage, ticks, scroll, doing));
            partial.draw(fraction);
            full.field.forget();
            full.screen = Surface::new(640, 480);
            full.draw(fraction);
            prop_assert!(partial.screen == full.screen, "frame {index} differs");
        }
    }
}
