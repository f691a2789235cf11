//! Cinepak: strips of 4x4 blocks, each drawn from one or four entries of its strip's codebooks.
//!
//! Period films keep separate codebooks for each strip from frame to frame, which the `oxideav-cinepak` crate does not.

use byteorder::{BE, ByteOrder, ReadBytesExt};
use formats::Rgb;

use crate::Picture;

const MOST_STRIPS: u16 = 32;
/// The bits of a chunk's kind. In a frame's flags, `PARTIAL` means that each strip keeps its own codebooks.
const PARTIAL: u8 = 1;
const COARSE: u8 = 2;
const GREY: u8 = 4;

/// Each entry is 2x2 pixels.
type Codebook = [[Rgb; 4]; 256];

#[derive(Default)]
pub struct Cinepak {
    /// For each strip, the fine codebook and the coarse one.
    strips: Vec<[Codebook; 2]>,
}

/// Bytes with words of flags among them, each word placed where its first flag is needed.
struct Flagged<'a> {
    bytes: &'a [u8],
    flags: u32,
    left: u32,
}

impl Flagged<'_> {
    fn flag(&mut self) -> Option<bool> {
        if self.left == 0 {
            (self.flags, self.left) = (self.bytes.read_u32::<BE>().ok()?, 32);
        }
        self.left -= 1;
        Some(self.flags >> self.left & 1 == 1)
    }
}

/// Takes the kind and the body of the next strip or chunk.
fn part<'a>(data: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
    let head = data.split_off(..4)?;
    let length = (BE::read_u24(&head[1..]) as usize).checked_sub(4)?.min(data.len());
    Some((head[0], data.split_off(..length)?))
}

impl Cinepak {
    pub fn decode(&mut self, mut data: &[u8], picture: &mut Picture) -> Option<()> {
        let (header, mut bottom) = (data.split_off(..10)?, 0);
        for index in 0..usize::from(BE::read_u16(&header[8..]).min(MOST_STRIPS)) {
            let (_, mut strip) = part(&mut data)?;
            let edges = strip.split_off(..8)?;
            let [top, left, low, right] = [0, 2, 4, 6].map(|at| usize::from(BE::read_u16(&edges[at..])));
            // With no top, the strip lies below the last, and gives its height.
            let rows = if top == 0 { bottom..bottom + low } else { top..low };
            bottom = rows.end;
            (bottom <= picture.height.next_multiple_of(4) && right <= picture.width.next_multiple_of(4))
                .then_some(())?;
            self.strips.resize(self.strips.len().max(index + 1), [[[[0; 3]; 4]; 256]; 2]);
            if index > 0 && header[0] & PARTIAL == 0 {
                self.strips[index] = self.strips[index - 1];
            }
            while let Some((kind, bytes)) = part(&mut strip) {
                let (body, books) = (Flagged { bytes, flags: 0, left: 0 }, &mut self.strips[index]);
                let corners = rows.clone().step_by(4).flat_map(|y| (left..right).step_by(4).map(move |x| (x, y)));
                match kind {
                    // A codebook may end early.
                    0x20..=0x27 => _ = read_codebook(kind, body, &mut books[usize::from(kind & COARSE != 0)]),
                    0x30..=0x32 => draw_blocks(kind, body, books, corners, picture)?,
                    _ => {}
                }
            }
        }
        Some(())
    }
}

fn read_codebook(kind: u8, mut body: Flagged, book: &mut Codebook) -> Option<()> {
    for entry in book {
        if kind & PARTIAL == 0 || body.flag()? {
            let bytes = body.bytes.split_off(..if kind & GREY == 0 { 6 } else { 4 })?;
            let [u, v] = [4, 5].map(|at| bytes.get(at).map_or(0, |&byte| i16::from(byte.cast_signed())));
            let colour =
                |light: u8| [2 * v, -(u / 2) - v, 2 * u].map(|tinge| (i16::from(light) + tinge).clamp(0, 255) as u8);
            *entry = std::array::from_fn(|at| colour(bytes[at]));
        }
    }
    Some(())
}

fn draw_blocks(
    kind: u8,
    mut body: Flagged,
    [fine, coarse]: &[Codebook; 2],
    corners: impl Iterator<Item = (usize, usize)>,
    picture: &mut Picture,
) -> Option<()> {
    let depth = if picture.palette.is_some() { 1 } else { 3 };
    for (left, top) in corners {
        if kind & PARTIAL != 0 && !body.flag()? {
            continue;
        }
        let count = if kind & COARSE == 0 && body.flag()? { 4 } else { 1 };
        let entries = body.bytes.split_off(..count)?;
        for y in 0..picture.height.saturating_sub(top).min(4) {
            for x in 0..picture.width.saturating_sub(left).min(4) {
                let colour = match (entries, y / 2 * 2 + x / 2) {
                    (&[only], quarter) => coarse[usize::from(only)][quarter],
                    (_, quarter) => fine[usize::from(entries[quarter])][y % 2 * 2 + x % 2],
                };
                picture.pixels[((top + y) * picture.width + left + x) * depth..][..depth]
                    .copy_from_slice(&colour[..depth]);
            }
        }
    }
    Some(())
}
