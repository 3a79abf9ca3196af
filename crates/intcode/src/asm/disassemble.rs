//! The disassembler. The source that it writes always assembles to the same words.

use crate::isa::reachability::{Marks, mark_reachable};
use crate::isa::{Instruction, Mode, Opcode};
use crate::program::Program;
use itertools::Itertools;
use std::fmt::Write;

const NUMBERS_PER_LINE: usize = 8;
const CHARACTERS_PER_LINE: usize = 80;
/// A run of printable words that is shorter than this is never shown as text.
const MIN_TEXT: usize = 4;
/// A run of this length is always shown as text.
const CERTAIN_TEXT: usize = 20;

/// Disassembles any program, without running it. [`assemble`](crate::assemble) turns the result
/// back into the same words.
///
/// What jumps and returns can reach from address 0 is shown as code, and the rest as `data`, with
/// runs of text as strings. A label is its address after `L` for code or `D` for data.
///
/// ```
/// let source = intcode::disassemble(&"4,5,1105,1,0,7".parse()?);
/// assert_eq!(source, "L0:     out [D5]\n        jnz 1, L0\nD5:     data 7\n");
/// # Ok::<(), intcode::SyntaxError>(())
/// ```
pub fn disassemble(program: &Program) -> String {
    disassemble_with(program, &[], &[])
}

/// Like [`disassemble`], but also shows as code what these addresses lead to. Reading alone misses
/// code that only a function pointer or a rewritten opcode leads to.
///
/// Each of `entries` gets a label. `executed` has instructions as they ran, which may differ from
/// the words that the program starts with. Addresses beyond the program are ignored.
///
/// ```
/// let source = intcode::disassemble_with(&"99,104,7".parse()?, &[1], &[]);
/// assert_eq!(source, "        hlt\nL1:     out 7\n");
/// # Ok::<(), intcode::SyntaxError>(())
/// ```
pub fn disassemble_with(
    program: &Program,
    entries: &[u64],
    executed: &[(u64, Instruction)],
) -> String {
    let listing = Listing::new(program.words(), entries, executed);
    let mut source = String::new();
    let mut address = 0;
    while address < listing.words.len() {
        let (statement, size) = listing.statement(address);
        let has_label = listing.is_labelled[address] || statement.starts_with("data");
        let label = if has_label { listing.label(address) + ":" } else { String::new() };
        let _ = writeln!(source, "{label:7} {statement}");
        address += size;
    }
    source
}

/// How a word is listed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Number,
    Text,
    Instruction,
    /// An operand, this far after the start of its instruction.
    Operand(u8),
}

struct Listing<'a> {
    words: &'a [i64],
    /// `words`, but with the opcodes that the program wrote before it ran them.
    as_run: Vec<i64>,
    marks: Vec<Marks>,
    roles: Vec<Role>,
    is_labelled: Vec<bool>,
}

impl<'a> Listing<'a> {
    fn new(words: &'a [i64], entries: &[u64], executed: &[(u64, Instruction)]) -> Self {
        let inside = |address: u64| usize::try_from(address).ok().filter(|&it| it < words.len());
        let entries = entries.iter().copied().filter_map(inside).collect_vec();
        let (mut as_run, mut known) = (words.to_vec(), entries.clone());
        for &(address, instruction) in executed {
            let Some(address) = inside(address) else { continue };
            known.push(address);
            if Instruction::decode(words[address]).map(Instruction::size)
                != Some(instruction.size())
            {
                as_run[address] = instruction.encode();
            }
        }
        let mut marks = vec![Marks::default(); words.len()];
        mark_reachable(&as_run, &mut marks, [0].into_iter().chain(known.iter().copied()));
        let guessed = marks.iter().positions(|marks| marks.code).collect_vec();

        let roles = vec![Role::Number; words.len()];
        let is_labelled = vec![false; words.len()];
        let mut listing = Self { words, as_run, marks, roles, is_labelled };
        // Of two instructions that overlap, the one that is added first is listed.
        known.into_iter().chain(guessed).for_each(|address| listing.add_instruction(address));
        listing.add_text();
        listing.add_labels(&entries);
        listing
    }

    fn add_instruction(&mut self, address: usize) {
        let Some((instruction, _)) = Instruction::at(&self.as_run, address) else { return };
        let roles = &mut self.roles[address..][..instruction.opcode.size()];
        if roles.iter().all(|&role| role == Role::Number) {
            for (offset, role) in (0..).zip(roles) {
                *role = if offset == 0 { Role::Instruction } else { Role::Operand(offset) };
            }
        }
    }

    fn add_text(&mut self) {
        let mut start = 0;
        while start < self.words.len() {
            let rest = self.words[start..].iter().zip(&self.roles[start..]);
            let data = rest.take_while(|&(_, &role)| role == Role::Number);
            let run: Vec<u8> = data.map_while(|(&word, _)| printable(word)).collect();
            if reads_as_text(&run) {
                self.roles[start..][..run.len()].fill(Role::Text);
            }
            start += run.len() + 1;
        }
    }

    fn add_labels(&mut self, entries: &[usize]) {
        for address in 0..self.words.len() {
            for named in self.addresses_in(address).into_iter().flatten() {
                let start = self.start_of(named);
                self.is_labelled[start] = true;
            }
            // Code that no operand refers to, such as a jump table's target, gets a label too.
            if address > 0 && self.roles[address] == Role::Instruction {
                self.is_labelled[address] |= !self.falls_through(self.start_of(address - 1));
            }
        }
        entries.iter().for_each(|&entry| self.is_labelled[entry] = true);
    }

    /// The start of the instruction that holds this word, or the word itself if it is data.
    fn start_of(&self, address: usize) -> usize {
        match self.roles[address] {
            Role::Operand(offset) => address - usize::from(offset),
            _ => address,
        }
    }

    fn instruction(&self, address: usize) -> Option<(Instruction, &[i64])> {
        let (instruction, operands) = Instruction::at(&self.as_run, address)?;
        let is_listed = self.roles[address] == Role::Instruction;
        is_listed.then(|| (instruction, &self.words[address + 1..][..operands.len()]))
    }

    /// Whether an instruction is listed here that can be followed by the next one.
    fn falls_through(&self, address: usize) -> bool {
        self.instruction(address).is_some_and(|(Instruction { opcode, modes }, operands)| {
            let is_constant = modes[0] == Mode::Immediate;
            let always_jumps = opcode.is_jump() && is_constant && opcode.jumps_on(operands[0]);
            opcode != Opcode::Halt && !always_jumps
        })
    }

    /// The operands of the instruction at `address` that stand for addresses within the program.
    fn addresses_in(&self, address: usize) -> [Option<usize>; 3] {
        let Some((Instruction { opcode, modes }, operands)) = self.instruction(address) else {
            return [None; 3];
        };
        let stores_constant =
            matches!(opcode, Opcode::Add | Opcode::Multiply) && modes[..2] == [Mode::Immediate; 2];
        [0, 1, 2].map(|operand| {
            let named = usize::try_from(*operands.get(operand)?).ok()?;
            let marks = self.marks.get(named)?;
            let is_address = match modes[operand] {
                Mode::Position => true,
                Mode::Immediate if opcode.is_jump() => operand == 1 && marks.target,
                Mode::Immediate => stores_constant && marks.returned_to,
                Mode::Relative => false,
            };
            // An operand that the program overwrites holds only a placeholder.
            (is_address && !self.marks[address + 1 + operand].written).then_some(named)
        })
    }

    fn label(&self, address: usize) -> String {
        let start = self.start_of(address);
        let kind = if self.roles[start] == Role::Instruction { 'L' } else { 'D' };
        match address - start {
            0 => format!("{kind}{start}"),
            offset => format!("{kind}{start}+{offset}"),
        }
    }

    /// The statement at `address`, and how many words it covers.
    fn statement(&self, address: usize) -> (String, usize) {
        let Some((instruction, operands)) = self.instruction(address) else {
            return self.data(address);
        };
        let shown = instruction.show(operands.iter().zip(self.addresses_in(address)).map(
            |(word, named)| named.map_or_else(|| word.to_string(), |named| self.label(named)),
        ));
        let words = &self.words[address..][..instruction.opcode.size()];
        // A mnemonic would lose digits that the machine ignores, or an opcode that is overwritten.
        let is_exact = instruction.encode() == words[0];
        (if is_exact { shown } else { format!("{} ; {shown}", numbers(words)) }, words.len())
    }

    /// One line of numbers or of text, and how many words it covers.
    fn data(&self, address: usize) -> (String, usize) {
        let role = self.roles[address];
        let most = if role == Role::Text { CHARACTERS_PER_LINE } else { NUMBERS_PER_LINE };
        let continues = |&next: &usize| self.roles[next] == role && !self.is_labelled[next];
        let rest = (address + 1..self.words.len()).take(most - 1).take_while(continues);
        let words = &self.words[address..][..1 + rest.count()];
        if role == Role::Number {
            return (numbers(words), words.len());
        }
        let text: String = words.iter().filter_map(|&it| printable(it)).map(char::from).collect();
        let line = first_line(&text);
        // For printable ASCII, Rust's escapes are the assembler's.
        (format!("data {line:?}"), line.len())
    }
}

/// A line with the blank lines around it. One that fills the width is broken after a space.
fn first_line(text: &str) -> &str {
    let content = text.trim_start_matches('\n');
    match content.split_once('\n') {
        Some((_, rest)) => &text[..text.len() - rest.trim_start_matches('\n').len()],
        None if text.len() < CHARACTERS_PER_LINE => text,
        None => text.rfind(' ').map_or(text, |space| &text[..=space]),
    }
}

fn printable(word: i64) -> Option<u8> {
    u8::try_from(word).ok().filter(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t'))
}

/// Tables of small numbers have printable runs too, so a short run must look like words.
fn reads_as_text(run: &[u8]) -> bool {
    let count = |is_kind: fn(&u8) -> bool| run.iter().filter(|byte| is_kind(byte)).count();
    let unusual = count(|it| !it.is_ascii_alphabetic() && !b" \n,.!?:'".contains(it));
    let is_prose = count(|it| it.is_ascii_lowercase() || *it == b' ') >= 2 + 2 * unusual;
    let is_line = unusual == 0 && run.ends_with(b"\n");
    let is_capitals = count(|it| it.is_ascii_uppercase() || *it == b' ') == run.len();
    run.len() >= MIN_TEXT
        && run.iter().any(u8::is_ascii_graphic)
        && (run.len() >= CERTAIN_TEXT || is_prose || is_line || is_capitals)
}

fn numbers(words: &[i64]) -> String {
    format!("data {}", words.iter().join(", "))
}
