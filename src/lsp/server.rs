//! The protocol's life cycle, and which workspace a message is about.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use anyhow::{Context, Result};
use lsp_server::{ErrorCode, Notification, Request, Response};
use lsp_types::notification::{self as tell, Notification as _};
use lsp_types::request::{self as ask, Request as _};
use lsp_types::{
    CodeActionKind, CodeActionParams, Diagnostic, DidChangeTextDocumentParams,
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, DidSaveTextDocumentParams,
    ExecuteCommandParams, HoverParams, MessageType, PublishDiagnosticsParams, ShowMessageParams,
    TextDocumentSyncKind, Uri,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::positions::Text;
use super::workspace::{Buffer, View, Workspace};
use super::{Event, actions, diagnostics, hover, transport, uris};
use crate::base::text::inert;
use crate::base::{fault, log};
use crate::engine::{Baseline, Session};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Running,
    ShutDown,
}

pub struct Server {
    stage: Stage,
    keeps_cache: bool,
    events: Sender<Event>,
    /// What the editor has open. A repository elsewhere, such as a dependency's, is left alone.
    folders: Vec<PathBuf>,
    workspaces: BTreeMap<PathBuf, Workspace>,
    is_published: bool,
    /// What the editor shows, by URI.
    shown: BTreeMap<String, Vec<Diagnostic>>,
    /// The buffers whose last edit has had no answer yet.
    edited: BTreeSet<String>,
    /// What keeps a check from running. Each is said once, until it has been mended.
    troubles: BTreeSet<String>,
}

impl Server {
    pub fn new(keeps_cache: bool, events: Sender<Event>) -> Self {
        Self {
            stage: Stage::Starting,
            keeps_cache,
            events,
            folders: Vec::new(),
            workspaces: BTreeMap::new(),
            is_published: true,
            shown: BTreeMap::new(),
            edited: BTreeSet::new(),
            troubles: BTreeSet::new(),
        }
    }

    pub fn is_shut_down(&self) -> bool {
        self.stage == Stage::ShutDown
    }

    pub fn answer(
        &mut self,
        Request {
            id,
            method,
            mut params,
        }: Request,
    ) -> Result<()> {
        uris::mend(&mut params);
        let refusal = |code: ErrorCode, message: &str| {
            Response::new_err(id.clone(), code as i32, inert(message).into_owned())
        };
        let response = match (self.stage, method == ask::Initialize::METHOD) {
            (Stage::Starting, false) => {
                refusal(ErrorCode::ServerNotInitialized, "`initialize` comes first")
            }
            (Stage::Running, true) => refusal(ErrorCode::InvalidRequest, "it is running already"),
            (Stage::ShutDown, _) => refusal(ErrorCode::InvalidRequest, "it has been shut down"),
            _ => match fault::contained(|| self.result(&method, params)).and_then(|it| it) {
                Ok(Some(result)) => Response::new_ok(id, result),
                Ok(None) => refusal(
                    ErrorCode::MethodNotFound,
                    &format!("unknown method {method}"),
                ),
                Err(error) if error.is::<serde_json::Error>() => {
                    refusal(ErrorCode::InvalidParams, &format!("{error:#}"))
                }
                Err(error) => refusal(ErrorCode::RequestFailed, &format!("{error:#}")),
            },
        };
        transport::send(response)
    }

    /// Nothing, for a method that is not served.
    fn result(&mut self, method: &str, params: Value) -> Result<Option<Value>> {
        Ok(Some(match method {
            ask::Initialize::METHOD => self.initialize(&params),
            ask::Shutdown::METHOD => {
                self.stage = Stage::ShutDown;
                // This saves the caches now, since an editor may not wait for the exit.
                self.workspaces.clear();
                Value::Null
            }
            ask::HoverRequest::METHOD => {
                let at = parsed::<HoverParams>(params)?.text_document_position_params;
                let work = |_: &_, view: &_, buffer: &_| hover::at(view, buffer, at.position);
                json!(self.with_buffer(&at.text_document.uri, work)?)
            }
            ask::CodeActionRequest::METHOD => self.code_actions(parsed(params)?)?,
            ask::ExecuteCommand::METHOD => self.execute(parsed(params)?)?,
            _ => return Ok(None),
        }))
    }

    /// Only the folders are read, so that no unknown capability of a client can fail it.
    fn initialize(&mut self, params: &Value) -> Value {
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let named = folders.map(|it| &it["uri"]).chain([&params["rootUri"]]);
        self.folders = named
            .filter_map(|uri| uris::place(&uri.as_str()?.parse().ok()?))
            .collect();
        self.stage = Stage::Running;
        json!({
            "capabilities": {
                "positionEncoding": "utf-16",
                // With the whole text each time, one lost message spoils no later one.
                "textDocumentSync": {"openClose": true, "change": TextDocumentSyncKind::FULL, "save": true},
                "hoverProvider": true,
                "codeActionProvider": {"codeActionKinds": [CodeActionKind::QUICKFIX]},
                "executeCommandProvider": {"commands": [actions::IGNORE]},
            },
            "serverInfo": {"name": "truedoc", "version": env!("CARGO_PKG_VERSION")},
        })
    }

    fn code_actions(&mut self, params: CodeActionParams) -> Result<Value> {
        let is_ours = |kind: &CodeActionKind| {
            [CodeActionKind::EMPTY, CodeActionKind::QUICKFIX].contains(kind)
        };
        if (params.context.only).is_some_and(|kinds| !kinds.iter().any(is_ours)) {
            return Ok(json!([]));
        }
        let actions = self.with_buffer(&params.text_document.uri, |workspace, view, buffer| {
            actions::within(workspace, view, buffer, params.range)
        })?;
        Ok(json!(actions.unwrap_or_default()))
    }

    fn execute(&mut self, params: ExecuteCommandParams) -> Result<Value> {
        let ExecuteCommandParams {
            command, arguments, ..
        } = params;
        anyhow::ensure!(command == actions::IGNORE, "unknown command {command}");
        let uri: Uri = parsed(arguments.first().cloned().unwrap_or_default())?;
        let done = self.with_buffer(&uri, |workspace, view, buffer| {
            actions::ignore(workspace, view, buffer, &arguments)
        })?;
        done.context("that finding is no longer there")?;
        self.change(&uri, Workspace::disk_changed);
        Ok(Value::Null)
    }

    /// Nothing, for a file that is not open in a repository that can be checked.
    fn with_buffer<T>(
        &mut self,
        uri: &Uri,
        work: impl FnOnce(&Workspace, &View, &Buffer) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(workspace) = self.holder(uri) else {
            return Ok(None);
        };
        let both = workspace.view().ok().zip(workspace.buffer(uri));
        both.map(|(view, buffer)| work(workspace, &view, buffer))
            .transpose()
    }

    pub fn hear(&mut self, Notification { method, mut params }: Notification) {
        uris::mend(&mut params);
        if self.stage == Stage::Running
            && let Err(error) = fault::contained(|| self.follow(&method, params)).and_then(|it| it)
        {
            log::notice(&format!("{method} was ignored: {error:#}"));
        }
    }

    fn follow(&mut self, method: &str, params: Value) -> Result<()> {
        match method {
            tell::Initialized::METHOD => {
                for folder in self.folders.clone() {
                    self.workspace_at(&folder);
                }
            }
            tell::DidOpenTextDocument::METHOD => self.open(parsed(params)?),
            tell::DidChangeTextDocument::METHOD => self.edit(parsed(params)?),
            tell::DidSaveTextDocument::METHOD => {
                let uri = parsed::<DidSaveTextDocumentParams>(params)?
                    .text_document
                    .uri;
                self.change(&uri, Workspace::disk_changed);
            }
            tell::DidCloseTextDocument::METHOD => {
                let uri = parsed::<DidCloseTextDocumentParams>(params)?
                    .text_document
                    .uri;
                self.change(&uri, |workspace| workspace.close(&uri));
            }
            _ => {}
        }
        Ok(())
    }

    fn open(&mut self, params: DidOpenTextDocumentParams) {
        let file = params.text_document;
        let Some(place) = uris::place(&file.uri) else {
            return;
        };
        let folder = place.ancestors().skip(1).find(|it| it.is_dir());
        if let Some(workspace) = folder.and_then(|folder| self.workspace_at(folder))
            && let Some(path) = workspace.session.repo.path_of(&place)
        {
            let uri = file.uri.to_string();
            workspace.open(file.uri, path, file.version, file.text);
            self.edited.insert(uri);
        }
    }

    fn edit(&mut self, params: DidChangeTextDocumentParams) {
        let (uri, version) = (params.text_document.uri, params.text_document.version);
        let apply = |text: &mut Text| {
            for change in params.content_changes {
                match change.range {
                    Some(range) => text.replace(range, &change.text),
                    None => *text = Text::new(change.text),
                }
            }
        };
        if self.change(&uri, |workspace| workspace.edit(&uri, version, apply)) {
            self.edited.insert(uri.to_string());
        }
    }

    /// Works on the workspace that has this file open, and says whether one has.
    fn change(&mut self, uri: &Uri, work: impl FnOnce(&mut Workspace)) -> bool {
        let is_open = self.holder(uri).map(work).is_some();
        self.is_published &= !is_open;
        is_open
    }

    fn holder(&mut self, uri: &Uri) -> Option<&mut Workspace> {
        (self.workspaces.values_mut()).find(|it| it.buffer(uri).is_some())
    }

    fn workspace_at(&mut self, folder: &Path) -> Option<&mut Workspace> {
        let session = Session::at(folder, self.keeps_cache).ok()?;
        let root = session.repo.root().ok()?.canonicalize().ok()?;
        let is_near = |open: &PathBuf| open.starts_with(&root) || root.starts_with(open);
        if !self.folders.is_empty() && !self.folders.iter().any(is_near) {
            return None;
        }
        self.is_published = false;
        let new = |root: &PathBuf| Workspace::new(root.clone(), session, self.events.clone());
        Some(self.workspaces.entry(root).or_insert_with_key(new))
    }

    pub fn disk_changed(&mut self, root: &Path) {
        if let Some(workspace) = self.workspaces.get_mut(root) {
            workspace.disk_changed();
            self.is_published = false;
        }
    }

    pub fn unwatched(&mut self, root: &Path, reason: &str) {
        if let Some(workspace) = self.workspaces.get_mut(root) {
            workspace.is_watched = false;
            log::notice(&format!("the disk is now read for every edit: {reason}"));
        }
    }

    /// Sends the diagnostics that have changed, and those of each buffer that was edited.
    pub fn publish(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.is_published, true) || self.stage != Stage::Running {
            return Ok(());
        }
        let (now, troubles) = self.diagnose();
        for trouble in troubles.difference(&self.troubles) {
            let params = ShowMessageParams {
                typ: MessageType::WARNING,
                message: format!("truedoc: {}", inert(trouble)),
            };
            transport::send(Notification::new(tell::ShowMessage::METHOD.into(), params))?;
        }
        let changed = (now.keys().chain(self.shown.keys()))
            .filter(|uri| now.get(*uri) != self.shown.get(*uri))
            .filter(|uri| !self.edited.contains(*uri));
        let changed: BTreeSet<_> = changed.cloned().collect();
        // The edited buffers come last, so that their answer tells a client that it has them all.
        for address in changed.into_iter().chain(std::mem::take(&mut self.edited)) {
            let uri: Uri = address.parse()?;
            let version = (self.holder(&uri)).and_then(|it| Some(it.buffer(&uri)?.version));
            let diagnostics = now.get(&address).cloned().unwrap_or_default();
            let params = PublishDiagnosticsParams::new(uri, diagnostics, version);
            transport::send(Notification::new(
                tell::PublishDiagnostics::METHOD.into(),
                params,
            ))?;
        }
        (self.shown, self.troubles) = (now, troubles);
        Ok(())
    }

    fn diagnose(&mut self) -> (BTreeMap<String, Vec<Diagnostic>>, BTreeSet<String>) {
        let (mut by_uri, mut troubles) = (BTreeMap::new(), BTreeSet::new());
        for workspace in self.workspaces.values_mut() {
            let view = match workspace.view() {
                Ok(view) => view,
                Err(trouble) => {
                    troubles.insert(trouble);
                    continue;
                }
            };
            troubles.extend(Baseline::of(&view.checkout).err().map(|it| it.to_string()));
            for (path, diagnostics) in diagnostics::of(workspace, &view) {
                let open = workspace.buffers_of(&path).map(|it| it.uri.clone());
                for uri in open.chain(workspace.uri(&path)) {
                    by_uri.insert(uri.to_string(), diagnostics.clone());
                }
            }
        }
        (by_uri, troubles)
    }
}

fn parsed<T: DeserializeOwned>(params: Value) -> Result<T> {
    Ok(serde_json::from_value(params)?)
}
