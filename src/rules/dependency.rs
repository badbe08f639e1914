//! The `dependency` rule.

use serde::{Deserialize, Serialize};

use super::{Docket, Rule, Verdicts, managers, rule};
use crate::base::names::fold;
use crate::base::order::Order;
use crate::base::paths::{self, Role};
use crate::base::phrases::{Phrases, phrases};
use crate::base::text::{self, listed};
use crate::code::Word;
use crate::code::manifests::technologies::GROUPS;
use crate::code::manifests::{Defined, Ecosystem, without_major};
use crate::code::symbols::{Presence, is_word_list};
use crate::docs::{Block, BlockKind, Claim, Doc, Framing, Mood, is_readme};
use crate::history::Edit;
use crate::project::{Project, Statement};
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds};
use crate::world::packages::{CONFIGURED, TEST_RUNNERS, UNGROUPED_TOOLS};

rule! {
    /// A library or a tool that a doc says the project uses, and that it does not.
    ///
    /// It reads sentences such as "built with X" and "we use X", and lists under headings such as
    /// "Tech stack".
    ///
    /// | Witness | Example |
    /// |---|---|
    /// | history | "Built with Express", and a commit took `express` from the manifests; "CI runs on Travis", and `.travis.yml` was deleted |
    /// | history | "Tests run with Jest" in a doc for contributors, and a commit traded `jest` for another test runner |
    /// | closed list | "The package manager is npm" in such a doc, and `package.json` asks for pnpm |
    /// | closed list | "The schema is managed by Prisma" in a doc for contributors, and no manifest or source file names it |
    ///
    /// Left alone: anything that the code or its configuration still names, comparisons, credits,
    /// and what the reader may use with the project.
    Dependency = "dependency"
}

/// Words that lead up to the name of something in use.
static CUES: Phrases = Phrases::new(
    "uses we_use using built_with built_on built_upon built_using powered_by based_on written_in written_with \
    managed_by managed_with handled_by backed_by relies_on rely_on depends_on used_with made_with runs_on via",
);
/// The cues that cannot be advice to the reader.
static FIRM_CUES: Phrases =
    Phrases::new("uses we built powered managed handled backed relies depends used made written");
static STACK_HEADINGS: Phrases = Phrases::new("stack technologies tech");
static DESIGN_HEADINGS: Phrases =
    Phrases::new("built dependencies libraries architecture tooling technology");
/// Words that make a sentence a comparison, a choice or a thank-you.
static HEDGES: Phrases = Phrases::new(
    "not no never don't doesn't without unlike instead than similar inspired inspiration alternative alternatives compatible \
    equivalent versus vs thanks fork forked port ported derived adapted or you your you're can may avoid users",
);

#[derive(Serialize, Deserialize)]
pub struct Use {
    /// It is said of this repository, and could not be about the reader's.
    is_firm: bool,
    /// A doc for contributors calls it the package manager.
    is_manager: bool,
}

impl Rule for Dependency {
    type What = Use;

    fn claims(doc: &Doc) -> Vec<Claim<Use>> {
        let blocks = doc
            .blocks
            .iter()
            .filter(|block| block.language().is_none() && block.is_written());
        blocks
            .flat_map(|block| {
                manager_in(doc, block)
                    .into_iter()
                    .chain(claims_in(doc, block))
            })
            .collect()
    }

    fn judge(project: &Project, docket: &Docket<Use>) -> Verdicts {
        docket.each(|claim| judge(project, claim))
    }
}

/// The one package manager that a text about the package manager names.
fn manager_in(doc: &Doc, block: &Block) -> Option<Claim<Use>> {
    let is_about_it = phrases!("package_manager").occur_in(&block.plain)
        && doc.framing_around(block).is_for_contributors();
    let text = doc.slice(&block.place);
    let mut names = managers::named_in(if is_about_it { text } else { "" });
    let name = names
        .next()
        .filter(|first| names.all(|other| other.eq_ignore_ascii_case(first)))?;
    let place = doc.place_of(name);
    let sentence = doc.slice(&doc.sentence(&place));
    let is_said = phrases!("package_manager").occur_in(sentence) && !HEDGES.occur_in(sentence);
    is_said.then(|| {
        doc.claim(
            &place,
            Use {
                is_firm: true,
                is_manager: true,
            },
        )
    })
}

fn claims_in(doc: &Doc, block: &Block) -> Vec<Claim<Use>> {
    let is_for_contributors = doc.framing_around(block).is_for_contributors();
    // An item nested under "- `express`" lists what that library uses, and not what we do.
    let is_nested = block
        .item
        .is_some_and(|item| doc.slice(&doc.blocks[item].place).starts_with(['`', '[']));
    let is_entry = matches!(block.kind, BlockKind::Item | BlockKind::Row { .. }) && !is_nested;
    let is_under = |headings: &Phrases| {
        let column_titles = if let BlockKind::Row { header, .. } = block.kind {
            doc.blocks.get(header)
        } else {
            None
        };
        is_entry
            && doc
                .headings_over(block)
                .take(2)
                .chain(column_titles)
                .any(|title| headings.occur_in(&title.plain))
    };
    let is_about_us = is_for_contributors
        || is_readme(doc.path)
        || STACK_HEADINGS.occur_in(doc.path)
        || DESIGN_HEADINGS.occur_in(doc.path);
    let is_in_stack = is_about_us && is_under(&STACK_HEADINGS);
    let is_listed = is_in_stack || is_about_us && is_under(&DESIGN_HEADINGS);
    if !is_listed && !is_for_contributors && !CUES.occur_in(&block.plain) {
        return Vec::new();
    }
    let mut claims = Vec::new();
    for name in names(doc.slice(&block.place)) {
        let place = doc.place_of(name);
        let sentence = doc.sentence(&place);
        let before = doc.slice(&(sentence.start..place.start)).to_lowercase();
        let cue = CUES.find(&before).last().map(|(_, cue)| cue);
        let is_firm_cue = cue.is_some_and(|cue: &str| FIRM_CUES.occur_in(cue));
        let is_configured = is_for_contributors
            && (CONFIGURED.iter().any(|(tool, _)| *tool == name)
                || listed(TEST_RUNNERS, &name.to_lowercase()));
        if !(is_firm_cue || is_listed || is_for_contributors && cue.is_some() || is_configured)
            || phrases!("recommend*").occur_in(&before)
            || HEDGES.occur_in(
                before
                    .strip_prefix("in ")
                    .and_then(|rest| rest.split_once(", "))
                    .map_or(&before, |(_, main)| main),
            )
        {
            continue;
        }
        let is_firm = (is_for_contributors && is_firm_cue || is_in_stack)
            && !HEDGES.occur_in(doc.slice(&sentence));
        let claim = doc.claim(
            &place,
            Use {
                is_firm,
                is_manager: false,
            },
        );
        // A tool that "can be used, e.g. X" is the reader's choice, even after we dropped it.
        match claim.framing.mood {
            Mood::Example
                if !before
                    .trim_end_matches([' ', '[', '`', '*'])
                    .ends_with(" uses") => {}
            _ => claims.push(claim.reframed(Framing::stated)),
        }
    }
    claims
}

/// What could name a package: a word with a capital or in markup, or two such words.
fn names(text: &str) -> Vec<&str> {
    let is_edge = |c: char| !c.is_alphanumeric() && !"-_./@:".contains(c);
    let offset = |word: &str| text::offset(text, word);
    let words = text
        .split(is_edge)
        .map(|word| word.trim_end_matches(['.', ':']))
        .filter(|word| word.len() > 1 && !word.contains("//"));
    let mut names = Vec::new();
    let mut previous: Option<&str> = None;
    for word in words {
        let (before, after) = (&text[..offset(word)], &text[offset(word) + word.len()..]);
        let is_marked = before.ends_with(['`', '[', '*'])
            && after.starts_with(['`', ']', '*', ' '])
            && (!before.ends_with('`') || after.starts_with('`'));
        let last_words = before
            .rsplitn(4, ' ')
            .nth(3)
            .map_or(before, |earlier| &before[earlier.len()..]);
        let follows_cue = before.ends_with(' ') && CUES.end(last_words);
        let is_capital = word.starts_with(char::is_uppercase);
        if let Some(first) =
            previous.filter(|first| is_capital && &before[offset(first) + first.len()..] == " ")
        {
            names.push(&text[offset(first)..offset(word) + word.len()]);
        }
        // In "uses standard serializers", the word after the cue describes the next.
        let is_last = !after.starts_with(' ') || phrases!("for and to as with in on").start(after);
        names.extend((is_capital || is_marked || follows_cue && is_last).then_some(word));
        previous = is_capital.then_some(word);
    }
    names
}

fn judge(project: &Project, claim: &Claim<Use>) -> Verdict {
    let (doc, name) = (&*claim.doc, claim.text());
    if claim.is_manager {
        return managers::verdict(project, paths::parent(doc), name);
    }
    if let Some(edit) = traded_runner(project, name).filter(|_| claim.framing.is_for_contributors())
    {
        return Refutation::removed(format!("the tests no longer run with {name}"), &edit, None)
            .if_mentioned_before()
            .into();
    }
    let files = project.code().mentioning(name);
    // JavaScript imports a package by a string, so a variable called `moment` does not show that
    // the package is used.
    let is_named = |file: &&crate::code::SourceFile| match file.presence(name) {
        Presence::Absent | Presence::Mentioned => false,
        Presence::Used => !name.starts_with(char::is_lowercase) || !is_javascript(&file.path),
        _ => true,
    };
    if let Some(file) = files
        .iter()
        .find(|file| !is_word_list(&file.path) && is_named(file))
    {
        return holds(Evidence::path(&file.path));
    }
    let is_declared = || {
        project
            .manifests()
            .iter()
            .flat_map(|file| &file.dependencies)
            .any(|dependency| is_part_of(name, &dependency.name))
    };
    if let Some(edit) = dropped_package(project, name).or_else(|| dropped_tool(project, name)) {
        // A tool that still has its settings here is installed some other way.
        let own = format!(
            ".{}.",
            name.split('-').next().unwrap_or(name).to_lowercase()
        );
        let is_set_up = project.tree.children("").any(|it| it.starts_with(&own));
        // TypeScript needs no package: the runtime may compile it.
        let is_a_language = name.eq_ignore_ascii_case("typescript")
            && project
                .code()
                .files()
                .iter()
                .any(|it| paths::extension(&it.path) == "ts");
        Reason::MayHaveMoved.when(
            is_declared() || is_set_up || is_a_language || is_named_otherwise(project, name),
        )?;
        // "Some pull requests still carry checks from Travis", written after Travis was dropped, is
        // not stale.
        return Refutation {
            needs_prior_mention: !claim.is_firm,
            ..Refutation::removed(format!("the project no longer uses {name}"), &edit, None)
        }
        .into();
    }
    let is_well_known = || {
        listed(UNGROUPED_TOOLS, name)
            || GROUPS
                .iter()
                .filter(|(label, ..)| *label != "Database")
                .flat_map(|(.., table)| *table)
                .any(|(title, _)| *title == name)
    };
    Reason::NoWitness.unless(claim.is_firm && files.is_empty() && is_well_known())?;
    Reason::OpenList.when(is_declared() || is_brought_by_another(project, name))?;
    Reason::Unreadable.when(project.manifests().any_broken(|_, kind| kind.is_package()))?;
    let manifest = project
        .manifests()
        .above(paths::parent(doc))
        .chain(project.manifests().product())
        .find(|file| file.kind.is_package() && !file.dependencies.is_empty())
        .ok_or(Reason::OpenList)?;
    Reason::MayExist.when(
        project
            .tree
            .files()
            .iter()
            .any(|file| crate::code::words(&file.path).any(|word| word == Word::new(name))),
    )?;
    let refutation = Refutation::unlisted(
        format!("the project does not use {name}"),
        Evidence::path(&manifest.path),
    );
    refutation.label("in no manifest and no source file").into()
}

/// `kiln-go` may now be `kiln.dev/kiln`, and `clay-roots` come with the feature `tls-clay-roots`.
fn is_named_otherwise(project: &Project, name: &str) -> bool {
    let mut dependencies = project.manifests().dependencies();
    let bare = name
        .rsplit_once('-')
        .filter(|(_, end)| listed("go js py rs", &end.to_lowercase()));
    let ending = format!("-{name}");
    let mut entries = project
        .manifests()
        .iter()
        .flat_map(|file| &file.definitions);
    bare.is_some_and(|(bare, _)| dependencies.any(|(_, it)| names_package(bare, &it.name)))
        || entries.any(|it| it.what == Defined::Feature && it.name.ends_with(&ending))
}

fn is_javascript(path: &str) -> bool {
    use crate::code::syntax::Language;
    Language::of(path) == Some(Language::JavaScript)
}

/// Does a manifest have the technology under its package's name, such as `next` for Next.js?
fn is_brought_by_another(project: &Project, name: &str) -> bool {
    let packages = GROUPS
        .iter()
        .flat_map(|(.., table)| *table)
        .filter(|(title, _)| *title == name)
        .flat_map(|(_, packages)| packages.split(' '));
    packages.into_iter().any(|package| {
        project
            .manifests()
            .dependencies()
            .any(|(_, dependency)| dependency.name.starts_with(package.trim_end_matches('*')))
    })
}

/// Is this the package's whole name, or its name without a scope, group or host?
fn names_package(name: &str, package: &str) -> bool {
    let short = without_major(package)
        .rsplit(['/', ':'])
        .next()
        .unwrap_or(package);
    let is_generic = short != package
        && listed(
            "core cli client server api sdk utils common types node react test parser plugin",
            short,
        );
    let word = Word::new(name);
    word == Word::new(package)
        || word == Word::new(short) && !is_generic && !package.starts_with("@types/")
}

/// Does a package bear the name, perhaps among other words, as `tailwind-merge` does?
fn is_part_of(name: &str, package: &str) -> bool {
    name.strip_prefix(package)
        .is_some_and(|rest| rest.starts_with(['-', '_']))
        || crate::code::words(package).any(|word| word == Word::new(name))
        || names_package(name, package)
        || name.starts_with(char::is_uppercase) && fold(package).contains(&fold(name))
}

/// The edit that took a package of this name from a manifest.
fn dropped_package(project: &Project, name: &str) -> Option<Edit> {
    let mut manifests = Vec::new();
    for edit in project.history().edits_dropping(name) {
        // Not every manifest is traced word by word, but the code that imported the package is.
        manifests.extend(
            project
                .manifests()
                .above(paths::parent(&edit.path))
                .filter(|file| {
                    file.kind
                        .ecosystem()
                        .is_some_and(|kind| kind != Ecosystem::Npm)
                })
                .map(|file| file.path.clone()),
        );
        manifests.extend(crate::code::manifests::is_manifest(&edit.path).then_some(edit.path));
    }
    manifests.order();
    manifests.dedup();
    let losses = manifests
        .iter()
        .filter(|path| Role::of(path) == Role::Product)
        .flat_map(|path| project.manifest_losses(path));
    let is_it = |statement: &Statement| matches!(statement, Statement::DependsOn { name: package, .. } if names_package(name, package));
    losses
        .filter(|loss| is_it(&loss.statement))
        .map(|loss| loss.edit)
        .min_by_key(|edit| edit.depth)
}

/// The edit that took a test runner away, where the project has another now. The code may well keep
/// the old one's name, as in `jest-dom`.
fn traded_runner(project: &Project, name: &str) -> Option<Edit> {
    let runner = name.to_lowercase();
    listed(TEST_RUNNERS, &runner).then_some(())?;
    let declared = || {
        project
            .manifests()
            .iter()
            .flat_map(|file| &file.dependencies)
    };
    // `ts-jest`, `jest-expo` and `pytest-cov` bring their runner along.
    let brings_it = |package: &str| {
        is_part_of(name, package) && !package.starts_with('@') && !package.starts_with("eslint-")
    };
    let is_traded = declared().any(|it| listed(TEST_RUNNERS, &it.name))
        && !declared().any(|it| brings_it(&it.name));
    is_traded.then(|| dropped_package(project, name))?
}

fn dropped_tool(project: &Project, name: &str) -> Option<Edit> {
    let (_, path) = CONFIGURED
        .iter()
        .find(|(tool, path)| tool.eq_ignore_ascii_case(name) && !project.tree.contains(path))?;
    (project.history().deletion(path)).filter(|_| project.tree.files_named(path).next().is_none())
}
