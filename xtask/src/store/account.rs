//! Keeping an inputs folder to one account.
//!
//! Tokens change, but an account's inputs don't, and they differ between accounts. So `.account`
//! names one downloaded input, and then lists the tokens that are known to get the same one:
//!
//! ```text
//! 2018/9 SHA-256 of the input
//! SHA-256 of a token
//! ```

use crate::files;
use crate::site::client::Site;
use crate::site::failure::fatal;
use crate::site::throttle::Throttle;
use anyhow::{Context, Result, ensure};
use harness::{Inputs, PuzzleName};
use messages::note;
use plaintext::name_of;
use ring::digest::{self, SHA256};
use solution::Puzzle;
use std::path::PathBuf;

/// Fails if the folder is known to belong to another account than the token's. A token that is new
/// to the folder costs one request.
pub(crate) fn check(inputs: &Inputs, site: &Site, throttle: &mut Throttle) -> Result<()> {
    let (path, name) = (path(inputs), name_of(&path(inputs)));
    let mut check = || {
        let text = plaintext::read_if_present(&path)?.unwrap_or_default();
        let mut words = text.split_whitespace();
        let (Some(token), Some(puzzle)) = (site.token.as_ref(), words.next()) else {
            return Ok(());
        };
        let puzzle = PuzzleName::parse_exact(puzzle);
        let (puzzle, input_digest) = puzzle
            .zip(words.next().filter(|it| it.len() == 2 * SHA256.output_len()))
            .with_context(|| {
                format!("{name}: it should start with a puzzle and a digest; delete it")
            })?;
        let token_digest = digest(&token.secret);
        if words.any(|known| known == token_digest) {
            return Ok(());
        }
        note!("this token is new here, so {puzzle}'s input is downloaded to compare the accounts");
        let input = site.input(throttle, puzzle).context("can't tell whose token this is")?;
        ensure!(
            digest(input) == input_digest,
            "{} belongs to another account than the token in {}; for a second account, set \
             $AOC_INPUTS to a folder of its own; deleting {name} hands this one over",
            name_of(inputs.folder()),
            token.source
        );
        files::replace(&path, format!("{}\n{token_digest}\n", text.trim_end()))
    };
    check().map_err(fatal)
}

/// Gives the folder to the account that has just downloaded this input, unless it has one already.
pub(crate) fn claim(inputs: &Inputs, site: &Site, puzzle: Puzzle, input: &[u8]) -> Result<()> {
    let text = plaintext::read_if_present(&path(inputs))?.unwrap_or_default();
    let Some(token) = site.token.as_ref().filter(|_| text.trim().is_empty()) else { return Ok(()) };
    let (input, token) = (digest(input), digest(&token.secret));
    files::replace(&path(inputs), format!("{puzzle} {input}\n{token}\n"))
}

fn path(inputs: &Inputs) -> PathBuf {
    inputs.folder().join(".account")
}

fn digest(content: impl AsRef<[u8]>) -> String {
    let digest = digest::digest(&SHA256, content.as_ref());
    digest.as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}
