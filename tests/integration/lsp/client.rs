//! Just enough of an editor to speak to the server.

use std::collections::BTreeMap;
use std::io::{BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use lsp_server::Message;
use serde_json::{Value, json};

use crate::support::{BINARY, Repo};

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    server: Child,
    messages: Receiver<Value>,
    root: String,
    /// Serves as both a request's id and a buffer's version.
    count: i32,
    pub diagnostics: BTreeMap<String, Vec<Value>>,
    pub shown_messages: Vec<String>,
}

impl Client {
    pub fn start(repo: &Repo) -> Self {
        let mut client = Self::spawn(repo);
        client.ask(
            "initialize",
            json!({"rootUri": client.uri(""), "capabilities": {}}),
        );
        client.tell("initialized", json!({}));
        client
    }

    /// The server starts outside the repository, as it may under an editor.
    pub fn spawn(repo: &Repo) -> Self {
        let mut command = repo.command(BINARY);
        command.args(["lsp", "--stdio"]).current_dir("/");
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = piped.spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            loop {
                _ = sender.send(match Message::read(&mut output) {
                    Ok(Some(message)) => json!(message),
                    Ok(None) => break,
                    // lsp-server cannot hold a response whose id is null, and quotes it.
                    Err(error) => json!({"unheld": error.to_string()}),
                });
            }
        });
        Self {
            server,
            messages,
            root: format!("file://{}", repo.root.display()),
            count: 0,
            diagnostics: BTreeMap::new(),
            shown_messages: Vec::new(),
        }
    }

    pub fn uri(&self, path: &str) -> String {
        format!("{}/{path}", self.root)
    }

    pub fn write(&mut self, bytes: &[u8]) {
        let input = self.server.stdin.as_mut().unwrap();
        input.write_all(bytes).unwrap();
    }

    pub fn frame(&mut self, body: &str) {
        self.write(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn tell(&mut self, method: &str, params: Value) {
        self.frame(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// The whole response.
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.count += 1;
        let id = self.count;
        let request = json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
        self.frame(&request.to_string());
        self.until(|_, message| message["id"] == id)
    }

    pub fn open(&mut self, path: &str, text: &str) {
        self.count += 1;
        let file =
            json!({"uri": self.uri(path), "languageId": "", "version": self.count, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": file}));
        self.until(|client, message| message["params"]["version"] == client.count);
    }

    pub fn edit(&mut self, path: &str, text: &str) {
        self.change(path, json!([{"text": text}]));
    }

    pub fn change(&mut self, path: &str, changes: Value) {
        self.count += 1;
        let file = json!({"uri": self.uri(path), "version": self.count});
        let params = json!({"textDocument": file, "contentChanges": changes});
        self.tell("textDocument/didChange", params);
        self.until(|client, message| message["params"]["version"] == client.count);
    }

    pub fn hover(&mut self, path: &str, line: u32, character: u32) -> Value {
        let position = json!({"line": line, "character": character});
        let params = json!({"textDocument": {"uri": self.uri(path)}, "position": position});
        self.ask("textDocument/hover", params)["result"].clone()
    }

    /// The quick fixes at the start of a line.
    pub fn actions(&mut self, path: &str, line: u32) -> Vec<Value> {
        let at = json!({"line": line, "character": 0});
        let params = json!({
            "textDocument": {"uri": self.uri(path)},
            "range": {"start": at, "end": at},
            "context": {"diagnostics": []},
        });
        let response = self.ask("textDocument/codeAction", params);
        response["result"].as_array().unwrap().clone()
    }

    /// Every diagnostic, as `path line:start-end rule`.
    pub fn shown(&self) -> Vec<String> {
        let files = self.diagnostics.iter();
        let all =
            files.flat_map(|(path, diagnostics)| diagnostics.iter().map(move |it| (path, it)));
        let describe = |(path, it): (&String, &Value)| {
            let (start, end) = (&it["range"]["start"], &it["range"]["end"]);
            let rule = it["code"].as_str().unwrap();
            format!(
                "{path} {}:{}-{} {rule}",
                start["line"], start["character"], end["character"]
            )
        };
        all.map(describe).collect()
    }

    #[track_caller]
    pub fn until_shown(&mut self, expected: &[&str]) {
        if self.shown() != expected {
            self.until(|client, _| client.shown() == expected);
        }
    }

    #[track_caller]
    pub fn until(&mut self, is_it: impl Fn(&Self, &Value) -> bool) -> Value {
        loop {
            let Ok(message) = self.messages.recv_timeout(PATIENCE) else {
                panic!("the server fell silent, showing {:?}", self.shown());
            };
            let params = &message["params"];
            if let Some(diagnostics) = params["diagnostics"].as_array() {
                let path = params["uri"].as_str().unwrap().replace(&self.uri(""), "");
                self.diagnostics.insert(path, diagnostics.clone());
            }
            let shown = params["message"].as_str().map(str::to_owned);
            self.shown_messages.extend(shown);
            if is_it(self, &message) {
                return message;
            }
        }
    }

    /// Closes the server's input, and gives its exit code.
    pub fn end(&mut self) -> Option<i32> {
        drop(self.server.stdin.take());
        self.server.wait().ok()?.code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.end();
    }
}
