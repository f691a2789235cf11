//! The one 640x480 buffer, and what of it has changed since it was last presented.

use formats::{Font, Sprite};

use crate::cursor::{Cursor, Pointer};
use crate::cycling::Cycling;
use crate::{Dirty, Drawing, Kit, Point, Rect, SCREEN, Surface};

pub struct Screen {
    surface: Surface,
    dirty: Dirty,
    /// What was dirty in this frame.
    painted: Dirty,
    cycling: Cycling,
    drawing: Drawing,
    /// Those that the drawing was painted with. In another language the same words may look otherwise.
    local_forms: Option<Font<'static>>,
    cursor: Cursor,
    lifted: Option<Pointer>,
    to_present: Vec<Rect>,
}

impl Screen {
    pub(crate) fn new() -> Self {
        Self {
            surface: Surface::new(SCREEN.w, SCREEN.h),
            dirty: Dirty::default(),
            painted: Dirty::default(),
            cycling: Cycling::default(),
            drawing: Drawing::default(),
            local_forms: None,
            cursor: Cursor::new(),
            lifted: None,
            to_present: Vec::new(),
        }
    }

    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    pub fn drawing(&self) -> &Drawing {
        &self.drawing
    }

    pub(crate) fn invalidate(&mut self) {
        self.dirty.add(SCREEN);
    }

    pub(crate) fn begin_frame(&mut self) {
        self.to_present.clear();
        self.painted.clear();
        self.lifted = self.cursor.lift(&mut self.surface);
    }

    /// Paints what has changed: first whatever the caller keeps beneath the drawing, then the drawing.
    ///
    /// With no new drawing the last one stays. `beneath` adds its own changes to the dirty regions, and paints
    /// its share of all of them.
    pub fn compose(&mut self, kit: &Kit, drawing: Option<Drawing>, beneath: impl FnOnce(&mut Surface, &mut Dirty)) {
        if let Some(drawing) = drawing {
            drawing.changes_from(&self.drawing, |area| self.dirty.add(area));
            self.drawing = drawing;
            if std::mem::replace(&mut self.local_forms, kit.typeface.local_forms) != self.local_forms {
                self.invalidate();
            }
        }
        beneath(&mut self.surface, &mut self.dirty);
        for area in self.dirty.rects() {
            self.drawing.paint(&mut self.surface.canvas().clipped(area), kit);
            self.to_present.push(area);
        }
        self.painted = std::mem::take(&mut self.dirty);
        self.cycling.unsearched.add_from(&self.painted, SCREEN);
    }

    pub(crate) fn end_frame(&mut self, cursor: Option<(Sprite<'static>, Point)>) {
        let pointer = cursor.map(|(shape, at)| Pointer { shape, at });
        if let Some(pointer) = pointer {
            self.cursor.put(&mut self.surface, pointer);
        }
        if pointer != self.lifted {
            for area in [self.lifted, pointer].into_iter().flatten().map(Pointer::bounds) {
                self.to_present.push(area);
                self.cycling.unsearched.add(area);
            }
        }
    }

    /// Marks for presenting whatever cycles, and says whether anything may.
    pub(crate) fn present_cycling(&mut self) -> bool {
        self.cycling.find(&self.surface, &self.painted).map(|areas| self.to_present.extend(areas)).is_some()
    }

    pub(crate) fn present_all(&mut self) {
        self.to_present.splice(.., [SCREEN]);
    }

    pub(crate) fn to_present(&self) -> &[Rect] {
        &self.to_present
    }
}
