//! The evaluated arguments of a line, which its command uses up.

use std::collections::VecDeque;
use std::str::FromStr;

use glam::{Affine3A, Quat, Vec3};

use super::scope::Scope;
use super::syntax::Line;
use super::value::Value;

pub struct Arguments<'a> {
    command: &'a str,
    values: VecDeque<Value<'a>>,
    options: Vec<(&'a str, Value<'a>)>,
}

impl<'a> Arguments<'a> {
    pub fn of(line: &'a Line, scope: &mut Scope<'a>) -> Result<Self, String> {
        let values = line.values.iter().map(|value| scope.evaluate(value)).collect::<Result<_, _>>()?;
        let options = line.options.iter().map(|(name, value)| Ok((name.as_str(), scope.evaluate(value)?)));
        Ok(Self { command: &line.command, values, options: options.collect::<Result<_, String>>()? })
    }

    pub fn next_if_any(&mut self) -> Option<Value<'a>> {
        self.values.pop_front()
    }

    pub fn next(&mut self, what: &str) -> Result<Value<'a>, String> {
        self.next_if_any().ok_or_else(|| format!("`{}` needs {what}", self.command))
    }

    pub fn last(&mut self, what: &str) -> Result<Value<'a>, String> {
        self.values.pop_back().ok_or_else(|| format!("`{}` needs {what}", self.command))
    }

    pub fn option(&mut self, name: &str) -> Option<Value<'a>> {
        self.options.iter().position(|(given, _)| *given == name).map(|place| self.options.remove(place).1)
    }

    pub fn number(&mut self, name: &str, default: f32) -> Result<f32, String> {
        self.option(name).map_or(Ok(default), Value::number)
    }

    pub fn vector(&mut self, name: &str, default: Vec3) -> Result<Vec3, String> {
        self.option(name).map_or(Ok(default), Value::vector)
    }

    pub fn within(&mut self, name: &str, default: f32, least: f32, most: f32) -> Result<f32, String> {
        let number = Some(self.number(name, default)?).filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("`{name}` must be from {least} to {most}"))
    }

    pub fn count(&mut self, name: &str, default: u16, most: u16) -> Result<u16, String> {
        Ok(self.within(name, default.into(), 1.0, most.into())? as u16)
    }

    /// An option that is one of an enum's words.
    pub fn choice<T: FromStr>(&mut self, name: &str) -> Result<Option<T>, String> {
        let word = self.option(name).map(Value::word).transpose()?;
        word.map(|word| word.parse().map_err(|_| format!("there is no {name} `{word}`"))).transpose()
    }

    /// Scales, rolls, pitches, aims, turns and moves, in that order.
    pub fn placement(&mut self) -> Result<Affine3A, String> {
        if self.options.is_empty() {
            return Ok(Affine3A::IDENTITY);
        }
        let rotation = Quat::from_rotation_z(self.number("turn", 0.0)?.to_radians())
            * aim(self.vector("aim", Vec3::Z)?)
            * Quat::from_rotation_y(self.number("pitch", 0.0)?.to_radians())
            * Quat::from_rotation_x(-self.number("roll", 0.0)?.to_radians());
        let (scale, at) = (self.vector("scale", Vec3::ONE)?, self.vector("at", Vec3::ZERO)?);
        Ok(Affine3A::from_scale_rotation_translation(scale, rotation, at))
    }

    /// Refuses whatever the command has not used.
    pub fn finish(self) -> Result<(), String> {
        match (self.options.first(), self.values.is_empty()) {
            (Some((name, _)), _) => Err(format!("`{}` has no option `{name}`", self.command)),
            (None, false) => Err(format!("`{}` has too many values", self.command)),
            (None, true) => Ok(()),
        }
    }
}

/// The shortest turn that points z along a direction.
pub fn aim(direction: Vec3) -> Quat {
    Quat::from_rotation_arc(Vec3::Z, direction.normalize_or(Vec3::Z))
}
