//! Running each day in a process of its own, so that whatever it does affects no other.
//!
//! The [`supervisor`] starts a [`worker`], which solves one day and sends its events over a
//! [`socket`], as lines of JSON. The worker waits for each to be acknowledged. That keeps the day's
//! own printing in order with the results, and leaves no event unread when its process ends.

mod kill;
mod socket;
pub(crate) mod supervisor;
mod wire;
pub(crate) mod worker;
