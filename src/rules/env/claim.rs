//! The upper-case names of a doc that may be environment variables.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::base::phrases::Phrases;
use crate::base::text::listed;
use crate::code::options::is_shouted;
use crate::docs::{Block, BlockKind, Claim, Doc, Framing, Place, is_placeholder};

/// The kinds of code block, besides shell, in which variables are set.
const SETTINGS_LANGUAGES: &str =
    "env dotenv .env ini properties yaml yml json jsonc json5 toml dockerfile docker text txt conf";
static CUES: Phrases = Phrases::new("env envs environment envvar envvars variable variables");

#[derive(Serialize, Deserialize)]
pub struct Variable {
    /// The doc sets it or calls it a variable, and does not use it for a purpose of its own.
    pub is_variable: bool,
    /// Identifies the table or list of which it heads an entry.
    pub listing: Option<usize>,
}

pub fn claims(doc: &Doc) -> Vec<Claim<Variable>> {
    let mut claims = Vec::new();
    let mut used = FxHashSet::default();
    for block in &doc.blocks {
        let mut is_about_variables = None;
        for name in names(doc.slice(&block.place)) {
            let place = doc.place_of(name);
            let (before, after) = (&doc.text[..place.start], &doc.text[place.end..]);
            let is_set = after.starts_with('=') && !before.ends_with(['?', '&'])
                || before.ends_with("env: ")
                || before.ends_with("-e ");
            let is_claim = if is_in_a_longer_word(before, after) {
                false
            } else if block.language().is_some() {
                let is_key = is_set
                    || after.trim_start_matches('"').starts_with(':')
                    || before.ends_with("ENV ");
                let is_setting =
                    is_key && holds_settings(block) && !before.ends_with(['$', '{', '.']);
                let is_remark = doc.is_sample() && !before.ends_with(['$', '{']);
                used.extend((!is_setting && !is_remark).then_some(name));
                is_setting
            } else {
                let is_member = before.ends_with(['.', ':']) && !before.ends_with("env.");
                !is_member && (name.contains('_') || doc.literal_at(place.start).is_some())
            };
            if !is_claim || is_placeholder(name) {
                continue;
            }
            let listing = listing(doc, block, &place);
            let is_called_so = match block.language() {
                None if CUES.occur_in(doc.slice(&doc.sentence(&place))) => true,
                None if listing.is_none() => false,
                _ => *is_about_variables.get_or_insert_with(|| speaks_of_variables(doc, block)),
            };
            let is_variable = is_set
                || before.ends_with('$')
                || is_called_so
                || doc.marks_a_variable(place.start);
            if is_variable || name.contains('_') {
                claims.push(
                    doc.claim(
                        &place,
                        Variable {
                            is_variable,
                            listing,
                        },
                    )
                    .reframed(Framing::stated),
                );
            }
        }
    }
    for claim in claims
        .iter_mut()
        .filter(|claim| used.contains(claim.text()))
    {
        claim.what = Variable {
            is_variable: false,
            listing: None,
        };
    }
    claims
}

/// `/PATH/`, `<NAME>`, `-DOPTION`, `PREFIX_*` and `MACRO()` are no variables.
fn is_in_a_longer_word(before: &str, after: &str) -> bool {
    let is_markup = after.starts_with("**") || after.starts_with("</");
    before.ends_with(['/', '<', '%'])
        || before.ends_with("-D")
        || after.starts_with(['*', '{', '<', '[', '/', '(']) && !is_markup
}

fn holds_settings(block: &Block) -> bool {
    block.is_shell()
        || block
            .language()
            .is_some_and(|language| listed(SETTINGS_LANGUAGES, language))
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
        BlockKind::Code { .. } => doc.is_sample().then_some(0),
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
    around.any(|other| CUES.occur_in(&other.plain))
        || ["\"env\"", "env:", "environment:"]
            .iter()
            .any(|key| code.contains(key))
}
