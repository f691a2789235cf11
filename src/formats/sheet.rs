//! A list of sprites in one block of bytes: a count, a table of records, and the bodies.

use byteorder::{ByteOrder, LE};

use crate::sprite::Record;
use crate::{Bitmap, Sprite, outline};

/// Two are equal if they are the same bytes in memory. The default has no frames.
#[derive(Clone, Copy, Default)]
pub struct Sheet<'a> {
    records: &'a [Record],
    bodies: &'a [u8],
}

impl PartialEq for Sheet<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.records, other.records)
    }
}

impl Eq for Sheet<'_> {}

impl std::fmt::Debug for Sheet<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Sheet({} frames)", self.len())
    }
}

impl<'a> Sheet<'a> {
    /// Reads what [`Sheet::encode`] wrote. Only the table is touched, so unused frames stay on disk.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (count, rest) = bytes.split_at_checked(4)?;
        let (table, bodies) = rest.split_at_checked((LE::read_u32(count) as usize).checked_mul(Record::SIZE)?)?;
        let sheet = Self { records: bytemuck::cast_slice(table), bodies };
        sheet.frames().all(|sprite| sprite.checked_body().is_some()).then_some(sheet)
    }

    #[inline]
    pub fn len(self) -> usize {
        self.records.len()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.records.is_empty()
    }

    /// Counts round and round, as an animation does. A sheet with no frames gives a sprite with no pixels.
    #[inline]
    pub fn frame(self, index: usize) -> Sprite<'a> {
        let record = self.records.get(index).or_else(|| self.records.get(index.checked_rem(self.len())?));
        record.map_or_else(Sprite::default, |record| Sprite { record, bodies: self.bodies })
    }

    pub fn frames(self) -> impl ExactSizeIterator<Item = Sprite<'a>> {
        self.records.iter().map(move |record| Sprite { record, bodies: self.bodies })
    }

    /// Empty borders are trimmed, and frames that look alike share one body.
    pub fn encode(frames: &[Bitmap]) -> Vec<u8> {
        outline::to_sheet(&outline::of(frames)).expect("an outline holds whole frames")
    }
}
