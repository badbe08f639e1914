//! The HTML inside a doc: its links, images, ids, `<code>` elements and comments.

use super::{Doc, Link, LinkKind, Place, components};

const ENTITIES: [(&str, &str); 7] = [
    ("&nbsp;", " "),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&middot;", "·"),
    ("&amp;", "&"),
];

/// Records what a piece of HTML holds, and returns its visible text.
pub(super) fn read(doc: &mut Doc, place: &Place) -> String {
    let mut rest = doc.source.get(place.clone()).unwrap_or_default();
    // MDX components wrap code fences, whose HTML is only an example.
    if let Some((before, _)) = rest.split_once("```") {
        rest = before;
    }
    let mut plain = String::new();
    let mut heading = None;
    while let Some(open) = rest.find('<') {
        plain.push_str(&rest[..open]);
        rest = &rest[open..];
        let closer = if rest.starts_with("<!--") { "-->" } else { ">" };
        let (tag, after) =
            rest.split_at(rest.find(closer).map_or(rest.len(), |at| at + closer.len()));
        rest = after;
        let name = tag[1..]
            .split([' ', '\n', '\t', '>'])
            .next()
            .unwrap_or_default()
            .to_lowercase();
        let content = &rest[..rest.find('<').unwrap_or(rest.len())];
        match name.as_str() {
            _ if closer == "-->" => doc.comments.push(doc.place_of(tag)),
            "script" | "style" | "pre" => {
                rest = rest
                    .split_once(&format!("</{name}"))
                    .map_or("", |(_, after)| after)
            }
            "code" if !content.is_empty() => doc.literals.push(doc.place_of(content)),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => heading = Some(plain.len()),
            "/h1" | "/h2" | "/h3" | "/h4" | "/h5" | "/h6" => {
                doc.html_headings
                    .extend(heading.take().map(|start| unescape(&plain[start..])));
                plain.push('\n');
            }
            "br" | "br/" | "/p" | "/div" | "/li" | "/td" | "/summary" => plain.push('\n'),
            _ => {}
        }
        if closer == ">" {
            read_attributes(doc, &name, tag, content);
        }
    }
    plain.push_str(rest);
    unescape(&plain)
}

/// The ids in the HTML that another format passes through.
pub(super) fn passed_ids(text: &str) -> impl Iterator<Item = &str> {
    let tags = text
        .split('<')
        .skip(1)
        .filter_map(|it| it.split_inclusive('>').next());
    let tags = tags.filter(|it| it.starts_with(char::is_alphabetic) && it.ends_with('>'));
    let named = tags
        .flat_map(attributes)
        .filter(|(key, _)| matches!(*key, "id" | "name"));
    named.map(|(_, value)| value)
}

fn read_attributes(doc: &mut Doc, name: &str, tag: &str, content: &str) {
    let is_component = components::is_component(tag);
    doc.literals
        .extend(components::field(tag).map(|field| doc.place_of(field.name)));
    for (key, value) in attributes(tag) {
        let is_image = match (name, key.to_lowercase().as_str()) {
            (_, "id" | "name") => {
                doc.ids.push(value.to_owned());
                continue;
            }
            ("a", "href") => false,
            (_, "href" | "to") if is_component => false,
            (_, "src" | "img") if is_component => true,
            ("img" | "source" | "video", "src") => true,
            ("source", "srcset") if !value.contains([' ', ',']) => true,
            _ => continue,
        };
        let alt = attributes(tag).find(|(key, _)| *key == "alt");
        let label = alt.map_or(content.trim(), |(_, alt)| alt).to_owned();
        doc.links.push(Link {
            kind: LinkKind::Address,
            target: unescape(value),
            place: doc.place_of(value),
            label,
            is_image,
        });
    }
}

pub(super) fn attributes(tag: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = tag;
    std::iter::from_fn(move || {
        let (before, after) = rest.split_once('=')?;
        let key = before.split_whitespace().next_back()?;
        let after = after.trim_start();
        let value;
        (value, rest) = match after.chars().next()? {
            quote @ ('"' | '\'') => after[1..].split_once(quote)?,
            _ => after.split_once([' ', '\n', '>'])?,
        };
        Some((key, value.trim()))
    })
}

pub fn unescape(text: &str) -> String {
    ENTITIES
        .iter()
        .fold(text.to_owned(), |text, (entity, character)| {
            text.replace(entity, character)
        })
}
