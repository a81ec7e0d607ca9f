//! Who is answered, and with which files.

use std::fs;
use std::path::Path;

use super::{Response, Server};
use crate::failure;

#[test]
fn the_page_is_served_and_no_other_file() {
    let server = Server::start();
    assert!(server.address.starts_with("127.0.0.1:"));
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
    for (file, kind) in [("js/backend/api.js", "text/javascript"), ("css/board.css", "text/css")] {
        let response = server.get(&format!("/{file}"));
        assert_eq!(response.body, fs::read_to_string(web.join(file)).unwrap());
        assert!(response.head.contains(kind));
    }
    assert!(server.get("/pieces.svg").head.contains("image/svg+xml"));
    let page = server.get("/");
    assert!(page.body.starts_with("<!doctype html>"));
    assert!(page.head.contains("content-security-policy: default-src 'self'"));
    server.get("/Cargo.toml").assert_refused(404, "no such page");
}

#[test]
fn only_the_boards_own_page_is_answered() {
    let server = Server::start();
    let get = |headers| Response::read(server.send(&format!("GET / HTTP/1.1\r\n{headers}"), b""));
    for own in ["Host: localhost", "Host: localhost:9\r\nOrigin: http://localhost:9", "Host: [::1]"]
    {
        assert_eq!(get(own).status, 200, "{own}");
    }
    for foreign in ["Host: board.example", "Host: localhost.example:80", "Accept: */*"] {
        get(foreign).assert_refused(403, "Host");
    }
    for foreign in [
        "Host: localhost:9\r\nOrigin: http://board.example",
        "Host: localhost:9\r\nOrigin: http://localhost:10",
        "Host: localhost:9\r\nOrigin: null",
    ] {
        get(foreign).assert_refused(403, "Origin");
    }
}

#[test]
fn a_request_is_bounded() {
    const LIMIT: usize = 16 << 20;
    let server = Server::start();
    let head = server.head("POST", "/api/position");
    let declared = server.send(&format!("{head}\r\nContent-Length: {}", LIMIT + 1), b"");
    Response::read(declared).assert_refused(413, "16 MiB");

    let chunk = format!("{:x}\r\n{}", LIMIT + 1, "x".repeat(LIMIT + 1));
    let undeclared =
        server.send(&format!("{head}\r\nTransfer-Encoding: chunked"), chunk.as_bytes());
    Response::read(undeclared).assert_refused(413, "16 MiB");

    server.post("position", "x".repeat(LIMIT)).assert_refused(400, "malformed");
}

#[test]
fn a_port_in_use_is_named() {
    let server = Server::start();
    let (_, port) = server.address.split_once(':').unwrap();
    let message = failure(1, &["serve", "--port", port]);
    assert!(message.contains(&format!("port {port} is in use")) && message.contains("--port"));
}
