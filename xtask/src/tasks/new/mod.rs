//! `cargo xtask new`. It makes and registers the crate here, and then has to [`fill`] it in.

mod fill;

use crate::files;
use crate::site::{address, calendar, clock};
use crate::usage::{Usage, usage};
use crate::workspace::day_manifest::DayManifest;
use crate::workspace::days::Workspace;
use crate::workspace::runner::{Change, RunnerEditor};
use crate::workspace::scaffold;
use anyhow::{Context, Result};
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

fn count_down(puzzle: Puzzle, end: Duration) {
    let wait = clock::until(end);
    if !wait.is_zero() {
        note!("{}; waiting {}", calendar::announcement(puzzle), clock::in_words(wait));
        clock::count_down(end);
    }
}
