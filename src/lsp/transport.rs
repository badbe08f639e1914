//! Messages on standard input and output.
//!
//! lsp-server's own reader ends at the first malformed message, and allocates whatever length a
//! header claims. This one finds the next header and goes on.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result};
use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

const LENGTH: &str = "content-length:";
/// Far more than a message with the largest file that is read.
const MOST_BYTES: u64 = 256 << 20;

#[derive(Debug)]
pub struct Fault {
    code: ErrorCode,
    id: Value,
}

/// The next message, or nothing at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Result<Message, Fault>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        (input
            .by_ref()
            .take(MOST_BYTES)
            .read_until(b'\n', &mut line)
            .ok()?
            > 0)
        .then_some(())?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // A body has no line end, so after a wrong length the next header starts within a line.
        if let Some((_, number)) = line.rsplit_once(LENGTH) {
            length = number.trim().parse().ok().filter(|it| *it <= MOST_BYTES);
        } else if let (Some(length), "") = (length, line.trim()) {
            let mut body = Vec::new();
            input.by_ref().take(length).read_to_end(&mut body).ok()?;
            return Some(parse(&body));
        }
    }
}

fn parse(body: &[u8]) -> Result<Message, Fault> {
    let value: Value = serde_json::from_slice(body).map_err(|_| Fault {
        code: ErrorCode::ParseError,
        id: Value::Null,
    })?;
    let id = value
        .get("id")
        .filter(|id| id.is_number() || id.is_string());
    let id = id.cloned().unwrap_or_default();
    let is_object = value.is_object();
    match serde_json::from_value(value) {
        // With an id that lsp-server cannot hold, a request passes for a notification.
        Ok(Message::Notification(_)) if !id.is_null() => None,
        message => message.ok().filter(|_| is_object),
    }
    .ok_or(Fault {
        code: ErrorCode::InvalidRequest,
        id,
    })
}

pub fn send(message: impl Into<Message>) -> Result<()> {
    let written = message.into().write(&mut io::stdout().lock());
    written.context("cannot write to the editor")
}

/// lsp-server has no response with a null id, which is what JSON-RPC asks for here.
pub fn refuse(fault: &Fault) -> Result<()> {
    let error = json!({"code": fault.code as i32, "message": "the message is malformed"});
    let body = json!({"jsonrpc": "2.0", "id": fault.id, "error": error}).to_string();
    let mut out = io::stdout().lock();
    let written = write!(out, "Content-Length: {}\r\n\r\n{body}", body.len());
    (written.and_then(|()| out.flush())).context("cannot write to the editor")
}

#[test]
fn a_sound_message_is_found_after_any_noise() {
    const NOISE: [&[u8]; 9] = [
        b"\r\n",
        b"\n",
        b"\xff\0",
        b"{\"id\": 1",
        b"Content-Length: x\r\n\r\n",
        b"Content-Length: 99999999999999\r\n\r\n",
        b"Content-Length: -1\r\n",
        b"Content-Length: 2\r\n\r\n[]]",
        b"Content-Type: text\r\n\r\n",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let noise = (0..6).flat_map(|_| NOISE[random.usize(..NOISE.len())]);
        let sound = b"Content-Length: 17\r\nContent-Type: x\r\n\r\n{\"method\":\"exit\"}";
        let bytes: Vec<_> = noise.chain(sound).copied().collect();
        let mut input = bytes.as_slice();
        let last = std::iter::from_fn(|| read(&mut input)).last();
        assert!(
            matches!(last, Some(Ok(Message::Notification(_)))),
            "{}",
            bytes.escape_ascii()
        );
    }
}
