//! What each layer of the ground looks like: its texture, and the stripes of its border.

use formats::{Archive, ArchiveError, Ramp, Texture};

use super::block::{BLOCK_HEIGHT, BLOCK_WIDTH};
use super::layer::Layer;

/// The level of a layer well inside it. It is 0 well outside, and half of this at the true edge of its cells.
pub const FULL_LEVEL: i32 = 128;
/// Multiplying by this copies a byte to all eight of a word.
pub const EACH_BYTE: u64 = u64::MAX / 255;

#[derive(Clone, Copy)]
enum Ink {
    /// The layer's texture, so many shades lighter. A texture with cycling colours can only be taken as it is.
    Own(i8),
    Plain(u8),
}

/// Each field holds the same byte for eight pixels.
pub struct Stripe {
    /// Added to a pixel's level and mask, this sets the top bit from where the stripe starts.
    lift: u64,
    /// The ink is the texture's bits that are kept, plus what is added.
    kept: u64,
    added: u64,
}

impl Stripe {
    fn new(threshold: i32, ink: Ink) -> Self {
        let (kept, added) = match ink {
            Ink::Own(shades) => (u64::MAX, shades as u64),
            Ink::Plain(index) => (0, index.into()),
        };
        Self { lift: (FULL_LEVEL - threshold) as u64 * EACH_BYTE, kept, added: added.wrapping_mul(EACH_BYTE) }
    }

    /// Paints those of eight pixels whose levels reach the stripe, and says whether any did.
    #[inline]
    pub fn paint(&self, pixels: &mut u64, levels: u64, texture: u64) -> bool {
        let reached = (levels + self.lift) >> 7 & EACH_BYTE;
        *pixels ^= (*pixels ^ (texture & self.kept).wrapping_add(self.added)) & (reached * 255);
        reached != 0
    }
}

pub struct Coat {
    pub texture: Texture<'static>,
    /// Noise that is added to the level, and so bends and frays the border.
    pub mask: Texture<'static>,
    /// From the outside in.
    pub stripes: Vec<Stripe>,
}

/// The name of a layer's mask, and the level at which each stripe starts.
fn border(layer: Layer) -> (&'static str, &'static [(i32, Ink)]) {
    use Ink::{Own, Plain};
    const WET_SAND: Ink = Plain(Ramp::Sand.shade(4));
    const FOAM: Ink = Plain(Ramp::Shallow.shade(9));
    match layer {
        Layer::Grass | Layer::Forest | Layer::Marsh | Layer::Rock | Layer::Scree => ("frayed", &[(62, Own(0))]),
        Layer::Dirt => ("frayed", &[(52, Own(-1)), (68, Own(0))]),
        Layer::Sand => ("frayed", &[(45, Own(-1)), (56, Own(0))]),
        // The dark stripe is a rut on each side.
        Layer::Road => ("calm", &[(54, Own(0)), (80, Own(-1)), (96, Own(0))]),
        Layer::Shallows => {
            ("crisp", &[(60, WET_SAND), (68, FOAM), (72, Own(3)), (79, Own(2)), (88, Own(1)), (98, Own(0))])
        }
        Layer::Water => ("frayed", &[(50, Own(0))]),
        Layer::Deep => ("frayed", &[(64, Own(0))]),
        Layer::Ford => ("frayed", &[(82, Own(0))]),
        Layer::Void => ("calm", &[(70, Own(0))]),
    }
}

impl Coat {
    pub fn load(archive: Archive<'static>, layer: Layer) -> Result<Self, ArchiveError> {
        let (mask_name, stripes) = border(layer);
        let mask = texture(archive, mask_name)?;
        let depth = i32::from(mask.from(0, 0).iter().copied().max().unwrap_or(0));
        // No mask may start a stripe at level 0 or hold one back at the full level, or blocks would show.
        let stripe = |&(start, ink): &(i32, Ink)| {
            let threshold = start + depth / 2;
            let fits = threshold > depth && threshold <= FULL_LEVEL;
            fits.then(|| Stripe::new(threshold, ink))
        };
        let stripes = stripes.iter().map(stripe).collect::<Option<_>>();
        let stripes = stripes.ok_or_else(|| ArchiveError::Damaged(format!("ground/{mask_name}")))?;
        Ok(Self { texture: texture(archive, layer.into())?, mask, stripes })
    }
}

/// A texture of whole blocks, so that no block straddles its seam.
fn texture(archive: Archive<'static>, name: &str) -> Result<Texture<'static>, ArchiveError> {
    let name = format!("ground/{name}");
    let whole = |texture: &Texture| {
        texture.width().is_multiple_of(BLOCK_WIDTH as usize) && texture.height().is_multiple_of(BLOCK_HEIGHT as usize)
    };
    Texture::parse(archive.plain(&name)?).filter(whole).ok_or(ArchiveError::Damaged(name))
}
