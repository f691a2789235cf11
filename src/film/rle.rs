//! Microsoft's RLE8: runs of one colour, literal stretches, and jumps over what has not changed.

use crate::Picture;

/// The second bytes of the pairs that begin with 0. A higher one begins a literal stretch.
const END_OF_ROW: u8 = 0;
const END_OF_PICTURE: u8 = 1;
const JUMP: u8 = 2;
const LONGEST: usize = 255;
/// A shorter run, or a shorter unchanged stretch, costs more to break a literal for than it saves.
const WORTH_A_BREAK: usize = 5;

pub fn decode(mut data: &[u8], picture: &mut Picture) -> Option<()> {
    let (mut x, mut y) = (0, 0);
    while let Some(&[count, code]) = data.split_off(..2) {
        match (count, code) {
            (0, END_OF_ROW) => (x, y) = (0, y + 1),
            (0, END_OF_PICTURE) => break,
            (0, JUMP) => {
                let by = data.split_off(..2)?;
                (x, y) = (x + usize::from(by[0]), y + usize::from(by[1]));
            }
            _ => {
                // Encoders overrun a row as far as its padding.
                let row = picture.row_from_bottom(y)?.iter_mut().skip(x);
                let length = usize::from(if count == 0 { code } else { count });
                match count {
                    0 => row
                        .zip(&data.split_off(..length.next_multiple_of(2))?[..length])
                        .for_each(|(pixel, &new)| *pixel = new),
                    _ => row.take(length).for_each(|pixel| *pixel = code),
                }
                x += length;
            }
        }
    }
    Some(())
}

/// Rows run from the top down. With no picture before it, this is a key frame.
pub fn encode(pixels: &[u8], before: Option<&[u8]>, width: usize) -> Vec<u8> {
    let mut data = Vec::new();
    for (y, row) in pixels.chunks(width).enumerate().rev() {
        let old = before.map_or(&[][..], |before| &before[y * width..][..width]);
        let unchanged = |x: usize| row[x..].iter().zip(old.iter().skip(x)).take_while(|(new, old)| new == old).count();
        let run = |x: usize| row[x..].iter().take(LONGEST).take_while(|&&pixel| pixel == row[x]).count();
        let mut x = 0;
        while x + unchanged(x) < width {
            let literal = (x..width.min(x + LONGEST)).take_while(|&x| run(x).max(unchanged(x)) < WORTH_A_BREAK).count();
            x += if unchanged(x) >= WORTH_A_BREAK {
                data.extend([0, JUMP, unchanged(x).min(LONGEST) as u8, 0]);
                unchanged(x).min(LONGEST)
            } else if literal <= usize::from(JUMP) {
                data.extend([run(x) as u8, row[x]]);
                run(x)
            } else {
                data.extend([0, literal as u8].iter().chain(&row[x..][..literal]).chain(&[0][..literal % 2]));
                literal
            };
        }
        data.extend([0, if y == 0 { END_OF_PICTURE } else { END_OF_ROW }]);
    }
    // A frame of exactly this length would be taken for an uncompressed one.
    if data.len() == width.next_multiple_of(4) * (pixels.len() / width) {
        data.extend([0, END_OF_PICTURE]);
    }
    data
}
