//! Taking over the terminal, and always giving it back.

use crate::game::Control;
use crate::view::{BLANK, Cell, Picture};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::style::{Color, Colors, Print, ResetColor, SetColors};
use crossterm::terminal::{self, Clear, ClearType, DisableLineWrap, EnableLineWrap};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use day13::Joystick;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub(crate) struct Terminal {
    size: (u16, u16),
    /// What is on the screen, or `None` if it has to be cleared and painted in full.
    shown: Option<Picture>,
    has_colour: bool,
    has_quit: Arc<AtomicBool>,
}

impl Terminal {
    pub(crate) fn open() -> io::Result<Self> {
        let has_quit = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&has_quit))?;
        }
        // A panic's message would vanish with the alternate screen, so leave that screen first.
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |crash| {
            restore();
            usual(crash);
        }));
        let size = terminal::size()?;
        let has_colour = std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
        terminal::enable_raw_mode()?;
        // From here on, dropping this value restores the terminal, also after an error.
        let terminal = Self { size, shown: None, has_colour, has_quit };
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, cursor::Hide)?;
        Ok(terminal)
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.size.0.into(), self.size.1.into())
    }

    /// Sends only the cells that changed, in one write, so nothing flickers.
    pub(crate) fn paint(&mut self, picture: Picture) -> io::Result<()> {
        let mut bytes = Vec::new();
        if self.shown.is_none() {
            queue!(bytes, ResetColor, Clear(ClearType::All))?;
        }
        let shown = self.shown.take().unwrap_or_default();
        for (x, y, cell) in changes(&shown, &picture, self.size) {
            queue!(bytes, cursor::MoveTo(x, y))?;
            if self.has_colour {
                queue!(bytes, SetColors(Colors::new(cell.foreground, cell.background)))?;
            }
            // Without colour, only a full block can show that both halves of a cell are filled.
            let is_full = !self.has_colour && cell.background != Color::Reset;
            queue!(bytes, Print(if is_full { '█' } else { cell.symbol }))?;
        }
        self.shown = Some(picture);
        io::stdout().write_all(&bytes)?;
        io::stdout().flush()
    }

    /// Whether a key or a signal has asked to quit.
    pub(crate) fn has_quit(&self) -> bool {
        self.has_quit.load(Ordering::Relaxed)
    }

    pub(crate) fn wait(&mut self, timeout: Duration) -> io::Result<Option<Control>> {
        match event::poll(timeout)?.then(event::read).transpose()? {
            Some(Event::Key(key)) if quits(key) => self.has_quit.store(true, Ordering::Relaxed),
            Some(Event::Key(key)) if !key.is_release() => return Ok(control(key)),
            Some(Event::Resize(columns, rows)) => {
                self.size = (columns, rows);
                self.shown = None;
            }
            _ => {}
        }
        Ok(None)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // In a panic, the hook has restored it already.
        if !std::thread::panicking() {
            restore();
        }
    }
}

fn restore() {
    let _ = execute!(io::stdout(), ResetColor, cursor::Show, EnableLineWrap, LeaveAlternateScreen);
    let _ = terminal::disable_raw_mode();
}

fn changes(
    old: &Picture,
    new: &Picture,
    (columns, rows): (u16, u16),
) -> impl Iterator<Item = (u16, u16, Cell)> {
    let at = |picture: &Picture, x: u16, y: u16| {
        picture
            .get(usize::from(y))
            .and_then(|row| row.get(usize::from(x)))
            .copied()
            .unwrap_or(BLANK)
    };
    let places = (0..rows).flat_map(move |y| (0..columns).map(move |x| (x, y)));
    places
        .map(move |(x, y)| (x, y, at(new, x, y)))
        .filter(move |&(x, y, cell)| cell != at(old, x, y))
}

fn quits(key: KeyEvent) -> bool {
    matches!(key.code, KeyCode::Char('q' | 'Q') | KeyCode::Esc)
        || key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL)
}

fn control(key: KeyEvent) -> Option<Control> {
    Some(match key.code {
        KeyCode::Left => Control::Push(Joystick::Left),
        KeyCode::Right => Control::Push(Joystick::Right),
        KeyCode::Char('a' | 'A') => Control::Autopilot,
        KeyCode::Char(' ' | 'p' | 'P') => Control::Pause,
        KeyCode::Char('+' | '=') | KeyCode::Up => Control::Faster,
        KeyCode::Char('-') | KeyCode::Down => Control::Slower,
        KeyCode::Char('r' | 'R') => Control::Rewind,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_changes_within_the_terminal_are_painted() {
        let [a, b] = ['a', 'b'].map(|symbol| Cell { symbol, ..BLANK });
        let (old, new) = (vec![vec![a, a], vec![a]], vec![vec![a, b, b]]);
        assert_eq!(changes(&old, &new, (2, 9)).collect::<Vec<_>>(), [(1, 0, b), (0, 1, BLANK)]);
    }

    #[test]
    fn control_c_quits() {
        let with = |modifiers| quits(KeyEvent::new(KeyCode::Char('c'), modifiers));
        assert_eq!([with(KeyModifiers::CONTROL), with(KeyModifiers::NONE)], [true, false]);
    }
}
