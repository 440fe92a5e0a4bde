//! Whom the page's server lets in.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use nix::sys::signal::Signal;

use crate::sandbox::{Sandbox, assert_has, signal};

/// `stress ui`, which is stopped as with Ctrl-C.
pub(crate) struct Server {
    process: Child,
    pub(crate) address: String,
}

impl Server {
    pub(crate) fn start(sandbox: &Sandbox, options: &str) -> Self {
        let (mut process, mut address) = (sandbox.start(&format!("ui --no-open {options}")), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        Self { process, address: address.trim().to_owned() }
    }

    fn host_and_token(&self) -> (&str, &str) {
        self.address.trim_start_matches("http://").trim_end_matches('/').split_once('/').unwrap()
    }

    /// The whole response to a request that is sent as it is written.
    fn answer(&self, request: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(self.host_and_token().0).unwrap();
        let framing = format!("Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close", body.len());
        // It may answer and hang up before the end of the body.
        let _ = write!(stream, "{request} HTTP/1.1\r\n{headers}\r\n{framing}\r\n\r\n{body}");
        let mut response = String::new();
        let _ = stream.read_to_string(&mut response);
        response
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        signal(&self.process, Signal::SIGINT);
        self.process.wait().unwrap();
    }
}

const DRAFT: &str = r#"{ "draft": { "statement": "a" } }"#;

#[test]
fn a_request_needs_the_token_and_the_servers_own_host_and_origin() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "--folder problems");
    let (host, token) = server.host_and_token();
    assert!(host.starts_with("127.0.0.1:") && token.len() == 32);
    let (save, own) = (format!("POST /{token}/api/problems"), format!("Host: {host}"));
    for (request, headers) in [
        ("GET /", own.clone()),
        ("POST /api/problems", own.clone()),
        (&save.replace(token, &"0".repeat(32)), own.clone()),
        (&save, "Host: other.example".to_owned()),
        (&save, own.replace("127.0.0.1", "127.0.0.1.other.example")),
        (&save, format!("{own}\r\nOrigin: http://other.example")),
        (&save, format!("{own}\r\nOrigin: http://127.0.0.1:1")),
        (&save, format!("{own}\r\nOrigin: null")),
    ] {
        assert!(server.answer(request, &headers, DRAFT).starts_with("HTTP/1.1 403"), "{request} {headers}");
    }
    assert!(sandbox.list("problems").is_empty());
    assert_has(&server.answer(&save, &format!("{own}\r\nOrigin: http://{host}"), DRAFT), &["HTTP/1.1 200"]);
    assert_eq!(sandbox.list("problems").len(), 1);
    assert_has(&server.answer(&format!("GET /{token}/"), &own, ""), &["HTTP/1.1 200", "default-src 'none'"]);
}

#[test]
fn a_huge_request_and_a_path_outside_the_problems_are_refused() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "--folder problems");
    let (host, token) = server.host_and_token();
    let (own, huge) = (format!("Host: {host}"), DRAFT.replace("\"a\"", &format!("\"{}\"", "a".repeat(8 << 20))));
    assert_has(&server.answer(&format!("POST /{token}/api/problems"), &own, &huge), &["HTTP/1.1 413"]);
    assert_has(&server.answer(&format!("POST /{token}/api/problems"), &own, DRAFT), &["HTTP/1.1 200"]);
    let id = sandbox.list("problems").remove(0);
    assert_has(&server.answer(&format!("GET /{token}/api/problems/{id}"), &own, ""), &["HTTP/1.1 200"]);
    assert_has(&server.answer(&format!("GET /{token}/api/problems/..%2Fproblems%2F{id}"), &own, ""), &["HTTP/1.1 400"]);
    let second = sandbox.run(&format!("ui --no-open --port {}", host.split_once(':').unwrap().1));
    assert_has(&second.exits(2).stderr, &["Choose another with --port"]);
}
