//! Files that hold something other than an input.

use crate::parsing::blank::is_blank;

/// Why some bytes are not a usable text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    /// Nothing but white space.
    #[error("it is empty; put the text in it, or delete it")]
    Empty,
    /// Data with zero bytes in it.
    #[error("it holds binary data, or an unsupported encoding; save it as UTF-8 text")]
    Binary,
    /// Bytes that are not valid in the text's encoding.
    #[error("it is not valid UTF-8 or UTF-16, from line {0}; save it as UTF-8 text")]
    Encoding(usize),
    /// A file that git-crypt has not unlocked.
    #[error("it is encrypted by git-crypt; run `git-crypt unlock`")]
    GitCrypt,
    /// Git LFS's stand-in for a file.
    #[error("it is a Git LFS pointer; run `git lfs pull` to get the file itself")]
    LfsPointer,
    /// A word processor's document.
    #[error("it is an RTF document; save it as plain text")]
    Rtf,
    /// A web page.
    #[error("it is an HTML page; save the input itself as plain text")]
    Html,
    /// One of the site's error messages, by name.
    #[error(
        "it holds the site's \"{0}\" message in place of an input; \
         delete the file and download the input again"
    )]
    SiteMessage(&'static str),
}

/// How each of the site's messages starts, and its name.
const SITE_MESSAGES: [(&str, &str); 7] = [
    ("puzzle inputs differ by user", "please log in"),
    ("please log in", "please log in"),
    ("please don't repeatedly request", "before it unlocks"),
    ("404 not found", "404"),
    ("404: not found", "404"),
    ("500 internal server error", "500"),
    ("internal server error", "500"),
];

/// Real inputs may start with `<` too, so a page has to show one of these.
const HTML_TAGS: [&str; 9] =
    ["<!doctype", "<html", "<head", "<body", "<meta", "<title", "<script", "</pre>", "</h1>"];

/// Recognises the texts that end up in an input's file by mistake.
pub(super) fn diagnose(text: &str) -> Option<Problem> {
    let content = text.trim_start_matches(is_blank);
    let start = content.chars().take(1024).collect::<String>().to_lowercase();
    if start.is_empty() {
        Some(Problem::Empty)
    } else if start.starts_with("version https://git-lfs") {
        Some(Problem::LfsPointer)
    } else if start.starts_with("{\\rtf") {
        Some(Problem::Rtf)
    } else if start.starts_with('<') && HTML_TAGS.iter().any(|tag| start.contains(tag)) {
        Some(Problem::Html)
    } else {
        let (_, name) = SITE_MESSAGES.iter().find(|(opening, _)| start.starts_with(opening))?;
        Some(Problem::SiteMessage(name))
    }
}
