//! The options of a whole snapshot.

use std::ops::Deref;

use rustc_hash::FxHashSet;

use super::{Affix, Command, Flag, Leniency, Options, Port, Setting, Usage, Variable};
use crate::base::reads;
use crate::code::{Code, OPTIONS};

/// A fact, and the file that states it.
pub struct Located<'a, T> {
    pub path: &'a str,
    pub fact: &'a T,
}

impl<T> Clone for Located<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Located<'_, T> {}

impl<T> Deref for Located<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.fact
    }
}

/// Every list is in the order of paths, and leaves out tests, examples and docs sites.
pub struct Interface {
    files: Vec<(String, Options)>,
}

impl Interface {
    pub fn new(code: &Code) -> Self {
        let files = code.having(OPTIONS);
        let files = files.filter_map(|file| Some((reads::unrecorded(|| file.options())?, file)));
        Self {
            files: files
                .map(|(options, file)| (file.path.clone(), options))
                .collect(),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = Located<'_, Options>> {
        self.files.iter().map(|(path, fact)| Located { path, fact })
    }

    pub fn flags(&self) -> impl Iterator<Item = Located<'_, Flag>> {
        self.all(|options| &options.flags)
    }

    /// The subcommands of every program, at any depth.
    pub fn commands(&self) -> impl Iterator<Item = Located<'_, Command>> {
        self.all(|options| &options.commands)
    }

    pub fn variables(&self) -> impl Iterator<Item = Located<'_, Variable>> {
        self.all(|options| &options.variables)
    }

    pub fn affixes(&self) -> impl Iterator<Item = Located<'_, Affix>> {
        self.all(|options| &options.affixes)
    }

    pub fn defaults(&self) -> impl Iterator<Item = Located<'_, Setting>> {
        self.all(|options| &options.defaults)
    }

    pub fn ports(&self) -> impl Iterator<Item = Located<'_, Port>> {
        self.all(|options| &options.ports)
    }

    /// Does another library add flags or subcommands that no file here declares?
    pub fn has_foreign_groups(&self) -> bool {
        let own: FxHashSet<_> = self
            .all(|options| &options.groups)
            .map(|it| it.fact)
            .collect();
        let mut borrowed = self.all(|options| &options.borrowed_groups);
        borrowed.any(|names| !names.iter().any(|name| own.contains(name)))
    }

    pub fn normalises_names(&self) -> bool {
        self.files()
            .any(|file| file.leniency == Leniency::Normalised)
    }

    /// Is this a name that a settings library derives in this file, and so may give a prefix?
    pub fn is_derived(&self, path: &str, name: &str) -> bool {
        let file = self
            .files
            .binary_search_by(|(other, _)| other.as_str().cmp(path));
        let mut variables = file
            .into_iter()
            .flat_map(|index| &self.files[index].1.variables);
        variables.any(|variable| variable.name == name && variable.usage == Usage::Derived)
    }

    fn all<'a, T: 'a>(
        &'a self,
        list: fn(&Options) -> &Vec<T>,
    ) -> impl Iterator<Item = Located<'a, T>> {
        self.files.iter().flat_map(move |(path, options)| {
            list(options).iter().map(|fact| Located { path, fact })
        })
    }
}
