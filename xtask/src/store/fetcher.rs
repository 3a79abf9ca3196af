//! Downloading a puzzle's input, page and accepted answers into the inputs folder.

use crate::files;
use crate::site::calendar;
use crate::site::client::Site;
use crate::site::failure::fatal;
use crate::site::page::{Page, is_logged_out};
use crate::site::throttle::Throttle;
use crate::site::token::HOW_TO_GET_ONE;
use crate::store::{account, answers, pages};
use anyhow::{Context, Result, anyhow, bail};
use harness::Inputs;
use messages::note;
use plaintext::name_of;
use solution::{Part, Puzzle, is_same_answer};

/// What is saved for the last day's part 2. Its page shows no answer, and the site takes any.
const LAST_STAR_ANSWER: &str = "0";

pub(crate) struct Fetcher<'a> {
    inputs: &'a Inputs,
    /// It may stay `None` until a request is needed, since a file that is here needs no token.
    site: Option<Site>,
}

/// A file of 0 bytes, as an editor or a failed `curl` leaves, counts as missing: it has nothing to
/// lose.
pub(crate) fn is_input_missing(inputs: &Inputs, puzzle: Puzzle) -> bool {
    !inputs.has_input(puzzle) || files::is_empty_file(&inputs.input_path(puzzle))
}

impl<'a> Fetcher<'a> {
    /// It looks for the token when it first needs one.
    pub(crate) fn new(inputs: &'a Inputs) -> Self {
        Self { inputs, site: None }
    }

    pub(crate) fn with_site(inputs: &'a Inputs, site: Site) -> Self {
        Self { inputs, site: Some(site) }
    }

    /// Downloads the input if it is missing. Otherwise it checks that the file can be used.
    pub(crate) fn fetch_input(&mut self, puzzle: Puzzle) -> Result<()> {
        let inputs = self.inputs;
        let path = inputs.input_path(puzzle);
        plaintext::check_links(&path)?;
        if is_input_missing(inputs, puzzle) {
            let site = self.site_for(puzzle)?;
            let mut throttle = Throttle::lock(inputs)?;
            // Another process may have fetched it while this one waited for the lock.
            if is_input_missing(inputs, puzzle) {
                return download_input(inputs, site, &mut throttle, puzzle);
            }
        }
        Inputs::read(&path).context("an unusable file is in the way, and is kept")?;
        note!("{} is already here", name_of(&path));
        Ok(())
    }

    /// Requests the page and saves it. It fails if the saved one has more parts.
    pub(crate) fn fetch_page(&mut self, puzzle: Puzzle) -> Result<Page> {
        let inputs = self.inputs;
        let site = self.site_for(puzzle)?;
        let mut throttle = Throttle::lock(inputs)?;
        let page = site.page(&mut throttle, puzzle)?;
        // A logged-out page is the same for every account.
        if !is_logged_out(&page.html) {
            account::check(inputs, site, &mut throttle)?;
        }
        let saved = pages::load(inputs, puzzle)?;
        if saved.is_some_and(|saved| saved.has_part_2()) && !page.has_part_2() {
            bail!("the reply lacks part 2; check your token");
        }
        pages::save(inputs, puzzle, &page)?;
        Ok(page)
    }

    /// Adds the answers that the site has accepted to the saved ones. It fails if any differs.
    pub(crate) fn fetch_answers(&mut self, puzzle: Puzzle) -> Result<()> {
        let inputs = self.inputs;
        let site = self.site_for(puzzle)?;
        let mut throttle = Throttle::lock(inputs)?;
        let saved = inputs.answers(puzzle)?;
        account::check(inputs, site, &mut throttle)?;
        let page = site.page(&mut throttle, puzzle)?;
        if is_logged_out(&page.html) {
            return Err(fatal(anyhow!("a logged-out page has no answers")));
        }

        let file = name_of(&inputs.answers_path(puzzle));
        let mut merged = saved.clone();
        for (part, accepted) in Part::BOTH.into_iter().zip(page.accepted_answers()) {
            if saved.get(part).is_some_and(|saved| !is_same_answer(accepted, saved)) {
                bail!(
                    "{file} differs on part {part} from the site's {}, and is left as it is; \
                     check that the token is this account's, or delete the file",
                    site.quote(accepted)
                );
            }
            merged.set(part, accepted);
        }
        if puzzle.is_last() && page.has_both_stars() && merged.get(Part::Two).is_none() {
            merged.set(Part::Two, LAST_STAR_ANSWER);
        }
        if merged == saved {
            note!("the site has no new answers for {puzzle}");
        } else {
            answers::save(inputs, puzzle, &merged)?;
            note!("saved {file}");
        }
        Ok(())
    }

    /// Fails if a request about this puzzle would be of no use.
    fn site_for(&mut self, puzzle: Puzzle) -> Result<&Site> {
        calendar::check_unlocked(puzzle)?;
        plaintext::check_links(&self.inputs.input_path(puzzle))?;
        if self.site.is_none() {
            self.site = Site::if_token().map_err(fatal)?;
        }
        self.site.as_ref().context(HOW_TO_GET_ONE).map_err(fatal)
    }
}

fn download_input(
    inputs: &Inputs,
    site: &Site,
    throttle: &mut Throttle,
    puzzle: Puzzle,
) -> Result<()> {
    account::check(inputs, site, throttle)?;
    let input = site.input(throttle, puzzle)?;
    account::claim(inputs, site, puzzle, &input)?;
    let path = inputs.input_path(puzzle);
    if files::is_empty_file(&path) {
        files::replace(&path, input)?;
    } else {
        files::create(&path, &input)?;
    }
    note!("saved {}", name_of(&path));
    Ok(())
}
