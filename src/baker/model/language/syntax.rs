//! Splits a model's text into lines, nested by their indentation.

use std::iter::Peekable;
use std::sync::Arc;

use super::expression::{Expression, is_name};
use crate::BakeError;

const DEEPEST_BLOCK: usize = 32;
const LONGEST_LINE: usize = 400;

#[derive(Clone)]
pub struct Place {
    path: Arc<str>,
    line: usize,
}

impl Place {
    pub fn error(&self, cause: impl std::fmt::Display) -> BakeError {
        BakeError::at_line(&self.path, self.line, cause)
    }
}

pub type Block = Vec<Line>;

/// `command subject value ... name=value ...`, and the lines indented under it.
pub struct Line {
    pub place: Place,
    pub command: String,
    /// The word after a command that takes a name or a path, and otherwise empty.
    pub subject: String,
    pub values: Vec<Expression>,
    pub options: Vec<(String, Expression)>,
    pub block: Block,
}

/// A `part` or a `pose`.
pub struct Definition {
    pub place: Place,
    pub name: String,
    /// A pose leaves its names bound for the lines that follow its use.
    pub is_pose: bool,
    /// Each with its default, if it has one.
    pub parameters: Vec<(String, Option<Expression>)>,
    pub block: Block,
}

pub struct Source {
    pub path: Arc<str>,
    pub uses: Vec<(String, Place)>,
    pub lines: Block,
}

pub fn parse(path: &str, text: &str) -> Result<(Source, Vec<Definition>), BakeError> {
    let path: Arc<str> = path.into();
    let text = text.trim_start_matches('\u{feff}').to_lowercase();
    let mut rows = text.lines().zip(1..).filter_map(|(row, line)| {
        let code = row.split('#').next()?.trim_end();
        let words = code.trim_start();
        (!words.is_empty()).then(|| Row {
            place: Place { path: path.clone(), line },
            indent: code.len() - words.len(),
            words,
        })
    });
    let lines = parse_block(&mut rows.by_ref().peekable(), 0, 0)?;

    let (mut source, mut definitions) = (Source { path, uses: Vec::new(), lines: Vec::new() }, Vec::new());
    for line in lines {
        match line.command.as_str() {
            "use" => source.uses.push((line.subject, line.place)),
            "part" | "pose" => definitions.push(define(line)?),
            _ => source.lines.push(line),
        }
    }
    Ok((source, definitions))
}

struct Row<'a> {
    place: Place,
    indent: usize,
    words: &'a str,
}

fn parse_block<'a>(
    rows: &mut Peekable<impl Iterator<Item = Row<'a>>>,
    indent: usize,
    depth: usize,
) -> Result<Block, BakeError> {
    let mut block = Vec::new();
    while let Some(row) = rows.next_if(|row| row.indent >= indent) {
        if row.indent > indent {
            return Err(row.place.error("the indentation matches no line above"));
        }
        if depth > DEEPEST_BLOCK {
            return Err(row.place.error(format!("blocks are nested more than {DEEPEST_BLOCK} deep")));
        }
        let mut line = parse_line(&row).map_err(|cause| row.place.error(cause))?;
        if depth > 0 && ["use", "part", "pose"].contains(&line.command.as_str()) {
            return Err(row.place.error(format!("`{}` cannot be indented", line.command)));
        }
        if let Some(inner) = rows.peek().map(|next| next.indent).filter(|&inner| inner > indent) {
            line.block = parse_block(rows, inner, depth + 1)?;
        }
        block.push(line);
    }
    Ok(block)
}

fn parse_line(row: &Row) -> Result<Line, String> {
    if row.words.len() > LONGEST_LINE {
        return Err(format!("the line is longer than {LONGEST_LINE} bytes"));
    }
    let mut brackets = 0;
    let mut words = row
        .words
        .split(|letter: char| {
            brackets += i32::from(letter == '(') - i32::from(letter == ')');
            letter.is_whitespace() && brackets == 0
        })
        .filter(|word| !word.is_empty());
    let command = words.next().unwrap_or_default().to_owned();
    let subject = match command.as_str() {
        "use" | "part" | "pose" | "sheet" | "material" | "repeat" | "each" => {
            words.next().ok_or_else(|| format!("`{command}` needs a name"))?
        }
        _ => "",
    };
    let (mut values, mut options) = (Vec::new(), Vec::new());
    for word in words {
        match word.split_once('=').filter(|(name, value)| is_name(name) && !value.starts_with('=')) {
            Some((name, value)) => options.push((name.to_owned(), Expression::parse(value)?)),
            None => values.push(Expression::parse(word)?),
        }
    }
    Ok(Line { place: row.place.clone(), command, subject: subject.to_owned(), values, options, block: Vec::new() })
}

fn define(line: Line) -> Result<Definition, BakeError> {
    let required = line.values.into_iter().map(|value| match value {
        Expression::Name(name) => Ok((name, None)),
        _ => Err(line.place.error("a parameter must be a name")),
    });
    let optional = line.options.into_iter().map(|(name, default)| Ok((name, Some(default))));
    let parameters = required.chain(optional).collect::<Result<_, _>>()?;
    Ok(Definition {
        place: line.place,
        name: line.subject,
        is_pose: line.command == "pose",
        parameters,
        block: line.block,
    })
}
