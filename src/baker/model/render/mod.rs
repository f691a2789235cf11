//! Renders solids: to palette indices for a sprite, and in colour for a [`Scene`].
//!
//! Each solid is a signed distance field that is traced on its own, only within the outline of its bounding box, into
//! a depth buffer. The same tracing from the sun gives the shadows. Only the samples that show are then shaded.

mod camera;
mod cloth;
mod depth;
mod form;
mod light;
mod material;
pub mod noise;
mod pixels;
mod rays;
mod scene;
mod solid;
mod stage;

use formats::{Bitmap, Ramp};
use glam::{IVec2, Vec3};

pub use cloth::{Cloth, Drape};
pub use form::{Form, Hull, Roof};
pub use light::SUN;
pub use material::{Material, Paint};
pub use scene::{Lamp, Photograph, Pigments, Scene, Sun, Viewpoint};
pub use solid::{Blend, Solid, Wear};

use camera::Camera;
use depth::DepthBuffer;
use solid::Placed;
use stage::Stage;

/// Samples to a pixel, each way.
const SAMPLES: i32 = 3;
const SHADOW_SAMPLES: f32 = 1.6;
/// Added to the brightness of an icon, which stands against a dark backdrop.
const ICON_LIGHT: f32 = 0.09;
/// A cell is 32 units square, and its diagonal is 48 pixels.
const PIXELS_PER_UNIT: f32 = 48.0 / (32.0 * std::f32::consts::SQRT_2);

#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Degrees that the model is turned by, clockwise from facing along +x.
    pub turn: f32,
    /// Degrees of the camera above the horizon.
    pub tilt: f32,
    pub zoom: f32,
    /// Toward the sun, which does not turn with the model.
    pub sun: Vec3,
    pub shadow: bool,
    pub window: Option<Window>,
}

/// The square cut of an icon.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub backdrop: Ramp,
    /// Pixels across.
    pub size: u16,
    /// Units across.
    pub span: f32,
    /// The point of the model at the centre.
    pub focus: Vec3,
}

pub struct Frame {
    pub sprite: Bitmap,
    /// The cast shadow, less what the sprite hides.
    pub shadow: Bitmap,
}

pub fn render(solids: &[Solid], view: &View) -> Result<Frame, String> {
    let turn = glam::Affine3A::from_rotation_z(view.turn.to_radians());
    let solids: Vec<Placed> = solids.iter().filter_map(|solid| Placed::new(solid, turn)).collect();
    let (pixels_per_unit, focus) = match view.window {
        Some(window) => (f32::from(window.size) / window.span, turn.transform_point3(window.focus)),
        None => (PIXELS_PER_UNIT * view.zoom, Vec3::ZERO),
    };
    let (rise, run) = view.tilt.to_radians().sin_cos();
    let toward_eye = (glam::Vec2::ONE.normalize() * run).extend(rise);
    let eye = Camera::orthographic(toward_eye, focus, pixels_per_unit * SAMPLES as f32);
    let sun = Camera::orthographic(view.sun, Vec3::ZERO, pixels_per_unit * SHADOW_SAMPLES);
    let cut = view.window.map(|window| IVec2::splat(i32::from(window.size) / 2 * SAMPLES)).map(|half| [-half, half]);
    let stage = Stage {
        seen: &DepthBuffer::trace(&solids, eye, cut)?,
        sunlit: &DepthBuffer::trace(&solids, sun, None)?,
        solids: &solids,
    };

    let sprite = pixels::sprite(&stage, if view.window.is_some() { ICON_LIGHT } else { 0.0 });
    Ok(match view.window {
        Some(window) => Frame { sprite: pixels::on_backdrop(&sprite, window.backdrop), shadow: Bitmap::default() },
        None if view.shadow => {
            Frame { shadow: pixels::trim(&pixels::shadow(&stage, &sprite)), sprite: pixels::trim(&sprite) }
        }
        None => Frame { sprite: pixels::trim(&sprite), shadow: Bitmap::default() },
    })
}
