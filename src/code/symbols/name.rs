//! The hashes by which a name is found when only a part of it is known.

use crate::base::names::parts;
use crate::code::Word;

/// Could this text be an identifier or a key?
pub fn is_name(text: &str) -> bool {
    (2..=80).contains(&text.len())
        && text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
}

/// Hashes of the first and the last half of a folded name, marked with a length. One typo spoils
/// only one half, so two names that are a typo apart share one of these, for the length of either.
pub(super) fn halves(folded: &str, length: usize) -> [Word; 2] {
    let half = (length.saturating_sub(1) / 2).min(folded.len());
    let marked = |part: &str, side: u32| {
        Word(
            Word::new(part)
                .0
                .wrapping_add((length as u32 * 2 + side).wrapping_mul(0x9e37_79b9)),
        )
    };
    [
        marked(folded.get(..half).unwrap_or(folded), 0),
        marked(folded.get(folded.len() - half..).unwrap_or(folded), 1),
    ]
}

/// What long names that differ only in their last word have in common.
pub(super) fn family(name: &str) -> Option<Word> {
    let (start, _) = name
        .rsplit_once(['_', '-'])
        .filter(|(start, _)| parts(start).count() >= 3)?;
    Some(Word(Word::new(start).0.rotate_left(16)))
}

/// The fixed part of names that are built at run time: `on_` in `"on_" + event`.
pub(super) fn affix(part: &str) -> Word {
    Word(!Word::new(part).0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_half_may_end_within_a_letter() {
        assert_ne!(halves("gößeöl", 9), halves("größen", 8));
    }

    #[test]
    fn a_slip_leaves_one_half_alone() {
        let right = "responsetime";
        let wanted = halves(right, right.len());
        for at in 0..right.len() - 1 {
            let mut swapped = right.as_bytes().to_vec();
            swapped.swap(at, at + 1);
            let (before, after) = right.split_at(at);
            for slip in [
                String::from_utf8(swapped).unwrap(),
                format!("{before}x{after}"),
                format!("{before}{}", &after[1..]),
            ] {
                assert!(
                    halves(&slip, right.len())
                        .iter()
                        .any(|half| wanted.contains(half)),
                    "{slip}"
                );
            }
        }
    }
}
