//! `cargo xtask new`.

use crate::files;
use crate::site::client::Site;
use crate::site::failure::Fatal;
use crate::site::page::Page;
use crate::site::{address, calendar, clock};
use crate::store::fetcher::Fetcher;
use crate::store::pages;
use crate::usage::Usage;
use crate::workspace::days::Workspace;
use crate::workspace::registry::Registry;
use crate::workspace::scaffold::{self, Day};
use anyhow::{Context, Result, anyhow, ensure};
use harness::{Inputs, PuzzleName};
use messages::note;
use plaintext::{excerpt, name_of};
use solution::Puzzle;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

/// The delay between an unlock and the request, since the user's clock may be ahead of the site's.
const MARGIN: Duration = Duration::from_secs(2);

pub(crate) fn run(name: Option<PuzzleName>, wait: bool) -> Result<()> {
    let puzzle = match name {
        Some(name) => name
            .with_default_year()
            .map_err(Usage)?
            .ok_or_else(|| Usage(anyhow!("give the year too, as in 2019/9, or set $AOC_YEAR")))?,
        None if wait => calendar::awaited_puzzle(clock::now())?,
        None => calendar::todays_puzzle(clock::now())?,
    };
    let unlock = calendar::unlock_time(puzzle)?;
    let (Day { package, folder, .. }, is_new) = add_day(puzzle)?;
    let has_blanks = scaffold::lacks_title(&folder) || scaffold::wants_sample(&folder, puzzle);
    // A day that exists may still be filled in, and an interrupted countdown be started again.
    if !is_new && !wait {
        ensure!(
            has_blanks && fill_in(&folder, puzzle, download(puzzle, None))?,
            "{puzzle} is already registered; run it with `cargo xtask run {puzzle}`"
        );
        return Ok(());
    }
    let status = if is_new { "is now registered" } else { "is already registered" };
    let source = name_of(&files::under(Path::new("crates"), &format!("{package}/src/lib.rs")));
    writeln!(
        io::stdout(),
        "{puzzle} {status}: {}\nNext:\n  cargo xtask read {puzzle}\n  edit {source}\n  cargo xtask run {puzzle} --sample",
        address::public_page(puzzle)
    )?;
    let page = download(puzzle, (wait && clock::now() < unlock).then_some(unlock + MARGIN));
    if let Err(error) = fill_in(&folder, puzzle, page) {
        note!("warning: {error:#}");
    }
    Ok(())
}

/// If there is a token, fetches the input and then the page. A failure is only a warning.
fn download(puzzle: Puzzle, not_before: Option<Duration>) -> Option<Page> {
    let inputs = Inputs::locate();
    let warn = |missing: &str, task: &str, error: &anyhow::Error| {
        note!("warning: no {missing} yet: {error:#}\nget it with `cargo xtask {task} {puzzle}`");
    };
    // The token is checked before the countdown, while there is time to fix it.
    let site = Site::if_token().inspect_err(|error| warn("input", "fetch", error));
    if matches!(site, Ok(None)) && !inputs.has_input(puzzle) {
        note!("note: no session token was found, and {}", inputs.missing_input_advice(puzzle));
    }
    if let Some(end) = not_before {
        count_down(puzzle, end);
    }
    let saved = pages::load(&inputs, puzzle).ok().flatten();
    let Ok(Some(site)) = site else { return saved };
    let mut fetcher = Fetcher::with_site(&inputs, site);
    if let Err(error) = fetcher.fetch_input(puzzle) {
        warn("input", "fetch", &error);
        if error.is::<Fatal>() || calendar::check_unlocked(puzzle).is_err() {
            return saved;
        }
    }
    saved.or_else(|| {
        fetcher.fetch_page(puzzle).map_err(|it| warn("title or example", "new", &it)).ok()
    })
}

/// Writes the title and the likely example, where the user has written nothing. It looks only now,
/// since they may have been editing during the countdown. Returns whether it wrote anything.
fn fill_in(folder: &Path, puzzle: Puzzle, page: Option<Page>) -> Result<bool> {
    let Some(page) = page else { return Ok(false) };
    let lacks_title = scaffold::lacks_title(folder);
    if lacks_title {
        scaffold::set_title(folder, &page.title)?;
        note!("the title is {}", excerpt(&page.title));
    }
    if !scaffold::wants_sample(folder, puzzle) {
        return Ok(lacks_title);
    }
    let Some(crate::site::page::Block { number, text, .. }) =
        page.likely_example(solution::Part::One)
    else {
        note!("part 1 has no block to take as its example, so sample.txt is empty");
        return Ok(lacks_title);
    };
    let blocks = page.blocks();
    files::replace(&folder.join(scaffold::SAMPLE), text)?;
    note!("sample.txt has block {number} of {}, the likely example", blocks.len());
    if let Some(answer) = page.likely_answer(solution::Part::One).as_deref().map(excerpt) {
        note!("its answer may be {answer}; if so, add that to `answers` in `SAMPLE`");
    }
    Ok(true)
}

/// Makes the crate and registers it, as far as that is still to do. Returns the day, and whether
/// anything was.
fn add_day(puzzle: Puzzle) -> Result<(Day, bool)> {
    let workspace @ Workspace { root, .. } = Workspace::get()?;
    let _lock = Registry::lock(root)?;
    let day = scaffold::place_for(puzzle, workspace)?;
    let mut registry = Registry::read(root)?;
    registry.add(&day.package, &scaffold::solution_type(&day))?;

    files::remove_leftovers(root, files::STAGING);
    files::remove_leftovers(&day.folder.join("src"), files::STAGING);
    if !day.folder.exists() {
        scaffold::create(root, &day).with_context(|| files::write_failure(&day.folder))?;
    }
    Ok((day, registry.save()?))
}

fn count_down(puzzle: Puzzle, end: Duration) {
    note!("{}; waiting {}", calendar::announcement(puzzle), clock::in_words(clock::until(end)));
    clock::count_down(end);
}
