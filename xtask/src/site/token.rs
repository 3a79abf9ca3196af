//! Finding the session token, where other tools keep it too.

use crate::files::under;
use crate::site::address::variable;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use std::env;
use std::path::{Path, PathBuf};

pub(crate) const VARIABLES: [&str; 2] = ["AOC_SESSION", "ADVENT_OF_CODE_SESSION"];

pub(crate) const HOW_TO_GET_ONE: &str = "no session token was found. Log in to adventofcode.com, open the \
    browser's developer tools, and under Storage or Application copy the value of the cookie `session`. \
    Put it in $AOC_SESSION, or in the file ~/.adventofcode.session";

/// aocd's file. The token is its first word, and a label may follow.
const AOCD_FILE: &str = "token";

/// Not `Debug` or `Display`, so that it can't be printed by accident.
pub(crate) struct Token {
    pub(crate) secret: String,
    pub(crate) source: String,
    /// The later sources that also have a token.
    hidden: Vec<String>,
}

impl Token {
    /// Takes the token from the first source that is not empty.
    pub(crate) fn find() -> Result<Option<Self>> {
        let variables = VARIABLES.into_iter().map(|name| (format!("${name}"), Ok(variable(name))));
        let files = files().map(|path| (plaintext::name_of(&path), read(&path)));
        let mut found = variables.chain(files).filter_map(|(source, text)| {
            let text = text
                .map(|text| text.map(|text| bare(&text).to_owned()).filter(|it| !it.is_empty()));
            Some((source, text.transpose()?))
        });
        let Some((source, secret)) = found.next() else { return Ok(None) };
        let secret = secret?;
        ensure!(
            secret.bytes().all(|byte| byte.is_ascii_hexdigit()),
            "the token in {source} is not hexadecimal; copy only the value of the cookie `session`"
        );
        Ok(Some(Self { secret, source, hidden: found.map(|(source, _)| source).collect() }))
    }

    pub(crate) fn advice_on_refusal(&self) -> String {
        let hidden = match self.hidden.iter().join(" and ") {
            none if none.is_empty() => none,
            others => format!(", or remove it, since it hides {others}"),
        };
        format!(
            "the token in {} was not accepted, and may have expired; log in and copy the cookie `session` again{hidden}",
            self.source
        )
    }
}

fn files() -> impl Iterator<Item = PathBuf> {
    let home = env::home_dir();
    let config =
        if cfg!(windows) { variable("APPDATA").map(PathBuf::from) } else { dirs::config_dir() };
    let aocd = variable("AOCD_CONFIG_DIR").or_else(|| variable("AOCD_DIR"));
    let aocd = aocd.as_deref().unwrap_or("~/.config/aocd");
    let aocd = match aocd.strip_prefix("~/") {
        Some(in_home) => home.as_ref().map(|home| home.join(in_home)),
        None => Some(aocd.into()),
    };
    let cargo_aoc = match env::consts::OS {
        "macos" => "com.github.gobanos.cargo-aoc/credentials.toml",
        "windows" => "gobanos/cargo-aoc/config/credentials.toml",
        _ => "cargo-aoc/credentials.toml",
    };
    [
        (home, ".adventofcode.session"),
        (config.clone(), "adventofcode.session"),
        (aocd, AOCD_FILE),
        (config.clone(), cargo_aoc),
        (config, "cargo-aoc/credentials.toml"),
    ]
    .into_iter()
    .filter_map(|(folder, name)| Some(under(&folder?, name)))
    .unique()
}

fn read(path: &Path) -> Result<Option<String>> {
    let Some(text) = plaintext::read_if_present(path)? else { return Ok(None) };
    if path.ends_with(AOCD_FILE) {
        return Ok(bare(&text).split_whitespace().next().map(str::to_owned));
    }
    if path.extension().is_none_or(|extension| extension != "toml") {
        return Ok(Some(text));
    }
    // The parser's own error would quote the line, and so the token.
    let settings = text.parse::<toml_edit::DocumentMut>().ok().with_context(|| {
        format!("{}: it is not TOML; it should read session = \"...\"", plaintext::name_of(path))
    })?;
    Ok(settings.get("session").and_then(|value| value.as_str()).map(str::to_owned))
}

/// Removes the `session=` prefix and the quotes that are often copied with a cookie.
fn bare(text: &str) -> &str {
    let is_wrapping = |it: char| plaintext::is_blank(it) || "\"'`“”‘’;".contains(it);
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
            assert_eq!(bare(text), "0aF");
        }
    }
}
