//! The variable that a doc meant: one that differs by a letter, a prefix or a word.

use rustc_hash::FxHashMap;

use super::claim::Variable;
use super::judge::{Around, FEWEST_OF_PREFIX, Judge};
use crate::docs::Claim;
use crate::witness::slip::{self, Lexicon};

/// Every variable that the code reads, for the search for slips.
pub struct Names {
    lexicon: Lexicon,
    /// By what is left of each without the project's own prefix, or without its last word.
    unprefixed: FxHashMap<String, Vec<String>>,
    cut_short: FxHashMap<String, Vec<String>>,
    without_inner_word: FxHashMap<String, Vec<String>>,
}

impl Judge<'_> {
    /// The one variable that the doc leaves out and that differs by a slip, a prefix or a last word.
    pub fn near_miss(&self, claim: &Claim<Variable>, around: &Around) -> Option<&str> {
        let name = claim.text();
        let names = self.names.get(|| self.names());
        let is_left_out = |other: &&str| !around.documented.contains(*other);
        // Two letters make another word: `MIN_SIZE`, `MAX_SIZE`.
        let slips = names
            .lexicon
            .close_to(name)
            .into_iter()
            .filter(|other| strsim::osa_distance(name, other) == 1);
        slip::only(slips.filter(is_left_out)).or_else(|| {
            let [prefixed, longer] = [&names.unprefixed, &names.cut_short]
                .map(|index| index.get(name).into_iter().flatten().map(String::as_str));
            let prefixed =
                prefixed.filter(|other| is_left_out(other) && !self.known.is_foreign(name));
            // `KILN_CACHE_TTL` may be `KILN_CACHE_TTL_SECONDS` cut short. With the project's
            // prefix, that holds even if the doc has the whole name too.
            let is_cut = |other: &&str| {
                name.matches('_').count() > 1
                    && !self.is_a_field(name)
                    && (is_left_out(other) || self.known.own_prefix(name).is_some())
            };
            // In a list of our variables, `KILN_CACHE_DIR` means the `KILN_PLAN_CACHE_DIR` that the
            // list leaves out.
            let is_listed =
                (claim.listing).is_some_and(|it| around.listings.is_closed(&it, FEWEST_OF_PREFIX));
            let fuller = names.without_inner_word.get(name).into_iter().flatten();
            let fuller = fuller
                .map(String::as_str)
                .filter(|it| is_listed && is_left_out(it));
            slip::only(prefixed.chain(longer.filter(is_cut)).chain(fuller))
        })
    }

    fn names(&self) -> Names {
        let all = self.known.names();
        let mut names = Names {
            lexicon: Lexicon::new(&all),
            unprefixed: FxHashMap::default(),
            cut_short: FxHashMap::default(),
            without_inner_word: FxHashMap::default(),
        };
        for name in all {
            let mut splits = name
                .match_indices('_')
                .map(|(at, _)| (&name[..at], &name[at + 1..]));
            // A library that adds a prefix by itself may take the name without it too.
            let is_spelled_out = |prefix: &str| {
                self.known.is_own_prefix(prefix)
                    && self
                        .known
                        .declared_prefixes()
                        .all(|declared| declared != prefix)
            };
            for (_, rest) in splits.clone().filter(|(prefix, _)| is_spelled_out(prefix)) {
                names
                    .unprefixed
                    .entry(rest.to_owned())
                    .or_default()
                    .push(name.clone());
            }
            for (start, rest) in splits.clone() {
                if let Some((_, end)) = rest.split_once('_') {
                    let shorter = names.without_inner_word.entry(format!("{start}_{end}"));
                    shorter.or_default().push(name.clone());
                }
            }
            if let Some((start, _)) = splits.next_back() {
                names
                    .cut_short
                    .entry(start.to_owned())
                    .or_default()
                    .push(name.clone());
            }
        }
        names
    }
}
