//! Reads the camera and the lights of a scene.

use glam::{Affine3A, IVec2};

use super::arguments::Arguments;
use crate::model::render::{Lamp, Scene, Sun, Viewpoint};

pub const FITTINGS: [&str; 4] = ["camera", "sun", "sky", "lamp"];

/// Adds one of the [`FITTINGS`] to a scene.
pub fn fit(scene: &mut Scene, fitting: &str, placement: Affine3A, arguments: &mut Arguments) -> Result<(), String> {
    let mut vector = |what| arguments.next(what)?.vector();
    match fitting {
        "camera" => {
            let (eye, focus) = (vector("an eye")?, vector("a focus")?);
            let size =
                IVec2::new(arguments.count("width", 640, 1024)?.into(), arguments.count("height", 480, 1024)?.into());
            scene.viewpoint = Some(Viewpoint { eye, focus, span: arguments.within("span", 100.0, 1.0, 1e4)?, size });
        }
        "sun" => {
            let (toward, light) = (vector("a direction")?, vector("a colour")?);
            scene.sun = Sun { toward, light, reach: arguments.number("reach", 200.0)? };
        }
        "sky" => scene.sky = [vector("two colours")?, vector("two colours")?],
        _ => {
            let (light, reach) = (vector("a colour")?, arguments.next("a reach")?.number()?);
            scene.lamps.push(Lamp { at: (placement * arguments.placement()?).translation.into(), light, reach });
        }
    }
    Ok(())
}
