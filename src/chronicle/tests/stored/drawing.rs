//! Shows a save as the game would, which takes on trust whatever has been let in.

use std::collections::BTreeSet;
use std::time::Duration;

use chronicle::Save;
use display::{Battlefield, Marks};
use engine::{Dirty, Input, Key, Keyboard, Modifiers, SCREEN, Stage, Surface};
use formats::Files;
use library::Library;
use platform::Headless;
use rules::Cell;
use screens::{Game, Launch, Route};

/// The side of a square of cells that fits on the screen.
const VIEW_CELLS: i16 = 12;

pub fn show(save: &Save) {
    let library = Library { files: Files::new(content::archive()) };
    draw_every_thing(&library.files, save);

    let game = Game::new(library, Launch::default()).unwrap();
    let (mut stage, mut host) = (Stage::new(game, Route::resuming(save.clone())), Headless::default());
    // The panel shows the hall, a troop and the army, and a spectator's the first of the fighting.
    for key in [Key::H, Key::H, Key::Tab, Key::R, Key::P] {
        host.inputs.push_back(Input::Keyboard(Keyboard::Press { key, modifiers: Modifiers::default(), repeat: false }));
        assert!(
            host.run(&mut stage, Duration::from_millis(if key == Key::P { 60 } else { 10 })).unwrap().is_continue()
        );
    }
    assert!(stage.screen().drawing().texts().count() > 4, "the battle is not shown");
}

fn draw_every_thing(files: &Files, save: &Save) {
    let battle = save.referee.battle();
    let (units, buildings) = (battle.figures(None).map(|it| it.at), battle.buildings(None).map(|it| it.area.centre()));
    let views: BTreeSet<_> =
        units.chain(buildings).map(|at| [at.cell().x, at.cell().y].map(|it| it / VIEW_CELLS * VIEW_CELLS)).collect();
    let (mut field, mut surface) =
        (Battlefield::new(files, battle, SCREEN, None).unwrap(), Surface::new(SCREEN.w, SCREEN.h));
    for [x, y] in views {
        field.centre_on(Cell::new(x + VIEW_CELLS / 2, y + VIEW_CELLS / 2).centre());
        field.draw(&mut surface, &mut Dirty::all(), battle, 128, 0, &Marks::default());
    }
}
