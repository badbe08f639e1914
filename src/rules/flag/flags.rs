//! Judges the flags of documented command lines, of listings and of running text.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::claim::{Mention, Run};
use super::commands::Commands;
use crate::base::names::fold;
use crate::base::paths::{self, Role};
use crate::base::text::{self, listed};
use crate::code::SourceFile;
use crate::code::options::{Flag, Located};
use crate::code::syntax::Language;
use crate::docs::Span;
use crate::project::Project;
use crate::rules::launch::Program;
use crate::rules::tally::Tally;
use crate::rules::trace::{self, Definition, Removal};
use crate::rules::{Evidence, Finding, Witness};

/// Flags that libraries add by themselves.
const BUILT_IN: &str = "--help -h -help --version -version -V -v --install-completion --show-completion --help-all \
    --generate-completion-script";
/// Those that Symfony's console and its port to Python add.
const CONSOLE_BUILT_IN: &str =
    "--verbose --quiet -q --no-interaction -n --ansi --no-ansi --silent --env";

const MOST_STRANGERS: usize = 12;
/// In running text, a flag no longer than this may resemble one of ours by chance.
const CHANCE_LENGTH: usize = 10;

/// How surely a flag is meant to be the project's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Standing {
    /// It stands alone in running text.
    Loose,
    /// It is passed to the project's program, or listed among its flags.
    Ours,
    /// And the flags around it show that the parser's list is complete.
    Closed,
}

pub struct Flags<'a> {
    pub(super) project: &'a Project,
    pub(super) commands: &'a Commands<'a>,
    by_name: FxHashMap<&'a str, Vec<Located<'a, Flag>>>,
    pub(super) computes_flags: bool,
    forwards_flags: bool,
    verdicts: RefCell<FxHashMap<(String, Standing), Option<Finding>>>,
}

impl<'a> Flags<'a> {
    pub fn new(project: &'a Project, commands: &'a Commands<'a>) -> Self {
        let interface = project.interface();
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for flag in interface.flags() {
            flag.fact
                .names
                .iter()
                .for_each(|name| by_name.entry(name.as_str()).or_default().push(flag));
        }
        let computes_flags = interface.files().any(|file| file.computes_flags);
        let forwards_flags = interface.files().any(|file| file.forwards_flags);
        Self {
            project,
            commands,
            by_name,
            computes_flags,
            forwards_flags,
            verdicts: RefCell::default(),
        }
    }

    /// Go spells a long flag with one dash or two.
    pub(super) fn named(&self, name: &str) -> &[Located<'a, Flag>] {
        let other = || {
            if name.len() == 3 {
                self.by_name.get(&name[1..])
            } else {
                self.by_name.get(canonical(name).as_str())
            }
        };
        self.by_name
            .get(name)
            .or_else(other)
            .map_or(&[], Vec::as_slice)
    }

    pub fn findings(&self, runs: &[(&str, &Run)], mentions: &[(&str, &Mention)]) -> Vec<Finding> {
        let (mut passed, mut listings) = (Tally::new(), Tally::new());
        for (_, run) in runs {
            for flag in flags_of(run) {
                // A slip is no sign of flags that come from somewhere else.
                let is_understood =
                    !self.named(&flag.text).is_empty() || self.near_miss(&flag.text).is_some();
                passed.add(self.group(run, flag), &flag.text, is_understood);
            }
        }
        for (doc, Mention { name, listing, .. }) in mentions
            .iter()
            .filter(|(_, mention)| is_judged(&mention.name.text))
        {
            listings.add(
                (*doc, *listing),
                &name.text,
                !self.named(&name.text).is_empty(),
            );
        }

        let mut findings = Vec::new();
        for (doc, run) in runs {
            for flag in flags_of(run) {
                let least = if self.computes_flags || style(&flag.text) != Style::Long {
                    8
                } else if self.forwards_flags {
                    3
                } else {
                    1
                };
                let is_closed =
                    passed.is_closed(&self.group(run, flag), least) && !self.may_forward(run, flag);
                let standing = if is_closed {
                    Standing::Closed
                } else {
                    Standing::Ours
                };
                findings.extend(
                    self.unknown(doc, flag, standing)
                        .or_else(|| self.misplaced(doc, run, flag).filter(|_| is_closed)),
                );
            }
        }
        for (doc, mention) in mentions
            .iter()
            .filter(|(_, mention)| is_judged(&mention.name.text))
        {
            let group = (*doc, mention.listing);
            let standing = match mention.listing {
                // Any script's list of letters looks like ours.
                Some(_)
                    if style(&mention.name.text) == Style::Short
                        && listings.is_closed(&group, 1) =>
                {
                    Standing::Ours
                }
                Some(_) if listings.is_closed(&group, if self.computes_flags { 8 } else { 3 }) => {
                    Standing::Closed
                }
                Some(_) if listings.is_closed(&group, 1) => Standing::Ours,
                // A list with so many strangers is another program's, or a library's.
                Some(_) if listings.missing(&group) > MOST_STRANGERS => continue,
                _ => Standing::Loose,
            };
            findings.extend(self.unknown(doc, &mention.name, standing).or_else(|| {
                self.wrong_short(doc, mention)
                    .filter(|_| standing > Standing::Loose)
            }));
        }
        findings
    }

    /// The flags that are judged together. Where some subcommand hands flags on, each stands alone.
    fn group<'r>(&self, run: &'r Run, flag: &Span) -> (&'r Program, Style, Vec<&'r str>) {
        let words = run.arguments.iter().map(|word| word.text.as_str());
        let commands =
            words.take_while(|word| self.forwards_flags && !self.commands.named(word).is_empty());
        (&run.program, style(&flag.text), commands.collect())
    }

    /// Could the flag be meant for a program that this one starts?
    fn may_forward(&self, run: &Run, flag: &Span) -> bool {
        let before = run.arguments.iter().take_while(|word| *word != flag);
        let mut leading = before.take_while(|word| !word.text.starts_with('-'));
        (self.forwards_flags || self.commands.are_forwarded)
            && leading.any(|word| self.commands.named(&word.text).is_empty())
    }

    /// Docs repeat their flags, and each is judged once.
    fn unknown(&self, doc: &str, flag: &Span, standing: Standing) -> Option<Finding> {
        let mut verdicts = self.verdicts.borrow_mut();
        let verdict = verdicts
            .entry((flag.text.clone(), standing))
            .or_insert_with(|| self.judge(doc, flag, standing));
        verdict.clone().map(|finding| Finding {
            doc: doc.to_owned(),
            line: flag.line,
            column: flag.column,
            ..finding
        })
    }

    fn judge(&self, doc: &str, flag: &Span, standing: Standing) -> Option<Finding> {
        if !self.named(&flag.text).is_empty()
            || self.is_cluster(&flag.text)
            || standing == Standing::Loose && flag.text.len() == 2
        {
            return None;
        }
        let name = canonical(&flag.text);
        let holders = self.project.code().mentioning(&name);
        let defines = |file: &&SourceFile| {
            file.role != Role::Product
                && definitions(file, &name)
                    .iter()
                    .any(|(defined, _)| *defined == name)
        };
        // A test's or an example's script has flags too.
        if standing == Standing::Loose && holders.iter().any(defines) {
            return None;
        }
        let is_code = |file: &&SourceFile| {
            file.role == Role::Product
                && Language::of(&file.path)
                    .is_none_or(|language| language.is_program() || language == Language::Shell)
        };
        let files: Vec<_> = holders.into_iter().filter(is_code).collect();
        let as_written = |other: &str| {
            if style(&flag.text) == Style::OneDash {
                other[1..].to_owned()
            } else {
                other.to_owned()
            }
        };
        let spelled: Vec<_> = files
            .iter()
            .filter(|file| file.traces().has(&flag.text))
            .collect();
        let parses = |file: &SourceFile| {
            file.options()
                .is_some_and(|options| !options.flags.is_empty())
        };
        if spelled
            .iter()
            .any(|file| standing == Standing::Loose || parses(file))
        {
            return None;
        }
        let definitions = |file: &SourceFile| definitions(file, &name);
        if let Some(removal) = trace::removal(self.project, &name, &definitions) {
            let current = |name: &str| {
                self.named(name)
                    .first()
                    .map(|flag| Evidence::line(flag.path, flag.line))
            };
            // Several flags may have been renamed in one hunk.
            let alike = || {
                self.near_miss(&name)
                    .map(|(near, at)| (near.to_owned(), Evidence::line(at.path, at.line)))
                    .filter(|(near, _)| removal.added.contains(near))
            };
            let heir = removal
                .heir(self.project, &definitions, current)
                .or_else(alike)
                .map(|(name, evidence)| (as_written(&name), evidence));
            // A parser that is not understood still spells its flags out.
            let is_spelled = spelled.iter().any(|file| {
                paths::extension(&file.path) == paths::extension(&removal.edit.path)
                    && file.path != removal.edit.path
            });
            let has_moved =
                heir.is_none() && (is_spelled || self.has_moved(&removal, &name, &files, standing));
            return (!has_moved).then(|| removal.finding(doc, flag, "flag", heir));
        }
        if !spelled.is_empty()
            || standing == Standing::Loose && name.len() <= CHANCE_LENGTH
            || listed(CONSOLE_BUILT_IN, &name)
            || self.is_abbreviation(&name)
        {
            return None;
        }
        let finding = |witness, at: Located<Flag>| {
            Finding::new(
                doc,
                flag,
                format!("there is no flag `{}`", flag.text),
                witness,
                Evidence::line(at.path, at.line),
            )
        };
        if let Some((near, at)) = self.near_miss(&name) {
            // JavaScript's parsers take a flag in camel case and with hyphens alike.
            if near.contains(char::is_uppercase) && fold(near) == fold(&name) {
                return None;
            }
            let near = as_written(near);
            return Some(
                finding(Witness::NearMiss, at)
                    .label(format!("the program has `{near}`"))
                    .suggest(Some(near)),
            );
        }
        // A library that is not understood would hold the name as a string, or as an identifier.
        let bare = name.trim_start_matches('-');
        let may_define = |file: &&SourceFile| {
            file.traces().has(bare) && (bare.contains('-') || parses(file))
                || self.computes_flags && bare.contains('-')
        };
        let is_negation = bare.strip_prefix("no-").is_some_and(|rest| {
            self.computes_flags && !self.named(&format!("--{rest}")).is_empty()
        });
        if standing < Standing::Closed || is_negation || files.iter().any(may_define) {
            return None;
        }
        let parser = self
            .project
            .interface()
            .files()
            .max_by_key(|file| file.flags.iter().filter(|flag| flag.is_declared).count())?;
        let fact = parser.fact.flags.iter().find(|flag| flag.is_declared)?;
        Some(
            finding(
                Witness::ClosedList,
                Located {
                    path: parser.path,
                    fact,
                },
            )
            .label("the parser does not define it"),
        )
    }

    /// Did the commit only move the flag, to a kind of definition that is not understood?
    fn has_moved(
        &self,
        removal: &Removal,
        name: &str,
        files: &[&SourceFile],
        standing: Standing,
    ) -> bool {
        let changes = self.project.history().changes_beside(&removal.edit);
        let mut changed = files
            .iter()
            .filter(|file| changes.iter().any(|change| change.path == file.path));
        let is_sweeping = removal.others > 2 && standing < Standing::Closed;
        // Running text may speak of a script that lives on elsewhere, or of a flag that is handed on.
        let was_declared = || {
            let old = self
                .project
                .code_at(&removal.edit.path, removal.edit.old)
                .and_then(|file| file.options());
            old.is_some_and(|old| {
                old.flags
                    .iter()
                    .any(|flag| flag.is_declared && flag.names.iter().any(|other| other == name))
            })
        };
        if standing == Standing::Loose
            && (removal.edit.new.is_none() && is_sweeping || !files.is_empty() && !was_declared())
        {
            return true;
        }
        changed.any(|file| {
            is_sweeping
                || file.traces().has(name)
                || self.computes_flags && file.traces().has(name.trim_start_matches('-'))
        })
    }

    /// `-xvf` and `-j4` are short flags run together, or with a value.
    fn is_cluster(&self, name: &str) -> bool {
        let is_go = |flag: &Located<Flag>| flag.path.ends_with(".go") && flag.names.len() == 1;
        style(name) == Style::OneDash && !self.named(&name[..2]).iter().all(is_go)
    }

    /// Argparse and OptionParser take the start of a flag for the whole.
    fn is_abbreviation(&self, name: &str) -> bool {
        let mut lenient = self
            .project
            .interface()
            .files()
            .filter(|file| file.takes_abbreviations);
        name.len() > 2
            && lenient.any(|file| file.flags.iter().any(|flag| flag.name().starts_with(name)))
    }

    fn near_miss(&self, name: &str) -> Option<(&'a str, Located<'a, Flag>)> {
        let declared = || {
            self.by_name
                .iter()
                .filter(|(_, flags)| flags[0].is_declared)
                .map(|(name, _)| *name)
        };
        let bare = text::near_miss(
            name.strip_prefix("--")?,
            declared().filter_map(|name| name.strip_prefix("--")),
        )?;
        let (near, flags) = self.by_name.get_key_value(format!("--{bare}").as_str())?;
        // `--ipv4` is not a slip for `--ipv6`.
        (text::same_digits(name, near) && !trace::are_opposites(name, near))
            .then_some((*near, flags[0]))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Style {
    Long,
    Short,
    OneDash,
}

fn style(name: &str) -> Style {
    match name.len() {
        _ if name.starts_with("--") => Style::Long,
        2 => Style::Short,
        _ => Style::OneDash,
    }
}

fn canonical(name: &str) -> String {
    if style(name) == Style::OneDash {
        format!("-{name}")
    } else {
        name.to_owned()
    }
}

fn is_judged(word: &str) -> bool {
    word.starts_with('-') && !listed(BUILT_IN, word)
}

fn flags_of(run: &Run) -> impl Iterator<Item = &Span> {
    run.arguments.iter().filter(|word| is_judged(&word.text))
}

/// One name for each flag of a file, so that its aliases do not count as edits of their own: the
/// wanted name, or else the first that is written like it.
fn definitions(file: &SourceFile, wanted: &str) -> Vec<Definition> {
    let form = |name: &str| (name.len() == 2, name.starts_with("--no-"));
    let flags = file.options().unwrap_or_default().flags.into_iter();
    let named = flags.filter_map(|flag| {
        let alike = flag
            .names
            .into_iter()
            .filter(|name| (name.len() == 2) == (wanted.len() == 2));
        Some((
            alike.min_by_key(|name| (name != wanted, form(name) != form(wanted)))?,
            flag.line,
        ))
    });
    named.collect()
}
