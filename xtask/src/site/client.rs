//! The site's three requests: for an input, for a page, and to submit an answer.

use crate::site::address::{self, Address};
use crate::site::failure::{Explainer, Unsent, fatal};
use crate::site::http::{Http, HttpError, Reply, Request};
use crate::site::judgement::Judgement;
use crate::site::page::{self, Page};
use crate::site::throttle::Throttle;
use crate::site::token::Token;
use anyhow::{Result, bail, ensure};
use messages::note;
use plaintext::Problem;
use solution::{Part, Puzzle};
use ureq::Proxy;

const TRY_LATER: &str = "try again later";

pub(crate) struct Site {
    http: Http,
    address: Address,
    /// Without a token, the site serves only part 1 of a puzzle's page.
    pub(crate) token: Option<Token>,
}

impl Site {
    /// `None` if there is no token.
    pub(crate) fn if_token() -> Result<Option<Self>> {
        match Token::find()? {
            Some(token) => Ok(Some(Self::new(Some(token))?)),
            None => Ok(None),
        }
    }

    pub(crate) fn new(token: Option<Token>) -> Result<Self> {
        let address = Address::from_env()?;
        let proxy = address::proxy()?;
        if let Some(token) = &token {
            note!("using the token from {}", token.source);
        }
        Ok(Self::at(address, proxy, token))
    }

    fn at(address: Address, proxy: Option<Proxy>, token: Option<Token>) -> Self {
        let proxy = if address.is_loopback { None } else { proxy };
        let session = token.as_ref().map(|token| token.secret.clone());
        Self { http: Http::new(proxy, session), address, token }
    }

    pub(crate) fn input(&self, throttle: &mut Throttle, puzzle: Puzzle) -> Result<Vec<u8>> {
        let url = format!("{}/input", self.address.page(puzzle));
        let request = Request { url, form: None, max_bytes: plaintext::MAX_BYTES };
        let reply = self.send(throttle, &request, TRY_LATER)?;

        let problem = plaintext::decode(&reply.body).err();
        ensure!(problem != Some(Problem::Empty), "the reply is empty; {TRY_LATER}");
        if reply.is_document || problem.is_some() {
            let text = String::from_utf8_lossy(&reply.body);
            self.check_logged_in(&text)?;
            bail!(
                "the reply is a web page or an error, not an input: {}; check your network, and \
                 try again",
                self.quote(&text)
            );
        }
        let is_whole = reply.is_framed || reply.body.ends_with(b"\n");
        ensure!(is_whole, "the reply may be cut short, so it is not saved; try again");
        Ok(reply.body)
    }

    /// With no token, or one that the site refuses, the page is logged out and has part 1 only.
    pub(crate) fn page(&self, throttle: &mut Throttle, puzzle: Puzzle) -> Result<Page> {
        let url = self.address.page(puzzle);
        let request = Request { url, form: None, max_bytes: page::MAX_BYTES };
        let reply = self.send(throttle, &request, TRY_LATER)?;

        let html = String::from_utf8_lossy(&reply.body);
        if let Some(token) = &self.token
            && page::is_logged_out(&html)
        {
            note!("warning: {}", token.advice_on_refusal());
        }
        match Page::parse(html.to_string(), puzzle) {
            Ok(page) => Ok(page),
            Err(cause) => {
                let reply = self.quote(&html);
                bail!("can't use the reply {reply}: {cause}; check your network, and try again")
            }
        }
    }

    /// After an error, the answer may still have arrived: see
    /// [`is_unjudged`](super::failure::is_unjudged).
    pub(crate) fn submit(
        &self,
        throttle: &mut Throttle,
        puzzle: Puzzle,
        part: Part,
        answer: &str,
    ) -> Result<Judgement> {
        let url = format!("{}/answer", self.address.page(puzzle));
        let answer: String = form_urlencoded::byte_serialize(answer.as_bytes()).collect();
        let form = format!("level={part}&answer={answer}");
        let request = Request { url, form: Some(form), max_bytes: page::MAX_BYTES };
        let advice = format!(
            "run `cargo xtask fetch {puzzle} --answers`, since the answer may have arrived"
        );
        let reply = self.send(throttle, &request, &advice)?;

        let html = String::from_utf8_lossy(&reply.body);
        self.check_logged_in(&html)?;
        Ok(Judgement::parse(&html))
    }

    /// An excerpt of something that the server said, without the token.
    pub(crate) fn quote(&self, text: &str) -> String {
        self.explainer().quote(text)
    }

    /// Anything but a whole 200 is an error. The `advice` says what to do if the reply is lost.
    fn send(&self, throttle: &mut Throttle, request: &Request, advice: &str) -> Result<Reply> {
        throttle.start_request().map_err(Unsent)?;
        let outcome = self.http.send(request);
        throttle.end_request();

        let explain = |error, advice| self.explainer().no_whole_reply(&error, &request.url, advice);
        let reply = match outcome {
            Ok(reply) => reply,
            Err(HttpError::FormUnsent(error)) => {
                bail!(Unsent(explain(error, "submit again; nothing was sent")))
            }
            Err(HttpError::NoReply(error)) => return Err(fatal(explain(error, advice))),
            Err(HttpError::CutShort(error)) => return Err(explain(error, advice)),
        };
        ensure!(
            reply.body.len() as u64 <= request.max_bytes,
            "the reply is over the limit of {} MiB; check your network, and {advice}",
            request.max_bytes >> 20
        );
        if reply.status != 200 {
            return Err(self.explainer().bad_status(&reply, advice));
        }
        Ok(reply)
    }

    fn check_logged_in(&self, html: &str) -> Result<()> {
        if page::is_logged_out(html) {
            return Err(self.explainer().token_refused("a logged-out page"));
        }
        Ok(())
    }

    fn explainer(&self) -> Explainer<'_> {
        Explainer { token: self.token.as_ref() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    /// The other tests use a loopback address, which is never proxied, so the proxy is tested here.
    #[test]
    fn requests_go_through_the_proxy_and_its_refusal_is_explained() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Proxy::new(&format!("http://{}", listener.local_addr().unwrap())).unwrap();
        let server = std::thread::spawn(move || {
            let mut stream = BufReader::new(listener.accept().unwrap().0);
            let mut request = String::new();
            while !request.ends_with("\r\n\r\n") {
                assert!(stream.read_line(&mut request).unwrap() > 0);
            }
            stream.get_mut().write_all(b"HTTP/1.1 407 X\r\n\r\n").unwrap();
            request
        });
        let folder = tempfile::tempdir().unwrap();
        let mut throttle = Throttle::lock(&harness::Inputs::at(folder.path())).unwrap();
        let site = Site::at(Address::remote("https://site.invalid"), Some(proxy), None);
        let puzzle = Puzzle { year: 2018, day: 9 };
        let error = site.submit(&mut throttle, puzzle, Part::One, "5").unwrap_err();
        let message = error.to_string();
        assert!(
            message.contains("nothing was sent") && message.contains("percent-encode"),
            "{message}"
        );
        assert!(server.join().unwrap().starts_with("CONNECT site.invalid:443 "));
    }
}
