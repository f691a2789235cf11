//! The coats of which the ground is made, and which of them each cell wears.

use formats::{Archive, ArchiveError, Texture};
use rules::Terrain;
use strum::{IntoStaticStr, VariantArray};

/// The ground is worked out in blocks of this size, whose corners are the corners and centres of cells.
pub const BLOCK_WIDTH: i32 = 24;
pub const BLOCK_HEIGHT: i32 = 12;

/// A border picture has a column for each level of cover, and a row for each level of the speck mask.
pub const BORDER_LEVELS: usize = 512;
pub const BORDER_ROWS: usize = 16;

/// From the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Layer {
    Grass,
    Meadow,
    Lush,
    Forest,
    Dirt,
    Marsh,
    Road,
    Rock,
    Scree,
    Sand,
    Shallows,
    Water,
    Deep,
    Ford,
    Void,
}

/// Four bits for each layer, so that one addition sums the cover of them all.
pub type Covers = u64;

impl Layer {
    pub const COUNT: usize = Self::VARIANTS.len();

    /// For each layer, a cover of one for itself and for all that it rests on.
    pub const STACKS: [Covers; Self::COUNT] = {
        let (mut stacks, mut index) = ([0; Self::COUNT], 0);
        while index < Self::COUNT {
            stacks[index] = 1 << (4 * index) | stacks[Self::VARIANTS[index].bed() as usize];
            index += 1;
        }
        stacks
    };

    /// What lies beneath, and shows as a fringe round it.
    const fn bed(self) -> Self {
        match self {
            Self::Grass | Self::Meadow | Self::Lush | Self::Dirt | Self::Sand | Self::Void => Self::Grass,
            Self::Forest | Self::Marsh => Self::Lush,
            Self::Road | Self::Rock | Self::Scree => Self::Dirt,
            Self::Shallows => Self::Sand,
            Self::Water | Self::Ford => Self::Shallows,
            Self::Deep => Self::Water,
        }
    }

    /// The top layer of a cell, before the grass is varied and the water given depth.
    pub fn of(terrain: Terrain) -> Self {
        match terrain {
            Terrain::Grass => Self::Grass,
            Terrain::Dirt => Self::Dirt,
            Terrain::Road => Self::Road,
            Terrain::Sand => Self::Sand,
            Terrain::Marsh => Self::Marsh,
            Terrain::Ford => Self::Ford,
            Terrain::Bridge | Terrain::Water => Self::Water,
            Terrain::Forest => Self::Forest,
            Terrain::Mountain => Self::Rock,
            Terrain::Cliff => Self::Scree,
        }
    }
}

/// The pictures of one layer, borrowed from the archive.
#[derive(Clone, Copy)]
pub struct Coat {
    pub texture: Texture<'static>,
    /// Bends the border.
    pub mask: Texture<'static>,
    pub border: &'static [u8; BORDER_LEVELS * BORDER_ROWS],
}

impl Coat {
    pub fn load(archive: Archive<'static>, layer: Layer) -> Result<Self, ArchiveError> {
        let name: &str = layer.into();
        let border_name = format!("ground/{name}.border");
        let border = Texture::parse(archive.plain(&border_name)?).filter(|border| border.width() == BORDER_LEVELS);
        let border = border.and_then(|border| border.from(0, 0).try_into().ok());
        Ok(Self {
            texture: texture(archive, name)?,
            mask: texture(archive, if matches!(layer, Layer::Road | Layer::Void) { "calm" } else { "ragged" })?,
            border: border.ok_or(ArchiveError::Damaged(border_name))?,
        })
    }
}

/// A texture of whole blocks, so that no block straddles its seam.
pub fn texture(archive: Archive<'static>, name: &str) -> Result<Texture<'static>, ArchiveError> {
    let name = format!("ground/{name}");
    let whole = |texture: &Texture| {
        texture.width().is_multiple_of(BLOCK_WIDTH as usize) && texture.height().is_multiple_of(BLOCK_HEIGHT as usize)
    };
    Texture::parse(archive.plain(&name)?).filter(whole).ok_or(ArchiveError::Damaged(name))
}
