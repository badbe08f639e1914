//! The API surface section.

use std::collections::BTreeMap;

use super::capped;
use crate::base::paths;
use crate::context::codebase::routes::home;
use crate::context::codebase::{Codebase, RouteGroup, UsualGuard};
use crate::context::markdown::{code, folder, found, minor, place, spare};

/// A folder with more controllers than this is listed as one: the list of them all would change
/// with most features.
const MOST_IN_A_FOLDER: usize = 12;
/// A guard that fewer of them name is no part of the folder's scheme.
const FEWEST_GUARDED: usize = 3;

pub fn lines(codebase: &Codebase) -> Vec<String> {
    let mut by_folder = BTreeMap::<_, Vec<_>>::new();
    for group in &codebase.routes {
        by_folder.entry(home(&group.path)).or_default().push(group);
    }
    let routes = by_folder.into_iter().flat_map(|(folder, groups)| {
        // A group that is a prefix of addresses stands for many files already.
        let is_folded = groups.len() > MOST_IN_A_FOLDER
            && !groups.iter().all(|group| group.name.starts_with('/'));
        if is_folded {
            folded(folder, &groups)
        } else {
            groups.into_iter().map(group).collect()
        }
    });
    let commands = codebase.cli_commands.iter().map(|command| {
        format!(
            "- CLI command: {} {}",
            code(&command.name),
            found(&command.path, command.line)
        )
    });
    let tools = codebase.mcp_tools.iter().map(|tool| {
        format!(
            "- MCP tool: {} {}",
            code(&tool.name),
            found(&tool.path, tool.line)
        )
    });
    let guards = codebase.usual_guards.iter().map(|guard| {
        let line = format!(
            "- Guard for a new route in {}: {} [inferred: {} there have it, as in {}]",
            guard.home(),
            code(&guard.name),
            guard.bearers(),
            place(&guard.path, guard.line)
        );
        // A bare majority comes and goes with each new route.
        if guard.is_clear { line } else { spare(&line) }
    });
    [
        guards.collect(),
        capped(routes, 120, "route groups and guards"),
        capped(tools, 40, "MCP tools"),
        capped(commands, 80, "commands"),
    ]
    .concat()
}

impl UsualGuard {
    /// What is known to have it.
    pub fn bearers(&self) -> &'static str {
        if self.is_estimate {
            "views"
        } else {
            "most routes"
        }
    }

    pub fn home(&self) -> String {
        if self.is_of_file {
            code(&self.folder)
        } else {
            folder(&self.folder)
        }
    }
}

fn group(group: &RouteGroup) -> String {
    let name = match shared_prefix(group) {
        _ if group.name.starts_with('/') => format!("under {}", code(&group.name)),
        _ if group.name != group.path => format!("of {}", code(&group.name)),
        // Another file may mount these under a prefix of its own.
        Some(prefix) => format!(
            "in {}, whose paths there start with {}",
            code(file_name(&group.path)),
            code(prefix)
        ),
        None => format!("in {}", code(file_name(&group.path))),
    };
    let guards: Vec<_> = group
        .auth
        .iter()
        .take(12)
        .map(|guard| code(guard))
        .collect();
    let auth = match group.auth.len() {
        // A guard may apply from elsewhere, so its absence here says nothing.
        0 => String::new(),
        all if all > guards.len() => format!(": guards include {} and more", guards.join(", ")),
        _ => format!(": guards include {}", guards.join(", ")),
    };
    let basis = match group.auth.first().map(|guard| group.place_of(guard)) {
        Some((path, line)) => format!(
            "[inferred: what is put before some or all of them, as at {}]",
            place(path, line)
        ),
        None => found(&group.path, group.line),
    };
    format!("- Routes {name}{auth} {basis}")
}

/// The file's name, which outlasts a move; with its folder's, where every such file has that name.
fn file_name(path: &str) -> &str {
    let is_common = [
        "index",
        "mod",
        "urls",
        "routes",
        "router",
        "views",
        "__init__",
        "handler",
        "handlers",
        "controller",
        "endpoints",
    ]
    .contains(&paths::stem(path));
    let start = path.rmatch_indices('/').nth(usize::from(is_common));
    start.map_or(path, |(at, _)| &path[at + 1..])
}

/// The first part of the paths, if several routes have one in common.
fn shared_prefix(group: &RouteGroup) -> Option<&str> {
    let mut prefixes = group.routes.iter().map(|route| {
        let path = &route.name[route.name.find('/')?..];
        Some(
            path.match_indices('/')
                .nth(1)
                .map_or(path, |(end, _)| &path[..end]),
        )
    });
    let first = prefixes.next()??;
    let is_word = first[1..].starts_with(char::is_alphabetic);
    (is_word && group.routes.len() > 1 && prefixes.all(|prefix| prefix == Some(first)))
        .then_some(first)
}

fn folded(home: &str, groups: &[&RouteGroup]) -> Vec<String> {
    let folder = folder(home);
    let mut uses = BTreeMap::<_, usize>::new();
    for guard in groups.iter().flat_map(|group| &group.auth) {
        *uses.entry(guard).or_default() += 1;
    }
    let common = uses.into_iter().filter(|(_, uses)| *uses >= FEWEST_GUARDED);
    let guards = common.map(|(guard, _)| {
        minor(&format!(
            "  - Guard in {folder}: {} [inferred: three or more of the groups name it]",
            code(guard)
        ))
    });
    let title = format!(
        "- Routes in {folder}: more than {MOST_IN_A_FOLDER} groups [inferred: `truedoc context --format json` lists them]"
    );
    [title].into_iter().chain(guards).collect()
}
