//! Ruby: OptionParser and Thor.

use super::specs;
use crate::code::options::reader::{Draft, Reader, keyword, strings};
use crate::code::syntax::Call;

pub(super) fn read(reader: &mut Reader) {
    if reader.contains_any(&["\"--", "'--"]) {
        for call in reader.calls(|name| matches!(name, "on" | "on_tail" | "on_head" | "option")) {
            let mut draft = specs::draft(reader, call);
            // OptionParser reads an underscore as a hyphen.
            let respelt: Vec<_> = (draft.names.iter())
                .filter(|name| name.contains('_'))
                .map(|name| name.replace('_', "-"))
                .collect();
            draft.names.extend(respelt);
            reader.flag(draft, call.name.line());
        }
    }
    if reader.contains_any(&["Thor", "method_option", "class_option"])
        || reader.source.path.contains("cli")
    {
        thor(reader);
    }
}

fn thor<'a>(reader: &mut Reader<'a>) {
    for call in reader
        .calls(|name| name.ends_with("option") || matches!(name, "desc" | "subcommand" | "map"))
    {
        let (first, line) = (call.argument(0).first(), call.name.line());
        match first.string().filter(|_| call.name.starts_line()) {
            Some(usage) if call.name.is("desc") && !call.argument(1).is_empty() => {
                let name = usage.split(' ').next().unwrap_or(usage);
                reader.command(
                    name,
                    vec![name.replace('_', "-"), name.replace('-', "_")],
                    false,
                    line,
                );
            }
            Some(name) if call.name.is("subcommand") => {
                drop(reader.command(name, Vec::new(), true, line))
            }
            Some(alias) if call.name.is("map") && alias.starts_with('-') => {
                reader.flag(Draft::named(alias), line)
            }
            Some(alias) if call.name.is("map") => {
                drop(reader.command(alias, Vec::new(), false, line))
            }
            Some(name) if !call.name.is("desc") && !name.starts_with('-') => {
                option(reader, name, call)
            }
            _ => {}
        }
    }
}

fn option<'a>(reader: &mut Reader<'a>, name: &str, call: Call<'a>) {
    let mut draft = Draft::named(&name.replace('_', "-"));
    draft.add(name);
    draft.add_all(
        strings(keyword(call.arguments, &["aliases"]))
            .iter()
            .map(String::as_str),
    );
    draft.default = call
        .arguments
        .keyword("default")
        .map(|value| reader.value(value));
    draft.is_negatable = true;
    if call
        .arguments
        .keyword("type")
        .is_some_and(|kind| kind.string() == Some("boolean"))
    {
        draft.derive(&format!("skip-{name}"));
    }
    reader.flag(draft, call.name.line());
}
