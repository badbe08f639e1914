//! Picks out the sentences and badges that say which version of a runtime the project needs.

use serde::{Deserialize, Serialize};

use super::tokens::{Form, Mention};
use crate::base::phrases::{Phrases, phrases};
use crate::base::{paths, text};
use crate::code::manifests::{Runtime, Version};
use crate::docs::{self, BlockKind, Claim, Doc, Framing, Standing};

/// Words of a heading or a lead-in under which a version is the project's requirement.
static REQUIREMENT_TITLES: Phrases = Phrases::new(
    "requirements requirement prerequisites prerequisite requisites prereqs \
    requires required need needs dependencies msrv stack technologies",
);
/// Words of a sentence that states a requirement.
static REQUIRING: Phrases = Phrases::new(
    "require requires required requirement requirements need needs must minimum msrv \
    supports supported support compatible install installed ensure targets",
);
/// Words of a heading about getting the project to run.
static SETUP_TITLES: Phrases = Phrases::new(
    "install installation installing setup started quickstart start build building \
    compatibility support supported version versions development environment overview",
);
/// Words of a sentence whose version is for some part or some readers only.
static PARTIAL: Phrases = Phrases::new(
    "dependency's if when unless optional optionally recommended recommend recommends prefer preferred \
    feature features option flag plugin extra experimental native natively tested since until added \
    introduced available e.g example bug issue cannot older previous prior but except however while branch",
);
/// Words that introduce the versions of one machine, and not the ones that are needed.
static SAMPLE_SETUPS: Phrases =
    Phrases::new("configuration example tested benchmark benchmarks machine assume assuming");
/// Words in the path of a doc about other people's code, or about one release.
static FOREIGN_PAGES: Phrases = Phrases::new("migration upgrade fork forks external faq");

#[derive(Serialize, Deserialize)]
pub struct Need {
    pub runtime: Runtime,
    pub version: Version,
    pub form: Form,
    /// In lower case.
    pub sentence: String,
    pub firmness: Firmness,
    pub is_for_contributors: bool,
}

/// How plainly a mention states what the whole project needs.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Firmness {
    /// It must be the minimum.
    Headline,
    /// It must not be below the minimum.
    Passing,
    /// It must not be a minimum that the project has since raised.
    Aside,
}

pub fn claims(doc: &Doc, found: &[Mention]) -> Vec<Claim<Need>> {
    // A README in a tool's hidden folder says what that tool needs.
    let is_a_tools =
        doc.path.starts_with('.') && docs::is_readme(doc.path) && !doc.path.starts_with(".github/");
    if FOREIGN_PAGES.occur_in(doc.path) || is_a_tools {
        return Vec::new();
    }
    let named = found
        .iter()
        .filter_map(|mention| Some((named(mention)?, mention)));
    let runtimes: Vec<_> = named
        .filter(|(runtime, mention)| is_plausible(*runtime, &mention.version))
        .collect();
    // A section with two versions of one runtime tells releases, features or platforms apart.
    let mut versions = rustc_hash::FxHashMap::<_, Option<Version>>::default();
    let release = |runtime: Runtime, mention: &Mention| {
        runtime
            .normalise(mention.version.clone())
            .truncated(runtime.release_length())
    };
    for &(runtime, mention) in runtimes.iter().filter(|(_, mention)| !mention.is_badge) {
        let known = versions
            .entry((runtime, mention.block.heading))
            .or_insert_with(|| Some(release(runtime, mention)));
        known.take_if(|known| *known != release(runtime, mention));
    }
    let claim = |&(runtime, mention): &(Runtime, &Mention)| {
        let is_alone = mention.is_badge || versions[&(runtime, mention.block.heading)].is_some();
        claim(doc, runtime, mention, is_alone)
    };
    runtimes.iter().filter_map(claim).collect()
}

/// The dot of ".NET" is a token of its own.
fn named(mention: &Mention) -> Option<Runtime> {
    Runtime::named(&mention.name).or_else(|| {
        Runtime::named(&format!("{}{}", mention.qualifier, mention.name))
            .filter(|it| *it == Runtime::Dotnet)
    })
}

/// "Rust 2021" is an edition, and "Python 3" names no release.
fn is_plausible(runtime: Runtime, version: &Version) -> bool {
    match (runtime, &runtime.normalise(version.clone()).0[..]) {
        (Runtime::Node | Runtime::Java, [major, ..]) => (4..100).contains(major),
        // Lower numbers are those of .NET Framework.
        (Runtime::Dotnet, [major, ..]) => (5..100).contains(major),
        (_, [major, _, ..]) => *major < 10,
        _ => false,
    }
}

fn claim(doc: &Doc, runtime: Runtime, mention: &Mention, is_alone: bool) -> Option<Claim<Need>> {
    let sentence = if mention.is_badge {
        String::new()
    } else {
        mention.sentence(doc)
    };
    let (before, after) = sentence
        .split_once(doc.slice(&mention.place))
        .unwrap_or_default();
    // `couchdb-python 0.3` is a library.
    let written = doc.slice(&(doc.sentence(&mention.place).start..mention.place.start));
    if written
        .to_lowercase()
        .contains(&format!("-{} ", mention.name))
        || is_for_a_part(before)
        || is_in_a_footnote(doc, mention)
        || matches!(mention.block.kind, BlockKind::Heading(_)) && !mention.is_badge
    {
        return None;
    }
    let is_for_contributors = doc.framing_around(mention.block).is_for_contributors();
    let stated = Statement::of(doc, mention, &sentence);
    // Any other page says what one feature needs, or the reader's project.
    let is_on_a_topic = !stated.is_on_entry_page && !is_for_contributors && !mention.is_badge;
    if is_on_a_topic && !(stated.is_listed && mention.block.kind == BlockKind::Item) {
        return None;
    }
    // "On Python 3.10 and later, you can …", and "modules, supported by Go 1.11", date a feature.
    let opens_so =
        phrases!("on since").start(&sentence) && text::listed("on since", &mention.qualifier);
    if !stated.is_listed && (opens_so || mention.qualifier == "by") {
        return None;
    }
    let is_minimum = mention.form == Form::Minimum;
    let is_qualified = PARTIAL.occur_in(after) || phrases!("for").occur_in(after);
    // "On Python 3.11, …" tells what happens there.
    let is_circumstance = text::listed("on in with for of from", &mention.qualifier)
        && !phrases!("works runs written built").occur_in(before)
        || !is_minimum
            && doc
                .lead_in(mention.block)
                .is_some_and(|lead_in| SAMPLE_SETUPS.occur_in(&lead_in.plain));
    let is_passing =
        stated.is_headline || is_minimum && stated.is_on_entry_page && stated.is_required;
    let is_in_passing = !mention.is_badge && is_in_parentheses(doc, mention);
    let firmness = match () {
        () if is_in_passing && is_alone && is_passing => Firmness::Aside,
        () if is_in_passing => return None,
        () if stated.is_headline
            && is_alone
            && !is_qualified
            && !stated.is_tabled
            && !is_on_a_topic =>
        {
            Firmness::Headline
        }
        () if is_passing && !stated.is_tabled && (is_alone || is_minimum && stated.is_required) => {
            Firmness::Passing
        }
        () if is_alone
            && !is_circumstance
            && (is_for_contributors || is_minimum && docs::is_readme(doc.path)) =>
        {
            Firmness::Aside
        }
        () => return None,
    };
    let version = runtime.normalise(mention.version.clone());
    let need = Need {
        runtime,
        version,
        form: mention.form,
        sentence,
        firmness,
        is_for_contributors,
    };
    // A tutorial's "Prerequisites" must be enough for the project, so they are checked in full.
    let claim = mention.claim(doc, need);
    Some(if stated.is_listed {
        claim.reframed(Framing::anchored_outside_skills)
    } else {
        claim
    })
}

/// Do the words before a version keep it to one feature, release or kind of reader?
fn is_for_a_part(before: &str) -> bool {
    // "If you build from source, you need…" is a condition that every contributor meets.
    let is_conditional = PARTIAL.occur_in(before) && !before.contains("from source");
    is_conditional
        || phrases!("not support_requires support_needs").occur_in(before)
        || names_a_release(before)
}

/// "(comes with Ruby 3.3)", and not "Ruby (3.3 or later)".
fn is_in_parentheses(doc: &Doc, mention: &Mention) -> bool {
    let before = doc.slice(&(doc.sentence(&mention.place).start..mention.place.start));
    let opened = before.rsplit_once('(').map(|(_, inside)| inside);
    opened.is_some_and(|inside| {
        !inside.contains(')') && text::words(inside).count() > 1 && !REQUIRING.occur_in(inside)
    })
}

fn is_in_a_footnote(doc: &Doc, mention: &Mention) -> bool {
    let before = doc.slice(&(mention.block.place.start..mention.place.start));
    let line = before.rsplit('\n').next().unwrap_or_default().trim_start();
    line.starts_with(|c: char| "¹²³⁴†‡^".contains(c))
        || line.starts_with("\\*")
        || line.starts_with("<sup>")
}

/// Where and how a version is stated.
struct Statement {
    /// In a README, a contributors' guide or a page on installing.
    is_on_entry_page: bool,
    is_required: bool,
    /// Under a heading or a lead-in such as "Requirements".
    is_listed: bool,
    /// It is a badge, stands under "Requirements", or is required where the project is set up.
    is_headline: bool,
    /// A table that is not of requirements compares platforms or releases.
    is_tabled: bool,
}

impl Statement {
    fn of(doc: &Doc, mention: &Mention, sentence: &str) -> Self {
        let block = mention.block;
        let heading = doc
            .headings_over(block)
            .next()
            .map_or("", |heading| &heading.plain);
        let lead_in = doc.lead_in(block).map_or("", |lead_in| &lead_in.plain);
        let is_title = |text: &str, most_words| {
            REQUIREMENT_TITLES.occur_in(text) && text::words(text).count() <= most_words
        };
        let is_listed = is_title(heading, 5) || is_title(lead_in, 25);
        let describes_us = docs::is_readme(doc.path) || doc.standing() == Standing::Instructions;
        let setup_pages = phrases!(
            "index install* setup started quickstart quick_start requirements prerequisites"
        );
        let is_on_entry_page = describes_us || setup_pages.occur_in(paths::stem(doc.path));
        let is_in_setup = SETUP_TITLES.occur_in(heading) || doc.headings_over(block).count() <= 1;
        let is_required =
            REQUIRING.occur_in(sentence) || describes_us && phrases!("uses").occur_in(sentence);
        Self {
            is_on_entry_page,
            is_required,
            is_listed,
            is_headline: mention.is_badge
                || is_listed
                || is_required && is_in_setup && is_on_entry_page,
            is_tabled: matches!(block.kind, BlockKind::Row { .. }) && !is_listed,
        }
    }
}

/// "2.x supports Node 12" and "since v3, Node 12" speak of one line of releases.
fn names_a_release(words: &str) -> bool {
    let is_release = |word: &str| word.contains('.') || word.starts_with('v');
    let pairs = words
        .split(' ')
        .zip(std::iter::once("").chain(words.split(' ')));
    let mut numbers = pairs.filter(|(word, _)| Version::parse(word).is_some() && is_release(word));
    // In "Python 3.10 and Node 20", the first number is another runtime's.
    numbers.any(|(_, previous)| {
        Runtime::named(previous).is_none() && !text::listed(">= > -", previous)
    })
}
