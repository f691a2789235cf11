//! The launchers' icon.

use engine::{Point, Surface};
use library::Library;

use crate::root::Inside;

const SIDE: u8 = 48;

pub fn place() -> Inside {
    Inside::new(if cfg!(windows) { "lib/redcliffs/redcliffs.ico" } else { "lib/redcliffs/redcliffs.png" })
}

pub fn file(library: &Library) -> Vec<u8> {
    let png = png(library).expect("setup's archive holds the icon and the palette");
    if !cfg!(windows) {
        return png;
    }
    // An icon file is a header, one entry of 32 bits a pixel, and at byte 22 the picture, which may be a PNG.
    let head = [0, 0, 1, 0, 1, 0, SIDE, SIDE, 0, 0, 1, 0, 32, 0];
    [&head[..], &(png.len() as u32).to_le_bytes(), &22_u32.to_le_bytes(), &png].concat()
}

fn png(library: &Library) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut picture = Surface::new(SIDE.into(), SIDE.into());
    picture.canvas().blit(library.files.sheet("icon/program")?.frame(0), Point::default());
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIDE.into(), SIDE.into());
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&picture.to_rgba(&library.palette("palette")?))?;
    Ok(bytes)
}
