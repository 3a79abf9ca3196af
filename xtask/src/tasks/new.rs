//! `cargo xtask new`.

use crate::files;
use crate::site::client::{Fatal, Site};
use crate::site::page::Page;
use crate::site::{address, calendar, clock};
use crate::store::lockout::in_words;
use crate::store::pages;
use crate::tasks::fetch::Fetcher;
use crate::usage::Usage;
use crate::workspace::days::{Day, Workspace};
use crate::workspace::{cargo, registry, scaffold};
use anyhow::{Context, Result, anyhow, ensure};
use harness::{Inputs, PuzzleName};
use messages::note;
use plaintext::{excerpt, name_of};
use solution::Puzzle;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

/// The delay between an unlock and the request, since the user's clock may be ahead of the site's.
const MARGIN: Duration = Duration::from_secs(2);

pub(crate) fn run(name: Option<PuzzleName>, wait: bool) -> Result<()> {
    let puzzle = match name {
        Some(name) => name
            .with_default_year()
            .ok_or_else(|| Usage(anyhow!("give the year too, as in 2019/9, or set $AOC_YEAR")))?,
        None if wait => calendar::next(clock::now())?,
        None => calendar::today(clock::now())?,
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
    let status = if is_new { "is made and registered" } else { "is already registered" };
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
    let warn_unfetched = |error: &anyhow::Error| {
        note!("warning: no input yet: {error:#}\nget it with `cargo xtask fetch {puzzle}`");
    };
    // The token is checked before the countdown, while there is time to fix it.
    let site = Site::if_token().inspect_err(warn_unfetched);
    if matches!(site, Ok(None)) && !inputs.has_input(puzzle) {
        note!("note: no session token was found, and {}", inputs.absence(puzzle));
    }
    if let Some(end) = not_before {
        count_down(puzzle, end);
    }
    let saved = pages::load(&inputs, puzzle).ok().flatten();
    let Ok(Some(site)) = site else { return saved };
    let mut fetcher = Fetcher::new(&inputs, Some(site));
    if let Err(error) = fetcher.input(puzzle) {
        warn_unfetched(&error);
        if error.is::<Fatal>() || calendar::check_unlocked(puzzle).is_err() {
            return saved;
        }
    }
    let warn = |error: &anyhow::Error| {
        note!(
            "warning: no title or example yet: {error:#}\nget them with `cargo xtask new {puzzle}`"
        );
    };
    saved.or_else(|| fetcher.page(puzzle).inspect_err(warn).ok())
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
    let Some(number) = page.likely_example() else {
        note!("part 1 has no block to take as its example, so sample.txt is empty");
        return Ok(lacks_title);
    };
    let blocks = page.blocks();
    files::replace(&folder.join(scaffold::SAMPLE), &blocks[number - 1])?;
    note!("sample.txt has block {number} of {}, the likely example", blocks.len());
    if let Some(answer) = page.likely_answer().map(excerpt) {
        note!("its answer may be {answer}; if so, add that to `answers` in `SAMPLE`");
    }
    Ok(true)
}

/// Makes the crate, links it into the runner, and lists it in `Cargo.lock`. Returns the day, and
/// whether any of that was still to do.
///
/// The workspace builds after each step, and a step that is done is skipped. So a command that was
/// killed finishes when it is run again.
fn add_day(puzzle: Puzzle) -> Result<(Day, bool)> {
    let root = Workspace::read()?.root;
    // Two commands at once would each write the registry without the other's day.
    let _lock = files::lock(&files::under(&root, "target/new.lock"), "adding a day")?;
    let workspace = Workspace::read()?;
    let day = match workspace.day(puzzle) {
        Some(day) => day.clone(),
        None => place_for(puzzle, &workspace)?,
    };
    let edits = registry::edits(&root, &day.package)?;

    let runner = files::under(&root, "crates/runner");
    for folder in [&root, &runner, &runner.join("src"), &day.folder, &day.folder.join("src")] {
        files::remove_leftovers(folder, files::STAGING);
    }
    if !day.folder.exists() {
        scaffold::create(&root, &day).with_context(|| files::failure(&day.folder))?;
    }
    edits.iter().try_for_each(|(path, content)| files::replace(path, content))?;
    let has_changed_lockfile = update_lockfile(&root);
    Ok((day, has_changed_lockfile || !edits.is_empty()))
}

/// The name and the folder for a day that the workspace lacks.
fn place_for(puzzle: Puzzle, workspace: &Workspace) -> Result<Day> {
    let mut package = format!("day{:02}", puzzle.day);
    if workspace.days.iter().any(|it| it.package == package || it.puzzle.day == puzzle.day) {
        package = format!("{package}-{}", puzzle.year);
    }
    let day = Day { puzzle, folder: workspace.root.join("crates").join(&package), package };
    ensure!(
        day.folder.symlink_metadata().is_err() || scaffold::exists(&day),
        "{} is in the way; move it, or if it is a day, give its Cargo.toml a `puzzle` as day09's has",
        name_of(&day.folder)
    );
    Ok(day)
}

/// Makes `--locked` builds work with the new crate, and returns whether that took a change. No
/// version changes.
fn update_lockfile(root: &Path) -> bool {
    let content = || fs::read(root.join("Cargo.lock")).ok();
    let before = content();
    let mut cargo = cargo::cargo();
    cargo.args(["update", "--workspace", "--offline", "--quiet"]).current_dir(root);
    if !cargo.status().is_ok_and(|status| status.success()) {
        note!("warning: Cargo.lock lacks the new day; the next build adds it");
    }
    content() != before
}

/// Reads the clock each second, since one long sleep would run late on a laptop that suspends.
fn count_down(puzzle: Puzzle, end: Duration) {
    let left = || end.saturating_sub(clock::now());
    note!("{}; waiting {}", calendar::announce(puzzle), in_words(left()));
    let is_terminal = io::stderr().is_terminal();
    let show = |words: &str| {
        if is_terminal {
            let _ = write!(io::stderr(), "{words:20}\r");
        }
    };
    while !left().is_zero() {
        show(&in_words(left()));
        clock::sleep(left().min(Duration::from_secs(1)));
    }
    show("");
}
