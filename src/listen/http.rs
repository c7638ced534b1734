//! One request and its answer: as much HTTP as the extension needs, and nothing that a web page can use.

use std::io::{self, Read, Write};

use bytesize::{ByteSize, KIB, MIB};
use httparse::{EMPTY_HEADER, Request, Status};

const MAX_HEAD: u64 = 64 * KIB;
const MAX_HEADERS: usize = 100;
pub const MAX_BODY: u64 = 16 * MIB;

const LOOPBACK_HOSTS: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];
const EXTENSION_SCHEMES: [&str; 3] = ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

pub const OK: &str = "200 OK";
pub const BAD_REQUEST: &str = "400 Bad Request";
const FORBIDDEN: &str = "403 Forbidden";

/// Why a request was not taken.
#[derive(Debug)]
pub struct Refusal {
    pub status: &'static str,
    pub cause: String,
}

impl Refusal {
    pub fn new(status: &'static str, cause: impl Into<String>) -> Self {
        Self { status, cause: cause.into() }
    }
}

impl From<io::Error> for Refusal {
    fn from(_: io::Error) -> Self {
        Self::new(BAD_REQUEST, "it stopped before its end")
    }
}

/// The body of a post that may be the extension's. Browsers open connections in advance, so one that
/// says nothing is no error: it is `None`.
pub fn read_post(client: &mut (impl Read + Write)) -> Result<Option<Vec<u8>>, Refusal> {
    let (mut received, mut chunk) = (Vec::new(), [0; 4096]);
    let (head_length, body_length) = loop {
        match client.read(&mut chunk) {
            Ok(count @ 1..) => received.extend(&chunk[..count]),
            _ if received.is_empty() => return Ok(None),
            _ => return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into()),
        }
        let mut headers = [EMPTY_HEADER; MAX_HEADERS];
        let mut request = Request::new(&mut headers);
        match request.parse(&received) {
            Ok(Status::Complete(head_length)) => {
                let body_length = admit(&request)?;
                if values(&request, "expect").next().is_some() {
                    client.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
                }
                break (head_length, body_length);
            }
            Ok(Status::Partial) if (received.len() as u64) < MAX_HEAD => {}
            Ok(Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
                let cause = format!("its headers pass the limit of {MAX_HEADERS}, or {}", ByteSize(MAX_HEAD));
                return Err(Refusal::new("431 Request Header Fields Too Large", cause));
            }
            Err(cause) => return Err(Refusal::new(BAD_REQUEST, format!("it is not HTTP: {cause}"))),
        }
    };
    let mut body = Vec::new();
    let mut rest = received[head_length..].chain(client).take(body_length);
    rest.read_to_end(&mut body)?;
    if rest.limit() > 0 {
        return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
    }
    Ok(Some(body))
}

/// The length of the body, unless a web page could have sent the request.
///
/// A page cannot hide its `Origin` on a post. It cannot send JSON to another site without asking first,
/// which is refused. If it points its own name at this machine, to be the same site, `Host` shows that.
fn admit(request: &Request) -> Result<u64, Refusal> {
    let all = |name| values(request, name);
    let only = |name| match all(name).collect::<Vec<_>>().as_slice() {
        [only] => Some(only.clone()),
        _ => None,
    };
    let is_extension = |origin: &String| EXTENSION_SCHEMES.iter().any(|scheme| origin.starts_with(scheme));
    if let Some(origin) = all("origin").find(|origin| !is_extension(origin)) {
        return Err(Refusal::new(FORBIDDEN, format!("it comes from a web page ({origin})")));
    }
    if !only("host").is_some_and(|host| is_loopback(&host)) {
        return Err(Refusal::new(FORBIDDEN, "it is not addressed to localhost"));
    }
    if request.method != Some("POST") {
        return Err(Refusal::new("405 Method Not Allowed", "it is not a POST"));
    }
    if only("content-type")
        .is_none_or(|kind| kind.split(';').next().map(str::trim) != Some("application/json"))
    {
        return Err(Refusal::new("415 Unsupported Media Type", "it is not `application/json`"));
    }
    let is_chunked = all("transfer-encoding").next().is_some();
    let length = if is_chunked { None } else { only("content-length") };
    match length.and_then(|length| length.parse().ok()) {
        Some(length @ ..=MAX_BODY) => Ok(length),
        Some(_) => Err(Refusal::new(
            "413 Content Too Large",
            format!("it passes the limit of {}", ByteSize(MAX_BODY)),
        )),
        None => Err(Refusal::new("411 Length Required", "it does not give its `Content-Length`")),
    }
}

/// In lower case.
fn values(request: &Request, name: &str) -> impl Iterator<Item = String> {
    let named = request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
    named.map(|header| String::from_utf8_lossy(header.value).trim().to_ascii_lowercase())
}

fn is_loopback(host: &str) -> bool {
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    LOOPBACK_HOSTS.contains(&with_port.map_or(host, |(name, _)| name))
}

pub fn answer(client: &mut impl Write, status: &str, text: &str) -> io::Result<()> {
    let headers = "Allow: POST\r\nConnection: close\r\nContent-Type: text/plain; charset=utf-8";
    let length = text.len() + 1;
    client.write_all(
        format!("HTTP/1.1 {status}\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{text}\n").as_bytes(),
    )
}
