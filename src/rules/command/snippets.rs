//! The features that a `Cargo.toml` snippet asks of a crate, as `cargo add --features` would.

use super::claim::{Audience, Call};
use super::lists::List;
use super::shell_state::Whereabouts;
use super::tools::{Lookup, Proof, Target};
use crate::base::data::{self, Entry, Format, Node};
use crate::docs::{Claim, Doc, Framing, is_placeholder};

pub fn claims(doc: &Doc) -> Vec<Claim<Call>> {
    let mut claims = Vec::new();
    for block in doc
        .blocks
        .iter()
        .filter(|block| block.language() == Some("toml"))
    {
        let text = doc.slice(&block.place);
        let Some(Ok(root)) = text
            .contains("features")
            .then(|| data::parse(Format::Toml, text))
        else {
            continue;
        };
        for dependency in dependencies(&root) {
            let field = |key| dependency.node.get(key).and_then(Node::as_str);
            for feature in dependency.node.items_at(&["features"]) {
                let name = text
                    .get(feature.range.clone())
                    .unwrap_or_default()
                    .trim_matches(['"', '\'']);
                if name.is_empty()
                    || name == "default"
                    || name.starts_with("feature")
                    || name.contains(['/', ' '])
                    || is_placeholder(name)
                {
                    continue;
                }
                let call = Call {
                    list: List::CargoFeature,
                    target: Target::Published(
                        field("package").unwrap_or(&dependency.key).to_owned(),
                    ),
                    proof: Proof::Absence,
                    lookup: Lookup::InRelease(field("version").unwrap_or_default().to_owned()),
                    whereabouts: Whereabouts::default(),
                    audience: Audience::User,
                    is_inline: false,
                    introduction: String::new(),
                };
                claims.push(
                    doc.claim(&doc.place_of(name), call)
                        .reframed(Framing::anchored),
                );
            }
        }
    }
    claims
}

/// A snippet often leaves the table's header out.
fn dependencies(root: &Node) -> impl Iterator<Item = &Entry> {
    let platforms = root.entries_at(&["target"]).iter().map(|entry| &entry.node);
    let holders = [root]
        .into_iter()
        .chain(root.get("workspace"))
        .chain(platforms);
    let tables = holders
        .flat_map(Node::entries)
        .filter(|table| table.key.ends_with("dependencies"));
    let bare = root
        .entries()
        .iter()
        .filter(|entry| entry.node.get("version").is_some());
    tables.flat_map(|table| table.node.entries()).chain(bare)
}
