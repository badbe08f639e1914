//! The model as Markdown.
//!
//! Each line is one fact and no line sums up others, so two branches' changes merge. What rests on
//! a count or on history is marked approximate, and never makes the file stale.

mod api;
pub mod bands;
mod concerns;
pub mod data;
mod structure;

use super::{shape, stack};
use crate::context::Models;
use crate::context::circumstances::Circumstances;
use crate::context::markdown::{self, capped};
use crate::context::prose::enumerated;
use crate::project::Project;

const LAST_LINE: &str = "## Business context — see _extracted-business.md";

pub fn render(project: &Project) -> String {
    let codebase = project.codebase();
    let sections = [
        ("Coverage", structure::coverage(codebase), ""),
        ("Stack", stack::stack(project), "manifests and source files"),
        (
            "Repository shape",
            shape::shape(project),
            "package manifests",
        ),
        (
            "Architecture",
            structure::architecture(codebase),
            "folders named after layers, and folders with layers of their own",
        ),
        (
            "Modules",
            structure::modules(codebase),
            "folders of source files",
        ),
        (
            "Base classes",
            structure::base_classes(codebase),
            "classes with three or more subclasses",
        ),
        (
            "Data model",
            data::lines(codebase),
            "ORM models, schemas, migrations and lists of roles",
        ),
        (
            "API surface",
            api::lines(codebase),
            "routes, controllers and subcommands",
        ),
        (
            "Conventions",
            structure::conventions(codebase),
            "the names of files, types, fields and tests",
        ),
        (
            "Cross-cutting concerns",
            concerns::lines(codebase),
            "tenant keys, libraries in use, jobs, currency columns, locales and flags",
        ),
        (
            "Tests",
            structure::tests(codebase),
            "test files and CI configuration",
        ),
        (
            "Anti-patterns observed",
            bands::anti_patterns(codebase),
            "TODO comments, type escapes and empty catches",
        ),
        (
            "Recent activity",
            bands::activity(codebase, Circumstances::of(project).bands()),
            "commits and decision records",
        ),
    ];
    let mut text = format!(
        "# Codebase Extracted Overview\n\n{}\n\n{}\n\n",
        markdown::mark(),
        markdown::GENERATED
    );
    for (title, lines, searched) in sections {
        let unread = codebase.not_analysed.iter().filter(|gap| match title {
            "Data model" => gap.models,
            "API surface" => gap.routes,
            "Base classes" | "Cross-cutting concerns" => gap.signals,
            _ => false,
        });
        let unread: Vec<_> = unread.map(|gap| gap.name.as_str()).collect();
        let body = match lines.is_empty() {
            true if !unread.is_empty() => {
                format!(
                    "- Not analysed: truedoc does not read this from {} [unconfirmed]",
                    enumerated(&unread)
                )
            }
            true if bands::SECTIONS.contains(&title) => {
                markdown::approximate(&not_detected(title, searched))
            }
            true => not_detected(title, searched),
            false => lines.join("\n"),
        };
        text.push_str(&format!("## {title}\n\n{body}\n\n"));
    }
    text + LAST_LINE + "\n"
}

fn not_detected(section: &str, searched: &str) -> String {
    format!("<NOT-DETECTED: {section}: {searched}>")
}
