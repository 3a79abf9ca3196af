//! `cargo xtask fetch`.

use crate::files;
use crate::site::calendar;
use crate::site::client::Site;
use crate::site::failure::{Fatal, fatal};
use crate::site::page::{Page, is_logged_out};
use crate::site::throttle::Throttle;
use crate::site::token::HOW_TO_GET_ONE;
use crate::store::{account, answers, pages};
use crate::workspace::days::{self, Workspace};
use anyhow::{Context, Result, anyhow, ensure};
use harness::{Inputs, Selection};
use itertools::Itertools;
use messages::note;
use plaintext::name_of;
use solution::{Part, Puzzle};
use std::process::ExitCode;

pub(crate) fn run(wanted: &[Selection], with_answers: bool) -> Result<ExitCode> {
    let mut puzzles = Vec::new();
    for &wanted in wanted {
        match wanted {
            Selection::All => puzzles.extend(Workspace::get()?.puzzles()),
            Selection::Year(year) => puzzles.extend(calendar::unlocked_in(year)?),
            Selection::Puzzle(name) => puzzles.push(days::puzzle(Some(name))?),
        }
    }
    let is_fetched = all(&Inputs::locate(), &puzzles, with_answers);
    Ok(if is_fetched { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Reports each failure, and returns whether there was none.
pub(crate) fn all(inputs: &Inputs, puzzles: &[Puzzle], with_answers: bool) -> bool {
    let mut fetcher = Fetcher::new(inputs, None);
    let mut is_fetched = true;
    let puzzles = puzzles.iter().copied().unique().collect_vec();
    for (number, &puzzle) in (1..).zip(&puzzles) {
        if puzzles.len() > 1 {
            note!("[{number} of {}] {puzzle}", puzzles.len());
        }
        let fetched = fetcher
            .input(puzzle)
            .and_then(|()| if with_answers { fetcher.answers(puzzle) } else { Ok(()) });
        if let Err(error) = fetched {
            note!("error: can't fetch {puzzle}: {error:#}");
            if error.is::<Fatal>() {
                return false;
            }
            is_fetched = false;
        }
    }
    is_fetched
}

/// A file of 0 bytes, as an editor or a failed `curl` leaves, counts as missing: it has nothing to
/// lose.
pub(crate) fn is_missing(inputs: &Inputs, puzzle: Puzzle) -> bool {
    let file = inputs.input_path(puzzle).metadata();
    !inputs.has_input(puzzle) || file.is_ok_and(|file| file.is_file() && file.len() == 0)
}

pub(crate) struct Fetcher<'a> {
    inputs: &'a Inputs,
    /// It may stay `None` until a request is needed, since a file that is here needs no token.
    site: Option<Site>,
}

impl<'a> Fetcher<'a> {
    pub(crate) fn new(inputs: &'a Inputs, site: Option<Site>) -> Self {
        Self { inputs, site }
    }

    pub(crate) fn input(&mut self, puzzle: Puzzle) -> Result<()> {
        let (inputs, path) = (self.inputs, self.inputs.input_path(puzzle));
        plaintext::check_links(&path)?;
        if is_missing(inputs, puzzle) {
            let (site, mut throttle) = self.prepare(puzzle)?;
            // Another process may have fetched it while this one waited for the lock.
            if is_missing(inputs, puzzle) {
                account::check(inputs, site, &mut throttle)?;
                let input = site.input(&mut throttle, puzzle)?;
                account::claim(inputs, site, puzzle, &input)?;
                if inputs.has_input(puzzle) && is_missing(inputs, puzzle) {
                    files::replace(&path, input)?;
                } else {
                    files::create(&path, &input)?;
                }
                note!("saved {}", name_of(&path));
                return Ok(());
            }
        }
        Inputs::read(&path).context("an unusable file is in the way, and is kept")?;
        note!("{} is already here", name_of(&path));
        Ok(())
    }

    /// Requests the page and saves it, unless the saved one has more parts.
    pub(crate) fn page(&mut self, puzzle: Puzzle) -> Result<Page> {
        let inputs = self.inputs;
        let (site, mut throttle) = self.prepare(puzzle)?;
        let page = site.page(&mut throttle, puzzle)?;
        // A logged-out page is the same for every account.
        if !is_logged_out(&page.html) {
            account::check(inputs, site, &mut throttle)?;
        }
        if let Some(saved) = pages::load(inputs, puzzle)? {
            ensure!(
                page.has_part_2() || !saved.has_part_2(),
                "the reply lacks part 2; check your token"
            );
        }
        pages::save(inputs, puzzle, &page)?;
        Ok(page)
    }

    fn answers(&mut self, puzzle: Puzzle) -> Result<()> {
        let (inputs, name) = (self.inputs, name_of(&self.inputs.beside(puzzle, "answers")));
        let (site, mut throttle) = self.prepare(puzzle)?;
        let saved = inputs.answers(puzzle)?;
        account::check(inputs, site, &mut throttle)?;
        let page = site.page(&mut throttle, puzzle)?;
        ensure!(!is_logged_out(&page.html), fatal(anyhow!("a logged-out page has no answers")));
        let mut merged = saved.clone();
        for (part, accepted) in Part::BOTH.into_iter().zip(page.accepted_answers()) {
            let quoted = site.quote(accepted);
            ensure!(
                saved.get(part).is_none_or(|saved| saved == accepted),
                "{name} differs on part {part} from the site's {quoted}, and is left as it is; \
                 check that the token is this account's, or delete the file"
            );
            merged.set(part, accepted);
        }
        if puzzle == Puzzle::last_of(puzzle.year)
            && page.has_both_stars()
            && merged.get(Part::Two).is_none()
        {
            // The page shows no answer for this part, and the site takes any.
            merged.set(Part::Two, "0");
        }
        if merged == saved {
            note!("the site has no new answers for {puzzle}");
        } else {
            answers::save(inputs, puzzle, &merged)?;
            note!("saved {name}");
        }
        Ok(())
    }

    fn prepare(&mut self, puzzle: Puzzle) -> Result<(&Site, Throttle)> {
        calendar::check_unlocked(puzzle)?;
        plaintext::check_links(&self.inputs.input_path(puzzle))?;
        let find = || Site::if_token().and_then(|site| site.context(HOW_TO_GET_ONE)).map_err(fatal);
        let site = self.site.take().map_or_else(find, Ok)?;
        let throttle = Throttle::lock(self.inputs)?;
        Ok((self.site.insert(site), throttle))
    }
}
