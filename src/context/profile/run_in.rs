//! Features that a sentence lists: "It comes with a dashboard, an API, reports and alerts."

use super::entries::Entry;
use super::opening::opening;
use crate::base::phrases::{Phrases, phrases};
use crate::context::prose::{Kind, Page, Passage, capitalized, sentences, tidy, word_count};

static CUES: Phrases =
    Phrases::new("features feature_set comes_with ships_with offers provides supports includes");
/// What may stand between a cue and its list.
static LINKS: Phrases =
    Phrases::new("including_but_not_limited_to including include includes such_as like are");
const FEWEST: usize = 4;
const LONGEST: usize = 8;

pub fn entries(page: &Page) -> Vec<Entry<'_>> {
    for index in opening(page).into_iter().flatten() {
        let passage = &page.passages[index];
        if passage.kind != Kind::Paragraph || passage.is_notice() {
            continue;
        }
        let text = tidy(&passage.text);
        let mut found =
            sentences(&text).filter_map(|sentence| members(after_cue(sentence)?, passage));
        let follows = || {
            let next = page
                .passages
                .get(index + 1)
                .filter(|it| it.kind == Kind::Paragraph)?;
            sentences(&text)
                .last()
                .filter(|it| it.ends_with(':') && CUES.occur_in(it))?;
            members(sentences(&tidy(&next.text)).next()?, next)
        };
        if let Some(entries) = found.next().or_else(follows) {
            return entries;
        }
    }
    Vec::new()
}

fn after_cue(sentence: &str) -> Option<&str> {
    let (cue, _) = CUES.find(sentence).next()?;
    let rest = &sentence[cue.end..];
    let link = LINKS
        .find(rest)
        .next()
        .filter(|(at, _)| word_count(&rest[..at.start]) <= 3);
    Some(
        link.map_or(rest, |(at, _)| &rest[at.end..])
            .trim_start_matches([':', ' ', ',']),
    )
}

/// The members between the commas, if there are enough and each is short enough to be a name.
fn members<'p>(list: &str, passage: &'p Passage) -> Option<Vec<Entry<'p>>> {
    let mut depth = 0;
    let parts = list.trim_end_matches(['.', '!']).split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && matches!(c, ',' | ';' | ':')
    });
    let mut parts: Vec<_> = parts.map(str::trim).collect();
    let is_filler = |part: &str| phrases!("more etc others features").end(part) || part.is_empty();
    parts.retain(|part| !is_filler(part) || part.contains(" and "));
    // Without a comma before it, "and" joins the last two.
    if let Some((one, other)) = parts.last().and_then(|last| last.split_once(" and ")) {
        parts.pop();
        parts.extend([one, other]);
    }
    let entry = |part: &str| {
        let part = part.strip_prefix("and ").unwrap_or(part);
        let part = ["a ", "an "]
            .iter()
            .find_map(|it| part.strip_prefix(it))
            .unwrap_or(part);
        let name = part.split(" (").next().unwrap_or(part);
        (!is_filler(name)).then(|| Entry {
            name: capitalized(name),
            description: capitalized(part),
            passage,
            is_named: true,
        })
    };
    let entries: Vec<_> = parts.into_iter().filter_map(entry).collect();
    let names = || entries.iter().map(|entry| word_count(&entry.name));
    // "Supports Linux, macOS, Windows and BSD" is one feature.
    let is_varied = names().filter(|words| *words > 1).count() * 2 >= entries.len();
    (entries.len() >= FEWEST && is_varied && names().all(|words| words <= LONGEST))
        .then_some(entries)
}
