//! The assembler. Its first pass gives each name its value, and its second pass writes the words.

use super::parse::{BASE, Complaint, Datum, Line, Statement, Sum};
use crate::isa::{Instruction, Mode};
use crate::program::Program;
use foldhash::HashMap;
use plaintext::{SyntaxError, excerpt};
use std::collections::BTreeSet;
use std::fmt;

/// Errors past this many are only counted.
const MAX_ERRORS: usize = 10;
/// Assembly stops once it has counted this many, since each takes time to describe.
const MAX_UNLISTED: usize = 1000;
/// How much of a long line is shown on each side of the caret.
const CONTEXT: usize = 36;

/// Assembles source into a program.
///
/// ```
/// let program = intcode::assemble(r#"
///     const START = 3
///     loop:   out [count]                 ; position mode
///             add [count], -1, [count]    ; -1 is immediate
///             jnz [count], loop
///             out [rb+text+1]             ; relative to the base, which starts at 0
///             hlt
///     count:  data START
///     text:   data "hi"
/// "#)?;
/// assert_eq!(intcode::Machine::new(&program).run_to_halt([])?, [3, 2, 1, 105]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The mnemonics are `add`, `mul`, `in`, `out`, `jnz`, `jz`, `lt`, `eq`, `arb` and `hlt`.
///
/// # Errors
/// Reports the errors of all lines together.
pub fn assemble(source: &str) -> Result<Program, AssemblyErrors> {
    assemble_with_names(source).map(|(program, _)| program)
}

/// The labels and constants of a source.
pub(super) type Names<'a> = HashMap<&'a str, i64>;

pub(super) fn assemble_with_names(source: &str) -> Result<(Program, Names<'_>), AssemblyErrors> {
    let mut assembler =
        Assembler { source, names: HashMap::default(), complaints: BTreeSet::new(), unlisted: 0 };
    assembler.define_names();
    let words = assembler.words();
    if !assembler.complaints.is_empty() {
        return Err(assembler.errors());
    }
    Ok((words.into(), assembler.names))
}

/// What is wrong with some source. It prints each error with its line and a caret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AssemblyErrors {
    /// Each error as it is printed: its message, its line of source and a caret.
    errors: Vec<(SyntaxError, String)>,
    unlisted: usize,
}

impl AssemblyErrors {
    /// The first ten errors that were found, in the order of the source.
    pub fn iter(&self) -> impl Iterator<Item = &SyntaxError> {
        self.errors.iter().map(|(error, _)| error)
    }
}

impl fmt::Display for AssemblyErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, (error, snippet)) in self.errors.iter().enumerate() {
            write!(f, "{}{error}\n{snippet}", if position == 0 { "" } else { "\n" })?;
        }
        match self.unlisted {
            0 => Ok(()),
            MAX_UNLISTED.. => write!(f, "\nand so many more that assembly stopped"),
            unlisted => write!(f, "\nand {unlisted} more"),
        }
    }
}

impl std::error::Error for AssemblyErrors {}

struct Assembler<'a> {
    source: &'a str,
    names: Names<'a>,
    /// The first few errors, by their offset in the source.
    complaints: BTreeSet<(usize, String)>,
    unlisted: usize,
}

impl<'a> Assembler<'a> {
    fn lines(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        self.source.lines().map(Line)
    }

    fn has_stopped(&self) -> bool {
        self.unlisted >= MAX_UNLISTED
    }

    fn define_names(&mut self) {
        let mut address = 0;
        let mut constants = Vec::new();
        for mut line in self.lines() {
            if self.has_stopped() {
                break;
            }
            while let Some(label) = line.label().filter(|_| !self.has_stopped()) {
                self.define(label, address as i64);
            }
            match line.statement() {
                Ok(None) => {}
                Ok(Some(Statement::Constant(name, sum))) => constants.push((name, sum)),
                Ok(Some(statement)) => address += statement.size(),
                Err(complaint) => self.complain(complaint),
            }
        }
        for (name, sum) in constants {
            let value = self.evaluate(&sum, "a label, or a constant above this one");
            self.define(name, value);
        }
    }

    /// Parses each line again, so that the syntax tree of a large source is never held whole.
    fn words(&mut self) -> Vec<i64> {
        const DEFINED: &str = "a label or a constant";
        let mut words = Vec::new();
        for mut line in self.lines() {
            if self.has_stopped() {
                break;
            }
            while line.label().is_some() {}
            match line.statement() {
                Ok(Some(Statement::Instruction(spec, operands))) => {
                    let modes =
                        [0, 1, 2].map(|it| operands.get(it).map_or(Mode::Position, |it| it.0));
                    words.push(Instruction { opcode: spec.opcode, modes }.encode());
                    words.extend(operands.iter().map(|(_, sum)| self.evaluate(sum, DEFINED)));
                }
                Ok(Some(Statement::Data(data))) => {
                    for datum in data {
                        match datum {
                            Datum::Word(sum) => words.push(self.evaluate(&sum, DEFINED)),
                            Datum::Text(text) => words.extend(text.bytes().map(i64::from)),
                        }
                    }
                }
                Ok(Some(Statement::Constant(..)) | None) | Err(_) => {}
            }
        }
        words
    }

    fn define(&mut self, name: &'a str, value: i64) {
        if name.eq_ignore_ascii_case(BASE) {
            self.complain((name, format!("`{BASE}` is the relative base; choose another name")));
        } else if self.names.insert(name, value).is_some() {
            self.complain((name, format!("{} is defined twice", excerpt(name))));
        }
    }

    /// `defined` says what a name may be here, for the error if it is unknown.
    fn evaluate(&mut self, sum: &Sum<'a>, defined: &str) -> i64 {
        let mut total = sum.number;
        for &(sign, name) in &sum.names {
            match self.names.get(name) {
                _ if self.has_stopped() => break,
                Some(&value) => total += i128::from(sign) * i128::from(value),
                None if name.eq_ignore_ascii_case(BASE) => {
                    self.complain((name, format!("`{BASE}` can only be used as in [{BASE}+1]")));
                }
                None => self.complain((name, format!("{} is not {defined}", excerpt(name)))),
            }
        }
        i64::try_from(total).unwrap_or_else(|_| {
            self.complain((sum.at, "this does not fit in a 64-bit word".to_owned()));
            0
        })
    }

    fn complain(&mut self, (at, message): Complaint<'a>) {
        self.complaints.insert((at.as_ptr().addr() - self.source.as_ptr().addr(), message));
        if self.complaints.len() > MAX_ERRORS {
            self.complaints.pop_last();
            self.unlisted += 1;
        }
    }

    fn errors(self) -> AssemblyErrors {
        let locate = |(offset, message): (usize, String)| {
            (SyntaxError::new(self.source, offset, message), snippet(self.source, offset))
        };
        AssemblyErrors {
            errors: self.complaints.into_iter().map(locate).collect(),
            unlisted: self.unlisted,
        }
    }
}

/// The line around `offset`, with a caret under that place.
fn snippet(source: &str, offset: usize) -> String {
    let (before, after) = source.split_at(offset);
    let near = |side: &mut dyn Iterator<Item = char>| -> Vec<char> {
        let printable =
            |it: char| if it.is_control() || plaintext::is_blank(it) { ' ' } else { it };
        side.take_while(|&it| it != '\n').take(CONTEXT).map(printable).collect()
    };
    let (before, after) = (near(&mut before.chars().rev()), near(&mut after.chars()));
    let line: String = before.iter().rev().chain(&after).collect();
    format!("  | {}\n  | {}^", line.trim_end(), " ".repeat(before.len()))
}
