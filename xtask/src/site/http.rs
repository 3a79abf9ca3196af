//! One HTTP request and its reply. Nothing is retried, and no redirect is followed.

use crate::site::address::variable;
use std::io::{Cursor, Read};
use std::time::Duration;
use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy, RequestBuilder, SendBody};

const TIMEOUT: Duration = Duration::from_secs(18);

pub(super) struct Http {
    agent: Agent,
    /// The value of the cookie `session`.
    session: Option<String>,
}

pub(super) struct Request {
    pub(super) url: String,
    /// A POST has this, URL-encoded, and a GET doesn't.
    pub(super) form: Option<String>,
    /// The reply's body is read up to one byte past this.
    pub(super) max_bytes: u64,
}

pub(super) struct Reply {
    pub(super) status: u16,
    pub(super) body: Vec<u8>,
    /// Whether the reply said where it ends, so that a cut would have shown.
    pub(super) is_framed: bool,
    /// Whether its `Content-Type` is HTML or JSON. The site sends every input as plain text.
    pub(super) is_document: bool,
}

/// Why there is no whole reply.
pub(super) enum HttpError {
    /// No byte of the form has left.
    FormUnsent(ureq::Error),
    /// Not even the start of a reply came.
    NoReply(ureq::Error),
    /// The reply's body broke off.
    CutShort(ureq::Error),
}

impl Http {
    pub(super) fn new(proxy: Option<Proxy>, session: Option<String>) -> Self {
        // This fails only if it is installed already.
        #[allow(deprecated, reason = "it lacks post-quantum key exchange, but builds much faster")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let config = Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .proxy(proxy)
            .user_agent(user_agent())
            .timeout_global(Some(TIMEOUT))
            .http_status_as_error(false)
            .max_redirects(0)
            // A kept connection may die between two requests.
            .max_idle_connections(0)
            .build();
        Self { agent: config.into(), session }
    }

    pub(super) fn send(&self, request: &Request) -> Result<Reply, HttpError> {
        let response = match &request.form {
            Some(form) => self.post(&request.url, form)?,
            None => self.get(&request.url)?,
        };
        receive(response, request.max_bytes).map_err(HttpError::CutShort)
    }

    fn get(&self, url: &str) -> Result<Response<Body>, HttpError> {
        self.with_cookie(self.agent.get(url)).call().map_err(HttpError::NoReply)
    }

    fn post(&self, url: &str, form: &str) -> Result<Response<Body>, HttpError> {
        let mut reader = Cursor::new(form);
        let sent = self
            .with_cookie(self.agent.post(url))
            .content_type("application/x-www-form-urlencoded")
            .header("Content-Length", form.len())
            .send(SendBody::from_reader(&mut reader));
        match sent {
            Ok(response) => Ok(response),
            // ureq reads the form only once it has a connection.
            Err(error) if reader.position() == 0 => Err(HttpError::FormUnsent(error)),
            Err(error) => Err(HttpError::NoReply(error)),
        }
    }

    fn with_cookie<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        match &self.session {
            Some(session) => request.header("Cookie", format!("session={session}")),
            None => request,
        }
    }
}

fn receive(response: Response<Body>, max_bytes: u64) -> Result<Reply, ureq::Error> {
    let (head, body) = response.into_parts();
    let headers = &head.headers;
    let is_framed =
        headers.contains_key("content-length") || headers.contains_key("transfer-encoding");
    let media_type = body.mime_type().unwrap_or_default().to_ascii_lowercase();
    let is_document = media_type.contains("html") || media_type.contains("json");
    let mut bytes = Vec::new();
    body.into_reader().take(max_bytes + 1).read_to_end(&mut bytes)?;
    Ok(Reply { status: head.status.as_u16(), body: bytes, is_framed, is_document })
}

/// The site's author asks for a way to reach whoever maintains a tool.
fn user_agent() -> String {
    let mut agent = format!("advent-of-code-xtask/{}", env!("CARGO_PKG_VERSION"));
    let own_contact = variable("AOC_CONTACT").unwrap_or_default();
    for contact in [env!("CARGO_PKG_REPOSITORY"), &own_contact] {
        if !contact.is_empty() {
            agent += &format!(" ({})", contact.escape_default());
        }
    }
    agent
}
