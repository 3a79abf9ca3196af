//! Reads the text that people supply, from a file's bytes to its words, and says what is wrong with
//! it.
//!
//! [`read`] turns a file into a `String`, or names the [`Problem`] with it. A [`Scanner`] then finds
//! the words, past any quotes, title and comments, and a [`SyntaxError`] says where a parser stopped.

mod excerpt;
mod input;
mod parsing;

pub use excerpt::{escaped, excerpt};
pub use input::decode::decode;
pub use input::file::{MAX_BYTES, ReadError, check_links, name_of, read, read_if_present};
pub use input::problem::Problem;
pub use parsing::blank::is_blank;
pub use parsing::error::SyntaxError;
pub use parsing::scanner::{Gap, Scanner};
