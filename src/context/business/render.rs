//! The business file. Its headings and their order are fixed.

use super::claims::Contradiction;
use super::model::{Answer, Business, Origin, Source, confidence};
use super::{documents, maturity};
use crate::context::ContextFile;
use crate::context::Models;
use crate::context::markdown::{self, approximate, code, place, plain};
use crate::context::profile::Rank;
use crate::context::prose::enumerated;
use crate::project::Project;
use crate::settings::Facet;

const CONSUMERS: &str = "ai/project-goals.md, users-and-personas.md, business-model.md, competitive-context.md, roadmap.md";

pub fn evidence_base(project: &Project) -> &'static str {
    let is_kept = project.settings.context.codebase
        || project.tree.file(ContextFile::Codebase.path()).is_some();
    if is_kept {
        "extracted-codebase"
    } else {
        "greps"
    }
}

pub fn render(project: &Project) -> String {
    let business = project.business();
    let mut lines = vec![
        "# Business Context Extracted".into(),
        markdown::GENERATED.into(),
        format!("Consumed by: {CONSUMERS}"),
        format!("evidence_base: {}", evidence_base(project)),
        format!("code_derived_facets: {} of 8", business.code_derived()),
        String::new(),
        markdown::mark(),
    ];
    let facets = Facet::ALL.map(|facet| (facet.heading(), section(project, business, facet)));
    let rest = [
        (
            "Contradicted by code",
            business.contradicted.iter().flat_map(row).collect(),
        ),
        ("Asked-and-answered", asked(business)),
        (
            "Open / unknown facets",
            business
                .open()
                .iter()
                .map(|facet| format!("- {}", code(facet.key())))
                .collect(),
        ),
        ("Gaps", gaps(project)),
    ];
    for (heading, body) in facets.into_iter().chain(rest) {
        lines.extend([String::new(), format!("## {heading}"), String::new()]);
        lines.extend(if body.is_empty() {
            vec!["None.".into()]
        } else {
            body
        });
    }
    lines.join("\n") + "\n"
}

fn section(project: &Project, business: &Business, facet: Facet) -> Vec<String> {
    let answers = business.answers(facet);
    let mut lines: Vec<_> = answers
        .iter()
        .map(|answer| bullet(answer, answers.len() > 1))
        .collect();
    let exact: Vec<_> = answers
        .iter()
        .filter(|answer| !answer.is_approximate)
        .collect();
    let Some(first) = answers.first() else {
        lines.extend([
            "_UNKNOWN — fill in when decided_".into(),
            format!(
                "<NOT-DETECTED: {}: no signal in sources searched>",
                facet.key()
            ),
        ]);
        lines.extend([
            String::new(),
            "Confidence: [UNKNOWN]".into(),
            "Source: none".into(),
        ]);
        lines.extend(notes(project, business, facet));
        return lines;
    };
    let mut sources: Vec<String> = Vec::new();
    for source in exact
        .iter()
        .flat_map(|answer| answer.sources())
        .map(Source::markdown)
    {
        if !sources.contains(&source) {
            sources.push(source);
        }
    }
    // With several answers each line has its own sources, and a second list would only get in a merge's way.
    let sources = match exact.len() {
        0 => Source::History.markdown(),
        1 => sources.join(", "),
        _ => format!("{}, and as cited on each line", sources[0]),
    };
    lines.extend([
        String::new(),
        format!("Confidence: [{}] {}", confidence(answers), first.basis),
        format!("Source: {sources}"),
    ]);
    lines.extend(notes(project, business, facet));
    lines
}

fn bullet(answer: &Answer, is_one_of_many: bool) -> String {
    let sources: Vec<_> = answer.sources().map(Source::markdown).collect();
    let class = confidence(std::slice::from_ref(answer));
    let line = if is_one_of_many {
        format!("- {} [{class}: {}]", answer.text, sources.join(", "))
    } else {
        format!("- {}", answer.text)
    };
    if answer.is_approximate {
        approximate(&line)
    } else {
        line
    }
}

fn notes(project: &Project, business: &Business, facet: Facet) -> Vec<String> {
    match (facet, &business.domain) {
        (Facet::MaturityStage, _) if project.codebase().coverage.files > 0 => {
            maturity::evidence(project)
        }
        (Facet::MaturityStage, _) => vec!["Evidence: there is no code to measure".into()],
        (Facet::BusinessModel, domain) => {
            let domain = domain.iter().map(|domain| {
                let signals = domain.signals.iter();
                let signals =
                    signals.map(|(name, source)| format!("{} ({})", code(name), source.markdown()));
                format!(
                    "Domain: {}, from {}",
                    code(domain.name),
                    enumerated(&signals.collect::<Vec<_>>())
                )
            });
            let offers = business.offers.iter();
            let offers = offers.map(|(words, source)| {
                format!("- On offer: \"{}\" ({})", plain(words), source.markdown())
            });
            domain.chain(offers).collect()
        }
        (Facet::Mission, _) if business.answers(facet).is_empty() => {
            documents::first_commit(project)
                .map(|subject| approximate(&format!("First commit: \"{}\"", plain(&subject))))
                .into_iter()
                .collect()
        }
        _ => Vec::new(),
    }
}

fn row(
    Contradiction {
        facet,
        finding,
        reason,
    }: &Contradiction,
) -> [String; 2] {
    let cited: Vec<_> = finding
        .evidence
        .iter()
        .filter_map(|evidence| Some(place(&evidence.path, evidence.line?)))
        .collect();
    let claim = format!(
        "{} says \"{}\"",
        place(&finding.doc, finding.line),
        plain(&finding.claim)
    );
    let reason = reason
        .as_deref()
        .map_or("reason not established".into(), |subject| {
            format!("the commit \"{}\"", plain(subject))
        });
    [
        format!(
            "- {}: {claim}, but {} ({})",
            code(facet.key()),
            plain(&finding.message.replace('`', "")),
            cited.join(", ")
        ),
        approximate(&format!("  - Why {} changed: {reason}", code(facet.key()))),
    ]
}

fn asked(business: &Business) -> Vec<String> {
    let is_adopted = |answer: &Answer| matches!(answer.source(), Source::Line(path, _) if path == ContextFile::Business.path());
    let answers = Facet::ALL.into_iter().flat_map(|facet| {
        business
            .answers(facet)
            .iter()
            .map(move |answer| (facet, answer))
    });
    let given = answers.filter(|(_, answer)| answer.origin == Origin::User && !is_adopted(answer));
    let mut lines: Vec<_> = given
        .map(|(facet, answer)| {
            format!(
                "- {}: {} ({})",
                code(facet.key()),
                answer.text,
                answer.source().markdown()
            )
        })
        .collect();
    if !lines.is_empty() && !business.adopted.is_empty() {
        lines.push(String::new());
    }
    lines.extend(
        business
            .adopted
            .iter()
            .map(|line| format!("> - {}", plain(line))),
    );
    lines
}

fn gaps(project: &Project) -> Vec<String> {
    let codebase = project.codebase();
    let has_readme = project
        .profile()
        .sources
        .iter()
        .any(|source| source.rank == Rank::Readme);
    let is_unread = codebase.not_analysed.iter().any(|gap| gap.models);
    let gaps = [
        (
            !has_readme,
            "No README describes the product, so none was searched.",
        ),
        (
            codebase.coverage.files == 0,
            "There is no source code, so none was searched.",
        ),
        (
            is_unread,
            "Some of the code was not analysed, so it may hold roles, tenants or payments that are not named here.",
        ),
        (
            codebase.coverage.files > 0 && codebase.entities.is_empty() && !is_unread,
            "No data model was found, so entity clusters were not searched.",
        ),
        (
            project.tree.file(documents::GOALS).is_none(),
            "There is no `ai/project-goals.md` with earlier answers.",
        ),
        (
            true,
            "Nothing outside the repository was searched: no website, tracker or analytics.",
        ),
    ];
    gaps.into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, gap)| format!("- {gap}"))
        .collect()
}
