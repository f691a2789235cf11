//! Chooses the codec for a stream of pictures, and runs it.

use byteorder::{ByteOrder, LE};
use formats::Palette;

use crate::cinepak::Cinepak;
use crate::header::MOST_PIXELS_A_SIDE;
use crate::picture::from_rgb555;
use crate::{FilmError, Picture, rle, video1};

/// The size of a `BITMAPINFOHEADER`, which a palette follows.
const INFO_SIZE: usize = 40;

pub enum Codec {
    Uncompressed { bits: usize, top_down: bool },
    Rle8,
    Video1,
    Cinepak(Cinepak),
}

impl Codec {
    /// The codec for a stream's format, and the blank picture that the first frame is drawn on.
    pub fn open(format: &[u8]) -> Result<(Self, Picture), FilmError> {
        let (info, colours) = format.split_at_checked(INFO_SIZE).ok_or(FilmError::Header)?;
        let (width, height, bits) = (LE::read_i32(&info[4..]), LE::read_i32(&info[8..]), LE::read_u16(&info[14..]));
        let sides = 1..=MOST_PIXELS_A_SIDE;
        if !sides.contains(&width.cast_unsigned()) || !sides.contains(&height.unsigned_abs()) {
            return Err(FilmError::Size(width, height));
        }
        let tag = &info[16..20];
        let codec = match (tag.to_ascii_lowercase().as_slice(), bits) {
            ([0, 0, 0, 0] | b"dib ", 1 | 4 | 8 | 16 | 24 | 32) => {
                Self::Uncompressed { bits: bits.into(), top_down: height < 0 }
            }
            ([1, 0, 0, 0] | b"mrle", 8) => Self::Rle8,
            (b"cram" | b"msvc" | b"wham", 8 | 16 | 24) => Self::Video1,
            (b"cvid", 8..) => Self::Cinepak(Cinepak::default()),
            ([number, 0, 0, 0], _) => return Err(FilmError::Codec(format!("number {number} ({bits} bits)"))),
            _ => return Err(FilmError::Codec(format!("'{}' ({bits} bits)", tag.escape_ascii()))),
        };
        let palette = (bits <= 8).then(|| {
            let mut palette = Palette([[0; 3]; 256]);
            let entries = palette.0.iter_mut().zip(colours.as_chunks::<4>().0);
            entries.for_each(|(entry, &[blue, green, red, _])| *entry = [red, green, blue]);
            palette
        });
        let (width, height) = (width as usize, height.unsigned_abs() as usize);
        let pixels = vec![0; width * height * if palette.is_some() { 1 } else { 3 }];
        Ok((codec, Picture { width, height, pixels, palette }))
    }

    /// Draws a frame over the last. `None` if it is damaged, in which case some of it may be drawn.
    pub fn decode(&mut self, data: &[u8], picture: &mut Picture) -> Option<()> {
        match self {
            &mut Self::Uncompressed { bits, top_down } => uncompressed(data, bits, top_down, picture),
            // Encoders store a frame as it is when runs would make it longer.
            Self::Rle8 if data.len() == picture.width.next_multiple_of(4) * picture.height => {
                uncompressed(data, 8, false, picture)
            }
            Self::Rle8 => rle::decode(data, picture),
            Self::Video1 => video1::decode(data, picture),
            Self::Cinepak(decoder) => decoder.decode(data, picture),
        }
    }
}

fn uncompressed(data: &[u8], bits: usize, top_down: bool, picture: &mut Picture) -> Option<()> {
    let (height, packed) = (picture.height, (picture.width * bits).div_ceil(8));
    // Rows should be padded to four bytes, but not every encoder pads them.
    let pitch = if data.len() == packed * height { packed } else { packed.next_multiple_of(4) };
    for index in 0..height {
        let stored = data.get(index * pitch..index * pitch + packed)?;
        let row = picture.row_from_bottom(if top_down { height - 1 - index } else { index })?;
        if bits <= 8 {
            let index_at = |x: usize| stored[x * bits / 8] << (x * bits % 8) >> (8 - bits);
            row.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = index_at(x));
            continue;
        }
        for (pixel, stored) in row.as_chunks_mut().0.iter_mut().zip(stored.chunks(bits / 8)) {
            *pixel = if bits == 16 { from_rgb555(LE::read_u16(stored)) } else { [stored[2], stored[1], stored[0]] };
        }
    }
    Some(())
}
