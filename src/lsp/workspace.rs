//! One repository as the editor has it: the work tree, with the unsaved buffers laid over it.
//!
//! The work tree is listed again only when the disk changes. A keystroke costs one file's extraction
//! and the rules' pass over cached facts.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::Sender;
use std::thread;

use anyhow::Result;
use lsp_types::Uri;

use super::positions::Text;
use super::{Event, uris};
use crate::base::{fault, text};
use crate::cache::Cache;
use crate::engine::{Cause, Checkout, Report, Session, Target};
use crate::repo::{FileKind, MAX_FILE_BYTES};
use crate::watcher::Watcher;

/// What unsaved text adds to the cache is dropped after so many checks.
const SCRATCH_ROUNDS: usize = 64;

pub struct Workspace {
    /// With its symlinks resolved.
    pub root: PathBuf,
    pub session: Session,
    /// By their URIs. Through a symlink, two may have one path.
    buffers: BTreeMap<String, Buffer>,
    /// Without a watcher, the disk is read again for every check.
    pub is_watched: bool,
    saved: Option<Result<Saved, String>>,
    view: Option<Result<Rc<View>, String>>,
}

pub struct Buffer {
    pub uri: Uri,
    pub path: String,
    pub version: i32,
    pub text: Text,
    /// Does it differ from the work tree? Unknown, after either has changed.
    is_unsaved: Option<bool>,
}

/// One check's results.
pub struct View {
    pub checkout: Checkout,
    pub report: Report,
    /// The lines that have made a doc false since HEAD.
    pub causes: Vec<Cause>,
}

struct Saved {
    view: Rc<View>,
    head: Option<Checkout>,
    scratch: Cache,
    rounds: usize,
}

impl Workspace {
    pub fn new(root: PathBuf, session: Session, events: Sender<Event>) -> Self {
        // It starts before the first listing, so that no change falls between the two.
        let watcher = Watcher::new(&session.repo);
        let watched = root.clone();
        thread::spawn(move || {
            let ended = watcher.and_then(|mut watcher| -> Result<()> {
                loop {
                    watcher.wait(|_| false, |_| false)?;
                    if events.send(Event::Disk(watched.clone())).is_err() {
                        return Ok(());
                    }
                }
            });
            if let Err(error) = ended {
                _ = events.send(Event::Unwatched(watched, format!("{error:#}")));
            }
        });
        Self {
            root,
            session,
            buffers: BTreeMap::new(),
            is_watched: true,
            saved: None,
            view: None,
        }
    }

    pub fn open(&mut self, uri: Uri, path: String, version: i32, text: String) {
        let buffer = Buffer {
            uri,
            path,
            version,
            text: Text::new(text),
            is_unsaved: None,
        };
        self.buffers.insert(buffer.uri.to_string(), buffer);
        self.view = None;
    }

    pub fn edit(&mut self, uri: &Uri, version: i32, change: impl FnOnce(&mut Text)) {
        if let Some(buffer) = self.buffers.get_mut(uri.as_str()) {
            change(&mut buffer.text);
            (buffer.version, buffer.is_unsaved) = (version, None);
            self.view = None;
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        self.buffers.remove(uri.as_str());
        self.view = None;
    }

    pub fn disk_changed(&mut self) {
        (self.saved, self.view) = (None, None);
    }

    pub fn buffer(&self, uri: &Uri) -> Option<&Buffer> {
        self.buffers.get(uri.as_str())
    }

    pub fn buffers_of(&self, path: &str) -> impl Iterator<Item = &Buffer> {
        self.buffers.values().filter(move |it| it.path == path)
    }

    /// An open file keeps the address by which the editor knows it.
    pub fn uri(&self, path: &str) -> Option<Uri> {
        let open = self.buffers_of(path).next().map(|it| it.uri.clone());
        open.or_else(|| uris::of(&self.root.join(path)))
    }

    pub fn text(&self, view: &View, path: &str) -> Text {
        let open = self.buffers_of(path).next();
        let saved = || view.checkout.project().ok()?.text(path)?.ok();
        let text = open.map(|it| it.text.as_str().to_owned()).or_else(saved);
        Text::new(text.unwrap_or_default())
    }

    /// The results for the buffers as they are now, or why there are none.
    pub fn view(&mut self) -> Result<Rc<View>, String> {
        if let Some(view) = &self.view {
            return view.clone();
        }
        let view = fault::contained(|| self.check()).unwrap_or_else(|bug| Err(bug.to_string()));
        self.view.insert(view).clone()
    }

    fn check(&mut self) -> Result<Rc<View>, String> {
        let saved = match self.saved.take().filter(|_| self.is_watched) {
            Some(saved) => saved,
            None => self.read_disk().map_err(|error| format!("{error:#}")),
        };
        let saved = self.saved.insert(saved).as_mut().map_err(|it| it.clone())?;
        (saved.with(&mut self.buffers)).map_err(|error| format!("{error:#}"))
    }

    fn read_disk(&mut self) -> Result<Saved> {
        self.session = self.session.reopen_at(&self.root)?;
        (self.buffers.values_mut()).for_each(|buffer| buffer.is_unsaved = None);
        let Session { repo, cache } = &self.session;
        let checkout = self.session.checkout(Target::WorkTree)?;
        let head = repo.head().map(|id| {
            Checkout::with_settings(repo, cache, Target::Commit(id), checkout.settings.clone())
        });
        let head = head.transpose()?;
        // This also fills the cache, so that a scratch holds only what is unsaved.
        Ok(Saved {
            view: View::of(checkout, head.as_ref())?,
            head,
            scratch: cache.scratch(),
            rounds: 0,
        })
    }
}

impl Saved {
    fn with(&mut self, buffers: &mut BTreeMap<String, Buffer>) -> Result<Rc<View>> {
        let checkout = &self.view.checkout;
        let mut unsaved = Vec::new();
        for buffer in buffers.values_mut() {
            if buffer.is_unsaved.is_none() {
                buffer.is_unsaved = Some(buffer.differs_from(checkout)?);
            }
            if buffer.is_unsaved == Some(true) {
                unsaved.push((buffer.path.as_str(), buffer.text.as_str().into()));
            }
        }
        if unsaved.is_empty() {
            return Ok(self.view.clone());
        }
        self.rounds += 1;
        if self.rounds.is_multiple_of(SCRATCH_ROUNDS) {
            self.scratch = checkout.cache.scratch();
        }
        let checkout = checkout.with_unsaved(unsaved.into_iter(), &self.scratch)?;
        View::of(checkout, self.head.as_ref())
    }
}

impl Buffer {
    /// A file that `check` would not read once it is saved does not count.
    fn differs_from(&self, saved: &Checkout) -> Result<bool> {
        let (tree, bytes) = (saved.tree()?, self.text.as_str().as_bytes());
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Ok(false);
        }
        Ok(match tree.file(&self.path) {
            Some(file) => {
                file.kind == FileKind::Regular && tree.text(file).ok() != text::decode(bytes)
            }
            None => {
                let ignored = saved.repo.ignored_on_disk([&*self.path].into_iter())?;
                ignored == [false] && !tree.is_folder(&self.path)
            }
        })
    }
}

impl View {
    fn of(mut checkout: Checkout, head: Option<&Checkout>) -> Result<Rc<Self>> {
        checkout.settings.context.keep_none();
        let report = Report::whole(&checkout)?;
        let causes = head.map(|head| checkout.causes_among(&report.findings, head));
        Ok(Rc::new(Self {
            causes: causes.transpose()?.unwrap_or_default(),
            checkout,
            report,
        }))
    }
}
