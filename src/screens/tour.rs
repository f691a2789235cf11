//! Input that reaches what a screen does not show at first, so that all of its text can be seen to fit.

use engine::widgets::Form;
use engine::{Button, Input, Key, Keyboard, Modifiers, Mouse, MouseAction, Point, Rect};
use panel::places::{self, DETAILS, TOP_BAR};

use crate::meeting::FinderId;
use crate::menus::{HelpId, KeysId, SkirmishId};
use crate::{Game, Sight};

/// More than any list has.
const ROWS: usize = 48;

impl Sight {
    /// Steps to take once it is staged. After each there is something to look at.
    pub fn tour(self, game: &Game) -> Vec<Vec<Input>> {
        let layouts = &game.layouts;
        match self {
            Self::Help => rows_of(&layouts.help, HelpId::Topics),
            Self::Keys => rows_of(&layouts.keys, KeysId::Actions),
            Self::Network => rows_of(&layouts.network, FinderId::Grounds),
            Self::Skirmish => [lords(game), rows_of(&layouts.skirmish, SkirmishId::Maps)].concat(),
            Self::RandomMap => menus_of(&layouts.skirmish),
            Self::Options => menus_of(&layouts.options),
            Self::Sound => menus_of(&layouts.sound),
            Self::Lobby => menus_of(&layouts.lobby),
            Self::Campaign => menus_of(&layouts.campaign),
            Self::Base => panel(),
            _ => Vec::new(),
        }
    }
}

fn rows_of<Id: Copy + Eq>(form: &Form<Id>, list: Id) -> Vec<Vec<Input>> {
    let first_row = form.areas(list).flat_map(|area| click(area.corner() + Point::new(8, 8)));
    let first = first_row.chain([key(Key::Home)]).collect();
    [first].into_iter().chain(vec![vec![key(Key::Down)]; ROWS]).collect()
}

/// Each is opened, and closed by another click.
fn menus_of<Id: Copy + Eq>(form: &Form<Id>) -> Vec<Vec<Input>> {
    form.menus().flat_map(|area| vec![click(area.centre()).to_vec(); 2]).collect()
}

/// The player's seat takes each in turn, which shows his advantages.
fn lords(game: &Game) -> Vec<Vec<Input>> {
    let menu = game.layouts.skirmish.areas(SkirmishId::Lord).take(1).map(Rect::centre);
    let first = menu.flat_map(click).chain([key(Key::Home), key(Key::Enter)]).collect();
    [first].into_iter().chain(game.rules.lords.kinds().map(|_| vec![key(Key::Down)])).collect()
}

/// Rests the pointer on every part of the panel, with each page of the command grid open.
fn panel() -> Vec<Vec<Input>> {
    use Key::*;
    let pages: [&[Key]; 13] =
        [&[P, H], &[H, E], &[X], &[H, C], &[F], &[F, Q], &[F, W], &[Tab], &[Tab, Q], &[X], &[Tab, W], &[X], &[R]];
    let bar = (8..TOP_BAR.w).step_by(30).map(|x| Point::new(x, TOP_BAR.centre().y));
    let slots = (0..control::GRID_SLOTS).map(|slot| places::slot(slot).centre());
    let details =
        (0..8).flat_map(|row| (0..3).map(move |column| DETAILS.corner() + Point::new(20 + 48 * column, 28 + 18 * row)));
    let rest = |at| vec![point(at)];
    let page = |keys: &[Key]| {
        [keys.iter().copied().map(key).collect()].into_iter().chain(slots.clone().chain(details.clone()).map(rest))
    };
    pages.into_iter().flat_map(page).chain(bar.map(rest)).collect()
}

pub(crate) fn key(key: Key) -> Input {
    Input::Keyboard(Keyboard::Press { key, modifiers: Modifiers::default(), repeat: false })
}

pub(crate) fn point(at: Point) -> Input {
    mouse(at, MouseAction::Move)
}

pub(crate) fn click(at: Point) -> [Input; 2] {
    [MouseAction::Press { button: Button::Left, double: false }, MouseAction::Release(Button::Left)]
        .map(|action| mouse(at, action))
}

fn mouse(at: Point, action: MouseAction) -> Input {
    Input::Mouse(Mouse { at, action, modifiers: Modifiers::default() })
}
