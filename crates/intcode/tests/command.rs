//! The `intcode` command, from outside.

use predicates::str::contains;
use pretty_assertions::assert_eq;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use tempfile::NamedTempFile;

/// A `file` that starts with a comment is saved as `.asm`.
fn command(arguments: &str, file: &str) -> (Command, NamedTempFile) {
    let suffix = if file.starts_with(';') { ".asm" } else { ".txt" };
    let saved = NamedTempFile::with_suffix(suffix).unwrap();
    std::fs::write(&saved, file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_intcode"));
    command.args(arguments.split(' ')).arg(saved.path());
    (command, saved)
}

/// For a test that talks to the command while it runs.
fn start(arguments: &str, file: &str) -> (Child, NamedTempFile) {
    let (mut command, saved) = command(arguments, file);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    (command.spawn().unwrap(), saved)
}

#[track_caller]
fn check(arguments: &str, file: &str, stdin: &str, (status, stdout, in_stderr): (i32, &str, &str)) {
    let (command, _saved) = command(arguments, file);
    let finished = assert_cmd::Command::from_std(command).write_stdin(stdin).assert();
    finished.code(status).stdout(stdout.to_owned()).stderr(contains(in_stderr));
}

const ECHO: &str = "3,9,4,9,1105,1,0";

#[test]
fn input_comes_from_the_flag_and_then_stdin() {
    check(
        "run --input -1,2",
        ECHO,
        "3, 4\r\n5",
        (1, "-1\n2\n3\n4\n5\n", "out of input, at address 0: in [9]"),
    );
    check("run", ECHO, "1 two", (1, "1\n", "`two`"));
    check("run", ECHO, &"0".repeat(99), (1, "", "not a 64-bit integer"));
}

#[test]
fn a_bad_word_is_an_error_only_when_it_is_asked_for() {
    check("run", "3,0,4,0,99", "1 two 3", (0, "1\n", ""));
}

#[test]
fn input_longer_than_a_read_arrives_whole() {
    let numbers: String = (0..50_000).map(|number| format!("{number}\n")).collect();
    check("run", ECHO, &numbers, (1, &numbers, "out of input"));
    check("run --ascii", ECHO, &numbers, (1, &numbers, "out of input"));
}

#[test]
fn every_command_stops_at_an_overflow_unless_it_is_told_to_wrap() {
    const SQUARE: &str = "3,9,2,9,9,9,4,9,99,0";
    let cause = "64-bit overflow in 4000000000 * 4000000000";
    let advice = "; if the program overflows on purpose, add --wrap";
    let message = format!("{cause}, at address 2: mul [9], [9], [9]{advice}");
    check("run", SQUARE, "3037000499", (0, "9223372030926249001\n", ""));
    check("run", SQUARE, "4000000000", (1, "", &message));
    check("run --wrap", SQUARE, "4000000000", (0, "-2446744073709551616\n", ""));

    let stopped = "step 1, address 2: mul [9], [9], [9]\n[9] = 4000000000\n";
    let debug = "debug --input 4000000000";
    check(debug, SQUARE, "continue\nprint 9", (0, stopped, &format!("{cause}{advice}")));
    let wrapped = "step 2, address 6: out [9]\n[9] = -2446744073709551616\n";
    check(&format!("{debug} --wrap"), SQUARE, "step 2\nprint 9", (0, wrapped, ""));

    for (options, stderr) in [("disasm --run", true), ("disasm --run --wrap", false)] {
        let (mut disasm, _saved) = command(&format!("{options} --input 4000000000"), SQUARE);
        let said = String::from_utf8(disasm.output().unwrap().stderr).unwrap();
        assert_eq!(said.contains(&message), stderr, "{said}");
    }
}

#[test]
fn flags_do_what_they_say() {
    check("run --set 1=5 --set 2=-6 --peek 0 --peek 77", "1102,0,0,0,99", "", (0, "-30\n0\n", ""));
    check("run --ascii", "3,0,4,0,104,256,104,66,99", "A", (0, "A\n256\nB", ""));
    check("run --stats --max-steps 2", "104,1,99", "", (0, "1\n", "2 steps"));
    check("run --max-steps 1", "104,1,99", "", (1, "1\n", "step limit"));
    check("run --stats --max-steps 17000000", "1105,1,0,0", "", (1, "", "17000000 steps"));
    check("run --max-memory 2", "104,1,99", "", (1, "", "memory limit"));
    check("run --set 1", "99", "", (2, "", "ADDR=VALUE"));
}

#[test]
fn the_toolchain_goes_both_ways() {
    check("asm", "\u{feff}out 7\r\nhlt", "", (0, "104,7,99\n", ""));
    check("asm", "\nfrob", "", (1, "", "line 2, column 1"));
    check("asm", "out [D9]\nD9: data 7", "", (0, "4,2,7\n", "warning"));
    check("asm", "; nothing", "", (1, "", "no instruction"));
    check("disasm", "[104, 7]", "", (0, "        out 7\n", ""));
}

const SUM: &str = "; Adds up the numbers from the input down to 1.
            in [n]
    loop:   add [total], [n], [total]
            add [n], -1, [n]
            jnz [n], loop
    done:   out [total]
            hlt
    n:      data 0
    total:  data 0";

#[test]
fn source_runs_and_its_labels_are_addresses() {
    let peeks = "--peek total --peek n-1..total --peek 3..3";
    check(&format!("run --input 4 --set total=n {peeks}"), SUM, "", (0, "26\n26\n99\n0\n", ""));
    check("run --input 4 --max-steps 2 --peek 16..18", SUM, "", (1, "", "[16] = 4\n[17] = 4\n"));
    check("run --max-steps 2", SUM, "4", (1, "", "at address 6: add [16], -1, [16] (at loop+4)"));
    check("run --peek 0", SUM, "", (1, "", "[0] = 3\n"));
    check("run --peek 9223372036854775807", "99", "", (0, "0\n", ""));
    check("run --set D1..L3+1=-7 --peek [D3] --peek 4", "99", "", (0, "-7\n0\n", ""));
    check("run --peek D1", "; Its own.\nhlt\ndata 5\nD1: data 6", "", (0, "6\n", ""));
    check("run", "out 1\nhlt", "", (1, "", "name it *.asm"));
    for (range, cause) in [
        ("nowhere", "not a label"),
        ("9..3", "ends before it starts"),
        ("0..9999999999", "at most"),
        ("n-17", "-1 is not an address"),
        ("9223372036854775808", "is not an address"),
        ("n+-1", "a number or a name"),
        ("rb", "only in the debugger"),
        ("1,2", "one address"),
    ] {
        check(&format!("run --peek {range}"), SUM, "", (2, "", cause));
    }
}

#[test]
fn a_trace_has_values_and_labels() {
    let source = "; A call.
        start:  arb stack
                in [rb+1]
                add back, 0, [rb]
                jz [rb+1], start
                jz 0, [rb]
        back:   mul [rb+1], [start], [0]
                hlt
        stack:";
    let trace = "     0  arb stack                       ; start: -> rb=19 (stack)
     2  in [rb+1]                       ; start+2: -> [stack+1]=7
     4  add back, 0, [rb+0]             ; start+4: -> [stack]=14
     8  jz [rb+1], start                ; start+8: [stack+1]=7
    11  jz 0, [rb+0]                    ; start+11: [stack]=14 -> pc=back
    14  mul [rb+1], [start], [start]    ; back: [stack+1]=7 [start]=109 -> [start]=763
    18  hlt                             ; back+4
";
    check("run --trace", source, "7", (0, "", trace));
    let trace = "     0  out [rb+0]                      ; [0]=204\n     2  hlt\n";
    check("run --trace", "204,0,99", "", (0, "204\n", trace));
}

#[test]
fn the_disassembler_is_guided_by_entries_and_by_a_run() {
    // It reads an address to jump to, and the code there writes its own next opcode.
    let program = "3,4,1105,1,0,99,1101,100,4,10,0,7,42";
    let start = "        in [L2+2]\nL2:     jnz 1, 0\n";
    let listing = format!("{start}L5:     hlt\nD6:     data 1101, 100, 4, 10, 0, 7, 42\n");
    check("disasm --entry 5", program, "", (0, &listing, ""));
    check("disasm --run --input 5", program, "", (0, &listing, ""));
    let listing = format!(
        "{start}D5:     data 99\nL6:     add 100, 4, [L10]\nL10:    data 0, 7 ; out 7\nD12:    data 42\n"
    );
    check("disasm --run", program, "6", (0, &listing, "unknown opcode"));
    check("disasm --run", "3,9,99", "", (0, "        in [9]\n        hlt\n", "out of input"));
    check("disasm --run --max-steps 9", "1106,0,0", "", (0, "L0:     jz 0, L0\n", "step 9"));
    check("disasm --entry 13", program, "", (2, "", "only 13 words"));
    check("disasm --input 5", program, "", (2, "", "--run"));
}

#[test]
fn the_debugger_finds_the_last_writer_of_a_word() {
    let commands = "b done\nc\nwatch total\nrc\np n..total+1\nlist\ninfo\nd total\nrc\nq\nstep";
    let replies = "\
breakpoint 13 (done)
step 3000001, address 13: out [total]
word 17 (total) will change from 500000499999 to 500000500000
step 2999998, address 2: add [total], [n], [total]
[16] = 1
[17] = 500000499999
         0               in [n]
 =>      2  loop:        add [total], [n], [total]
         6               add [n], -1, [n]
        10               jnz [n], loop
*       13  done:        out [total]
        15               hlt
        16  n:           data 1
step: 2999998 of 3000001 so far
next: add [total], [n], [total]  ; loop: [total]=500000499999 [n]=1 -> [total]=500000500000
base: 0
input: none
breakpoints: 13 (done)
watches: 17 (total)
at the start
step 0, address 0: in [n]
";
    check("debug --input 1000000", SUM, commands, (0, replies, ""));
}

#[test]
fn a_list_has_the_instructions_that_disasm_finds_and_those_that_the_machine_reaches() {
    let list = |rows: &[&str]| {
        let row = |row: &&str| {
            let (address, text) = row.split_once(' ').unwrap();
            let arrow = if address.starts_with('>') { "=>" } else { "" };
            format!(" {arrow:2} {:>6}               {text}\n", address.trim_start_matches('>'))
        };
        rows.iter().map(row).collect::<String>()
    };
    // Words 3 to 6 could be read as an `add`.
    let program = "1105,1,5,1,0,109,4,5,0,13,104,7,99,10";
    let start = [">0 jnz 1, 5", "3 data 1", "4 data 0", "5 arb 4", "7 jnz [0], [13]"];
    let listed = list(&[&start[..], &["10 out 7", "12 hlt", "13 data 10", "14 data 0"]].concat());
    check("debug", program, "list 6", (0, &listed, ""));

    // Only the run shows that word 4 is code.
    let rows = ["0 jnz 1, [7]", "3 data 0", ">4 out 7", "6 hlt", "7 data 4", "8 data 0"];
    let listed = list(&[&rows[..], &["9 data 0", "10 data 0"]].concat());
    let replies = format!("step 1, address 4: out 7\n{listed}");
    check("debug", "105,1,7,0,104,7,99,4", "step\nlist", (0, &replies, ""));
}

#[test]
fn the_debugger_shows_an_output_once_and_a_new_input_replaces_the_future() {
    let halted = "halted\nstep 12, address 15: hlt\n";
    let start = "at the start\nstep 0, address 0: in [n]\n";
    let replies = format!("6\n{halted}{start}{halted}");
    check("debug", SUM, "input 3\nc\nback 12\nc", (0, &replies, "not shown again: 1"));
    let replies = format!("6\n{halted}{start}1\nhalted\nstep 6, address 15: hlt\n");
    check("debug", SUM, "input 3\nc\nback 12\ninput 1\nc", (0, &replies, "dropped: 1"));
}

#[test]
fn the_debugger_takes_text_and_undoes_it() {
    let waiting = |step| format!("waiting for input\nstep {step}, address 0: in [9]\n");
    let (first, second) = (waiting(12), waiting(15));
    let replies = format!("a b\n{first}\n{second}step 12, address 0: in [9]\n{first}");
    let commands = "\u{feff}input a b\r\nc\r\n\r\n# An empty line.\r\ninput\r\nc\r\nundo\r\nc\r\n";
    check("debug --ascii", ECHO, commands, (0, &replies, ""));
}

#[test]
fn a_mistake_or_a_fault_leaves_the_debugger_open() {
    for (command, cause) in [
        ("frob", "unknown command"),
        ("step -1", "number of steps"),
        ("continue 3", "no argument"),
        ("print", "expected a number or a name"),
        ("delete 3", "no breakpoint"),
        ("input 1 x", "--ascii"),
        ("watch 0..1048576\nwatch 0..9\nwatch 2000000", "at most 1048576 words"),
        ("undo", "no `input`"),
        ("set 99=1", "memory limit"),
        ("set 0..99=1", "memory limit"),
        ("set rb = 1", "the base itself"),
        ("set 0=[1]", "without [ ]"),
    ] {
        check("debug --max-memory 9", "42", &format!("{command}\np 0"), (0, "[0] = 42\n", cause));
    }
    let replies = "step 0, address 0: data 42\nhalted\nstep 1, address 0: hlt\n";
    check("debug", "42", "c\nset 0=99\nc", (0, replies, "unknown opcode"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_an_endless_loop_and_the_session_goes_on() {
    let (mut child, _saved) = start("debug", "104,7,1105,1,2,0");
    child.stdin.take().unwrap().write_all(b"continue\nprint 1\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "7");
    interrupt(&child);
    let rest: Vec<String> = lines.collect();
    assert_eq!((rest[0].as_str(), rest[2].as_str()), ("interrupted", "[1] = 7"));
    assert!(child.wait().unwrap().success());
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_debugger_that_waits_on_a_pipe() {
    use std::os::unix::process::ExitStatusExt;

    let (mut child, _saved) = start("debug", "99");
    let _open_pipe = child.stdin.take();
    // A signal that comes just before the wait is taken for an interruption, so try several.
    let status = (0..50).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(200));
        child.try_wait().unwrap().or_else(|| {
            interrupt(&child);
            None
        })
    });
    assert_eq!(status.and_then(|status| status.signal()), Some(2));
}

#[cfg(unix)]
fn interrupt(child: &Child) {
    let kill = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn output_shows_before_a_wait_and_a_closed_pipe_is_quiet() {
    let (mut child, _saved) = start("run", "104,7,3,0,104,8,1105,1,4");
    let mut line = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    child.stdin.take().unwrap().write_all(b"1\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((line.as_str(), output.status.code(), output.stderr), ("7\n", Some(0), vec![]));
}
