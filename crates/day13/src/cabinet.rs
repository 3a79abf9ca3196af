//! The arcade cabinet, with no terminal: a machine, a screen and a joystick.

use crate::screen::Screen;
use anyhow::{Result, anyhow, ensure};
use intcode::{Fault, FaultKind, Machine, Stop};
use std::cmp::Ordering;

const MAX_STEPS: u64 = 200_000_000;
/// Outputs collected at a time, which bounds the memory of a program that draws without end.
const BATCH: usize = 3 * 128;

/// Where the joystick points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joystick {
    /// Moves the paddle left.
    Left = -1,
    /// Leaves the paddle where it is.
    Neutral = 0,
    /// Moves the paddle right.
    Right = 1,
}

/// A game between two frames: waiting for the joystick, or over. A clone is a saved game.
#[derive(Clone, Debug)]
pub struct Cabinet {
    machine: Machine,
    program_length: u64,
    screen: Screen,
    /// Outputs that don't make a whole triple yet.
    outputs: Vec<i64>,
}

impl Cabinet {
    /// Runs until the program halts or first asks for the joystick.
    pub(crate) fn boot(mut machine: Machine) -> Result<Self> {
        machine.set_step_limit(MAX_STEPS);
        let mut cabinet = Self {
            program_length: machine.allocated_words() as u64,
            machine,
            screen: Screen::default(),
            outputs: Vec::with_capacity(BATCH),
        };
        cabinet.run(|_| None)?;
        Ok(cabinet)
    }

    /// What the cabinet shows.
    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    /// Whether the program has halted.
    pub fn is_over(&self) -> bool {
        self.machine.is_halted()
    }

    /// About how many bytes a clone takes.
    pub fn size_in_bytes(&self) -> usize {
        size_of::<i64>() * self.machine.allocated_words() + self.screen.size_in_bytes()
    }

    /// The way that moves the paddle towards the ball.
    pub fn autopilot(&self) -> Joystick {
        towards_ball(&self.screen)
    }

    /// Plays one frame, unless the game is over.
    ///
    /// # Errors
    /// If the program faults, draws what the screen can't show, or passes 200 million instructions.
    pub fn play_frame(&mut self, joystick: Joystick) -> Result<()> {
        if self.is_over() {
            return Ok(());
        }
        self.machine.push_input(joystick as i64);
        self.run(|_| None)
    }

    /// Lets the autopilot play to the end, and returns the score.
    ///
    /// # Errors
    /// As [`play_frame`](Self::play_frame), and if the game ends with blocks left.
    pub fn play_to_win(&mut self) -> Result<i64> {
        if !self.is_over() {
            self.run(|screen| Some(towards_ball(screen)))?;
        }
        let blocks = self.screen.blocks();
        ensure!(
            blocks == 0,
            "the game ended with {blocks} block{} left, so its score is not the answer; \
             check that the program is unchanged",
            if blocks == 1 { "" } else { "s" }
        );
        Ok(self.screen.score())
    }

    /// Checks that what has been drawn so far is a whole picture.
    pub(crate) fn check_drawing(&self) -> Result<()> {
        const ADVICE: &str = "check that it is one complete copy of day 13's program";
        ensure!(self.outputs.is_empty(), "the output ends inside an x, y, tile triple; {ADVICE}");
        ensure!(
            self.screen.height() > 0,
            "the program draws no tile, as an incomplete copy does; {ADVICE}"
        );
        Ok(())
    }

    /// Runs until the program halts, or asks for the joystick and `steer` gives none.
    fn run(&mut self, steer: impl Fn(&Screen) -> Option<Joystick>) -> Result<()> {
        loop {
            let screen = &mut self.screen;
            let stop = self.machine.run_with(&mut self.outputs, BATCH, |outputs| {
                // An invalid triple stays in `outputs`, and the next `draw` below reports it.
                screen.draw(outputs).ok()?;
                steer(screen).map(|joystick| joystick as i64)
            });
            self.screen.draw(&mut self.outputs)?;
            match stop {
                Ok(Stop::Full) => {}
                Ok(Stop::NeedsInput) => return Ok(()),
                Ok(Stop::Halted) => return self.check_drawing(),
                Err(fault) => return Err(self.explain(&fault)),
            }
        }
    }

    #[cold]
    fn explain(&self, fault: &Fault) -> anyhow::Error {
        match fault.kind() {
            FaultKind::StepLimit => anyhow!(
                "the program passes the limit of 200 million instructions; check that it is day 13's"
            ),
            // The instruction is the program's last, or lies beyond it.
            _ if fault.address() + 4 > self.program_length => {
                anyhow!(
                    "{fault}; that is at or past the end, so this may be an incomplete copy; copy all of the program again"
                )
            }
            _ => anyhow!("{fault}; check that this is day 13's program, unchanged"),
        }
    }
}

#[inline]
fn towards_ball(screen: &Screen) -> Joystick {
    match screen.ball.cmp(&screen.paddle) {
        Ordering::Less => Joystick::Left,
        Ordering::Equal => Joystick::Neutral,
        Ordering::Greater => Joystick::Right,
    }
}
