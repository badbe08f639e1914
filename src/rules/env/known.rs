//! The variables that a project reads, under every name that works.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::names::fold;
use crate::base::order::Order;
use crate::base::text;
use crate::code::options::{Affix, Located, Usage, Variable};
use crate::project::Project;
use crate::witness::joined::tails;
use crate::world::variables::is_well_known;

pub struct Known<'a> {
    pub read: FxHashMap<&'a str, Located<'a, Variable>>,
    /// By their `fold`, since libraries differ on where underscores go.
    derived: FxHashMap<String, Located<'a, Variable>>,
    /// Prefixes such as `MAIL_`, from a field whose type is declared where it cannot be seen.
    groups: FxHashSet<String>,
    affixes: Vec<&'a Affix>,
    /// The project's names, folded.
    titles: Vec<String>,
    /// The flags, folded, if a library gives each a variable.
    flags: FxHashSet<String>,
}

pub fn first_word(name: &str) -> &str {
    name.split('_').next().unwrap_or(name)
}

impl<'a> Known<'a> {
    pub fn new(project: &'a Project) -> Self {
        let interface = project.interface();
        let (mut read, mut derived, mut groups) = (
            FxHashMap::<&str, _>::default(),
            FxHashMap::default(),
            FxHashSet::default(),
        );
        for variable in interface.variables() {
            match variable.usage {
                Usage::Read => _ = read.entry(variable.fact.name.as_str()).or_insert(variable),
                Usage::Derived if variable.name.ends_with('_') => {
                    _ = groups.insert(fold(&variable.name))
                }
                Usage::Derived => _ = derived.entry(fold(&variable.name)).or_insert(variable),
                Usage::Set => {}
            }
        }
        let mut affixes: Vec<_> = interface.affixes().map(|affix| affix.fact).collect();
        affixes.order();
        affixes.dedup();
        let flags = interface.binds_flags().then(|| interface.flags());
        let flags = (flags.into_iter().flatten().map(|flag| fold(flag.name()))).collect();
        let programs = (interface.programs()).flat_map(|it| it.fact.names.iter().cloned());
        let names = project
            .manifests()
            .repository_names()
            .into_iter()
            .chain(programs);
        // `ACME_` is the prefix of `acme-server` too, if the code uses it.
        let is_used = |word: &&str| {
            read.keys()
                .filter(|name| first_word(name).eq_ignore_ascii_case(word))
                .nth(1)
                .is_some()
        };
        let titles = names
            .flat_map(|name| {
                text::words(&name)
                    .filter(is_used)
                    .chain([name.as_str()])
                    .map(fold)
                    .collect::<Vec<_>>()
            })
            .collect();
        Self {
            read,
            derived,
            groups,
            affixes,
            titles,
            flags,
        }
    }

    pub fn declared_prefixes(&self) -> impl Iterator<Item = &'a str> {
        self.affixes.iter().filter_map(|affix| match affix {
            Affix::Declared(prefix) => Some(prefix.as_str()),
            _ => None,
        })
    }

    /// The name, and the keys that a settings library may have made it from: `CACHE_DIR` for
    /// `APP_CACHE_DIR`.
    pub fn keys<'n>(&self, name: &'n str) -> impl Iterator<Item = &'n str> {
        let is_unknown = self.declared_prefixes().next().is_none();
        tails(name).filter(move |tail| {
            let prefix = name[..name.len() - tail.len()].trim_end_matches('_');
            prefix.is_empty()
                || is_unknown && !prefix.contains('_')
                || self.declared_prefixes().any(|declared| declared == prefix)
                || self.titles.contains(&fold(prefix))
        })
    }

    pub fn definition(&self, name: &str) -> Option<Located<'a, Variable>> {
        let prefixed = || {
            let is_prefix = |tail: &&str| {
                self.affixes.iter().any(|affix| matches!(affix, Affix::Prefix(prefix) if name.strip_suffix(*tail) == Some(prefix)))
            };
            tails(name)
                .skip(1)
                .filter(is_prefix)
                .find_map(|tail| self.read.get(tail))
        };
        let derived = || self.keys(name).find_map(|key| self.derived.get(&fold(key)));
        self.read
            .get(name)
            .or_else(prefixed)
            .or_else(derived)
            .copied()
    }

    /// Could the name be one that the code makes without spelling it out?
    pub fn may_derive(&self, name: &str) -> bool {
        let is_in_group = |key: &str| {
            key.match_indices('_')
                .any(|(at, _)| self.groups.contains(&fold(&key[..at])))
        };
        let is_made = |affix: &&Affix| match affix {
            Affix::Prefix(prefix) => {
                name.starts_with(prefix) && !self.is_own_prefix(prefix.trim_end_matches('_'))
            }
            Affix::Suffix(suffix) => name.ends_with(suffix),
            Affix::Declared(_) => false,
        };
        self.keys(name)
            .any(|key| is_in_group(key) || self.flags.contains(&fold(key)))
            || self.affixes.iter().any(is_made)
    }

    /// What follows a prefix to which the code adds names at run time.
    pub fn computed_part<'n>(&self, name: &'n str) -> Option<&'n str> {
        self.affixes.iter().find_map(|affix| match affix {
            Affix::Prefix(prefix)
                if !self
                    .declared_prefixes()
                    .any(|declared| declared == prefix.trim_end_matches('_')) =>
            {
                name.strip_prefix(prefix.as_str())
            }
            _ => None,
        })
    }

    pub fn is_own_prefix(&self, prefix: &str) -> bool {
        self.declared_prefixes().any(|declared| declared == prefix)
            || self.titles.contains(&fold(prefix))
    }

    /// The start of the name that says that it is this project's.
    pub fn own_prefix<'n>(&self, name: &'n str) -> Option<&'n str> {
        name.match_indices('_')
            .map(|(at, _)| &name[..at])
            .find(|prefix| self.is_own_prefix(prefix))
    }

    pub fn is_foreign(&self, name: &str) -> bool {
        is_well_known(name) && self.own_prefix(name).is_none()
    }

    /// Every variable under its full name, in no particular order.
    pub fn names(&self) -> Vec<String> {
        let prefix = self
            .declared_prefixes()
            .next()
            .map_or(String::new(), |prefix| format!("{prefix}_"));
        let derived = self
            .derived
            .values()
            .map(|variable| format!("{prefix}{}", variable.name));
        self.read
            .keys()
            .map(|name| (*name).to_owned())
            .chain(derived)
            .collect()
    }
}
