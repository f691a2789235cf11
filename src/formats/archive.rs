//! Many named entries in one indexed file. `docs/archive.md` gives the layout.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use byteorder::{ByteOrder, LE};

use crate::{Bitmap, Sheet, outline};

const MAGIC: &[u8; 4] = b"RCPK";
const VERSION: u32 = 1;
const HEADER_SIZE: usize = 12;
/// The offset and length of the name, the same of the data, and the storage.
const ROW_SIZE: usize = 20;
/// The most that an entry inflates to, and the most that a loose file holds.
pub const ENTRY_LIMIT: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ArchiveError {
    #[error("not an archive")]
    Foreign,
    #[error("the archive has version {0}, and this program reads version {VERSION}")]
    Version(u32),
    #[error("the archive's index is damaged")]
    Index,
    #[error("{0}: no such entry")]
    Missing(String),
    #[error("{0}: the entry is of another kind")]
    Kind(String),
    #[error("{0}: the entry is damaged, or larger than {ENTRY_LIMIT} bytes")]
    Damaged(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::FromRepr)]
#[repr(u32)]
enum Storage {
    Sheet,
    Plain,
    Deflated,
    DeflatedSheet,
}

/// Keeps an inflated entry from its first use onward.
#[derive(Default)]
pub struct Shelf(OnceLock<Box<[Inflated]>>);

/// `None` if the entry is damaged.
type Inflated = OnceLock<Option<Vec<u8>>>;

impl Shelf {
    pub const fn new() -> Self {
        Self(OnceLock::new())
    }
}

struct Entry<'a> {
    name: &'a str,
    storage: Storage,
    data: &'a [u8],
}

/// Reads entries in place: nothing but a compressed entry needs the heap.
#[derive(Clone, Copy)]
pub struct Archive<'a> {
    bytes: &'a [u8],
    rows: &'a [[u8; ROW_SIZE]],
    shelf: Option<&'a Shelf>,
    /// A mod's sheets, which come first.
    over: Option<&'a Archive<'a>>,
}

impl std::fmt::Debug for Archive<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Archive({} entries)", self.rows.len())
    }
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, ArchiveError> {
        let (header, rest) =
            bytes.split_at_checked(HEADER_SIZE).filter(|_| bytes.starts_with(MAGIC)).ok_or(ArchiveError::Foreign)?;
        let (version, count) = (LE::read_u32(&header[4..]), LE::read_u32(&header[8..]) as usize);
        if version != VERSION {
            return Err(ArchiveError::Version(version));
        }
        let archive =
            Self { bytes, rows: rest.as_chunks().0.get(..count).ok_or(ArchiveError::Index)?, shelf: None, over: None };
        let sound = archive.entries().count() == count && archive.names("").is_sorted_by(|a, b| a < b);
        if sound { Ok(archive) } else { Err(ArchiveError::Index) }
    }

    /// Lets it give deflated sheets too. The shelf must serve no other archive.
    pub fn with_shelf(self, shelf: &'a Shelf) -> Self {
        Self { shelf: Some(shelf), ..self }
    }

    pub(crate) fn under(self, over: &'a Archive<'a>) -> Self {
        Self { over: Some(over), ..self }
    }

    /// Without the sheets of any mod.
    pub fn beneath(self) -> Self {
        Self { over: None, ..self }
    }

    fn entry(self, row: &[u8; ROW_SIZE]) -> Option<Entry<'a>> {
        let field = |index: usize| LE::read_u32(&row[index * 4..]);
        let part = |index| self.bytes.get(field(index) as usize..)?.get(..field(index + 1) as usize);
        Some(Entry { name: str::from_utf8(part(0)?).ok()?, data: part(2)?, storage: Storage::from_repr(field(4))? })
    }

    fn entries(self) -> impl Iterator<Item = Entry<'a>> {
        self.rows.iter().map_while(move |row| self.entry(row))
    }

    fn place_of(self, name: &str) -> usize {
        self.rows.partition_point(|row| self.entry(row).is_some_and(|entry| entry.name < name))
    }

    /// The entries from a name onward.
    fn entries_from(self, name: &str) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        Self { rows: &self.rows[self.place_of(name)..], ..self }.entries()
    }

    fn find(self, name: &str) -> Result<Entry<'a>, ArchiveError> {
        self.entries_from(name)
            .next()
            .filter(|entry| entry.name == name)
            .ok_or_else(|| ArchiveError::Missing(name.into()))
    }

    /// The names that begin with a prefix, in order; then those of a mod's sheets.
    pub fn names(self, prefix: &str) -> impl Iterator<Item = &'a str> {
        [self].into_iter().chain(self.over.copied()).flat_map(move |layer| {
            layer.entries_from(prefix).map(|entry| entry.name).take_while(move |name| name.starts_with(prefix))
        })
    }

    pub fn sheet(self, name: &str) -> Result<Sheet<'a>, ArchiveError> {
        if let Some(Ok(sheet)) = self.over.map(|over| over.sheet(name)) {
            return Ok(sheet);
        }
        let bytes = match self.find(name)? {
            Entry { storage: Storage::Sheet, data, .. } => data,
            Entry { storage: Storage::DeflatedSheet, data, .. } => {
                self.shelve(name, || outline::to_sheet(&inflate(data)?))?
            }
            _ => return Err(ArchiveError::Kind(name.into())),
        };
        Sheet::parse(bytes).ok_or_else(|| ArchiveError::Damaged(name.into()))
    }

    /// As [`Archive::bytes`], but inflated only once, and then kept on the shelf.
    pub fn kept(self, name: &str) -> Result<&'a [u8], ArchiveError> {
        match self.find(name)? {
            Entry { storage: Storage::Deflated, data, .. } => self.shelve(name, || inflate(data)),
            _ => self.plain(name),
        }
    }

    fn shelve(self, name: &str, unpack: impl FnOnce() -> Option<Vec<u8>>) -> Result<&'a [u8], ArchiveError> {
        let Shelf(shelf) = self.shelf.ok_or_else(|| ArchiveError::Kind(name.into()))?;
        let places = shelf.get_or_init(|| self.rows.iter().map(|_| OnceLock::new()).collect());
        let kept = places.get(self.place_of(name)).and_then(|place| place.get_or_init(unpack).as_deref());
        kept.ok_or_else(|| ArchiveError::Damaged(name.into()))
    }

    /// An entry that was added with [`ArchiveWriter::add_plain`], where it lies.
    pub fn plain(self, name: &str) -> Result<&'a [u8], ArchiveError> {
        match self.find(name)? {
            Entry { storage: Storage::Plain, data, .. } => Ok(data),
            _ => Err(ArchiveError::Kind(name.into())),
        }
    }

    /// Any entry but a sheet.
    pub fn bytes(self, name: &str) -> Result<Cow<'a, [u8]>, ArchiveError> {
        match self.find(name)? {
            Entry { storage: Storage::Deflated, data, .. } => {
                inflate(data).map(Cow::Owned).ok_or_else(|| ArchiveError::Damaged(name.into()))
            }
            _ => self.plain(name).map(Cow::Borrowed),
        }
    }
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 9)
}

fn inflate(data: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(data, ENTRY_LIMIT).ok()?;
    bytes.shrink_to_fit();
    Some(bytes)
}

/// Gathers entries; a later one replaces an earlier one of the same name.
#[derive(Default)]
pub struct ArchiveWriter {
    entries: BTreeMap<String, (Storage, Vec<u8>)>,
}

impl ArchiveWriter {
    pub fn add_sheet(&mut self, name: &str, frames: &[Bitmap]) {
        self.entries.insert(name.into(), (Storage::Sheet, Sheet::encode(frames)));
    }

    /// For a large sheet that is seldom shown: it takes a fifth of the room, but heap once it is used.
    pub fn add_deflated_sheet(&mut self, name: &str, frames: &[Bitmap]) {
        self.entries.insert(name.into(), (Storage::DeflatedSheet, deflate(&outline::of(frames))));
    }

    /// Compresses the bytes.
    pub fn add_bytes(&mut self, name: &str, bytes: &[u8]) {
        self.entries.insert(name.into(), (Storage::Deflated, deflate(bytes)));
    }

    /// Keeps the bytes as they are, so that a reader can borrow them.
    pub fn add_plain(&mut self, name: &str, bytes: &[u8]) {
        self.entries.insert(name.into(), (Storage::Plain, bytes.to_vec()));
    }

    /// The data lies in the order of its storage, since the system maps a file's pages in large runs: what is read in
    /// place should not bring with it what is only inflated.
    pub fn finish(&self) -> Vec<u8> {
        let mut name_at = HEADER_SIZE + ROW_SIZE * self.entries.len();
        let mut bytes = vec![0; name_at];
        self.entries.keys().for_each(|name| bytes.extend(name.as_bytes()));
        let mut rows = Vec::new();
        for (name, (storage, data)) in &self.entries {
            rows.push((*storage, [name_at, name.len(), 0, data.len(), *storage as usize], data));
            name_at += name.len();
        }
        let mut by_storage: Vec<_> = rows.iter_mut().collect();
        by_storage.sort_by_key(|(storage, ..)| *storage);
        for (_, [_, _, data_at, ..], data) in by_storage {
            *data_at = bytes.len();
            bytes.extend(*data);
        }
        let fields = rows.iter().flat_map(|(_, fields, _)| fields.map(|field| field as u32));
        let numbers = [VERSION, rows.len() as u32].into_iter().chain(fields);
        let index: Vec<_> = MAGIC.iter().copied().chain(numbers.flat_map(u32::to_le_bytes)).collect();
        bytes[..index.len()].copy_from_slice(&index);
        bytes
    }
}
