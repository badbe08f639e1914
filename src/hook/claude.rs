//! truedoc's entry among the hooks in Claude Code's `.claude/settings.json`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::{Map, Value, json};

use crate::base::{disk, text};

pub const SETTINGS: &str = ".claude/settings.json";
/// The file is shared, so a teammate without the binary must hear nothing of it.
const COMMAND: &str = "if command -v truedoc >/dev/null 2>&1; then truedoc hook session-start; fi";
const EVENT: &str = "SessionStart";

struct Settings {
    place: PathBuf,
    bytes: Vec<u8>,
    root: Map<String, Value>,
}

/// Adds the hook, and says whether it was missing.
pub fn install(root: &Path) -> Result<bool> {
    let mut settings = Settings::read(root)?;
    let hooks = settings
        .root
        .entry("hooks")
        .or_insert(json!({}))
        .as_object_mut();
    let groups = hooks.and_then(|hooks| hooks.entry(EVENT).or_insert(json!([])).as_array_mut());
    let groups = groups.with_context(|| {
        format!("{SETTINGS} is left untouched: its `hooks` are not in Claude Code's format")
    })?;
    let commands = groups
        .iter()
        .filter_map(|group| group.get("hooks")?.as_array());
    if commands.flatten().any(|hook| {
        hook["command"]
            .as_str()
            .is_some_and(|command| command.contains("truedoc hook session-start"))
    }) {
        return Ok(false);
    }
    groups.push(json!({ "hooks": [{ "type": "command", "command": COMMAND }] }));
    settings.write().map(|()| true)
}

/// Takes the hook out, with whatever held nothing else, and says whether it was there.
pub fn uninstall(root: &Path) -> Result<bool> {
    let mut settings = Settings::read(root)?;
    let Some(hooks) = settings
        .root
        .get_mut("hooks")
        .and_then(Value::as_object_mut)
    else {
        return Ok(false);
    };
    let Some(groups) = hooks.get_mut(EVENT).and_then(Value::as_array_mut) else {
        return Ok(false);
    };
    let mut was_there = false;
    groups.retain_mut(|group| {
        let Some(commands) = group.get_mut("hooks").and_then(Value::as_array_mut) else {
            return true;
        };
        let is_ours = |hook: &Value| {
            hook["command"] == COMMAND || hook["command"] == "truedoc hook session-start"
        };
        let has_ours = commands.iter().any(is_ours);
        commands.retain(|hook| !is_ours(hook));
        was_there |= has_ours;
        !has_ours || !commands.is_empty()
    });
    if groups.is_empty() {
        hooks.shift_remove(EVENT);
    }
    if hooks.is_empty() {
        settings.root.shift_remove("hooks");
    }
    match (was_there, settings.root.is_empty()) {
        (true, true) => std::fs::remove_file(&settings.place)?,
        (true, false) => settings.write()?,
        (false, _) => {}
    }
    Ok(was_there)
}

impl Settings {
    fn read(root: &Path) -> Result<Self> {
        let place = disk::inside(root, SETTINGS)?;
        let bytes = disk::read(&place)?.unwrap_or_default();
        let json = bytes
            .strip_prefix("\u{feff}".as_bytes())
            .unwrap_or(&bytes)
            .trim_ascii_end();
        let root = if json.is_empty() {
            Ok(Map::new())
        } else {
            serde_json::from_slice(json)
        };
        let root =
            root.with_context(|| format!("{SETTINGS} is left untouched, since it does not parse"))?;
        Ok(Self { place, bytes, root })
    }

    /// Keeps the file's order of keys, indentation and line ends.
    fn write(&self) -> Result<()> {
        let old = text::decode(&self.bytes).unwrap_or_default();
        let indent = old
            .lines()
            .nth(1)
            .map(|line| &line[..line.len() - line.trim_start().len()])
            .filter(|indent| !indent.is_empty());
        let mut json = Vec::new();
        self.root.serialize(&mut Serializer::with_formatter(
            &mut json,
            PrettyFormatter::with_indent(indent.unwrap_or("  ").as_bytes()),
        ))?;
        let line_end = if self.bytes.contains(&b'\r') {
            "\r\n"
        } else {
            "\n"
        };
        disk::write(
            &self.place,
            (String::from_utf8(json)? + "\n")
                .replace('\n', line_end)
                .as_bytes(),
        )
    }
}
