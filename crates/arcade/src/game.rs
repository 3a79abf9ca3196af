//! A game and its controls, with no terminal and no clock.

use anyhow::Result;
use day13::{Cabinet, Joystick};
use std::collections::VecDeque;

pub(crate) const MAX_SPEED: u32 = 5000;
const HISTORY_FRAMES: usize = 1000;
const HISTORY_BYTES: usize = 64 << 20;
const REWIND_FRAMES: usize = 10;
/// Quick taps are kept for the next frames, but few, so that the paddle stops when the keys do.
const QUEUED_PUSHES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Push(Joystick),
    Autopilot,
    Pause,
    Faster,
    Slower,
    Rewind,
}

pub(crate) struct Game {
    cabinet: Cabinet,
    history: VecDeque<Cabinet>,
    pushes: VecDeque<Joystick>,
    is_autopilot: bool,
    is_paused: bool,
    /// Frames a second for a person, and for the autopilot. Taking over slows the game down.
    speeds: [u32; 2],
}

impl Game {
    /// A person's game waits for their first key.
    pub(crate) fn new(cabinet: Cabinet, by_hand: bool, speed: Option<u32>) -> Self {
        let (mut speeds, history, pushes) = ([8, 40], VecDeque::new(), VecDeque::new());
        let starting = &mut speeds[usize::from(!by_hand)];
        *starting = speed.unwrap_or(*starting);
        Self { cabinet, history, pushes, is_autopilot: !by_hand, is_paused: by_hand, speeds }
    }

    pub(crate) fn cabinet(&self) -> &Cabinet {
        &self.cabinet
    }

    pub(crate) fn is_autopilot(&self) -> bool {
        self.is_autopilot
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.is_paused && !self.cabinet.is_over()
    }

    pub(crate) fn speed(&self) -> u32 {
        self.speeds[usize::from(self.is_autopilot)]
    }

    pub(crate) fn control(&mut self, control: Control) {
        let speed = &mut self.speeds[usize::from(self.is_autopilot)];
        match control {
            Control::Push(way) => {
                self.pushes.retain(|&queued| queued == way);
                self.pushes.truncate(QUEUED_PUSHES - 1);
                self.pushes.push_back(way);
                (self.is_autopilot, self.is_paused) = (false, false);
            }
            Control::Autopilot => {
                self.pushes.clear();
                self.is_autopilot = !self.is_autopilot;
                self.is_paused &= !self.is_autopilot;
            }
            Control::Pause => self.is_paused = !self.is_paused,
            Control::Faster => *speed = (*speed * 3).div_ceil(2).min(MAX_SPEED),
            Control::Slower => *speed = (*speed * 2 / 3).max(1),
            Control::Rewind => {
                let kept = self.history.len().saturating_sub(REWIND_FRAMES);
                if let Some(earlier) = self.history.drain(kept..).next() {
                    self.cabinet = earlier;
                }
                self.pushes.clear();
                self.is_paused = true;
            }
        }
    }

    pub(crate) fn play_frame(&mut self) -> Result<()> {
        if !self.is_running() {
            return Ok(());
        }
        // A cabinet only grows, so its size now bounds each earlier one's.
        let frames = HISTORY_FRAMES.min(HISTORY_BYTES / self.cabinet.size_in_bytes());
        self.history.drain(..(self.history.len() + 1).saturating_sub(frames.max(1)));
        self.history.extend((frames > 0).then(|| self.cabinet.clone()));
        let push = self.pushes.pop_front().unwrap_or(Joystick::Neutral);
        self.cabinet.play_frame(if self.is_autopilot { self.cabinet.autopilot() } else { push })
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::view::plain;
    use day13::{CarePackage, Tile};
    use pretty_assertions::assert_eq;
    use solution::Solution;

    pub(crate) fn game(program: &str, by_hand: bool) -> Game {
        Game::new(CarePackage::parse(program).unwrap().start_game().unwrap(), by_hand, None)
    }

    fn play(game: &mut Game, controls: &[Control], frames: usize) -> String {
        controls.iter().for_each(|&control| game.control(control));
        (0..frames).for_each(|_| game.play_frame().unwrap());
        plain(game.cabinet.screen())
    }

    #[test]
    fn a_miss_can_be_rewound_and_saved() {
        let game = &mut game(CarePackage::SAMPLE.input, true);
        let start = play(game, &[], 0);
        assert_eq!(play(game, &[], 5), start);
        play(game, &[Control::Pause], 500);
        assert!(game.cabinet.is_over() && game.cabinet.screen().blocks() > 0);
        assert_eq!(play(game, &[Control::Rewind; 60], 5), start);
        play(game, &[Control::Autopilot], 20_000);
        assert_eq!((game.cabinet.screen().blocks(), game.history.len()), (0, HISTORY_FRAMES));
    }

    #[test]
    fn an_arrow_takes_over_and_a_held_one_does_not_run_on() {
        let game = &mut game(CarePackage::SAMPLE.input, false);
        let left_tip =
            |game: &Game| (0..40).position(|x| game.cabinet.screen().tile(x, 22) == Tile::Paddle);
        assert_eq!((left_tip(game), game.speed()), (Some(18), 40));
        play(game, &[Control::Push(Joystick::Right); 9], 4);
        assert_eq!((left_tip(game), game.speed()), (Some(20), 8));
    }

    #[test]
    fn the_speed_stays_within_bounds() {
        let game = &mut game(CarePackage::SAMPLE.input, false);
        for (control, bound) in [(Control::Slower, 1), (Control::Faster, MAX_SPEED)] {
            play(game, &[control; 40], 0);
            assert_eq!(game.speed(), bound);
        }
    }
}
