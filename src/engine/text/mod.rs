//! Text: the words of a language, and its glyphs drawn with no system font.

mod catalog;
mod po;
mod puthz;
mod template;
mod wrap;

pub use catalog::Catalog;
pub use po::{PoError, PoFile, Progress};
pub use puthz::{Ink, LINE_HEIGHT, Size, Typeface};
pub use template::placeholders;
