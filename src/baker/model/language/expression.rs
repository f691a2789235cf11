//! Parses the arithmetic within one word of a line.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    Greater,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// From the loosest binding to the tightest.
const PRECEDENCE: [&[(&str, Operator)]; 5] = [
    &[("|", Operator::Or)],
    &[("&", Operator::And)],
    &[("==", Operator::Equal), ("!=", Operator::Unequal), ("<", Operator::Less), (">", Operator::Greater)],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    Number(f32),
    /// `'word`, which stands for itself.
    Word(String),
    Name(String),
    Vector(Box<[Expression; 3]>),
    Component(Box<Expression>, usize),
    Binary(Operator, Box<[Expression; 2]>),
    Call(String, Vec<Expression>),
}

impl Expression {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut parser = Parser { rest: text };
        let whole = parser.list().and_then(vector).and_then(|expression| match parser.rest.chars().next() {
            Some(stray) => Err(format!("unexpected `{stray}`")),
            None => Ok(expression),
        });
        whole.map_err(|cause| format!("{cause} in `{text}`"))
    }
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic()) && text.chars().all(in_name)
}

fn in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// One value stands for itself, and two for a vector on the ground.
fn vector(mut list: Vec<Expression>) -> Result<Expression, String> {
    match list.len() {
        1 => return Ok(list.remove(0)),
        2 => list.push(Expression::Number(0.0)),
        _ => {}
    }
    Ok(Expression::Vector(list.try_into().map_err(|_| "a vector has more than three numbers")?))
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).inspect(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, belongs: fn(char) -> bool) -> &'a str {
        let text = self.rest.trim_start();
        let (taken, rest) = text.split_at(text.find(|letter| !belongs(letter)).unwrap_or(text.len()));
        self.rest = rest;
        taken
    }

    fn list(&mut self) -> Result<Vec<Expression>, String> {
        let mut list = vec![self.binary(0)?];
        while self.eat(",") {
            list.push(self.binary(0)?);
        }
        Ok(list)
    }

    fn bracketed(&mut self) -> Result<Vec<Expression>, String> {
        let list = self.list()?;
        if self.eat(")") { Ok(list) } else { Err("a `)` is missing".into()) }
    }

    fn binary(&mut self, level: usize) -> Result<Expression, String> {
        let Some(operators) = PRECEDENCE.get(level) else { return self.operand() };
        let mut left = self.binary(level + 1)?;
        while let Some(&(_, operator)) = operators.iter().find(|(token, _)| self.eat(token)) {
            left = Expression::Binary(operator, Box::new([left, self.binary(level + 1)?]));
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression, String> {
        if self.eat("-") {
            return Ok(Expression::Binary(Operator::Subtract, Box::new([Expression::Number(0.0), self.operand()?])));
        }
        let atom = self.atom()?;
        Ok(match [".x", ".y", ".z"].iter().position(|axis| self.eat(axis)) {
            Some(axis) => Expression::Component(Box::new(atom), axis),
            None => atom,
        })
    }

    fn atom(&mut self) -> Result<Expression, String> {
        if self.eat("(") {
            return vector(self.bracketed()?);
        }
        let digits = self.take(|letter| letter.is_ascii_digit() || letter == '.');
        if !digits.is_empty() {
            return digits.parse().map(Expression::Number).map_err(|_| format!("`{digits}` is not a number"));
        }
        let quoted = self.eat("'");
        match self.take(in_name).to_owned() {
            name if name.is_empty() => Err("a value is missing".into()),
            name if quoted => Ok(Expression::Word(name)),
            name if self.eat("(") => Ok(Expression::Call(name, self.bracketed()?)),
            name => Ok(Expression::Name(name)),
        }
    }
}
