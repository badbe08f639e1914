//! Makefiles. A target whose name cannot be worked out becomes a pattern, so nothing is denied
//! that make might know.

use rustc_hash::FxHashMap;

use super::{Defined, Item, Manifest, numbered};

/// A variable's value longer than this is treated as unknown, which bounds expansion.
const MAX_VALUE_LENGTH: usize = 4096;

/// Functions that print or fail, and so add no rule when they stand alone.
const SILENT_FUNCTIONS: [&str; 5] = ["$(info", "$(error", "$(warning", "$(shell", "$(if"];

pub(super) fn read(text: &str, manifest: &mut Manifest) {
    let mut variables = Variables::default();
    let mut in_define = false;
    // The targets of the latest rule, until its first recipe line has been seen.
    let mut awaiting_recipe = 0..0;
    for (line, number) in logical_lines(text) {
        let code = line.split('#').next().unwrap_or_default().trim();
        let (first, rest) = code.split_once([' ', '\t']).unwrap_or((code, ""));
        if in_define || first == "define" {
            in_define = first != "endef";
            continue;
        }
        if line.starts_with('\t') {
            if let Some(target) = manifest.definitions[awaiting_recipe].first_mut() {
                target.body = code.to_owned();
            }
            awaiting_recipe = 0..0;
            continue;
        }
        match first {
            "ifeq" | "ifneq" | "ifdef" | "ifndef" | "else" | "endif" | "vpath" => {}
            "include" | "-include" | "sinclude" => {
                let files = variables.expand(rest);
                let files = files.split_whitespace().filter(|file| !is_settings(file));
                manifest
                    .includes
                    .extend(files.filter_map(|file| Item::new(file, number)));
            }
            _ => {
                let before = manifest.definitions.len();
                statement(code, number, &mut variables, manifest);
                if !code.is_empty() {
                    awaiting_recipe = before..manifest.definitions.len();
                }
            }
        }
    }
}

/// Included files that hold variables or generated prerequisites, and no targets to type.
fn is_settings(file: &str) -> bool {
    file.contains(".env") || file.ends_with(".d")
}

fn statement(code: &str, line: u32, variables: &mut Variables, manifest: &mut Manifest) {
    let Some(at) = outside_references(code)
        .find(|&(_, c)| c == ':' || c == '=')
        .map(|(at, _)| at)
    else {
        if code.starts_with('$') && !SILENT_FUNCTIONS.iter().any(|name| code.starts_with(name)) {
            manifest.define(Defined::Task, "*", "", line);
        }
        return;
    };
    let (left, right) = code.split_at(at);
    if let Some(value) = right.trim_start_matches(':').strip_prefix('=') {
        return variables.assign(left, value);
    }
    for target in variables.expand(left).split_whitespace() {
        if target == ".DEFAULT" {
            manifest.define(Defined::Task, "*", "", line);
        } else if !target.starts_with('.') || target.contains(|c: char| c.is_lowercase()) {
            manifest.define(Defined::Task, &target.replace('%', "*"), "", line);
        }
    }
}

/// Lines joined over `\`, each with the number of its first.
fn logical_lines(text: &str) -> impl Iterator<Item = (String, u32)> {
    let mut lines = numbered(text);
    std::iter::from_fn(move || {
        let (first, number) = lines.next()?;
        let mut line = first.to_owned();
        while line.ends_with('\\') {
            line.pop();
            line.push(' ');
            line.push_str(lines.next().map_or("", |(next, _)| next.trim_start()));
        }
        Some((line, number))
    })
}

/// The characters that no bracket encloses, with their offsets. A closing bracket counts.
fn outside_references(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0usize;
    text.char_indices().filter(move |&(_, c)| {
        match c {
            '(' | '{' => depth += 1,
            ')' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0
    })
}

#[derive(Default)]
struct Variables {
    values: FxHashMap<String, String>,
    /// How many bytes expansion has produced, which may not grow far beyond any real file's.
    produced: usize,
}

impl Variables {
    const MAX_PRODUCED: usize = 1 << 20;

    /// A variable set more than once, as in the arms of a condition, keeps every value.
    fn assign(&mut self, left: &str, value: &str) {
        let Some(name) = left
            .trim_end_matches(['?', '+', '!'])
            .split_whitespace()
            .last()
        else {
            return;
        };
        let value = if left.ends_with('!') {
            "*".to_owned()
        } else {
            self.expand(value.trim())
        };
        let known = self.values.entry(name.to_owned()).or_default();
        *known = format!("{known} {value}").trim().to_owned();
        if known.len() > MAX_VALUE_LENGTH {
            *known = "*".to_owned();
        }
    }

    /// Replaces each `$(…)` by its value, or by `*`.
    fn expand(&mut self, text: &str) -> String {
        let mut expanded = String::new();
        let mut rest = text;
        while let Some((before, reference)) = rest.split_once('$') {
            let end = outside_references(reference)
                .next()
                .map(|(at, c)| at + c.len_utf8());
            let (reference, after) = reference.split_at(end.unwrap_or(reference.len()));
            let known = self
                .values
                .get(reference.trim_matches(['(', ')', '{', '}']));
            let value = known
                .filter(|_| self.produced < Self::MAX_PRODUCED)
                .map_or("*", String::as_str);
            self.produced += value.len();
            expanded.push_str(before);
            expanded.push_str(value);
            rest = after;
        }
        expanded + rest
    }
}
