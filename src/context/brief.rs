//! `.claude/rules/project-context.md`, which Claude Code loads into every session. Overviews cost
//! an agent more than they help, so it holds only what an agent acts on, and only what is proven
//! or was answered by the user.

use super::ContextFile;
use super::business::Origin;
use super::codebase::{Codebase, Purpose, listing};
use super::markdown::{self, capped, code, place, plain};
use crate::context::Models;
use crate::context::prose::capitalized;
use crate::project::Project;
use crate::settings::Facet;

const MAX_COMMANDS: usize = 8;
const MAX_EACH: usize = 2;

pub fn render(project: &Project) -> String {
    let (codebase, business) = (project.codebase(), project.business());
    let answered = |facet, label: &str| -> Vec<String> {
        let answers = business.answers(facet).iter();
        let given = answers.filter(|answer| answer.origin == Origin::User);
        let lines = given.map(|it| format!("- {label}: {} ({})", it.text, it.source().markdown()));
        capped(lines, MAX_EACH, "answers")
    };
    let commands = codebase
        .commands
        .iter()
        .filter(|it| it.purpose != Purpose::Other);
    let commands = commands.map(|command| format!("- {}", command.label()));
    let roles = codebase
        .role_sets()
        .into_iter()
        .filter(|set| set[0].is_proven);
    let roles =
        roles.map(|set| format!("- {} ({})", listing(&set), place(&set[0].path, set[0].line)));
    let sections = [
        ("Commands", capped(commands, MAX_COMMANDS, "commands")),
        ("A new route", new_route(codebase)),
        (
            "Actors",
            [
                capped(roles, MAX_EACH, "roles"),
                answered(Facet::TargetUsers, "Users"),
            ]
            .concat(),
        ),
        (
            "Limits",
            [
                answered(Facet::Constraints, "Constraint"),
                answered(Facet::AntiGoals, "Out of scope"),
            ]
            .concat(),
        ),
    ];
    let files = ContextFile::kept(&project.settings).filter(|file| *file != ContextFile::Brief);
    let files: Vec<_> = files.map(|file| code(file.path())).collect();
    let mut text = format!(
        "# Project context: {}\n{}\n`truedoc gather \"a feature\"` finds the code to build on, and `truedoc check` the docs that are false.{}\n",
        plain(&project.profile().context.project_metadata.name),
        markdown::mark(),
        if files.is_empty() {
            String::new()
        } else {
            format!(" Read when needed: {}.", files.join(", "))
        },
    );
    for (heading, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("\n## {heading}\n\n{}\n", lines.join("\n"));
    }
    text
}

fn new_route(codebase: &Codebase) -> Vec<String> {
    let guards = codebase
        .usual_guards
        .iter()
        .filter(|it| it.is_clear && it.is_proven)
        .map(|guard| {
            let example = place(&guard.path, guard.line);
            format!(
                "- Most routes in {} have the guard {}, as in {example}",
                guard.home(),
                code(&guard.name)
            )
        });
    let scope = codebase
        .scope()
        .filter(|key| key.is_proven && !codebase.routes.is_empty());
    let scope = scope.map(|key| {
        format!(
            "- {} ({})",
            capitalized(&key.reading()),
            place(&key.path, key.line)
        )
    });
    capped(guards, MAX_EACH, "guards")
        .into_iter()
        .chain(scope)
        .collect()
}
