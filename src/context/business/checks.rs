//! What the user may give as an answer. Once stored, it is stated with confidence.

use anyhow::{Result, bail};

use super::values::{STAGES, values_in};
use crate::base::text::listed;
use crate::settings::Facet;

/// An empty answer passes, since it removes the stored one.
pub fn check_answer(facet: Facet, words: &str) -> Result<()> {
    let key = facet.key();
    if facet == Facet::MaturityStage && !words.is_empty() && values_in(facet, words).is_empty() {
        let stages: Vec<_> = STAGES.iter().map(|(stage, _)| *stage).collect();
        bail!("`{key}` must name one of {}", stages.join(", "));
    }
    if says_nothing(words) {
        bail!("`{words}` does not say what `{key}` is; write what is true, or `none`");
    }
    Ok(())
}

/// A bare yes or no. The settings may hold one: they are edited by hand, and earlier releases stored any answer.
pub fn says_nothing(words: &str) -> bool {
    let bare = words.trim().trim_end_matches(['.', '!']).to_lowercase();
    listed("n no nope wrong y yes ok", &bare)
}
