//! Downloading a day's input and page, and filling in its title and its example.

use crate::files;
use crate::site::calendar;
use crate::site::client::Site;
use crate::site::failure::is_fatal;
use crate::site::page::{Block, Page};
use crate::store::fetcher::Fetcher;
use crate::store::pages;
use crate::tasks::example;
use crate::workspace::day_manifest::DayManifest;
use crate::workspace::day_source::DaySource;
use crate::workspace::samples::FIRST_SAMPLE;
use crate::workspace::scaffold;
use anyhow::{Error, Result, bail, ensure};
use harness::Inputs;
use messages::note;
use plaintext::excerpt;
use solution::{Part, Puzzle};

/// Fills in the title and the example, if either is missing. Fails if there is nothing to write.
pub(super) fn fill_in_registered_day(day: &DayManifest) -> Result<()> {
    let puzzle = day.puzzle;
    let registered = format!("{puzzle} is already registered");
    let how_to_run = format!("run it with `cargo xtask run {puzzle}`");
    let is_untitled = DaySource::read(&day.library_source).is_untitled();
    ensure!(is_untitled || lacks_example(day), "{registered}; {how_to_run}");

    let inputs = Inputs::locate();
    let site = find_site(&inputs, puzzle);
    let Some(page) = download(&inputs, site, puzzle) else {
        bail!("{registered}, and filling it in needs a token and its page; {how_to_run}");
    };
    let has_written = fill_in(day, &page)?;
    ensure!(has_written, "{registered}; {how_to_run}");
    Ok(())
}

/// `None`, after a note, if there is no usable token.
pub(super) fn find_site(inputs: &Inputs, puzzle: Puzzle) -> Option<Site> {
    match Site::if_token() {
        Ok(Some(site)) => Some(site),
        Ok(None) => {
            if !inputs.has_input(puzzle) {
                note!(
                    "note: no session token was found, and {}",
                    inputs.missing_input_advice(puzzle)
                );
            }
            None
        }
        Err(error) => {
            warn_of_no_input(puzzle, &error);
            None
        }
    }
}

/// Fetches the input, and returns the puzzle's page if it can be had. A failure is only a warning.
pub(super) fn download(inputs: &Inputs, site: Option<Site>, puzzle: Puzzle) -> Option<Page> {
    let saved_page = pages::load(inputs, puzzle).unwrap_or(None);
    let Some(site) = site else { return saved_page };
    let mut fetcher = Fetcher::with_site(inputs, site);
    if let Err(error) = fetcher.fetch_input(puzzle) {
        warn_of_no_input(puzzle, &error);
        if is_fatal(&error) || !calendar::is_unlocked(puzzle) {
            return saved_page;
        }
    }
    if saved_page.is_some() { saved_page } else { fetch_page_or_warn(&mut fetcher, puzzle) }
}

fn fetch_page_or_warn(fetcher: &mut Fetcher, puzzle: Puzzle) -> Option<Page> {
    match fetcher.fetch_page(puzzle) {
        Ok(page) => Some(page),
        Err(error) => {
            note!("warning: no title or example yet: {error:#}");
            note!("get them with `cargo xtask new {puzzle}`");
            None
        }
    }
}

fn warn_of_no_input(puzzle: Puzzle, error: &Error) {
    note!("warning: no input yet: {error:#}");
    note!("get it with `cargo xtask fetch {puzzle}`");
}

/// Writes the title and the likely example, where the user has written nothing. It looks only now,
/// since they may have been editing during the countdown. Returns whether it wrote anything.
pub(super) fn fill_in(day: &DayManifest, page: &Page) -> Result<bool> {
    let mut has_written = false;
    let source = DaySource::read(&day.library_source);
    if source.is_untitled() {
        source.save_title(&page.title)?;
        note!("the title is {}", excerpt(&page.title));
        has_written = true;
    }
    if lacks_example(day) {
        match page.likely_example(Part::One) {
            Some(block) => {
                save_example(day, page, &block)?;
                has_written = true;
            }
            None => note!("part 1 has no block to take as its example, so {FIRST_SAMPLE} is empty"),
        }
    }
    Ok(has_written)
}

/// An Intcode day's examples are seldom whole inputs, so it gets no guess.
fn lacks_example(day: &DayManifest) -> bool {
    !scaffold::is_intcode(day.puzzle) && files::is_empty_file(&day.folder.join(FIRST_SAMPLE))
}

fn save_example(day: &DayManifest, page: &Page, block: &Block) -> Result<()> {
    files::replace(&day.folder.join(FIRST_SAMPLE), &block.text)?;
    let count = page.blocks().len();
    note!("{FIRST_SAMPLE} has block {} of {count}, the likely example:", block.number);
    example::show_saved(block, day.puzzle);
    example::show_likely_answer(page, Part::One);
    Ok(())
}
