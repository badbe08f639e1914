//! Collects one file's options, for the readers of each library.

use std::cell::{OnceCell, RefCell};

use heck::ToKebabCase;
use rustc_hash::FxHashMap;

use super::model::Variable;
use super::{Command, Flag, Options, Origin, Setting, Usage, Value, is_flag, is_word};
use crate::base::order::Order;
use crate::code::syntax::{Call, Source, Span, Tok};

pub(super) struct Reader<'a> {
    pub source: &'a Source<'a>,
    pub found: Options,
    searched: RefCell<FxHashMap<&'static str, bool>>,
    pub(super) constants: OnceCell<FxHashMap<&'a str, Option<Span<'a>>>>,
}

/// A flag while its declaration is being read.
#[derive(Default)]
pub(super) struct Draft {
    pub names: Vec<String>,
    pub owner: Option<String>,
    pub default: Option<Value>,
    pub variables: Vec<String>,
    /// `--no-name` works too.
    pub is_negatable: bool,
}

impl Draft {
    pub fn named(name: &str) -> Self {
        let mut draft = Self::default();
        draft.add(name);
        draft
    }

    /// Adds a spelling, with the dashes that its length calls for unless it has its own.
    pub fn add(&mut self, name: &str) {
        let dashes = match name.len() {
            _ if name.starts_with('-') => "",
            1 => "-",
            _ => "--",
        };
        self.names.push(format!("{dashes}{name}"));
    }

    /// Adds the flag that a library derives from an identifier.
    pub fn derive(&mut self, identifier: &str) {
        self.names.push(format!("--{}", identifier.to_kebab_case()));
    }

    pub fn add_all<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        names.into_iter().for_each(|name| self.add(name));
    }

    pub fn has_long_name(&self) -> bool {
        self.names.iter().any(|name| name.len() > 2)
    }
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source<'a>) -> Self {
        Self {
            source,
            found: Options::default(),
            searched: RefCell::default(),
            constants: OnceCell::new(),
        }
    }

    pub fn finish(mut self) -> Options {
        self.found.affixes.order();
        self.found.affixes.dedup();
        self.found
    }

    /// Does the text hold this, comments included? Asking again costs nothing.
    pub fn contains(&self, needle: &'static str) -> bool {
        *self
            .searched
            .borrow_mut()
            .entry(needle)
            .or_insert_with(|| self.source.contains(needle))
    }

    pub fn contains_any(&self, needles: &[&'static str]) -> bool {
        needles.iter().any(|needle| self.contains(needle))
    }

    /// Every call whose name passes the test.
    pub fn calls<F: Fn(&str) -> bool>(
        &self,
        is_wanted: F,
    ) -> impl Iterator<Item = Call<'a>> + use<'a, F> {
        let named = self
            .source
            .all()
            .tokens()
            .filter(move |tok| tok.ident().is_some_and(&is_wanted));
        named.filter_map(Tok::call)
    }

    pub fn flag(&mut self, draft: Draft, line: u32) {
        let Draft {
            mut names,
            owner,
            default,
            variables,
            is_negatable,
        } = draft;
        names.retain(|name| is_flag(name));
        names.order_by_key(|name| name.len() == 2);
        for name in variables {
            self.variable(&name, Usage::Read, default.clone(), line);
        }
        let Some(main) = names.first() else { return };
        if let Some(value) = default {
            self.default(main, Origin::Flag, value, line);
        }
        if is_negatable {
            let long = names.iter().filter_map(|name| name.strip_prefix("--"));
            let opposite = |name: &str| match name.strip_prefix("no-") {
                Some(positive) => format!("--{positive}"),
                None => format!("--no-{name}"),
            };
            names.extend(long.map(opposite).collect::<Vec<_>>());
        }
        names.dedup();
        self.found.flags.push(Flag {
            names,
            owner,
            is_declared: true,
            line,
        });
    }

    /// Records a subcommand from its name or its usage line, and returns the name.
    pub fn command(
        &mut self,
        usage: &str,
        aliases: Vec<String>,
        is_group: bool,
        line: u32,
    ) -> Option<String> {
        let name = usage
            .split_whitespace()
            .next()
            .filter(|name| is_word(name))?
            .to_owned();
        self.found.commands.push(Command {
            name: name.clone(),
            aliases,
            is_group,
            line,
        });
        Some(name)
    }

    /// The text of a flag's name. If that is computed, the list of flags is marked as incomplete.
    pub fn flag_name(&mut self, span: Span<'a>) -> Option<String> {
        let name = self.text(span);
        self.found.computes_flags |= name.is_none();
        name
    }

    /// The same for a subcommand's name.
    pub fn command_name(&mut self, span: Span<'a>) -> Option<String> {
        let name = self.text(span);
        self.found.computes_commands |= name.is_none();
        name
    }

    pub fn variable(&mut self, name: &str, usage: Usage, default: Option<Value>, line: u32) {
        if !is_word(name) {
            return;
        }
        self.found.variables.push(Variable {
            name: name.to_owned(),
            usage,
            line,
        });
        if let Some(value) = default {
            self.default(name, Origin::Variable, value, line);
        }
    }

    pub fn default(&mut self, key: &str, origin: Origin, value: Value, line: u32) {
        self.found.defaults.push(Setting {
            is_fallback: false,
            key: key.to_owned(),
            origin,
            value,
            line,
        });
    }
}

/// The strings of a list, if there is one.
pub(super) fn strings(list: Option<Span<'_>>) -> Vec<String> {
    list.into_iter()
        .flat_map(Span::strings)
        .map(str::to_owned)
        .collect()
}

/// The value of the first of these keys that is given.
pub(super) fn keyword<'a>(arguments: Span<'a>, keys: &[&str]) -> Option<Span<'a>> {
    let is_wanted = |key: &Tok| key.name().is_some_and(|name| keys.contains(&name));
    arguments
        .pairs()
        .find(|(key, _)| is_wanted(key))
        .map(|(_, value)| value)
}

/// The arguments that have no keyword.
pub(super) fn positional(arguments: Span<'_>) -> impl Iterator<Item = Span<'_>> {
    arguments
        .split(",")
        .filter(|argument| !argument.get(1).is_any(&["=", ":", "=>"]))
}

/// All the calls of the chain that this one is a link of, in order.
pub(super) fn links(call: Call<'_>) -> impl Iterator<Item = Call<'_>> {
    call.receiver()
        .top_level()
        .filter_map(Tok::call)
        .chain([call])
        .chain(call.chain())
}

/// The name that the expression starting here is assigned to: `x` in `x = …` and `x := &…`.
pub(super) fn assigned_to(start: Tok<'_>) -> Option<&str> {
    let equals = if start.prev().is_any(&["&", "new"]) {
        start.behind(2)
    } else {
        start.prev()
    };
    equals
        .prev()
        .ident()
        .filter(|_| equals.is_any(&["=", ":="]))
}
