//! Where requests go, and the settings that only a stand-in for the site may have.

use anyhow::{Result, ensure};
use solution::Puzzle;
use std::env;
use std::net::IpAddr;
use std::time::Duration;
use ureq::Proxy;
use ureq::http::Uri;

const SITE: &str = "https://adventofcode.com";

/// In the order in which ureq tries them.
const PROXY_VARIABLES: [&str; 6] =
    ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

pub(super) const HOW_TO_WRITE_A_PROXY: &str = "write it as http://USER:PASSWORD@HOST:PORT, and \
    percent-encode special characters in the user and the password, such as %5C for \\ and %40 for @";

pub(super) struct Address {
    base: String,
    pub(super) is_loopback: bool,
}

impl Address {
    /// `$AOC_BASE_URL`, or else the site.
    pub(super) fn from_env() -> Result<Self> {
        match variable("AOC_BASE_URL") {
            Some(base) => Self::loopback(&base),
            None => Ok(Self::remote(SITE)),
        }
    }

    pub(super) fn remote(base: &str) -> Self {
        Self { base: base.to_owned(), is_loopback: false }
    }

    /// Refuses any other address, since the token would be sent there.
    fn loopback(base: &str) -> Result<Self> {
        let uri: Uri = base.parse().unwrap_or_default();
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        let is_loopback =
            host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        ensure!(
            is_loopback && matches!(uri.scheme_str(), Some("http" | "https")),
            "$AOC_BASE_URL is for tests, and takes only a loopback address such as \
             http://127.0.0.1:8000; unset it to use the site"
        );
        Ok(Self { base: base.trim_end_matches('/').to_owned(), is_loopback })
    }

    pub(super) fn page(&self, Puzzle { year, day }: Puzzle) -> String {
        format!("{}/{year}/day/{day}", self.base)
    }

    /// The milliseconds in a variable that tests set. It is ignored unless the address is loopback,
    /// so that the real site is never hurried or asked early.
    pub(super) fn test_duration(&self, name: &str) -> Option<Duration> {
        if !self.is_loopback {
            return None;
        }
        let millis = variable(name)?.parse().ok()?;
        Some(Duration::from_millis(millis))
    }
}

/// The proxy that the environment names. The variable is checked here, since ureq passes over one
/// that it can't parse, and would then send the request directly.
pub(super) fn proxy() -> Result<Option<Proxy>> {
    for name in PROXY_VARIABLES {
        if let Some(value) = variable(name) {
            ensure!(
                is_proxy_address(&value),
                "${name} is not a proxy's address, so nothing is sent; {HOW_TO_WRITE_A_PROXY}"
            );
            break;
        }
    }
    Ok(Proxy::try_from_env())
}

fn is_proxy_address(text: &str) -> bool {
    let Ok(proxy) = Proxy::new(text) else { return false };
    // An unencoded `/`, `?` or `#` in a password ends the host early, and leaves the `@` behind.
    proxy.username().is_some() || !text.contains('@')
}

/// Where the user reads a puzzle.
pub(crate) fn public_page(puzzle: Puzzle) -> String {
    Address::remote(SITE).page(puzzle)
}

/// An environment variable, unless it is unset or empty.
pub(super) fn variable(name: &str) -> Option<String> {
    let value = env::var_os(name)?.to_string_lossy().into_owned();
    if value.is_empty() { None } else { Some(value) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_loopback_address_may_replace_the_site() {
        for base in
            ["http://127.0.0.1:80", "http://[::1]:1", "http://localhost", "https://127.0.0.2"]
        {
            assert!(Address::loopback(base).unwrap().is_loopback, "{base}");
        }
        for base in [
            "http://a.invalid",
            "https://a.invalid",
            "https://localhost:1@a.invalid",
            "http://127.0.0.1.a.invalid",
            "http://localhost@a.invalid",
            "127.0.0.1",
            "a b",
        ] {
            assert!(Address::loopback(base).is_err(), "{base}");
        }
    }
}
