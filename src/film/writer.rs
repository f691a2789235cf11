//! Writes an indexed AVI file of RLE8 pictures with sound.

use byteorder::{ByteOrder, LE};
use formats::{Bitmap, Palette};

use crate::riff::Tag;
use crate::rle;

const KEY_FRAME: u32 = 0x10;
/// A chunk that takes no time.
const TIMELESS: u32 = 0x100;
const INDEXED_AND_INTERLEAVED: u32 = 0x110;
const PALETTE_CHANGES: u32 = 0x1_0000;

pub struct FilmWriter {
    frames_a_second: u32,
    sound_format: Vec<u8>,
    first_palette: Palette,
    last: Option<(Bitmap, Palette)>,
    frames: u32,
    sound_bytes: u32,
    chunks: Vec<u8>,
    index: Vec<u8>,
}

fn numbers(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn chunk(tag: &Tag, body: &[u8]) -> Vec<u8> {
    [tag, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
}

fn list(kind: &Tag, parts: &[&[u8]]) -> Vec<u8> {
    chunk(b"LIST", &[kind, parts.concat().as_slice()].concat())
}

impl FilmWriter {
    /// `sound_format` is the body of a WAV file's `fmt ` chunk.
    pub fn new(frames_a_second: u32, sound_format: Vec<u8>) -> Self {
        let (first_palette, chunks, index) = (Palette([[0; 3]; 256]), Vec::new(), Vec::new());
        Self { frames_a_second, sound_format, first_palette, last: None, frames: 0, sound_bytes: 0, chunks, index }
    }

    fn add(&mut self, tag: &Tag, flags: u32, body: &[u8]) {
        self.index.extend(numbers(&[u32::from_le_bytes(*tag), flags, self.chunks.len() as u32 + 4, body.len() as u32]));
        self.chunks.extend(chunk(tag, body));
    }

    /// Every picture must have the size of the first. `sound` is the whole blocks that begin while it shows.
    pub fn frame(&mut self, picture: Bitmap, palette: Palette, sound: &[u8]) {
        if !sound.is_empty() {
            self.add(b"01wb", KEY_FRAME, sound);
        }
        let last = self.last.take();
        match &last {
            None => self.first_palette = palette.clone(),
            Some((_, old)) if *old != palette => {
                let entries = palette.0.iter().flat_map(|&[red, green, blue]| [red, green, blue, 0]);
                self.add(b"00pc", TIMELESS, &[0; 4].into_iter().chain(entries).collect::<Vec<_>>());
            }
            Some(_) => {}
        }
        let data = rle::encode(&picture.pixels, last.as_ref().map(|(old, _)| &old.pixels[..]), picture.width.into());
        self.add(b"00dc", if last.is_none() { KEY_FRAME } else { 0 }, &data);
        (self.frames, self.sound_bytes, self.last) =
            (self.frames + 1, self.sound_bytes + sound.len() as u32, Some((picture, palette)));
    }

    pub fn finish(self) -> Vec<u8> {
        let [width, height] = self.last.map_or([0; 2], |(picture, _)| [picture.width, picture.height].map(u32::from));
        let (tag, pixels) = (|tag: &Tag| u32::from_le_bytes(*tag), width * height);
        let period = 1_000_000 / self.frames_a_second;
        let main =
            numbers(&[period, 0, 0, INDEXED_AND_INTERLEAVED, self.frames, 0, 2, pixels, width, height, 0, 0, 0, 0]);
        let pictures = numbers(&[
            tag(b"vids"),
            tag(b"mrle"),
            PALETTE_CHANGES,
            0,
            0,
            1,
            self.frames_a_second,
            0,
            self.frames,
            pixels,
            0,
            0,
            0,
            width | height << 16,
        ]);
        let mut picture_format = numbers(&[40, width, height, 1 | 8 << 16, 1, pixels, 0, 0, 256, 0]);
        picture_format.extend(self.first_palette.0.iter().flat_map(|&[red, green, blue]| [blue, green, red, 0]));
        let (rate, block) = (LE::read_u32(&self.sound_format[8..]), u32::from(LE::read_u16(&self.sound_format[12..])));
        let sound =
            numbers(&[tag(b"auds"), 0, 0, 0, 0, block, rate, 0, self.sound_bytes / block, rate, 0, block, 0, 0]);
        let stream = |header: &[u8], format: &[u8]| list(b"strl", &[&chunk(b"strh", header), &chunk(b"strf", format)]);
        let header = list(
            b"hdrl",
            &[&chunk(b"avih", &main), &stream(&pictures, &picture_format), &stream(&sound, &self.sound_format)],
        );
        chunk(b"RIFF", &[&b"AVI "[..], &header, &list(b"movi", &[&self.chunks]), &chunk(b"idx1", &self.index)].concat())
    }
}
