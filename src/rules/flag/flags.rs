//! Judges the flags of documented command lines, of listings and of running text.

use rustc_hash::FxHashMap;

use super::claim::{Mention, Run, Usage};
use super::commands::Commands;
use super::spellings::{Abbreviation, Spellings, Style, canonical, style};
use crate::base::memo::Memo;
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::code::options::{Flag, Located, Options};
use crate::code::syntax::Language;
use crate::code::{Placed, SourceFile};
use crate::docs::Claim;
use crate::history::Definition;
use crate::project::{Project, Rows, Table};
use crate::rules::invocation::Program;
use crate::witness::neighbours::{Coverage, Extent};
use crate::witness::slip::Lexicon;
use crate::witness::{Evidence, Reason, Refutation, Tracer, Verdict, holds};
use crate::world::tools::{BUILT_IN_FLAGS, CONSOLE_BUILT_IN};

/// How many of the documented flags must exist before an unknown one among them is reported. It
/// takes more if the parser passes unknown flags on, and more still if it computes some names.
const FEWEST: usize = 1;
const FEWEST_IF_OPEN: usize = 3;
const FEWEST_IF_COMPUTED: usize = 8;
/// If a table or a help text has more than this many flags that our parser lacks, it describes
/// another program, as a pasted `curl --help` does. Its `--silent-modes` is then no typo for our
/// `--silent-mode`.
const MOST_STRANGERS: usize = 12;
/// In running text, a flag no longer than this may resemble one of ours by chance.
const CHANCE_LENGTH: usize = 10;

/// How surely a flag is meant to be the project's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Certainty {
    /// It stands alone in running text.
    Loose,
    /// It is passed to the project's program, or listed among its flags.
    Ours,
    /// As `Ours`, and nearly all the other flags of its table or list exist. One entry may still be
    /// another program's.
    Listed,
    /// In a command line, the flags around it show that the parser's list is complete.
    Closed,
}

/// A flag, how surely it is ours, and the file of its subcommand.
type Question<'a> = (String, Certainty, Option<&'a str>);

/// How many of the flags exist in each table or list of one doc.
type Listings<'a> = Coverage<'a, Option<usize>>;

const TOPIC: &str = "flags";

pub struct Flags<'a> {
    pub(super) project: &'a Project,
    pub(super) commands: &'a Commands<'a>,
    by_name: FxHashMap<&'a str, Vec<Located<'a, Flag>>>,
    /// The declared long flags, without their dashes.
    lexicon: Lexicon,
    spellings: Spellings<'a>,
    tracer: Tracer<'a>,
    pub(super) computes_flags: bool,
    forwards_flags: bool,
    /// Docs repeat their flags, and each is judged once.
    verdicts: Memo<Question<'a>, Verdict>,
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
        let declared = by_name.iter().filter(|(_, flags)| flags[0].is_declared);
        Self {
            project,
            commands,
            lexicon: Lexicon::new(declared.filter_map(|(name, _)| name.strip_prefix("--"))),
            by_name,
            spellings: Spellings::new(interface),
            tracer: Tracer::of_options(project, definitions),
            computes_flags: interface.parsers().any(|file| file.computes_flags),
            forwards_flags: interface.parsers().any(|file| file.forwards_flags),
            verdicts: Memo::default(),
        }
    }

    /// How many of the flags exist that the docs pass to each program.
    pub fn teach(&self, passed: &[(&str, &Run)], lessons: &mut Rows) {
        let mut coverage = Coverage::new();
        for (name, run) in passed.iter().filter(|it| !listed(BUILT_IN_FLAGS, it.0)) {
            // A slip or an abbreviation is no sign of flags that come from somewhere else.
            let is_found = !self.named(name).is_empty()
                || self.near_miss(name).is_some()
                || self.spellings.abbreviation(name).is_some();
            coverage.add(self.group(run, name), name, is_found);
        }
        coverage.teach(lessons, TOPIC);
    }

    pub fn listings<'c>(&self, in_doc: impl Iterator<Item = &'c Claim<Usage>>) -> Listings<'c> {
        let mut listings = Coverage::new();
        for claim in in_doc {
            let name = claim.text();
            if let Usage::Mention(mention) = &claim.what
                && name.starts_with('-')
                && !listed(BUILT_IN_FLAGS, name)
            {
                listings.add(mention.listing, name, !self.named(name).is_empty());
            }
        }
        listings
    }

    /// Go spells a long flag with one dash or two.
    pub(super) fn named(&self, name: &str) -> &[Located<'a, Flag>] {
        let other = || {
            if name.len() == 3 && name.starts_with("--") {
                self.by_name.get(&name[1..])
            } else {
                self.by_name.get(canonical(name).as_str())
            }
        };
        self.by_name
            .get(name)
            .or_else(other)
            .or_else(|| self.by_name.get(self.spellings.declared(name)?))
            .map_or(&[], Vec::as_slice)
    }

    pub(super) fn cite(&self, name: &str) -> Option<Evidence> {
        self.named(name)
            .first()
            .map(|flag| Evidence::of(flag.path, flag.fact))
    }

    pub fn verdict(&self, claim: &Claim<Usage>, listings: &Listings, lessons: &Table) -> Verdict {
        let name = claim.text();
        Reason::MadeAtRunTime.when(listed(BUILT_IN_FLAGS, name))?;
        let certainty = match &claim.what {
            Usage::Argument(run) => self.certainty_in_line(run, name, lessons),
            Usage::Mention(mention) => self.certainty_in_text(listings, mention, name)?,
        };
        let Some(evidence) = self.cite(name) else {
            let home = self.commands.home(claim);
            let question = (name.to_owned(), certainty, home);
            let verdict = (self.verdicts).get(&question, || self.unknown(name, certainty, home));
            return verdict.map(|ruling| self.doubting(ruling, claim));
        };
        let mispaired = match &claim.what {
            Usage::Argument(run) if certainty == Certainty::Closed => self.misplaced(run, name),
            Usage::Mention(mention) if certainty > Certainty::Loose => {
                self.wrong_short(mention, name)
            }
            _ => None,
        };
        mispaired.map_or(holds(evidence), Verdict::from)
    }

    fn certainty_in_line(&self, run: &Run, name: &str, lessons: &Table) -> Certainty {
        let fewest = match () {
            () if self.computes_flags || style(name) != Style::Long => FEWEST_IF_COMPUTED,
            () if self.forwards_flags => FEWEST_IF_OPEN,
            () => FEWEST,
        };
        // After a word that is no subcommand, it may be meant for a program that this one starts.
        let may_forward = (self.forwards_flags || self.commands.are_forwarded)
            && run
                .leading
                .iter()
                .any(|word| self.commands.named(word).is_empty());
        if Extent::learnt(lessons, TOPIC, self.group(run, name)).is_closed(fewest)
            && !may_forward
            && self.commands.resolve(run)
        {
            Certainty::Closed
        } else {
            Certainty::Ours
        }
    }

    fn certainty_in_text(
        &self,
        listings: &Listings,
        mention: &Mention,
        name: &str,
    ) -> Result<Certainty, Reason> {
        let group = mention.listing;
        let is_closed = |fewest| mention.listing.is_some() && listings.is_closed(&group, fewest);
        let fewest = if self.computes_flags {
            FEWEST_IF_COMPUTED
        } else {
            FEWEST_IF_OPEN
        };
        match () {
            // Many programs have `-v` and `-o`, so a short flag is never this surely ours.
            () if is_closed(fewest) && style(name) != Style::Short => Ok(Certainty::Listed),
            () if is_closed(FEWEST) => Ok(Certainty::Ours),
            () if mention.listing.is_some() && listings.missing(&group) > MOST_STRANGERS => {
                Err(Reason::OpenList)
            }
            () => Ok(Certainty::Loose),
        }
    }

    /// The flags that are counted together: those of one program and style. If any subcommand
    /// passes flags on to another program, each subcommand is counted apart.
    fn group<'r>(&self, run: &'r Run, name: &str) -> (&'r Program, Style, &'r [String]) {
        let commands = run
            .leading
            .iter()
            .take_while(|word| self.forwards_flags && !self.commands.named(word).is_empty());
        (&run.program, style(name), &run.leading[..commands.count()])
    }

    /// A flag that no parser of ours is known to have. `home` is the file of its subcommand.
    fn unknown(&self, written: &str, certainty: Certainty, home: Option<&str>) -> Verdict {
        let is_loose = certainty == Certainty::Loose;
        Reason::CommonName.when(self.is_cluster(written))?;
        let name = canonical(written);
        let mut holders = self.project.code().mentioning(&name);
        let runs = |language: Language| language.is_program() || language == Language::Shell;
        holders
            .retain(|file| file.role == Role::Product && Language::of(&file.path).is_none_or(runs));
        let spelled: Vec<_> = holders
            .iter()
            .copied()
            .filter(|file| file.literals().has(written))
            .collect();
        Reason::OpenList.when(spelled.iter().any(|file| is_loose || parses(file)))?;
        // A function that normalises flags, as cobra's does, may map the old name to the new one.
        let is_quoted = |file: &&SourceFile| file.literals().has(name.trim_start_matches('-'));
        Reason::OpenList.when(self.spellings.are_normalised && holders.iter().any(is_quoted))?;
        let as_written =
            |other: &str| other[usize::from(style(written) == Style::OneDash)..].to_owned();

        if let Some(removal) = self.tracer.removal(&name, class(&name)) {
            // Several flags may have been renamed in one hunk.
            let alike = || {
                self.near_miss(&name)
                    .filter(|(near, _)| removal.added().any(|added| added == near))
            };
            let heir = self
                .tracer
                .heir(&removal, |name| self.cite(name))
                .or_else(alike);
            // A parser that is not understood still spells its flags out.
            let path = &removal.edit.path;
            let is_spelled = spelled.iter().any(|file| {
                paths::extension(&file.path) == paths::extension(path) && file.path != *path
            });
            // Any script may once have had the letter.
            Reason::CommonName.when(heir.is_none() && style(written) == Style::Short)?;
            Reason::MadeAtRunTime.when(heir.is_none() && self.may_be_derived(path, &name))?;
            Reason::MayHaveMoved.when(
                heir.is_none()
                    && (is_spelled
                        || is_declared_otherwise(&holders, path, &name)
                        || self.has_moved(&removal, &name, &holders, certainty)),
            )?;
            return removal
                .refutation(
                    "flag",
                    written,
                    heir.map(|(name, at)| (as_written(&name), at)),
                )
                .everywhere()
                .into();
        }
        // `--env.NAME` sets any key of a mapping.
        Reason::MadeAtRunTime.when(name.contains('.'))?;
        let abbreviation = self.spellings.abbreviation(&name);
        Reason::MadeAtRunTime.when(
            listed(CONSOLE_BUILT_IN, &name) || matches!(abbreviation, Some(Abbreviation::Taken)),
        )?;
        Reason::NoWitness.when(!spelled.is_empty() || is_loose && name.len() <= CHANCE_LENGTH)?;
        let message = format!("there is no flag `{written}`");
        if let Some((near, evidence)) = self.near_miss(&name) {
            // Ruby's parser takes `_` for `-`.
            Reason::MadeAtRunTime
                .when(evidence.path.ends_with(".rb") && name.replace('_', "-") == near)?;
            let near = as_written(&near);
            return Refutation::slip(message, &near, evidence)
                .label(format!("the program has `{near}`"))
                .into();
        }
        Reason::OpenList.when(
            certainty < Certainty::Closed
                || self.commands.has_foreign_groups
                || self.may_be_unread(&name, &holders),
        )?;
        let (label, evidence) = match abbreviation {
            Some(Abbreviation::Ambiguous(first, second)) => (
                format!("it could be `{first}` or `{second}`"),
                self.cite(first),
            ),
            _ => (
                "the parser does not define it".into(),
                self.cite_parser(home),
            ),
        };
        Refutation::unlisted(message, evidence.ok_or(Reason::OpenList)?)
            .label(label)
            .into()
    }

    /// The first flag of the file at `home`, or else of the one that has the most.
    fn cite_parser(&self, home: Option<&str>) -> Option<Evidence> {
        let declared =
            |file: &Located<'a, Options>| file.fact.flags.iter().filter(|flag| flag.is_declared);
        let parsers =
            (self.project.interface().parsers()).filter(|file| declared(file).next().is_some());
        let parser =
            parsers.max_by_key(|file| (Some(file.path) == home, declared(file).count()))?;
        Some(Evidence::of(parser.path, declared(&parser).next()?))
    }

    /// A library that is not understood would hold the name as a string, or as an identifier.
    fn may_be_unread(&self, name: &str, holders: &[&SourceFile]) -> bool {
        let bare = name.trim_start_matches('-');
        let is_negation = bare
            .strip_prefix("no-")
            .is_some_and(|rest| !self.named(&format!("--{rest}")).is_empty());
        let is_quoted =
            |file: &&SourceFile| file.literals().has(bare) && (bare.contains('-') || parses(file));
        holders.iter().any(is_quoted)
            || self.computes_flags && (is_negation || bare.contains('-') && !holders.is_empty())
    }

    /// `-xvf` and `-j4` are short flags run together, or with a value.
    fn is_cluster(&self, name: &str) -> bool {
        let is_go = |flag: &Located<Flag>| flag.path.ends_with(".go") && flag.names.len() == 1;
        style(name) == Style::OneDash && !self.named(&name[..2]).iter().all(is_go)
    }

    fn near_miss(&self, name: &str) -> Option<(String, Evidence)> {
        let near = format!("--{}", self.lexicon.nearest(name.strip_prefix("--")?)?);
        self.cite(&near).map(|evidence| (near, evidence))
    }
}

/// The file that lost the flag, or one named after it, still has its bare name as a string.
fn is_declared_otherwise(holders: &[&SourceFile], path: &str, name: &str) -> bool {
    holders.iter().any(|file| {
        paths::stem(&file.path).starts_with(paths::stem(path))
            && paths::parent(&file.path) == paths::parent(path)
            && file.literals().has(name.trim_start_matches('-'))
    })
}

fn parses(file: &SourceFile) -> bool {
    file.options()
        .is_some_and(|options| !options.flags.is_empty())
}

/// A rename stays within one class: `--fast` is not taken to have become `-f` or `--no-fast`.
fn class(name: &str) -> &'static str {
    match () {
        () if style(name) == Style::Short => "short",
        () if ["--no-", "--skip-"]
            .iter()
            .any(|start| name.starts_with(start)) =>
        {
            "negation"
        }
        // Some parsers take `--dryRun` and `--dry_run` besides `--dry-run`.
        () if name.contains(|c: char| c == '_' || c.is_uppercase()) => "respelt",
        () => "long",
    }
}

fn definitions(options: Options, wanted: &str) -> Vec<Definition> {
    let flags = options.flags.into_iter();
    let names = flags.flat_map(|flag| {
        let line = flag.line();
        flag.names.into_iter().map(move |name| (name, line))
    });
    names.filter(|(name, _)| class(name) == wanted).collect()
}
