//! The errors of a request, in words that say what to do and never show the token.

use crate::site::address::HOW_TO_WRITE_A_PROXY;
use crate::site::http::Reply;
use crate::site::token::Token;
use anyhow::{Error, anyhow};

/// The most characters of a library's message that are shown.
const MAX_CAUSE_LENGTH: usize = 200;

/// A failure that every further request would have too.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct Fatal(Error);

/// The site has turned a request away for its token.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct TokenRefused(Error);

/// The failure of a request that certainly never left.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(super) struct Unsent(pub(super) Error);

/// Marks an error as one that ends a batch of requests.
pub(crate) fn fatal(error: Error) -> Error {
    Fatal(error).into()
}

/// Whether a batch of requests should end with this error.
pub(crate) fn is_fatal(error: &Error) -> bool {
    error.is::<Fatal>() || error.is::<TokenRefused>()
}

/// Whether an answer that failed with this error has certainly not been judged.
pub(crate) fn is_unjudged(error: &Error) -> bool {
    error.is::<Unsent>() || error.is::<TokenRefused>()
}

/// Puts the failures of requests that were made with this token into words.
pub(super) struct Explainer<'a> {
    pub(super) token: Option<&'a Token>,
}

impl Explainer<'_> {
    /// An excerpt of something that the server said, which may be an echo of the request.
    pub(super) fn quote(&self, text: &str) -> String {
        plaintext::excerpt(self.without_token(text).trim())
    }

    /// For a request that got no whole reply. The `advice` says what to do after checking the network.
    pub(super) fn no_whole_reply(&self, error: &ureq::Error, url: &str, advice: &str) -> Error {
        let cause = self.without_token(&error.to_string());
        let cause: String = cause.escape_debug().take(MAX_CAUSE_LENGTH).collect();
        if is_untrusted(error) {
            anyhow!(
                "can't trust {url}: {cause}; if a proxy of yours signs its own certificates, add \
                 its root to the system's, or on Linux name that file in $SSL_CERT_FILE"
            )
        } else if matches!(error, ureq::Error::ConnectProxyFailed(_)) {
            anyhow!(
                "nothing was sent: {cause}; check your proxy variable, and if the proxy wants a \
                 password (HTTP 407), {HOW_TO_WRITE_A_PROXY}"
            )
        } else {
            anyhow!("no whole reply from {url}: {cause}; check your network, and {advice}")
        }
    }

    /// For any status but 200. The `advice` is for one that doesn't say what became of the request.
    pub(super) fn bad_status(&self, reply: &Reply, advice: &str) -> Error {
        let status = reply.status;
        let text = String::from_utf8_lossy(&reply.body);
        match status {
            300..400 => {
                self.token_refused(&format!("HTTP {status}, a redirect, which is not followed"))
            }
            400 | 401 => self.token_refused(&format!("HTTP {status}")),
            403 => fatal(self.unexpected(reply, "try again later")),
            404 if text.contains("before it unlocks") => {
                fatal(anyhow!("HTTP 404: the puzzle is not unlocked yet; check your clock"))
            }
            404 => anyhow!("HTTP 404: the site has no such puzzle; check the year and the day"),
            407 => fatal(anyhow!(
                "HTTP 407: a proxy wants a password; name it in $HTTPS_PROXY: {HOW_TO_WRITE_A_PROXY}"
            )),
            429 => fatal(anyhow!("HTTP 429: too many requests; try again much later")),
            500.. => fatal(self.unexpected(reply, advice)),
            _ => self.unexpected(reply, advice),
        }
    }

    /// For a reply that shows that the token was not accepted.
    pub(super) fn token_refused(&self, reply: &str) -> Error {
        let advice = match self.token {
            Some(token) => token.advice_on_refusal(),
            None => "check your network".to_owned(),
        };
        TokenRefused(anyhow!("the site answered with {reply}, so {advice}")).into()
    }

    /// It mentions the token, since the site's reply to a malformed one is a 500.
    fn unexpected(&self, reply: &Reply, advice: &str) -> Error {
        let status = reply.status;
        let text = self.quote(&String::from_utf8_lossy(&reply.body));
        match self.token {
            Some(Token { source, .. }) => {
                anyhow!("HTTP {status}: {text}; check the token in {source}, and {advice}")
            }
            None => anyhow!("HTTP {status}: {text}; {advice}"),
        }
    }

    fn without_token(&self, text: &str) -> String {
        match self.token {
            Some(token) => text.replace(&token.secret, "<token>"),
            None => text.to_owned(),
        }
    }
}

fn is_untrusted(error: &ureq::Error) -> bool {
    let tls_error = match error {
        ureq::Error::Rustls(error) => Some(error),
        ureq::Error::Io(error) => error.get_ref().and_then(|inner| inner.downcast_ref()),
        _ => None,
    };
    matches!(tls_error, Some(rustls::Error::InvalidCertificate(_)))
}
