//! The cases that every way of checking a day must judge alike. `verdicts.rs` tries each way.

pub(crate) struct Case {
    /// What part 1 gives. A few words are actions instead.
    pub(crate) given: &'static str,
    pub(crate) known: &'static str,
    #[allow(dead_code, reason = "the stand-in reads only the other fields")]
    pub(crate) passes: bool,
}

const L: &str = "#...\n#...\n#...\n#...\n#...\n####";
const GARBLED_L: &str = "#...\n#...\n.#..\n#...\n#...\n####";
const BLANK: &str = "....\n....\n....\n....\n....\n....";
/// The font of its height has no such letter.
const D: &str = "###.\n#..#\n#..#\n#..#\n#..#\n###.";
/// No font has its height.
const STEPS: &str = "#..\n##.\n###";

pub(crate) const CASES: [Case; 14] = [
    Case { given: " 12", known: "12", passes: true },
    Case { given: "13", known: "12", passes: false },
    Case { given: "unsolved", known: "12", passes: false },
    Case { given: "fail", known: "12", passes: false },
    Case { given: "", known: "12", passes: false },
    Case { given: L, known: "L", passes: true },
    Case { given: "L", known: L, passes: true },
    Case { given: L, known: "D", passes: false },
    Case { given: GARBLED_L, known: "L", passes: false },
    Case { given: BLANK, known: "L", passes: false },
    Case { given: D, known: "D", passes: true },
    Case { given: STEPS, known: "D", passes: false },
    Case { given: "\n  █\n  ██\n  ███", known: STEPS, passes: true },
    Case { given: "█\n██\n██", known: STEPS, passes: false },
];
