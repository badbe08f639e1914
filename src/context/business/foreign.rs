//! A codebase file that another tool wrote. Its claims count where their citations resolve.

use super::model::{Answer, Source};
use super::values::values_in;
use crate::base::phrases::{Phrases, phrases};
use crate::context::prose::{Page, clipped};
use crate::context::{ContextFile, markdown};
use crate::docs::Doc;
use crate::project::Project;
use crate::settings::Facet;

/// Words of a claim, and the facet that it feeds.
static FEEDS: [(Phrases, Facet); 4] = [
    (
        Phrases::new("subscription* recurring marketplace per-transaction"),
        Facet::BusinessModel,
    ),
    (Phrases::new("role roles permission*"), Facet::TargetUsers),
    (
        Phrases::new("tenant* multi-tenant audit* soft-delete* retention i18n locale*"),
        Facet::Constraints,
    ),
    (
        Phrases::new("queue* background-jobs job jobs search"),
        Facet::SuccessKpis,
    ),
];
const MAX_CLAIMS: usize = 200;

/// A claim's words, and the path and line that it cites.
type Citation = (String, String, u32);

pub fn answers(project: &Project) -> Vec<(Facet, Answer)> {
    let Some(file) = project.tree.file(ContextFile::Codebase.path()) else {
        return Vec::new();
    };
    let claims = project
        .per_file("foreign codebase", &[file], citations)
        .pop()
        .and_then(Result::ok)
        .unwrap_or_default();
    let answer = |(words, path, line): Citation| {
        let lower = words.to_lowercase().replace("recurring", "subscription");
        let (_, facet) = FEEDS.iter().find(|(table, _)| table.occur_in(&lower))?;
        let lines = project
            .per_file(
                "line count",
                &[project.tree.real_file(&path)?],
                |_, text| Ok(text.lines().count()),
            )
            .pop()?
            .ok()?;
        let values = values_in(*facet, &lower);
        let is_billing = *facet != Facet::BusinessModel
            || !values.is_empty()
                && phrases!("bill* pay* charge* plan plans invoice* stripe").occur_in(&lower);
        let label = if *facet == Facet::SuccessKpis {
            "Candidate, to be measured on: "
        } else {
            ""
        };
        let text = format!("{label}{}", markdown::plain(&words));
        let answer = Answer::inferred(
            Source::at(&path, line),
            values.first().unwrap_or(&words),
            text,
            "another tool's codebase file",
        );
        (is_billing && (1..=lines).contains(&(line as usize))).then_some((*facet, answer))
    };
    claims.into_iter().filter_map(answer).collect()
}

fn citations(path: &str, text: &str) -> Result<Vec<Citation>, String> {
    if text.contains(markdown::MARK) {
        return Ok(Vec::new());
    }
    let page = Page::of(&Doc::parse(path, text)?);
    let cited = page.passages.iter().filter_map(|passage| {
        let (words, rest) = passage.text.split_once("[found:")?;
        let place = rest.split([']', ',']).next()?.trim();
        let (path, line) = place.rsplit_once(':').unwrap_or((place, "1"));
        Some((
            clipped(words.trim(), 200),
            path.to_owned(),
            line.split('-').next()?.parse().ok()?,
        ))
    });
    Ok(cited.take(MAX_CLAIMS).collect())
}
