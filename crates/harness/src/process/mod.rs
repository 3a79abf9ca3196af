//! Running each day in a process of its own, so that whatever it does affects no other.
//!
//! The [`supervisor`] starts a [`worker`], which solves one day and sends its events over a
//! [`channel`], as the lines of JSON in [`wire`]. The worker then waits until the supervisor has
//! printed the event and acknowledged it. Both write to the same terminal, and that wait keeps the
//! day's own printing in order with the results.

mod channel;
mod ending;
mod flusher;
mod kill;
mod running;
mod stopwatch;
pub(crate) mod supervisor;
mod wire;
pub(crate) mod worker;
