//! PHP: Symfony's console, and Laravel's signatures.

use crate::code::options::Value;
use crate::code::options::reader::{Draft, Reader, strings};

pub(super) fn read<'a>(reader: &mut Reader<'a>) {
    if !reader.contains_any(&["Command", "InputOption"]) {
        return;
    }
    for call in
        reader.calls(|name| matches!(name, "addOption" | "InputOption" | "AsCommand" | "setName"))
    {
        let first = call.arguments.keyword("name").unwrap_or(call.argument(0));
        if call.name.is_any(&["AsCommand", "setName"]) {
            let is_own = call.name.is("AsCommand") || call.receiver().first().is("$this");
            if let Some(name) = is_own.then(|| reader.command_name(first)).flatten() {
                let chained = call
                    .chain()
                    .find(|link| link.name.is("setAliases"))
                    .map(|link| link.arguments);
                reader.command(
                    &name,
                    strings(call.arguments.keyword("aliases").or(chained)),
                    false,
                    call.name.line(),
                );
            }
        } else if let Some(name) = reader.flag_name(first) {
            let mut draft = Draft {
                is_negatable: call.arguments.has("VALUE_NEGATABLE"),
                ..Draft::named(&name)
            };
            draft.add_all(
                call.argument(1)
                    .strings()
                    .flat_map(|shorts| shorts.split('|')),
            );
            draft.default = Some(call.argument(4))
                .filter(|value| !value.is_empty())
                .map(|value| reader.value(value));
            reader.flag(draft, call.name.line());
        }
    }
    for field in reader
        .source
        .outline()
        .filter(|field| matches!(field.name, "signature" | "defaultName"))
    {
        if let Some(signature) = field.value().first().string() {
            reader.command(signature, Vec::new(), false, field.line);
            signature_options(reader, signature, field.line);
        }
    }
}

/// Reads each `{--Q|queue=default : Description}` of a signature that starts on this line.
pub(super) fn signature_options(reader: &mut Reader, signature: &str, mut line: u32) {
    for part in signature.split('{') {
        if let Some(option) = part
            .trim_start()
            .strip_prefix("--")
            .and_then(|rest| rest.split([' ', '}']).next())
        {
            let (names, default) = option.split_once('=').unwrap_or((option, ""));
            let mut draft = Draft::default();
            draft.add_all(names.split('|'));
            draft.default =
                (!matches!(default, "" | "*" | "?")).then(|| Value::Literal(default.to_owned()));
            reader.flag(draft, line);
        }
        line += part.matches('\n').count() as u32;
    }
}
