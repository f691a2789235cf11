//! Reads the lines that describe things to the renderer: shapes, materials and views.

use glam::{Affine3A, Vec2, Vec3};

use super::arguments::{Arguments, aim};
use super::value::Value;
use crate::model::render::{Cloth, Drape, Form, Hull, Material, Roof, SUN, Solid, View, Wear, Window};

pub const SHAPES: [&str; 11] = ["box", "ball", "dome", "ring", "limb", "rod", "beam", "roof", "cloth", "drape", "hull"];

/// One of the [`SHAPES`], within the placement and wear of its block.
pub fn solid(shape: &str, arguments: &mut Arguments, outer: Affine3A, worn: Wear) -> Result<Solid, String> {
    let material = arguments.last("a material")?.material()?;
    let (form, lie) = form(shape, arguments)?;
    Ok(Solid {
        form,
        material,
        placement: outer * arguments.placement()? * lie,
        rough: arguments.number("rough", 0.0)?,
        grain: arguments.number("grain", 4.0)?,
        wear: wear(arguments, worn)?,
        blend: None,
    })
}

pub fn wear(arguments: &mut Arguments, outer: Wear) -> Result<Wear, String> {
    Ok(Wear {
        soot: arguments.number("soot", outer.soot)?,
        holes: arguments.number("holes", outer.holes)?,
        ceiling: arguments.number("ceiling", outer.ceiling)?,
        floor: arguments.number("floor", outer.floor)?,
    })
}

/// A shape's form, and where it lies before the line's own placement.
fn form(shape: &str, arguments: &mut Arguments) -> Result<(Form, Affine3A), String> {
    if matches!(shape, "limb" | "rod" | "beam" | "drape") {
        return form_between_ends(shape, arguments);
    }
    let size = arguments.next("a size")?.vector()?;
    let form = match shape {
        "box" => slab(size, arguments)?,
        "ball" | "dome" => Form::Ball { radii: size, halved: shape == "dome" },
        "ring" => Form::Ring { radius: size.x, tube: size.y },
        "roof" => Form::Roof(Roof {
            half: size.truncate() / 2.0,
            height: size.z,
            run: arguments.number("run", size.y / 2.0)?,
            curve: arguments.number("curve", 0.55)?,
            lift: arguments.number("lift", 0.0)?,
            hip: arguments.number("hip", 1.0)?,
            thickness: arguments.number("thick", 1.5)?,
        }),
        "cloth" => Form::Cloth(Cloth {
            size: size.truncate(),
            ripple: arguments.number("ripple", 0.0)?,
            phase: arguments.number("phase", 0.0)?,
            belly: arguments.number("belly", 0.0)?,
            taper: arguments.number("taper", 1.0)?,
        }),
        _ => Form::Hull(Hull {
            half: size.truncate() / 2.0,
            height: size.z,
            sheer: arguments.number("sheer", 0.0)?,
            ends: arguments.number("ends", 0.3)?,
        }),
    };
    Ok((form, Affine3A::IDENTITY))
}

fn form_between_ends(shape: &str, arguments: &mut Arguments) -> Result<(Form, Affine3A), String> {
    let (from, to) = (arguments.next("two ends")?.vector()?, arguments.next("two ends")?.vector()?);
    let (length, thickness) = (from.distance(to).max(0.01), arguments.next("a thickness")?);
    let form = if shape == "beam" {
        slab(thickness.vector()?.with_z(length), arguments)?
    } else {
        let radii = Vec2::new(thickness.number()?, arguments.next_if_any().unwrap_or(thickness).number()?);
        match shape {
            "limb" => Form::Limb { length, radii },
            "rod" => Form::Rod { length, radii },
            _ => Form::Drape(Drape {
                length,
                radii,
                half_arc: arguments.number("arc", 360.0)?.to_radians() / 2.0,
                folds: arguments.number("folds", 9.0)?,
                belly: arguments.number("belly", 0.0)?,
                ripple: arguments.number("ripple", 0.0)?,
                phase: arguments.number("phase", 0.0)?,
            }),
        }
    };
    Ok((form, Affine3A::from_rotation_translation(aim(to - from), from)))
}

fn slab(size: Vec3, arguments: &mut Arguments) -> Result<Form, String> {
    let (half, taper) = (size.truncate() / 2.0, arguments.vector("taper", Vec3::ONE)?.truncate());
    let slope = half * (taper - 1.0) / size.z.max(0.01);
    Ok(Form::Slab { half, slope, height: size.z, round: arguments.number("round", 0.0)? })
}

pub fn material(arguments: &mut Arguments) -> Result<Material, String> {
    let like = arguments.next_if_any().map_or(Ok(Material::default()), Value::material)?;
    Ok(Material {
        paint: arguments.choice("ramp")?.unwrap_or(like.paint),
        tone: arguments.number("tone", like.tone)?,
        contrast: arguments.number("contrast", like.contrast)?,
        shine: arguments.number("shine", like.shine)?,
        bump: arguments.number("bump", like.bump)?,
        texture: arguments.choice("texture")?.unwrap_or(like.texture),
        size: arguments.number("size", like.size)?,
        depth: arguments.number("depth", like.depth)?,
        pattern: arguments.choice("pattern")?.unwrap_or(like.pattern),
        trim: arguments.choice("trim")?.unwrap_or(like.trim),
        trim_tone: arguments.number("trim_tone", like.trim_tone)?,
        amount: arguments.number("amount", like.amount)?,
    })
}

pub fn view(arguments: &mut Arguments) -> Result<View, String> {
    let window = match arguments.choice("backdrop")? {
        Some(backdrop) => Some(Window {
            backdrop,
            size: arguments.count("size", 40, 640)?,
            span: arguments.within("span", 32.0, 1.0, 1000.0)?,
            focus: arguments.vector("focus", Vec3::ZERO)?,
        }),
        None => None,
    };
    Ok(View {
        turn: arguments.number("turn", 0.0)?,
        tilt: arguments.within("tilt", 30.0, 1.0, 89.0)?,
        zoom: arguments.within("zoom", 1.0, 0.1, 16.0)?,
        sun: arguments.vector("sun", SUN)?,
        shadow: arguments.number("shadow", 1.0)? != 0.0,
        window,
    })
}
