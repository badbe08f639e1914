//! Files that run the program: shell scripts, Dockerfiles, Compose files, `.env` samples, an action's
//! inputs and a chart's values.

use super::reader::Reader;
use super::{Origin, Usage, Value, is_shouted};
use crate::base::data::{self, Format, Node};
use crate::base::paths;
use crate::code::syntax::Language;

pub(super) fn read(reader: &mut Reader) {
    let (path, language) = (reader.source.path, reader.source.language);
    let is_compose = language == Language::Yaml && paths::name(path).contains("compose");
    let is_template =
        language.is_config() && !path.starts_with(".github/") && reader.contains_any(&["<%", "${"]);
    if is_compose
        || is_template
        || matches!(
            language,
            Language::Shell | Language::Dockerfile | Language::Dotenv
        )
    {
        for (text, line) in reader.source.text.lines().zip(1..) {
            variables(reader, text.trim_start(), line);
        }
    }
    let tree = || data::parse(Format::Yaml, reader.source.text).ok();
    match (language, paths::stem(path)) {
        (Language::Yaml, "action") => tree().iter().for_each(|root| inputs(reader, root)),
        (Language::Yaml, "values") => tree().iter().for_each(|root| values(reader, root, "")),
        _ => {}
    }
}

fn variables(reader: &mut Reader, text: &str, line: u32) {
    if text.starts_with('#') {
        return;
    }
    let statement = ["export ", "ENV ", "ARG ", "- "]
        .iter()
        .find_map(|word| text.strip_prefix(word))
        .unwrap_or(text);
    let name = leading_name(statement);
    if is_shouted(name) && statement[name.len()..].starts_with(['=', ':', ' ']) {
        reader.variable(name, Usage::Set, None, line);
    }
    let is_script = reader.source.language == Language::Shell;
    for rest in text.split("${").skip(1) {
        let expanded = leading_name(rest);
        let fallback = rest[expanded.len()..]
            .strip_prefix(':')
            .and_then(|rest| rest.trim_start_matches(['-', '=']).split_once('}'));
        // In a script, only a fallback shows that the value comes from outside. Elsewhere,
        // `NAME: ${NAME}` merely hands it on.
        let is_read = if is_script {
            fallback.is_some()
        } else {
            expanded != name
        };
        if is_read && is_shouted(expanded) {
            let plain = fallback.filter(|(value, _)| {
                !value.contains(['$', '?', '+', '`']) && !reader.source.path.contains("compose")
            });
            let default =
                plain.map(|(value, _)| Value::Literal(value.trim_matches(['"', '\'']).to_owned()));
            reader.variable(expanded, Usage::Read, default, line);
        }
    }
    for rest in text
        .split("ENV")
        .skip(1)
        .filter_map(|rest| rest.strip_prefix('[').or(rest.strip_prefix(".fetch(")))
    {
        reader.variable(
            leading_name(rest.trim_start_matches(['"', '\''])),
            Usage::Read,
            None,
            line,
        );
    }
}

fn leading_name(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .next()
        .unwrap_or("")
}

fn inputs(reader: &mut Reader, action: &Node) {
    for input in action.entries_at(&["inputs"]) {
        if let Some(default) = input.node.get("default") {
            reader.default(&input.key, Origin::Input, scalar(default), default.line);
        }
    }
}

/// The depth is bounded by the parser's.
fn values(reader: &mut Reader, map: &Node, prefix: &str) {
    for entry in map.entries() {
        let key = format!("{prefix}{}", entry.key);
        match &entry.node.value {
            data::Value::Map(entries) if !entries.is_empty() => {
                values(reader, &entry.node, &format!("{key}."))
            }
            _ => reader.default(&key, Origin::Input, scalar(&entry.node), entry.line),
        }
    }
}

pub(super) fn scalar(node: &Node) -> Value {
    match &node.value {
        data::Value::Map(entries) if entries.is_empty() => Value::Literal("{}".into()),
        data::Value::List(items) if items.is_empty() => Value::Literal("[]".into()),
        _ => node
            .scalar()
            .filter(|text| !text.contains("{{"))
            .map_or(Value::Computed, |text| Value::Literal(text.to_owned())),
    }
}
