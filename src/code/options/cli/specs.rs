//! Declarations that spell their flags out, as argparse, click, commander, OptionParser, picocli
//! and Clikt do: `option("-p, --port <number>", …)`.

use crate::code::options::is_flag;
use crate::code::options::reader::{Draft, Reader, keyword, positional, strings};
use crate::code::syntax::{Call, Span};

const DEFAULT_KEYS: &[&str] = &["default", "defaultValue"];
const VARIABLE_KEYS: &[&str] = &["envvar", "env_var"];

/// Reads what all these libraries have in common. The draft has no name if none is spelled out.
pub(super) fn draft<'a>(reader: &Reader<'a>, call: Call<'a>) -> Draft {
    let mut draft = Draft::default();
    let listed = keyword(call.arguments, &["names"]).map(Span::unwrapped);
    for argument in positional(listed.unwrap_or(call.arguments)) {
        if let Some(spec) = argument
            .first()
            .string()
            .map(str::to_owned)
            .or_else(|| reader.text(argument))
        {
            add_spec(&mut draft, &spec);
        }
    }
    draft.default = keyword(call.arguments, DEFAULT_KEYS).map(|value| reader.value(value));
    draft.variables = strings(keyword(call.arguments, VARIABLE_KEYS));
    draft.is_negatable |=
        call.arguments.has("BooleanOptionalAction") || call.arguments.has("negatable");
    draft
}

/// Adds the flags of `-p, --port <number>`, `--[no-]color` or `--shout/--no-shout`.
pub(super) fn add_spec(draft: &mut Draft, spec: &str) {
    draft.is_negatable |= spec.starts_with('-') && spec.contains("[no-]");
    let spec = spec.replace("[no-]", "");
    let words = spec
        .split([' ', ',', '|', '/'])
        .filter(|word| !word.is_empty());
    let names = words.map(|word| word.split(['=', '[', '<']).next().unwrap_or(word));
    draft.add_all(names.take_while(|name| is_flag(name)));
}
