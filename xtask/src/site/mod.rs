//! The client for adventofcode.com.
//!
//! The [`client`] makes each request, with the user's [`token`], to the [`address`], when the
//! [`throttle`] allows. A reply is an input, a [`page`] or a [`judgement`]; [`html`] reads the last
//! two.

pub(crate) mod address;
pub(crate) mod calendar;
pub(crate) mod client;
pub(crate) mod clock;
pub(crate) mod failure;
mod html;
mod http;
pub(crate) mod judgement;
pub(crate) mod page;
pub(crate) mod render;
pub(crate) mod throttle;
pub(crate) mod token;
