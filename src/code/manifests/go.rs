//! `go.mod` and `go.work`. Indirect requirements are left out: the project did not choose them.

use super::{Item, Manifest, Runtime, numbered};

pub(super) fn read(text: &str, manifest: &mut Manifest) {
    let mut block = None;
    for (line, number) in numbered(text) {
        let (code, comment) = line.split_once("//").unwrap_or((line, ""));
        let words = code.split_whitespace().map(|word| word.trim_matches('"'));
        let words: Vec<_> = block.into_iter().chain(words).collect();
        match words[..] {
            [directive, "("] => block = Some(directive),
            [_, ")"] => block = None,
            ["module", path] => manifest.name = Item::new(path, number),
            ["go", version] => manifest.require(Runtime::Go, Item::new(version, number)),
            ["toolchain", name] => manifest.pin(
                Runtime::Go,
                Item::new(name.trim_start_matches("go"), number),
            ),
            ["use", folder] => manifest.members.extend(Item::new(folder, number)),
            ["require", path, version] if !comment.contains("indirect") => {
                manifest.depend(path, version, false, number)
            }
            ["tool", path] => manifest.depend(path, "", true, number),
            _ => {}
        }
    }
}

/// A module path without its major version: `host/tool` for `host/tool/v3`.
pub fn without_major(module: &str) -> &str {
    let versioned = module
        .rsplit_once("/v")
        .filter(|(_, major)| major.parse::<u32>().is_ok());
    versioned.map_or(module, |(path, _)| path)
}
