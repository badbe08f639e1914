//! Unified diffs, in colour.

use owo_colors::OwoColorize;
use similar::{ChangeTag, TextDiff};

use crate::base::secrets;
use crate::base::text::inert;

pub fn unified_diff(path: &str, old: &str, new: &str) -> String {
    if old == new {
        return String::new();
    }
    let path = inert(path);
    let mut text = format!(
        "{}\n{}\n",
        format!("--- a/{path}").bold(),
        format!("+++ b/{path}").bold()
    );
    let diff = TextDiff::from_lines(old, new);
    for hunk in diff.unified_diff().context_radius(2).iter_hunks() {
        text += &format!("{}\n", hunk.header().cyan());
        for change in hunk.iter_changes() {
            let masked = secrets::mask(change.value().trim_end_matches('\n'));
            let content: Vec<_> = masked.split('\t').map(inert).collect();
            let line = format!("{}{}", change.tag(), content.join("\t"));
            text += &match change.tag() {
                ChangeTag::Delete => format!("{}\n", line.red()),
                ChangeTag::Insert => format!("{}\n", line.green()),
                // A runner reads `::` as a command even after a space.
                ChangeTag::Equal if line.trim_start().starts_with("::") => {
                    format!("{}\n", line.replacen("::", ": :", 1))
                }
                ChangeTag::Equal => format!("{line}\n"),
            };
            if change.missing_newline() {
                text += "\\ No newline at end of file\n";
            }
        }
    }
    text
}
