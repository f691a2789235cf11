//! Reads the words of a statement as names, numbers and points.

use std::collections::VecDeque;

use glam::Vec2;

use crate::noise::{fraction, hash};

const LARGEST_NUMBER: f32 = 4096.0;

/// What is wrong with a statement. Whoever runs it adds the file and line.
pub type Fault = String;

/// What the variable words of a statement stand for, this time round.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// The names and values of the enclosing part's parameters.
    pub arguments: &'a [(&'a str, String)],
    /// From 0 to 1 over the innermost `repeat`, or else over the frames.
    pub progress: f32,
    pub seed: i32,
}

/// A point of a path.
#[derive(Clone, Copy, Debug)]
pub struct Knot {
    pub place: Vec2,
    pub width: Option<f32>,
    /// A curve turns sharply here.
    pub corner: bool,
}

/// The words that are still to be read, with every variable replaced by its value.
pub struct Words(VecDeque<String>);

impl Words {
    pub fn new(words: &[String], scope: Scope) -> Result<Self, Fault> {
        let mut draws = 0;
        let mut settle = |term: &str| {
            if let Some((least, most)) = term.split_once('~') {
                draws += 1;
                between(least, most, fraction(hash(scope.seed, draws, 0)), scope)
            } else if let Some((first, last)) = term.split_once('>') {
                between(first, last, scope.progress, scope)
            } else {
                substitute(term, scope)
            }
        };
        let settled = words.iter().map(|word| {
            let terms = word.split_inclusive([',', ':', '!']).map(|piece| {
                let term = piece.trim_end_matches([',', ':', '!']);
                Ok(settle(term)? + &piece[term.len()..])
            });
            terms.collect::<Result<String, Fault>>()
        });
        settled.collect::<Result<_, _>>().map(Self)
    }

    /// Words outside any part or repeat.
    pub fn plain(words: &[String]) -> Result<Self, Fault> {
        Self::new(words, Scope { arguments: &[], progress: 0.0, seed: 0 })
    }

    pub fn next(&mut self) -> Option<String> {
        self.0.pop_front()
    }

    pub fn word(&mut self, wanted: &str) -> Result<String, Fault> {
        self.next().ok_or_else(|| format!("the line ends where {wanted} should be"))
    }

    pub fn number(&mut self) -> Result<f32, Fault> {
        number(&self.word("a number")?)
    }

    /// A whole number from 1 to `most`.
    pub fn count(&mut self, most: u16) -> Result<u16, Fault> {
        let count = self.number()?.round();
        let allowed = (1.0..=f32::from(most)).contains(&count);
        allowed.then_some(count as u16).ok_or_else(|| format!("{count} is not from 1 to {most}"))
    }

    /// Two numbers joined by `joint`, or one that stands for both.
    pub fn pair(&mut self, joint: char) -> Result<Vec2, Fault> {
        let word = self.word("a number or two")?;
        let (first, second) = word.split_once(joint).unwrap_or((&word, &word));
        Ok(Vec2::new(number(first)?, number(second)?))
    }

    pub fn point(&mut self) -> Result<Vec2, Fault> {
        self.pair(',')
    }

    /// All the points that come next: `x,y` or `x,y,width`, with `!` after a corner.
    pub fn knots(&mut self) -> Result<Vec<Knot>, Fault> {
        let mut knots = Vec::new();
        while let Some(word) = self.0.pop_front_if(|word| word.contains(',')) {
            let numbers = word.trim_end_matches('!').split(',').map(number).collect::<Result<Vec<_>, _>>()?;
            let (&[x, y] | &[x, y, _]) = &numbers[..] else { return Err(format!("`{word}` is not a point")) };
            knots.push(Knot { place: Vec2::new(x, y), width: numbers.get(2).copied(), corner: word.ends_with('!') });
        }
        Ok(knots)
    }
}

pub fn number(text: &str) -> Result<f32, Fault> {
    let number = text.parse().ok().filter(|number: &f32| number.abs() <= LARGEST_NUMBER);
    number.ok_or_else(|| format!("`{text}` is not a number within ±{LARGEST_NUMBER}"))
}

fn between(from: &str, to: &str, fraction: f32, scope: Scope) -> Result<String, Fault> {
    let (from, to) = (number(&substitute(from, scope)?)?, number(&substitute(to, scope)?)?);
    Ok((from + (to - from) * fraction).to_string())
}

fn substitute(term: &str, scope: Scope) -> Result<String, Fault> {
    let Some((prefix, name)) = term.split_once('$') else { return Ok(term.to_owned()) };
    let argument = scope.arguments.iter().find(|(parameter, _)| *parameter == name);
    argument.map(|(_, value)| format!("{prefix}{value}")).ok_or_else(|| format!("no parameter is named `{name}`"))
}

/// From 0 at the first turn to 1 at the last.
pub fn progress(turn: u16, turns: u16) -> f32 {
    f32::from(turn) / f32::from(turns.max(2) - 1)
}
