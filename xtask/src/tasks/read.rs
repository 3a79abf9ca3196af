//! `cargo xtask read`.

use crate::files;
use crate::site::client::Site;
use crate::site::page::{Block, Page};
use crate::site::render::render;
use crate::site::token::Token;
use crate::store::fetcher::Fetcher;
use crate::store::pages;
use crate::workspace::{choice::Choice, scaffold};
use anyhow::{Context, Result, ensure};
use harness::{Inputs, PuzzleName};
use messages::note;
use plaintext::{excerpt, name_of};
use solution::{Part, Puzzle};
use std::io::{self, Write};
use std::path::Path;

const MORE_SAMPLES: &str = "    const MORE_SAMPLES: &[Sample] =
        &[Sample { input: include_str!(\"../sample2.txt\"), answers: [None, None] }];";

/// Shows a puzzle's description, which is downloaded once and saved
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask read 2022/5 | less
  cargo xtask read --part 2
  cargo xtask read --example 3 --save")]
pub(crate) struct Options {
    /// A registered day, or any YEAR/DAY [default: this folder's day, or else the last]
    puzzle: Option<PuzzleName>,
    /// Shows one part only, and the likely answer to its example
    #[arg(long, value_name = "1|2")]
    part: Option<Part>,
    /// Prints block N alone [default: the likely example of part 1, or of --part]
    #[arg(long, value_name = "N")]
    example: Option<Option<usize>>,
    /// Saves that block as the day's sample.txt, or as sample2.txt if it is in part 2
    #[arg(long, requires = "example")]
    save: bool,
    /// Downloads the page again
    #[arg(long)]
    refresh: bool,
}

pub(crate) fn run(Options { puzzle, part, example, save, refresh }: Options) -> Result<()> {
    let choice = Choice::new(puzzle)?;
    let puzzle = choice.puzzle;
    let day = save.then(|| choice.day()).transpose()?;
    let page = page(&Inputs::locate(), puzzle, part, refresh)
        .with_context(|| format!("can't read {puzzle}"))?;
    ensure!(
        part != Some(Part::Two) || page.has_part_2(),
        "{puzzle} has no part 2 yet; the site shows it to your session token once part 1 is accepted"
    );
    match (example.map(|number| block(&page, number, part)).transpose()?, day) {
        (Some(block), Some(day)) => save_sample(block, &day.package.folder)?,
        (Some(block), None) => io::stdout().write_all(block.text.as_bytes())?,
        (None, _) => {
            anstream::stdout().write_all(render(&page, part).as_bytes())?;
        }
    }
    io::stdout().flush()?;
    if let Some(answer) = part.and_then(|part| page.likely_answer(part)) {
        note!("the example's answer may be {}", excerpt(&answer));
    }
    Ok(())
}

/// The saved page, after a request for a newer one if that is called for.
fn page(inputs: &Inputs, puzzle: Puzzle, part: Option<Part>, refresh: bool) -> Result<Page> {
    let fetch =
        |token: Result<_>| Fetcher::with_site(inputs, Site::new(token?)?).fetch_page(puzzle);
    let Some(saved) = pages::load(inputs, puzzle)? else { return fetch(Token::find()) };
    let wants_part_2 = !saved.has_part_2()
        && part
            .map_or_else(|| pages::is_outdated(inputs, puzzle, &saved), |part| part == Part::Two);
    match Token::find() {
        Ok(None) if wants_part_2 && !refresh => note!("note: part 2 needs a session token"),
        token if wants_part_2 || refresh => match fetch(token) {
            Ok(page) => return Ok(page),
            Err(error) => note!("warning: this is the saved page: {error:#}"),
        },
        _ => {}
    }
    Ok(saved)
}

fn block(page: &Page, number: Option<usize>, part: Option<Part>) -> Result<Block> {
    let (blocks, meant) = (page.blocks(), part.unwrap_or(Part::One));
    let number = number.or_else(|| Some(page.likely_example(meant)?.number));
    let number = number.with_context(|| {
        format!("part {meant} has no block; its example is in its text, or in the other part")
    })?;
    let block =
        page.blocks().into_iter().find(|block| block.number == number).with_context(|| {
            let count = blocks.len();
            format!("there is no block {number}; the page has {count}; for part 2's, add --refresh")
        })?;
    ensure!(part.is_none() || Some(block.part) == part, "block {number} is not in part {meant}");
    Ok(block)
}

fn save_sample(block: Block, folder: &Path) -> Result<()> {
    let file = if block.part == Part::One { scaffold::SAMPLE } else { "sample2.txt" };
    files::replace(&folder.join(file), block.text)?;
    let saved = format!("saved {}", name_of(&folder.join(file)));
    match file {
        _ if scaffold::includes(folder, file) => note!("{saved}"),
        scaffold::SAMPLE => note!("{saved}; include it in the day's `SAMPLE`"),
        _ => {
            note!("{saved}; paste this below the day's `SAMPLE`, with its answer as the second:");
            writeln!(io::stdout(), "{MORE_SAMPLES}")?;
        }
    }
    Ok(())
}
