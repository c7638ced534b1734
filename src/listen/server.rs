//! The sockets: loopback only, and a thread for each client, so that a slow one keeps nobody waiting.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::ContestTask;
use super::http::{self, Refusal};
use crate::diag::Diagnostic;
use crate::text::cut;

/// On each address. One more takes the place of the oldest.
const MOST_CLIENTS: usize = 32;
/// For a whole request.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);

/// A task, or why a request was refused.
pub type Post = Result<ContestTask, Diagnostic>;

/// It listens until the process ends.
pub struct Server {
    pub port: u16,
    /// Each has been answered, or is about to be.
    pub posts: Receiver<Post>,
}

impl Server {
    /// Port 0 is any free one.
    pub fn start(port: u16) -> io::Result<Self> {
        const ATTEMPTS: usize = 8;
        let mut listeners = bind(port);
        for _ in 1..ATTEMPTS {
            // The port that IPv4 had free may be taken on IPv6.
            if port == 0 && listeners.is_err() {
                listeners = bind(port);
            }
        }
        let listeners = listeners?;
        let port = listeners[0].local_addr()?.port();
        let (sender, posts) = mpsc::channel();
        for listener in listeners {
            let sender = sender.clone();
            thread::Builder::new().spawn(move || accept(&listener, &sender))?;
        }
        Ok(Self { port, posts })
    }
}

/// `localhost` may mean either address, so another program on one of them would get the tasks.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let four = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, four.local_addr()?.port())) {
        Ok(six) => Ok(vec![four, six]),
        Err(taken) if taken.kind() == ErrorKind::AddrInUse => Err(taken),
        Err(_no_ipv6) => Ok(vec![four]),
    }
}

fn accept(listener: &TcpListener, posts: &Sender<Post>) {
    let mut clients = VecDeque::<Weak<TcpStream>>::new();
    for stream in listener.incoming() {
        clients.retain(|client| client.strong_count() > 0);
        // A failure is most likely a want of descriptors, which dropping a client mends too.
        if (clients.len() >= MOST_CLIENTS || stream.is_err())
            && let Some(oldest) = clients.pop_front().and_then(|client| client.upgrade())
        {
            let _ = oldest.shutdown(Shutdown::Both);
        }
        let Ok(stream) = stream.map(Arc::new) else {
            thread::sleep(Duration::from_millis(10));
            continue;
        };
        clients.push_back(Arc::downgrade(&stream));
        let (client, posts) = (Client { stream, deadline: Instant::now() + REQUEST_TIMEOUT }, posts.clone());
        let _ = thread::Builder::new().spawn(move || client.serve(&posts));
    }
}

struct Client {
    stream: Arc<TcpStream>,
    deadline: Instant,
}

impl Client {
    /// The task is queued before it is answered, so that none is answered and lost, and a contest keeps
    /// its order. The work comes after.
    fn serve(mut self, posts: &Sender<Post>) -> io::Result<()> {
        let Some(body) = http::read_post(&mut self).transpose() else { return Ok(()) };
        let malformed = |cause| Refusal::new(http::BAD_REQUEST, format!("it is not a task: {cause}"));
        let (status, text, post) =
            match body.and_then(|body| serde_json::from_slice(&body).map_err(malformed)) {
                Ok(task) => (http::OK, "received".to_owned(), Ok(task)),
                Err(Refusal { status, cause }) => {
                    let message = format!("refused a request: {}", cut(&cause, 300));
                    (status, message.clone(), Err(Diagnostic::error(message)))
                }
            };
        posts.send(post).map_err(io::Error::other)?;
        http::answer(&mut self, status, &text)?;
        // To close with bytes unread would reset the connection, and the answer could be lost.
        self.stream.shutdown(Shutdown::Write)?;
        io::copy(&mut self.take(2 * http::MAX_BODY), &mut io::sink()).map(drop)
    }
}

impl Read for Client {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.checked_duration_since(Instant::now()).ok_or(ErrorKind::TimedOut)?;
        self.stream.set_read_timeout(Some(left))?;
        loop {
            match (&*self.stream).read(buffer) {
                Err(signal) if signal.kind() == ErrorKind::Interrupted => {}
                outcome => return outcome,
            }
        }
    }
}

/// Answers are far smaller than a socket's buffer, so writing never waits.
impl Write for Client {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (&*self.stream).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
