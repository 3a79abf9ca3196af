//! Which parts run on which of a day's samples.

use crate::settings::{InputChoice, Job};
use solution::{Part, Sample};

/// The parts to run on one of these samples, or `None` to skip it. With no parts, it is only parsed.
pub(super) fn parts_to_run(sample: &Sample, all: &[Sample], job: &Job) -> Option<Vec<Part>> {
    let mut parts = job.parts();
    parts.retain(|&part| is_valid_for(part, sample, all));
    match job.input {
        InputChoice::KnownSamples => {
            parts.retain(|&part| sample.answer(part).is_some());
            if parts.is_empty() {
                return None;
            }
        }
        InputChoice::SamplesAnswering(part) if sample.answer(part).is_none() => return None,
        // `--part` skips the samples that are for the other part.
        _ if job.part.is_some() && parts.is_empty() => return None,
        _ => {}
    }
    Some(parts)
}

/// An example is often valid for one part only. So once any sample has a part's answer, the others
/// count as not valid for that part.
fn is_valid_for(part: Part, sample: &Sample, all: &[Sample]) -> bool {
    sample.answer(part).is_some() || all.iter().all(|other| other.answer(part).is_none())
}
