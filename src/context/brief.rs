//! `.claude/rules/project-context.md`, which Claude Code loads into every session. Overviews cost
//! an agent more than they help, so it holds only limits, actors and where to read on.

use super::ContextFile;
use super::business::{Answer, Origin};
use super::markdown::{self, code, plain};
use crate::context::Models;
use crate::project::Project;
use crate::settings::Facet;

const MAX_EACH: usize = 6;

pub fn render(project: &Project) -> String {
    let business = project.business();
    let listed = |facet, is_wanted: fn(&Answer) -> bool| -> Vec<String> {
        let answers = business
            .answers(facet)
            .iter()
            .filter(|answer| !answer.is_approximate && is_wanted(answer));
        answers
            .take(MAX_EACH)
            .map(|answer| format!("- {} ({})", answer.text, answer.source().markdown()))
            .collect()
    };
    let pointers = ContextFile::kept(&project.settings).filter_map(|file| {
        let holds = match file {
            ContextFile::Project => "product, audience, features and tone",
            ContextFile::Codebase => "stack, data model, routes and conventions",
            ContextFile::Business => "mission, users, business model and open questions",
            ContextFile::Brief => return None,
        };
        Some(format!("- {}: {holds}", code(file.path())))
    });
    let sections = [
        ("Hard constraints", listed(Facet::Constraints, |_| true)),
        ("Out of scope", listed(Facet::AntiGoals, |_| true)),
        (
            "Actors",
            listed(Facet::TargetUsers, |answer| {
                answer.origin != Origin::Code || answer.text.starts_with("Roles")
            }),
        ),
        (
            "Read when needed",
            pointers
                .chain([
                    "- `truedoc check` lists the lines of the docs that the code contradicts"
                        .into(),
                ])
                .collect(),
        ),
    ];
    let mut text = format!(
        "# Project context: {}\n\n{}\n",
        plain(&project.profile().context.project_metadata.name),
        markdown::mark()
    );
    for (heading, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("\n## {heading}\n\n{}\n", lines.join("\n"));
    }
    text
}
