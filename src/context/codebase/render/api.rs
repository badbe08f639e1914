//! The API surface section.

use std::collections::{BTreeMap, BTreeSet};

use super::capped;
use crate::context::codebase::{Codebase, RouteGroup};
use crate::context::markdown::{code, found};
use crate::paths;

/// With more groups than this, a folder of them is one line: a list of all would be long, and
/// would change with most features.
const MOST_LISTED_GROUPS: usize = 40;

pub fn lines(codebase: &Codebase) -> Vec<String> {
    let groups = &codebase.routes;
    let routes = if groups.len() <= MOST_LISTED_GROUPS {
        groups.iter().map(group).collect()
    } else {
        folders(groups)
    };
    let commands = codebase.cli_commands.iter().map(|command| {
        format!(
            "- CLI command: {} {}",
            code(&command.name),
            found(&command.path, command.line)
        )
    });
    [
        capped(routes, 100, "route groups"),
        capped(commands, 60, "commands"),
    ]
    .concat()
}

fn group(group: &RouteGroup) -> String {
    let name = if group.name == group.path {
        format!("in {}", code(paths::name(&group.path)))
    } else {
        format!("of {}", code(&group.name))
    };
    format!(
        "- Routes {name}: {} {}",
        guards(group.auth.iter()),
        found(&group.path, group.line)
    )
}

fn folders(groups: &[RouteGroup]) -> Vec<String> {
    let mut by_folder = BTreeMap::<_, Vec<_>>::new();
    for group in groups {
        by_folder.entry(home(group)).or_default().push(group);
    }
    let line = |(folder, groups): (&str, Vec<&RouteGroup>)| match groups[..] {
        [only] if folder == paths::parent(&only.path) => group(only),
        _ => {
            let auth: BTreeSet<_> = groups.iter().flat_map(|group| &group.auth).collect();
            format!(
                "- Routes under {}: {} [inferred: the routes declared there]",
                code(&format!("{folder}/")),
                guards(auth.into_iter())
            )
        }
    };
    by_folder.into_iter().map(line).collect()
}

/// The folder that a group is listed under: at most one below the folder of all controllers.
fn home(group: &RouteGroup) -> &str {
    let is_root = |folder: &&str| {
        matches!(
            paths::name(folder),
            "controllers" | "api" | "routes" | "routers" | "server"
        )
    };
    let root = paths::ancestors(&group.path).filter(is_root).last();
    let is_api =
        |folder: &&str| root == Some(paths::parent(folder)) && paths::name(folder) == "api";
    paths::ancestors(&group.path)
        .find(is_api)
        .or(root)
        .unwrap_or(paths::parent(&group.path))
}

fn guards<'a>(names: impl Iterator<Item = &'a String>) -> String {
    const MOST: usize = 8;
    let names: Vec<_> = names.take(MOST + 1).map(|name| code(name)).collect();
    match names.len() {
        0 => "no guard is named on them".into(),
        ..=MOST => format!("guards include {}", names.join(", ")),
        _ => format!("guards include {} and more", names[..MOST].join(", ")),
    }
}
