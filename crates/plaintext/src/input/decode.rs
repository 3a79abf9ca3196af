//! Decoding a file's bytes as text.

use super::problem::{Problem, diagnose};

/// Decodes an input: UTF-8, or UTF-16 with a byte-order mark. Every line end becomes `\n`.
///
/// # Errors
/// Names the [`Problem`] if the bytes are not text, or are text of a kind that is never an input.
pub fn decode(bytes: &[u8]) -> Result<String, Problem> {
    let text = decode_any(bytes)?;
    diagnose(&text).map_or(Ok(text), Err)
}

/// Decodes a text, without checking whether it could be an input.
pub(super) fn decode_any(bytes: &[u8]) -> Result<String, Problem> {
    // A byte-order mark overrides UTF-8, and is removed.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        let is_encrypted = text.starts_with("\0GITCRYPT");
        return Err(if is_encrypted { Problem::GitCrypt } else { Problem::Binary });
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if is_malformed {
        let valid = text.chars().take_while(|&it| it != char::REPLACEMENT_CHARACTER);
        return Err(Problem::Encoding(1 + valid.filter(|&it| it == '\n').count()));
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        for text in ["é\n2\n", "é\r\n2\r\n", "é\r2\r"] {
            let marked = format!("\u{feff}{text}");
            let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
                assert_eq!(decode(bytes).as_deref(), Ok("é\n2\n"));
            }
        }
    }

    #[test]
    fn what_is_not_an_input_is_named() {
        let cases: [(&[u8], Problem); 16] = [
            (b"", Problem::Empty),
            (b"\xEF\xBB\xBF \r\n", Problem::Empty),
            (b"\x89PNG\0\0", Problem::Binary),
            (b"\xFF\xFE\0\x001\0\0\0", Problem::Binary),
            (b"1\n2\xA0", Problem::Encoding(2)),
            (b"1\r2\r\n3\xA0", Problem::Encoding(3)),
            (b"\xFF\xFE1\x002", Problem::Encoding(1)),
            (b"\xFF\xFE\0\xD8", Problem::Encoding(1)),
            (b"\0GITCRYPT\0abc", Problem::GitCrypt),
            (b"version https://git-lfs.github.com/spec/v1\n", Problem::LfsPointer),
            (b"{\\rtf1\\ansi 1,2}", Problem::Rtf),
            (b"\n<!-- saved -->\n<HTML>", Problem::Html),
            (b"Please log in.", Problem::SiteMessage("please log in")),
            (b"Please don't repeatedly request it", Problem::SiteMessage("before it unlocks")),
            (b"404 Not Found\n", Problem::SiteMessage("404")),
            (b"500 Internal Server Error\n", Problem::SiteMessage("500")),
        ];
        for (bytes, problem) in cases {
            assert_eq!(decode(bytes), Err(problem));
            // The `intcode` command shows these too, and its user may have no workspace.
            assert!(!problem.to_string().contains("xtask"));
        }
    }

    #[test]
    fn inputs_that_only_resemble_a_problem_are_accepted() {
        for text in
            ["<x=1, y=2, z=3>", "<<>^v", "{{<a>}}", "404 players", "500,1", "; 404 Not Found"]
        {
            assert_eq!(decode(text.as_bytes()).as_deref(), Ok(text));
        }
    }
}
