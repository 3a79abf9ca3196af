//! Scoring the game without playing it.
//!
//! The scoring turns read the [`stream`] at evenly spaced indices: a *progression*. Deal a
//! progression into 37 hands, like cards. The indices in one hand differ by multiples of 37, so
//! the whole hand lies in one slot of the stream's rows:
//!
//! ```text
//!                     n turns                          depth 0: stride 16
//!            /                        \
//!    22 hands of fresh marbles      15 hands of copies, which point at
//!    that rise evenly: `Ramps`      progressions of n/37 turns      depth 1: stride 16^2
//!                                     /                 \
//!                              15 * 22 ramps      15 * 15 progressions ...
//! ```
//!
//! A ramp is scored in one step however long it is. Each depth has 15 times as many progressions,
//! each 37 times shorter, and once they are short the rest goes to [`Lookups`], turn by turn, for
//! the players on the [`Shortlist`]. So the work grows as `n^(log 15 / log 37)`, about `n^0.75`.

use crate::lookups::Lookups;
use crate::ramps::Ramps;
use crate::seats::{self, Score, advance, triangle};
use crate::shortlist::Shortlist;
use crate::spacing::Spacing;
use crate::stream::{self, MARBLES_PER_ROW, ROW, Slot, TAKEN_PER_ROW};

/// Dealing pays for progressions of this many turns or more,
const MIN_DEALT_LENGTH: u64 = 56;
/// provided that this many turns are left for each seat, since a depth costs a pass over the seats.
const MIN_TURNS_PER_SEAT: u64 = 4;

pub(crate) fn high_score(players: usize, last_marble: u64) -> u128 {
    let turns = last_marble / MARBLES_PER_ROW;
    let seats = seats::count(players, turns);
    // A turn scores two marbles; the rest of the factor is room for intermediate sums.
    let bound = (turns / seats as u64 + 1).checked_mul(16 * last_marble);
    let best = match bound {
        Some(_) => best_total::<i64>(seats, turns),
        None => best_total::<i128>(seats, turns),
    };
    best.unsigned_abs()
}

fn best_total<S: Score>(seats: usize, turns: u64) -> i128 {
    let mut totals = kept_marbles::<S>(seats, turns);
    for turn in stream::SHORT_TURNS.into_iter().filter(|&turn| turn < turns) {
        totals[(turn % seats as u64) as usize] += S::from(stream::SHORTFALL);
    }

    let mut deals = Vec::new();
    let mut spacing = Spacing::at_depth(0, seats, turns);
    let mut progressions = 1;
    while spacing.length >= MIN_DEALT_LENGTH
        && spacing.length * progressions >= MIN_TURNS_PER_SEAT * seats as u64
    {
        // Walking down from the top for each depth costs a fifteenth more, and stores nothing.
        let deal = Deal::new(spacing, seats);
        let slope = (MARBLES_PER_ROW * spacing.indices) as i64;
        spacing = Spacing::at_depth(deals.len() + 1, seats, turns);
        let mut ramps = Ramps::new(seats, spacing, slope);
        descend(&deals, ALL_TURNS, &mut |progression| deal.ramps(progression, &mut ramps));
        ramps.add_to(&mut totals);
        deals.push(deal);
        progressions *= COPIES.len() as u64;
    }

    let mut indices = Ramps::new(seats, spacing, spacing.indices as i64);
    descend(&deals, ALL_TURNS, &mut |it| indices.add(it.turn, it.seat, it.index as i64 + 1));
    let Shortlist { bar, starts } = Shortlist::new(&totals, &indices, spacing);
    drop(indices);

    let mut lookups = Lookups::new(totals, spacing);
    let mut best_after_looking_up = |listed| {
        descend(&deals, ALL_TURNS, &mut |progression| {
            if starts[progression.seat] == listed {
                lookups.add(progression);
            }
        });
        lookups.best()
    };
    match best_after_looking_up(true) {
        best if best > bar => best.into(),
        _ => best_after_looking_up(false).into(),
    }
}

/// Each seat's sum of the multiples of 23, which are kept rather than placed.
fn kept_marbles<S: Score>(seats: usize, turns: u64) -> Vec<S> {
    let (laps, rest) = (turns / seats as u64, turns % seats as u64);
    let total = |seat: u64| {
        let count = laps + u64::from(seat < rest);
        let [seat, seats, times] = [seat, seats as u64, count].map(|it| S::from(it as i64));
        (times * seat + times + seats * triangle(count)) * S::from(MARBLES_PER_ROW as i64)
    };
    (0..seats as u64).map(total).collect()
}

/// Where a progression starts. It runs to the end of the game, at its depth's [`Spacing`].
#[derive(Clone, Copy)]
pub(crate) struct Progression {
    pub(crate) turn: u64,
    pub(crate) seat: usize,
    pub(crate) index: u64,
}

const ALL_TURNS: Progression = Progression { turn: 0, seat: 0, index: stream::FIRST_SCORING_INDEX };

/// Visits every progression that is left after all of `deals`.
fn descend(deals: &[Deal], from: Progression, visit: &mut impl FnMut(Progression)) {
    match deals {
        [] => visit(from),
        [last] => last.copies(from).for_each(visit),
        [first, rest @ ..] => first.copies(from).for_each(|copy| descend(rest, copy, visit)),
    }
}

/// Where a hand starts, measured from the start of the progression that it is dealt from.
#[derive(Clone, Copy, Default)]
struct Hand {
    turn: u64,
    seat: usize,
    row: u64,
}

/// How the progressions of one depth fall into hands.
struct Deal {
    /// By `ROW + the hand's slot - the progression's first slot`.
    hands: [Hand; 2 * ROW],
    seats: usize,
}

impl Deal {
    fn new(spacing: Spacing, seats: usize) -> Self {
        let mut hands = [Hand::default(); 2 * ROW];
        for card in 0..ROW as u64 {
            let (turn, index) = (card * spacing.turns, card * spacing.indices);
            let hand = Hand { turn, seat: (turn % seats as u64) as usize, row: index / ROW as u64 };
            let slots_on = (index % ROW as u64) as usize;
            hands[ROW + slots_on] = hand;
            // A hand in an earlier slot has run over the end of a row.
            hands[slots_on] = Hand { row: hand.row + 1, ..hand };
        }
        Self { hands, seats }
    }

    /// Returns a function from a slot to the start of the hand that lies in it.
    #[inline]
    fn hands(&self, from: Progression) -> impl Fn(usize) -> Hand {
        let (row, first_slot) = (from.index / ROW as u64, (from.index % ROW as u64) as usize);
        let (hands, seats) = (&self.hands[ROW - first_slot..][..ROW], self.seats);
        move |slot| Hand {
            turn: from.turn + hands[slot].turn,
            seat: advance(from.seat, hands[slot].seat, seats),
            row: row + hands[slot].row,
        }
    }

    #[inline]
    fn ramps(&self, from: Progression, ramps: &mut Ramps) {
        let hand_in = self.hands(from);
        for &(slot, offset) in &FRESH {
            let Hand { turn, seat, row } = hand_in(slot);
            ramps.add(turn, seat, (MARBLES_PER_ROW * row) as i64 + offset);
        }
    }

    #[inline]
    fn copies(&self, from: Progression) -> impl Iterator<Item = Progression> {
        let hand_in = self.hands(from);
        COPIES.iter().map(move |&(slot, offset)| {
            let Hand { turn, seat, row } = hand_in(slot);
            Progression { turn, seat, index: TAKEN_PER_ROW * row + offset }
        })
    }
}

const FRESH: [(usize, i64); 22] = SLOTS_BY_KIND.0;
const COPIES: [(usize, u64); 15] = SLOTS_BY_KIND.1;

/// Slots with their constants, sorted by kind so that no loop has to branch on it.
#[expect(clippy::type_complexity, reason = "the halves are named above")]
const SLOTS_BY_KIND: ([(usize, i64); 22], [(usize, u64); 15]) = {
    let (mut fresh, mut copies) = ([(0, 0); 22], [(0, 0); 15]);
    let (mut position, mut copied) = (0, 0);
    while position < ROW {
        match stream::slot(position) {
            Slot::Fresh(offset) => fresh[position - copied] = (position, offset),
            Slot::Copy(offset) => (copies[copied], copied) = ((position, offset), copied + 1),
        }
        position += 1;
    }
    (fresh, copies)
};
