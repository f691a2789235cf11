//! The packed archive, and the encodings of palettes, sprites and fonts.
//!
//! It knows nothing of this game, and draws nothing.

mod archive;
mod bitmap;
mod dither;
mod files;
mod font;
mod hzk;
mod outline;
pub mod palette;
mod sheet;
mod sprite;
mod text;
mod texture;
pub mod wave;

pub use archive::{Archive, ArchiveError, ArchiveWriter, ENTRY_LIMIT, Shelf};
pub use bitmap::Bitmap;
pub use dither::dither;
pub use files::{FileError, Files, read_file, read_text, replace_file, write_file};
pub use font::{Font, Glyph, SpareFont};
pub use hzk::read_hzk16;
pub use palette::{Palette, Ramp, Rgb};
pub use sheet::Sheet;
pub use sprite::{BOX_WIDTH, Body, Bounds, PIECE_WIDTH, Piece, PiecePixels, Sprite};
pub use text::{TextError, decode_text, decode_text_as};
pub use texture::Texture;
