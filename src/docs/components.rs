//! MDX components whose attributes describe one field: `<ParamField query="limit" default="20">`.

use super::{Block, BlockKind, Doc, Place, html};
use crate::base::names::parts;
use crate::base::text::listed;

/// The last word in the name of such a component.
const KINDS: &str =
    "field param parameter prop property option setting flag arg argument variable var attribute";
/// The attributes that name the field.
const NAMING: &str = "name path query body param";
const LONGEST_TAG: usize = 2048;

pub struct Field<'t> {
    pub name: &'t str,
    pub default: Option<&'t str>,
}

pub(super) fn is_component(tag: &str) -> bool {
    matches!(tag.as_bytes(), [b'<', b'A'..=b'Z', b'a'..=b'z', ..])
}

/// The field that is described by the tag with which a text starts.
pub(super) fn field(text: &str) -> Option<Field<'_>> {
    let mut is_quoted = false;
    let mut bytes = text
        .bytes()
        .take(LONGEST_TAG)
        .take_while(|_| is_component(text));
    let end = bytes.position(|byte| {
        is_quoted ^= byte == b'"';
        byte == b'>' && !is_quoted
    });
    let tag = &text[..end.map(|end| end + 1)?];
    let kind = parts(tag[1..].split_whitespace().next()?).last()?;
    listed(KINDS, &kind.to_lowercase()).then_some(())?;
    let value = |keys: &str| {
        let (_, value) = html::attributes(tag).find(|(key, _)| listed(keys, key))?;
        Some(
            value
                .trim_matches(['{', '}', '/'])
                .trim_matches(['"', '\'']),
        )
        .filter(|it| !it.is_empty())
    };
    Some(Field {
        name: value(NAMING)?,
        default: value("default defaultValue"),
    })
}

impl Doc<'_> {
    /// The field that a block describes.
    pub fn field(&self, block: &Block) -> Option<Field<'_>> {
        let text = (block.kind == BlockKind::Html).then(|| self.slice(&block.place))?;
        field(text.trim_start())
    }

    /// A stretch of HTML, cut so that each field's description is a block.
    pub(super) fn parts_of_html(&self, place: &Place) -> Vec<Place> {
        let text = self.slice(place);
        // What follows a fence or stands in a comment is not the page's own.
        let own = ["```", "<!--"]
            .iter()
            .fold(text, |own, mark| own.split(mark).next().unwrap_or(own));
        let first = text.len() - text.trim_start().len();
        let tags = own.match_indices('<').map(|(at, _)| at);
        let cuts = tags.filter(|at| *at > first && field(&text[*at..]).is_some());
        let mut start = place.start;
        let ends = cuts.map(|at| place.start + at).chain([place.end]);
        ends.map(|end| std::mem::replace(&mut start, end)..end)
            .collect()
    }
}
