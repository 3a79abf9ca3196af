//! `cargo xtask new`.

use crate::files;
use crate::site::client::Site;
use crate::site::failure::is_fatal;
use crate::site::page::{Block, Page};
use crate::site::{address, calendar, clock};
use crate::store::fetcher::Fetcher;
use crate::store::pages;
use crate::usage::{Usage, usage};
use crate::workspace::day_manifest::DayManifest;
use crate::workspace::day_source::DaySource;
use crate::workspace::days::Workspace;
use crate::workspace::runner::{Change, RunnerEditor};
use crate::workspace::samples::FIRST_SAMPLE;
use crate::workspace::scaffold;
use anyhow::{Context, Error, Result, bail, ensure};
use harness::{Inputs, PuzzleName};
use messages::note;
use plaintext::excerpt;
use solution::{Part, Puzzle};
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

/// The delay between an unlock and the request, since the user's clock may be ahead of the site's.
const MARGIN: Duration = Duration::from_secs(2);

/// Makes and registers a day's crate, and fetches its input, title and example if a token is found
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask new 2019/9
  cargo xtask new --wait")]
pub(crate) struct Arguments {
    /// A bare day is one of $AOC_YEAR [default: today's puzzle, or with --wait the one that is
    /// about to unlock or has just done so]
    #[arg(value_name = "YEAR/DAY")]
    puzzle: Option<PuzzleName>,
    /// Counts down to the unlock, and fetches the input then
    #[arg(long)]
    wait: bool,
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    let puzzle = choose_puzzle(&arguments)?;
    let unlock = calendar::unlock_time(puzzle)?;
    let workspace = Workspace::get()?;
    let (day, change) =
        add_day(workspace, puzzle).with_context(|| format!("{puzzle} is not added"))?;
    // With --wait, a day that was already registered gets its countdown again.
    if change == Change::NotNeeded && !arguments.wait {
        return fill_in_registered_day(&day);
    }
    print_next_steps(workspace, &day, change)?;

    let inputs = Inputs::locate();
    // The token is checked before the countdown, while there is time to fix it.
    let site = find_site(&inputs, puzzle);
    if arguments.wait {
        count_down(puzzle, unlock + MARGIN);
    }
    let Some(page) = download(&inputs, site, puzzle) else { return Ok(()) };
    if let Err(error) = fill_in(&day, &page) {
        note!("warning: {error:#}");
    }
    Ok(())
}

fn choose_puzzle(arguments: &Arguments) -> Result<Puzzle> {
    match arguments.puzzle {
        Some(name) => match name.with_default_year().map_err(Usage)? {
            Some(puzzle) => Ok(puzzle),
            None => Err(usage("give the year too, as in 2019/9, or set $AOC_YEAR")),
        },
        None if arguments.wait => calendar::awaited_puzzle(clock::now()),
        None => calendar::todays_puzzle(clock::now()),
    }
}

/// Makes the crate and registers it, as far as that is still to do.
fn add_day(workspace: &Workspace, puzzle: Puzzle) -> Result<(DayManifest, Change)> {
    let editor = RunnerEditor::lock(workspace)?;
    files::remove_leftovers(&workspace.root, files::STAGING);
    if let Some(folder) = scaffold::existing_folder(puzzle, workspace) {
        files::remove_leftovers(&folder.join("src"), files::STAGING);
        return register(&editor, &folder);
    }
    let folder = scaffold::new_folder(puzzle, workspace)?;
    scaffold::create(&workspace.root, &folder, puzzle)?;
    let outcome = register(&editor, &folder);
    if outcome.is_err() {
        // It holds only what was made just now.
        let _ = fs::remove_dir_all(&folder);
    }
    outcome
}

fn register(editor: &RunnerEditor, folder: &Path) -> Result<(DayManifest, Change)> {
    let day = DayManifest::read(folder)?;
    let change = editor.add(&day)?;
    Ok((day, change))
}

/// Fills in the title and the example, if either is missing. Fails if there is nothing to write.
fn fill_in_registered_day(day: &DayManifest) -> Result<()> {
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

fn print_next_steps(workspace: &Workspace, day: &DayManifest, change: Change) -> io::Result<()> {
    let puzzle = day.puzzle;
    let status = match change {
        Change::Made => "is now registered",
        Change::NotNeeded => "is already registered",
    };
    let mut stdout = io::stdout();
    writeln!(stdout, "{puzzle} {status}: {}", address::public_page(puzzle))?;
    writeln!(stdout, "Next:")?;
    writeln!(stdout, "  cargo xtask read {puzzle}")?;
    writeln!(stdout, "  edit {}", workspace.relative_name(&day.library_source))?;
    let option = if scaffold::is_intcode(puzzle) { "" } else { " --sample" };
    writeln!(stdout, "  cargo xtask run {puzzle}{option}")
}

/// `None`, after a note, if there is no usable token.
fn find_site(inputs: &Inputs, puzzle: Puzzle) -> Option<Site> {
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

fn count_down(puzzle: Puzzle, end: Duration) {
    let wait = clock::until(end);
    if !wait.is_zero() {
        note!("{}; waiting {}", calendar::announcement(puzzle), clock::in_words(wait));
        clock::count_down(end);
    }
}

/// Fetches the input, and returns the puzzle's page if it can be had. A failure is only a warning.
fn download(inputs: &Inputs, site: Option<Site>, puzzle: Puzzle) -> Option<Page> {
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
fn fill_in(day: &DayManifest, page: &Page) -> Result<bool> {
    let mut has_written = false;
    let source = DaySource::read(&day.library_source);
    if source.is_untitled() {
        source.save_title(&page.title)?;
        note!("the title is {}", excerpt(&page.title));
        has_written = true;
    }
    if lacks_example(day) {
        match page.likely_example(Part::One) {
            Some(example) => {
                save_example(day, page, &example)?;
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

fn save_example(day: &DayManifest, page: &Page, example: &Block) -> Result<()> {
    files::replace(&day.folder.join(FIRST_SAMPLE), &example.text)?;
    let count = page.blocks().len();
    note!("{FIRST_SAMPLE} has block {} of {count}, the likely example", example.number);
    if let Some(answer) = page.likely_answer(Part::One) {
        note!("its answer may be {}; if so, add that to `answers` in `SAMPLE`", excerpt(&answer));
    }
    Ok(())
}
