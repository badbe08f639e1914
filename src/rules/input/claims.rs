//! What a doc passes to a module, and the names that a README gives as a module's.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::sources::Address;
use crate::base::data::{self, Format, Node};
use crate::base::names::is_compound;
use crate::base::phrases::phrases;
use crate::base::text::listed;
use crate::code::manifests::{Defined, terraform};
use crate::code::syntax::Source;
use crate::docs::{self, Block, BlockKind, Claim, Doc, Framing, List, is_placeholder};

/// The arguments that Terraform takes itself.
const META_ARGUMENTS: &str = "source version count for_each providers depends_on";
/// What any action that runs a container takes.
const CONTAINER_INPUTS: &str = "args entrypoint";

#[derive(Serialize, Deserialize)]
pub enum Naming {
    /// An input or an output of the module that a sample calls.
    Passed(Address, Defined),
    /// An entry of a list, for the module beside the doc.
    Listed(List),
    /// In running text.
    Said,
    /// `var.name`, for the nearest Terraform module.
    Referenced,
    /// The claim is a value, which a sample gives to this variable.
    Value(String),
}

pub fn of(doc: &Doc) -> Vec<Claim<Naming>> {
    let mut claims = Vec::new();
    let is_readme = docs::is_readme(doc.path);
    let is_for_a_role = is_readme && phrases!("ansible playbook*").occur_in(&doc.text);
    let blocks = doc.blocks.iter().zip(doc.lists());
    for (block, list) in blocks.filter(|(block, _)| block.is_written()) {
        let text = doc.slice(&block.place);
        match block.language() {
            Some("hcl" | "terraform" | "tf") => modules(doc, text, &mut claims),
            Some("yaml" | "yml" | "") if text.contains("uses:") => steps(doc, text, &mut claims),
            Some("yaml" | "yml" | "") if is_for_a_role => variables(doc, text, &mut claims),
            None if is_readme => names(doc, block, list, &mut claims),
            _ => {}
        }
    }
    let references = doc
        .literals
        .iter()
        .filter_map(|place| doc.slice(place).strip_prefix("var."));
    let references = references.filter(|name| is_name(name) && !is_placeholder(name));
    claims.extend(references.map(|name| doc.claim(&doc.place_of(name), Naming::Referenced)));
    claims
}

fn passed(doc: &Doc, name: &str, address: &Address, what: Defined) -> Option<Claim<Naming>> {
    let naming = Naming::Passed(address.clone(), what);
    (is_name(name) && !is_placeholder(name)).then(|| {
        doc.claim(&doc.place_of(name), naming)
            .reframed(Framing::anchored)
    })
}

fn modules(doc: &Doc, text: &str, claims: &mut Vec<Claim<Naming>>) {
    let Some(source) = Source::parse("sample.tf", text) else {
        return;
    };
    let mut called = FxHashMap::default();
    for block in terraform::Block::all(source.all()).filter(|block| block.kind.is("module")) {
        let Some(address) = block
            .text("source")
            .and_then(|it| Address::of_module(it, block.text("version")))
        else {
            continue;
        };
        let keys = block.attributes().map(|(key, _)| key.text());
        let own = keys.filter(|key| !listed(META_ARGUMENTS, key));
        claims.extend(own.filter_map(|key| passed(doc, key, &address, Defined::Input)));
        called.insert(block.name(), address);
    }
    for module in source.find(&["module", ".", "<ident>", ".", "<ident>"]) {
        let output = Some(module.ahead(4)).filter(|it| !it.next().is("-"));
        let found = called.get(module.ahead(2).text()).zip(output);
        claims
            .extend(found.and_then(|(address, output)| {
                passed(doc, output.text(), address, Defined::Output)
            }));
    }
}

fn steps(doc: &Doc, text: &str, claims: &mut Vec<Claim<Naming>>) {
    let Ok(root) = data::parse(Format::Yaml, text) else {
        return;
    };
    let mut pending: Vec<&Node> = vec![&root];
    while let Some(node) = pending.pop() {
        pending.extend(
            node.items()
                .iter()
                .chain(node.entries().iter().map(|entry| &entry.node)),
        );
        let Some(address) = node
            .get("uses")
            .and_then(Node::as_str)
            .and_then(Address::of_action)
        else {
            continue;
        };
        let keys = node
            .entries_at(&["with"])
            .iter()
            .filter(|it| !listed(CONTAINER_INPUTS, &it.key));
        let written =
            keys.filter_map(|key| text.get(key.range.clone()).filter(|it| *it == key.key));
        claims.extend(written.filter_map(|key| passed(doc, key, &address, Defined::Input)));
    }
}

/// A role's README shows its variables a few at a time, and they are one list.
fn variables(doc: &Doc, text: &str, claims: &mut Vec<Claim<Naming>>) {
    let margin = |line: &str| line.len() - line.trim_start().len();
    let written = || text.lines().filter(|line| !line.trim().is_empty());
    // A sample with `hosts:` is an inventory, whose keys are groups and not variables.
    if written().any(|line| line.trim() == "hosts:") {
        return;
    }
    let least = written().map(margin).min();
    let outermost = written().filter(|line| Some(margin(line)) == least);
    for (key, value) in outermost.filter_map(|line| line.trim_start().split_once(':')) {
        if !is_name(key) || !key.contains('_') || is_placeholder(key) {
            continue;
        }
        let claim = |text: &str, naming: Naming| {
            doc.claim(&doc.place_of(text), naming)
                .reframed(Framing::stated)
        };
        claims.push(claim(key, Naming::Listed(List::Mapping(0))));
        let value = value
            .split(" #")
            .next()
            .unwrap_or_default()
            .trim()
            .trim_matches(['"', '\'']);
        if !value.is_empty() && !value.contains(['{', '[', '|', '>', '\\']) {
            claims.push(claim(value, Naming::Value(key.to_owned())));
        }
    }
}

fn names(doc: &Doc, block: &Block, list: Option<List>, claims: &mut Vec<Claim<Naming>>) {
    let entry = doc.entry(block).zip(list).filter(|(place, _)| {
        let name = doc.slice(place).replace("\\_", "_");
        let is_marked =
            doc.literal_at(place.start).is_some() || matches!(block.kind, BlockKind::Row { .. });
        name.split('.').all(is_name)
            && !name.contains(char::is_uppercase)
            && (is_marked || name.contains('_'))
    });
    for place in doc.literals_in(&block.place) {
        let name = doc.slice(place);
        let is_entry = entry.as_ref().is_some_and(|(entry, _)| entry == place);
        if !is_entry && is_name(name) && is_compound(name) && !name.contains(char::is_uppercase) {
            claims.push(doc.claim(place, Naming::Said));
        }
    }
    // A row's description often tells what is made, or gives an example.
    claims.extend(entry.map(|(place, list)| {
        doc.claim(&place, Naming::Listed(list))
            .reframed(Framing::stated)
    }));
}

fn is_name(text: &str) -> bool {
    crate::code::symbols::is_name(text) && !text.ends_with(['_', '-'])
}
