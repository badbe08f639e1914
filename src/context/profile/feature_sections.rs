//! Where a page lists the product's features.

use std::ops::Range;

use super::entries::NOT_FEATURE_SECTIONS;
use super::identity::is_pitch;
use super::opening::{opening, title_words};
use super::titles::DOCUMENT_WORDS;
use crate::base::names::fold;
use crate::base::phrases::{Phrases, phrases};
use crate::base::text;
use crate::context::prose::{Kind, Page, Passage, first_sentence, is_emoji, sentences, word_count};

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
static USES: Phrases = Phrases::new(
    "you_can_do_with can_you_do_with can_i_do_with things_you_can_do things_it_can_do you_can_use_it_to you_can_use_it_for",
);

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
    // "Some things that you can do with Kiln:", as a heading or a sentence.
    let uses = || {
        let lead_ins = page.passages.iter().enumerate().filter(|(_, it)| {
            let last = sentences(&it.lower).last().unwrap_or_default();
            (it.level().is_some() || it.kind == Kind::Paragraph && last.ends_with(':'))
                && USES.occur_in(last)
                && !NOT_YET.occur_in(last)
                && !phrases!("help contribut* if").occur_in(last)
        });
        let mut lists = lead_ins.map(|(at, _)| {
            let items = page.passages[at + 1..].iter();
            at + 1
                ..at + 1
                    + items
                        .take_while(|it| matches!(it.kind, Kind::Item | Kind::Detail))
                        .count()
        });
        lists.find(is_feature_list)
    };
    in_opening
        .or_else(pitch)
        .or_else(completion)
        .or_else(uses)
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
pub fn is_general(label: &str) -> bool {
    let mut others = text::words(label)
        .filter(|word| !text::listed(QUALIFIERS, word) && !SECTIONS.occur_in(word));
    is_about_features(label)
        && (others.next().is_none()
            || label.starts_with("what")
            || label.ends_with("in the box")
            || !label.is_ascii())
}

pub fn headed(page: &Page) -> Vec<Range<usize>> {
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
