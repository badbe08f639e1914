//! The spellings that a parser takes besides the declared ones.

use heck::ToKebabCase;
use rustc_hash::FxHashMap;

use crate::base::names::fold;
use crate::base::paths;
use crate::code::options::{Flag, Interface, Leniency, Located, Options};

pub struct Spellings<'a> {
    interface: &'a Interface,
    /// The declared long flags that have other spellings, by their letters and digits.
    by_letters: FxHashMap<String, &'a str>,
    pub are_normalised: bool,
}

/// What a parser makes of the start of a flag.
pub enum Abbreviation<'a> {
    Taken,
    /// It refuses it, since it fits both of these.
    Ambiguous(&'a str, &'a str),
}

impl<'a> Spellings<'a> {
    pub fn new(interface: &'a Interface) -> Self {
        let are_normalised = interface.normalises_names();
        let lenient = interface
            .parsers()
            .filter(|file| are_normalised || file.leniency == Leniency::CamelCase);
        let names = lenient
            .flat_map(|file| &file.fact.flags)
            .flat_map(|flag| &flag.names);
        Self {
            interface,
            by_letters: names
                .filter(|name| name.len() > 2)
                .map(|name| (fold(name), name.as_str()))
                .collect(),
            are_normalised,
        }
    }

    /// The declared flag that the parser takes this one for.
    pub fn declared(&self, written: &str) -> Option<&'a str> {
        let find = |name: &str| {
            let declared = *self.by_letters.get(&fold(name))?;
            let is_recased =
                !name.contains(['_', '.']) && name.to_kebab_case() == declared.to_kebab_case();
            (name.starts_with("--") && (self.are_normalised || is_recased)).then_some(declared)
        };
        find(written).or_else(|| find(written.split_once('.')?.0))
    }

    /// Argparse and OptionParser take the start of a flag for the whole.
    pub fn abbreviation(&self, start: &str) -> Option<Abbreviation<'a>> {
        let files = || self.interface.parsers();
        // Clap's setting reaches the flags of every module.
        let is_rust = |file: &Located<Options>| paths::extension(file.path) == "rs";
        let reaches_rust = files().any(|file| file.takes_abbreviations && is_rust(&file));
        let lenient =
            files().filter(|file| file.takes_abbreviations || reaches_rust && is_rust(file));
        let mut ambiguity = None;
        for file in lenient.filter(|_| start.len() > 2) {
            let completed = |flag: &'a Flag| flag.names.iter().find(|name| name.starts_with(start));
            let mut fitting = file.fact.flags.iter().filter_map(completed);
            let Some(first) = fitting.next() else {
                continue;
            };
            // With subcommands, the two may be in different parsers.
            let has_one_parser =
                self.interface.commands().next().is_none() && file.programs.len() < 2;
            match fitting
                .find(|other| *other != first)
                .filter(|_| has_one_parser)
            {
                Some(second) => ambiguity = Some(Abbreviation::Ambiguous(first, second)),
                None => return Some(Abbreviation::Taken),
            }
        }
        ambiguity
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Style {
    Long,
    Short,
    OneDash,
}

pub fn style(name: &str) -> Style {
    match name.len() {
        _ if name.starts_with("--") => Style::Long,
        2 => Style::Short,
        _ => Style::OneDash,
    }
}

/// With two dashes, if it is longer than a letter.
pub fn canonical(name: &str) -> String {
    if style(name) == Style::OneDash {
        format!("-{name}")
    } else {
        name.to_owned()
    }
}
