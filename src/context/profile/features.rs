//! The features that a doc lists: as bullets, table rows, subheadings or paragraphs led in bold.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::benefits;
use super::feature_names::{LONGEST_NAME, short_name};
use super::identity::is_pitch;
use super::model::Feature;
use super::opening::{opening, title_words};
use super::titles::DOCUMENT_WORDS;
use crate::base::names::fold;
use crate::base::phrases::{Phrases, phrases};
use crate::base::{paths, text};
use crate::context::prose::{
    Kind, Page, Passage, capitalized, clipped, first_sentence, is_emoji, sentences, split_lead,
    tidy, word_count,
};
use crate::docs::{self, Doc};

static SECTIONS: Phrases = Phrases::new(
    "features capabilities highlights functionality feature_list feature_overview feature_set what_it_does \
    what_you_get what's_included what's_inside in_the_box what_it_can_do 功能 特性 特点 亮点 機能 特徴 기능 특징 funktionen merkmale \
    fonctionnalités características funcionalidades recursos caratteristiche funzionalità возможности особенности",
);
/// Words that leave a heading about the whole product's features.
const QUALIFIERS: &str = "key main core major notable top some current implemented supported and at a glance overview include includes \
    including the our of list feature set more other additional advanced all full pro premium enterprise";
static NOT_YET: Phrases = Phrases::new(
    "planned upcoming future missing roadmap todo request* coming_soon unsupported not non anti flag* cargo crate \
    optional experimental unstable deprecated removed adding add new propos* suggest* enabl* disabl* comparison",
);
/// Lists under these often give features, and sometimes opinions. They count where nothing else does.
static PITCH_SECTIONS: Phrases = Phrases::new("why benefits advantages what_makes");
static LEAD_INS: Phrases = Phrases::new(
    "features capabilities highlights reasons supports offers provides comes_with lets_you allows_you_to \
    enables_you_to helps_you can benefits includes handles",
);
/// A heading that ends so leaves its list to say what users do with the product.
static OPEN_HEADINGS: Phrases = Phrases::new(
    "for_you_if_you_want_to for_you_if_you_need_to lets_you allows_you_to enables_you_to helps_you helps_you_to use_it_to",
);
static FILLERS: Phrases = Phrases::new(
    "and_more and_much_more many_more much_more and_many more_to_come coming_soon planned see_the see_all check_out \
    full_list screenshot* learn_more read_more lot_more lots_more",
);
const KEY_FILLERS: &str = "a an the";
const MAX_FEATURES: usize = 80;

#[derive(Default, Serialize, Deserialize)]
pub struct Listed {
    pub features: Vec<Feature>,
    /// Did a heading call them features? Otherwise they are a list in the introduction.
    pub is_headed: bool,
}

/// A name, and what is said of it.
pub struct Entry<'p> {
    pub name: String,
    pub description: String,
    pub passage: &'p Passage,
    /// Is the name set apart in the text, rather than cut from it?
    pub is_named: bool,
}

pub fn listed_in<'p>(page: &'p Page, bodies: &[Range<usize>]) -> Vec<Entry<'p>> {
    bodies
        .iter()
        .flat_map(|body| entries(&page.passages[body.clone()]))
        .collect()
}

pub fn listed(doc: &Doc, page: &Page) -> Listed {
    let mut bodies = sections(page);
    // Notes for agents say "features" of any module.
    if docs::is_agent_file(doc.path) {
        let is_of_product = |heading: &Passage| {
            matches!(heading.level(), Some(1..=3)) && heading.label().is_some_and(is_general)
        };
        bodies.retain(|body| is_of_product(&page.passages[body.start - 1]));
    }
    // On a page about something else, "Schema highlights" and the features of one section are details.
    let stem = paths::stem(doc.path).to_lowercase();
    if !docs::is_agent_file(doc.path) && !stem.contains("readme") && !stem.contains("feature") {
        bodies.retain(|body| {
            let (above, heading) = (
                &page.passages[..body.start - 1],
                &page.passages[body.start - 1],
            );
            let is_nested = heading.level().is_none_or(|level| level > 2)
                && above.iter().any(|it| it.level() == Some(2));
            heading.label().is_some_and(is_general) && !is_nested
        });
    }
    let mut entries = listed_in(page, &bodies);
    if entries.is_empty() && !docs::is_agent_file(doc.path) {
        entries = super::run_in::entries(page);
    }
    // Among entries in the doc's own words, a long title that links to another site is further reading.
    let is_reading = |entry: &Entry| {
        let it = entry.passage;
        let links = doc.slice(&it.place).matches("](http").count();
        it.is_navigation() && word_count(&it.text) > 6 && links == 1
    };
    if entries.iter().filter(|it| is_reading(it)).count() * 2 < entries.len() {
        entries.retain(|it| !is_reading(it));
    }
    let entries = entries.into_iter().filter(is_feature);
    let features = entries
        .take(MAX_FEATURES)
        .map(|entry| feature(doc, &entry))
        .collect();
    Listed {
        features,
        is_headed: !bodies.is_empty() && !headed(page).is_empty(),
    }
}

/// Where the page lists the product's features.
pub fn sections(page: &Page) -> Vec<Range<usize>> {
    let headed = headed(page);
    if !headed.is_empty() {
        return headed;
    }
    let opening = opening(page);
    let pitch = opening[0].clone().find(|at| is_pitch(&page.passages[*at]));
    let mut introduced = opening.into_iter().flatten().filter(|index| {
        let passage = &page.passages[*index];
        let defines = |sentence: &str| phrases!("is_a is_an").occur_in(sentence);
        let follows_pitch = defines(first_sentence(&passage.lower))
            || sentences(&passage.lower)
                .last()
                .is_some_and(|it| defines(it) && it.ends_with(" is:"))
            || pitch == Some(*index) && passage.lower.ends_with('.')
            || passage.lower.starts_with("a ") && !passage.lower.ends_with(':');
        let is_showcase = |item: &Passage| {
            item.kind == Kind::Item && (item.lead.is_some() || item.text.starts_with(is_emoji))
        };
        let leads_showcase = !passage.lower.ends_with(':')
            && page.passages[index + 1..]
                .iter()
                .take(3)
                .filter(|item| is_showcase(item))
                .count()
                == 3;
        passage.kind == Kind::Paragraph
            && (leads_showcase
                || follows_pitch
                || passage.lower.ends_with(':') && LEAD_INS.occur_in(&passage.lower))
    });
    let is_feature_list = |body: &Range<usize>| {
        let items = || {
            page.passages[body.clone()]
                .iter()
                .filter(|passage| passage.kind == Kind::Item)
        };
        let is_layer = |item: &&Passage| {
            item.lead
                .as_ref()
                .is_some_and(|it| text::listed("frontend backend database", &fold(it)))
        };
        items().count() >= 3
            && items().filter(is_layer).count() < 2
            && items()
                .filter(|item| item.is_navigation() || item.is_notice())
                .count()
                * 2
                < items().count()
    };
    let in_opening = introduced.find_map(|index| Some(page.body(index)).filter(is_feature_list));
    let is_led_in_bold = |body: &Range<usize>| {
        page.passages[body.clone()]
            .iter()
            .filter(|passage| passage.kind == Kind::Item && passage.lead.is_some())
            .count()
            >= 3
    };
    let pitch = || {
        page.sections(|label| PITCH_SECTIONS.occur_in(label) && !NOT_YET.occur_in(label))
            .into_iter()
            .find(is_led_in_bold)
    };
    // What follows the list that ends a heading's sentence is another matter.
    let completion = || {
        let bodies = page.sections(|label| OPEN_HEADINGS.end(label) && !NOT_YET.occur_in(label));
        let mut lists = bodies
            .into_iter()
            .filter(|body| page.passages[body.start - 1].level().is_some())
            .map(|body| {
                let items = page.passages[body.clone()]
                    .iter()
                    .take_while(|it| matches!(it.kind, Kind::Item | Kind::Detail));
                body.start..body.start + items.count()
            });
        lists.find(is_feature_list)
    };
    in_opening
        .or_else(pitch)
        .or_else(completion)
        .into_iter()
        .collect()
}

fn is_about_features(label: &str) -> bool {
    // "What Kiln provides", "What can Kiln do?"
    let asks = label.starts_with("what ")
        && phrases!("provides offers does do supports").end(label)
        && !phrases!("next to i we").occur_in(label);
    word_count(label) <= 5 && (asks || SECTIONS.occur_in(label)) && !NOT_YET.occur_in(label)
}

/// "Key features", but not "Security features".
fn is_general(label: &str) -> bool {
    let mut others = text::words(label)
        .filter(|word| !text::listed(QUALIFIERS, word) && !SECTIONS.occur_in(word));
    is_about_features(label)
        && (others.next().is_none()
            || label.starts_with("what")
            || label.ends_with("in the box")
            || !label.is_ascii())
}

fn headed(page: &Page) -> Vec<Range<usize>> {
    // "Core Kiln features" are the whole product's too.
    let name: Vec<_> = title_words(page).take(3).collect();
    let mut found = page.sections(|label| {
        let rest = || text::words(label).filter(|word| !name.contains(word));
        is_general(label)
            || is_about_features(label) && is_general(&rest().collect::<Vec<_>>().join(" "))
    });
    // Further down, "Features" under "Redis adapter" are that part's own.
    let depth = |body: &Range<usize>| {
        page.passages[..body.start]
            .iter()
            .rev()
            .find_map(Passage::level)
            .unwrap_or(1)
            + u8::from(page.passages[body.start - 1].level().is_none())
    };
    if found.len() > 1 {
        found.truncate(20);
        let top = found.first().map(depth);
        let first = found[0].start;
        found.retain(|body| body.start == first || Some(depth(body)) <= top.min(Some(2)));
    }
    if found.is_empty() {
        found = page.sections(is_about_features);
        found.retain(|body| matches!(page.passages[body.start - 1].level(), Some(1 | 2)));
    }
    while let Some(next) = found.last().and_then(|last| sequel(page, last)) {
        found.push(next);
    }
    found
}

/// A list whose items are each led by an emoji may go on under the next heading, whatever that says.
fn sequel(page: &Page, body: &Range<usize>) -> Option<Range<usize>> {
    let is_showcase = |body: &Range<usize>| {
        let passages = &page.passages[body.clone()];
        let items = passages.iter().take_while(|it| it.kind == Kind::Item);
        items.clone().count() >= 3
            && items
                .clone()
                .all(|it| it.text.starts_with(is_emoji) && !it.is_navigation())
    };
    let (heading, next) = (&page.passages[body.start - 1], page.passages.get(body.end)?);
    let label = next
        .label()
        .filter(|_| next.level().is_some() && next.level() == heading.level())?;
    let is_other = NOT_FEATURE_SECTIONS.occur_in(label)
        || NOT_YET.occur_in(label)
        || text::words(label).any(|word| text::listed(DOCUMENT_WORDS, word));
    Some(page.body(body.end)).filter(|next| !is_other && is_showcase(body) && is_showcase(next))
}

/// The entries of one section, in whichever form it gives them.
fn entries(body: &[Passage]) -> Vec<Entry<'_>> {
    let mut parts: Vec<&[Passage]> = body.chunk_by(|_, next| next.level().is_none()).collect();
    let preface = parts
        .first()
        .copied()
        .filter(|first| first[0].level().is_none());
    let mut entries = preface.map_or_else(Vec::new, listed_entries);
    parts.retain(|part| {
        part[0].level().is_some()
            && !part[0].text.is_empty()
            && !NOT_FEATURE_SECTIONS.occur_in(&part[0].lower)
    });
    // A subheading over a list is a category. Over prose, it is a feature.
    let opens_with_list = |part: &&&[Passage]| {
        part.get(1)
            .is_some_and(|first| matches!(first.kind, Kind::Item | Kind::Header))
            // A picture and its caption may come first, or each feature may be a paragraph.
            || part.iter().filter(|it| it.lead.is_some() && it.kind != Kind::Detail && it.level().is_none()).count() >= 2
    };
    let are_categories = parts.iter().filter(opens_with_list).count() * 2 >= parts.len();
    let top = parts.iter().filter_map(|part| part[0].level()).min();
    let has_list = entries.len() >= 3;
    for (index, part) in parts.iter().enumerate() {
        let (heading, under) = (&part[0], &part[1..]);
        let is_bare_parent = under.is_empty()
            && parts
                .get(index + 1)
                .is_some_and(|next| next[0].level() > heading.level());
        let in_bare_parent = || {
            parts[..index]
                .iter()
                .rev()
                .take(MAX_FEATURES)
                .find(|other| other[0].level() == top)
                .is_some_and(|parent| parent.len() == 1)
        };
        let listed = if are_categories {
            listed_entries(under)
        } else {
            Vec::new()
        };
        if !listed.is_empty() {
            entries.extend(listed);
        } else if !has_list && !is_bare_parent && (heading.level() == top || in_bare_parent()) {
            let prose = under
                .iter()
                .find(|passage| matches!(passage.kind, Kind::Paragraph | Kind::Item));
            let description = prose.map_or("", |passage| first_sentence(&passage.text));
            entries.push(Entry {
                name: tidy(&heading.text),
                description: tidy(description),
                passage: heading,
                is_named: true,
            });
        }
    }
    entries
}

static NOT_FEATURE_SECTIONS: Phrases = Phrases::new(
    "planned upcoming roadmap todo coming_soon limitations screenshot* demo install* requirements prerequisites \
     example* tech_stack built_with",
);

fn listed_entries(passages: &[Passage]) -> Vec<Entry<'_>> {
    let is_led =
        |it: &&Passage| it.kind == Kind::Paragraph && it.lead.is_some() && it.label().is_none();
    // Among paragraphs that each give a feature, a list holds the details of one.
    let has_items = passages.iter().filter(is_led).count() < 3
        && passages
            .iter()
            .any(|passage| matches!(passage.kind, Kind::Item | Kind::Row(_)));
    let mut is_grid = false;
    let mut entries = Vec::new();
    let (mut is_wanted, mut in_category) = (true, false);
    for (index, passage) in passages.iter().enumerate() {
        let rest = &passages[index + 1..];
        if passage.kind != Kind::Detail {
            // A bullet over a long list of its own is a category as much as a feature.
            // Under a whole sentence stand the things that it is about, such as formats.
            in_category = passage.kind == Kind::Item
                && word_count(&passage.text) <= 3
                && rest
                    .iter()
                    .take(6)
                    .filter(|next| next.kind == Kind::Detail)
                    .count()
                    == 6
                // Under "Themes" stand their names.
                && rest.iter().take(6).any(|next| word_count(&next.text) > 2);
        }
        match &passage.kind {
            Kind::Paragraph if has_items => {
                is_wanted = passage
                    .label()
                    .is_none_or(|label| !NOT_FEATURE_SECTIONS.occur_in(label))
            }
            _ if !is_wanted => {}
            Kind::Item => entries.push(entry(
                passage,
                rest.iter().take_while(|next| next.kind == Kind::Detail),
            )),
            Kind::Detail if in_category => entries.push(entry(passage, [].iter())),
            Kind::Header => is_grid = is_grid_of_features(passage, rest),
            // A footnote that follows without a blank line.
            Kind::Row(_) if passage.text.starts_with('*') => {}
            Kind::Row(cells) if is_grid => {
                entries.extend(cells.iter().filter_map(|cell| cell_entry(passage, cell)))
            }
            Kind::Row(cells) => entries.extend(row_entry(passage, cells)),
            Kind::Paragraph
                if passage.lead.is_some() && !passage.is_notice() && !passage.is_navigation() =>
            {
                entries.push(entry(
                    passage,
                    rest.iter()
                        .take(1)
                        .filter(|next| next.kind == Kind::Paragraph && next.lead.is_none()),
                ));
            }
            _ => {}
        }
    }
    entries
}

fn entry<'p>(passage: &'p Passage, details: impl Iterator<Item = &'p Passage>) -> Entry<'p> {
    let text = tidy(&passage.text);
    let bold = passage
        .lead
        .as_deref()
        .and_then(|lead| Some((lead, text.strip_prefix(lead)?)));
    let (name, rest) = bold
        .or_else(|| split_lead(&text))
        .unwrap_or_else(|| (short_name(&text), &text));
    let is_named = rest.len() < text.len();
    let trimmed = rest.trim_start_matches([':', '：', '-', '–', '—', '.', '!', ' ']);
    // "**Fast** builds on every core" is one phrase.
    let runs_on = rest.trim_start().len() == trimmed.len()
        && !trimmed.starts_with(char::is_uppercase)
        && !trimmed.is_empty()
        && bold.is_some();
    let mut description = if runs_on {
        text.clone()
    } else {
        trimmed.to_owned()
    };
    if description.is_empty() || description.trim_end_matches(':') == name {
        let details: Vec<_> = details
            .take(8)
            .map(|detail| tidy(detail.text.trim_end_matches('.')))
            .collect();
        description = if details.is_empty() {
            text.clone()
        } else {
            details.join("; ")
        };
    }
    Entry {
        name: name.trim_end_matches([':', '.', ',', '!', ' ']).to_owned(),
        description,
        passage,
        is_named,
    }
}

/// Is each column a category, and so each cell a feature? Otherwise a row is one feature.
fn is_grid_of_features(header: &Passage, rest: &[Passage]) -> bool {
    let describes = phrases!(
        "feature name description details what status capability benefit* notes why supported"
    );
    let is_wide = |row: &Passage| match &row.kind {
        Kind::Row(cells) => {
            cells.len() >= 3
                && cells
                    .iter()
                    .all(|it| it.contains(char::is_alphabetic) && !is_tick(it))
        }
        _ => false,
    };
    !describes.occur_in(&header.lower) && rest.first().is_some_and(is_wide)
}

fn is_tick(cell: &str) -> bool {
    text::listed("yes no x", &cell.to_lowercase())
}

fn cell_entry<'p>(passage: &'p Passage, cell: &str) -> Option<Entry<'p>> {
    (cell.contains(char::is_alphabetic) && !FILLERS.occur_in(cell)).then(|| Entry {
        name: short_name(cell).to_owned(),
        description: cell.to_owned(),
        passage,
        is_named: true,
    })
}

fn row_entry<'p>(passage: &'p Passage, cells: &[String]) -> Option<Entry<'p>> {
    let mut filled = cells
        .iter()
        .filter(|cell| cell.contains(char::is_alphabetic));
    let name = filled.next()?;
    let first_mark = passage.text.chars().find(|c| "✅✔✓❌✗✖🚧".contains(*c));
    let description = filled.find(|cell| word_count(cell) >= 2).unwrap_or(name);
    let entry = Entry {
        name: short_name(split_lead(name).map_or(name, |(name, _)| name)).to_owned(),
        description: description.clone(),
        passage,
        is_named: true,
    };
    first_mark
        .is_none_or(|mark| "✅✔✓".contains(mark))
        .then_some(entry)
}

fn is_feature(entry: &Entry) -> bool {
    let lower = &entry.passage.lower;
    let is_filler = FILLERS.occur_in(&entry.name.to_lowercase())
        && word_count(lower) <= 12
        && !entry.is_named
        && !lower.contains(',');
    let is_promise = entry.passage.is_pending
        || ["(coming soon", "(planned", "(soon", "(wip"]
            .iter()
            .any(|mark| lower.contains(mark));
    !matches!(key(&entry.name).as_str(), "" | "more") && !is_filler && !is_promise
}

pub fn feature(doc: &Doc, entry: &Entry) -> Feature {
    let said = format!("{}. {}", entry.name, entry.description);
    let own_name = doc
        .literals_in(&entry.passage.place)
        .first()
        .map(|literal| doc.slice(literal))
        .filter(|name| entry.passage.text.contains(&format!("({name})")));
    Feature {
        user_facing_name: clipped(&entry.name, LONGEST_NAME),
        technical_name: own_name
            .map(tidy)
            .or_else(|| benefits::technical_term(&said))
            .unwrap_or_else(|| key(&entry.name)),
        description: clipped(
            if entry.description.is_empty() {
                &entry.name
            } else {
                &entry.description
            },
            240,
        ),
        user_benefits: benefits::of(&said)
            .iter()
            .map(|benefit| capitalized(benefit))
            .collect(),
    }
}

/// A feature's key in the catalogue.
pub fn key(name: &str) -> String {
    let lower = name.to_lowercase().replace('\'', "");
    let words = text::words(&lower)
        .filter(|word| !text::listed(KEY_FILLERS, word) && !word.contains(char::is_uppercase));
    words.take(8).collect::<Vec<_>>().join("_")
}
