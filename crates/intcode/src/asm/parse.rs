//! The syntax of one line of assembly. Every piece is a slice of the source, so that an error can
//! point at it.

use crate::isa::{Mode, Spec, TABLE};
use itertools::Itertools;
use plaintext::{excerpt, is_blank};

/// The name of the relative base.
pub(crate) const BASE: &str = "rb";

/// A line is held whole while it is parsed, at up to 200 bytes a value.
const MAX_VALUES: usize = 1_000_000;

/// What is wrong, and the piece of the source where it starts.
pub(crate) type Complaint<'a> = (&'a str, String);

pub(crate) enum Statement<'a> {
    Constant(&'a str, Sum<'a>),
    Data(Vec<Datum<'a>>),
    Instruction(&'static Spec, Vec<(Mode, Sum<'a>)>),
}

impl Statement<'_> {
    /// How many words it assembles to.
    pub(crate) fn size(&self) -> usize {
        let size = |datum: &Datum| if let Datum::Text(text) = datum { text.len() } else { 1 };
        match self {
            Self::Constant(..) => 0,
            Self::Data(data) => data.iter().map(size).sum(),
            Self::Instruction(spec, _) => spec.opcode.size(),
        }
    }
}

pub(crate) enum Datum<'a> {
    Word(Sum<'a>),
    Text(String),
}

/// Numbers and names, added and subtracted.
pub(crate) struct Sum<'a> {
    pub(crate) at: &'a str,
    pub(crate) number: i128,
    /// Each name with its sign, which is 1 or -1.
    pub(crate) names: Vec<(i8, &'a str)>,
}

/// The part of a line that is still to be read.
pub(crate) struct Line<'a>(pub(crate) &'a str);

impl<'a> Line<'a> {
    /// Consumes a `name:`, if one is next.
    pub(crate) fn label(&mut self) -> Option<&'a str> {
        let mut ahead = Line(self.0);
        let name = ahead.name().filter(|_| ahead.accept(':'))?;
        *self = ahead;
        Some(name)
    }

    /// Consumes the rest of the line, which may be empty.
    pub(crate) fn statement(&mut self) -> Result<Option<Statement<'a>>, Complaint<'a>> {
        if self.is_over() {
            return Ok(None);
        }
        let name = self.name().ok_or_else(|| self.expected("a mnemonic or a label"))?;
        let statement = match name.to_ascii_lowercase().as_str() {
            "const" => {
                let name = self.name().ok_or_else(|| self.expected("a name"))?;
                self.expect('=')?;
                Statement::Constant(name, self.sum()?)
            }
            "data" => Statement::Data(self.list(Self::datum)?),
            _ => self.instruction(name)?,
        };
        if self.is_over() { Ok(Some(statement)) } else { Err(self.expected("the end of the line")) }
    }

    fn instruction(&mut self, name: &'a str) -> Result<Statement<'a>, Complaint<'a>> {
        let Some(spec) = TABLE.iter().find(|spec| spec.mnemonic.eq_ignore_ascii_case(name)) else {
            let known = TABLE.iter().map(|spec| spec.mnemonic).join(", ");
            return Err((
                name,
                format!("unknown mnemonic {}; use {known}, data or const", excerpt(name)),
            ));
        };
        let operands = if self.is_over() { Vec::new() } else { self.list(Self::operand)? };
        if operands.len() != spec.operands {
            let plural = if spec.operands == 1 { "" } else { "s" };
            let wanted = format!("`{}` takes {} operand{plural}", spec.mnemonic, spec.operands);
            return Err((name, format!("{wanted}, not {}", operands.len())));
        }
        match operands.last() {
            Some((Mode::Immediate, sum)) if spec.writes => {
                Err((sum.at, "a destination can't be immediate; put it in [ ]".to_owned()))
            }
            _ => Ok(Statement::Instruction(spec, operands)),
        }
    }

    fn list<T>(
        &mut self,
        item: fn(&mut Self) -> Result<T, Complaint<'a>>,
    ) -> Result<Vec<T>, Complaint<'a>> {
        let mut items = vec![item(self)?];
        while self.accept(',') {
            if items.len() == MAX_VALUES {
                return Err((self.0, "a line holds at most 1,000,000 values; split it".to_owned()));
            }
            items.push(item(self)?);
        }
        if self.is_over() {
            Ok(items)
        } else {
            Err(self.expected("a comma or the end of the line"))
        }
    }

    fn operand(&mut self) -> Result<(Mode, Sum<'a>), Complaint<'a>> {
        if !self.accept('[') {
            return Ok((Mode::Immediate, self.sum()?));
        }
        let mut sum = self.sum()?;
        self.expect(']')?;
        let base =
            sum.names.iter().position(|&(sign, name)| sign > 0 && name.eq_ignore_ascii_case(BASE));
        let Some(base) = base else { return Ok((Mode::Position, sum)) };
        sum.names.remove(base);
        Ok((Mode::Relative, sum))
    }

    fn datum(&mut self) -> Result<Datum<'a>, Complaint<'a>> {
        self.skip_blanks();
        let opening = self.0;
        if !self.accept('"') {
            return self.sum().map(Datum::Word);
        }
        let mut text = String::new();
        let mut characters = self.0.chars();
        loop {
            let at = characters.as_str();
            text.push(match characters.next() {
                None => return Err((opening, "this string is never closed".to_owned())),
                Some('"') => break,
                Some('\\') => match characters.next() {
                    Some('n') => '\n',
                    Some('t') => '\t',
                    Some(same @ ('\\' | '"')) => same,
                    _ => return Err((at, r#"unknown escape; use \n, \t, \\ or \""#.to_owned())),
                },
                Some(character) => character,
            });
        }
        self.0 = characters.as_str();
        Ok(Datum::Text(text))
    }

    fn sum(&mut self) -> Result<Sum<'a>, Complaint<'a>> {
        self.skip_blanks();
        let mut sum = Sum { at: self.0, number: 0, names: Vec::new() };
        let mut next_sign = self.sign().or(Some(1));
        while let Some(sign) = next_sign {
            if let Some(name) = self.name() {
                sum.names.push((sign, name));
            } else {
                sum.number += i128::from(sign) * i128::from(self.number()?);
            }
            next_sign = self.sign();
        }
        Ok(sum)
    }

    fn sign(&mut self) -> Option<i8> {
        [('+', 1), ('-', -1)].into_iter().find(|&(mark, _)| self.accept(mark)).map(|(_, sign)| sign)
    }

    fn number(&mut self) -> Result<u64, Complaint<'a>> {
        match self.word() {
            "" => Err(self.expected("a number or a name")),
            word => word
                .parse()
                .map_err(|_| (word, format!("{} is not a 64-bit decimal number", excerpt(word)))),
        }
    }

    fn name(&mut self) -> Option<&'a str> {
        self.skip_blanks();
        self.0.starts_with(|first: char| first.is_alphabetic() || first == '_').then(|| self.word())
    }

    fn word(&mut self) -> &'a str {
        let length =
            self.0.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(self.0.len());
        let (word, rest) = self.0.split_at(length);
        self.0 = rest;
        word
    }

    fn expect(&mut self, mark: char) -> Result<(), Complaint<'a>> {
        if self.accept(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    fn accept(&mut self, mark: char) -> bool {
        self.skip_blanks();
        let Some(rest) = self.0.strip_prefix(mark) else { return false };
        self.0 = rest;
        true
    }

    fn is_over(&mut self) -> bool {
        self.skip_blanks();
        self.0.is_empty() || self.0.starts_with(';')
    }

    fn skip_blanks(&mut self) {
        self.0 = self.0.trim_start_matches(is_blank);
    }

    fn expected(&self, what: &str) -> Complaint<'a> {
        let found =
            if self.0.is_empty() { "the end of the line".to_owned() } else { excerpt(self.0) };
        (self.0, format!("expected {what}, found {found}"))
    }
}
