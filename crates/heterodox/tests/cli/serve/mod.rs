//! `heterodox serve`, over a socket. The page's own tests are in the workspace's `tests/browser`.

mod definitions;
mod drafts;
mod guard;
mod positions;
mod records;
mod searches;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;

/// A running server, which stops when this is dropped.
pub(crate) struct Server {
    child: Child,
    /// As `127.0.0.1:8064`.
    address: String,
}

pub(crate) struct Response {
    status: u16,
    head: String,
    body: String,
}

impl Server {
    pub(crate) fn start() -> Self {
        let mut child = Command::new(env!("CARGO_BIN_EXE_heterodox"))
            .args(["serve", "--port", "0"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let address = url.trim_start_matches("http://").trim_end_matches("/\n").to_owned();
        Self { child, address }
    }

    /// Sends a request line and headers as they are, and then a body.
    fn send(&self, head: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        write!(stream, "{head}\r\nConnection: close\r\n\r\n").unwrap();
        stream.write_all(body).unwrap();
        stream
    }

    fn head(&self, method: &str, path: &str) -> String {
        format!("{method} {path} HTTP/1.1\r\nHost: {}", self.address)
    }

    pub(crate) fn get(&self, path: &str) -> Response {
        Response::read(self.send(&self.head("GET", path), b""))
    }

    /// Asks, without waiting for the answer.
    fn begin(&self, api: &str, body: &[u8]) -> TcpStream {
        let head = self.head("POST", &format!("/api/{api}"));
        self.send(&format!("{head}\r\nContent-Length: {}", body.len()), body)
    }

    pub(crate) fn post(&self, api: &str, body: impl AsRef<[u8]>) -> Response {
        Response::read(self.begin(api, body.as_ref()))
    }

    fn ask(&self, api: &str, question: &Value) -> Response {
        self.post(api, question.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

impl Response {
    fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        Self { status, head: head.into(), body: body.into() }
    }

    #[track_caller]
    pub(crate) fn json(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, status: u16, reason: &str) {
        assert_eq!(self.status, status, "{}", self.body);
        assert!(self.body.contains(reason), "{}", self.body);
    }
}

/// One field of each object in a list.
fn column<'v>(list: &'v Value, field: &str) -> Vec<&'v Value> {
    list.as_array().unwrap().iter().map(|item| &item[field]).collect()
}
