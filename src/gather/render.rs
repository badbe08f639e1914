//! The report as `context.md`, and as a summary for the terminal.

use std::collections::BTreeSet;

use super::report::{Entity, Related, Relation, Report, Statement};
use super::sections::{capped, names};
use crate::base::text::{counted, inert};
use crate::context::markdown::{code, found, inferred, plain};

const MAX_FIELDS: usize = 24;
const MAX_METHODS: usize = 12;
const MAX_RELATIONS: usize = 6;
const MAX_SUMMARY_NAMES: usize = 6;
const MAX_SUMMARY_FILES: usize = 3;

/// `header` holds the lines that say when the report was made, and by what.
pub fn markdown(report: &Report, header: &str) -> String {
    let statements = |list: &[Statement]| list.iter().map(statement).collect();
    let mut files: Vec<_> = report.files.iter().map(related).collect();
    if !report.tests.is_empty() {
        let gap = if files.is_empty() { "" } else { "\n" };
        files.push(format!("{gap}Tests:\n"));
        files.extend(report.tests.iter().map(related));
    }
    let mut missing: Vec<_> = report
        .missing
        .iter()
        .map(|gap| format!("- {}: {}", gap.name, gap.detail))
        .collect();
    if missing.is_empty() && !report.terms.is_empty() {
        missing.push("No gap is claimed, which does not show that the feature exists.".into());
    }
    missing.push(format!("\n{}", searched(report)));

    let sections: [(&str, Vec<String>, &str); 6] = [
        (
            "Related Files Found",
            files,
            "No file has a key term of the prompt.",
        ),
        (
            "Existing Patterns",
            statements(&report.patterns),
            "None found around the related files.",
        ),
        (
            "Similar Features Already Implemented",
            statements(&report.similar),
            "No definition, route, job, dependency or commit subject is like the prompt.",
        ),
        (
            "Entities Related to Prompt",
            report.entities.iter().map(entity).collect(),
            "None is listed, which does not show that there is none: see the related files.",
        ),
        (
            "Constraints Detected",
            statements(&report.constraints),
            "None is listed, which does not show that there is none: see how the related files limit access.",
        ),
        ("What DOESN'T Exist (Relevant to Prompt)", missing, ""),
    ];
    let mut text = format!(
        "## Context Report\n\n{header}\n\nPrompt: \"{}\"\n\nKey terms: {}\n",
        plain(&report.prompt),
        or_none(names(&report.terms, usize::MAX)),
    );
    if let Some(nearest) = report.similar.first() {
        text += &format!(
            "\nNearest thing that exists: {}\n",
            &statement(nearest)[2..]
        );
    }
    for (heading, lines, otherwise) in sections {
        let body = if lines.is_empty() {
            otherwise.into()
        } else {
            lines.join("\n")
        };
        text += &format!("\n### {heading}\n\n{}\n", body.trim_start());
    }
    text
}

fn related(file: &Related) -> String {
    format!(
        "- {}: {} {}",
        code(&file.path),
        file.why,
        found(&file.path, file.line)
    )
}

fn statement(it: &Statement) -> String {
    let basis = match it.inferred {
        true => inferred("the code's structure, as", &it.path, it.line),
        false => found(&it.path, it.line),
    };
    format!("- {}: {} {basis}", it.name, it.detail)
}

fn entity(entity: &Entity) -> String {
    let mut text = format!("- {}", code(&entity.name));
    if let Some(table) = &entity.table {
        text += &format!(", table {}", code(table));
    }
    text += &format!(" {}", found(&entity.path, entity.line));
    for (label, list) in [
        ("Fields", names(&entity.fields, MAX_FIELDS)),
        ("Methods", names(&entity.methods, MAX_METHODS)),
        ("Relations", relations(&entity.relations)),
    ] {
        if !list.is_empty() {
            text += &format!("\n  - {label}: {list}");
        }
    }
    text
}

fn relations(all: &[Relation]) -> String {
    let kinds: BTreeSet<_> = all.iter().map(|it| it.kind).collect();
    let group = |kind| {
        let targets = all.iter().filter(|it| it.kind == kind).map(|it| &it.target);
        format!("{kind} {}", names(targets, MAX_RELATIONS))
    };
    kinds.into_iter().map(group).collect::<Vec<_>>().join("; ")
}

fn searched(report: &Report) -> String {
    let it = &report.searched;
    let places = [
        (it.files, "the paths and text of all source files"),
        (it.tests, "tests"),
        (it.catalogues, "interface strings"),
        (it.commits, "the subjects of earlier commits"),
    ];
    let places = places.iter().filter(|(count, _)| *count > 0);
    let places = or_none(capped(places.map(|(_, place)| (*place).into()), usize::MAX));
    let mut text = format!(
        "Searched for the key terms, in any inflection and identifier style: {places}. \
         Synonyms and vendored code were not searched."
    );
    if it.unread > 0 {
        text += " Nor were files that are too large, bundled or missing from the clone.";
    }
    if !it.not_analysed.is_empty() {
        text += &format!(
            " Files ending in {} were not analysed, only searched for words.",
            names(&it.not_analysed, usize::MAX)
        );
    }
    if !it.absent.is_empty() && !report.files.is_empty() {
        text += &format!(
            " The product does not use these words: {}.",
            names(&it.absent, usize::MAX)
        );
    }
    if !it.documents.is_empty() {
        text += &format!(" Also read: {}.", names(&it.documents, usize::MAX));
    }
    text
}

pub fn summary(report: &Report) -> String {
    let list = |names: Vec<&str>| {
        or_none(capped(
            names.into_iter().map(str::to_owned),
            MAX_SUMMARY_NAMES,
        ))
    };
    let statements = |all: &[Statement]| {
        let mut names: Vec<_> = all.iter().map(|it| it.name.as_str()).collect();
        names.dedup();
        list(names)
    };
    let nearest = report
        .similar
        .first()
        .map(|it| format!("{} in {}", it.name, it.path));
    let mut lines = vec![
        format!(
            "Exists:      {}",
            list(report.entities.iter().map(|it| it.name.as_str()).collect())
        ),
        format!("Similar:     {}", or_none(nearest.unwrap_or_default())),
        format!(
            "Related:     {}, {}",
            counted(report.files.len(), "file"),
            counted(report.tests.len(), "test file")
        ),
    ];
    let best = report.files.iter().take(MAX_SUMMARY_FILES);
    lines.extend(best.map(|file| format!("             {}", file.path)));
    lines.extend([
        format!("Patterns:    {}", statements(&report.patterns)),
        format!("Constraints: {}", statements(&report.constraints)),
        format!(
            "Gaps:        {}",
            list(report.missing.iter().map(|it| it.name.as_str()).collect())
        ),
    ]);
    lines
        .iter()
        .map(|line| format!("{}\n", inert(line)))
        .collect()
}

fn or_none(text: String) -> String {
    if text.is_empty() { "none".into() } else { text }
}
