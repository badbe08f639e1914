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
const EVENTS: [(&str, &str); 2] = [("SessionStart", "session-start"), ("Stop", "stop")];

struct Settings {
    file: Editable,
    typed: Typed,
}

/// Adds the hooks, and says whether any was missing or out of date.
pub fn install(session: &Session) -> Result<bool> {
    let _lock = disk::lock(session.repo.git_dir());
    let mut settings = Settings::read(session)?;
    let mut was_missing = false;
    for (event, stage) in EVENTS {
        was_missing |= settings.renew(event, stage)?;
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

/// Each event, and whether it runs truedoc.
pub fn wiring(session: &Session) -> Result<[(&'static str, bool); 2]> {
    let root = Settings::read(session)?.root()?;
    Ok(EVENTS.map(|(event, stage)| (event, runs(&root, event, stage))))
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

    /// Rewrites a command of an earlier release where it stands.
    fn renew(&mut self, event: &str, stage: &str) -> Result<bool> {
        let root = self.root()?;
        let mut commands = commands_at(&root, event);
        let old = commands.find(|it| it.as_str() == Some(&guarded_for_sh(stage)));
        if let Some(old) = old {
            edit::json::replace(&mut self.typed, old, &guarded(stage).into());
        }
        Ok(old.is_some())
    }

    fn add(&mut self, event: &str, stage: &str) -> Result<bool> {
        let root = self.root()?;
        let hooks = last(&root, "hooks").map(|(_, hooks)| hooks);
        let groups = hooks.and_then(|hooks| Some(last(hooks, event)?.1));
        if runs(&root, event, stage) {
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
        let ours = [guarded(stage), guarded_for_sh(stage), call(stage)];
        let is_ours = |hook: &Node| {
            let command = command(hook).and_then(Node::as_str);
            ours.iter().any(|it| Some(it.as_str()) == command)
        };
        let found = groups.items().iter().enumerate().find_map(|(at, group)| {
            Some((
                at,
                last(group, "hooks")?.1,
                hooks_of(group).iter().position(is_ours)?,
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

/// The file is shared, so a teammate without the binary must hear nothing of it. An older binary
/// exits 2 at a stage that it does not know, which would keep the agent from stopping.
///
/// Claude Code runs it with PowerShell on a Windows that lacks Git Bash. To sh the first half is a
/// comment in backticks, and to PowerShell the second half is a comment.
fn guarded(stage: &str) -> String {
    let call = call(stage);
    format!(
        "echo `# >$null; try {{ {call} }} catch {{}}; exit 0 #` >/dev/null; \
        ! command -v truedoc >/dev/null || {call}; exit 0"
    )
}

/// What earlier releases wrote.
fn guarded_for_sh(stage: &str) -> String {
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

fn runs(root: &Node, event: &str, stage: &str) -> bool {
    let mut commands = commands_at(root, event).filter_map(Node::as_str);
    commands.any(|command| command.contains(&call(stage)))
}

fn commands_at<'a>(root: &'a Node, event: &str) -> impl Iterator<Item = &'a Node> + use<'a> {
    let groups = last(root, "hooks").and_then(|(_, hooks)| last(hooks, event));
    let groups = groups.into_iter().flat_map(|(_, groups)| groups.items());
    groups.flat_map(hooks_of).filter_map(command)
}

fn hooks_of(group: &Node) -> &[Node] {
    last(group, "hooks").map_or(&[], |(_, hooks)| hooks.items())
}

fn command(hook: &Node) -> Option<&Node> {
    Some(last(hook, "command")?.1)
}
