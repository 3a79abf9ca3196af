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

type Log = Mutex<Vec<Request>>;

pub(crate) struct Server {
    pub(crate) address: String,
    log: Arc<Log>,
}

struct Request {
    arrival: Instant,
    /// With its headers and its body.
    text: String,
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
    let mut articles = String::new();
    for (heading, part) in headings.iter().zip(parts) {
        articles += &format!("<article><h2>{heading}</h2>{part}</article><p>Share");
    }
    reply(200, &format!("<nav>Menu</nav><main>{articles}</main><script>'<article>x'</script>"))
}

/// The reply to an answer.
pub(crate) fn judgement(text: &str) -> String {
    reply(200, &format!("<article><p>{text}</p></article>"))
}

impl Server {
    pub(crate) fn start(replies: &[&str], tls: Option<Arc<ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let scheme = if tls.is_some() { "https" } else { "http" };
        let address = format!("{scheme}://{}", listener.local_addr().unwrap());
        let log = Arc::new(Log::default());
        let server = Self { address, log: Arc::clone(&log) };

        let replies: Vec<String> = replies.iter().map(ToString::to_string).collect();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                // A client may hang up early, and the next one is still served.
                let _ = match &tls {
                    Some(config) => {
                        let connection = ServerConnection::new(Arc::clone(config)).unwrap();
                        serve(StreamOwned::new(connection, stream), &replies, &log)
                    }
                    None => serve(stream, &replies, &log),
                };
            }
        });
        server
    }

    /// Each with its headers and its body.
    pub(crate) fn requests(&self) -> Vec<String> {
        self.log.lock().unwrap().iter().map(|request| request.text.clone()).collect()
    }

    /// Returns once a request has arrived. It fails if the client ends first.
    pub(crate) fn wait_for_request(&self, client: &mut Child) {
        while self.requests().is_empty() {
            assert_eq!(client.try_wait().unwrap(), None, "it made no request");
            thread::sleep(Duration::from_millis(5));
        }
    }

    pub(crate) fn arrivals(&self) -> Vec<Instant> {
        self.log.lock().unwrap().iter().map(|request| request.arrival).collect()
    }
}

/// Once the replies have run out, it hangs up without one.
fn serve(stream: impl Read + Write, replies: &[String], log: &Log) -> io::Result<()> {
    let mut stream = BufReader::new(stream);
    let text = read_request(&mut stream)?;
    let turn = log.lock().unwrap().len();
    log.lock().unwrap().push(Request { arrival: Instant::now(), text });

    let reply = replies.get(turn).map_or("", String::as_str);
    stream.get_mut().write_all(reply.trim_end_matches(STALL).as_bytes())?;
    stream.get_mut().flush()?;
    if reply.ends_with(STALL) {
        // This returns when the client hangs up.
        stream.fill_buf()?;
    }
    Ok(())
}

fn read_request(stream: &mut impl BufRead) -> io::Result<String> {
    let mut text = String::new();
    while !text.ends_with("\r\n\r\n") {
        if stream.read_line(&mut text)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
    }
    if let Some(length) = text.lines().find_map(|line| line.strip_prefix("content-length: ")) {
        let length = length.parse().unwrap();
        stream.take(length).read_to_string(&mut text)?;
    }
    Ok(text)
}
