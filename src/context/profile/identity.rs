//! The product's name, its own sentence about itself, and its vision.

use serde::{Deserialize, Serialize};

use super::opening::{is_slogan, opening, title};
use super::titles::{DOCUMENT_WORDS, logo_name, name_in, split_title};
use super::vision::vision;
use crate::base::data::{self, Format};
use crate::base::names::fold;
use crate::base::phrases::{Phrases, phrases};
use crate::base::text::{self, listed};
use crate::context::prose::{
    Kind, Page, Passage, Statement, first_sentence, sentences, tidy, word_count,
};
use crate::docs::{self, Doc};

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
            // Under "About" may stand any remark.
            let is_remark =
                |pitch: &Pitch| pitch.is_about && !pitch.is_definition && pitch.subject.is_none();
            let at = identity
                .pitches
                .iter()
                .take_while(|pitch| {
                    pitch.is_opening && !(is_remark(pitch) && is_definition(&statement.text))
                })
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
    // A slogan in bold needs no full stop before the next sentence.
    let slogan = passage.lead.as_deref().filter(|lead| {
        let rest = text.strip_prefix(lead).map(str::trim_start);
        is_definition(lead)
            && word_count(lead) >= 4
            && rest.is_some_and(|it| it.starts_with(char::is_uppercase))
    });
    let sentence = slogan.or(defining).unwrap_or(first_sentence(&text));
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

pub(super) fn is_definition(sentence: &str) -> bool {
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

fn is_aside(sentence: &str) -> bool {
    let first = sentence.split([' ', ',']).next().unwrap_or_default();
    listed(ASIDES, &first.to_lowercase())
}

/// Could it be the description, wherever it stands?
pub(super) fn is_pitch(passage: &Passage) -> bool {
    pitch(passage, None).is_some()
}
