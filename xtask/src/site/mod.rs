//! The client for adventofcode.com.
//!
//! | To | See |
//! | --- | --- |
//! | Make a request | [`client`], which uses [`http`], and [`failure`] for its errors |
//! | Know where to, and as whom | [`address`] and [`token`] |
//! | Know when | [`calendar`], [`clock`] and [`throttle`] |
//! | Read a reply | [`page`] and [`judgement`], which both use [`html`] |
//! | Show a page | [`render`] |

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
