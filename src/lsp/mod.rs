//! A language server: findings while they are being typed, in the doc and on the code that causes them.
//!
//! One thread reads messages and one watches each work tree. All else happens here, in turn. A check
//! runs only when no event is waiting, so a burst of keystrokes costs one.

mod actions;
mod diagnostics;
mod hover;
mod positions;
mod server;
mod transport;
mod uris;
mod workspace;

use std::path::PathBuf;
use std::sync::mpsc;
use std::{io, thread};

use anyhow::Result;
use lsp_server::Message;

use server::Server;

enum Event {
    Message(Message),
    Malformed(transport::Fault),
    /// Files or HEAD changed under this root.
    Disk(PathBuf),
    /// The work tree can no longer be watched, for this reason.
    Unwatched(PathBuf, String),
    End,
}

/// Serves standard input and output, and says whether the client shut the server down in order.
pub fn serve(keeps_cache: bool) -> Result<bool> {
    let (sender, events) = mpsc::channel();
    let mut server = Server::new(keeps_cache, sender.clone());
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(read) = transport::read(&mut input) {
            _ = sender.send(read.map_or_else(Event::Malformed, Event::Message));
        }
        _ = sender.send(Event::End);
    });
    loop {
        let event = match events.try_recv() {
            Ok(event) => event,
            Err(_) => {
                server.publish()?;
                events.recv()?
            }
        };
        match event {
            Event::End => break,
            Event::Message(Message::Notification(it)) if it.method == "exit" => break,
            Event::Message(Message::Notification(notification)) => server.hear(notification),
            Event::Message(Message::Request(request)) => server.answer(request)?,
            Event::Message(Message::Response(_)) => {}
            Event::Malformed(fault) => transport::refuse(&fault)?,
            Event::Disk(root) => server.disk_changed(&root),
            Event::Unwatched(root, reason) => server.unwatched(&root, &reason),
        }
    }
    Ok(server.is_shut_down())
}
