//! Judges the subcommands of documented command lines.

use rustc_hash::FxHashMap;

use super::claim::{Run, Usage};
use crate::base::names::{abbreviates, fold};
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::code::options::{Command, Located, Options};
use crate::code::{Placed, SourceFile};
use crate::docs::Claim;
use crate::history::Definition;
use crate::project::{Project, Rows, Table};
use crate::witness::neighbours::{Coverage, Extent};
use crate::witness::slip::Lexicon;
use crate::witness::{Evidence, Reason, Refutation, Tracer, Verdict, holds};
use crate::world::tools::BUILT_IN_COMMANDS;

/// How many of the documented subcommands must exist before an unknown one is reported. It takes
/// more if the code computes some of their names.
const FEWEST: usize = 2;
const FEWEST_IF_COMPUTED: usize = 12;
/// If the docs put so many known subcommands after a word, as after `remote` in `kiln remote add`,
/// that word is taken for a group.
const FEWEST_FOR_A_GROUP: usize = 3;

const TOPIC: &str = "subcommands";

pub struct Commands<'a> {
    project: &'a Project,
    by_name: FxHashMap<&'a str, Vec<Located<'a, Command>>>,
    lexicon: Lexicon,
    tracer: Tracer<'a>,
    computes_names: bool,
    /// A plugin or a default command takes the words that name no subcommand.
    pub are_forwarded: bool,
    /// Another library adds flags or subcommands.
    pub has_foreign_groups: bool,
    take_prefixes: bool,
    are_normalised: bool,
}

impl<'a> Commands<'a> {
    pub fn new(project: &'a Project) -> Self {
        let interface = project.interface();
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for command in interface.commands() {
            command
                .fact
                .names()
                .for_each(|name| by_name.entry(name).or_default().push(command));
        }
        Self {
            project,
            lexicon: Lexicon::new(by_name.keys().copied()),
            by_name,
            tracer: Tracer::of_options(project, definitions),
            computes_names: interface.parsers().any(|file| file.computes_commands),
            are_forwarded: interface.parsers().any(|file| file.forwards_commands),
            has_foreign_groups: interface.has_foreign_groups(),
            take_prefixes: interface.parsers().any(|file| file.takes_command_prefixes),
            are_normalised: interface.normalises_names(),
        }
    }

    /// How many of the words exist that the docs put after each program and its subcommands.
    pub fn teach(&self, words: &[(&str, &Run)], lessons: &mut Rows) {
        let mut coverage = Coverage::new();
        for (word, run) in words {
            let is_found = !self.named(word).is_empty();
            if run.is_certain || is_found {
                coverage.add((&run.program, &run.leading[..run.before]), word, is_found);
            }
        }
        coverage.teach(lessons, TOPIC);
    }

    /// The subcommands that go by this name or alias, or that the parser takes it for.
    pub fn named(&self, word: &str) -> &[Located<'a, Command>] {
        let stands_for = |name: &&&str| {
            self.take_prefixes && abbreviates(word, name)
                || self.are_normalised && fold(word) == fold(name)
        };
        let loosely = || {
            let is_lenient = (self.take_prefixes || self.are_normalised) && !word.is_empty();
            let names = is_lenient.then(|| self.by_name.keys())?;
            self.by_name.get(names.filter(stands_for).min()?)
        };
        self.by_name
            .get(word)
            .or_else(loosely)
            .map_or(&[], Vec::as_slice)
    }

    /// Is it known which subcommand a line runs, if the program has any?
    pub fn resolve(&self, run: &Run) -> bool {
        let mut expects_one = !self.by_name.is_empty();
        for word in run.leading.iter().take_while(|word| is_subcommand(word)) {
            match self.named(word) {
                [] => return !expects_one,
                found => expects_one = found.iter().all(|command| command.is_group),
            }
        }
        true
    }

    /// The file that declares a command line's first subcommand.
    pub fn home(&self, claim: &Claim<Usage>) -> Option<&'a str> {
        let Usage::Argument(run) = &claim.what else {
            return None;
        };
        // A group may have a subcommand of the same name.
        let outer = self.named(run.leading.first()?);
        let stem_is_name = |command: &&Located<Command>| paths::stem(command.path) == command.name;
        Some(outer.iter().find(stem_is_name).or(outer.first())?.path)
    }

    fn cite(&self, name: &str) -> Option<Evidence> {
        self.named(name)
            .first()
            .map(|command| Evidence::of(command.path, command.fact))
    }

    pub fn verdict(&self, name: &str, run: &Run, lessons: &Table) -> Verdict {
        let parents = &run.leading[..run.before];
        Reason::NoWitness.when(parents.iter().any(|parent| self.named(parent).is_empty()))?;
        if let Some(evidence) = self.cite(name) {
            return holds(evidence);
        }
        let extent = Extent::learnt(lessons, TOPIC, (&run.program, parents));
        let is_group = |parent: &String| self.named(parent).iter().all(|parent| parent.is_group);
        // In `kiln exec npm install`, the words after `exec` are another program's.
        let hands_on = |parent: &String| {
            let mut forwarding = self
                .project
                .interface()
                .parsers()
                .filter(|file| file.forwards_flags);
            forwarding.any(|file| {
                self.named(parent)
                    .iter()
                    .any(|parent| parent.path == file.path)
            })
        };
        Reason::OpenList.unless(parents.last().is_none_or(|parent| {
            is_group(parent) || extent.is_closed(FEWEST_FOR_A_GROUP) && !hands_on(parent)
        }))?;

        let mut holders = self.project.code().mentioning(name);
        holders.retain(|file| file.role == Role::Product);
        let spelled = || {
            holders
                .iter()
                .copied()
                .filter(|file| file.literals().has(name))
        };
        // A parser that is written by hand, or not understood, holds the name as a string.
        let parses = |options: Options| {
            !options.commands.is_empty() || options.flags.iter().any(|flag| !flag.is_declared)
        };
        let is_parsed = spelled().any(|file| file.options().is_some_and(parses));
        let fewest = if self.computes_names {
            FEWEST_IF_COMPUTED
        } else {
            FEWEST
        };
        let is_closed = !self.are_forwarded && !self.has_foreign_groups && extent.is_closed(fewest);
        if let Some(removal) = self.tracer.removal(name, "") {
            // An edit that adds more subcommands than it removes may have moved this one into a group.
            let heir = self
                .tracer
                .heir(&removal, |name| self.cite(name))
                .filter(|_| removal.added().len() <= removal.others() + 1);
            let is_sweeping = removal.others() > 1 && !holders.is_empty();
            let is_new = |file: &SourceFile| {
                self.project
                    .history()
                    .change_beside(&removal.edit, &file.path)
                    .is_some_and(|change| change.old.is_none())
            };
            let is_its_file =
                |file: &SourceFile| fold(paths::stem(&file.path)).starts_with(&fold(name));
            let has_moved = (is_sweeping || is_parsed) && !is_closed
                || spelled().any(|file| is_new(file) || is_its_file(file));
            Reason::MayHaveMoved.when(heir.is_none() && has_moved)?;
            return removal
                .refutation("subcommand", name, heir)
                .everywhere()
                .into();
        }
        // A sentence may start with the program's name.
        let is_prose = run.leading[run.before..]
            .iter()
            .take_while(|word| is_subcommand(word))
            .count()
            > 2;
        Reason::OpenList.when(is_prose || is_parsed || !parents.is_empty() && extent.found == 0)?;
        let message = format!("there is no subcommand `{name}`");
        let is_understood = is_closed || !self.computes_names && !self.are_forwarded;
        if let Some((meant, evidence)) = self
            .lexicon
            .nearest(name)
            .filter(|_| is_understood)
            .and_then(|meant| Some((meant, self.cite(meant)?)))
        {
            return Refutation::slip(message, meant, evidence)
                .label(format!("the program has `{meant}`"))
                .into();
        }
        // A word with a digit is an id or a name that the command acts on.
        Reason::OpenList
            .unless(is_closed && run.is_certain && !name.contains(|c: char| c.is_ascii_digit()))?;
        let sibling = parents.last().or(self
            .project
            .interface()
            .commands()
            .next()
            .map(|first| &first.fact.name));
        let evidence = sibling
            .and_then(|sibling| self.cite(sibling))
            .ok_or(Reason::OpenList)?;
        Refutation::unlisted(message, evidence)
            .label("the parser does not define it")
            .into()
    }
}

pub fn is_subcommand(word: &str) -> bool {
    let fits = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_:".contains(c);
    word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.chars().all(fits)
        && !listed(BUILT_IN_COMMANDS, word)
}

fn definitions(options: Options, _: &str) -> Vec<Definition> {
    let commands = options.commands;
    commands
        .iter()
        .flat_map(|command| {
            command
                .names()
                .map(|name| (name.to_owned(), command.line()))
        })
        .collect()
}
