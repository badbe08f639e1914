//! Judges the subcommands of documented command lines.

use rustc_hash::{FxHashMap, FxHashSet};

use super::claim::Run;
use crate::base::paths::Role;
use crate::base::text::{self, listed};
use crate::code::SourceFile;
use crate::code::options::{Command, Located, Options};
use crate::docs::Span;
use crate::project::Project;
use crate::rules::launch::Program;
use crate::rules::tally::Tally;
use crate::rules::trace::{self, Definition};
use crate::rules::{Evidence, Finding, Witness};

/// Subcommands that libraries add by themselves.
const BUILT_IN: &str = "help completion completions version";

pub struct Commands<'a> {
    project: &'a Project,
    by_name: FxHashMap<&'a str, Vec<Located<'a, Command>>>,
    /// A plugin or a default command takes the words that name no subcommand.
    pub are_forwarded: bool,
}

/// A program and the subcommands before a word.
type Position<'a> = (&'a Program, Vec<&'a str>);

impl<'a> Commands<'a> {
    pub fn new(project: &'a Project) -> Self {
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for command in project.interface().commands() {
            command
                .fact
                .names()
                .for_each(|name| by_name.entry(name).or_default().push(command));
        }
        let are_forwarded = project
            .interface()
            .files()
            .any(|file| file.forwards_commands);
        Self {
            project,
            by_name,
            are_forwarded,
        }
    }

    /// The subcommands that go by this name or alias.
    pub fn named(&self, word: &str) -> &[Located<'a, Command>] {
        self.by_name.get(word).map_or(&[], Vec::as_slice)
    }

    pub fn findings(&self, runs: &[(&str, &Run)]) -> Vec<Finding> {
        let mut tally = Tally::new();
        let mut unknown = Vec::new();
        for (doc, run) in runs {
            let mut position = (&run.program, Vec::new());
            for word in run
                .arguments
                .iter()
                .take_while(|word| is_subcommand(&word.text))
            {
                let named = self.named(&word.text);
                if run.is_certain || !named.is_empty() {
                    tally.add(position.clone(), &word.text, !named.is_empty());
                }
                if named.is_empty() {
                    unknown.push((*doc, *run, word, position));
                    break;
                }
                position.1.push(word.text.as_str());
            }
        }
        // Docs repeat their commands, and most of these are not wrong.
        let mut acquitted = FxHashSet::default();
        let judged = unknown.iter().filter_map(|(doc, run, word, position)| {
            let case = (
                position,
                &word.text,
                run.is_certain,
                is_prose(run, position),
            );
            if acquitted.contains(&case) {
                return None;
            }
            self.judge(doc, run, word, position, &tally).or_else(|| {
                acquitted.insert(case);
                None
            })
        });
        judged.collect()
    }

    fn judge<'c>(
        &self,
        doc: &str,
        run: &Run,
        word: &Span,
        position: &Position<'c>,
        tally: &Tally<Position<'c>>,
    ) -> Option<Finding> {
        let name = word.text.as_str();
        let parents = position.1.last().map(|parent| self.named(parent));
        let is_group = parents.map(|parents| parents.iter().all(|parent| parent.is_group));
        let takes_commands = is_group.unwrap_or(true) || tally.is_closed(position, 3);
        if !takes_commands {
            return None;
        }
        let interface = self.project.interface();
        let files = self.project.code().mentioning(name);
        // A parser that is written by hand, or not understood, holds the name as a string.
        let parses = |options: Options| {
            !options.commands.is_empty() || options.flags.iter().any(|flag| !flag.is_declared)
        };
        let spelled: Vec<_> = files
            .iter()
            .filter(|file| file.role == Role::Product && file.traces().has(name))
            .collect();
        let is_parsed = spelled
            .iter()
            .any(|file| file.options().is_some_and(parses));
        let computes_names = interface.files().any(|file| file.computes_commands);
        let is_closed =
            !self.are_forwarded && tally.is_closed(position, if computes_names { 12 } else { 2 });
        if let Some(removal) = trace::removal(self.project, name, &definitions) {
            let current = |name: &str| {
                self.named(name)
                    .first()
                    .map(|command| Evidence::line(command.path, command.line))
            };
            // An edit that adds more subcommands than it removes may have moved this one into a group.
            let heir = removal
                .heir(self.project, &definitions, current)
                .filter(|_| removal.added.len() <= removal.others + 1);
            let changes = self.project.history().changes_beside(&removal.edit);
            let is_added = |file: &&&SourceFile| {
                changes
                    .iter()
                    .any(|change| change.path == file.path && change.old.is_none())
            };
            let is_sweeping = removal.others > 1
                && !is_closed
                && files.iter().any(|file| file.role == Role::Product);
            let has_moved = heir.is_none()
                && (is_sweeping || is_parsed && !is_closed || spelled.iter().any(is_added));
            return (!has_moved).then(|| removal.finding(doc, word, "subcommand", heir));
        }
        if is_prose(run, position)
            || is_parsed
            || tally.found(position) == 0 && !position.1.is_empty()
        {
            return None;
        }
        let finding = |witness, command: &Located<Command>| {
            let message = format!("there is no subcommand `{name}`");
            Finding::new(
                doc,
                word,
                message,
                witness,
                Evidence::line(command.path, command.line),
            )
        };
        let near = text::near_miss(name, self.by_name.keys().copied())
            .filter(|_| is_closed || !computes_names && !self.are_forwarded);
        if let Some(near) = near {
            let finding = finding(Witness::NearMiss, self.named(near).first()?);
            return Some(
                finding
                    .label(format!("the program has `{near}`"))
                    .suggest(Some(near.to_owned())),
            );
        }
        // A word with a digit is an id or a name that the command acts on.
        if !is_closed || !run.is_certain || name.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let sibling = parents
            .and_then(|parents| parents.first().copied())
            .or_else(|| interface.commands().next())?;
        Some(finding(Witness::ClosedList, &sibling).label("the parser does not define it"))
    }
}

/// A sentence may start with the program's name.
fn is_prose(run: &Run, (_, parents): &Position) -> bool {
    let rest = run.arguments.iter().skip(parents.len());
    rest.take_while(|word| is_subcommand(&word.text)).count() > 2
}

fn is_subcommand(word: &str) -> bool {
    let fits = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_:".contains(c);
    word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.chars().all(fits)
        && !listed(BUILT_IN, word)
}

fn definitions(file: &SourceFile) -> Vec<Definition> {
    let commands = file.options().unwrap_or_default().commands;
    commands
        .iter()
        .flat_map(|command| command.names().map(|name| (name.to_owned(), command.line)))
        .collect()
}
