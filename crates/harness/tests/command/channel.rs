//! What ties a day's process to its supervisor.

use crate::{DAY_12, finish, folder, runner};
use pretty_assertions::assert_eq;
use std::io::{self, BufRead, BufReader, Lines, PipeReader};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

/// A command that has been started, with a pipe for its stdin.
struct Started {
    child: Child,
    /// Its stdout and stderr, in the order in which they were written.
    lines: Lines<BufReader<PipeReader>>,
}

impl Started {
    fn new(mut command: Command) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer);
        Self { child: command.spawn().unwrap(), lines: BufReader::new(reader).lines() }
    }

    #[track_caller]
    fn skip_to(&mut self, start: &str) {
        let is_found = self.lines.any(|line| line.unwrap().starts_with(start));
        assert!(is_found, "no line starts with `{start}`");
    }

    /// Reads on until every process that has the pipe has ended.
    fn remaining_lines(&mut self) -> Vec<String> {
        self.lines.by_ref().map(Result::unwrap).collect()
    }
}

#[test]
fn a_slow_day_is_named_once_after_the_rows_before_it_and_ends_with_the_runner() {
    let folder = folder(&[(DAY_12, "a,hang")]);
    let mut runner = Started::new(runner(&folder, "2004 --markdown"));
    runner.skip_to("| 2004/1 |");
    runner.skip_to("hanging");
    runner.skip_to("note: 2004/12 has run for 5s");
    // A second note would come within this time.
    thread::sleep(Duration::from_millis(100));
    runner.child.kill().unwrap();
    runner.child.wait().unwrap();
    assert_eq!(runner.remaining_lines(), [""; 0]);
}

#[test]
fn a_program_that_the_day_leaves_running_does_not_keep_the_runner_waiting() {
    let folder = folder(&[(DAY_12, "leave a child,b")]);
    let mut runner = Started::new(runner(&folder, "12 --quiet --timeout 30"));
    // The day's child runs until this is closed.
    let stdin = runner.child.stdin.take();
    assert!(runner.child.wait().unwrap().success());
    drop(stdin);
    assert_eq!(runner.remaining_lines(), ["done", "b"]);
}

#[test]
#[cfg(unix)]
fn the_time_for_which_the_runner_is_suspended_does_not_count_towards_the_timeout() {
    let folder = folder(&[(DAY_12, "read stdin,sleep")]);
    let mut runner = Started::new(runner(&folder, "12 --quiet --timeout 3"));
    runner.skip_to("reading");

    // The shell's own `kill`, since a machine may lack the program.
    let send = |signal| {
        let script = format!("kill -{signal} {}", runner.child.id());
        assert!(Command::new("/bin/sh").args(["-c", &script]).status().unwrap().success());
    };
    send("STOP");
    thread::sleep(Duration::from_secs(4));
    send("CONT");
    drop(runner.child.stdin.take());
    assert_eq!(runner.remaining_lines(), ["", "done"]);
    assert!(runner.child.wait().unwrap().success());
}

#[test]
#[cfg(unix)]
fn a_worker_whose_pipes_were_closed_says_so() {
    let folder = folder(&[]);
    let mut worker = crate::day_program(&folder, "--supervisor 200,201");
    finish(&mut worker, 1, "can't reach the command that started it");
}

#[test]
fn the_day_is_not_blamed_if_its_process_never_reaches_the_runner() {
    let folder = folder(&[]);
    let mut runner = runner(&folder, "12");
    finish(runner.env("ROLE", "unreachable runner"), 1, ": 1) before the day could start");
}

/// Windows refuses to replace a running program.
#[test]
#[cfg(unix)]
fn the_remaining_days_run_after_the_runner_is_replaced() {
    use std::fs;

    // A hard link needs the same disk. A copy could be busy, if another test forks as it is written.
    let original = std::path::Path::new(env!("CARGO_BIN_EXE_made-up-days"));
    let programs = tempfile::tempdir_in(original.parent().unwrap()).unwrap();
    let program = programs.path().join("runner");
    let build = || fs::hard_link(original, &program).unwrap();
    build();
    let folder = folder(&[(crate::DAY_1, "read stdin,b"), (DAY_12, "c,d")]);
    let mut runner = Started::new(crate::command(&program, &folder, "2004 --quiet"));
    runner.skip_to("reading");

    fs::remove_file(&program).unwrap();
    build();
    drop(runner.child.stdin.take());
    assert_eq!(runner.remaining_lines(), ["", "b", "c", "d"]);
}

#[test]
fn a_rebuilt_runner_answers_for_the_right_day_or_for_none() {
    let folder = folder(&[(DAY_12, "c,d")]);
    let mut runner = runner(&folder, "2004 --quiet");
    let stdout = finish(runner.env("ROLE", "rebuilt runner"), 1, "rebuilt without the day");
    assert_eq!(stdout, "\n\nc\nd\n");
}

#[cfg(target_os = "linux")]
mod descriptors {
    use crate::{ANY_STDERR, DAY_12, run};
    use pretty_assertions::assert_eq;
    use std::fs;

    /// The kind of each descriptor that an action lists, such as `pipe` or `socket`, apart from any
    /// that were inherited from this test.
    fn kinds(action: &str) -> Vec<String> {
        let listed = run(&[(DAY_12, action)], "12 --quiet --part 1", 0, ANY_STDERR);
        let own = fs::read_dir("/proc/self/fd").unwrap();
        let own: Vec<_> = own.flat_map(|entry| fs::read_link(entry?.path())).collect();
        let mut kinds = Vec::new();
        for target in listed.split_whitespace() {
            if !own.contains(&target.into()) {
                kinds.push(target.split(':').next().unwrap().to_owned());
            }
        }
        kinds
    }

    #[test]
    fn the_channel_is_two_pipes_and_no_socket() {
        assert_eq!(kinds("descriptors"), ["pipe", "pipe"]);
        assert_eq!(kinds("parent's descriptors"), ["pipe", "pipe"]);
    }

    #[test]
    fn a_program_that_the_day_starts_gets_neither() {
        assert_eq!(kinds("child's descriptors"), [""; 0]);
    }
}
