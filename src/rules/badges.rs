//! Static badges, whose text is written into their address and so can go stale.

use percent_encoding::percent_decode_str;

use crate::docs::{Doc, Place};

pub struct Badge {
    /// In lower case.
    pub label: String,
    pub message: String,
    /// Where the message is written.
    pub written: Place,
}

impl Badge {
    /// Where a piece of the message stands, if it is written without escapes.
    pub fn place_of(&self, doc: &Doc, piece: &str) -> Option<Place> {
        let written = doc.slice(&self.written);
        let is_escape = |at: usize| written.as_bytes()[at.saturating_sub(2)..at].contains(&b'%');
        let mut starts = (0..written.len()).filter(|&at| {
            written
                .get(at..)
                .is_some_and(|rest| rest.starts_with(piece))
        });
        let start = self.written.start + starts.find(|&at| !is_escape(at))?;
        Some(start..start + piece.len())
    }
}

/// The badges of the form `…/badge/LABEL-MESSAGE-COLOUR`.
pub fn of<'a>(doc: &'a Doc) -> impl Iterator<Item = Badge> + 'a {
    /// Real badges are far shorter, apart from an embedded logo after the `?`.
    const MAX_LENGTH: usize = 200;
    doc.links
        .iter()
        .filter(|link| link.is_image)
        .filter_map(|link| {
            let (_, rest) = doc.slice(&link.place).split_once("shields.io/badge/")?;
            let text = rest
                .split('?')
                .next()
                .filter(|text| text.len() <= MAX_LENGTH)?;
            // A doubled hyphen is a hyphen, and not a separator.
            let is_separator =
                |&at: &usize| !text[..at].ends_with('-') && !text[at + 1..].starts_with('-');
            let mut separators = text
                .match_indices('-')
                .map(|(at, _)| at)
                .filter(is_separator);
            let (first, second) = (separators.next()?, separators.next()?);
            let message = &text[first + 1..second];
            let decode = |text: &str| {
                percent_decode_str(&text.replace("--", "-").replace('_', " "))
                    .decode_utf8_lossy()
                    .into_owned()
            };
            Some(Badge {
                label: decode(&text[..first]).to_lowercase(),
                message: decode(message),
                written: doc.place_of(message),
            })
        })
}
