//! Hot loops that call, branch, alias their own frames and rewrite their own code. Some have the
//! shapes of large programs: a stack among the code, a long jump table, or a sparse heap.

use super::Choices;
use intcode::{Program, assemble};

pub(super) const FAR: i64 = 1 << 40;
/// Where a sparse heap may start: one that can become flat, and one that can't.
pub(super) const HEAP: [i64; 2] = [9000, FAR];
const RECORDS: i64 = 16;
const RECORD_SIZE: i64 = 300;
const HANDLERS: usize = 1000;
const FUNCTIONS: usize = 3;
const COMPUTING: [&str; 6] = ["add", "add", "add", "mul", "lt", "eq"];

/// The words of a heap that programs use.
pub(super) fn records(heap: i64) -> impl Iterator<Item = i64> {
    (0..RECORDS).map(move |record| heap + RECORD_SIZE * record)
}

pub(super) fn generate(choices: &mut Choices) -> Program {
    if choices.below(16) == 15 {
        return noise(choices);
    }
    // The base points at a stack after or among the code, at variables, into the code or at a page.
    let bases =
        ["stack", "stack", "inner", "inner", "inner+7", "high+3", "low+3", "patch0", "9000"];
    let base = choices.pick(&bases);
    let handlers = choices.pick(&[2, 2, 2, 5, 5, 5, 40, HANDLERS]);
    let length = 2 + choices.below(24);
    let mut source = format!(
        "const HANDLERS = {handlers}\n arb {base}\n jz 0, lap\n low: data 3, 1, 4, 1, 5, 9, 2, 6\n lap:\n"
    );
    for position in 0..length {
        let (patched, ahead) =
            (choices.below(length), position + 1 + choices.below(length - position));
        let snippet =
            snippet(choices, position, &format!("patch{patched}"), &format!("patch{ahead}"));
        source += &format!("patch{position}: {}\n {snippet}\n", computation(choices));
    }
    source += &format!(
        "patch{length}: add [laps], 1, [laps]\n lt [laps], {}, [flag]\n jnz [flag], lap\n hlt\n",
        choices.pick(&[99_999, 99_999, 300])
    );
    source += "inner: data 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0\n";
    for function in 0..FUNCTIONS {
        let body: String =
            (0..choices.pick(&[1, 2, 4, 20])).map(|_| computation(choices) + "\n").collect();
        let early = choices.pick(&["", "", "jnz [low], [rb]", "arb 0", "add [rb], 0, [rb]"]);
        source += &format!("function{function}: {early}\n arb 4\n {body} arb -4\n jz 0, [rb]\n");
    }
    let bodies = [(); 4].map(|()| computation(choices));
    for (handler, body) in (0..handlers).zip(bodies.iter().cycle()) {
        source += &format!("handler{handler}: {body}\n jz 0, [rb]\n");
    }
    source += "table:";
    (0..handlers).for_each(|handler| source += &format!(" data handler{handler}\n"));
    source += "index: data 0\n turn: data 0\n record: data 0\n laps: data 0\n flag: data 0\n high: data 2, 7, 1, 8, 2, 8, 1, 8, 0, 0, 0, 0\n stack:";
    assemble(&source).unwrap_or_else(|errors| panic!("{errors}"))
}

fn noise(choices: &mut Choices) -> Program {
    let word = |choices: &mut Choices| match choices.below(3) {
        0 => {
            choices.pick(&[1, 2, 3, 4, 5, 6, 7, 8, 9])
                + choices.pick(&[0, 100, 200, 1000, 1100, 2100, 21_100, 22_200])
        }
        1 => choices.below(40) as i64,
        _ => choices.word(),
    };
    Program::from((0..4 + choices.below(60)).map(|_| word(choices)).collect::<Vec<_>>())
}

/// `patched` labels some computation, and `ahead` a later place in the loop.
fn snippet(choices: &mut Choices, id: usize, patched: &str, ahead: &str) -> String {
    let (value, place, jump) =
        (source(choices), destination(choices), choices.pick(&["jz", "jnz"]));
    let operand = format!("{patched}+{}", 1 + choices.below(3));
    let late = format!("eq [laps], {}, [flag]\n jz [flag], {ahead}\n", choices.below(2000));
    let opcode = choices.pick(&[1, 2, 7, 8]) + choices.pick(&[0, 100, 1100, 21_100, 101_100]);
    let through_pointer = |address: &str, value: &str| {
        format!("add {address}, 0, [store{id}+3]\n store{id}: add {value}, 0, [0]")
    };
    match choices.below(38) {
        0 | 1 => format!("out {value}"),
        2 => format!("in {place}"),
        3 | 4 => format!("{jump} {value}, {ahead}"),
        5..=7 => {
            format!(
                "add back{id}, 0, [rb]\n jz 0, function{}\n back{id}:",
                choices.below(FUNCTIONS)
            )
        }
        8 => format!("add {ahead}, 0, {place}\n {jump} {value}, {place}"),
        9 => format!("lt {value}, 2, [test{id}+1]\n test{id}: {jump} 0, {ahead}"),
        10 => format!("add low, {}, [{operand}]", choices.below(8)),
        11 => {
            let mode = choices.pick(&["0", "rb"]);
            format!("lt {value}, 2, [load{id}+1]\n load{id}: add [{mode}], 1, {place}")
        }
        12 => through_pointer(choices.pick(&["low+1", "high+4", "stack+1", "stack+5"]), &value),
        13 => late + &through_pointer(&operand, choices.pick(&["low+2", "high", "1"])),
        14 => late + &through_pointer(patched, &opcode.to_string()),
        15 => late + &format!("add {opcode}, 0, [{patched}]"),
        16 => late + &format!("add {}, 0, [{operand}]", choices.word()),
        17 => format!(
            "arb 2\n {}\n {jump} {value}, on{id}\n out [rb-1]\n on{id}: arb -2",
            computation(choices)
        ),
        18 => {
            format!("mul {value}, -1, [flag]\n arb {value}\n {}\n arb [flag]", computation(choices))
        }
        19 => {
            format!(
                "{}arb {}",
                choices.pick(&["", &late]),
                choices.pick(&[1, 1, -1, 2047, 70_000, i64::MAX])
            )
        }
        21 => format!("add {ahead}, 0, [go{id}+2]\n go{id}: {jump} {value}, 0"),
        22 => format!(
            "lt {value}, 1, [by{id}+1]\n by{id}: {}",
            choices.pick(&["out [0]", "in [rb]", "arb 0"])
        ),
        23 => format!("add [rb{:+}], 1, {place}", choices.pick(&[-9, 40, 2048, 2049, -2048])),
        // Long enough to fill a superblock, and seldom to outrun a compile's budget.
        24 => (computation(choices) + "\n").repeat(choices.pick(&[3, 3, 3, 70, 75, 78, 90, 800])),
        25 => late + &through_pointer(patched, choices.pick(&["104", "1106", "109"])),
        20 => late + &format!("add [{FAR}], [5000], [{}]", choices.pick(&[FAR, 5000])),
        // A loop that is short enough to unroll, and fills an array among its own variables.
        32 | 33 => format!(
            "add 0, 0, [index]\n fill{id}: add [index], 1, [index]\n lt [index], 6, [flag]
             jz [flag], full{id}\n {}\n {}\n {}\n jz 0, fill{id}\n full{id}:",
            computation(choices),
            format_args!(
                "add {}, [index], [put{id}+3]\n put{id}: add {value}, 1, [0]",
                choices.pick(&["low", "high", "stack", "stack+20"])
            ),
            computation(choices),
        ),
        // Each of these overflows in some late lap.
        34 | 35 => {
            let lap = 1 + choices.below(1500) as i64;
            let (operation, limit) = choices.pick(&[
                ("add", i64::MAX - lap),
                ("mul", i64::MAX / lap),
                ("mul", i64::MIN / lap),
            ]);
            format!("{operation} [laps], {limit}, [flag]\n add 0, 0, [flag]")
        }
        // A base near a limit, or near the end of the range that the fast engines take.
        36 => {
            let far = choices.pick(&[i64::MAX - 300, 1 << 62, (1 << 62) - 20_000]);
            let (sign, back) = choices.pick(&[("", "-"), ("-", "")]);
            let offset = choices.pick(&[i64::MIN, i64::MAX, -far, far, 0]);
            format!(
                "{late}arb {sign}{far}\n arb 400\n out [rb{offset:+}]\n arb -400\n arb {back}{far}"
            )
        }
        // A relative address that wraps round to a valid one.
        37 => format!("{late}arb -1000000\n out [rb{}]\n arb 1000000", i64::MIN + 5),
        27 | 28 => format!(
            "{}add table, [turn], [go{id}+2]\n add back{id}, 0, [rb]\n go{id}: jz 0, [0]\n back{id}:",
            count_round("turn", 1, "HANDLERS", id)
        ),
        29..=31 => {
            let access = match choices.below(4) {
                0 => format!("[at{id}+3]\n at{id}: add {value}, 1, [0]"),
                1 => format!("[at{id}+1]\n at{id}: in [0]"),
                _ => format!("[at{id}+1]\n at{id}: add [0], {value}, {place}"),
            };
            let end = (RECORDS * RECORD_SIZE).to_string();
            let count = count_round("record", RECORD_SIZE, &end, id);
            format!("{count}add {}, [record], {access}", choices.pick(&HEAP))
        }
        _ => format!(
            "add {value}, 1, {place}\n mul {place}, 3, {place}\n add {}, {place}, {place}",
            source(choices)
        ),
    }
}

/// Adds `step` to a variable, and takes it back to 0 at `end`.
fn count_round(name: &str, step: i64, end: &str, id: usize) -> String {
    format!(
        "add [{name}], {step}, [{name}]\n lt [{name}], {end}, [flag]\n jnz [flag], kept{id}
         add 0, 0, [{name}]\n kept{id}: "
    )
}

fn computation(choices: &mut Choices) -> String {
    format!(
        "{} {}, {}, {}",
        choices.pick(&COMPUTING),
        source(choices),
        source(choices),
        destination(choices)
    )
}

fn source(choices: &mut Choices) -> String {
    match choices.below(8) {
        0 | 1 => choices.word().to_string(),
        2 => "[laps]".to_owned(),
        _ => destination(choices),
    }
}

fn destination(choices: &mut Choices) -> String {
    match choices.below(5) {
        0 => format!("[low+{}]", choices.below(8)),
        1 => format!("[{}+{}]", choices.pick(&["high", "high", "stack"]), choices.below(8)),
        _ => format!("[rb+{}]", 1 + choices.below(3)),
    }
}
