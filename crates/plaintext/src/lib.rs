//! Text between the user and the workspace's commands, handled in one place.
//!
//! A file becomes a `String` through [`read`], which decodes it and names anything that is not
//! an input at all. A parser then takes the pasted wrapping off with [`unwrap_paste`], and reports
//! what it can't read as a [`SyntaxError`].

mod decode;
mod file;
mod message;
mod paste;
mod syntax;

pub use decode::{Problem, decode};
pub use file::{MAX_BYTES, ReadError, name_of, read, read_if_present};
pub use message::{excerpt, fail, note};
pub use paste::{is_blank, unwrap_paste};
pub use syntax::SyntaxError;
