//! The upper-case names of a doc that may be environment variables.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::base::text::listed;
use crate::code::options::is_shouted;
use crate::docs::{Block, BlockKind, Doc, Place, Span, Stance, is_placeholder};
use crate::rules::readers::{is_portable, mentions};

/// The kinds of code block, besides shell, in which variables are set.
const SETTINGS_LANGUAGES: &str =
    "env dotenv .env ini properties yaml yml json jsonc json5 toml dockerfile docker text txt conf";
const CUES: &str = "env envs environment envvar envvars variable variables";

#[derive(Serialize, Deserialize)]
pub struct Claim {
    pub name: Span,
    /// The doc sets it or calls it a variable, and does not use it for a purpose of its own.
    pub is_variable: bool,
    /// Identifies the table or list of which it heads an entry.
    pub listing: Option<usize>,
}

pub fn claims(doc: &Doc) -> Vec<Claim> {
    let mut claims = Vec::new();
    let mut used = FxHashSet::default();
    // An agent's skill often adds the code that reads its variables.
    if is_portable(doc.path) {
        return claims;
    }
    for block in &doc.blocks {
        let mut is_about_variables = None;
        for name in names(doc.slice(&block.place)) {
            let place = doc.place_of(name);
            let (before, after) = (&doc.text[..place.start], &doc.text[place.end..]);
            let is_set = after.starts_with('=') && !before.ends_with(['?', '&'])
                || before.ends_with("env: ")
                || before.ends_with("-e ");
            if before.ends_with(['/', '<', '%'])
                || before.ends_with("-D")
                || after.starts_with(['*', '{', '<', '[', '/', '('])
                    && !after.starts_with("**")
                    && !after.starts_with("</")
            {
                continue;
            }
            let is_literal = || {
                doc.literals_in(&(block.place.start..place.start + 1))
                    .last()
                    .is_some_and(|literal| literal.end >= place.end)
            };
            let is_claim = match block.language() {
                Some(language) => {
                    let is_settings = block.is_shell() || listed(SETTINGS_LANGUAGES, language);
                    let is_key = is_set
                        || after.starts_with(':')
                        || after.starts_with("\":")
                        || before.ends_with("ENV ");
                    if !is_settings || before.ends_with(['$', '{', '.']) || !is_key {
                        used.insert(name);
                    }
                    is_settings && is_key && !before.ends_with(['$', '{', '.'])
                }
                None => {
                    (is_literal() || name.contains('_'))
                        && (!before.ends_with(['.', ':']) || before.ends_with("env."))
                }
            };
            if !is_claim || is_placeholder(name) || doc.stance(&place) == Stance::NotNow {
                continue;
            }
            let listing = listing(doc, block, &place);
            let is_variable = is_set
                || before.ends_with('$')
                || block.language().is_none() && mentions(doc.slice(&doc.sentence(&place)), CUES)
                || (listing.is_some() || block.language().is_some())
                    && *is_about_variables.get_or_insert_with(|| speaks_of_variables(doc, block));
            if is_variable || name.contains('_') {
                let is_elsewhere = doc.stance(&place) == Stance::Elsewhere;
                claims.push(Claim {
                    name: doc.span(&place),
                    is_variable: is_variable && !is_elsewhere,
                    listing,
                });
            }
        }
    }
    for claim in &mut claims {
        if used.contains(claim.name.text.as_str()) {
            (claim.is_variable, claim.listing) = (false, None);
        }
    }
    claims
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.filter(|word| {
        (4..80).contains(&word.len())
            && is_shouted(word)
            && !word.ends_with('_')
            && !word.contains("__")
    })
}

fn listing(doc: &Doc, block: &Block, place: &Place) -> Option<usize> {
    let heads = |start: usize| {
        place.start.checked_sub(start).is_some_and(|lead| lead < 8)
            && !doc
                .slice(&(start..place.start))
                .contains(char::is_alphanumeric)
    };
    match &block.kind {
        BlockKind::Row { cells, header } => {
            let is_whole = |cell: &crate::docs::Cell| {
                heads(cell.place.start) && cell.plain.trim().len() <= place.len() + 4
            };
            cells.iter().take(3).any(is_whole).then_some(*header)
        }
        BlockKind::Code { .. } => None,
        _ => heads(block.place.start).then_some(block.heading.unwrap_or(0)),
    }
}

fn speaks_of_variables(doc: &Doc, block: &Block) -> bool {
    let header = match block.kind {
        BlockKind::Row { header, .. } => doc.blocks.get(header),
        _ => None,
    };
    let mut around = doc
        .headings_over(block)
        .chain(doc.lead_in(block))
        .chain(header);
    let code = if block.language().is_some() {
        doc.slice(&block.place)
    } else {
        ""
    };
    around.any(|other| mentions(&other.plain, CUES))
        || ["\"env\"", "env:", "environment:"]
            .iter()
            .any(|key| code.contains(key))
}
