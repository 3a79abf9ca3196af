//! A source's names, for reading the addresses that users type and for showing addresses to them.

use anyhow::{Context, Result, anyhow, ensure};
use intcode::Assembly;
use plaintext::{excerpt, is_blank};
use std::collections::BTreeMap;
use std::ops::Range;

/// The name of the relative base.
const BASE: &str = "rb";
pub(crate) const MAX_RANGE: u64 = 1 << 20;
/// A label at the very end of a program, such as a stack's, names this many words after it.
const END_LABEL_REACH: u64 = 1 << 16;

/// Labels and constants. A program that has no source has none.
#[derive(Default)]
pub(crate) struct Symbols {
    pub(crate) assembly: Option<Assembly>,
    /// Where several labels share an address, this has the last one.
    labels: BTreeMap<u64, String>,
    /// No address from here on is shown by a label.
    end: u64,
}

impl Symbols {
    /// The names of a source.
    pub(crate) fn new(assembly: Assembly) -> Self {
        let labels: BTreeMap<_, _> =
            assembly.labels().map(|(name, at)| (at, name.to_owned())).collect();
        let length = assembly.program().words().len() as u64;
        let end = length + if labels.contains_key(&length) { END_LABEL_REACH } else { 0 };
        Self { assembly: Some(assembly), labels, end }
    }

    /// An address as the nearest label at or before it, with an offset.
    pub(crate) fn label(&self, address: u64) -> Option<String> {
        let (&start, label) = self.labels.range(..=address).next_back()?;
        let offset = address - start;
        (address < self.end).then(|| match offset {
            0 => label.clone(),
            _ => format!("{label}+{offset}"),
        })
    }

    pub(crate) fn label_at(&self, address: u64) -> Option<&str> {
        self.labels.get(&address).map(String::as_str)
    }

    /// The name that the source gives for the operand at `address`, unless it was overwritten.
    pub(crate) fn operand(&self, address: u64, word: i64) -> Option<&str> {
        let assembly = self.assembly.as_ref()?;
        assembly.operand_name(address).filter(|name| assembly.value(name) == Some(word))
    }

    /// An address by its label, or else as a number.
    pub(crate) fn show(&self, address: i64) -> String {
        let label = u64::try_from(address).ok().and_then(|address| self.label(address));
        label.unwrap_or_else(|| address.to_string())
    }

    /// Reads a sum of numbers and names, with or without `[ ]`. It can use `rb` if there is a
    /// `base`.
    pub(crate) fn address(&self, text: &str, base: Option<i64>) -> Result<u64> {
        let value = self.evaluate(text, base)?;
        let address = i64::try_from(value).ok().and_then(|word| u64::try_from(word).ok());
        address.with_context(|| format!("{value} is not an address; they go from 0 to 2^63-1"))
    }

    /// Reads a range `A..B`, or an address, which is a range of one word.
    pub(crate) fn range(&self, text: &str, base: Option<i64>) -> Result<Range<u64>> {
        let Some((start, end)) = text.split_once("..") else {
            return self.address(text, base).map(|address| address..address + 1);
        };
        let (start, end) = (self.address(start, base)?, self.address(end, base)?);
        ensure!(start <= end, "the range ends before it starts; write it as LOW..HIGH");
        ensure!(end - start <= MAX_RANGE, "a range holds at most {MAX_RANGE} words; split it");
        Ok(start..end)
    }

    /// Reads `RANGE=VALUE`.
    pub(crate) fn assignment(&self, text: &str, base: Option<i64>) -> Result<(Range<u64>, i64)> {
        let (address, value) = text.split_once('=').context("expected ADDR=VALUE, such as 0=2")?;
        let is_base = base.is_some() && address.trim().eq_ignore_ascii_case(BASE);
        ensure!(!is_base, "the base itself can't be set; for the word it points at, write `[rb]`");
        let addresses = self.range(address, base)?;
        ensure!(!value.contains('['), "a value can't be read from memory; give it without [ ]");
        let value = self.evaluate(value, base)?;
        let word =
            value.try_into().map_err(|_| anyhow!("{value} does not fit in a 64-bit word"))?;
        Ok((addresses, word))
    }

    fn evaluate(&self, text: &str, base: Option<i64>) -> Result<i128> {
        let text = text.split(';').next().unwrap_or_default().trim_matches(is_blank);
        let sum = text.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(text);
        let sum = sum.trim_matches(is_blank).replace('-', "+-");
        let signed = |term: &str| match term.strip_prefix('-') {
            Some(term) => Ok(-self.term(term, base)?),
            None => self.term(term, base),
        };
        sum.strip_prefix('+').unwrap_or(&sum).split('+').map(signed).sum()
    }

    fn term(&self, text: &str, base: Option<i64>) -> Result<i128> {
        let term = text.trim_matches(is_blank);
        let quoted = excerpt(term);
        ensure!(!term.is_empty(), "expected a number or a name");
        let is_word = term.chars().all(|it| it.is_alphanumeric() || it == '_');
        ensure!(is_word, "expected one address or value, found {quoted}");
        if term.starts_with(|first: char| first.is_ascii_digit()) {
            let number = term.parse::<u64>().ok().map(i128::from);
            return number.with_context(|| format!("{quoted} is not a 64-bit decimal number"));
        } else if term.eq_ignore_ascii_case(BASE) {
            return base
                .map(i128::from)
                .with_context(|| format!("`{BASE}` is known only in the debugger"));
        }
        let advice = match self.assembly {
            None => "give a number, or a .asm file that has labels",
            Some(_) => "check it against the source",
        };
        let value = self.assembly.as_ref().and_then(|assembly| assembly.value(term));
        // The names that `disasm` prints are addresses, so they need no source.
        let value = value.or_else(|| term.strip_prefix(['L', 'D'])?.parse().ok());
        value
            .map(i128::from)
            .with_context(|| format!("{quoted} is not a label or a constant; {advice}"))
    }
}
