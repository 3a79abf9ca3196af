//! A program's outputs as text.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

/// How many outputs are collected before they are printed.
pub(crate) const BATCH: usize = 4096;

const BUFFER_BYTES: usize = 1 << 16;

/// Prints outputs as numbers or as bytes. Nothing is sure to show before [`flush`](Self::flush).
pub(crate) struct Printer<W: Write> {
    writer: BufWriter<W>,
    pub(crate) is_ascii: bool,
    is_mid_line: bool,
}

impl<W: Write> Printer<W> {
    /// A printer at the start of a line.
    pub(crate) fn new(writer: W, is_ascii: bool) -> Self {
        let writer = BufWriter::with_capacity(BUFFER_BYTES, writer);
        Self { writer, is_ascii, is_mid_line: false }
    }

    /// Prints each value as a byte if it can be one, and otherwise on a line of its own.
    pub(crate) fn outputs(&mut self, mut values: &[i64]) -> io::Result<()> {
        while let [first, rest @ ..] = values {
            let is_byte = |&&value: &&i64| self.is_ascii && u8::try_from(value).is_ok();
            let length = values.iter().take_while(is_byte).count();
            if length == 0 {
                self.line(first)?;
                values = rest;
            } else {
                let bytes: Vec<u8> = values[..length].iter().map(|&value| value as u8).collect();
                self.writer.write_all(&bytes)?;
                self.is_mid_line = !bytes.ends_with(b"\n");
                values = &values[length..];
            }
        }
        Ok(())
    }

    /// Prints on a line of its own.
    pub(crate) fn line(&mut self, text: impl Display) -> io::Result<()> {
        self.end_line()?;
        writeln!(self.writer, "{text}")
    }

    /// Ends the program's last line, if it left one open.
    pub(crate) fn end_line(&mut self) -> io::Result<()> {
        if self.is_mid_line {
            self.is_mid_line = false;
            self.writer.write_all(b"\n")?;
        }
        Ok(())
    }

    /// Writes out what is buffered.
    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
