//! The product's name, its own sentence about itself, and its vision.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::base::data::{self, Format};
use crate::base::names::fold;
use crate::base::phrases::{Phrases, phrases};
use crate::base::text::{self, listed};
use crate::context::prose::{
    Kind, Page, Passage, Statement, first_sentence, sentences, split_lead, tidy, word_count,
};
use crate::docs::{self, Doc};

pub static VISION_SECTIONS: Phrases =
    Phrases::new("vision mission project_goal* our_goal* philosophy purpose");
static VISION_PHRASES: Phrases = Phrases::new(
    "our_mission our_vision our_goal mission_is_to vision_is_to goal_is_to aims_to aim_is_to we_believe \
    goal_of_this_project",
);
static ABOUT_SECTIONS: Phrases = Phrases::new(
    "about overview introduction intro description what_is what's_this summary synopsis project_definition \
    elevator_pitch project_context purpose 简介 介绍 概要 概述 소개 über einführung à_propos présentation acerca descripción \
    introducción sobre описание",
);
/// A heading made with one of these names a kind of document or section, not a product.
const DOCUMENT_WORDS: &str = "readme readme.md claude.md agents.md gemini.md guide guides guidelines guidance instructions rules conventions \
    documentation docs contributing installation install usage overview introduction about features contents started setup \
    architecture commands development testing license notes requirements reference configuration index quickstart important warning deprecated notice \
    stop attention critical mandatory";
const PLACEHOLDERS: &str = "claude agents agent project home context memory repository title logo banner image icon screenshot header hero demo";
const PICTURE_WORDS: &str =
    "logo logotype banner icon wordmark header hero image the project light dark";
/// What follows a product's name in a sentence that defines it.
const COPULAS: &str = "is are ist est es é è";
const VERBS: &str = "provides lets helps makes turns gives allows enables offers brings connects runs converts checks keeps finds \
    manages builds creates generates implements adds automates tracks aims";
const NOT_SUBJECTS: &str =
    "if when this it there here that these they we you i what which the a an everything all each";
/// In a file for agents, a sentence with one of these is an order.
static ORDERS: Phrases = Phrases::new(
    "always never must should don't do_not when before use run read keep you guidance guide* instructions rules \
    agents assistant*",
);
/// A sentence that opens so goes on from another, or tells a story.
const ASIDES: &str = "additionally also although because but furthermore however i if moreover since unlike when while";
const MAX_PITCHES: usize = 8;

#[derive(Default, Serialize, Deserialize)]
pub struct Identity {
    /// From the title, or the front matter.
    title: Option<String>,
    /// From a lesser heading that opens the page, a logo, or a title such as "Kiln development guide".
    hints: Vec<String>,
    pitches: Vec<Pitch>,
    pub vision: Option<Statement>,
}

/// A sentence that may be the description.
#[derive(Serialize, Deserialize)]
struct Pitch {
    statement: Statement,
    /// The name that it defines, as in "Kiln is a build tool".
    subject: Option<String>,
    /// It reads like "A build tool" or "This is a build tool".
    is_definition: bool,
    /// It stands in the introduction or under a heading such as "About".
    is_opening: bool,
    is_about: bool,
}

impl Identity {
    pub fn of(doc: &Doc, page: &Page) -> Self {
        let mut identity = Self::default();
        let matter = data::parse(Format::Yaml, doc.front_matter).ok();
        let field = |key| {
            matter.as_ref()?.get(key).and_then(|node| {
                Some(Statement {
                    text: tidy(node.as_str()?),
                    line: node.line + 1,
                })
            })
        };
        let title = title(page).map(|index| &page.passages[index]);
        if let Some(title) = title {
            identity.read_title(title);
        }
        identity.title = identity
            .title
            .take()
            .or_else(|| name_in(&field("title")?.text));
        identity.hints.extend(logo_name(doc));

        let opening = opening(page);
        for (index, passage) in page.passages.iter().enumerate() {
            let part = opening.iter().position(|part| part.contains(&index));
            let pitch =
                pitch(passage, part).filter(|pitch| pitch.is_opening || pitch.subject.is_some());
            let is_about_work = |pitch: &Pitch| {
                let lower = pitch.statement.text.to_lowercase();
                phrases!("monorepo").occur_in(&lower)
                    || !pitch.is_definition
                        && (passage.level().is_some() || ORDERS.occur_in(&lower))
            };
            identity.pitches.extend(
                pitch.filter(|pitch| !docs::is_agent_file(doc.path) || !is_about_work(pitch)),
            );
        }
        let slogan = title.and_then(|title| {
            let lower = title.lower.as_str();
            // "A small, fast planner" has no name before its comma.
            let is_whole =
                (lower.starts_with("a ") || lower.starts_with("an ")) && word_count(lower) > 4;
            let said = if is_whole {
                &title.text
            } else {
                split_title(&title.text).1?
            };
            Some(title.saying(said))
        });
        for statement in [field("description"), slogan]
            .into_iter()
            .flatten()
            .filter(|slogan| word_count(&slogan.text) >= 3)
        {
            let at = identity
                .pitches
                .iter()
                .take_while(|pitch| pitch.is_opening)
                .count()
                .min(MAX_PITCHES - 1);
            identity.pitches.insert(
                at,
                Pitch {
                    is_definition: is_definition(&statement.text),
                    statement,
                    subject: None,
                    is_opening: true,
                    is_about: false,
                },
            );
        }
        identity.pitches.truncate(MAX_PITCHES * 2);
        identity.vision = vision(page);
        identity
    }

    fn read_title(&mut self, title: &Passage) {
        let text = tidy(&title.text);
        match name_in(&text) {
            Some(name) if title.level() == Some(1) => self.title = Some(name),
            Some(name) => self.hints.push(name),
            None => {
                let head = split_title(&text).0.split(' ');
                let before = head
                    .take_while(|word| !listed(DOCUMENT_WORDS, &word.to_lowercase()))
                    .collect::<Vec<_>>();
                self.hints.extend(name_in(&before.join(" ")));
            }
        }
    }

    pub fn has_title(&self) -> bool {
        self.title.is_some()
    }

    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The title, if the page goes on to say what that is. Notes for agents often have a warning there.
    pub fn defined_title(&self) -> Option<&str> {
        let title = self.title()?;
        let defines = |pitch: &Pitch| {
            let subject = pitch.subject.as_deref();
            subject.map_or(pitch.is_definition, |subject| fold(subject) == fold(title))
        };
        self.pitches.iter().any(defines).then_some(title)
    }

    /// The best name on the page. `package` is the manifest's, which confirms a doubtful one.
    pub fn name(&self, package: Option<&str>) -> Option<&str> {
        let subjects = || {
            self.pitches
                .iter()
                .filter_map(|pitch| pitch.subject.as_deref())
        };
        let hints = || self.hints.iter().map(String::as_str);
        let is_confirmed = |name: &&str| {
            subjects()
                .chain(hints())
                .map(fold)
                .chain(package.map(fold))
                .filter(|other| *other == fold(name))
                .count()
                > 1
        };
        let defined = self
            .pitches
            .iter()
            .filter(|pitch| pitch.is_opening && pitch.is_definition)
            .find_map(|pitch| pitch.subject.as_deref());
        let doubtful = || hints().next().filter(|_| package.is_none());
        let confirmed = subjects().chain(hints()).find(is_confirmed);
        // A heading that shares nothing with a name that two others give is a section's.
        let is_name = |title: &&str| {
            let shares =
                |name: &str| fold(title).contains(&fold(name)) || fold(name).contains(&fold(title));
            confirmed.is_none_or(shares) || subjects().any(shares) || package.is_some_and(shares)
        };
        self.title()
            .filter(is_name)
            .or(confirmed)
            .or(defined)
            .or_else(doubtful)
    }

    /// The product's own sentence. With `strictly`, only one that plainly says what it is.
    pub fn description(&self, name: &str, strictly: bool) -> Option<&Statement> {
        let is_part = |part: &str, whole: &str| {
            fold(part) == fold(whole)
                || text::has_phrase(&whole.to_lowercase(), &part.to_lowercase())
        };
        let is_ours = |pitch: &Pitch| {
            pitch
                .subject
                .as_deref()
                .is_some_and(|subject| is_part(subject, name) || is_part(name, subject))
        };
        let opening = || {
            self.pitches
                .iter()
                .filter(|pitch| pitch.is_opening && !is_aside(&pitch.statement.text))
        };
        let defines =
            |pitch: &&Pitch| pitch.is_definition && (pitch.subject.is_none() || is_ours(pitch));
        let first = opening()
            .next()
            .filter(|pitch| !strictly || pitch.is_about || is_ours(pitch));
        let first =
            first.filter(|pitch| pitch.subject.is_none() || is_ours(pitch) || self.title.is_some());
        // A later "A ..." is more often about a part, so it has to follow closely.
        let defining = opening()
            .take(2)
            .find(defines)
            .filter(|pitch| is_ours(pitch) || first.is_none_or(|first| !is_telling(first)));
        let named = || opening().filter(|pitch| is_ours(pitch)).find(defines);
        let anywhere = || {
            self.pitches
                .iter()
                .filter(|pitch| is_ours(pitch))
                .find(defines)
        };
        let best = opening()
            .next()
            .filter(defines)
            .filter(|pitch| word_count(&pitch.statement.text) >= 7)
            .or_else(named)
            .or(defining)
            .or(first)
            .or_else(anywhere);
        best.map(|pitch| &pitch.statement)
    }
}

/// Is it long enough to say what the product does?
fn is_telling(pitch: &Pitch) -> bool {
    word_count(&pitch.statement.text) >= 5
}

/// The heading that opens the page. A first-level one may follow a notice or a few lines of links.
fn title(page: &Page) -> Option<usize> {
    let mut headings = page.passages.iter().enumerate().filter(|(_, passage)| {
        passage.level().is_some() && !passage.quoted && !passage.is_notice()
    });
    let (first, heading) = headings.next().or_else(|| {
        page.passages
            .first()
            .filter(|first| first.level().is_some())
            .map(|first| (0, first))
    })?;
    let prose_above = page.passages[..first]
        .iter()
        .filter(|passage| pitch(passage, None).is_some())
        .count();
    let is_section = heading
        .label()
        .is_some_and(|label| ABOUT_SECTIONS.occur_in(label) && heading.level() > Some(1));
    (!is_section && prose_above <= if heading.level() == Some(1) { 2 } else { 0 }).then_some(first)
}

/// The introduction, and then what stands directly under each heading such as "About".
pub fn opening(page: &Page) -> Vec<Range<usize>> {
    let is_section = |passage: &Passage| passage.level().is_some() && !passage.quoted;
    let up_to_heading = |start: usize| {
        start
            ..page.passages[start..]
                .iter()
                .position(is_section)
                .map_or(page.passages.len(), |length| start + length)
    };
    let mut start = title(page).map_or(0, |title| title + 1);
    // A slogan may be set as a heading directly under the title.
    let is_slogan = |passage: &Passage| is_section(passage) && is_slogan(passage);
    let slogan = page.passages.get(start).is_some_and(is_slogan);
    start += usize::from(slogan);
    let mut parts = Vec::new();
    parts.push(0..up_to_heading(start).end);
    let is_about = |passage: &Passage| {
        passage.label().is_some_and(|label| {
            word_count(label) <= 6
                && ABOUT_SECTIONS.occur_in(label)
                && !phrases!("architecture structure api").occur_in(label)
        })
    };
    let headings = page
        .passages
        .iter()
        .enumerate()
        .skip(start)
        .filter(|(_, passage)| is_section(passage));
    parts.extend(
        headings
            .take(4)
            .filter(|(_, heading)| is_about(heading))
            .map(|(index, _)| up_to_heading(index + 1)),
    );
    parts
}

fn is_slogan(heading: &Passage) -> bool {
    let label = heading.label().unwrap_or_default();
    heading.level() > Some(1)
        && word_count(label) >= 4
        && !heading.text.ends_with('?')
        && !ABOUT_SECTIONS.occur_in(label)
        && !text::words(label).any(|word| listed(DOCUMENT_WORDS, word))
}

/// `part` is the passage's place in the opening, if it has one.
fn pitch(passage: &Passage, part: Option<usize>) -> Option<Pitch> {
    let is_defining_title = || {
        passage.level() == Some(1)
            && word_count(&passage.text) > 5
            && subject(&tidy(&passage.text)).is_some_and(|(_, defines)| defines)
    };
    let is_prose = passage.kind == Kind::Paragraph
        || part == Some(0) && (is_slogan(passage) || is_defining_title());
    if !is_prose
        || passage.is_navigation()
        || passage.text.starts_with(['“', '"', '@', '[', ':', '{'])
    {
        return None;
    }
    let text = tidy(&passage.text);
    let defining = sentences(&text)
        .take(2)
        .find(|sentence| subject(sentence).is_some_and(|(_, defines)| defines));
    let sentence = defining.unwrap_or(first_sentence(&text));
    let subject = subject(sentence);
    // A long paragraph that opens with "A ..." sets a scene more often than it defines.
    let is_definition = subject.map_or_else(
        || is_definition(sentence) && text.len() <= 200,
        |(_, defines)| defines,
    );
    let is_list_of_links = sentence.matches(['|', '•', '·']).count() >= 2;
    let introduces = sentence.ends_with([':', '?']) && !is_definition;
    let is_notice = passage.is_notice() && (defining.is_none() || passage.quoted);
    (word_count(sentence) >= 3 && !is_list_of_links && !introduces && !is_notice).then(|| Pitch {
        statement: passage.saying(sentence.trim_end_matches(':')),
        subject: subject.map(|(name, _)| name.to_owned()),
        is_definition,
        is_opening: part.is_some(),
        is_about: part > Some(0),
    })
}

/// The name that a sentence is about, and whether the sentence says what that is.
fn subject(sentence: &str) -> Option<(&str, bool)> {
    let words: Vec<_> = sentence.split(' ').take(16).collect();
    let verb = words
        .iter()
        .position(|word| listed(COPULAS, word) || listed(VERBS, word))?;
    let before = &sentence[..words[..verb]
        .iter()
        .map(|word| word.len() + 1)
        .sum::<usize>()];
    // An aside may stand between the name and its verb.
    let name = before
        .split([',', '(', '—', '–'])
        .next()?
        .split(" - ")
        .next()?
        .trim();
    let is_name = (1..=4).contains(&word_count(name))
        && !listed(NOT_SUBJECTS, &words[0].to_lowercase())
        && !is_aside(sentence)
        && !name.contains(':');
    let defines = listed(VERBS, words[verb]) && verb <= 2
        || words[verb + 1..]
            .iter()
            .take(1)
            .any(|word| listed("a an the your my ein eine un une una um uma", word))
        || words[verb + 1..]
            .iter()
            .take(1)
            .any(|word| word.ends_with(',') || word.contains('-'));
    is_name.then_some((name, defines))
}

fn is_definition(sentence: &str) -> bool {
    const OPENINGS: [&str; 9] = [
        "a ",
        "an ",
        "this is a",
        "this is the",
        "this project is",
        "this repository contains",
        "this repo contains",
        "this package ",
        "this library ",
    ];
    let lower = sentence.to_lowercase();
    let is_noun_phrase = lower.starts_with("the ")
        && !text::words(&lower)
            .take(7)
            .any(|word| listed("is are was has have will can", word));
    is_noun_phrase || OPENINGS.iter().any(|opening| lower.starts_with(opening))
}

/// A title's name, and the slogan that follows it.
fn split_title(title: &str) -> (&str, Option<&str>) {
    let split = split_lead(title)
        .or_else(|| title.split_once(", "))
        .or_else(|| title.split_once(" · "));
    split.map_or((title, None), |(name, slogan)| (name, Some(slogan)))
}

fn name_in(title: &str) -> Option<String> {
    let name = split_title(title).0.split(" (").next()?;
    let name = name
        .strip_prefix("Welcome to ")
        .unwrap_or(name)
        .trim_end_matches(['!', '.', ':', '™', '®', ' ']);
    let is_version = |word: &str| {
        word.trim_start_matches('v')
            .split('.')
            .all(|part| part.parse::<u32>().is_ok())
    };
    let name = name
        .rsplit_once(' ')
        .filter(|(_, last)| is_version(last) && last.contains(['v', '.']))
        .map_or(name, |(name, _)| name)
        .trim();
    let lower = name.to_lowercase();
    let is_generic = lower.split(' ').any(|word| listed(DOCUMENT_WORDS, word))
        || lower
            .split(' ')
            .all(|word| listed(PLACEHOLDERS, word) || listed("code ai coding name", word));
    ((1..=5).contains(&word_count(name))
        && !is_generic
        && !name.ends_with('?')
        && !is_definition(name)
        || lower.starts_with("the ") && word_count(name) <= 3 && !is_generic)
        .then(|| name.to_owned())
}

/// The name in the alternative text of the first picture that is no badge.
fn logo_name(doc: &Doc) -> Option<String> {
    // Other sites serve badges and buttons, unless the address says that it is the logo.
    let is_badge = |link: &docs::Link| {
        let has = |marks: &[&str]| {
            marks
                .iter()
                .any(|mark| link.target.to_lowercase().contains(mark))
        };
        has(&["badge", "shield", "/workflows/", "travis-ci", "sponsor"])
            || has(&["://"]) && !has(&["logo", "banner", "icon", "github"])
    };
    let logo = doc
        .links
        .iter()
        .find(|link| link.is_image && !link.label.is_empty() && !is_badge(link))?;
    let label = tidy(&logo.label).replace("-logo", "").replace("_logo", "");
    let words: Vec<_> = split_title(&label)
        .0
        .split(' ')
        .filter(|word| !listed(PICTURE_WORDS, &word.to_lowercase()))
        .collect();
    name_in(&words.join(" "))
        .filter(|name| word_count(name) <= 3 && doc.line(logo.place.start) <= 30)
}

fn vision(page: &Page) -> Option<Statement> {
    let is_about_vision = |label: &str| word_count(label) <= 4 && VISION_SECTIONS.occur_in(label);
    let bodies = page
        .sections(is_about_vision)
        .into_iter()
        .flat_map(|body| page.passages[body].first());
    let mut paragraphs = bodies.filter(|passage| {
        passage.kind == Kind::Paragraph && !passage.text.ends_with(':') && !passage.is_notice()
    });
    let stated = paragraphs
        .next()
        .map(|passage| passage.saying(first_sentence(&passage.text)));
    stated.or_else(|| {
        let is_vision = |sentence: &str| {
            let is_labelled = split_lead(sentence)
                .is_some_and(|(label, _)| phrases!("vision mission").end(label));
            (is_labelled || VISION_PHRASES.occur_in(sentence)) && !sentence.ends_with(':')
        };
        let (passage, sentence) = page
            .sentences()
            .find(|(passage, sentence)| passage.kind == Kind::Paragraph && is_vision(sentence))?;
        let unlabelled = split_lead(sentence)
            .filter(|(label, _)| VISION_SECTIONS.occur_in(&label.to_lowercase()));
        Some(passage.saying(unlabelled.map_or(sentence, |(_, rest)| rest)))
    })
}

fn is_aside(sentence: &str) -> bool {
    let first = sentence.split([' ', ',']).next().unwrap_or_default();
    listed(ASIDES, &first.to_lowercase())
}
