//! `*.tf`. The files of a folder are one module, and together they list all that it has.

use super::{Defined, Item, Manifest, Runtime, literal};
use crate::code::syntax::{Source, Span, Tok};

/// `kind "label" "label" { body }`.
pub struct Block<'a> {
    pub kind: Tok<'a>,
    labels: Span<'a>,
    pub body: Span<'a>,
}

impl<'a> Block<'a> {
    /// Those that stand directly in a file or a body.
    pub fn all(span: Span<'a>) -> impl Iterator<Item = Self> {
        let block = |kind: Tok<'a>| {
            let open = (1..=3)
                .map(|count| kind.ahead(count))
                .find(|tok| tok.name().is_none())?;
            (kind.ident().is_some() && open.is("{")).then(|| Self {
                kind,
                labels: kind.next().until(open),
                body: open.group(),
            })
        };
        span.top_level()
            .filter(|tok| tok.starts_line())
            .filter_map(block)
    }

    /// Its labels, joined as a reference joins them.
    pub fn name(&self) -> String {
        let labels: Vec<_> = self.labels.tokens().filter_map(Tok::name).collect();
        labels.join(".")
    }

    /// Each `key = value`. A key may have hyphens.
    pub fn attributes(&self) -> impl Iterator<Item = (Span<'a>, Span<'a>)> + use<'a> {
        let body = self.body;
        let starts = body
            .top_level()
            .filter(move |tok| tok.starts_line() || tok.index == body.start);
        starts.filter_map(|first| {
            let mut sign = first.next();
            while sign.is("-") && sign.indent() == 0 {
                sign = sign.ahead(2);
            }
            (first.ident().is_some() && sign.is("="))
                .then(|| (first.until(sign), sign.next().expression()))
        })
    }

    pub fn get(&self, key: &str) -> Option<Span<'a>> {
        let found = self.attributes().find(|(name, _)| name.text() == key);
        found.map(|(_, value)| value)
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.get(key)?.string()
    }
}

pub(super) fn read(source: &Source, manifest: &mut Manifest) {
    for block in Block::all(source.all()) {
        let what = match block.kind.text() {
            "variable" => Defined::Input,
            "output" => Defined::Output,
            "resource" | "data" | "ephemeral" => Defined::Resource,
            "terraform" => {
                settings(&block, manifest);
                continue;
            }
            _ => continue,
        };
        let description = block.text("description").unwrap_or_default();
        manifest.define(what, &block.name(), description, block.kind.line());
    }
}

fn settings(block: &Block, manifest: &mut Manifest) {
    let required = block
        .get("required_version")
        .and_then(|value| literal(value.first()));
    manifest.require(Runtime::Terraform, required);
    let lists = Block::all(block.body).filter(|list| list.kind.is("required_providers"));
    for (name, value) in lists.flat_map(|list| list.attributes()) {
        let version = value
            .find(&["version", "=", "<string>"])
            .map_or(value.first(), |key| key.ahead(2));
        if let Some(Item { text, line }) = literal(version) {
            manifest.define(Defined::Provider, name.text(), &text, line);
        }
    }
}
