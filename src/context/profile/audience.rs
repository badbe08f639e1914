//! Whom a doc says the product is for.

use serde::{Deserialize, Serialize};

use super::entries::{Entry, listed_in};
use super::model::Persona;
use super::nature::Nature;
use super::opening::{explains_a_term, opening};
use crate::base::phrases::{Phrases, phrases};
use crate::base::text::{self, listed};
use crate::context::prose::{
    Kind, Page, Passage, Statement, clipped, list_of, sentences, split_lead, tidy, word_count,
};

pub static SECTIONS: Phrases = Phrases::new(
    "persona personas audience target_users intended_users intended_for user_types types_of_users kinds_of_user* \
    who_is_this_for who_is_it_for who_it's_for who_it_is_for who's_it_for who's_this_for who_should_use who_can_use our_users \
    ideal_for perfect_for",
);
/// Sections that list kinds of user among other things.
pub static MIXED_SECTIONS: Phrases = Phrases::new("use_cases industries who_uses");
/// What comes before the people whom a sentence addresses.
static ADDRESSES: Phrases =
    Phrases::new("for helps lets enables empowers used_by aimed_at needs_of use_cases_of");
/// Things, though their names end as those of people do.
const THINGS: &str = "servers containers browsers computers printers parsers editors monitors folders clusters routers providers drivers \
    headers parameters numbers orders filters layers adapters compilers controllers handlers workers runners errors sensors others \
    papers letters newsletters reminders answers transformers vectors tensors colors processors actors players readers managers";
static LABELS: Phrases = Phrases::new(
    "target_audience audience users target_users intended_for intended_audience primary_users built_for designed_for",
);
/// The nouns that end the name of a kind of user.
const PEOPLE: &str = "developers devs engineers programmers users end-users enterprises businesses companies organizations organisations \
    startups teams agencies freelancers designers researchers scientists analysts students teachers educators administrators admins \
    sysadmins operators managers marketers writers creators artists musicians photographers gamers families individuals beginners \
    professionals maintainers merchants sellers retailers customers nonprofits non-profits schools clinics doctors patients technicians \
    self-hosters founders accountants lawyers restaurants trainers parents landlords hobbyists contributors";
/// Before one of these, "for users" starts a remark and names no audience.
const CLAUSE_WORDS: &str = "who that to of with on in and or the a an your their our all other new existing most some many both each every these those multiple";
const BUSINESS_WORDS: &str = "revenue roi sales customers stakeholders invoices profit profits budget budgets marketing kpis clients productivity business";
static NEEDS: Phrases = Phrases::new("need* want* goal* use* looking_for");
static CONCERNS: Phrases =
    Phrases::new("concern* worr* care_about cares_about pain* frustrat* struggl* fear* afraid");
static REASONS: Phrases = Phrases::new("choose* chose pick* why because");
/// An application that is about one of these is for those who write software.
static DEVELOPERS_THINGS: Phrases = Phrases::new(
    "crates package_registry container_registry git_server git_hosting git_repositories code_review pull_requests continuous_integration code_snippets",
);
static SELF_HOSTING: Phrases = Phrases::new(
    "self_host* selfhost* host_yourself host_it_yourself your_own_server your_own_hardware your_own_infrastructure \
    your_own_instance on_premise*",
);
const MAX_KINDS: usize = 6;

#[derive(Default, Serialize, Deserialize)]
pub struct Readers {
    /// The kinds of user that the text names, in lower case.
    pub stated: Vec<Statement>,
    pub portraits: Vec<Portrait>,
    pub has_code: bool,
    pub is_self_hosted: bool,
    pub speaks_business: bool,
}

/// A persona, with what else the doc says of it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Portrait {
    pub persona: Persona,
    pub reason: Option<String>,
    pub line: u32,
}

impl Readers {
    pub fn of(page: &Page) -> Self {
        let portraits = portraits(page);
        let mut stated: Vec<Statement> = Vec::new();
        let mut opening = opening(page);
        opening.retain(|part| part.start == 0 || !explains_a_term(page, part.start - 1));
        let sections = page.sections(is_about_users);
        for (index, passage) in page.passages.iter().enumerate() {
            let mut kinds = labelled(passage);
            let is_pitch = opening
                .iter()
                .chain(&sections)
                .any(|part| part.contains(&index))
                || phrases!("built_for designed_for made_for intended_for ideal_for perfect_for")
                    .occur_in(&passage.lower);
            if is_pitch && !passage.is_navigation() && !passage.is_notice() {
                // A paid edition is for only some of the product's users.
                let is_general = |it: &&str| !phrases!("premium paid").occur_in(it);
                kinds.extend(
                    sentences(&passage.lower)
                        .filter(is_general)
                        .flat_map(addressed),
                );
                kinds.extend(described(&passage.lower));
            }
            stated.extend(kinds.iter().map(|kind| passage.saying(kind)));
        }
        let named = portraits.iter().map(|portrait| Statement {
            text: portrait.persona.name.to_lowercase(),
            line: portrait.line,
        });
        stated.extend(named.filter(|kind| word_count(&kind.text) <= 3 && kind.text.ends_with('s')));
        stated.truncate(MAX_KINDS * 4);
        let words = page
            .passages
            .iter()
            .flat_map(|passage| text::words(&passage.lower));
        Self {
            stated,
            portraits,
            has_code: examples(page) >= 3,
            is_self_hosted: page
                .passages
                .iter()
                .any(|it| SELF_HOSTING.occur_in(&it.lower)),
            speaks_business: words.filter(|word| listed(BUSINESS_WORDS, word)).count() >= 3,
        }
    }
}

/// The kinds of people after a label such as "Target audience:".
fn labelled(passage: &Passage) -> Vec<String> {
    let is_label =
        |(label, _): &(&str, &str)| LABELS.find(label).any(|(at, _)| at.len() == label.len());
    let is_prose = !matches!(passage.kind, Kind::Row(_) | Kind::Header);
    let Some((label, rest)) = split_lead(&passage.lower)
        .filter(is_label)
        .filter(|_| is_prose)
    else {
        return Vec::new();
    };
    let mut kinds = Vec::new();
    for member in list_of(sentences(rest).next().unwrap_or(rest)) {
        let words: Vec<_> = member.split(' ').collect();
        let head = words.iter().rposition(|word| is_people(word));
        // "Users:" also leads a line about a table or a module.
        let is_bare_plural = label != "users" && words.len() <= 3 && member.ends_with('s');
        let Some(head) = head.or(is_bare_plural.then(|| words.len() - 1)) else {
            continue;
        };
        if head < 5 && member.starts_with(char::is_alphabetic) && !member.contains(['/', '_']) {
            kinds.push(words[..=head].join(" "));
        }
        // In "teams managing home or work", the rest of the list belongs to the clause.
        if head + 1 < words.len() {
            break;
        }
    }
    kinds
}

/// The code blocks that speak to the product's users, and not to those who work on it.
fn examples(page: &Page) -> usize {
    let mut is_example: Vec<_> = page
        .passages
        .iter()
        .map(|it| it.kind == Kind::Code)
        .collect();
    for body in super::structure::for_contributors(page) {
        is_example[body].fill(false);
    }
    is_example.into_iter().filter(|it| *it).count()
}

/// The audience of several docs together, the first doc's first.
pub fn merged<'r>(
    readers: impl Iterator<Item = &'r Readers> + Clone,
    nature: Nature,
    is_open_server: bool,
    description: &str,
) -> Vec<String> {
    let stated = readers
        .clone()
        .flat_map(|readers| &readers.stated)
        .map(|kind| kind.text.as_str());
    let mut audience = super::distinct(stated.map(str::to_owned), MAX_KINDS);
    let any = |test: fn(&Readers) -> bool| readers.clone().any(test);
    let is_for_developers = audience.is_empty() && DEVELOPERS_THINGS.occur_in(description);
    let is_self_hosted = nature != Nature::Tool && (is_open_server || any(|it| it.is_self_hosted));
    let is_technical =
        any(|it| it.has_code) || is_for_developers || nature == Nature::Tool && audience.is_empty();
    if audience.is_empty()
        && !is_for_developers
        && (nature == Nature::Application || is_self_hosted || !is_technical)
    {
        audience.push(if any(|it| it.speaks_business) && !is_self_hosted {
            "business users".into()
        } else {
            by_purpose(description).unwrap_or_else(|| "users".into())
        });
    }
    if is_self_hosted {
        audience.push("self-hosters".into());
    }
    audience.extend(is_technical.then(|| "developers".into()));
    super::distinct(audience.into_iter(), usize::MAX)
}

/// Where the product's sentence names no people, what it is for tells them apart: "an app to plan
/// your firings" is for people who want to plan their firings.
fn by_purpose(description: &str) -> Option<String> {
    const PRODUCTS: &str =
        "app application tool solution platform software system service way place";
    const LONGEST: usize = 12;
    let clause = description.split([',', ';', ':', '(', '—', '–']).next()?;
    let words: Vec<_> = clause
        .trim_end_matches(['.', '!', ' '])
        .split(' ')
        .collect();
    (1..words.len().saturating_sub(1)).find_map(|at| {
        let rest = words[at + 1..].iter();
        let rest = rest.take_while(|word| !listed("that which with using built written -", word));
        let rest: Vec<_> = rest
            .map(|word| match *word {
                "your" => "their",
                "yourself" => "themselves",
                word => word,
            })
            .collect();
        let follows_product = listed(PRODUCTS, &words[at - 1].to_lowercase());
        let (first, last) = (rest.first()?, rest.last()?);
        let is_action = first.ends_with("ing") && first.starts_with(char::is_lowercase);
        let has_name = rest
            .iter()
            .take(3)
            .any(|it| it.starts_with(char::is_uppercase));
        let people = match words[at] {
            "to" if follows_product && rest.len() > 1 => "people who want to",
            "for" if follows_product && is_action && rest.len() > 1 => "people",
            "for" if has_name && !is_action => "users of",
            _ => return None,
        };
        let is_whole = rest.len() <= LONGEST
            && !listed(CLAUSE_WORDS, last)
            && !rest.iter().any(|it| listed("you my our", it))
            // A comma may have cut a list short after its first verb.
            && (clause.len() == description.len() || rest.len() > 2);
        is_whole.then(|| format!("{people} {}", rest.join(" ")))
    })
}

/// Is this the plural of a kind of person? Most end in a suffix that tells: potters, chemists, librarians.
fn is_people(word: &str) -> bool {
    let is_agent = ["ers", "ors", "ists", "ians"]
        .iter()
        .any(|end| word.ends_with(end) && word.len() > end.len() + 2);
    listed(PEOPLE, word)
        || is_agent
            && !listed(THINGS, word)
            && !word.ends_with("lists")
            && !word.contains(['-', '/', '.'])
}

/// The kinds of people in "for developers", "for small teams and agencies".
pub fn addressed(lower: &str) -> Vec<String> {
    // "For your team" and "for the whole family" speak to one of many.
    let mut lower = lower.replace(" as well as ", " and ");
    for (one, many) in [
        ("team", "teams"),
        ("family", "families"),
        ("business", "businesses"),
        ("company", "companies"),
    ] {
        for before in ["for your ", "for the whole ", "for your whole "] {
            lower = lower.replace(&format!("{before}{one}"), &format!("for {many}"));
        }
    }
    let lists = ADDRESSES.find(&lower).take(8).map(|(cue, _)| {
        let mut list = lower[cue.end..].split(['.', '!', ':', '(', '—']);
        list.next()
            .unwrap_or_default()
            .trim_start()
            .trim_start_matches("the ")
    });
    let kind = |member: &str| {
        let words: Vec<_> = member
            .trim_start_matches("and ")
            .split(' ')
            .take(3)
            .collect();
        let head = words.iter().position(|word| is_people(word))?;
        let is_plain = !words[..head].iter().any(|word| {
            listed(CLAUSE_WORDS, word)
                || word.ends_with("ing") && !listed("engineering marketing", word)
        });
        is_plain.then(|| words[..=head].join(" ").replace("end users", "end-users"))
    };
    lists
        .flat_map(|list| list_of(list).map_while(kind))
        .filter(|kind| kind != "users" && kind != "contributors")
        .collect()
}

/// "For people who bake at home" has no noun for them, so the whole clause is their name.
fn described(lower: &str) -> Option<String> {
    const LONGEST: usize = 14;
    let cues = phrases!("for_people_who for_anyone_who for_those_who for_everyone_who");
    // A sentence that opens so is an aside to some readers.
    let (sentence, cue) = sentences(lower).find_map(|sentence| {
        let (cue, _) = cues.find(sentence).next().filter(|(at, _)| at.start > 0)?;
        Some((sentence, cue))
    })?;
    let clause = sentence[cue.start + "for".len()..]
        .split([':', ';', '(', '—'])
        .next()?;
    let clause = clause.trim().trim_end_matches(['.', '!']);
    (4..=LONGEST)
        .contains(&word_count(clause))
        .then(|| clause.to_owned())
}

fn is_about_users(label: &str) -> bool {
    word_count(label) <= 6
        && (SECTIONS.occur_in(label)
            || label == "users"
            || label.starts_with("who is ") && label.ends_with(" for"))
}

fn portraits(page: &Page) -> Vec<Portrait> {
    let mut portraits = Vec::new();
    let is_mixed =
        |label: &str| label == "users" || word_count(label) <= 3 && MIXED_SECTIONS.occur_in(label);
    for body in page.sections(|label| is_about_users(label) || is_mixed(label)) {
        let is_mixed = page.passages[body.start - 1].label().is_some_and(is_mixed);
        let names_people = |name: &str| {
            let name = name.split(" (").next().unwrap_or(name).to_lowercase();
            !is_mixed
                || word_count(&name) <= 5
                    && text::words(&name)
                        .last()
                        .is_some_and(|word| listed(PEOPLE, word))
        };
        let passages = &page.passages[body.clone()];
        let parts = passages
            .chunk_by(|_, next| next.level().is_none())
            .filter(|part| {
                part[0].level().is_some() && !part[0].text.is_empty() && names_people(&part[0].text)
            });
        let before = portraits.len();
        portraits.extend(parts.map(|part| {
            portrait(
                &tidy(&part[0].text),
                &part[0],
                part[1..].iter().map(|passage| passage.text.as_str()),
            )
        }));
        if portraits.len() == before {
            let is_person =
                |entry: &Entry| !entry.passage.is_navigation() && names_people(&entry.name);
            portraits.extend(
                listed_in(page, &[body])
                    .iter()
                    .filter(|entry| is_person(entry))
                    .map(listed_portrait),
            );
        }
    }
    // "For developers" and "For operators", side by side.
    for body in page.sections(|label| {
        label.starts_with("for ") && word_count(label) <= 4 && !addressed(label).is_empty()
    }) {
        let heading = &page.passages[body.start - 1];
        let said = page.passages[body]
            .iter()
            .take(3)
            .map(|passage| passage.text.as_str())
            .filter(|text| phrases!("need* want* concern*").occur_in(&text.to_lowercase()));
        portraits.extend(
            heading
                .level()
                .map(|_| portrait(&tidy(&heading.text), heading, said)),
        );
    }
    portraits.truncate(MAX_KINDS);
    portraits
}

fn listed_portrait(entry: &Entry) -> Portrait {
    match (&entry.passage.kind, entry.description.split_once(" who ")) {
        (Kind::Row(cells), _) => portrait(
            &entry.name,
            entry.passage,
            cells.iter().skip(1).map(String::as_str),
        ),
        (_, Some((name, need))) if !entry.is_named => {
            portrait(name, entry.passage, [need].into_iter())
        }
        _ => portrait(
            &entry.name,
            entry.passage,
            entry
                .description
                .split("; ")
                .filter(|said| said.trim_end_matches('.') != entry.name),
        ),
    }
}

/// Sorts what is said of a kind of user into needs, concerns and the reason to choose the product.
fn portrait<'t>(name: &str, at: &Passage, said: impl Iterator<Item = &'t str>) -> Portrait {
    let name = name
        .strip_prefix("For ")
        .unwrap_or(name)
        .trim_end_matches(':');
    let mut portrait = Portrait {
        persona: Persona {
            name: clipped(name, 80),
            needs: Vec::new(),
            concerns: Vec::new(),
        },
        reason: None,
        line: at.line,
    };
    let mut topic = String::new();
    for sentence in said.flat_map(sentences).take(12) {
        let sentence = tidy(sentence);
        let is_topic = |label: &str| {
            [&NEEDS, &CONCERNS, &REASONS]
                .iter()
                .any(|table| table.occur_in(&label.to_lowercase()))
        };
        // "Concerns:" alone speaks for the list under it.
        if sentence.ends_with(':') && is_topic(&sentence) {
            topic = sentence.to_lowercase();
            continue;
        }
        let (label, words) = split_lead(&sentence)
            .filter(|(label, _)| is_topic(label))
            .unwrap_or((if topic.is_empty() { &sentence } else { &topic }, &sentence));
        let (label, words) = (
            label.to_lowercase(),
            clipped(words.trim_end_matches('.'), 160),
        );
        if CONCERNS.occur_in(&label) {
            portrait.persona.concerns.push(words);
        } else if REASONS.occur_in(&label) && !phrases!("need* want*").occur_in(&label) {
            portrait.reason.get_or_insert(words);
        } else {
            portrait.persona.needs.push(words);
        }
    }
    portrait
}
