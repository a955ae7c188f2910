//! Git servers on loopback: one that asks for a login, and one that never answers.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use base64::prelude::{BASE64_STANDARD, Engine};

fn listen() -> (SocketAddr, TcpListener) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    (listener.local_addr().unwrap(), listener)
}

/// Serves plain files, which is git's "dumb" protocol, to whoever gives `login` as `USER:PASSWORD`.
pub fn with_login(root: PathBuf, login: &str) -> SocketAddr {
    let ((address, listener), token) = (listen(), BASE64_STANDARD.encode(login));
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let path = request.first().and_then(|line| line.split([' ', '?']).nth(1)).unwrap_or_default();
            let (status, body) = match std::fs::read(root.join(path.trim_start_matches('/'))) {
                _ if !request.iter().any(|line| line.ends_with(&token)) => {
                    ("401 Unauthorized\r\nWWW-Authenticate: Basic realm=\"git\"", Vec::new())
                }
                Ok(body) => ("200 OK", body),
                Err(_) => ("404 Not Found", Vec::new()),
            };
            let head = format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len());
            let _ = stream.write_all(&[head.as_bytes(), &body].concat());
        }
    });
    address
}

/// Tells when each client has "come" and "gone".
pub fn silent() -> (SocketAddr, Receiver<&'static str>) {
    let ((address, listener), (sender, events)) = (listen(), channel());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = sender.send("come");
            let _ = stream.read_to_end(&mut Vec::new());
            let _ = sender.send("gone");
        }
    });
    (address, events)
}
