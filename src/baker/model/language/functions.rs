//! The functions that an expression may call.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::value::Value::{self, Number, Vector};
use crate::model::render::noise;

/// Where an animation stands.
#[derive(Clone, Copy)]
pub struct Moment {
    pub step: u16,
    pub frames: u16,
    /// The state of `random`. Each frame starts alike, so that what is scattered stays where it fell.
    pub chance: i32,
}

pub fn call<'a>(name: &str, arguments: &[Value<'a>], moment: &mut Moment) -> Result<Value<'a>, String> {
    let (step, frames) = (f32::from(moment.step), f32::from(moment.frames));
    match (name, arguments) {
        ("sin", &[Number(degrees)]) => Ok(Number(degrees.to_radians().sin())),
        ("cos", &[Number(degrees)]) => Ok(Number(degrees.to_radians().cos())),
        ("abs", &[Number(number)]) => Ok(Number(number.abs())),
        ("floor", &[Number(number)]) => Ok(Number(number.floor())),
        ("min", &[left, right]) => left.combine(right, f32::min),
        ("max", &[left, right]) => left.combine(right, f32::max),
        ("mix", &[from, to, Number(share)]) => mix(from, to, share),
        ("unit", &[Vector(vector)]) => Ok(Vector(vector.normalize_or(Vec3::Z))),
        ("polar", &[Number(radius), Number(degrees), Number(height)]) => {
            Ok(Vector((Vec2::from_angle(degrees.to_radians()) * radius).extend(height)))
        }
        ("pick", &[Number(place), ref choices @ ..]) if !choices.is_empty() => {
            Ok(choices[(place.floor() as isize).rem_euclid(choices.len() as isize) as usize])
        }
        ("wave", &[Number(phase)]) => Ok(Number(((step / frames + phase) * TAU).sin())),
        ("keys", [_, _, ..]) => {
            let place = step * (arguments.len() - 1) as f32 / (frames - 1.0).max(1.0);
            let before = (place as usize).min(arguments.len() - 2);
            mix(arguments[before], arguments[before + 1], place - before as f32)
        }
        ("random", &[low, high]) => low.combine(high, |low, high| {
            moment.chance = moment.chance.wrapping_add(1);
            low + (high - low) * noise::hash(moment.chance, 7, 11)
        }),
        ("bend", &[Vector(root), Vector(tip), Number(length), Vector(toward)]) => {
            Ok(Vector(bend(root, tip, length, toward)))
        }
        _ => Err(format!("there is no function `{name}` of these arguments")),
    }
}

fn mix<'a>(from: Value<'a>, to: Value<'a>, share: f32) -> Result<Value<'a>, String> {
    from.combine(to, |from, to| from + (to - from) * share)
}

/// The knee or elbow of a limb of two equal bones, `length` in all, that folds `toward` one side.
fn bend(root: Vec3, tip: Vec3, length: f32, toward: Vec3) -> Vec3 {
    let reach = tip - root;
    let fold = (length * length - reach.length_squared()).max(0.0).sqrt() / 2.0;
    root + reach / 2.0 + toward.reject_from_normalized(reach.normalize_or_zero()).normalize_or_zero() * fold
}
