//! Picks out the sentences and badges that say which version of a runtime the project needs.

use serde::{Deserialize, Serialize};

use super::tokens::{Form, Mention};
use crate::base::{paths, text};
use crate::code::manifests::{Runtime, Version};
use crate::docs::{BlockKind, Doc, Span, Stance};
use crate::rules::readers::{self, mentions};

/// Words of a heading or a lead-in under which a version is the project's requirement.
const REQUIREMENT_TITLES: &str = "requirements requirement prerequisites prerequisite requisites prereqs \
    requires required need needs dependencies msrv stack technologies";
/// Words of a sentence that states a requirement.
const REQUIRING: &str = "require requires required requirement requirements need needs must minimum msrv \
    supports supported support compatible install installed ensure targets";
/// Words of a heading about getting the project to run.
const SETUP_TITLES: &str = "install installation installing setup started quickstart start build building \
    compatibility support supported version versions development environment overview";
/// Words of a sentence whose version is for some part or some readers only.
const PARTIAL: &str = "dependency's if when unless optional optionally recommended recommend recommends prefer preferred \
    feature features option flag plugin extra experimental native natively tested since until added \
    introduced available e.g example bug issue cannot older previous prior but except however while branch";
/// Words in the path of a doc about one release, or about other people's code.
const DATED_OR_FOREIGN: &str =
    "announcement migration migrating upgrade upgrading fork forks external faq";

#[derive(Serialize, Deserialize)]
pub struct Claim {
    pub number: Span,
    pub runtime: Runtime,
    pub version: Version,
    pub form: Form,
    /// In lower case.
    pub sentence: String,
    pub standing: Standing,
    pub is_for_contributors: bool,
}

/// How plainly a mention states what the whole project needs.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    /// It must be the minimum.
    Headline,
    /// It must not be below the minimum.
    Passing,
    /// It must not be a minimum that the project has since raised.
    Aside,
}

pub fn claims(doc: &Doc, found: &[Mention]) -> Vec<Claim> {
    if mentions(doc.path, DATED_OR_FOREIGN) {
        return Vec::new();
    }
    let named = found
        .iter()
        .filter_map(|mention| Some((Runtime::named(&mention.name)?, mention)));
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

/// "Rust 2021" is an edition, and "Python 3" names no release.
fn is_plausible(runtime: Runtime, version: &Version) -> bool {
    match (runtime, &runtime.normalise(version.clone()).0[..]) {
        (Runtime::Node | Runtime::Java, [major, ..]) => (4..100).contains(major),
        (_, [major, _, ..]) => *major < 10,
        _ => false,
    }
}

fn claim(doc: &Doc, runtime: Runtime, mention: &Mention, is_alone: bool) -> Option<Claim> {
    let version = runtime.normalise(mention.version.clone());
    let block = mention.block;
    let sentence = if mention.is_badge {
        String::new()
    } else {
        mention.sentence(doc)
    };
    let (before, after) = sentence
        .split_once(doc.slice(&mention.place))
        .unwrap_or_default();
    let is_current = mention.is_badge
        || (doc.stance(&mention.place) < Stance::NotNow
            && doc.sentence_stance(&mention.place) < Stance::Elsewhere);
    // "If you build from source, you need…" is a condition that every contributor meets.
    let is_partial = mentions(before, PARTIAL) && !before.contains("from source");
    let is_one_feature = before.contains("support requires") || before.contains("support needs");
    let is_footnote = before.starts_with(|c: char| "¹²³†‡^".contains(c));
    if !is_current
        || is_partial
        || is_one_feature
        || is_footnote
        || mentions(before, "not")
        || names_a_release(before)
    {
        return None;
    }
    let is_qualified = mentions(after, PARTIAL) || mentions(after, "for");

    let heading = doc
        .headings_over(block)
        .next()
        .map_or("", |heading| &heading.plain);
    let lead_in = doc.lead_in(block).map_or("", |lead_in| &lead_in.plain);
    let is_title = |text: &str, most_words| {
        mentions(text, REQUIREMENT_TITLES) && text::words(text).count() <= most_words
    };
    let is_listed = is_title(heading, 5) || is_title(lead_in, 25);
    let is_entry = readers::is_readme(doc.path) || readers::is_for_contributors(doc.path);
    let is_setup = mentions(heading, SETUP_TITLES) || doc.headings_over(block).count() <= 1;
    let is_setup_page = mentions(
        paths::stem(doc.path),
        "index install installation setup started quickstart requirements",
    );
    let is_required = mentions(&sentence, REQUIRING) || (is_entry && mentions(&sentence, "uses"));
    let is_headline =
        mention.is_badge || is_listed || (is_required && is_setup && (is_entry || is_setup_page));
    let is_minimum = mention.form == Form::Minimum;
    let is_in_passing = is_minimum && (is_entry || is_setup_page) && (is_required || is_setup);
    let is_tabled = matches!(block.kind, BlockKind::Row { .. }) && !is_listed;
    let is_for_contributors = readers::addresses_contributors(doc, block);
    // "On Python 3.11, …" tells what happens there.
    let is_circumstance = text::listed("on in with for of from", &mention.qualifier)
        && !mentions(before, "works runs written built");
    let standing = if is_headline && is_alone && !is_qualified && !is_tabled {
        Standing::Headline
    } else if (is_headline || is_in_passing)
        && !is_tabled
        && (is_alone || (is_minimum && is_required))
    {
        Standing::Passing
    } else if is_alone
        && !is_circumstance
        && (is_for_contributors || (is_minimum && (is_entry || is_setup_page)))
    {
        Standing::Aside
    } else {
        return None;
    };
    Some(Claim {
        number: mention.span(doc),
        runtime,
        version,
        form: mention.form,
        sentence,
        standing,
        is_for_contributors,
    })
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
