//! `cargo xtask new`. It makes and registers the crate here, and then has to [`fill`] it in.

mod fill;

use crate::files;
use crate::site::{address, calendar, clock};
use crate::usage::{Usage, usage};
use crate::workspace::day_manifest::DayManifest;
use crate::workspace::days::Workspace;
use crate::workspace::folders::{self, Folder};
use crate::workspace::runner::{Change, RunnerEditor};
use crate::workspace::scaffold;
use anyhow::{Result, anyhow};
use fill::{download, fill_in, fill_in_registered_day, find_site};
use harness::{Inputs, PuzzleName};
use messages::note;
use solution::Puzzle;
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

/// A day that is now registered.
struct Added {
    day: DayManifest,
    /// As it was found, before any crate was made.
    folder: Folder,
    /// Whether the runner had to be edited.
    change: Change,
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    let puzzle = choose_puzzle(&arguments)?;
    let unlock = calendar::unlock_time(puzzle)?;
    let workspace = Workspace::get()?;
    let added = add_day(workspace, puzzle).map_err(|error| {
        anyhow!("{puzzle} is not added: {error:#}; then run `cargo xtask new {puzzle}` again")
    })?;
    // With --wait, a day that was already registered gets its countdown again.
    if added.change == Change::NotNeeded && !arguments.wait {
        return fill_in_registered_day(&added.day);
    }
    print_status(workspace, &added)?;
    print_next_steps(workspace, &added.day)?;

    let inputs = Inputs::locate();
    // The token is checked before the countdown, while there is time to fix it.
    let mut site = find_site(&inputs, puzzle);
    if arguments.wait && clock::now() < unlock + MARGIN {
        count_down(puzzle, unlock + MARGIN);
        site = find_site(&inputs, puzzle);
    }
    let Some(page) = download(&inputs, site, puzzle) else { return Ok(()) };
    if let Err(error) = fill_in(&added.day, &page) {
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
fn add_day(workspace: &Workspace, puzzle: Puzzle) -> Result<Added> {
    let editor = RunnerEditor::lock(workspace)?;
    files::remove_leftovers(&workspace.root, files::STAGING);
    let folder = folders::locate(puzzle, workspace)?;
    let (day, change) = match &folder {
        Folder::Existing(path) => {
            files::remove_leftovers(&path.join("src"), files::STAGING);
            register(&editor, path)?
        }
        Folder::New { path, .. } => {
            scaffold::create(&workspace.root, path, puzzle)?;
            let outcome = register(&editor, path);
            if outcome.is_err() {
                // It holds only what was made just now.
                let _ = fs::remove_dir_all(path);
            }
            outcome?
        }
    };
    Ok(Added { day, folder, change })
}

fn register(editor: &RunnerEditor, folder: &Path) -> Result<(DayManifest, Change)> {
    let day = DayManifest::read(folder)?;
    let change = editor.add(&day)?;
    Ok((day, change))
}

fn print_status(workspace: &Workspace, added: &Added) -> io::Result<()> {
    let puzzle = added.day.puzzle;
    let page = address::public_page(puzzle);
    let mut stdout = io::stdout();
    if added.change == Change::NotNeeded {
        return writeln!(stdout, "{puzzle} is already registered: {page}");
    }
    writeln!(stdout, "{puzzle} is now registered: {page}")?;
    let folder = workspace.relative_name(&added.day.folder);
    match &added.folder {
        Folder::Existing(_) => writeln!(
            stdout,
            "Found its crate in {folder}, and kept the code there. For a blank day instead, that \
             folder has to go; `cargo xtask remove {puzzle}` says whether anything else uses it."
        ),
        Folder::New { namesake: None, .. } => writeln!(stdout, "Made a blank day in {folder}."),
        Folder::New { namesake: Some(namesake), .. } => writeln!(
            stdout,
            "Made a blank day in {folder}. Its name has the year, since the short name is taken \
             by {}.",
            workspace.relative_name(namesake)
        ),
    }
}

fn print_next_steps(workspace: &Workspace, day: &DayManifest) -> io::Result<()> {
    let puzzle = day.puzzle;
    let mut stdout = io::stdout();
    writeln!(stdout, "Next:")?;
    writeln!(stdout, "  cargo xtask read {puzzle}")?;
    writeln!(stdout, "  edit {}", workspace.relative_name(&day.library_source))?;
    let option = if scaffold::is_intcode(puzzle) { "" } else { " --sample" };
    writeln!(stdout, "  cargo xtask run {puzzle}{option}")
}

fn count_down(puzzle: Puzzle, end: Duration) {
    note!("{}; waiting {}", calendar::announcement(puzzle), clock::in_words(clock::until(end)));
    clock::count_down(end);
}
