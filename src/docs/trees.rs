//! Drawings of folder trees in code blocks.

use super::{Block, Doc, Place};
use crate::base::text::listed;

const BRANCHES: [&str; 8] = ["├", "└", "┣", "┗", "|--", "`--", "+--", "\\--"];
const LANGUAGES: &str = "text txt plain plaintext tree treeview none ascii md markdown";
const MAX_DEPTH: usize = 32;

pub struct Entry {
    /// The name as it is drawn.
    pub place: Place,
    /// From the top of the drawing, with a `/` at the end where one is drawn.
    pub path: String,
}

impl Doc<'_> {
    /// The entries of a drawing, made with branches or by indentation alone.
    pub fn tree_in(&self, block: &Block) -> Vec<Entry> {
        let text = self.slice(&block.place);
        let has_branches = BRANCHES.iter().any(|branch| text.contains(branch));
        let starts_with_folder = text
            .split_whitespace()
            .next()
            .is_some_and(|first| first.ends_with('/'));
        let is_plain = block.is_shell()
            || block
                .language()
                .is_some_and(|language| listed(LANGUAGES, language));
        if !(block.language().is_some() && has_branches || is_plain && starts_with_folder) {
            return Vec::new();
        }
        // After a prompt, it is some command's output, shown as an example.
        let mut commands = text.lines().filter_map(|line| {
            ["$ ", "❯ ", "> "]
                .iter()
                .find_map(|prompt| line.strip_prefix(prompt))
        });
        if commands.any(|command| !command.starts_with("tree")) {
            return Vec::new();
        }
        let mut entries = Vec::new();
        let mut open: Vec<(usize, String)> = Vec::new();
        for line in text.lines() {
            let rest = line.trim_start_matches(|c: char| {
                c.is_whitespace() || "|`+-\\".contains(c) || !c.is_ascii() && !c.is_alphanumeric()
            });
            // The `+` of `+page.svelte` is a part of the name.
            let is_plus = line[..line.len() - rest.len()].ends_with('+') && !rest.is_empty();
            let rest = &line[line.len() - rest.len() - usize::from(is_plus)..];
            let drawing = &line[..line.len() - rest.len()];
            let branch = BRANCHES
                .iter()
                .filter_map(|branch| drawing.rfind(branch))
                .max();
            // A folder may be drawn as a label, with its path in brackets: `Tools (/src/tools/)`.
            let labelled = rest
                .split('#')
                .next()
                .and_then(|label| label.split_once(" (")?.1.split_once(')'));
            let labelled = labelled.map(|(path, _)| path).filter(|path| {
                path.ends_with('/') && !path.contains(' ') && rest.starts_with(char::is_uppercase)
            });
            let name = rest.split_whitespace().next().unwrap_or_default();
            // `Examples (old)/` is one name.
            let whole = rest.split("  ").next().and_then(|it| it.split(" #").next());
            let is_one = |it: &&str| it.ends_with(")/") && labelled.is_none();
            let name = whole.filter(is_one).unwrap_or(name);
            let after = rest[name.len()..].trim_start();
            let is_remark = after.is_empty()
                || rest[name.len()..].starts_with("  ")
                || !after.starts_with(char::is_alphanumeric);
            let is_caption =
                branch.is_none() && open.is_empty() && !is_remark && labelled.is_none();
            let is_continued = branch.is_none() && drawing.contains(['│', '|']);
            if name.is_empty()
                || name.starts_with(['#', '$'])
                || name.starts_with("//")
                || is_continued
                || is_caption
            {
                continue;
            }
            let indent = branch.map_or(drawing.chars().count(), |at| {
                drawing[..at].chars().count() + 1
            });
            open.retain(|(outer, _)| *outer < indent);
            let parent = open.last().map_or("", |(_, path)| path.as_str());
            let separator = if parent.is_empty() || parent.ends_with('/') {
                ""
            } else {
                "/"
            };
            let name = labelled.unwrap_or(name);
            let path = format!("{parent}{separator}{}", name.trim_start_matches('/'));
            if is_remark || name.ends_with('/') {
                entries.push(Entry {
                    place: self.place_of(name),
                    path: path.clone(),
                });
            }
            if open.len() < MAX_DEPTH {
                open.push((indent, path));
            }
        }
        entries
    }
}
