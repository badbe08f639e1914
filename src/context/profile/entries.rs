//! The entries of a section: its bullets, table rows, subheadings or paragraphs led in bold.

use std::ops::Range;

use super::feature_names::short_name;
use crate::base::phrases::{Phrases, phrases};
use crate::base::text;
use crate::context::prose::{Kind, Page, Passage, first_sentence, split_lead, tidy, word_count};

pub static FILLERS: Phrases = Phrases::new(
    "and_more and_much_more many_more much_more and_many more_to_come coming_soon planned see_the see_all check_out \
    full_list screenshot* learn_more read_more lot_more lots_more",
);
pub const MAX_FEATURES: usize = 80;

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

pub static NOT_FEATURE_SECTIONS: Phrases = Phrases::new(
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
