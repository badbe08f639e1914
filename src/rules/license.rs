//! A licence named in a doc, against the licence text and the manifests.

use serde::{Deserialize, Serialize};

use super::{Docket, Rule, Verdicts, badges, rule};
use crate::base::paths::{self, Role};
use crate::base::phrases::Phrases;
use crate::base::text;
use crate::code::manifests::{Kind, ManifestFile};
use crate::docs::{self, Block, BlockKind, Claim, Doc, Framing, Standing};
use crate::project::Project;
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds};

rule! {
    /// Finds a doc that puts the project under another licence than the one it has.
    ///
    /// A README's licence section, a licence badge, and a sentence such as "this project is
    /// licensed under…" are compared with the nearest licence text or, where there is none, with
    /// the manifest's licence field. With the Apache License in `LICENSE`, this is reported:
    ///
    /// ```text
    /// Released under the MIT License.
    /// ```
    ///
    /// A section that also names the right licence is left alone, as are the licences of
    /// documentation, assets and third parties, and a project whose licence text is not known.
    License = "license"
}

/// Each family of licences, and how words for it begin. The GPL's relatives come before it.
const FAMILIES: [(&str, &[&str]); 13] = [
    ("AGPL", &["AGPL", "Affero"]),
    ("LGPL", &["LGPL", "Lesser"]),
    ("GPL", &["GPL", "General"]),
    ("MIT", &["MIT"]),
    ("Apache", &["Apache"]),
    ("BSD", &["BSD", "0BSD"]),
    ("MPL", &["MPL", "Mozilla"]),
    ("ISC", &["ISC"]),
    ("EPL", &["EPL"]),
    ("Unlicense", &["Unlicense"]),
    ("BUSL", &["BUSL"]),
    ("SSPL", &["SSPL"]),
    ("Elastic", &["Elastic", "ELv"]),
];

static LICENCE_WORDS: Phrases = Phrases::new("license licence licensed licenced licensing");
/// Outside a licence section, a sentence is about the project if it holds one of these subjects,
/// or stands in the README and opens in one of these ways.
const SUBJECTS: [&str; 4] = [
    "this project",
    "this repository",
    "this software",
    "contributions",
];
const OPENINGS: [&str; 4] = ["licensed ", "released ", "distributed ", "available "];
/// Words of a sentence about the licence of something other than the project's code.
static OTHER_THINGS: Phrases = Phrases::new(
    "third party parts portions some documentation docs font fonts icon icons logo logos \
    image images assets data dataset model models weights based derived adapted fork forked original \
    dependency dependencies bundled includes uses except sdk sdks client examples compatible not",
);

#[derive(Serialize, Deserialize)]
pub struct Named {
    /// The families that the claim's section names. One right answer among them is enough.
    families: Vec<String>,
    /// The number that follows the name, as in "GPLv3".
    major: Option<char>,
}

impl Rule for License {
    type What = Named;

    fn claims(doc: &Doc) -> Vec<Claim<Named>> {
        let badges = badges::of(doc)
            .filter(|badge| LICENCE_WORDS.start(&badge.label))
            .filter_map(|badge| {
                let (word, _) = named_families(&badge.message).next()?;
                let families = named_families(&badge.message)
                    .map(|(_, family)| family.to_owned())
                    .collect();
                let framing = Framing {
                    standing: doc.standing(),
                    ..Framing::unconditional()
                };
                Some(Claim::at(
                    doc.span(&badge.place_of(doc, word)?),
                    framing,
                    Named {
                        families,
                        major: major(&badge.message, word),
                    },
                ))
            });
        let sections = doc
            .blocks
            .chunk_by(|_, next| !matches!(next.kind, BlockKind::Heading(_)));
        badges
            .chain(sections.filter_map(|section| section_claim(doc, section)))
            .collect()
    }

    fn judge(project: &Project, docket: &Docket<Named>) -> Verdicts {
        docket.each(|claim| judge(project, claim))
    }
}

fn section_claim<'a>(doc: &'a Doc, section: &'a [Block]) -> Option<Claim<Named>> {
    let first = section.first()?;
    let is_titled = matches!(first.kind, BlockKind::Heading(_))
        && LICENCE_WORDS.occur_in(&first.plain)
        && !OTHER_THINGS.occur_in(&first.plain);
    let is_licence_section =
        is_titled && (docs::is_readme(doc.path) || doc.standing() == Standing::Instructions);
    let speaks = |block: &&Block| {
        !matches!(block.kind, BlockKind::Row { .. })
            && (is_licence_section || block.plain.contains("icen"))
    };
    // A notice is often quoted in a code block.
    let text_of = |block: &'a Block| {
        if block.language().is_some() {
            doc.slice(&block.place)
        } else {
            &block.plain
        }
    };
    let (block, word) = section
        .iter()
        .filter(speaks)
        .find_map(|block| Some((block, named_families(text_of(block)).next()?.0)))?;

    let written = doc.slice(&block.place);
    let written_word = text::words(written).find(|candidate| *candidate == word)?;
    let place = doc.place_of(written_word);
    let sentence = doc.slice(&doc.sentence(&place)).to_lowercase();
    let words: Vec<_> = sentence
        .split([' ', '\n', '('])
        .filter(|word| !word.contains('/'))
        .collect();
    let sentence = words.join(" ");
    let title = doc
        .headings_over(block)
        .last()
        .map(|title| format!("{} is ", title.plain.trim().to_lowercase()));
    let opens_with_us =
        |start: &str| sentence.starts_with(start) && doc.path.eq_ignore_ascii_case("README.md");
    let is_about_us = SUBJECTS.iter().any(|subject| sentence.contains(subject))
        || OPENINGS
            .into_iter()
            .chain(title.as_deref())
            .any(opens_with_us);
    let is_claim = is_licence_section
        || (is_about_us && sentence.contains("under") && LICENCE_WORDS.occur_in(&sentence));
    if !is_claim || OTHER_THINGS.occur_in(&sentence) {
        return None;
    }
    let families = section
        .iter()
        .flat_map(|block| named_families(text_of(block)))
        .map(|(_, family)| family.to_owned());
    let named = Named {
        families: families.collect(),
        major: major(text_of(block), word),
    };
    Some(doc.claim(&place, named).reframed(|it| Framing {
        standing: it.standing,
        ..it.anchored()
    }))
}

/// The words of a text that name a licence, each with its family.
fn named_families(text: &str) -> impl Iterator<Item = (&str, &'static str)> {
    text::words(text).filter_map(move |word| {
        let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_it = |start: &&str| letters == *start || letters.strip_suffix('v') == Some(start);
        let (family, _) = FAMILIES
            .iter()
            .find(|(_, starts)| starts.iter().any(is_it))?;
        // "General" names the GPL only in "GNU General Public License".
        (word != "General" || text.contains("GNU General")).then_some((word, *family))
    })
}

/// The first digit just after a licence's name.
fn major(text: &str, word: &str) -> Option<char> {
    let (_, after) = text.split_once(word.trim_end_matches(|c: char| c.is_ascii_digit()))?;
    after
        .trim_start_matches([' ', '-', 'v'])
        .chars()
        .next()
        .filter(char::is_ascii_digit)
}

fn judge(project: &Project, claim: &Claim<Named>) -> Verdict {
    let (manifests, doc) = (project.manifests(), &*claim.doc);
    let speaks = |file: &&ManifestFile| file.kind == Kind::License || !file.licenses.is_empty();
    let folder = manifests
        .above(paths::parent(doc))
        .filter(|file| file.role != Role::Docs)
        .find(speaks)
        .ok_or(Reason::NoWitness)?
        .folder();
    // A folder with a README of its own may hold other people's work.
    let is_the_front_page =
        Role::of(doc) == Role::Docs && !project.tree.children("").any(docs::is_readme);
    Reason::AnothersName
        .when(folder != paths::parent(doc) && docs::is_readme(doc) && !is_the_front_page)?;
    let has_text = manifests
        .in_folder(folder)
        .iter()
        .any(|file| file.kind == Kind::License);
    let homes: Vec<_> = manifests
        .in_folder(folder)
        .iter()
        .filter(|file| speaks(file) && (file.kind == Kind::License) == has_text)
        .collect();
    let granted: Vec<_> = homes
        .iter()
        .flat_map(|file| file.licenses.iter().map(move |id| (file, id)))
        .collect();
    let is_known = |id: &str| has_text || named_families(id).next().is_some();
    let is_claimed = |id: &str| {
        named_families(id).any(|(word, family)| {
            let differs = |(said, real): (char, char)| {
                said != real
                    && family.contains("GPL")
                    && claim.families.iter().all(|named| named == family)
            };
            claim.families.iter().any(|named| named == family)
                && !claim.major.zip(major(id, word)).is_some_and(differs)
        })
    };
    // A manifest often keeps the licence that `npm init` or the like wrote. So a licence file in a
    // folder above may bear the doc out too.
    let texts = manifests
        .above(folder)
        .filter(|file| !has_text && file.kind == Kind::License);
    let mut all = homes
        .iter()
        .copied()
        .chain(texts)
        .flat_map(|file| file.licenses.iter().map(move |id| (file, id)));
    if let Some((file, id)) = all.find(|(_, id)| is_claimed(&id.text)) {
        return holds(Evidence::line(&file.path, id.line));
    }
    // A text that we do not know may grant anything.
    Reason::NotComparable.when(
        homes.iter().any(|file| file.licenses.is_empty())
            || granted.iter().any(|(_, id)| !is_known(&id.text)),
    )?;
    let (home, actual) = granted.first().ok_or(Reason::NoWitness)?;
    let refutation = Refutation::unlisted(
        format!("the project's licence is {}", actual.text),
        Evidence::line(&home.path, actual.line),
    );
    // Which side is wrong is a legal question, so nothing is suggested.
    refutation
        .label(format!("`{}` says {}", home.path, actual.text))
        .into()
}
