//! What the documents and the user say, gathered in the order in which they are trusted.

use super::doc_answers::{DocAnswers, Saying};
use super::domains::{self, Domain};
use super::headings::facet_named;
use super::model::{Answer, Origin, Source};
use super::values::values_in;
use crate::base::data::{self, Format};
use crate::base::names::fold;
use crate::base::order::Order;
use crate::base::phrases::phrases;
use crate::base::{paths, text};
use crate::code::manifests::RESTRICTED;
use crate::context::ContextFile;
use crate::context::Models;
use crate::context::circumstances::Circumstances;
use crate::context::markdown::{self, code, plain};
use crate::context::profile::{Rank, front_page, is_overview};
use crate::context::prose::{
    Kind, Page, Statement, clipped, enumerated, split_lead, tidy, word_count,
};
use crate::docs::{self, Doc};
use crate::project::Project;
use crate::repo::File;
use crate::settings::{self, Facet};

pub const GOALS: &str = "ai/project-goals.md";
const NOTES: [&str; 3] = ["ai/status.md", "ai/business-domain.md", GOALS];
const BUSINESS_PAGES: &str = "pricing faq roadmap goals mission non-goals alternatives comparison";

/// The docs that speak for the whole product.
pub fn speaks_for_product(path: &str) -> bool {
    let stem = paths::stem(path).to_lowercase();
    match paths::parent(path) {
        "" | ".github" => stem == "readme" || docs::is_agent_file(path),
        "docs" | "doc" => is_overview(path) || text::listed(BUSINESS_PAGES, &stem),
        _ => NOTES.contains(&path),
    }
}

/// The README first, then the notes under `ai/`, then the rest.
pub fn files(project: &Project) -> Vec<&File> {
    let tree = &project.tree;
    let others = ["docs", "doc", "", ".github"]
        .into_iter()
        .flat_map(|folder| tree.children(folder))
        .filter(|path| docs::is_doc(path) && speaks_for_product(path));
    let paths = front_page(tree)
        .map(|file| file.path.as_str())
        .into_iter()
        .chain(NOTES)
        .chain(others);
    let mut files: Vec<&File> = Vec::new();
    for file in paths
        .filter_map(|path| tree.real_file(path))
        .filter(|file| !project.settings.exclude.matches(&file.path))
    {
        if !files.iter().any(|known| known.path == file.path) {
            files.push(file);
        }
    }
    files
}

/// All that the documents say.
pub struct Said {
    pub answers: Vec<(Facet, Answer)>,
    /// The hosted version, and the plans and prices, in the documents' words.
    pub offers: Vec<(String, Source)>,
    pub domain: Option<Domain>,
}

pub fn read(project: &Project) -> Said {
    let mut answers = identity(project);
    let (mut offers, mut domain) = (Vec::new(), None);
    let mut files = files(project);
    files.retain(|file| !docs::is_agent_file(&file.path));
    let templates = project
        .tree
        .under(".github/ISSUE_TEMPLATE")
        .iter()
        .filter(|file| docs::is_markdown(&file.path));
    files.extend(templates);
    let mut hosting = None;
    for (file, doc_answers) in
        files
            .iter()
            .zip(project.per_file("doc answers", &files, DocAnswers::of))
    {
        let doc_answers = doc_answers.unwrap_or_default();
        // A template's headings are questions to whoever opens an issue.
        let sayings = doc_answers
            .sayings
            .into_iter()
            .filter(|saying| !saying.is_headed || !file.path.contains("ISSUE_TEMPLATE"));
        answers.extend(sayings.map(|saying| quote(&file.path, saying)));
        let placed = |(words, line)| (words, Source::at(&file.path, line));
        if !file.path.contains("ISSUE_TEMPLATE") {
            hosting = hosting.or(doc_answers.hosting.map(placed));
            offers.extend(doc_answers.prices.into_iter().map(placed));
        }
        let stated = doc_answers.domain.map(placed);
        domain = domain.or(stated.and_then(|(name, source)| domains::stated(&name, source)));
    }
    offers.splice(0..0, hosting.clone());
    let root = project.manifests().root();
    if let Some((root, description)) =
        root.and_then(|root| Some((root, root.description.as_ref()?)))
    {
        answers.extend(short_text(&root.path, description.line, &description.text));
    }
    let licensed = licence(project, hosting);
    // Docs call public source open, whatever its licence forbids.
    let is_open = |answer: &Answer| answer.values == ["open-source"];
    if project.manifests().license().is_some() && !licensed.as_ref().is_some_and(is_open) {
        answers.retain(|(_, answer)| answer.origin == Origin::User || !is_open(answer));
    }
    answers.extend(licensed.map(|answer| (Facet::BusinessModel, answer)));
    if let Some(prompt) = &project.settings.context.prompt {
        answers.extend(short_text(
            settings::FILE,
            setting_line(project, &["context"], "prompt"),
            prompt,
        ));
    }
    Said {
        answers,
        offers,
        domain,
    }
}

fn quote(path: &str, saying: Saying) -> (Facet, Answer) {
    let origin = if path == GOALS && saying.is_headed {
        Origin::User
    } else {
        Origin::Document
    };
    let mut answer = Answer::quoted(
        origin,
        Source::at(path, saying.line),
        &saying.words,
        saying.values.clone(),
    );
    if !saying.values.is_empty() && origin == Origin::Document {
        answer.text = format!(
            "{}: \"{}\"",
            enumerated(
                &saying
                    .values
                    .iter()
                    .map(|value| code(value))
                    .collect::<Vec<_>>()
            ),
            answer.text
        );
    }
    (saying.facet, answer)
}

/// A manifest's description or the user's prompt: a mission, and whatever else it lets on.
fn short_text(path: &str, line: u32, words: &str) -> Vec<(Facet, Answer)> {
    let words = clipped(&tidy(words), 400);
    let mission = Saying {
        facet: Facet::Mission,
        words: words.clone(),
        values: Vec::new(),
        line,
        is_headed: false,
    };
    let users = crate::context::profile::addressed(&words.to_lowercase())
        .into_iter()
        .map(|words| Saying {
            facet: Facet::TargetUsers,
            words,
            ..mission.clone()
        });
    let rest = DocAnswers::of("prompt.md", &words)
        .unwrap_or_default()
        .sayings;
    let sayings = [mission.clone()]
        .into_iter()
        .chain(users)
        .chain(rest)
        .filter(|saying| word_count(&saying.words) > 0);
    sayings
        .map(|saying| quote(path, Saying { line, ..saying }))
        .collect()
}

/// The mission and the users, as the project context found them. Here the README comes first.
fn identity(project: &Project) -> Vec<(Facet, Answer)> {
    let profile = project.profile();
    let name = &profile.context.project_metadata.name;
    let mut sources: Vec<_> = profile
        .sources
        .iter()
        .filter(|source| source.rank < Rank::Docs || is_overview(&source.path))
        .collect();
    sources.order_by_key(|source| source.rank != Rank::Readme);
    let mut answers = Vec::new();
    for source in sources {
        let (identity, readers) = (&source.digest.identity, &source.digest.readers);
        let quoted = |said: &Statement| {
            Answer::quoted(
                Origin::Document,
                Source::at(&source.path, said.line),
                &said.text,
                Vec::new(),
            )
        };
        let mission = identity
            .description(name, source.rank != Rank::Readme)
            .into_iter()
            .chain(&identity.vision);
        answers.extend(mission.map(|said| (Facet::Mission, quoted(said))));
        for portrait in &readers.portraits {
            let persona = &portrait.persona;
            let mut answer = quoted(&Statement {
                text: persona.name.clone(),
                line: portrait.line,
            });
            let details = [
                ("Need", persona.needs.first()),
                ("Frustration", persona.concerns.first()),
                ("Why this product", portrait.reason.as_ref()),
            ];
            answer.text.extend(
                details
                    .into_iter()
                    .filter_map(|(label, said)| Some(format!(". {label}: {}", plain(said?)))),
            );
            answers.push((Facet::TargetUsers, answer));
        }
        answers.extend(
            readers
                .stated
                .iter()
                .map(|said| (Facet::TargetUsers, quoted(said))),
        );
    }
    answers
}

/// An open licence, or a closed one over public code whose hosting is for sale.
fn licence(project: &Project, hosting: Option<(String, Source)>) -> Option<Answer> {
    let (file, item) = project.manifests().license()?;
    let source = Source::at(&file.path, item.line);
    let mut ids = item
        .text
        .split([' ', '(', ')', '/'])
        .filter_map(|id| spdx::license_id(id.trim_end_matches('+')));
    let (value, text, other) = if !item.text.ends_with(RESTRICTED)
        && ids.any(|id| id.is_osi_approved() || id.is_fsf_free_libre())
    {
        (
            "open-source",
            format!("`open-source`: licensed under {}", plain(&item.text)),
            None,
        )
    } else {
        let (words, place) = hosting?;
        (
            "freemium",
            format!(
                "`freemium`: the source is available under {}, beside a hosted offer: \"{}\"",
                plain(&item.text),
                plain(&words)
            ),
            Some(place),
        )
    };
    let mut answer = other.into_iter().fold(
        Answer::inferred(source, value, text, "the licence"),
        Answer::citing,
    );
    answer.origin = Origin::Document;
    Some(answer)
}

/// The answers in the settings, and then those of an adopted file.
pub fn given(project: &Project, adopted: &[Statement]) -> Vec<(Facet, Answer)> {
    let answer = |facet, source, words: &str| {
        (
            facet,
            Answer::quoted(Origin::User, source, words, values_in(facet, words)),
        )
    };
    let stored = project
        .settings
        .answers
        .iter()
        .filter(|(_, words)| !words.trim().is_empty() && !super::says_nothing(words));
    let stored = stored.map(|(facet, words)| {
        answer(
            *facet,
            Source::at(
                settings::FILE,
                setting_line(project, &["answers"], facet.key()),
            ),
            words,
        )
    });
    let earlier = adopted.iter().filter_map(|line| {
        let (label, words) = split_lead(&line.text)?;
        let facet = facet_named(&label.to_lowercase())
            .filter(|facet| !project.settings.answers.contains_key(facet) && !words.is_empty())?;
        Some(answer(
            facet,
            Source::at(ContextFile::Business.path(), line.line),
            words,
        ))
    });
    stored.chain(earlier).collect()
}

fn setting_line(project: &Project, table: &[&str], key: &str) -> u32 {
    let root = data::parse(Format::Toml, &project.settings.source).ok();
    root.and_then(|root| Some(root.at(table)?.entry(key)?.line))
        .unwrap_or(1)
}

/// The Asked-and-answered of a foreign file. Once adopted, it is kept there as a quotation.
pub fn adopted(project: &Project) -> Vec<Statement> {
    let Some(file) = project.tree.file(ContextFile::Business.path()) else {
        return Vec::new();
    };
    let read = |path: &str, text: &str| {
        let (page, is_ours) = (
            Page::of(&Doc::parse(path, text)?),
            text.contains(markdown::MARK),
        );
        let said = page
            .under(phrases!("asked_and_answered"))
            .filter(|passage| passage.kind != Kind::Code && (passage.quoted || !is_ours));
        let said =
            said.filter(|passage| !text::listed("none na nothing noneyet", &fold(&passage.text)));
        Ok(said
            .map(|passage| Statement {
                text: passage.text.clone(),
                line: passage.line,
            })
            .collect())
    };
    project
        .per_file("adopted answers", &[file], read)
        .pop()
        .and_then(Result::ok)
        .unwrap_or_default()
}

/// The first commit's subject, where it says more than that it is the first.
pub fn first_commit(project: &Project) -> Option<String> {
    let first = Circumstances::of(project).first_commit()?;
    let root = tidy(project.tree.repo.commit(first)?.subject());
    (word_count(&root) >= 5).then(|| clipped(&root, 200))
}
