//! Makes the label of a save or replay: the map's name, and a small picture of the view.

use chronicle::{Label, Thumbnail, View};
use display::{Battlefield, Marks};
use engine::{Dirty, Rect, Surface};
use formats::Palette;
use library::{Fault, Library};
use referee::Match;

/// The pixels of the view to one of the thumbnail, each way.
const SHRINK: i32 = 3;
const VIEW: Rect = Rect::new(0, 0, Thumbnail::WIDTH as i32 * SHRINK, Thumbnail::HEIGHT as i32 * SHRINK);

pub fn label(library: &Library, referee: &Match, view: &View) -> Label {
    let battle = referee.battle();
    // A game is worth keeping without its picture.
    let thumbnail = thumbnail(library, referee, view).inspect_err(|fault| log::warn!("{fault}")).unwrap_or_default();
    Label::new(referee, library.name_of(&battle.setup().map, battle.rules()), thumbnail)
}

fn thumbnail(library: &Library, referee: &Match, view: &View) -> Result<Thumbnail, Fault> {
    let (battle, palette) = (referee.battle(), library.palette("palette")?);
    let (mut field, mut surface) =
        (Battlefield::new(&library.files, battle, VIEW, view.player)?, Surface::new(VIEW.w, VIEW.h));
    field.centre_on(view.focus);
    field.draw(&mut surface, &mut Dirty::all(), battle, 0, 0, &Marks::default());
    let corners =
        (0..VIEW.h).step_by(SHRINK as usize).flat_map(|y| (0..VIEW.w).step_by(SHRINK as usize).map(move |x| (x, y)));
    let surface = &surface;
    let block = |(x, y): (i32, i32)| (y..y + SHRINK).flat_map(move |y| surface.span(x, y, SHRINK)).copied();
    Ok(Thumbnail(corners.map(|corner| most_typical(block(corner), &palette)).collect()))
}

/// The colour nearest to the mean of them all, which needs no search of the palette.
fn most_typical(colours: impl Iterator<Item = u8> + Clone, palette: &Palette) -> u8 {
    let rgb = |colour: u8| palette.0[usize::from(colour)].map(i32::from);
    let sum = colours.clone().map(rgb).fold([0; 3], |sum, rgb| [0, 1, 2].map(|at| sum[at] + rgb[at]));
    let gap = |&colour: &u8| (0..3).map(|at| (rgb(colour)[at] * SHRINK * SHRINK - sum[at]).abs()).sum::<i32>();
    colours.min_by_key(gap).unwrap_or_default()
}
