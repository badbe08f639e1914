//! Files that select a runtime's version for developers.

use super::{Item, Manifest, Runtime, numbered};
use crate::base::data::{self, Format, ParseError};

pub(super) fn read(name: &str, text: &str, manifest: &mut Manifest) -> Result<(), ParseError> {
    if name.starts_with("rust-toolchain") && text.contains("[toolchain]") {
        let channel = Item::at(&data::parse(Format::Toml, text)?, &["toolchain", "channel"]);
        manifest.pin(Runtime::Rust, channel.filter(is_numbered));
        return Ok(());
    }
    let of_file = match name {
        ".nvmrc" => Some(Runtime::Node),
        _ => name
            .trim_start_matches('.')
            .split('-')
            .next()
            .and_then(Runtime::named),
    };
    for (line, number) in numbered(text) {
        let mut words = line
            .split_whitespace()
            .take_while(|word| !word.starts_with('#'));
        if let Some(runtime) = of_file.or_else(|| Runtime::named(words.next()?)) {
            let version = words.next().and_then(|word| Item::new(word, number));
            manifest.pin(runtime, version.filter(is_numbered));
        }
    }
    Ok(())
}

/// Dated channels and other implementations have numbers that are not the runtime's version.
fn is_numbered(version: &Item) -> bool {
    const OTHERS: [&str; 6] = ["nightly", "beta", "jruby", "truffleruby", "pypy", "lts"];
    !OTHERS.iter().any(|other| version.text.starts_with(other))
}
