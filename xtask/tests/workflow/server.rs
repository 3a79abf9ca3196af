//! A loopback server that gives its replies in turn, and logs the requests.

use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::Child;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// Ends a reply that the server never finishes.
pub(crate) const STALL: &str = "<stall>";

type Log = Mutex<Vec<(Instant, String)>>;

pub(crate) struct Server {
    pub(crate) address: String,
    log: Arc<Log>,
}

pub(crate) fn reply(status: u16, body: &str) -> String {
    format!(
        "HTTP/1.1 {status} X\r\nContent-Length: {}\r\nLocation: /elsewhere\r\n\r\n{body}",
        body.len()
    )
}

/// A 200 with this `Content-Type`.
pub(crate) fn typed_reply(media_type: &str, body: &str) -> String {
    reply(200, body).replacen("\r\n", &format!("\r\nContent-Type: {media_type}\r\n"), 1)
}

/// A puzzle's page, with the markup of each part.
pub(crate) fn page(day: u8, title: &str, parts: &[&str]) -> String {
    let headings = [format!("--- Day {day}: {title} ---"), "--- Part Two ---".to_owned()];
    let article = |(heading, part)| format!("<article><h2>{heading}</h2>{part}</article><p>Share");
    let articles: String = headings.iter().zip(parts).map(article).collect();
    reply(200, &format!("<nav>Menu</nav><main>{articles}</main><script>'<article>x'</script>"))
}

/// The reply to an answer.
pub(crate) fn verdict(text: &str) -> String {
    reply(200, &format!("<article><p>{text}</p></article>"))
}

impl Server {
    pub(crate) fn start(replies: &[&str], tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let scheme = if tls.is_some() { "https" } else { "http" };
        let server = Self {
            address: format!("{scheme}://{}", listener.local_addr().unwrap()),
            log: Arc::default(),
        };
        let (log, replies) =
            (server.log.clone(), replies.iter().map(ToString::to_string).collect::<Vec<_>>());
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let _ = match tls.clone().map(|tls| ServerConnection::new(tls).unwrap()) {
                    Some(tls) => serve(StreamOwned::new(tls, stream), &replies, &log),
                    None => serve(stream, &replies, &log),
                };
            }
        });
        server
    }

    /// Each with its headers and its body.
    pub(crate) fn requests(&self) -> Vec<String> {
        self.log.lock().unwrap().iter().map(|(_, request)| request.clone()).collect()
    }

    /// Returns once a request has arrived. It fails if the client ends first.
    pub(crate) fn wait_for_request(&self, client: &mut Child) {
        while self.requests().is_empty() {
            assert_eq!(client.try_wait().unwrap(), None, "it made no request");
            thread::sleep(Duration::from_millis(5));
        }
    }

    pub(crate) fn arrivals(&self) -> Vec<Instant> {
        self.log.lock().unwrap().iter().map(|&(arrival, _)| arrival).collect()
    }
}

fn serve(stream: impl Read + Write, replies: &[String], log: &Log) -> io::Result<()> {
    let (mut stream, mut request) = (BufReader::new(stream), String::new());
    while stream.read_line(&mut request)? > 2 {}
    let length =
        request.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    stream.by_ref().take(length.unwrap_or(0)).read_to_string(&mut request)?;
    let turn = log.lock().unwrap().len();
    log.lock().unwrap().push((Instant::now(), request));
    let reply = replies.get(turn).map_or("", String::as_str);
    stream.get_mut().write_all(reply.trim_end_matches(STALL).as_bytes())?;
    stream.get_mut().flush()?;
    if reply.ends_with(STALL) { stream.read(&mut [0]).map(drop) } else { Ok(()) }
}
