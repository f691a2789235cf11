//! Where things lie on the battle screen. The chrome, `interface/battle`, is painted to match.

use engine::Rect;

pub const TOP_BAR: Rect = Rect::new(0, 0, 480, 24);
pub const FIELD: Rect = Rect::new(0, 24, 480, 432);
pub const STATUS_BAR: Rect = Rect::new(0, 456, 480, 24);
pub const MINIMAP: Rect = Rect::new(488, 10, 144, 72);
pub const DETAILS: Rect = Rect::new(490, 93, 140, 228);

/// The generals' faces stand along the top of the field.
pub(crate) const TROOP_BAR_HEIGHT: i32 = 44;
pub(crate) const TROOP_BAR_PITCH: i32 = 37;

/// All but the field and the minimap.
pub(crate) const CHROME: [Rect; 6] = [
    TOP_BAR,
    STATUS_BAR,
    Rect::new(480, 0, 160, MINIMAP.y),
    Rect::new(480, MINIMAP.y, MINIMAP.x - 480, MINIMAP.h),
    Rect::new(MINIMAP.right(), MINIMAP.y, 640 - MINIMAP.right(), MINIMAP.h),
    Rect::new(480, MINIMAP.bottom(), 160, 480 - MINIMAP.bottom()),
];

/// A slot of the command grid, counted row by row.
pub const fn slot(index: usize) -> Rect {
    Rect::new(489 + index as i32 % 3 * 48, 330 + index as i32 / 3 * 48, 46, 46)
}
