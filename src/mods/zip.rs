//! Reads a zip file into memory. Nothing is ever unpacked to disk.

use std::io;
use std::path::Path;

use formats::{ENTRY_LIMIT, FileError};
use rawzip::{CompressionMethod, ZipArchive};

/// Both packed and unpacked. A larger mod works as a folder.
const LARGEST: u64 = 64 << 20;
const FOLDERS: [&str; 7] = ["data", "lang", "sprites", "sounds", "music", "films", "font"];

/// Each file's name and bytes.
pub fn entries(path: &Path) -> Result<Vec<(String, Vec<u8>)>, FileError> {
    let mut entries = unpack(path).map_err(|cause| FileError::Unreadable { path: path.into(), cause })?;
    // Zipping a mod's folder, as people do, puts all of it inside that folder.
    let top = entries.first().and_then(|(name, _)| Some(name.split_once('/')?.0.to_owned()));
    if let Some(top) =
        top.filter(|top| !FOLDERS.iter().any(|folder| top.eq_ignore_ascii_case(folder))).map(|top| top + "/")
        && entries.iter().all(|(name, _)| name.starts_with(&top))
    {
        entries.iter_mut().for_each(|(name, _)| name.replace_range(..top.len(), ""));
    }
    Ok(entries)
}

fn unpack(path: &Path) -> io::Result<Vec<(String, Vec<u8>)>> {
    let too_large =
        || io::Error::other(format!("a zip file holds at most {LARGEST} bytes, and {ENTRY_LIMIT} in one file"));
    if path.metadata()?.len() > LARGEST {
        return Err(too_large());
    }
    let archive = ZipArchive::from_slice(std::fs::read(path)?).map_err(io::Error::other)?;
    let (mut records, mut entries, mut room) = (archive.entries(), Vec::new(), LARGEST);
    while let Some(record) = records.next_entry().map_err(io::Error::other)? {
        let name = String::from_utf8_lossy(record.file_path().as_bytes()).replace('\\', "/");
        if record.is_dir() || name.split('/').any(|part| part.starts_with('.') || part == "__MACOSX") {
            continue;
        }
        let size = record.uncompressed_size_hint();
        room = room.checked_sub(size).filter(|_| size <= ENTRY_LIMIT as u64).ok_or_else(too_large)?;
        let packed = archive.get_entry(record.wayfinder()).map_err(io::Error::other)?.data();
        let bytes = match record.compression_method() {
            CompressionMethod::STORE => Some(packed.to_vec()).filter(|bytes| bytes.len() as u64 == size),
            CompressionMethod::DEFLATE => {
                miniz_oxide::inflate::decompress_to_vec_with_limit(packed, size as usize).ok()
            }
            method => return Err(io::Error::other(format!("{name}: it is packed by {method:?}, not deflate"))),
        };
        let sound = bytes.filter(|bytes| crc32fast::hash(bytes) == record.crc32());
        entries.push((name.clone(), sound.ok_or_else(|| io::Error::other(format!("{name}: it is damaged")))?));
    }
    Ok(entries)
}
