//! `cargo xtask read`.

use crate::files;
use crate::site::client::Site;
use crate::site::page::{Block, Page};
use crate::site::render::render;
use crate::site::token::Token;
use crate::store::fetcher::Fetcher;
use crate::store::pages;
use crate::tasks::example;
use crate::workspace::choice::Choice;
use crate::workspace::day_source::DaySource;
use crate::workspace::days::{DayCrate, Workspace};
use crate::workspace::samples::{self, Destination};
use anyhow::{Context, Result, bail};
use harness::{Inputs, PuzzleName};
use messages::note;
use solution::{Part, Puzzle};
use std::io::{self, Write};

/// Shows a puzzle's description, which is downloaded once and saved
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask read 2022/5 | less
  cargo xtask read --part 2
  cargo xtask read --example 3 --save")]
pub(crate) struct Arguments {
    /// A registered day, or any YEAR/DAY [default: this folder's day, or else the last]
    puzzle: Option<PuzzleName>,
    /// Shows one part only, and the likely answer to an example in it
    #[arg(long, value_name = "1|2")]
    part: Option<Part>,
    /// Prints block N alone [default: the likely example of part 1, or of --part]
    #[arg(long, value_name = "N")]
    example: Option<Option<usize>>,
    /// Saves that block as one of the day's samples, and never over text of your own
    #[arg(long, requires = "example")]
    save: bool,
    /// Downloads the page again
    #[arg(long)]
    refresh: bool,
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    let choice = Choice::new(arguments.puzzle)?;
    let puzzle = choice.puzzle;
    let day_to_save_in = if arguments.save { Some(choice.day()?) } else { None };
    let page = get_page(puzzle, &arguments).with_context(|| format!("can't read {puzzle}"))?;
    if arguments.part == Some(Part::Two) && !page.has_part_2() {
        bail!(
            "{puzzle} has no part 2 yet; the site shows it to your session token once part 1 is \
             accepted"
        );
    }

    if let Some(number) = arguments.example {
        let block = choose_block(&page, number, arguments.part)?;
        match day_to_save_in {
            Some(day) => save_sample(&block, &page, day)?,
            None => write!(io::stdout(), "{}", block.text)?,
        }
    } else {
        write!(anstream::stdout(), "{}", render(&page, arguments.part))?;
    }
    io::stdout().flush()?;

    if let Some(part) = arguments.part {
        example::show_likely_answer(&page, part);
    }
    Ok(())
}

/// The saved page, after a request for a newer one if that is called for.
fn get_page(puzzle: Puzzle, arguments: &Arguments) -> Result<Page> {
    let inputs = Inputs::locate();
    let Some(saved) = pages::load(&inputs, puzzle)? else { return fetch_page(&inputs, puzzle) };
    if !arguments.refresh {
        if !needs_part_2(&inputs, puzzle, &saved, arguments.part) {
            return Ok(saved);
        }
        if let Ok(None) = Token::find() {
            note!("note: part 2 needs a session token");
            return Ok(saved);
        }
    }
    match fetch_page(&inputs, puzzle) {
        Ok(page) => Ok(page),
        Err(error) => {
            note!("warning: this is the saved page: {error:#}");
            Ok(saved)
        }
    }
}

/// Whether the saved page lacks part 2, although that is asked for or should be there by now.
fn needs_part_2(inputs: &Inputs, puzzle: Puzzle, saved: &Page, wanted: Option<Part>) -> bool {
    if saved.has_part_2() {
        return false;
    }
    match wanted {
        Some(part) => part == Part::Two,
        None => pages::is_outdated(inputs, puzzle, saved),
    }
}

/// Part 1 needs no token.
fn fetch_page(inputs: &Inputs, puzzle: Puzzle) -> Result<Page> {
    let site = Site::new(Token::find()?)?;
    Fetcher::with_site(inputs, site).fetch_page(puzzle)
}

/// The block with this number, or else the likely example of the part.
fn choose_block(page: &Page, number: Option<usize>, part: Option<Part>) -> Result<Block> {
    let Some(number) = number else {
        let part = part.unwrap_or(Part::One);
        return page.likely_example(part).with_context(|| {
            format!("part {part} has no block; its example is in its text, or in the other part")
        });
    };
    let blocks = page.blocks();
    let count = blocks.len();
    let Some(block) = blocks.into_iter().find(|block| block.number == number) else {
        let advice = if page.has_part_2() { "" } else { "; for part 2's, add --refresh" };
        bail!("there is no block {number}; the page has {count}{advice}");
    };
    if let Some(part) = part
        && block.part != part
    {
        bail!("block {number} is not in part {part}");
    }
    Ok(block)
}

fn save_sample(block: &Block, page: &Page, day: &DayCrate) -> Result<()> {
    let workspace = Workspace::get()?;
    let folder = &day.package.folder;
    let file_name = match samples::destination(block, page, folder)? {
        Destination::Holds(name) => {
            let path = folder.join(&name);
            note!("block {} is already in {}", block.number, workspace.relative_name(&path));
            name
        }
        Destination::Replaceable(name) => {
            let path = folder.join(&name);
            files::replace(&path, &block.text)?;
            note!("saved block {} as {}", block.number, workspace.relative_name(&path));
            example::show_saved(block, day.puzzle);
            name
        }
    };
    let source = DaySource::read(&day.package.library_source());
    if !source.includes(&file_name) {
        print_what_to_paste(&source, &file_name, block.part)?;
    }
    Ok(())
}

fn print_what_to_paste(source: &DaySource, file_name: &str, part: Part) -> io::Result<()> {
    let entry =
        format!("Sample {{ input: include_str!(\"../{file_name}\"), answers: [None, None] }}");
    let which_none = if part == Part::One { "first" } else { "second" };
    let advice = format!("and write its answer in place of the {which_none} `None`");
    if source.has_more_samples() {
        note!("paste this into the day's `MORE_SAMPLES`, {advice}:");
        writeln!(io::stdout(), "        {entry},")
    } else {
        note!("paste this into the day's `impl Solution`, {advice}:");
        writeln!(io::stdout(), "    const MORE_SAMPLES: &[Sample] =\n        &[{entry}];")
    }
}
