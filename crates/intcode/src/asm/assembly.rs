//! A program together with the names that its source gave.

use super::assemble::{AssemblyErrors, assemble_with_names};
use super::parse::{Line, Statement};
use crate::program::Program;
use foldhash::HashMap;

/// What [`assemble`](crate::assemble) returns, with the labels that a debugger needs.
///
/// ```
/// let assembly = intcode::Assembly::new("out [total]\n hlt\n total: data 7")?;
/// assert_eq!(assembly.program().words(), [4, 3, 99, 7]);
/// assert_eq!(assembly.labels().collect::<Vec<_>>(), [("total", 3)]);
/// assert_eq!(assembly.operand_name(1), Some("total"));
/// assert_eq!(assembly.instruction_starts(), [0, 2]);
/// # Ok::<(), intcode::AssemblyErrors>(())
/// ```
#[derive(Clone, Debug)]
pub struct Assembly {
    program: Program,
    values: HashMap<String, i64>,
    labels: Vec<(String, u64)>,
    operand_names: HashMap<u64, String>,
    instruction_starts: Vec<u64>,
}

impl Assembly {
    /// Assembles source.
    ///
    /// # Errors
    /// As [`assemble`](crate::assemble).
    pub fn new(source: &str) -> Result<Self, AssemblyErrors> {
        let (program, names) = assemble_with_names(source)?;
        let values = names.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        let (mut labels, mut instruction_starts) = (Vec::new(), Vec::new());
        let mut operand_names = HashMap::default();
        let mut address = 0;
        for mut line in source.lines().map(Line) {
            while let Some(label) = line.label() {
                labels.push((label.to_owned(), address));
            }
            let Ok(Some(statement)) = line.statement() else { continue };
            if let Statement::Instruction(_, operands) = &statement {
                instruction_starts.push(address);
                for (address, (_, sum)) in (address + 1..).zip(operands) {
                    if let ([(1, name)], 0) = (&sum.names[..], sum.number) {
                        operand_names.insert(address, (*name).to_owned());
                    }
                }
            }
            address += statement.size() as u64;
        }
        Ok(Self { program, values, labels, operand_names, instruction_starts })
    }

    /// The words that the source assembles to.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The value of a label or a constant.
    pub fn value(&self, name: &str) -> Option<i64> {
        self.values.get(name).copied()
    }

    /// Each label and its address, in the order of the source.
    pub fn labels(&self) -> impl Iterator<Item = (&str, u64)> {
        self.labels.iter().map(|(name, address)| (name.as_str(), *address))
    }

    /// The label or constant that stands alone as the operand at this address.
    pub fn operand_name(&self, address: u64) -> Option<&str> {
        self.operand_names.get(&address).map(String::as_str)
    }

    /// A warning for the user, if this is a [disassembly](crate::disassemble) whose words an edit
    /// has moved. Its labels follow the words, but addresses that stand as plain numbers don't.
    ///
    /// The sign is a label such as `L12` or `D392` that is not at that address. Labels that merely
    /// count, as `L1`, `L2` and `L3` do, are taken for a person's own.
    pub fn warning(&self) -> Option<String> {
        let numbered = self.labels().filter_map(|(name, address)| {
            Some((name, name.strip_prefix(['L', 'D'])?.parse::<u64>().ok()?, address))
        });
        let numbered: Vec<_> = numbered.collect();
        let only_counts = numbered.iter().all(|&(_, number, _)| number <= numbered.len() as u64);
        let (name, _, address) = numbered.iter().find(|(_, number, address)| number != address)?;
        (!only_counts).then(|| {
            format!(
                "{} is now at address {address}, so an edit has moved the words of this listing, and \
                 addresses that are stored as numbers are wrong; keep each edit the same size",
                plaintext::excerpt(name)
            )
        })
    }

    /// The address of each instruction, in order. All other words are operands or data.
    pub fn instruction_starts(&self) -> &[u64] {
        &self.instruction_starts
    }
}
