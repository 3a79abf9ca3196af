//! What solving a case gives.

pub(crate) enum Outcome {
    Ran { nanos: u64, parse_nanos: u64, parts: Vec<Part> },
    Failed { error: String },
}

pub(crate) struct Part {
    pub(crate) part: u8,
    pub(crate) outcome: PartOutcome,
}

pub(crate) enum PartOutcome {
    Ran {
        answer: Option<String>,
        /// What the answer spells, if it is a picture that can be read.
        letters: Option<String>,
        verdict: Verdict,
        nanos: u64,
    },
    Failed {
        error: String,
    },
}

pub(crate) enum Verdict {
    Correct,
    Wrong { expected: String },
    Unchecked,
    Unsolved,
}

impl Verdict {
    pub(crate) fn word(&self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::Wrong { .. } => "wrong",
            Self::Unchecked => "unchecked",
            Self::Unsolved => "unsolved",
        }
    }
}
