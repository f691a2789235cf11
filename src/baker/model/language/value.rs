//! What an expression comes to.

use glam::Vec3;

use super::expression::Operator;
use crate::model::render::Material;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    Number(f32),
    Vector(Vec3),
    /// A quoted word, or the name of a part.
    Word(&'a str),
    Material(Material),
}

impl<'a> Value<'a> {
    pub fn number(self) -> Result<f32, String> {
        if let Self::Number(number) = self { Ok(number) } else { Err(self.is_not("a number")) }
    }

    /// A number stands for three of itself.
    pub fn vector(self) -> Result<Vec3, String> {
        match self {
            Self::Number(number) => Ok(Vec3::splat(number)),
            Self::Vector(vector) => Ok(vector),
            _ => Err(self.is_not("a vector")),
        }
    }

    pub fn word(self) -> Result<&'a str, String> {
        if let Self::Word(word) = self { Ok(word) } else { Err(self.is_not("a word")) }
    }

    pub fn material(self) -> Result<Material, String> {
        if let Self::Material(material) = self { Ok(material) } else { Err(self.is_not("a material")) }
    }

    pub fn is_true(self) -> bool {
        self != Self::Number(0.0)
    }

    fn is_not(self, wanted: &str) -> String {
        let found = match self {
            Self::Number(_) => "a number",
            Self::Vector(_) => "a vector",
            Self::Word(_) => "a word",
            Self::Material(_) => "a material",
        };
        format!("expected {wanted}, found {found}")
    }

    /// Works on two numbers, or on each component where either is a vector.
    pub fn combine(self, other: Self, mut operation: impl FnMut(f32, f32) -> f32) -> Result<Self, String> {
        let result = if let (Self::Number(left), Self::Number(right)) = (self, other) {
            Self::Number(operation(left, right))
        } else {
            let (left, right) = (self.vector()?, other.vector()?);
            Self::Vector([0, 1, 2].map(|axis| operation(left[axis], right[axis])).into())
        };
        if result.vector()?.is_finite() { Ok(result) } else { Err("the result is not a finite number".into()) }
    }

    pub fn apply(self, operator: Operator, other: Self) -> Result<Self, String> {
        let truth = |holds: bool| Ok(Self::Number(holds.into()));
        match operator {
            Operator::Or => truth(self.is_true() || other.is_true()),
            Operator::And => truth(self.is_true() && other.is_true()),
            Operator::Equal => truth(self == other),
            Operator::Unequal => truth(self != other),
            Operator::Less => truth(self.number()? < other.number()?),
            Operator::Greater => truth(self.number()? > other.number()?),
            Operator::Add => self.combine(other, |left, right| left + right),
            Operator::Subtract => self.combine(other, |left, right| left - right),
            Operator::Multiply => self.combine(other, |left, right| left * right),
            Operator::Divide => self.combine(other, |left, right| left / right),
            Operator::Remainder => self.combine(other, f32::rem_euclid),
        }
    }
}
