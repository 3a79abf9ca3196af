//! A game and its controls, with no terminal and no clock.

use anyhow::Result;
use day13::{Cabinet, Joystick};
use std::collections::VecDeque;

pub(crate) const MAX_SPEED: u32 = 5000;
const HISTORY_FRAMES: usize = 1000;
const HISTORY_BYTES: usize = 64 << 20;
const REWIND_FRAMES: usize = 10;
/// How many key presses are queued for the next frames. The queue is short, so that the paddle
/// stops soon after the keys are released.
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

/// Who moves the joystick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    Person,
    Autopilot,
}

pub(crate) struct Game {
    cabinet: Cabinet,
    history: VecDeque<Cabinet>,
    pushes: VecDeque<Joystick>,
    player: Player,
    is_paused: bool,
    /// Frames a second, for each [`Player`], so that taking over slows the game down.
    speeds: [u32; 2],
}

impl Game {
    /// A person's game waits for their first key.
    pub(crate) fn new(cabinet: Cabinet, player: Player, speed: Option<u32>) -> Self {
        let mut game = Self {
            cabinet,
            history: VecDeque::new(),
            pushes: VecDeque::new(),
            player,
            is_paused: player == Player::Person,
            speeds: [8, 40],
        };
        if let Some(speed) = speed {
            game.set_speed(speed);
        }
        game
    }

    pub(crate) fn cabinet(&self) -> &Cabinet {
        &self.cabinet
    }

    pub(crate) fn player(&self) -> Player {
        self.player
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.is_paused && !self.cabinet.is_over()
    }

    pub(crate) fn speed(&self) -> u32 {
        self.speeds[self.player as usize]
    }

    fn set_speed(&mut self, speed: u32) {
        self.speeds[self.player as usize] = speed.clamp(1, MAX_SPEED);
    }

    pub(crate) fn control(&mut self, control: Control) {
        match control {
            Control::Push(way) => {
                self.pushes.retain(|&queued| queued == way);
                self.pushes.truncate(QUEUED_PUSHES - 1);
                self.pushes.push_back(way);
                self.player = Player::Person;
                self.is_paused = false;
            }
            Control::Autopilot => {
                self.pushes.clear();
                if self.player == Player::Autopilot {
                    self.player = Player::Person;
                } else {
                    self.player = Player::Autopilot;
                    self.is_paused = false;
                }
            }
            Control::Pause => self.is_paused = !self.is_paused,
            Control::Faster => self.set_speed((self.speed() * 3).div_ceil(2)),
            Control::Slower => self.set_speed(self.speed() * 2 / 3),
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
        self.remember_frame();
        let push = self.pushes.pop_front().unwrap_or(Joystick::Neutral);
        self.cabinet.play_frame(match self.player {
            Player::Person => push,
            Player::Autopilot => self.cabinet.autopilot(),
        })
    }

    fn remember_frame(&mut self) {
        // A cabinet's memory only grows, so no saved frame is larger than this one.
        let capacity = HISTORY_FRAMES.min(HISTORY_BYTES / self.cabinet.size_in_bytes());
        let excess = self.history.len().saturating_sub(capacity.saturating_sub(1));
        self.history.drain(..excess);
        if capacity > 0 {
            self.history.push_back(self.cabinet.clone());
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::view::plain;
    use day13::{CarePackage, Tile};
    use pretty_assertions::assert_eq;
    use solution::Solution;

    pub(crate) fn game(program: &str, player: Player) -> Game {
        Game::new(CarePackage::parse(program).unwrap().start_game().unwrap(), player, None)
    }

    fn play(game: &mut Game, controls: &[Control], frames: usize) -> String {
        controls.iter().for_each(|&control| game.control(control));
        (0..frames).for_each(|_| game.play_frame().unwrap());
        plain(game.cabinet.screen())
    }

    #[test]
    fn a_miss_can_be_rewound_and_saved() {
        let game = &mut game(CarePackage::SAMPLE.input, Player::Person);
        let start = play(game, &[], 0);
        assert_eq!(play(game, &[], 5), start);
        play(game, &[Control::Pause], 500);
        assert!(game.cabinet.is_over() && game.cabinet.screen().blocks() > 0);
        assert_eq!(play(game, &[Control::Rewind; 60], 5), start);
        play(game, &[Control::Autopilot], 20_000);
        assert_eq!((game.cabinet.screen().blocks(), game.history.len()), (0, HISTORY_FRAMES));
    }

    #[test]
    fn an_arrow_takes_over_and_its_repeats_do_not_pile_up() {
        let game = &mut game(CarePackage::SAMPLE.input, Player::Autopilot);
        let left_tip =
            |game: &Game| (0..40).position(|x| game.cabinet.screen().tile(x, 22) == Tile::Paddle);
        assert_eq!((left_tip(game), game.speed()), (Some(18), 40));
        play(game, &[Control::Push(Joystick::Right); 9], 4);
        assert_eq!((left_tip(game), game.speed()), (Some(20), 8));
    }

    #[test]
    fn the_speed_stays_within_bounds() {
        let game = &mut game(CarePackage::SAMPLE.input, Player::Autopilot);
        for (control, bound) in [(Control::Slower, 1), (Control::Faster, MAX_SPEED)] {
            play(game, &[control; 40], 0);
            assert_eq!(game.speed(), bound);
        }
    }
}
