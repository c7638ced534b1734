//! A running `judge listen`, and the requests that the Competitive Companion extension would send it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::{Project, Run};

pub const HEADERS: &str = "Host: localhost\r\nContent-Type: application/json";

pub struct Listener {
    child: Option<Child>,
    pub port: u16,
}

impl Listener {
    pub fn start(project: &Project) -> Self {
        Self::with_flags(project, "")
    }

    pub fn with_flags(project: &Project, flags: &str) -> Self {
        let mut command = project.command(&format!("listen --port 0 {flags}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::with_capacity(1, child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let port = line.split([':', ' ']).find_map(|word| word.parse().ok()).expect(&line);
        Self { child: Some(child), port }
    }

    pub fn connect(&self) -> TcpStream {
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap()
    }

    pub fn send(&self, request: &str) -> u16 {
        status(self.connect(), request)
    }

    #[track_caller]
    pub fn post(&self, task: &Value) -> &Self {
        assert_eq!(self.send(&request(HEADERS, task)), 200);
        self
    }

    /// Ctrl-C, after which every task that was answered has been saved.
    #[track_caller]
    pub fn stop(mut self) -> Run {
        let child = self.child.take().unwrap();
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let run = Run::from(child.wait_with_output().unwrap());
        run.exits(130);
        run
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Some(mut child) = self.child.take() {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

pub fn status(mut stream: TcpStream, request: &str) -> u16 {
    stream.write_all(request.as_bytes()).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    assert!(!answer.to_lowercase().contains("access-control"), "{answer}");
    answer.split(' ').nth(1).expect(&answer).parse().unwrap()
}

pub fn request(headers: &str, body: impl ToString) -> String {
    let body = body.to_string();
    format!("POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
}

/// A task with these fields changed.
pub fn task(changes: Value) -> Value {
    let mut task = json!({
        "name": "A. Two Sum", "group": "Arena - Round 1", "url": "https://example.com/1/A",
        "interactive": false, "memoryLimit": 128, "timeLimit": 2500,
        "tests": [{ "input": "1 2\n", "output": "3\n" }, { "input": "5 5\r\n", "output": "10\r\n" }],
        "testType": "single", "input": { "type": "stdin" }, "output": { "type": "stdout" },
        "languages": { "java": { "mainClass": "Main", "taskClass": "ATwoSum" } },
        "batch": { "id": "1", "size": 1 },
    });
    task.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    task
}

pub fn receive(project: &Project, tasks: impl IntoIterator<Item = Value>) -> Run {
    receive_with("", project, tasks)
}

/// Runs `judge listen` with these flags until it has had the tasks.
pub fn receive_with(flags: &str, project: &Project, tasks: impl IntoIterator<Item = Value>) -> Run {
    let listener = Listener::with_flags(project, flags);
    for changes in tasks {
        listener.post(&task(changes));
    }
    listener.stop()
}
