//! Our own cartridge, against its source and against a plain Rust model of the game.

use day13::{CarePackage, Joystick, Tile};
use pretty_assertions::assert_eq;
use solution::Solution;

const SOURCE: &str = include_str!("../cartridge/breakout.asm");
const PADDLE_ROW: i64 = 22;

/// The rules at the top of the source, with no Intcode. It shares only the board's picture.
struct Model {
    board: Vec<Vec<u8>>,
    paddle: i64,
    ball: [i64; 2],
    speed: [i64; 2],
    streak: i64,
    score: i64,
}

impl Model {
    fn new() -> Self {
        let board =
            SOURCE.lines().filter_map(|line| line.split('"').nth(1)).map(Into::into).collect();
        Self { board, paddle: 20, ball: [17, 16], speed: [1, 1], streak: 0, score: 0 }
    }

    fn blocks(&self) -> usize {
        self.board.iter().flatten().filter(|&&cell| cell == b'*').count()
    }

    fn is_over(&self) -> bool {
        self.blocks() == 0 || self.ball[1] == PADDLE_ROW
    }

    fn towards_ball(&self) -> i64 {
        (self.ball[0] - self.paddle).signum()
    }

    fn play_frame(&mut self, push: i64) {
        self.paddle = (self.paddle + push).clamp(3, 36);
        for axis in 0..2 {
            let mut next = self.ball;
            next[axis] += self.speed[axis];
            if self.strike(next) { self.speed[axis] *= -1 } else { self.ball = next }
        }
    }

    fn strike(&mut self, [x, y]: [i64; 2]) -> bool {
        let offset = x - self.paddle;
        if y == PADDLE_ROW && offset.abs() <= 2 {
            self.streak = 0;
            if offset.abs() == 2 {
                self.speed[0] = offset.signum();
            }
            return true;
        }
        let cell = &mut self.board[y as usize][x as usize];
        let is_solid = *cell != b' ';
        if *cell == b'*' {
            *cell = b' ';
            self.streak += 1;
            self.score += 10 * self.streak;
        }
        is_solid
    }

    fn tile(&self, x: i64, y: i64) -> Tile {
        match self.board[y as usize][x as usize] {
            _ if [x, y] == self.ball => Tile::Ball,
            _ if y == PADDLE_ROW && (x - self.paddle).abs() <= 2 => Tile::Paddle,
            b'#' => Tile::Wall,
            b'*' => Tile::Block,
            _ => Tile::Empty,
        }
    }
}

/// Plays the cartridge beside the model, and compares every frame.
fn play(mut steer: impl FnMut(&Model) -> i64) -> Model {
    let mut cabinet = CarePackage::parse(CarePackage::SAMPLE.input).unwrap().start_game().unwrap();
    let mut model = Model::new();
    for frame in 0..20_000 {
        let screen = cabinet.screen();
        assert_eq!((screen.width(), screen.height(), screen.score()), (40, 24, model.score));
        let differs = |&(x, y): &_| screen.tile(x, y) != model.tile(x as i64, y as i64);
        assert_eq!((0..40 * 24).map(|it| (it % 40, it / 40)).find(differs), None, "frame {frame}");
        assert_eq!(cabinet.is_over(), model.is_over());
        if model.is_over() {
            return model;
        }
        let push = steer(&model);
        model.play_frame(push);
        cabinet
            .play_frame([Joystick::Left, Joystick::Neutral, Joystick::Right][(push + 1) as usize])
            .unwrap();
    }
    panic!("the game never ends");
}

#[test]
fn the_shipped_program_is_its_source() {
    assert_eq!(intcode::assemble(SOURCE).unwrap().to_string(), CarePackage::SAMPLE.input.trim());
}

#[test]
fn the_samples_answers_are_the_models() {
    let (blocks, end) = (Model::new().blocks(), play(Model::towards_ball));
    assert!(blocks >= 150 && end.blocks() == 0);
    let expected = [blocks.to_string(), end.score.to_string()];
    assert_eq!(CarePackage::SAMPLE.answers, expected.each_ref().map(|it| Some(it.as_str())));
    let day = CarePackage::parse(CarePackage::SAMPLE.input).unwrap();
    assert_eq!([day.part1().unwrap(), day.part2().unwrap()], expected.map(Into::into));
}

#[test]
fn a_miss_ends_the_game() {
    for push in [-1, 0, 1] {
        assert_eq!(play(|_| push).ball[1], PADDLE_ROW);
    }
}

#[test]
fn the_tips_send_the_ball_outwards() {
    for tip in [-2, 2] {
        let (mut frames, mut catches) = (0..1000, 0);
        play(|model| {
            // Without a wall in the way, this is where the ball comes down.
            let landing = model.ball[0] + model.speed[0] * (PADDLE_ROW - model.ball[1]);
            let is_caught = model.ball[1] == PADDLE_ROW - 1 && model.speed[1] < 0;
            catches += u32::from(is_caught && model.ball[0] - model.paddle == tip);
            frames.next().map_or(0, |_| (landing - tip - model.paddle).signum())
        });
        assert!(catches > 0);
    }
}
