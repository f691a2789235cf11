//! Microsoft Video 1: blocks of 4x4 pixels in one colour, two colours, or two for each quarter.

use byteorder::{LE, ReadBytesExt};

use crate::Picture;
use crate::picture::from_rgb555;

/// The codes that skip blocks, from none upward.
const SKIP: std::ops::Range<u16> = 0x8400..0x8800;
const TOP_BIT: u16 = 0x8000;

pub fn decode(mut data: &[u8], picture: &mut Picture) -> Option<()> {
    let (across, is_indexed) = (picture.width / 4, picture.palette.is_some());
    let mut block = 0;
    while block < across * (picture.height / 4) {
        let code = data.read_u16::<LE>().ok()?;
        if SKIP.contains(&code) {
            block += usize::from(code - SKIP.start).max(1);
            continue;
        }
        let count = match code {
            0x9000.. if is_indexed => 8,
            TOP_BIT.. => 0,
            _ if !is_indexed && data.get(1)? & 0x80 != 0 => 8,
            _ => 2,
        };
        let mut colours = [code; 8];
        for colour in &mut colours[..count] {
            *colour = if is_indexed { data.read_u8().map(u16::from) } else { data.read_u16::<LE>() }.ok()?;
        }
        for y in 0..4 {
            let row = picture.row_from_bottom(block / across * 4 + y)?;
            for x in 0..4 {
                let quarter = if count == 8 { (y & 2) * 2 + (x & 2) } else { 0 };
                let (colour, column) =
                    (colours[quarter + usize::from(code >> (y * 4 + x) & 1 == 0)], block % across * 4 + x);
                match is_indexed {
                    true => row[column] = colour as u8,
                    false => row.as_chunks_mut().0[column] = from_rgb555(colour),
                }
            }
        }
        block += 1;
    }
    Some(())
}
