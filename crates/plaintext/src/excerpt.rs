//! Printing a text that can't be trusted.

/// The whole text, with its control characters escaped, apart from its line breaks.
pub fn escaped(text: &str) -> String {
    let is_plain = |it: char| it == '\n' || !it.is_control();
    let escape = |it| if is_plain(it) { it.to_string() } else { it.escape_debug().to_string() };
    text.chars().map(escape).collect()
}

/// The start of an untrusted text, in backticks, short and safe to print.
pub fn excerpt(text: &str) -> String {
    let mut quoted = String::from("`");
    let mut characters = text.chars();
    for character in characters.by_ref().take(40) {
        match character {
            '"' | '\'' | '\\' => quoted.push(character),
            _ => quoted.extend(character.escape_debug()),
        }
    }
    quoted + if characters.next().is_some() { "...`" } else { "`" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_is_short_and_shows_what_is_invisible() {
        assert_eq!(excerpt("\x1b[2J\"é\u{200b}\n"), r#"`\u{1b}[2J"é\u{200b}\n`"#);
        assert_eq!(excerpt(&"x".repeat(41)), format!("`{}...`", "x".repeat(40)));
    }
}
