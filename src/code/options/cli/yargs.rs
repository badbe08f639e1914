//! The methods of yargs that declare a flag in passing, as `.boolean("force")` does.

use rustc_hash::FxHashSet;

use super::javascript::described;
use crate::base::names::fold;
use crate::base::text::listed;
use crate::code::options::reader::Reader;
use crate::code::syntax::{Call, Span};

/// Their first argument is a flag's name, or a list of names.
const NAMING: &str =
    "boolean string number array count normalize config option options positional help showHidden";
/// They take a name and a value, or a table of both. Other libraries have such methods too, with
/// one argument.
const PAIRING: &str = "alias describe default choices nargs coerce";

pub(super) fn read<'a>(reader: &mut Reader<'a>) {
    let names = reader.found.flags.iter().flat_map(|flag| &flag.names);
    let mut known: FxHashSet<_> = names.map(|name| fold(name)).collect();
    let calls = reader.calls(|name| listed(NAMING, name) || listed(PAIRING, name));
    for call in calls.filter(|call| call.name.prev().is(".")) {
        let first = call.argument(0);
        let takes_table = call.name.is_any(&["option", "options"]);
        reader.found.computes_flags |= call.name.is("options") && first.first().ident().is_some()
            || takes_table && first.has("...");
        for (name, fields) in declared(call) {
            if !name.contains(' ') && known.insert(fold(name)) {
                described(reader, name, fields, call.name.line());
            }
        }
    }
}

/// Each name, with the fields that describe it.
fn declared<'a>(call: Call<'a>) -> Vec<(&'a str, Span<'a>)> {
    let (first, none) = (call.argument(0), call.name.until(call.name));
    let plain = |names: Span<'a>| names.strings().map(|name| (name, none)).collect::<Vec<_>>();
    let is_table = first.first().is("{");
    match call.name.text() {
        "config" if first.is_empty() => vec![("config", none)],
        "config" if is_table => Vec::new(),
        method if is_table => {
            let keys = first.unwrapped().pairs().filter_map(|(key, value)| {
                let fields = if method.starts_with("option") {
                    value.unwrapped()
                } else {
                    none
                };
                Some((key.name()?, fields))
            });
            keys.chain(plain(if method == "alias" { first } else { none }))
                .collect()
        }
        "alias" if !call.argument(1).is_empty() => plain(call.arguments),
        method if listed(PAIRING, method) && call.argument(1).is_empty() => Vec::new(),
        _ => plain(first),
    }
}
