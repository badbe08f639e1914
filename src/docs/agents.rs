//! The files that coding agents load: where each agent keeps them, and which files they are for.

use super::Doc;
use crate::base::paths::{self, Role};
use crate::base::text::listed;

/// Git is told to ignore it, and Claude Code loads it all the same. It never reaches the context.
pub const PERSONAL_INSTRUCTIONS: &str = "CLAUDE.local.md";
/// Loaded in whatever folder they lie.
const STEMS: &str = "claude claude.local agents agents.override gemini copilot-instructions";
/// Markdown without an ending.
const DOTFILES: &str = ".cursorrules .windsurfrules .clinerules";
/// Every doc in these is loaded, always or for some files.
const RULE_PLACES: [&str; 8] = [
    ".claude/rules",
    ".clinerules",
    ".cursor/rules",
    ".devin/rules",
    ".github/instructions",
    ".junie/guidelines.md",
    ".kiro/steering",
    ".windsurf/rules",
];
/// Skills and commands are often generic, and copied between projects.
const PORTABLE_FOLDERS: &str = "skills commands agents";
/// The keys of front matter that say for which files a rule or a skill is loaded.
const SCOPE_KEYS: &str = "paths globs applyTo fileMatchPattern";

/// A file of instructions for coding agents.
pub fn is_agent_file(path: &str) -> bool {
    is_loaded(path) || path.split('/').any(|part| part == ".claude")
}

/// An agent loads it wherever it lies, so a rule about changelogs or plans is no record itself.
pub fn is_loaded(path: &str) -> bool {
    let is_in = |place: &&str| {
        let mut ends = paths::upwards(path).filter_map(|it| it.strip_suffix(place));
        ends.any(|start| start.is_empty() || start.ends_with('/'))
    };
    let is_elsewhere_in_claude = paths::parent(path)
        .split_once(".claude/")
        .is_some_and(|(_, rest)| rest.starts_with("worktrees"));
    !is_elsewhere_in_claude
        && (has_an_agents_name(path) || RULE_PLACES.iter().any(is_in) || is_portable(path))
}

/// A manual's `docs/gemini.md` is a page about Gemini.
fn has_an_agents_name(path: &str) -> bool {
    let stem = paths::stem(path);
    let is_a_page = Role::of(path) == Role::Docs && !stem.starts_with(['A', 'C', 'G']);
    listed(STEMS, &stem.to_lowercase()) && !is_a_page || has_no_ending(path)
}

pub(super) fn has_no_ending(path: &str) -> bool {
    listed(DOTFILES, paths::name(path))
}

/// A skill or a command, which may be written for any project.
pub(super) fn is_portable(path: &str) -> bool {
    let mut hidden = path.split('/').skip_while(|part| !part.starts_with('.'));
    paths::name(path) == "SKILL.md" || hidden.any(|folder| listed(PORTABLE_FOLDERS, folder))
}

/// A plugin keeps each skill in a folder under `skills`.
pub(super) fn is_among_skills(path: &str) -> bool {
    let mut above = paths::parent(paths::parent(path)).split('/');
    Role::of(path) == Role::Product && above.any(|folder| folder == "skills")
}

/// Claude Code and Gemini CLI put the file at `@path` in its place, counting from the doc's folder.
pub fn follows_imports(path: &str) -> bool {
    let is_it = |name: &&str| name.eq_ignore_ascii_case(paths::stem(path));
    ["claude", "claude.local", "gemini"].iter().any(is_it) && has_an_agents_name(path)
}

impl Doc<'_> {
    /// The words of the prose, without the punctuation around them.
    pub fn prose_words(&self) -> impl Iterator<Item = &str> {
        let words = (self.prose.iter()).flat_map(|run| self.slice(run).split_whitespace());
        words.map(|word| {
            word.trim_start_matches(['(', '"', '\''])
                .trim_end_matches(['.', ',', ';', ':', ')', '!', '?', '"', '\''])
        })
    }

    /// What follows each `@` that starts a word. In code, an agent takes none for an import.
    pub fn imports(&self) -> impl Iterator<Item = &str> {
        self.prose_words().filter_map(|word| word.strip_prefix('@'))
    }

    /// The paths in Cursor's `[text](mdc:PATH)` and Kiro's `#[[file:PATH]]`.
    pub fn attached_files(&self) -> Vec<&str> {
        let links = self.links.iter();
        let cursor = links.filter_map(|link| self.slice(&link.place).strip_prefix("mdc:"));
        let kiro = self.text.split("#[[file:").skip(1);
        let kiro = kiro.filter_map(|rest| Some(rest.lines().next()?.split_once("]]")?.0));
        cursor.chain(kiro).collect()
    }

    /// The globs of the files for which it is loaded. Cursor's front matter is no valid YAML, since
    /// `*` goes unquoted, so it is read by lines.
    pub fn scope(&self) -> Vec<&str> {
        let (mut globs, mut is_in_list) = (Vec::new(), false);
        for line in self.front_matter.lines() {
            let values = match (line.trim_start().strip_prefix("- "), line.split_once(':')) {
                (Some(item), _) => item,
                (None, Some((key, values))) => {
                    is_in_list = listed(SCOPE_KEYS, key);
                    values
                }
                (None, None) => line,
            };
            if is_in_list {
                globs.extend(split_globs(values.split(" #").next().unwrap_or(values)));
            }
        }
        globs
    }
}

/// Commas part the globs, except inside braces.
fn split_globs(list: &str) -> Vec<&str> {
    let list = list.trim();
    let list = list.strip_prefix('[').unwrap_or(list).trim_end_matches(']');
    let mut depth = 0;
    let globs = list.split(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    });
    globs
        .map(|glob| glob.trim_matches([' ', '"', '\'']))
        .filter(|glob| !glob.is_empty() && !glob.starts_with(['!', '#']))
        .collect()
}
