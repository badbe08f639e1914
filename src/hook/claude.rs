//! truedoc's entries among the hooks in Claude Code's `.claude/settings.json`.

use anyhow::{Context, Result, bail};
use serde::de::IgnoredAny;
use serde_json::json;

use crate::base::data::{self, Format, Node, Value};
use crate::base::disk;
use crate::base::edit::{self, Typed};
use crate::engine::Session;
use crate::repo::Editable;

pub const SETTINGS: &str = ".claude/settings.json";
/// Each of Claude Code's events, with the stage of `truedoc hook` that answers it.
const EVENTS: [(&str, &str); 1] = [("SessionStart", "session-start")];

struct Settings {
    file: Editable,
    typed: Typed,
}

/// Adds the hooks, and says whether any was missing.
pub fn install(session: &Session) -> Result<bool> {
    let _lock = disk::lock(session.repo.git_dir());
    let mut settings = Settings::read(session)?;
    let mut was_missing = false;
    for (event, stage) in EVENTS {
        was_missing |= settings.add(event, stage)?;
    }
    if was_missing {
        settings.file.write(&settings.typed.into_bytes())?;
    }
    Ok(was_missing)
}

/// Takes the hooks out, with whatever held nothing else, and says whether any was there.
pub fn uninstall(session: &Session) -> Result<bool> {
    let _lock = disk::lock(session.repo.git_dir());
    let mut settings = Settings::read(session)?;
    let mut was_there = false;
    for (event, stage) in EVENTS {
        while settings.remove(event, stage)? {
            was_there = true;
        }
    }
    if was_there && settings.root()?.entries().is_empty() && !settings.file.is_tracked {
        settings.file.remove()?;
    } else if was_there {
        settings.file.write(&settings.typed.into_bytes())?;
    }
    Ok(was_there)
}

impl Settings {
    fn read(session: &Session) -> Result<Self> {
        let file = session.repo.editable(&session.cache, SETTINGS)?;
        let bytes = file.bytes.as_deref().unwrap_or_default();
        let typed = Typed::new(bytes);
        let typed =
            typed.with_context(|| format!("{SETTINGS} is left untouched: it is not text"))?;
        Ok(Self { file, typed })
    }

    fn root(&self) -> Result<Node> {
        let text = self.typed.text();
        let text = if text.trim().is_empty() { "{}" } else { &text };
        // Claude Code takes no comments, so the lenient parser alone will not do.
        serde_json::from_str::<IgnoredAny>(text)
            .with_context(|| format!("{SETTINGS} is left untouched, since it does not parse"))?;
        Ok(data::parse(Format::Json, text)?)
    }

    fn add(&mut self, event: &str, stage: &str) -> Result<bool> {
        let root = self.root()?;
        let hooks = last(&root, "hooks").map(|(_, hooks)| hooks);
        let groups = hooks.and_then(|hooks| Some(last(hooks, event)?.1));
        let mut commands = groups.into_iter().flat_map(Node::items).flat_map(commands);
        if commands.any(|command| command.contains(&call(stage))) {
            return Ok(false);
        }
        let group = json!({ "hooks": [{ "type": "command", "command": guarded(stage) }] });
        let is_map = |node: &Node| matches!(node.value, Value::Map(_));
        let file = &mut self.typed;
        match (hooks, groups) {
            (_, Some(groups)) if matches!(groups.value, Value::List(_)) => {
                edit::json::push(file, groups, None, &group);
            }
            (Some(hooks), None) if is_map(hooks) => {
                edit::json::push(file, hooks, Some(event), &json!([group]));
            }
            (None, _) if ["", "{}"].contains(&file.text().trim()) => {
                edit::json::fill(file, &json!({ "hooks": { event: [group] } }));
            }
            (None, _) if is_map(&root) => {
                edit::json::push(file, &root, Some("hooks"), &json!({ event: [group] }));
            }
            _ => bail!("{SETTINGS} is left untouched: its `hooks` are not in Claude Code's format"),
        }
        Ok(true)
    }

    /// Takes out one of our commands, if there is one.
    fn remove(&mut self, event: &str, stage: &str) -> Result<bool> {
        let root = self.root()?;
        let Some((hooks_at, hooks)) = last(&root, "hooks") else {
            return Ok(false);
        };
        let Some((event_at, groups)) = last(hooks, event) else {
            return Ok(false);
        };
        let is_ours = |command: &str| command == guarded(stage) || command == call(stage);
        let found = groups.items().iter().enumerate().find_map(|(at, group)| {
            Some((
                at,
                last(group, "hooks")?.1,
                commands(group).position(is_ours)?,
            ))
        });
        let Some((group_at, list, command_at)) = found else {
            return Ok(false);
        };
        let (container, index) = match () {
            () if list.items().len() > 1 => (list, command_at),
            () if !edit::json::is_wrapper(groups) => (groups, group_at),
            () if !edit::json::is_wrapper(hooks) => (hooks, event_at),
            () => (&root, hooks_at),
        };
        edit::json::remove(&mut self.typed, container, index);
        Ok(true)
    }
}

fn call(stage: &str) -> String {
    format!("truedoc hook {stage}")
}

/// The file is shared, so a teammate without the binary must hear nothing of it.
fn guarded(stage: &str) -> String {
    format!(
        "if command -v truedoc >/dev/null 2>&1; then {}; fi",
        call(stage)
    )
}

/// A key's place and value. Of a key that is there twice, the last counts.
fn last<'a>(object: &'a Node, key: &str) -> Option<(usize, &'a Node)> {
    let at = object
        .entries()
        .iter()
        .rposition(|entry| entry.key == key)?;
    Some((at, &object.entries()[at].node))
}

fn commands(group: &Node) -> impl Iterator<Item = &str> {
    let hooks = last(group, "hooks").map_or(&[][..], |(_, hooks)| hooks.items());
    hooks.iter().map(|hook| {
        let command = last(hook, "command").and_then(|(_, command)| command.as_str());
        command.unwrap_or_default()
    })
}
