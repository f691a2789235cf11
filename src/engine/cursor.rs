//! The software cursor, drawn over saved pixels so that moving it redraws nothing else.

use formats::Sprite;

use crate::{Point, Rect, SCREEN, Surface};

const LARGEST_SIDE: i32 = 48;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pointer {
    pub shape: Sprite<'static>,
    pub at: Point,
}

impl Pointer {
    pub fn bounds(self) -> Rect {
        let whole = Rect::of_sprite(self.shape, self.at);
        Rect { w: whole.w.min(LARGEST_SIDE), h: whole.h.min(LARGEST_SIDE), ..whole }.intersection(SCREEN)
    }
}

pub(crate) struct Cursor {
    under: Surface,
    drawn: Option<Pointer>,
}

impl Cursor {
    pub fn new() -> Self {
        Self { under: Surface::new(LARGEST_SIDE, LARGEST_SIDE), drawn: None }
    }

    /// Restores the pixels beneath, and returns what was drawn.
    pub fn lift(&mut self, screen: &mut Surface) -> Option<Pointer> {
        let pointer = self.drawn.take()?;
        let area = pointer.bounds();
        screen.canvas().copy_from(&self.under, Rect { x: 0, y: 0, ..area }, area.corner());
        Some(pointer)
    }

    pub fn put(&mut self, screen: &mut Surface, pointer: Pointer) {
        let area = pointer.bounds();
        self.under.canvas().copy_from(screen, area, Point::default());
        screen.canvas().clipped(area).blit(pointer.shape, pointer.at);
        self.drawn = Some(pointer);
    }
}
