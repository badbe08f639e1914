//! The product's parts, the places where users touch it, and the matters that they never see.

use serde::{Deserialize, Serialize};

use super::entries::listed_in;
use super::identity::Identity;
use super::model::Feature;
use super::{benefits, features};
use crate::base::names::fold;
use crate::base::paths;
use crate::base::phrases::Phrases;
use crate::base::text::listed;
use crate::context::prose::{Kind, Page, Passage, clipped, first_sentence, tidy, word_count};
use crate::docs::Doc;

static ARCHITECTURE: Phrases = Phrases::new("architecture components");
/// A heading that ends in one of these names a topic, and no part.
static TOPICS: Phrases = Phrases::new(
    "philosophy principles overview patterns conventions modes flow decisions notes structure",
);
static INTERNALS: Phrases =
    Phrases::new("internal internals implementation_details under_the_hood");
/// Headings, and the internal matter that each shows the project to have.
pub static MATTERS: [(Phrases, &str); 5] = [
    (
        Phrases::new("refactor* code_style coding_style lint* conventions formatting"),
        "refactoring and code style",
    ),
    (Phrases::new("testing tests"), "tests"),
    (
        Phrases::new("ci continuous_integration releasing release_process"),
        "CI and releases",
    ),
    (
        Phrases::new("building build_system build_commands development developing"),
        "build and development tooling",
    ),
    (Phrases::new("dependencies"), "dependency updates"),
];
static CONTRIBUTORS_SECTIONS: Phrases = Phrases::new(
    "contribut* develop* testing tests building releas* internal* architecture structure benchmark*",
);
const SETTINGS_EXTENSIONS: &str = "toml yaml yml json ini conf cfg env";
const OTHER_TOOLS_FILES: &str =
    "package.json cargo.toml pyproject.toml composer.json tsconfig.json";
const METHODS: &str = "GET POST PUT PATCH DELETE";
const MAX_EACH: usize = 12;

#[derive(Default, Serialize, Deserialize)]
pub struct Structure {
    pub components: Vec<String>,
    /// The entries of an architecture section that users would notice.
    pub features: Vec<Feature>,
    pub touchpoints: Vec<String>,
    pub internals: Vec<String>,
    pub matters: [bool; MATTERS.len()],
}

impl Structure {
    pub fn of(doc: &Doc, page: &Page, identity: &Identity) -> Self {
        let mut structure = Self::default();
        let is_short = |label: &str| word_count(label) <= 3 && !label.starts_with("why");
        for entry in listed_in(
            page,
            &page.sections(|label| is_short(label) && ARCHITECTURE.occur_in(label)),
        )
        .iter()
        .filter(|entry| entry.is_named && !is_of_stack(page, entry.passage))
        {
            let is_code = entry.name.contains(['/', '.', '_']);
            if !is_code
                && doc.literals_in(&entry.passage.place).is_empty()
                && benefits::technical_term(&format!(
                    "{} {}",
                    entry.name,
                    clipped(&entry.description, 60)
                ))
                .is_some()
                && !features::key(&entry.name).is_empty()
            {
                structure.features.push(features::feature(doc, entry));
            }
            if !TOPICS.end(&entry.name) && word_count(&entry.name) <= 5 {
                structure.components.push(clipped(&entry.name, 80));
            }
        }
        let internals = listed_in(
            page,
            &page.sections(|label| is_short(label) && INTERNALS.occur_in(label)),
        );
        structure.internals = internals
            .iter()
            .map(|entry| clipped(&entry.name, 80))
            .take(MAX_EACH)
            .collect();
        structure.components.truncate(MAX_EACH);
        structure.features.truncate(MAX_EACH);
        let headings = || {
            doc.blocks
                .iter()
                .filter(|block| matches!(block.kind, crate::docs::BlockKind::Heading(_)))
        };
        let headings: Vec<_> = headings()
            .map(|block| block.plain.to_lowercase())
            .filter(|label| word_count(label) <= 3)
            .collect();
        structure.matters = MATTERS
            .each_ref()
            .map(|(words, _)| headings.iter().any(|label| words.occur_in(label)));
        structure.touchpoints = touchpoints(doc, page, identity.name(None).unwrap_or_default());
        structure
    }
}

/// A list of technologies is led by labels such as "Language" and "Styling", which are no parts.
fn is_of_stack(page: &Page, entry: &Passage) -> bool {
    let above = page
        .passages
        .iter()
        .take_while(|it| it.place.start <= entry.place.start);
    let heading = above.filter(|it| it.level().is_some()).last();
    heading.is_some_and(|it| it.lower.ends_with("stack"))
}

/// The sections for those who work on the product.
pub fn for_contributors(page: &Page) -> Vec<std::ops::Range<usize>> {
    let is_theirs = |label: &str| word_count(label) <= 3 && CONTRIBUTORS_SECTIONS.occur_in(label);
    let mut bodies = page.sections(is_theirs);
    // A title such as "Test Runner" heads the whole page.
    bodies.retain(|body| body.start > 1);
    bodies
}

/// One line about a workspace member.
pub fn component(name: &str, description: &str) -> String {
    format!("{name}: {}", clipped(first_sentence(description), 160))
}

/// The product's own commands, and the files, settings and routes that the doc tells users about.
fn touchpoints(doc: &Doc, page: &Page, name: &str) -> Vec<String> {
    let mut is_for_users = vec![true; page.passages.len()];
    for_contributors(page)
        .into_iter()
        .for_each(|body| is_for_users[body].fill(false));
    let passages = page
        .passages
        .iter()
        .zip(is_for_users)
        .filter(|(_, is_for_users)| *is_for_users)
        .map(|(passage, _)| passage);
    // Code blocks past the last kept text are outside the doc's budget.
    let end = page
        .passages
        .iter()
        .rposition(|passage| !passage.text.is_empty())
        .and_then(|last| page.passages.get(last + 3))
        .map_or(usize::MAX, |after| after.place.start);
    let program = fold(name);
    let mut found: [Vec<String>; 5] = Default::default();
    for passage in passages.filter(|passage| passage.place.start < end) {
        let literals = doc
            .literals_in(&passage.place)
            .iter()
            .map(|literal| doc.slice(literal));
        let lines = doc
            .slice(&passage.place)
            .lines()
            .filter(|_| passage.kind == Kind::Code);
        for text in literals.clone().chain(lines) {
            found[0].extend(command(text, &program));
        }
        for literal in literals.filter(|literal| literal.len() <= 60) {
            if let Some(kind) = [is_settings_file, is_variable, is_route, is_flag]
                .iter()
                .position(|test| test(literal))
            {
                found[kind + 1].push(tidy(literal));
            }
        }
    }
    found
        .into_iter()
        .flat_map(|list| super::distinct(list.into_iter(), MAX_EACH / 2))
        .collect()
}

/// `kiln build`, from a line that runs the product.
fn command(line: &str, program: &str) -> Option<String> {
    let mut words = line
        .trim_start_matches(['$', '>', ' ', '.', '/'])
        .split_whitespace()
        .peekable();
    let first = words.next().filter(|first| {
        !program.is_empty()
            && first
                .chars()
                .all(|c| c.is_alphanumeric() && !c.is_uppercase() || c == '-')
            && fold(first) == program
    })?;
    words.peek().filter(|next| !next.starts_with(['=', ':']))?;
    let subcommand = words.next().filter(|word| {
        word.starts_with(|c: char| c.is_ascii_lowercase())
            && word.chars().all(|c| c.is_ascii_lowercase() || c == '-')
    });
    Some(subcommand.map_or(first.to_owned(), |subcommand| {
        format!("{first} {subcommand}")
    }))
}

fn is_settings_file(literal: &str) -> bool {
    let is_settings = listed(SETTINGS_EXTENSIONS, paths::extension(literal))
        || literal == ".env"
        || literal.starts_with('.') && literal.ends_with("rc");
    is_settings
        && !literal.contains([' ', '*', '=', '('])
        && !listed(OTHER_TOOLS_FILES, &literal.to_lowercase())
}

fn is_variable(literal: &str) -> bool {
    literal.contains('_')
        && literal.starts_with(|c: char| c.is_ascii_uppercase())
        && literal
            .chars()
            .all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_')
}

fn is_flag(literal: &str) -> bool {
    let name = literal.strip_prefix("--").unwrap_or_default();
    name.len() > 1
        && name
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte == b'-')
}

fn is_route(literal: &str) -> bool {
    let has_method = literal
        .split_once(" /")
        .is_some_and(|(method, _)| listed(METHODS, method));
    let first = literal
        .strip_prefix('/')
        .and_then(|path| path.split('/').next())
        .filter(|first| first.starts_with(|c: char| c.is_ascii_lowercase()));
    has_method
        || first.is_some_and(|first| {
            !literal.contains([' ', '.'])
                && !listed(
                    "usr etc var tmp home opt bin dev mnt proc root path data app src docs",
                    first,
                )
        })
}
