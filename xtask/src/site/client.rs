//! Requests to the site. The token goes into these and nowhere else.

use crate::site::address::{self, Address, HOW_TO_WRITE_A_PROXY, setting};
use crate::site::judgement::Judgement;
use crate::site::page::{self, Page};
use crate::site::throttle::Throttle;
use crate::site::token::Token;
use anyhow::{Error, Result, anyhow, bail, ensure};
use messages::note;
use solution::Puzzle;
use std::io::{Cursor, Read};
use std::time::Duration;
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy, RequestBuilder, SendBody};

const TIMEOUT: Duration = Duration::from_secs(18);

/// A failure that ends a batch of requests, because every further request would fail too.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) struct Fatal(pub(crate) Error);

/// The failure of a request that certainly never left.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(crate) struct Unsent(Error);

pub(crate) struct Site {
    agent: Agent,
    address: Address,
    /// Without a token, the site serves only part 1 of a puzzle's page.
    pub(crate) token: Option<Token>,
}

#[derive(Clone, Copy)]
enum Request<'a> {
    Page,
    Input,
    /// With its form, URL-encoded.
    Answer(&'a str),
}

struct Reply {
    status: u16,
    body: Vec<u8>,
    /// Whether the reply said where it ends, so that a cut would have shown.
    is_framed: bool,
    /// Whether its `Content-Type` is HTML or JSON. The site sends every input as plain text.
    is_document: bool,
}

impl Site {
    /// `None` if there is no token.
    pub(crate) fn if_token() -> Result<Option<Self>> {
        Token::find()?.map(|token| Self::new(Some(token))).transpose()
    }

    pub(crate) fn new(token: Option<Token>) -> Result<Self> {
        Ok(Self::at(Address::from_env()?, address::proxy()?, token))
    }

    fn at(address: Address, proxy: Option<Proxy>, token: Option<Token>) -> Self {
        if let Some(token) = &token {
            note!("using the token from {}", token.source);
        }
        // This fails only if it is installed already.
        #[allow(deprecated, reason = "it lacks post-quantum key exchange, but builds much faster")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .proxy(proxy.filter(|_| !address.is_loopback))
            .user_agent(user_agent())
            .timeout_global(Some(TIMEOUT))
            .http_status_as_error(false)
            .max_redirects(0)
            // A kept connection may die during the spacing, and nothing is retried.
            .max_idle_connections(0);
        Self { agent: config.build().into(), address, token }
    }

    pub(crate) fn input(&self, throttle: &mut Throttle, puzzle: Puzzle) -> Result<Vec<u8>> {
        let Reply { body, is_framed, is_document, .. } =
            self.request(throttle, puzzle, Request::Input)?;
        let problem = plaintext::decode(&body).err();
        ensure!(problem != Some(plaintext::Problem::Empty), "the reply is empty; try again later");
        if is_document || problem.is_some() {
            bail!(
                "the reply is a web page or an error, not an input: {}; check your network, and try again",
                self.quote(&self.logged_in_text(&body)?)
            );
        }
        ensure!(
            is_framed || body.ends_with(b"\n"),
            "the reply may be cut short, so it is not saved; try again"
        );
        Ok(body)
    }

    /// With no token, or one that the site refuses, the page is logged out and has part 1 only.
    pub(crate) fn page(&self, throttle: &mut Throttle, puzzle: Puzzle) -> Result<Page> {
        let body = self.request(throttle, puzzle, Request::Page)?.body;
        let html = String::from_utf8_lossy(&body);
        if let Some(token) = self.token.as_ref().filter(|_| page::is_logged_out(&html)) {
            note!("warning: {}", token.advice_on_refusal());
        }
        Page::parse(html.to_string(), puzzle).map_err(|cause| {
            let reply = self.quote(&html);
            anyhow!("can't use the reply {reply}: {cause}; check your network, and try again")
        })
    }

    pub(crate) fn submit(
        &self,
        throttle: &mut Throttle,
        puzzle: Puzzle,
        part: u8,
        answer: &str,
    ) -> Result<Judgement> {
        let answer: String = form_urlencoded::byte_serialize(answer.as_bytes()).collect();
        let form = format!("level={part}&answer={answer}");
        let reply = self.request(throttle, puzzle, Request::Answer(&form))?;
        Ok(Judgement::parse(&self.logged_in_text(&reply.body)?))
    }

    /// An excerpt of something that the server said, which may be an echo of the request.
    pub(crate) fn quote(&self, text: &str) -> String {
        plaintext::excerpt(self.without_token(text).trim())
    }

    fn without_token(&self, text: &str) -> String {
        self.token.as_ref().map_or(text.to_owned(), |token| text.replace(&token.secret, "<token>"))
    }

    fn logged_in_text(&self, body: &[u8]) -> Result<String> {
        let page = String::from_utf8_lossy(body).into_owned();
        if page::is_logged_out(&page) { Err(self.refusal("a logged-out page")) } else { Ok(page) }
    }

    /// Anything but a whole 200 is an error.
    fn request(&self, throttle: &mut Throttle, puzzle: Puzzle, request: Request) -> Result<Reply> {
        let page = self.address.page(puzzle);
        let (url, limit, form) = match request {
            Request::Page => (page.clone(), page::MAX_BYTES, ""),
            Request::Input => (format!("{page}/input"), plaintext::MAX_BYTES, ""),
            Request::Answer(form) => (format!("{page}/answer"), page::MAX_BYTES, form),
        };
        let mut form = Cursor::new(form);
        let exchange = || {
            let response = match request {
                Request::Page | Request::Input => self.with_cookie(self.agent.get(url)).call(),
                Request::Answer(_) => self
                    .with_cookie(self.agent.post(url))
                    .content_type("application/x-www-form-urlencoded")
                    .header("Content-Length", form.get_ref().len())
                    .send(SendBody::from_reader(&mut form)),
            };
            response.map(|response| receive(response, limit))
        };
        let reply = throttle.paced(exchange).map_err(Unsent)?;
        // ureq reads the form only once it has a connection. Until then, no answer can have
        // arrived.
        let is_unsent = matches!(request, Request::Answer(_)) && form.position() == 0;
        let if_lost = match request {
            Request::Page | Request::Input => "try again later".to_owned(),
            Request::Answer(_) if is_unsent => "submit again; nothing was sent".to_owned(),
            Request::Answer(_) => format!(
                "run `cargo xtask fetch {puzzle} --answers`, since the answer may have arrived"
            ),
        };
        let explain = |error| self.explain_failure(&error, &page, &if_lost);
        let reply = match reply {
            Err(error) if is_unsent => bail!(Unsent(explain(error))),
            // If not even the start of a reply came, the next request would fail too.
            Err(error) => bail!(Fatal(explain(error))),
            Ok(reply) => reply.map_err(explain)?,
        };
        ensure!(
            reply.body.len() as u64 <= limit,
            "the reply is over the limit of {} MiB; check your network, and {if_lost}",
            limit >> 20
        );
        if reply.status == 200 { Ok(reply) } else { Err(self.explain_status(&reply, &if_lost)) }
    }

    fn with_cookie<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        match &self.token {
            Some(token) => request.header("Cookie", format!("session={}", token.secret)),
            None => request,
        }
    }

    fn explain_failure(&self, error: &ureq::Error, page: &str, if_lost: &str) -> Error {
        let cause = self.without_token(&error.to_string());
        let cause: String = cause.escape_debug().take(200).collect();
        match error {
            _ if is_untrusted(error) => anyhow!(
                "can't trust {page}: {cause}; if a proxy of yours signs its own certificates, add \
                 its root to the system's, or on Linux name that file in $SSL_CERT_FILE"
            ),
            ureq::Error::ConnectProxyFailed(_) => anyhow!(
                "nothing was sent: {cause}; check your proxy variable, and if the proxy wants a \
                 password (HTTP 407), {HOW_TO_WRITE_A_PROXY}"
            ),
            _ => anyhow!("no whole reply from {page}: {cause}; check your network, and {if_lost}"),
        }
    }

    fn explain_status(&self, Reply { status, body, .. }: &Reply, if_lost: &str) -> Error {
        let text = String::from_utf8_lossy(body);
        // The site's reply to a malformed token is a 500.
        let unexpected = |next: &str| {
            let check =
                self.token.as_ref().map(|it| format!("check the token in {}, and ", it.source));
            anyhow!("HTTP {status}: {}; {}{next}", self.quote(&text), check.unwrap_or_default())
        };
        match status {
            300..400 => self.refusal(&format!("HTTP {status}, a redirect, which is not followed")),
            400 | 401 => self.refusal(&format!("HTTP {status}")),
            403 => Fatal(unexpected("try again later")).into(),
            404 if text.contains("before it unlocks") => {
                Fatal(anyhow!("HTTP 404: the puzzle is not unlocked yet; check your clock"))
                    .into()
            }
            404 => anyhow!("HTTP 404: the site has no such puzzle; check the year and the day"),
            407 => Fatal(anyhow!(
                "HTTP 407: a proxy wants a password; name it in $HTTPS_PROXY: {HOW_TO_WRITE_A_PROXY}"
            )).into(),
            429 => Fatal(anyhow!("HTTP 429: too many requests; try again much later")).into(),
            500.. => Fatal(unexpected(if_lost)).into(),
            _ => unexpected(if_lost),
        }
    }

    fn refusal(&self, reply: &str) -> Error {
        let advice =
            self.token.as_ref().map_or("check your network".to_owned(), Token::advice_on_refusal);
        Fatal(anyhow!("the site answered with {reply}, so {advice}")).into()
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

/// The site's author asks for a way to reach whoever maintains a tool.
fn user_agent() -> String {
    let repository = Some(env!("CARGO_PKG_REPOSITORY").to_owned()).filter(|it| !it.is_empty());
    let contacts = [repository, setting("AOC_CONTACT")].into_iter().flatten();
    let contacts: String = contacts.map(|it| format!(" ({})", it.escape_default())).collect();
    format!("advent-of-code-xtask/{}{contacts}", env!("CARGO_PKG_VERSION"))
}

/// Reads up to one byte more than `limit`.
fn receive(response: Response<Body>, limit: u64) -> Result<Reply, ureq::Error> {
    let (head, body) = response.into_parts();
    let is_framed =
        ["content-length", "transfer-encoding"].iter().any(|&it| head.headers.contains_key(it));
    let media_type = body.mime_type().unwrap_or_default().to_ascii_lowercase();
    let is_document = media_type.contains("html") || media_type.contains("json");
    let mut bytes = Vec::new();
    body.into_reader().take(limit + 1).read_to_end(&mut bytes)?;
    Ok(Reply { status: head.status.as_u16(), body: bytes, is_framed, is_document })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    /// A loopback address is never proxied, so only a unit test can name another that is harmless.
    #[test]
    fn requests_go_through_the_proxy_and_its_refusal_is_explained() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Proxy::new(&format!("http://{}", listener.local_addr().unwrap())).unwrap();
        let server = std::thread::spawn(move || {
            let (mut stream, mut request) =
                (BufReader::new(listener.accept().unwrap().0), String::new());
            while stream.read_line(&mut request).unwrap() > 2 {}
            stream.get_mut().write_all(b"HTTP/1.1 407 X\r\n\r\n").unwrap();
            request
        });
        let folder = tempfile::tempdir().unwrap();
        let mut throttle = Throttle::lock(&harness::Inputs::at(folder.path())).unwrap();
        let site = Site::at(Address::remote("https://site.invalid"), Some(proxy), None);
        let error = site.submit(&mut throttle, Puzzle { year: 2018, day: 9 }, 1, "5").unwrap_err();
        let message = error.to_string();
        assert!(
            message.contains("nothing was sent") && message.contains("percent-encode"),
            "{message}"
        );
        assert!(server.join().unwrap().starts_with("CONNECT site.invalid:443 "));
    }
}
