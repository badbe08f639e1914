//! Affected passages for people: where each is, why, and the line of it that is nearest to the change.

use owo_colors::OwoColorize;

use crate::affected::Passage;
use crate::base::text::inert;
use crate::context::prose::clipped;
use crate::engine::Checkout;

const EXCERPT_CHARS: usize = 160;

pub fn passages(passages: &[Passage], checkout: &Checkout) -> String {
    let one = |it: &Passage| {
        let excerpt = checkout.line(&it.doc, it.focus).unwrap_or_default();
        format!(
            "{}: {}: {}\n  {} {}\n  {} {}\n\n",
            "reread".cyan().bold(),
            inert(&it.place()).bold(),
            inert(&it.why),
            format!("{:>4} |", it.focus).blue().bold(),
            clipped(inert(&excerpt).trim(), EXCERPT_CHARS),
            "code |".blue().bold(),
            inert(&it.code_places()),
        )
    };
    passages.iter().map(one).collect()
}
