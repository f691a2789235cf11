//! Whole files, read within a limit and written all or nothing.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::{Damage, StoreError};

/// Whatever goes wrong, the path holds either all of `bytes` or what it held before.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), StoreError> {
    formats::replace_file(path, bytes).map_err(StoreError::writing(path))
}

pub(crate) fn make_room_for(path: &Path) -> Result<(), StoreError> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(StoreError::writing(path))
}

pub(crate) fn open(path: &Path) -> Result<File, StoreError> {
    // Opening a pipe would wait for ever.
    let file = fs::metadata(path).and_then(|it| if it.is_file() { File::open(path) } else { Err(not_a_file()) });
    file.map_err(StoreError::reading(path))
}

pub(crate) fn read(file: &File, path: &Path, largest: usize) -> Result<Vec<u8>, StoreError> {
    let length = file.metadata().map_err(StoreError::reading(path))?.len();
    if length > largest as u64 {
        return Err(Damage::TooLarge(largest).in_file(path));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(length).read_to_end(&mut bytes).map_err(StoreError::reading(path))?;
    Ok(bytes)
}

fn not_a_file() -> io::Error {
    io::Error::other("it is not an ordinary file")
}
