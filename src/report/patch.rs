//! The sure edits as a patch for `git apply`.
//!
//! A patch must quote its lines exactly, and so cannot mask them. An edit beside a secret or a
//! hidden character is left out instead.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::base::rewrite;
use crate::base::text::inert;
use crate::engine::Checkout;
use crate::rules::Finding;

/// `git apply` needs a line on each side, and every further one may be unfit to show.
const CONTEXT: usize = 1;

#[derive(Default)]
pub struct Patch {
    pub text: String,
    /// How many edits it lacks.
    pub left_out: usize,
}

/// The edits are in the order of their places.
pub fn patch(edits: &[Finding], checkout: &Checkout, most_bytes: usize) -> Result<Patch> {
    let tree = checkout.tree()?;
    let mut patch = Patch::default();
    for in_doc in edits.chunk_by(|a, b| a.doc == b.doc) {
        let path = &in_doc[0].doc;
        let old = tree.file(path).and_then(|file| tree.bytes(file).ok());
        let old = old.and_then(|bytes| String::from_utf8(bytes).ok());
        // Git would quote such a name.
        let is_plain = inert(path) == *path && !path.contains(['"', '\\']);
        let hunks = (old.filter(|_| is_plain)).map(|old| hunks(&old, in_doc, checkout));
        match hunks.unwrap_or_default() {
            (hunks, made @ 1..) if patch.text.len() + hunks.len() <= most_bytes => {
                let end = if path.contains(' ') { "\t" } else { "" };
                patch.text += &format!("--- a/{path}{end}\n+++ b/{path}{end}\n{hunks}");
                patch.left_out += in_doc.len() - made;
            }
            _ => patch.left_out += in_doc.len(),
        }
    }
    Ok(patch)
}

/// One doc's hunks, and how many edits they make. An edit stays within its line.
fn hunks(text: &str, edits: &[Finding], checkout: &Checkout) -> (String, usize) {
    let old: Vec<_> = text.split_inclusive('\n').collect();
    let around = |at: usize| at.saturating_sub(CONTEXT)..old.len().min(at + CONTEXT + 1);
    let is_fit = |at: usize| {
        let line = old[at].trim_end_matches(['\r', '\n']);
        // The doc as a whole may show a value to be a secret.
        checkout.line(&edits[0].doc, at as u32 + 1).as_deref() == Some(line) && is_harmless(line)
    };
    let (mut new, mut shown, mut made) = (vec![None; old.len()], BTreeSet::new(), 0);
    for on_line in edits.chunk_by(|a, b| a.line == b.line) {
        let at = on_line[0].line as usize - 1;
        let edited = old.get(at).and_then(|line| edited(line, on_line));
        if around(at).all(is_fit)
            && let Some(edited) = edited.filter(|line| is_harmless(line.trim_end()))
        {
            new[at] = Some(edited);
            shown.extend(around(at));
            made += on_line.len();
        }
    }
    let mut hunks = String::new();
    for run in Vec::from_iter(shown).chunk_by(|a, b| a + 1 == *b) {
        hunks += &format!("@@ -{0},{1} +{0},{1} @@\n", run[0] + 1, run.len());
        for &at in run {
            hunks += &match &new[at] {
                Some(edited) => marked('-', old[at]) + &marked('+', edited),
                None => marked(' ', old[at]),
            };
        }
    }
    (hunks, made)
}

fn edited(line: &str, edits: &[Finding]) -> Option<String> {
    // From the end, so that the places of the others stay right.
    let bytes = edits.iter().rev().try_fold(Vec::from(line), |bytes, it| {
        rewrite::replace(&bytes, 1, it.column, &it.claim, it.suggestion.as_deref()?)
    });
    String::from_utf8(bytes?).ok()
}

fn is_harmless(line: &str) -> bool {
    // A CI runner reads `::name::` as a command, even after a space.
    let command = line.trim_start().strip_prefix("::");
    line.split('\t').all(|part| inert(part) == part) && !command.is_some_and(|it| it.contains("::"))
}

fn marked(mark: char, line: &str) -> String {
    match line.ends_with('\n') {
        true => format!("{mark}{line}"),
        false => format!("{mark}{line}\n\\ No newline at end of file\n"),
    }
}
