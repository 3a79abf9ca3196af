//! The `arcade` command: day 13's game in the terminal.

mod game;
mod terminal;
mod view;

use anyhow::{Context, Result};
use clap::Parser;
use day13::{Cabinet, CarePackage};
use game::{Game, MAX_SPEED, Player};
use harness::Inputs;
use intcode::Assembly;
use messages::note;
use solution::Solution;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use terminal::Terminal;

/// The longest wait for a key, which is also how soon a signal is noticed.
const MAX_WAIT: Duration = Duration::from_millis(100);
/// The shortest time between two redraws. At higher speeds, several frames are played for each
/// redraw.
const REFRESH: Duration = Duration::from_millis(16);

/// Shows the game of 2019 day 13 in the terminal.
///
/// When stdout is not a terminal, the autopilot plays and the final screen is printed as text.
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  arcade
  arcade --play
  arcade game.txt --speed 200"
)]
struct Options {
    /// The program, or a .asm file [default: your input of 2019 day 13, else the sample]
    file: Option<PathBuf>,
    /// Plays with the arrow keys, in place of the autopilot
    #[arg(long)]
    play: bool,
    /// Frames a second [default: 40, or 8 with --play]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_SPEED as i64))]
    speed: Option<u32>,
}

fn main() -> ExitCode {
    run(Options::parse())
        .map_or_else(|error| messages::fail(error.as_ref()), |()| ExitCode::SUCCESS)
}

fn run(options: Options) -> Result<()> {
    let (inputs, puzzle) = (Inputs::locate(), CarePackage::PUZZLE);
    let own = inputs.input_path(puzzle);
    let (name, text) = match options.file.as_ref().or(inputs.has_input(puzzle).then_some(&own)) {
        Some(path) if Assembly::is_source(path) => {
            let assembly = Assembly::read(path, |warning| note!("warning: {warning}"))?;
            (plaintext::name_of(path), assembly.program().to_string())
        }
        Some(path) => (plaintext::name_of(path), Inputs::read(path)?),
        None => {
            note!("note: the sample runs, since {}", inputs.missing_input_advice(puzzle));
            ("sample".to_owned(), CarePackage::SAMPLE.text())
        }
    };
    let cabinet =
        CarePackage::parse(&text).and_then(|day| day.start_game()).with_context(|| name.clone())?;
    if io::stdout().is_terminal() {
        let player = if options.play { Player::Person } else { Player::Autopilot };
        play(Game::new(cabinet, player, options.speed), &name)
    } else {
        print_final_screen(cabinet, name)
    }
}

fn print_final_screen(mut cabinet: Cabinet, name: String) -> Result<()> {
    let outcome = cabinet.play_to_win();
    if cabinet.is_over() {
        io::stdout().write_all(view::plain(cabinet.screen()).as_bytes())?;
    }
    outcome.map(drop).context(name)
}

fn play(mut game: Game, name: &str) -> Result<()> {
    let mut terminal = Terminal::open().context("can't take over the terminal")?;
    let mut last_frame = Instant::now();
    while !terminal.has_quit() {
        let picture = view::picture(&game, name, terminal.size());
        let is_moving = game.is_running() && picture.is_ok();
        terminal.paint(picture.unwrap_or_else(|notice| notice))?;

        let period = Duration::from_secs(1) / game.speed();
        let due = period.max(REFRESH).saturating_sub(last_frame.elapsed());
        if let Some(control) =
            terminal.wait(if is_moving { due.min(MAX_WAIT) } else { MAX_WAIT })?
        {
            game.control(control);
        }

        let now = Instant::now();
        // After a pause or a stall, the game doesn't rush to catch up.
        if !is_moving {
            last_frame = now;
        } else if now - last_frame > period + MAX_WAIT {
            last_frame = now - period;
        }
        while now - last_frame >= period && now.elapsed() < MAX_WAIT {
            game.play_frame().with_context(|| name.to_owned())?;
            last_frame += period;
        }
    }
    Ok(())
}
