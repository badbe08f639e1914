//! The options of a whole snapshot.

use std::mem::take;
use std::ops::Deref;

use rustc_hash::FxHashSet;

use super::{Affix, Command, Flag, Leniency, Options, Port, Setting, Usage, Variable};
use crate::base::reads::{self, Fact};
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

/// Every list is in the order of paths, and leaves out tests, examples and docs sites. Each kind
/// counts as read by itself, so that a new default voids no verdict on a flag.
pub struct Interface {
    files: Vec<(String, Kinds)>,
}

/// One file's options.
struct Kinds {
    /// All but the next four.
    parser: Option<Options>,
    program: Option<Program>,
    variables: (Vec<Variable>, Vec<Affix>),
    defaults: Vec<Setting>,
    ports: Vec<Port>,
}

/// A file that parses arguments.
#[derive(PartialEq)]
pub struct Program {
    /// Those that the parser gives it.
    pub names: Vec<String>,
}

#[derive(Clone, Copy, Hash)]
enum Kind {
    Parser,
    Program,
    Variables,
    Defaults,
    Ports,
    FlagVariables,
}

impl Kind {
    fn fact(self) -> Fact {
        Fact::new("options", self)
    }
}

impl Kinds {
    fn of(mut options: Options) -> Self {
        let parses = !(options.flags.is_empty()
            && options.commands.is_empty()
            && options.programs.is_empty());
        let names = take(&mut options.programs);
        Self {
            program: parses.then_some(Program { names }),
            variables: (take(&mut options.variables), take(&mut options.affixes)),
            defaults: take(&mut options.defaults),
            ports: take(&mut options.ports),
            parser: (options != Options::default()).then_some(options),
        }
    }

    fn binds_flags(&self) -> bool {
        self.parser.as_ref().is_some_and(|it| it.binds_flags)
    }
}

impl Interface {
    /// It notes no read, since each question does.
    pub fn new(code: &Code) -> Self {
        let files = code.having(OPTIONS).filter_map(|file| {
            let options = reads::unrecorded(|| file.options())?;
            Some((file.path.clone(), Kinds::of(options)))
        });
        Self {
            files: files.collect(),
        }
    }

    /// The kinds in which two versions of a file's options differ, given without their lines.
    pub(in crate::code) fn changes(old: Options, new: Options) -> impl Iterator<Item = Fact> {
        let (old, new) = (Kinds::of(old), Kinds::of(new));
        let kinds = [
            (Kind::Parser, old.parser != new.parser),
            (Kind::Program, old.program != new.program),
            (Kind::Variables, old.variables != new.variables),
            (Kind::Defaults, old.defaults != new.defaults),
            (Kind::Ports, old.ports != new.ports),
            (Kind::FlagVariables, old.binds_flags() != new.binds_flags()),
        ];
        (kinds.into_iter().filter(|(_, differs)| *differs)).map(|(kind, _)| kind.fact())
    }

    /// Each file's flags and subcommands, and how it parses them. Its other options are left out.
    pub fn parsers(&self) -> impl Iterator<Item = Located<'_, Options>> {
        self.all(Kind::Parser, |it| it.parser.as_slice())
    }

    pub fn programs(&self) -> impl Iterator<Item = Located<'_, Program>> {
        self.all(Kind::Program, |it| it.program.as_slice())
    }

    pub fn flags(&self) -> impl Iterator<Item = Located<'_, Flag>> {
        self.of_parsers(|it| &it.flags)
    }

    /// The subcommands of every program, at any depth.
    pub fn commands(&self) -> impl Iterator<Item = Located<'_, Command>> {
        self.of_parsers(|it| &it.commands)
    }

    pub fn variables(&self) -> impl Iterator<Item = Located<'_, Variable>> {
        self.all(Kind::Variables, |it| &it.variables.0)
    }

    pub fn affixes(&self) -> impl Iterator<Item = Located<'_, Affix>> {
        self.all(Kind::Variables, |it| &it.variables.1)
    }

    pub fn defaults(&self) -> impl Iterator<Item = Located<'_, Setting>> {
        self.all(Kind::Defaults, |it| &it.defaults)
    }

    pub fn ports(&self) -> impl Iterator<Item = Located<'_, Port>> {
        self.all(Kind::Ports, |it| &it.ports)
    }

    /// Does a library give each flag a variable of the same name?
    pub fn binds_flags(&self) -> bool {
        Kind::FlagVariables.fact().note();
        self.files.iter().any(|(_, it)| it.binds_flags())
    }

    /// Does another library add flags or subcommands that no file here declares?
    pub fn has_foreign_groups(&self) -> bool {
        let own: FxHashSet<_> = self
            .of_parsers(|options| &options.groups)
            .map(|it| it.fact)
            .collect();
        let mut borrowed = self.of_parsers(|options| &options.borrowed_groups);
        borrowed.any(|names| !names.iter().any(|name| own.contains(name)))
    }

    pub fn normalises_names(&self) -> bool {
        self.parsers()
            .any(|file| file.leniency == Leniency::Normalised)
    }

    /// Is this a name that a settings library derives in this file, and so may give a prefix?
    pub fn is_derived(&self, path: &str, name: &str) -> bool {
        Kind::Variables.fact().note();
        let file = self
            .files
            .binary_search_by(|(other, _)| other.as_str().cmp(path));
        let mut variables = file
            .into_iter()
            .flat_map(|index| &self.files[index].1.variables.0);
        variables.any(|variable| variable.name == name && variable.usage == Usage::Derived)
    }

    fn of_parsers<'a, T: 'a>(
        &'a self,
        list: fn(&Options) -> &[T],
    ) -> impl Iterator<Item = Located<'a, T>> {
        (self.parsers()).flat_map(move |Located { path, fact }| {
            list(fact).iter().map(move |fact| Located { path, fact })
        })
    }

    fn all<'a, T: 'a>(
        &'a self,
        kind: Kind,
        list: fn(&Kinds) -> &[T],
    ) -> impl Iterator<Item = Located<'a, T>> {
        kind.fact().note();
        (self.files.iter())
            .flat_map(move |(path, kinds)| list(kinds).iter().map(|fact| Located { path, fact }))
    }
}
