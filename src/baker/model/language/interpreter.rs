//! Runs the lines of a model.

use glam::{Affine3A, Vec3};

use super::Sheet;
use super::arguments::Arguments;
use super::fittings::{self, FITTINGS};
use super::scope::Scope;
use super::shapes::{self, SHAPES};
use super::syntax::{Block, Definition, Line};
use super::value::Value;
use crate::BakeError;
use crate::model::render::{Blend, Scene, Solid, Wear};

const MOST_FRAMES: u16 = 64;
/// Limits on one run, which stop a part that calls itself and a repeat that is far too long.
const MOST_STEPS: u32 = 200_000;
const DEEPEST: u32 = 100;

pub enum Output<'a> {
    Sheets(Vec<Sheet<'a>>),
    /// One frame of a sheet, or a whole scene.
    Scene(Scene),
}

/// A fault of the line that is running, or one that a line further in has already placed.
enum Fault {
    Here(String),
    Placed(BakeError),
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self::Here(cause)
    }
}

impl From<BakeError> for Fault {
    fn from(error: BakeError) -> Self {
        Self::Placed(error)
    }
}

pub struct Interpreter<'a> {
    pub output: Output<'a>,
    scope: Scope<'a>,
    /// The blocks under the calls of the parts that are running, for `content`.
    contents: Vec<&'a Block>,
    placement: Affine3A,
    wear: Wear,
    blend: Option<Blend>,
    steps: u32,
    depth: u32,
}

impl<'a> Interpreter<'a> {
    pub fn new(scope: Scope<'a>, contents: Vec<&'a Block>, output: Output<'a>) -> Self {
        Self {
            output,
            scope,
            contents,
            placement: Affine3A::IDENTITY,
            wear: Wear::NONE,
            blend: None,
            steps: 0,
            depth: 0,
        }
    }

    pub fn run_lines(&mut self, lines: &'a [Line]) -> Result<(), BakeError> {
        let mut declined = None;
        for line in lines {
            self.depth += 1;
            self.run_line(line, &mut declined).map_err(|fault| match fault {
                Fault::Here(cause) => line.place.error(cause),
                Fault::Placed(error) => error,
            })?;
            self.depth -= 1;
        }
        Ok(())
    }

    /// Runs a block with a placement and names of its own.
    fn run_block(
        &mut self,
        block: &'a [Line],
        placement: Affine3A,
        names: &[(&'a str, Value<'a>)],
    ) -> Result<(), Fault> {
        self.step()?;
        let (mark, outer) = (self.scope.mark(), (self.placement, self.wear));
        self.placement *= placement;
        for &(name, value) in names {
            self.scope.bind(name, value);
        }
        self.run_lines(block)?;
        self.scope.unwind(mark);
        (self.placement, self.wear) = outer;
        Ok(())
    }

    fn step(&mut self) -> Result<(), String> {
        self.steps += 1;
        if self.steps > MOST_STEPS || self.depth > DEEPEST {
            return Err(format!("the model runs more than {MOST_STEPS} lines, or more than {DEEPEST} deep"));
        }
        Ok(())
    }

    /// `declined` tells an `else` whether the line before it was an `if` that did not run.
    fn run_line(&mut self, line: &'a Line, declined: &mut Option<bool>) -> Result<(), Fault> {
        self.step()?;
        let after_if = declined.take();
        let command = line.command.as_str();
        let (is_shape, is_fitting) = (SHAPES.contains(&command), FITTINGS.contains(&command));
        let stands_alone =
            is_shape || is_fitting || matches!(command, "let" | "material" | "seed" | "wear" | "content");
        if stands_alone && !line.block.is_empty() {
            return Err(format!("nothing can be indented under `{command}`").into());
        }
        if command == "let" && line.values.is_empty() {
            for (name, expression) in &line.options {
                let value = self.scope.evaluate(expression)?;
                self.scope.bind(name, value);
            }
            return Ok(());
        }

        let mut arguments = Arguments::of(line, &mut self.scope)?;
        match command {
            "let" => return Err(String::from("`let` takes only name=value").into()),
            "material" => self.scope.bind(&line.subject, Value::Material(shapes::material(&mut arguments)?)),
            "seed" => self.scope.moment.chance = (arguments.next("a number")?.number()? as i32).wrapping_mul(7919),
            "wear" => self.wear = shapes::wear(&mut arguments, self.wear)?,
            "group" => self.run_block(&line.block, arguments.placement()?, &[])?,
            "blend" => {
                let blend =
                    Blend { first: self.scene("a blend")?.solids.len(), width: arguments.next("a width")?.number()? };
                let outer = self.blend.replace(blend);
                self.run_block(&line.block, Affine3A::IDENTITY, &[])?;
                self.blend = outer;
            }
            "if" | "else" => {
                let free = command == "if" || after_if.ok_or(String::from("`else` follows no `if`"))?;
                let condition =
                    if command == "if" { Some(arguments.next("a condition")?) } else { arguments.next_if_any() };
                let taken = free && condition.is_none_or(Value::is_true);
                *declined = Some(free && !taken);
                if taken {
                    self.run_block(&line.block, Affine3A::IDENTITY, &[])?;
                }
            }
            "mirror" => {
                for side in [1.0, -1.0] {
                    let flip = Affine3A::from_scale(Vec3::new(1.0, side, 1.0));
                    self.run_block(&line.block, flip, &[("side", Value::Number(side))])?;
                }
            }
            "repeat" => {
                let (count, step) = (arguments.next("a count")?.number()?, arguments.placement()?);
                let mut placement = Affine3A::IDENTITY;
                for index in 0..count as u32 {
                    self.run_block(&line.block, placement, &[(&line.subject, Value::Number(index as f32))])?;
                    placement *= step;
                }
            }
            "each" => {
                while let Some(value) = arguments.next_if_any() {
                    self.run_block(&line.block, Affine3A::IDENTITY, &[(&line.subject, value)])?;
                }
            }
            "content" => {
                let block = self.contents.pop().ok_or(String::from("`content` is outside any part"))?;
                self.run_block(block, arguments.placement()?, &[])?;
                self.contents.push(block);
            }
            "sheet" => self.add_sheet(line, &mut arguments)?,
            _ if is_shape => {
                let solid =
                    Solid { blend: self.blend, ..shapes::solid(command, &mut arguments, self.placement, self.wear)? };
                self.scene("a shape")?.solids.push(solid);
            }
            _ if is_fitting => {
                let Output::Scene(scene) = &mut self.output else {
                    return Err(format!("`{command}` belongs in a scene").into());
                };
                fittings::fit(scene, command, self.placement, &mut arguments)?;
            }
            _ => self.call(self.definition(command)?, line, &mut arguments)?,
        }
        Ok(arguments.finish()?)
    }

    /// A command may be the name of a part, or a name that is bound to one.
    fn definition(&self, command: &'a str) -> Result<&'a Definition, String> {
        let name = if let Some(Value::Word(name)) = self.scope.get(command) { name } else { command };
        self.scope.definitions.get(name).ok_or_else(|| format!("there is no command or part `{name}`"))
    }

    fn call(&mut self, part: &'a Definition, line: &'a Line, arguments: &mut Arguments<'a>) -> Result<(), Fault> {
        let mark = self.scope.mark();
        for (name, default) in &part.parameters {
            let value = match (arguments.option(name).or_else(|| arguments.next_if_any()), default) {
                (Some(value), _) => value,
                (None, Some(default)) => self.scope.evaluate(default).map_err(|cause| part.place.error(cause))?,
                (None, None) => return Err(format!("`{}` needs `{name}`", part.name).into()),
            };
            self.scope.bind(name, value);
        }
        if part.is_pose {
            return Ok(self.run_lines(&part.block)?);
        }
        self.contents.push(&line.block);
        self.run_block(&part.block, arguments.placement()?, &[])?;
        self.contents.pop();
        self.scope.unwind(mark);
        Ok(())
    }

    fn add_sheet(&mut self, line: &'a Line, arguments: &mut Arguments) -> Result<(), String> {
        let Output::Sheets(sheets) = &mut self.output else {
            return Err("a sheet or a scene cannot hold a sheet".into());
        };
        let facings = arguments.count("facings", 1, MOST_FRAMES)?;
        sheets.push(Sheet {
            name: self.scope.fill(&line.subject)?,
            frames: arguments.count("frames", 1, MOST_FRAMES)?,
            facings,
            apart: arguments.number("apart", 360.0 / f32::from(facings))?,
            view: shapes::view(arguments)?,
            line,
            scope: self.scope.clone(),
            contents: self.contents.clone(),
        });
        Ok(())
    }

    fn scene(&mut self, needed_by: &str) -> Result<&mut Scene, String> {
        let Output::Scene(scene) = &mut self.output else { return Err(format!("{needed_by} must be inside a sheet")) };
        Ok(scene)
    }
}
