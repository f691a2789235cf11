//! The battle, played by mouse and keys.

use engine::{Button, Key, MouseAction, Point};
use panel::places::{self, DETAILS, FIELD, MINIMAP};

use crate::player::{CTRL, Player, SHIFT};

const GOLD: usize = 0;
const WOOD: usize = 2;
/// Bare ground below the headquarters.
const YARD: Point = Point::new(240, 340);

fn select_all(player: &mut Player) -> &mut Player {
    player.drag(Point::new(6, 100), Point::new(470, 450))
}

fn in_grand_battle() -> Player {
    let mut player = Player::at_title(None);
    player.choose("title.skirmish").choose("opening.normal").choose("opening.grand").choose("skirmish.start").wait(0.4);
    player
}

#[test]
fn a_right_click_on_a_village_brings_in_gold() {
    let mut player = Player::in_battle();
    let village = player.press(Key::P).seek("source.gold");
    let before = player.stock()[GOLD];
    select_all(player.press(Key::P)).right_click(village).wait(25.0);
    assert!(player.stock()[GOLD] >= before + 60, "{:?}", player.stock());
    assert!(player.click(DETAILS.corner() + Point::new(9, 9)).sees("gathering.gold"));
}

#[test]
fn a_building_is_placed_paid_for_and_raised_and_a_blocked_site_is_refused() {
    let mut player = Player::in_battle();
    let wood = player.stock()[WOOD];
    select_all(&mut player).press(Key::Q).press(Key::Q).click(FIELD.centre());
    assert!(player.sees("refusal.blocked") && player.stock()[WOOD] == wood);
    assert!(player.click(YARD).stock()[WOOD] < wood);
    assert!((0..20).any(|_| player.wait(1.0).reads("Built: Farm")));
}

#[test]
fn shift_fills_a_queue_and_cancelling_refunds() {
    let mut player = Player::in_battle();
    let stock = player.stock();
    player.press(Key::H).with(SHIFT, |player| player.click(places::slot(0).centre()));
    assert!(
        player.press(Key::Q).stock() != stock
            && (player.sees("refusal.queue-full") || player.sees("refusal.need-food"))
    );
    (0..5).for_each(|_| _ = player.click(DETAILS.corner() + Point::new(20, 150)));
    assert_eq!(player.stock(), stock);
}

#[test]
fn a_dragged_wall_costs_a_piece_for_each_cell() {
    let cost = |to: Point| {
        let mut player = Player::in_battle();
        let wood = player.stock()[WOOD];
        select_all(&mut player).press(Key::W).press(Key::D).drag(YARD, to);
        wood - player.stock()[WOOD]
    };
    let piece = cost(YARD);
    assert!(piece > 0 && cost(YARD + Point::new(3 * 24, -3 * 12)) == 4 * piece);
}

#[test]
fn a_stray_key_pulls_nothing_down() {
    let mut player = Player::in_battle();
    assert!(player.press(Key::H).press(Key::C).press(Key::C).press(Key::C).wait(1.0).sees("building.headquarters"));
    assert!(player.press(Key::Q).wait(1.0).sees("verdict.defeat"));
}

#[test]
fn groups_are_set_recalled_and_jumped_to() {
    let mut player = Player::in_battle();
    let home = player.press(Key::P).press(Key::H).with(CTRL, |player| player.press(Key::Digit3)).pixels(MINIMAP);
    assert!(!player.press(Key::F).sees("building.headquarters"));
    player.click(MINIMAP.centre()).point(YARD);
    assert!(player.press(Key::Digit3).sees("building.headquarters") && player.pixels(MINIMAP) != home);
    assert_eq!(player.press(Key::Digit3).pixels(MINIMAP), home);
}

#[test]
fn a_box_takes_workers_before_buildings_and_a_double_click_all_of_a_kind() {
    let mut player = Player::in_battle();
    let boxed = select_all(player.press(Key::P)).pixels(DETAILS);
    let worker = player.click(YARD).seek("unit.worker");
    assert!(player.click(worker).sees("doing.idle"));
    player
        .mouse(MouseAction::Press { button: Button::Left, double: true }, worker)
        .mouse(MouseAction::Release(Button::Left), worker);
    assert_eq!(player.pixels(DETAILS), boxed);
}

#[test]
fn a_troop_is_dismissed_formed_drawn_up_and_ordered_on_the_minimap() {
    let mut player = in_grand_battle();
    assert!(player.press(Key::Tab).press(Key::X).sees("panel.alone"));
    assert!(!player.press(Key::Z).sees("panel.alone"));
    assert!(player.press(Key::Q).press(Key::W).sees("formation.dragons"));
    player.press(Key::A).click(MINIMAP.centre()).click(DETAILS.corner() + Point::new(14, 140));
    assert!(player.sees("doing.advancing"), "{:?}", player.texts());
}

#[test]
fn surrender_leads_to_the_results_and_a_rematch() {
    let mut player = Player::in_battle();
    player.wait(2.0).press(Key::Escape).choose("pause.resign").choose("button.yes").wait(5.0);
    assert!(player.sees("verdict.defeat") && player.sees("results.score"));
    assert!(player.choose("results.rematch").wait(0.3).reads("0:00"));
}

#[test]
fn the_options_can_be_visited_without_losing_the_battle() {
    let mut player = Player::in_battle();
    player
        .wait(3.0)
        .press(Key::Escape)
        .choose("options.heading")
        .click_text("English")
        .click_text("日本語")
        .press(Key::Escape);
    assert!(player.reads("0:03") && player.reads("一時停止中"));
}

#[test]
fn an_order_given_in_a_pause_shows_at_once() {
    let mut player = Player::in_battle();
    let stock = player.press(Key::P).stock();
    assert!(player.press(Key::H).press(Key::Q).stock()[GOLD] < stock[GOLD]);
    assert!(player.wait(5.0).reads("0:00"));
}
