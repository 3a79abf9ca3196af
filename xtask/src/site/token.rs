//! Finding the session token, where other tools keep it too.

use crate::files::{read_text_or_empty, under};
use crate::site::address::variable;
use anyhow::{Result, bail, ensure};
use plaintext::name_of;
use std::env;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item};

pub(crate) const VARIABLES: [&str; 2] = ["AOC_SESSION", "ADVENT_OF_CODE_SESSION"];

pub(crate) const HOW_TO_GET_ONE: &str = "no session token was found. Log in to adventofcode.com, \
    open the browser's developer tools, and under Storage or Application copy the value of the \
    cookie `session`. Put it in $AOC_SESSION, or in the file ~/.adventofcode.session";

/// Not `Debug` or `Display`, so that it can't be printed by accident.
pub(crate) struct Token {
    pub(crate) secret: String,
    /// The name of the variable or the file that it came from.
    pub(crate) source: String,
    /// The later sources that also have a token.
    hidden_sources: Vec<String>,
}

/// Somewhere that a token may be kept.
enum Source {
    Variable(&'static str),
    /// A file that has only the token.
    PlainFile(PathBuf),
    /// aocd's file, in which a label may follow the token.
    AocdFile(PathBuf),
    /// cargo-aoc's TOML file.
    CargoAocFile(PathBuf),
}

impl Token {
    /// Takes the token from the first source that is not empty.
    pub(crate) fn find() -> Result<Option<Self>> {
        let sources = sources();
        for (index, source) in sources.iter().enumerate() {
            let secret = source.read()?;
            if secret.is_empty() {
                continue;
            }
            ensure!(
                secret.bytes().all(|byte| byte.is_ascii_hexdigit()),
                "the token in {} is not hexadecimal; copy only the value of the cookie `session`",
                source.name()
            );
            let hidden = sources[index + 1..].iter().filter(|later| !later.is_empty());
            let hidden_sources = hidden.map(Source::name).collect();
            return Ok(Some(Self { secret, source: source.name(), hidden_sources }));
        }
        Ok(None)
    }

    pub(super) fn advice_on_refusal(&self) -> String {
        let mut advice = format!(
            "the token in {} was not accepted, and may have expired; log in and copy the cookie \
             `session` again",
            self.source
        );
        if !self.hidden_sources.is_empty() {
            let hidden = self.hidden_sources.join(" and ");
            advice += &format!(", or remove it, since it hides {hidden}");
        }
        advice
    }
}

impl Source {
    fn name(&self) -> String {
        match self {
            Self::Variable(name) => format!("${name}"),
            Self::PlainFile(path) | Self::AocdFile(path) | Self::CargoAocFile(path) => {
                name_of(path)
            }
        }
    }

    /// The token, or an empty text if there is none.
    fn read(&self) -> Result<String> {
        let text = match self {
            Self::Variable(name) => variable(name).unwrap_or_default(),
            Self::PlainFile(path) => read_text_or_empty(path)?,
            Self::AocdFile(path) => first_word(unwrapped(&read_text_or_empty(path)?)),
            Self::CargoAocFile(path) => read_credentials(path)?,
        };
        Ok(unwrapped(&text).to_owned())
    }

    fn is_empty(&self) -> bool {
        self.read().is_ok_and(|token| token.is_empty())
    }
}

/// In the order in which they are tried.
fn sources() -> Vec<Source> {
    let config_folder =
        if cfg!(windows) { variable("APPDATA").map(PathBuf::from) } else { dirs::config_dir() };
    let mut sources = Vec::from(VARIABLES.map(Source::Variable));
    if let Some(home) = env::home_dir() {
        sources.push(Source::PlainFile(under(&home, ".adventofcode.session")));
    }
    if let Some(folder) = &config_folder {
        sources.push(Source::PlainFile(under(folder, "adventofcode.session")));
    }
    if let Some(folder) = aocd_folder() {
        sources.push(Source::AocdFile(under(&folder, "token")));
    }
    if let Some(folder) = &config_folder {
        for name in cargo_aoc_folders() {
            sources.push(Source::CargoAocFile(under(folder, &format!("{name}/credentials.toml"))));
        }
    }
    sources
}

fn aocd_folder() -> Option<PathBuf> {
    let named = variable("AOCD_CONFIG_DIR").or_else(|| variable("AOCD_DIR"));
    let folder = named.as_deref().unwrap_or("~/.config/aocd");
    match folder.strip_prefix("~/") {
        Some(in_home) => Some(env::home_dir()?.join(in_home)),
        None => Some(folder.into()),
    }
}

/// Relative to the system's folder for settings.
fn cargo_aoc_folders() -> &'static [&'static str] {
    match env::consts::OS {
        "macos" => &["com.github.gobanos.cargo-aoc", "cargo-aoc"],
        "windows" => &["gobanos/cargo-aoc/config", "cargo-aoc"],
        _ => &["cargo-aoc"],
    }
}

fn read_credentials(path: &Path) -> Result<String> {
    // The parser's own error would quote the line, and so the token.
    let Ok(settings) = read_text_or_empty(path)?.parse::<DocumentMut>() else {
        bail!("{}: it is not TOML; it should read session = \"...\"", name_of(path));
    };
    Ok(settings.get("session").and_then(Item::as_str).unwrap_or_default().to_owned())
}

fn first_word(text: &str) -> String {
    text.split_whitespace().next().unwrap_or_default().to_owned()
}

/// Removes the `session=` prefix and the quotes that are often copied with a cookie.
fn unwrapped(text: &str) -> &str {
    let mut rest = text.trim_matches(is_wrapping);
    for prefix in ["cookie", "session"] {
        if let Some((head, tail)) = rest.split_once(['=', ':'])
            && head.trim_matches(is_wrapping).eq_ignore_ascii_case(prefix)
        {
            rest = tail.trim_matches(is_wrapping);
        }
    }
    rest
}

fn is_wrapping(character: char) -> bool {
    plaintext::is_blank(character) || "\"'`“”‘’;".contains(character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_comes_off() {
        for text in [
            "0aF\n",
            "session=0aF",
            "\"session=0aF\"",
            "session = '0aF'",
            "Cookie: session=0aF;",
            "session:\"0aF\"",
        ] {
            assert_eq!(unwrapped(text), "0aF");
        }
    }
}
