//! The client for adventofcode.com.

pub(crate) mod address;
pub(crate) mod calendar;
pub(crate) mod client;
pub(crate) mod clock;
pub(crate) mod html;
pub(crate) mod judgement;
pub(crate) mod page;
pub(crate) mod render;
pub(crate) mod throttle;
pub(crate) mod token;
