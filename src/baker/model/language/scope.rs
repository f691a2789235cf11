//! The names in force at a line. A part sees those of its caller, which is how a pose reaches every limb.

use std::collections::HashMap;

use glam::Vec3;

use super::expression::Expression;
use super::functions::{self, Moment};
use super::syntax::Definition;
use super::value::Value;

#[derive(Clone)]
pub struct Scope<'a> {
    pub definitions: &'a HashMap<String, Definition>,
    pub moment: Moment,
    values: HashMap<&'a str, Value<'a>>,
    /// What each binding hid, so that leaving a block can put it back.
    hidden: Vec<(&'a str, Option<Value<'a>>)>,
}

impl<'a> Scope<'a> {
    pub fn new(definitions: &'a HashMap<String, Definition>) -> Self {
        Self {
            definitions,
            moment: Moment { step: 0, frames: 1, chance: 0 },
            values: HashMap::new(),
            hidden: Vec::new(),
        }
    }

    pub fn at_frame(&self, step: u16, frames: u16) -> Self {
        let mut scope = Self { moment: Moment { step, frames, chance: 0 }, ..self.clone() };
        scope.bind("frame", Value::Number(step.into()));
        scope.bind("t", Value::Number(f32::from(step) / f32::from(frames)));
        scope
    }

    pub fn bind(&mut self, name: &'a str, value: Value<'a>) {
        self.hidden.push((name, self.values.insert(name, value)));
    }

    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        self.values.get(name).copied()
    }

    /// A mark for [`Self::unwind`].
    pub fn mark(&self) -> usize {
        self.hidden.len()
    }

    pub fn unwind(&mut self, mark: usize) {
        for (name, hidden) in self.hidden.drain(mark..).rev() {
            match hidden {
                Some(value) => self.values.insert(name, value),
                None => self.values.remove(name),
            };
        }
    }

    pub fn evaluate(&mut self, expression: &'a Expression) -> Result<Value<'a>, String> {
        match expression {
            Expression::Number(number) => Ok(Value::Number(*number)),
            Expression::Word(word) => Ok(Value::Word(word)),
            Expression::Name(name) => self
                .get(name)
                .or_else(|| self.definitions.contains_key(name).then_some(Value::Word(name)))
                .ok_or_else(|| format!("`{name}` has no value")),
            Expression::Vector(parts) => {
                let [x, y, z] = parts.each_ref().map(|part| self.evaluate(part)?.number());
                Ok(Value::Vector(Vec3::new(x?, y?, z?)))
            }
            Expression::Component(vector, axis) => Ok(Value::Number(self.evaluate(vector)?.vector()?[*axis])),
            Expression::Binary(operator, sides) => {
                self.evaluate(&sides[0])?.apply(*operator, self.evaluate(&sides[1])?)
            }
            Expression::Call(name, arguments) => {
                let arguments =
                    arguments.iter().map(|argument| self.evaluate(argument)).collect::<Result<Vec<_>, _>>()?;
                functions::call(name, &arguments, &mut self.moment)
            }
        }
    }

    /// Fills each `{name}` of a sheet's name with that name's word, written with hyphens.
    pub fn fill(&self, pattern: &str) -> Result<String, String> {
        let pieces = pattern.split(['{', '}']).enumerate().map(|(place, piece)| match place % 2 {
            0 => Ok(piece.to_owned()),
            _ => Ok(self.get(piece).ok_or_else(|| format!("`{piece}` has no value"))?.word()?.replace('_', "-")),
        });
        pieces.collect()
    }
}
