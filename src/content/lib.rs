//! The game's archive, baked at build time and embedded.
//!
//! An installed program needs no other file.

use std::borrow::Cow;
use std::sync::LazyLock;

use formats::{Archive, Shelf};

/// Sprites are read a vector at a time, in place.
#[repr(align(64))]
struct Aligned<T: ?Sized>(T);

static BYTES: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/archive")));
static SHELF: Shelf = Shelf::new();

pub fn archive() -> Archive<'static> {
    Archive::open(&BYTES.0).expect("the build script writes a whole archive").with_shelf(&SHELF)
}

/// The little that setup draws with, and the licences. A program that calls only this is linked without the rest.
pub fn setup_archive() -> Archive<'static> {
    static SHELF: Shelf = Shelf::new();
    static UNPACKED: LazyLock<Cow<[u8]>> = LazyLock::new(|| {
        let packed = Archive::open(include_bytes!(concat!(env!("OUT_DIR"), "/setup")));
        packed.and_then(|packed| packed.bytes("setup")).expect("the build script packs setup's archive")
    });
    Archive::open(&UNPACKED).expect("the build script writes a whole archive").with_shelf(&SHELF)
}
