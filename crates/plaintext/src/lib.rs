//! The text that the workspace's commands read from the user and write back. This crate has three
//! jobs, each in its own module:
//!
//! - **Reading input.** [`read`] turns a file into a `String`, or names the [`Problem`] with it.
//! - **Parsing helpers.** A [`Scanner`] reads the content of a pasted or hand-edited file, past its
//!   quotes, title and comments. A [`SyntaxError`] says where a parser stopped.
//! - **Messages.** [`note`] and [`fail`] write to standard error, and [`excerpt`] quotes a text.

mod input;
mod message;
mod parsing;

pub use input::decode::decode;
pub use input::file::{MAX_BYTES, ReadError, name_of, read, read_if_present};
pub use input::problem::Problem;
pub use message::{excerpt, fail, note};
pub use parsing::blank::is_blank;
pub use parsing::error::SyntaxError;
pub use parsing::paste::unwrap_paste;
pub use parsing::scanner::{Gap, Scanner};
