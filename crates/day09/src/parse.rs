//! Reading a game from its sentence, or from its two numbers alone.

use crate::game::{MAX_LAST_MARBLE, MAX_PLAYERS, PART_2_SCALE};
use anyhow::{Result, bail};
use plaintext::{Gap, Scanner, SyntaxError, excerpt, is_blank};

/// Marks that group digits in threes and mean nothing else in a number. A full stop may be a decimal
/// point, and a wider space may separate two numbers.
const GROUP_MARKS: [char; 6] = [',', '\'', '’', '_', '\u{2009}', '\u{202f}'];
const FORM: &str = "a game reads `N players; last marble is worth M points`";

type Parsed<T> = Result<T, SyntaxError>;

pub(crate) fn players_and_last_marble(text: &str) -> Result<(u64, u64)> {
    let start = Scanner::new(text)?;
    let list = match Parser(start).games() {
        Err(_) if is_list_of_numbers(start) => bail!(
            "this looks like an Intcode program, as 2019's day 9 has; this is 2018's, where {FORM}"
        ),
        list => list?,
    };
    let Written { players, last_marble, form } = match list {
        List { count: 1, first, .. } => first,
        List { count: 2, first, last } if last.is_part_2_of(first) => first,
        List { count: 2, first, last } if first.is_part_2_of(last) => last,
        List { count, .. } => {
            bail!("there are {count} games; keep one, or comment the others out with `#`")
        }
    };
    let (first, second) = (players.value, last_marble.value);
    if form == Form::Pair && second < first && first <= MAX_LAST_MARBLE {
        bail!(players.start.error(format!(
            "the first number is the larger, so the two may be swapped; write \
             `{second} players; last marble is worth {first} points`, or if they are not, \
             `{first} players; last marble is worth {second} points`"
        )));
    }
    if !(1..=MAX_PLAYERS).contains(&players.value) {
        bail!(players.start.error("there must be 1 to 1,000,000 players"));
    }
    if last_marble.value > MAX_LAST_MARBLE / PART_2_SCALE {
        bail!(last_marble.start.error("the last marble must be at most 10,000,000,000"));
    }
    Ok((players.value, last_marble.value))
}

/// Whether the text starts with more numbers, separated by commas, than a game can be mistaken for.
fn is_list_of_numbers(mut scanner: Scanner) -> bool {
    scanner.accept("[");
    let is_number_and_comma = |_| {
        scanner.skip_gap();
        let is_number = scanner.word(&[',']).parse::<i64>().is_ok();
        scanner.skip_gap();
        is_number && scanner.accept(",")
    };
    (0..3).all(is_number_and_comma)
}

fn may_be_one_number(text: &str) -> bool {
    let is_mark = |it| GROUP_MARKS.contains(&it) || it == '\u{a0}';
    let is_group = |it: &str| it.len() <= 3 && it.bytes().all(|it| it.is_ascii_digit());
    text.split_once(is_mark).is_some_and(|(first, rest)| {
        is_group(first) && rest.split(is_mark).all(|group| group.len() == 3 && is_group(group))
    })
}

/// How many games a text has, and the first and last of them.
struct List<'a> {
    count: usize,
    first: Written<'a>,
    last: Written<'a>,
}

/// A game as it is written, before its limits are checked.
#[derive(Clone, Copy)]
struct Written<'a> {
    players: Number<'a>,
    last_marble: Number<'a>,
    form: Form,
}

impl Written<'_> {
    fn is_part_2_of(self, other: Self) -> bool {
        self.players.value == other.players.value
            && other.last_marble.value.checked_mul(PART_2_SCALE) == Some(self.last_marble.value)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Sentence,
    Pair,
}

#[derive(Clone, Copy)]
struct Number<'a> {
    /// `u64::MAX` if it is larger than that.
    value: u64,
    start: Scanner<'a>,
}

/// Whether a number's digits may be grouped, as in `71,500`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Grouping {
    Allowed,
    Forbidden,
}

#[derive(Clone, Copy)]
struct Parser<'a>(Scanner<'a>);

impl<'a> Parser<'a> {
    fn games(mut self) -> Parsed<List<'a>> {
        if may_be_one_number(self.0.rest()) {
            let found = excerpt(self.0.rest());
            let message = format!("{found} is ambiguous: it may be a single number; {FORM}");
            return Err(self.0.error(message));
        }
        let first = self.game()?;
        let mut list = List { count: 1, first, last: first };
        loop {
            let gap = self.0.skip_gap();
            if self.0.rest().is_empty() {
                return Ok(list);
            }
            // Only a line break shows where a pair of bare numbers ends.
            let has_ended = list.last.form == Form::Sentence || gap >= Gap::Line;
            if !has_ended || !self.0.rest().starts_with(|it: char| it.is_ascii_digit()) {
                return Err(self.expected("one game, and after it only a `#` comment"));
            }
            list.last = self.game()?;
            list.count += 1;
        }
    }

    fn game(&mut self) -> Parsed<Written<'a>> {
        let mut ahead = *self;
        ahead.number("the number of players", Grouping::Allowed)?;
        ahead.0.skip_gap();
        if ahead.0.rest().starts_with(char::is_alphabetic) { self.sentence() } else { self.pair() }
    }

    fn sentence(&mut self) -> Parsed<Written<'a>> {
        let players = self.number("the number of players", Grouping::Allowed)?;
        self.noun("player")?;
        self.accept_any(&[";", ",", ":"]);
        self.words("last marble is worth")?;
        let last_marble = self.number("the last marble's value", Grouping::Allowed)?;
        // Without this word, the text might have been cut in the middle of the number.
        self.noun("point")?;
        if self.accept_any(&[":"]) {
            self.words("high score is")?;
            self.number("the high score", Grouping::Allowed)?;
        }
        self.accept_any(&["."]);
        Ok(Written { players, last_marble, form: Form::Sentence })
    }

    fn pair(&mut self) -> Parsed<Written<'a>> {
        // Commas can group digits only if something else separates the two numbers.
        let halves = self.0.rest().split_once([' ', '\t', '\n', ';', '#', '/']);
        let has_other_separator = halves.is_some_and(|(first, second)| {
            !first.ends_with(',') && !second.trim_start_matches(is_blank).starts_with(',')
        });
        let grouping = if has_other_separator { Grouping::Allowed } else { Grouping::Forbidden };

        let players = self.number("the number of players", grouping)?;
        let after_players = *self;
        let has_space = self.0.rest().starts_with(char::is_whitespace);
        let gap = self.0.skip_gap();
        if !self.accept_any(&[",", ";"]) && !has_space && gap == Gap::None {
            let what = "white space, a comma or a semicolon, then the last marble's value";
            return Err(after_players.expected(what));
        }
        let last_marble = self.number("the last marble's value", grouping)?;
        Ok(Written { players, last_marble, form: Form::Pair })
    }

    fn number(&mut self, what: &str, grouping: Grouping) -> Parsed<Number<'a>> {
        self.0.skip_gap();
        let start = *self;
        let mut digits = self.digits().to_owned();
        let may_have_groups = grouping == Grouping::Allowed
            && (1..=3).contains(&digits.len())
            && !digits.starts_with('0');
        let mark = self.0.rest().chars().next().filter(|mark| GROUP_MARKS.contains(mark));
        if let Some(mark) = mark.filter(|_| may_have_groups) {
            while let Some(group) = self.group(mark) {
                digits += group;
            }
        }
        let after_point = self.0.rest().strip_prefix('.').unwrap_or_default();
        if digits.is_empty() || after_point.starts_with(|it: char| it.is_ascii_digit()) {
            return Err(start.expected(&format!("{what}, in digits with no sign or point")));
        }
        Ok(Number { value: digits.parse().unwrap_or(u64::MAX), start: start.0 })
    }

    /// Moves past `mark` and exactly three digits, if they come next, and returns the digits.
    fn group(&mut self, mark: char) -> Option<&'a str> {
        let after_mark = self.0.rest().strip_prefix(mark)?;
        if after_mark.bytes().take_while(u8::is_ascii_digit).count() != 3 {
            return None;
        }
        self.0.advance(mark.len_utf8());
        Some(self.digits())
    }

    fn digits(&mut self) -> &'a str {
        let length = self.0.rest().bytes().take_while(u8::is_ascii_digit).count();
        self.0.advance(length)
    }

    fn noun(&mut self, singular: &str) -> Parsed<()> {
        if !self.accept_any(&[singular]) {
            return Err(self.expected(&format!("`{singular}s`")));
        }
        self.0.accept("s");
        Ok(())
    }

    fn words(&mut self, phrase: &str) -> Parsed<()> {
        for word in phrase.split(' ') {
            if !self.accept_any(&[word]) {
                return Err(self.expected(&format!("`{word}`")));
            }
        }
        Ok(())
    }

    /// Skips any gap, and then one of `words` if it comes next.
    fn accept_any(&mut self, words: &[&str]) -> bool {
        self.0.skip_gap();
        words.iter().any(|word| self.0.accept(word))
    }

    fn expected(&self, what: &str) -> SyntaxError {
        self.0.error(match self.0.rest() {
            "" => format!("expected {what}, but the text ends, so it may be cut short; {FORM}"),
            rest => format!("expected {what}, found {}; {FORM}", excerpt(rest)),
        })
    }
}
