//! Environment variables: those that the code reads by name, and those that a library derives.

mod reads;
mod settings;
mod structs;

use super::reader::Reader;
use super::{Affix, is_shouted};

pub(super) fn read(reader: &mut Reader) {
    if !reader.contains_any(&[
        "env",
        "Env",
        "ENV",
        "Settings",
        "viper",
        "mapstructure",
        "split_words",
        "koanf",
    ]) {
        return;
    }
    reads::read(reader);
    settings::read(reader);
    structs::read(reader);
    let strings = reader.source.all().tokens().filter_map(|tok| tok.string());
    let names = strings.filter(|it| it.len() < 64 && it.contains('_') && !it.contains(' '));
    reader.found.affixes.extend(names.flat_map(affixes));
}

/// The fixed ends of a string from which a variable's name is made.
fn affixes(text: &str) -> impl Iterator<Item = Affix> {
    let head = text
        .split(['{', '%', '$'])
        .next()
        .filter(|head| head.ends_with('_') && is_shouted(head));
    let after_hole = text
        .rsplit_once('}')
        .or_else(|| text.rsplit_once("%s"))
        .map_or(text, |(_, tail)| tail);
    let tail = after_hole
        .strip_prefix('_')
        .filter(|tail| is_shouted(tail) && !tail.ends_with('_'));
    let prefix = head.map(|head| Affix::Prefix(head.to_owned()));
    prefix
        .into_iter()
        .chain(tail.map(|tail| Affix::Suffix(format!("_{tail}"))))
}
