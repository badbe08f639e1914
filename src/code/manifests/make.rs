//! Makefiles. A target whose name cannot be worked out becomes a pattern, `build-*` for
//! `build-$(ARCH)`, so that no target which make might know is reported.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Defined, Item, Manifest, numbered};

/// A variable's value longer than this is treated as unknown, which bounds expansion.
const MAX_VALUE_LENGTH: usize = 4096;

/// Functions that print or fail, and so add no rule when they stand alone.
const SILENT_FUNCTIONS: [&str; 4] = ["$(info", "$(error", "$(warning", "$(shell"];

pub(super) fn read(text: &str, manifest: &mut Manifest) {
    let mut variables = Variables::default();
    let mut open_defines = 0usize;
    // A tab starts a recipe only after a rule. Elsewhere it is mere indentation.
    let mut in_rule = false;
    // The targets of the latest rule, until its first recipe line has been seen.
    let mut awaiting_recipe = 0..0;
    for (line, number) in logical_lines(text) {
        let code = line.split('#').next().unwrap_or_default().trim();
        if in_rule && line.starts_with('\t') {
            if let Some(target) = manifest.definitions[awaiting_recipe].first_mut() {
                target.body = code.to_owned();
            }
            awaiting_recipe = 0..0;
            continue;
        }
        let unmodified = (code.trim_start_matches("override ")).trim_start_matches("export ");
        let first = unmodified
            .split([' ', '\t', '('])
            .next()
            .unwrap_or_default();
        match first {
            "define" => (open_defines, in_rule) = (open_defines + 1, false),
            "endef" => open_defines = open_defines.saturating_sub(1),
            _ if open_defines > 0 || code.is_empty() => {}
            "ifeq" | "ifneq" | "ifdef" | "ifndef" | "else" | "endif" | "vpath" => {}
            "include" | "-include" | "sinclude" => {
                let files = variables.expand(&unmodified[first.len()..]);
                let files = files.split_whitespace().filter(|file| !is_settings(file));
                manifest
                    .includes
                    .extend(files.filter_map(|file| Item::new(file, number)));
                in_rule = false;
            }
            _ => {
                let before = manifest.definitions.len();
                in_rule = statement(code, number, &mut variables, manifest);
                awaiting_recipe = before..manifest.definitions.len();
            }
        }
    }
}

/// Included files that hold variables or generated prerequisites, and no targets to type.
fn is_settings(file: &str) -> bool {
    file.contains(".env") || file.ends_with(".d")
}

/// Reads an assignment, a call or a rule. Only a rule gives `true`.
fn statement(code: &str, line: u32, variables: &mut Variables, manifest: &mut Manifest) -> bool {
    let separator = outside_references(code)
        .find(|&(at, c)| (c == ':' || c == '=') && !code[..at].ends_with('\\'));
    if evaluates(code) || separator.is_none() && code.starts_with('$') && !is_silent(code) {
        manifest.define(Defined::Task, "*", "", line);
    }
    let Some((at, _)) = separator else {
        return false;
    };
    let (left, right) = code.split_at(at);
    if let Some(value) = right.trim_start_matches(':').strip_prefix('=') {
        variables.assign(left, value);
        return false;
    }
    // `&:` makes several targets with one run of the recipe.
    let targets = variables.expand(left.trim_end_matches('&'));
    for target in targets.replace("\\:", ":").split_whitespace() {
        if target == ".DEFAULT" {
            manifest.define(Defined::Task, "*", "", line);
        } else if !target.starts_with('.') || target.contains(|c: char| c.is_lowercase()) {
            manifest.define(Defined::Task, &target.replace('%', "*"), "", line);
        }
    }
    true
}

/// Does it hand make more text to read, other than an assignment?
fn evaluates(code: &str) -> bool {
    let mut texts = code
        .split("$(eval")
        .skip(1)
        .chain(code.split("${eval").skip(1));
    texts.any(|text| {
        !text
            .split_whitespace()
            .nth(1)
            .is_some_and(|word| word.ends_with('='))
    })
}

/// Can the call only print or fail, as `$(if $(CC),,$(error …))` does? Then it adds no rule.
fn is_silent(call: &str) -> bool {
    let is_check = call.starts_with("$(if") && !call.contains("$(call");
    SILENT_FUNCTIONS
        .iter()
        .any(|name| call.starts_with(name) || is_check && call.contains(name))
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
    /// Those that are set more than once, or only unless the user has.
    unsettled: FxHashSet<String>,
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
        if left.ends_with('?') || self.values.contains_key(name) {
            self.unsettled.insert(name.to_owned());
        }
        let known = self.values.entry(name.to_owned()).or_default();
        *known = format!("{known} {value}").trim().to_owned();
        if known.len() > MAX_VALUE_LENGTH {
            *known = "*".to_owned();
        }
    }

    /// Replaces each `$(…)` by its value, or by `*`. A variable that may have other values is
    /// unknown where it is only a part of a word.
    fn expand(&mut self, text: &str) -> String {
        let mut expanded = String::new();
        let mut rest = text;
        while let Some((before, reference)) = rest.split_once('$') {
            let end = outside_references(reference)
                .next()
                .map(|(at, c)| at + c.len_utf8());
            let (reference, after) = reference.split_at(end.unwrap_or(reference.len()));
            let name = reference.trim_matches(['(', ')', '{', '}']);
            expanded.push_str(before);
            let is_in_word = |c: char| !c.is_whitespace();
            let is_part = expanded.ends_with(is_in_word) || after.starts_with(is_in_word);
            let known =
                (self.values.get(name)).filter(|_| !is_part || !self.unsettled.contains(name));
            let value = known
                .filter(|_| self.produced < Self::MAX_PRODUCED)
                .map_or("*", String::as_str);
            self.produced += value.len();
            expanded.push_str(value);
            rest = after;
        }
        expanded + rest
    }
}
