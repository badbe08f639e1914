//! Unified diffs, in colour.

use std::ops::Range;

use owo_colors::OwoColorize;

use crate::base::text::inert;
use crate::base::{diff, secrets};

const CONTEXT: usize = 2;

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
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let hunks = diff::hunks(&old, &new);
    for near in hunks.chunk_by(|one, next| next.old.start - one.old.end <= 2 * CONTEXT) {
        let (first, last) = (&near[0], &near[near.len() - 1]);
        let before = CONTEXT.min(first.old.start);
        let after = CONTEXT.min(old.len() - last.old.end);
        let header = format!(
            "@@ -{} +{} @@",
            span(first.old.start - before..last.old.end + after),
            span(first.new.start - before..last.new.end + after)
        );
        text += &format!("{}\n", header.cyan());
        let mut show = |mark, lines: &[&str]| text.extend(lines.iter().map(|it| marked(mark, it)));
        let mut next = first.old.start - before;
        for hunk in near {
            show(' ', &old[next..hunk.old.start]);
            show('-', &old[hunk.old.clone()]);
            show('+', &new[hunk.new.clone()]);
            next = hunk.old.end;
        }
        show(' ', &old[next..next + after]);
    }
    text
}

fn span(lines: Range<usize>) -> String {
    match lines.len() {
        0 => format!("{},0", lines.start),
        1 => lines.end.to_string(),
        count => format!("{},{count}", lines.start + 1),
    }
}

fn marked(mark: char, line: &str) -> String {
    let masked = secrets::mask(line.trim_end_matches('\n'));
    let content: Vec<_> = masked.split('\t').map(inert).collect();
    let plain = format!("{mark}{}", content.join("\t"));
    let shown = match mark {
        '-' => plain.red().to_string(),
        '+' => plain.green().to_string(),
        // A runner reads `::` as a command even after a space.
        _ if plain.trim_start().starts_with("::") => plain.replacen("::", ": :", 1),
        _ => plain,
    };
    match line.ends_with('\n') {
        true => format!("{shown}\n"),
        false => format!("{shown}\n\\ No newline at end of file\n"),
    }
}
