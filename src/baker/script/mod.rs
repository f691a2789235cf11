//! The syntax that drawings, sounds and scores share: a tree of statements, nested by indentation.

mod words;

use std::fmt::Display;
use std::iter::Peekable;

use xxhash_rust::xxh3::xxh3_64;

pub use self::words::{Fault, Knot, Scope, Words, number, progress};
use crate::BakeError;

pub const MAX_DEPTH: usize = 32;

/// One line, and those indented beneath it.
#[derive(Debug)]
pub struct Statement<'a> {
    file: &'a str,
    line: usize,
    pub verb: String,
    pub words: Vec<String>,
    /// Comes from the words alone, so that an edit elsewhere does not reshuffle what this line scatters.
    pub seed: i32,
    pub children: Vec<Statement<'a>>,
}

impl Statement<'_> {
    pub fn error(&self, cause: impl Display) -> BakeError {
        BakeError::at_line(self.file, self.line, cause)
    }
}

pub fn parse<'a>(file: &'a str, text: &str) -> Result<Vec<Statement<'a>>, BakeError> {
    let mut lines: Vec<(usize, Statement)> = Vec::new();
    for (number, line) in text.lines().enumerate() {
        let code = line.split('#').next().unwrap_or_default();
        let mut words = code.split_whitespace().map(str::to_lowercase);
        let Some(verb) = words.next() else { continue };
        match lines.last_mut() {
            Some((_, continued)) if verb == "..." => continued.words.extend(words),
            _ => {
                let words: Vec<String> = words.collect();
                let seed = xxh3_64(words.join(" ").as_bytes()) as i32;
                let statement = Statement { file, line: number + 1, verb, words, seed, children: Vec::new() };
                lines.push((code.len() - code.trim_start().len(), statement));
            }
        }
    }
    nest(&mut lines.into_iter().peekable(), 0, 0)
}

fn nest<'a>(
    lines: &mut Peekable<impl Iterator<Item = (usize, Statement<'a>)>>,
    least_indent: usize,
    depth: usize,
) -> Result<Vec<Statement<'a>>, BakeError> {
    let mut statements = Vec::new();
    while let Some((indent, mut statement)) = lines.next_if(|(indent, _)| *indent >= least_indent) {
        if depth == MAX_DEPTH {
            return Err(statement.error(format_args!("nested more than {MAX_DEPTH} deep")));
        }
        statement.children = nest(lines, indent + 1, depth + 1)?;
        statements.push(statement);
    }
    Ok(statements)
}
