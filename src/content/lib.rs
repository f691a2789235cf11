//! The game's archive, baked at build time and embedded.
//!
//! An installed program needs no other file.

use formats::{Archive, Shelf};

/// Sprites are read a vector at a time, in place.
#[repr(align(64))]
struct Aligned<T: ?Sized>(T);

static BYTES: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/archive")));
static SHELF: Shelf = Shelf::new();

pub fn archive() -> Archive<'static> {
    Archive::open(&BYTES.0).expect("the build script writes a whole archive").with_shelf(&SHELF)
}
