//! The context for people: the one screen of `context`, the summary of `sync`, and `ask`'s question.

use owo_colors::OwoColorize;

use crate::base::text::{counted, inert};
use crate::context::business::{Business, confidence, evidence_base};
use crate::context::codebase::core_first;
use crate::context::profile::commits::CommitSummary;
use crate::context::prose::clipped;
use crate::context::stored::{Change, Update};
use crate::context::{ContextFile, Models};
use crate::project::Project;
use crate::settings::Facet;

const WIDTH: usize = 80;
const LABEL_WIDTH: usize = 14;
const MAX_PERSONAS: usize = 3;

pub fn screen(project: &Project, commits: Option<&CommitSummary>) -> String {
    let (context, codebase, business) = (
        &project.profile().context,
        project.codebase(),
        project.business(),
    );
    let (about, tone) = (&context.project_metadata, &context.tone_guidance);
    let mut text = format!("{}\n", inert(&about.name).bold());
    text += &wrapped(&about.description);
    let emoji = if tone.use_emoji { ", with emoji" } else { "" };
    let voice = format!(
        "{}, for {} readers{emoji}",
        <&str>::from(tone.recommended_tone),
        <&str>::from(tone.audience_technical_level)
    );
    let facet = |facet| some(business.values(facet).into_iter());
    let groups = [
        vec![
            ("For", some(about.target_audience.iter())),
            (
                "Features",
                some(
                    context
                        .feature_catalog
                        .iter()
                        .map(|(_, feature)| &feature.user_facing_name),
                ),
            ),
            (
                "Stresses",
                some(context.custom_instructions.emphasis_areas.iter()),
            ),
            (
                "Voice",
                if context.fallback {
                    String::new()
                } else {
                    voice
                },
            ),
        ],
        vec![
            (
                "Entities",
                some(
                    core_first(&codebase.entities)
                        .iter()
                        .map(|entity| &entity.name),
                ),
            ),
            ("Roles", some(codebase.roles.iter().map(|role| &role.name))),
            (
                "Payments",
                some(codebase.payments.iter().map(|payment| &payment.name)),
            ),
            (
                "Locales",
                some(codebase.locales.iter().map(|locale| &locale.name)),
            ),
        ],
        vec![
            ("Business", facet(Facet::BusinessModel)),
            (
                "Domain",
                some(business.domain.iter().map(|domain| domain.name)),
            ),
            ("Stage", facet(Facet::MaturityStage)),
            ("Rivals", facet(Facet::CompetitiveContext)),
            (
                "Contradicted",
                some(
                    business
                        .contradicted
                        .iter()
                        .map(|row| format!("{}:{}", row.finding.doc, row.finding.line)),
                ),
            ),
            ("Open", some(business.open().into_iter().map(Facet::key))),
        ],
        commits.map_or_else(Vec::new, |commits| {
            vec![
                (
                    "For users",
                    some(
                        commits
                            .user_facing_changes
                            .iter()
                            .map(|change| &change.generic_description),
                    ),
                ),
                (
                    "Internal",
                    counted(commits.internal_changes.len(), "commit"),
                ),
            ]
        }),
        vec![
            (
                "Sources",
                context
                    .fallback_reason
                    .clone()
                    .unwrap_or_else(|| some(context.sources_analyzed.iter())),
            ),
            ("Confidence", context.confidence.to_string()),
        ],
    ];
    for mut rows in groups {
        rows.retain(|(_, value)| !value.is_empty());
        text += if rows.is_empty() { "" } else { "\n" };
        text.extend(
            rows.iter().map(|(label, value)| {
                format!("{}{value}\n", format!("{label:LABEL_WIDTH$}").cyan())
            }),
        );
    }
    text
}

/// What changed in a stale file: a line for each fact that went, and for each that came.
pub fn changes(file: ContextFile, update: &Update) -> String {
    let Some(changes) = update.changes(file).filter(|it| !it.is_empty()) else {
        return super::unified_diff(file.path(), &update.stored, &update.mended);
    };
    let line = |change: Change| {
        let value = match file {
            ContextFile::Project => clipped(&change.value, 2 * WIDTH),
            _ => change.value,
        };
        let fact = format!("{}: {value}", change.place);
        let fact = inert(&crate::base::secrets::mask(&fact)).into_owned();
        match change.is_added {
            true => format!("{}\n", format!("+ {fact}").green()),
            false => format!("{}\n", format!("- {fact}").red()),
        }
    };
    changes.into_iter().map(line).collect()
}

/// As many names as fit on a line, and how many did not.
fn some(names: impl ExactSizeIterator<Item = impl AsRef<str>>) -> String {
    const ROOM: usize = WIDTH - LABEL_WIDTH - " and 999 more".len();
    let total = names.len();
    let mut line = String::new();
    for (shown, name) in names.enumerate() {
        let name = clipped(&inert(name.as_ref()), ROOM);
        if shown > 0 && line.chars().count() + name.chars().count() + 2 > ROOM {
            return format!("{line} and {} more", total - shown);
        }
        line += &format!("{}{name}", if shown > 0 { ", " } else { "" });
    }
    line
}

fn wrapped(words: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in inert(words).split(' ') {
        match lines
            .last_mut()
            .filter(|line| line.chars().count() + word.chars().count() < WIDTH)
        {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n") + "\n"
}

pub fn summary(project: &Project) -> String {
    let business = project.business();
    let first = |facet| {
        business
            .values(facet)
            .first()
            .map_or("unknown".into(), |value| clipped(&inert(value), 100))
    };
    let count = |facet, noun| counted(business.answers(facet).len(), noun);
    let people = business
        .values(Facet::TargetUsers)
        .into_iter()
        .filter(|value| !value.ends_with(" locales"));
    let open: Vec<_> = business.open().into_iter().map(Facet::key).collect();
    let lines = [
        format!("Evidence base: {}", evidence_base(project)),
        format!("Mission: {}", first(Facet::Mission)),
        format!(
            "Domain: {}",
            business
                .domain
                .as_ref()
                .map_or("none detected", |domain| domain.name)
        ),
        format!("Maturity: {}", first(Facet::MaturityStage)),
        format!(
            "Found: {}, {}, {}",
            counted(people.count().min(MAX_PERSONAS), "persona"),
            count(Facet::SuccessKpis, "KPI"),
            count(Facet::Constraints, "constraint")
        ),
        format!("Code-derived facets: {}/8", business.code_derived()),
        format!("Contradictions: {}", business.contradicted.len()),
        format!(
            "Open facets: {}",
            if open.is_empty() {
                "none".into()
            } else {
                open.join(", ")
            }
        ),
    ];
    let mut text: String = lines.iter().map(|line| format!("  {line}\n")).collect();
    if open.len() * 2 > Facet::ALL.len() {
        text += &format!(
            "  {}: most facets are open; `truedoc ask` fills them in\n",
            "warning".yellow()
        );
    }
    format!("\n{text}")
}

/// One message: what is sure is ticked, what is inferred shows its evidence, and the rest is blank.
pub fn question(business: &Business) -> String {
    let mut text = "This is what the repository says about the product. Confirm, correct or skip any of it.\n\n".to_owned();
    for (facet, number) in Facet::ALL.into_iter().zip(1..) {
        let answers = business.answers(facet);
        let mark = match confidence(answers) {
            "CONFIDENT" => "[x]",
            "INFERRED" => "[?]",
            _ => "[ ]",
        };
        text += &format!(
            "{number}. {mark} {}{}\n",
            facet.key().bold(),
            if answers.is_empty() { ": ______" } else { "" }
        );
        for answer in answers {
            let evidence = if answer.is_confident {
                String::new()
            } else {
                format!(" ({}: {})", answer.basis, answer.source().markdown())
            };
            text += &format!(
                "       {}{}\n",
                answer.text.replace('\\', ""),
                evidence.dimmed()
            );
        }
    }
    text
}
