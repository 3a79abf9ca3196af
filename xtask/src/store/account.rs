//! Keeping an inputs folder to one account.
//!
//! Tokens change, but an account's inputs don't, and they differ between accounts. So `.account`
//! names one downloaded input, and then lists the tokens that are known to get the same one:
//!
//! ```text
//! 2018/9 SHA-256 of the input
//! SHA-256 of a token
//! ```

use crate::files::{self, read_text_or_empty};
use crate::site::client::Site;
use crate::site::failure::fatal;
use crate::site::throttle::Throttle;
use crate::site::token::Token;
use anyhow::{Context, Result, ensure};
use harness::{Inputs, PuzzleName};
use messages::note;
use plaintext::name_of;
use ring::digest::{self, SHA256};
use solution::Puzzle;
use std::path::{Path, PathBuf};

/// The length of a digest in hexadecimal.
const DIGEST_LENGTH: usize = 64;

/// What `.account` says.
struct Account {
    puzzle: Puzzle,
    input_digest: String,
    token_digests: Vec<String>,
}

/// Fails if the folder is known to belong to another account than the token's. A token that is new
/// to the folder costs one request.
pub(crate) fn check(inputs: &Inputs, site: &Site, throttle: &mut Throttle) -> Result<()> {
    match &site.token {
        Some(token) => check_token(inputs, token, site, throttle).map_err(fatal),
        None => Ok(()),
    }
}

fn check_token(inputs: &Inputs, token: &Token, site: &Site, throttle: &mut Throttle) -> Result<()> {
    let path = path(inputs);
    let Some(mut account) = Account::load(&path)? else { return Ok(()) };
    let token_digest = digest(token.secret.as_bytes());
    if account.token_digests.contains(&token_digest) {
        return Ok(());
    }
    let puzzle = account.puzzle;
    note!("this token is new here, so {puzzle}'s input is downloaded to compare the accounts");
    let input = site.input(throttle, puzzle).context("can't tell whose token this is")?;
    ensure!(
        digest(&input) == account.input_digest,
        "{} belongs to another account than the token in {}; for a second account, set \
         $AOC_INPUTS to a folder of its own; deleting {} hands this one over",
        name_of(inputs.folder()),
        token.source,
        name_of(&path)
    );
    account.token_digests.push(token_digest);
    account.save(&path)
}

/// Gives the folder to the account that has just downloaded this input, unless it has one already.
pub(crate) fn claim(inputs: &Inputs, site: &Site, puzzle: Puzzle, input: &[u8]) -> Result<()> {
    let path = path(inputs);
    let Some(token) = &site.token else { return Ok(()) };
    if Account::load(&path)?.is_some() {
        return Ok(());
    }
    let token_digests = vec![digest(token.secret.as_bytes())];
    Account { puzzle, input_digest: digest(input), token_digests }.save(&path)
}

impl Account {
    /// `None` if the folder is no one's yet.
    fn load(path: &Path) -> Result<Option<Self>> {
        let text = read_text_or_empty(path)?;
        if text.trim().is_empty() {
            return Ok(None);
        }
        let account = Self::parse(&text).with_context(|| {
            format!("{}: it should start with a puzzle and a digest; delete it", name_of(path))
        })?;
        Ok(Some(account))
    }

    fn parse(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace().map(str::to_owned);
        let puzzle = PuzzleName::parse_exact(&words.next()?)?;
        let input_digest = words.next().filter(|word| word.len() == DIGEST_LENGTH)?;
        Some(Self { puzzle, input_digest, token_digests: words.collect() })
    }

    fn save(&self, path: &Path) -> Result<()> {
        let tokens = self.token_digests.join("\n");
        files::replace(path, format!("{} {}\n{tokens}\n", self.puzzle, self.input_digest))
    }
}

fn path(inputs: &Inputs) -> PathBuf {
    inputs.folder().join(".account")
}

/// The SHA-256, in hexadecimal.
fn digest(content: &[u8]) -> String {
    let digest = digest::digest(&SHA256, content);
    digest.as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
}
